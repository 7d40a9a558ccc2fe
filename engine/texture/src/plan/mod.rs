//! The planner: turns a recipe into pixels.
//!
//! [`order`] cuts the recipe into stages, each ending in a page. [`stage`] fuses a stage's nodes
//! and runs them tile by tile. The [`Sampler`] runs the stages one after another, each on all
//! threads, and lets go of every page after its last use. [`costs`] keeps what each stage took.

pub(crate) mod costs;
mod order;
mod stage;
#[cfg(test)]
mod tests;

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};
use std::time::Instant;

use order::{NodeId, Order};
use rayon::prelude::*;
use stage::Stage;
use sysinfo::System;
use werkbank_graph::{Context, Failure, Key};

use crate::{
    bitmap::{Bitmap, Node, Work},
    kernels::{PageKernel, Simd, StoredKernel, TILE_HEIGHT, TILE_WIDTH},
    page::{Page, Region, Size},
};

/// Jobs below this are started without asking the system, which takes longer than a thumbnail.
const SMALL_JOB_BYTES: usize = 128 << 20;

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
    method: Method<'a>,
    /// All that it computes, ending in `node`. Their number is a measure of its time.
    members: Vec<&'a Node>,
    /// The pages that nothing reads afterwards.
    frees: Vec<NodeId>,
}

enum Method<'a> {
    Tiles(Stage<'a>),
    Whole(&'a dyn PageKernel, NodeId),
    Stored(&'a dyn StoredKernel),
}

/// Everything up to the last stage, which the [`Sampler`] runs for the regions that it is asked for.
struct Plan<'a> {
    jobs: Vec<Job<'a>>,
    /// By node: the cached pages at first, and then those that are in use.
    pages: Vec<Option<Arc<Page>>>,
    last: Stage<'a>,
    last_members: Vec<&'a Node>,
    /// The most memory in use at one time, without the result.
    peak_bytes: usize,
}

impl<'a> Plan<'a> {
    /// `spare_bytes` may go into pages that only save work after the next edit.
    fn new(
        root: &'a Node,
        size: Size,
        strategy: Strategy,
        spare_bytes: usize,
        context: &Context,
    ) -> Self {
        let cached = |node: &Node| context.cache().get(page_key(node, size));
        let is_known = |node: &Node| costs::last(node, size, context).is_some();
        let order = Order::new(root, cached, is_known, spare_bytes / size.plane_bytes());
        let (entries, root) = (&order.entries, order.root());
        let members = if entries[root].paged { &[][..] } else { &entries[root].members };
        let last = Stage::new(&order, members, root, size, strategy);

        // Backwards, the first reader of a page is its last.
        let mut read_later = vec![false; entries.len()];
        if !entries[root].paged {
            order.pages_read_by(root).into_iter().for_each(|page| read_later[page] = true);
        }
        let mut jobs = Vec::new();
        for (id, entry) in entries.iter().enumerate().rev() {
            if entry.paged && entry.cached.is_none() {
                let method = match &entry.node.work {
                    Work::Page(kernel) => Method::Whole(kernel.as_ref(), entry.inputs[0]),
                    Work::Stored(kernel) => Method::Stored(kernel.as_ref()),
                    _ => Method::Tiles(Stage::new(&order, &entry.members, id, size, strategy)),
                };
                let mut frees = order.pages_read_by(id);
                frees.retain(|&page| !std::mem::replace(&mut read_later[page], true));
                jobs.push(Job { id, node: entry.node, method, members: order.nodes_of(id), frees });
            }
        }
        jobs.reverse();

        let threads = rayon::current_num_threads();
        let new_bytes = |id: NodeId| match entries[id].cached {
            Some(_) => 0,
            None => entries[id].node.planes * size.plane_bytes(),
        };
        let (mut live, mut peak_bytes) = (0, 0);
        for job in &jobs {
            live += new_bytes(job.id);
            let working = match &job.method {
                Method::Tiles(stage) => stage.scratch_bytes() * threads,
                Method::Whole(..) => size.plane_bytes(),
                // It checks for itself, since what it unpacks may be in the cache.
                Method::Stored(_) => 0,
            };
            peak_bytes = peak_bytes.max(live + working);
            live -= job.frees.iter().copied().map(new_bytes).sum::<usize>();
        }
        peak_bytes = peak_bytes.max(live + last.scratch_bytes() * threads);

        let last_members = members.iter().map(|&id| entries[id].node).collect();
        let pages = order.entries.into_iter().map(|entry| entry.cached).collect();
        Self { jobs, pages, last, last_members, peak_bytes }
    }

    fn last_weight(&self) -> usize {
        self.last_members.len() + 1
    }
}

fn page_key(node: &Node, size: Size) -> Key {
    node.key.with(("page", size))
}

/// Refuses a job that needs more memory than the machine, or the container, can give.
pub(crate) fn check_memory(bytes: usize, size: Size) -> Result<(), Failure> {
    if bytes < SMALL_JOB_BYTES {
        return Ok(());
    }
    // A system that does not tell its memory gives no ground to refuse.
    let Ok(mut system) = System::new() else { return Ok(()) };
    system.refresh_memory();
    let container = system.cgroup_limits().map(|it| it.total_memory.saturating_sub(it.rss));
    let available = system.available_memory().min(container.unwrap_or(u64::MAX));
    if bytes as u64 <= available {
        return Ok(());
    }
    let Size { width, height } = size;
    let (needed, available) = (bytes >> 20, available >> 20);
    Err(Failure::new(format!(
        "this texture needs {needed} MiB of memory at {width} × {height}, and {available} MiB are \
         available: choose a smaller size"
    )))
}

/// Counts work in pixels times nodes.
struct Progress {
    done: AtomicUsize,
    total: usize,
}

impl Progress {
    fn advance(&self, work: usize, context: &Context) {
        let done = self.done.fetch_add(work, Ordering::Relaxed) + work;
        context.report(done as f32 / self.total as f32);
    }
}

/// A bitmap at one size, with all the pages that its last stage needs.
pub(crate) struct Sampler<'a> {
    plan: Plan<'a>,
    progress: Progress,
    context: &'a Context<'a>,
}

