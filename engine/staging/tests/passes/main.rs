//! Passes, textures and the showroom, against what can be worked out.

mod effects;
mod states;
mod textures;

use werkbank_graph::{Code, Color};
use werkbank_mesh::Mesh;
use werkbank_modelling::{Grid, Transform};
use werkbank_scene::{Blend, Scene, ToneCurve};
use werkbank_staging::{Add, AddPass, Camera, Lens, PassShading, PutMesh, Tone};
use werkbank_tests::{Drawn, run};
use werkbank_texture::{Bitmap, Channel, Content, Formula, Material, Pbr};

fn formula(code: &str, content: Content) -> Bitmap {
    run(Formula { code: Code::new(code), content }, Default::default())
}

fn pbr(pbr: Pbr, maps: &[(Channel, &str)]) -> Material {
    let input =
        |channel| maps.iter().find(|it| it.0 == channel).map(|it| formula(it.1, Content::Auto));
    run(pbr, Channel::ALL.map(input).into()).0
}

fn clay() -> Material {
    pbr(Pbr::default(), &[])
}

/// A pass of so much white light.
fn plain(blend: Blend, intensity: f32, alpha: f32) -> AddPass {
    let tint = Color([1.0, 1.0, 1.0, alpha]);
    AddPass { shading: PassShading::Plain, blend, intensity, tint, ..AddPass::default() }
}

fn with(material: Material, pass: AddPass) -> Material {
    run(pass, (Some(material), None, None))
}

/// A material that only shows so much light.
fn shining(intensity: f32) -> Material {
    with(clay(), AddPass { replace: true, ..plain(Blend::Opaque, intensity, 1.0) })
}

/// One metre square, which looks along +Z.
fn square() -> Mesh {
    let grid = run(Grid { divisions: [1; 2], ..Grid::default() }, ());
    run(Transform { rotate: [90.0, 0.0, 0.0], ..Transform::default() }, grid)
}

fn placed(mesh: Mesh, material: Material, z: f32) -> Scene {
    run(PutMesh { translate: [0.0, 0.0, z], ..PutMesh::default() }, (mesh, Some(material)))
}

fn both(first: Scene, second: Scene) -> Scene {
    run(Add {}, (first, Some(second), None, None))
}

/// So many metres high, from a distance along +Z and without perspective. Light is shown as it is.
fn seen(scene: Scene, (distance, height): (f32, f32), side: u32) -> Drawn {
    let (position, lens) = ([0.0, 0.0, distance], Lens::Orthographic);
    let scene = run(Camera { position, lens, height, ..Camera::default() }, Some(scene));
    Drawn::of(&run(Tone { exposure: 0.0, curve: ToneCurve::Clip }, Some(scene)), [side; 2])
}

fn middle(scene: Scene) -> f32 {
    seen(scene, (3.0, 1.0), 9).light_at(4, 4)[1]
}

/// Eight bits of sRGB are up to 0.005 off, and a software adapter's filter as much again.
#[track_caller]
fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() < 0.01, "{found} is not {expected}");
}
