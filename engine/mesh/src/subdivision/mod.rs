//! Catmull-Clark subdivision of open, closed, creased and partly chosen meshes.

mod points;
mod split;

use glam::Vec4;
use werkbank_graph::{Context, Failure, Marking};

use self::points::Points;
use crate::program::Parameters;
use crate::recording::Stage;
use crate::{EdgeId, Element, FULL_CREASE, Mesh, Recording, Structure, check_size};

/// How to subdivide.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Subdivision {
    /// How often.
    pub levels: u32,
    /// The faces and wires that are split. Their neighbours only gain corners.
    pub on: Marking,
    /// 0 leaves the shape, 1 is Catmull-Clark, and more overshoots it.
    pub smoothness: f32,
    /// Whether a vertex that only one face uses stays where it is.
    pub keeps_corners: bool,
}

impl Default for Subdivision {
    fn default() -> Self {
        Self { levels: 1, on: Marking::ALL, smoothness: 1.0, keeps_corners: true }
    }
}

/// All that a recording depends on, beside the structure.
#[derive(Clone, Copy, Hash)]
struct Settings {
    levels: u32,
    on: Marking,
    keeps_corners: bool,
    /// Whether the programs read the smoothness. They are shorter if it is 1.
    blends: bool,
    carries_corners: bool,
    carries_weights: bool,
}

impl Subdivision {
    /// Records it, unless that is cached, and replays it.
    pub fn apply(&self, mesh: &Mesh, context: &Context) -> Result<Mesh, Failure> {
        if self.levels == 0 {
            return Ok(mesh.clone());
        }
        let settings = Settings {
            levels: self.levels,
            on: self.on,
            keeps_corners: self.keeps_corners,
            blends: self.smoothness != 1.0,
            carries_corners: mesh.uvs.iter().any(Option::is_some)
                || mesh.colors.iter().any(Option::is_some),
            carries_weights: mesh.skin.is_some(),
        };
        let record = |structure: &Structure| settings.record(structure, context);
        let recording = mesh.record(("subdivision", settings), context, record)?;
        let vectors = &[Vec4::splat(self.smoothness), Vec4::splat(1.0 - self.smoothness)];
        recording.replay(mesh, Parameters { vectors, ..Parameters::default() }, context)
    }
}

impl Settings {
    fn record(self, source: &Structure, context: &Context) -> Result<Recording, Failure> {
        Level::new(source, self).check_result()?;
        let (mut structure, mut stages) = (source.clone(), Vec::new());
        for _ in 0..self.levels {
            let level = Level::new(&structure, self);
            context.check()?;
            let (points, positions) = Points::of(&level);
            context.check()?;
            let mut stage = Stage { positions, ..Stage::default() };
            if self.carries_corners {
                stage.corners = level.corner_program();
            }
            if self.carries_weights {
                stage.vertices = points.linear_blends(&level).into();
            }
            stages.push(stage);
            structure = level.split(&points);
        }
        Ok(Recording::new(structure, stages, false))
    }
}

/// What one step does to an edge.
#[derive(Clone, Copy, PartialEq, Eq)]
enum EdgeRole {
    /// It stays whole.
    Kept,
    /// It lies between a face that is split and one that is not, and stays straight.
    Frontier,
    /// It is a rim, a wire or a meeting of many faces, and is smoothed as a curve.
    Curve,
    /// It lies between two faces that are split.
    Inner,
}

/// One step of subdivision.
struct Level<'a> {
    source: &'a Structure,
    settings: Settings,
    is_split: Vec<bool>,
    roles: Vec<EdgeRole>,
}

impl<'a> Level<'a> {
    fn new(source: &'a Structure, settings: Settings) -> Self {
        let (topology, is_split) = (&source.topology, source.matching(Element::Faces, settings.on));
        // How many faces at each edge are kept, and how many are split.
        let mut uses = vec![[0_u8; 2]; topology.edge_count()];
        for face in topology.faces() {
            for &edge in topology.face_edges(face) {
                let count = &mut uses[edge][usize::from(is_split[face])];
                *count = count.saturating_add(1);
            }
        }
        let role = |edge: EdgeId| match uses[edge] {
            [0, 0] if source.edge_marks[edge].matches(settings.on) => EdgeRole::Curve,
            [_, 0] => EdgeRole::Kept,
            [0, 2] => EdgeRole::Inner,
            [0, _] => EdgeRole::Curve,
            _ => EdgeRole::Frontier,
        };
        Self { source, settings, roles: topology.edges().map(role).collect(), is_split }
    }

    #[inline]
    fn sharpness(&self, edge: EdgeId) -> f32 {
        if self.roles[edge] == EdgeRole::Inner { self.source.creases[edge] } else { FULL_CREASE }
    }

    /// Refuses what all levels together would make of the first.
    fn check_result(&self) -> Result<(), Failure> {
        let (topology, levels) = (&self.source.topology, self.settings.levels);
        let split = topology.faces().filter(|&face| self.is_split[face]);
        let corners: usize = split.clone().map(|face| topology.corner_range(face).len()).sum();
        let quads = 4_u64.saturating_pow(levels - 1).saturating_mul(corners as u64);
        let kept = (topology.face_count() - split.count()) as u64;
        let curves = self.roles.iter().filter(|&&role| role == EdgeRole::Curve).count() as u64;
        let on_curves = 2_u64.saturating_pow(levels).saturating_mul(curves);
        let corners = quads.saturating_mul(4).saturating_add(4 * kept);
        check_size(quads.saturating_add(kept), corners.max(on_curves))
    }
}

/// What is left of a crease after one step.
#[inline]
fn softened(crease: f32) -> f32 {
    if crease >= FULL_CREASE { crease } else { (crease - 1.0).max(0.0) }
}
