//! Wavefront OBJ, which keeps polygons as they are.

use std::fmt::{self, Write as _};
use std::hash::Hash;
use std::io::Write;

use rayon::prelude::*;
use rustc_hash::FxHashMap;
use werkbank_graph::{Context, Failure};
use werkbank_mesh::glam::{Vec2, Vec3};
use werkbank_mesh::{CornerId, FaceId, Handle, Mesh, SurfaceId, VertexId};
use werkbank_texture::srgb_of;

use super::names::Words;
use super::{Model, wires_and_points};

/// The lines that one thread formats in one go, and how many such shares are in memory.
const SHARE: usize = 4096;
const SHARES_AT_ONCE: usize = 32;

/// Shows each after a space, with the fewest digits that read back as the same number.
pub(super) struct Numbers<'a>(pub &'a [f32]);

impl fmt::Display for Numbers<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|&it| match it.abs() {
            0.0 => f.write_str(" 0"),
            1e-5..1e10 => write!(f, " {it}"),
            _ => write!(f, " {it:e}"),
        })
    }
}

/// Values of which each is written once.
struct Shared<T> {
    distinct: Vec<T>,
    /// For each value that was given, its position in `distinct`.
    positions: Vec<u32>,
}

impl<T> Shared<T> {
    fn of<K: Hash + Eq>(values: impl Iterator<Item = T>, key: impl Fn(&T) -> K) -> Self {
        let (mut distinct, mut known) = (Vec::new(), FxHashMap::default());
        let positions = Vec::from_iter(values.map(|value| {
            *known.entry(key(&value)).or_insert_with(|| {
                distinct.push(value);
                distinct.len() as u32 - 1
            })
        }));
        Self { distinct, positions }
    }
}

/// 0 and -0 have the same.
fn bits<const N: usize>(numbers: impl Into<[f32; N]>) -> [u32; N] {
    numbers.into().map(|it| (it + 0.0).to_bits())
}

/// The mesh's vertices, and after them a copy of one for each further colour that its corners have.
fn colored(mesh: &Mesh) -> Option<Shared<(VertexId, Vec3)>> {
    let (colors, topology) = (mesh.colors[0].as_ref()?, mesh.topology());
    let color = |it: CornerId| colors[it].truncate().max(Vec3::ZERO).min(Vec3::ONE);
    let corners = CornerId::first(colors.len()).map(|it| (topology.vertex(it), color(it)));
    let mut own = Vec::from_iter(topology.vertices().map(|it| (it, Vec3::ONE)));
    corners.clone().rev().for_each(|it| own[it.0] = it);
    let mut shared = Shared::of(own.into_iter().chain(corners), |it| (it.0, bits(it.1)));
    shared.positions.drain(..topology.vertex_count());
    Some(shared)
}

struct Lines<'a> {
    out: &'a mut dyn Write,
    context: &'a Context<'a>,
}

impl Lines<'_> {
    fn each<T: Sync>(
        &mut self,
        items: &[T],
        line: impl Fn(&T, &mut String) -> fmt::Result + Sync,
    ) -> Result<(), Failure> {
        let text = |share: &[T]| {
            let mut text = String::new();
            share.iter().for_each(|item| _ = line(item, &mut text));
            text
        };
        items.chunks(SHARE * SHARES_AT_ONCE).try_for_each(|some| {
            let texts: Vec<_> = some.par_chunks(SHARE).map(text).collect();
            texts.iter().try_for_each(|text| self.out.write_all(text.as_bytes()))?;
            self.context.check()
        })
    }
}

pub(super) fn write(model: &Model, context: &Context, out: &mut dyn Write) -> Result<(), Failure> {
    let (mesh, mut lines) = (model.mesh, Lines { out, context });
    let (topology, positions) = (mesh.topology(), mesh.positions());
    writeln!(lines.out, "# Werkbank, in metres with Y up")?;
    if model.looks.has_materials() {
        writeln!(lines.out, "mtllib {}", model.options.name_beside(".mtl"))?;
    }
    let colored = colored(mesh);
    match &colored {
        None => lines.each(positions, |it, text| writeln!(text, "v{}", Numbers(it.as_ref())))?,
        Some(colored) => lines.each(&colored.distinct, |&(vertex, color), text| {
            let color = color.to_array().map(srgb_of);
            writeln!(text, "v{}{}", Numbers(positions[vertex].as_ref()), Numbers(&color))
        })?,
    }
    context.report(0.2);
    let flipped = |it: &Vec2| [it.x, 1.0 - it.y];
    let uvs = mesh.uvs[0].as_ref().map(|uvs| Shared::of(uvs.iter().map(flipped), |&it| bits(it)));
    if let Some(uvs) = &uvs {
        lines.each(&uvs.distinct, |it, text| writeln!(text, "vt{}", Numbers(it)))?;
    }
    context.report(0.4);
    let fans = mesh.fans(context)?;
    let normals = Shared::of(mesh.fan_normals(&fans, context)?.into_iter(), |&it| bits(it));
    lines.each(&normals.distinct, |it, text| writeln!(text, "vn{}", Numbers(it.as_ref())))?;
    context.report(0.6);

    let face = |&face: &FaceId, text: &mut String| {
        text.push('f');
        for corner in topology.corners(face) {
            let copy = colored.as_ref().map(|it| it.positions[corner]);
            write!(text, " {}/", copy.unwrap_or(topology.vertex(corner).0) + 1)?;
            uvs.iter().try_for_each(|it| write!(text, "{}", it.positions[corner] + 1))?;
            write!(text, "/{}", normals.positions[fans.of_corners[corner] as usize] + 1)?;
        }
        writeln!(text)
    };
    let (parts, surfaces) = (&mesh.structure.face_parts, &mesh.structure.face_surfaces);
    let (mut faces, mut words) = (Vec::from_iter(topology.faces()), Words::default());
    faces.sort_by_key(|&face| (parts[face], surfaces[face]));
    let names = Vec::from_iter(model.part_names());
    let is_named = |it: &(SurfaceId, _)| !mesh.surfaces[it.0].name.is_empty();
    let has_slots = model.looks.has_materials() || model.looks.used.iter().any(is_named);
    for part in faces.chunk_by(|&a, &b| parts[a] == parts[b]) {
        // Without smoothing, some programs ignore the normals.
        writeln!(lines.out, "o {}\ns 1", words.add(names[parts[part[0]]]))?;
        for run in part.chunk_by(|&a, &b| surfaces[a] == surfaces[b]) {
            if has_slots {
                writeln!(lines.out, "usemtl {}", model.looks.find(surfaces[run[0]]).1.word)?;
            }
            lines.each(run, face)?;
        }
    }
    let (wires, points) = wires_and_points(topology);
    if wires.len() + points.len() > 0 {
        writeln!(lines.out, "o {}", words.add(model.name_of_loose()))?;
    }
    lines.each(&wires, |[from, to], text| writeln!(text, "l {} {}", from.0 + 1, to.0 + 1))?;
    lines.each(&points, |point, text| writeln!(text, "p {}", point.0 + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_short_and_read_back_exactly() {
        assert_eq!(Numbers(&[-0.0, 1.0, 0.1, -2.5e-9]).to_string(), " 0 1 0.1 -2.5e-9");
        let mut random = fastrand::Rng::with_seed(8);
        for number in (0..5000).map(|_| f32::from_bits(random.u32(..))).filter(|it| it.is_finite())
        {
            let text = Numbers(&[number]).to_string();
            assert!(text.len() <= 17 && text.trim().parse() == Ok(number), "{text}");
        }
    }
}
