//! Runs a plan: makes its pages, and then the regions that are asked for.

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering},
};
use std::time::Instant;

use rayon::prelude::*;
use werkbank_graph::{Context, Failure};

use super::{Job, Method, Order, Plan, Stage, Strategy, check_memory, costs, order_of, page_key};
use crate::{
    bitmap::{Bitmap, Node},
    kernels::{PageTask, TILE_HEIGHT, TILE_WIDTH},
    page::{Page, Region, Size},
};

/// A bitmap at one size, with all the pages that its last stage needs.
pub(crate) struct Sampler<'a> {
    run: Run<'a>,
    last: Stage<'a>,
    /// How many nodes the last stage has.
    weight: usize,
}

impl<'a> Sampler<'a> {
    /// Computes all of some bitmaps, and caches them.
    pub fn whole(
        roots: &[&Node],
        size: Size,
        strategy: Strategy,
        context: &Context,
    ) -> Result<Vec<Arc<Page>>, Failure> {
        let mut order = order_of(&Vec::from_iter(roots.iter().map(|&it| (it, size))), context);
        order.roots.clone().into_iter().for_each(|root| order.entries[root].paged = true);
        let is_known = |node: &Node| costs::last(node, size, context).is_some();
        order.page_for_edits(is_known, context.cache().budget() / 3);
        Run::pages_of(order, size, strategy, context)
    }

    /// Caches what more than one of these bitmaps needs, in up to two thirds of the cache.
    pub fn keep_shared(roots: &[&Node], size: Size, context: &Context) -> Result<(), Failure> {
        let all = order_of(&Vec::from_iter(roots.iter().map(|&it| (it, size))), context);
        let (mut room, mut shared) = (context.cache().budget() / 3 * 2, Vec::new());
        for entry in all.shared_by_roots().into_iter().map(|id| &all.entries[id]) {
            if let Some(left) = room.checked_sub(entry.bytes()) {
                room = left;
                shared.push((entry.node, entry.size));
            }
        }
        let mut order = order_of(&shared, context);
        order.roots.clone().into_iter().for_each(|root| order.entries[root].paged = true);
        let pages = Run::pages_of(order, size, Strategy::default(), context)?;
        // The pages that led to them may have pushed the first ones out.
        for (page, (node, size)) in pages.into_iter().zip(shared) {
            context.cache().insert(page_key(node, size), page.clone(), page.bytes());
        }
        Ok(())
    }

    /// Prepares to compute regions no larger than `largest`, which are not cached.
    pub fn streaming(
        bitmap: &'a Bitmap,
        size: Size,
        largest: Size,
        context: &'a Context,
    ) -> Result<Self, Failure> {
        let (mut order, strategy) =
            (order_of(&[(&bitmap.node, size)], context), Strategy::default());
        let plan = Plan::new(&mut order, strategy);
        let root = &order.entries[order.roots[0]];
        let members = if root.paged { &[][..] } else { &root.members };
        let (last, weight) =
            (Stage::new(&order, members, order.roots[0], strategy), members.len() + 1);
        let rest = Rest {
            bytes: last.planes() * largest.plane_bytes()
                + last.scratch_bytes() * rayon::current_num_threads(),
            work: weight * size.pixels(),
        };
        Ok(Self { run: Run::new(plan, rest, size, strategy, context)?, last, weight })
    }

    pub fn region(&self, region: Region) -> Result<Page, Failure> {
        self.run.fill(&self.last, self.weight, region)
    }
}

/// What is still to come after the jobs of a plan.
#[derive(Default)]
struct Rest {
    bytes: usize,
    work: usize,
}

/// A plan whose jobs are done.
struct Run<'a> {
    pages: Vec<Option<Arc<Page>>>,
    progress: Progress,
    context: &'a Context<'a>,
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

impl<'a> Run<'a> {
    /// The pages of roots that all have one.
    fn pages_of(
        mut order: Order,
        size: Size,
        strategy: Strategy,
        context: &'a Context,
    ) -> Result<Vec<Arc<Page>>, Failure> {
        let plan = Plan::new(&mut order, strategy);
        let run = Self::new(plan, Rest::default(), size, strategy, context)?;
        context.report(1.0);
        Ok(order.roots.iter().map(|&root| run.page(root).clone()).collect())
    }

    /// `size` is the one that was asked for, which some jobs depart from.
    fn new(
        Plan { jobs, pages, peak_bytes }: Plan,
        rest: Rest,
        size: Size,
        strategy: Strategy,
        context: &'a Context,
    ) -> Result<Self, Failure> {
        context.check()?;
        // Pages that are no longer needed stay in the cache, as far as it has room.
        let made: usize = jobs.iter().map(|job| job.node.planes * job.size.plane_bytes()).sum();
        let room = context.cache().budget().saturating_sub(context.cache().used());
        let lingering = made.saturating_sub(peak_bytes).min(room);
        check_memory(peak_bytes + lingering + rest.bytes, size)?;

        let work: usize = jobs.iter().map(|job| job.members.len() * job.size.pixels()).sum();
        let progress = Progress { done: AtomicUsize::new(0), total: work + rest.work };
        let mut run = Self { pages, progress, context };
        for job in jobs {
            let started = Instant::now();
            let page = Arc::new(run.make(&job, strategy)?);
            costs::note(&job.members, size, started, context);
            context.cache().insert(page_key(job.node, job.size), page.clone(), page.bytes());
            run.pages[job.id] = Some(page);
            job.frees.into_iter().for_each(|id| run.pages[id] = None);
        }
        Ok(run)
    }

    fn page(&self, id: usize) -> &Arc<Page> {
        self.pages[id].as_ref().expect("a page is kept until its last reader has run")
    }

    fn make(&self, job: &Job, Strategy { simd, .. }: Strategy) -> Result<Page, Failure> {
        let (size, weight, context) = (job.size, job.members.len(), self.context);
        let page = match &job.method {
            Method::Tiles(stage) => return self.fill(stage, weight, Region { x: 0, y: 0, size }),
            Method::Whole(kernel, inputs) => {
                let sources: Vec<&Page> = inputs.iter().map(|&id| &**self.page(id)).collect();
                kernel.run(&PageTask { size, sources: &sources, simd, context })?
            }
            Method::Stored(kernel) => kernel.run(size, context)?,
        };
        self.progress.advance(weight * size.pixels(), context);
        Ok(page)
    }

    /// Runs a stage over a region, with each band of tiles as one parallel task.
    fn fill(&self, stage: &Stage, weight: usize, region: Region) -> Result<Page, Failure> {
        let width = region.size.width;
        let mut page = Page::black(region.size, stage.planes());
        page.bands_mut(TILE_HEIGHT).into_par_iter().enumerate().try_for_each_init(
            || stage.scratch(),
            |scratch, (index, mut band)| {
                let rows = band[0].len() / width;
                for left in (0..width).step_by(TILE_WIDTH) {
                    let corner = [region.x + left, region.y + index * TILE_HEIGHT];
                    let tiles = stage.tile(corner, rows, &self.pages, scratch, self.context)?;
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
