//! The operator that draws one object of an imported file.

use std::sync::Arc;

use werkbank_graph::{Context, Data, Failure, Key, Operator, operator};
use werkbank_mesh::{Column, Mesh, Polygons, Weighed, memo};
use werkbank_scene::glam::{Vec2, Vec3};
use werkbank_scene::{
    Attribute, Body, Bounds, Coat, Content, Interleaved, Model, Node, Number, Pass, SLOTS, Scene,
    Shading, Texture,
};
use werkbank_texture::linear_of;

use crate::file::{Entry, List, Shape};
use crate::glsl::{Shader, Stage};
use crate::stored::{Stored, blame, stored};
use crate::{Dds, read, stages};

operator! {
    /// One object of an imported UPM file, which is drawn by its own GLSL shaders.
    ///
    /// It takes no light and casts no shadow.
    UpmObject = "scene.upm", (
        source: Option<Scene>,
        tex0: Option<Dds>,
        tex1: Option<Dds>,
        tex2: Option<Dds>,
        tex3: Option<Dds>,
        tex4: Option<Dds>,
        tex5: Option<Dds>,
        tex6: Option<Dds>,
        tex7: Option<Dds>,
    ) -> Scene {
        /// The UPM file.
        data: Data = Data::default();
        /// Which of the objects that the file draws it is, counted from 1.
        number: i32 = 1, limit 1..=10000, slider 1..=16;
        /// Its vertex shader.
        vertex: Data = Data::default();
        /// Its fragment shader.
        fragment: Data = Data::default();
    }
}

/// The names of the parameters that hold its shaders.
pub const SHADER_KEYS: [&str; 2] = ["vertex", "fragment"];

/// An object as it was imported, which its model keeps for an export.
pub struct Original {
    pub entry: Entry,
    pub shaders: [Stored; 2],
    pub textures: [Option<Stored>; SLOTS],
}

impl UpmObject {
    fn shader(
        &self,
        stage: Stage,
        entry: &Entry,
        context: &Context,
    ) -> Result<(Arc<Shader>, Stored), Failure> {
        let (at, blame) = (stage as usize, blame(SHADER_KEYS[stage as usize]));
        let file = stored([&self.vertex, &self.fragment][at], context).map_err(&blame)?;
        let compile =
            || Shader::compile(&file.0, stage).map_err(|it| it.in_file(&entry.shaders[at].path));
        Ok((memo((file.1, stage), context, compile).map_err(blame)?, file))
    }
}

impl Operator for UpmObject {
    const TITLE: Option<&'static str> = Some("UPM object");

    fn evaluate(&self, inputs: Self::Inputs, context: &Context) -> Result<Scene, Failure> {
        let (source, tex0, tex1, tex2, tex3, tex4, tex5, tex6, tex7) = inputs;
        let file = memo(self.data.name(), context, || Ok(read::read(&self.data.read()?)?));
        let file = file.map_err(blame("data"))?;
        let entry = file.entries.get(self.number as usize - 1).ok_or_else(|| {
            Failure::parameter("number", format!("the file draws {} objects", file.entries.len()))
        })?;
        let vertex = self.shader(Stage::Vertex, entry, context)?;
        let fragment = self.shader(Stage::Fragment, entry, context)?;
        let program =
            stages::program(entry, [&vertex.0, &fragment.0]).map_err(blame("fragment"))?;
        let (shading, states) = (Shading::Program(program), entry.states());
        let mut pass = Pass { shading, states, ..Pass::new(entry.blend) };
        let (shaders, textures) = ([vertex.1, fragment.1], Default::default());
        let mut original = Original { entry: entry.clone(), shaders, textures };

        let given = [tex0, tex1, tex2, tex3, tex4, tex5, tex6, tex7];
        for (slot, (wanted, given)) in entry.textures.iter().zip(given).enumerate() {
            let Some((mention, sampling)) = wanted else { continue };
            let missing = || Failure::new(format!("`tex{slot}` is missing, for {}", mention.path));
            let Dds { file, texture } = given.ok_or_else(missing)?;
            pass.textures[slot] = Some(Texture { sampling: *sampling, ..texture });
            original.textures[slot] = Some(file);
        }

        let geometry = memo(&entry.shape, context, || Ok(Geometry::of(&entry.shape)))?;
        let body = Body::Triangles(geometry.vertices.clone(), geometry.indices.clone());
        let coat = Coat::new((body, Key::of(&entry.shape), geometry.bounds), pass, (None, 1.0));
        let model = Model {
            mesh: geometry.mesh.clone(),
            origin: Some(Arc::new(original)),
            casts_shadow: false,
            ..Model::new(vec![coat])
        };
        let node = Node::holding(Content::Model(model.into()));
        Scene::beside(source, Node { label: entry.id.as_str().into(), ..node }, context)
    }

    fn summary(&self) -> String {
        self.number.to_string()
    }
}

struct Geometry {
    vertices: Interleaved,
    indices: Column<[u32; 3]>,
    bounds: Bounds,
    /// For picking and for other formats, unless it is past their limits.
    mesh: Option<Mesh>,
}

impl Weighed for Geometry {
    fn bytes(&self) -> usize {
        let mesh = self.mesh.as_ref().map_or(0, werkbank_graph::Object::bytes);
        self.vertices.words.bytes() + self.indices.bytes() + mesh
    }
}

impl Geometry {
    fn of(shape: &Shape) -> Self {
        let lists = List::ALL.into_iter().zip(&shape.lists).filter_map(|(list, numbers)| {
            let (location, count) = (list as u32, list.width());
            Some((Attribute { location, number: Number::Float, count }, &numbers.as_ref()?[..]))
        });
        let (positions, indices) = (Vec::from_iter(shape.positions()), shape.indices());
        let bounds = Bounds::around(positions.iter().copied());
        let faces =
            Vec::from_iter(indices.iter().copied().filter(|[a, b, c]| a != b && b != c && a != c));
        let mesh =
            Mesh::new(Polygons::of(faces.iter().copied()), positions).ok().map(|mut mesh| {
                let of_corners = |list: List| {
                    let corners = faces.as_flattened().iter();
                    let numbers = corners.filter_map(move |&vertex| shape.numbers(list, vertex));
                    shape.lists[list as usize].is_some().then_some(numbers)
                };
                let light = |it: &[f32]| {
                    Vec3::from_slice(it).saturate().map(linear_of).extend(it[3].clamp(0.0, 1.0))
                };
                mesh.uvs[0] = of_corners(List::Uvs).map(|it| it.map(Vec2::from_slice).collect());
                mesh.colors[0] = of_corners(List::Colors).map(|it| it.map(light).collect());
                mesh
            });
        Self { vertices: Interleaved::new(&Vec::from_iter(lists)), indices, bounds, mesh }
    }
}
