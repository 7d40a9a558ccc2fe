//! Text and paths with a depth.

use lyon_tessellation::FillRule as Winding;
use werkbank_graph::{Context, Failure, Operator, Text, operator};
use werkbank_mesh::glam::{DVec2, Vec2, Vec3};
use werkbank_mesh::{Handle, Mark, Mesh, Structure, VertexId, check_size, memo};
use werkbank_texture::{Alignment, FillRule, Lettering, Typeface, VectorPath};

use super::blank::{Draft, Pattern};
use super::contours::{Contour, bounds, flatten};
use super::filling::Filling;

/// The numbers that the parts of a slab are marked with.
const FRONT: u8 = 1;
const BACK: u8 = 2;
const SIDES: u8 = 3;

/// Numbers the front, the back and the sides. The front has the first vertices, and the back as many.
fn number(structure: &mut Structure, front_count: usize) {
    let mark = |vertices: &[VertexId]| {
        let in_front = vertices.iter().filter(|it| it.index() < front_count).count();
        let other = if in_front == 0 { BACK } else { SIDES };
        Mark { number: if in_front == vertices.len() { FRONT } else { other }, ..Mark::SELECTED }
    };
    let topology = &structure.topology;
    structure.vertex_marks = topology.vertices().map(|it| mark(&[it])).collect();
    structure.edge_marks = topology.edges().map(|it| mark(&topology.ends(it))).collect();
    structure.face_marks = topology.polygons().iter().map(mark).collect();
}

/// The filled contours with a depth of 1, or only their front. A tile of the texture is 1 wide.
fn slab(
    contours: &[Contour],
    rule: Winding,
    is_solid: bool,
    context: &Context,
) -> Result<Pattern, Failure> {
    let knots = contours.iter().map(|it| it.knots.len() as u64).sum();
    check_size(knots, 6 * knots)?;
    let filling = Filling::of(contours, rule, context)?;
    let (mut draft, back) = (Draft::default(), filling.knots.len() as u32);
    let place = |knot: u32| filling.knots[knot as usize].at.as_vec2();
    let layers: &[(u32, f32)] = if is_solid { &[(0, 1.0), (back, -1.0)] } else { &[(0, 1.0)] };
    let mut points = Vec::new();
    for &(first, facing) in layers {
        points.extend((0..back).map(|knot| place(knot).extend(facing / 2.0)));
        let corner = |&knot: &u32| (first + knot, 0.5 + place(knot) * Vec2::new(facing, -1.0));
        for polygon in filling.polygons.iter() {
            let mut corners = Vec::from_iter(polygon.iter().map(corner));
            if facing < 0.0 {
                corners.reverse();
            }
            draft.face(&corners);
        }
    }
    for rim in filling.rims.iter().filter(|_| is_solid) {
        // A whole number of tiles hides the seam, where that stretches them little.
        let whole: f64 = filling.sides(rim).map(|side| side.1).sum();
        let (stretch, mut walked) = (if whole < 0.7 { 1.0 } else { whole.round() / whole }, 0.0);
        for ([a, b], length) in filling.sides(rim) {
            let [from, to] = [walked, walked + length].map(|it| (it * stretch) as f32);
            let corners =
                [(a + back, from, 1.0), (b + back, to, 1.0), (b, to, 0.0), (a, from, 0.0)];
            draft.face(&corners.map(|(vertex, u, v)| (vertex, Vec2::new(u, v))));
            draft.harden([a, b]);
            draft.harden([a + back, b + back]);
            if filling.knots[a as usize].is_corner {
                draft.harden([a, a + back]);
            }
            walked += length;
        }
    }
    let mut pattern = Pattern::of(draft, points)?;
    number(&mut pattern.blank.structure, back as usize);
    Ok(pattern)
}

/// A slab at its size, with square tiles on its sides.
fn sized(pattern: &Pattern, size: f32, depth: f32) -> Result<Mesh, Failure> {
    let mut mesh = pattern.scaled(Vec3::new(size, size, depth))?;
    let sides = mesh.structure.face_marks.iter().filter(|it| it.number == SIDES).count();
    let stretch = |uvs: &mut [Vec2]| {
        uvs.iter_mut().rev().take(4 * sides).for_each(|uv| uv.y *= depth / size);
    };
    mesh.uvs[0] = mesh.uvs[0].as_ref().map(|uvs| uvs.edited(stretch));
    Ok(mesh)
}

