//! Selections that depend on where the vertices are.

use werkbank_graph::{Code, Context, Failure, Operator, operator};
use werkbank_mesh::glam::Vec3;
use werkbank_mesh::{EdgeKind, Element, Mesh};

use super::{SelectMode, measures};
use crate::belonging::Belonging;
use crate::formula::{ElementFormula, Lanes};
use crate::placement::rotation;

/// What lies exactly on the border of a region is inside it, however it is rounded.
const ROOM: f32 = 1.0 + 1e-5;

/// The same for angles, in degrees.
const SLACK: f32 = 0.01;

fn select_within(
    mut mesh: Mesh,
    element: Element,
    mode: SelectMode,
    is_inside: impl Fn(Vec3) -> bool,
) -> Mesh {
    let found = measures::middles(&mesh, element).into_iter().map(is_inside);
    mode.apply(&mut mesh.structure, element, found);
    mesh
}

operator! {
    /// Selects what has its middle in a box.
    ///
    /// To get only the faces that lie in it altogether, select vertices.
    SelectBox = "mesh.select_box" key 'X', (source: Mesh) -> Mesh {
        /// The kind that is tested.
        element: Element = Element::Faces;
        /// The middle of the box.
        center: [f32; 3] = [0.0, 0.5, 0.0], limit -1e6..=1e6, slider -2.0..=2.0, unit Metres;
        /// Its width, height and depth.
        size: [f32; 3] = [1.2, 0.5, 1.2], limit 0.0..=1e6, slider 0.0..=4.0, unit Metres;
        /// About X, then Y, then Z.
        rotate: [f32; 3] = [0.0; 3], limit -36000.0..=36000.0, slider -180.0..=180.0, unit Degrees;
        /// What becomes of the selection so far.
        mode: SelectMode = SelectMode::Replace;
    }
}

impl Operator for SelectBox {
    fn evaluate(&self, source: Mesh, _: &Context) -> Result<Mesh, Failure> {
        let (center, turn_back) = (Vec3::from(self.center), rotation(self.rotate).inverse());
        let reach = Vec3::from(self.size) / 2.0 * ROOM;
        let is_inside = |at: Vec3| (turn_back * (at - center)).abs().cmple(reach).all();
        Ok(select_within(source, self.element, self.mode, is_inside))
    }

    fn summary(&self) -> String {
        self.mode.summary(self.element.name())
    }
}

operator! {
    /// Selects what has its middle in a ball.
    SelectSphere = "mesh.select_sphere", (source: Mesh) -> Mesh {
        /// The kind that is tested.
        element: Element = Element::Faces;
        /// The middle of the ball.
        center: [f32; 3] = [0.0, 0.5, 0.0], limit -1e6..=1e6, slider -2.0..=2.0, unit Metres;
        /// How far it reaches.
        radius: f32 = 0.5, limit 0.0..=1e6, slider 0.0..=2.0, unit Metres;
        /// What becomes of the selection so far.
        mode: SelectMode = SelectMode::Replace;
    }
}

impl Operator for SelectSphere {
    fn evaluate(&self, source: Mesh, _: &Context) -> Result<Mesh, Failure> {
        let is_inside = |at: Vec3| at.distance(self.center.into()) <= self.radius * ROOM;
        Ok(select_within(source, self.element, self.mode, is_inside))
    }

    fn summary(&self) -> String {
        self.mode.summary(self.element.name())
    }
}

operator! {
    /// Selects the faces or vertices that look in a direction, or the edges that are sharp.
    SelectAngle = "mesh.select_angle", (source: Mesh) -> Mesh {
        /// Faces and vertices are tested by where they look, edges by how sharp they are.
        element: Element = Element::Faces;
        /// Where faces or vertices are to look. Its length does not matter.
        direction: [f32; 3] = [0.0, 1.0, 0.0], limit -1e6..=1e6, slider -1.0..=1.0;
        /// The most by which they may miss it. An edge must bend by more than this.
        angle: f32 = 40.0, limit 0.0..=180.0, unit Degrees;
        /// Whether the edges around holes count as sharp. At 180 degrees only they do.
        rims: bool = false;
        /// What becomes of the selection so far.
        mode: SelectMode = SelectMode::Replace;
    }
}

