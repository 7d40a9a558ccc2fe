//! Extrude, bevel and tessellate.

use std::f64::consts::PI;
use std::sync::Arc;

use werkbank_graph::{Cache, Context, Job, Marking, Operator};
use werkbank_mesh::glam::{Vec2, Vec3};
use werkbank_mesh::{EdgeKind, Element, FaceId, Mesh, Polygons, Structure, Topology, VertexId};
use werkbank_modelling::{
    Bevel, BevelProfile, Cylinder, Extrude, Extrusion, Grid, Ring, Subdivide, Tessellate, Torus,
    Triangulate,
};

use crate::{assert_solid, attempt, counts, cube, run};

const PROFILES: [BevelProfile; 4] =
    [BevelProfile::Round, BevelProfile::Chamfer, BevelProfile::Concave, BevelProfile::Steps];

fn with_faces(mut mesh: Mesh, wanted: impl Fn(Vec3) -> bool) -> Mesh {
    let chosen = Vec::from_iter(mesh.topology().faces().map(|it| wanted(mesh.face_center(it))));
    mesh.structure.select(Element::Faces, &chosen);
    mesh
}

fn with_edges(mut mesh: Mesh, wanted: impl Fn(Vec3) -> bool) -> Mesh {
    let is_wanted =
        |edge| mesh.topology().ends(edge).iter().all(|&it| wanted(mesh.positions()[it]));
    let chosen = Vec::from_iter(mesh.topology().edges().map(is_wanted));
    mesh.structure.select(Element::Edges, &chosen);
    mesh
}

fn top_of_cube() -> Mesh {
    with_faces(cube(), |it| it.y > 0.4)
}

fn grid(count: i32) -> Mesh {
    run(Grid { divisions: [count; 2], ..Grid::default() }, ())
}

fn pyramid(sides: i32) -> Mesh {
    run(Cylinder { top_radius: 0.0, sides, ..Cylinder::default() }, ())
}

fn split(count: i32, mesh: Mesh) -> Mesh {
    run(Tessellate { count, ..Tessellate::default() }, mesh)
}

fn bevel(profile: BevelProfile, width: f32, segments: i32) -> Bevel {
    Bevel { profile, width, segments, ..Bevel::default() }
}

/// A face with an area of 5 and arms 1 wide, which its centre does not see all of.
fn ell() -> Mesh {
    let outline = [[0, 0], [3, 0], [3, 1], [1, 1], [1, 3], [0, 3]];
    let points = outline.map(|[x, y]| Vec3::new(x as f32, y as f32, 0.0));
    Mesh::new(Polygons::of([[0, 1, 2, 3, 4, 5]]), points.into()).unwrap()
}

fn area(mesh: &Mesh) -> f32 {
    mesh.topology().faces().map(|face| mesh.face_area(face).length()).sum()
}

fn uv_area(mesh: &Mesh, face: FaceId) -> f32 {
    let uvs = &mesh.uvs[0].as_ref().unwrap()[mesh.topology().corner_range(face)];
    uvs[1..].windows(2).map(|it| (it[0] - uvs[0]).perp_dot(it[1] - uvs[0])).sum::<f32>() / -2.0
}

fn selected(mesh: &Mesh, element: Element) -> usize {
    mesh.structure.marks(element).iter().filter(|it| it.is_selected()).count()
}

#[test]
fn a_scaled_extrusion_is_a_frustum_with_its_cap_selected() {
    let mark_sides = "7 B".parse().unwrap();
    let extrude = Extrude { distance: 0.6, scale: 0.5, mark_sides, ..Extrude::default() };
    let mesh = run(extrude, top_of_cube());
    assert_solid(&mesh, 1.0 + 0.6 / 3.0 * (1.0 + 0.5 + 0.25), 1e-6);
    assert_eq!(counts(&mesh), [12, 20, 10]);
    assert_eq!([Element::Faces, Element::Edges].map(|it| selected(&mesh, it)), [1, 4]);
    assert_eq!(mesh.structure.face_marks.iter().filter(|it| it.matches(mark_sides)).count(), 4);
    assert!(mesh.structure.hard_edges.iter().all(|&it| it));
    for side in mesh.topology().faces().skip(6) {
        assert!((uv_area(&mesh, side) - mesh.face_area(side).length()).abs() < 1e-5);
    }
}

