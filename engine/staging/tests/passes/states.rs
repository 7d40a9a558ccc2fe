//! How and when a pass is drawn.

use werkbank_graph::{Color, Operator};
use werkbank_modelling::{PutMaterial, Sphere, UseBakes};
use werkbank_scene::{Cull, DepthTest, LightUse, Model, Passes, Shadow};
use werkbank_staging::{
    BlendChange, DepthWrite, Environment, PassCondition, PassEnlarge, PassStates, Sun,
};
use werkbank_tests::context;
use werkbank_texture::{MaterialBlend, MaterialRepeat, MaterialTransform, MaterialWarp};

use super::*;

const BLENDS: [Blend; 7] = {
    use Blend::*;
    [Opaque, Cutout, Alpha, Add, Subtract, Multiply, Screen]
};

#[test]
fn each_blend_mode_has_its_arithmetic() {
    let (below, above) = (0.5, 0.3);
    for alpha in [0.4, 1.0] {
        let share = above * alpha;
        let expected = [
            above,
            if alpha < 0.5 { below } else { above },
            share + below * (1.0 - alpha),
            below + share,
            below - share,
            below * (share + 1.0 - alpha),
            1.0 - (1.0 - below) * (1.0 - share),
        ];
        for (blend, expected) in BLENDS.into_iter().zip(expected) {
            let material = with(shining(below), plain(blend, above, alpha));
            assert_near(middle(placed(square(), material, 0.0)), expected);
        }
    }
}

#[test]
fn order_and_the_depth_states_decide_what_shows() {
    let drawn = |[front, back]: [PassStates; 2]| {
        let front = placed(square(), run(front, shining(0.2)), 0.5);
        middle(both(front, placed(square(), run(back, shining(0.7)), 0.0)))
    };
    let (usual, late) = (PassStates::default, || PassStates { order: 1, ..PassStates::default() });
    let always = |order| PassStates { depth_test: DepthTest::Always, order, ..usual() };
    assert_near(drawn([usual(), late()]), 0.2);
    assert_near(drawn([usual(), always(1)]), 0.7);
    assert_near(drawn([usual(), always(-1)]), 0.2);
    assert_near(drawn([PassStates { depth_write: DepthWrite::Off, ..usual() }, late()]), 0.7);
    assert_near(drawn([PassStates { cull: Cull::Front, ..usual() }, usual()]), 0.7);
    let hidden = || PassStates { depth_test: DepthTest::Hidden, blend: BlendChange::Add, ..late() };
    assert_near(drawn([usual(), hidden()]), 0.9);
    assert_near(drawn([hidden(), usual()]), 0.7);
}

#[test]
fn distances_choose_a_level_of_detail() {
    let close = run(PassCondition { far: 5.0, ..PassCondition::default() }, shining(0.2));
    let distant = PassCondition { near: 5.0, far: 20.0, ..PassCondition::default() };
    let material = run(distant, with(close, plain(Blend::Opaque, 0.7, 1.0)));
    for (distance, light, jobs) in [(4.9, 0.2, 1), (5.1, 0.7, 1), (20.1, 0.0, 0)] {
        let drawn = seen(placed(square(), material.clone(), 0.0), (distance, 1.0), 9);
        assert_near(drawn.light_at(4, 4)[1], light);
        assert_eq!(drawn.counts.jobs, jobs);
    }
    let crossed = PassCondition { near: 2.0, far: 1.0, ..PassCondition::default() };
    assert!(crossed.evaluate(material, &context()).is_err());
}

#[test]
fn a_pass_is_drawn_by_the_lights_that_its_mask_takes() {
    let sun = |mask| Sun { mask, shadow: Shadow::None, ..Sun::default() };
    let drawn = |lights, light_mask| {
        let condition = PassCondition { lights, light_mask, ..PassCondition::default() };
        let material = run(condition, with(shining(0.1), plain(Blend::Add, 0.2, 1.0)));
        middle(
            [1, 3, 4]
                .into_iter()
                .fold(placed(square(), material, 0.0), |it, mask| run(sun(mask), Some(it))),
        )
    };
    use LightUse::*;
    let cases = [
        (IfLit, 4, 0.3),
        (IfLit, 8, 0.1),
        (IfUnlit, 8, 0.3),
        (IfUnlit, 2, 0.1),
        (Together, 8, 0.3),
    ];
    for (lights, mask, light) in cases {
        assert_near(drawn(lights, mask), light);
    }
}

