//! The documents that are measured.

use werkbank_document::{Document, Guid};
use werkbank_graph::{AnyObject, Cache, Context, Evaluator, Job, Snapshot, Source, Target};
use werkbank_texture::{Bitmap, Size};

pub const SIDE: u32 = 1024;
pub const RGB: &str = "'texture.formula'\ncode = '[u, v, fract(u * v * 40)]'";
pub const RGBA: &str = "'texture.formula'\ncode = '[u, v, fract(u * v * 40), fract(u * 9 + v)]'";

/// Ten colour operators, each with its parameters.
pub const COLOR: [&str; 10] = [
    "'texture.levels'\nrange = [0.05, 0.95]",
    "'texture.curves'",
    "'texture.hscb'\nhue = 40\nsaturation = 0.8",
    "'texture.color_balance'\nmidtones = [0.1, 0, -0.1]",
    "'texture.invert'",
    "'texture.matrix'\nred = [0.8, 0.2, 0, 0]",
    "'texture.posterize'\nsteps = 40",
    "'texture.threshold'\nsoftness = 0.9",
    "'texture.colorize'",
    "'texture.levels'\noutput = [0.1, 0.9]",
];

pub fn plane_bytes(planes: usize) -> usize {
    planes * (SIDE * SIDE) as usize * size_of::<f32>()
}

/// Each operator is a kind in quotes and further lines, and takes the one before it.
pub fn document(first: &str, others: &[&str]) -> Document {
    let mut body = format!("[graph]\nroot = 'o{}'\n[op.o0]\nkind = {first}\n", others.len());
    for (before, operator) in others.iter().enumerate() {
        body += &format!("[op.o{}]\nkind = {operator}\nin.source = 'o{before}'\n", before + 1);
    }
    Document::with_body(Guid::from_bytes([7; 16]), "Bench", "texture", "bitmap", &body)
        .expect("a valid body")
}

pub fn object(snapshot: &Snapshot, document: Guid) -> AnyObject {
    let (cache, job) = (Cache::default(), Job::default());
    Evaluator::new(&werkbank_catalog::registry(), snapshot)
        .evaluate(&Target::root(document), 0.0, &Context::new(&cache, &job))
        .expect("a sound document")
}

pub fn chain(first: &str, others: &[&str]) -> Bitmap {
    let document = document(first, others);
    let guid = document.header().guid;
    let snapshot = Snapshot::default().with(Source::new("bench.frd", document));
    object(&snapshot, guid).downcast::<Bitmap>().expect("a bitmap").clone()
}

pub fn sample(bitmap: &Bitmap, context: &Context) {
    bitmap.sample(Size::new([SIDE; 2]).expect("a size"), context).expect("pixels");
}
