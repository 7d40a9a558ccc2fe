//! The tree of nodes, and where each is at rest.

use werkbank_graph::Failure;
use werkbank_mesh::glam::{Affine3A, Mat4, Quat, Vec3, Vec4};

use super::json::{Json, MESHES, NODES, SCENES};

#[derive(Clone, Copy)]
pub struct Node<'a> {
    pub json: Json<'a>,
    pub parent: Option<usize>,
    /// From its own space into its parent's.
    pub local: Affine3A,
    /// The same as scale, rotation and translation, unless it is a matrix that has none.
    pub parts: Option<(Vec3, Quat, Vec3)>,
    /// From its own space into the scene's.
    pub world: Affine3A,
    /// Its mesh, if it has one and is in the scene that is read.
    pub mesh: Option<Json<'a>>,
}

pub struct Nodes<'a> {
    /// As the file numbers them.
    pub all: Vec<Node<'a>>,
    /// Their numbers, each followed by those of all below it.
    pub order: Vec<usize>,
}

impl<'a> Nodes<'a> {
    /// A file without a scene shows all its nodes.
    pub fn read(root: Json<'a>) -> Result<Self, Failure> {
        let mut all = root.all(NODES).map(node).collect::<Result<Vec<_>, _>>()?;
        for parent in root.all(NODES) {
            for child in parent.get("children").items() {
                let child = child.item_of(NODES)?;
                if let Some(first) = all[child.index].parent.replace(parent.index) {
                    let second = parent.index;
                    return Err(child
                        .fault(format!("it is a child of both node {first} and node {second}")));
                }
            }
        }
        let scene = root.get("scene").optional(SCENES)?.or(root.all(SCENES).next());
        let mut is_shown = vec![scene.is_none(); all.len()];
        for top in scene.iter().flat_map(|it| it.get("nodes").items()) {
            is_shown[top.item_of(NODES)?.index] = true;
        }
        let mut waiting =
            Vec::from_iter((0..all.len()).rev().filter(|&it| all[it].parent.is_none()));
        let (mut order, mut is_reached) = (Vec::new(), vec![false; all.len()]);
        while let Some(at) = waiting.pop() {
            if let Some(parent) = all[at].parent {
                all[at].world = all[parent].world * all[at].local;
                is_shown[at] |= is_shown[parent];
            }
            let node = &mut all[at];
            if !node.world.is_finite() {
                return Err(node.json.fault("its place in the scene is not finite"));
            }
            node.mesh = node.mesh.filter(|_| is_shown[at]);
            waiting.extend(node.json.get("children").items().rev().flat_map(Json::whole));
            order.push(at);
            is_reached[at] = true;
        }
        if let Some(lost) = is_reached.iter().position(|it| !it) {
            // As many steps up as there are nodes end within the cycle.
            let within = (0..all.len()).fold(lost, |at, _| all[at].parent.unwrap_or(at));
            return Err(all[within].json.fault("it is its own ancestor"));
        }
        Ok(Self { all, order })
    }

    /// Those that show a mesh, each with it.
    pub fn shown(&self) -> impl Iterator<Item = (&Node<'a>, Json<'a>)> {
        self.order.iter().filter_map(|&at| Some((&self.all[at], self.all[at].mesh?)))
    }
}

fn node(json: Json) -> Result<Node, Failure> {
    let (local, parts) = if json.get("matrix").is_given() {
        let local =
            Affine3A::from_mat4(Mat4::from_cols_array(&json.get("matrix").numbers_or([0.0; 16])?));
        let is_same = |&(scale, rotation, translation): &(Vec3, Quat, Vec3)| {
            let again = Affine3A::from_scale_rotation_translation(scale, rotation, translation);
            again.abs_diff_eq(local, 1e-4 * scale.abs().max_element())
        };
        (local, inverse(local).map(|_| local.to_scale_rotation_translation()).filter(is_same))
    } else {
        let scale = json.get("scale").numbers_or([1.0; 3])?.into();
        let rotation = Vec4::from(json.get("rotation").numbers_or(Vec4::W.into())?);
        let rotation = Quat::from_vec4(rotation.normalize_or(Vec4::W));
        let translation = json.get("translation").numbers_or([0.0; 3])?.into();
        let local = Affine3A::from_scale_rotation_translation(scale, rotation, translation);
        (local, Some((scale, rotation, translation)))
    };
    let mesh = json.get("mesh").optional(MESHES)?;
    Ok(Node { json, parent: None, local, parts, world: local, mesh })
}

/// None for a matrix that flattens.
pub fn inverse(matrix: Affine3A) -> Option<Affine3A> {
    matrix.matrix3.determinant().is_normal().then(|| matrix.inverse()).filter(Affine3A::is_finite)
}
