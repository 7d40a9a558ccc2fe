//! The lamp as a handle on the picture: straight ahead in the middle, and low at the rim.

use werkbank_app::handles::Draggable;
use werkbank_graph::Handle;
use werkbank_texture::Showcase;

/// In degrees. A lower lamp would leave a level surface dark.
const LOWEST: f64 = 8.0;
/// How far the handle goes from the middle for each degree, as a fraction of the picture.
const TRAVEL: f64 = 0.5 / 90.0;

pub(crate) fn handle(showcase: Showcase) -> Draggable {
    let (up, right) = f64::from(showcase.angle).to_radians().sin_cos();
    let away = (90.0 - f64::from(showcase.elevation)) * TRAVEL;
    Draggable {
        title: "Light".into(),
        readout: format!("from {}°, {}° high", showcase.angle, showcase.elevation),
        numbers: vec![0.5 + right * away, 0.5 - up * away],
        handle: Handle::Position,
    }
}

/// The angle and elevation for a handle at `u` and `v`, in whole degrees.
pub(crate) fn standing_at(u: f64, v: f64) -> [f32; 2] {
    let (right, up) = (u - 0.5, 0.5 - v);
    let elevation = (90.0 - right.hypot(up) / TRAVEL).max(LOWEST);
    [up.atan2(right).to_degrees().round().rem_euclid(360.0), elevation.round()]
        .map(|it| it as f32 + 0.0)
}
