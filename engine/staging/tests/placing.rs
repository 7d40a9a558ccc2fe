//! Things in their places, against what can be worked out.

use werkbank_modelling::{Cube, Sphere};
use werkbank_scene::{Blend, Pass, Passes, Shadow};
use werkbank_staging::{Add, Camera, PutMesh, Sun};
use werkbank_tests::{Drawn, run};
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
    let scene = run(Add {}, (cube, Some(ball), None, None));
    let scene = run(Sun { shadow: Shadow::None, ..Sun::default() }, Some(scene));
    let scene = run(Camera::default(), Some(scene));
    let [first, second] = [(); 2].map(|()| Drawn::of(&scene, [480, 320]));
    assert!(first.counts.uploaded > 0);
    assert_eq!((second.counts.uploaded, second.counts.calls), (0, 2));
    assert_eq!(first.pixels, second.pixels);
}
