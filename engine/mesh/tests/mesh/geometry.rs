//! Rays, normals under a matrix, and seams.

use werkbank_mesh::glam::{Mat3A, Vec2, Vec3};
use werkbank_mesh::{Caster, CornerId, Mesh, NormalTurn, Polygons, Sides};

use crate::{cube, grid, with_context};

fn vector(random: &mut fastrand::Rng) -> Vec3 {
    Vec3::from([(); 3].map(|()| 2.0 * random.f32() - 1.0))
}

#[test]
fn a_ray_meets_a_cube_where_its_longest_part_is_one() {
    let (cube, mut random) = (cube(), fastrand::Rng::with_seed(8));
    let caster = with_context(|it| Caster::of(&cube, it)).unwrap();
    for direction in (0..200).map(|_| vector(&mut random)) {
        let way = direction.abs().max_element().recip();
        let (spot, found) =
            caster.first(Vec3::ZERO, direction, f32::INFINITY, Sides::Both).unwrap();
        assert!((found / way - 1.0).abs() < 1e-3);
        assert!(spot.position(&cube).abs_diff_eq(direction * way, 1e-3));
        assert!(caster.first(Vec3::ZERO, direction, f32::INFINITY, Sides::Front).is_none());
        let clear = [0.99, 1.01].map(|share| caster.is_clear(Vec3::ZERO, direction, way * share));
        assert_eq!(clear, [true, false]);
    }
    let nothing = Mesh::new(Polygons::default(), vec![Vec3::ZERO]).unwrap();
    let caster = with_context(|it| Caster::of(&nothing, it)).unwrap();
    assert!(caster.is_clear(Vec3::X, Vec3::NEG_X, 2.0) && caster.bounds().is_none());
    assert!(caster.first(Vec3::X, Vec3::NEG_X, 2.0, Sides::Both).is_none());
}

#[test]
fn a_turned_normal_is_that_of_the_turned_face() {
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..200 {
        let [x, y, z, a, b] = [(); 5].map(|()| vector(&mut random));
        let matrix = Mat3A::from_cols(x.into(), y.into(), z.into());
        let wound = (matrix * a).cross(matrix * b).normalize();
        let turned = |turn: NormalTurn| turn.of(a.cross(b)).unwrap();
        assert!(turned(NormalTurn::with_winding(matrix)).abs_diff_eq(wound, 1e-3));
        let outward = wound * matrix.determinant().signum();
        assert!(turned(NormalTurn::outward(matrix)).abs_diff_eq(outward, 1e-3));
    }
}

#[test]
fn rounding_makes_no_seam_at_any_scale_and_a_hundredth_of_an_edge_does() {
    let mesh = grid(2);
    let (topology, corner) = (mesh.topology(), CornerId(1));
    let other = topology.opposite(corner).unwrap();
    for scale in [1e-4, 1.0, 1e4] {
        let joins = |shift: f32| {
            let places = topology.polygons().items().iter().map(|&it| mesh.positions()[it]);
            let mut uvs = Vec::from_iter(places.map(|it| it.truncate() * scale));
            uvs[corner] += Vec2::X * shift * scale;
            [[corner, other], [other, corner]].map(|it| topology.joins_uvs(&uvs, it))
        };
        assert_eq!([joins(1e-5), joins(1e-2)], [[true; 2], [false; 2]]);
    }
}
