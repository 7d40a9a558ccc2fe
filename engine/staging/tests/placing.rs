//! Things in their places, against what can be worked out.

use werkbank_modelling::{Cube, Sphere};
use werkbank_scene::glam::{Affine3A, Vec3};
use werkbank_scene::{
    Blend, Content, Environment, Eye, Light, LightKind, Node, Pass, Passes, Scene,
};
use werkbank_staging::{Add, Camera, PutMesh};
use werkbank_tests::{Drawn, context, run};
use werkbank_texture::{Bricks, Pbr};

#[test]
fn a_static_scene_uploads_nothing_after_its_first_frame() {
    let height = Some(run(Bricks::default(), ()).0);
    let bricks = run(Pbr::default(), (None, None, None, None, None, None, height, None)).0;
    let cube = run(PutMesh::default(), (run(Cube::default(), ()), Some(bricks.clone())));
    let glass = Passes(vec![Pass { tint: [1.0, 0.2, 0.1, 0.5].into(), ..Pass::new(Blend::Alpha) }])
        .put_on(bricks);
    let ball = PutMesh { translate: [0.9, 0.0, 0.9], ..PutMesh::default() };
    let ball = run(ball, (run(Sphere::default(), ()), Some(glass)));
    let sun = Content::Light(Light { kind: LightKind::Directional, ..Light::default() });
    let matrix: Affine3A = Eye::aim(Vec3::ZERO, Vec3::new(-1.0, -2.0, -0.5), Vec3::Y);
    let scene = run(Add {}, (cube, Some(ball), None, None));
    let scene = Scene::beside(Some(scene), Node { matrix, ..Node::holding(sun) }, &context());
    let around = Node::holding(Content::Environment(Environment { light: Vec3::splat(0.2) }));
    let scene = run(Camera::default(), Scene::beside(scene.ok(), around, &context()).ok());
    let [first, second] = [(); 2].map(|()| Drawn::of(&scene, [480, 320]));
    assert!(first.counts.uploaded > 0);
    assert_eq!((second.counts.uploaded, second.counts.calls), (0, 2));
    assert_eq!(first.pixels, second.pixels);
}
