//! The finalisers: what each kind of coat puts into buffers, and the vertex stage that reads them.

mod billboards;
mod polygons;
mod triangles;

use std::ops::Range;

use werkbank_graph::Failure;
use werkbank_scene::{Body, Coat, Finaliser};

use crate::drawing::{Code, Drawing, Slice, Stream};

/// The geometry of a coat on the device.
pub(crate) struct Shape {
    /// It has `@vertex fn place`, which gives a `Spot`. Locations from 8 on are those of `Copy`.
    pub code: Vec<Code>,
    pub streams: Vec<(Slice, Stream)>,
    /// What the code reads at `@group(3) @binding(0)`.
    pub elements: Option<Slice>,
    pub indices: Slice,
    /// Each is one call: some of the indices, and what is added to them.
    pub runs: Vec<(Range<u32>, i32)>,
    pub topology: wgpu::PrimitiveTopology,
    /// Whether its faces have a front and a back, which a mirror swaps and a pass may leave out.
    pub has_sides: bool,
}

impl Shape {
    /// There is none for a coat with nothing to draw.
    pub fn of(drawing: &mut Drawing, coat: &Coat) -> Result<Option<Self>, Failure> {
        match (&coat.body, coat.pass.finaliser) {
            (Body::Cluster(mesh, surface), Finaliser::Polygons) => {
                polygons::shape(drawing, coat, (mesh, *surface))
            }
            (Body::Triangles(vertices, indices), _) => triangles::shape(drawing, vertices, indices),
            (Body::Billboards(billboards), _) => {
                billboards::shape(drawing, coat.body_key, billboards)
            }
        }
    }
}
