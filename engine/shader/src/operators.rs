//! The operators that put a shader to use, one for each role.

use std::sync::Arc;

use werkbank_graph::{Color, Context, Failure, Key, Linked, Operator, Overrides, operator};
use werkbank_modelling::{Cube, Sphere, placement};
use werkbank_scene::glam::Vec3;
use werkbank_scene::{
    ALL_LIGHT, Blend, Body, Bounds, Chain, Coat, Content, Cull, Model, Node, Pass, Passes, Program,
    Scene, Shading, States, TargetSize, Texture, Work, key_of, light_of,
};
use werkbank_staging::PutMesh;
use werkbank_texture::{Bitmap, Material, Pbr};

use crate::probe::check_loops;
use crate::shader::Inputs;
use crate::{Role, Shader};

fn inputs(bitmaps: [Option<Bitmap>; 2], [c, d]: [Option<Texture>; 2]) -> Inputs {
    let [a, b] = bitmaps.map(|it| it.map(Texture::of));
    [a, b, c, d]
}

fn paint_with(pass: &mut Pass, program: Program, textures: Vec<Texture>) {
    let mut textures = textures.into_iter();
    pass.textures = std::array::from_fn(|_| textures.next());
    pass.shading = Shading::Program(program);
}

fn summary(overrides: &Overrides) -> String {
    let names = Vec::from_iter(overrides.values.keys().map(|name| &**name));
    if names.is_empty() { String::new() } else { format!("own {}", names.join(", ")) }
}

operator! {
    /// Has a material shader colour the last pass of a material, or else a plain one.
    ///
    /// The shader starts from the material's maps, and reads `a` to `d` as `texture_a` to
    /// `texture_d`. Exports know only the material's own maps.
    MaterialShader = "material.shader",
    (source: Option<Material>, a: Option<Bitmap>, b: Option<Bitmap>, c: Option<Texture>, d: Option<Texture>) -> Material {
        /// The Shader document.
        to: Linked<Shader> = Linked::default();
        /// Values for its parameters, in place of those that it has itself.
        set: Overrides = Overrides::default();
        /// How the pass joins what is there. The shader's opacity does nothing to an opaque one.
        blend: Blend = Blend::Cutout;
        /// The furthest that its `displace` moves a vertex, in the mesh's own space.
        reach: f32 = 0.5, limit 0.0..=10000.0, slider 0.0..=2.0, unit Metres;
    }
}

impl Operator for MaterialShader {
    const TITLE: Option<&'static str> = Some("Material shader");

    fn evaluate(
        &self,
        (source, a, b, c, d): Self::Inputs,
        context: &Context,
    ) -> Result<Material, Failure> {
        let shader = self.to.get()?.used_as(Role::Material, &self.set)?;
        let textures = shader.textures(inputs([a, b], [c, d]))?;
        let plain = || Ok::<_, Failure>(Pbr::default().evaluate(Default::default(), context)?.0);
        let source = source.map_or_else(plain, Ok)?;
        let painted = |shader: &Shader, blend| {
            let mut program = shader.program([Vec3::X * self.reach, Vec3::ZERO]);
            program.reach = shader.moves_vertices.then_some(self.reach);
            let textures = textures.clone();
            move |pass: &mut Pass| {
                if pass.states.blend != blend {
                    pass.states = States::of(blend);
                }
                pass.is_blend_guessed = false;
                paint_with(pass, program, textures);
            }
        };
        check_loops(&shader, Key::default(), context, |probe| {
            let mut pass = Pass::new(Blend::Cutout);
            painted(probe, Blend::Cutout)(&mut pass);
            let ball = Sphere { radius: 1.0, ..Sphere::default() }.evaluate((), context)?;
            PutMesh::default()
                .evaluate((ball, Some(Passes(vec![pass]).put_on(source.clone()))), context)
        })?;
        Ok(Passes::change_last(&source, painted(&shader, self.blend)))
    }

    fn summary(&self) -> String {
        summary(&self.set)
    }
}

operator! {
    /// Runs an effect shader for each pixel of a scene's picture, or of an empty one.
    ///
    /// The shader reads `a` to `d` as `texture_a` to `texture_d`. One that does not call `source`
    /// replaces the picture, and its 1 is the white of the screen.
    EffectShader = "effect.shader",
    (source: Option<Scene>, a: Option<Bitmap>, b: Option<Bitmap>, c: Option<Texture>, d: Option<Texture>) -> Scene {
        /// The Shader document.
        to: Linked<Shader> = Linked::default();
        /// Values for its parameters, in place of those that it has itself.
        set: Overrides = Overrides::default();
        /// How large its target is. A smaller one is quicker and softer.
        target: TargetSize = TargetSize::Full;
    }
}

impl Operator for EffectShader {
    const TITLE: Option<&'static str> = Some("Effect shader");