impl<'a> Sampler<'a> {
    /// Computes all of a bitmap, and caches it.
    pub fn whole(
        bitmap: &'a Bitmap,
        size: Size,
        strategy: Strategy,
        context: &'a Context,
    ) -> Result<Arc<Page>, Failure> {
        let plan = Plan::new(&bitmap.node, size, strategy, context.cache().budget() / 3, context);
        let mut sampler = Self::start(plan, size, size, strategy, context)?;
        if let Some(Some(page)) = sampler.plan.pages.last_mut().map(Option::take) {
            context.report(1.0);
            return Ok(page);
        }
        let started = Instant::now();
        let page = Arc::new(sampler.region(Region { x: 0, y: 0, size })?);
        costs::note(&sampler.plan.last_members, size, started, context);
        context.cache().insert(page_key(&bitmap.node, size), page.clone(), page.bytes());
        Ok(page)
    }

    /// Prepares to compute regions no larger than `largest`, which are not cached.
    pub fn streaming(
        bitmap: &'a Bitmap,
        size: Size,
        largest: Size,
        context: &'a Context,
    ) -> Result<Self, Failure> {
        let plan = Plan::new(&bitmap.node, size, Strategy::default(), 0, context);
        Self::start(plan, size, largest, Strategy::default(), context)
    }

    fn start(
        mut plan: Plan<'a>,
        size: Size,
        largest: Size,
        strategy: Strategy,
        context: &'a Context,
    ) -> Result<Self, Failure> {
        context.check()?;
        let jobs = std::mem::take(&mut plan.jobs);
        // Pages that are no longer needed stay in the cache, as far as it has room.
        let made: usize = jobs.iter().map(|job| job.node.planes * size.plane_bytes()).sum();
        let room = context.cache().budget().saturating_sub(context.cache().used());
        let lingering = made.saturating_sub(plan.peak_bytes).min(room);
        let result = plan.last.planes() * largest.plane_bytes();
        check_memory(plan.peak_bytes + lingering + result, size)?;

        let pixels = size.width * size.height;
        let weight = jobs.iter().map(|job| job.members.len()).sum::<usize>() + plan.last_weight();
        let progress = Progress { done: AtomicUsize::new(0), total: weight * pixels };
        let mut sampler = Self { plan, progress, context };
        for job in jobs {
            let (started, weight) = (Instant::now(), job.members.len());
            let page = Arc::new(match &job.method {
                Method::Tiles(stage) => sampler.fill(stage, weight, Region { x: 0, y: 0, size })?,
                Method::Whole(kernel, input) => {
                    let source = sampler.plan.pages[*input].as_ref();
                    let source = source.expect("a page is kept until its last reader has run");
                    let page = kernel.run(strategy.simd, source, context)?;
                    sampler.progress.advance(weight * pixels, context);
                    page
                }
                Method::Stored(kernel) => {
                    let page = kernel.run(size, context)?;
                    sampler.progress.advance(weight * pixels, context);
                    page
                }
            });
            costs::note(&job.members, size, started, context);
            context.cache().insert(page_key(job.node, size), page.clone(), page.bytes());
            sampler.plan.pages[job.id] = Some(page);
            for id in job.frees {
                sampler.plan.pages[id] = None;
            }
        }
        Ok(sampler)
    }

    pub fn region(&self, region: Region) -> Result<Page, Failure> {
        self.fill(&self.plan.last, self.plan.last_weight(), region)
    }

    /// Runs a stage over a region, with each band of tiles as one parallel task.
    fn fill(&self, stage: &Stage, weight: usize, region: Region) -> Result<Page, Failure> {
        let Size { width, height } = region.size;
        let mut page = Page::black(region.size, stage.planes());
        let mut bands: Vec<Vec<&mut [f32]>> = Vec::new();
        bands.resize_with(height.div_ceil(TILE_HEIGHT), Vec::new);
        for plane in &mut page.planes {
            for (band, rows) in bands.iter_mut().zip(plane.chunks_mut(width * TILE_HEIGHT)) {
                band.push(rows);
            }
        }
        bands.into_par_iter().enumerate().try_for_each_init(
            || stage.scratch(),
            |scratch, (index, mut band)| {
                let rows = band[0].len() / width;
                for left in (0..width).step_by(TILE_WIDTH) {
                    let corner = [region.x + left, region.y + index * TILE_HEIGHT];
                    let tiles =
                        stage.tile(corner, rows, &self.plan.pages, scratch, self.context)?;
                    let columns = TILE_WIDTH.min(width - left);
                    for (plane, tile) in band.iter_mut().zip(tiles) {
                        for (row, source) in plane.chunks_exact_mut(width).zip(&tile.0) {
                            row[left..left + columns].copy_from_slice(&source[..columns]);
                        }
                    }
                }
                self.progress.advance(weight * rows * width, self.context);
                Ok::<_, Failure>(())
            },
        )?;
        Ok(page)
    }
}
