//! Sorts faces into surfaces and parts.

use std::sync::Arc;

use werkbank_graph::{
    Color, Context, Failure, Key, Marking, Object, Operator, Text, choice, operator,
};
use werkbank_mesh::glam::Vec3;
use werkbank_mesh::{Column, Element, Handle, Mesh, Part, Surface, box_around};
use werkbank_texture::{Bitmap, Channel, Material, Pbr};

use super::UvProject;
use super::overlaying::overlaid;

/// Gives `item` to the `chosen` faces, in place of an item that `is_same`, and drops what no face
/// has any more. There must be a chosen face. Gives the item's number.
fn assign<T: Clone, Id: Handle>(
    (items, ids): (&mut Arc<[T]>, &mut Column<Id>),
    chosen: &[bool],
    item: T,
    is_same: impl Fn(&T) -> bool,
) -> Id {
    let (mut all, own) = (items.to_vec(), items.iter().position(is_same).unwrap_or(items.len()));
    all.splice(own..all.len().min(own + 1), [item]);
    let owners = ids.iter().zip(chosen).map(|(id, &is)| if is { own } else { id.index() });
    let mut is_used = vec![false; all.len()];
    owners.clone().for_each(|owner| is_used[owner] = true);
    let (mut kept, mut numbers) = (Vec::new(), Vec::new());
    for (item, is_used) in all.into_iter().zip(is_used) {
        numbers.push(Id::at(kept.len()));
        kept.extend(is_used.then_some(item));
    }
    (*items, *ids) = (kept.into(), owners.map(|owner| numbers[owner]).collect());
    numbers[own]
}

operator! {
    /// Covers faces with a material, a picture or a plain colour.
    ///
    /// It lies on the first set of UVs. A mesh without any gets a box projection at the material's size.
    /// A picture multiplies the colour of a material, and repeats with it. Bakes go into `mesh.use_bakes`.
    PutMaterial = "mesh.material" key 'M',
    (source: Mesh, material: Option<Material>, picture: Option<Bitmap>) -> Mesh {
        /// What it is called in an export.
        label: Text = "".into();
        /// The colour where neither a material nor a picture is connected.
        color: Color = Color([0.8, 0.3, 0.2, 1.0]);
        /// Where no material is connected: 0 is a mirror, 1 is matte.
        roughness: f32 = 0.6, limit 0.0..=1.0;
        /// Where no material is connected: 1 for bare metal, 0 for all else.
        metallic: f32 = 0.0, limit 0.0..=1.0;
        /// The glow where no material is connected. Black is none.
        emission: Color = Color([0.0, 0.0, 0.0, 1.0]);
        /// How many times brighter than its colour the glow is.
        emission_strength: f32 = 1.0, limit 0.0..=1000.0, slider 0.0..=10.0;
        /// How often it repeats along one unit of the UVs, which stay as they are.
        tiling: f32 = 1.0, limit 0.0001..=10000.0, slider 0.25..=8.0;
        /// The faces that are covered.
        on: Marking = Marking::ALL;
    }
}

impl Operator for PutMaterial {
    fn evaluate(&self, inputs: Self::Inputs, context: &Context) -> Result<Mesh, Failure> {
        let (mut mesh, material, picture) = inputs;
        let Self { color, roughness, metallic, emission, emission_strength, tiling, on, .. } =
            *self;
        let chosen = mesh.structure.matching(Element::Faces, on);
        if !chosen.contains(&true) {
            return Ok(mesh);
        }
        let has_maps = material.is_some() || picture.is_some();
        let material = match (material, picture) {
            (Some(material), None) => material,
            (Some(material), Some(picture)) => overlaid(
                &material,
                &[(Channel::Color, &picture)],
                material.natural_size(),
                context,
            )?,
            (None, picture) => {
                let plain = Pbr {
                    color,
                    roughness,
                    metallic,
                    emission,
                    emission_strength,
                    ..Pbr::default()
                };
                plain.evaluate((picture, None, None, None, None, None, None, None), context)?.0
            }
        };
        if has_maps && mesh.uvs[0].is_none() {
            let boxed = UvProject { size: [material.size; 2], ..UvProject::default() };
            mesh = boxed.evaluate(mesh, context)?;
        }
        let tiling = if has_maps { tiling } else { 1.0 };
        let surface = Surface { name: self.label.clone(), material: Some(material), tiling };
        let (key, lists) =
            (Key::of(&surface), (&mut mesh.surfaces, &mut mesh.structure.face_surfaces));
        assign(lists, &chosen, surface, |it| it.name == self.label && Key::of(it) == key);
        Ok(mesh)
    }

    fn summary(&self) -> String {
        self.label.to_string()
    }
}

choice! {
    /// Where a part's pivot is.
    PartPivot {
        /// At the origin of the mesh.
        Origin = "origin",
        /// In the middle of the box around the part.
        Center = "center",
        /// In the middle of that box's floor.
        Bottom = "bottom",
        /// At the given point.
        Point = "point",
    }
}

operator! {
    /// Names faces as a part, which is exported as an object of its own with a pivot.
    ///
    /// Faces that are given the name of an earlier part join it.
    MakePart = "mesh.part", (source: Mesh) -> Mesh {
        /// What it is called. Empty takes the faces out of their parts.
        label: Text = "Part".into();
        /// What it turns about in a game: the origin, its centre, the middle of its bottom, or the point.
        pivot: PartPivot = PartPivot::Center;
        /// The pivot, if that is a point.
        point: [f32; 3] = [0.0; 3], limit -1e6..=1e6, slider -2.0..=2.0, unit Metres;
        /// The faces that belong to it.
        on: Marking = Marking::ALL;
    }
}

impl Operator for MakePart {
    fn evaluate(&self, mut mesh: Mesh, _: &Context) -> Result<Mesh, Failure> {
        let chosen = mesh.structure.matching(Element::Faces, self.on);
        if !chosen.contains(&true) {
            return Ok(mesh);
        }
        let part = Part { name: self.label.clone(), pivot: Vec3::ZERO };
        let lists = (&mut mesh.parts, &mut mesh.structure.face_parts);
        let own = assign(lists, &chosen, part, |it| it.name == self.label);
        let faces = mesh.topology().faces().filter(|&it| mesh.structure.face_parts[it] == own);
        let vertices = faces.flat_map(|face| mesh.topology().face_vertices(face));
        let [low, high] = box_around(vertices.map(|&vertex| mesh.positions()[vertex]));
        Arc::make_mut(&mut mesh.parts)[own].pivot = match self.pivot {
            _ if self.label.is_empty() => Vec3::ZERO,
            PartPivot::Origin => Vec3::ZERO,
            PartPivot::Center => low.midpoint(high),
            PartPivot::Bottom => low.midpoint(high).with_y(low.y),
            PartPivot::Point => self.point.into(),
        };
        Ok(mesh)
    }

    fn summary(&self) -> String {
        self.label.to_string()
    }
}
