//! glTF 2, as text and as GLB.

mod accessor;
mod buffers;
mod container;
mod joining;
mod json;
mod materials;
mod nodes;
mod primitive;
mod rig;
mod scene;

use werkbank_graph::{Attachment, Context, Failure, Imported, Importer, Nearby};
use werkbank_mesh::Mesh;

use self::accessor::Numbers;
use self::buffers::Buffers;
use self::container::{Container, MAGIC};
use self::json::{Json, SCENES};
use super::body;
use super::finish::Finish;
use super::intake::{Intake, Warnings, at_once};
use super::text::decode;

const EMISSIVE_STRENGTH: &str = "KHR_materials_emissive_strength";
const TEXTURE_TRANSFORM: &str = "KHR_texture_transform";
const WEBP: &str = "EXT_texture_webp";
const UNDERSTOOD: [&str; 4] = [EMISSIVE_STRENGTH, TEXTURE_TRANSFORM, WEBP, "KHR_mesh_quantization"];

/// The keys that a file may begin with.
const KEYS: [&str; 12] = [
    "accessors",
    "animations",
    "asset",
    "bufferViews",
    "buffers",
    "extensionsUsed",
    "images",
    "materials",
    "meshes",
    "nodes",
    "scene",
    "scenes",
];

/// How far UVs may leave a tile by rounding.
const UV_SLACK: f32 = 1e-3;

pub fn recognise(start: &[u8]) -> bool {
    let text = decode(&start[..start.len().min(Importer::START_BYTES)]);
    let has_key = || text.split('"').any(|it| KEYS.contains(&it));
    start.starts_with(MAGIC) || text.trim_start().starts_with('{') && has_key()
}

pub fn mesh(file: &[u8], context: &Context) -> Result<Mesh, Failure> {
    let (container, mut warnings) = (Container::open(file)?, Warnings::default());
    let root = Json::root(&container.json);
    check_needs(root, &mut warnings)?;
    Ok(scene::read(root, &Numbers::new(root, &container.buffers(&())?), &mut warnings, context)?.0)
}

pub fn import(file: Vec<u8>, nearby: &dyn Nearby) -> Result<Imported, Failure> {
    let (container, mut intake) = (Container::open(&file)?, Intake::new(nearby));
    check_needs(Json::root(&container.json), &mut intake.warnings)?;
    let buffers = container.buffers(nearby)?;
    let finishes = finishes(Json::root(&container.json), &buffers, &mut intake)?;
    intake.taken.splice(..0, buffers.side_files().flatten().map(|it| it.path.clone()));
    let (extension, file) = match container.packed(&buffers)? {
        Some(packed) => ("packed", packed),
        None => (if file.starts_with(MAGIC) { "glb" } else { "gltf" }, file),
    };
    Ok(body::document(vec![Attachment::new(body::MODEL, extension, file)], &finishes, intake))
}

/// Refuses a file that needs what we lack, and tells of what it can do without.
fn check_needs(root: Json, warnings: &mut Warnings) -> Result<(), Failure> {
    let version = root.get("asset").get("version");
    if !version.text().starts_with("2.") {
        return Err(version.is_not("2.0"));
    }
    let lacking = |key| root.get(key).items().map(Json::text).filter(|it| !UNDERSTOOD.contains(it));
    // Lights and unlit materials change no geometry and no picture.
    let is_vital = |it: &&str| !matches!(*it, "KHR_lights_punctual" | "KHR_materials_unlit");
    if let Some(name) = lacking("extensionsRequired").find(is_vital) {
        return Err(Failure::new(format!(
            "it needs the extension {name:.80}, which cannot be read; export it again without that"
        )));
    }
    lacking("extensionsUsed")
        .for_each(|it| warnings.add(format!("the extension {it:.80} is left out")));
    if root.get("cameras").items().len() > 0 {
        warnings.add("cameras are left out");
    }
    if root.all(SCENES).len() > 1 {
        warnings.add("only its default scene is read");
    }
    Ok(())
}

/// Checks the whole file, and gives the materials that its faces use.
fn finishes(root: Json, buffers: &Buffers, intake: &mut Intake) -> Result<Vec<Finish>, Failure> {
    let numbers = Numbers::new(root, buffers);
    let (mesh, materials) = at_once(|it| scene::read(root, &numbers, &mut intake.warnings, it))?;
    let mut repeats = vec![false; mesh.surfaces.len()];
    if let Some(uvs) = &mesh.uvs[0] {
        for (face, &surface) in mesh.topology().faces().zip(mesh.structure.face_surfaces.iter()) {
            let mut uvs = uvs[mesh.topology().corner_range(face)].iter();
            repeats[surface] |= uvs.any(|&uv| (uv - 0.5).abs().max_element() > 0.5 + UV_SLACK);
        }
    }
    let used = materials.into_iter().zip(mesh.surfaces.iter().zip(repeats));
    used.filter_map(|(material, (surface, repeats))| {
        Some(materials::read(material?, &surface.name, repeats, &numbers, intake))
    })
    .collect()
}
