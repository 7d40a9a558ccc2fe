//! Unwrapping and packing, checked triangle against triangle.

use werkbank_graph::Marking;
use werkbank_mesh::glam::{DVec2, Vec3};
use werkbank_mesh::{EdgeKind, Handle, Mesh, Polygons, Unions, triangulate};
use werkbank_modelling::*;

use crate::solids::*;
use crate::{attempt, cube, run};

struct Triangle {
    uvs: [DVec2; 3],
    island: u32,
    /// In the texture, and positive unless it is mirrored.
    flat: f64,
    real: f64,
}

fn triangles(mesh: &Mesh) -> (Vec<Triangle>, usize) {
    let (topology, uvs) = (mesh.topology(), mesh.uvs[0].as_ref().unwrap());
    let mut islands = Unions::new(topology.face_count());
    for edge in topology.edges() {
        if let EdgeKind::Inner([a, b]) = topology.edge_kind(edge)
            && uvs[a].abs_diff_eq(uvs[topology.next(b)], 1e-6)
        {
            islands.join(topology.face(a).index(), topology.face(b).index());
        }
    }
    let ((islands, count), mut triangles) = (islands.numbered(), Vec::new());
    for face in topology.faces() {
        let points =
            Vec::from_iter(topology.face_vertices(face).iter().map(|&it| mesh.positions()[it]));
        triangulate(&points, |corners| {
            let uvs = corners.map(|at| uvs[topology.corner_range(face)][at].as_dvec2());
            let [a, b, c] = corners.map(|at| points[at].as_dvec3());
            let flat = (uvs[2] - uvs[0]).perp_dot(uvs[1] - uvs[0]) / 2.0;
            let real = (b - a).cross(c - a).length() / 2.0;
            triangles.push(Triangle { uvs, island: islands[face], flat, real });
        });
    }
    (triangles, count)
}

fn sides([a, b, c]: [DVec2; 3]) -> [(DVec2, DVec2); 3] {
    [(a, b - a), (b, c - b), (c, a - c)]
}

fn overlap(a: &Triangle, b: &Triangle) -> bool {
    let is_beside = |a: &Triangle, b: &Triangle| {
        let is_outside = |(from, side): (DVec2, DVec2)| {
            b.uvs.iter().all(|&it| side.perp_dot(it - from) >= -1e-6 * side.length())
        };
        sides(a.uvs).into_iter().any(is_outside)
    };
    a.flat.min(b.flat) > 1e-6 && !is_beside(a, b) && !is_beside(b, a)
}

fn distance(a: &Triangle, b: &Triangle) -> f64 {
    let to_side = |point: DVec2, (from, side): (DVec2, DVec2)| {
        let share = (point - from).dot(side) / side.length_squared().max(1e-30);
        point.distance(from + side * share.clamp(0.0, 1.0))
    };
    let each =
        |a: &Triangle, b: &Triangle| a.uvs.map(|it| sides(b.uvs).map(|side| to_side(it, side)));
    [each(a, b), each(b, a)].into_iter().flatten().flatten().fold(1.0, f64::min)
}

/// Checks that all is inside, unmirrored and apart. Gives the islands and the covered share.
#[track_caller]
fn assert_laid_out(name: &str, mesh: &Mesh, margin: f64) -> (usize, f64) {
    let (mut triangles, islands) = triangles(mesh);
    let left = |it: &Triangle| it.uvs[0].min(it.uvs[1]).min(it.uvs[2]).x;
    triangles.sort_by(|a, b| left(a).total_cmp(&left(b)));
    for (at, one) in triangles.iter().enumerate() {
        let is_inside = |uv: &DVec2| (*uv - 0.5).abs().max_element() <= 0.5 - margin / 2.0 + 1e-6;
        assert!(one.uvs.iter().all(is_inside), "{name}: {:?} is outside", one.uvs);
        assert!(one.flat > -1e-7, "{name}: {:?} is flipped", one.uvs);
        let right = one.uvs[0].max(one.uvs[1]).max(one.uvs[2]).x + margin;
        for other in triangles[at + 1..].iter().take_while(|it| left(it) < right) {
            assert!(!overlap(one, other), "{name}: {:?} overlaps {:?}", one.uvs, other.uvs);
            assert!(one.island == other.island || distance(one, other) > margin - 1e-6, "{name}");
        }
    }
    (islands, triangles.iter().map(|it| it.flat).sum())
}

