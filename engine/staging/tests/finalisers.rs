//! Each finaliser, against what can be worked out.

use werkbank_graph::Color;
use werkbank_mesh::{Mesh, Polygons, Structure, SurfaceId, Topology, VertexId};
use werkbank_modelling::{Cube, FormulaCurve, Grid, Sphere, Torus};
use werkbank_render::{Device, Frame};
use werkbank_scene::glam::Vec3;
use werkbank_scene::{Blend, Pass, Passes, Scene, Shadow};
use werkbank_staging::{
    Add, Background, Camera, Environment, Finishing, FormGlow, Landscape, Lens, Lines, Measure,
    Multiply, Outlines, PassEnlarge, PointLight, PointSprites, PutMesh, ShadowVolume, Sky, Sun,
    ThickLines,
};
use werkbank_tests::{Drawn, context, run};
use werkbank_texture::{Bitmap, Material, Pbr, Perlin, Ramp};

const SIDE: u32 = 100;
const WHITE: Color = Color([1.0; 4]);

fn plain([red, green, blue]: [f32; 3], height: Option<Bitmap>) -> Material {
    let pbr = Pbr { color: Color([red, green, blue, 1.0]), resolution: [256; 2], ..Pbr::default() };
    run(pbr, (None, None, None, None, None, None, height, None)).0
}

/// It hides what is behind it, and gives no light.
fn black() -> Material {
    let pass = Pass { shading: werkbank_scene::Shading::Unlit, ..Pass::new(Blend::Opaque) };
    Passes(vec![pass]).put_on(plain([0.0; 3], None))
}

fn wires(points: &[[f32; 3]], ends: &[[u32; 2]]) -> Mesh {
    let ends = Vec::from_iter(ends.iter().map(|it| it.map(VertexId)));
    let topology = Topology::new(points.len(), Polygons::of([[0; 3]; 0]), &ends).unwrap();
    Mesh::of(Structure::new(topology), points.iter().map(|&it| it.into()).collect()).unwrap()
}

fn put(mesh: Mesh, material: Material) -> Scene {
    run(PutMesh::default(), (mesh, Some(material)))
}

/// Along -Z, with 50 pixels to a metre.
fn flat(scene: Scene) -> Drawn {
    let camera = Camera {
        position: [0.0, 0.0, 4.0],
        lens: Lens::Orthographic,
        height: 2.0,
        ..Camera::default()
    };
    Drawn::of(&run(camera, Some(scene)), [SIDE; 2])
}

/// The same from 4 m away, with perspective.
fn deep(scene: Scene) -> Drawn {
    let angle = 2.0 * 0.25_f32.atan().to_degrees();
    let camera = Camera { position: [0.0, 0.0, 4.0], angle, ..Camera::default() };
    Drawn::of(&run(camera, Some(scene)), [SIDE; 2])
}

fn cover(drawn: &Drawn, x: u32, y: u32) -> f32 {
    f32::from(drawn.at(x, y)[3]) / 255.0
}

fn cover_of_column(drawn: &Drawn, x: u32) -> f32 {
    (0..SIDE).map(|y| cover(drawn, x, y)).sum()
}

fn area(drawn: &Drawn) -> f32 {
    (0..SIDE).map(|x| cover_of_column(drawn, x)).sum()
}

#[track_caller]
fn assert_near(got: f32, wanted: f32, tolerance: f32) {
    assert!((got - wanted).abs() <= tolerance, "{got} is not {wanted}");
}

#[test]
fn a_thick_line_is_as_wide_as_asked_and_has_round_ends() {
    let line = || wires(&[[-0.5, 0.003, 0.0], [0.5, 0.003, 0.0]], &[[0, 1]]);
    for (measure, pixels, metres, wide) in [
        (Measure::Pixels, 7.0, 0.0, 7.0),
        (Measure::Metres, 0.0, 0.25, 12.5),
        (Measure::Pixels, 0.4, 0.0, 0.4),
    ] {
        let material = run(ThickLines { measure, pixels, metres, ..ThickLines::default() }, None);
        for drawn in [flat, deep].map(|see| see(put(line(), material.clone()))) {
            assert_near(cover_of_column(&drawn, 50), wide, 0.05);
            assert_near(area(&drawn), 50.0 * wide + std::f32::consts::FRAC_PI_4 * wide * wide, 2.5);
        }
    }
}

