//! The search that adds an operator or a link, or fills an input with an existing result.

use werkbank_app::{Frame, Workspace, chrome};
use werkbank_document::{Header, Name};
use werkbank_graph::{Declaration, Graph, LINK, NodeId, ParameterType, Target, Wire};
use werkbank_gui::Layout;
use werkbank_gui::widgets::{Icon, PALETTE_PICTURE, Palette, PaletteEntry};

use crate::action::Action;
use crate::change::{Change, InputName, Structure, finishes};
use crate::model::Model;
use crate::naming::{operator_name, wire_name};

/// What an open search is for.
#[derive(Clone)]
pub(crate) enum Search {
    /// Something new, near the selection.
    Addition,
    Input(InputName),
    /// Another document for this link.
    Document(Name),
    /// Another kind for this operator.
    Replacement(Name),
    /// Another result for all that uses this one.
    Uses(String),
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
                _ if declaration.linked_object().is_some() || declaration.needs_data() => false,
                Self::Addition => !(is_finished && finishes(declaration.kind)),
                Self::Input(_) | Self::Replacement(_) => !finishes(declaration.kind),
                Self::Document(_) | Self::Uses(_) => false,
            });
        declarations.map(|declaration| Entry {
            title: declaration.title.clone(),
            help: chrome::prose(&declaration.help),
            keywords: keywords(declaration),
            tag: "new",
            picture: None,
            change: match self {
                Self::Replacement(it) => {
                    Structure::Replace { operator: it.clone(), kind: declaration.kind }.into()
                }
                _ => Change::Add { kind: declaration.kind, document: None, into: self.input() },
            },
        })
    }

    /// The documents that can be linked: for their result, or for an operator to run.
    fn documents(&self, graph: &Graph, workspace: &Workspace) -> Vec<Entry> {
        let own = graph.document().header();
        let relinked = match self {
            Self::Document(operator) => graph.find(operator).map(|node| &*graph[node].kind),
            Self::Replacement(_) | Self::Uses(_) => return Vec::new(),
            _ => None,
        };
        let kind_for = |object: &str| {
            let mut declarations = workspace.registry.declarations();
            let runner = declarations.find(|it| it.linked_object() == Some(object));
            let kind = (object == own.object).then_some(LINK).or(runner.map(|it| it.kind));
            kind.filter(|&kind| relinked.is_none_or(|relinked| relinked == kind))
        };
        let mut linkable: Vec<_> = (workspace.snapshot.sources())
            .map(|source| (source.document.header(), &source.file))
            .filter_map(|(other, file)| Some((other, file, kind_for(&other.object)?)))
            .filter(|(other, ..)| !workspace.snapshot.reaches(other.guid, own.guid))
            .collect();
        linkable.sort_by_cached_key(|&(other, file, kind)| {
            (kind == LINK, other.name.to_lowercase(), file)
        });
        let entry = |(other, file, kind): (&Header, _, &'static str)| Entry {
            title: other.name.clone(),
            help: if kind == LINK {
                format!("The result of {file}")
            } else {
                format!("Runs {file}")
            },
            keywords: String::new(),
            tag: kind.rsplit('.').next().unwrap_or(kind),
            picture: Some(Target::root(other.guid)),
            change: match self {
                Self::Document(link) => {
                    Change::Relink { operator: link.clone(), document: other.guid }
                }
                _ => Change::Use { document: other.guid, into: self.input() },
            },
        };
        linkable.into_iter().map(entry).collect()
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
            .chain(self.documents(&model.graph, workspace));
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
            Self::Replacement(_) => "Replace it by which operator?".to_owned(),
            Self::Uses(_) => "Which result takes its place everywhere?".to_owned(),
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
