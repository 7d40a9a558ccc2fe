//! Documents that are used as operators, the typeless operators, bypassing and spares.

use std::fmt::Write;

use werkbank_document::{Document, Patch};
use werkbank_graph::{
    Context, Evaluator, Fault, Graph, Job, Placement, Refusal, Snapshot, Source, Target,
};

use crate::arithmetic::{Bench, first_graph, guid, registry, snapshot};

/// `x + 2 · gain`, where `x` is 1 unless a link feeds it.
pub const FILTER: &str = r#"graph.root = "sum"
param.gain = { type = "number", default = 3, range = [0, 20] }
variant.loud.gain = 10
op.one = { kind = "number.constant", value = 1 }
op.x = { kind = "input", in.stand_in = "one" }
op.twice = { kind = "number.constant", value = { expr = "2 * gain" } }
op.sum = { kind = "number.add", in = { a = "x", b = "twice" } }"#;

fn user(link: &str) -> String {
    format!(
        "links.filter.guid = '@1'\ngraph.root = 'use'\n\
         op.fifty = {{ kind = 'number.constant', value = 50 }}\n\
         [op.use]\nkind = 'link'\nto = 'filter'\n{link}"
    )
}

pub fn patched(snapshot: &Snapshot, number: u8, patch: &Patch) -> Snapshot {
    let Source { file, mut document } = snapshot.get(guid(number)).unwrap().clone();
    document.apply(patch).unwrap();
    let document = Document::parse(document.to_text().as_bytes()).unwrap();
    snapshot.clone().with(Source { file, document })
}

pub fn graph(snapshot: &Snapshot, number: u8) -> Graph {
    Graph::read(&registry(), snapshot, guid(number)).unwrap()
}

fn root(bodies: &[&str]) -> f64 {
    Bench::new().root(&snapshot(bodies), 0.0)
}

fn failure(snapshot: &Snapshot) -> String {
    Bench::new().number(snapshot, &Target::root(guid(0)), 0.0).unwrap_err().to_string()
}

fn checked(snapshot: &Snapshot) -> Vec<String> {
    let (bench, job) = (Bench::new(), Job::default());
    let mut evaluator = Evaluator::new(&registry(), snapshot);
    let problems = evaluator.check(guid(0), &Context::new(&bench.cache, &job));
    problems.iter().map(|it| format!("{}: {}", it.place.line, it.cause)).collect()
}

#[test]
fn a_use_has_its_own_inputs_variant_and_values() {
    assert_eq!(root(&[FILTER]), 7.0);
    for (link, expected) in [
        ("", 7.0),
        ("in.x = 'fifty'", 56.0),
        ("in.x = 'fifty'\nset.gain = 0.25", 50.5),
        ("variant = 'loud'", 21.0),
        ("variant = 'loud'\nset.gain = 4", 9.0),
        ("set.gain = { expr = '99' }", 41.0),
        ("in.x = 'fifty'\nbypass = true", 50.0),
    ] {
        assert_eq!(root(&[&user(link), FILTER]), expected, "{link}");
    }
    let animated = snapshot(&[&user("set.gain = { keys = [[0, 0], [4, 8]] }"), FILTER]);
    assert_eq!(Bench::new().root(&animated, 1.0), 5.0);
}

#[test]
fn uses_share_what_they_agree_on_and_follow_their_document() {
    let twins = user(
        "in.x = 'fifty'\nset.gain = 3\n\
         [op.twin]\nkind = 'link'\nto = 'filter'\nin.x = 'fifty'\n\
         [op.both]\nkind = 'number.add'\nin = { a = 'use', b = 'twin' }",
    );
    let (bench, before) =
        (Bench::new(), snapshot(&[&twins.replace("= 'use'\n", "= 'both'\n"), FILTER]));
    assert_eq!((bench.root(&before, 0.0), bench.take_additions()), (112.0, 2));
    let after = patched(&before, 1, &graph(&before, 1).set_default("gain", &5.into()).unwrap());
    assert_eq!((bench.root(&after, 0.0), bench.take_additions()), (116.0, 2));
}