#[test]
fn a_clear_line_is_no_denser_at_its_joins() {
    let zigzag = [[-0.7, -0.4, 0.0], [-0.2, 0.3, 0.0], [0.3, 0.0, 0.0], [0.8, 0.2, 0.0]];
    let lines =
        ThickLines { metres: 0.2, color: Color([1.0, 1.0, 1.0, 0.5]), ..ThickLines::default() };
    let drawn = deep(put(wires(&zigzag, &[[0, 1], [1, 2], [2, 3]]), run(lines, None)));
    for (x, y) in (0..SIDE * SIDE).map(|it| (it % SIDE, it / SIDE)) {
        let at = Vec3::new(x as f32 - 49.5, 49.5 - y as f32, 0.0) / 50.0;
        let to_segment = |ends: &[[f32; 3]]| {
            let (from, way) = (at - Vec3::from(ends[0]), Vec3::from(ends[1]) - Vec3::from(ends[0]));
            from.distance(way * (from.dot(way) / way.length_squared()).clamp(0.0, 1.0))
        };
        let away = 50.0 * zigzag.windows(2).map(to_segment).fold(f32::MAX, f32::min);
        assert_near(cover(&drawn, x, y), 0.5 * (5.5 - away).clamp(0.0, 1.0), 0.1);
    }
}

#[test]
fn a_line_that_passes_the_eye_keeps_its_place_and_its_width() {
    // A row that is `n` pixels below the middle sees it where a metre is `2 n` pixels.
    let line = || wires(&[[0.0, -0.5, -6.0], [0.0, -0.5, 30.0]], &[[0, 1]]);
    let in_pixels = ThickLines { measure: Measure::Pixels, pixels: 5.0, ..ThickLines::default() };
    let [even, tapered] = [in_pixels, ThickLines { metres: 0.1, ..ThickLines::default() }]
        .map(|it| deep(put(line(), run(it, None))));
    let row = |drawn: &Drawn, y| (0..SIDE).map(|x| cover(drawn, x, y)).sum::<f32>();
    for y in [65, 80, 99] {
        assert_near(row(&even, y), 5.0, 0.05);
        assert_near(row(&tapered, y), 0.2 * (y as f32 - 49.5), 0.15);
    }
    assert_eq!(row(&even, 55) + row(&tapered, 55), 0.0);
}

#[test]
fn lines_are_the_edges_without_diagonals_and_lie_on_top_of_their_faces() {
    let cube = || run(Cube::default(), ());
    let drawn = deep(put(cube(), run(Lines::default(), Some(black()))));
    // The front is 57 pixels wide. It has no diagonal, and hides the back.
    assert!((25..75).all(|x| (25..75).all(|y| drawn.at(x, y) == [0, 0, 0, 255])));
    assert!((25..75).all(|x| (20..23).any(|y| drawn.light_at(x, y)[0] > 0.3)));

    let floor = || run(Grid { size: [2.0; 2], divisions: [4; 2] }, ());
    let light = |source| {
        let slanted = PutMesh { rotate: [20.0, 30.0, 0.0], ..PutMesh::default() };
        let lines =
            run(Lines { blend: Blend::Add, intensity: 0.1, ..Lines::default() }, Some(source));
        let camera = Camera { position: [0.0, 0.0, 4.0], ..Camera::default() };
        let dark = Environment {
            background: Background::Color,
            background_color: Color([0.0, 0.0, 0.0, 1.0]),
            ..Environment::default()
        };
        let scene = run(dark, (Some(run(slanted, (floor(), Some(lines)))), None));
        Drawn::of(&run(camera, Some(scene)), [SIDE; 2]).pixels
    };
    // The faces take nothing from them.
    let alone = light(Passes(Vec::new()).put_on(black()));
    assert!(alone.iter().filter(|it| it[0] > 30).count() > 400);
    assert!(light(black()) == alone);
}

#[test]
fn lines_follow_a_displacement_and_stay_in_their_viewport() {
    let raised = plain([0.0; 3], Some(run(werkbank_texture::Flat { color: WHITE }, ())));
    let raised = Passes::change_last(&raised, |pass| pass.displacement = 0.8);
    let lines = run(ThickLines { metres: 0.2, ..ThickLines::default() }, Some(raised));
    let camera = Camera {
        position: [0.0, 0.0, 4.0],
        lens: Lens::Orthographic,
        height: 2.0,
        viewport: [0.5, 0.5, 0.5, 0.5],
        ..Camera::default()
    };
    let drawn = Drawn::of(&run(camera, Some(put(run(Grid::default(), ()), lines))), [SIDE; 2]);
    // White lies 0.4 m above the grid, which is 10 pixels here.
    assert_eq!([61, 63, 66, 68].map(|y| cover(&drawn, 75, y)), [0.0, 1.0, 1.0, 0.0]);
}

