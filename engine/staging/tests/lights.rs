//! Lights, shadows, environments and fog, against what can be worked out.

use werkbank_graph::{Code, Color};
use werkbank_modelling::{Cube, Grid, Sphere, Torus};
use werkbank_render::{Device, Frame};
use werkbank_scene::glam::Vec3;
use werkbank_scene::{Blend, Look, Pass, Passes, Scene, Shadow, Texture, ToneCurve};
use werkbank_staging::{
    Add, Background, Camera, Environment, Fog, Lens, PointLight, PutMesh, Sky, SpotLight, Sun,
    Tone, Transform,
};
use werkbank_tests::{Drawn, context, run};
use werkbank_texture::{Bitmap, Checker, Flat, Formula, Material, Pbr};

/// What a white, rough face shows of the light on it: 96% gets in, and a quarter of the rest is mirrored.
const WHITE: f32 = 0.97;
const RED: Color = Color([1.0, 0.0, 0.0, 1.0]);

fn material([red, green, blue]: [f32; 3], roughness: f32, metallic: f32) -> Material {
    let color = Color([red, green, blue, 1.0]);
    run(Pbr { color, roughness, metallic, ..Pbr::default() }, Default::default()).0
}

fn at(translate: [f32; 3]) -> PutMesh {
    PutMesh { translate, ..PutMesh::default() }
}

fn sheet(side: f32, place: PutMesh, material: Material) -> Scene {
    run(place, (run(Grid { size: [side; 2], ..Grid::default() }, ()), Some(material)))
}

fn ground(side: f32) -> Scene {
    sheet(side, at([0.0; 3]), material([1.0; 3], 1.0, 0.0))
}

fn ball(place: PutMesh, material: Material) -> Scene {
    run(place, (run(Sphere { sides: 64, rings: 32, ..Sphere::default() }, ()), Some(material)))
}

fn both(first: Scene, second: Scene) -> Scene {
    run(Add {}, (first, Some(second), None, None))
}

fn unbent(scene: Scene) -> Option<Scene> {
    Some(run(Tone { curve: ToneCurve::Clip, ..Tone::default() }, Some(scene)))
}

fn formula(code: &str) -> Bitmap {
    run(Formula { code: Code::new(code), ..Formula::default() }, Default::default())
}

/// Eight metres around the origin, seen straight down from ten metres.
struct Plan(Drawn);

impl Plan {
    const PIXELS: f32 = 32.0;

    fn of(scene: Scene) -> Self {
        let (position, lens) = ([0.0, 10.0, 0.0], Lens::Orthographic);
        let camera = Camera { position, lens, height: 8.0, ..Camera::default() };
        Self(Drawn::of(&run(camera, unbent(scene)), [8 * Self::PIXELS as u32; 2]))
    }

    fn light(&self, x: f32, z: f32) -> f32 {
        let [x, y] = [x, z].map(|it| ((it + 4.0) * Self::PIXELS) as u32);
        self.0.light_at(x, y)[0]
    }

    /// Where on the X axis, to the right of `from`, the light first rises past a value.
    fn rises(&self, from: f32, past: f32) -> f32 {
        let mut places = (0..).map(|step| from + (step as f32 + 0.5) / Self::PIXELS);
        places.find(|&x| self.light(x, 0.0) > past).expect("light") - 0.5 / Self::PIXELS
    }
}

#[track_caller]
fn assert_near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}

#[test]
fn a_sun_lights_a_plane_by_its_cosine_and_without_acne() {
    for elevation in [90.0_f32, 45.0, 20.0, 4.0] {
        let sun = Sun { elevation, intensity: 0.8, softness: 1.0, ..Sun::default() };
        let plan = Plan::of(run(sun, Some(ground(9.0))));
        assert_near(plan.light(1.0, 2.0), 0.8 * WHITE * elevation.to_radians().sin(), 0.01);
        assert!(plan.0.pixels.iter().all(|it| it[0].abs_diff(plan.0.pixels[0][0]) <= 1));
    }
}