/// Documents of which each adds two uses of the next. `second` is what the second use sets.
fn tower(height: u32, second: &str) -> Snapshot {
    let id = |level: u32| match level {
        0 => guid(0),
        _ => werkbank_document::Guid::from_random(u128::from(level).to_be_bytes().map(|it| !it)),
    };
    let source = |level: u32| {
        let mut body =
            "graph.root = 'out'\nparam.k = { type = 'number', default = 1 }\n".to_owned();
        body += &match level == height {
            true => "op.out = { kind = 'number.constant', value = { expr = 'k' } }".into(),
            false => format!(
                "links.next.guid = '{}'\nop.out = {{ kind = 'number.add', in = {{ a = 'a', b = 'b' }} }}\n\
                 op.a = {{ kind = 'link', to = 'next', set.k.expr = 'k' }}\n\
                 op.b = {{ kind = 'link', to = 'next', set.k.expr = '{}' }}",
                id(level + 1),
                second.replace("LEVEL", &level.to_string()),
            ),
        };
        let document = Document::with_body(id(level), "Level", "sums", "number", &body);
        Source::new(&format!("{level}.frd"), document.unwrap())
    };
    (0..=height).map(source).collect()
}

#[test]
fn uses_nest_to_any_depth_without_doubling_the_work() {
    let bench = Bench::new();
    assert_eq!((bench.root(&tower(60, "k"), 0.0), bench.take_additions()), (2_f64.powi(60), 60));
    let on_a_small_stack = std::thread::Builder::new().stack_size(256 << 10);
    let deep = tower(5000, "0");
    let sum = on_a_small_stack.spawn(move || Bench::new().root(&deep, 0.0)).unwrap().join();
    assert_eq!(sum.unwrap(), 1.0);
}

#[test]
fn uses_that_all_differ_are_refused_at_the_limit() {
    assert!(failure(&tower(40, "k + pow(2, LEVEL % 22)")).contains("the limit of 500,000"));
}

#[test]
fn the_limit_holds_for_each_evaluation_alone() {
    let (bench, job, tower) = (Bench::new(), Job::default(), tower(40, "k + pow(2, LEVEL % 22)"));
    let (mut evaluator, context) =
        (Evaluator::new(&registry(), &tower), Context::new(&bench.cache, &job));
    assert!(evaluator.evaluate(&Target::root(guid(0)), 0.0, &context).is_err());
    let low = tower.sources().find(|it| &*it.file == "37.frd").unwrap().document.header().guid;
    assert!(evaluator.evaluate(&Target::root(low), 0.0, &context).is_ok());
}

#[test]
fn a_link_needs_only_the_inputs_that_its_output_reaches() {
    let filter = format!(
        "{FILTER}\nop.y.kind = 'input'\nop.other = {{ kind = 'number.add', in.a = 'y' }}\n\
         op.m = {{ kind = 'mark', name = 'Other', in.source = 'other' }}"
    );
    let broken = "in.y = 'bad'\n[op.bad]\nkind = 'newer'";
    for (link, cause) in [("", "`y` is not connected"), (broken, "unknown kind `newer`")] {
        assert_eq!(root(&[&user(link), &filter]), 7.0);
        for to in ["'filter.other'", "'filter.@Other'"] {
            let project = snapshot(&[&user(link).replace("'filter'", to), &filter]);
            assert!(failure(&project).contains(cause), "{to}");
        }
    }
}

#[test]
fn a_removed_parameter_leaves_exact_constants_in_a_link() {
    let part = "graph.root = 'c'\nop.c.kind = 'number.constant'\n\
        param.seed = { type = 'integer', default = 1 }\n\
        param.few = { type = 'integer', default = 1, range = [0, 9] }\n\
        param.late = { type = 'number', default = 1 }";
    let link = "set = { seed.expr = 'n', few.expr = 'n / 7', late.expr = 'time' }\n\
        [param.n]\ntype = 'integer'\ndefault = 123456789";
    let before = snapshot(&[&user(link), part]);
    let after =
        first_graph(&patched(&before, 0, &first_graph(&before).remove_parameter("n").unwrap()));
    let set = |key| after.document().root().at(&["op", "use", "set", key]).unwrap().as_number();
    assert_eq!(["seed", "few", "late"].map(set), [Some(123_456_789.0), Some(9.0), None]);
}

