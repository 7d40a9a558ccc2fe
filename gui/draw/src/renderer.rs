//! Runs the stages of a frame, and shares them out among threads.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::area::Area;
use crate::damage::{CELL_HEIGHT, Damage, PixelRect};
use crate::glyphs::{GlyphCache, GlyphMask};
use crate::job::Batch;
use crate::place::place;
use crate::raster::{Canvas, Frame};
use crate::{Color, Element, Elements};

/// The pixels to draw into.
pub struct Target<'a> {
    /// `0x00RRGGBB`, row by row from the top. Rows for which this is too short are not drawn.
    pub pixels: &'a mut [u32],
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
}

/// Settings for tests and comparisons. The defaults are right for an application.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Options {
    /// Uses the portable rasteriser even where AVX2 is present. The pixels are the same.
    pub portable: bool,
    /// Weighs the soft edges of text by their light instead of by their sRGB numbers.
    pub text_gamma: bool,
}

impl Default for Options {
    fn default() -> Options {
        Options { portable: false, text_gamma: true }
    }
}

/// More threads than this gain little on a screenful of pixels.
const MAX_DEFAULT_THREADS: usize = 8;

/// With fewer damaged pixels, waking another thread takes longer than drawing.
const MIN_SHARED_PIXELS: u64 = 100_000;

/// How often the caller yields to helpers that are still at work before it goes to sleep. Waking
/// up again takes longer than their last task.
const PATIENCE: usize = 500;

/// For so many frames the caller draws alone once the helpers did next to nothing twice in a row.
/// Other work has their cores then, and waiting for them to wake up only adds to the frame.
const FRAMES_ALONE: u32 = 15;

/// Draws frames into one target, each time only where they differ from the one before.
///
/// It has threads of its own, so a frame never waits behind work on rayon's global pool.
pub struct Renderer {
    /// The threads beside the caller's.
    helpers: Option<ThreadPool>,
    /// How many more frames are drawn without them.
    frames_alone: u32,
    /// Whether they came too late for the last frame that they were called to.
    were_late: bool,
    options: Options,
    damage: Damage,
    glyphs: GlyphCache,
    batches: Vec<Batch>,
    /// One for each thread.
    canvases: Vec<Canvas>,
}

impl Default for Renderer {
    fn default() -> Renderer {
        Renderer::new()
    }
}

impl Renderer {
    /// A renderer with a thread for each core, up to eight.
    pub fn new() -> Renderer {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Renderer::with_threads(cores.min(MAX_DEFAULT_THREADS))
    }

    /// A renderer that draws on `threads` threads, of which the caller's is one.
    pub fn with_threads(threads: usize) -> Renderer {
        let pool = || {
            let builder = ThreadPoolBuilder::new().thread_name(|index| format!("draw {index}"));
            builder.num_threads(threads - 1).build().ok()
        };
        let helpers = (threads > 1).then(pool).flatten();
        let threads = 1 + helpers.as_ref().map_or(0, ThreadPool::current_num_threads);
        Renderer {
            helpers,
            frames_alone: 0,
            were_late: false,
            options: Options::default(),
            damage: Damage::default(),
            glyphs: GlyphCache::default(),
            batches: (0..4 * threads).map(|_| Batch::default()).collect(),
            canvases: (0..threads).map(|_| Canvas::default()).collect(),
        }
    }

    /// The same renderer with other options. Its next frame is drawn in full.
    pub fn with_options(mut self, options: Options) -> Renderer {
        self.options = options;
        self.invalidate();
        self
    }

    /// Has the next frame drawn in full, because the target no longer holds the last one.
    pub fn invalidate(&mut self) {
        self.damage.forget();
    }

    /// Draws `elements` from back to front on an opaque background, and returns what it redrew.
    ///
    /// The target must still hold the previous frame, unless its size changed or
    /// [`Renderer::invalidate`] was called.
    pub fn render(
        &mut self,
        target: Target,
        background: Color,
        elements: &[Element],
    ) -> Vec<PixelRect> {
        self.render_changes(target, background, elements)
    }

