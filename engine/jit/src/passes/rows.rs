//! Moves work that depends on the column alone, or on the row alone, into programs of its own.
//! Their results reach the rest as further inputs.

use super::{dead, read_counts};
use crate::program::{Node, Signature, Value};

/// A value that costs less is quicker to compute again than to write and read back.
const WORTH_KEEPING: f32 = 5.0;
/// More inputs would crowd the others out of the cache.
const MOST_KEPT: usize = 48;

/// What a value changes with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Varies {
    Never,
    ByColumn,
    ByRow,
    ByElement,
}

impl Varies {
    fn with(self, other: Varies) -> Varies {
        match (self, other) {
            (Varies::Never, it) | (it, Varies::Never) => it,
            _ if self == other => self,
            _ => Varies::ByElement,
        }
    }
}

pub(crate) struct Split {
    /// Runs once for each column, which is its index.
    pub columns: Vec<Node>,
    pub rows: Vec<Node>,
    pub rest: Vec<Node>,
    /// Where the further inputs of the rest come from: the next output of `columns`, the next of
    /// `rows`, or the index of the element.
    pub sources: Vec<Varies>,
}

/// Gives nothing for a program that knows no rows or columns.
pub(crate) fn split(nodes: &[Node], signature: Signature) -> Option<Split> {
    nodes.iter().find(|node| matches!(node, Node::Column | Node::Row))?;
    let kept = choose(nodes);
    let mut rest = nodes.to_vec();
    for (input, (value, _)) in (signature.inputs as u32..).zip(&kept) {
        rest[value.position()] = Node::Input(input);
    }
    dead::run(&mut rest);

    let part = |wanted: Varies| {
        let body = nodes.iter().map(|&node| match node {
            Node::Column | Node::Row | Node::Output { .. } => Node::Index,
            _ => node,
        });
        let values = kept.iter().filter(|(_, varies)| *varies == wanted);
        let outputs = (0..).zip(values).map(|(output, &(value, _))| Node::Output { output, value });
        let mut part = body.chain(outputs).collect();
        dead::run(&mut part);
        part
    };
    let sources = kept.iter().map(|&(_, varies)| varies).collect();
    Some(Split { columns: part(Varies::ByColumn), rows: part(Varies::ByRow), rest, sources })
}

/// The values that become inputs. Column, row and index always do, if the rest reads them.
fn choose(nodes: &[Node]) -> Vec<(Value, Varies)> {
    let reads = read_counts(nodes);
    // The cost of each value includes its share of that of its operands.
    let mut facts: Vec<(Varies, f32)> = Vec::with_capacity(nodes.len());
    for node in nodes {
        let own = match node {
            Node::Column => Varies::ByColumn,
            Node::Row => Varies::ByRow,
            Node::Input(_) | Node::Index | Node::Output { .. } => Varies::ByElement,
            _ => Varies::Never,
        };
        let (mut varies, mut cost) = (own, node.cost() as f32);
        for position in node.operands().iter().map(|value| value.position()) {
            varies = varies.with(facts[position].0);
            cost += facts[position].1 / f32::from(reads[position]);
        }
        facts.push((varies, if varies == Varies::Never { 0.0 } else { cost }));
    }

    let mut kept = Vec::new();
    let mut needed: Vec<bool> = nodes.iter().map(Node::has_effect).collect();
    for (position, (node, &(varies, cost))) in nodes.iter().zip(&facts).enumerate().rev() {
        let worth_it = matches!(varies, Varies::ByColumn | Varies::ByRow)
            && cost >= WORTH_KEEPING
            && kept.len() < MOST_KEPT;
        if !needed[position] {
            continue;
        } else if worth_it || matches!(node, Node::Column | Node::Row | Node::Index) {
            kept.push((Value::at(position), varies));
        } else {
            node.operands().iter().for_each(|value| needed[value.position()] = true);
        }
    }
    kept
}