    fn evaluate(
        &self,
        (source, a, b, c, d): Self::Inputs,
        context: &Context,
    ) -> Result<Scene, Failure> {
        let shader = self.to.get()?.used_as(Role::Effect, &self.set)?;
        let textures = shader.textures(inputs([a, b], [c, d]))?;
        let scene = source.map_or_else(|| Scene::new(Node::default(), context), Ok)?;
        let run = |shader: &Shader, target| {
            let picture =
                shader.reads.source.then(|| scene.chain.with_headroom(ALL_LIGHT)).transpose()?;
            let distances = shader.reads.distances.then(|| scene.chain.distances(target));
            let work = Work::Screen(shader.program([Vec3::ZERO; 2]), textures.clone());
            let chain = Chain::new(work, picture.into_iter().chain(distances).collect(), target)?;
            Ok(Scene { chain, ..scene.clone() })
        };
        check_loops(&shader, Key::default(), context, |probe| run(probe, TargetSize::Full))?;
        run(&shader, self.target)
    }

    fn summary(&self) -> String {
        summary(&self.set)
    }
}

operator! {
    /// Adds the shape of a ray marcher shader, as far as it lies within a box.
    ///
    /// It takes light, fog and shadows, casts shadows, and cuts through meshes as they do through
    /// one another. The shader reads `a` to `d` as `texture_a` to `texture_d`. Exports leave it out.
    RayMarcher = "scene.ray_marcher",
    (source: Option<Scene>, a: Option<Bitmap>, b: Option<Bitmap>, c: Option<Texture>, d: Option<Texture>) -> Scene {
        /// The Shader document.
        to: Linked<Shader> = Linked::default();
        /// Values for its parameters, in place of those that it has itself.
        set: Overrides = Overrides::default();
        /// The box around the shape's origin, before it is scaled. A tight one is quicker.
        size: [f32; 3] = [2.0; 3], limit 0.001..=10000.0, slider 0.1..=20.0, unit Metres;
        /// The factor along each axis.
        scale: [f32; 3] = [1.0; 3], limit -10000.0..=10000.0, slider -4.0..=4.0;
        /// About X, then Y, then Z.
        rotate: [f32; 3] = [0.0; 3], limit -1e6..=1e6, slider -180.0..=180.0, unit Degrees;
        /// How far along each axis.
        translate: [f32; 3] = [0.0; 3], limit -1e6..=1e6, slider -10.0..=10.0, unit Metres;
        /// The most steps that a ray takes. Too few leave gaps where rays graze the shape.
        steps: i32 = 96, limit 1..=1024, slider 16..=256;
        /// The share of the distance that each step goes. A twisted shape needs less than all.
        stride: f32 = 1.0, limit 0.05..=1.0;
        /// How far its own parts keep the environment's light from one another.
        occlusion: f32 = 0.2, limit 0.0..=10000.0, slider 0.0..=1.0, unit Metres;
        /// Multiplies the colour that the shader starts from.
        tint: Color = Color([1.0; 4]);
        /// Whether it casts shadows into shadow maps.
        casts_shadow: bool = true;
        /// It takes the lights whose mask shares a bit with this.
        light_mask: i32 = 255, limit 0..=255;
    }
}

impl Operator for RayMarcher {
    fn evaluate(
        &self,
        (source, a, b, c, d): Self::Inputs,
        context: &Context,
    ) -> Result<Scene, Failure> {
        let shader = self.to.get()?.used_as(Role::RayMarcher, &self.set)?;
        let textures = shader.textures(inputs([a, b], [c, d]))?;
        let settings = key_of((self.size, self.steps, self.stride));
        check_loops(&shader, settings, context, |probe| {
            Scene::new(self.node(probe, textures.clone(), context)?, context)
        })?;
        let matrix = placement(self.scale, self.rotate, self.translate);
        Scene::beside(source, Node { matrix, ..self.node(&shader, textures, context)? }, context)
    }

    fn summary(&self) -> String {
        summary(&self.set)
    }
}

impl RayMarcher {
    /// Its box, at the origin.
    fn node(
        &self,
        shader: &Shader,
        textures: Vec<Texture>,
        context: &Context,
    ) -> Result<Node, Failure> {
        let (half, mut pass) = (Vec3::from(self.size) / 2.0, Pass::new(Blend::Opaque));
        let program =
            shader.program([Vec3::new(self.steps as f32, self.stride, self.occlusion), half]);
        paint_with(&mut pass, program, textures);
        // The back of the box is still seen when the eye is inside it.
        pass.states.cull = Cull::Front;
        let cube = Cube { size: self.size, ..Cube::default() }.evaluate((), context)?;
        let body = Body::Cluster(Arc::new(cube), Default::default());
        let body = (body, key_of(("marched box", self.size)), Bounds::around([-half, half]));
        let model = Model {
            light_mask: self.light_mask as u8,
            casts_shadow: self.casts_shadow,
            tint: light_of(self.tint),
            ..Model::new(vec![Coat::new(body, pass, (None, 1.0))])
        };
        Ok(Node::holding(Content::Model(model.into())))
    }
}