#[test]
fn a_sprite_is_as_large_as_asked_at_any_distance_and_scale() {
    let sharp =
        PointSprites { metres: 0.4, softness: 0.0, blend: Blend::Alpha, ..PointSprites::default() };
    let disc = |across: f32| std::f32::consts::FRAC_PI_4 * across * across;
    let point = |z| wires(&[[0.0, 0.0, z]], &[]);
    let material = run(sharp, (None, None));
    assert_near(area(&deep(put(point(0.0), material.clone()))), disc(20.0), 2.0);
    assert_near(area(&deep(put(point(2.0), material.clone()))), disc(40.0), 2.0);
    assert_eq!(area(&deep(put(point(4.1), material.clone()))), 0.0);
    let mirrored = PutMesh { scale: [-2.0, 2.0, 2.0], ..PutMesh::default() };
    assert_near(area(&flat(run(mirrored, (point(0.0), Some(material))))), disc(40.0), 2.0);

    let texture = werkbank_scene::Texture::of(run(werkbank_texture::Flat::default(), ()));
    let texture = werkbank_scene::Texture { size: [4; 2], ..texture };
    let square = PointSprites { metres: 0.4, blend: Blend::Alpha, ..PointSprites::default() };
    assert_near(area(&deep(put(point(0.0), run(square, (None, Some(texture)))))), 400.0, 1.0);
}

fn ball() -> Mesh {
    run(Sphere { sides: 64, rings: 32, ..Sphere::default() }, ())
}

/// Each pixel with its distance from the middle of the picture.
fn by_radius() -> impl Iterator<Item = (u32, u32, f32)> {
    let pixels = (0..SIDE * SIDE).map(|it| (it % SIDE, it / SIDE));
    pixels.map(|(x, y)| (x, y, (x as f32 - 49.5).hypot(y as f32 - 49.5)))
}

#[test]
fn the_outline_of_a_ball_is_an_even_ring_on_its_tangents_and_follows_the_effects_of_its_pass() {
    let grown = run(PassEnlarge { distance: 0.3 }, black());
    let outlines = Outlines { pixels: 6.0, color: WHITE, intensity: 0.5, ..Outlines::default() };
    let turned = PutMesh { rotate: [25.0, 10.0, 0.0], ..PutMesh::default() };
    let drawn = deep(run(turned, (ball(), Some(run(outlines, Some(grown))))));
    let ring = 200.0 * (0.8_f32 / 4.0).asin().tan();
    for (x, y, radius) in by_radius() {
        let (light, away) = (drawn.light_at(x, y)[0] * cover(&drawn, x, y), (radius - ring).abs());
        if !(2.3..3.7).contains(&away) {
            assert_near(light, if away < 3.0 { 0.5 } else { 0.0 }, 0.02);
        }
    }
}

#[test]
fn creases_and_borders_get_outlines_only_if_asked() {
    let outlines = |crease, borders| {
        run(Outlines { crease, borders, color: WHITE, ..Outlines::default() }, Some(black()))
    };
    let edge_on = |crease| {
        let turned = PutMesh { rotate: [0.0, 45.0, 0.0], ..PutMesh::default() };
        flat(run(turned, (run(Cube::default(), ()), Some(outlines(crease, true)))))
    };
    assert!(edge_on(80.0).at(50, 50)[0] > 200);
    assert_eq!(edge_on(100.0).at(50, 50)[0], 0);
    assert!(edge_on(100.0).at(85, 50)[0] > 200);
    let sheet = |borders| {
        let upright = PutMesh { rotate: [90.0, 0.0, 0.0], ..PutMesh::default() };
        area(&flat(run(upright, (run(Grid::default(), ()), Some(outlines(40.0, borders))))))
    };
    assert_near(sheet(false), 2500.0, 1.0);
    assert_near(sheet(true), 52.5 * 52.5, 30.0);
}

