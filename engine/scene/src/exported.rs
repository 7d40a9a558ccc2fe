//! What files of meshes can hold of a model.

use std::collections::{BTreeSet, HashSet};

use crate::{Body, Coat, Finaliser, Model, Tone};

/// The names of what a file has no place for.
pub type Losses = BTreeSet<&'static str>;

impl Model {
    /// The positions of the coats that a file holds: the first polygons of each cluster, and all
    /// plain triangles. What no format keeps goes to `losses`.
    pub fn exported(&self, losses: &mut Losses) -> Vec<usize> {
        let (mut kept, mut surfaces) = (Vec::new(), HashSet::new());
        for (at, coat @ Coat { body, pass, .. }) in self.coats.iter().enumerate() {
            if let Some(loss) = coat.other_than_faces() {
                losses.insert(loss);
                continue;
            }
            if let Body::Cluster(_, surface) = body {
                if !surfaces.insert(*surface) {
                    losses.insert("passes after the first");
                    continue;
                }
                let lost = [
                    (pass.program().is_some(), "WGSL shaders"),
                    (pass.displacement != 0.0, "displacement"),
                    (pass.rim != 0.0, "fading by the angle of view"),
                    (pass.distances != [0.0, f32::INFINITY], "conditions of distance"),
                ];
                losses.extend(lost.into_iter().filter(|it| it.0).map(|it| it.1));
            }
            kept.push(at);
        }
        kept
    }
}

impl Coat {
    /// What it draws, unless that is the faces of its body.
    fn other_than_faces(&self) -> Option<&'static str> {
        Some(match self.pass.finaliser {
            _ if matches!(self.body, Body::Billboards(_)) => "sprites of particles",
            _ if self.pass.program().is_some_and(|it| it.writes_depth) => "ray marchers",
            Finaliser::Polygons => return None,
            Finaliser::Lines | Finaliser::ThickLines { .. } => "lines",
            Finaliser::Sprites { .. } => "points",
            Finaliser::Landscape { .. } => "landscapes",
            Finaliser::Outlines { .. } => "outlines",
            Finaliser::FormGlow { .. } => "glows",
            Finaliser::ShadowVolume => "shadow volumes",
            Finaliser::Shafts { .. } => "light shafts",
        })
    }
}

impl Tone {
    /// Its name among [`Losses`], unless it is the usual one.
    pub fn loss(self) -> Option<&'static str> {
        (self != Self::default()).then_some("exposure and tone")
    }
}
