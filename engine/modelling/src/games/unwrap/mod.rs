//! Cuts a surface into charts, and lays them flat.
//!
//! The seams give the first charts. One that does not lie flat well enough is cut open if it is a
//! tube, or else split, until all do. A single face always does. Small ones then join their neighbours.

mod chart;
mod checks;
mod cholesky;
mod flatten;
mod merging;
mod split;
mod surface;

use rayon::prelude::*;
use werkbank_graph::{Context, Failure, Marking, Operator, operator};
use werkbank_mesh::glam::{DVec2, Vec2};
use werkbank_mesh::{FaceId, Mesh, box_around};

use self::chart::Chart;
use self::surface::Surface;
use super::pack::{Packing, packed, uv_area};

/// If the islands cover less of the square than this, the longest are split.
const LEAST_COVER: f64 = 0.5;

/// How much more of the square must be covered for new seams to be worth it.
const LEAST_GAIN: f64 = 0.07;

operator! {
    /// Gives every face a place of its own in the texture, as baking and painting need. It cuts
    /// the surface into few islands, lays them flat at one scale, and packs them into the square.
    Unwrap = "mesh.unwrap" key 'U', (source: Mesh) -> Mesh {
        /// A bend sharper than this parts two islands, unless one is small and fits on the other.
        angle: f32 = 60.0, limit 0.0..=180.0, unit Degrees;
        /// Whether hard edges are cut too, as a baked normal map needs. Turn it off for a mesh
        /// that is shaded flat all over.
        cut_hard_edges: bool = true;
        /// By what share lengths may grow or shrink. Less makes more islands.
        stretch: f32 = 0.25, limit 0.01..=1.0, slider 0.05..=0.6;
        /// The gap between islands. It narrows if there are too many islands for it.
        margin: f32 = 0.008, limit 0.0..=0.25, slider 0.0..=0.05, unit Width;
        /// Which set it writes, from 1 to 4.
        uv_set: i32 = 1, limit 1..=4;
        /// Edges with this mark are cut too.
        seams: Marking = Marking::NONE;
    }
}

enum Outcome {
    /// The UVs of the chart's corners, face by face.
    Flat(Vec<DVec2>),
    Split(Vec<Vec<FaceId>>),
}

impl Operator for Unwrap {
    fn evaluate(&self, mut source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let (surface, pieces) = Surface::cut(&source, self, context)?;
        let uvs = vec![DVec2::ZERO; source.topology().corner_count()];
        let stretch = 1.0 + f64::from(self.stretch);
        let mut layout = Layout { surface: &surface, stretch, islands: Vec::new(), uvs };
        layout.add(pieces, false, context)?;
        layout.merge_small(context)?;
        let mut best = layout.packed(self.margin, context)?;
        for _ in 0..3 {
            let longest = if best.0 < LEAST_COVER { layout.take_longest() } else { Vec::new() };
            if longest.is_empty() {
                break;
            }
            layout.add(longest, true, context)?;
            let other = layout.packed(self.margin, context)?;
            if other.0 > best.0 + LEAST_GAIN {
                best = other;
            }
        }
        source.uvs[self.uv_set as usize - 1] = Some(best.1.into());
        Ok(source)
    }

    fn summary(&self) -> String {
        format!("{}°", self.angle)
    }
}

/// The charts that lie flat so far.
struct Layout<'a> {
    surface: &'a Surface<'a>,
    stretch: f64,
    islands: Vec<Vec<FaceId>>,
    /// In metres, for each corner of the mesh.
    uvs: Vec<DVec2>,
}

impl Layout<'_> {
    /// Lays charts flat, in as many parts as that takes.
    fn add(
        &mut self,
        mut waiting: Vec<Vec<FaceId>>,
        mut must_split: bool,
        context: &Context,
    ) -> Result<(), Failure> {
        let topology = self.surface.mesh.topology();
        while !waiting.is_empty() {
            let mut places = vec![[u32::MAX; 2]; topology.face_count()];
            for (faces, chart) in waiting.iter().zip(0..) {
                faces.iter().zip(0..).for_each(|(&face, at)| places[face] = [chart, at]);
            }
            let outcomes = waiting.par_iter().map(|faces| {
                context.check()?;
                let chart = Chart::new(self.surface, faces, &places);
                Ok(match (!must_split).then(|| flatten::flat(&chart, self.stretch)).flatten() {
                    Some(uvs) => Outcome::Flat(uvs),
                    None if faces.len() == 1 => Outcome::Flat(flatten::rounded(&chart)),
                    None => Outcome::Split(split::parts(&chart)),
                })
            });
            let outcomes: Vec<_> = outcomes.collect::<Result<_, Failure>>()?;
            for (faces, outcome) in std::mem::take(&mut waiting).into_iter().zip(outcomes) {
                match outcome {
                    Outcome::Split(parts) => waiting.extend(parts),
                    Outcome::Flat(flat) => {
                        self.place(&faces, flat);
                        self.islands.push(faces);
                    }
                }
            }
            must_split = false;
        }
        Ok(())
    }

    fn place(&mut self, faces: &[FaceId], flat: Vec<DVec2>) {
        let corners = faces.iter().flat_map(|&face| self.surface.mesh.topology().corners(face));
        // `v` runs down.
        corners.zip(flat).for_each(|(at, uv)| self.uvs[at] = uv * DVec2::new(1.0, -1.0));
    }

    /// The share of the square that the islands cover once they are packed, and their UVs.
    fn packed(&self, margin: f32, context: &Context) -> Result<(f64, Vec<Vec2>), Failure> {
        let topology = self.surface.mesh.topology();
        let islands = self.islands.iter().map(|faces| faces.iter().copied()).collect();
        let packing = Packing { margin: margin.into(), may_turn: true };
        let uvs = packed(topology, &islands, &self.uvs, packing, context)?;
        let cover = topology.faces().map(|face| uv_area(topology, &uvs, face).abs()).sum();
        Ok((cover, uvs.iter().map(|uv| uv.as_vec2()).collect()))
    }

    /// Takes out the islands that are about the longest, but for planes, on which no seam is expected.
    fn take_longest(&mut self) -> Vec<Vec<FaceId>> {
        let topology = self.surface.mesh.topology();
        let length = |faces: &[FaceId]| {
            let uvs = faces.iter().flat_map(|&face| &self.uvs[topology.corner_range(face)]);
            let [low, high] = box_around(uvs.copied());
            high.distance(low)
        };
        let longest = self.islands.iter().map(|faces| length(faces)).fold(0.0, f64::max);
        let is_taken = |faces: &mut Vec<FaceId>| {
            length(faces) > 0.7 * longest && self.surface.plane(faces).is_none()
        };
        self.islands.extract_if(.., is_taken).collect()
    }
}
