//! Moving operators between documents, and links that name an operator.

use werkbank_document::{Table, Value};
use werkbank_graph::{Fault, Refusal, Snapshot, Target};

use crate::arithmetic::{Bench, first_graph, guid, snapshot};
use crate::reuse::{graph, patched};

/// Moves an operator among three documents.
fn moved(before: &Snapshot, from: u8, operator: &str, to: u8) -> Result<Snapshot, Refusal> {
    let users = [0, 1, 2].map(|number| graph(before, number));
    let halves = graph(before, from).move_operators(operator, &graph(before, to), &users)?;
    Ok(patched(&patched(before, to, &halves.receiver), from, &halves.giver))
}

fn ids(snapshot: &Snapshot, number: u8) -> String {
    Vec::from_iter(graph(snapshot, number).nodes().map(|(_, node)| node.id.clone())).join(" ")
}

fn text_at(snapshot: &Snapshot, number: u8, path: &[&str]) -> String {
    graph(snapshot, number).document().root().at(path).unwrap().as_text().unwrap().into()
}

/// (7 + 5) / 5 is 2 with a rest of 2; 2 + 2 + 5 is 9.
const SUMS: &str = r#"graph.root = "all"
op.seven = { kind = "number.constant", value = 7 }
op.five = { kind = "number.constant", value = 5 }
op.sum = { kind = "number.add", name = "Twelve", in = { a = "seven", b = "five" } }
op.cut = { kind = "number.divide", by = 5, in.source = "sum" }
op.both = { kind = "number.add", in = { a = "cut", b = "cut.rest" } }
op.all = { kind = "number.add", in = { a = "both", b = "five" } }"#;

const ONE: &str = "graph.root = 'five'\nop.five.kind = 'number.constant'";

#[test]
fn what_only_it_uses_goes_and_what_is_shared_is_copied() {
    let after = moved(&snapshot(&[SUMS, "", ""]), 0, "sum", 1).unwrap();
    assert_eq!([ids(&after, 0), ids(&after, 1)], ["all both cut five sum", "five seven sum"]);
    let link = Table::default().with("kind", "link").with("name", "Twelve").with("to", "sum-1");
    assert_eq!(first_graph(&after).document().root().at(&["op", "sum"]), Some(&Value::from(link)));
    assert_eq!(Bench::new().root(&after, 0.0), 9.0);
    assert_eq!(Bench::new().number(&after, &Target::root(guid(1)), 0.0), Ok(12.0));
}

#[test]
fn a_receiver_keeps_its_result_and_its_ids_and_each_output_gets_a_link() {
    let after = moved(&snapshot(&[SUMS, ONE, ""]), 0, "cut", 1).unwrap();
    assert_eq!(ids(&after, 0), "all both cut cut-rest five");
    assert_eq!(ids(&after, 1), "cut five five-2 seven sum");
    assert_eq!(text_at(&after, 0, &["op", "cut-rest", "to"]), "sum-1.cut.rest");
    assert_eq!(Bench::new().root(&after, 0.0), 9.0);
    assert_eq!(Bench::new().number(&after, &Target::root(guid(1)), 0.0), Ok(1.0));
}

#[test]
fn a_link_to_the_receiver_becomes_a_wire_and_others_come_along() {
    let first = moved(&snapshot(&[SUMS, "", ""]), 0, "seven", 2).unwrap();
    let second = moved(&first, 0, "sum", 1).unwrap();
    let third = moved(&second, 0, "all", 1).unwrap();
    assert_eq!([ids(&third, 0), ids(&third, 1)], ["all", "all both cut five five-2 seven sum"]);
    let links = |number| graph(&third, number).document().header().links.clone().into_values();
    assert!(links(0).map(|link| link.guid).eq([guid(1)]));
    assert!(links(1).map(|link| link.guid).eq([guid(2)]));
    assert_eq!(Bench::new().root(&third, 0.0), 9.0);
}

#[test]
fn cycles_links_and_broken_operators_are_refused() {
    let linking = |to: u8, output: &str| {
        let link = format!("op.l = {{ kind = 'link', to = 'x{output}' }}");
        format!(
            "links.x.guid = '@{to}'\ngraph.root = 's'\n{link}\n[op.s]\nkind = 'number.add'\nin.a = 'l'"
        )
    };
    let refusal = |bodies: [&str; 3], operator, to| {
        moved(&snapshot(&bodies), 0, operator, to).unwrap_err().to_string()
    };
    let cycle = Refusal::Cycle.to_string();
    assert_eq!(refusal([SUMS, "", ""], "sum", 0), cycle);
    assert_eq!(refusal([SUMS, &linking(0, ""), ""], "sum", 1), cycle);
    assert_eq!(refusal([&linking(2, ""), ONE, &linking(1, "")], "s", 1), cycle);
    assert!(refusal([&linking(2, ""), "", ONE], "l", 1).contains("a link already"));
    assert!(refusal([SUMS, "", &linking(0, ".cut.rest")], "cut", 1).contains("`cut.rest`"));
    assert!(refusal([&SUMS.replace("value = 7", "vlue = 7"), "", ""], "sum", 1).contains("vlue"));
    assert!(refusal([SUMS, "", ""], "sun", 1).contains("did you mean `sum`"));
}

