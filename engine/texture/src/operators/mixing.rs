//! The one rule by which filters mix pixels: colour counts by its alpha, and normals keep length 1.

use werkbank_jit::Float;

use crate::{
    Bitmap, Channels, Meaning,
    pixel::{Pixel, normalized, share},
};

pub(super) fn has_vectors(picture: &Bitmap) -> bool {
    picture.meaning() == Meaning::Normal && picture.channels() != Channels::Grey
}

/// Applies a filter to a form of the picture that can be averaged, and in which zero is nothing:
/// colour times its alpha, or how far normals are from flat.
pub(super) fn mixed(source: &Bitmap, filter: impl FnOnce(&Bitmap) -> Bitmap) -> Bitmap {
    if !has_vectors(source) {
        return weighted_by_alpha(source, filter);
    }
    let leaning = Bitmap::per_pixel(&[source], |_, inputs| {
        Pixel::from_parts(lean_of(&inputs[0]), inputs[0].alpha())
    });
    Bitmap::per_pixel(&[&filter(&leaning)], |_, inputs| {
        Pixel::from_parts(normal_of(inputs[0].rgb()), inputs[0].alpha())
    })
}

/// Applies a filter so that transparent pixels lend no colour to their neighbours.
fn weighted_by_alpha(source: &Bitmap, filter: impl FnOnce(&Bitmap) -> Bitmap) -> Bitmap {
    if !source.has_coverage() {
        return filter(source);
    }
    let premultiplied = Bitmap::per_pixel(&[source], |_, inputs| {
        inputs[0].map_color(|value| value * inputs[0].alpha_or_opaque())
    });
    Bitmap::per_pixel(&[&filter(&premultiplied)], |_, inputs| {
        inputs[0].map_color(|value| share(value, inputs[0].alpha_or_opaque()))
    })
}

/// Gives a mix of two normal maps the length 1 again. Any other mix stays as it is.
pub(super) fn renormalized(mix: Bitmap, parts: [&Bitmap; 2]) -> Bitmap {
    if !parts.into_iter().all(has_vectors) {
        return mix;
    }
    Bitmap::per_pixel(&[&mix], |_, inputs| {
        Pixel::from_parts(normal_of(lean_of(&inputs[0])), inputs[0].alpha())
    })
}

/// A normal map's vector, less that of a flat one.
pub(super) fn lean_of<'b>(normal: &Pixel<'b>) -> [Float<'b>; 3] {
    let [red, green, blue] = normal.rgb();
    [red * 2.0 - 1.0, green * 2.0 - 1.0, blue * 2.0 - 2.0]
}

pub(super) fn normal_of([right, up, out]: [Float<'_>; 3]) -> [Float<'_>; 3] {
    normalized([right, up, out + 1.0]).map(|part| part * 0.5 + 0.5)
}
