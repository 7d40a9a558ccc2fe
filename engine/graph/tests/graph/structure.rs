//! Edits that move, copy and remove operators, compared with the trees that they should leave.

use werkbank_document::Patch;
use werkbank_graph::{Added, Graph, NodeId, Placement, Refusal};

use crate::arithmetic::{Bench, first_graph, guid, registry, snapshot};
use crate::editing::{after, into};

/// Reads `r d b, d a, a, b`: each id with its inputs, of which none make a constant, one a division
/// and two a sum. `_` is an empty input, and the first operator is the root.
fn graph(operators: &str) -> Graph {
    let mut body = format!("graph.root = '{}'\n", &operators[..1]);
    for operator in operators.split(", ") {
        let [id, inputs @ ..] = &Vec::from_iter(operator.split(' '))[..] else { continue };
        let (kind, names) =
            [("constant", ["", ""]), ("divide", ["source", ""]), ("add", ["a", "b"])][inputs.len()];
        body += &format!("[op.{id}]\nkind = 'number.{kind}'\n");
        for (name, input) in names.iter().zip(inputs).filter(|(_, input)| **input != "_") {
            body += &format!("in.{name} = '{input}'\n");
        }
    }
    first_graph(&snapshot(&[&body]))
}

/// An operator with its (inputs) and [spares]. A new one is a `+`.
fn tree(graph: &Graph, node: NodeId) -> String {
    let own = &graph[node];
    let input = |(_, wire): &(_, Option<werkbank_graph::Wire>)| match wire {
        Some(wire) if wire.output > 0 => tree(graph, wire.node) + ".rest",
        Some(wire) => tree(graph, wire.node),
        None => "_".into(),
    };
    let spares = graph.nodes().filter(|(_, it)| it.spare_of.as_ref() == Some(&own.id));
    let spares: Vec<_> = spares.map(|(spare, _)| tree(graph, spare)).collect();
    let inputs: Vec<_> = own.inputs.iter().map(input).collect();
    let id = if own.id.len() > 1 { "+" } else { &own.id };
    format!("{id}({})[{}]", inputs.join(" "), spares.join(" ")).replace("()", "").replace("[]", "")
}

#[track_caller]
fn leaves(graph: &Graph, edit: Result<Patch, Refusal>, expected: &str) -> Graph {
    let graph = after(graph, &edit.unwrap());
    assert_eq!(tree(&graph, graph.root().unwrap().node), expected);
    graph
}

fn patch(added: Result<Added, Refusal>) -> Result<Patch, Refusal> {
    added.map(|it| it.patch)
}

fn delete(graph: &Graph, operators: &[&str]) -> Result<Patch, Refusal> {
    graph.delete(operators).map(|it| it.patch)
}

fn paste(graph: &Graph, text: &str, placement: Placement) -> Result<Patch, Refusal> {
    patch(graph.paste(&graph.read_copy(&registry(), text)?, &placement, &mut || 0))
}

#[test]
fn a_branch_that_loses_its_user_becomes_a_spare_until_it_gets_another() {
    let start = graph("r d b, d a, a, b");
    leaves(&start, start.connect("r", "a", "b"), "r(b b)[d(a)]");
    leaves(&start, start.move_branch("a", Some(["d", "source"]), ["r", "b"]), "r(d(_) a)[b]");
    leaves(&start, start.replace_uses("b", "d.rest"), "r(d(a) d(a).rest)[b]");
    leaves(&start, start.swap_inputs([["r", "a"], ["r", "b"]]), "r(b d(a))");
    let aside = leaves(&start, start.make_spare("d"), "r(_ b)[d(a)]");
    assert_eq!(after(&aside, &aside.connect("r", "a", "d").unwrap()).document(), start.document());
    let below = aside.add_operator(
        registry().declaration("number.divide").unwrap(),
        &Placement::Below("d".into()),
        &mut || 0,
    );
    leaves(&aside, patch(below), "r(_ b)[+(d(a))]");
}

#[test]
fn a_spare_that_swallows_its_keeper_stays_in_sight() {
    let start = graph("r d _, d s, s a b, a, b");
    let kept = leaves(&start, start.make_spare("s"), "r(d(_)[s(a b)] _)");
    leaves(&kept, kept.move_branch("d", Some(["r", "a"]), ["s", "b"]), "r(_ _)[s(a d(_))[b]]");
}

