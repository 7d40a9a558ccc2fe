//! The edges and wires of a cluster, as thin or thick lines.

use werkbank_graph::{Context, Failure};
use werkbank_mesh::Handle;

use super::Shape;
use super::listing::{Cluster, KNOTS, Knots, Listed, Listing, NONE, PIXELS, RIBBONS};
use crate::drawing::{Code, Drawing, Life};

pub(super) fn thin(drawing: &mut Drawing, cluster: Cluster) -> Result<Option<Shape>, Failure> {
    let Some(listed) = Listed::of(drawing, ("edges", cluster), list)? else { return Ok(None) };
    let ends = 2 * listed.records as u32;
    let most = ends.next_power_of_two();
    let code = [PIXELS, KNOTS, include_str!("../shaders/finalisers/lines.wgsl")];
    Ok(Some(Shape {
        code: code.map(Code::Fixed).into(),
        streams: Vec::new(),
        elements: Some(listed.rows),
        indices: drawing
            .geometry((("counting", most), Life::Static), || Ok(Vec::from_iter(0..most)))?,
        runs: vec![(0..ends, 0)],
        topology: wgpu::PrimitiveTopology::LineList,
        has_sides: false,
    }))
}

pub(super) fn thick(drawing: &mut Drawing, cluster: Cluster) -> Result<Option<Shape>, Failure> {
    let code = [PIXELS, KNOTS, RIBBONS, include_str!("../shaders/finalisers/thick_lines.wgsl")];
    let listed = Listed::of(drawing, ("edges", cluster), list)?;
    listed.map(|it| Shape::of_quads(drawing, (it.records, Some(it.rows)), &code)).transpose()
}

/// A record has the two ends of an edge, and for each the knot that the line goes on to, if it
/// neither ends nor forks there.
fn list(cluster: Cluster, context: &Context) -> Result<Listing, Failure> {
    let (topology, knots) = (cluster.mesh.topology(), Knots::of(cluster.mesh, context)?);
    let (has_wires, mut listing) = (cluster.has_loose_parts(), Listing::default());
    // For each vertex, how many edges end there, and which end of which record the first two are.
    let mut meetings = vec![(0_u32, [(0, 0); 2]); topology.vertex_count()];
    for edge in topology.edges() {
        if edge.index() % 4096 == 0 {
            context.check()?;
        }
        let corners = topology.edge_corners(edge);
        let ends = match corners.iter().find(|&&it| cluster.has(topology.face(it))) {
            Some(&corner) => {
                [corner, topology.next(corner)].map(|it| (topology.vertex(it), knots.of_corner(it)))
            }
            None if has_wires && corners.is_empty() => {
                topology.ends(edge).map(|it| (it, knots.of_vertex(it)))
            }
            None => continue,
        };
        for (end, (vertex, _)) in ends.iter().enumerate() {
            let (count, first_two) = &mut meetings[vertex.index()];
            first_two[(*count).min(1) as usize] = (listing.records.len() as u32, end as u8);
            *count += 1;
        }
        let [from, to] = ends.map(|it| listing.number(it.1));
        listing.records.push([from, to, NONE, NONE]);
    }
    for (_, pair) in meetings.into_iter().filter(|it| it.0 == 2) {
        let [a, b] = pair.map(|(record, end)| (record as usize, usize::from(end)));
        for ((record, end), (other, other_end)) in [(a, b), (b, a)] {
            listing.records[record][2 + end] = listing.records[other][1 - other_end];
        }
    }
    Ok(listing)
}
