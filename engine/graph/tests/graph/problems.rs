//! Each fault gives one message with its line, and spoils only what depends on it.

use werkbank_graph::{Cache, Context, EvaluationError, Evaluator, Fault, Job, Snapshot, Target};

use crate::arithmetic::{Bench, first_graph, guid, registry, snapshot};

const SOUND: &str = "graph.root = 'seven'\nop.seven = { kind = 'number.constant', value = 7 }\n";

fn messages(snapshot: &Snapshot) -> Vec<String> {
    let (cache, job) = (Cache::default(), Job::default());
    let problems =
        Evaluator::new(&registry(), snapshot).check(guid(0), &Context::new(&cache, &job));
    problems.iter().map(ToString::to_string).collect()
}

#[test]
fn each_fault_of_an_operator_is_named_once() {
    let spell = "kind = 'word.spell'\nin.source = 'seven'";
    let divide = "kind = 'number.divide'\nin.source = 'seven'";
    let constant = "kind = 'number.constant'";
    for (lines, line, expected) in [
        (
            "kind = 'constnat'".into(),
            10,
            "unknown kind `constnat`; did you mean `number.constant`?",
        ),
        ("value = 1".into(), 9, "needs a `kind`"),
        (format!("{constant}\nvaleu = 2"), 11, "unknown parameter `valeu`; did you mean `value`?"),
        (format!("{constant}\nvalue = '2'"), 11, "`value` must be a number, not \"2\""),
        (format!("{constant}\nvalue = nan"), 11, "must be a number, not nan"),
        (format!("{constant}\nvalue = 101"), 11, "must be from -100 to 100, not 101"),
        (format!("{constant}\nvalue.keys = [[0, 500]]"), 11, "must be from -100 to 100"),
        (format!("{constant}\nvalue.keys = [[1, 1], [1, 2]]"), 11, "two keys at time 1"),
        (format!("{constant}\nvalue.keys = []"), 11, "needs one or more keys"),
        (format!("{constant}\nvalue.expr = '1 +'"), 11, "broken expression"),
        (format!("{constant}\nvalue.expr = 'tiem'"), 11, "tiem"),
        (format!("{divide}\nby = 1.5"), 12, "must be a whole number"),
        (format!("{divide}\nby = 0"), 12, "cannot divide by zero"),
        (format!("{divide}\nrounding = 'Down'"), 12, "did you mean `down`?"),
        (format!("{spell}\nsize = [1]"), 12, "a list of 2 numbers such as [1, 1], not [1]"),
        (format!("{spell}\nsize = '3,4'"), 12, "such as [3, 4], not \"3,4\""),
        (format!("{spell}\nsize = 5"), 12, "such as [5, 5], not 5"),
        (format!("{spell}\nramp = [[0, 1]]"), 12, "a colour"),
        ("kind = 'number.divide'".into(), 9, "the input `source` is not connected"),
        (
            divide.replace("in.source", "in.sorce"),
            11,
            "unknown input `sorce`; did you mean `source`?",
        ),
        (divide.replace("seven", "sevn"), 11, "no operator `sevn`; did you mean `seven`?"),
        (divide.replace("seven", "seven.otu"), 11, "no output `otu`; did you mean `out`?"),
        (divide.replace("seven", "x"), 11, "makes a cycle"),
        (divide.replace("seven", "y") + "\n[op.y]\n" + spell, 11, "`y` gives a word, but a number"),
        ("kind = 'link'\nto = 'nowhere'".into(), 11, "must name an entry of `[links]`"),
        (
            "kind = 'link'\nto = 'a'\n[links]\na.guid = '@3'".into(),
            11,
            "is missing from the project",
        ),
    ] {
        let user = "[op.user]\nkind = 'number.add'\nin.a = 'x'";
        let user = if lines.contains("word.spell'\nin.source = 'seven'\n") { "" } else { user };
        let snapshot = snapshot(&[&format!("{SOUND}[op.x]\n{lines}\n{user}")]);
        let messages = messages(&snapshot);
        let [message] = &messages[..] else { panic!("{lines}: {messages:?}") };
        assert!(message.starts_with(&format!("0.frd:{line}:")), "{message}");
        assert!(message.contains("operator `x`: ") && message.contains(expected), "{message}");

        let bench = Bench::new();
        assert_eq!(bench.root(&snapshot, 0.0), 7.0);
        let spoilt = Target::output(guid(0), if user.is_empty() { "x" } else { "user" });
        assert_eq!(bench.number(&snapshot, &spoilt, 0.0).unwrap_err().to_string(), *message);
    }
}

#[test]
fn faults_of_the_document_itself_are_named() {
    for (body, expected) in [
        (format!("{SOUND}grpah = 1"), "0.frd:9:1: unknown key `grpah`; did you mean `graph`?"),
        (SOUND.replacen("seven", "eight", 1), "0.frd:7:7: root: there is no operator `eight`"),
        ("op = 3".into(), "0.frd:7:1: `op` must be a table"),
    ] {
        assert_eq!(messages(&snapshot(&[&body])), [expected]);
    }
    assert_eq!(messages(&snapshot(&[""])), [""; 0]);
}

#[test]
fn a_cycle_through_links_is_marked_in_each_of_its_documents() {
    let link = |to| {
        format!("links.l.guid = '@{to}'\ngraph.root = 'a'\nop.a = {{ kind = 'link', to = 'l' }}")
    };
    let snapshot = snapshot(&[&link(1), &link(2), &link(1)]);
    assert_eq!(first_graph(&snapshot).problems().count(), 0);
    for (document, file) in [(0, "1.frd"), (1, "1.frd"), (2, "2.frd")] {
        let outcome = Bench::new().number(&snapshot, &Target::root(guid(document)), 0.0);
        let Err(EvaluationError::Problem(problem)) = outcome else { panic!("{outcome:?}") };
        assert_eq!((&*problem.file, problem.fault), (file, Fault::Cycle));
    }
}

#[test]
fn exactly_the_operators_that_reach_themselves_are_marked_as_cycles() {
    const COUNT: usize = 9;
    let mut random = fastrand::Rng::with_seed(2);
    for _ in 0..300 {
        let mut reaches = [[false; COUNT]; COUNT];
        let mut body = String::new();
        for (node, row) in reaches.iter_mut().enumerate() {
            body += &format!("[op.{node}]\nkind = 'number.add'\n");
            for input in &["a", "b"][..random.usize(0..=2)] {
                let source = random.usize(..COUNT);
                row[source] = true;
                body += &format!("in.{input} = '{source}'\n");
            }
        }
        // Warshall's closure.
        for (via, pair) in
            (0..COUNT).flat_map(|via| (0..COUNT * COUNT).map(move |pair| (via, pair)))
        {
            let (from, to) = (pair / COUNT, pair % COUNT);
            reaches[from][to] |= reaches[from][via] && reaches[via][to];
        }
        for (id, node) in first_graph(&snapshot(&[&body])).nodes() {
            let is_marked = node.problems.iter().any(|problem| problem.fault == Fault::Cycle);
            assert_eq!(is_marked, reaches[id.index()][id.index()], "{} in\n{body}", node.id);
        }
    }
}
