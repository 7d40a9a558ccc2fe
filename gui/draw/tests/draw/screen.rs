//! A target with its renderer, and ways to measure what is on it.

use werkbank_draw::kurbo::{Point, Rect, TranslateScale};
use werkbank_draw::{Color, DrawList, Element, Options, PixelRect, Renderer, Target};

/// Neither is a multiple of a vector, a cell or a band.
pub const WIDTH: usize = 203;
pub const HEIGHT: usize = 110;

pub struct Screen {
    pub renderer: Renderer,
    pub pixels: Vec<u32>,
    pub width: usize,
}

impl Screen {
    pub fn new() -> Screen {
        Screen::with(Options::default())
    }

    pub fn with(options: Options) -> Screen {
        let renderer = Renderer::with_threads(1).with_options(options);
        Screen { renderer, pixels: vec![0xdead_beef; WIDTH * HEIGHT], width: WIDTH }
    }

    /// A fresh screen that shows one element, with text gamma off so that green is coverage.
    pub fn showing(element: Element) -> Screen {
        let mut screen = Screen::with(Options { text_gamma: false, ..Options::default() });
        screen.draw(&[element]);
        screen
    }

    /// Draws on black.
    pub fn draw(&mut self, elements: &[Element]) -> Vec<PixelRect> {
        let (width, height) = (self.width as u32, (self.pixels.len() / self.width) as u32);
        let target = Target { pixels: &mut self.pixels, width, height };
        self.renderer.render(target, Color::BLACK, elements)
    }

    pub fn at(&self, x: usize, y: usize) -> u32 {
        self.pixels[y * self.width + x]
    }

    /// Each pixel's square, and its green from 0 to 1.
    pub fn greens(&self) -> impl Iterator<Item = (Rect, f64)> {
        self.pixels.iter().enumerate().map(|(index, pixel)| {
            let corner = ((index % self.width) as f64, (index / self.width) as f64);
            (Rect::from_origin_size(corner, (1.0, 1.0)), f64::from(pixel >> 8 & 0xff) / 255.0)
        })
    }

    /// The area that white covers.
    pub fn ink(&self) -> f64 {
        self.greens().map(|(_, green)| green).sum()
    }

    /// The largest difference in green from what `truth` gives for a pixel's square.
    pub fn worst_error(&self, truth: impl Fn(Rect) -> f64) -> f64 {
        self.greens().map(|(pixel, green)| (green - truth(pixel)).abs()).fold(0.0, f64::max)
    }

    /// Fails with the first pixel that differs.
    pub fn assert_equals(&self, other: &Screen, case: u64) {
        if let Some(index) = self.pixels.iter().zip(&other.pixels).position(|(a, b)| a != b) {
            let (x, y) = (index % self.width, index / self.width);
            panic!("case {case}, pixel {x}, {y}: {:06x} and {:06x}", self.at(x, y), other.at(x, y));
        }
    }
}

/// A list as it is: not moved, clipped, faded or snapped.
pub fn plain(list: &DrawList) -> Element<'_> {
    let clip = Rect::new(-1e9, -1e9, 1e9, 1e9);
    Element { list, transform: TranslateScale::default(), clip, opacity: 1.0, snap: 0.0 }
}

pub fn list_of(build: impl FnOnce(&mut DrawList)) -> DrawList {
    let mut list = DrawList::default();
    build(&mut list);
    list
}

/// The share of a pixel in which `inside` holds, counted on a grid of 16 by 16.
pub fn sampled(pixel: Rect, inside: impl Fn(Point) -> bool) -> f64 {
    let offset = |step: u32| (f64::from(step) + 0.5) / 16.0;
    let hits = (0..256).filter(|n| inside(pixel.origin() + (offset(n % 16), offset(n / 16))));
    hits.count() as f64 / 256.0
}

/// The same for a shape given by its signed distance, which spares most pixels the counting.
pub fn sampled_by_distance(pixel: Rect, distance: impl Fn(Point) -> f64) -> f64 {
    match distance(pixel.center()) {
        far if far > 0.71 => 0.0,
        deep if deep < -0.71 => 1.0,
        _ => sampled(pixel, |point| distance(point) < 0.0),
    }
}
