//! Triangles, normals and vertex buffers.

use std::collections::VecDeque;
use std::f32::consts::TAU;
use std::sync::Arc;

use werkbank_mesh::glam::{Quat, Vec2, Vec3};
use werkbank_mesh::{Attribute, Column, Mesh, Polygons, triangulate};

use crate::{cube, grid, with_context};

/// The triangles have the polygon's area, and none is turned over or without an area.
fn assert_covered(outline: &[Vec2], turn: Quat) {
    let points = Vec::from_iter(outline.iter().map(|it| turn * it.extend(0.0)));
    let next = outline.iter().cycle().skip(1);
    let area: f64 =
        outline.iter().zip(next).map(|(a, b)| a.as_dvec2().perp_dot(b.as_dvec2())).sum();
    let mut areas = Vec::new();
    triangulate(&points, |corners| {
        let [a, b, c] = corners.map(|it| outline[it].as_dvec2());
        areas.push((b - a).perp_dot(c - a));
    });
    assert_eq!(areas.len(), outline.len() - 2);
    assert!(areas.iter().all(|&it| it > 0.0), "{areas:?} of {outline:?}");
    assert!((areas.iter().sum::<f64>() / area - 1.0).abs() < 1e-6);
}

#[test]
fn stars_of_any_shape_are_covered() {
    for seed in 0..400 {
        let mut random = fastrand::Rng::with_seed(seed);
        let count = random.usize(4..40);
        let ray = |at| Vec2::from_angle(at as f32 * TAU / count as f32) * (0.1 + random.f32());
        let star = Vec::from_iter((0..count).map(ray));
        assert_covered(
            &star,
            Quat::from_scaled_axis(Vec3::from([0; 3].map(|_| random.f32() * 4.0))),
        );
    }
}

#[test]
fn combs_straight_corners_and_keyholes_are_covered() {
    let tooth = |at: i32| [[0, 1], [0, 9], [-1, 9], [-1, 1]].map(|[x, y]| [x + 2 * at + 1, y]);
    let comb = [[0, 0], [4000, 0], [4000, 1]].into_iter().chain((0..2000).rev().flat_map(tooth));
    let straight = vec![[0, 0], [1, 0], [2, 0], [3, 0], [3, 1], [3, 2], [1, 2], [0, 2], [0, 1]];
    let keyhole =
        vec![[0, 0], [9, 0], [9, 9], [0, 9], [0, 0], [3, 3], [3, 6], [6, 6], [6, 3], [3, 3]];
    for outline in [comb.collect(), straight, keyhole] {
        let points = outline.iter().map(|it| Vec2::from(it.map(|it| it as f32)));
        assert_covered(&Vec::from_iter(points), Quat::IDENTITY);
    }
}

#[test]
fn a_seam_splits_vertices_but_only_a_hard_edge_breaks_the_shading() {
    let mut mesh = cube();
    with_context(|context| {
        let topology = cube().structure.topology;
        for (corner, normal) in mesh.corner_normals(context).unwrap().iter().enumerate() {
            let position = mesh.positions()[topology.polygons().items()[corner]];
            assert!(normal.abs_diff_eq(position.normalize(), 1e-6));
        }
        assert_eq!(mesh.triangles(None, context).unwrap().corners.len(), 24);
        mesh.uvs[0] = None;
        assert_eq!(mesh.triangles(None, context).unwrap().corners.len(), 8);
        mesh.structure.hard_edges = Column::filled(true, 12);
        assert_eq!(mesh.triangles(None, context).unwrap().corners.len(), 24);
        assert_eq!(mesh.corner_normals(context).unwrap()[..4], [Vec3::Z; 4]);
    });
}

#[test]
fn a_triangle_without_area_has_unit_normals() {
    let line =
        Mesh::new(Polygons::of([[0, 1, 2]]), vec![Vec3::ZERO, Vec3::X, Vec3::X * 2.0]).unwrap();
    assert_eq!(with_context(|it| line.corner_normals(it)).unwrap(), [Vec3::Y; 3]);
}

#[test]
fn shuffled_faces_are_put_in_a_good_order_for_the_vertex_cache() {
    let sheet = grid(100);
    let mut faces = Vec::from_iter(sheet.topology().polygons().iter().map(<[_]>::to_vec));
    fastrand::Rng::with_seed(1).shuffle(&mut faces);
    let shuffled = Mesh::new(Polygons::from_iter(faces), sheet.positions().to_vec()).unwrap();
    let triangles = with_context(|context| shuffled.triangles(None, context)).unwrap();
    let (mut cache, mut misses) = (VecDeque::from([u32::MAX; 16]), 0);
    for index in triangles.indices.as_flattened() {
        if !cache.contains(index) {
            cache.pop_front();
            cache.push_back(*index);
            misses += 1;
        }
    }
    // A grid cannot do with less than 0.5 a triangle, rows take 1, and the shuffled order 2.
    assert!(f64::from(misses) / 20_000.0 < 0.7, "{misses}");
}

#[test]
fn moving_vertices_keeps_the_indices_and_changes_the_buffer() {
    let moved =
        cube().with_positions(cube().positions().iter().map(|it| it * 3.0).collect()).unwrap();
    with_context(|context| {
        let [first, triangles] = [&cube(), &moved].map(|it| it.triangles(None, context).unwrap());
        assert!(Arc::ptr_eq(&first, &triangles));
        let layout = [
            Attribute::Position,
            Attribute::Normal,
            Attribute::Uv(0),
            Attribute::Color(0),
            Attribute::Mark,
        ];
        let buffer = moved.vertex_buffer(&triangles, &layout, context).unwrap();
        for (words, &corner) in buffer.chunks(11).zip(&triangles.corners) {
            let (floats, shorts): (&[f32], &[i16]) =
                (bytemuck::cast_slice(words), bytemuck::cast_slice(words));
            let position = moved.positions()[moved.topology().vertex(corner)];
            assert_eq!(Vec3::from_slice(floats), position);
            assert_eq!(shorts[6..9], position.to_array().map(|it| it.signum() as i16 * 18_918));
            assert_eq!(Vec2::from_slice(&floats[5..]), moved.uvs[0].as_ref().unwrap()[corner]);
            assert_eq!((&shorts[14..18], &words[9..]), (&[i16::MAX; 4][..], &[0, 1][..]));
        }
    });
}
