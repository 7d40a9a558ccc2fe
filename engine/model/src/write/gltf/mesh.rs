//! One mesh as a file: a node for each part, and its skeleton.

use serde_json::{Value, json};
use werkbank_graph::{Context, Failure};
use werkbank_mesh::glam::Vec3;

use super::primitives::{Geometry, Primitive};
use super::skin::{self, Rig};
use super::{File, materials};
use crate::write::Model;
use crate::write::looks::Look;

pub(super) fn lay_out<'a>(
    model: &'a Model,
    geometry: &'a Geometry,
    context: &Context,
) -> Result<File<'a>, Failure> {
    let (Model { mesh, options, looks }, names) = (model, Vec::from_iter(model.part_names()));
    let mut file = File::new(options, looks);
    if let Some(skin) = skin::of(mesh) {
        let Rig { nodes, root, skin, animations } = Rig::of(skin, &mut file.buffer);
        file = File { nodes, roots: vec![root], skins: vec![skin], animations, ..file };
    }
    let part = |primitive: &Primitive| primitive.group.map(|(part, _)| part);
    for primitives in geometry.primitives.chunk_by(|a, b| part(a) == part(b)) {
        let (name, pivot) = match part(&primitives[0]) {
            Some(part) => (names[part], mesh.parts[part].pivot),
            None => (model.name_of_loose(), Vec3::ZERO),
        };
        add_object(&mut file, (name, pivot), geometry, primitives);
    }
    // The material of wires and points comes after the others.
    let loose = Look::clay("wires".into(), false);
    let has_loose = geometry.primitives.iter().any(|it| it.group.is_none());
    let named = looks.used.iter().map(|(surface, look)| (&*mesh.surfaces[*surface].name, look));
    for (name, look) in named.chain(has_loose.then_some(("", &loose))) {
        let name = file.material_name(name, look);
        file.materials.push(materials::describe(&name, look, context)?);
    }
    Ok(file)
}

fn add_object<'a>(
    file: &mut File<'a>,
    (name, mut pivot): (&str, Vec3),
    geometry: &'a Geometry,
    primitives: &'a [Primitive],
) {
    let (mut node, looks) = (json!({ "name": name, "mesh": file.meshes.len() }), file.looks);
    if !file.skins.is_empty() {
        // Only its joints can move a skinned node.
        (node["skin"], pivot) = (0.into(), Vec3::ZERO);
    } else if pivot != Vec3::ZERO {
        node["translation"] = json!(pivot.to_array());
    }
    let primitives = Value::from_iter(primitives.iter().map(|primitive| {
        let look = primitive.group.map(|(_, surface)| looks.find(surface));
        let is_textured = look.is_some_and(|(_, look)| !look.maps.is_empty());
        let mut json = geometry.describe(primitive, (pivot, is_textured), &mut file.buffer);
        json["material"] = look.map_or(looks.used.len(), |(at, _)| at).into();
        json
    }));
    file.meshes.push(json!({ "name": name, "primitives": primitives }));
    file.add_node(node, None);
}
