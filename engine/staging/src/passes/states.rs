//! Says how and when the last pass of a material is drawn.

use werkbank_graph::{Context, Failure, Operator, ParameterValue, choice, operator};
use werkbank_scene::{Blend, Cull, DepthTest, LightUse, Passes, States};
use werkbank_texture::Material;

choice! {
    /// How a pass joins what is there already.
    BlendChange {
        /// As it did.
        Keep = "keep",
        /// It covers it.
        Opaque = "opaque",
        /// It covers it where its alpha is a half or more.
        Cutout = "cutout",
        /// It covers it by its alpha.
        Alpha = "alpha",
        /// Its light is added.
        Add = "add",
        /// Its light is taken away.
        Subtract = "subtract",
        /// It filters it.
        Multiply = "multiply",
        /// It brightens what is dark.
        Screen = "screen",
    }
}

choice! {
    /// Whether a pass hides what is drawn behind it later.
    DepthWrite {
        /// If it is opaque or cut out.
        Auto = "auto",
        /// It does.
        On = "on",
        /// It does not.
        Off = "off",
    }
}

operator! {
    /// Sets the render states and the order of a material's last pass.
    PassStates = "material.pass_states", (source: Material) -> Material {
        /// How it joins what is there already.
        blend: BlendChange = BlendChange::Keep;
        /// Whether it draws where nothing is in front of it, only where it is hidden, or always.
        depth_test: DepthTest = DepthTest::Nearer;
        /// Whether it hides what is drawn behind it later. With `auto`, opaque and cut out passes do.
        depth_write: DepthWrite = DepthWrite::Auto;
        /// Which sides of faces are left out.
        cull: Cull = Cull::Back;
        /// All passes of a scene are drawn from the lowest order to the highest.
        order: i32 = 0, limit -1000..=1000, slider -8..=8;
    }
}

impl Operator for PassStates {
    fn evaluate(&self, source: Material, context: &Context) -> Result<Material, Failure> {
        let mut passes = Passes::of(Some(&source));
        if let Some(pass) = passes.0.last_mut() {
            pass.settle_blend(Some(&source), context)?;
            let chosen = Blend::from_argument(&self.blend.into_argument());
            let blend = chosen.unwrap_or(pass.states.blend);
            let writes_depth = match self.depth_write {
                DepthWrite::Auto => blend.is_solid(),
                given => given == DepthWrite::On,
            };
            let Self { depth_test, cull, order, .. } = *self;
            (pass.states, pass.order) = (States { blend, depth_test, writes_depth, cull }, order);
        }
        Ok(passes.put_on(source))
    }

    fn summary(&self) -> String {
        format!("{}, order {}", self.depth_test.name(), self.order)
    }
}

operator! {
    /// Draws a material's last pass only at some distances, or depending on the lights.
    ///
    /// Two passes whose distances meet are levels of detail.
    PassCondition = "material.pass_condition", (source: Material) -> Material {
        /// It is left out where the camera is nearer than this to the box around its model.
        near: f32 = 0.0, limit 0.0..=1e7, slider 0.0..=50.0, unit Metres;
        /// It is left out from this distance on.
        far: f32 = 10000.0, limit 0.0..=1e7, slider 0.0..=50.0, unit Metres;
        /// Whether it is drawn once in all lights, only if one reaches it, only if none does, or
        /// once for each.
        lights: LightUse = LightUse::Together;
        /// It takes the lights whose mask shares a bit with this.
        light_mask: i32 = 255, limit 0..=255;
    }
}

impl Operator for PassCondition {
    fn evaluate(&self, source: Material, _: &Context) -> Result<Material, Failure> {
        if self.far < self.near {
            return Err(Failure::parameter("far", "`far` must not be less than `near`"));
        }
        Ok(Passes::change_last(&source, |pass| {
            pass.distances = [self.near, self.far];
            (pass.lights, pass.light_mask) = (self.lights, self.light_mask as u8);
        }))
    }

    fn summary(&self) -> String {
        format!("{} to {} m", self.near, self.far)
    }
}
