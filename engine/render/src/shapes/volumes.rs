//! The space that a cluster keeps a light from.

use werkbank_graph::{Context, Failure};
use werkbank_scene::Finaliser;

use super::Shape;
use super::hull::Hull;
use super::landscape::{LAND, Land};
use super::listing::{Cluster, KNOTS, Listed, Listing, NONE, PIXELS};
use crate::drawing::Drawing;

const PRISMS: &str = include_str!("../shaders/finalisers/prisms.wgsl");
const OF_MESH: &str = include_str!("../shaders/finalisers/mesh_caster.wgsl");
const OF_LAND: &str = include_str!("../shaders/finalisers/land_caster.wgsl");
const VOLUMES: &str = include_str!("../shaders/finalisers/volumes.wgsl");
const SHAFTS: &str = include_str!("../shaders/finalisers/shafts.wgsl");
const WIPE: &str =
    "@vertex fn place(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(2.0 * vec2f(vec2u(vertex & 1u, vertex >> 1u)) - 1.0, 0.5, 1.0);
}";

/// For the stencil: three walls and two caps for each triangle, of which most fold to nothing.
pub(super) fn closed(drawing: &mut Drawing, cluster: Cluster) -> Result<Option<Shape>, Failure> {
    let far = match drawing.can_pass_far_plane() {
        true => "const PASSES_FAR_PLANE = true;",
        false => "const PASSES_FAR_PLANE = false;",
    };
    let (caster, [base, reader]) = match cluster.coat.pass.finaliser {
        Finaliser::Landscape { cells } => {
            let land = Land::of(drawing, cluster, cells)?;
            (land.map(|it| (2 * it.cells, it.measures)), [LAND, OF_LAND])
        }
        _ => {
            let listed = Listed::of(drawing, ("casters", cluster), list)?;
            (listed.map(|it| (it.records / 2, it.rows)), [KNOTS, OF_MESH])
        }
    };
    let code = [PIXELS, base, reader, PRISMS, far, VOLUMES];
    caster.map(|(count, it)| Shape::of_quads(drawing, (5 * count, Some(it)), &code)).transpose()
}

/// For the eye: only the walls.
pub(super) fn shafts(drawing: &mut Drawing, cluster: Cluster) -> Result<Option<Shape>, Failure> {
    let code = [PIXELS, KNOTS, OF_MESH, PRISMS, SHAFTS];
    let listed = Listed::of(drawing, ("casters", cluster), list)?;
    listed
        .map(|it| Shape::of_quads(drawing, (it.records / 2 * 3, Some(it.rows)), &code))
        .transpose()
}

/// All of the viewport.
pub(super) fn wipe(drawing: &mut Drawing) -> Result<Shape, Failure> {
    Shape::of_quads(drawing, (1, None), &[WIPE])
}

/// A triangle has two records: its knots, and the triangles beyond its sides.
///
/// Every triangle casts, whichever side the light is on. But of a closed and smooth cluster only
/// those that look away do, so that its own shading fades into the dark without steps. The note is
/// then its [closure](Hull::closure).
fn list(cluster: Cluster, context: &Context) -> Result<Listing, Failure> {
    let hull = Hull::of(cluster.mesh, (|it| cluster.has(it), cluster.is_displaced()), context)?;
    let (mut listing, mut is_smooth) = (Listing::default(), false);
    for (knots, opposites) in hull.knots.chunks(3).zip(hull.opposites.chunks(3)) {
        if listing.records.len() % 4096 == 0 {
            context.check()?;
        }
        is_smooth |= knots.iter().any(|it| it.normal.dot(knots[0].normal) < 0.9999);
        let [a, b, c] = [0, 1, 2].map(|at| listing.number(knots[at]));
        let [x, y, z] =
            [0, 1, 2].map(|at| if opposites[at] == NONE { NONE } else { opposites[at] / 3 });
        listing.records.extend([[a, b, c, NONE], [x, y, z, NONE]]);
    }
    listing.note = if is_smooth { hull.closure } else { 0.0 };
    Ok(listing)
}
