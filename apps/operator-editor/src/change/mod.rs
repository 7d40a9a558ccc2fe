//! The changes that the editor can make, as patches with a label for the history.

mod amending;
mod running;
mod selection;
mod staging;
mod structure;
mod trappings;
mod tuning;

use werkbank_app::Edit;
use werkbank_document::{Guid, Name, Value};
pub(crate) use werkbank_graph::finishes;
use werkbank_graph::{
    Added, Argument, Declaration, Graph, MARK, NodeId, Placement, Refusal, Registry,
};
use werkbank_gui::Gesture;

pub(crate) use self::amending::{Amending, amend};
pub(crate) use self::running::runner_of;
use self::staging::Aim;
pub use self::staging::link_imported;
pub(crate) use self::staging::places_meshes;
pub(crate) use self::structure::{Structure, as_text};
pub(crate) use self::tuning::{Tuning, is_resettable, off_default, other_seed};
use crate::model::{Inlet, Model, is_required};
use crate::naming::{free_label, operator_name};
use crate::reuse::Reuse;

/// An input, by names that stay valid when the graph changes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct InputName {
    pub operator: Name,
    pub input: Name,
}

impl InputName {
    pub fn of(graph: &Graph, node: NodeId, input: usize) -> Self {
        Self { operator: graph[node].id.clone(), input: graph[node].inputs[input].0.clone() }
    }

    pub fn find(&self, graph: &Graph) -> Option<Inlet> {
        let node = graph.find(&self.operator)?;
        let input = graph[node].inputs.iter().position(|(name, _)| *name == self.input)?;
        Some(Inlet { node, input })
    }

    pub fn placement(&self) -> Placement {
        Placement::Into { operator: self.operator.to_string(), input: self.input.to_string() }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Change {
    Set {
        operator: Name,
        parameter: &'static str,
        value: Argument,
        gesture: Option<Gesture>,
    },
    Tuning(Tuning),
    Amending(Amending),
    /// Adds an operator of this kind below the selection, with `output` in a further input.
    Blend {
        kind: &'static str,
        input: &'static str,
        output: String,
    },
    Override {
        operator: Name,
        knob: Name,
        value: Option<Value>,
        gesture: Option<Gesture>,
    },
    Name {
        operator: Name,
        name: String,
    },
    Add {
        kind: &'static str,
        into: Option<InputName>,
    },
    /// Adds an operator that takes `output` in this input, and leaves its users alone.
    Branch {
        kind: &'static str,
        input: &'static str,
        output: String,
    },
    /// Adds an operator as if it were a generator. What its first input takes is asked next.
    Convert {
        kind: &'static str,
        into: Option<InputName>,
    },
    /// A link to a document, or an operator that runs it.
    Use {
        document: Guid,
        into: Option<InputName>,
    },
    /// A link to a document that was dropped on the view of a scene.
    Stage {
        document: Guid,
        onto: Option<Name>,
        at: Option<[f32; 3]>,
    },
    /// Puts the operator that runs a document in the place of another.
    Run {
        operator: Name,
        document: Guid,
    },
    Connect {
        input: InputName,
        output: String,
    },
    Disconnect(InputName),
    Structure(Structure),
    Reuse(Reuse),
    Repair(Name),
    Relink {
        operator: Name,
        document: Guid,
    },
    Root(String),
}

impl From<Structure> for Change {
    fn from(structure: Structure) -> Self {
        Self::Structure(structure)
    }
}

fn declared<'a>(registry: &'a Registry, kind: &str) -> Result<&'a Declaration, Refusal> {
    let unknown = || Refusal::NotFound(format!("there is no operator `{kind}`"));
    registry.declaration(kind).map(|it| &**it).ok_or_else(unknown)
}

/// Where a new operator goes when the user has named no input for it.
fn natural_place(model: &Model, takes_input: bool) -> Placement {
    let graph = &*model.graph;
    if let Some(input) = model.input_name() {
        return input.placement();
    }
    let Some(anchor) = model.selected.or(graph.root().map(|root| root.node)) else {
        return Placement::Root;
    };
    let node = &graph[anchor];
    let empty_input = |id: NodeId| {
        let mut inputs = graph[id].inputs.iter().enumerate();
        let (input, _) =
            inputs.find(|(at, (_, wire))| wire.is_none() && is_required(&graph[id], *at))?;
        Some(InputName::of(graph, id, input).placement())
    };
    if takes_input && finishes(&node.kind) && !node.inputs.is_empty() {
        // What finishes a document stays last.
        InputName::of(graph, anchor, 0).placement()
    } else if takes_input {
        Placement::Below(graph.wire_text(graph.main_output(anchor)))
    } else {
        let mut near = std::iter::once(anchor).chain(node.users.iter().map(|used| used.node));
        let otherwise =
            graph.root().map_or(Placement::Root, |_| Placement::Spare(node.id.to_string()));
        near.find_map(empty_input).unwrap_or(otherwise)
    }
}

