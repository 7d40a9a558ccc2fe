//! The search that adds an operator or a link, or fills an input with an existing result.

use werkbank_app::{Frame, Workspace, chrome};
use werkbank_graph::{Graph, LINK, NodeId, Target, Wire};
use werkbank_gui::widgets::{self, Icon, TextField};
use werkbank_gui::{
    Align, Cut, Flags, Key, Layout, Movement, Rect, Role, SCROLL_BAR, Size, TextStyle,
};

use crate::change::{Change, InputName};
use crate::editor::{Action, Model};
use crate::naming::{operator_name, wire_name};

const ROW_HEIGHT: f64 = 44.0;
const PICTURE: f64 = 32.0;
/// Past this many matches, typing more is quicker than scrolling.
const MOST_ROWS: usize = 200;

pub(crate) struct Search {
    input: Option<InputName>,
    text: String,
    chosen: usize,
}

#[derive(Clone)]
pub(crate) enum SearchCommand {
    Text(String),
    Choose(usize),
    Close,
}

struct Entry {
    title: String,
    help: String,
    tag: &'static str,
    picture: Option<Target>,
    change: Change,
}

impl Entry {
    /// Lower is better; `None` unless every word occurs.
    fn rank(&self, text: &str) -> Option<u8> {
        let (title, help) = (self.title.to_lowercase(), self.help.to_lowercase());
        let in_title = |word: &str| title.contains(word);
        let mut words = text.split_whitespace();
        match () {
            () if title.starts_with(text) => Some(0),
            () if words.clone().all(in_title) => Some(1),
            () => words
                .all(|word| in_title(word) || help.contains(word) || word == self.tag)
                .then_some(2),
        }
    }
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
    pub fn new(input: Option<InputName>) -> Self {
        Self { input, text: String::new(), chosen: 0 }
    }

    pub fn update(&mut self, command: SearchCommand) {
        match command {
            SearchCommand::Text(text) => (self.text, self.chosen) = (text, 0),
            SearchCommand::Choose(chosen) => self.chosen = chosen,
            SearchCommand::Close => {}
        }
    }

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

    fn matches(&self, model: &Model, workspace: &Workspace) -> Vec<Entry> {
        let text = self.text.trim().to_lowercase();
        let (new, existing) = (self.new_operators(workspace), self.results(model));
        let entries = new.chain(existing).chain(self.links(model, workspace));
        let mut ranked: Vec<(u8, Entry)> =
            entries.filter_map(|it| Some((it.rank(&text)?, it))).collect();
        ranked.sort_by_key(|(rank, _)| *rank);
        ranked.into_iter().take(MOST_ROWS).map(|(_, entry)| entry).collect()
    }

    pub fn show(&self, layout: &mut Layout<Action>, model: &Model, workspace: &mut Workspace) {
        let entries = self.matches(model, workspace);
        let user =
            self.input.as_ref().and_then(|it| Some((model.graph.find(&it.operator)?, &it.input)));
        let prompt = user.map_or_else(
            || "Add an operator, or link a document".to_owned(),
            |(user, input)| format!("What feeds {input} of {}?", operator_name(&model.graph[user])),
        );
        let size = Size::new(560.0, 60.0 + entries.len().clamp(1, 10) as f64 * ROW_HEIGHT);
        let close = Action::Search(SearchCommand::Close);
        widgets::dialog(layout, "Operator search", size, close, |layout, room| {
            let (chosen, count) = (self.chosen, entries.len().max(1));
            let taken = entries.get(chosen).map(|entry| Action::Change(entry.change.clone()));
            layout.add("keys", room).shortcuts(move |press| match press.plain()? {
                Key::Enter => taken.clone(),
                Key::Down => Some(Action::Search(SearchCommand::Choose((chosen + 1) % count))),
                Key::Up => {
                    Some(Action::Search(SearchCommand::Choose((chosen + count - 1) % count)))
                }
                _ => None,
            });
            let mut room = room.shrink(10.0, 10.0);
            (TextField::new("Search", &self.text).placeholder(prompt).live())
                .show(layout, room.cut_top(32.0), |edit| {
                    Action::Search(SearchCommand::Text(edit.value))
                })
                .flags(Flags::GRAB_FOCUS);
            room.cut_top(8.0);
            if entries.is_empty() {
                let style = TextStyle::body(layout.theme().muted).align(Align::Center);
                widgets::label(layout, "Nothing matches", room.cut_top(ROW_HEIGHT), style);
            }
            room.x1 += SCROLL_BAR;
            layout.movable("matches", room, Movement::SHEET, |layout| {
                for (position, entry) in entries.into_iter().enumerate() {
                    let top = position as f64 * ROW_HEIGHT;
                    let row = Rect::new(0.0, top, room.width() - SCROLL_BAR, top + ROW_HEIGHT);
                    show_entry(layout, row, entry, (position, position == chosen), workspace);
                }
            });
        });
    }
}

fn show_entry(
    layout: &mut Layout<Action>,
    row: Rect,
    entry: Entry,
    (position, is_chosen): (usize, bool),
    workspace: &mut Workspace,
) {
    let Entry { title, help, tag, picture, change } = entry;
    let item = layout.add((position, &title), row);
    let picture =
        picture.map(|target| workspace.pictures.show(item.id(), target, Frame::Thumbnail, PICTURE));
    let icon = if matches!(change, Change::Disconnect(_)) { Icon::Cross } else { Icon::Plus };
    item.label(Role::Option, &title)
        .value(tag)
        .watch()
        .flags_if(is_chosen, Flags::REVEAL)
        .on_click(Action::Change(change))
        .paint(move |painter| {
            let (bounds, theme, standing) = (painter.bounds, painter.theme, painter.standing());
            if is_chosen || standing.hovered || standing.focused {
                painter.rounded(bounds, 6.0, if is_chosen { theme.hovered } else { theme.control });
            }
            let mut room = bounds.shrink(6.0, 6.0);
            let square = room.cut_left(PICTURE);
            match &picture {
                Some(picture) => chrome::paint_thumbnail(painter, picture, square, 4.0, 1.0),
                None => {
                    painter.rounded(square, 4.0, theme.canvas);
                    icon.paint(
                        painter,
                        square.center(),
                        if is_chosen { theme.accent } else { theme.muted },
                    );
                }
            }
            room = room.shrink(10.0, 0.0);
            let mut first = room.cut_top(16.0);
            painter.label(
                tag,
                first.cut_right(64.0),
                TextStyle::mono(theme.muted).size(11.0).align(Align::Right),
            );
            painter.label(&title, first, TextStyle::bold(theme.text));
            painter.label(&help, room, TextStyle::body(theme.muted).size(12.0));
        });
}
