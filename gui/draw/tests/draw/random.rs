//! Seeded scenes with every kind of primitive.

use fastrand::Rng;
use werkbank_draw::fonts::{Face, Shaper};
use werkbank_draw::kurbo::{BezPath, CubicBez, Point, Rect, TranslateScale, Vec2};
use werkbank_draw::{Axis, Color, DrawList, Element, Image, ImagePlacement, Stroke};

use crate::screen::{HEIGHT, WIDTH};

const ODD_NUMBERS: [f64; 14] = [
    f64::NAN,
    f64::INFINITY,
    f64::NEG_INFINITY,
    f64::MAX,
    f64::MIN,
    5e-324,
    1e-20,
    0.0,
    -1.0,
    3e9,
    -3e9,
    1e18,
    -1e25,
    1e200,
];

pub struct Dice {
    rng: Rng,
    shaper: Shaper,
    /// How often a number is one of [`ODD_NUMBERS`].
    pub oddness: f64,
}

/// An element that owns its list.
pub struct Thing {
    pub list: DrawList,
    pub transform: TranslateScale,
    pub clip: Rect,
    pub opacity: f64,
    pub snap: f64,
}

pub fn elements(things: &[Thing]) -> Vec<Element<'_>> {
    let borrowed = things.iter().map(|Thing { list, transform, clip, opacity, snap }| Element {
        list,
        transform: *transform,
        clip: *clip,
        opacity: *opacity,
        snap: *snap,
    });
    borrowed.collect()
}

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice { rng: Rng::with_seed(seed), shaper: Shaper::new(), oddness: 0.0 }
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.rng.usize(..count)
    }

    pub fn pick<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        choices[self.below(N)]
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        match self.rng.f64() < self.oddness {
            true => self.pick(ODD_NUMBERS),
            false => low + (high - low) * self.rng.f64(),
        }
    }

    /// Up to `largest`, and often far smaller.
    pub fn size(&mut self, largest: f64) -> f64 {
        self.between(0.0, largest) * self.pick([1.0, 1.0, 0.2, 0.02])
    }

    pub fn point(&mut self) -> Point {
        Point::new(self.between(-20.0, WIDTH as f64), self.between(-20.0, HEIGHT as f64))
    }

    pub fn rect(&mut self) -> Rect {
        let Point { x, y } = self.point();
        Rect::new(x, y, x + self.size(150.0), y + self.size(100.0))
    }

    pub fn curve(&mut self) -> CubicBez {
        CubicBez::new(self.point(), self.point(), self.point(), self.point())
    }

    fn color(&mut self) -> Color {
        Color::hex(self.rng.u32(..)).with_alpha(self.pick([1.0, 1.0, 1.0, 0.6, 0.0]))
    }

    fn path(&mut self) -> BezPath {
        let mut path = BezPath::new();
        path.move_to(self.point());
        for _ in 0..self.below(5) {
            match self.below(5) {
                0 => path.move_to(self.point()),
                1 => path.line_to(self.point()),
                2 => path.quad_to(self.point(), self.point()),
                3 => path.curve_to(self.point(), self.point(), self.point()),
                _ => path.close_path(),
            }
        }
        path
    }

    fn image(&mut self) -> Image {
        let (width, height) = (self.pick([1, 3, 40, 131]), self.pick([1, 2, 37, 90]));
        let mut rgba = vec![0; (width * height * 4) as usize];
        self.rng.fill(&mut rgba);
        if self.rng.bool() {
            rgba.iter_mut().skip(3).step_by(4).for_each(|alpha| *alpha = 255);
        }
        Image::from_rgba8(width, height, &rgba)
    }

    fn primitive(&mut self, list: &mut DrawList) {
        let (rect, color) = (self.rect(), self.color());
        match self.below(13) {
            0 => list.rect(rect, color),
            1 => {
                list.rect(rect, color);
                list.rect(rect + Vec2::new(rect.width(), 0.0), self.color());
            }
            2 => list.rounded(rect, self.size(30.0), color),
            3 => list.bordered(rect, self.size(30.0), color, self.size(12.0), self.color()),
            4 => list.shadow(rect, self.size(20.0), self.size(20.0), color),
            5 => list.gradient(
                rect,
                self.pick([Axis::Horizontal, Axis::Vertical]),
                color,
                self.color(),
            ),
            6 => {
                let y = self.pick([rect.y0, rect.y1]);
                list.line(rect.origin(), Point::new(rect.x1, y), self.size(6.0), color);
            }
            7 => list.spline(self.curve(), self.size(40.0), color),
            8 => list.fill_path(&self.path(), color),
            9 => {
                let dash =
                    self.rng.bool().then(|| [self.between(0.0, 20.0), self.between(3.0, 20.0)]);
                list.stroke_path(&self.path(), Stroke { width: self.size(30.0), dash }, color);
            }
            10 => {
                let face = self.pick([Face::Regular, Face::Mono]);
                let line = self.shaper.shape("Égal, jQ 42", face);
                list.text(&line, self.point(), self.size(160.0), color);
            }
            11 => {
                let [x0, y0, x1, y1] = [(); 4].map(|()| self.between(-0.1, 1.1));
                let radius = self.size(20.0) * self.pick([0.0, 1.0]);
                let opacity = self.between(0.3, 2.0);
                let source = Rect::new(x0, y0, x1, y1);
                list.image(&self.image(), ImagePlacement { dest: rect, source, radius, opacity });
            }
            _ => list.set_clip(self.rng.bool().then_some(rect)),
        }
    }

    pub fn thing(&mut self) -> Thing {
        let mut list = DrawList::default();
        for _ in 0..=self.below(4) {
            self.primitive(&mut list);
        }
        let shift = Vec2::new(self.between(-20.0, 20.0), self.between(-20.0, 20.0));
        Thing {
            list,
            transform: TranslateScale::new(shift, self.between(0.3, 2.0)),
            clip: if self.below(3) == 0 { self.rect() } else { Rect::new(-1e4, -1e4, 1e4, 1e4) },
            opacity: self.between(0.2, 4.0),
            snap: self.between(-1.0, 2.0),
        }
    }

    pub fn things(&mut self, count: usize) -> Vec<Thing> {
        (0..count).map(|_| self.thing()).collect()
    }
}
