//! Shadow volumes and the order of paint jobs, against what can be worked out.

use werkbank_graph::Color;
use werkbank_mesh::Mesh;
use werkbank_modelling::{Cube, Grid, Sphere};
use werkbank_scene::glam::Vec3;
use werkbank_scene::{Blend, Duty, LightUse, Pass, Passes, Scene, Shading, Shadow, Stage};
use werkbank_staging::{
    Add, Camera, Environment, Fog, Landscape, Lens, Multiply, PointLight, PutMesh, ShadowVolume,
    SpotLight, Sun,
};
use werkbank_tests::{Drawn, context, run};
use werkbank_texture::{Material, Pbr, Ramp};

const SIDE: u32 = 64;

fn square(side: f32) -> Mesh {
    run(Grid { size: [side; 2], divisions: [1; 2] }, ())
}

fn at(translate: [f32; 3], mesh: Mesh, material: Option<Material>) -> Scene {
    run(PutMesh { translate, ..PutMesh::default() }, (mesh, material))
}

fn of_passes(passes: impl Into<Vec<Pass>>) -> Option<Material> {
    let pbr = Pbr { emission: Color([0.1, 0.0, 0.0, 1.0]), ..Pbr::default() };
    Some(Passes(passes.into()).put_on(run(pbr, Default::default()).0))
}

fn both(first: Scene, second: Scene) -> Scene {
    run(Add {}, (first, Some(second), None, None))
}

fn over_floor(scene: Scene) -> Scene {
    both(scene, at([0.0; 3], square(200.0), None))
}

fn lamp(position: [f32; 3], shadow: Shadow, scene: Scene) -> Scene {
    run(PointLight { position, shadow, intensity: 6.0, ..PointLight::default() }, Some(scene))
}

fn sun([elevation, azimuth]: [f32; 2], shadow: Shadow, scene: Scene) -> Scene {
    run(Sun { elevation, azimuth, shadow, intensity: 0.5, ..Sun::default() }, Some(scene))
}

fn stage_of(scene: &Scene) -> Stage {
    Stage::of(&scene.tree, &context()).unwrap()
}

/// Checks each pixel that shows the floor and is not on the edge of a shadow, and counts those in one.
#[track_caller]
fn assert_shadow(scene: Scene, camera: Camera, is_dark: impl Fn(Vec3) -> bool) -> usize {
    let scene = run(camera, Some(scene));
    let (drawn, eye) = (Drawn::of(&scene, [SIDE; 2]), stage_of(&scene).eyes[0].0);
    let from_device = eye.to_device(1.0).as_dmat4().inverse();
    let on_floor = |x: u32, y: u32| {
        let [x, y] = [x, y].map(|it| 2.0 * f64::from(it) / f64::from(SIDE) - 1.0);
        let [near, far] = [1.0, 0.5].map(|z| from_device.project_point3([x, -y, z].into()));
        near.lerp(far, near.y / (near.y - far.y)).as_vec3()
    };
    let mut dark = 0;
    for (x, y) in (0..SIDE * SIDE).map(|it| (it % SIDE, it / SIDE)) {
        let corners =
            [(0, 0), (1, 0), (0, 1), (1, 1)].map(|it| is_dark(on_floor(x + it.0, y + it.1)));
        let is_black = drawn.at(x, y)[1] == 0;
        // The tip of a shadow may lie between the corners, but it cannot fill the pixel.
        assert!(
            corners.contains(&is_black) || corners.contains(&true) && corners.contains(&false),
            "{x} {y}"
        );
        dark += usize::from(is_black);
    }
    dark
}

/// Beneath whatever is 2 m high, and looking at the floor.
fn low_cameras() -> [Camera; 3] {
    let wide = Camera { angle: 110.0, far: 50.0, ..Camera::default() };
    [
        // This one is in the shadows.
        Camera { position: [0.1, 1.5, 0.2], target: [0.0, 0.0, 0.1], ..wide.clone() },
        Camera { position: [1.9, 1.5, 0.3], target: [1.4, 0.0, 0.0], ..wide },
        Camera {
            position: [0.0, 1.5, 0.0],
            lens: Lens::Orthographic,
            height: 5.0,
            ..Camera::default()
        },
    ]
}

#[test]
fn a_shadow_ends_exactly_where_the_rays_pass_an_open_mesh_also_from_within() {
    let roof = || over_floor(at([0.0, 2.0, 0.0], square(1.0), None));
    for camera in low_cameras() {
        let is_under = |it: Vec3| it.x.abs().max(it.z.abs()) < 1.0;
        let from_lamp = lamp([0.0, 4.0, 0.0], Shadow::Volume, roof());
        assert!(assert_shadow(from_lamp, camera.clone(), is_under) > 200);
        let spot = SpotLight {
            position: [0.0, 4.0, 0.0],
            angle: 170.0,
            blend: 0.0,
            shadow: Shadow::Volume,
            ..SpotLight::default()
        };
        assert!(assert_shadow(run(spot, Some(roof())), camera.clone(), is_under) > 200);
        for (elevation, shift) in [(90.0, 0.0), (2.0_f32.atan().to_degrees(), 1.0)] {
            let is_under = |it: Vec3| (it.x - shift).abs().max(it.z.abs()) < 0.5;
            let from_sun = sun([elevation, -90.0], Shadow::Volume, roof());
            assert!(assert_shadow(from_sun, camera.clone(), is_under) > 40);
        }
    }
}

