//! What pasting and inserting do with titles, libraries, inputs, variants and comments.

use werkbank_graph::{Graph, Placement, Refusal};

use crate::arithmetic::{Bench, first_graph, registry, snapshot};
use crate::editing::{after, into};
use crate::reuse::graph;

const HEIGHT: &str = "graph.root = 'sum'
    op.c = { kind = 'number.constant', value = 9, name = 'height' }
    op.sum = { kind = 'number.add', in.a = 'c', in.b = 'c' }";

fn read(body: &str) -> Graph {
    first_graph(&snapshot(&[body]))
}

fn pasted(graph: &Graph, text: &str, placement: Placement) -> Result<Graph, Refusal> {
    let added = graph.paste(&graph.read_copy(&registry(), text)?, &placement, &mut || 0)?;
    Ok(after(graph, &added.patch))
}

/// The graph without these operators, and the clipboard.
fn cut(graph: &Graph, ids: &[&str]) -> (Graph, String) {
    (after(graph, &graph.delete(ids).unwrap().patch), graph.copy_as_text(ids))
}

fn divided(graph: &Graph, placement: Placement) -> (Graph, String) {
    let registry = registry();
    let kind = registry.declaration("number.divide").unwrap();
    let added = graph.add_operator(kind, &placement, &mut || 0).unwrap();
    (after(graph, &added.patch), added.id)
}

fn names(graph: &Graph) -> Vec<[&str; 2]> {
    graph.nodes().filter_map(|(_, it)| Some([&*it.id, it.name.as_deref()?])).collect()
}

#[test]
fn the_title_of_a_stack_stays_on_its_last_operator() {
    let start = read(HEIGHT);
    let (below, id) = divided(&start, Placement::Below("c".into()));
    assert_eq!(names(&below), [[&*id, "height"]]);
    let (without, text) = cut(&below, &[&id]);
    assert_eq!(without.document(), start.document());
    let back = pasted(&without, &text, Placement::Below("c".into())).unwrap();
    assert_eq!(back.document(), below.document());

    let (longer, last) = divided(&below, Placement::Below(id.clone()));
    let swapped = after(&longer, &longer.reorder(&last, &into(&id, "source")).unwrap());
    assert_eq!(names(&swapped), [[&*id, "height"]]);
    assert_eq!(cut(&longer, &[&id, &last]).0.document(), start.document());
}

#[test]
fn a_source_that_still_ends_a_stack_keeps_its_title_and_an_input_its_name() {
    assert_eq!(names(&divided(&read(HEIGHT), into("sum", "a")).0), [["c", "height"]]);
    for body in [
        HEIGHT.replace("'number.constant', value = 9", "'input'"),
        HEIGHT.replace(", in.a = 'c', in.b = 'c'", ""),
        HEIGHT.replace("constant', value", "divide', by").replace("b = 'c'", "b = 'c.rest'"),
    ] {
        let (below, _) = divided(&read(&body), Placement::Below("c".into()));
        assert_eq!(names(&below), [["c", "height"]]);
    }
}

#[test]
fn branches_return_to_their_library_and_others_join_it() {
    let start = read(&format!(
        "{HEIGHT}
         op.a.kind = 'number.constant'
         op.b.kind = 'number.constant'
         op.shelf = {{ kind = 'library', in = {{ a = 'a', second = 'b' }} }}"
    ));
    let shelf = || "shelf".to_owned();
    for place in [Placement::Spare(shelf()), Placement::Below(shelf()), into("shelf", "add")] {
        for ids in [&["a"][..], &["a", "b"]] {
            let (without, text) = cut(&start, ids);
            assert!(without.has_gaps_for(&without.read_copy(&registry(), &text).unwrap()));
            assert_eq!(
                pasted(&without, &text, place.clone()).unwrap().document(),
                start.document()
            );
        }
        let more = pasted(&start, &start.copy_as_text(&["a", "b"]), place).unwrap();
        assert_eq!(more[more.find("shelf").unwrap()].wires().count(), 4);
    }
}

#[test]
fn a_pasted_input_joins_the_one_of_its_name_and_type() {
    let filter = "graph.root = 'd'
        op.d = { kind = 'number.divide', in.source = 'i' }
        op.i = { kind = 'input', name = 'Level' }";
    for (own, titles) in [
        ("name = 'Level'", &["Level"][..]),
        ("name = 'Other'", &["Other", "Level"]),
        ("name = 'Level', object = 'word'", &["Level", "Level 2"]),
    ] {
        let snapshot = snapshot(&[&format!("op.x = {{ kind = 'input', {own} }}"), filter]);
        let text = graph(&snapshot, 1).copy_as_text(&["d", "i"]);
        let both = pasted(&first_graph(&snapshot), &text, Placement::Root).unwrap();
        assert_eq!(Vec::from_iter(both.interface().inputs.iter().map(|it| &*it.title)), titles);
        let source = both[both.find("d").unwrap()].wires().next().unwrap().node;
        assert_eq!(both[source].name.as_deref(), titles.last().copied());
    }
    let own = read(filter);
    let twice = pasted(&own, &own.copy_as_text(&["d", "i"]), Placement::Loose).unwrap();
    assert_eq!((twice.nodes().len(), twice[twice.find("i").unwrap()].users.len()), (3, 2));
    let alone = pasted(&own, &own.copy_as_text(&["i"]), Placement::Loose);
    assert!(alone.unwrap_err().to_string().contains("shared, never copied"));
}

#[test]
fn a_pasted_parameter_is_stored_in_the_variants() {
    let own = read("param.gain = { type = 'number', default = 1 }\nvariant.loud.gain = 3");
    let text = "param.gain = { type = 'number', default = 5 }
        op.c = { kind = 'number.constant', value = { expr = 'gain * 2' } }";
    let both = pasted(&own, text, Placement::Root).unwrap();
    let lowered = after(&both, &both.set_default("gain_2", &0.into()).unwrap());
    let loud = after(&lowered, &lowered.apply_variant("loud").unwrap());
    assert_eq!([lowered, loud].map(|it| Bench::new().root(it.snapshot(), 0.0)), [0.0, 10.0]);
}

#[test]
fn comments_in_the_text_go_along() {
    let body = "[graph]\r\nroot = 'c'\r\n# Not this.\r\n\r\n# Measured\r\n  #twice.\r\n\
        [op.c] # In metres.\r\nkind = 'number.constant'\r\ncomment = '''Own\r\n#1'''\r\n\
        [op.d]\r\nkind = 'number.constant'";
    let snapshot = snapshot(&["", body]);
    let text = graph(&snapshot, 1).copy_as_text(&["c", "d"]);
    let other = pasted(&first_graph(&snapshot), &text, Placement::Root).unwrap();
    let comments = Vec::from_iter(other.nodes().map(|(_, it)| it.comment.as_deref()));
    assert_eq!(comments, [Some("Measured\ntwice.\nIn metres.\nOwn\n#1"), None]);

    let own = read(body);
    let (without, text) = cut(&own, &["c"]);
    let back = pasted(&without, &text, Placement::Root).unwrap();
    assert_eq!(back.document().to_text(), own.document().to_text());
}
