//! The state of one stack window: what it shows, where that is, and the way back.

use std::mem::replace;
use std::rc::Rc;

use werkbank_document::Name;
use werkbank_graph::{Graph, NodeId};
use werkbank_gui::{Rect, Vec2, ViewChange};

use super::arrangement::{Arrangement, Part};
use super::outlook::{Outlook, Root};
use crate::change::InputName;
use crate::model::{Inlet, Model};
use crate::naming::operator_name;

/// A change of what a stack window shows. None changes the document.
#[derive(Clone)]
pub(crate) enum Look {
    Go(Root),
    Back,
    Forward,
    /// Hides what stands on an operator, or shows it again.
    Fold(Name),
    FoldType(String),
    /// Shows the source of a chip on top of it, or hides it again.
    Unfold(InputName),
    Fit,
    /// The window has moved its camera as it was asked to.
    Moved,
}

#[derive(Clone, Default)]
pub(crate) struct StackView {
    pub(super) outlook: Outlook,
    /// The roots that Back and Forward lead to, the nearest last.
    history: [Vec<Root>; 2],
    pub(super) arrangement: Option<Rc<Arrangement>>,
    /// Whether the outlook has changed since it was arranged.
    is_stale: bool,
    /// The operator that was selected last.
    anchor: Option<Name>,
    /// What the window is to do with its camera.
    pub(super) movement: Option<ViewChange>,
    /// Whether the window is then to bring all of the cursor's stack into view.
    pub(super) frames_stack: bool,
}

impl StackView {
    pub fn root(&self) -> &Root {
        &self.outlook.root
    }

    /// Whether there is a way back, and one forward.
    pub fn can_go(&self) -> (bool, bool) {
        (!self.history[0].is_empty(), !self.history[1].is_empty())
    }

    /// What the tab says.
    pub fn subject(&self, model: &Model) -> String {
        let graph = &model.graph;
        match self.root() {
            Root::Document => graph.document().header().name.clone(),
            Root::Operator(id) => graph.find(id).map_or("", |it| operator_name(&graph[it])).into(),
            Root::Type(object) => format!("Every {object}"),
            Root::Search(words) => format!("“{words}”"),
        }
    }

    /// The operators that it shows.
    pub fn operators(&self) -> impl Iterator<Item = NodeId> {
        let cells = self.arrangement.iter().flat_map(|it| &it.cells);
        cells
            .filter_map(|cell| if let Part::Box(wire) = cell.part { Some(wire.node) } else { None })
    }

    /// The nearest operator on the left (`direction` −1) or on the right (1) of the cursor.
    pub fn beside(&self, model: &Model, direction: f64) -> Option<NodeId> {
        let arrangement = self.arrangement.as_ref()?;
        arrangement.beside(arrangement.cell_of(model.selected?, model.inlet)?.bounds, direction)
    }

    /// Returns the operator to select, if the selected one is no longer shown.
    pub fn look(&mut self, look: Look, model: &Model) -> Option<Name> {
        let mut fallback = None;
        match look {
            Look::Fit | Look::Moved => {
                self.movement = matches!(look, Look::Fit).then_some(ViewChange::Fit);
                self.frames_stack = false;
                return None;
            }
            Look::Go(root) => self.go(root),
            Look::Back | Look::Forward => {
                let way = usize::from(matches!(look, Look::Forward));
                let root = self.history[way].pop()?;
                self.history[1 - way].push(replace(&mut self.outlook.root, root));
                self.start_afresh();
            }
            Look::Fold(operator) => {
                if !self.outlook.turned.remove(&operator) {
                    self.outlook.turned.insert(operator.clone());
                }
                fallback = Some(operator);
            }
            Look::FoldType(object) => {
                if !self.outlook.folded_types.remove(&object) {
                    self.outlook.folded_types.insert(object);
                }
            }
            Look::Unfold(chip) => {
                let chips = &mut self.outlook.unfolded_chips;
                match chips.iter().position(|it| *it == chip) {
                    Some(at) => _ = chips.remove(at),
                    None => chips.push(chip),
                }
            }
        }
        self.is_stale = true;
        self.arrange(model);
        if self.shows_cursor(model) {
            return None;
        }
        let lowest = self.outlook.starts(&model.graph).first().copied();
        fallback.or(lowest.map(|node| model.graph[node].id.clone()))
    }

    fn go(&mut self, root: Root) {
        if root != self.outlook.root {
            self.history[0].push(replace(&mut self.outlook.root, root));
            self.history[1].clear();
            self.start_afresh();
        }
    }

    fn start_afresh(&mut self) {
        (self.arrangement, self.movement) = (None, Some(ViewChange::Home));
        self.frames_stack = true;
    }

