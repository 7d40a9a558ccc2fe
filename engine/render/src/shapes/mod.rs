//! The finalisers: what each kind of coat puts into buffers, and the vertex stage that reads them.

mod billboards;
mod contours;
mod edges;
mod hull;
mod landscape;
mod listing;
mod polygons;
mod sprites;
mod triangles;
mod volumes;

use werkbank_graph::Failure;
use werkbank_scene::{Body, Coat, Duty, Finaliser, glam::Vec4};

pub(crate) use self::billboards::Depthwise;
use self::listing::Cluster;
use crate::drawing::{Code, Drawing, Run, Slice, Stream};

/// The geometry of a coat on the device.
pub(crate) struct Shape {
    /// It has `@vertex fn place`, which gives a `Spot`. Locations from 8 on are those of `Copy`.
    pub code: Vec<Code>,
    pub streams: Vec<(Slice, Stream)>,
    /// What the code reads at `@group(3) @binding(0)`.
    pub elements: Option<Slice>,
    pub indices: Slice,
    pub runs: Vec<Run>,
    pub topology: wgpu::PrimitiveTopology,
    /// Whether its faces have a front and a back, which a mirror swaps and a pass may leave out.
    pub has_sides: bool,
}

impl Shape {
    /// There is none for a coat with nothing to draw.
    pub fn of(
        drawing: &mut Drawing,
        coat: &Coat,
        (duty, depthwise): (Duty, Option<Depthwise>),
    ) -> Result<Option<Self>, Failure> {
        match &coat.body {
            _ if duty == Duty::Wipe => volumes::wipe(drawing).map(Some),
            &Body::Cluster(ref mesh, surface) => {
                let cluster = Cluster { coat, mesh, surface };
                match finaliser_of(coat) {
                    _ if duty == Duty::Volume => volumes::closed(drawing, cluster),
                    Finaliser::Polygons => polygons::shape(drawing, coat, (mesh, surface)),
                    Finaliser::Lines => edges::thin(drawing, cluster),
                    Finaliser::Sprites { .. } => sprites::shape(drawing, cluster),
                    Finaliser::ThickLines { .. } => edges::thick(drawing, cluster),
                    Finaliser::Landscape { cells } => landscape::shape(drawing, cluster, cells),
                    Finaliser::Outlines { .. } => {
                        contours::shape(drawing, cluster, contours::OUTLINES)
                    }
                    Finaliser::FormGlow { .. } => contours::shape(drawing, cluster, contours::GLOW),
                    Finaliser::ShadowVolume => Ok(None),
                    Finaliser::Shafts { .. } => volumes::shafts(drawing, cluster),
                }
            }
            Body::Triangles(vertices, indices) => triangles::shape(drawing, vertices, indices),
            Body::Billboards(billboards) => {
                billboards::shape(drawing, (coat.body_key, depthwise), billboards)
            }
        }
    }
}

/// Only a cluster has a choice, and only if its shader leaves the vertex stage to it.
pub(crate) fn finaliser_of(coat: &Coat) -> Finaliser {
    let has_own = coat.pass.program().is_some_and(|it| it.writes_depth || it.has_own_stages);
    match coat.body {
        Body::Cluster(..) if !has_own => coat.pass.finaliser,
        _ => Finaliser::Polygons,
    }
}

/// `job.measures` of the shaders. Changing them compiles nothing.
pub(crate) fn measures_of(finaliser: Finaliser) -> Vec4 {
    let [first, second] = match finaliser {
        Finaliser::Sprites { softness, .. } | Finaliser::ThickLines { softness, .. } => {
            [softness, 0.0]
        }
        Finaliser::Outlines { crease, borders, .. } => {
            [crease.map_or(-2.0, |it| it.to_radians().cos()), borders.into()]
        }
        Finaliser::FormGlow { falloff, .. } => [falloff, 0.0],
        _ => [0.0; 2],
    };
    let [metres, pixels] = finaliser.reach();
    Vec4::new(metres, pixels, first, second)
}