/// The share of the area whose pixels to the metre are within `factor` of the mean.
fn even_share(mesh: &Mesh, factor: f64) -> f64 {
    let (triangles, _) = triangles(mesh);
    let real: f64 = triangles.iter().map(|it| it.real).sum();
    let mean = triangles.iter().map(|it| it.flat).sum::<f64>() / real;
    let is_even =
        |it: &&Triangle| (1.0 / factor..factor).contains(&(it.flat / it.real / mean).sqrt());
    triangles.iter().filter(is_even).map(|it| it.real).sum::<f64>() / real
}

pub fn ball(sides: i32) -> Mesh {
    run(Sphere { form: SphereForm::Icosahedron, sides, ..Sphere::default() }, ())
}

pub fn unwrapped(mesh: Mesh) -> Mesh {
    run(Unwrap::default(), mesh)
}

#[test]
fn shapes_unwrap_into_few_even_islands_that_fill_the_square() {
    let hollow = moved(run(Sphere::default(), ()), [0.3, 0.4, 0.2]);
    let knot = run(FormulaCurve::default(), ());
    for (name, mesh, most_islands, least_cover) in [
        ("cube", cube(), 6, 0.62),
        ("sphere", run(Sphere::default(), ()), 4, 0.5),
        ("torus", run(Torus::default(), ()), 8, 0.5),
        ("cylinder", run(Cylinder::default(), ()), 4, 0.55),
        ("bevelled", run(Bevel::default(), cube()), 6, 0.55),
        ("rock", run(Perlin::default(), ball(80)), 8, 0.5),
        ("text", run(SolidText::default(), ()), 70, 0.55),
        ("hollowed", csg(CsgMode::Difference, &cube(), &hollow), 10, 0.55),
        ("knot", run(Tube::default(), knot), 8, 0.5),
        ("sheet", run(Grid::default(), ()), 1, 0.98),
    ] {
        let mesh = unwrapped(mesh);
        let (islands, cover) = assert_laid_out(name, &mesh, 0.008);
        assert!(islands <= most_islands && cover >= least_cover, "{name}: {islands}, {cover}");
        assert!(even_share(&mesh, 1.25) > 0.97 && even_share(&mesh, 2.0) > 0.9999, "{name}");
    }
}

#[test]
fn less_stretch_is_kept_to() {
    let mesh = run(Unwrap { stretch: 0.05, margin: 0.02, ..Unwrap::default() }, ball(60));
    assert_laid_out("ball", &mesh, 0.02);
    assert!(even_share(&mesh, 1.05) > 0.97);
}

#[test]
fn a_flat_spiral_that_covers_itself_is_split() {
    let spoke = |at: u32| Vec3::new((at as f32 / 4.0).cos(), (at as f32 / 4.0).sin(), 0.0);
    let positions = (0..40).flat_map(|at| [spoke(at), spoke(at) * 2.0]).collect();
    let faces = (0..39).map(|at| [0, 1, 3, 2].map(|it| 2 * at + it));
    assert_laid_out(
        "spiral",
        &unwrapped(Mesh::new(Polygons::of(faces), positions).unwrap()),
        0.008,
    );
}

/// Faces of any size between a few points of a grid: twisted, shared, crossed and without area.
pub fn tangle(random: &mut fastrand::Rng) -> Mesh {
    let positions =
        (0..9).map(|_| Vec3::from([(); 3].map(|()| f32::from(random.u8(0..3))))).collect();
    let faces = (0..random.usize(0..24)).map(|_| random.choose_multiple(0..9, 6));
    let faces = Vec::from_iter(faces).into_iter().map(|mut face| {
        random.shuffle(&mut face);
        face.truncate(random.usize(0..=6).max(3));
        face
    });
    Mesh::new(Polygons::of(faces), positions).unwrap()
}