#[test]
fn a_pass_for_each_light_adds_up_those_of_its_mask() {
    let white = pbr(Pbr { color: Color([1.0; 4]), roughness: 1.0, ..Pbr::default() }, &[]);
    let head_on = Sun { elevation: 0.0, azimuth: 0.0, shadow: Shadow::None, ..Sun::default() };
    for (light_mask, suns) in [(255, 3), (1, 2), (8, 0)] {
        let each = PassCondition { lights: LightUse::Each, light_mask, ..PassCondition::default() };
        let lit = |scene, mask| run(Sun { mask, intensity: 0.1, ..head_on.clone() }, Some(scene));
        let scene =
            [1, 3, 4].into_iter().fold(placed(square(), run(each, white.clone()), 0.0), lit);
        let drawn = seen(scene, (3.0, 1.0), 9);
        assert_eq!(drawn.counts.jobs, 1 + suns);
        assert!((drawn.light_at(4, 4)[1] - 0.1 * suns as f32).abs() < 0.02);
    }
}

#[test]
fn a_rim_follows_the_angle_to_the_eye() {
    let turned = run(Transform { rotate: [0.0, 60.0, 0.0], ..Transform::default() }, square());
    for (rim, share) in [(1.0, 0.5), (2.0, 0.25), (-3.0, 0.125)] {
        let material = with(shining(0.0), AddPass { rim, ..plain(Blend::Add, 1.0, 1.0) });
        assert_near(middle(placed(turned.clone(), material, 0.0)), share);
    }
}

#[test]
fn the_ready_made_pass_tells_holes_from_glass_as_gltf_does() {
    let blend = |material: Material| {
        let mesh = run(PutMaterial::default(), (square(), Some(material), None));
        Model::of(&mesh, &context()).unwrap().coats[0].pass.states.blend
    };
    let mapped = |code| pbr(Pbr::default(), &[(Channel::Opacity, code)]);
    assert_eq!(blend(clay()), Blend::Opaque);
    assert_eq!(blend(pbr(Pbr { opacity: 0.5, ..Pbr::default() }, &[])), Blend::Alpha);
    assert_eq!(blend(mapped("floor(2 * u)")), Blend::Cutout);
    assert_eq!(blend(mapped("u")), Blend::Alpha);
    assert_eq!(blend(run(PassEnlarge::default(), mapped("u"))), Blend::Alpha);
    assert_eq!(blend(run(PassStates::default(), mapped("u"))), Blend::Alpha);
    let cutout = PassStates { blend: BlendChange::Cutout, ..PassStates::default() };
    assert_eq!(blend(run(cutout, mapped("u"))), Blend::Cutout);
}

#[test]
fn passes_survive_what_is_done_to_their_material() {
    let (two, map) = (with(clay(), AddPass::default()), formula("u", Content::Auto));
    let of_mesh = |mesh: Mesh| mesh.surfaces[0].material.clone().unwrap();
    let covered = run(PutMaterial::default(), (square(), Some(two.clone()), Some(map.clone())));
    let changed = [
        run(MaterialWarp::default(), (two.clone(), map.clone())),
        run(MaterialTransform::default(), two.clone()),
        run(MaterialRepeat::default(), two.clone()),
        run(MaterialBlend::default(), (two.clone(), shining(1.0), None)).0,
        run(MaterialBlend::default(), (clay(), two, None)).0,
        of_mesh(covered.clone()),
        of_mesh(run(UseBakes {}, (covered, Some(map), None))),
    ];
    assert_eq!(changed.map(|it| Passes::of(Some(&it)).0.len()), [2; 7]);
}

#[test]
fn the_blend_modes_and_a_glow_look_as_they_did() {
    let checks = "0.25 + 0.5 * mod(floor(u * 6) + floor(v * 6), 2)";
    let wall = pbr(Pbr::default(), &[(Channel::Color, checks)]);
    let wall = run(
        PutMesh { scale: [2.0; 3], translate: [0.0, 0.0, -1.0], ..PutMesh::default() },
        (square(), Some(wall)),
    );
    let ball = |material| {
        let scene = both(wall.clone(), placed(run(Sphere::default(), ()), material, 0.0));
        seen(run(Environment::default(), (Some(scene), None)), (3.0, 1.4), 120)
    };
    let paint = pbr(Pbr::default(), &[(Channel::Color, "[0.95, 0.5, 0.15, 1.2 - v]")]);
    let mut pictures = Vec::from(BLENDS.map(|blend| {
        let pass =
            AddPass { shading: PassShading::Lit, blend, replace: true, ..AddPass::default() };
        ball(run(PassStates::default(), with(paint.clone(), pass)))
    }));
    let glow =
        AddPass { tint: Color([0.2, 0.7, 1.0, 1.0]), rim: 2.0, ..plain(Blend::Add, 2.0, 1.0) };
    pictures.push(ball(run(PassEnlarge { distance: 0.1 }, with(clay(), glow))));
    Drawn::sheet(&pictures, 4).assert_golden("blend-modes");
}
