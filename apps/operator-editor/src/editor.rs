//! The editor's state, its commands, and its three panes.

use werkbank_app::{Editor, Frame, Hint, Keys, Request, View, Workspace, chrome};
use werkbank_document::{Document, Guid, Name, Value};
use werkbank_graph::{Fault, Graph, Knob, NodeId, Target};
use werkbank_gui::draw::Axis;
use werkbank_gui::{Cut, Key, Layout, Rect, widgets};

use crate::arrangement::{Arrangement, main_output};
use crate::change::{Change, finishes};
use crate::keys::{self, Stroke};
use crate::naming::{operator_name, problem_text, wire_name};
use crate::overrides::KnobFinder;
use crate::search::Search;
use crate::{parameters, stack};

/// What the handlers of an [`OperatorEditor`] send.
#[derive(Clone)]
pub struct Command<V>(Inner<V>);

#[derive(Clone)]
enum Inner<V> {
    Graph(Action),
    View(V),
}

#[derive(Clone)]
pub(crate) enum Action {
    Change(Change),
    Select(Name),
    /// Shows an operator in the view, or the root again if that one is shown.
    Show(Name),
    Stroke(Stroke),
    /// Into another document.
    Move(Name),
    OpenSearch(Search),
    CloseSearch,
    Open(Guid),
    Split(Axis, f64),
}

/// The document as the panes see it.
pub(crate) struct Model {
    pub graph: Graph,
    pub arrangement: Arrangement,
    pub selected: Option<NodeId>,
    /// The operator in the view, unless that is the root.
    pub shown: Option<NodeId>,
    /// The documents that link to this one.
    pub users: Vec<Guid>,
    /// Those of the document that the selected operator runs.
    pub knobs: Option<Vec<Knob>>,
}

impl Model {
    pub fn target(&self, node: NodeId) -> Target {
        self.target_of(main_output(&self.graph, node))
    }

    pub fn target_of(&self, wire: werkbank_graph::Wire) -> Target {
        Target::output(self.graph.document().header().guid, &self.graph.wire_text(wire))
    }
}

/// Edits one graph document, with `V` as its view.
pub struct OperatorEditor<V> {
    view: V,
    model: Option<Model>,
    selected: Option<Name>,
    shown: Option<Name>,
    /// Whether the next change of the document is this editor's own, and not an undo.
    expects_change: bool,
    /// Whether the selected operator was just added, and the view has yet to follow it.
    is_selection_new: bool,
    /// Whether the last thing done was to a parameter, at which Delete may well be aimed.
    is_tuning: bool,
    focuses_parameters: bool,
    search: Option<Search>,
    knob_finder: KnobFinder,
    stack_share: f64,
    view_share: f64,
}

impl<V: View> Default for OperatorEditor<V> {
    fn default() -> Self {
        Self {
            view: V::default(),
            model: None,
            selected: None,
            shown: None,
            expects_change: false,
            is_selection_new: false,
            is_tuning: false,
            focuses_parameters: false,
            search: None,
            knob_finder: KnobFinder::default(),
            stack_share: 0.5625,
            view_share: 0.58,
        }
    }
}

fn users(workspace: &Workspace) -> Vec<Guid> {
    let headers = workspace.snapshot.sources().map(|source| source.document.header());
    let users = headers.filter(|it| it.links.values().any(|link| link.guid == workspace.document));
    let mut users: Vec<_> = users.collect();
    users.sort_by_cached_key(|header| header.name.to_lowercase());
    users.into_iter().map(|header| header.guid).collect()
}

/// An operator that differs between two states of a document; a new one if there is any.
fn changed_operator(old: &Document, new: &Document) -> Option<Name> {
    let [old, new] = [old, new].map(|it| it.root().get("op").and_then(Value::as_table));
    let before = |id: &str| old.and_then(|old| old.get(id));
    let changed = new?.iter().filter(|(id, operator)| before(id) != Some(operator));
    changed.min_by_key(|(id, _)| before(id).is_some()).map(|(id, _)| id.clone())
}

