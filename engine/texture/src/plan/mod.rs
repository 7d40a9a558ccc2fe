//! The planner: turns recipes into pixels.
//!
//! [`order`] cuts the recipes into stages, each ending in a page. [`stage`] fuses a stage's nodes
//! and runs them tile by tile. The [`Sampler`] runs the stages one after another, each on all
//! threads, and lets go of every page after its last use. [`costs`] keeps what each stage took.

pub(crate) mod costs;
mod memory;
mod order;
mod sampler;
mod stage;
#[cfg(test)]
mod tests;

use std::sync::Arc;

pub(crate) use memory::check_memory;
use order::{NodeId, Order};
pub(crate) use sampler::Sampler;
use stage::Stage;
use werkbank_graph::{Context, Key};

use crate::{
    bitmap::{Node, Work},
    kernels::{PageKernel, Simd, StoredKernel},
    page::{Page, Size},
};

/// Ways of computing that must all give the same bits.
#[derive(Clone, Copy)]
pub(crate) struct Strategy {
    /// The most nodes in one program. It bounds the time to compile and the tiles in use.
    pub longest_run: usize,
    pub simd: Simd,
}

impl Default for Strategy {
    fn default() -> Self {
        Self { longest_run: 32, simd: Simd::detect() }
    }
}

/// The making of one page.
struct Job<'a> {
    id: NodeId,
    node: &'a Node,
    size: Size,
    method: Method<'a>,
    /// All that it computes, ending in `node`. Their number is a measure of its time.
    members: Vec<&'a Node>,
    /// The pages that nothing reads afterwards.
    frees: Vec<NodeId>,
}

enum Method<'a> {
    Tiles(Stage<'a>),
    Whole(&'a dyn PageKernel, Vec<NodeId>),
    Stored(&'a dyn StoredKernel),
}

/// The jobs that leave what the roots need: the page of a root that has one, and for any other the
/// pages that its last stage reads.
struct Plan<'a> {
    jobs: Vec<Job<'a>>,
    /// By node: the cached pages at first, and then those that are in use.
    pages: Vec<Option<Arc<Page>>>,
    /// The most new memory in use at one time.
    peak_bytes: usize,
}

impl<'a> Plan<'a> {
    /// Gathers the stages of `order`, and takes its cached pages.
    fn new(order: &mut Order<'a>, strategy: Strategy) -> Self {
        order.gather_stages();
        let entries = &order.entries;

        // Backwards, the first reader of a page is its last.
        let mut read_later = vec![false; entries.len()];
        for &root in &order.roots {
            let kept = if entries[root].paged { vec![root] } else { order.pages_read_by(root) };
            kept.into_iter().for_each(|page| read_later[page] = true);
        }
        let mut jobs = Vec::new();
        for (id, entry) in entries.iter().enumerate().rev() {
            if entry.paged && entry.cached.is_none() {
                let method = match &entry.node.work {
                    Work::Page(kernel) => Method::Whole(kernel.as_ref(), entry.inputs.clone()),
                    Work::Stored(kernel) => Method::Stored(kernel.as_ref()),
                    _ => Method::Tiles(Stage::new(order, &entry.members, id, strategy)),
                };
                let mut frees = order.pages_read_by(id);
                frees.retain(|&page| !std::mem::replace(&mut read_later[page], true));
                let members = order.nodes_of(id);
                jobs.push(Job { id, node: entry.node, size: entry.size, method, members, frees });
            }
        }
        jobs.reverse();

        let new_bytes = |id: NodeId| match entries[id].cached {
            Some(_) => 0,
            None => entries[id].bytes(),
        };
        let (mut live, mut peak_bytes) = (0, 0);
        for job in &jobs {
            live += new_bytes(job.id);
            let working = match &job.method {
                Method::Tiles(stage) => stage.scratch_bytes() * rayon::current_num_threads(),
                Method::Whole(kernel, _) => kernel.working_bytes(job.size),
                // It checks for itself, since what it unpacks may be in the cache.
                Method::Stored(_) => 0,
            };
            peak_bytes = peak_bytes.max(live + working);
            live -= job.frees.iter().copied().map(new_bytes).sum::<usize>();
        }
        let pages = order.entries.iter_mut().map(|entry| entry.cached.take()).collect();
        Self { jobs, pages, peak_bytes }
    }
}

fn page_key(node: &Node, size: Size) -> Key {
    node.key.with(("page", size))
}

/// The order of what the cache lacks of these recipes.
fn order_of<'a>(roots: &[(&'a Node, Size)], context: &Context) -> Order<'a> {
    Order::new(roots, |node, size| context.cache().get(page_key(node, size)))
}