#[test]
fn a_lamp_fades_by_its_falloff_and_its_range() {
    for (falloff, range, shadow) in [
        (0.0, 0.0, Shadow::None),
        (1.0, 0.0, Shadow::Map),
        (2.0, 0.0, Shadow::Map),
        (2.0, 3.5, Shadow::None),
    ] {
        let (position, intensity) = ([0.0, 2.0, 0.0], 2.0_f32.powf(falloff));
        let lamp =
            PointLight { position, intensity, falloff, range, shadow, ..PointLight::default() };
        let plan = Plan::of(run(lamp, Some(ground(9.0))));
        for x in [0.0_f32, 1.0, 2.0, 3.5] {
            let distance = x.hypot(2.0);
            let window =
                if range > 0.0 { (1.0 - (distance / range).powi(4)).max(0.0) } else { 1.0 };
            let expected = WHITE * intensity / distance.powf(falloff) * window * 2.0 / distance;
            assert_near(plan.light(x, 0.0), expected, 0.015);
        }
    }
}

#[test]
fn a_spot_ends_at_its_cone() {
    for angle in [40.0_f32, 130.0] {
        let (position, falloff) = ([0.0, 1.5, 0.0], 0.0);
        let spot = SpotLight {
            position,
            angle,
            falloff,
            blend: 0.0,
            intensity: 1.0,
            ..SpotLight::default()
        };
        let plan = Plan::of(run(spot, Some(ground(9.0))));
        assert_near(plan.rises(-4.0, 0.1), -1.5 * (angle / 2.0).to_radians().tan(), 0.04);
        assert_near(plan.light(0.0, 0.0), WHITE, 0.01);
    }
}

/// A roof of one metre, a metre up. Only its back faces the lights.
fn roofed(place: PutMesh, roof: Material) -> Scene {
    let place = PutMesh { translate: [0.0, 1.0, 0.0], rotate: [180.0, 0.0, 0.0], ..place };
    both(ground(9.0), sheet(1.0, place, roof))
}

fn grey() -> Material {
    material([0.5; 3], 1.0, 0.0)
}

/// It throws each shadow as far along X as its caster is high.
fn slanting(softness: f32) -> Sun {
    Sun { elevation: 45.0, azimuth: -90.0, softness, ..Sun::default() }
}

const SLANTING: f32 = WHITE * std::f32::consts::FRAC_1_SQRT_2;

#[test]
fn a_shadow_ends_where_the_line_past_its_caster_meets_the_ground() {
    let scene = || Some(roofed(PutMesh::default(), grey()));
    let plan = Plan::of(run(slanting(0.0), scene()));
    assert_eq!(plan.light(1.0, 0.0), 0.0);
    assert_near(plan.rises(1.0, SLANTING / 2.0), 1.5, 0.07);

    let (position, falloff, shadow) = ([-1.0, 2.0, 0.0], 0.0, Shadow::Map);
    let point = PointLight { position, falloff, shadow, intensity: 1.0, ..PointLight::default() };
    let spot =
        SpotLight { position, falloff, intensity: 1.0, angle: 100.0, ..SpotLight::default() };
    for lit in [run(point, scene()), run(spot, scene())] {
        let plan = Plan::of(lit);
        assert_eq!(plan.light(1.0, 0.0), 0.0);
        assert_near(plan.rises(1.0, 0.27), 2.0, 0.07);
    }
}

#[test]
fn softness_widens_an_edge_about_its_middle() {
    let plan = Plan::of(run(slanting(1.0), Some(roofed(PutMesh::default(), grey()))));
    let [from, middle, to] = [0.05, 0.5, 0.95].map(|share| plan.rises(1.0, share * SLANTING));
    assert_near(middle, 1.5, 0.07);
    // 0.12 of the way from the roof to each side, stretched by the slant. 81% of a disc's width holds 90% of it.
    assert_near(to - from, 0.81 * 2.0 * 0.12 * 2.0, 0.1);
}

#[test]
fn a_shadow_touches_the_foot_of_its_caster_on_a_huge_ground() {
    let cube = run(at([-0.5, 0.5, 0.0]), (run(Cube::default(), ()), Some(grey())));
    let scene = run(slanting(0.0), Some(both(ground(5000.0), cube)));
    let camera = Camera { position: [0.0, 1.5, 4.0], ..Camera::default() };
    let picture = Drawn::of(&run(camera, unbent(scene)), [480, 270]);
    let metre = 135.0 / (1.5_f32.hypot(4.0) * 20.0_f32.to_radians().tan());
    let light = |x: f32| picture.light_at((240.0 + x * metre) as u32, 135)[0];
    assert_eq!([light(0.03), light(0.9)], [0.0; 2]);
    assert_near(light(1.07), SLANTING, 0.02);
}

