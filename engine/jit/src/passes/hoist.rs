//! Moves work that is the same for every element out of the loop.

use crate::program::{self, Node, Value};

/// The part of a program that runs once, and which of its values the rest reads.
#[derive(Default)]
pub(crate) struct Setup {
    pub nodes: Vec<Node>,
    /// The pool with its constants, which need no work in a run.
    constants: Vec<u32>,
    /// The other entries, and the values that they get.
    pub computed: Vec<(usize, Value)>,
}

impl Setup {
    /// The pool for one run.
    pub fn pool(&self, uniforms: &[u32], buffers: &[&[f32]]) -> Vec<u32> {
        let words = program::evaluate_once(&self.nodes, uniforms, buffers);
        let mut pool = self.constants.clone();
        self.computed.iter().for_each(|&(entry, value)| pool[entry] = words[value.position()]);
        pool
    }

    /// The value of an entry, if it is the same in every run.
    pub fn constant(&self, entry: u32) -> Option<u32> {
        let computed = self.computed.binary_search_by_key(&(entry as usize), |&(entry, _)| entry);
        computed.is_err().then(|| self.constants[entry as usize])
    }

    /// Gives a node that does not vary its entry in the pool.
    fn enter(&mut self, node: Node, name: Option<Value>) -> Node {
        let entry = self.constants.len();
        if let Node::Constant(word) = node {
            self.constants.push(word);
        } else {
            self.constants.push(0);
            self.computed.extend(name.map(|value| (entry, value)));
        }
        Node::Uniform(entry as u32)
    }
}

/// Where a value is to be had. One of the setup enters the body when that first reads it, and a
/// constant enters either in the same way.
#[derive(Clone, Copy, Default)]
struct Home {
    varies: bool,
    setup: Option<Value>,
    body: Option<Value>,
}

pub(crate) fn hoist_uniform(nodes: &[Node]) -> (Setup, Vec<Node>) {
    let mut setup = Setup::default();
    let mut body = Vec::with_capacity(nodes.len());
    let mut homes = vec![Home::default(); nodes.len()];
    for (position, node) in nodes.iter().enumerate() {
        let varies = matches!(node, Node::Input(_) | Node::Index | Node::Output { .. })
            || node.operands().iter().any(|value| homes[value.position()].varies);
        if varies {
            let node = node.map_operands(|value| {
                let (node, home) = (nodes[value.position()], &mut homes[value.position()]);
                let enter = || Value::push(&mut body, setup.enter(node, home.setup));
                *home.body.get_or_insert_with(enter)
            });
            homes[position] =
                Home { varies, setup: None, body: Some(Value::push(&mut body, node)) };
        } else if !matches!(node, Node::Constant(_)) {
            let node = node.map_operands(|value| {
                let constant = || Value::push(&mut setup.nodes, nodes[value.position()]);
                *homes[value.position()].setup.get_or_insert_with(constant)
            });
            homes[position].setup = Some(Value::push(&mut setup.nodes, node));
        }
    }
    (setup, body)
}
