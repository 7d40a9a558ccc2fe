//! Fewer triangles, by collapsing the edges that matter least (Garland and Heckbert, 1997).
//!
//! A vertex always collapses onto a neighbour. What remains is therefore part of the source, with
//! exactly its UVs, colours, normals and weights.

mod fan;
mod quadric;
mod shell;

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use werkbank_graph::{Context, Failure, Marking, Operator, operator};
use werkbank_mesh::{Mesh, VertexId};

use self::fan::Fan;
use self::shell::{Shell, faceted};
use crate::Triangulate;

operator! {
    /// Takes away the triangles that the shape needs least. UV seams, creases, rims and the borders
    /// of materials and parts stay, so it may stop above what is asked for.
    Decimate = "mesh.decimate", (source: Mesh) -> Mesh {
        /// The share of the triangles that is kept.
        share: f32 = 0.25, limit 0.0..=1.0;
        /// How many triangles are kept. 0 goes by the share.
        triangles: i32 = 0, limit 0..=100_000_000, slider 0..=10_000;
        /// Whether hard edges stay hard, and give way the later the sharper they are.
        keep_hard_edges: bool = true;
        /// The vertices that may go.
        on: Marking = Marking::ALL;
    }
}

impl Operator for Decimate {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let count = source.topology().triangle_count();
        let by_share = (count as f64 * f64::from(self.share)).round() as usize;
        let wanted = if self.triangles == 0 { by_share } else { self.triangles as usize };
        if wanted >= count {
            return Ok(source);
        }
        let is_faceted = faceted(&source, self);
        let source = Triangulate::default().evaluate(source, context)?;
        let (mut shell, mut fan) = (Shell::new(&source, self, context)?, Fan::default());
        // Each vertex waits at most once, under a cost that is checked when its turn comes.
        // Costs are not negative, so their bits are in their order.
        let mut queue = BinaryHeap::new();
        let mut is_waiting = vec![false; source.topology().vertex_count()];
        for vertex in source.topology().vertices() {
            context.check()?;
            if let Some(cost) = fan.gather(&mut shell, vertex) {
                is_waiting[vertex] = true;
                queue.push(Reverse((cost.to_bits(), vertex)));
            }
        }
        while shell.triangle_count > wanted && !queue.is_empty() {
            // A collapse takes two triangles at most, so a batch never goes past what is wanted.
            let count = (queue.len() / 6).min((shell.triangle_count - wanted) / 6);
            let batch = cheapest(&mut queue, count.max(1));
            let limit = queue.peek().map_or(f32::INFINITY, |it| f32::from_bits(it.0.0));
            for vertex in batch {
                context.check()?;
                match fan.gather(&mut shell, vertex).and_then(|_| fan.best(&shell, limit)) {
                    None => is_waiting[vertex] = false,
                    Some((cost, _)) if cost > limit => {
                        queue.push(Reverse((cost.to_bits(), vertex)))
                    }
                    Some((_, onto)) => {
                        fan.collapse(&mut shell, onto);
                        for &neighbour in fan.ring() {
                            if !std::mem::replace(&mut is_waiting[neighbour], true) {
                                queue.push(Reverse((0, neighbour)));
                            }
                        }
                    }
                }
            }
        }
        shell.finish(&is_faceted, context)
    }

    fn summary(&self) -> String {
        match self.triangles {
            0 => format!("{:.0} %", self.share * 100.0),
            count => format!("{count} triangles"),
        }
    }
}

/// Takes the first `count` vertices from the queue. They come in the order of their numbers, in
/// which memory is read several times faster than in that of their costs.
fn cheapest(queue: &mut BinaryHeap<Reverse<(u32, VertexId)>>, count: usize) -> Vec<VertexId> {
    let taken = if 32 * count < queue.len() {
        Vec::from_iter(std::iter::from_fn(|| queue.pop()).take(count))
    } else {
        let mut all = std::mem::take(queue).into_vec();
        let first = all.len() - count;
        all.select_nth_unstable(first);
        let taken = all.split_off(first);
        *queue = all.into();
        taken
    };
    let mut vertices = Vec::from_iter(taken.into_iter().map(|it| it.0.1));
    vertices.sort_unstable();
    vertices
}
