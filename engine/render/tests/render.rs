//! Pictures against what can be worked out, and what it takes to draw them.

use werkbank_graph::{Cache, Context, Job};
use werkbank_mesh::glam::{Vec2, Vec3};
use werkbank_mesh::{Element, Mesh, Polygons};
use werkbank_render::{Camera, Device, Pen, Shot, Strokes};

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
        [([300, 200], [40.0, 150.0]), ([2200, 40], [2100.0, 12.0]), ([40, 2200], [9.0, 2048.0])]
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
    let (device, square) = (Device::start(1 << 20).unwrap(), squares(&[Vec3::ZERO]));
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
    let (device, small) = (Device::start(4000).unwrap(), squares(&[Vec3::ZERO]));
    for count in 2..40 {
        let mesh = squares(&vec![Vec3::ZERO; count]);
        let shot = Shot::of(&mesh, front(), [200; 2]);
        assert_eq!(coverage(&draw_on(&device, &shot), 200).0, 1e4);
        let sent = device.uploaded();
        draw_on(&device, &shot);
        assert_eq!(device.uploaded(), sent);
        // Each square has four vertices, and two triangles both there and in the program.
        assert!(device.resident() >= count * (4 * 36 + 2 * 24));
        draw_on(&device, &Shot::of(&small, front(), [16; 2]));
        assert!(device.resident() <= 4000);
    }
}

#[test]
fn a_mesh_in_motion_leaves_no_trail_of_buffers() {
    let device = Device::start(1 << 20).unwrap();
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
    let corners = (0..8).map(|at| Vec3::from([1, 2, 4].map(|bit| f32::from(at & bit != 0) - 0.5)));
    let faces =
        [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]];
    let cube = Mesh::new(Polygons::of(faces), corners.collect()).unwrap();
    let pixels = draw(&Shot::of(&cube, Camera::default(), [200; 2]));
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
