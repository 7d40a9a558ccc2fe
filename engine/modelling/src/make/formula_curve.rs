//! A wire along a formula.

use werkbank_graph::{Code, Context, Failure, Operator, operator};
use werkbank_mesh::glam::Vec3;
use werkbank_mesh::{Mesh, check_size};

use super::curve::wire;
use crate::formula::{ElementFormula, Lanes};

operator! {
    /// A wire along a formula, for knots, springs and spirals.
    ///
    /// The formula reads `t`, which runs from 0 to 1, `index`, `count`, `time` and the document's
    /// parameters. `[0.3 * sin(t * 30), t - 0.5, 0.3 * cos(t * 30)]` is a spring.
    FormulaCurve = "mesh.formula_curve", () -> Mesh {
        /// Three numbers, in metres.
        code: Code = Code::new("a = 2 * pi * t;\n[sin(a) + 2 * sin(2 * a), cos(a) - 2 * cos(2 * a), sin(3 * a)] / 6");
        /// How many edges it has.
        segments: i32 = 128, limit 1..=10_000_000, slider 3..=512;
        /// Whether it is joined into a ring if it ends where it starts.
        closed: bool = true;
    }
}

impl Operator for FormulaCurve {
    fn evaluate(&self, (): (), context: &Context) -> Result<Mesh, Failure> {
        let (formula, last) = (ElementFormula::parse(&self.code, "code")?, self.segments as usize);
        check_size(0, last as u64)?;
        let shares = Vec::from_iter((0..=last).map(|step| step as f32 / last as f32));
        let variables = [("t", Lanes::of(&shares))];
        let mut points: Vec<Vec3> = formula.evaluate(last + 1, &variables, context, |numbers| {
            <[_; 3]>::try_from(numbers).map_err(|_| "a position has three, as in `[t, t * t, 0]`")
        })?;
        let farthest = points.iter().map(|it| it.distance(points[0])).fold(0.0, f32::max);
        let is_closed =
            self.closed && last > 2 && points[last].distance(points[0]) < 1e-4 * farthest;
        points.truncate(last + usize::from(!is_closed));
        wire(points, is_closed, context).map_err(|it| Failure::parameter("code", it.to_string()))
    }

    fn summary(&self) -> String {
        self.code.summary()
    }
}
