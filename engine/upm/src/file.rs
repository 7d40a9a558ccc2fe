//! What a UPM file says.

use werkbank_mesh::{Column, Weighed};
use werkbank_scene::glam::Vec3;
use werkbank_scene::{Blend, DepthTest, Filter, SLOTS, Sampling, States, Wrap};

use crate::fault::Fault;

/// The lists that have some numbers for each vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum List {
    Positions,
    Uvs,
    Colors,
    Normals,
}

impl List {
    pub const ALL: [Self; 4] = [Self::Positions, Self::Uvs, Self::Colors, Self::Normals];

    pub fn word(self) -> &'static str {
        ["VTX", "UV", "DIF", "NRM"][self as usize]
    }

    /// The numbers of one vertex.
    pub fn width(self) -> usize {
        [3, 2, 4, 4][self as usize]
    }
}

pub const TRIANGLES: &str = "TRI";

/// The vertex shader, and the fragment shader.
pub const SHADERS: [&str; 2] = ["VTX", "FRG"];

pub const BLENDS: [(&str, Blend); 2] = [("ALPHA", Blend::Alpha), ("ADD", Blend::Add)];

pub const WRAPS: [(&str, Wrap); 3] =
    [("CLAMP", Wrap::Clamp), ("REPEAT", Wrap::Repeat), ("MIRROR", Wrap::Mirror)];

pub const ENLARGING: [(&str, Filter); 2] =
    [("NEAREST", Filter::Nearest), ("LINEAR", Filter::Linear)];

/// The filter within a mip-map, and that between two.
pub const SHRINKING: [(&str, (Filter, Option<Filter>)); 6] = [
    ("NEAREST", (Filter::Nearest, None)),
    ("LINEAR", (Filter::Linear, None)),
    ("MIP_NEAREST", (Filter::Nearest, Some(Filter::Nearest))),
    ("MIP_LINEAR", (Filter::Linear, Some(Filter::Nearest))),
    ("MIP_NEAREST2", (Filter::Nearest, Some(Filter::Linear))),
    ("MIP_LINEAR2", (Filter::Linear, Some(Filter::Linear))),
];

/// The data that an object uses. All of its lists have the same number of vertices.
#[derive(Clone, Debug, Default, Hash)]
pub struct Shape {
    /// In the order of [`List::ALL`].
    pub lists: [Option<Column<f32>>; 4],
    /// Without them, each three vertices are a triangle.
    pub triangles: Option<Column<[u32; 3]>>,
}

impl Shape {
    pub fn vertex_count(&self) -> usize {
        self.lists[List::Positions as usize].as_ref().map_or(0, |it| it.len() / 3)
    }

    pub fn positions(&self) -> impl Iterator<Item = Vec3> {
        let numbers = self.lists[List::Positions as usize].iter();
        numbers.flat_map(|it| it.chunks_exact(3)).map(Vec3::from_slice)
    }

    /// The numbers of one vertex, if there is such a list.
    pub fn numbers(&self, list: List, vertex: u32) -> Option<&[f32]> {
        self.lists[list as usize].as_ref()?.chunks_exact(list.width()).nth(vertex as usize)
    }

    pub fn indices(&self) -> Column<[u32; 3]> {
        let in_order =
            (0..self.vertex_count() as u32 / 3).map(|it| [0, 1, 2].map(|at| 3 * it + at));
        self.triangles.clone().unwrap_or_else(|| in_order.collect())
    }
}

/// Another file, and the line that names it.
#[derive(Clone, Debug, Default)]
pub struct Mention {
    pub path: String,
    pub line: usize,
}

/// An `OBJ` that is drawn.
#[derive(Clone, Debug)]
pub struct Entry {
    pub id: String,
    pub line: usize,
    pub blend: Blend,
    pub tests_depth: bool,
    pub writes_depth: bool,
    /// In the order of [`SHADERS`].
    pub shaders: [Mention; 2],
    pub textures: [Option<(Mention, Sampling)>; SLOTS],
    pub shape: Shape,
}

impl Entry {
    /// One that has said nothing yet.
    pub fn new(id: &str, line: usize) -> Self {
        let (tests_depth, writes_depth, shaders, textures, shape) = Default::default();
        let (id, blend) = (id.into(), Blend::Alpha);
        Self { id, line, blend, tests_depth, writes_depth, shaders, textures, shape }
    }

    /// OpenGL writes no depth while it tests none.
    pub fn states(&self) -> States {
        States {
            depth_test: if self.tests_depth { DepthTest::Nearer } else { DepthTest::Always },
            writes_depth: self.tests_depth && self.writes_depth,
            ..States::of(self.blend)
        }
    }
}

#[derive(Debug, Default)]
pub struct File {
    /// In the order in which they are drawn.
    pub entries: Vec<Entry>,
    /// Its position, and its three angles.
    pub camera: Option<[f32; 6]>,
    /// What is left out.
    pub warnings: Vec<Fault>,
    /// The memory of its lists.
    pub bytes: usize,
}

impl Weighed for File {
    fn bytes(&self) -> usize {
        self.bytes + size_of_val(&self.entries[..])
    }
}
