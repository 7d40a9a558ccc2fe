//! Where the boxes go. Operators have no position: this follows from the graph alone.
//!
//! An operator with one use stands on its user. Any other ends a stack of its own, and its uses
//! are chips. Stacks come before those that use them, and wrap into rows.

use std::ops::Range;
use std::rc::Rc;

use werkbank_graph::{Graph, Node, NodeId, Wire};
use werkbank_gui::{GAP, Rect, Vec2};

use super::lettering::room_for;
use super::order::Order;
use super::outlook::{Outlook, Root};
use super::outputs::{Outputs, PORT_TEXT};
use super::slot_list::{BESIDE_LISTED, LISTED_FROM, LISTED_HEIGHT, SlotList};
use crate::model::{Inlet, is_required, offered_inputs};
use crate::naming::{operator_name, wire_name};

/// The room that each kind of part takes at least, with the gap beside it.
pub(super) const COLUMN: f64 = 196.0;
const CHIP_COLUMN: f64 = 148.0;
const OPTIONAL_COLUMN: f64 = 64.0;
/// What a box takes beside its title, a stack beside its name, and a chip beside its name.
const BESIDE_TITLE: f64 = 86.0;
const BESIDE_NAME: f64 = 72.0;
const BESIDE_CHIP_NAME: f64 = 65.0;
pub(super) const BOX_HEIGHT: f64 = 72.0;
/// The line in which a box names its inputs.
pub(super) const LABEL_HEIGHT: f64 = 14.0;
const CHIP_HEIGHT: f64 = 32.0;
const TITLE_HEIGHT: f64 = 26.0;
const SPARE_GAP: f64 = 16.0;
const STACK_GAP: f64 = 24.0;
/// Rows of stacks are at least this wide before they wrap.
const ROW_WIDTH: f64 = 920.0;
/// The widest rows that the usual window shows whole, at a zoom that can be read.
const PAGE_WIDTH: f64 = 1150.0;
/// The same beside a 3D view, which leaves the stacks less room.
const MESH_PAGE_WIDTH: f64 = 790.0;
/// Up to so many cells make a page, which is read by scrolling one way only.
const MOST_ON_A_PAGE: usize = 320;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    /// An operator, with the output that its picture shows.
    Box(Wire),
    /// The use of a result from another stack.
    Chip(Wire, Inlet),
    /// An input that is empty.
    Slot(Inlet),
    /// The line under a stack that is not the root's.
    Title(NodeId),
}

/// A part in its place.
pub(super) struct Cell {
    pub part: Part,
    pub bounds: Rect,
    /// The input that it stands on.
    pub inlet: Option<Inlet>,
    /// The chip on which it is shown once more, if this is not its own stack.
    pub copy_on: Option<Inlet>,
    pub is_spare: bool,
    pub is_folded: bool,
    /// It is a slot in a list, which bears the name of its input.
    pub is_listed: bool,
    /// The cells that stand on it, followed by its spares.
    pub above: Range<usize>,
}

pub(super) struct Arrangement {
    pub graph: Rc<Graph>,
    pub cells: Vec<Cell>,
    /// Around all cells.
    pub extent: Rect,
    /// For each operator that is shown, its first box in `cells`.
    boxes: Vec<Option<usize>>,
    /// The cells of each stack, in order. The first is the box that ends it.
    stacks: Vec<Range<usize>>,
}

struct Arranger<'a> {
    graph: &'a Graph,
    order: Order,
    /// The chips to unfold. Each is unfolded once, so that this ends even in a cycle.
    unfolded: Vec<Inlet>,
    cells: Vec<Cell>,
}

/// What a box takes for its picture and its words.
pub(super) fn own_width(node: &Node) -> f64 {
    room_for(node.title(), BESIDE_TITLE, 13.5).max(COLUMN)
}

