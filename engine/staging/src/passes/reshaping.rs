//! The mesh effects of a pass that make faces, or change how they are shaded.

use werkbank_graph::{Context, Failure, Marking, Object, Operator, operator};
use werkbank_modelling::{
    Displace, DisplaceLookup, Extrude, Extrusion, Normals, Shading, Subdivide,
};
use werkbank_scene::{Heights, MeshEffect, Passes};
use werkbank_texture::{Bitmap, Material};

use super::effects::{asking, effect_on_faces};

operator! {
    /// Pulls out the faces that a material's last pass draws.
    PassExtrude = "material.pass_extrude", (source: Material) -> Material {
        /// What is extruded as one, and which way.
        mode: Extrusion = Extrusion::Each;
        /// How far each step goes along the normal.
        distance: f32 = 0.05, limit -10000.0..=10000.0, slider -0.5..=0.5, unit Metres;
        /// The factor of each step, about the centre of the region or face.
        scale: f32 = 0.7, limit 0.0..=100.0, slider 0.0..=2.0;
        /// How often it is done.
        steps: i32 = 1, limit 1..=1000, slider 1..=8;
        /// The faces that are extruded.
        on: Marking = Marking::ALL;
    }
}

impl Operator for PassExtrude {
    fn evaluate(&self, source: Material, _: &Context) -> Result<Material, Failure> {
        let Self { mode, distance, scale, steps, on } = *self;
        Ok(asking(
            &source,
            effect_on_faces(Extrude { mode, distance, scale, steps, on, ..Extrude::default() }),
        ))
    }
}

operator! {
    /// Rounds off the mesh that a material's last pass draws.
    PassSubdivide = "material.pass_subdivide", (source: Material) -> Material {
        /// How often. Each level makes a face of every corner.
        levels: i32 = 1, limit 0..=16, slider 0..=5;
        /// 0 keeps the shape, 1 is Catmull-Clark, and more overshoots into ridges and spikes.
        smoothness: f32 = 1.0, limit -8.0..=8.0, slider 0.0..=3.0;
    }
}

impl Operator for PassSubdivide {
    fn evaluate(&self, source: Material, _: &Context) -> Result<Material, Failure> {
        let Self { levels, smoothness } = *self;
        Ok(asking(
            &source,
            effect_on_faces(Subdivide { levels, smoothness, ..Subdivide::default() }),
        ))
    }
}

operator! {
    /// Gives a material's last pass flat shading, or makes its normals anew.
    PassNormals = "material.pass_normals", (source: Material) -> Material {
        /// Which edges look hard: those past the angle, none, or all.
        shading: Shading = Shading::Flat;
        /// How far the surface may turn at an edge and still look smooth.
        angle: f32 = 40.0, limit 0.0..=180.0, unit Degrees;
    }
}

impl Operator for PassNormals {
    fn evaluate(&self, source: Material, _: &Context) -> Result<Material, Failure> {
        let Self { shading, angle } = *self;
        Ok(asking(&source, effect_on_faces(Normals { shading, angle, ..Normals::default() })))
    }

    fn summary(&self) -> String {
        self.shading.name().into()
    }
}

operator! {
    /// Moves the vertices of a material's last pass out where a map is bright, and in where it is dark.
    ///
    /// It adds no vertices, so subdivide first. Without `map`, the graphics adapter does it by the
    /// pass's height map. That is quick and keeps the normals, but opens hard edges and UV seams.
    /// With `map`, the mesh is changed, and nothing tears.
    PassDisplace = "material.pass_displace", (source: Material, map: Option<Bitmap>) -> Material {
        /// How far white stands above black. Mid grey stays in place.
        amount: f32 = 0.05, limit -10000.0..=10000.0, slider 0.0..=0.5, unit Metres;
    }
}

impl Operator for PassDisplace {
    fn evaluate(&self, (source, map): Self::Inputs, _: &Context) -> Result<Material, Failure> {
        let amount = self.amount;
        let Some(map) = map else {
            return Ok(Passes::change_last(&source, |pass| {
                (pass.displacement, pass.heights) = (amount, Heights::Drawn)
            }));
        };
        let settings = (self, map.key(), map.natural_size());
        let effect = MeshEffect::new(settings, move |mesh, context| {
            let has_uvs = mesh.uvs[0].is_some();
            let lookup = if has_uvs { DisplaceLookup::Uv } else { DisplaceLookup::Triplanar };
            Displace { amount, lookup, ..Displace::default() }
                .evaluate((mesh, map.clone()), context)
        });
        Ok(asking(&source, effect))
    }

    fn summary(&self) -> String {
        format!("{} m", self.amount)
    }
}
