//! Colours the corners of faces.

use rayon::prelude::*;
use werkbank_graph::{
    Argument, Code, Color, Context, Failure, Marking, Object, Operator, operator,
};
use werkbank_mesh::glam::Vec4;
use werkbank_mesh::{Mesh, memo};
use werkbank_texture::{Bitmap, linear};

use super::corners::rewritten;
use crate::belonging::Belonging;
use crate::formula::{ElementFormula, Lanes};
use crate::sampling::{Lookup, uv_set};

/// The formula that passes the colour on.
const PLAIN: &str = "color";

operator! {
    /// Paints faces with a colour, a bitmap or a formula, as vertex colours that tint their material.
    ///
    /// Colours are given as sRGB, and stored and exported as linear light.
    VertexColor = "mesh.color", (source: Mesh, map: Option<Bitmap>) -> Mesh {
        /// The colour where no map is connected. A map is looked up by the UVs.
        color: Color = Color([0.9, 0.45, 0.2, 1.0]);
        /// One number makes grey, three make RGB, four make RGBA. For each corner it reads `color`
        /// (the colour or the map), `position` (or `x`, `y`, `z`), `normal`, `uv` (or `u`, `v`),
        /// `piece` (which numbers the connected pieces from 0), the face's `mark`, `time` and the
        /// document's parameters.
        code: Code = Code::new(PLAIN);
        /// Whether it multiplies the colours that are there. If not, it replaces them.
        multiply: bool = false;
        /// Whether the numbers are stored as they are, for masks and weights that a shader reads.
        data: bool = false;
        /// Which set of colours it writes, 1 or 2. The first is the one that shows.
        color_set: i32 = 1, limit 1..=2;
        /// Which set of UVs the map and the formula read, from 1 to 4.
        uv_set: i32 = 1, limit 1..=4;
        /// The faces that are painted.
        on: Marking = Marking::ALL;
    }
}

impl VertexColor {
    /// The colour of each corner, or just one if they are all the same.
    fn paint(
        &self,
        formula: &ElementFormula,
        mesh: &Mesh,
        map: Option<&Bitmap>,
        context: &Context,
    ) -> Result<Vec<Vec4>, Failure> {
        let topology = mesh.topology();
        let is_even = map.is_none() && self.code.text().trim() == PLAIN;
        let count = if is_even { 1 } else { topology.corner_count() };
        let colors = formula.if_read(PLAIN, || {
            let Some(map) = map else { return Ok(vec![Vec4::from(self.color.0); count]) };
            let (uvs, lookup) =
                (uv_set(mesh, self.uv_set, "uv_set")?, Lookup::new(map, count, context)?);
            Ok(uvs.par_iter().map(|&uv| lookup.rgba(uv)).collect())
        })?;
        let positions = formula.if_read("position", || {
            Ok(topology.polygons().items().par_iter().map(|&it| mesh.positions()[it]).collect())
        })?;
        let normals = formula.if_read("normal", || mesh.corner_normals(context))?;
        let uvs = formula.if_read("uv", || Ok(uv_set(mesh, self.uv_set, "uv_set")?.to_vec()))?;
        let belonging = Belonging::of_corners(formula, mesh);
        let mut variables = vec![
            (PLAIN, Lanes::of(&colors)),
            ("position", Lanes::of(&positions)),
            ("normal", Lanes::of(&normals)),
            ("uv", Lanes::of(&uvs)),
        ];
        variables.extend(belonging.variables());
        formula.evaluate(count, &variables, context, |numbers| {
            let opaque = numbers[0].builder().float(1.0);
            let (rgb, alpha) = match *numbers {
                [grey] => ([grey; 3], opaque),
                [red, green, blue] => ([red, green, blue], opaque),
                [red, green, blue, alpha] => ([red, green, blue], alpha),
                _ => return Err("one makes grey, three make RGB, four make RGBA"),
            };
            let [red, green, blue] = if self.data { rgb } else { rgb.map(linear) };
            Ok([red, green, blue, alpha].map(|it| it.saturate()))
        })
    }
}

impl Operator for VertexColor {
    fn evaluate(&self, (mut mesh, map): Self::Inputs, context: &Context) -> Result<Mesh, Failure> {
        let Self { color, multiply, data, color_set, uv_set, on, .. } = *self;
        let (formula, set) = (ElementFormula::parse(&self.code, "code")?, color_set as usize - 1);
        let old = &mesh.colors[set];
        let make = || {
            let paint = self.paint(&formula, &mesh, map.as_ref(), context)?;
            Ok(rewritten(&mesh, on, (old, Vec4::ONE), |_, corners, colors| {
                for (color, corner) in colors.iter_mut().zip(corners) {
                    let new = *paint.get(corner).unwrap_or(&paint[0]);
                    *color = if multiply { *color * new } else { new };
                }
            }))
        };
        // Colours that do not follow the shape are not painted again when it moves.
        let colors = if formula.reads("position") || formula.reads("normal") {
            make()?
        } else {
            let paint = (Argument::Color(color), Argument::Code(self.code.clone()), multiply, data);
            let map = map.as_ref().map(|map| (map.key(), map.natural_size()));
            let faces = (&mesh.structure, on, &mesh.uvs[uv_set as usize - 1], old);
            (*memo(("color", paint, map, faces), context, make)?).clone()
        };
        mesh.colors[set] = Some(colors);
        Ok(mesh)
    }

    fn summary(&self) -> String {
        Some(self.code.summary()).filter(|it| it != PLAIN).unwrap_or_default()
    }
}
