//! The search that adds an operator or a link, or fills an input with an existing result.

use werkbank_app::{Frame, Workspace, chrome};
use werkbank_document::Name;
use werkbank_graph::{Declaration, Graph, LINK, NodeId, ParameterType, Target, Wire};
use werkbank_gui::Layout;
use werkbank_gui::widgets::{Icon, PALETTE_PICTURE, Palette, PaletteEntry};

use crate::change::{Change, InputName, finishes};
use crate::editor::{Action, Model};
use crate::naming::{operator_name, wire_name};

/// What an open search is for.
#[derive(Clone)]
pub(crate) enum Search {
    /// Something new, near the selection.
    Addition,
    Input(InputName),
    /// Another document for this link.
    Document(Name),
}

struct Entry {
    title: String,
    help: String,
    keywords: String,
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

/// Its parameters and their choices, so that "multiply" finds Blend, and its help in American.
fn keywords(declaration: &Declaration) -> String {
    let words = declaration.parameters.iter().flat_map(|parameter| {
        let choices =
            if let ParameterType::Choice(names) = parameter.value_type { names } else { &[] };
        choices.iter().copied().chain([parameter.name])
    });
    let american = declaration.help.replace("colour", "color").replace("grey", "gray");
    words.fold(american, |text, word| text + " " + word)
}

impl Search {
    fn input(&self) -> Option<InputName> {
        if let Self::Input(input) = self { Some(input.clone()) } else { None }
    }

    fn new_operators(&self, graph: &Graph, workspace: &Workspace) -> impl Iterator<Item = Entry> {
        let is_finished = graph.root().is_some_and(|root| finishes(&graph[root.node].kind));
        let declarations =
            workspace.registry.declarations().filter(move |declaration| match self {
                _ if declaration.kind == LINK || declaration.needs_data() => false,
                Self::Addition => !(is_finished && finishes(declaration.kind)),
                Self::Input(_) => !finishes(declaration.kind),
                Self::Document(_) => false,
            });
        declarations.map(|declaration| Entry {
            title: declaration.title.clone(),
            help: chrome::prose(&declaration.help),
            keywords: keywords(declaration),
            tag: "new",
            picture: None,
            change: Change::Add { kind: declaration.kind, into: self.input() },
        })
    }

    fn links(&self, model: &Model, workspace: &Workspace) -> impl Iterator<Item = Entry> {
        let own = model.graph.document().header();
        let sources = workspace.snapshot.sources();
        let headers = sources.map(|source| (source.document.header(), &source.file));
        let linkable = headers.filter(|(other, _)| {
            other.object == own.object && !workspace.snapshot.reaches(other.guid, own.guid)
        });
        let mut linkable: Vec<_> = linkable.collect();
        linkable.sort_by_cached_key(|(other, file)| (other.name.to_lowercase(), *file));
        linkable.into_iter().map(|(other, file)| Entry {
            title: other.name.clone(),
            help: format!("The result of {file}"),
            keywords: String::new(),
            tag: "link",
            picture: Some(Target::root(other.guid)),
            change: match self {
                Self::Document(link) => {
                    Change::Relink { operator: link.clone(), document: other.guid }
                }
                _ => Change::Link { document: other.guid, into: self.input() },
            },
        })
    }

    /// What is in the graph and can feed the input without making a cycle, and nothing at all.
    fn results(&self, model: &Model) -> Vec<Entry> {
        let graph = &model.graph;
        let Self::Input(input) = self else { return Vec::new() };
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
            keywords: String::new(),
            tag: "existing",
            picture: Some(model.target_of(wire)),
            change: Change::Connect { input: input.clone(), output: graph.wire_text(wire) },
        });
        let is_fed =
            graph[user].inputs.iter().any(|(name, wire)| *name == input.input && wire.is_some());
        let nothing = is_fed.then(|| Entry {
            title: "Nothing".into(),
            help: "Leaves the input empty.".into(),
            keywords: String::new(),
            tag: "",
            picture: None,
            change: Change::Disconnect(input.clone()),
        });
        connections.chain(nothing).collect()
    }

    pub fn show(&self, layout: &mut Layout<Action>, model: &Model, workspace: &mut Workspace) {
        let all = self
            .new_operators(&model.graph, workspace)
            .chain(self.results(model))
            .chain(self.links(model, workspace));
        let (entries, pictures): (Vec<_>, Vec<_>) = all
            .map(|Entry { title, help, keywords, tag, picture, change }| {
                let icon =
                    if matches!(change, Change::Disconnect(_)) { Icon::Cross } else { Icon::Plus };
                (
                    PaletteEntry {
                        title,
                        help,
                        keywords,
                        tag: tag.into(),
                        icon,
                        command: Action::Change(change),
                    },
                    picture,
                )
            })
            .unzip();
        let prompt = match self {
            Self::Addition => "Add an operator, or link a document".to_owned(),
            Self::Input(InputName { operator, input }) => {
                let user =
                    model.graph.find(operator).map_or("", |it| operator_name(&model.graph[it]));
                format!("What feeds {input} of {user}?")
            }
            Self::Document(_) => "Which document?".to_owned(),
        };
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
