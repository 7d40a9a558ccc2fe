//! Makes one mesh of several.

use std::sync::Arc;

use bytemuck::NoUninit;
use glam::{Vec2, Vec4};
use rustc_hash::FxHashMap;
use werkbank_graph::{Context, Failure, Key};

use crate::{
    Column, EdgeId, Handle, Mesh, Polygons, Skeleton, Skin, Structure, Topology, VertexId, Weights,
    check_size, memo,
};

impl Mesh {
    /// The elements of one or more meshes, those of each after those of the one before. Equal
    /// surfaces become one, and so do parts with the same name.
    pub fn join(meshes: &[Self], context: &Context) -> Result<Self, Failure> {
        let total = |count: fn(&Topology) -> usize| {
            meshes.iter().map(|mesh| count(mesh.topology()) as u64).sum::<u64>()
        };
        let corners = total(Topology::corner_count).max(total(Topology::vertex_count));
        check_size(total(Topology::face_count), corners)?;

        let (surfaces, surface_ids) =
            merged(meshes.iter().map(|it| &*it.surfaces), |it| Key::of(it));
        let (parts, part_ids) = merged(meshes.iter().map(|it| &*it.parts), |it| Key::of(&it.name));
        let all = Vec::from_iter(meshes.iter().map(|mesh| &mesh.structure));
        let structure = memo(("join", &all, &surface_ids, &part_ids), context, || {
            Ok(Structure {
                topology: Arc::new(joined_topology(&all)),
                vertex_marks: chained(&all, |it| &it.vertex_marks),
                edge_marks: chained(&all, |it| &it.edge_marks),
                face_marks: chained(&all, |it| &it.face_marks),
                creases: chained(&all, |it| &it.creases),
                hard_edges: chained(&all, |it| &it.hard_edges),
                face_surfaces: renumbered(all.iter().map(|it| &it.face_surfaces), &surface_ids),
                face_parts: renumbered(all.iter().map(|it| &it.face_parts), &part_ids),
            })
        })?;

        let positions = Vec::from_iter(meshes.iter().map(|mesh| &mesh.positions[..])).concat();
        let mut mesh = Self::of(Structure::clone(&structure), positions)?;
        (mesh.surfaces, mesh.parts, mesh.skin) = (surfaces, parts, joined_skin(meshes)?);
        for (set, uvs) in mesh.uvs.iter_mut().enumerate() {
            *uvs = joined_corners(meshes, |it| &it.uvs[set], Vec2::ZERO, context)?;
        }
        for (set, colors) in mesh.colors.iter_mut().enumerate() {
            *colors = joined_corners(meshes, |it| &it.colors[set], Vec4::ONE, context)?;
        }
        if meshes.iter().any(|mesh| mesh.given_normals.is_some()) {
            let normals = meshes.iter().map(|mesh| mesh.corner_normals(context));
            mesh.given_normals = Some(normals.collect::<Result<Vec<_>, _>>()?.concat().into());
        }
        Ok(mesh)
    }
}

/// The items of all lists without repeats, and for each list where its items went.
fn merged<'a, T: Clone + 'a, Id: Handle>(
    lists: impl Iterator<Item = &'a [T]>,
    key: impl Fn(&T) -> Key,
) -> (Arc<[T]>, Vec<Vec<Id>>) {
    let (mut items, mut known) = (Vec::new(), FxHashMap::default());
    let mut place = |item: &T| {
        *known.entry(key(item)).or_insert_with(|| {
            items.push(item.clone());
            Id::at(items.len() - 1)
        })
    };
    let ids = lists.map(|list| list.iter().map(&mut place).collect()).collect();
    (items.into(), ids)
}

fn chained<T: Copy>(all: &[&Structure], column: fn(&Structure) -> &Column<T>) -> Column<T> {
    all.iter().flat_map(|it| column(it).iter().copied()).collect()
}

