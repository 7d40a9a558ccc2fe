//! What passes and the showroom do to meshes.

use werkbank_graph::Operator;
use werkbank_modelling::{Bones, Cube, Sphere};
use werkbank_scene::{Body, Model, Shadow};
use werkbank_staging::*;
use werkbank_tests::context;

use super::{
    Channel, Color, Content, Drawn, Material, Mesh, Pbr, assert_near, clay, formula, pbr, placed,
    run, seen, shining,
};

/// The mesh that the last pass draws.
fn drawn_of(mesh: Mesh, material: Material) -> Mesh {
    let covered = run(werkbank_modelling::PutMaterial::default(), (mesh, Some(material), None));
    match &Model::of(&covered, &context()).unwrap().coats.last().unwrap().body {
        Body::Cluster(mesh, _) => Mesh::clone(mesh),
        _ => unreachable!(),
    }
}

fn ball() -> Mesh {
    run(Sphere { sides: 64, rings: 32, ..Sphere::default() }, ())
}

#[test]
fn displacement_moves_by_the_height_above_mid_grey() {
    let radius = |material| {
        let drawn = seen(placed(ball(), material, 0.0), (3.0, 2.0), 200);
        (0..200).map(|x| f32::from(drawn.at(x, 100)[3]) / 255.0).sum::<f32>() / 200.0
    };
    let displace = PassDisplace { amount: 0.4 };
    for (height, expected) in [("1 + 0 * u", 0.7), ("0.25 + 0 * u", 0.4)] {
        let own = pbr(Pbr::default(), &[(Channel::Height, height)]);
        assert_near(radius(run(displace.clone(), (own, None))), expected);
        let map = Some(formula(height, Content::Data));
        assert_near(radius(run(displace.clone(), (shining(1.0), map))), expected);
    }
}

#[test]
fn flat_shading_lights_a_face_evenly() {
    // Of eight faces, the one in the middle of the picture's upper right.
    let light = |material| {
        let gem = run(Sphere { sides: 4, rings: 2, ..Sphere::default() }, ());
        let gem = run(
            werkbank_modelling::Normals {
                shading: werkbank_modelling::Shading::Smooth,
                ..Default::default()
            },
            gem,
        );
        let sun = Sun { elevation: 0.0, azimuth: 0.0, shadow: Shadow::None, ..Sun::default() };
        let drawn = seen(run(sun, Some(placed(gem, material, 0.0))), (3.0, 1.0), 40);
        [(21, 18), (33, 18)].map(|(x, y)| drawn.light_at(x, y)[1])
    };
    let white = || pbr(Pbr { color: Color([1.0; 4]), roughness: 1.0, ..Pbr::default() }, &[]);
    let ([a, b], [c, d]) = (light(run(PassNormals::default(), white())), light(white()));
    assert!(a == b && c > d + 0.2, "{a} {b} {c} {d}");
    assert!((a - 3.0_f32.sqrt().recip()).abs() < 0.03, "{a}");
}

#[test]
fn effects_follow_each_other_and_change_only_their_own_pass() {
    let cube = || run(Cube::default(), ());
    let second = run(AddPass::default(), (Some(clay()), None, None));
    let moved = run(PassTransform { translate: [1.0, 0.0, 0.0], ..Default::default() }, second);
    let material = run(PassTransform { scale: [2.0; 3], ..Default::default() }, moved);
    assert_eq!(drawn_of(cube(), material.clone()).bounds().map(|it| it.x), [1.0, 3.0]);
    let covered = run(werkbank_modelling::PutMaterial::default(), (cube(), Some(material), None));
    assert_eq!(Model::of(&covered, &context()).unwrap().coats[0].bounds.high.x, 0.5);

    let round = drawn_of(cube(), run(PassNormalize::default(), clay()));
    round.positions().iter().for_each(|it| assert_near(it.length(), 0.6));
}

#[test]
fn an_animated_effect_replays_its_recording() {
    let at =
        |distance| drawn_of(ball(), run(PassExtrude { distance, ..Default::default() }, clay()));
    let (low, high) = (at(0.1), at(0.2));
    assert!(std::ptr::eq(low.topology(), high.topology()) && low.bounds() != high.bounds());
}