#[test]
fn a_fin_thins_along_one_axis_and_has_its_cap_marked() {
    let mark_caps = "4 C".parse().unwrap();
    let fin = Extrude { steps: 2, stretch: [0.5, 1.0, 1.0], mark_caps, ..Extrude::default() };
    let mesh = run(fin, top_of_cube());
    assert_solid(&mesh, 1.0 + 0.25 * (0.75 + 0.375), 1e-6);
    let marked =
        mesh.topology().faces().filter(|&it| mesh.structure.face_marks[it].matches(mark_caps));
    assert_eq!(Vec::from_iter(marked), [FaceId(4)]);
}

#[test]
fn repeated_extrusions_keep_the_density_of_the_texture() {
    let taper = Extrude { scale: 0.7, stretch: [0.8, 1.0, 1.0], inset: 0.01, ..Extrude::default() };
    let mesh = (0..4).fold(top_of_cube(), |mesh, _| run(taper.clone(), mesh));
    for face in mesh.topology().faces() {
        assert!((uv_area(&mesh, face) / mesh.face_area(face).length() - 1.0).abs() < 1e-3);
    }
}

#[test]
fn an_inset_makes_no_edge_hard() {
    let inset = Extrude { distance: 0.0, inset: 0.02, mode: Extrusion::Each, ..Extrude::default() };
    let hard = |mesh: Mesh| mesh.structure.hard_edges.iter().filter(|&&it| it).count();
    assert_eq!(hard(run(inset.clone(), cube())), 12);
    assert_eq!(hard(run(inset, run(Torus::default(), ()))), 0);
}

#[test]
fn steps_are_the_same_as_extruding_again() {
    let once =
        Extrude { scale: 0.8, twist: 20.0, translate: [0.1, 0.0, 0.0], ..Extrude::default() };
    let again = (0..4).fold(top_of_cube(), |mesh, _| run(once.clone(), mesh));
    let stepped = run(Extrude { steps: 4, ..once }, top_of_cube());
    assert_eq!(counts(&stepped), counts(&again));
    for point in stepped.positions().iter() {
        assert!(again.positions().iter().any(|it| it.distance(*point) < 1e-5));
    }
}

#[test]
fn a_bend_follows_a_circle() {
    let (steps, distance, bend) = (6, 0.5, 15.0);
    let extrude = Extrude { steps, distance, bend, toward: [1.0, 0.0, 0.0], ..Extrude::default() };
    let (mesh, cap) = (run(extrude, top_of_cube()), FaceId(4));
    let radius = distance / (2.0 * (bend / 2.0_f32).to_radians().sin());
    assert!(mesh.face_center(cap).abs_diff_eq(Vec3::new(radius, 0.5 + radius, 0.0), 1e-5));
    assert!(mesh.face_area(cap).abs_diff_eq(Vec3::X, 1e-5));
}

#[test]
fn an_inset_keeps_the_texture_and_stops_short_of_overlap() {
    let inset = |inset| Extrude { distance: 0.0, inset, ..Extrude::default() };
    let mesh = run(inset(0.1), top_of_cube());
    assert!((mesh.face_area(FaceId(4)).y - 0.64).abs() < 1e-6);
    for face in mesh.topology().faces() {
        assert!((uv_area(&mesh, face) - mesh.face_area(face).length()).abs() < 1e-5);
    }
    assert!((area(&run(inset(9.0), top_of_cube())) - 6.0).abs() < 1e-5);
    assert!((area(&run(inset(9.0), ell())) - 5.0).abs() < 1e-5);
}

