//! glTF 2.0, as one GLB or as JSON with files beside it.

mod buffer;
mod materials;
mod mesh;
mod primitives;
mod scene;
mod skin;

use std::io::Write;

use serde_json::{Value, json};
use werkbank_graph::{Context, Failure};
use werkbank_mesh::Mesh;
use werkbank_mesh::glam::Vec4;

use self::buffer::Buffer;
use self::materials::{EMISSIVE_STRENGTH, TEXTURE_TRANSFORM};
use self::primitives::Geometry;
use self::scene::{INSTANCING, UNLIT};
use super::looks::{Look, Looks};
use super::scene::GltfScene;
use super::steps::Step;
use super::{Model, ModelFormat, ModelOptions, Piece};

const LIGHTS: &str = "KHR_lights_punctual";

/// The bytes of a GLB's header and those of its two chunks.
const HEADER: u64 = 12;
const CHUNK_HEADER: u64 = 8;

/// Linear, with mip-maps. Textures repeat unless told otherwise.
const FILTERS: [u32; 2] = [9729, 9987];

/// Refuses what is certain to be past a limit, before any work.
pub(super) fn check(mesh: &Mesh, format: ModelFormat) -> Result<(), Failure> {
    skin::check(mesh)?;
    if format == ModelFormat::Glb {
        let topology = mesh.topology();
        let of_corners = 12
            + mesh.uvs[0].as_ref().map_or(0, |_| 16)
            + 8 * (mesh.uvs.iter().flatten().count() + mesh.colors.iter().flatten().count());
        let of_vertices = 12 + skin::of(mesh).map_or(0, |_| 24);
        let mut is_shaded = vec![false; topology.vertex_count()];
        topology.polygons().items().iter().for_each(|&vertex| is_shaded[vertex] = true);
        let each = |&is_shaded: &bool| (of_vertices + usize::from(is_shaded) * of_corners) as u64;
        glb_length(is_shaded.iter().map(each).sum::<u64>() + 6 * topology.triangle_count() as u64)?;
    }
    Ok(())
}

fn glb_length(bytes: u64) -> Result<u32, Failure> {
    u32::try_from(bytes).map_err(|_| {
        let size = bytes as f64 / f64::from(1 << 30);
        Failure::new(format!(
            "this needs {size:.1} GiB or more, and a GLB holds 4 GiB; export it as .gltf"
        ))
    })
}

pub(super) fn write_mesh(
    model: &Model,
    piece: Piece,
    context: &Context,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let geometry = Geometry::of(model.mesh, context)?;
    mesh::lay_out(model, &geometry, context)?.write(piece, context, out)
}

pub(super) fn write_scene(
    scene: &GltfScene,
    piece: Piece,
    context: &Context,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let geometries = scene.wardrobe.shapes.iter().map(|mesh| Geometry::of(mesh, context));
    let geometries: Vec<_> = geometries.collect::<Result<_, _>>()?;
    scene::lay_out(scene, &geometries, context)?.write(piece, context, out)
}

fn node(name: &str, (scale, rotation, translation): Step) -> Value {
    let (translation, scale) = (translation.to_array(), scale.to_array());
    let rotation = unit(rotation.into()).to_array();
    json!({ "name": name, "translation": translation, "rotation": rotation, "scale": scale })
}

fn unit(rotation: Vec4) -> Vec4 {
    rotation.normalize_or(Vec4::W).clamp(Vec4::NEG_ONE, Vec4::ONE)
}

/// All of a file but its pictures.
struct File<'a> {
    options: &'a ModelOptions,
    looks: &'a Looks,
    buffer: Buffer<'a>,
    /// The nodes that have no parent.
    roots: Vec<usize>,
    nodes: Vec<Value>,
    meshes: Vec<Value>,
    materials: Vec<Value>,
    skins: Vec<Value>,
    animations: Vec<Value>,
    cameras: Vec<Value>,
    lights: Vec<Value>,
}

impl<'a> File<'a> {
    fn new(options: &'a ModelOptions, looks: &'a Looks) -> Self {
        let (buffer, roots) = Default::default();
        let [nodes, meshes, materials, skins, animations, cameras, lights] = Default::default();
        Self {
            options,
            looks,
            buffer,
            roots,
            nodes,
            meshes,
            materials,
            skins,
            animations,
            cameras,
            lights,
        }
    }

    /// Gives its number.
    fn add_node(&mut self, node: Value, parent: Option<usize>) -> usize {
        let at = self.nodes.len();
        self.nodes.push(node);
        match parent.map(|it| &mut self.nodes[it]["children"]) {
            Some(Value::Array(children)) => children.push(at.into()),
            Some(none) => *none = json!([at]),
            None => self.roots.push(at),
        }
        at
    }

    /// Engines share materials between models by their names, so one without gets the file's.
    fn material_name(&self, given: &str, look: &Look) -> String {
        match (given, look.has_material) {
            ("", true) => format!("{} {}", self.options.name, look.word).trim().into(),
            ("", false) => look.word.clone(),
            _ => given.into(),
        }
    }

