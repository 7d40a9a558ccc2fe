//! Pictures against what can be worked out, and what it takes to draw them.

use werkbank_graph::{Cache, Code, Context, Job, Operator};
use werkbank_mesh::glam::{Vec2, Vec3};
use werkbank_mesh::{Element, Mesh, Polygons, Surface};
use werkbank_render::{
    CHECKER_SIDE, Camera, Covering, Detail, Device, Frame, Pen, Shot, Strokes, checker,
};
use werkbank_scene::{Blend, Content, Finaliser, Model, Node, Pass, Passes, Scene, Shading, Width};
use werkbank_texture::{Channel, Formula, Material, Pbr};

/// A metre takes 100 of its 200 pixels.
fn front() -> Camera {
    let camera = Camera { yaw: 0.0, pitch: 0.0, has_perspective: false, ..Camera::default() };
    camera.at_distance(0.01 * camera.distance / camera.unit_at(0.0, Vec2::splat(200.0)))
}

/// Squares of one metre that face +Z, by their middles.
fn squares(middles: &[Vec3]) -> Mesh {
    let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
    let points = middles.iter().flat_map(|&it| corners.map(|[x, y]| it + Vec3::new(x, y, 0.0)));
    let faces = (0..middles.len() as u32).map(|face| 4 * face..4 * face + 4);
    Mesh::new(Polygons::of(faces), points.collect()).unwrap()
}

fn draw_on(device: &Device, shot: &Shot) -> Vec<[u8; 4]> {
    let (cache, job) = (Cache::default(), Job::default());
    device.draw(shot, &Context::new(&cache, &job)).unwrap().as_chunks().0.to_vec()
}

fn draw(shot: &Shot) -> Vec<[u8; 4]> {
    draw_on(&Device::shared().unwrap(), shot)
}

/// What a device keeps for one square, most of which is the studio and the pipelines.
fn bare_need() -> usize {
    let device = Device::start(0).unwrap();
    for _ in 0..2 {
        draw_on(&device, &Shot::of(&squares(&[Vec3::ZERO]), front(), [16; 2]));
    }
    device.resident()
}

/// Every face of a mesh in one material.
fn covered(mut mesh: Mesh, material: Material) -> Mesh {
    mesh.surfaces = vec![Surface { material: Some(material), ..Surface::default() }].into();
    mesh
}

fn with_passes(mesh: Mesh, passes: Vec<Pass>) -> Mesh {
    covered(mesh, Passes(passes).put_on(run(Pbr::default(), Default::default()).0))
}