#[test]
fn a_glow_fades_by_the_distance_from_the_silhouette_also_around_corners() {
    let glow = FormGlow {
        metres: 0.4,
        falloff: 2.0,
        color: WHITE,
        intensity: 0.7,
        blend: Blend::Alpha,
        ..FormGlow::default()
    };
    let material = run(glow, Some(black()));
    let [round, square] =
        [ball(), run(Cube::default(), ())].map(|it| flat(put(it, material.clone())));
    for (x, y, radius) in by_radius() {
        let [right, up] = [x, y].map(|it| ((it as f32 - 49.5).abs() - 25.0).max(0.0));
        for (drawn, away) in [(&round, radius - 25.0), (&square, right.hypot(up))] {
            if away > 1.0 {
                assert_near(cover(drawn, x, y), (1.0 - away / 20.0).max(0.0).powi(2), 0.03);
            }
        }
        assert!(radius > 23.0 || round.at(x, y) == [0, 0, 0, 255]);
    }
}

#[test]
fn land_is_as_high_as_its_map_and_slopes_with_it() {
    let ramp = plain([1.0; 3], Some(run(Ramp::default(), ())));
    let material = run(Landscape { height: 1.0, detail: 16 }, ramp);
    let land = || put(run(Grid { size: [2.0; 2], divisions: [1; 2] }, ()), material.clone());
    // From above and in front, the far and near edges are those of a plane that rises along X.
    let camera = Camera {
        position: [0.0, 1.0, 4.0],
        lens: Lens::Orthographic,
        height: 2.0,
        ..Camera::default()
    };
    let sun = |scene, azimuth| {
        Some(run(
            Sun {
                elevation: 45.0,
                azimuth,
                intensity: 0.5,
                shadow: Shadow::None,
                ..Sun::default()
            },
            Some(scene),
        ))
    };
    let [towards, against] =
        [-90.0, 90.0].map(|it| Drawn::of(&run(camera.clone(), sun(land(), it)), [SIDE; 2]));
    for x in [10, 30, 50, 70, 90] {
        let middle = (0..SIDE).map(|y| cover(&towards, x, y) * (49.5 - y as f32)).sum::<f32>()
            / cover_of_column(&towards, x);
        assert_near(middle, 0.5 * (x as f32 - 49.5) * 4.0 / 17.0_f32.sqrt(), 0.3);
    }
    // The slope is 1 in 2, so the cosines are 3 and 1 over the root of 10.
    assert_near(towards.light_at(50, 50)[0] / against.light_at(50, 50)[0], 3.0, 0.2);
}

fn hills() -> Material {
    plain([0.45, 0.52, 0.33], Some(run(Perlin::default(), ())))
}

#[test]
fn land_has_no_cracks_wherever_the_eye_is_and_a_moving_eye_sends_no_geometry() {
    let material = run(Landscape { height: 0.6, detail: 16 }, hills());
    let land = put(run(Grid { size: [8.0; 2], divisions: [1; 2] }, ()), material);
    // On the shared device, other tests would change what is uploaded.
    let (mut random, device) = (fastrand::Rng::with_seed(4), Device::start(1 << 30).unwrap());
    for frame in 0..6 {
        let [x, z] = [(); 2].map(|()| 2.0 * random.f32() - 1.0);
        let camera = Camera {
            position: [x, 3.0, z],
            target: [x, 0.0, z - 0.1],
            angle: 70.0,
            ..Camera::default()
        };
        let scene = run(camera, Some(land.clone()));
        let drawn = device.render(&Frame::of(&scene, [160; 2]), &context()).unwrap();
        assert!(drawn.pixels.chunks(4).all(|it| it[3] == 255), "{x} {z}");
        assert!(frame == 0 || drawn.counts.uploaded < 16_000, "{}", drawn.counts.uploaded);
    }
}

fn all_finalisers() -> Vec<Material> {
    vec![
        run(Lines::default(), None),
        run(ThickLines { measure: Measure::Pixels, pixels: 20.0, ..ThickLines::default() }, None),
        run(PointSprites { metres: 0.5, ..PointSprites::default() }, (None, None)),
        run(Outlines { pixels: 12.0, ..Outlines::default() }, None),
        run(FormGlow { falloff: 1.0, ..FormGlow::default() }, None),
    ]
}

