//! Thin curves that taper to both ends, strewn at random.

use werkbank_graph::Failure;

use super::{
    Number, PageKernel, PageTask,
    drawing::bytes_for,
    random::Random,
    strokes::{self, Stroke},
};
use crate::{
    operators::direction,
    page::{Page, Size},
};

/// A scratch is drawn as up to this many straight strokes.
const MOST_PIECES: usize = 32;

/// Lengths are fractions of the width, and angles are degrees.
#[derive(Hash)]
pub(crate) struct ScratchKernel {
    pub count: usize,
    pub length: Number,
    pub width: Number,
    pub angle: Number,
    pub angle_jitter: Number,
    pub curvature: Number,
    pub size_jitter: Number,
    pub seed: i32,
}

impl ScratchKernel {
    fn scratch(&self, index: usize, size: Size) -> impl Iterator<Item = Stroke> {
        let random = Random::new(self.seed, 170).at(index);
        let [u, v, turn, bend, shorter, thinner, fainter, lean] =
            std::array::from_fn(|purpose| random.at(purpose).unit());
        let varied = |chance: f32| 1.0 - chance * self.size_jitter.0;
        let scale = size.width as f32;
        let half = self.length.0 * varied(shorter) * scale / 2.0;
        let radius = self.width.0 * varied(thinner) * scale / 2.0;
        let bow = (bend * 2.0 - 1.0) * self.curvature.0 * half * 0.6;
        let [right, up] = direction(self.angle.0 + (2.0 * turn - 1.0) * self.angle_jitter.0);
        let (middle, brightness) = ([u * scale, v * size.height as f32], varied(fainter));

        // Enough pieces to follow the taper, and the curve within a tenth of a pixel.
        let pieces = ((bow.abs() * 10.0).sqrt().ceil() as usize).clamp(6, MOST_PIECES);
        let point = move |piece: usize| {
            let at = piece as f32 / pieces as f32 * 2.0 - 1.0;
            let (along, aside) = (at * half, at * at * bow);
            let place =
                [middle[0] + along * right + aside * up, middle[1] - along * up + aside * right];
            // A blade bites faster than it lets go, so the widest part lies off the middle.
            let skewed = at + (lean - 0.5) * 0.8 * (1.0 - at * at);
            (place, radius * (1.0 - skewed * skewed))
        };
        (0..pieces).map(move |piece| {
            let (from, to) = (point(piece), point(piece + 1));
            Stroke { ends: [from.0, to.0], radii: [from.1, to.1], brightness }
        })
    }
}

impl PageKernel for ScratchKernel {
    fn working_bytes(&self, size: Size) -> usize {
        let span = 2.0 * self.length.0 + MOST_PIECES as f32 * self.width.0;
        bytes_for::<Stroke>(
            self.count * MOST_PIECES,
            self.count * (span * size.width as f32) as usize,
        )
    }

    fn run(&self, task: &PageTask) -> Result<Page, Failure> {
        let pieces = (0..self.count).flat_map(|index| self.scratch(index, task.size));
        strokes::draw(&Vec::from_iter(pieces), task)
    }
}
