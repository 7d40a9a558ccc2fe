//! The operators and the planner, through the public API, against formulas.

mod color;
mod compression;
mod filters;
mod generators;
mod grading;
mod masks;
mod materials;
mod neighbours;
mod outlines;
mod output;
mod patterns;
mod reliefs;
mod scale;
mod space;
mod stamping;

use werkbank_graph::{Cache, Code, Context, Job, Operator};
use werkbank_texture::{Bitmap, Formula, Size};

fn with_context<R>(work: impl FnOnce(&Context) -> R) -> R {
    work(&Context::new(&Cache::new(0), &Job::default()))
}

fn make<T: Operator>(operator: T, inputs: T::Inputs) -> T::Outputs {
    with_context(|context| operator.evaluate(inputs, context)).unwrap()
}

fn formula(code: &str) -> Bitmap {
    make(Formula { code: Code::new(code), ..Formula::default() }, (None, None, None, None))
}

fn planes(bitmap: &Bitmap, size: [u32; 2]) -> Vec<Vec<f32>> {
    with_context(|context| bitmap.sample(Size::new(size)?, context)).unwrap().planes().to_vec()
}

fn grey(bitmap: &Bitmap, size: [u32; 2]) -> Vec<f32> {
    let [plane] = planes(bitmap, size).try_into().expect("one plane");
    plane
}

/// The channels of a picture that is the same all over.
fn pixel(bitmap: &Bitmap) -> Vec<f32> {
    planes(bitmap, [1, 1]).concat()
}

fn mean(values: impl IntoIterator<Item = f32>) -> f32 {
    let (sum, count) =
        values.into_iter().fold((0.0, 0.0), |(s, n), it| (s + f64::from(it), n + 1.0));
    (sum / count) as f32
}

#[track_caller]
fn assert_close(actual: &[f32], expected: &[f32], tolerance: f32) {
    assert_eq!(actual.len(), expected.len());
    for (index, (actual, expected)) in actual.iter().zip(expected).enumerate() {
        assert!((actual - expected).abs() <= tolerance, "at {index}: {actual}, not {expected}");
    }
}