#[test]
fn a_whole_solid_grows_evenly_or_becomes_a_shell() {
    let extrude = |distance, solid| Extrude { distance, solid, ..Extrude::default() };
    assert_solid(&run(extrude(0.25, false), split(3, cube())), 1.5 * 1.5 * 1.5, 1e-5);
    assert_solid(&run(extrude(0.25, true), cube()), 1.5 * 1.5 * 1.5 - 1.0, 1e-5);
    assert_solid(&run(extrude(-0.25, true), cube()), 1.0 - 0.125, 1e-5);
    assert_solid(&run(Extrude { mode: Extrusion::Each, ..Extrude::default() }, cube()), 2.5, 1e-6);
    let (before, after) = (pyramid(3), run(extrude(0.1, false), pyramid(3)));
    for face in before.topology().faces() {
        let rise = after.face_center(face) - before.face_center(face);
        assert!((rise.dot(before.face_area(face).normalize()) - 0.1).abs() < 1e-4);
    }
}

#[test]
fn sheets_and_rings_become_solids_whichever_way_they_go() {
    for distance in [0.25, -0.25] {
        for mode in [Extrusion::Regions, Extrusion::Straight, Extrusion::Each] {
            let extrude = Extrude { distance, mode, steps: 2, solid: true, ..Extrude::default() };
            assert_solid(&run(extrude.clone(), grid(3)), 0.5, 1e-5);
            let mut square = run(Ring { sides: 4, ..Ring::default() }, ());
            square.structure.select(Element::Faces, &[true, true]);
            assert_solid(&run(extrude.clone(), square.clone()), 0.5, 1e-5);
            square.structure.select(Element::Faces, &[true, false]);
            assert_solid(&run(extrude, square), 0.25, 1e-5);
        }
    }
}

#[test]
fn an_inset_across_a_hard_edge_and_beside_a_round_one_looks_flat() {
    let (cache, job) = (Cache::default(), Job::default());
    let folded = with_faces(cube(), |it| it.y > 0.4 || it.z > 0.4);
    let rounded = with_faces(run(Bevel::default(), cube()), |it| it.y > 0.499);
    for source in [folded, rounded] {
        let mesh = run(Extrude { distance: 0.0, inset: 0.1, ..Extrude::default() }, source);
        let (topology, normals) =
            (mesh.topology(), mesh.corner_normals(&Context::new(&cache, &job)).unwrap());
        for face in topology.faces().filter(|&it| mesh.face_center(it).abs().max_element() > 0.499)
        {
            let flat = mesh.face_area(face).normalize();
            assert!(topology.corners(face).all(|it| normals[it].abs_diff_eq(flat, 1e-5)));
        }
    }
}

#[test]
fn regions_that_touch_at_a_vertex_come_apart() {
    let board = with_faces(split(2, cube()), |it| it.y > 0.4 && it.x * it.z > 0.0);
    let mesh = run(Extrude::default(), board);
    assert_solid(&mesh, 1.125, 1e-6);
    assert_eq!(selected(&mesh, Element::Vertices), 8);
}

#[test]
fn a_chamfered_cube_has_the_volume_of_its_formula() {
    for segments in 1..=4 {
        let mesh = run(bevel(BevelProfile::Chamfer, 0.2, segments), cube());
        assert_solid(&mesh, 1.0 - 6.0 * 0.04 + 16.0 / 3.0 * 0.008, 1e-5);
    }
    assert_eq!(counts(&run(bevel(BevelProfile::Chamfer, 0.2, 1), cube())), [24, 48, 26]);
}

