//! How each effect, blend mode and layer looks.

use werkbank_graph::Color;
use werkbank_modelling::{Cube, Sphere, Torus};
use werkbank_scene::{Filter, Scene, TargetSize};
use werkbank_staging::{
    Aberration, Add, BlendPictures, Bloom, Blur, Camera, Caption, CopyPicture, Crossfade,
    DepthOfField, Fxaa, Grade, Grain, LayerBlend, MaskPicture, Picture, PutMesh, RadialZoom,
    Sharpen, Sky, Sprite, Vignette,
};
use werkbank_tests::{Drawn, run};
use werkbank_texture::{Alignment, Bitmap, BlendMode, Checker, Done, Perlin, Typeface};

use crate::colors::blend_modes;
use crate::lens::glowing;
use crate::{flat, lay};

/// Rings in a row on a floor, with small lamps between them.
fn avenue() -> Scene {
    let floor = PutMesh {
        scale: [60.0, 0.1, 60.0],
        translate: [0.0, -0.7, 0.0],
        tint: Color([0.3, 0.33, 0.42, 1.0]),
        ..Default::default()
    };
    let mut scene = run(floor, (run(Cube::default(), ()), None));
    let ball = run(Sphere::default(), ());
    for at in 0..7 {
        let (x, z) = (1.05 * at as f32 - 1.1, 2.6 - 2.6 * at as f32);
        let tint = [[1.0, 0.45, 0.15], [0.2, 0.7, 1.0], [1.0, 0.3, 0.6]][at % 3];
        let ring =
            PutMesh { rotate: [90.0, 0.0, 0.0], translate: [x, 0.0, z], ..Default::default() };
        let ring = run(ring, (run(Torus::default(), ()), None));
        let lamp = |translate: [f32; 3]| {
            let put = PutMesh { scale: [0.14; 3], translate, ..Default::default() };
            Some(run(put, (ball.clone(), Some(glowing(tint, 24.0)))))
        };
        scene = run(Add {}, (scene, Some(ring), lamp([x, 0.0, z]), lamp([2.0 - x, -0.5, z - 4.0])));
    }
    let camera =
        Camera { position: [0.0, 0.7, 5.0], target: [0.0, -0.1, 0.0], ..Default::default() };
    let dusk = Sky { elevation: 6.0, clouds: 0.0, intensity: 1.0, ..Default::default() };
    run(camera, Some(run(dusk, Some(scene))))
}

fn small(bitmap: Bitmap) -> Bitmap {
    run(Done { size: [128, 128] }, bitmap)
}

fn sheet(scenes: impl IntoIterator<Item = Scene>, size: [u32; 2], columns: usize) -> Drawn {
    Drawn::sheet(&Vec::from_iter(scenes.into_iter().map(|it| Drawn::of(&it, size))), columns)
}

fn each_effect(plain: &Scene) -> [Scene; 16] {
    let scene = || plain.clone();
    let tiny = CopyPicture { size: TargetSize::Small, ..Default::default() };
    let blocks = CopyPicture { filter: Filter::Nearest, zoom: 1.5, ..Default::default() };
    let cold =
        Grade { temperature: -0.5, contrast: 1.5, lift: [0.0, 0.05, 0.1], ..Default::default() };
    let noise = small(run(Perlin::default(), ()));
    let checker = small(run(Checker::default(), ()));
    let clouds = run(Picture::default(), noise);
    [
        scene(),
        run(Bloom::default(), scene()),
        run(DepthOfField { focus: 5.0, aperture: 0.04 }, scene()),
        run(DepthOfField { focus: 2.5, aperture: 0.04 }, scene()),
        run(Blur { radius: 0.03 }, scene()),
        run(RadialZoom { amount: 0.3, ..Default::default() }, scene()),
        run(Sharpen { amount: 1.5, radius: 0.01 }, scene()),
        run(cold, scene()),
        run(Vignette { amount: 0.95, ..Default::default() }, scene()),
        run(Grain { amount: 0.08, size: 0.01, ..Default::default() }, scene()),
        run(Aberration { amount: 0.02 }, scene()),
        run(Fxaa::default(), scene()),
        run(blocks, run(tiny, scene())),
        clouds.clone(),
        run(MaskPicture::default(), (scene(), Some(clouds.clone()), None, Some(checker))),
        run(Crossfade::default(), (scene(), Some(clouds))),
    ]
}

#[test]
fn effects() {
    sheet(each_effect(&avenue()), [288, 162], 4).assert_golden("effects");
}

#[test]
fn a_picture_may_be_one_pixel_thin() {
    for scene in each_effect(&flat([0.5, 0.5, 0.5, 1.0])) {
        for size in [[1, 1], [1, 90], [90, 1]] {
            let pixels = Drawn::of(&scene, size).pixels;
            assert!(pixels.iter().all(|it| it[3] == 255 && it[1] > 0), "{pixels:?}");
        }
    }
}