impl Cell {
    fn new(part: Part, inlet: Option<Inlet>, copy_on: Option<Inlet>) -> Cell {
        Cell {
            part,
            bounds: Rect::ZERO,
            inlet,
            copy_on,
            is_spare: false,
            is_folded: false,
            is_listed: false,
            above: 0..0,
        }
    }

    /// A box names its inputs if it shows more than one.
    pub fn has_labels(&self, graph: &Graph) -> bool {
        matches!(self.part, Part::Box(wire) if !self.is_folded && graph[wire.node].gives_result() && offered_inputs(&graph[wire.node]) > 1)
    }

    /// The least width with its gap, and the height.
    fn size(&self, graph: &Graph) -> (f64, f64) {
        match self.part {
            Part::Box(wire) => {
                let labels = if self.has_labels(graph) { LABEL_HEIGHT } else { 0.0 };
                let node = &graph[wire.node];
                let title = own_width(node) + Outputs::narrowest(node).width(node);
                (title.max(room_for(operator_name(node), BESIDE_NAME, 14.5)), BOX_HEIGHT + labels)
            }
            Part::Chip(wire, _) => {
                let name = room_for(&wire_name(graph, wire), BESIDE_CHIP_NAME, 12.0);
                (name.max(CHIP_COLUMN), CHIP_HEIGHT)
            }
            Part::Slot(inlet) if !is_required(&graph[inlet.node], inlet.input) => {
                let name = graph[inlet.node].input_title(inlet.input);
                if self.is_listed {
                    return (room_for(name, BESIDE_LISTED, PORT_TEXT), LISTED_HEIGHT);
                }
                (room_for(name, 2.0 * GAP, PORT_TEXT).max(OPTIONAL_COLUMN), CHIP_HEIGHT)
            }
            _ => (CHIP_COLUMN, CHIP_HEIGHT),
        }
    }
}

