//! Seeded random programs: every back end against the reference machine.

use std::collections::HashSet;

use werkbank_jit::assembler::{Assembly, Port, Value};

use super::generate::{Draft, MNEMONICS, Role, mnemonic, random_value};
use super::machine::{Machine, Variable};
use super::run_on;
use crate::backends::{BACKENDS, same, seeds};

fn equal(a: Value, b: Value) -> bool {
    match (a, b) {
        (Value::Float(a), Value::Float(b)) => same(a, b),
        (Value::Vector(a), Value::Vector(b)) => a.into_iter().zip(b).all(|(a, b)| same(a, b)),
        _ => a == b,
    }
}

fn number(port: &Port) -> usize {
    port.name[1..].parse().unwrap()
}

fn check(seed: u64) {
    let draft = Draft::new(seed);
    let text = draft.text();
    let Draft { variables: declared, lines, mut rng } = draft;
    let assembly = Assembly::parse(&text)
        .unwrap_or_else(|error| panic!("seed {seed}: {error} at {:?} in\n{text}", error.span));

    let fresh = declared.iter().map(|&(kind, role)| {
        let elements = match role {
            Role::Array(length) => vec![Value::zero(kind); length],
            Role::Buffer => (0..rng.usize(..9)).map(|_| random_value(&mut rng, kind)).collect(),
            _ => vec![Value::zero(kind)],
        };
        Variable { elements, within: None }
    });
    let fresh: Vec<_> = fresh.collect();
    let buffers = assembly.buffers().iter().map(|port| fresh[number(port)].elements.clone());
    let buffers: Vec<_> = buffers.collect();

    // Neighbours are often alike, as in a picture, so that whole groups take one side of a branch.
    // A few runs are long enough for several batches of turns.
    let (length, change) = match rng.u8(..32) {
        0 => (rng.usize(100..1500), 30),
        _ => (rng.usize(1..100), rng.choice([1, 8, 40]).unwrap()),
    };
    let (mut elements, mut expected) = (Vec::<Vec<Value>>::new(), Vec::<Vec<Value>>::new());
    while elements.len() < length {
        let inputs = declared.iter().map(|&(kind, _)| random_value(&mut rng, kind)).collect();
        let mut machine =
            Machine { variables: fresh.clone(), inputs, outputs: vec![None; declared.len()] };
        machine.run(&lines);
        let end = length.min(elements.len() + rng.usize(1..=change));
        let given = assembly.inputs().iter().map(|port| machine.inputs[number(port)]);
        elements.resize(end, given.collect());
        let results = assembly.outputs().iter().map(|port| machine.outputs[number(port)].unwrap());
        expected.resize(end, results.collect());
    }

    for backend in BACKENDS {
        let results = run_on(backend, &assembly, &elements, &buffers);
        for (element, (results, expected)) in results.iter().zip(&expected).enumerate() {
            for ((&result, &expected), port) in results.iter().zip(expected).zip(assembly.outputs())
            {
                assert!(
                    equal(result, expected),
                    "seed {seed}, {backend:?}, element {element}: {} is {result}, not {expected}\n{text}",
                    port.name
                );
            }
        }
    }
}

#[test]
fn assembled_programs() {
    seeds().for_each(check);
}

/// Agreement proves little unless the programs reach what can go wrong.
#[test]
fn the_programs_have_every_instruction_and_nested_skips() {
    let drafts: Vec<_> = (0..200).map(Draft::new).collect();
    let used: HashSet<_> = drafts.iter().flat_map(|it| &it.lines).map(|it| it.mnemonic).collect();
    let mut unused = MNEMONICS.iter().map(mnemonic).filter(|name| !used.contains(name));
    assert!(unused.all(|name| name.starts_with(".def") || name == "end"));

    let last_stages = drafts.iter().map(|draft| {
        let listings = Assembly::parse(&draft.text()).unwrap().listings();
        listings.into_iter().flat_map(|listing| listing.lines).collect::<Vec<_>>()
    });
    let with_nested = last_stages.filter(|lines| lines.iter().any(|it| it.starts_with("  if any")));
    assert!(with_nested.count() > 20);
}