    /// For a cursor that is about to go `to` a spot without the pointer: if that is in another
    /// stack, all of that comes into view.
    pub fn lead(&mut self, model: &Model, to: Option<(NodeId, Option<Inlet>)>) {
        let head = |cursor: Option<(NodeId, Option<Inlet>)>| {
            let (node, inlet) = cursor?;
            Some(self.arrangement.as_ref()?.stack_of(node, inlet)?.first()?.part)
        };
        self.frames_stack |= head(to) != head(model.selected.map(|node| (node, model.inlet)));
    }

    pub fn shows_cursor(&self, model: &Model) -> bool {
        let cell = |it: &Rc<Arrangement>, node| it.cell_of(node, model.inlet).is_some();
        model.selected.is_none_or(|node| self.arrangement.as_ref().is_some_and(|it| cell(it, node)))
    }

    /// For the active window: also opens whatever hides a cursor that has moved.
    pub fn follow(&mut self, model: &Model) {
        let before = self.anchor.clone();
        self.arrange(model);
        let is_nothing_found = self.arrangement.as_ref().is_some_and(|it| it.cells.is_empty());
        if self.shows_cursor(model) || is_nothing_found && before == self.anchor {
            return;
        }
        let Some(node) = model.inlet.map(|inlet| inlet.node).or(model.selected) else { return };
        let graph = &model.graph;
        self.open_way_to(graph, node, model.inlet.is_some());
        self.arrange(model);
        if !self.shows_cursor(model) {
            let root = if let Root::Operator(id) = self.root() { graph.find(id) } else { None };
            let is_below = root.is_some_and(|root| graph.depends_on(node, root));
            self.go(if is_below { Root::Operator(graph[node].id.clone()) } else { Root::Document });
            self.open_way_to(graph, node, model.inlet.is_some());
            self.arrange(model);
        }
    }

    /// Unfolds the operators below one, and with `itself` that one too.
    fn open_way_to(&mut self, graph: &Graph, node: NodeId, itself: bool) {
        let below = |&node: &NodeId| {
            let parent = || graph.find(graph[node].spare_of.as_ref()?);
            graph[node].users.first().map(|used| used.node).or_else(parent)
        };
        let starts = self.outlook.starts(graph);
        let way = std::iter::successors(Some(node), below).take(graph.nodes().len());
        for node in way.skip(usize::from(!itself)) {
            let is_start =
                matches!(self.root(), Root::Search(_)) && starts.binary_search(&node).is_ok();
            let id = &graph[node].id;
            if self.outlook.is_folded(graph, node, is_start) && !self.outlook.turned.remove(id) {
                self.outlook.turned.insert(id.clone());
            }
        }
        self.is_stale = true;
    }

    /// Places the boxes anew if need be, so that the selected one stays where it is.
    pub fn arrange(&mut self, model: &Model) {
        let graph = &model.graph;
        let selected = model.inlet.map(|inlet| inlet.node).or(model.selected);
        let before = replace(&mut self.anchor, selected.map(|node| graph[node].id.clone()));
        if matches!(self.root(), Root::Operator(id) if graph.find(id).is_none()) {
            self.outlook.root = Root::Document;
            self.start_afresh();
        }
        let is_current = self.arrangement.as_ref().is_some_and(|it| Rc::ptr_eq(&it.graph, graph));
        if !replace(&mut self.is_stale, false) && is_current {
            return;
        }
        let mut new = Arrangement::of(graph, &self.outlook);
        match self.arrangement.as_ref().filter(|old| !old.cells.is_empty()) {
            Some(old) => new.shift(keeping_still(old, &new, [&self.anchor, &before])),
            None => {
                self.movement =
                    self.arrangement.as_ref().map(|_| ViewChange::Home).or(self.movement)
            }
        }
        self.arrangement = Some(Rc::new(new));
    }
}

/// The shift that holds the selected box still. A new one takes the place of one that is gone.
fn keeping_still(old: &Arrangement, new: &Arrangement, [now, before]: [&Option<Name>; 2]) -> Vec2 {
    let corner = |arrangement: &Arrangement, id: &Option<Name>| {
        let Rect { x0, y1, .. } = arrangement.box_of(arrangement.graph.find(id.as_ref()?)?)?.bounds;
        Some(Vec2::new(x0, y1))
    };
    let pairs = [(now, now), (before, before), (before, now)];
    let shift = pairs.into_iter().find_map(|(was, is)| Some(corner(old, was)? - corner(new, is)?));
    shift.unwrap_or(old.extent.origin() - new.extent.origin())
}