#[test]
fn only_what_is_solid_and_meant_to_casts_a_shadow() {
    let shade = |place, roof| {
        let plan = Plan::of(run(slanting(0.0), Some(roofed(place, roof))));
        move |x| plan.light(x, 0.1) < 0.1
    };
    assert!(!shade(PutMesh { casts_shadow: false, ..PutMesh::default() }, grey())(1.0));
    assert!(!shade(PutMesh { light_mask: 2, ..PutMesh::default() }, grey())(1.0));
    assert!(!shade(PutMesh::default(), Passes(vec![Pass::new(Blend::Add)]).put_on(grey()))(1.0));

    let holes = Some(run(Checker { count: [2, 2] }, ()));
    let sieve = run(Pbr::default(), (None, holes, None, None, None, None, None, None)).0;
    let sieve = shade(PutMesh::default(), Passes(vec![Pass::new(Blend::Cutout)]).put_on(sieve));
    assert_eq!([0.625, 0.875, 1.125, 1.375].map(|x| u8::from(sieve(x))).iter().sum::<u8>(), 2);

    let black = Some(run(Flat { color: Color([0.0, 0.0, 0.0, 1.0]) }, ()));
    let sunken = run(Pbr::default(), (None, None, None, None, None, None, black, None)).0;
    let pass = Pass { displacement: 2.0, ..Pass::new(Blend::Opaque) };
    let raised = shade(PutMesh::default(), Passes(vec![pass]).put_on(sunken));
    assert_eq!([raised(1.0), raised(2.0)], [false, true]);
}

#[test]
fn a_light_falls_only_on_what_shares_its_mask() {
    let tile = |x, light_mask| {
        sheet(2.0, PutMesh { light_mask, ..at([x, 0.0, 0.0]) }, material([1.0; 3], 1.0, 0.0))
    };
    let sun = Sun { elevation: 90.0, mask: 0b110, ..Sun::default() };
    let plan = Plan::of(run(sun, Some(both(tile(-2.0, 0b001), tile(2.0, 0b011)))));
    assert_eq!(plan.light(-2.0, 0.0), 0.0);
    assert_near(plan.light(2.0, 0.0), WHITE, 0.01);
}

#[test]
fn more_than_eight_lights_with_maps_are_refused() {
    let lit =
        |count| (0..count).fold(ground(1.0), |scene, _| run(SpotLight::default(), Some(scene)));
    assert!(Frame::of(&lit(8), [16; 2]).take(&context()).is_ok());
    let refusal = Frame::of(&lit(9), [16; 2]).take(&context()).unwrap_err().to_string();
    assert!(refusal.contains("9 lights have shadow maps, and the limit is 8"), "{refusal}");
}

#[test]
fn maps_and_filtered_panoramas_are_kept() {
    let device = Device::start(256 << 20).unwrap();
    let draw = |turn: f32, x: f32| {
        let scene = both(ground(9.0), ball(at([x, 0.5, 0.0]), grey()));
        let scene = run(SpotLight::default(), Some(run(Sun::default(), Some(scene))));
        let around = Environment { turn, intensity: 1.0 + turn, ..Environment::default() };
        let scene = run(around, (Some(scene), None));
        (device.render(&Frame::of(&scene, [64; 2]), &context()).unwrap().counts, device.resident())
    };
    let [first, again, turned, moved] =
        [(0.0, 0.0), (0.0, 0.0), (1.0, 0.0), (1.0, 1.0)].map(|it| draw(it.0, it.1));
    assert_eq!([first, again, turned, moved].map(|it| it.0.calls), [6, 2, 2, 6]);
    assert_eq!((again.0.uploaded, turned.1), (0, first.1));
}

#[test]
fn only_the_maps_that_change_are_drawn_again() {
    let device = Device::start(256 << 20).unwrap();
    let draw = |x: f32, red: f32| {
        let moving = ball(at([x, 0.0, 0.0]), material([red, 0.5, 0.5], 1.0, 0.0));
        let (position, shadow) = ([0.0; 3], Shadow::Map);
        let lamp = PointLight { position, shadow, range: 9.0, ..PointLight::default() };
        let scene = run(lamp, Some(both(moving, ball(at([-3.0, 0.0, 0.0]), grey()))));
        (device.render(&Frame::of(&scene, [64; 2]), &context()).unwrap(), device.resident())
    };
    let frames = [(3.0, 0.5), (3.2, 0.5), (3.2, 1.0), (3.0, 0.5)].map(|it| draw(it.0, it.1));
    // Each ball is in one of six maps.
    assert_eq!(frames.each_ref().map(|it| it.0.counts.calls), [4, 3, 2, 3]);
    assert_eq!((&frames[3].0.pixels, frames[3].1), (&frames[0].0.pixels, frames[0].1));
}

