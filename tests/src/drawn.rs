//! Scenes that are built of operators and drawn, without the executable.

use std::sync::LazyLock;

use werkbank_graph::{Cache, Context, Job, Operator};
use werkbank_render::{Counts, Frame};
use werkbank_scene::Scene;

use crate::compare_with_golden;

/// One with a cache that all tests of a program share.
pub fn context() -> Context<'static> {
    static SHARED: LazyLock<(Cache, Job)> = LazyLock::new(Default::default);
    Context::new(&SHARED.0, &SHARED.1)
}

/// What an operator makes of its inputs.
#[track_caller]
pub fn run<T: Operator>(operator: T, inputs: T::Inputs) -> T::Outputs {
    operator.evaluate(inputs, &context()).expect(T::KIND)
}

/// A picture of a scene.
#[derive(Clone, Debug)]
pub struct Drawn {
    /// In pixels.
    pub size: [u32; 2],
    /// sRGB with straight alpha, in rows from the top.
    pub pixels: Vec<[u8; 4]>,
    /// What it took.
    pub counts: Counts,
}

impl Drawn {
    /// By the scene's own cameras.
    #[track_caller]
    pub fn of(scene: &Scene, size: [u32; 2]) -> Self {
        let rendered = Frame::of(scene, size).take(&context()).expect("a picture");
        Self { size, pixels: rendered.pixels.as_chunks().0.into(), counts: rendered.counts }
    }

    /// Counted from the top left.
    pub fn at(&self, x: u32, y: u32) -> [u8; 4] {
        self.pixels[(y * self.size[0] + x) as usize]
    }

    /// The pixel's linear red, green and blue.
    pub fn light_at(&self, x: u32, y: u32) -> [f32; 3] {
        let [red, green, blue, _] = self.at(x, y).map(|level| f32::from(level) / 255.0);
        [red, green, blue]
            .map(|it| if it <= 0.04045 { it / 12.92 } else { ((it + 0.055) / 1.055).powf(2.4) })
    }

    /// Pictures of one size side by side, so many in a row.
    pub fn sheet(pictures: &[Self], columns: usize) -> Self {
        let [width, height] = pictures[0].size;
        let size = [width * columns as u32, height * pictures.len().div_ceil(columns) as u32];
        let pixel = |at: u32| {
            let (x, y) = (at % size[0], at / size[0]);
            let picture = pictures.get((y / height) as usize * columns + (x / width) as usize);
            picture.map_or([0; 4], |it| it.at(x % width, y % height))
        };
        Self {
            size,
            pixels: (0..size[0] * size[1]).map(pixel).collect(),
            counts: Counts::default(),
        }
    }

    /// Over black, as a PNG file.
    pub fn png(&self) -> Vec<u8> {
        let over_black = |&[r, g, b, a]: &[u8; 4]| {
            [r, g, b].map(|it| (u32::from(it) * u32::from(a) / 255) as u8)
        };
        let (rgb, mut file) = (Vec::from_iter(self.pixels.iter().flat_map(over_black)), Vec::new());
        let mut encoder = png::Encoder::new(&mut file, self.size[0], self.size[1]);
        encoder.set_color(png::ColorType::Rgb);
        encoder
            .write_header()
            .and_then(|mut it| it.write_image_data(&rgb))
            .expect("a valid picture");
        file
    }

    /// Fails unless it looks like `screenshots/scenes/<name>.png`.
    #[track_caller]
    pub fn assert_golden(&self, name: &str) {
        if let Err(fault) = compare_with_golden(&format!("scenes/{name}.png"), &self.png()) {
            panic!("{fault}");
        }
    }
}