#[test]
fn tangles_and_crumpled_meshes_are_laid_out_too() {
    let mut random = fastrand::Rng::with_seed(8);
    for seed in 0..40 {
        let crumple = Randomize { amount: [0.005 * seed as f32; 3], seed, ..Randomize::default() };
        let torus = run(Torus { segments: 12, sides: 6, ..Torus::default() }, ());
        for mesh in [tangle(&mut random), run(crumple, torus)] {
            let mesh = run(Unwrap { angle: 180.0, ..Unwrap::default() }, mesh);
            assert_laid_out(&format!("seed {seed}"), &mesh, 0.008);
        }
    }
    assert_laid_out("point", &unwrapped(block([0.0; 3], [0.0; 3])), 0.008);
}

#[test]
fn thousands_of_islands_narrow_the_margin() {
    let flat = run(Normals { shading: Shading::Flat, ..Normals::default() }, ball(50));
    let (islands, _) = assert_laid_out("facets", &unwrapped(flat.clone()), 0.008);
    assert_eq!(islands, flat.topology().face_count());
    let whole = run(Unwrap { cut_hard_edges: false, ..Unwrap::default() }, flat);
    assert!(assert_laid_out("whole", &whole, 0.008).0 <= 4);
}

#[test]
fn another_set_is_written_and_the_first_stays() {
    let mesh = run(Unwrap { uv_set: 2, ..Unwrap::default() }, cube());
    assert_eq!(mesh.uvs[0].as_deref(), cube().uvs[0].as_deref());
    assert_eq!(mesh.uvs[1].as_deref(), unwrapped(cube()).uvs[0].as_deref());
}

#[test]
fn packing_parts_islands_and_evens_them_out() {
    let both = added(block([0.3; 3], [2.0, 0.0, 0.0]), cube());
    let packed = run(PackUvs { margin: 0.02, ..PackUvs::default() }, both.clone());
    let (islands, cover) = assert_laid_out("cubes", &packed, 0.02);
    assert!(islands == 12 && cover > 0.6 && even_share(&packed, 1.001) > 0.9999, "{cover}");

    let plain = run(PackUvs { even: false, may_turn: false, ..PackUvs::default() }, both.clone());
    assert_laid_out("plain", &plain, 0.008);
    let ((before, _), (after, _)) = (triangles(&both), triangles(&plain));
    let scale = (after[0].flat / before[0].flat).sqrt();
    for (old, new) in before.iter().zip(after) {
        assert!((sides(old.uvs)[0].1 * scale).abs_diff_eq(sides(new.uvs)[0].1, 1e-5));
    }
    let refusal = attempt(PackUvs { uv_set: 3, ..PackUvs::default() }, both).unwrap_err();
    assert!(refusal.to_string().contains("unwrap"));
}

#[test]
fn marked_edges_are_seams() {
    let sheet = choosing(run(Grid::default(), ()), |it| it.x.abs().max(it.z.abs()) < 0.1);
    let mesh = run(Unwrap { seams: Marking::SELECTED, ..Unwrap::default() }, sheet);
    assert_eq!(assert_laid_out("marked", &mesh, 0.008).0, 5);
}

#[test]
fn slivers_behind_sharp_bends_join_their_neighbours() {
    // A sheet with six narrow pleats at one end unrolls into one rectangle.
    let pleat = |at: u32| [at as f32 * 0.002, (at % 2) as f32 * 0.004];
    let outline = [[-1.0, 0.0]].into_iter().chain((0..7).map(pleat));
    let points = outline.flat_map(|[x, y]| [0.0, 1.0].map(|z| Vec3::new(x, y, z)));
    let faces = Polygons::of((0..7).map(|at| [0, 1, 3, 2].map(|it| 2 * at + it)));
    let mesh = run(Unwrap::default(), Mesh::new(faces, points.collect()).unwrap());
    assert_eq!(assert_laid_out("pleats", &mesh, 0.0).0, 1);
}
