//! Which other documents a change to this one's parameters, inputs, variants or marks breaks.

use werkbank_document::Guid;
use werkbank_graph::{Graph, Interface, Registry};

/// Whether `new` still takes all that a link could write for `old`.
fn covers(new: &Interface, old: &Interface) -> bool {
    let has_parameters = old.parameters.iter().all(|old| {
        new.parameters.iter().any(|new| new.answers_to(&old.knob.name) && new.range == old.range)
    });
    has_parameters
        && old.inputs.iter().all(|old| new.inputs.iter().any(|new| new.id == old.id))
        && old.variants.keys().all(|name| new.variants.contains_key(name))
        && old.marks.keys().all(|label| new.marks.contains_key(label))
}

/// A notice that names those of `users` that have more problems with `new` than with `old`.
pub(crate) fn breakage(
    registry: &Registry,
    [old, new]: [&Graph; 2],
    users: &[Guid],
) -> Option<String> {
    const MOST_NAMED: usize = 5;
    if covers(new.interface(), old.interface()) {
        return None;
    }
    let broken = users.iter().filter_map(|&user| {
        let [before, after] = [old, new].map(|it| Graph::read(registry, it.snapshot(), user));
        let (before, after) = (before?, after?);
        (after.problems().count() > before.problems().count())
            .then(|| format!("“{}”", after.document().header().name))
    });
    let names: Vec<_> = broken.collect();
    let mut list = names[..names.len().min(MOST_NAMED)].join(", ");
    if names.len() > MOST_NAMED {
        list += &format!(" and {} more", names.len() - MOST_NAMED);
    }
    (!names.is_empty()).then(|| format!("That breaks links in {list}. Undo mends them."))
}
