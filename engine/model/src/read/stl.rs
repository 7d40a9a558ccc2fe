//! STL, binary and text.

use rustc_hash::FxHashMap;
use werkbank_graph::{Attachment, Context, Failure, Imported, Importer, Nearby};
use werkbank_mesh::glam::Vec3;
use werkbank_mesh::{EdgeKind, Handle, Mesh, Part, PartId, SurfaceId, VertexId, check_size};

use super::body;
use super::intake::{Intake, Warnings, at_once};
use super::soup::Soup;
use super::text::{decode, statements};

pub const EXTENSION: &str = "stl";

/// The bytes before the first triangle, which end in their count, and those of each.
const HEADER: usize = 84;
const RECORD: usize = 50;

/// The cosine of the turn, 32°, past which an edge is hard. No regular polygon is near it.
const SMOOTH: f32 = 0.848;

fn declared(file: &[u8]) -> Option<usize> {
    Some(u32::from_le_bytes(*file.get(HEADER - 4..)?.first_chunk()?) as usize)
}

/// The normal and the corners of each whole triangle of a binary file.
fn records(file: &[u8]) -> impl ExactSizeIterator<Item = [Vec3; 4]> {
    let records = file.get(HEADER..).unwrap_or_default().as_chunks::<RECORD>().0.iter();
    records.map(|record| {
        let number = |at: usize| f32::from_le_bytes(record.as_chunks().0[at]);
        [0, 3, 6, 9].map(|at| Vec3::new(number(at), number(at + 1), number(at + 2)))
    })
}

/// Many binary files begin with `solid` too.
fn is_text(file: &[u8]) -> bool {
    let start = decode(&file[..file.len().min(Importer::START_BYTES)]).to_ascii_lowercase();
    start.trim_start().starts_with("solid")
        && !start.contains('\0')
        && (start.contains("facet") || start.contains("endsolid"))
}

/// A binary file has no mark, and is known by its length or by its normals.
pub fn recognise(start: &[u8]) -> bool {
    let is_binary = |count: usize| {
        let is_cut = start.len() == Importer::START_BYTES;
        let is_plausible = |[normal, a, b, c]: [Vec3; 4]| {
            let is_unit = (normal.length() - 1.0).abs() < 0.01;
            let has_size = (1e-12..1e12).contains(&(a.distance(b) + a.distance(c)));
            has_size && (is_unit || normal == Vec3::ZERO)
        };
        let (all, good) = (records(start).len(), records(start).filter(|&it| is_plausible(it)));
        let fits = !is_cut && count > 0 && start.len() == HEADER + RECORD * count;
        fits || count > 0 && 2 * good.count() > all
    };
    is_text(start) || declared(start).is_some_and(is_binary)
}

pub fn import(file: Vec<u8>, nearby: &dyn Nearby) -> Result<Imported, Failure> {
    let mut intake = Intake::new(nearby);
    at_once(|context| read(&file, &mut intake.warnings, context))?;
    Ok(body::document(vec![Attachment::new(body::MODEL, EXTENSION, file)], &[], intake))
}

/// Corners at the same place become one vertex.
pub fn read(file: &[u8], warnings: &mut Warnings, context: &Context) -> Result<Mesh, Failure> {
    let triangles = if is_text(file) { of_text(file, context)? } else { of_binary(file)? };
    if triangles.is_empty() {
        return Err(Failure::new("it has no triangles"));
    }
    check_size(triangles.len() as u64, 3 * triangles.len() as u64)?;
    let (mut soup, mut known) = (Soup::default(), FxHashMap::default());
    for triangle in triangles {
        context.check()?;
        // Adding 0 makes -0 the same as 0.
        let [a, b, c] = triangle.map(|point| {
            *known.entry((point + 0.0).to_array().map(f32::to_bits)).or_insert_with(|| {
                soup.positions.push(point);
                VertexId::at(soup.positions.len() - 1)
            })
        });
        match a == b || b == c || c == a {
            true => soup.collapsed += 1,
            false => soup.faces.push([a, b, c]),
        }
    }
    let count = soup.faces.len();
    (soup.face_surfaces, soup.surfaces) = (vec![SurfaceId(0); count], vec!["".into()]);
    (soup.face_parts, soup.parts) = (vec![PartId(0); count], vec![Part::default()]);
    let mut mesh = soup.into_mesh(|vertex| vertex, warnings)?;
    let topology = mesh.topology();
    let normal = |corner| mesh.face_area(topology.face(corner)).normalize_or_zero();
    let is_hard = |edge| match topology.edge_kind(edge) {
        EdgeKind::Inner([a, b]) => normal(a).dot(normal(b)) < SMOOTH,
        _ => false,
    };
    mesh.structure.hard_edges = topology.edges().map(is_hard).collect();
    Ok(mesh)
}

fn of_binary(file: &[u8]) -> Result<Vec<[Vec3; 3]>, Failure> {
    let (count, present) = (declared(file).unwrap_or(0), records(file).len());
    if present < count {
        return Err(Failure::new(format!("it ends after {present} of its {count} triangles")));
    }
    let checked = |(at, [_, corners @ ..]): (usize, [Vec3; 4])| {
        let fault = || Failure::new(format!("triangle {} has a corner that is no number", at + 1));
        corners.iter().all(|it| it.is_finite()).then_some(corners).ok_or_else(fault)
    };
    records(file).take(count).enumerate().map(checked).collect()
}

fn of_text(file: &[u8], context: &Context) -> Result<Vec<[Vec3; 3]>, Failure> {
    let (text, mut triangles, mut corners) = (decode(file), Vec::new(), Vec::new());
    let mut is_ended = false;
    for statement in statements(&text) {
        context.check()?;
        let is = |word: &str| statement.split().0.eq_ignore_ascii_case(word);
        is_ended = is("endsolid") || is("endfacet") || is_ended && !is("facet");
        if is("vertex") {
            corners.push(Vec3::from(statement.numbers(3)?.0));
        } else if is("endloop") {
            let fault =
                |_| statement.fault(format!("a facet has {} corners, not 3", corners.len()));
            triangles.push(<[Vec3; 3]>::try_from(&corners[..]).map_err(fault)?);
            corners.clear();
        }
    }
    match is_ended && corners.is_empty() {
        true => Ok(triangles),
        false => Err(Failure::new(format!("it ends within facet {}", triangles.len() + 1))),
    }
}