impl Change {
    /// Whether it changes a number or the like, and no more.
    pub fn tunes(&self) -> bool {
        matches!(
            self,
            Self::Set { .. }
                | Self::Tuning(_)
                | Self::Override { .. }
                | Self::Reuse(Reuse::Set { .. } | Reuse::NewSeed { .. })
        )
    }

    /// Whether it gives a parameter of the document another value.
    pub fn sets_a_default(&self) -> bool {
        use Reuse::{ApplyVariant, NewSeed, Set};
        matches!(self, Self::Reuse(Set { .. } | ApplyVariant(_) | NewSeed { link: None, .. }))
    }

    /// Whether the operator that it selects is a new one.
    pub fn adds(&self) -> bool {
        use Structure::{Duplicate, Paste};
        matches!(
            self,
            Self::Add { .. }
                | Self::Blend { .. }
                | Self::Branch { .. }
                | Self::Convert { .. }
                | Self::Use { .. }
                | Self::Stage { .. }
                | Self::Structure(Duplicate(_) | Paste { .. })
        ) || matches!(self, Self::Amending(it) if it.adds())
    }

    pub fn is_possible(&self, model: &Model, registry: &Registry) -> bool {
        let mut ids = 0..;
        self.to_edit(model, registry, &mut || ids.next().unwrap_or_default()).is_ok()
    }

    /// The edit, and the operator to select afterwards if that is another.
    pub fn to_edit(
        &self,
        model: &Model,
        registry: &Registry,
        random: &mut dyn FnMut() -> u64,
    ) -> Result<(Edit, Option<Name>), Refusal> {
        let (graph, (edit, selected)) =
            (&*model.graph, self.to_bare_edit(model, registry, random)?);
        let is_settled = matches!(self, Self::Stage { .. });
        let is_staged = self.adds() && !is_settled && staging::is_scene_document(graph);
        let Some(id) = selected.as_ref().filter(|_| is_staged) else { return Ok((edit, selected)) };
        let is_use = matches!(self, Self::Use { .. });
        let onto = model.selected.filter(|_| is_use).map(|it| &*graph[it].id);
        let aim = Aim { onto, at: None, places_meshes: places_meshes(graph, model.selected) };
        let added = Added { id: id.to_string(), patch: edit.patch };
        let settle = if is_use { staging::settle_document } else { staging::settle };
        let Added { id, patch } = settle((graph, registry), added, aim, random)?;
        Ok((Edit { patch, ..edit }, Some(id.into())))
    }