#[test]
fn deleting_closes_chains_and_hands_on_the_rest() {
    let start = graph("r e e, e s, s d b, d a, a, b");
    leaves(&start, delete(&start, &["e", "d"]), "r(s(a b) s(a b))");
    let heir = leaves(&start, delete(&start, &["e", "s", "d"]), "r(a[b] a[b])");
    leaves(&heir, delete(&heir, &["a"]), "r(_ _)[b]");
    leaves(&start, delete(&start, &["r"]), "e(s(d(a) b))");
    assert_eq!(start.delete(&["s", "e"]).unwrap().neighbour.as_deref(), Some("d"));
    let empty = after(&start, &delete(&start, &["r", "e", "s", "d", "a", "b"]).unwrap());
    assert!(empty.document().to_text().trim_end().ends_with("object = \"number\""));
}

#[test]
fn a_saved_cycle_can_be_broken() {
    let start = graph("r d, d e, e d");
    leaves(&start, start.disconnect("e", "source"), "r(d(e(_)))");
    leaves(&start, delete(&start, &["e"]), "r(d(_))");
    leaves(&start, delete(&start, &["d", "e"]), "r(_)");
}

#[test]
fn one_operator_moves_along_its_chain_and_around_other_branches() {
    let start = graph("r e b, e d, d a, a, b");
    leaves(&start, start.reorder("e", &into("d", "source")), "r(d(e(a)) b)");
    leaves(&start, start.reorder("d", &into("r", "a")), "r(d(e(a)) b)");
    leaves(&start, start.reorder("d", &into("r", "b")), "r(e(a) d(b))");
    leaves(&start, start.reorder("d", &Placement::Below("r".into())), "d(r(e(a) b))");
    leaves(&start, start.reorder("r", &into("d", "source")), "e(d(r(a b)))");
    let apart = graph("r e d, e b, d a, a, b");
    leaves(
        &apart,
        apart.reorder("e", &Placement::Below("d.rest".into())),
        "r(b d(a))[e(d(a).rest)]",
    );
    assert_eq!(start.reorder("d", &into("e", "source")), Err(Refusal::Unchanged));
    assert_eq!(start.reorder("d", &Placement::Below("a".into())), Err(Refusal::Unchanged));
    assert_eq!(start.reorder("r", &into("r", "b")), Err(Refusal::Cycle));
    assert!(matches!(start.reorder("b", &into("e", "source")), Err(Refusal::Misfit(_))));
}

#[test]
fn replacing_all_uses_by_one_of_them_leaves_that_one_alone() {
    let start = graph("r d a, d a, a");
    leaves(&start, start.replace_uses("a", "d"), "r(d(a) d(a))");
    assert_eq!(start.replace_uses("d", "r"), Err(Refusal::Cycle));
    assert_eq!(start.replace_uses("a", "a"), Err(Refusal::Unchanged));
}

#[test]
fn making_unique_copies_one_stack_and_shares_what_that_shared() {
    let start = graph("r e s.rest, e s, s t, t d a, d a, a");
    let unique = patch(start.make_unique("r", "b", &mut || 0));
    let unique = leaves(&start, unique, "r(e(s(t(d(a) a))) +(+(+(a) a)).rest)");
    assert_eq!(unique.make_unique("r", "b", &mut || 0), Err(Refusal::Unchanged));
}

#[test]
fn a_duplicate_fills_a_gap_or_waits_beside_its_original() {
    let start = graph("r d _, d a, a");
    leaves(&start, patch(start.duplicate(&["d"], &mut || 0)), "r(d(a) _)[+(a)]");
    leaves(&start, patch(start.duplicate(&["d", "a"], &mut || 0)), "r(d(a) _)[+(+)]");
    let lacking = graph("r _ a, a");
    leaves(&lacking, patch(lacking.duplicate(&["a"], &mut || 0)), "r(+ a)");
}

#[test]
fn another_kind_keeps_what_fits() {
    let (start, registry) = (graph("r s d.rest, s a b, d a, a, b"), registry());
    let start = after(&start, &start.set_comment("s", "why").unwrap());
    let replace = |id, kind| start.replace(id, registry.declaration(kind).unwrap());
    let replaced = leaves(&start, replace("s", "number.divide"), "r(s(a)[b] d(a).rest)");
    assert_eq!(replaced[replaced.find("s").unwrap()].comment.as_deref(), Some("why"));
    leaves(&start, replace("d", "number.add"), "r(s(a b) d(a _))");
    assert!(matches!(replace("d", "word.spell"), Err(Refusal::Misfit(_))));
    assert_eq!(replace("d", "number.divide"), Err(Refusal::Unchanged));
}

#[test]
fn only_what_can_pass_its_input_on_is_bypassed() {
    let start = graph("r a, a");
    let bypassed = after(&start, &start.set_bypass(&["r", "a"], true).unwrap());
    assert_eq!(Vec::from_iter(bypassed.nodes().map(|(_, it)| it.is_bypassed)), [false, true]);
    assert!(matches!(start.set_bypass(&["a"], true), Err(Refusal::Misfit(_))));
    assert_eq!(start.set_bypass(&["r"], false), Err(Refusal::Unchanged));
}