fn cube(middle: Vec3, side: f32) -> Mesh {
    let corners = (0..8).map(|at| Vec3::from([1, 2, 4].map(|bit| f32::from(at & bit != 0) - 0.5)));
    let faces =
        [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
    Mesh::new(Polygons::of(faces), corners.map(|it| middle + side * it).collect()).unwrap()
}

fn run<It: Operator>(operator: It, inputs: It::Inputs) -> It::Outputs {
    operator.evaluate(inputs, &Context::new(&Cache::default(), &Job::default())).unwrap()
}

/// How many pixels are covered, and their middle.
fn coverage(pixels: &[[u8; 4]], width: usize) -> (f64, Vec2) {
    let (mut area, mut sum) = (0.0, werkbank_mesh::glam::DVec2::ZERO);
    for (at, pixel) in pixels.iter().enumerate() {
        let share = f64::from(pixel[3]) / 255.0;
        area += share;
        sum += (werkbank_mesh::glam::dvec2((at % width) as f64, (at / width) as f64) + 0.5) * share;
    }
    (area, (sum / area).as_vec2())
}

#[test]
fn a_slanted_square_covers_its_area_with_soft_edges_of_its_own_colour() {
    let camera = Camera { yaw: 53.0, pitch: 25.0, ..front() };
    let pixels = draw(&Shot::of(&squares(&[Vec3::ZERO]), camera, [200; 2]));
    let expected = 1e4 * 53_f64.to_radians().cos() * 25_f64.to_radians().cos();
    // Four samples place each upright side to within an eighth of a pixel.
    assert!((coverage(&pixels, 200).0 - expected).abs() < 25.0);
    let rim = Vec::from_iter(pixels.iter().filter(|it| (1..255).contains(&it[3])));
    let inside = pixels[100 * 201][1];
    assert!(rim.len() > 50 && rim.iter().all(|it| it[1].abs_diff(inside) <= 4), "{inside} {rim:?}");
}

#[test]
fn clay_that_faces_the_eye_is_as_bright_as_the_lamps_make_it_and_its_back_is_dark_red() {
    // In green: the main lamp by its cosine, less 4 % that is mirrored, and the sky and the
    // fill with their bounces.
    let clay = werkbank_image::linear_of(0.68);
    let falling = 1.06 * 0.68 * 0.96 + ((0.085 + 0.25) / 2.0 + 0.125 * 0.424) / (1.0 - 0.45 * clay);
    // The sheen of a rough surface adds from 1 to 4 % of the light.
    let [least, most] = [0.01, 0.04].map(|sheen| {
        let light = clay * falling + sheen;
        werkbank_image::srgb_of(light) * 255.0
    });
    let square = squares(&[Vec3::ZERO]);
    let middle = |yaw| draw(&Shot::of(&square, Camera { yaw, ..front() }, [200; 2]))[100 * 201];
    let (face, back) = (middle(0.0), middle(180.0));
    assert!((least..most).contains(&face[1].into()), "{face:?} is not in {least}..{most}");
    assert!(back[0] > back[1] + 15 && back[0] + 30 < face[0], "{back:?}");
}

#[test]
fn a_dot_is_drawn_where_the_camera_says_in_any_part_of_a_large_picture() {
    let nothing = Mesh::new(Polygons::default(), Vec::new()).unwrap();
    for (size, place) in
        [([300, 200], [40.0, 150.0]), ([6144, 40], [4100.0, 12.0]), ([40, 6144], [9.0, 2048.0])]
    {
        for has_perspective in [true, false] {
            let camera =
                Camera { target: Vec3::new(5.0, -3.0, 9.0), has_perspective, ..Camera::default() };
            let (place, room) = (Vec2::from(place), Vec2::from(size.map(|it: u32| it as f32)));
            let point = camera.point_at(place, 3.0, room);
            assert!(camera.projector(room)(point).unwrap().distance(place) < 0.05);
            let pen = Pen::dots([1.0; 4], 4.0);
            let strokes = &[Strokes { points: vec![point].into(), indices: vec![0].into(), pen }];
            let pixels = draw(&Shot { strokes, ..Shot::of(&nothing, camera, size) });
            let (area, middle) = coverage(&pixels, size[0] as usize);
            assert!(
                (area - 16.0).abs() < 1.0 && middle.distance(place) < 0.3,
                "{area} at {middle}"
            );
        }
    }
}

#[test]
fn only_selected_faces_that_are_in_front_are_tinted() {
    let mut mesh = squares(&[Vec3::new(-0.25, 0.0, 0.1), Vec3::new(0.25, 0.0, 0.0)]);
    mesh.structure.select(Element::Faces, &[false, true]);
    let shot = Shot { selection: Some([1.0, 0.0, 0.0, 1.0]), ..Shot::of(&mesh, front(), [200; 2]) };
    let row = &draw(&shot)[100 * 200..][..200];
    let tinted = Vec::from_iter((0..200).filter(|&x| row[x] == [255, 0, 0, 255]));
    assert_eq!(tinted, Vec::from_iter(125..175));
    mesh.structure.select(Element::Faces, &[false; 2]);
    let shot = Shot { selection: Some([1.0, 0.0, 0.0, 1.0]), ..Shot::of(&mesh, front(), [200; 2]) };
    assert!(!draw(&shot).contains(&[255, 0, 0, 255]));
}

#[test]
fn a_fitted_camera_has_the_points_in_the_middle_and_touching_its_share() {
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..100 {
        let mut vector = || Vec3::from_array([(); 3].map(|()| random.f32() + 0.05));
        let (stretch, size) = (vector() * 20.0, vector().truncate() * 500.0);
        let points = Vec::from_iter((0..12).map(|_| vector() * stretch + 30.0));
        let project = Camera::default().fitted(&points, size, 0.8).projector(size);
        let shares = points.iter().map(|&it| (project(it).unwrap() / size - 0.5).abs() * 2.0);
        let most = shares.map(Vec2::max_element).fold(0.0, f32::max);
        assert!((0.5..0.801).contains(&most), "{most}");
    }
}

#[test]
fn orbiting_uploads_nothing_and_moved_vertices_upload_no_indices() {
    let (device, square) =
        (Device::start(bare_need() + (1 << 20)).unwrap(), squares(&[Vec3::ZERO]));
    draw_on(&device, &Shot::of(&squares(&[Vec3::ZERO; 2]), front(), [16; 2]));
    let uploaded = |mesh: &Mesh, yaw| {
        let before = device.uploaded();
        draw_on(&device, &Shot::of(mesh, Camera { yaw, ..front() }, [16; 2]));
        device.uploaded() - before
    };
    let (vertices, indices) = (4 * 36, 6 * 4);
    assert_eq!([uploaded(&square, 0.0), uploaded(&square, 30.0)], [vertices + indices, 0]);
    assert_eq!(uploaded(&squares(&[Vec3::Y]), 0.0), vertices);
    assert_eq!(uploaded(&squares(&[Vec3::ZERO]), 0.0), 0);
}

#[test]
fn only_the_last_picture_passes_the_budget_and_it_is_sent_once() {
    let (bare, small) = (bare_need(), squares(&[Vec3::ZERO]));
    let device = Device::start(bare + 3000).unwrap();
    for count in 2..40 {
        let mesh = squares(&vec![Vec3::ZERO; count]);
        let shot = Shot::of(&mesh, front(), [200; 2]);
        assert_eq!(coverage(&draw_on(&device, &shot), 200).0, 1e4);
        let sent = device.uploaded();
        draw_on(&device, &shot);
        assert_eq!(device.uploaded(), sent);
        // Each square has four vertices, and two triangles both there and in the program.
        assert!(device.resident() >= bare + (count - 1) * (4 * 36 + 2 * 24));
        draw_on(&device, &Shot::of(&small, front(), [16; 2]));
        assert!(device.resident() <= bare + 3000);
    }
}

#[test]
fn a_mesh_in_motion_leaves_no_trail_of_buffers() {
    let device = Device::start(1 << 30).unwrap();
    let resident = Vec::from_iter((0..20).map(|step| {
        let mesh = squares(&[Vec3::X * step as f32]);
        let (points, pen) = (mesh.positions().clone(), Pen::dots([1.0; 4], 1.0));
        let strokes = &[Strokes { points, indices: vec![0].into(), pen }];
        draw_on(&device, &Shot { strokes, ..Shot::of(&mesh, front(), [16; 2]) });
        device.resident()
    }));
    assert_eq!(resident[5], resident[19]);
}

#[test]
fn a_shadow_falls_away_from_the_lamp() {
    let mesh = squares(&[Vec3::new(-0.75, 0.75, 0.5), Vec3::ZERO]);
    let [lit, shaded] = [false, true]
        .map(|has_shadows| draw(&Shot { has_shadows, ..Shot::of(&mesh, front(), [200; 2]) }));
    // The corner at (-0.25, 0.25) is half a metre above the square, and the lamp is towards
    // (-0.42, 0.6, 0.68).
    let corner = Vec2::new(-0.25, 0.25) + Vec2::new(0.42, -0.6) * 0.5 / 0.68;
    let [x, y] = [100.0 + 100.0 * corner.x, 100.0 - 100.0 * corner.y].map(|it| it as usize);
    let darkening = |x: usize, y: usize| lit[y * 200 + x][1] - shaded[y * 200 + x][1];
    assert!(darkening(x - 6, y - 6) > 40);
    assert_eq!([darkening(x + 6, y - 6), darkening(x - 6, y + 6), darkening(50, 40)], [0; 3]);
}

#[test]
fn no_back_shows_at_the_outline_of_a_closed_mesh() {
    let pixels = draw(&Shot::of(&cube(Vec3::ZERO, 1.0), Camera::default(), [200; 2]));
    let reds = pixels.iter().filter(|it| it[0].saturating_sub(it[1]) > 10).count();
    assert!(reds < 10, "{reds}");
}

#[test]
fn a_back_is_a_back_however_it_is_shaded() {
    let mesh = squares(&[Vec3::ZERO]).with_unit_normals(vec![Vec3::Y; 4].into());
    let pixels = draw(&Shot::of(&mesh, Camera { yaw: 180.0, ..front() }, [200; 2]));
    let [red, green, ..] = pixels[100 * 201];
    assert!(red > green + 10, "{red} {green}");
}

#[test]
fn strokes_on_slanted_faces_are_whole_and_exact_and_hidden_behind_them() {
    let points = [[-0.4, -0.3, 0.0], [0.4, 0.3, 0.0], [-0.2, 0.2, -0.05], [0.2, -0.2, -0.05]];
    let pen = Pen::lines([1.0, 0.6, 0.2, 1.0], 3.0);
    let lines = |indices: &[u32]| {
        [Strokes {
            points: points.map(Vec3::from).to_vec().into(),
            indices: indices.to_vec().into(),
            pen,
        }]
    };
    let inked = |mesh: &Mesh, strokes: &[Strokes], camera| {
        let pixels = draw(&Shot { strokes, ..Shot::of(mesh, camera, [200; 2]) });
        Vec::from_iter(pixels.into_iter().map(|it| it == [255, 153, 51, 255]))
    };
    let (nothing, clay) = (squares(&[]), squares(&[Vec3::ZERO]));
    // A pass that adds light takes the picture through the tone.
    let glazed = with_passes(clay.clone(), vec![Pass::new(Blend::Opaque), Pass::new(Blend::Add)]);
    for camera in [Camera { yaw: 60.0, pitch: 20.0, ..front() }, Camera::default()] {
        let alone = inked(&nothing, &lines(&[0, 1]), camera);
        assert!(alone.iter().filter(|&&it| it).count() > 100);
        for mesh in [&clay, &glazed] {
            let on_faces = inked(mesh, &lines(&[0, 1]), camera);
            assert!(alone.iter().zip(&on_faces).all(|(alone, on_faces)| on_faces >= alone));
            assert_eq!(inked(mesh, &lines(&[0, 1, 2, 3]), camera), on_faces);
        }
    }
}

#[test]
fn the_checker_lies_on_the_chosen_uvs_in_place_of_the_materials() {
    let mut mesh = with_passes(squares(&[Vec3::ZERO]), vec![Pass::new(Blend::Add)]);
    let upright = [Vec2::Y, Vec2::ONE, Vec2::X, Vec2::ZERO];
    mesh.uvs[0] = Some(upright.map(|uv| Vec2::ONE - uv).to_vec().into());
    mesh.uvs[1] = Some(upright.to_vec().into());
    let texels = checker();
    for (uv_set, cells) in [(0, [[7, 7], [1, 7], [7, 1]]), (1, [[0, 0], [6, 0], [0, 6]])] {
        let covering = Covering::Checker(uv_set);
        let pixels = draw(&Shot { covering, ..Shot::of(&mesh, front(), [800; 2]) });
        for ([x, y], [column, row]) in [[0, 0], [6, 0], [0, 6]].into_iter().zip(cells) {
            let shown = pixels[(208 + 50 * y) * 800 + 208 + 50 * x];
            let texel = &texels[4 * ((64 * row + 8) * CHECKER_SIDE as usize + 64 * column + 8)..];
            // The light is about 1, and the tone rounds off the brightest.
            assert!(
                shown.iter().zip(texel).all(|(a, &b)| a.abs_diff(b) < 14),
                "{shown:?} {:?}",
                &texel[..4]
            );
        }
    }
}

#[test]
fn a_mesh_shows_the_passes_and_finalisers_of_its_material() {
    let finaliser = Finaliser::Sprites { size: Width::Pixels(20.0), softness: 0.0 };
    let discs = Pass { finaliser, shading: Shading::Unlit, ..Pass::new(Blend::Alpha) };
    let pixels =
        draw(&Shot::of(&with_passes(squares(&[Vec3::ZERO]), vec![discs]), front(), [200; 2]));
    let (area, middle) = coverage(&pixels, 200);
    assert!((area / (4.0 * 100.0 * std::f64::consts::PI) - 1.0).abs() < 0.02, "{area}");
    assert!(middle.distance(Vec2::splat(100.0)) < 0.1 && pixels[50 * 201][3] == 255);
}

#[test]
fn a_mesh_looks_the_same_at_any_size_and_far_from_the_origin() {
    for has_perspective in [true, false] {
        let picture = |middle: Vec3, side: f32| {
            let mut mesh = cube(middle, side);
            mesh.structure.select(Element::Faces, &[false, true, false, false, false, false]);
            let (points, pen) = (mesh.positions().clone(), Pen::lines([0.0, 0.0, 1.0, 1.0], 2.0));
            draw(&Shot {
                has_shadows: true,
                selection: Some([1.0, 0.0, 0.0, 0.5]),
                strokes: &[Strokes { points, indices: vec![2, 7].into(), pen }],
                ..Shot::of(
                    &mesh,
                    Camera { has_perspective, ..Camera::default() }.around(middle, side),
                    [100; 2],
                )
            })
        };
        let usual = picture(Vec3::ZERO, 1.0);
        for (middle, side) in [(Vec3::splat(1e6), 1.0), (Vec3::ZERO, 1e-5), (Vec3::ZERO, 1e8)] {
            let pairs = picture(middle, side).into_iter().zip(&usual);
            let differing =
                pairs.filter(|(a, b)| a.iter().zip(*b).any(|(a, &b)| a.abs_diff(b) > 2));
            assert!(differing.count() < 10, "{middle} {side} {has_perspective}");
        }
    }
}

fn striped_square() -> Mesh {
    let stripes = Formula { code: Code::new("0.5 + 0.5 * sin(u * 300)"), ..Formula::default() };
    let stripes = run(stripes, Default::default());
    let maps = Channel::ALL.map(|it| (it == Channel::Height).then(|| stripes.clone()));
    let mut mesh = covered(squares(&[Vec3::ZERO]), run(Pbr::default(), maps.into()).0);
    mesh.uvs[0] = Some(vec![Vec2::Y, Vec2::ONE, Vec2::X, Vec2::ZERO].into());
    mesh
}

#[test]
fn maps_are_as_large_as_the_picture_or_as_a_close_up_needs() {
    let (mesh, device) = (striped_square(), Device::start(1 << 30).unwrap());
    // With its mip-maps, a texture of four bytes a texel takes a third more.
    let new_side = |pixels_a_metre: f32| {
        let (sent, camera) = (device.uploaded(), front());
        let camera = camera.at_distance(camera.distance * 100.0 / pixels_a_metre);
        draw_on(&device, &Shot::of(&mesh, camera, [200; 2]));
        ((device.uploaded() - sent) as f64 * 3.0 / 16.0).sqrt()
    };
    let [far, near, close] = [100.0, 480.0, 560.0].map(new_side);
    // The material has one or two such textures, and is 1,024 pixels wide.
    assert!((512.0..800.0).contains(&far) && near < 100.0, "{far} {near}");
    assert!((close / far - 2.0).abs() < 0.05, "{close}");
}

#[test]
fn what_is_at_hand_is_a_draft_until_it_is_prepared() {
    let (mesh, device) = (striped_square(), Device::start(1 << 30).unwrap());
    let at = |detail| draw_on(&device, &Shot { detail, ..Shot::of(&mesh, front(), [1100, 200]) });
    let draft = at(Detail::Draft);
    assert!(at(Detail::AtHand) == draft);
    device.prepare(&mesh, &Context::new(&Cache::default(), &Job::default())).unwrap();
    let (sent, prepared) = (device.uploaded(), at(Detail::AtHand));
    assert!(prepared != draft && prepared == at(Detail::Full));
    assert_eq!(device.uploaded(), sent);
}

#[test]
fn a_plain_frame_of_the_greatest_width_has_no_seams() {
    let (cache, job) = (Cache::default(), Job::default());
    let context = &Context::new(&cache, &job);
    let finaliser = Finaliser::ThickLines { width: Width::Pixels(4.0), softness: 0.0 };
    let lines = Pass { finaliser, shading: Shading::Unlit, ..Pass::new(Blend::Alpha) };
    // Eight pixels are a metre, so the strip's long edges run along the rows 4 and 12.
    let corners = [[-900.0, -0.5], [900.0, -0.5], [900.0, 0.5], [-900.0, 0.5]];
    let strip =
        Mesh::new(Polygons::of([[0, 1, 2, 3]]), corners.map(|[x, y]| Vec3::new(x, y, 0.0)).into());
    let model = Model::of(&with_passes(strip.unwrap(), vec![lines]), context).unwrap();
    let scene = Scene::new(Node::holding(Content::Model(model.into())), context).unwrap();
    for width in [16_384, 16_001] {
        let eye = Some(front().eye(Vec2::new(width as f32, 16.0)));
        let pixels = Frame { eye, ..Frame::of(&scene, [width, 16]) }.take(context).unwrap().pixels;
        let (pixels, width) = (pixels.as_chunks().0, width as usize);
        let alpha = |x: usize| Vec::from_iter((0..16).map(|y| pixels[y * width + x][3] > 127));
        let expected = Vec::from_iter((0..16).map(|y| (2..6).contains(&(y % 8))));
        assert!((width / 2 - 7190..width / 2 + 7190).all(|x| alpha(x) == expected));
        assert!(coverage(pixels, width).1.distance(Vec2::new(width as f32 / 2.0, 8.0)) < 0.5);
    }
}
