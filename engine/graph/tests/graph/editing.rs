//! Edits give the files that a person would have written, and never a broken graph.

use werkbank_document::Patch;
use werkbank_graph::{Graph, Placement, Refusal, Source};

use crate::arithmetic::{Bench, first_graph, guid, registry, snapshot};

const SHARED: &str = "graph.root = 'sum'
    op.c = { kind = 'number.constant', value = 9 }
    op.sum = { kind = 'number.add', in.a = 'c', in.b = 'c' }";

const SEVEN: &str = "graph.root = 'c'\nop.c = { kind = 'number.constant', value = 7 }";

pub fn after(graph: &Graph, patch: &Patch) -> Graph {
    let mut document = graph.document().clone();
    document.apply(patch).unwrap();
    first_graph(&graph.snapshot().clone().with(Source::new("0.frd", document)))
}

fn add(graph: &Graph, kind: &str, placement: Placement) -> Result<(Graph, String), Refusal> {
    let added = graph.add_operator(registry().declaration(kind).unwrap(), &placement, &mut || 0)?;
    Ok((after(graph, &added.patch), added.id))
}

fn result(graph: &Graph) -> f64 {
    Bench::new().root(graph.snapshot(), 0.0)
}

pub fn into(operator: &str, input: &str) -> Placement {
    Placement::Into { operator: operator.into(), input: input.into() }
}

#[test]
fn new_operators_are_written_in_full() {
    let (graph, id) =
        add(&first_graph(&snapshot(&[""])), "number.constant", Placement::Root).unwrap();
    assert_eq!(graph.summary(graph.find(&id).unwrap(), 0.0), "is 1");
    let (graph, _) = add(&graph, "number.divide", Placement::Below(id)).unwrap();
    let expected = r#"object = "number"

[graph]
root = "bi22"

[op.bi22]
kind = "number.divide"
in.source = "g222"
by = 2
rounding = "down"

[op.g222]
kind = "number.constant"
value = 1
"#;
    assert!(graph.document().to_text().ends_with(expected), "{}", graph.document().to_text());
}

#[test]
fn below_takes_every_user_and_into_only_one() {
    let graph = first_graph(&snapshot(&[SHARED]));
    let (below, id) = add(&graph, "number.divide", Placement::Below("c".into())).unwrap();
    assert_eq!(result(&below), 8.0);
    assert_eq!(result(&add(&graph, "number.divide", into("sum", "b")).unwrap().0), 13.0);
    assert_eq!(after(&below, &below.delete(&[&id]).unwrap().patch).document(), graph.document());
}

#[test]
fn what_would_break_the_graph_is_refused() {
    let graph = first_graph(&snapshot(&[SHARED]));
    assert_eq!(graph.connect("sum", "a", "sum"), Err(Refusal::Cycle));
    assert!(matches!(graph.set_parameter("c", "value", 101), Err(Refusal::Value(_))));
    assert!(matches!(graph.set_parameter("c", "valeu", 1), Err(Refusal::NotFound(_))));
    for kind in ["word.spell", "number.constant"] {
        assert!(matches!(add(&graph, kind, Placement::Below("c".into())), Err(Refusal::Misfit(_))));
    }
}

#[test]
fn a_link_enters_the_header_once_and_leaves_with_its_last_use() {
    let start = first_graph(&snapshot(&[SHARED, SEVEN, "links.back.guid = '@0'"]));
    assert_eq!(start.add_link(guid(2), &Placement::Loose, &mut || 0), Err(Refusal::Cycle));
    let mut graph = start.clone();
    let [first, second] = ["a", "b"].map(|input| {
        let added = graph.add_link(guid(1), &into("sum", input), &mut || 0).unwrap();
        graph = after(&graph, &added.patch);
        added.id
    });
    assert_eq!(result(&graph), 14.0);
    let aliases = |graph: &Graph| Vec::from_iter(graph.document().header().links.keys().cloned());
    graph = after(&graph, &graph.delete(&[&first]).unwrap().patch);
    assert_eq!(aliases(&graph), ["sum-1".into()]);
    graph = after(&graph, &graph.delete(&[&second]).unwrap().patch);
    assert_eq!(graph.document().root().get("links"), None);
}

#[test]
fn new_ids_fall_into_every_gap_about_equally_often() {
    let ids = ["blur", "bricks", "bump", "cells", "done"];
    let body = ids.map(|id| format!("op.{id}.kind = 'number.constant'\n")).concat();
    let (graph, registry) = (first_graph(&snapshot(&[&body])), registry());
    let (mut random, mut counts) = (fastrand::Rng::with_seed(1), [0; 6]);
    for _ in 0..600 {
        let kind = registry.declaration("number.constant").unwrap();
        let added = graph.add_operator(kind, &Placement::Loose, &mut || random.u64(..)).unwrap();
        counts[ids.binary_search(&&*added.id).unwrap_err()] += 1;
    }
    assert!(counts.iter().all(|count| (70..130).contains(count)), "{counts:?}");
}
