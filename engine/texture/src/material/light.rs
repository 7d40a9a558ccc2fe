//! Physically based shading: one lamp with the GGX distribution, in a studio of soft boxes.
//!
//! The exposure is such that a level, matte surface keeps about its own colour.

use std::ops::{Add, Mul};

use werkbank_jit::Float;

/// The light of the lamp on a surface that faces it.
const LAMP: [f32; 3] = [1.0, 0.97, 0.91];
/// How much rougher the lamp's width makes a highlight look.
const LAMP_WIDTH: f32 = 0.045;
/// The light of the studio on a surface that faces down, and on one that faces up.
const AMBIENT: [[f32; 3]; 2] = [[0.09, 0.085, 0.085], [0.3, 0.33, 0.38]];
/// What a mirror shows below the horizon, just above it and straight up.
const BACKDROP: [f32; 3] = [0.08, 0.22, 0.55];
/// What all but metals reflect when they are seen head-on.
const REFLECTANCE: f32 = 0.04;
/// Light up to this is shown as it is, and all that is brighter is squeezed in above it.
const SHOULDER: f32 = 0.7;

/// A round light of the studio, which shows in reflections.
struct SoftBox {
    towards: [f32; 3],
    /// In radians.
    radius: f32,
    light: [f32; 3],
}

const SOFT_BOXES: [SoftBox; 3] = [
    // Behind the viewer, so that level metal is not black.
    SoftBox { towards: [-0.2, 0.25, 0.947], radius: 0.55, light: [0.5, 0.5, 0.5] },
    SoftBox { towards: [0.93, 0.2, -0.308], radius: 0.42, light: [1.5, 1.7, 2.1] },
    SoftBox { towards: [-0.7, -0.5, -0.51], radius: 0.45, light: [0.7, 0.58, 0.46] },
];

/// x right, y up, z towards the viewer.
#[derive(Clone, Copy)]
pub(super) struct Vector<'b>(pub [Float<'b>; 3]);

impl<'b> Vector<'b> {
    pub fn dot(self, other: Self) -> Float<'b> {
        self.0[0] * other.0[0] + self.0[1] * other.0[1] + self.0[2] * other.0[2]
    }

    pub fn unit(self) -> Self {
        self * (1.0 / self.dot(self).max(1e-20).sqrt())
    }
}

impl Add for Vector<'_> {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self([0, 1, 2].map(|axis| self.0[axis] + other.0[axis]))
    }
}

impl<'b> Mul<Float<'b>> for Vector<'b> {
    type Output = Self;

    fn mul(self, factor: Float<'b>) -> Self {
        Self(self.0.map(|part| part * factor))
    }
}

/// What a pixel sees. Colours are linear.
pub(super) struct Point<'b> {
    pub color: [Float<'b>; 3],
    pub emission: [Float<'b>; 3],
    pub roughness: Float<'b>,
    pub metallic: Float<'b>,
    pub occlusion: Float<'b>,
    pub normal: Vector<'b>,
    pub to_viewer: Vector<'b>,
    /// The share of the lamp that it sees.
    pub unshadowed: Float<'b>,
    /// The share of the studio that it reflects if it is glossy and no metal.
    pub sheen: f32,
    pub coverage: Float<'b>,
}

/// The light of an sRGB value.
pub fn linear(value: Float) -> Float {
    let value = value.saturate();
    value.le(0.04045).select(value / 12.92, ((value + 0.055) / 1.055).pow(2.4))
}

pub(super) fn srgb(light: Float) -> Float {
    light.le(0.003_130_8).select(light * 12.92, light.pow(1.0 / 2.4) * 1.055 - 0.055)
}

/// The sRGB colour of a point.
pub(super) fn shade<'b>(point: &Point<'b>, lamp: Vector<'b>) -> [Float<'b>; 3] {
    let Point { roughness, metallic, occlusion, normal, to_viewer, .. } = *point;
    let halfway = (lamp + to_viewer).unit();
    let (lit, seen) = (normal.dot(lamp).saturate(), normal.dot(to_viewer).clamp(0.02, 1.0));
    let spread = roughness * roughness;
    let highlight = ggx(spread + LAMP_WIDTH, normal.dot(halfway).saturate(), lit, seen);
    let grazing = fifth_power(1.0 - halfway.dot(to_viewer).saturate());
    let mirrored = normal * (seen * 2.0) + to_viewer * (roughness.builder().float(-1.0));
    let studio = studio(mirrored.unit(), spread);
    let [scale, bias] = reflected_share(roughness, seen);
    // Hollows get less of a wide lamp too, and much of what the relief hides is too fine for a ray.
    let direct = lit * point.unshadowed * (0.6 + 0.4 * occlusion);
    let upwards = normal.0[1] * 0.5 + 0.5;

    let reflected = tone_map([0, 1, 2].map(|band| {
        let color = point.color[band];
        let (matte, head_on) =
            (color * (1.0 - metallic), (color - REFLECTANCE) * metallic + REFLECTANCE);
        let fresnel = head_on + (1.0 - head_on) * grazing;
        let ambient = upwards * (AMBIENT[1][band] - AMBIENT[0][band]) + AMBIENT[0][band];
        let sheen = metallic.max(spread) * (1.0 - point.sheen) + point.sheen;
        let around = matte * ambient + studio[band] * (head_on * scale + bias) * sheen;
        (matte * (1.0 - fresnel) + fresnel * highlight) * direct * LAMP[band] + around * occlusion
    }));
    // A glow outshines what the surface reflects, which would make it pale. Each of its bands is
    // clipped alone, so a strong orange turns yellow, as fire does on film.
    let [red, green, blue] = point.emission;
    let rest = 1.0 - red.max(green).max(blue).saturate();
    [0, 1, 2].map(|band| srgb((point.emission[band] + reflected[band] * rest).saturate()))
}

