//! Gathers the faces, lines and points of a scene.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;
use werkbank_graph::{Context, Failure};
use werkbank_mesh::glam::{Vec2, Vec3, Vec4};
use werkbank_mesh::{
    Handle, Mesh, NormalTurn, Part, PartId, REACH, SurfaceId, VertexId, Weights, check_size,
};

use super::accessor::Numbers;
use super::joining::join;
use super::json::Json;
use super::nodes::{Node, Nodes};
use super::primitive::{Mode, Primitive};
use super::rig::{Binding, Rig};
use crate::read::intake::Warnings;
use crate::read::soup::{Names, Soup, Sparse};

/// The mesh, and for each of its surfaces the material that it stands for.
pub fn read<'a>(
    root: Json<'a>,
    numbers: &Numbers<'a>,
    warnings: &mut Warnings,
    context: &Context,
) -> Result<(Mesh, Vec<Option<Json<'a>>>), Failure> {
    let nodes = Nodes::read(root)?;
    check_counts(&nodes, numbers)?;
    let (mut rig, mut scene) = (Rig::new(root, &nodes, numbers)?, Scene::default());
    for (node, mesh) in nodes.shown() {
        let binding = rig.bind(node)?;
        (scene.known, scene.spot_numbers, scene.part) = Default::default();
        for json in mesh.get("primitives").items() {
            context.check()?;
            if let Some(primitive) = Primitive::of(json, numbers, warnings)? {
                scene.add(&primitive, (node, &binding), context)?;
            }
        }
    }
    scene.soup.skeleton = rig.into_skeleton(root, warnings)?;
    let Scene { soup, normals, spots, spot_count, materials, .. } = scene;
    if soup.positions.is_empty() {
        warnings.add("its scene shows no mesh");
    }
    let mut unions = join(&soup, &spots, spot_count)?;
    context.check()?;
    let mesh = soup.into_mesh(|it| VertexId::at(unions.least(it.index())), warnings)?;
    // Faces without normals are flat.
    let corners = mesh.topology().corner_count();
    let mesh = match normals.finish(corners, Vec3::ZERO) {
        Some(normals) => mesh.with_normals(normals),
        None => mesh.with_normals(vec![Vec3::ZERO; corners]).without_given_normals(),
    };
    Ok((mesh, materials))
}

/// Refuses a scene that is past the limits, as one mesh under many nodes can be.
fn check_counts<'a>(nodes: &Nodes<'a>, numbers: &Numbers<'a>) -> Result<(), Failure> {
    let (mut sizes, mut total) = (FxHashMap::default(), [0_u64; 2]);
    for (_, mesh) in nodes.shown() {
        if let Entry::Vacant(entry) = sizes.entry(mesh.index) {
            let size = entry.insert([0; 2]);
            for json in mesh.get("primitives").items() {
                let primitive = Primitive::of(json, numbers, &mut Warnings::default())?;
                let (count, width) = primitive.map_or((1, 1), |it| it.elements());
                size[0] += if width == 3 { count as u64 } else { 0 };
                size[1] += (count * width).max(1) as u64;
            }
        }
        total = [0, 1].map(|at| total[at].saturating_add(sizes[&mesh.index][at]));
    }
    check_size(total[0], total[1])
}

#[derive(Default)]
struct Scene<'a> {
    soup: Soup,
    /// For each corner.
    normals: Sparse<Vec3>,
    /// For each vertex; see [`join`].
    spots: Vec<u32>,
    spot_count: usize,
    /// For each surface.
    materials: Vec<Option<Json<'a>>>,
    surfaces: FxHashMap<Option<usize>, SurfaceId>,
    surface_names: Names,
    part_names: Names,
    /// The current node's vertices, by the accessors of their position and weights, and their element.
    known: FxHashMap<[u32; 3], VertexId>,
    /// The current node's spots, by the bits of their position and weights.
    spot_numbers: FxHashMap<[u32; 9], u32>,
    /// The current node's, once it has a face.
    part: Option<PartId>,
}