#[test]
fn a_pasted_chain_takes_its_place_and_keeps_its_further_inputs() {
    let start = graph("r e, e s, s a b, a, b");
    let text = start.copy_as_text(&["e", "s"]);
    assert!(text.contains("[op.e]\nkind = \"number.divide\"\nin.source = \"s\"\n\n[op.s]\n"));
    leaves(&start, paste(&start, &text, Placement::Below("r".into())), "+(+(r(e(s(a b))) b))");
    leaves(&start, paste(&start, &text, Placement::Spare("r".into())), "r(e(s(a b)))[+(+(a b))]");
    leaves(&start, paste(&start, &text, Placement::Below("b".into())), "r(e(s(a +(+(b b)))))");
    let (other, both) = (graph("q c, c"), start.copy_as_text(&["a", "b"]));
    leaves(&other, paste(&other, &text, into("q", "source")), "q(e(s(c b)))");
    leaves(&other, paste(&other, &both, into("q", "source")), "q(a[b])[c]");
    for saved in [format!("\u{feff}{text}"), text.replace('\n', "\r\n"), text.trim().into()] {
        assert_eq!(paste(&other, &saved, Placement::Root), paste(&other, &text, Placement::Root));
    }
}

#[test]
fn links_and_parameters_travel_with_a_copy() {
    let snapshot = snapshot(&[
        "links.seven.guid = '@3'",
        "links.seven.guid = '@2'
         param.gain = { type = 'number', default = 5 }
         param.other = { type = 'number', default = 1 }
         graph.root = 'sum'
         op.l = { kind = 'link', to = 'seven' }
         op.c = { kind = 'number.constant', value = { expr = 'gain * 2' } }
         op.sum = { kind = 'number.add', in.a = 'l', in.b = 'c' }",
        "graph.root = 'c'\nop.c = { kind = 'number.constant', value = 7 }",
        "param.gain = { type = 'switch', default = true }",
    ]);
    let read = |number| Graph::read(&registry(), &snapshot, guid(number)).unwrap();
    let text = read(1).copy_as_text(&["l", "c", "sum"]);
    assert!(!text.contains("other"), "{text}");
    let pasted = after(&read(0), &paste(&read(0), &text, Placement::Root).unwrap());
    assert_eq!(Bench::new().root(pasted.snapshot(), 0.0), 17.0);
    assert_eq!(pasted.document().header().links["seven-2"].guid, guid(2));
    assert_eq!(paste(&read(2), &text, Placement::Loose), Err(Refusal::Cycle));
    let mut clash = read(3).document().clone();
    clash.apply(&paste(&read(3), &text, Placement::Root).unwrap()).unwrap();
    assert!(clash.to_text().contains("gain_2 * 2"));
}

#[test]
fn a_pasted_parameter_joins_only_its_like() {
    let reader = "param.gain = { type = 'number', default = 5, was = ['old'] }
                  op.c = { kind = 'number.constant', value = { expr = 'gain * 2' } }";
    for (own, names) in [
        ("gain = { type = 'number', default = 5 }", &["gain"][..]),
        ("gain = { type = 'number', default = 1 }", &["gain", "gain_2"]),
        ("gain = { type = 'number', default = 5, range = [0, 9] }", &["gain", "gain_2"]),
        ("level = { type = 'number', default = 5, was = ['gain'] }", &["gain_2", "level"]),
    ] {
        let snapshot = snapshot(&[&format!("param.{own}"), reader]);
        let text = Graph::read(&registry(), &snapshot, guid(1)).unwrap().copy_as_text(&["c"]);
        let mut graph = first_graph(&snapshot);
        for _ in 0..2 {
            graph = after(&graph, &paste(&graph, &text, Placement::Root).unwrap());
            assert_eq!(Bench::new().root(graph.snapshot(), 0.0), 10.0);
            let parameters = graph.interface().parameters.iter();
            assert_eq!(Vec::from_iter(parameters.map(|it| &*it.knob.name)), names);
            assert!(graph.interface().parameter("old").is_err());
        }
    }
}

#[test]
fn what_is_cut_and_pasted_gets_its_id_and_its_uses_back() {
    let cut = |graph: &Graph, id| {
        (after(graph, &delete(graph, &[id]).unwrap()), graph.copy_as_text(&[id]))
    };
    let (shared, text) = cut(&graph("r d s.rest, d s, s _"), "s");
    for place in [into("r", "b"), into("d", "source"), Placement::Spare("r".into())] {
        leaves(&shared, paste(&shared, &text, place), "r(d(s(_)) s(_).rest)");
    }
    let (closed, text) = cut(&graph("r d a, d a, a"), "d");
    leaves(&closed, paste(&closed, &text, Placement::Below("a".into())), "r(d(a) a)");
    let (moved, text) = cut(&graph("r a _, a"), "a");
    leaves(&moved, paste(&moved, &text, into("r", "b")), "r(_ a)");
}

