//! A picture that shows how UVs lie.

use werkbank_graph::{Failure, Key};
use werkbank_mesh::glam::{Vec2, Vec3};
use werkbank_scene::Texture;
use werkbank_texture::{Bitmap, Edges, Meaning, StoredPixels};

/// The width and height of the [`checker`].
pub const CHECKER_SIDE: u32 = 512;
const CELLS: f32 = 8.0;
/// At the top left, top right, bottom left and bottom right.
const CORNERS: [Vec3; 4] = [
    Vec3::new(0.96, 0.56, 0.5),
    Vec3::new(0.96, 0.84, 0.44),
    Vec3::new(0.5, 0.62, 0.98),
    Vec3::new(0.44, 0.88, 0.7),
];

/// Eight by eight cells in sRGB with alpha. Each has a colour of its own, and a flag that points
/// to the right from an upright pole, so that turned and mirrored UVs can be seen.
pub fn checker() -> Vec<u8> {
    let texel = |at: u32| {
        let place = Vec2::new((at % CHECKER_SIDE) as f32, (at / CHECKER_SIDE) as f32) + 0.5;
        let place = place * CELLS / CHECKER_SIDE as f32;
        let (cell, within) = (place.floor(), place.fract());
        let share = cell / (CELLS - 1.0);
        let [top, bottom] = [0, 2].map(|left| CORNERS[left].lerp(CORNERS[left + 1], share.x));
        let is_light = (cell.x + cell.y) % 2.0 == 0.0;
        let pole = ((within.x - 0.39).abs() - 0.025).max((within.y - 0.5).abs() - 0.22);
        let flag = (0.39 - within.x).max((within.y - 0.41).abs() - (0.7 - within.x) * 0.42);
        let ink = (0.5 - pole.min(flag) * CHECKER_SIDE as f32 / CELLS).clamp(0.0, 1.0);
        let brightness = if is_light { 1.0 - 0.3 * ink } else { 0.56 + 0.3 * ink };
        let color = top.lerp(bottom, share.y) * brightness;
        color.extend(1.0).to_array().map(|it| (it * 255.0).round() as u8)
    };
    (0..CHECKER_SIDE * CHECKER_SIDE).flat_map(texel).collect()
}

/// The same for a slot of a pass.
pub(crate) fn texture() -> Result<Texture, Failure> {
    let stored = StoredPixels {
        key: Key::of("checker"),
        size: [CHECKER_SIDE; 2],
        is_opaque: true,
        meaning: Meaning::Color,
        edges: Edges::Wrap,
        bytes: 0,
    };
    let bitmap = Bitmap::from_pixels(stored, |_| {
        let pixels = checker();
        Ok(move |[x, y]: [usize; 2]| {
            let texel: [u8; 4] = pixels.as_chunks().0[y * CHECKER_SIDE as usize + x];
            texel.map(|band| u16::from(band) * 257)
        })
    })?;
    Ok(Texture::of(bitmap))
}
