//! A stage: the steps that make one tile of a page, with per-pixel nodes fused into programs.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use werkbank_graph::{Context, Failure};
use werkbank_jit::{Builder, Kernel, Slot, Uniforms};

use super::{
    Strategy,
    order::{NodeId, Order},
};
use crate::{
    bitmap::Work,
    kernels::{AnyTileKernel, Simd, TILE_HEIGHT, TILE_WIDTH, Tile, TileTask},
    page::{Page, Size},
    pixel::{Pixel, Site},
};

/// A run is closed before its programs together pass this size, so that fusing never makes a
/// program much larger than the largest of one operator.
const LARGEST_RUN_BYTES: usize = 1 << 20;

/// An index into the scratch tiles of one thread.
type Register = usize;

pub(super) struct Stage<'a> {
    steps: Vec<Step<'a>>,
    /// Where the planes of the finished tile are.
    result: Vec<Register>,
    registers: usize,
    size: Size,
    simd: Simd,
}

struct Step<'a> {
    action: Action<'a>,
    pages: Vec<NodeId>,
    inputs: Vec<Register>,
    outputs: Vec<Register>,
}

enum Action<'a> {
    /// Copies the tile out of a page.
    Load,
    Native(&'a dyn AnyTileKernel),
    Fused {
        kernel: Arc<Kernel>,
        uniforms: Uniforms,
        corner: [Slot; 2],
    },
}

/// A step before it has registers.
struct Group<'a> {
    work: GroupWork<'a>,
    makes: Vec<NodeId>,
    /// The tiles that it reads from earlier groups.
    reads: Vec<NodeId>,
}

enum GroupWork<'a> {
    Load,
    Native(&'a dyn AnyTileKernel),
    Fused,
}

/// Sorts a stage's nodes into groups: the longest possible runs of per-pixel nodes, and the rest.
struct Grouping<'a, 'o> {
    order: &'o Order<'a>,
    groups: Vec<Group<'a>>,
    run: Vec<NodeId>,
    /// For each tile made so far, the last group that reads it.
    last_reader: FxHashMap<NodeId, usize>,
}

impl<'a> Grouping<'a, '_> {
    fn add(&mut self, id: NodeId, longest_run: usize) {
        let entry = &self.order.entries[id];
        if let Work::Tiles(kernel) = &entry.node.work {
            // A generator goes ahead of the open run, which so stays in one piece.
            if entry.inputs.iter().any(|input| self.run.contains(input)) {
                self.close_run();
            }
            self.push(GroupWork::Native(kernel.as_ref()), vec![id]);
        } else {
            let bytes = |&id: &NodeId| self.order.entries[id].node.work.bytes();
            if self.run.iter().chain([&id]).map(bytes).sum::<usize>() > LARGEST_RUN_BYTES {
                self.close_run();
            }
            self.run.push(id);
            if self.run.len() >= longest_run {
                self.close_run();
            }
        }
    }

    fn close_run(&mut self) {
        if !self.run.is_empty() {
            let run = std::mem::take(&mut self.run);
            self.push(GroupWork::Fused, run);
        }
    }

    fn push(&mut self, work: GroupWork<'a>, makes: Vec<NodeId>) {
        let inputs = makes.iter().flat_map(|&id| self.order.entries[id].split_inputs().1);
        let mut reads = Vec::new();
        for &input in inputs {
            if !makes.contains(&input) && !reads.contains(&input) {
                self.load_if_missing(input);
                reads.push(input);
            }
        }
        self.last_reader.extend(reads.iter().chain(&makes).map(|&id| (id, self.groups.len())));
        self.groups.push(Group { work, makes, reads });
    }

    fn load_if_missing(&mut self, id: NodeId) {
        if self.last_reader.insert(id, self.groups.len()).is_none() {
            self.groups.push(Group { work: GroupWork::Load, makes: vec![id], reads: Vec::new() });
        }
    }
}

impl<'a> Stage<'a> {
    /// The stage that computes `members` and yields `last`. With no members, it reads `last`'s page.
    pub fn new(order: &Order<'a>, members: &[NodeId], last: NodeId, strategy: Strategy) -> Self {
        let size = order.entries[last].size;
        let last_reader = FxHashMap::default();
        let mut grouping = Grouping { order, groups: Vec::new(), run: Vec::new(), last_reader };
        for &id in members {
            grouping.add(id, strategy.longest_run);
        }
        grouping.close_run();
        grouping.load_if_missing(last);
        let Grouping { groups, mut last_reader, .. } = grouping;
        last_reader.insert(last, usize::MAX);

        let mut held: FxHashMap<NodeId, Vec<Register>> = FxHashMap::default();
        let (mut free, mut registers, mut steps) = (Vec::new(), 0, Vec::new());
        for (index, group) in groups.iter().enumerate() {
            let kept: Vec<_> =
                group.makes.iter().copied().filter(|id| last_reader[id] > index).collect();
            for &id in &kept {
                let planes = (0..order.entries[id].node.planes).map(|_| {
                    free.pop().unwrap_or_else(|| {
                        registers += 1;
                        registers - 1
                    })
                });
                held.insert(id, planes.collect());
            }
            let split = |&id: &NodeId| order.entries[id].split_inputs();
            let whole: Vec<_> = group.makes.iter().flat_map(|id| split(id).0).copied().collect();
            let (action, pages, inputs) = match group.work {
                GroupWork::Load => (Action::Load, &group.makes[..], &[][..]),
                GroupWork::Native(kernel) => {
                    (Action::Native(kernel), &whole[..], split(&group.makes[0]).1)
                }
                GroupWork::Fused => (fuse(order, group, &kept, size), &whole[..], &group.reads[..]),
            };
            let planes = |ids: &[NodeId]| ids.iter().flat_map(|id| &held[id]).copied().collect();
            let pages = pages.to_vec();
            steps.push(Step { action, pages, inputs: planes(inputs), outputs: planes(&kept) });
            let spent = group.reads.iter().filter(|&id| last_reader[id] == index);
            free.extend(spent.filter_map(|id| held.remove(id)).flatten());
        }
        Self { steps, result: held[&last].clone(), registers, size, simd: strategy.simd }
    }