impl Arranger<'_> {
    /// Appends the cells that stand on one.
    fn grow(&mut self, at: usize) {
        let Cell { part, copy_on, .. } = self.cells[at];
        let first = self.cells.len();
        match part {
            Part::Box(Wire { node, .. }) if self.order.is_folded[node.index()] => {
                self.cells[at].is_folded = true;
            }
            Part::Box(Wire { node, .. }) => {
                for input in 0..offered_inputs(&self.graph[node]) {
                    let inlet = Inlet { node, input };
                    let part = match inlet.wire(self.graph) {
                        Some(wire) if self.order.is_head[wire.node.index()] => {
                            Part::Chip(wire, inlet)
                        }
                        Some(wire) => Part::Box(wire),
                        None => Part::Slot(inlet),
                    };
                    self.cells.push(Cell::new(part, Some(inlet), copy_on));
                }
                let is_optional = |cell: &&mut Cell| matches!(cell.part, Part::Slot(it) if !is_required(&self.graph[node], it.input));
                let optional = Vec::from_iter(self.cells[first..].iter_mut().filter(is_optional));
                let are_many = optional.len() >= LISTED_FROM;
                optional.into_iter().for_each(|cell| cell.is_listed = are_many);
                let spares = self.order.spares[node.index()].iter().filter(|_| copy_on.is_none());
                for &spare in spares.filter(|spare| !self.order.is_head[spare.index()]) {
                    let cell = Cell::new(Part::Box(self.graph.main_output(spare)), None, None);
                    self.cells.push(Cell { is_spare: true, ..cell });
                }
            }
            Part::Chip(wire, inlet) => {
                if let Some(found) = self.unfolded.iter().position(|&it| it == inlet) {
                    self.unfolded.swap_remove(found);
                    self.cells.push(Cell::new(Part::Box(wire), None, Some(inlet)));
                }
            }
            Part::Slot(_) | Part::Title(_) => {}
        }
        self.cells[at].above = first..self.cells.len();
    }

    /// Builds a stack upwards from the origin, and returns its width.
    fn stack(&mut self, head: NodeId) -> f64 {
        let first = self.cells.len();
        self.cells.push(Cell::new(Part::Box(self.graph.main_output(head)), None, None));
        let mut next = first;
        while next < self.cells.len() {
            self.grow(next);
            next += 1;
        }

        // From the top down: the room that each cell takes with all that stands on it.
        let cells = &mut self.cells[first..];
        let mut rooms = vec![Vec2::ZERO; cells.len()];
        let mut spare_heights = vec![0.0; cells.len()];
        let mut lists = vec![(SlotList::default(), 0.0); cells.len()];
        for at in (0..cells.len()).rev() {
            let (mut inputs, mut spares) = (Vec2::ZERO, Vec2::ZERO);
            let standing = cells[at].above.clone().map(|above| above - first);
            for above in standing.clone().filter(|&above| !cells[above].is_listed) {
                let row = if cells[above].is_spare { &mut spares } else { &mut inputs };
                *row = Vec2::new(row.x + rooms[above].x, row.y.max(rooms[above].y + GAP));
            }
            let (width, height) = cells[at].size(self.graph);
            let listed = standing.filter(|&above| cells[above].is_listed).map(|it| rooms[it]);
            let (list, room) = SlotList::of(listed, width - inputs.x);
            lists[at] = (list, inputs.x);
            inputs = Vec2::new(inputs.x + room.x, inputs.y.max(room.y));
            spare_heights[at] = inputs.y + SPARE_GAP;
            let highest = if spares.y > 0.0 { spare_heights[at] + spares.y } else { inputs.y };
            rooms[at] = Vec2::new(width.max(inputs.x).max(spares.x), height + highest);
            cells[at].bounds = Rect::new(0.0, -height, rooms[at].x - GAP, 0.0);
        }
        for at in 0..cells.len() {
            let (below, mut lefts) = (cells[at].bounds, [0.0; 2]);
            let ((list, list_left), mut listed) = (lists[at], 0);
            for above in cells[at].above.clone().map(|above| above - first) {
                let cell = &mut cells[above];
                if cell.is_listed {
                    cell.bounds =
                        list.place(listed) + Vec2::new(below.x0 + list_left, below.y0 - GAP);
                    listed += 1;
                    continue;
                }
                let lift = if cell.is_spare { spare_heights[at] } else { GAP };
                let left = &mut lefts[usize::from(cell.is_spare)];
                cell.bounds = cell.bounds + Vec2::new(below.x0 + *left, below.y0 - lift);
                *left += rooms[above].x;
            }
            // A lone chip or slot is as wide as a box would be.
            let lone = cells[at].above.start - first;
            if listed == 0 && (CHIP_COLUMN..COLUMN).contains(&lefts[0]) && rooms[lone].x == lefts[0]
            {
                cells[lone].bounds.x1 = below.x0 + COLUMN - GAP;
            }
        }
        rooms[0].x - GAP
    }

    /// Moves the cells of a row down to start at `top`, and returns their lower edge.
    fn settle_row(&mut self, row: Range<usize>, top: f64) -> f64 {
        let row = &mut self.cells[row];
        let extent = row.iter().fold(Rect::ZERO, |extent, cell| extent.union(cell.bounds));
        row.iter_mut().for_each(|cell| cell.bounds = cell.bounds + Vec2::new(0.0, top - extent.y0));
        top + extent.height()
    }
}