#[test]
fn variants_stay_what_they_were_when_defaults_change() {
    let filter = format!("{FILTER}\nvariant.plain = {{}}");
    let before = snapshot(&[&user("variant = 'plain'"), &filter]);
    let after = patched(&before, 1, &graph(&before, 1).apply_variant("loud").unwrap());
    assert_eq!(Bench::new().root(&after, 0.0), 7.0);
    let after = patched(&after, 1, &graph(&after, 1).expose("one", "value").unwrap());
    let after = patched(&after, 1, &graph(&after, 1).set_default("value", &9.into()).unwrap());
    assert_eq!(Bench::new().root(&after, 0.0), 7.0);
}

#[test]
fn a_link_says_what_sets_it_apart() {
    for (link, summary) in
        [("", "default values"), ("variant = 'loud'\nset.gain = 1", "loud, gain changed")]
    {
        let graph = first_graph(&snapshot(&[&user(link), FILTER]));
        assert_eq!(graph.summary(graph.find("use").unwrap(), 0.0), summary);
    }
}

#[test]
fn faults_of_parameters_variants_and_uses_have_their_lines() {
    let broken = "graph.root = 'c'\n\
        param.big = { type = 'number', default = 9, range = [0, 1] }\n\
        param.odd = { type = 'intger', default = 1 }\n\
        param.sin = { type = 'number', default = 1 }\n\
        param.fine = { type = 'switch', default = true, hlep = '' }\n\
        variant.v.fine = 2\n\
        op.c = { kind = 'number.constant', value.expr = 'big' }\n\
        op.d = { kind = 'number.constant', value.expr = 'fien' }\n\
        op.e = { kind = 'number.constant', bypass = 1, spare = 'gone', comment = 2 }";
    let expected = [
        "8: `big` must be from 0 to 1, not 9",
        "9: `type` of `odd` must be one of",
        "10: `sin` means something else",
        "11: unknown key `hlep`; did you mean `help`?",
        "12: variant `v`: `fine` must be true or false",
        "14: `value` has a broken expression",
        "15: `bypass` must be true or false",
        "15: `spare` names no operator",
        "15: `comment` must be text",
    ];
    let found = checked(&snapshot(&[broken]));
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    found.iter().zip(expected).for_each(|(found, it)| assert!(found.starts_with(it), "{found}"));
    assert!(failure(&snapshot(&[broken])).starts_with("0.frd:8:"));

    for (link, cause) in [
        ("set.gian = 1", "13: 1.frd: there is no parameter `gian`; did you mean `gain`?"),
        ("set.gain = 21", "13: 1.frd: `gain` must be from 0 to 20, not 21"),
        ("set.gain = [1, 2]", "13: 1.frd: `gain` must be one number"),
        ("variant = 'soft'", "13: 1.frd: there is no variant `soft` (variants: `loud`)"),
        ("in.y = 'fifty'", "13: unknown input `y`"),
    ] {
        let found = checked(&snapshot(&[&user(link), FILTER]));
        assert!(found.len() == 1 && found[0].starts_with(cause), "{found:?}");
    }
    let divider = "graph.root = 'cut'\nparam.n = { type = 'integer', default = 1 }\n\
        op.x.kind = 'input'\nop.cut = { kind = 'number.divide', in.source = 'x', by.expr = 'n' }";
    assert_eq!(checked(&snapshot(&[divider])), [""; 0]);
    assert!(checked(&snapshot(&[&user(""), divider]))[0].ends_with("`x` is not connected"));
    let found = checked(&snapshot(&[&user("in.x = 'fifty'\nset.n = 0"), divider]));
    assert!(found[0].starts_with("10: with these inputs and values, 1.frd:10:"), "{found:?}");
}

