//! Whatever the graph and the outlook, the boxes stand as the graph says.

use std::rc::Rc;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use werkbank_document::{Document, Guid};
use werkbank_graph::{Graph, Snapshot, Source};
use werkbank_gui::GAP;

use super::arrangement::{Arrangement, BOX_HEIGHT, LABEL_HEIGHT, Part};
use super::outlook::{Outlook, Root};
use crate::change::InputName;

/// Operator `n` has the given inputs, and perhaps a parent to be a spare of; the last is the root.
fn graph(operators: impl ExactSizeIterator<Item = (Vec<usize>, Option<usize>)>) -> Rc<Graph> {
    let guid = Guid::from_random([7; 16]);
    let mut text = Document::new(guid, "Test", "texture", "bitmap").unwrap().to_text();
    text += &format!("[graph]\nroot = \"n{}\"\n", operators.len() - 1);
    for (node, (inputs, parent)) in operators.enumerate() {
        text += &format!("[op.n{node}]\nkind = \"texture.formula\"\n");
        text.extend(parent.map(|parent| format!("spare = \"n{parent}\"\n")));
        // Some fill their last input first, so that the empty ones are listed.
        let names = if parent.is_some() { "dabc" } else { "abcd" };
        for (name, input) in names.chars().zip(inputs) {
            text += &format!("in.{name} = \"n{input}\"\n");
        }
    }
    let source = Source::new("test.frd", Document::parse(text.as_bytes()).unwrap());
    Rc::new(
        Graph::read(&werkbank_catalog::registry(), &Snapshot::from_iter([source]), guid).unwrap(),
    )
}

fn any_graph() -> impl Strategy<Value = Vec<(Vec<usize>, Option<usize>)>> {
    let inputs = prop::collection::vec(0..12_usize, 0..3);
    prop::collection::vec((inputs, prop::option::weighted(0.4, 0..12_usize)), 12)
}

/// Nothing overlaps, and what feeds each open box stands on it, in order.
fn check_places(
    graph: &Graph,
    Arrangement { cells, .. }: &Arrangement,
) -> Result<(), TestCaseError> {
    for (position, cell) in cells.iter().enumerate() {
        let overlaps =
            |other: &super::arrangement::Cell| !other.bounds.intersect(cell.bounds).is_zero_area();
        prop_assert!(!cells[..position].iter().any(overlaps));
        let (Part::Box(own), false) = (cell.part, cell.is_folded) else { continue };
        let standing = cells.iter().filter_map(|other| {
            let (Part::Box(wire) | Part::Chip(wire, _)) = other.part else { return None };
            let (upper, lower) = (other.bounds, cell.bounds);
            let on_top = upper.y1 == lower.y0 - GAP && upper.x0 >= lower.x0 && upper.x1 <= lower.x1;
            on_top.then_some((upper.x0 as i64, wire))
        });
        let mut standing: Vec<_> = standing.collect();
        standing.sort();
        prop_assert!(standing.iter().map(|(_, wire)| *wire).eq(graph[own.node].wires()));
    }
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(2),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_document_even_with_cycles_shows_each_operator_once(operators in any_graph()) {
        let graph = graph(operators.into_iter());
        let arrangement = Arrangement::of(&graph, &Outlook::default());
        let boxes = arrangement.cells.iter().filter(|cell| matches!(cell.part, Part::Box(_)));
        prop_assert_eq!(boxes.count(), 12);
        prop_assert!(graph.nodes().all(|(id, _)| arrangement.box_of(id).is_some()));
        check_places(&graph, &arrangement)?;
    }

    #[test]
    fn any_root_fold_and_unfolded_chip_keeps_the_boxes_in_order(
        operators in any_graph(),
        root in 0..15_usize,
        turned in prop::collection::vec(0..12_usize, 0..3),
        unfolded in prop::collection::vec(0..12_usize, 0..8),
    ) {
        let graph = graph(operators.into_iter());
        let id = |number: &usize| format!("n{number}").into();
        let root = match root {
            12 => Root::Document,
            13 => Root::Type("bitmap".into()),
            14 => Root::Search("FORMULA".into()),
            _ => Root::Operator(id(&root)),
        };
        let chip = |number| InputName { operator: id(number), input: "a".into() };
        let outlook = Outlook {
            root,
            turned: turned.iter().map(id).collect(),
            unfolded_chips: unfolded.iter().map(chip).collect(),
            ..Outlook::default()
        };
        let arrangement = Arrangement::of(&graph, &outlook);
        prop_assert!(outlook.starts(&graph).into_iter().all(|it| arrangement.box_of(it).is_some()));
        check_places(&graph, &arrangement)?;
    }
}

#[test]
fn a_long_chain_is_one_stack() {
    let chain = graph((0..20_000_usize).map(|node| (Vec::from_iter(node.checked_sub(1)), None)));
    let height = Arrangement::of(&chain, &Outlook::default()).extent.height();
    // The first has one slot, and each other box two inputs to name.
    assert_eq!(height, 20_000.0 * (BOX_HEIGHT + LABEL_HEIGHT + GAP) - LABEL_HEIGHT + 32.0);
}