#[test]
fn a_rising_sun_filters_its_sky_once_a_degree_and_its_light_does_not_jump() {
    let device = Device::start(256 << 20).unwrap();
    let draw = |elevation: f32| {
        let sky = Sky { elevation, shadow: Shadow::None, intensity: 4.0, ..Sky::default() };
        let camera = Camera { position: [0.0, 5.0, 0.1], ..Camera::default() };
        let scene = run(camera, unbent(run(sky, Some(ground(100.0)))));
        let pixels = device.render(&Frame::of(&scene, [4; 2]), &context()).unwrap().pixels;
        (pixels[2], device.resident())
    };
    let [early, before, after, late] = [-6.4, -5.51, -5.49, -4.6].map(draw);
    assert!(early.1 == before.1 && before.1 < after.1 && after.1 == late.1);
    assert!(early.0 + 4 < before.0 && after.0 + 4 < late.0, "{early:?} {before:?} {late:?}");
    assert!(before.0.abs_diff(after.0) <= 2, "{before:?} {after:?}");
}

#[test]
fn the_frames_of_a_moving_texture_do_not_pile_up_and_still_ones_all_stay() {
    let device = Device::start(256 << 20).unwrap();
    let tile = |number: u32| {
        let color = Some(formula(&format!("u * {number} / 100")));
        let pbr = Pbr { resolution: [32; 2], ..Pbr::default() };
        let material = run(pbr, (color.clone(), None, None, None, None, None, None, None)).0;
        let mut pass = Pass::new(Blend::Opaque);
        pass.textures[0] = color.map(|it| Texture { size: [32; 2], ..Texture::of(it) });
        sheet(1.0, at([0.0; 3]), Passes(vec![pass]).put_on(material))
    };
    let draw = |scene: &Scene| device.render(&Frame::of(scene, [8; 2]), &context()).unwrap();
    let held = Vec::from_iter((1..9).map(|it| (draw(&tile(it)), device.resident()).1));
    assert_eq!(held[3], held[7]);
    let many = (10..20).map(tile).reduce(both).unwrap();
    let sent = [&many, &tile(1), &many].map(|it| (draw(it), device.uploaded()).1);
    assert_eq!(sent[1], sent[2]);
}

#[test]
fn a_white_ball_vanishes_in_a_white_furnace() {
    for picture in [None, Some(formula("1"))] {
        for (roughness, metallic) in [(0.0, 1.0), (0.5, 1.0), (1.0, 1.0), (0.2, 0.0), (1.0, 0.0)] {
            let scene = ball(PutMesh::default(), material([1.0; 3], roughness, metallic));
            let around =
                Environment { look: Look::Plain, intensity: 0.5, ..Environment::default() };
            let camera = Camera { lens: Lens::Orthographic, height: 1.2, ..Camera::default() };
            let scene = run(around, (unbent(scene), picture.clone()));
            let drawn = Drawn::of(&run(camera, Some(scene)), [32; 2]);
            // 188 is half the light.
            let odd = drawn.pixels.iter().position(|it| it[0].abs_diff(188) > 1);
            assert_eq!(odd.map(|at| (at, drawn.pixels[at])), None, "{roughness} {metallic}");
        }
    }
}

#[test]
fn a_panorama_brighter_than_white_lights_by_the_cosine_and_turns() {
    // 8 within 30 degrees of the zenith, of which a level face gathers a quarter.
    let cap = || Some(formula("8 * step(v, 1 / 6)"));
    let around = Environment { intensity: 0.25, ..Environment::default() };
    let lit = run(around, (Some(ground(9.0)), cap()));
    assert_near(Plan::of(lit).light(0.0, 0.0), 0.5, 0.03);

    // The picture's right half lies towards +X, and a face gathers (1 + cos) / 2 of a half.
    for (turn, sign) in [(0.0, 1.0), (180.0, -1.0), (90.0, 0.0)] {
        let scene =
            ball(PutMesh { scale: [6.0; 3], ..PutMesh::default() }, material([1.0; 3], 1.0, 0.0));
        let around = Environment { turn, ..Environment::default() };
        let plan = Plan::of(run(around, (Some(scene), Some(formula("step(0.5, u)")))));
        for x in [-2.0, 0.0, 1.5] {
            assert_near(plan.light(x, 0.0), 0.5 + 0.5 * sign * x / 3.0, 0.03);
        }
    }
}