fn fifth_power(value: Float) -> Float {
    (value * value) * (value * value) * value
}

/// The GGX distribution with Smith's correlated masking, times pi, from the cosines between the
/// normal and the halfway vector, the lamp and the viewer.
fn ggx<'b>(spread: Float<'b>, halfway: Float<'b>, lit: Float<'b>, seen: Float<'b>) -> Float<'b> {
    let square = spread * spread;
    let peak = halfway * halfway * (square - 1.0) + 1.0;
    let masking = |cosine: Float<'b>| (cosine * cosine * (1.0 - square) + square).max(0.0).sqrt();
    square / (peak * peak) * 0.5 / (lit * masking(seen) + seen * masking(lit))
}

/// How much of its surroundings a surface reflects, as a factor and an addition to what it reflects
/// head-on. This is Karis's fit to the integral over the GGX lobe.
fn reflected_share<'b>(roughness: Float<'b>, seen: Float<'b>) -> [Float<'b>; 2] {
    let smooth = 1.0 - roughness;
    let edge = (smooth * smooth).min((seen * -9.28).exp2()) * smooth + 0.0425 - roughness * 0.0275;
    [1.04 - roughness * 0.572 - edge * 1.04, (edge * 1.04 + roughness * 0.022 - 0.04).max(0.0)]
}

/// What a surface whose reflections scatter by `spread` shows of the studio in a direction.
fn studio<'b>(direction: Vector<'b>, spread: Float<'b>) -> [Float<'b>; 3] {
    let (blur, up) = (spread * 1.8 + 0.08, direction.0[1]);
    let sky = up.saturate() * (BACKDROP[2] - BACKDROP[1]) + BACKDROP[1];
    let backdrop = (sky - BACKDROP[0]) * (up + 0.25).smoothstep(-blur, blur) + BACKDROP[0];
    SOFT_BOXES.iter().fold([backdrop; 3], |sum, SoftBox { towards, radius, light }| {
        let cosine = direction.dot(Vector(towards.map(|it| spread.builder().float(it))));
        let away = (2.0 - cosine * 2.0).max(0.0).sqrt();
        // Blurring spreads the same light over a larger disc.
        let (edge, area) = (blur + radius * 0.25, radius * radius);
        let share = (*radius - away).smoothstep(-edge, edge) * area / (blur * blur * 0.25 + area);
        [0, 1, 2].map(|band| sum[band] + share * light[band])
    })
}

/// Brings any light into 0 to 1 without changing its hue. What is very bright turns white.
fn tone_map(light: [Float; 3]) -> [Float; 3] {
    const ROOM: f32 = 1.0 - SHOULDER;
    let peak = light[0].max(light[1]).max(light[2]).max(SHOULDER);
    let squeezed = 1.0 - ROOM * ROOM / (peak - SHOULDER + ROOM);
    let whiteness = 1.0 - 1.0 / ((peak - squeezed) * 0.15 + 1.0);
    light.map(|band| (band * (squeezed / peak)).mix(squeezed, whiteness))
}
