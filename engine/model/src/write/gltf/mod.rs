//! glTF 2.0, as one GLB or as JSON with files beside it.

mod buffer;
mod materials;
mod primitives;
mod skin;

use std::io::Write;

use serde_json::{Value, json};
use werkbank_graph::{Context, Failure};
use werkbank_mesh::Mesh;
use werkbank_mesh::glam::Vec3;

use self::buffer::Buffer;
use self::materials::{EMISSIVE_STRENGTH, TEXTURE_TRANSFORM};
use self::primitives::{Geometry, Primitive};
use self::skin::Rig;
use super::looks::Look;
use super::{Model, ModelFormat};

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

pub(super) fn write_binary(
    model: &Model,
    context: &Context,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let geometry = Geometry::of(model.mesh, context)?;
    let mut file = File::of(model, &geometry);
    let mut images = Vec::new();
    for texture in 0..model.looks.textures.len() {
        glb_length(file.buffer.length)?;
        let view = file.buffer.file(model.looks.png(texture, context)?);
        images.push(json!({ "bufferView": view, "mimeType": "image/png" }));
    }
    let mut text = file.json(images, None, context)?.to_string().into_bytes();
    text.resize(text.len().next_multiple_of(4), b' ');
    let (text_length, length) = (text.len() as u64, file.buffer.length);
    let binary = if length == 0 { 0 } else { CHUNK_HEADER + length };
    let total = glb_length(HEADER + CHUNK_HEADER + text_length + binary)?;
    let number = |it: u64| (it as u32).to_le_bytes();
    let header = [*b"glTF", number(2), total.to_le_bytes(), number(text_length), *b"JSON"];
    out.write_all(header.as_flattened())?;
    out.write_all(&text)?;
    if length > 0 {
        out.write_all([number(length), *b"BIN\0"].as_flattened())?;
    }
    file.buffer.write(context, out)
}

pub(super) fn write_text(
    model: &Model,
    context: &Context,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let geometry = Geometry::of(model.mesh, context)?;
    let image = |texture| json!({ "uri": model.texture_name(texture) });
    let images = (0..model.looks.textures.len()).map(image).collect();
    let numbers = Some(model.name_beside(".bin"));
    Ok(writeln!(out, "{:#}", File::of(model, &geometry).json(images, numbers, context)?)?)
}

pub(super) fn write_numbers(
    model: &Model,
    context: &Context,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    File::of(model, &Geometry::of(model.mesh, context)?).buffer.write(context, out)
}

/// All of a file but its materials.
struct File<'a> {
    model: &'a Model<'a>,
    buffer: Buffer<'a>,
    /// The nodes that have no parent.
    roots: Vec<usize>,
    nodes: Vec<Value>,
    meshes: Vec<Value>,
    skins: Vec<Value>,
    animations: Vec<Value>,
    /// Whether there are wires or points, whose material comes after the others.
    has_loose: bool,
}

impl<'a> File<'a> {
    fn of(model: &'a Model, geometry: &'a Geometry) -> Self {
        let (buffer, roots, nodes, meshes, skins, animations, has_loose) = Default::default();
        let mut file = Self { model, buffer, roots, nodes, meshes, skins, animations, has_loose };
        if let Some(skin) = skin::of(model.mesh) {
            let Rig { nodes, root, skin, animations } = Rig::of(skin, &mut file.buffer);
            file = Self { nodes, roots: vec![root], skins: vec![skin], animations, ..file };
        }
        let part = |primitive: &Primitive| primitive.group.map(|(part, _)| part);
        let names = Vec::from_iter(model.part_names());
        for primitives in geometry.primitives.chunk_by(|a, b| part(a) == part(b)) {
            let (name, pivot) = match part(&primitives[0]) {
                Some(part) => (names[part], model.mesh.parts[part].pivot),
                None => (model.name_of_loose(), Vec3::ZERO),
            };
            file.add_object(name, pivot, geometry, primitives);
        }
        if file.roots.is_empty() {
            // Some readers refuse a scene without a node.
            (file.roots, file.nodes) = (vec![0], vec![json!({ "name": model.options.name })]);
        }
        file
    }