    /// Like [`Renderer::render`], but looks only at the elements that are said to have changed,
    /// and at those around them.
    pub fn render_changes(
        &mut self,
        target: Target,
        background: Color,
        elements: &(impl Elements + ?Sized),
    ) -> Vec<PixelRect> {
        let width = target.width as usize;
        let height =
            target.pixels.len().checked_div(width).unwrap_or(0).min(target.height as usize);
        if height == 0 {
            self.invalidate();
            return Vec::new();
        }
        let screen = Area { x0: 0, y0: 0, x1: width as i32, y1: height as i32 };
        let Renderer {
            helpers,
            frames_alone,
            were_late,
            options,
            damage,
            glyphs,
            batches,
            canvases,
        } = self;
        let visible = damage.survey(screen, background, elements);
        let rects = damage.rects();
        let pixels: u64 = rects.iter().map(|r| u64::from(r.width) * u64::from(r.height)).sum();
        if pixels == 0 {
            return rects;
        }
        let helpers =
            helpers.as_ref().filter(|_| pixels >= MIN_SHARED_PIXELS && *frames_alone == 0);
        *frames_alone = frames_alone.saturating_sub(1);
        let mut crew = Crew { helpers, canvases };

        let count = if helpers.is_some() { batches.len() } else { 1 };
        let shares = visible.chunks(visible.len().div_ceil(count).max(1));
        let batches = &mut batches[..shares.len()];
        crew.share(batches.iter_mut().zip(shares), |(batch, share), _| {
            batch.reset(height.div_ceil(CELL_HEIGHT));
            for visible in share {
                place(&visible.element, visible.outer, screen, batch);
            }
        });

        let mut masks = glyphs.reserve(batches.iter().flat_map(|batch| &batch.glyph_keys));
        crew.share(masks.iter_mut(), |(key, mask), _| *mask = GlyphMask::new(*key));
        glyphs.store(masks);

        let masks_of = |batch: &Batch| batch.glyph_keys.iter().map(|key| glyphs.get(key)).collect();
        let masks = batches.iter().map(masks_of).collect();
        let frame = Frame { width, background, batches, masks, options: *options };
        let bands = target.pixels[..width * height].chunks_mut(width * CELL_HEIGHT).enumerate();
        let all = bands.len();
        let own = crew.share(bands, |(band, pixels), canvas| {
            for span in damage.spans(band) {
                canvas.paint(&frame, span, pixels);
            }
        });
        if helpers.is_some() {
            let are_late = own > all - all / 8;
            *frames_alone = if are_late && *were_late { FRAMES_ALONE } else { 0 };
            *were_late = are_late;
        }
        rects
    }
}

/// The threads that work on this frame.
struct Crew<'a> {
    helpers: Option<&'a ThreadPool>,
    canvases: &'a mut [Canvas],
}

impl Crew<'_> {
    /// Has each thread take the next task until none is left. The caller starts at once, while
    /// the helpers are still waking up. Returns how many tasks the caller did.
    fn share<T>(
        &mut self,
        tasks: impl ExactSizeIterator<Item = T> + Send,
        work: impl Fn(T, &mut Canvas) + Sync,
    ) -> usize {
        let (own, others) = self.canvases.split_at_mut(1);
        let helpers = self.helpers.filter(|_| tasks.len() > 1);
        let tasks = Mutex::new(tasks);
        let next = || tasks.lock().unwrap_or_else(PoisonError::into_inner).next();
        let drain =
            |canvas: &mut Canvas| std::iter::from_fn(next).map(|task| work(task, canvas)).count();
        let at_work = AtomicUsize::new(others.len());
        match helpers {
            Some(pool) => pool.in_place_scope(|scope| {
                for canvas in others {
                    scope.spawn(|_| {
                        drain(canvas);
                        at_work.fetch_sub(1, Ordering::Relaxed);
                    });
                }
                let done = drain(&mut own[0]);
                for _ in (0..PATIENCE).take_while(|_| at_work.load(Ordering::Relaxed) > 0) {
                    std::thread::yield_now();
                }
                done
            }),
            None => drain(&mut own[0]),
        }
    }
}
