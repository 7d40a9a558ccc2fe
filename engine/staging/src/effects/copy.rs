//! From one target into another.

use werkbank_graph::{Color, Context, Failure, Operator, operator};
use werkbank_scene::{ALL_LIGHT, Chain, Filter, Scene, TargetSize, Work, light_of};

use super::program;

operator! {
    /// Copies the picture into a target of some size, tinted and zoomed.
    ///
    /// The effects after it keep that size, which makes them cheaper.
    CopyPicture = "effect.copy", (source: Scene) -> Scene {
        /// How large the target is.
        size: TargetSize = TargetSize::Full;
        /// Multiplies the picture, and its alpha fades it.
        color: Color = Color([1.0; 4]);
        /// Multiplies its light.
        gain: f32 = 1.0, limit 0.0..=1000.0, slider 0.0..=4.0;
        /// How much larger it becomes. Below 1 it has a clear border.
        zoom: f32 = 1.0, limit 0.01..=1000.0, slider 0.25..=4.0;
        /// The point that stays in its place, from 0, 0 at the top left to 1, 1.
        center: [f32; 2] = [0.5, 0.5], limit -10.0..=10.0, slider 0.0..=1.0;
        /// How the picture is read between its pixels.
        filter: Filter = Filter::Linear;
    }
}

impl Operator for CopyPicture {
    fn evaluate(&self, source: Scene, _: &Context) -> Result<Scene, Failure> {
        let Self { size, color, gain, zoom, center: [x, y], filter } = *self;
        if (size, color, gain, zoom) == (source.chain.size, Color([1.0; 4]), 1.0, 1.0) {
            return Ok(source);
        }
        let tint = light_of(color);
        let [red, green, blue] = (tint.truncate() * gain * tint.w).to_array();
        let constant = format!("const IS_NEAREST = {};", filter == Filter::Nearest);
        let values = [red, green, blue, tint.w, x, y, zoom];
        let colors = program(&[&constant, include_str!("copy.wgsl")], &values);
        let work = if zoom == 1.0 {
            Work::Screen(colors, Vec::new())
        } else {
            let distances = program(&[include_str!("zoomed_distances.wgsl")], &[x, y, zoom]);
            Work::Composite(colors, Vec::new(), distances)
        };
        let shrinks = size.share_of(source.chain.size) * zoom < 1.0;
        let headroom = if shrinks { ALL_LIGHT } else { 1.0 / red.max(green).max(blue) };
        Ok(Scene {
            chain: Chain::new(work, vec![source.chain.with_headroom(headroom)?], size)?,
            ..source
        })
    }

    fn summary(&self) -> String {
        self.size.name().into()
    }
}