#[test]
fn a_pose_needs_bones_and_a_missing_clip_is_named() {
    let rigged = run(Bones { swing: 2.0, ..Bones::default() }, ball());
    let posed = run(PassPose::default(), clay());
    assert_ne!(drawn_of(rigged.clone(), posed.clone()).bounds(), rigged.bounds());
    assert_eq!(drawn_of(ball(), posed).bounds(), ball().bounds());
    let lost = run(PassPose { clip: "run".into(), ..PassPose::default() }, clay());
    let refusal = PutMesh::default().evaluate((rigged, Some(lost)), &context()).err().unwrap();
    assert!(
        refusal.to_string().starts_with("a pass cannot change the mesh: there is no clip `run`")
    );
}

fn portrait(scene: werkbank_scene::Scene) -> Drawn {
    let camera = Camera { position: [1.5, 1.3, 2.6], angle: 26.0, ..Camera::default() };
    Drawn::of(&run(camera, Some(scene)), [150; 2])
}

#[test]
fn the_mesh_effects_look_as_they_did() {
    let paint = || pbr(Pbr { color: Color([0.9, 0.5, 0.2, 1.0]), ..Pbr::default() }, &[]);
    let waves = Some(formula("0.5 + 0.5 * sin(u * 4 * pi) * sin(v * 4 * pi)", Content::Data));
    let fine = || run(PassSubdivide { levels: 2, smoothness: 0.0 }, paint());
    let materials = [
        paint(),
        run(PassExtrude::default(), paint()),
        run(PassSubdivide { levels: 2, smoothness: 3.0 }, paint()),
        run(PassRandomize { amount: [0.05; 3], seed: 0 }, paint()),
        run(PassPerlin::default(), fine()),
        run(PassTransform { scale: [1.3, 0.4, 1.0], ..Default::default() }, paint()),
        run(PassNormalize::default(), fine()),
        run(PassNormals::default(), run(PassNormalize::default(), paint())),
        run(PassBones::default(), fine()),
        run(PassEnlarge::default(), paint()),
        run(PassTwirl::default(), fine()),
        run(PassDisplace { amount: 0.15 }, (fine(), waves)),
    ];
    let cube = run(Cube { size: [0.7; 3], divisions: [4; 3] }, ());
    let showroom = Showroom { stand: Stand::Mesh(cube.into()), ..Showroom::default() };
    let pictures = materials.map(|it| portrait(showroom.scene(&it, &context()).unwrap()));
    Drawn::sheet(&pictures, 4).assert_golden("mesh-effects");
}

#[test]
fn the_showroom_raises_a_surface_by_the_relief_and_opens_no_crack() {
    let material =
        pbr(Pbr { size: 2.0, depth: 0.1, ..Pbr::default() }, &[(Channel::Height, "floor(2 * u)")]);
    let mesh = |shape, is_displaced, tiling| {
        let showroom =
            Showroom { stand: Stand::Shape(shape), is_displaced, tiling, ..Showroom::default() };
        showroom.mesh(&material, &context()).unwrap()
    };
    for (is_displaced, tiling, expected) in
        [(true, 1.0, 0.05), (true, 2.0, 0.025), (false, 1.0, 0.0)]
    {
        let [low, high] = mesh(Shape::Plane, is_displaced, tiling).bounds();
        assert!((high.y - low.y - expected).abs() < 1e-4, "{low} to {high}");
    }
    for shape in [Shape::Sphere, Shape::Cube, Shape::Cylinder] {
        assert!(mesh(shape, true, 1.0).topology().is_closed());
    }
}

#[test]
fn the_showroom_looks_as_it_did() {
    let (height, id, ..) = run(werkbank_texture::Bricks::default(), ());
    let color = run(werkbank_texture::Colorize::default(), id);
    let maps = (Some(color), None, None, None, None, None, Some(height), None);
    let bricks = run(Pbr { depth: 0.04, ..Pbr::default() }, maps).0;
    let pictures = Shape::ALL.map(|shape| {
        let showroom = Showroom { stand: Stand::Shape(shape), ..Showroom::default() };
        portrait(showroom.scene(&bricks, &context()).unwrap())
    });
    Drawn::sheet(&pictures, 4).assert_golden("showroom");
}
