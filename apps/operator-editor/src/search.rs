//! The search that adds an operator or a link, or fills an input with an existing result.

use werkbank_app::{Frame, Workspace, chrome};
use werkbank_graph::{Graph, LINK, NodeId, Target, Wire};
use werkbank_gui::Layout;
use werkbank_gui::widgets::{Icon, PALETTE_PICTURE, Palette, PaletteEntry};

use crate::change::{Change, InputName};
use crate::editor::{Action, Model};
use crate::naming::{operator_name, wire_name};

/// An open search, for an input or else for the selection.
#[derive(Clone)]
pub(crate) struct Search {
    pub input: Option<InputName>,
}

struct Entry {
    title: String,
    help: String,
    tag: &'static str,
    picture: Option<Target>,
    change: Change,
}

/// For each operator, whether it is `used` or depends on it.
fn dependents(graph: &Graph, used: NodeId) -> Vec<bool> {
    let (mut depends, mut pending) = (vec![false; graph.nodes().len()], vec![used]);
    while let Some(node) = pending.pop() {
        if !std::mem::replace(&mut depends[node.index()], true) {
            pending.extend(graph[node].users.iter().map(|user| user.node));
        }
    }
    depends
}

impl Search {
    fn new_operators(&self, workspace: &Workspace) -> impl Iterator<Item = Entry> {
        let declarations = workspace.registry.declarations().filter(|it| it.kind != LINK);
        declarations.map(|declaration| Entry {
            title: declaration.title.clone(),
            help: chrome::prose(&declaration.help),
            tag: "new",
            picture: None,
            change: Change::Add { kind: declaration.kind, into: self.input.clone() },
        })
    }

    fn links(&self, model: &Model, workspace: &Workspace) -> impl Iterator<Item = Entry> {
        let own = model.graph.document().header();
        let sources = workspace.snapshot.sources().iter();
        let headers = sources.map(|source| (source.document.header(), &source.file));
        let linkable =
            headers.filter(|(other, _)| other.guid != own.guid && other.object == own.object);
        linkable.map(|(other, file)| Entry {
            title: other.name.clone(),
            help: format!("The result of {file}"),
            tag: "link",
            picture: Some(Target::root(other.guid)),
            change: Change::Link { document: other.guid, into: self.input.clone() },
        })
    }

    /// What is in the graph and can feed the input without making a cycle, and nothing at all.
    fn results(&self, model: &Model) -> Vec<Entry> {
        let graph = &model.graph;
        let Some(input) = &self.input else { return Vec::new() };
        let Some(user) = graph.find(&input.operator) else { return Vec::new() };
        let depends = dependents(graph, user);
        let usable = graph.nodes().filter(|(id, _)| !depends[id.index()]);
        let wires = usable.flat_map(|(id, node)| {
            let outputs = node.declaration.as_ref().map_or(0, |it| it.outputs.len());
            (0..outputs).map(move |output| Wire { node: id, output })
        });
        let connections = wires.map(|wire| Entry {
            title: wire_name(graph, wire),
            help: graph.summary(wire.node, 0.0),
            tag: "existing",
            picture: Some(model.target_of(wire)),
            change: Change::Connect { input: input.clone(), output: graph.wire_text(wire) },
        });
        let is_fed =
            graph[user].inputs.iter().any(|(name, wire)| *name == input.input && wire.is_some());
        let nothing = is_fed.then(|| Entry {
            title: "Nothing".into(),
            help: "Leaves the input empty.".into(),
            tag: "",
            picture: None,
            change: Change::Disconnect(input.clone()),
        });
        connections.chain(nothing).collect()
    }

    pub fn show(&self, layout: &mut Layout<Action>, model: &Model, workspace: &mut Workspace) {
        let all = self
            .new_operators(workspace)
            .chain(self.results(model))
            .chain(self.links(model, workspace));
        let (entries, pictures): (Vec<_>, Vec<_>) = all
            .map(|Entry { title, help, tag, picture, change }| {
                let icon =
                    if matches!(change, Change::Disconnect(_)) { Icon::Cross } else { Icon::Plus };
                (
                    PaletteEntry {
                        title,
                        help,
                        tag: tag.into(),
                        icon,
                        command: Action::Change(change),
                    },
                    picture,
                )
            })
            .unzip();
        let user =
            self.input.as_ref().and_then(|it| Some((model.graph.find(&it.operator)?, &it.input)));
        let prompt = user.map_or_else(
            || "Add an operator, or link a document".to_owned(),
            |(user, input)| format!("What feeds {input} of {}?", operator_name(&model.graph[user])),
        );
        let palette = Palette {
            title: "Operator search".into(),
            prompt,
            entries,
            dismiss: Action::CloseSearch,
        };
        palette.show_with_pictures(layout, |at, item| {
            let target = pictures[at].clone()?;
            let shown = workspace.pictures.show(
                item.watch().id(),
                target,
                Frame::Thumbnail,
                PALETTE_PICTURE,
            );
            Some(Box::new(move |painter, square| {
                chrome::paint_thumbnail(painter, &shown, square, 4.0, 1.0)
            }))
        });
    }
}