#[test]
fn boxes_balls_mirrors_copies_and_stand_ins_cast_their_own_shapes() {
    let [camera, ..] = low_cameras();
    let check = |caster, is_dark: &dyn Fn(Vec3) -> bool| {
        assert_shadow(sun([90.0, 0.0], Shadow::Volume, over_floor(caster)), camera.clone(), is_dark)
    };
    let (high, cube) = ([0.0, 3.0, 0.0], || run(Cube::default(), ()));
    let ball = || run(Sphere { sides: 128, rings: 4, radius: 0.8, ..Sphere::default() }, ());
    let under_cube = |it: Vec3| it.x.abs().max(it.z.abs()) < 0.5;
    assert!(check(at(high, cube(), None), &under_cube) > 100);
    let mirrored = PutMesh { translate: high, scale: [-1.0, 1.0, 1.0], ..PutMesh::default() };
    for caster in [at(high, ball(), None), run(mirrored, (ball(), None))] {
        assert!(check(caster, &|it| it.length() < 0.8) > 200);
    }
    let row = run(
        Multiply { count: 2, translate: [0.7, 0.0, 0.0], ..Multiply::default() },
        at(high, cube(), None),
    );
    check(row, &|it| under_cube(it) || under_cube(it - 0.7 * Vec3::X));

    let shy = PutMesh { translate: high, casts_shadow: false, ..PutMesh::default() };
    check(run(shy, (cube(), None)), &|_| false);
    let glass = of_passes([Pass::new(Blend::Alpha)]);
    check(at(high, cube(), glass.clone()), &|_| false);
    let unseen = |source| run(ShadowVolume { visible: false, ..ShadowVolume::default() }, source);
    check(at(high, cube(), Some(unseen(glass))), &under_cube);
    let halved = werkbank_staging::PassTransform { scale: [0.5; 3], ..Default::default() };
    let stand_in = run(halved, unseen(of_passes([Pass::new(Blend::Opaque)])));
    check(at(high, cube(), Some(stand_in)), &|it| under_cube(2.0 * it));
}

#[test]
fn land_casts_the_shadow_of_its_heights() {
    let heights = Some(run(Ramp::default(), ()));
    let pbr = Pbr { resolution: [64; 2], ..Pbr::default() };
    let ramp = run(pbr, (None, None, None, None, None, None, heights, None)).0;
    let land =
        at([-3.0, 3.0, 0.0], square(1.0), Some(run(Landscape { height: 0.64, detail: 16 }, ramp)));
    // It rises towards +X, by 63 of its 64 texels, and rays fall at 45° that way.
    let is_dark = |it: Vec3| it.x.abs() < 0.5 + 0.315 && it.z.abs() < 0.5;
    let [camera, ..] = low_cameras();
    assert!(
        assert_shadow(sun([45.0, -90.0], Shadow::Volume, over_floor(land)), camera, is_dark) > 200
    );
}

#[track_caller]
fn assert_alike(first: &Scene, second: &Scene) {
    let [first, second] = [first, second].map(|it| Drawn::of(it, [SIDE; 2]));
    let pixels = first.pixels.iter().zip(&second.pixels);
    let differ = |(a, b): &(&[u8; 4], &[u8; 4])| (0..4).any(|it| a[it].abs_diff(b[it]) > 2);
    let differing = Vec::from_iter(pixels.enumerate().filter(|it| differ(&it.1)));
    // A sample right on the edge between a face and its wall may be counted on either side.
    assert!(differing.len() <= 4, "{differing:?}");
    assert!(first.pixels.iter().any(|it| it[1] > 60));
}

/// With a clear pane, so that it is drawn as light with or without a stencil.
fn in_air(scene: Scene) -> Scene {
    let pane = Pass { tint: [0.2, 0.4, 1.0, 0.4].into(), ..Pass::new(Blend::Alpha) };
    let scene = both(scene, at([0.8, 0.7, 1.2], square(0.7), of_passes([pane])));
    let scene = run(Environment { intensity: 0.2, ..Environment::default() }, (Some(scene), None));
    run(
        Camera::default(),
        Some(run(Fog { distance: 12.0, height: 0.0, ..Fog::default() }, Some(scene))),
    )
}

