//! Union, difference and intersection.

use werkbank_mesh::glam::{Vec3, Vec4};
use werkbank_mesh::{Column, EdgeKind, Element, Mesh, Surface};
use werkbank_modelling::CsgMode::{Difference, Intersection, Union};
use werkbank_modelling::*;

use crate::solids::*;
use crate::{assert_solid, attempt, counts, cube, run};

#[test]
fn boxes_on_a_grid_give_the_cells_that_they_should() {
    let mut random = fastrand::Rng::with_seed(5);
    // Whole numbers make faces coplanar, and boxes overlap within each input too.
    let mut boxes = || {
        let (mut meshes, mut cells) = (Vec::new(), [false; 64]);
        for _ in 0..random.usize(1..=3) {
            let low = Vec3::from([(); 3].map(|()| f32::from(random.u8(0..3))));
            let size = Vec3::from([(); 3].map(|()| f32::from(random.u8(1..3))));
            meshes.push(block(size.into(), (low + size / 2.0).into()));
            for (at, cell) in cells.iter_mut().enumerate() {
                let place = Vec3::from([at % 4, at / 4 % 4, at / 16].map(|it| it as f32));
                *cell |= (place.cmpge(low) & place.cmplt(low + size)).all();
            }
        }
        (meshes.into_iter().reduce(added).unwrap(), cells)
    };
    for _ in 0..150 {
        let ((source, these), (tool, those)) = (boxes(), boxes());
        for (mode, table) in [(Union, 0b1110), (Difference, 0b0100), (Intersection, 0b1000)] {
            let is_in = |(&a, b): (&bool, bool)| table >> (2 * u8::from(a) + u8::from(b)) & 1;
            let volume: i32 = these.iter().zip(those).map(is_in).sum();
            let result = csg(mode, &source, &tool);
            assert!(result.check_manifold(result.topology().edges(), true).is_ok());
            assert_near(result.volume() as f32, volume as f32);
            assert_near(area(&run(Triangulate::default(), result.clone())), area(&result));
        }
    }
}

#[test]
fn two_balls_share_a_lens() {
    let ball = run(Sphere { sides: 96, rings: 48, radius: 1.0, ..Sphere::default() }, ());
    let other = moved(ball.clone(), [0.6, 0.8, 0.0]);
    let lens = 5.0 / 12.0 * std::f64::consts::PI;
    assert_solid(&csg(Intersection, &ball, &other), lens, 0.01);
    assert_solid(&csg(Union, &ball, &other), 2.0 * ball.volume() - lens, 0.002);

    let bitten = csg(Difference, &ball, &other);
    let (topology, normals) = (bitten.topology(), normals(&bitten));
    let depths = |at: Vec3| [at, at - Vec3::new(0.6, 0.8, 0.0)].map(|it| (it.length() - 1.0).abs());
    for (normal, &vertex) in normals.iter().zip(topology.polygons().items()) {
        let at = bitten.positions()[vertex];
        assert!([at, Vec3::new(0.6, 0.8, 0.0) - at].iter().any(|it| it.distance(*normal) < 0.03));
    }
    for edge in topology.edges() {
        let EdgeKind::Inner(sides) = topology.edge_kind(edge) else { panic!("{edge:?} is open") };
        let is_seam = normals[sides[0]].dot(normals[topology.next(sides[1])]) < 0.9;
        assert_eq!(bitten.structure.hard_edges[edge], is_seam);
        assert!(!is_seam || depths(bitten.positions()[topology.ends(edge)[0]]) < [0.01; 2]);
    }
}

#[test]
fn faces_come_back_whole_with_all_their_values() {
    let painted = |mut mesh: Mesh| {
        let places = mesh.topology().polygons().items().iter().map(|&it| mesh.positions()[it]);
        mesh.colors[1] = Some(Column::<Vec4>::from_iter(places.map(|it| it.extend(1.0))));
        mesh
    };
    let mut source = choosing(painted(cube()), |_| false);
    source.structure.creases = Column::filled(2.0, 12);
    let mut tool = painted(moved(cube(), [0.5; 3]));
    tool.surfaces = [Surface { name: "inside".into(), ..Surface::default() }].into();
    let notched = csg(Difference, &source, &tool);
    assert_eq!(counts(&notched), [14, 21, 9]);
    assert_eq!(selected(&notched, Element::Faces), 3);
    assert_eq!(notched.structure.creases.iter().filter(|&&it| it == 2.0).count(), 12);
    for (face, uv_area) in notched.topology().faces().zip(uv_areas(&notched)) {
        let is_tools = notched.structure.face_marks[face].is_selected();
        assert_eq!(
            notched.surfaces[notched.structure.face_surfaces[face]].name.is_empty(),
            !is_tools
        );
        assert_near(uv_area.abs(), notched.face_area(face).length());
    }
    assert_eq!(notched.colors[1].as_deref(), painted(notched.clone()).colors[1].as_deref());
}

#[test]
fn nothing_is_a_solid_too() {
    let nothing = csg(Difference, &cube(), &cube());
    assert_eq!(counts(&nothing), [0; 3]);
    assert_eq!(counts(&csg(Intersection, &cube(), &moved(cube(), [3.0; 3]))), [0; 3]);
    assert_eq!(counts(&csg(Union, &nothing, &cube())), [8, 12, 6]);
    assert_eq!(counts(&csg(Union, &cube(), &run(Ring::default(), ()))), [8, 12, 6]);
}

#[test]
fn a_cavity_stays_empty_until_another_piece_fills_it() {
    let hollow = csg(Difference, &block([3.0; 3], [0.0; 3]), &cube());
    let upper = block([4.0; 3], [0.0, 2.0, 0.0]);
    assert_solid(&csg(Difference, &hollow, &upper), 13.0, 1e-6);
    let plugged = added(hollow, block([2.0; 3], [1.0, 0.0, 0.0]));
    assert_solid(&csg(Difference, &plugged, &upper), 13.0 + 0.25 + 1.0, 1e-6);
}

#[test]
fn a_face_of_many_corners_is_cut_like_any_other() {
    let disc = run(Cylinder { sides: 700, ..Cylinder::default() }, ());
    let drilled = csg(Difference, &disc, &block([0.2, 2.0, 0.2], [0.1, 0.0, 0.0]));
    assert_solid(&drilled, disc.volume() - 0.04, 1e-5);
    assert_eq!(euler(&drilled), 0);
}

#[test]
fn an_input_that_is_no_solid_is_named() {
    let told = |source, tool| attempt(Csg::default(), (source, tool)).unwrap_err().to_string();
    let open = run(Delete::default(), choosing(cube(), |at| at.y > 0.4));
    let hole = told(cube(), open);
    assert!(hole.starts_with("`tool` is not a solid: the mesh has a hole at edge"), "{hole}");
    let hinged = run(Weld::default(), added(cube(), moved(cube(), [1.0, 1.0, 0.0])));
    assert!(told(hinged, cube()).starts_with("`source` is not a solid: 4 faces meet"));
    assert!(told(run(Flip::default(), cube()), cube()).contains("inside out"));
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let balls = run(
        Scatter { count: 12, scale: [0.3, 0.6], ..Scatter::default() },
        (cube(), run(Sphere::default(), ()), None),
    );
    let [one, many] = [1, 4].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| csg(Difference, &block([1.2; 3], [0.0; 3]), &balls))
    });
    assert_eq!(one.topology().polygons(), many.topology().polygons());
    assert_eq!(one.positions()[..], many.positions()[..]);
}
