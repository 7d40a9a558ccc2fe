//! Frames side by side in one picture. They wait in a scratch file, so that memory holds only the
//! rows that are being written.

use std::{
    hash::{Hash, Hasher},
    io::{self, Read, Seek, SeekFrom, Write},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use werkbank_graph::{Context, Failure, Key};

use crate::{
    bands::Bands,
    bitmap::{Bitmap, Meaning},
    kernels::{TILE_WIDTH, Tile, TileKernel, TileTask},
    page::Size,
};

const SAMPLE_BYTES: usize = size_of::<f32>();

/// Where the host keeps frames, such as a temporary file.
pub trait Scratch: Read + Write + Seek + Send + 'static {}

impl<T: Read + Write + Seek + Send + 'static> Scratch for T {}

/// Cells in rows from the top left. Those without a frame are 0 in every channel.
#[derive(Clone)]
pub struct SpriteSheet {
    cell: Size,
    columns: usize,
    frames: Vec<Option<Frame>>,
    /// The bytes that the frames take.
    length: u64,
    meaning: Meaning,
    key: Key,
    store: Arc<Mutex<Store>>,
}

/// Its rows lie one after the other, with the planes of a pixel together.
#[derive(Clone, Copy)]
struct Frame {
    start: u64,
    planes: usize,
}

struct Store {
    scratch: Box<dyn Scratch>,
    /// Why a read failed, which a kernel cannot report.
    fault: Option<io::Error>,
}

impl SpriteSheet {
    /// The size of a sheet of `count` cells, unless that is past the limit.
    pub fn size_of(cell: [u32; 2], columns: u32, count: u32) -> Result<[u32; 2], Failure> {
        let rows = count.div_ceil(columns.max(1));
        let size = [cell[0].saturating_mul(columns), cell[1].saturating_mul(rows)];
        Size::new(size).map(|_| size)
    }

    /// A sheet without frames.
    pub fn new(cell: [u32; 2], columns: u32, scratch: impl Scratch) -> Result<Self, Failure> {
        Ok(Self {
            cell: Size::new(cell)?,
            columns: columns.max(1) as usize,
            frames: Vec::new(),
            length: 0,
            meaning: Meaning::Data,
            key: Key::of((cell, columns)),
            store: Arc::new(Mutex::new(Store { scratch: Box::new(scratch), fault: None })),
        })
    }

    /// Computes the next frame.
    pub fn push(&mut self, bitmap: &Bitmap, context: &Context) -> Result<(), Failure> {
        let (cell, planes) = (self.cell, bitmap.node.planes);
        let bands = Bands::new(bitmap, cell, context)?;
        self.store().scratch.seek(SeekFrom::Start(self.length))?;
        for page in bands.all() {
            let page = page?;
            let pixel = |at| page.planes.iter().map(move |it: &Vec<f32>| f32::to_le_bytes(it[at]));
            let samples: Vec<_> = (0..page.size.pixels()).flat_map(pixel).collect();
            self.store().scratch.write_all(samples.as_flattened())?;
        }
        self.frames.push(Some(Frame { start: self.length, planes }));
        self.length += (planes * cell.plane_bytes()) as u64;
        (self.key, self.meaning) = (self.key.with(bitmap.key()), bitmap.meaning());
        Ok(())
    }

    /// Leaves the next cell empty.
    pub fn skip(&mut self) {
        self.frames.push(None);
        self.key = self.key.with("empty");
    }

    /// The sheet as a picture, which is right only at its [own size](Self::size_of). Call
    /// [`Self::check`] after sampling it.
    pub fn bitmap(&self) -> Result<Bitmap, Failure> {
        let cell = [self.cell.width, self.cell.height].map(|side| side as u32);
        let size = Self::size_of(cell, self.columns as u32, self.frames.len() as u32)?;
        let planes = self.frames.iter().flatten().map(|frame| frame.planes).max().unwrap_or(1);
        Ok(Bitmap::per_tile(&[], planes, self.clone()).with_meaning(self.meaning).with_size(size))
    }

    /// Fails if a frame could not be read back.
    pub fn check(&self) -> Result<(), Failure> {
        self.store().fault.take().map_or(Ok(()), |fault| Err(fault.into()))
    }

    fn store(&self) -> MutexGuard<'_, Store> {
        self.store.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Fills `out` with the samples of a frame from one of its pixels on.
    fn read(&self, frame: Frame, [x, y]: [usize; 2], out: &mut [[u8; SAMPLE_BYTES]]) {
        let offset = (y * self.cell.width + x) * frame.planes * SAMPLE_BYTES;
        let Store { scratch, fault } = &mut *self.store();
        let sought = scratch.seek(SeekFrom::Start(frame.start + offset as u64));
        if let Err(error) = sought.and_then(|_| scratch.read_exact(out.as_flattened_mut())) {
            *fault = Some(error);
        }
    }
}

impl Hash for SpriteSheet {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

impl TileKernel for SpriteSheet {
    fn fill(&self, task: &TileTask, out: &mut [Box<Tile>]) {
        let Size { width, height } = self.cell;
        let end = (task.x + TILE_WIDTH).min(self.columns * width);
        let mut samples = [[0; SAMPLE_BYTES]; 4 * TILE_WIDTH];
        for (row, y) in (task.y..task.y + task.rows).enumerate() {
            out.iter_mut().for_each(|tile| tile.0[row].fill(0.0));
            let mut x = task.x;
            while x < end {
                let length = (width - x % width).min(end - x);
                if let Some(&Some(frame)) = self.frames.get(y / height * self.columns + x / width) {
                    let samples = &mut samples[..length * frame.planes];
                    self.read(frame, [x % width, y % height], samples);
                    for (plane, tile) in out.iter_mut().enumerate() {
                        let pixels = samples.chunks_exact(frame.planes);
                        for (value, pixel) in tile.0[row][x - task.x..].iter_mut().zip(pixels) {
                            *value = widened(pixel, plane);
                        }
                    }
                }
                x += length;
            }
        }
    }
}

/// One plane of a pixel that may be grey, or lack alpha, where other frames do not.
fn widened(pixel: &[[u8; SAMPLE_BYTES]], plane: usize) -> f32 {
    match pixel.get(plane) {
        None if plane == 3 => 1.0,
        sample => f32::from_le_bytes(*sample.unwrap_or(&pixel[0])),
    }
}