#[test]
fn where_nothing_is_shadowed_volumes_change_nothing_with_fog_glass_and_several_passes() {
    let [solid, added] = [Blend::Opaque, Blend::Add].map(Pass::new);
    let unlit = Pass { shading: Shading::Unlit, ..solid.clone() };
    let coats =
        [vec![solid.clone()], vec![solid.clone(), solid.clone(), added], vec![solid, unlit]];
    for (passes, shape) in
        coats.into_iter().zip([run(Sphere::default(), ()), run(Cube::default(), ()), square(2.0)])
    {
        let thing = at([0.0; 3], shape, of_passes(passes));
        let lit = |shadow| {
            in_air(lamp([2.0, 3.0, 1.0], shadow, sun([50.0, -30.0], shadow, thing.clone())))
        };
        assert_alike(&lit(Shadow::Volume), &lit(Shadow::None));
    }
}

#[test]
fn each_of_several_lights_is_kept_only_from_its_own_shadow() {
    let mut scene = over_floor(at([0.0, 2.0, 0.0], square(1.0), None));
    for (x, color) in [(-0.5, [1.0, 0.0, 0.0, 1.0]), (0.5, [0.0, 1.0, 0.0, 1.0])] {
        let (position, color) = ([x, 4.0, 0.0], Color(color));
        scene = run(
            PointLight { position, color, shadow: Shadow::Volume, ..PointLight::default() },
            Some(scene),
        );
    }
    let [.., from_above] = low_cameras();
    let drawn = Drawn::of(&run(from_above, Some(scene)), [SIDE; 2]);
    let lights =
        [6, 19, 32, 45, 58].map(|x| [0, 1].map(|band| u8::from(drawn.at(x, 32)[band] > 0)));
    assert_eq!(lights, [[1, 1], [1, 0], [0, 0], [0, 1], [1, 1]]);
}

#[test]
fn a_pass_for_each_light_sums_to_one_with_all_lights() {
    for (blend, shadow) in [
        (Blend::Opaque, Shadow::None),
        (Blend::Add, Shadow::None),
        (Blend::Alpha, Shadow::None),
        (Blend::Opaque, Shadow::Volume),
    ] {
        let lit = |lights| {
            let pass = Pass { lights, tint: [1.0, 1.0, 1.0, 0.7].into(), ..Pass::new(blend) };
            let ball = at([0.0; 3], run(Sphere::default(), ()), of_passes([pass]));
            in_air(lamp([2.0, 3.0, 1.0], shadow, sun([50.0, -30.0], Shadow::None, ball)))
        };
        assert_alike(&lit(LightUse::Each), &lit(LightUse::Together));
    }
}

#[test]
fn jobs_run_from_the_base_through_each_light_to_the_blended_from_the_back() {
    let things = [
        (-2.0, Blend::Opaque, 0),
        (0.5, Blend::Alpha, 0),
        (1.0, Blend::Opaque, 0),
        (-1.0, Blend::Add, 0),
        (-3.0, Blend::Alpha, 0),
        (-4.0, Blend::Alpha, 1),
        (2.0, Blend::Alpha, -1),
        (9.0, Blend::Opaque, 0),
    ];
    let things = things.map(|(z, blend, order)| {
        at([0.0, 0.0, z], run(Cube::default(), ()), of_passes([Pass { order, ..Pass::new(blend) }]))
    });
    let scene = things.into_iter().reduce(both).unwrap();
    let scene = sun(
        [0.0, 180.0],
        Shadow::Volume,
        lamp([0.0, 3.0, 0.0], Shadow::None, sun([0.0, 0.0], Shadow::Volume, scene)),
    );
    let stage =
        stage_of(&run(Camera { position: [0.0, 0.0, 5.0], ..Camera::default() }, Some(scene)));
    let jobs = stage.jobs_of_picture(&stage.eyes[0].0, [SIDE; 2]);
    let jobs =
        Vec::from_iter(jobs.iter().map(|it| (it.duty, it.placed.bounds.center().z, it.lights.0)));
    use Duty::{Unshadowed, Volume, Whole, Wipe};
    let wanted: [&[_]; 5] = [
        &[(Whole, 2.0, 0b111)],
        &[(Whole, 1.0, 0b010), (Whole, -2.0, 0b010)],
        // The cube behind the eye throws its shadow into the picture only from this side.
        &[
            (Wipe, -2.0, 1),
            (Volume, -2.0, 1),
            (Volume, 1.0, 1),
            (Volume, 9.0, 1),
            (Unshadowed, -2.0, 1),
            (Unshadowed, 1.0, 1),
        ],
        &[
            (Wipe, -2.0, 4),
            (Volume, -2.0, 4),
            (Volume, 1.0, 4),
            (Unshadowed, -2.0, 4),
            (Unshadowed, 1.0, 4),
        ],
        &[(Whole, -3.0, 0b111), (Whole, -1.0, 0b111), (Whole, 0.5, 0b111), (Whole, -4.0, 0b111)],
    ];
    assert_eq!(jobs, wanted.concat());
}