#[test]
fn a_rounded_cube_is_round_everywhere_and_its_faces_look_flat() {
    let (cache, job) = (Cache::default(), Job::default());
    for segments in [2, 3, 4, 7, 32] {
        let mesh = run(bevel(BevelProfile::Round, 0.2, segments), cube());
        let outward = |it: Vec3| it - it.clamp(Vec3::splat(-0.3), Vec3::splat(0.3));
        assert!(mesh.positions().iter().all(|&it| (outward(it).length() - 0.2).abs() < 1e-5));
        assert!(!mesh.structure.hard_edges.contains(&true));
        let normals = mesh.corner_normals(&Context::new(&cache, &job)).unwrap();
        for (&vertex, normal) in mesh.topology().polygons().items().iter().zip(&normals).take(24) {
            assert!(normal.abs_diff_eq(outward(mesh.positions()[vertex]) / 0.2, 1e-5));
        }
        let uvs = mesh.uvs[0].as_ref().unwrap();
        assert!(uvs[..24].iter().all(|&it| (it - 0.5).abs().abs_diff_eq(Vec2::splat(0.3), 1e-5)));
        assert!(mesh.topology().faces().all(|face| uv_area(&mesh, face) > 0.0));
        let volume = 0.216 + 6.0 * 0.36 * 0.2 + 3.0 * PI * 0.04 * 0.6 + 4.0 / 3.0 * PI * 0.008;
        assert_solid(&mesh, volume, 0.2 / f64::from(segments * segments));
    }
}

#[test]
fn each_profile_cuts_its_own_section_out_of_one_edge() {
    let sections = [1.0 - PI / 4.0, 0.5, PI / 4.0, 0.5 + 0.5 / 64.0];
    for (profile, section) in PROFILES.into_iter().zip(sections) {
        for count in [1, 3] {
            let edge = with_edges(split(count, cube()), |it| it.x > 0.4 && it.y > 0.4);
            assert_solid(&run(bevel(profile, 0.25, 64), edge), 1.0 - section / 16.0, 2e-5);
        }
    }
}

#[test]
fn a_closed_run_is_mitred_and_can_be_bevelled_again() {
    let chamfered = run(bevel(BevelProfile::Chamfer, 0.25, 1), top_of_cube());
    assert_solid(&chamfered, 0.75 + 0.25 / 3.0 * (1.0 + 0.5 + 0.25), 1e-6);
    assert_eq!(selected(&chamfered, Element::Edges), 8);
    let moulded = run(bevel(BevelProfile::Steps, 0.05, 1), chamfered);
    assert_eq!(counts(&moulded)[2], 10 + 8 * 2);
    let rebated = run(bevel(BevelProfile::Steps, 0.25, 1), top_of_cube());
    assert_solid(&rebated, 0.75 + 0.25 * 0.25, 1e-6);
}

#[test]
fn an_arc_is_a_circle_at_any_angle_and_runs_out_at_a_rim() {
    let tube = run(Cylinder { sides: 3, caps: false, ..Cylinder::default() }, ());
    let mesh = run(bevel(BevelProfile::Round, 0.3, 64), tube);
    let (side, radius) = (0.75_f32.sqrt(), 0.3 / 3_f32.sqrt());
    let girth = 3.0 * (side - 0.6) + std::f32::consts::TAU * radius;
    assert!((area(&mesh) - girth).abs() < 1e-4);
}

#[test]
fn too_wide_a_bevel_stops_where_the_faces_are_used_up() {
    assert_solid(&run(bevel(BevelProfile::Round, 7.0, 32), cube()), PI / 6.0, 0.02);
    let slab = run(Extrude { distance: 4.0, solid: true, ..Extrude::default() }, ell());
    let mesh = run(bevel(BevelProfile::Chamfer, 7.0, 1), slab);
    assert!((0.0..0.05).contains(&mesh.face_area(FaceId(0)).z));
}

#[test]
fn the_angle_leaves_gentle_edges_alone() {
    let sharp = Bevel { angle: 30.0, ..bevel(BevelProfile::Chamfer, 0.1, 1) };
    assert_eq!(counts(&run(sharp.clone(), run(Cylinder::default(), ())))[2], 34 + 64);
    let right = Bevel { angle: 90.0, ..sharp };
    assert_solid(&run(right, split(3, cube())), 1.0 - 0.06 + 0.016 / 3.0, 1e-5);
}

