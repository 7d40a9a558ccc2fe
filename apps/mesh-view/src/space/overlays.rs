//! The lines and dots that are drawn with a mesh.

use werkbank_graph::{Context, Failure};
use werkbank_mesh::glam::Vec3;
use werkbank_mesh::{Column, EdgeId, Element, FULL_CREASE, Mesh, VertexId, memo};
use werkbank_render::{Pen, Strokes};

use super::frames::Scene;
use super::ground;

const WIRE: Vec3 = Vec3::new(0.04, 0.05, 0.08);
const CREASE: Vec3 = Vec3::new(0.98, 0.36, 0.74);
const HARD: Vec3 = Vec3::new(0.2, 0.66, 1.0);
const NORMAL: Vec3 = Vec3::new(0.5, 0.86, 0.79);
const SELECTED: Vec3 = Vec3::new(1.0, 0.66, 0.24);
/// A picture that is made small to be quick has no wireframe of more edges than this.
const MOST_IN_HASTE: usize = 50_000;
/// Of more normals than this, only an even share is drawn.
const MOST_NORMALS: usize = 20_000;

/// Something that the view can show or leave out.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Overlay {
    Wireframe,
    Ground,
    Selection,
    Pivots,
    Gizmo,
    Normals,
    Checker,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Overlays {
    /// By [`Overlay`].
    shown: [bool; 7],
    /// Which of them the user has switched.
    chosen: [bool; 7],
    /// Whether the selection is only outlined, so that its material shows.
    outlines: bool,
    /// The set that the checker lies on.
    pub uv_set: usize,
}

impl Default for Overlays {
    fn default() -> Self {
        let shown = std::array::from_fn(|at| at < Overlay::Normals as usize);
        Self { shown, chosen: [false; 7], outlines: false, uv_set: 0 }
    }
}

impl Overlays {
    pub fn has(self, overlay: Overlay) -> bool {
        self.shown[overlay as usize]
    }

    pub fn toggle(&mut self, overlay: Overlay) {
        self.shown[overlay as usize] ^= true;
        self.chosen[overlay as usize] = true;
    }

    /// Shows or hides what would spoil the look of a finished mesh, unless the user has chosen.
    /// A selection that an operator takes keeps its outline.
    pub fn suit(&mut self, is_finished: bool, is_selection_taken: bool) {
        for at in [Overlay::Wireframe, Overlay::Selection, Overlay::Pivots].map(|it| it as usize) {
            self.shown[at] = if self.chosen[at] { self.shown[at] } else { !is_finished };
        }
        let at = Overlay::Selection as usize;
        self.outlines = is_finished && is_selection_taken && !self.chosen[at];
        self.shown[at] |= self.outlines;
    }

    pub fn show_checker(&mut self, uv_set: usize) {
        (self.shown[Overlay::Checker as usize], self.uv_set) = (true, uv_set);
    }
}

fn shows_selection(scene: &Scene) -> bool {
    let is_wanted = scene.overlays.has(Overlay::Selection) || scene.picks.is_some();
    is_wanted && scene.study.selected.is_some()
}

/// The colour over the selected faces, if they are to show.
pub(super) fn tint(scene: &Scene) -> Option<[f32; 4]> {
    let is_filled = !scene.overlays.outlines || scene.picks.is_some();
    (shows_selection(scene) && is_filled).then(|| Vec3::new(1.0, 0.56, 0.1).extend(0.5).into())
}

/// Collects strokes between the vertices of a mesh.
struct Sheet<'a> {
    mesh: &'a Mesh,
    context: &'a Context<'a>,
    strokes: Vec<Strokes>,
}

impl Sheet<'_> {
    /// `name` must tell the `indices` from all others of the same structure.
    fn add(
        &mut self,
        name: &str,
        pen: Pen,
        indices: impl Iterator<Item = u32>,
    ) -> Result<(), Failure> {
        let list = || Ok(Column::from_iter(indices));
        let indices = Column::clone(&*memo((name, &self.mesh.structure), self.context, list)?);
        self.strokes.push(Strokes { points: self.mesh.positions().clone(), indices, pen });
        Ok(())
    }

    fn edges(
        &mut self,
        name: &str,
        pen: Pen,
        takes: impl Fn(EdgeId) -> bool,
    ) -> Result<(), Failure> {
        let topology = self.mesh.topology();
        let ends = topology.edges().filter(|&it| takes(it)).flat_map(|it| topology.ends(it));
        self.add(name, pen, ends.map(|vertex| vertex.0))
    }

    fn dots(
        &mut self,
        name: &str,
        pen: Pen,
        takes: impl Fn(VertexId) -> bool,
    ) -> Result<(), Failure> {
        let vertices = self.mesh.topology().vertices().filter(|&it| takes(it));
        self.add(name, pen, vertices.map(|vertex| vertex.0))
    }
}

