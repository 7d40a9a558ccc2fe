//! What skies, fog and placed meshes do with their defaults.

use werkbank_graph::Operator;
use werkbank_modelling::{Cube, PutMaterial};
use werkbank_scene::{Scene, Stage};
use werkbank_staging::{Camera, Fog, PointLight, PutMesh, Sky, Sun};
use werkbank_tests::{Drawn, context, run};
use werkbank_texture::Pbr;

/// The blue less the red of each pixel, some way above the horizon and away from the sun.
fn blueness(scene: Scene) -> Vec<f32> {
    let camera =
        Camera { position: [0.0, 1.6, 0.0], target: [0.0, 2.1, -1.0], ..Camera::default() };
    let drawn = Drawn::of(&run(camera, Some(scene)), [32, 32]);
    let pixels = (0..32 * 32).map(|at| drawn.at(at % 32, at / 32));
    pixels.map(|[red, _, blue, _]| f32::from(blue) - f32::from(red)).collect()
}

fn difference(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).sum::<f32>() / a.len() as f32
}

#[test]
fn a_sky_takes_the_place_of_earlier_suns_and_leaves_lamps_and_later_suns() {
    let lights = |scene: &Scene| Stage::of(&scene.tree, &context()).unwrap().lights.len();
    let lit = run(PointLight::default(), Some(run(Sun::default(), None)));
    let sky = run(Sky::default(), Some(run(Sky::default(), Some(lit))));
    assert_eq!([lights(&sky), lights(&run(Sun::default(), Some(sky.clone())))], [2, 3]);
}

#[test]
fn the_usual_fog_leaves_the_sky() {
    let sky = run(Sky::default(), None);
    let fogged = |fog| difference(&blueness(run(fog, Some(sky.clone()))), &blueness(sky.clone()));
    let [usual, even] = [Fog::default(), Fog { height: 0.0, ..Fog::default() }].map(fogged);
    assert!(usual < 8.0 && usual < even / 2.5, "{usual} and {even}");
}

#[test]
fn clouds_stay_as_the_sun_goes_round_and_change_with_their_seed_and_drift() {
    let noon = Sky { elevation: 90.0, clouds: 0.5, ..Sky::default() };
    let first = blueness(run(noon.clone(), None));
    let [turned, seeded, drifted] = [
        Sky { azimuth: 70.0, ..noon.clone() },
        Sky { seed: 1, ..noon.clone() },
        Sky { drift: 1.5, ..noon.clone() },
    ]
    .map(|it| difference(&first, &blueness(run(it, None))));
    assert!(turned < 1.0 && seeded > 8.0 && drifted > 8.0, "{turned}, {seeded}, {drifted}");
}

#[test]
fn a_covered_mesh_without_uvs_gets_those_that_a_mesh_material_gives() {
    let mut cube = run(Cube::default(), ());
    cube.uvs[0] = None;
    let material = run(Pbr { size: 0.5, ..Pbr::default() }, Default::default()).0;
    let uvs = |inputs| {
        let stage = Stage::of(&run(PutMesh::default(), inputs).tree, &context()).unwrap();
        stage.placed[0].model.mesh.as_ref().unwrap().uvs[0].as_ref().unwrap().to_vec()
    };
    let covered = run(PutMaterial::default(), (cube.clone(), Some(material.clone()), None));
    assert_eq!(uvs((cube, Some(material))), uvs((covered, None)));
}

#[test]
fn a_summary_has_few_digits() {
    let sun = Sun { elevation: 100.0 / 3.0, intensity: 0.0625, ..Sun::default() };
    assert_eq!(sun.summary(), "33.3° high, × 0.0625");
}