#[test]
fn a_bevel_says_where_three_faces_meet() {
    let points = vec![Vec3::ZERO, Vec3::Y, Vec3::X, Vec3::Z, Vec3::NEG_X];
    let fins = Mesh::new(Polygons::of([[0, 1, 2], [1, 0, 3], [0, 1, 4]]), points).unwrap();
    let error = attempt(Bevel::default(), fins).unwrap_err().to_string();
    assert!(error.starts_with("3 faces meet at edge 0"), "{error}");
}

#[test]
fn tessellation_keeps_the_shape_of_any_face() {
    assert_eq!(counts(&split(5, cube())), [152, 300, 150]);
    assert_eq!(counts(&split(3, pyramid(3)))[2], 4 * 9);
    assert!((area(&split(4, ell())) - 5.0).abs() < 1e-5);
    let dart = vec![Vec3::Y, Vec3::new(1.0, -1.0, 0.0), Vec3::Y * 2.0, Vec3::new(-1.0, -1.0, 0.0)];
    assert!(
        (area(&split(5, Mesh::new(Polygons::of([[0, 1, 2, 3]]), dart).unwrap())) - 1.0).abs()
            < 1e-5
    );
    let partly = run(Tessellate { count: 3, on: Marking::SELECTED }, top_of_cube());
    assert_solid(&partly, 1.0, 1e-6);
    assert_eq!(counts(&partly), [20, 32, 14]);
}

/// The least angle of any corner, in degrees.
fn sharpest(mesh: &Mesh) -> f32 {
    let (topology, place) = (mesh.topology(), |it| mesh.positions()[mesh.topology().vertex(it)]);
    let angle = |it| {
        (place(topology.next(it)) - place(it))
            .angle_between(place(topology.previous(it)) - place(it))
    };
    topology.faces().flat_map(|it| topology.corners(it)).map(angle).fold(4.0, f32::min).to_degrees()
}

#[test]
fn large_faces_get_no_slivers() {
    for sides in [9, 24, 64] {
        let cylinder = run(Cylinder { sides, ..Cylinder::default() }, ());
        let mesh = split(2, cylinder.clone());
        assert_solid(&mesh, cylinder.volume(), 1e-5);
        assert!(sharpest(&mesh) > 15.0, "{sides}: {}", sharpest(&mesh));
    }
    let along = |at: i32| Vec3::new(at.min(19 - at) as f32, f32::from(at > 9), 0.0);
    let band = Mesh::new(Polygons::of(Some(0..20)), (0..20).map(along).collect()).unwrap();
    assert!(sharpest(&run(Triangulate::default(), band)) > 44.0);
}

#[test]
fn wires_are_split_too() {
    let wire = Topology::new(2, Polygons::default(), &[[VertexId(0), VertexId(1)]]).unwrap();
    let mesh = split(4, Mesh::of(Structure::new(wire), vec![Vec3::ZERO, Vec3::X]).unwrap());
    assert_eq!(counts(&mesh), [5, 4, 0]);
    for [a, b] in mesh.topology().edges().map(|edge| mesh.topology().ends(edge)) {
        assert_eq!(mesh.positions()[a].distance(mesh.positions()[b]), 0.25);
    }
}

#[test]
fn dragging_records_nothing() {
    let (cache, job) = (Cache::default(), Job::default());
    let context = Context::new(&cache, &job);
    let [first, second] = [0.1, -0.4].map(|it: f32| {
        let (distance, scale, inset, twist) = (it, 1.0 - it, it / 4.0, 9.0 * it);
        let extrude = Extrude { distance, scale, inset, twist, ..Extrude::default() };
        let mesh = extrude.evaluate(top_of_cube(), &context).unwrap();
        let mesh = bevel(BevelProfile::Round, it.abs(), 3).evaluate(mesh, &context).unwrap();
        Tessellate::default().evaluate(mesh, &context).unwrap().structure.topology
    });
    assert!(Arc::ptr_eq(&first, &second));
}