#[test]
fn culling_changes_no_pixel() {
    let (mut random, cube) =
        (fastrand::Rng::with_seed(11), run(Cube { size: [0.3; 3], ..Cube::default() }, ()));
    let (mut culled, mut seen) = (0, 0);
    for material in all_finalisers().iter().cycle().take(60) {
        let mut number = |low: f32, high: f32| low + (high - low) * random.f32();
        let translate = [number(1.1, 1.8), number(-1.0, 1.0), number(-0.5, 0.5)];
        let (rotate, scale) =
            ([(); 3].map(|()| number(0.0, 90.0)), [(); 3].map(|()| number(0.5, 1.5)));
        let place = || PutMesh { translate, rotate, scale, ..PutMesh::default() };
        let scene = run(place(), (cube.clone(), Some(material.clone())));
        let Some(werkbank_scene::Content::Model(model)) = &scene.tree.content else {
            panic!("a model")
        };
        let mut endless = werkbank_scene::Model::clone(model);
        endless.coats.iter_mut().for_each(|it| it.bounds = it.bounds.grown(50.0));
        let content = werkbank_scene::Content::Model(endless.into());
        let node = werkbank_scene::Node {
            matrix: scene.tree.matrix,
            ..werkbank_scene::Node::holding(content)
        };
        let [drawn, whole] =
            [scene, Scene::new(node, &werkbank_tests::context()).unwrap()].map(deep);
        assert!(drawn.pixels == whole.pixels, "{translate:?}");
        culled += usize::from(drawn.counts.jobs == 0);
        seen += usize::from(area(&drawn) > 0.0);
    }
    assert!(culled > 5 && seen > 5, "{culled} {seen}");
}

#[test]
fn each_cluster_draws_only_its_own_edges_and_copies_are_one_call() {
    let mut strip = run(Grid { size: [1.6, 1.0], divisions: [2, 1] }, ());
    let lines = run(ThickLines { metres: 0.1, ..ThickLines::default() }, None);
    let surface =
        |material| werkbank_mesh::Surface { material: Some(material), ..Default::default() };
    strip.surfaces = [surface(lines), surface(Passes(Vec::new()).put_on(black()))].into();
    let surfaces =
        strip.topology().faces().map(|it| SurfaceId((strip.face_center(it).x > 0.0).into()));
    strip.structure.face_surfaces = Vec::from_iter(surfaces).into();
    let scene = run(PutMesh { rotate: [90.0, 0.0, 0.0], ..PutMesh::default() }, (strip, None));
    let drawn = flat(scene.clone());
    assert_eq!([10, 50, 90].map(|x| cover(&drawn, x, 50)), [1.0, 1.0, 0.0]);

    let copies = Multiply { count: 2, translate: [0.4, 0.0, 0.0], ..Multiply::default() };
    let drawn = flat(run(copies, scene));
    assert_eq!([10, 30, 50, 70, 90].map(|x| cover(&drawn, x, 50)), [1.0, 1.0, 1.0, 1.0, 0.0]);
    assert_eq!(drawn.counts.calls, 1);
}

#[test]
fn any_mesh_can_be_drawn_and_meshes_without_faces_show_what_they_have() {
    let fan = vec![Vec3::ZERO, Vec3::Y, Vec3::X, Vec3::Z, -Vec3::X, Vec3::ZERO];
    let tangled =
        Mesh::new(Polygons::of([[0, 1, 2], [0, 1, 3], [1, 0, 4], [0, 1, 2], [0, 5, 1]]), fan);
    let meshes = [
        wires(&[], &[]),
        wires(&[[0.0; 3]], &[]),
        wires(&[[0.0; 3], [0.5; 3]], &[[0, 1]]),
        tangled.unwrap(),
    ];
    let mut materials = all_finalisers();
    materials.push(run(ShadowVolume::default(), None));
    materials.push(run(Landscape { detail: 16, ..Landscape::default() }, black()));
    let shows = |material: &Material| {
        meshes.each_ref().map(|mesh| {
            let lamp = PointLight { shadow: Shadow::Volume, ..PointLight::default() };
            u8::from(area(&deep(run(lamp, Some(put(mesh.clone(), material.clone()))))) > 0.0)
        })
    };
    let [edges, faces] = [[0, 0, 1, 1], [0, 0, 0, 1]];
    assert_eq!(
        Vec::from_iter(materials.iter().map(shows)),
        [edges, edges, [0, 1, 1, 1], faces, faces, faces, edges]
    );
}