impl<V: View> OperatorEditor<V> {
    /// Reads the graph again if the project has changed.
    fn refresh(&mut self, workspace: &Workspace) {
        let is_current = |model: &Model| model.graph.snapshot().is_same(workspace.snapshot);
        if !self.model.as_ref().is_some_and(is_current) {
            let graph = Graph::read(workspace.registry, workspace.snapshot, workspace.document);
            if let (Some(old), Some(new), false) = (&self.model, &graph, self.expects_change) {
                let changed = changed_operator(old.graph.document(), new.document());
                self.selected = changed.or(self.selected.take());
            }
            self.model = graph.map(|graph| Model {
                arrangement: Arrangement::of(&graph),
                users: users(workspace),
                graph,
                selected: None,
                shown: None,
                knobs: None,
            });
        }
        self.expects_change = false;
        if let Some(model) = &mut self.model {
            let find = |id: &Option<Name>| model.graph.find(id.as_ref()?);
            let root = model.graph.root().map(|root| root.node);
            // What finishes a document has little to adjust, so its input is selected at first.
            let above = |root: NodeId| model.graph[root].wires().next().map(|wire| wire.node);
            let first =
                root.filter(|&root| finishes(&model.graph[root].kind)).and_then(above).or(root);
            model.selected = find(&self.selected).or(first);
            if let Some(new) = model.selected.filter(|_| std::mem::take(&mut self.is_selection_new))
            {
                let shows_it = |node: Option<NodeId>| {
                    node.is_some_and(|node| model.graph.depends_on(node, new))
                };
                if !shows_it(find(&self.shown)) {
                    self.shown = self.selected.clone().filter(|_| !shows_it(root));
                }
            }
            model.shown = find(&self.shown).filter(|&shown| Some(shown) != root);
            let selected = model.selected.map(|node| &model.graph[node]);
            model.knobs = selected.and_then(|node| self.knob_finder.knobs(node, workspace));
        }
    }

    fn act(&mut self, action: Action, workspace: &mut Workspace) -> Option<Request> {
        let model = self.model.as_ref()?;
        let tunes = matches!(action, Action::Change(Change::Set { .. } | Change::Override { .. }));
        let was_tuning = std::mem::replace(&mut self.is_tuning, tunes);
        match action {
            Action::Stroke(Stroke::Delete) if was_tuning => {
                let name = operator_name(&model.graph[model.selected?]);
                return Some(Request::Complain(format!("Press Delete again to remove {name}.")));
            }
            Action::Change(change) => {
                self.search = None;
                return Some(match change.to_edit(&model.graph, model.selected, workspace) {
                    Ok((edit, selected)) => {
                        self.selected = selected.or(self.selected.take());
                        self.expects_change = true;
                        self.is_selection_new =
                            matches!(change, Change::Add { .. } | Change::Link { .. });
                        Request::Edit(edit)
                    }
                    Err(refusal) => Request::Complain(format!("Not done: {refusal}")),
                });
            }
            Action::Select(operator) => self.selected = Some(operator),
            Action::Show(operator) => {
                self.shown = (self.shown.as_ref() != Some(&operator)).then_some(operator);
            }
            Action::Move(operator) => return Some(Request::Move(operator)),
            Action::Stroke(stroke) => {
                return self.press(stroke).and_then(|action| self.act(action, workspace));
            }
            Action::OpenSearch(search) => self.search = Some(search),
            Action::CloseSearch => self.search = None,
            Action::Open(document) => return Some(Request::Open(document)),
            Action::Split(Axis::Horizontal, share) => self.stack_share = share,
            Action::Split(Axis::Vertical, share) => self.view_share = share,
        }
        None
    }