#[test]
fn another_document_gets_what_a_copy_depends_on_and_not_its_namesakes() {
    let snapshot = snapshot(&[
        "op.a = { kind = 'number.constant', value = 100 }",
        "op.a = { kind = 'number.constant', value = 3 }
         op.s = { kind = 'number.add', in.a = 'a', in.b = 'a' }",
    ]);
    let text = Graph::read(&registry(), &snapshot, guid(1)).unwrap().copy_as_text(&["s"]);
    let own = first_graph(&snapshot);
    for (place, sum) in [(Placement::Root, 6.0), (Placement::Below("a".into()), 103.0)] {
        let pasted = after(&own, &paste(&own, &text, place).unwrap());
        let rooted = pasted.set_root("s").map_or(pasted.clone(), |it| after(&pasted, &it));
        assert_eq!(Bench::new().root(rooted.snapshot(), 0.0), sum);
    }
}

#[test]
fn an_exposed_input_is_never_copied_and_a_new_one_comes_last() {
    let start = first_graph(&snapshot(&["graph.root = 'r'
         op.r = { kind = 'number.add', in.a = 'd', in.b = 'd' }
         op.d = { kind = 'number.divide', in.source = 'i' }
         op.i = { kind = 'input', order = 7 }"]));
    leaves(&start, patch(start.make_unique("r", "b", &mut || 0)), "r(d(i(_)) +(i(_)))");
    leaves(&start, patch(start.duplicate(&["d", "i"], &mut || 0)), "r(d(i(_)) d(i(_)))[+(i(_))]");
    assert!(matches!(start.duplicate(&["i"], &mut || 0), Err(Refusal::Misfit(_))));
    let shared = after(&start, &start.connect("r", "b", "i").unwrap());
    assert!(matches!(shared.make_unique("r", "b", &mut || 0), Err(Refusal::Misfit(_))));
    let registry = registry();
    let input = registry.declaration("input").unwrap();
    let added = start.add_operator(input, &Placement::Loose, &mut || 0).unwrap();
    assert!(after(&start, &added.patch).document().to_text().contains("order = 8"));
}

#[test]
fn the_output_of_an_unknown_operator_keeps_its_name() {
    let start = |b: &str| {
        first_graph(&snapshot(&[&format!(
            "graph.root = 'r'
             op.r = {{ kind = 'number.add', in.a = 'd', in.b = '{b}' }}
             op.d = {{ kind = 'number.divide', in.source = 'x.height' }}
             op.x.kind = 'number.future'"
        )]))
    };
    let count = |graph: &Graph, edit: Result<Patch, Refusal>| {
        after(graph, &edit.unwrap()).document().to_text().matches(".height").count()
    };
    let (plain, mixed) = (start("d"), start("x.depth"));
    assert_eq!(count(&plain, delete(&plain, &["d"])), 2);
    assert_eq!(count(&mixed, patch(mixed.duplicate(&["d"], &mut || 0))), 2);
    assert_eq!(count(&mixed, patch(mixed.make_unique("d", "source", &mut || 0))), 1);
    assert!(matches!(delete(&mixed, &["d"]), Err(Refusal::Misfit(_))));
}

#[test]
fn a_spare_takes_the_place_of_a_deleted_root() {
    let start = first_graph(&snapshot(&["graph.root = 'r'
         op.r.kind = 'number.constant'
         op.a = { kind = 'number.constant', spare = 'r' }
         op.b = { kind = 'number.constant', spare = 'r' }"]));
    leaves(&start, delete(&start, &["r"]), "a[b]");
}

#[test]
fn other_text_is_refused_in_plain_words() {
    let data = format!("data.p = 'data/{}.png'\nop.p.kind = 'number.constant'", "0".repeat(32));
    for (text, cause) in [
        ("", "holds no operators"),
        ("Dear Anna,", "holds no operators"),
        ("size = 3", "holds no operators"),
        ("op = 3", "holds no operators"),
        ("[op.a]\nkind = ", "line 2 of the clipboard"),
        ("[op.a]\nvalue = 3", "`a` on the clipboard has no `kind`"),
        ("links.a = 1\nop.a.kind = 'link'", "`links.a` must be"),
        (&data, "this project lacks data/"),
    ] {
        let refusal = paste(&graph("a"), text, Placement::Loose).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{text}: {refusal}");
    }
    let circular = "[op.x]\nkind = 'number.divide'\nin.source = 'x'";
    assert_eq!(paste(&graph("a"), circular, Placement::Loose), Err(Refusal::Cycle));
}