operator! {
    /// Solid letters that stand upright around the origin and face the front.
    ///
    /// It takes up to 4,096 characters of the built-in typefaces. The front is marked 1, the back 2
    /// and the sides 3. A tile of the texture is as high as a capital.
    SolidText = "mesh.text", () -> Mesh {
        /// One line or several.
        text: Text = "Text".into();
        /// The typeface.
        font: Typeface = Typeface::SemiBold;
        /// The height of a capital letter.
        size: f32 = 0.4, limit 0.0001..=10000.0, slider 0.01..=2.0, unit Metres;
        /// From front to back. At 0 there is only the front.
        depth: f32 = 0.1, limit 0.0..=10000.0, slider 0.0..=1.0, unit Metres;
        /// Which part of each line lies at the origin.
        align: Alignment = Alignment::Center;
        /// Extra room between letters, in heights of a capital. Letters that overlap become one.
        tracking: f32 = 0.0, limit -1.0..=4.0, slider -0.2..=1.0;
        /// The distance from line to line, in heights of a capital.
        leading: f32 = 1.6, limit 0.0..=16.0, slider 1.0..=3.0;
        /// How many edges a curve has for each quarter turn.
        detail: i32 = 6, limit 1..=64, slider 1..=16;
    }
}

impl Operator for SolidText {
    fn evaluate(&self, (): (), context: &Context) -> Result<Mesh, Failure> {
        let Self { ref text, font, size, depth, align, tracking, leading, detail } = *self;
        let layout = (font, align, [tracking, leading].map(f32::to_bits));
        let pattern = memo(("text", text, layout, detail, depth > 0.0), context, || {
            let text = text.clone();
            let lettering =
                Lettering { text, font, align, tracking, leading, ..Default::default() };
            slab(&flatten(&lettering.outline()?, detail)?, Winding::NonZero, depth > 0.0, context)
        })?;
        sized(&pattern, size, depth)
    }

    fn summary(&self) -> String {
        Lettering { text: self.text.clone(), ..Lettering::default() }.summary()
    }
}

operator! {
    /// A filled vector path with a depth, upright and facing the front, for logos and panels.
    ///
    /// `path` is what the `d` attribute of an SVG file holds, up to 64 KB. The front is marked 1, the
    /// back 2 and the sides 3. The texture covers the front once.
    SolidPath = "mesh.path", () -> Mesh {
        /// Commands of SVG (M, L, H, V, C, S, Q, T, A and Z), with x to the right and y down.
        path: Text = "M 0 10 V 4 A 4 4 0 0 1 8 4 V 10 Z M 1.2 8.8 H 3.6 V 1.23 A 2.8 2.8 0 0 0 1.2 4 Z M 6.8 8.8 V 4 A 2.8 2.8 0 0 0 4.4 1.23 V 8.8 Z".into();
        /// The side of the square that the path is drawn in, so that several paths fit each other.
        /// At 0 it is the least square around the path.
        view: f32 = 0.0, limit 0.0..=100_000.0, slider 0.0..=100.0;
        /// How wide that square is. Its middle lies at the origin.
        size: f32 = 1.0, limit 0.0001..=10000.0, slider 0.01..=4.0, unit Metres;
        /// From front to back. At 0 there is only the front.
        depth: f32 = 0.1, limit 0.0..=10000.0, slider 0.0..=1.0, unit Metres;
        /// What is filled where the path overlaps itself.
        rule: FillRule = FillRule::NonZero;
        /// How many edges a curve has for each quarter turn.
        detail: i32 = 8, limit 1..=64, slider 1..=16;
    }
}

impl Operator for SolidPath {
    fn evaluate(&self, (): (), context: &Context) -> Result<Mesh, Failure> {
        let Self { ref path, view, size, depth, rule, detail } = *self;
        let content = ("path", path, view.to_bits(), rule, detail, depth > 0.0);
        let pattern = memo(content, context, || {
            let mut contours = flatten(&VectorPath::parse(path)?, detail)?;
            let [low, high] = match f64::from(view) {
                0.0 => bounds(contours.iter().flat_map(|contour| &contour.knots)),
                side => [DVec2::new(0.0, -side), DVec2::new(side, 0.0)],
            };
            for knot in contours.iter_mut().flat_map(|contour| &mut contour.knots) {
                knot.at = (knot.at - low.midpoint(high)) / (high - low).max_element();
            }
            let rule = if rule == FillRule::EvenOdd { Winding::EvenOdd } else { Winding::NonZero };
            slab(&contours, rule, depth > 0.0, context)
        })?;
        sized(&pattern, size, depth)
    }

    fn summary(&self) -> String {
        format!("{} m deep", self.depth)
    }
}