#[test]
fn renaming_and_removing_a_parameter_lose_nothing() {
    let before = snapshot(&[&user("in.x = 'fifty'\nset.gain = 4"), FILTER]);
    let results = |snapshot: &Snapshot| {
        [0, 1].map(|it| Bench::new().number(snapshot, &Target::root(guid(it)), 0.0).ok())
    };
    let edit = |snapshot: &Snapshot, edit: &dyn Fn(&Graph) -> Result<Patch, Refusal>| {
        patched(snapshot, 1, &edit(&graph(snapshot, 1)).unwrap())
    };
    let renamed = edit(&before, &|it| it.rename_parameter("gain", "boost"));
    let renamed = edit(&renamed, &|it| it.rename_parameter("boost", "level"));
    let renamed = edit(&renamed, &|it| it.set_name("x", "Signal"));
    assert_eq!(results(&renamed), [Some(58.0), Some(7.0)]);
    let filter = graph(&renamed, 1);
    assert_eq!(filter.interface().variants["loud"].values["level"], [10.0]);
    assert!(filter.document().to_text().contains("2 * level"));
    assert_eq!(filter.free_parameter_name("gain"), "gain_2");

    let removed = edit(&renamed, &|it| it.remove_parameter("level"));
    assert_eq!((results(&removed), graph(&removed, 1).problems().count()), ([None, Some(7.0)], 0));
    assert!(failure(&removed).contains("there is no parameter `gain`"));
    assert_eq!(first_graph(&removed).document(), first_graph(&before).document());
}

#[test]
fn rewriting_an_expression_keeps_its_meaning() {
    for (text, expected) in [
        ("1 - k", 3.0),
        ("k k * k +", 2.0),
        ("kk = k; k = 5; kk * k /* k */", -10.0),
        ("pair.y * (k) + time", -14.0),
    ] {
        let before = snapshot(&[&format!(
            "graph.root = 'c'\nparam.k = {{ type = 'number', default = -2 }}\n\
             param.pair = {{ type = 'vector', default = [6, 7] }}\n\
             op.c = {{ kind = 'number.constant', value.expr = '{text}' }}"
        )]);
        let graph = first_graph(&before);
        let edits = [
            graph.rename_parameter("k", "other"),
            graph.remove_parameter("k"),
            graph.remove_parameter("pair"),
        ];
        for patch in edits {
            assert_eq!(Bench::new().root(&patched(&before, 0, &patch.unwrap()), 0.0), expected);
        }
        assert_eq!(graph.rename_parameter("k", "kk").is_err(), text.contains("kk"));
    }
}

#[test]
fn exposing_keeps_the_value_of_each_type() {
    let mut project = snapshot(&["op.c.kind = 'number.constant'\n\
        op.w = { kind = 'word.spell', in.source = 'c', loud = true, color = [1, 0, 0.2, 0.4] }"]);
    let arguments =
        |graph: Graph| graph.nodes().flat_map(|it| it.1.arguments(0.0)).collect::<Vec<_>>();
    let before = arguments(first_graph(&project));
    for (id, name) in
        [("c", "value"), ("w", "loud"), ("w", "size"), ("w", "offset"), ("w", "color")]
    {
        project = patched(&project, 0, &first_graph(&project).expose(id, name).unwrap());
    }
    assert_eq!(arguments(first_graph(&project)), before);
    let graph = first_graph(&project);
    assert!(graph.expose("w", "ramp").is_err() && graph.expose("w", "loud").is_err());
    let quiet = patched(&project, 0, &graph.set_default("loud", &false.into()).unwrap());
    assert_eq!(arguments(first_graph(&quiet))[1], werkbank_graph::Argument::Bool(false));
}

#[test]
fn a_bypassed_operator_passes_on_its_first_input_that_fits() {
    let with = |rest: &str| {
        format!("op.five = {{ kind = 'number.constant', value = 5 }}\n{rest}\nbypass = true")
    };
    let divide =
        "graph.root = 'it.rest'\n[op.it]\nkind = 'number.divide'\nin.source = 'five'\nby = 0";
    let add = "graph.root = 'it'\n[op.it]\nkind = 'number.add'\nin.a = 'five'";
    assert_eq!([root(&[&with(divide)]), root(&[&with(add)])], [5.0, 5.0]);
    for (first, cause) in
        [("", "input `a` is not connected"), ("in.a = 'typo'", "no operator `typo`")]
    {
        let second = with(&format!("{}\n{first}", add.replace("in.a", "in.b")));
        assert!(failure(&snapshot(&[&second])).contains(cause), "{first}");
    }
    let generator = snapshot(&[&with("graph.root = 'it'\n[op.it]\nkind = 'number.constant'")]);
    assert_eq!(checked(&generator), ["11: Constant is bypassed, and has no number to pass on"]);
    let circular = with("graph.root = 'it'\n[op.it]\nkind = 'number.add'\nin.a = 'it'");
    assert!(failure(&snapshot(&[&circular])).contains("cycle"));
}

