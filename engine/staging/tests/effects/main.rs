//! Effects and layers, against what can be worked out.

mod colors;
mod filters;
mod joining;
mod layers;
mod lens;
mod occlusion;
mod sheets;
mod targets;
mod tones;

use werkbank_graph::Color;
use werkbank_scene::Scene;
use werkbank_staging::Sprite;
use werkbank_tests::{Drawn, run};

/// Of the square pictures that are measured.
const SIDE: u32 = 128;

fn square(scene: &Scene) -> Drawn {
    Drawn::of(scene, [SIDE; 2])
}

fn lay(sprite: Sprite, source: Option<Scene>) -> Scene {
    run(sprite, (source, None, None, None))
}

fn flat(color: [f32; 4]) -> Scene {
    lay(Sprite { size: [100.0; 2], tint: Color(color), ..Sprite::default() }, None)
}

fn grey(level: f32) -> Scene {
    flat([level, level, level, 1.0])
}

/// A white square on black. Its middle and its side are in pixels.
fn spot(middle: [f32; 2], side: f32) -> Scene {
    let [position, size] = [middle, [side; 2]].map(|it| it.map(|it| it / SIDE as f32));
    lay(Sprite { position, size, ..Sprite::default() }, Some(grey(0.0)))
}

/// How the red light of a picture is spread, in pixels.
#[derive(Debug)]
struct Spread {
    sum: f32,
    middle: [f32; 2],
    variance: [f32; 2],
}

impl Spread {
    fn of(drawn: &Drawn) -> Self {
        let [width, height] = drawn.size;
        let total = |of: &dyn Fn([f32; 2]) -> f32| {
            let pixels = (0..width * height).map(|at| [at % width, at / width]);
            let light = |[x, y]: [u32; 2]| drawn.light_at(x, y)[0];
            pixels.map(|at| light(at) * of(at.map(|it| it as f32 + 0.5))).sum::<f32>()
        };
        let sum = total(&|_| 1.0);
        let middle = [0, 1].map(|axis| total(&|at| at[axis]) / sum);
        let variance = [0, 1].map(|axis| total(&|at| (at[axis] - middle[axis]).powi(2)) / sum);
        Self { sum, middle, variance }
    }
}

#[track_caller]
fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not {expected} ± {tolerance}");
}

/// To within a level, which dither may take.
#[track_caller]
fn assert_color(actual: [u8; 4], expected: [f32; 4]) {
    let is_near = actual.iter().zip(expected).all(|(&a, b)| (f32::from(a) - 255.0 * b).abs() < 1.3);
    assert!(is_near, "{actual:?} is not {:?}", expected.map(|it| 255.0 * it));
}