#[test]
fn a_link_that_names_an_operator_is_checked() {
    let faults = |to: &str| {
        let user = format!(
            "links.x.guid = '@1'\ngraph.root = 'l'\nop.l = {{ kind = 'link', to = '{to}' }}"
        );
        let used = format!("{SUMS}\nop.word = {{ kind = 'word.spell', in.source = 'sum' }}");
        Vec::from_iter(first_graph(&snapshot(&[&user, &used])).problems().map(|it| it.fault))
    };
    assert_eq!([faults("x"), faults("x.cut"), faults("x.cut.rest")], [[], [], []]);
    assert_eq!([faults("x.gone"), faults("x.cut.gone"), faults("x.")], [[Fault::Link]; 3]);
    assert_eq!(faults("x.word"), [Fault::Wire]);
}

fn random_body(random: &mut fastrand::Rng) -> String {
    let (mut body, mut wires) = (String::new(), Vec::<String>::new());
    for id in 0..random.usize(1..9) {
        let kind = if wires.is_empty() { 0 } else { random.u8(0..4) };
        let number = random.u8(1..10);
        let mut wire = || &wires[random.usize(..wires.len())];
        let table = match kind {
            0 => format!("kind = 'number.constant', value = {{ expr = '{number} + time' }}"),
            1 => format!("kind = 'number.divide', by = {number}, in.source = '{}'", wire()),
            _ => format!("kind = 'number.add', in.a = '{}', in.b = '{}'", wire(), wire()),
        };
        body += &format!("op.n{id} = {{ {table} }}\n");
        wires.push(format!("n{id}"));
        wires.extend((kind == 1).then(|| format!("n{id}.rest")));
    }
    format!("graph.root = '{}'\n{body}", wires[random.usize(wires.len() / 2..wires.len())])
}

#[test]
fn random_moves_change_no_result() {
    let (mut random, mut done) = (fastrand::Rng::with_seed(4), 0);
    let results = |snapshot: &Snapshot| {
        [0, 1, 2].map(|it| Bench::new().number(snapshot, &Target::root(guid(it)), 1.5).unwrap())
    };
    for _ in 0..150 {
        let bodies = [(); 3].map(|()| random_body(&mut random));
        let mut current = snapshot(&bodies.each_ref().map(String::as_str));
        let expected = results(&current);
        for _ in 0..8 {
            let (from, to) = (random.u8(0..3), random.u8(0..3));
            let ids = ids(&current, from);
            let operator = random.choice(Vec::from_iter(ids.split(' '))).unwrap();
            if let Ok(next) = moved(&current, from, operator, to) {
                assert_eq!(results(&next), expected);
                assert!((0..3).all(|number| graph(&next, number).problems().next().is_none()));
                (current, done) = (next, done + 1);
            }
        }
    }
    assert!(done > 300, "only {done} moves were made");
}

#[test]
fn an_input_of_the_receiver_that_the_moved_operators_do_not_need_stays_empty() {
    let filter = "graph.root = 'x'\nop.x.kind = 'input'";
    let after = moved(&snapshot(&[SUMS, filter, ""]), 0, "sum", 1).unwrap();
    assert_eq!((Bench::new().root(&after, 0.0), first_graph(&after).problems().count()), (9.0, 0));
}

#[test]
fn a_link_to_a_mark_of_the_receiver_becomes_a_wire_from_what_is_marked() {
    let marked =
        format!("{SUMS}\nop.m = {{ kind = 'mark', name = 'Rest', in.source = 'cut.rest' }}");
    for to in ["sums.m", "sums.@Rest"] {
        let user = format!(
            "links.sums.guid = '@1'\ngraph.root = 'twice'\nop.l = {{ kind = 'link', to = '{to}' }}\n\
             op.twice = {{ kind = 'number.add', in = {{ a = 'l', b = 'l' }} }}"
        );
        let after = moved(&snapshot(&[&user, &marked, ""]), 0, "twice", 1).unwrap();
        assert_eq!(text_at(&after, 1, &["op", "twice", "in", "a"]), "cut.rest");
        assert_eq!(Bench::new().root(&after, 0.0), 4.0);
    }
}