#[test]
fn the_suns_disc_stands_where_its_light_comes_from_also_in_a_turned_scene() {
    let sky = run(
        Sky { elevation: 25.0, azimuth: 10.0, clouds: 0.0, intensity: 0.05, ..Sky::default() },
        None,
    );
    let turned = run(Transform { rotate: [0.0, 50.0, 0.0], ..Transform::default() }, sky);
    let target = werkbank_scene::Sky::direction(25.0, 60.0).into();
    let camera = Camera { position: [0.0; 3], target, ..Camera::default() };
    let picture = Drawn::of(&run(camera, unbent(turned)), [96; 2]);
    assert_eq!(picture.at(48, 48), [255; 4]);
    assert!(
        [(53, 48), (48, 53), (42, 48), (48, 42)].iter().all(|&(x, y)| picture.at(x, y)[0] < 128)
    );
}

#[test]
fn fog_lets_through_what_its_integral_says() {
    let through = |fog: Fog| {
        let fog = Fog { color: Color([0.0, 0.0, 0.0, 1.0]), ..fog };
        let lit = run(Sun { elevation: 90.0, ..Sun::default() }, Some(ground(9.0)));
        Plan::of(run(fog, Some(lit))).light(3.0, 3.0) / WHITE
    };
    assert_near(through(Fog { distance: 10.0, height: 0.0, ..Fog::default() }), 0.5, 0.01);
    assert_near(through(Fog { distance: 5.0, height: 0.0, ..Fog::default() }), 0.25, 0.01);
    let metres: f32 =
        (0..1000).map(|step| 0.01 * 0.5_f32.powf((0.01 * step as f32 - 1.0) / 2.0)).sum();
    let layer = Fog { distance: 4.0, height: 2.0, level: 1.0, ..Fog::default() };
    assert_near(through(layer), 0.5_f32.powf(metres / 4.0), 0.01);
}

#[test]
fn in_fog_the_ground_meets_the_sky_without_a_line() {
    let scene = run(Fog::default(), Some(run(Sky::default(), Some(ground(5000.0)))));
    let camera =
        Camera { position: [0.0, 1.0, 0.0], target: [0.0, 1.0, -1.0], ..Camera::default() };
    let picture = Drawn::of(&run(camera, Some(scene)), [16, 400]);
    let [above, below] = [198, 201].map(|y| picture.at(8, y));
    assert!((0..3).all(|band| above[band].abs_diff(below[band]) <= 2), "{above:?} {below:?}");
}

#[test]
fn fog_is_moved_turned_and_scaled_with_its_scene() {
    let fog = Fog { distance: 1.0, height: 0.3, level: 0.2, ..Fog::default() };
    let scene = run(fog, Some(run(Environment::default(), (still_life(Some(8.0)), None))));
    let still = Drawn::of(&scene, [48; 2]);
    for (scale, rotate) in [(1.0, [0.0; 3]), (3.0, [70.0, 20.0, 130.0])] {
        let (scale, translate) = ([scale; 3], [1.0, -3.0, 2.0]);
        let transform = Transform { scale, rotate, translate, ..Transform::default() };
        let moved = Drawn::of(&run(transform, scene.clone()), [48; 2]);
        let pairs = still.pixels.iter().zip(&moved.pixels);
        assert!(pairs.filter(|(a, b)| a[1].abs_diff(b[1]) > 2).count() < 10);
    }
}

/// From 17° above the horizon to as far below it, with nothing but a black background.
fn horizon(fog: Fog) -> Vec<u8> {
    let (background, background_color) = (Background::Color, Color([0.0, 0.0, 0.0, 1.0]));
    let space = Environment { background, background_color, ..Environment::default() };
    let scene = run(Fog { from_sky: 0.0, ..fog }, Some(run(space, (None, None))));
    let (position, target) = ([0.0, 1.0, 0.0], [0.0, 1.0, -1.0]);
    let camera = Camera { position, target, angle: 34.0, ..Camera::default() };
    Drawn::of(&run(camera, Some(scene)), [1, 400]).pixels.iter().map(|it| it[1]).collect()
}

