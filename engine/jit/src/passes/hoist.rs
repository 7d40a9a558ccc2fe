//! Moves work that is the same for every element out of the loop.

use crate::program::{self, Node, Value};

/// The part of a program that runs once, and which of its values the rest reads.
#[derive(Default)]
pub(crate) struct Setup {
    nodes: Vec<Node>,
    pooled: Vec<Value>,
}

impl Setup {
    /// The pool for one run.
    pub fn pool(&self, uniforms: &[u32], buffers: &[&[f32]]) -> Vec<u32> {
        let words = program::evaluate_once(&self.nodes, uniforms, buffers);
        self.pooled.iter().map(|value| words[value.position()]).collect()
    }
}

/// Where a value is to be had. One of the setup enters the body when that first reads it.
#[derive(Clone, Copy)]
struct Home {
    setup: Option<Value>,
    body: Option<Value>,
}

pub(super) fn hoist_uniform(nodes: &[Node]) -> (Setup, Vec<Node>) {
    let mut setup = Setup::default();
    let mut body = Vec::with_capacity(nodes.len());
    let mut homes: Vec<Home> = Vec::with_capacity(nodes.len());
    for node in nodes {
        let varies = matches!(node, Node::Input(_) | Node::Index | Node::Output { .. })
            || node.operands().iter().any(|value| homes[value.position()].setup.is_none());
        let home = if varies {
            let node = node.map_operands(|value| {
                let home = &mut homes[value.position()];
                *home.body.get_or_insert_with(|| {
                    let entry = Node::Uniform(setup.pooled.len() as u32);
                    setup.pooled.extend(home.setup);
                    Value::push(&mut body, entry)
                })
            });
            Home { setup: None, body: Some(Value::push(&mut body, node)) }
        } else {
            let node = node.map_operands(|value| homes[value.position()].setup.unwrap_or_default());
            Home { setup: Some(Value::push(&mut setup.nodes, node)), body: None }
        };
        homes.push(home);
    }
    (setup, body)
}
