//! Tests that run over everything the catalog lists, through documents.

mod baking;
mod code;
mod documents;
mod meshes;
mod operators;
mod pictures;
mod reference;
mod scenes;

use std::sync::Arc;

use werkbank_document::Document;
use werkbank_graph::{
    AnyObject, Cache, Context, EvaluationError, Evaluator, Job, Snapshot, Source, Target,
};
use werkbank_texture::{Bitmap, Page, Size};

fn with_context<R>(work: impl FnOnce(&Context) -> R) -> R {
    work(&Context::new(&Cache::new(0), &Job::default()))
}

/// A texture document with this body.
fn document(body: &str) -> Document {
    let header = "format = 1\nguid = \"5d1f6c0e-2b7a-4c39-9e44-0a8f3b6d7c21\"\nname = \"Test\"\n\
                  app = \"texture\"\nobject = \"bitmap\"\n";
    Document::parse(format!("{header}{body}").as_bytes())
        .unwrap_or_else(|it| panic!("{it}\n{body}"))
}

/// The object of the first document, which may link to the others.
fn object(documents: &[Document], time: f32) -> Result<AnyObject, EvaluationError> {
    let source = |it: &Document| Source::new(&format!("{}.frd", it.header().name), it.clone());
    let snapshot = Snapshot::from_iter(documents.iter().map(source));
    let mut evaluator = Evaluator::new(&werkbank_catalog::registry(), &snapshot);
    with_context(|it| evaluator.evaluate(&Target::root(documents[0].header().guid), time, it))
}

fn evaluate(document: &Document) -> Bitmap {
    evaluate_among(std::slice::from_ref(document), 0.0)
}

fn evaluate_among(documents: &[Document], time: f32) -> Bitmap {
    let object = object(documents, time);
    let object = object.unwrap_or_else(|error| panic!("{error}\n{}", documents[0].to_text()));
    object.downcast::<Bitmap>().expect("a bitmap").clone()
}

fn sample(bitmap: &Bitmap, size: [u32; 2]) -> Arc<Page> {
    with_context(|context| bitmap.sample(Size::new(size)?, context)).unwrap()
}

/// A square plane scaled down to `side`, with its values clamped as a file would have them.
fn shrink(plane: &[f32], side: usize) -> Vec<f32> {
    let (full, mut small) = (plane.len().isqrt(), vec![0.0; side * side]);
    let factor = full / side;
    for (index, value) in plane.iter().enumerate() {
        small[index / full / factor * side + index % full / factor] +=
            value.clamp(0.0, 1.0) / (factor * factor) as f32;
    }
    small
}

fn mean_difference(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).sum::<f32>() / a.len() as f32
}

/// Whether the step across each edge of a square plane is like the steps inside it.
fn tiles(plane: &[f32]) -> bool {
    let side = plane.len().isqrt();
    [(1, side), (side, 1)].into_iter().all(|(along, across)| {
        let line =
            |n: usize| (0..side).map(|i| plane[n % side * across + i * along]).collect::<Vec<_>>();
        let step = |n: usize| mean_difference(&line(n), &line(n + 1));
        step(side - 1) <= 1.3 * (0..side - 1).map(step).fold(0.0, f32::max)
    })
}
