//! Turns faces over.

use werkbank_graph::{Context, Failure, Marking, Operator, choice, operator};
use werkbank_mesh::glam::DVec3;
use werkbank_mesh::program::Parameters;
use werkbank_mesh::{Column, CornerId, EdgeKind, Element, Handle, Mesh, Rebuild, Topology, Unions};

choice! {
    /// Which way faces are turned.
    FlipTo {
        /// The other way.
        Opposite = "opposite",
        /// All the same way and away from the inside, which mends an imported mesh.
        Outward = "outward",
    }
}

operator! {
    /// Turns faces over, so that a box becomes a room, or makes them all look outward.
    Flip = "mesh.flip", (source: Mesh) -> Mesh {
        /// Which way they look afterwards.
        to: FlipTo = FlipTo::Opposite;
        /// The faces that are turned. Those that are joined to them and agree with them turn too.
        on: Marking = Marking::ALL;
    }
}

impl Operator for Flip {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let topology = source.topology();
        let sheets = sheets(topology, self.to == FlipTo::Outward);
        let mut turns = vec![false; sheets.len()];
        let chosen = source.structure.matching(Element::Faces, self.on);
        topology.faces().for_each(|face| turns[sheets[face].0] |= chosen[face]);
        let volumes = (self.to == FlipTo::Outward).then(|| volumes(&source, &sheets));
        let is_turned = Column::from_iter(sheets.iter().map(|&(sheet, is_against)| {
            turns[sheet] && volumes.as_ref().is_none_or(|it| is_against != (it[sheet] < 0.0))
        }));
        let recording = source.record(("flip", &is_turned), context, |old| {
            let mut rebuild = Rebuild::with_vertices(old);
            for face in topology.faces() {
                let kept = |it| (topology.vertex(it), it);
                match is_turned[face] {
                    true => rebuild.face(face, topology.reversed_corners(face).map(kept)),
                    false => rebuild.face(face, topology.corners(face).map(kept)),
                };
            }
            rebuild.finish()
        })?;
        let mesh = recording.replay(&source, Parameters::default(), context)?;
        let Some(given) = mesh.given_normals() else { return Ok(mesh) };
        let sign = |corner| if is_turned[topology.face(CornerId(corner))] { -1.0 } else { 1.0 };
        Ok(mesh.with_normals(given.iter().zip(0..).map(|(&it, at)| it * sign(at)).collect()))
    }

    fn summary(&self) -> String {
        self.to.name().into()
    }
}

/// For each face, the first one that it is joined to, and whether it is wound against that one.
fn sheets(topology: &Topology, across_twists: bool) -> Vec<(usize, bool)> {
    // Each face has a front and a back, and a set holds what is on one side of a sheet.
    let mut sides = Unions::new(2 * topology.face_count());
    for edge in topology.edges() {
        let twist = usize::from(topology.edge_kind(edge) == EdgeKind::Twisted);
        for pair in topology.edge_corners(edge).windows(2).filter(|_| across_twists || twist == 0) {
            let [a, b] = [0, 1].map(|at| 2 * topology.face(pair[at]).index());
            sides.join(a, b + twist);
            sides.join(a + 1, b + 1 - twist);
        }
    }
    let fronts = topology.faces().map(|face| sides.least(2 * face.index()));
    fronts.map(|front| (front / 2, front % 2 == 1)).collect()
}

/// A multiple of what each sheet encloses about its middle, if it is all wound as its first face.
fn volumes(mesh: &Mesh, sheets: &[(usize, bool)]) -> Vec<f64> {
    let (mut middles, mut volumes) =
        (vec![(DVec3::ZERO, 0.0); sheets.len()], vec![0.0; sheets.len()]);
    for face in mesh.topology().faces() {
        let (sum, count) = &mut middles[sheets[face].0];
        (*sum, *count) = (*sum + mesh.face_center(face).as_dvec3(), *count + 1.0);
    }
    for face in mesh.topology().faces() {
        let ((sheet, is_against), area) = (sheets[face], mesh.face_area(face).as_dvec3());
        let spoke = mesh.face_center(face).as_dvec3() - middles[sheet].0 / middles[sheet].1;
        // The rounding in a flat sheet decides nothing.
        if spoke.dot(area).abs() > 1e-4 * spoke.length() * area.length() {
            volumes[sheet] += spoke.dot(if is_against { -area } else { area });
        }
    }
    volumes
}
