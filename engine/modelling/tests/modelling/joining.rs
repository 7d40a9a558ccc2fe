//! Weld, mirror and merge.

use werkbank_mesh::glam::Vec3;
use werkbank_mesh::{Element, Mesh, Polygons};
use werkbank_modelling::*;

use crate::solids::*;
use crate::{assert_solid, attempt, counts, cube, run};

fn tiled(divisions: i32) -> Mesh {
    run(Cube { divisions: [divisions; 3], ..Cube::default() }, ())
}

fn cloud(points: Vec<Vec3>) -> Mesh {
    Mesh::new(Polygons::default(), points).unwrap()
}

#[test]
fn welding_closes_what_was_divided() {
    let open = Divide { caps: false, ..Divide::default() };
    let welded = run(
        Weld { distance: 0.0, ..Weld::default() },
        run(open, choosing(cube(), |at| at.y > 0.4)),
    );
    assert_solid(&welded, 1.0, 1e-6);
    assert!(welded.structure.hard_edges.iter().all(|&is_hard| is_hard));
    assert_eq!(uv_areas(&welded), [1.0; 6]);
}

#[test]
fn welding_takes_out_walls_and_doubles() {
    let row = Multiply { translate: [1.0, 0.0, 0.0], ..Multiply::default() };
    let bar = run(Weld::default(), run(row, tiled(2)));
    assert_solid(&bar, 3.0, 1e-6);
    assert_near(area(&bar), 14.0);
    assert_solid(&run(Weld::default(), added(cube(), cube())), 1.0, 1e-6);
    let sheet = run(Grid::default(), ());
    let both_sides = added(sheet.clone(), run(Flip::default(), sheet));
    assert_near(area(&run(Weld::default(), both_sides)), 2.0);
}

#[test]
fn welded_points_are_those_that_brute_force_leaves() {
    let mut random = fastrand::Rng::with_seed(4);
    let points = Vec::from_iter((0..600).map(|_| Vec3::from([(); 3].map(|()| random.f32() - 0.5))));
    for distance in [0.02, 0.1, 0.4] {
        let mut left = Vec::<Vec3>::new();
        for &point in &points {
            left.extend(left.iter().all(|it| it.distance(point) > distance).then_some(point));
        }
        assert_eq!(
            run(Weld { distance, ..Weld::default() }, cloud(points.clone())).positions()[..],
            left
        );
    }
    assert_eq!(counts(&run(Weld::default(), cloud(vec![Vec3::ONE; 200_000]))), [1, 0, 0]);
}

#[test]
fn a_closed_mesh_stays_closed_at_any_weld_distance() {
    for mesh in [run(Torus::default(), ()), run(Sphere::default(), ()), pipe()] {
        for step in 1..30 {
            let distance = 0.0015 * (step * step) as f32;
            assert!(run(Weld { distance, ..Weld::default() }, mesh.clone()).topology().is_closed());
        }
    }
}

#[test]
fn a_mirrored_half_is_one_solid() {
    let half = Mirror { offset: 0.2, half: MirrorHalf::Negative, ..Mirror::default() };
    let whole = run(half.clone(), cube());
    assert_solid(&whole, 1.4, 1e-6);
    assert_eq!(counts(&whole), [12, 20, 10]);
    assert_near(whole.bounds()[1].x, 0.9);
    let apart = run(Mirror { weld: false, ..half }, cube());
    assert_solid(&apart, 1.4, 1e-6);
    assert_eq!(euler(&apart), 4);
}

#[test]
fn the_seam_of_a_mirror_is_hard_only_where_it_bends() {
    let ball = run(Sphere::default(), ());
    for (offset, is_hard) in [(0.0, false), (0.3, true)] {
        let mirror = Mirror { offset, half: MirrorHalf::Positive, ..Mirror::default() };
        assert_eq!(run(mirror, ball.clone()).structure.hard_edges.contains(&true), is_hard);
    }
}

#[test]
fn a_face_in_the_mirror_goes_and_a_touching_edge_stays_apart() {
    let mirror = Mirror { axis: Axis::Y, offset: -0.5, ..Mirror::default() };
    let tower = run(mirror, cube());
    assert_solid(&tower, 2.0, 1e-6);
    assert_near(area(&tower), 10.0);
    let wedges = run(Mirror::default(), prism(&[[0.0, 0.0], [1.0, -1.0], [1.0, 1.0]]));
    assert_solid(&wedges, 2.0, 1e-6);
}

