//! The lines and areas that one set of UVs is drawn as.

use werkbank_gui::kurbo::BezPath;
use werkbank_gui::{Point, Rect};
use werkbank_mesh::glam::Vec2;
use werkbank_mesh::{CornerId, FaceId, Handle, Topology, Unions};

use crate::study::Study;

/// The units of one tile of the texture.
pub(super) const TILE: f64 = 512.0;
/// UVs that are more tiles than this from the first are drawn at that distance.
const FARTHEST: f32 = 256.0;
/// More lines of one kind than this would slow the window down.
const MOST_LINES: usize = 12_000;

type Lines = Vec<[Point; 2]>;

/// Its points count from the corner of its `bounds`.
#[derive(Default)]
pub(super) struct Chart {
    /// Around the first tile and all UVs.
    pub bounds: Rect,
    pub islands: usize,
    /// Edges within islands.
    pub inner: Lines,
    /// Where the mesh itself ends.
    pub rims: Lines,
    /// Where the UVs are cut, and the mesh goes on.
    pub seams: Lines,
    /// Selected edges, except those between selected faces.
    pub selected: Lines,
    pub fills: Vec<BezPath>,
    pub selected_fills: Vec<BezPath>,
    /// Whether no lines are left out.
    pub is_whole: bool,
}

struct Layout<'a> {
    topology: &'a Topology,
    uvs: &'a [Vec2],
    origin: Point,
}

fn scaled(uv: Vec2) -> Point {
    let near = uv.max(Vec2::splat(-FARTHEST)).min(Vec2::splat(FARTHEST));
    Point::new(f64::from(near.x) * TILE, f64::from(near.y) * TILE)
}

impl Layout<'_> {
    fn point(&self, corner: CornerId) -> Point {
        (scaled(self.uvs[corner]) - self.origin).to_point()
    }

    /// The corner on the other side of this one's edge, if the UVs go on there.
    fn across(&self, corner: CornerId) -> Option<CornerId> {
        self.topology
            .opposite(corner)
            .filter(|&other| self.topology.joins_uvs(self.uvs, [corner, other]))
    }

    fn is_mirrored(&self, face: FaceId) -> bool {
        let turn = |it: CornerId| self.uvs[it].perp_dot(self.uvs[self.topology.next(it)]);
        self.topology.corners(face).map(turn).sum::<f32>() > 0.0
    }

    /// The outlines of some faces. Mirrored ones are apart, or they would cancel those beneath them.
    fn areas(&self, takes: impl Fn(FaceId) -> bool) -> Vec<BezPath> {
        let (topology, mut paths) = (self.topology, vec![BezPath::new(); 2]);
        let kind = |face| takes(face).then(|| usize::from(self.is_mirrored(face)));
        let kinds = Vec::from_iter(topology.faces().map(kind));
        let kind = |corner| kinds[topology.face(corner)];
        let within = |corner| self.across(corner).filter(|&other| kind(other) == kind(corner));
        let mut is_walked = vec![false; topology.corner_count()];
        for start in CornerId::first(topology.corner_count()) {
            let Some(path) = kind(start).filter(|_| !is_walked[start] && within(start).is_none())
            else {
                continue;
            };
            let (path, mut corner) = (&mut paths[path], start);
            path.move_to(self.point(start));
            while !std::mem::replace(&mut is_walked[corner], true) {
                corner = topology.next(corner);
                path.line_to(self.point(corner));
                while let Some(other) = within(corner) {
                    corner = topology.next(other);
                }
            }
            path.close_path();
        }
        paths.retain(|path| (1..=MOST_LINES).contains(&path.elements().len()));
        paths
    }
}

impl Chart {
    pub fn of(study: &Study, set: usize) -> Self {
        let (topology, structure) = (study.mesh.topology(), &study.mesh.structure);
        let Some(uvs) = study.mesh.uvs[set].as_deref() else { return Self::default() };
        let tile = Rect::new(0.0, 0.0, TILE, TILE);
        let bounds = uvs.iter().fold(tile, |bounds, &uv| bounds.union_pt(scaled(uv)));
        let layout = Layout { topology, uvs, origin: bounds.origin() };
        let is_selected =
            |face: FaceId| study.selected.is_some() && structure.face_marks[face].is_selected();
        let mut chart = Self { bounds, is_whole: true, ..Self::default() };
        let mut islands = Unions::new(topology.face_count());
        for corner in CornerId::first(topology.corner_count()) {
            let (edge, face) = (topology.edge(corner), topology.face(corner));
            let line = [corner, topology.next(corner)].map(|it| layout.point(it));
            match layout.across(corner) {
                Some(other) if other < corner => continue,
                Some(other) => {
                    islands.join(face.index(), topology.face(other).index());
                    chart.inner.push(line);
                }
                None if topology.edge_corners(edge).len() == 1 => chart.rims.push(line),
                None => chart.seams.push(line),
            }
            let is_within = is_selected(face)
                && layout.across(corner).is_some_and(|other| is_selected(topology.face(other)));
            if study.selected.is_some() && structure.edge_marks[edge].is_selected() && !is_within {
                chart.selected.push(line);
            }
        }
        for lines in [&mut chart.inner, &mut chart.rims, &mut chart.seams, &mut chart.selected] {
            if lines.len() > MOST_LINES {
                (*lines, chart.is_whole) = (Vec::new(), false);
            }
        }
        let (fills, selected_fills) = (layout.areas(|_| true), layout.areas(is_selected));
        Self { islands: islands.numbered().1, fills, selected_fills, ..chart }
    }
}