#[test]
fn only_what_spares_and_libraries_hold_is_set_aside() {
    let mut body = "graph.root = 'root'\n".to_owned();
    for (id, rest) in [
        ("shared", "kind = 'number.constant'"),
        ("root", "kind = 'number.add', in.a = 'shared'"),
        ("above", "kind = 'newer'"),
        ("spare", "kind = 'number.add', in = { a = 'shared', b = 'above' }, spare = 'root'"),
        ("word", "kind = 'word.spell', in.source = 'shared', newer = 1"),
        ("inner", "kind = 'library', in.word = 'word'"),
        ("outer", "kind = 'library', in = { inner = 'inner', marked = 'marked' }"),
        ("marked", "kind = 'number.constant', newer = 1"),
        ("mark", "kind = 'mark', in.source = 'marked'"),
    ] {
        writeln!(body, "op.{id} = {{ {rest} }}").unwrap();
    }
    let graph = first_graph(&snapshot(&[&body]));
    let aside = graph.nodes().zip(graph.set_aside()).filter(|it| it.1).map(|it| &*it.0.1.id);
    assert_eq!(Vec::from_iter(aside), ["above", "inner", "outer", "spare", "word"]);
    let unknowns = graph.unknowns().into_iter().map(|it| it.operator.as_deref().unwrap());
    assert_eq!(Vec::from_iter(unknowns), ["marked"]);
    assert!(graph.problems().all(|problem| problem.fault == Fault::Unknown));
    assert!(matches!(graph.connect("root", "b", "inner"), Err(Refusal::Misfit(_))));
}

#[test]
fn a_library_keys_its_branches_by_id_and_always_has_room() {
    let mut project = snapshot(&["op.shelf.kind = 'library'"]);
    let (constant, mut ids) = (registry().declaration("number.constant").unwrap().clone(), vec![]);
    for seed in 0..3 {
        let graph = first_graph(&project);
        let (input, vacant) = graph[graph.find("shelf").unwrap()].inputs.last().unwrap().clone();
        assert_eq!(vacant, None);
        let into = Placement::Into { operator: "shelf".into(), input: input.to_string() };
        let added = graph.add_operator(&constant, &into, &mut || seed).unwrap();
        ids.push(added.id);
        project = patched(&project, 0, &added.patch);
    }
    let graph = first_graph(&project);
    let branches = &graph[graph.find("shelf").unwrap()].inputs;
    ids.sort();
    assert_eq!(Vec::from_iter(branches[..3].iter().map(|it| it.0.to_string())), ids);
    assert!(branches[..3].iter().all(|(key, wire)| graph[wire.unwrap().node].id == *key));
}

#[test]
fn a_mark_is_reached_by_its_label_with_the_values_of_the_use() {
    let marked =
        format!("{FILTER}\nop.m = {{ kind = 'mark', name = 'The gain', in.source = 'twice' }}");
    let to = |to: &str| user("set.gain = 4").replace("to = 'filter'", &format!("to = '{to}'"));
    assert_eq!(
        [root(&[&to("filter.@The gain"), &marked]), root(&[&to("filter.m"), &marked])],
        [8.0; 2]
    );
    let unknown = failure(&snapshot(&[&to("filter.@The gian"), &marked]));
    assert!(unknown.contains("there is no mark `The gian`"), "{unknown}");
    let twice =
        format!("{marked}\nop.n = {{ kind = 'mark', name = 'The gain', in.source = 'one' }}");
    assert_eq!(
        checked(&snapshot(&[&twice])),
        ["15: the mark `m` has the label `The gain` already"]
    );
}