    fn write(
        mut self,
        piece: Piece,
        context: &Context,
        out: &mut dyn Write,
    ) -> Result<(), Failure> {
        if piece == Piece::Numbers {
            return self.buffer.write(context, out);
        } else if self.options.format == ModelFormat::Glb {
            return self.write_binary(context, out);
        }
        let images = self.looks.textures.iter().map(|it| json!({ "uri": it.file(self.options) }));
        let numbers = Some(self.options.name_beside(".bin"));
        Ok(writeln!(out, "{:#}", self.json(images.collect(), numbers))?)
    }

    fn write_binary(mut self, context: &Context, out: &mut dyn Write) -> Result<(), Failure> {
        let mut images = Vec::new();
        for texture in 0..self.looks.textures.len() {
            glb_length(self.buffer.length)?;
            let view = self.buffer.file(self.looks.png(texture, context)?);
            images.push(json!({ "bufferView": view, "mimeType": "image/png" }));
        }
        let mut text = self.json(images, None).to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');
        let (text_length, length) = (text.len() as u64, self.buffer.length);
        let binary = if length == 0 { 0 } else { CHUNK_HEADER + length };
        let total = glb_length(HEADER + CHUNK_HEADER + text_length + binary)?;
        let number = |it: u64| (it as u32).to_le_bytes();
        let header = [*b"glTF", number(2), total.to_le_bytes(), number(text_length), *b"JSON"];
        out.write_all(header.as_flattened())?;
        out.write_all(&text)?;
        if length > 0 {
            out.write_all([number(length), *b"BIN\0"].as_flattened())?;
        }
        self.buffer.write(context, out)
    }

    fn extensions(&self) -> Vec<Value> {
        let is_used = |name: &str| {
            let mut users = self.materials.iter().chain(&self.nodes);
            let tiles = || self.looks.all().any(|it| it.tiling != 1.0 && !it.maps.is_empty());
            users.any(|it| it["extensions"].get(name).is_some())
                || name == TEXTURE_TRANSFORM && tiles()
        };
        let all = [EMISSIVE_STRENGTH, TEXTURE_TRANSFORM, UNLIT, LIGHTS, INSTANCING].into_iter();
        all.filter(|it| is_used(it)).map(Value::from).collect()
    }

    /// `numbers` is where the buffer is, unless in the same file.
    fn json(&mut self, mut images: Vec<Value>, numbers: Option<String>) -> Value {
        use std::mem::take;

        if self.roots.is_empty() {
            // Some readers refuse a scene without a node.
            self.add_node(json!({ "name": self.options.name }), None);
        }
        let mut textures = Vec::new();
        for (image, texture) in images.iter_mut().zip(&self.looks.textures) {
            image["name"] = texture.name.as_str().into();
            textures.push(json!({ "sampler": 0, "source": textures.len() }));
        }
        let sampler = json!({ "magFilter": FILTERS[0], "minFilter": FILTERS[1] });
        let mut buffer = json!({ "byteLength": self.buffer.length });
        numbers.into_iter().for_each(|uri| buffer["uri"] = uri.into());
        let mut root = json!({
            "asset": { "generator": "Werkbank", "version": "2.0" },
            "scene": 0,
            "scenes": [{ "name": self.options.name, "nodes": self.roots }],
        });
        let lists = [
            ("extensionsUsed", self.extensions()),
            ("nodes", take(&mut self.nodes)),
            ("meshes", take(&mut self.meshes)),
            ("skins", take(&mut self.skins)),
            ("animations", take(&mut self.animations)),
            ("cameras", take(&mut self.cameras)),
            ("materials", take(&mut self.materials)),
            ("samplers", Vec::from_iter((!images.is_empty()).then_some(sampler))),
            ("textures", textures),
            ("images", images),
            ("accessors", take(&mut self.buffer.accessors)),
            ("bufferViews", take(&mut self.buffer.views)),
            ("buffers", Vec::from_iter((self.buffer.length > 0).then_some(buffer))),
        ];
        // glTF allows no empty list.
        lists.into_iter().filter(|it| !it.1.is_empty()).for_each(|(key, it)| root[key] = it.into());
        if !self.lights.is_empty() {
            root["extensions"][LIGHTS]["lights"] = take(&mut self.lights).into();
        }
        root
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_layout_past_4_gib_is_refused_without_making_any_of_it() {
        let mut buffer = Buffer::default();
        buffer.accessor::<u32>(None, (1 << 30) - 1, |_| unreachable!());
        assert_eq!(glb_length(buffer.length), Ok(u32::MAX - 3));
        buffer.accessor::<u16>(None, 1, |_| unreachable!());
        assert!(glb_length(buffer.length).unwrap_err().to_string().contains("as .gltf"));
    }
}