/// All that a scene has beside faces, for a picture with `scale` pixels to a unit.
pub(super) fn strokes(
    scene: &Scene,
    scale: f32,
    context: &Context,
) -> Result<Vec<Strokes>, Failure> {
    let (mesh, overlays) = (&scene.study.mesh, scene.overlays);
    let (topology, structure) = (mesh.topology(), &mesh.structure);
    let mut sheet = Sheet { mesh, context, strokes: Vec::new() };
    if overlays.has(Overlay::Ground) {
        sheet.strokes.extend(ground::strokes(&scene.camera, scene.size, scale));
    }
    // Lines fade as they crowd, which would blacken a fine mesh, until they are not worth drawing.
    let gap = mean_gap(scene);
    let room = ((gap - 1.5) / 14.0).clamp(0.0, 1.0);
    let has_time = scale >= scene.pixels_per_unit || topology.edge_count() <= MOST_IN_HASTE;
    let lines =
        |color: Vec3, alpha: f32, width: f32| Pen::lines(color.extend(alpha).into(), width * scale);
    let dots =
        |color: Vec3, width: f32| Pen::dots(color.extend(1.0).into(), (width * scale).max(1.0));
    if (overlays.has(Overlay::Wireframe) || scene.picks.is_some()) && room > 0.0 && has_time {
        let (creases, hard) = (&structure.creases, &structure.hard_edges);
        sheet.edges("smooth", lines(WIRE, 0.1 + 0.36 * room, 1.0), |it| !hard[it])?;
        sheet.edges("hard", lines(HARD, 0.2 + 0.6 * room, 1.0), |it| hard[it])?;
        let is_partial = |it: EdgeId| creases[it] > 0.0 && creases[it] < FULL_CREASE;
        sheet.edges("partly creased", lines(CREASE, 1.0, 1.0), is_partial)?;
        sheet.edges("creased", lines(CREASE, 1.0, 1.0 + room), |it| creases[it] >= FULL_CREASE)?;
    }
    sheet.strokes.extend(Strokes::loose(mesh, scale, context)?);
    let picks_vertices = scene.picks == Some(Element::Vertices);
    if picks_vertices && room > 0.2 {
        sheet.dots("vertices", dots(WIRE, 2.0 + 2.0 * room), |_| true)?;
    }
    if shows_selection(scene) {
        let is_selected = |edge: EdgeId| structure.edge_marks[edge].is_selected();
        let is_within = |edge: EdgeId| {
            let faces = topology.edge_corners(edge).iter().map(|&it| topology.face(it));
            faces.filter(|&face| structure.face_marks[face].is_selected()).count() > 1
        };
        let pen = lines(SELECTED, 1.0, 1.0 + room);
        match scene.picks {
            Some(Element::Edges) => sheet.edges("selected", pen, is_selected)?,
            _ => sheet.edges("outline", pen, |it| is_selected(it) && !is_within(it))?,
        }
        let name = if picks_vertices { "selected vertices" } else { "lone vertices" };
        sheet.dots(name, dots(SELECTED, 2.0 + 4.0 * room), |vertex| {
            structure.vertex_marks[vertex].is_selected()
                && (picks_vertices
                    || !topology.vertex_edges(vertex).iter().any(|&it| is_selected(it)))
        })?;
    }
    if overlays.has(Overlay::Normals) {
        sheet.strokes.push(normals(scene, lines(NORMAL, 0.9, 1.0), context)?);
    }
    Ok(sheet.strokes)
}

/// About how long an edge is, from a few of them.
fn mean_edge(mesh: &Mesh) -> f32 {
    let (topology, positions) = (mesh.topology(), mesh.positions());
    let some = topology.edges().step_by((topology.edge_count() / 500) | 1);
    let lengths =
        some.map(|it| topology.ends(it)).map(|[a, b]| positions[a].distance(positions[b]));
    let (sum, count) = lengths.fold((0.0, 0.0), |(sum, count), it| (sum + it, count + 1.0));
    sum / f32::max(count, 1.0)
}

/// The same on screen.
fn mean_gap(scene: &Scene) -> f32 {
    mean_edge(&scene.study.mesh) / scene.camera.unit_at(scene.camera.distance, scene.size)
}

fn normals(scene: &Scene, pen: Pen, context: &Context) -> Result<Strokes, Failure> {
    let (mesh, radius) = (&scene.study.mesh, scene.study.whole.map_or(0.0, |it| it.radius));
    let shape =
        (mesh.topology(), &mesh.structure.hard_edges, mesh.positions(), mesh.given_normals());
    let made = memo(("normal lines", shape), context, || {
        let (fans, length) =
            (mesh.fans(context)?, mean_edge(mesh).clamp(0.03 * radius, 0.15 * radius));
        let all = fans.corners.iter().zip(mesh.fan_normals(&fans, context)?);
        let some = all.step_by(fans.corners.len().div_ceil(MOST_NORMALS) | 1);
        let points = Column::from_iter(some.flat_map(|(corners, normal)| {
            let foot = mesh.positions()[mesh.topology().vertex(corners[0])];
            [foot, foot + normal * length]
        }));
        Ok((Column::from_iter(0..points.len() as u32), points))
    })?;
    Ok(Strokes { indices: made.0.clone(), points: made.1.clone(), pen })
}
