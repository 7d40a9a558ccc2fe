//! One run of triangles, lines or points, as the file has it.

use werkbank_graph::Failure;
use werkbank_mesh::glam::Affine2;
use werkbank_mesh::{COLOR_SETS, UV_SETS, Weights};

use super::accessor::{Accessor, Numbers};
use super::json::{Json, MATERIALS};
use super::materials::Layout;
use super::rig::Follows;
use crate::read::intake::Warnings;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Points,
    Lines,
    Loop,
    Polyline,
    Triangles,
    Strip,
    Fan,
}

pub struct Primitive<'a> {
    pub mode: Mode,
    indices: Option<Accessor<'a>>,
    pub positions: Accessor<'a>,
    pub normals: Option<Accessor<'a>>,
    /// The first is the one that the material lies on.
    pub uvs: Vec<Option<Accessor<'a>>>,
    pub uv_matrix: Affine2,
    pub colors: Vec<Option<Accessor<'a>>>,
    /// Joints and their weights, four at a time.
    pub influences: Vec<[Accessor<'a>; 2]>,
    pub material: Option<Json<'a>>,
}

impl<'a> Primitive<'a> {
    /// None if it has no positions.
    pub fn of(
        json: Json<'a>,
        numbers: &Numbers<'a>,
        warnings: &mut Warnings,
    ) -> Result<Option<Self>, Failure> {
        use Mode::{Fan, Lines, Loop, Points, Polyline, Strip, Triangles};
        let modes = [Points, Lines, Loop, Polyline, Triangles, Strip, Fan];
        let mode = modes.get(json.get("mode").whole_or(4)?).copied();
        let mode = mode.ok_or_else(|| json.get("mode").is_not("from 0 to 6"))?;
        let attributes = json.get("attributes");
        let mut unread = Vec::from_iter(attributes.keys());
        let mut attribute = |name: &str, widths: &[usize]| {
            let key = unread.iter().position(|&it| it == name).map(|at| unread.remove(at));
            key.map(|key| numbers.accessor(attributes.get(key), widths)).transpose()
        };
        let Some(positions) = attribute("POSITION", &[3])? else { return Ok(None) };
        let material = json.get("material").optional(MATERIALS)?;
        let layout = material.map(Layout::of_material).transpose()?.unwrap_or_default();
        let sets = (0..UV_SETS).map(|it| {
            if it == 0 {
                layout.set
            } else if it == layout.set {
                0
            } else {
                it
            }
        });
        let uvs =
            sets.map(|it| attribute(&format!("TEXCOORD_{it}"), &[2])).collect::<Result<_, _>>()?;
        let colors = (0..COLOR_SETS).map(|it| attribute(&format!("COLOR_{it}"), &[4, 3]));
        let colors = colors
            .map(|it| Ok(it?.map(Accessor::normalized)))
            .collect::<Result<Vec<_>, Failure>>()?;
        let mut influences = Vec::new();
        for set in 0..4 {
            let (joints, weights) = (
                attribute(&format!("JOINTS_{set}"), &[4])?,
                attribute(&format!("WEIGHTS_{set}"), &[4])?,
            );
            influences.extend(joints.zip(weights).map(<[_; 2]>::from));
        }
        let normals = attribute("NORMAL", &[3])?;
        for name in unread.into_iter().filter(|&it| it != "TANGENT") {
            warnings.add(format!("the attribute {name:.40} is left out"));
        }
        for (is_so, warning) in [
            (json.get("targets").is_given(), "morph targets are left out"),
            (influences.len() > 1, "each vertex keeps only its four strongest joints"),
            (
                colors[0].is_some() && !matches!(mode, Triangles | Strip | Fan),
                "the colours of lines and points are left out",
            ),
        ] {
            is_so.then(|| warnings.add(warning));
        }
        let indices = json.get("indices");
        let indices = indices.is_given().then(|| numbers.accessor(indices, &[1])).transpose()?;
        let uv_matrix = layout.matrix;
        Ok(Some(Self {
            mode,
            indices,
            positions,
            normals,
            uvs,
            uv_matrix,
            colors,
            influences,
            material,
        }))
    }

    fn length(&self) -> usize {
        self.indices.as_ref().unwrap_or(&self.positions).count
    }

    /// How many points, lines or triangles it has, and how many corners each of them.
    pub fn elements(&self) -> (usize, usize) {
        let length = self.length();
        match self.mode {
            Mode::Points => (length, 1),
            Mode::Lines => (length / 2, 2),
            Mode::Loop => (length, 2),
            Mode::Polyline => (length.saturating_sub(1), 2),
            Mode::Triangles => (length / 3, 3),
            Mode::Strip | Mode::Fan => (length.saturating_sub(2), 3),
        }
    }

    /// Where the attributes of a corner of an element are.
    pub fn corner(&self, element: usize, corner: usize) -> Result<usize, Failure> {
        let at = match self.mode {
            Mode::Points | Mode::Polyline => element + corner,
            Mode::Lines => 2 * element + corner,
            Mode::Loop => (element + corner) % self.length(),
            Mode::Triangles => 3 * element + corner,
            Mode::Strip => element + [[0, 1, 2], [0, 2, 1]][element % 2][corner],
            Mode::Fan => [element + 1, element + 2, 0][corner],
        };
        let indexed = |it: &Accessor| Ok(it.index(at, self.positions.count)? as usize);
        self.indices.as_ref().map_or(Ok(at), indexed)
    }

    pub fn weights(&self, at: usize, follows: &Follows) -> Result<Option<Weights>, Failure> {
        let members = match follows {
            Follows::Nothing => return Ok(None),
            Follows::Joint(joint) => return Ok(Some(Weights::strongest([(*joint, 1.0)]))),
            Follows::Skin(members) => members,
        };
        let mut all = Vec::new();
        for [joints, shares] in &self.influences {
            let pairs =
                joints.read(at, [0.0; 4])?.into_iter().zip(shares.normalized().read(at, [0.0; 4])?);
            for (joint, share) in pairs.filter(|it| it.1 > 0.0) {
                let member = members.get(joint as usize).ok_or_else(|| {
                    joints.json.fault(format!(
                        "element {at} names joint {joint}, and the skin has {}",
                        members.len()
                    ))
                })?;
                all.push((*member, share));
            }
        }
        Ok(Some(Weights::strongest(all)))
    }
}