/// One of the three operators with random settings, on a random selection.
fn refined(mut mesh: Mesh, random: &mut fastrand::Rng) -> Mesh {
    let (operator, share) = (random.u8(..4), random.f32() * 1.2);
    let element = if operator < 2 { Element::Faces } else { Element::Edges };
    let chosen = Vec::from_iter(mesh.structure.marks(element).iter().map(|_| random.f32() < share));
    mesh.structure.select(element, &chosen);
    match operator {
        0 => run(Tessellate { count: random.i32(1..4), on: Marking::SELECTED }, mesh),
        1 => {
            let mode =
                [Extrusion::Regions, Extrusion::Straight, Extrusion::Each][random.usize(..3)];
            let [distance, scale, inset, bend] = [1.0, 2.0, 0.2, 40.0]
                .map(|most| if random.bool() { 0.0 } else { (random.f32() - 0.3) * most });
            let (steps, solid, scale) = (random.i32(1..3), random.bool(), scale.abs());
            let shape = Extrude { distance, scale, inset, bend, ..Extrude::default() };
            run(Extrude { mode, steps, solid, ..shape }, mesh)
        }
        _ => {
            let bevel = bevel(PROFILES[random.usize(..4)], random.f32() * 0.3, random.i32(1..5));
            attempt(bevel, mesh.clone()).unwrap_or_else(|error| {
                assert!(error.to_string().contains("only rims"), "{error}");
                mesh
            })
        }
    }
}

#[test]
fn random_chains_keep_every_edge_inner_or_a_rim() {
    let starts = [
        cube(),
        split(2, cube()),
        run(Subdivide::default(), cube()),
        run(Torus { segments: 5, sides: 4, ..Torus::default() }, ()),
        run(Ring { sides: 3, ..Ring::default() }, ()),
        pyramid(3),
        pyramid(6),
        grid(3),
    ];
    for seed in 0..800 {
        let mut random = fastrand::Rng::with_seed(seed);
        let start = &starts[seed as usize % starts.len()];
        let mesh = (0..random.u8(2..4)).fold(start.clone(), |mesh, _| refined(mesh, &mut random));
        let (topology, is_open) = (mesh.topology(), !start.topology().is_closed());
        for kind in topology.edges().map(|edge| topology.edge_kind(edge)) {
            let is_rim = is_open && matches!(kind, EdgeKind::Rim(_));
            assert!(is_rim || matches!(kind, EdgeKind::Inner(_)), "seed {seed}: {kind:?}");
        }
        assert!(topology.vertices().all(|it| topology.vertex_edges(it).len() > 1), "seed {seed}");
        assert!(mesh.uvs[0].as_ref().unwrap().iter().all(|it| it.is_finite()), "seed {seed}");
    }
}

#[test]
fn a_chamfer_of_any_edges_of_a_convex_solid_turns_no_face_over() {
    let starts = [cube(), split(2, cube()), split(3, cube()), pyramid(3), pyramid(4), pyramid(7)];
    for seed in 0..600 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut start = starts[seed as usize % starts.len()].clone();
        let chosen = Vec::from_iter(start.topology().edges().map(|_| random.bool()));
        start.structure.select(Element::Edges, &chosen);
        let mesh = run(bevel(BevelProfile::Chamfer, random.f32(), 1), start.clone());
        let [before, after] = [&start, &mesh].map(|it| {
            let [vertices, edges, faces] = counts(it);
            vertices + faces - edges
        });
        assert_eq!(before, after, "seed {seed}");
        assert!(mesh.volume() < start.volume() * 1.00001, "seed {seed}");
        for face in start.topology().faces() {
            // A face that the bevel has passed over has no area left.
            let (normal, area) = (start.face_area(face).normalize(), mesh.face_area(face));
            assert!(area.dot(normal) > 0.999 * area.length() - 1e-6, "seed {seed}");
        }
    }
}