#[test]
fn opposite_faces_become_a_tunnel() {
    let ends = choosing(tiled(3), |at| at.x.abs() + at.z.abs() < 0.01);
    for segments in [1, 4] {
        let tunnel = run(Merge { segments, ..Merge::default() }, ends.clone());
        assert_solid(&tunnel, 8.0 / 9.0, 1e-5);
        assert_eq!((euler(&tunnel), selected(&tunnel, Element::Faces)), (0, 4 * segments as usize));
        assert!(uv_areas(&tunnel).iter().all(|&area| area > 0.01));
    }
}

#[test]
fn a_bent_bar_becomes_a_ring() {
    let bar = run(Torus { arc: 330.0, ..Torus::default() }, ());
    let is_cap = Vec::from_iter(bar.topology().polygons().iter().map(|face| face.len() > 4));
    let mut ends = bar.clone();
    ends.structure.select(Element::Faces, &is_cap);
    for by in [MergeBy::Bridge, MergeBy::Fuse] {
        let ring = run(Merge { by, segments: 4, ..Merge::default() }, ends.clone());
        assert_solid(&ring, bar.volume() * 360.0 / 330.0, 0.01);
        assert_eq!(euler(&ring), 0);
        assert!(!ring.structure.hard_edges.contains(&true));
    }
}

#[test]
fn outlines_of_any_two_lengths_are_joined() {
    for (lower, upper) in [(3, 3), (3, 17), (8, 5), (12, 4), (31, 32)] {
        let post =
            |sides, y| moved(run(Cylinder { sides, ..Cylinder::default() }, ()), [0.0, y, 0.0]);
        let posts = choosing(added(post(lower, -1.0), post(upper, 1.0)), |at| at.y.abs() < 0.6);
        for (by, segments, twist) in
            [(MergeBy::Bridge, 1, 0), (MergeBy::Bridge, 3, -1), (MergeBy::Fuse, 1, 0)]
        {
            let one = run(Merge { by, segments, shift: twist, ..Merge::default() }, posts.clone());
            assert!(one.check_manifold(one.topology().edges(), true).is_ok());
            assert!(euler(&one) == 2 && one.volume() > posts.volume());
        }
    }
}

#[test]
fn several_patches_are_paired_and_so_are_their_holes() {
    let row = run(Multiply { translate: [0.0, 1.5, 0.0], ..Multiply::default() }, pipe());
    let is_inner_end = |at: Vec3| [0.5, 1.0, 2.0, 2.5].iter().any(|y| (at.y - y).abs() < 1e-4);
    let long = run(Merge { segments: 2, ..Merge::default() }, choosing(row, is_inner_end));
    assert_solid(&long, 3.0, 1e-5);
    assert_eq!(euler(&long), 0);
}

#[test]
fn ends_that_look_the_same_way_are_joined_by_an_arch() {
    let two = added(pipe(), moved(pipe(), [4.0, 0.0, 0.0]));
    let arch = run(Merge { segments: 32, ..Merge::default() }, choosing(two, |at| at.y > 0.4999));
    // By Pappus, a half circle of radius 2 sweeps the section over 2π metres.
    assert_solid(&arch, 1.5 + 0.75 * std::f64::consts::TAU, 0.04);
    assert_near(arch.bounds()[1].y, 3.0);
}

#[test]
fn what_cannot_be_merged_is_told() {
    let told = |mesh| attempt(Merge::default(), mesh).unwrap_err().to_string();
    assert!(told(cube()).contains("make 1 patch:"));
    assert!(told(choosing(cube(), |_| false)).contains("make 0 patches"));
    assert!(told(added(cube(), cube())).contains("a whole object"));
    assert!(told(choosing(cube(), |at| at.y != 0.0)).contains("an edge already joins"));
    assert!(
        told(choosing(tiled(2), |at| at.y > 0.4 && at.x * at.z > 0.0))
            .contains("touch at [0.000, 0.500, 0.000]")
    );
}
