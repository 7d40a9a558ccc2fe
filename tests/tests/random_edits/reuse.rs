//! The edits that make a document an operator, and those that hand operators to another one.

use fastrand::Rng;
use werkbank_document::{Guid, Name, Value};
use werkbank_graph::{DocumentParameter, Graph, INPUT, LINK, Placement, Refusal, ValueType};
use werkbank_store::{Destination, Error, Project};

use crate::amounts::{linked_result, registry, result};
use crate::{Command, check_soundness, ids};

pub const INTERFACE_EDITS: usize = 11;
pub const HANDOVERS: usize = 3;

/// An edit of the parameters, variants or exposed inputs.
pub fn interface_edit(number: usize, graph: &Graph, random: &mut Rng) -> Result<Command, Refusal> {
    let operator = random.choice(ids(graph)).ok_or(Refusal::Unchanged)?;
    let parameters = graph.interface().parameters.iter();
    let name = random.choice(parameters).map_or("none", |it| &it.knob.name);
    let fresh = ["by", "gain", "width", "by_2"][random.usize(..4)];
    let (variant, value) = (["Small", "Very large"][random.usize(..2)], random.i32(0..9));
    let patch = match number {
        0 => {
            graph.declare(&DocumentParameter::new(fresh, ValueType::Number, vec![value.into()]))?
        }
        1 => graph.expose(&operator, "by")?,
        2 => graph.set_range(name, random.bool().then_some(0.0..=9.0))?,
        3 => graph.rename_parameter(name, fresh)?,
        4 => graph.remove_parameter(name)?,
        5 => graph.store_variant(variant)?,
        6 => graph.remove_variant(variant)?,
        7 => {
            let (registry, below) = (registry(), Placement::Below(operator.to_string()));
            let input = registry.declaration(INPUT).unwrap();
            graph.add_operator(input, &below, &mut || random.u64(..))?.patch
        }
        8 => graph.set_default(name, &value.into())?,
        9 => graph.apply_variant(variant)?,
        _ => {
            let driven: Value = format!("{{ expr = '{name} / 2' }}").parse().unwrap();
            graph.set_parameter(&operator, "by", driven)?
        }
    };
    Ok(Command { patch, may_add: number == 7, keeps_the_result: number < 7, deleted: Vec::new() })
}

/// Extracts operators, or moves one into a new document or into `shelf`. Returns whether that was
/// done, or else the promise that it broke.
pub fn hand_over(
    number: usize,
    project: &mut Project,
    [document, shelf]: [Guid; 2],
    random: &mut Rng,
) -> Result<bool, String> {
    let registry = registry();
    let read = |project: &Project, guid| Graph::read(&registry, project.snapshot(), guid).unwrap();
    let (before, shelved) = (read(project, document), read(project, shelf));
    let count = random.usize(1..4);
    let chosen = random.choose_multiple(ids(&before), count);
    let Some(first) = chosen.first() else { return Ok(false) };
    let outcome = match number {
        0 => project.extract_operators(&registry, document, &chosen, "Part"),
        1 => project.move_operators(&registry, document, first, Destination::New("Part")),
        _ => project.move_operators(&registry, document, first, Destination::Document(shelf)),
    };
    let receiver = match outcome {
        Err(Error::NotMoved { .. }) => return Ok(false),
        outcome => read(project, outcome.unwrap()),
    };
    let after = read(project, document);
    let claim = |holds: bool, claim: &str| match holds {
        true => Ok(()),
        false => Err(format!("{claim}: {chosen:?}\n{}", receiver.document().to_text())),
    };
    for graph in [&after, &receiver] {
        check_soundness(graph).or_else(|fault| claim(false, &fault))?;
    }
    for (_, old) in before.nodes().filter(|(_, it)| &*it.kind != LINK) {
        let stays = after.find(&old.id).is_some_and(|it| after[it].kind == old.kind);
        let is_new = |id: &Name| number < 2 || shelved.find(id).is_none();
        let mut arrivals = receiver.nodes().filter(|(_, it)| is_new(&it.id));
        let has_arrived =
            arrivals.any(|(_, it)| it.kind == old.kind && it.id.starts_with(&*old.id));
        claim(stays || has_arrived, "each operator is in one of the two")?;
    }
    claim(result(&before).is_none_or(|it| result(&after) == Some(it)), "the result stays")?;
    let [old, new] = [&before, &after].map(|graph| linked_result(graph, &before));
    claim(old.is_none() || old == new, "the result stays for a document that links here")?;
    claim(before.interface().inputs == after.interface().inputs, "the inputs stay")?;
    claim(result(&shelved) == result(&read(project, shelf)), "the receiver keeps its result")?;
    Ok(true)
}
