//! New faces from one outline to another.

use werkbank_graph::{Context, Failure};
use werkbank_mesh::glam::{Vec2, Vec3};
use werkbank_mesh::program::Parameters;
use werkbank_mesh::{Mesh, Rebuild, Recording, Structure, check_size};

use super::Merge;
use super::seam::{Seam, shares};

/// A corner of a bridge: at which vertex of the long outline, and how many rings away from it.
type Knot = (usize, usize);

/// The mesh without the `chosen` faces, and with a bridge for each seam after the other faces.
pub(super) fn bridge(
    merge: &Merge,
    source: &Mesh,
    chosen: &[bool],
    seams: &[Seam],
    context: &Context,
) -> Result<Mesh, Failure> {
    let (topology, segments) = (source.topology(), merge.segments as usize);
    let new_faces = seams.iter().map(|it| (it.partners.len() * segments) as u64).sum::<u64>();
    check_size(
        topology.face_count() as u64 + new_faces,
        topology.corner_count() as u64 + 4 * new_faces,
    )?;
    let rungs = Vec::from_iter(seams.iter().map(|seam| Vec::from_iter(seam.rungs())));
    let settings = ("bridge", merge.on, segments, rungs);
    let recording = source.record(settings, context, |old| record(old, chosen, seams, segments))?;
    let straight = recording.replay(source, Parameters::default(), context)?;

    let (mut positions, mut uvs) = (straight.positions().to_vec(), Vec::new());
    let mut inner = positions.iter_mut();
    for seam @ Seam { long, short, .. } in seams {
        let chord = short.center - long.center;
        let (mut leaving, mut arriving) = (long.normal, -short.normal);
        // A tunnel leaves through the backs of its faces.
        if (leaving + arriving).dot(chord) < -1e-3 * chord.length() {
            (leaving, arriving) = (-leaving, -arriving);
        }
        // With this, a half turn comes close to a half circle.
        let reach = 1.5 - 0.5 * leaving.dot(arriving);
        for (from, to) in seam.rungs() {
            let [from, to] = [from, to].map(|it| source.positions()[topology.vertex(it)]);
            let bend = |way: Vec3| (way * reach * from.distance(to) - (to - from)) * merge.arch;
            for (ring, position) in (1..segments).zip(&mut inner) {
                let t = ring as f32 / segments as f32;
                *position += t * (1.0 - t) * ((1.0 - t) * bend(leaving) - t * bend(arriving));
            }
        }
        // Whole tiles go round, and are about as long as they are wide.
        let around: f32 = long
            .points
            .iter()
            .zip(long.points.iter().cycle().skip(1))
            .map(|(a, b)| a.distance(*b))
            .sum();
        let (tiles, shares) = (around.round().max(1.0), shares(long, false));
        let length = (chord.length() * reach.sqrt() * tiles / around.max(1e-6)).max(1e-3);
        let uv = |(at, ring): Knot| {
            Vec2::new(shares[at] as f32 * tiles, length * (1.0 - ring as f32 / segments as f32))
        };
        uvs.extend(faces(seam, segments).flatten().map(uv));
    }
    let mut mesh = straight.with_positions(positions)?;
    for set in mesh.uvs.iter_mut().flatten() {
        *set = set.edited(|all| all[set.len() - uvs.len()..].copy_from_slice(&uvs));
    }
    Ok(mesh)
}

/// Quadrilaterals, but for triangles where two vertices of the long outline have one partner.
fn faces(seam: &Seam, segments: usize) -> impl Iterator<Item = Vec<Knot>> {
    let (partners, few) = (&seam.partners, seam.short.corners.len());
    (0..partners.len()).flat_map(move |at| {
        let is_pointed = partners[at] == partners.get(at + 1).copied().unwrap_or(few);
        (0..segments).map(move |ring| {
            let knots = [(at, ring), (at + 1, ring), (at + 1, ring + 1), (at, ring + 1)];
            knots[..if is_pointed && ring + 1 == segments { 3 } else { 4 }].to_vec()
        })
    })
}

/// The vertices within the bridges come first, rung by rung.
fn record(
    old: &Structure,
    chosen: &[bool],
    seams: &[Seam],
    segments: usize,
) -> Result<Recording, Failure> {
    let (topology, mut rebuild) = (&*old.topology, Rebuild::new(old));
    let blend = |(from, to), ring: usize| {
        let t = ring as f32 / segments as f32;
        [(from, 1.0 - t), (to, t)]
    };
    let mut inner = Vec::new();
    for rung in seams.iter().flat_map(Seam::rungs) {
        let vertices = |ring| blend(rung, ring).map(|(it, share)| (topology.vertex(it), share));
        inner.extend((1..segments).map(|ring| rebuild.vertex(vertices(ring))));
    }
    topology.faces().filter(|&face| !chosen[face]).for_each(|face| _ = rebuild.keep_face(face));
    let mut first_rung = 0;
    for seam in seams {
        let rungs = Vec::from_iter(seam.rungs());
        for knots in faces(seam, segments) {
            for &(at, ring) in &knots {
                let at = at % rungs.len();
                let vertex = match ring {
                    0 => rebuild.kept(topology.vertex(rungs[at].0)),
                    _ if ring == segments => rebuild.kept(topology.vertex(rungs[at].1)),
                    _ => inner[(first_rung + at) * (segments - 1) + ring - 1],
                };
                rebuild.corner(vertex, blend(rungs[at], ring));
            }
            rebuild.end_face(topology.face(rungs[knots[0].0].0));
        }
        first_rung += rungs.len();
    }
    rebuild.keep_loose();
    rebuild.finish()
}