impl<'a> Scene<'a> {
    fn add(
        &mut self,
        primitive: &Primitive<'a>,
        (node, binding): (&Node, &Binding),
        context: &Context,
    ) -> Result<(), Failure> {
        let (count, width) = primitive.elements();
        let is_mirrored = binding.matrix.as_daffine3().matrix3.determinant() < 0.0;
        let turn = NormalTurn::outward(binding.matrix.matrix3);
        for element in 0..count {
            if element % 4096 == 0 {
                context.check()?;
            }
            let (mut places, mut vertices) = ([0; 3], [VertexId(0); 3]);
            for corner in 0..width {
                let read = if is_mirrored { (width - corner) % width } else { corner };
                places[corner] = primitive.corner(element, read)?;
                vertices[corner] = self.vertex(primitive, places[corner], binding)?;
            }
            let [a, b, c] = vertices.map(|it| self.spots[it]);
            match width {
                1 => self.soup.points.push(vertices[0]),
                2 => self.soup.wires.extend((a != b).then_some([vertices[0], vertices[1]])),
                // Strips are sewn together with such triangles.
                _ if a == b || b == c || c == a => {
                    self.soup.collapsed += usize::from(primitive.mode != Mode::Strip)
                }
                _ => {
                    self.corners(primitive, places, turn)?;
                    let (surface, part) = (self.surface(primitive.material), self.part(node));
                    self.soup.faces.push(vertices);
                    self.soup.face_surfaces.push(surface);
                    self.soup.face_parts.push(part);
                }
            }
        }
        Ok(())
    }

    fn vertex(
        &mut self,
        primitive: &Primitive,
        at: usize,
        binding: &Binding,
    ) -> Result<VertexId, Failure> {
        let (positions, soup) = (&primitive.positions, &mut self.soup);
        let weighed = primitive.influences.first().map_or(usize::MAX, |it| it[1].json.index);
        let (key, new) = (
            [positions.json.index, weighed, at].map(|it| it as u32),
            VertexId::at(soup.positions.len()),
        );
        let vertex = *self.known.entry(key).or_insert(new);
        if vertex != new {
            return Ok(vertex);
        }
        let own = Vec3::from(positions.read(at, [0.0; 3])?);
        let position = binding.matrix.transform_point3(own);
        if !position.abs().cmple(Vec3::splat(REACH)).all() {
            return Err(positions.json.fault(format!(
                "element {at} would be at {position}, and a mesh ends at {REACH:e} m"
            )));
        }
        let weights = primitive.weights(at, &binding.follows)?;
        weights.inspect(|&it| soup.weights.put(new.index(), it, Weights::default()));
        soup.positions.push(position);
        let mut bits = [0; 9];
        // Adding 0 turns -0 into 0.
        bits[..3].copy_from_slice(&(own + 0.0).to_array().map(f32::to_bits));
        bits[3..].copy_from_slice(&bytemuck::cast::<_, [u32; 6]>(weights.unwrap_or_default()));
        let spot = *self.spot_numbers.entry(bits).or_insert(self.spot_count as u32);
        self.spot_count = self.spot_count.max(spot as usize + 1);
        self.spots.push(spot);
        Ok(new)
    }

    /// Adds the values of the next face.
    fn corners(
        &mut self,
        primitive: &Primitive,
        places: [usize; 3],
        turn: NormalTurn,
    ) -> Result<(), Failure> {
        for (corner, at) in (self.soup.faces.items().len()..).zip(places) {
            if let Some(normals) = &primitive.normals {
                self.normals.put(
                    corner,
                    turn.of(normals.read(at, [0.0; 3])?.into()).unwrap_or_default(),
                    Vec3::ZERO,
                );
            }
            for (set, uvs) in primitive.uvs.iter().enumerate() {
                let Some(uvs) = uvs else { continue };
                let uv = Vec2::from(uvs.read(at, [0.0; 2])?);
                let uv = if set == 0 { primitive.uv_matrix.transform_point2(uv) } else { uv };
                if !uv.is_finite() {
                    return Err(uvs
                        .json
                        .fault(format!("element {at} is too large for its transform")));
                }
                self.soup.uvs[set].put(corner, uv, Vec2::ZERO);
            }
            for (set, colors) in primitive.colors.iter().enumerate() {
                let Some(colors) = colors else { continue };
                self.soup.colors[set].put(corner, colors.read(at, [1.0; 4])?.into(), Vec4::ONE);
            }
        }
        Ok(())
    }

    fn surface(&mut self, material: Option<Json<'a>>) -> SurfaceId {
        *self.surfaces.entry(material.map(|it| it.index)).or_insert_with(|| {
            let name = material.map(|it| self.surface_names.add(&name_of([it])));
            self.soup.surfaces.push(name.unwrap_or_default());
            self.materials.push(material);
            SurfaceId::at(self.materials.len() - 1)
        })
    }

    fn part(&mut self, node: &Node) -> PartId {
        *self.part.get_or_insert_with(|| {
            let name = self.part_names.add(&name_of([node.json, node.mesh.unwrap_or(node.json)]));
            self.soup.parts.push(Part { name, pivot: node.world.translation.into() });
            PartId::at(self.soup.parts.len() - 1)
        })
    }
}

/// The first name that any of them has, or else the place of the first.
fn name_of<const N: usize>(items: [Json; N]) -> String {
    let mut names = items.iter().map(|it| it.get("name").text());
    names.find(|it| !it.is_empty()).map_or_else(|| items[0].place(), String::from)
}