fn renumbered<'a, Id: Handle>(
    columns: impl Iterator<Item = &'a Column<Id>>,
    ids: &[Vec<Id>],
) -> Column<Id> {
    columns.zip(ids).flat_map(|(column, ids)| column.iter().map(|id| ids[id.index()])).collect()
}

fn joined_topology(all: &[&Structure]) -> Topology {
    let (mut polygons, mut corner_edges, mut ends) = (Polygons::default(), Vec::new(), Vec::new());
    let mut vertex_count = 0;
    for topology in all.iter().map(|it| &it.topology) {
        let (shifted, first_edge) =
            (|it: VertexId| VertexId(it.0 + vertex_count), ends.len() as u32);
        for face in topology.faces() {
            polygons.push(topology.face_vertices(face).iter().copied().map(shifted));
            corner_edges
                .extend(topology.face_edges(face).iter().map(|it| EdgeId(it.0 + first_edge)));
        }
        ends.extend(topology.edges().map(|edge| topology.ends(edge).map(shifted)));
        vertex_count += topology.vertex_count() as u32;
    }
    Topology::with_edges(vertex_count as usize, polygons, corner_edges, ends)
}

fn joined_corners<T: NoUninit + Send + Sync>(
    meshes: &[Mesh],
    column: impl Fn(&Mesh) -> &Option<Column<T>>,
    missing: T,
    context: &Context,
) -> Result<Option<Column<T>>, Failure> {
    let all = Vec::from_iter(meshes.iter().map(|it| (column(it), it.topology().corner_count())));
    if all.iter().all(|it| it.0.is_none()) {
        return Ok(None);
    }
    let joined = memo(("join", &all), context, || {
        let mut values = Vec::new();
        for (column, count) in &all {
            match column {
                Some(column) => values.extend_from_slice(column),
                None => values.resize(values.len() + count, missing),
            }
        }
        Ok(Column::from(values))
    })?;
    Ok(Some(Column::clone(&joined)))
}

/// Meshes with equal skeletons go on sharing one. Clips with the same name play together.
fn joined_skin(meshes: &[Mesh]) -> Result<Option<Skin>, Failure> {
    if meshes.iter().all(|mesh| mesh.skin.is_none()) {
        return Ok(None);
    }
    let (mut whole, mut weights) = (Skeleton::default(), Vec::new());
    let mut last: Option<(&Skeleton, u16)> = None;
    for mesh in meshes {
        let Some(skin) = &mesh.skin else {
            weights.resize(weights.len() + mesh.positions.len(), Weights::default());
            continue;
        };
        let first = match last.filter(|it| *it.0 == *skin.skeleton) {
            Some((_, first)) => first,
            None => whole.append(&skin.skeleton)?,
        };
        last = Some((&skin.skeleton, first));
        weights.extend(skin.weights.iter().map(|it| {
            let joint = |at: usize| if it.shares[at] > 0.0 { it.joints[at] + first } else { 0 };
            Weights { joints: std::array::from_fn(joint), ..*it }
        }));
    }
    Ok(Some(Skin { skeleton: Arc::new(whole), weights: weights.into() }))
}

impl Skeleton {
    /// Adds the joints and clips of `other`, and gives the new number of its first joint.
    pub fn append(&mut self, other: &Self) -> Result<u16, Failure> {
        let count = self.joints.len() + other.joints.len();
        if count >= usize::from(u16::MAX) {
            let limit = u16::MAX - 1;
            return Err(Failure::new(format!("this would make {count} joints, and {limit} fit")));
        }
        let (first, Self { mut joints, clips }) = (self.joints.len() as u16, other.clone());
        joints.iter_mut().flat_map(|it| &mut it.parent).for_each(|parent| *parent += first);
        self.joints.append(&mut joints);
        let earlier = self.clips.len();
        for mut clip in clips {
            clip.tracks.iter_mut().for_each(|track| track.joint += first);
            match self.clips[..earlier].iter_mut().find(|it| it.name == clip.name) {
                Some(namesake) => namesake.tracks.append(&mut clip.tracks),
                None => self.clips.push(clip),
            }
        }
        Ok(first)
    }
}