#[test]
fn the_sheet_of_finalisers() {
    let torus = || run(Torus { segments: 32, sides: 12, ..Torus::default() }, ());
    let tilted = |mesh, material| {
        run(PutMesh { rotate: [35.0, 0.0, 20.0], ..PutMesh::default() }, (mesh, Some(material)))
    };
    let (slate, coral) = (plain([0.16, 0.2, 0.28], None), plain([0.95, 0.5, 0.35], None));
    let cyan = Color([0.35, 0.8, 1.0, 1.0]);
    let knot = || run(FormulaCurve::default(), ());
    let cube = || run(Cube { size: [0.55; 3], ..Cube::default() }, ());
    let floor = || {
        let low = PutMesh { translate: [0.0, -0.56, 0.0], ..PutMesh::default() };
        run(
            low,
            (
                run(Grid { size: [400.0; 2], divisions: [1; 2] }, ()),
                Some(plain([0.62, 0.66, 0.72], None)),
            ),
        )
    };
    let on_floor = |scene| run(Add {}, (scene, Some(floor()), None, None));
    let studio = |scene, shadow| {
        let scene = run(Sun { shadow, ..Sun::default() }, Some(scene));
        let dark = Environment {
            intensity: 0.4,
            background: Background::Color,
            background_color: Color([0.05, 0.06, 0.08, 1.0]),
            ..Environment::default()
        };
        run(
            Camera { position: [0.8, 0.62, 1.45], ..Camera::default() },
            Some(run(dark, (Some(scene), None))),
        )
    };
    let neon = run(
        ThickLines {
            metres: 0.12,
            softness: 1.0,
            blend: Blend::Add,
            color: Color([1.0, 0.2, 0.6, 1.0]),
            ..ThickLines::default()
        },
        None,
    );
    let rope = ThickLines {
        metres: 0.09,
        blend: Blend::Opaque,
        mode: Finishing::Replace,
        ..ThickLines::default()
    };
    let lamp = |scene, position, color| {
        run(
            PointLight {
                position,
                color: Color(color),
                intensity: 3.0,
                shadow: Shadow::Volume,
                ..PointLight::default()
            },
            Some(scene),
        )
    };
    let lamps = lamp(
        lamp(
            on_floor(tilted(torus(), plain([0.9; 3], None))),
            [-1.0, 1.3, 0.3],
            [1.0, 0.6, 0.3, 1.0],
        ),
        [0.9, 1.3, -0.6],
        [0.3, 0.6, 1.0, 1.0],
    );
    let land = put(
        run(Grid { size: [40.0; 2], divisions: [1; 2] }, ()),
        run(Landscape { height: 7.0, ..Landscape::default() }, hills()),
    );
    let land = run(Sky { elevation: 18.0, azimuth: -70.0, ..Sky::default() }, Some(land));
    let scenes = [
        studio(
            tilted(torus(), run(Lines { color: cyan, ..Lines::default() }, Some(slate.clone()))),
            Shadow::None,
        ),
        studio(
            tilted(
                torus(),
                run(PointSprites { color: cyan, ..PointSprites::default() }, (None, None)),
            ),
            Shadow::None,
        ),
        studio(put(knot(), run(ThickLines::default(), Some(neon))), Shadow::None),
        studio(on_floor(put(knot(), run(rope, Some(coral.clone())))), Shadow::Map),
        studio(
            on_floor(tilted(torus(), run(Outlines::default(), Some(coral.clone())))),
            Shadow::Volume,
        ),
        studio(
            on_floor(tilted(cube(), run(Outlines::default(), Some(coral.clone())))),
            Shadow::Volume,
        ),
        studio(tilted(torus(), run(FormGlow::default(), Some(slate.clone()))), Shadow::None),
        studio(
            tilted(
                cube(),
                run(FormGlow { color: cyan, ..FormGlow::default() }, Some(slate.clone())),
            ),
            Shadow::None,
        ),
        studio(
            put(
                cube(),
                run(ThickLines::default(), Some(run(werkbank_staging::Polygons::default(), None))),
            ),
            Shadow::None,
        ),
        run(Camera { position: [6.0, 5.0, 17.0], ..Camera::default() }, Some(land)),
        run(
            Camera { position: [0.9, 1.2, 2.2], target: [0.0, -0.2, 0.0], ..Camera::default() },
            Some(lamps),
        ),
        studio(tilted(torus(), run(ShadowVolume::default(), Some(slate))), Shadow::Volume),
    ];
    Drawn::sheet(&scenes.map(|it| Drawn::of(&it, [300, 220])), 4).assert_golden("finalisers");
}