impl Operator for SelectAngle {
    fn evaluate(&self, mut source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let (topology, angle) = (source.topology(), self.angle + SLACK);
        let found = if self.element == Element::Edges {
            let is_rim = |edge| self.rims && matches!(topology.edge_kind(edge), EdgeKind::Rim(_));
            let edges = topology.edges().zip(measures::bends(&source));
            Vec::from_iter(edges.map(|(edge, bend)| bend.abs() > angle || is_rim(edge)))
        } else {
            let direction = Vec3::from(self.direction);
            let is_near = |it: Vec3| {
                it != Vec3::ZERO
                    && direction != Vec3::ZERO
                    && measures::degrees_between(it.as_dvec3(), direction.as_dvec3()) <= angle
            };
            measures::normals(&source, self.element, context)?.into_iter().map(is_near).collect()
        };
        self.mode.apply(&mut source.structure, self.element, found);
        Ok(source)
    }

    fn summary(&self) -> String {
        let test = if self.element == Element::Edges { "over" } else { "within" };
        self.mode.summary(&format!("{} {test} {}°", self.element.name(), self.angle))
    }
}

operator! {
    /// Selects the elements for which a formula is true, or more than 0.
    ///
    /// The formula reads `position` (or `x`, `y`, `z`), `normal` and `uv` (or `u`, `v`) of the
    /// element's middle, `index`, `count`, `time` and the document's parameters. `valence` counts a
    /// face's corners, an edge's faces or a vertex's edges. A face also has an `area`. An edge has a
    /// `span` in metres and a `bend` in degrees, which is negative in a valley. `piece` numbers the
    /// connected pieces from 0, and `mark` is the number of the element's mark.
    SelectFormula = "mesh.select_formula", (source: Mesh) -> Mesh {
        /// The kind that is tested.
        element: Element = Element::Faces;
        /// A condition, or one number.
        code: Code = Code::new("x + y > 0.1");
        /// What becomes of the selection so far.
        mode: SelectMode = SelectMode::Replace;
    }
}

impl Operator for SelectFormula {
    fn evaluate(&self, mut source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let (formula, element) = (ElementFormula::parse(&self.code, "code")?, self.element);
        let middles = formula.if_read("position", || Ok(measures::middles(&source, element)))?;
        let normals = formula.if_read("normal", || measures::normals(&source, element, context))?;
        let uvs = formula.if_read("uv", || Ok(measures::uvs(&source, element)))?;
        let area = |face| source.face_area(face).as_dvec3().length() as f32;
        let mut numbers = vec![];
        for name in ["valence", "area", "span", "bend"] {
            let measure: &dyn Fn() -> Vec<f32> = match (name, element) {
                ("valence", _) => &|| measures::valences(&source, element),
                ("area", Element::Faces) => &|| source.topology().faces().map(area).collect(),
                ("span", Element::Edges) => {
                    &|| measures::ends(&source).map(|[a, b]| a.distance(b)).collect()
                }
                ("bend", Element::Edges) => &|| measures::bends(&source),
                _ => continue,
            };
            numbers.push((name, formula.if_read(name, || Ok(measure()))?));
        }
        let mut variables = vec![
            ("position", Lanes::of(&middles)),
            ("normal", Lanes::of(&normals)),
            ("uv", Lanes::of(&uvs)),
        ];
        variables.extend(numbers.iter().map(|(name, values)| (*name, Lanes::of(values))));
        let belonging = Belonging::of(&formula, &source, element);
        variables.extend(belonging.variables());
        let count = source.structure.marks(element).len();
        let answers: Vec<f32> = formula.evaluate(count, &variables, context, |numbers| {
            <[_; 1]>::try_from(numbers).map_err(|_| "a condition has one, as in `y > 0`")
        })?;
        self.mode.apply(&mut source.structure, element, answers.into_iter().map(|it| it > 0.0));
        Ok(source)
    }

    fn summary(&self) -> String {
        self.mode.summary(&self.code.summary())
    }
}