#[test]
fn thin_fog_is_a_soft_band_along_the_horizon() {
    for (distance, height) in [(90.0, 3.0), (90.0, 0.0), (2000.0, 3.0)] {
        let levels = horizon(Fog { distance, height, level: -8.0, ..Fog::default() });
        let steepest = levels.windows(2).map(|it| it[0].abs_diff(it[1])).max();
        assert!(steepest <= Some(4), "{levels:?}");
        assert!(levels[0].max(levels[399]) + 20 < levels[200], "{levels:?}");
    }
}

#[test]
fn fog_can_leave_the_background_alone() {
    let fog = Fog { background: false, distance: 1.0, height: 0.0, ..Fog::default() };
    assert_eq!(horizon(fog.clone()), [0; 400]);
    let alone = Drawn::of(&run(fog, Some(ball(PutMesh::default(), grey()))), [16; 2]);
    assert_eq!((alone.at(0, 0)[3], alone.at(8, 8)[3]), (0, 255));
}

#[test]
fn what_can_have_no_volume_casts_into_a_map() {
    let pbr = Pbr { resolution: [64; 2], ..Pbr::default() };
    let holes = Some(formula("step(0.5, u)"));
    let half = run(pbr, (None, holes, None, None, None, None, None, None)).0;
    let half =
        sheet(2.0, at([-3.0, 3.0, -2.0]), Passes(vec![Pass::new(Blend::Cutout)]).put_on(half));
    let scene = both(both(ground(9.0), half), sheet(2.0, at([-3.0, 3.0, 2.0]), grey()));
    let sun = Sun { elevation: 45.0, azimuth: -90.0, shadow: Shadow::Volume, ..Sun::default() };
    let plan = Plan::of(run(sun, Some(scene)));
    let places = [(-0.5, -2.0), (0.5, -2.0), (-0.5, 2.0), (0.5, 2.0), (1.5, 2.0)];
    assert_eq!(places.map(|(x, z)| plan.light(x, z) > 0.1), [true, false, false, false, true]);
}

#[test]
fn a_later_camera_covers_its_viewport_only_if_it_clears() {
    for (background, clears, expected) in [
        (Background::Color, true, Some([255, 0, 0, 255])),
        (Background::None, true, Some([0; 4])),
        (Background::Color, false, None),
    ] {
        let around = Environment { background, background_color: RED, ..Environment::default() };
        let scene = run(around, (unbent(ground(100.0)), None));
        let scene = run(Camera { position: [0.0, 5.0, 0.1], ..Camera::default() }, Some(scene));
        let (target, viewport) = ([0.0, 100.0, 0.0], [0.5, 0.0, 0.5, 1.0]);
        let upwards = Camera { target, viewport, clears, ..Camera::default() };
        let [one, two] =
            [scene.clone(), run(upwards, Some(scene))].map(|it| Drawn::of(&it, [32; 2]));
        assert_eq!(two.at(8, 16), one.at(8, 16));
        assert_eq!(two.at(24, 16), expected.unwrap_or(one.at(24, 16)));
    }
}

#[test]
fn each_step_of_exposure_doubles_the_light() {
    let lit = run(Sun { elevation: 90.0, intensity: 0.1, ..Sun::default() }, Some(ground(100.0)));
    let scene = run(Tone { exposure: 2.0, curve: ToneCurve::Neutral }, Some(lit));
    let camera = Camera { position: [0.0, 5.0, 0.1], ..Camera::default() };
    assert_near(Drawn::of(&run(camera, Some(scene)), [16; 2]).light_at(8, 8)[0], 0.4 * WHITE, 0.01);
}

#[test]
fn the_edge_of_something_very_bright_is_as_smooth_when_the_scene_has_glass() {
    let glowing = Pbr { emission: Color([1.0; 4]), emission_strength: 50.0, ..Pbr::default() };
    let lamp = ball(PutMesh::default(), run(glowing, Default::default()).0);
    let glass = Passes(vec![Pass::new(Blend::Alpha)]).put_on(grey());
    let with_glass = both(lamp.clone(), sheet(0.1, PutMesh::default(), glass));
    for background in [Background::None, Background::Color] {
        let black = Color([0.0, 0.0, 0.0, 1.0]);
        let around = Environment { background, background_color: black, ..Environment::default() };
        let soft = [&lamp, &with_glass].map(|scene| {
            let picture = Drawn::of(&run(around.clone(), (Some(scene.clone()), None)), [64; 2]);
            picture.pixels.iter().filter(|it| (20..235).contains(&it[0].min(it[3]))).count()
        });
        assert!(soft[0] > 40 && soft[1] > soft[0] * 9 / 10, "{soft:?}");
    }
}

