//! Operators that move all maps of a material alike.
//!
//! Normals and occlusion that follow from the height are derived again from the moved height.

use werkbank_graph::{Context, Failure, Handle, Operator, operator};

use super::{Repeat, Transform, Warp, WarpMode};
use crate::{Bitmap, Material};

operator! {
    /// Moves each point of a whole material by a map, as Warp does with a picture.
    MaterialWarp = "material.warp", (source: Material, map: Bitmap) -> Material {
        /// How far points move at most, as a fraction of the width.
        amount: f32 = 0.03, limit -4.0..=4.0, slider 0.0..=0.1, unit Width;
        /// Turns the movement anticlockwise. With a direction, 0 is right and 90 is up.
        angle: f32 = 0.0, limit -3600.0..=3600.0, slider 0.0..=360.0, unit Degrees,
            key 'A', handle |_| Handle::Angle(Handle::MIDDLE);
        /// How the map says where points go.
        mode: WarpMode = WarpMode::Vector;
    }
}

impl MaterialWarp {
    fn of_maps(&self) -> Warp {
        Warp { amount: self.amount, angle: self.angle, mode: self.mode, ..Warp::default() }
    }
}

impl Operator for MaterialWarp {
    fn evaluate(
        &self,
        (source, map): Self::Inputs,
        context: &Context,
    ) -> Result<Material, Failure> {
        source.moved(1.0, context, |it| self.of_maps().evaluate((it, map.clone()), context))
    }

    fn summary(&self) -> String {
        self.of_maps().summary()
    }
}

operator! {
    /// Scales and turns a whole material about its middle, and puts that somewhere else.
    ///
    /// Its features keep their size in metres, so a tile of the result covers less as it is scaled
    /// up. Normals turn with it. The result tiles if it is only moved, or turned by right angles.
    MaterialTransform = "material.transform" except [Tiling], (source: Material) -> Material {
        /// Where the middle goes.
        position: [f32; 2] = [0.5, 0.5], limit -100.0..=100.0, slider 0.0..=1.0,
            handle |_| Handle::Position;
        /// How large it becomes.
        scale: f32 = 1.0, limit 0.001..=1000.0, slider 0.1..=2.0;
        /// How far it turns anticlockwise.
        angle: f32 = 0.0, limit -3600.0..=3600.0, slider 0.0..=360.0, unit Degrees,
            key 'A', handle |it| Handle::Angle(it.position);
    }
}

impl MaterialTransform {
    fn of_maps(&self) -> Transform {
        let Self { position, scale, angle } = *self;
        Transform { position, scale: [scale; 2], angle, ..Transform::default() }
    }
}

impl Operator for MaterialTransform {
    fn evaluate(&self, source: Material, context: &Context) -> Result<Material, Failure> {
        source.moved(1.0 / self.scale, context, |it| self.of_maps().evaluate(it, context))
    }

    fn summary(&self) -> String {
        self.of_maps().summary()
    }
}

operator! {
    /// Lays several tiles of a material side by side, which makes one tile that is more metres wide.
    MaterialRepeat = "material.repeat", (source: Material) -> Material {
        /// How many copies fit across, and down.
        count: i32 = 2, limit 1..=1024, slider 1..=16;
    }
}

impl Operator for MaterialRepeat {
    fn evaluate(&self, source: Material, context: &Context) -> Result<Material, Failure> {
        if self.count == 1 {
            return Ok(source);
        }
        let repeat = Repeat { count: [self.count; 2], ..Repeat::default() };
        source.moved(self.count as f32, context, |it| repeat.evaluate(it, context))
    }

    fn summary(&self) -> String {
        format!("{0} × {0}", self.count)
    }
}