#[test]
fn a_thumbnail_looks_like_the_picture() {
    let bar = Sprite { position: [0.6, 0.4], size: [0.8, 0.1], angle: 25.0, ..Sprite::default() };
    let bar = lay(bar, Some(flat([0.1, 0.1, 0.3, 1.0])));
    let bloom = Bloom { threshold: 0.0, softness: 0.0, amount: 0.4, ..Default::default() };
    let dim = || run(CopyPicture { gain: 0.6, ..Default::default() }, bar.clone());
    for scene in
        [run(bloom, dim()), run(Blur { radius: 0.04 }, dim()), run(RadialZoom::default(), dim())]
    {
        // The mean light of each of 16 × 9 blocks.
        let [small, large] = [5, 30].map(|side| {
            let drawn = Drawn::of(&scene, [16 * side, 9 * side]);
            let mut means = [0.0; 16 * 9];
            for (x, y) in (0..16 * 9 * side * side).map(|at| (at % (16 * side), at / (16 * side))) {
                let share = drawn.light_at(x, y)[0] / (side * side) as f32;
                means[(y / side * 16 + x / side) as usize] += share;
            }
            means
        });
        let gaps = small.iter().zip(large).map(|(a, b)| (a - b).abs()).sum::<f32>();
        let sum = large.iter().sum::<f32>();
        assert!(gaps < 0.04 * sum, "{gaps} of {sum}");
    }
}

#[test]
fn blend_modes_of_pictures() {
    let bar = |scene, at: usize| {
        let tint = Color([[0.9, 0.2, 0.1, 1.0], [0.5, 0.5, 0.5, 1.0], [0.3, 0.8, 1.0, 1.0]][at]);
        let position = [0.5, 0.22 + 0.28 * at as f32];
        Some(lay(Sprite { position, size: [1.3, 0.2], tint, ..Sprite::default() }, scene))
    };
    let layer = (0..3).fold(None, bar).unwrap();
    let warm =
        Grade { contrast: 3.0, gain: [1.0, 0.9, 0.5], lift: [0.0, 0.1, 0.3], ..Default::default() };
    let base = run(warm, run(Picture::default(), small(run(Perlin::default(), ()))));
    let blended = |mode: BlendMode| {
        let both = run(BlendPictures { mode, amount: 1.0 }, (base.clone(), layer.clone()));
        let text = mode.name().into();
        run(Caption { text, position: [0.5, 0.92], size: 0.08, ..Default::default() }, Some(both))
    };
    sheet(blend_modes().map(blended), [144, 96], 7).assert_golden("effect-blends");
}

#[test]
fn layers() {
    let night = || Some(flat([0.1, 0.12, 0.2, 1.0]));
    let orange = Color([1.0, 0.7, 0.33, 1.0]);
    let blends = [LayerBlend::Normal, LayerBlend::Add, LayerBlend::Multiply, LayerBlend::Screen];
    let clouds = run(Picture::default(), small(run(Perlin::default(), ())));
    let blended = (0_u8..).zip(blends).fold(clouds, |scene, (at, blend)| {
        let (position, angle) = ([0.17 + 0.22 * f32::from(at), 0.5], 10.0 * f32::from(at));
        let sprite = Sprite { position, angle, blend, tint: orange, ..Sprite::default() };
        lay(sprite, Some(scene))
    });
    let checker = Some(small(run(Checker::default(), ())));
    let board = Sprite { size: [0.6; 2], angle: 20.0, ..Sprite::default() };
    let dots =
        Sprite { size: [0.015; 2], angle: 45.0, spread: 0.8, tint: orange, ..Sprite::default() };
    let lines = Caption {
        text: "Left of the line,\nin a few rows\n0123456789".into(),
        font: Typeface::Mono,
        align: Alignment::Left,
        position: [0.06, 0.25],
        size: 0.055,
        ..Default::default()
    };
    let title = Caption { text: "Werkbank".into(), size: 0.2, color: orange, ..Default::default() };
    let turned = Caption { position: [0.55, 0.68], angle: 12.0, ..title.clone() };
    let glow = Bloom { amount: 1.5, threshold: 0.3, ..Default::default() };
    let scenes = [
        blended,
        run(board, (night(), checker, None, None)),
        run(dots, (night(), None, None, Some(run(Sphere::default(), ())))),
        run(turned, Some(run(lines, night()))),
        run(Caption { text: "&g".into(), size: 1.2, ..Default::default() }, night()),
        run(glow, run(title, None)),
    ];
    sheet(scenes, [288, 162], 3).assert_golden("layers");
}