/// Chrome, rough gold, red plastic and clay, on a ground if it has a side.
fn still_life(side: Option<f32>) -> Option<Scene> {
    let ring = PutMesh { rotate: [70.0, 20.0, 0.0], scale: [1.3; 3], ..at([1.35, 0.63, -0.5]) };
    let things = [
        ball(at([-1.3, 0.5, 0.5]), material([0.95; 3], 0.03, 1.0)),
        ball(at([0.9, 0.5, 0.9]), material([0.8, 0.12, 0.1], 0.25, 0.0)),
        run(ring, (run(Torus::default(), ()), Some(material([1.0, 0.85, 0.55], 0.35, 1.0)))),
        run(
            PutMesh { scale: [0.8, 1.4, 0.8], ..at([-0.2, 0.7, -0.3]) },
            (run(Cube::default(), ()), None),
        ),
    ];
    let floor = side.map(|side| sheet(side, PutMesh::default(), material([0.6; 3], 0.7, 0.0)));
    let camera =
        Camera { position: [1.6, 1.6, 4.4], target: [0.0, 0.75, 0.0], ..Camera::default() };
    Some(run(camera, things.into_iter().chain(floor).reduce(both)))
}

fn assert_sheet<const COUNT: usize>(name: &str, scenes: [Scene; COUNT]) {
    Drawn::sheet(&scenes.map(|it| Drawn::of(&it, [320, 200])), 3).assert_golden(name);
}

#[test]
fn lights_look_as_they_did() {
    let dim = Environment { look: Look::Plain, intensity: 0.04, ..Environment::default() };
    let room = || Some(run(dim.clone(), (still_life(Some(400.0)), None)));
    let lamp = |color: [f32; 3], position| {
        let (color, shadow) = (Color(Vec3::from(color).extend(1.0).into()), Shadow::Map);
        PointLight { color, position, shadow, intensity: 5.0, ..PointLight::default() }
    };
    let warm = run(lamp([1.0, 0.7, 0.4], [-0.2, 1.2, 1.3]), room());
    assert_sheet(
        "lights",
        [
            run(Sun { softness: 0.0, azimuth: -70.0, ..Sun::default() }, room()),
            run(Sun { softness: 1.0, azimuth: -110.0, elevation: 25.0, ..Sun::default() }, room()),
            run(SpotLight::default(), room()),
            run(PointLight::default(), room()),
            run(lamp([0.4, 0.7, 1.0], [0.8, 2.2, -1.8]), Some(warm)),
            run(Tone { exposure: 1.0, ..Tone::default() }, Some(run(SpotLight::default(), room()))),
        ],
    );
}

#[test]
fn environments_look_as_they_did() {
    let look = |look, background, turn| {
        run(
            Environment { look, background, turn, ..Environment::default() },
            (still_life(None), None),
        )
    };
    assert_sheet(
        "environments",
        [
            still_life(None).unwrap(),
            look(Look::Studio, Background::Blurred, 0.0),
            look(Look::Day, Background::Sky, 0.0),
            look(Look::Sunset, Background::Sky, -100.0),
            look(Look::Sunset, Background::Blurred, 0.0),
            look(Look::Night, Background::Sky, 0.0),
        ],
    );
}

#[test]
fn skies_and_fog_look_as_they_did() {
    let sky = |elevation, azimuth| {
        let scene = run(Sky { elevation, azimuth, ..Sky::default() }, still_life(Some(4000.0)));
        let camera = Camera {
            position: [1.8, 0.9, 5.0],
            target: [0.0, 1.5, 0.0],
            angle: 50.0,
            ..Camera::default()
        };
        run(camera, Some(scene))
    };
    assert_sheet(
        "skies",
        [
            sky(35.0, -50.0),
            sky(7.0, -135.0),
            sky(-22.0, -140.0),
            run(Fog { height: 0.0, ..Fog::default() }, Some(sky(35.0, -50.0))),
            run(Fog { distance: 3.0, height: 0.3, ..Fog::default() }, Some(sky(7.0, -135.0))),
            run(
                Fog { distance: 6.0, height: 0.0, ..Fog::default() },
                Some(run(Sun::default(), still_life(Some(400.0)))),
            ),
        ],
    );
}
