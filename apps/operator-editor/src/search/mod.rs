//! The search that adds an operator or a link, or uses a result that is already there.

mod detours;
mod offers;
mod results;
mod samples;

use std::rc::Rc;

use werkbank_app::{Frame, Workspace, chrome};
use werkbank_document::Name;
use werkbank_graph::{Graph, Target, Wire};
use werkbank_gui::Layout;
use werkbank_gui::widgets::{Icon, PALETTE_PICTURE, Palette, PaletteEntry};

pub(crate) use self::detours::places;
use self::samples::Samples;
use crate::action::Action;
use crate::change::{Change, InputName, finishes};
use crate::model::Model;
use crate::naming::operator_name;

const TITLE: &str = "Operator search";

/// What an open search is for.
#[derive(Clone, PartialEq)]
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

enum Picture {
    None,
    Of(Target),
    /// What this kind of operator would make.
    Sample(&'static str),
}

struct Entry {
    title: String,
    help: String,
    keywords: String,
    tag: String,
    picture: Picture,
    change: Change,
    /// Whether it comes after the results and documents that match as well.
    is_far_fetched: bool,
}

impl Entry {
    fn new(title: String, help: String, tag: &str, picture: Picture, change: Change) -> Self {
        Self {
            title,
            help,
            keywords: String::new(),
            tag: tag.into(),
            picture,
            change,
            is_far_fetched: false,
        }
    }

    fn in_palette(&self) -> PaletteEntry<Action> {
        PaletteEntry {
            title: self.title.clone(),
            help: self.help.clone(),
            keywords: self.keywords.clone(),
            tag: self.tag.clone(),
            icon: if matches!(self.change, Change::Disconnect(_)) {
                Icon::Cross
            } else {
                Icon::Plus
            },
            command: Action::Change(self.change.clone()),
        }
    }
}

impl Search {
    fn input(&self) -> Option<InputName> {
        if let Self::Input(input) = self { Some(input.clone()) } else { None }
    }

    /// What a new operator would work on.
    fn source(&self, model: &Model) -> Option<Wire> {
        let graph = &*model.graph;
        match self {
            Self::Addition => model.wire().and_then(|wire| {
                let node = &graph[wire.node];
                if finishes(&node.kind) { node.wires().next() } else { Some(wire) }
            }),
            Self::Input(input) => input.find(graph)?.wire(graph),
            Self::Replacement(operator) => graph[graph.find(operator)?].wires().next(),
            Self::Document(_) | Self::Uses(_) => None,
        }
    }

    fn prompt(&self, graph: &Graph) -> String {
        match self {
            Self::Addition => "Add an operator, a result or a document".into(),
            Self::Input(input) => input.find(graph).map_or_else(String::new, |inlet| {
                let user = &graph[inlet.node];
                format!("What feeds {} of {}?", user.input_title(inlet.input), operator_name(user))
            }),
            Self::Replacement(_) => "Replace it by which operator?".into(),
            Self::Uses(_) => "Which result takes its place everywhere?".into(),
            Self::Document(_) => "Which document?".into(),
        }
    }
}

/// What an open search has worked out, so that no layout has to do it again.
pub(crate) struct Findings {
    subject: (Search, Rc<Graph>),
    operators: Vec<Entry>,
    documents: Vec<Entry>,
    /// With the text that they were found for.
    results: Option<(String, Vec<Entry>)>,
    samples: Samples,
}

impl Findings {
    /// Those of `search`, which are the `earlier` ones while it and the graph are the same.
    pub fn of(
        search: &Search,
        earlier: Option<Self>,
        model: &Model,
        workspace: &Workspace,
    ) -> Self {
        let is_current =
            |it: &Self| it.subject.0 == *search && Rc::ptr_eq(&it.subject.1, &model.graph);
        earlier.filter(is_current).unwrap_or_else(|| {
            let mut documents = offers::documents(search, model, workspace);
            documents.extend(offers::nothing(search, model));
            Self {
                subject: (search.clone(), Rc::clone(&model.graph)),
                operators: offers::operators(search, model, workspace),
                documents,
                results: None,
                samples: Samples::default(),
            }
        })
    }

    pub fn show(&mut self, layout: &mut Layout<Action>, model: &Model, workspace: &mut Workspace) {
        // A search that follows another at once starts with an empty field.
        let prompt = self.subject.0.prompt(&model.graph);
        layout.scope(prompt, |layout| self.show_palette(layout, model, workspace));
    }

    fn show_palette(
        &mut self,
        layout: &mut Layout<Action>,
        model: &Model,
        workspace: &mut Workspace,
    ) {
        let (search, typed) = (&self.subject.0, Palette::typed(layout, TITLE));
        self.results.take_if(|(text, _)| *text != typed);
        let (_, results) = self.results.get_or_insert_with(|| {
            let results = results::entries(search, model, workspace.registry, &typed);
            (typed.clone(), results)
        });
        let mut entries: Vec<&Entry> =
            self.operators.iter().chain(&*results).chain(&self.documents).collect();
        // A whole name means that very entry: the result Height, and not Height blend.
        entries.sort_by_cached_key(|it| (it.title.to_lowercase() != typed, it.is_far_fetched));
        let palette = Palette {
            title: TITLE.into(),
            prompt: search.prompt(&model.graph),
            entries: entries.iter().map(|entry| entry.in_palette()).collect(),
            dismiss: Action::CloseSearch,
        };
        let (source, mut in_sight) =
            (search.source(model).map(|it| model.target_of(it)), Vec::new());
        self.samples.collect(source.as_ref(), workspace);
        palette.show_with_pictures(layout, |at, item| {
            let shown = match &entries[at].picture {
                Picture::None => return None,
                Picture::Of(target) => workspace.pictures.show(
                    item.watch().id(),
                    target.clone(),
                    Frame::Thumbnail,
                    PALETTE_PICTURE,
                ),
                Picture::Sample(kind) => {
                    in_sight.push(*kind);
                    self.samples.get(kind)?
                }
            };
            Some(Box::new(move |painter, square| {
                chrome::paint_thumbnail(painter, &shown, square, 4.0, 1.0)
            }))
        });
        self.samples.want(in_sight, source.as_ref(), workspace);
    }
}