impl Arrangement {
    pub fn of(graph: &Rc<Graph>, outlook: &Outlook) -> Self {
        let unfolded = outlook.unfolded_chips.iter().filter_map(|name| name.find(graph)).collect();
        let mut arranger =
            Arranger { graph, order: Order::of(graph, outlook), unfolded, cells: Vec::new() };
        let mut stacks = Vec::new();
        for head in std::mem::take(&mut arranger.order.heads) {
            let first = arranger.cells.len();
            let width = arranger.stack(head);
            let is_root = graph.root().is_some_and(|root| root.node == head);
            if !is_root && outlook.root != Root::Operator(graph[head].id.clone()) {
                let bounds = Rect::new(0.0, 0.0, width, TITLE_HEIGHT);
                arranger.cells.push(Cell { bounds, ..Cell::new(Part::Title(head), None, None) });
            }
            stacks.push((first..arranger.cells.len(), width));
        }

        // Many stacks make a square rather than a tower. Its width goes in steps, so that the rows
        // stay as they are through most edits.
        let square = (arranger.cells.len() as f64 * COLUMN * BOX_HEIGHT * 2.0).sqrt();
        let square = ROW_WIDTH * 1.5f64.powf((square / ROW_WIDTH).log(1.5).round().max(0.0));
        let is_mesh = graph.document().header().object == "mesh";
        let page = if is_mesh { MESH_PAGE_WIDTH } else { PAGE_WIDTH };
        let widest = if arranger.cells.len() <= MOST_ON_A_PAGE { page } else { f64::MAX };
        let row_width = stacks.iter().map(|&(_, width)| width).fold(square.min(widest), f64::max);
        let (mut first, mut x, mut top) = (0, 0.0, 0.0);
        for (cells, width) in stacks.iter().cloned() {
            if x + width > row_width {
                top = arranger.settle_row(first..cells.start, top) + STACK_GAP;
                (first, x) = (cells.start, 0.0);
            }
            arranger.cells[cells]
                .iter_mut()
                .for_each(|it| it.bounds = it.bounds + Vec2::new(x, 0.0));
            x += width + STACK_GAP;
        }
        arranger.settle_row(first..arranger.cells.len(), top);

        let cells = arranger.cells;
        let mut boxes = vec![None; graph.nodes().len()];
        for (position, cell) in cells.iter().enumerate() {
            if let Part::Box(wire) = cell.part
                && (cell.copy_on.is_none() || boxes[wire.node.index()].is_none())
            {
                boxes[wire.node.index()] = Some(position);
            }
        }
        let extent = cells.iter().fold(Rect::ZERO, |extent, cell| extent.union(cell.bounds));
        let stacks = stacks.into_iter().map(|(cells, _)| cells).collect();
        Self { graph: Rc::clone(graph), cells, extent, boxes, stacks }
    }

    pub fn shift(&mut self, by: Vec2) {
        self.cells.iter_mut().for_each(|cell| cell.bounds = cell.bounds + by);
        self.extent = self.extent + by;
    }

    pub fn box_of(&self, node: NodeId) -> Option<&Cell> {
        Some(&self.cells[self.boxes[node.index()]?])
    }

    /// The cell under the cursor: what stands on the input, or else the operator's box.
    pub fn cell_of(&self, node: NodeId, inlet: Option<Inlet>) -> Option<&Cell> {
        let Some(inlet) = inlet else { return self.box_of(node) };
        self.cells[self.box_of(inlet.node)?.above.clone()].iter().find(|it| it.inlet == Some(inlet))
    }

    /// The cells of the stack that the cursor is in.
    pub fn stack_of(&self, node: NodeId, inlet: Option<Inlet>) -> Option<&[Cell]> {
        let at = self.boxes[inlet.map_or(node, |inlet| inlet.node).index()]?;
        let stack = self.stacks.get(self.stacks.partition_point(|stack| stack.end <= at))?;
        Some(&self.cells[stack.clone()])
    }

    /// The nearest operator on the left (`direction` −1) or on the right (1).
    pub fn beside(&self, from: Rect, direction: f64) -> Option<NodeId> {
        let candidates = self.cells.iter().filter_map(|&Cell { part, bounds, copy_on, .. }| {
            let (Part::Box(wire), None) = (part, copy_on) else { return None };
            let gap = if direction > 0.0 { bounds.x0 - from.x1 } else { from.x0 - bounds.x1 };
            (gap > 0.0).then(|| (gap + 3.0 * (bounds.y1 - from.y1).abs(), wire.node))
        });
        candidates.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, node)| node)
    }
}
