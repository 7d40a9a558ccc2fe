//! Extracting operators into a document of their own.

use std::fmt::Write;

use werkbank_document::Name;
use werkbank_graph::{Refusal, Snapshot, Target};

use crate::arithmetic::{Bench, first_graph, guid, snapshot};
use crate::reuse::{FILTER, graph, patched};

fn extracted(before: &Snapshot, operators: &[Name], into: u8) -> Result<Snapshot, Refusal> {
    let halves = first_graph(before).extract(operators, &graph(before, into), &[])?;
    Ok(patched(&patched(before, into, &halves.receiver), 0, &halves.giver))
}

#[test]
fn feeds_become_inputs_and_parameters_go_along() {
    let after = extracted(&snapshot(&[FILTER, ""]), &["sum".into(), "twice".into()], 1).unwrap();
    let (giver, part) = (first_graph(&after), graph(&after, 1));
    assert_eq!(Vec::from_iter(giver.nodes().map(|it| &*it.1.id)), ["one", "sum", "x"]);
    assert_eq!(Vec::from_iter(part.interface().inputs.iter().map(|it| &*it.id)), ["a"]);
    assert_eq!(part.interface().parameters, giver.interface().parameters);
    let loud = patched(&after, 0, &giver.apply_variant("loud").unwrap());
    assert_eq!([&after, &loud].map(|it| Bench::new().root(it, 0.0)), [7.0, 21.0]);
}

/// A random graph with a parameter `k`, and what its root comes to by plain arithmetic.
fn random_graph(random: &mut fastrand::Rng, k: f64) -> (String, f64) {
    let mut body = "param.k = { type = 'integer', default = 2 }\n".to_owned();
    let mut outputs: Vec<(String, f64)> = Vec::new();
    for index in 0..12 {
        let (id, step) = (format!("n{index}"), f64::from(random.u8(1..5)));
        let pair = [(); 2].map(|()| random.choice(&outputs).cloned().unwrap_or_default());
        let [(a, left), (b, right)] = pair;
        let (keys, value) = match if index < 2 { 0 } else { random.u8(..5) } {
            0 => (format!("kind = 'number.constant', value.expr = 'k * {step}'"), k * step),
            1 => {
                outputs.push((format!("{id}.rest"), left % k));
                (
                    format!("kind = 'number.divide', in.source = '{a}', by.expr = 'k'"),
                    (left / k).floor(),
                )
            }
            2 => (
                format!("kind = 'number.add', in = {{ a = '{a}', b = '{b}' }}, bypass = true"),
                left,
            ),
            _ => (format!("kind = 'number.add', in = {{ a = '{a}', b = '{b}' }}"), left + right),
        };
        writeln!(body, "op.{id} = {{ {keys} }}").unwrap();
        outputs.push((id, value));
    }
    (body + "graph.root = 'n11'", outputs[outputs.len() - 1].1)
}

#[test]
fn extracting_any_selection_again_and_again_changes_no_result() {
    let mut done = 0;
    for seed in 0..300 {
        let mut random = fastrand::Rng::with_seed(seed);
        let (_, with_seven) = random_graph(&mut random.clone(), 7.0);
        let (body, with_two) = random_graph(&mut random, 2.0);
        let mut project = snapshot(&[&body, "", "", ""]);
        for into in 1..4 {
            let ids = first_graph(&project).nodes().map(|it| it.1.id.clone()).collect::<Vec<_>>();
            let chosen = random.choose_multiple(ids, usize::from(into) + 2);
            match extracted(&project, &chosen, into) {
                Ok(after) => (project, done) = (after, done + 1),
                Err(refusal) => assert!(refusal.to_string().contains("lies between"), "{refusal}"),
            }
            let problems = [0, into].map(|it| graph(&project, it).problems().next().cloned());
            assert_eq!(problems, [None, None], "seed {seed}");
        }
        let seven =
            patched(&project, 0, &first_graph(&project).set_default("k", &7.into()).unwrap());
        let results = [&project, &seven].map(|it| Bench::new().root(it, 0.0));
        assert_eq!(results, [with_two, with_seven], "seed {seed}");
        // The stand-ins let a new document be worked on alone.
        if graph(&project, 1).root().is_some() {
            Bench::new().number(&project, &Target::root(guid(1)), 0.0).unwrap();
        }
    }
    assert!(done > 300, "{done}");
}

#[test]
fn each_link_gets_only_its_own_feeds() {
    let body = "graph.root = 'good'\nop.bad.kind = 'newer'\n\
        op.five = { kind = 'number.constant', value = 5 }\n\
        op.good = { kind = 'number.add', in = { a = 'five', b = 'five' } }\n\
        op.aside = { kind = 'number.add', in.a = 'bad' }";
    let after = extracted(&snapshot(&[body, ""]), &["good".into(), "aside".into()], 1).unwrap();
    let giver = first_graph(&after);
    assert_eq!(["good", "aside"].map(|id| giver[giver.find(id).unwrap()].wires().count()), [1, 1]);
    assert_eq!(Bench::new().root(&after, 0.0), 10.0);
}

#[test]
fn a_link_to_a_link_has_the_type_of_what_it_leads_to() {
    let link = |to: u8, output: &str| {
        format!("links.x.guid = '@{to}'\nop.l = {{ kind = 'link', to = 'x.{output}' }}")
    };
    let before = snapshot(&[&link(2, "l"), "", &link(3, "w"), "op.w.kind = 'word.spell'"]);
    let giver = first_graph(&before);
    assert_eq!(giver.type_behind(giver.wire("l").unwrap()).as_deref(), Some("word"));
}
