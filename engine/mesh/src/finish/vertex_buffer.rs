//! Writes the values of split vertices, interleaved.

use glam::Vec4;
use werkbank_graph::{Context, Failure};

use super::Triangles;
use crate::program::{Area, Command, Number, Parameters, Program, Stream, Terms};
use crate::{CornerId, Mesh};

/// One value of a vertex in a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Attribute {
    /// Three floats.
    Position,
    /// Three 16-bit fractions from -1 to 1, and a 0.
    Normal,
    /// Two floats of one set, or zeros.
    Uv(usize),
    /// Four 16-bit fractions from 0 to 1 of one set, or white.
    Color(usize),
    /// The number and the switches of the vertex, as two 32-bit integers.
    Mark,
}

impl Attribute {
    /// What it is stored as, and how many of those.
    pub fn format(self) -> (Number, usize) {
        match self {
            Self::Position => (Number::Float, 3),
            Self::Normal | Self::Color(_) => (Number::Short, 4),
            Self::Uv(_) => (Number::Float, 2),
            Self::Mark => (Number::Int, 2),
        }
    }

    /// How many 32-bit words it takes.
    pub fn words(self) -> usize {
        let (number, lanes) = self.format();
        number.size() * lanes / 4
    }
}

impl Mesh {
    /// The attributes of `layout` for each split vertex of its `triangles`, without gaps.
    pub fn vertex_buffer(
        &self,
        triangles: &Triangles,
        layout: &[Attribute],
        context: &Context,
    ) -> Result<Vec<u32>, Failure> {
        let fans = self.fans(context)?;
        let normals = self.fan_normals(&fans, context)?;
        let each = |number: &dyn Fn(CornerId) -> u32| {
            Terms::even(1, Vec::from_iter(triangles.corners.iter().map(|&it| number(it))), 1.0)
        };
        let (vertices, corners) = (each(&|it| self.topology().vertex(it).0), each(&|it| it.0));
        let (mut inputs, mut commands, mut word) = (Vec::new(), Vec::new(), 0);
        for &attribute in layout {
            let (stream, terms) = match attribute {
                Attribute::Position => (Some(Stream::floats(&self.positions)), vertices.clone()),
                Attribute::Normal => {
                    (Some(Stream::floats(&normals)), each(&|it| fans.of_corners[it]))
                }
                Attribute::Uv(set) => {
                    (self.uvs[set].as_deref().map(Stream::floats), corners.clone())
                }
                Attribute::Color(set) => {
                    (self.colors[set].as_deref().map(Stream::floats), corners.clone())
                }
                Attribute::Mark => (
                    Some(Stream::new(&self.structure.vertex_marks, Number::Byte)),
                    vertices.clone(),
                ),
            };
            let missing = if let Attribute::Color(_) = attribute { Vec4::ONE } else { Vec4::ZERO };
            commands.push(match stream {
                Some(_) => Command::Load(Area::Input(inputs.len()), terms),
                None => Command::Constant(missing),
            });
            inputs.extend(stream);
            let (number, lanes) = attribute.format();
            commands.extend((number == Number::Short).then_some(Command::Scale(0)));
            commands.push(Command::Pack { number, lanes, word });
            word += attribute.words();
        }
        let mut program = Program::default();
        program.output(triangles.corners.len(), commands);
        let parameters = Parameters { vectors: &[Vec4::splat(32767.0)], ..Parameters::default() };
        program.run_streams(word, &inputs, parameters, context)
    }
}