    fn press(&mut self, stroke: Stroke) -> Option<Action> {
        let model = self.model.as_ref()?;
        let first = || model.graph.nodes().next().map(|(id, _)| id);
        let selected = model.selected.or_else(first)?;
        let node = &model.graph[selected];
        let next = match stroke {
            _ if model.selected.is_none() => selected,
            Stroke::Move(Key::Up) => node.wires().next()?.node,
            Stroke::Move(Key::Down) => node.users.first()?.node,
            Stroke::Move(Key::Left) => model.arrangement.beside(selected, -1.0)?,
            Stroke::Move(_) => model.arrangement.beside(selected, 1.0)?,
            Stroke::Show => return Some(Action::Show(node.id.clone())),
            Stroke::Delete => {
                return Some(Action::Change(Change::Delete(node.id.clone())));
            }
            Stroke::Edit => {
                self.focuses_parameters = true;
                selected
            }
        };
        Some(Action::Select(model.graph[next].id.clone()))
    }
}

fn show_view<V: View>(
    layout: &mut Layout<Command<V::Command>>,
    mut pane: Rect,
    view: &mut V,
    model: &Model,
    workspace: &mut Workspace,
) {
    let shown = model.shown.map(|node| main_output(&model.graph, node));
    let subject = shown.or(model.graph.root()).map(|wire| wire_name(&model.graph, wire));
    let tools = chrome::pane_header(layout, &mut pane, "view", &subject.unwrap_or_default());
    if model.graph.nodes().len() == 0 {
        return;
    }
    let target = shown.map_or(Target::root(workspace.document), |wire| model.target_of(wire));
    let problem = workspace.pictures.peek(&target, Frame::View).problem;
    layout.nest(
        |command| Command(Inner::View(command)),
        |it| view.layout(it, (pane, tools), target, workspace),
    );
    if let Some(problem) = problem {
        let tell = if problem.fault == Fault::Unconnected { chrome::advice } else { chrome::alert };
        tell(layout, &mut pane.shrink(16.0, 12.0), &problem_text(&model.graph, &problem));
    }
}

impl<V: View> Editor for OperatorEditor<V> {
    type Command = Command<V::Command>;

    fn layout(
        &mut self,
        layout: &mut Layout<Self::Command>,
        bounds: Rect,
        workspace: &mut Workspace,
    ) {
        self.refresh(workspace);
        let Some(model) = &self.model else { return };
        let focuses_parameters = std::mem::take(&mut self.focuses_parameters);
        let of_graph = |action| Command(Inner::Graph(action));
        let resize = |axis| move |share| of_graph(Action::Split(axis, share));
        let bound = workspace.keys.clone();
        layout
            .add("keys", bounds)
            .shortcuts(move |press| keys::action(&bound, press).map(of_graph));
        let (across, down) =
            ((Axis::Horizontal, self.stack_share), (Axis::Vertical, self.view_share));
        widgets::splitter(
            layout,
            "Stack width",
            bounds,
            across,
            resize(across.0),
            |layout, [left, right]| {
                layout.nest(of_graph, |layout| stack::show(layout, left, model, workspace));
                widgets::splitter(
                    layout,
                    "View height",
                    right,
                    down,
                    resize(down.0),
                    |layout, panes| {
                        show_view(layout, panes[0], &mut self.view, model, workspace);
                        layout.nest(of_graph, |it| {
                            parameters::show(it, panes[1], model, focuses_parameters, workspace)
                        });
                    },
                );
            },
        );
        if let Some(search) = &self.search {
            layout.nest(of_graph, |layout| search.show(layout, model, workspace));
        }
    }

    fn update(&mut self, command: Self::Command, workspace: &mut Workspace) -> Option<Request> {
        self.refresh(workspace);
        match command.0 {
            Inner::Graph(action) => return self.act(action, workspace),
            Inner::View(command) => self.view.update(command),
        }
        None
    }

    fn hints(&self, keys: &Keys) -> Vec<Hint> {
        if self.search.is_none() {
            return keys::hints(keys);
        }
        chrome::search_hints("take")
    }

    fn status(&self) -> String {
        self.view.status()
    }
}