    #[cfg(test)]
    pub fn programs(&self) -> usize {
        self.steps.iter().filter(|step| matches!(step.action, Action::Fused { .. })).count()
    }

    pub fn planes(&self) -> usize {
        self.result.len()
    }

    pub fn scratch_bytes(&self) -> usize {
        self.registers * size_of::<Tile>()
    }

    pub fn scratch(&self) -> Scratch {
        let tile = |_| Some(Box::new(Tile([[0.0; TILE_WIDTH]; TILE_HEIGHT])));
        Scratch((0..self.registers).map(tile).collect())
    }

    /// Computes the first `rows` rows of the tile at `[x, y]`, and gives its planes.
    pub fn tile<'s>(
        &'s self,
        [x, y]: [usize; 2],
        rows: usize,
        pages: &[Option<Arc<Page>>],
        scratch: &'s mut Scratch,
        context: &Context,
    ) -> Result<impl Iterator<Item = &'s Tile>, Failure> {
        for step in &self.steps {
            context.check()?;
            let mut out: Vec<_> =
                step.outputs.iter().filter_map(|&r| scratch.0[r].take()).collect();
            let tiles: Vec<_> = scratch.tiles(&step.inputs).collect();
            let pages: Vec<_> = step.pages.iter().filter_map(|&id| pages[id].as_deref()).collect();
            let task = TileTask { size: self.size, x, y, rows, pages: &pages, tiles: &tiles };
            step.action.run(self.simd, &task, &mut out);
            for (&register, tile) in step.outputs.iter().zip(out) {
                scratch.0[register] = Some(tile);
            }
        }
        Ok(scratch.tiles(&self.result))
    }
}

/// One thread's tiles. A step takes its outputs out while it writes them.
pub(super) struct Scratch(Vec<Option<Box<Tile>>>);

impl Scratch {
    fn tiles(&self, registers: &[Register]) -> impl Iterator<Item = &Tile> {
        registers.iter().filter_map(|&register| self.0[register].as_deref())
    }
}

impl Action<'_> {
    fn run(&self, simd: Simd, task: &TileTask, out: &mut [Box<Tile>]) {
        match self {
            Self::Load => {
                for (plane, tile) in out.iter_mut().enumerate() {
                    for (y, row) in tile.0[..task.rows].iter_mut().enumerate() {
                        task.pages[0].read(plane, [task.x, task.y + y], row);
                    }
                }
            }
            Self::Native(kernel) => kernel.run(simd, task, out),
            Self::Fused { kernel, uniforms, corner } => {
                let mut uniforms = uniforms.clone();
                uniforms.set_int(corner[0], task.x as i32);
                uniforms.set_int(corner[1], task.y as i32);
                let inputs: Vec<_> =
                    task.tiles.iter().map(|tile| tile.0[..task.rows].as_flattened()).collect();
                let mut outputs: Vec<_> =
                    out.iter_mut().map(|tile| tile.0[..task.rows].as_flattened_mut()).collect();
                let planes = task.pages.iter().flat_map(|page| &page.planes);
                let buffers: Vec<_> = planes.map(Vec::as_slice).collect();
                kernel.run_rows(TILE_WIDTH, &uniforms, &inputs, &buffers, &mut outputs);
            }
        }
    }
}

/// Builds one program of a run of per-pixel nodes. Only the `kept` ones reach memory.
fn fuse(order: &Order, group: &Group, kept: &[NodeId], size: Size) -> Action<'static> {
    let builder = Builder::new();
    let ((left, left_slot), (top, top_slot)) =
        (builder.uniform_int_slot(), builder.uniform_int_slot());
    let site = Site::new(&builder, [left + builder.column(), top + builder.row()], size);

    let mut pixels = FxHashMap::default();
    for &id in &group.reads {
        pixels.insert(id, Pixel::input(&builder, order.entries[id].node.planes));
    }
    for &id in &group.makes {
        let entry = &order.entries[id];
        if let Work::Pixels { program, .. } = &entry.node.work {
            let (whole, tiled) = entry.split_inputs();
            let site = site.with_pages(whole.iter().map(|&page| order.entries[page].node));
            let inputs: Vec<_> = tiled.iter().map(|input| pixels[input].clone()).collect();
            pixels.insert(id, program(&site, &inputs));
        }
    }
    let outputs: Vec<_> = kept.iter().flat_map(|id| pixels[id].planes()).copied().collect();
    let kernel = Kernel::cached(&builder.finish(&outputs));
    Action::Fused { kernel, uniforms: builder.uniforms(), corner: [left_slot, top_slot] }
}