    /// The same, but what it adds to a scene document may be left unused.
    fn to_bare_edit(
        &self,
        model: &Model,
        registry: &Registry,
        random: &mut dyn FnMut() -> u64,
    ) -> Result<(Edit, Option<Name>), Refusal> {
        let graph = &*model.graph;
        let name_of = |id: &str| graph.find(id).map_or("", |node| operator_name(&graph[node]));
        let place = |into: &Option<InputName>, takes_input| {
            into.as_ref().map_or_else(|| natural_place(model, takes_input), InputName::placement)
        };
        let edit = |label: String, patch| Edit { label, patch, gesture: None };
        let added = |label, Added { id, patch }| (edit(label, patch), Some(id.into()));
        Ok(match self {
            Self::Set { operator, parameter, value, gesture } => {
                let mut label = format!("{}: {}", name_of(operator), parameter.replace('_', " "));
                use Argument::{Code, Color, Curve, Gradient, Text};
                if !matches!(value, Gradient(_) | Curve(_) | Code(_) | Text(_) | Color(_)) {
                    let written = Value::from(value).to_string().replace(", ", " × ");
                    label = format!("{label} {}", written.trim_matches(['"', '[', ']']));
                }
                let patch = graph.set_parameter(operator, parameter, value)?;
                (Edit { label, patch, gesture: *gesture }, None)
            }
            Self::Amending(amending) => amending.to_edit(model, registry, random)?,
            Self::Tuning(tuning) => (tuning.to_edit(model, random)?, None),
            Self::Blend { kind, input, output } => {
                let (declaration, placement) = (declared(registry, kind)?, place(&None, true));
                let new = graph.add_combining_operator(
                    declaration,
                    [input, output],
                    &placement,
                    random,
                )?;
                added(format!("Add {}", declaration.title), new)
            }
            Self::Branch { kind, input, output } => {
                let source = &graph[graph.wire(output).map_err(Refusal::NotFound)?.node];
                let keeper = source.users.first().map(|used| graph[used.node].id.to_string());
                let (declaration, aside) =
                    (declared(registry, kind)?, keeper.map_or(Placement::Loose, Placement::Spare));
                let new =
                    graph.add_combining_operator(declaration, [input, output], &aside, random)?;
                added(format!("Add {}", declaration.title), new)
            }
            Self::Convert { kind, into } => {
                let declaration = declared(registry, kind)?;
                let new = graph.add_operator(declaration, &place(into, false), random)?;
                added(format!("Add {}", declaration.title), new)
            }
            Self::Override { operator, knob, value, gesture } => {
                let verb = if value.is_some() { "set" } else { "reset" };
                let label = format!("{}: {verb} {knob}", name_of(operator));
                let patch = graph.set_override(operator, knob, value.clone())?;
                (Edit { label, patch, gesture: *gesture }, None)
            }
            Self::Name { operator, name } => {
                (edit(format!("Name {}", name_of(operator)), graph.set_name(operator, name)?), None)
            }
            Self::Add { kind, into } => {
                let declaration = declared(registry, kind)?;
                let placement = if finishes(kind) {
                    structure::finish_once(graph, kind)?
                } else {
                    place(into, !declaration.inputs.is_empty())
                };
                let mut new = graph.add_operator(declaration, &placement, random)?;
                if *kind == MARK {
                    new.patch = new.patch.set(&["op", &new.id, "name"], free_label(graph));
                }
                let new = selection::aim(graph, declaration, &placement, new);
                added(format!("Add {}", declaration.title), new)
            }
            Self::Use { document, into } => {
                let source = graph.snapshot().get(*document);
                match source.and_then(|it| runner_of(registry, &it.document)) {
                    Some(runner) => {
                        let placement = into.as_ref().map(InputName::placement);
                        let placement = placement.unwrap_or_else(|| running::place(model, runner));
                        let new =
                            graph.add_linking_operator(runner, *document, &placement, random)?;
                        added(format!("Add {}", runner.title), new)
                    }
                    None => {
                        let is_filter = !graph.interface_of(*document).inputs.is_empty();
                        let link = graph.add_link(*document, &place(into, is_filter), random)?;
                        added("Add Link".into(), link)
                    }
                }
            }
            Self::Stage { document, onto, at } => {
                let aim = Aim { onto: onto.as_deref(), at: *at, places_meshes: true };
                let (title, new) =
                    staging::link_dropped((graph, registry), *document, aim, random)?;
                added(format!("Add {title}"), new)
            }
            Self::Run { operator, document } => {
                let patch = staging::run_instead((graph, registry), operator, *document, random)?;
                (edit(format!("Replace {}", name_of(operator)), patch), None)
            }
            Self::Connect { input: InputName { operator, input }, output } => {
                let patch = graph.connect(operator, input, output)?;
                (edit(format!("{}: connect {input}", name_of(operator)), patch), None)
            }
            Self::Disconnect(InputName { operator, input }) => {
                let patch = graph.disconnect(operator, input)?;
                (edit(format!("{}: disconnect {input}", name_of(operator)), patch), None)
            }
            Self::Structure(structure) => structure.to_edit(model, registry, random)?,
            Self::Reuse(reuse) => (reuse.to_edit(graph, random)?, None),
            Self::Repair(operator) => {
                (edit(format!("Repair {}", name_of(operator)), graph.repair(operator)?), None)
            }
            Self::Relink { operator, document } => {
                (edit("Link another document".into(), graph.set_link(operator, *document)?), None)
            }
            Self::Root(output) => (edit("Choose the result".into(), graph.set_root(output)?), None),
        })
    }
}
