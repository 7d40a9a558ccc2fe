//! Finds the work that only one side of a selection needs, and puts it between `If` and `EndIf`,
//! so that it is skipped where no lane takes that side.
//!
//! The sides form a tree, and a value belongs to the innermost side that holds all its readers. A
//! skipped value holds anything, which reaches only lanes that the selection does not pick.

use rustc_hash::FxHashMap;

use super::Pass;
use crate::expression::NESTING_LIMIT;
use crate::op::Op;
use crate::program::{Node, Taken, Value};

pub(super) const PASS: Pass = Pass {
    title: "Branches",
    help: "Work that only one side needs is skipped when no lane takes that side.",
    run,
};

/// Less work than this costs about as much as testing for it.
const WORTH_SKIPPING: u32 = 12;

/// The position of a side in the tree.
type SideId = usize;
const EVERYWHERE: SideId = 0;

#[derive(Default)]
struct Side {
    parent: SideId,
    depth: usize,
    /// Its nodes that are not placed yet, the earliest last.
    waiting: Vec<Value>,
}

struct Tree {
    sides: Vec<Side>,
    children: FxHashMap<(SideId, Taken), SideId>,
}

#[derive(Clone, Copy)]
enum Item {
    Node(Value),
    Open(Taken),
    Close,
    /// An opening that proved not worth its test.
    Nothing,
}

fn run(nodes: &mut Vec<Node>) {
    if nodes.iter().any(|node| node.is(Op::Select)) {
        let mut items = Vec::with_capacity(nodes.len());
        Tree::of(nodes).arrange(nodes, EVERYWHERE, Value::at(nodes.len()), &mut items);
        if items.iter().any(|item| matches!(item, Item::Close)) {
            *nodes = guard(nodes, &items);
        }
    }
}

impl Tree {
    fn of(nodes: &[Node]) -> Tree {
        let mut tree = Tree { sides: vec![Side::default()], children: FxHashMap::default() };
        let mut homes: Vec<Option<SideId>> = vec![None; nodes.len()];
        for (position, node) in nodes.iter().enumerate().rev() {
            let home = homes[position].filter(|_| !node.is_uniform()).unwrap_or(EVERYWHERE);
            tree.sides[home].waiting.push(Value::at(position));
            for (at, operand) in node.operands().iter().enumerate() {
                let reader = match *node {
                    Node::Apply(Op::Select, [mask, ..]) if at > 0 => {
                        tree.child(home, Taken { mask, where_set: at == 2 })
                    }
                    _ => home,
                };
                let others = homes[operand.position()].unwrap_or(reader);
                homes[operand.position()] = Some(tree.around(reader, others));
            }
        }
        tree
    }

    fn child(&mut self, parent: SideId, taken: Taken) -> SideId {
        let depth = self.sides[parent].depth + 1;
        if depth > NESTING_LIMIT {
            return parent;
        }
        *self.children.entry((parent, taken)).or_insert_with(|| {
            self.sides.push(Side { parent, depth, waiting: Vec::new() });
            self.sides.len() - 1
        })
    }

    /// The innermost side that holds both. A parent always comes before its children.
    fn around(&self, mut a: SideId, mut b: SideId) -> SideId {
        while a != b && a.min(b) != EVERYWHERE {
            (a, b) = (a.min(b), self.sides[a.max(b)].parent);
        }
        a.min(b)
    }

    /// Places the nodes of a side that come before `end`, each selection after its own sides, and
    /// returns their cost. It recurses no deeper than the nesting limit.
    fn arrange(&mut self, nodes: &[Node], side: SideId, end: Value, items: &mut Vec<Item>) -> u32 {
        let mut cost = 0;
        while let Some(value) = self.sides[side].waiting.pop_if(|next| *next < end) {
            if let Node::Apply(Op::Select, [mask, ..]) = nodes[value.position()] {
                for taken in [true, false].map(|where_set| Taken { mask, where_set }) {
                    let Some(&child) = self.children.get(&(side, taken)) else { continue };
                    let opening = items.len();
                    items.push(Item::Nothing);
                    let inside = self.arrange(nodes, child, value, items);
                    if inside >= WORTH_SKIPPING {
                        items[opening] = Item::Open(taken);
                        items.push(Item::Close);
                    }
                    cost += inside;
                }
            }
            items.push(Item::Node(value));
            cost += nodes[value.position()].cost();
        }
        cost
    }
}

fn guard(nodes: &[Node], items: &[Item]) -> Vec<Node> {
    let mut guarded = Vec::with_capacity(items.len());
    let mut renamed = vec![Value::default(); nodes.len()];
    let mut open: Vec<Taken> = Vec::new();
    for item in items {
        match *item {
            Item::Node(value) => {
                let node = nodes[value.position()].map_operands(|old| renamed[old.position()]);
                renamed[value.position()] = Value::push(&mut guarded, node);
            }
            Item::Open(taken) => {
                let own = Taken { mask: renamed[taken.mask.position()], ..taken };
                let taken = open.last().map_or(own, |&outer| both(&mut guarded, outer, own));
                open.push(taken);
                guarded.push(Node::If(taken));
            }
            Item::Close => {
                open.pop();
                guarded.push(Node::EndIf);
            }
            Item::Nothing => {}
        }
    }
    guarded
}

/// The lanes that take both sides.
fn both(nodes: &mut Vec<Node>, a: Taken, b: Taken) -> Taken {
    let (op, first, second) = match (a.where_set, b.where_set) {
        (true, true) => (Op::And, a, b),
        (true, false) => (Op::AndNot, b, a),
        (false, true) => (Op::AndNot, a, b),
        (false, false) => (Op::Or, a, b),
    };
    let mask = Value::push(nodes, Node::Apply(op, [first.mask, second.mask, Value::default()]));
    Taken { mask, where_set: a.where_set || b.where_set }
}