    fn add_object(
        &mut self,
        name: &str,
        mut pivot: Vec3,
        geometry: &'a Geometry,
        primitives: &'a [Primitive],
    ) {
        let (mut node, looks) =
            (json!({ "name": name, "mesh": self.meshes.len() }), &self.model.looks);
        if !self.skins.is_empty() {
            // Only its joints can move a skinned node.
            (node["skin"], pivot) = (0.into(), Vec3::ZERO);
        } else if pivot != Vec3::ZERO {
            node["translation"] = json!(pivot.to_array());
        }
        let primitives = Value::from_iter(primitives.iter().map(|primitive| {
            let look = primitive.group.map(|(_, surface)| looks.find(surface));
            let is_textured = look.is_some_and(|(_, look)| !look.maps.is_empty());
            let mut json = geometry.describe(primitive, (pivot, is_textured), &mut self.buffer);
            json["material"] = look.map_or(looks.used.len(), |(at, _)| at).into();
            self.has_loose |= look.is_none();
            json
        }));
        self.meshes.push(json!({ "name": name, "primitives": primitives }));
        self.roots.push(self.nodes.len());
        self.nodes.push(node);
    }

    fn materials(&self, context: &Context) -> Result<Vec<Value>, Failure> {
        let (Model { mesh, looks, .. }, loose) = (self.model, Look::clay("wires".into(), false));
        let named = looks.used.iter().map(|(surface, look)| (&*mesh.surfaces[*surface].name, look));
        let all = named.chain(self.has_loose.then_some(("", &loose))).map(|(name, look)| {
            // Engines share materials between models by their names.
            let own = match look.has_material {
                true => format!("{} {}", self.model.options.name, look.word),
                false => look.word.clone(),
            };
            materials::describe(if name.is_empty() { own.trim() } else { name }, look, context)
        });
        all.collect()
    }

    /// `numbers` is where the buffer is, unless in the same file.
    fn json(
        &mut self,
        mut images: Vec<Value>,
        numbers: Option<String>,
        context: &Context,
    ) -> Result<Value, Failure> {
        use std::mem::take;

        let materials = self.materials(context)?;
        let glows = materials.iter().any(|it| it.get("extensions").is_some());
        let tiles = self.model.looks.all().any(|it| it.tiling != 1.0 && !it.maps.is_empty());
        let extensions = [glows.then_some(EMISSIVE_STRENGTH), tiles.then_some(TEXTURE_TRANSFORM)];
        let mut textures = Vec::new();
        for (image, texture) in images.iter_mut().zip(&self.model.looks.textures) {
            image["name"] = texture.name.as_str().into();
            textures.push(json!({ "sampler": 0, "source": textures.len() }));
        }
        let sampler = json!({ "magFilter": FILTERS[0], "minFilter": FILTERS[1] });
        let mut buffer = json!({ "byteLength": self.buffer.length });
        numbers.into_iter().for_each(|uri| buffer["uri"] = uri.into());
        let mut root = json!({
            "asset": { "generator": "Werkbank", "version": "2.0" },
            "scene": 0,
            "scenes": [{ "name": self.model.options.name, "nodes": self.roots }],
        });
        let lists = [
            ("extensionsUsed", extensions.into_iter().flatten().map(Value::from).collect()),
            ("nodes", take(&mut self.nodes)),
            ("meshes", take(&mut self.meshes)),
            ("skins", take(&mut self.skins)),
            ("animations", take(&mut self.animations)),
            ("materials", materials),
            ("samplers", Vec::from_iter((!images.is_empty()).then_some(sampler))),
            ("textures", textures),
            ("images", images),
            ("accessors", take(&mut self.buffer.accessors)),
            ("bufferViews", take(&mut self.buffer.views)),
            ("buffers", Vec::from_iter((self.buffer.length > 0).then_some(buffer))),
        ];
        // glTF allows no empty list.
        lists.into_iter().filter(|it| !it.1.is_empty()).for_each(|(key, it)| root[key] = it.into());
        Ok(root)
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
