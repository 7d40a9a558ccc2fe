//! Makes one vertex again of those that a file has split for their UVs, normals or materials.

use werkbank_graph::Failure;
use werkbank_mesh::{CornerId, EdgeKind, Handle, Polygons, Topology, Unions};

use crate::read::soup::Soup;

/// The sets of vertices that are one. `spots` has a number for each vertex, which is the same for
/// those of one node that lie in one place and follow the same joints.
///
/// Faces are joined where just two of them meet at an edge as neighbours do, so solids that touch
/// at an edge or a corner stay apart, and no edge gets a third face that the file did not give it.
pub fn join(soup: &Soup, spots: &[u32], spot_count: usize) -> Result<Unions, Failure> {
    let (vertices, mut unions) = (soup.faces.items(), Unions::new(spots.len()));
    let faces = soup.faces.iter().map(|face| face.iter().map(|&vertex| spots[vertex]));
    let welded = Topology::new(spot_count, Polygons::of(faces), &[])?;
    for edge in welded.edges() {
        if let EdgeKind::Inner([a, b]) = welded.edge_kind(edge) {
            let vertex = |corner: CornerId| vertices[corner].index();
            unions.join(vertex(a), vertex(welded.next(b)));
            unions.join(vertex(b), vertex(welded.next(a)));
        }
    }
    // The ends of lines, and points, join whatever is at their spot.
    let mut firsts = vec![None; spot_count];
    vertices.iter().for_each(|&vertex| _ = firsts[spots[vertex] as usize].get_or_insert(vertex));
    for &vertex in soup.wires.as_flattened().iter().chain(&soup.points) {
        unions.join(vertex.index(), firsts[spots[vertex] as usize].get_or_insert(vertex).index());
    }
    Ok(unions)
}
