//! Wires through points and along formulas.

use werkbank_graph::{Code, Context, Failure, Operator, Text, operator, place_after};
use werkbank_mesh::glam::{DVec3, Vec3};
use werkbank_mesh::{Mesh, REACH, check_size, memo};

use super::blank::Blank;
use crate::formula::{ElementFormula, Lanes};

fn wire(positions: Vec<Vec3>, is_closed: bool, context: &Context) -> Result<Mesh, Failure> {
    let count = positions.len();
    memo(("wire", count, is_closed), context, || Blank::wire(count, is_closed))?.at(positions)
}

operator! {
    /// A wire through points, for a tube or a lathe.
    Wire = "mesh.curve", () -> Mesh {
        /// X, Y and Z of each in metres, with a new line or `;` between points. Z may be left out.
        points: Text = "-0.5 -0.4 0.2\n-0.25 0.3 0\n0.15 -0.2 -0.1\n0.5 0.4 0.1".into();
        /// Whether it bends through the points, or runs straight from one to the next.
        smooth: bool = true;
        /// Whether it leads from the last point back to the first.
        closed: bool = false;
        /// How many edges a smooth wire has from one point to the next.
        segments: i32 = 12, limit 1..=10000, slider 1..=32;
    }
}

/// The points of a list, or what is wrong and where. Brackets and commas are passed over.
fn parse_points(text: &str) -> Result<Vec<DVec3>, String> {
    let is_gap = |it: char| it.is_whitespace() || ",[]()\u{feff}".contains(it);
    let fault = |cause: String, part: &str| {
        let before = &text[..part.as_ptr().addr() - text.as_ptr().addr()];
        format!("{cause} (at {} of the points)", place_after(before))
    };
    let number = |word: &str| match word.parse::<f64>() {
        Ok(number) if number.abs() <= REACH.into() => Ok(number),
        _ => Err(fault(format!("expected a number up to {REACH:e}, not `{word}`"), word)),
    };
    let mut points = Vec::new();
    for line in text.split(['\n', '\r', ';', ']', ')']) {
        let words = line.split(is_gap).filter(|word| !word.is_empty());
        match words.map(number).collect::<Result<Vec<_>, _>>()?[..] {
            [] => {}
            [x, y] => points.push(DVec3::new(x, y, 0.0)),
            [x, y, z] => points.push(DVec3::new(x, y, z)),
            ref other => {
                let cause = format!("a point has two or three numbers, not {}", other.len());
                return Err(fault(cause, line.trim_start_matches(is_gap)));
            }
        }
    }
    Ok(points)
}

/// The centripetal Catmull-Rom spline, which makes no loops or cusps between two points.
fn smoothed(points: &[DVec3], is_closed: bool, segments: u32) -> Vec<DVec3> {
    let (count, spans) = (points.len(), points.len() - usize::from(!is_closed));
    let chord = |span: usize| points[(span + 1) % count] - points[span];
    let duration = |span: usize| chord(span).length().sqrt().max(1e-12);
    let pace = |span: usize| chord(span) / duration(span);
    let mut slopes = Vec::from_iter((0..count).map(|after| {
        let before = (after + count - 1) % count;
        (pace(before) * duration(after) + pace(after) * duration(before))
            / (duration(before) + duration(after))
    }));
    if !is_closed {
        // The wire runs out straight.
        slopes[0] = (3.0 * pace(0) - slopes[1]) / 2.0;
        slopes[spans] = (3.0 * pace(spans - 1) - slopes[spans - 1]) / 2.0;
    }
    let point = |span: usize, t: f64| {
        let [leaving, arriving] =
            [span, (span + 1) % count].map(|end| slopes[end] * duration(span) - chord(span));
        points[span] + t * (chord(span) + (1.0 - t) * ((1.0 - t) * leaving - t * arriving))
    };
    let shares = (0..segments).map(|step| f64::from(step) / f64::from(segments));
    let along = (0..spans).flat_map(|span| shares.clone().map(move |t| (span, t)));
    along.map(|(span, t)| point(span, t)).chain(points[spans..].iter().copied()).collect()
}

impl Operator for Wire {
    fn evaluate(&self, (): (), context: &Context) -> Result<Mesh, Failure> {
        let mut points =
            parse_points(&self.points).map_err(|it| Failure::parameter("points", it))?;
        points.dedup();
        if self.closed && points.len() > 1 && points.first() == points.last() {
            points.pop();
        }
        let is_closed = self.closed && points.len() > 2;
        if self.smooth && points.len() > 1 {
            check_size(0, points.len() as u64 * self.segments as u64)?;
            if points.len() == 2 {
                let steps = (0..=self.segments).map(|it| f64::from(it) / f64::from(self.segments));
                points = steps.map(|t| points[0].lerp(points[1], t)).collect();
            } else {
                points = smoothed(&points, is_closed, self.segments as u32);
            }
        }
        wire(points.into_iter().map(DVec3::as_vec3).collect(), is_closed, context)
    }

    fn summary(&self) -> String {
        parse_points(&self.points).map_or(String::new(), |it| format!("{} points", it.len()))
    }
}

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
        join: bool = true;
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
        let is_closed = self.join && last > 2 && points[last].distance(points[0]) < 1e-4 * farthest;
        points.truncate(last + usize::from(!is_closed));
        wire(points, is_closed, context).map_err(|it| Failure::parameter("code", it.to_string()))
    }

    fn summary(&self) -> String {
        self.code.summary()
    }
}
