//! A sprite at each vertex of a cluster.

use werkbank_graph::{Context, Failure};
use werkbank_mesh::Handle;

use super::Shape;
use super::listing::{Cluster, KNOTS, Knots, Listed, Listing, NONE, PIXELS};
use crate::drawing::Drawing;

pub(super) fn shape(drawing: &mut Drawing, cluster: Cluster) -> Result<Option<Shape>, Failure> {
    let form = match cluster.coat.pass.textures[0] {
        Some(_) => "const IS_ROUND = false;",
        None => "const IS_ROUND = true;",
    };
    let code = [PIXELS, KNOTS, form, include_str!("../shaders/finalisers/sprites.wgsl")];
    let listed = Listed::of(drawing, ("points", cluster), list)?;
    listed.map(|it| Shape::of_quads(drawing, (it.records, Some(it.rows)), &code)).transpose()
}

/// A record has one knot.
fn list(cluster: Cluster, context: &Context) -> Result<Listing, Failure> {
    let (topology, knots) = (cluster.mesh.topology(), Knots::of(cluster.mesh, context)?);
    let (has_loose_points, mut listing) = (cluster.has_loose_parts(), Listing::default());
    for vertex in topology.vertices() {
        if vertex.index() % 4096 == 0 {
            context.check()?;
        }
        let corners = topology.vertex_corners(vertex);
        let knot = match corners.iter().find(|&&it| cluster.has(topology.face(it))) {
            Some(&corner) => knots.of_corner(corner),
            None if has_loose_points && corners.is_empty() => knots.of_vertex(vertex),
            None => continue,
        };
        let number = listing.number(knot);
        listing.records.push([number, NONE, NONE, NONE]);
    }
    Ok(listing)
}
