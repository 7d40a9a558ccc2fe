//! Bakes, against formulas.

use werkbank_graph::{Cache, Context, Failure, Job};
use werkbank_mesh::glam::{Vec2, Vec3};
use werkbank_mesh::{CornerId, Mesh, Polygons};
use werkbank_modelling::*;
use werkbank_texture::{Bitmap, Meaning, Size};

use crate::solids::*;
use crate::unwrapping::{ball, unwrapped};
use crate::{attempt, cube, run};

fn with_context<T>(work: impl FnOnce(&Context) -> Result<T, Failure>) -> T {
    work(&Context::new(&Cache::default(), &Job::default())).unwrap()
}

/// Looks a bitmap up at the pixel of a UV. Grey comes three times.
fn lookup(bitmap: &Bitmap, side: u32) -> impl Fn(Vec2) -> Vec3 + use<> {
    let page = with_context(|context| bitmap.sample(Size::new([side; 2])?, context));
    move |uv| {
        let pixel = (uv * side as f32).as_uvec2();
        let at = (pixel.y * side + pixel.x) as usize;
        Vec3::from([0, 1, 2].map(|plane| page.planes()[plane % page.planes().len()][at]))
    }
}

/// Some places in each triangle: its corners, each with its share.
fn places(mesh: &Mesh) -> impl Iterator<Item = [(CornerId, f32); 3]> + use<> {
    let shares = [[0.3, 0.3, 0.4], [0.8, 0.1, 0.1], [0.01, 0.495, 0.495], [0.495, 0.01, 0.495]];
    let triangles = with_context(|context| mesh.triangulation(context)).into_iter();
    triangles.flat_map(move |corners| shares.map(|it| [0, 1, 2].map(|at| (corners[at], it[at]))))
}

fn located(mesh: &Mesh, place: [(CornerId, f32); 3]) -> (Vec3, Vec2) {
    let position = place.map(|(at, share)| mesh.positions()[mesh.topology().vertex(at)] * share);
    let uv = place.map(|(at, share)| mesh.uvs[0].as_ref().unwrap()[at] * share);
    (position.iter().sum(), uv.iter().sum())
}

#[test]
fn a_floor_beside_a_wall_gets_the_light_that_it_should() {
    let floor = unwrapped(run(Grid::default(), ()));
    let wall = block([0.1, 0.4, 400.0], [-0.55, 0.2, 0.0]);
    let bake = BakeOcclusion { reach: 1000.0, rays: 128, uv_set: 1 };
    let light = lookup(&run(bake, (floor.clone(), Some(wall))), 128);
    for (position, uv) in places(&floor).map(|it| located(&floor, it)) {
        // The view factor of an endless wall.
        let away = position.x + 0.5;
        let expected = 0.5 + 0.5 * away / away.hypot(0.4);
        assert!((light(uv).x - expected).abs() < 0.02, "{} at {away}", light(uv));
    }
}

#[test]
fn a_convex_mesh_does_not_shade_itself() {
    for mesh in [cube(), moved(ball(15), [300.0, 0.0, 0.0])].map(unwrapped) {
        let bitmap = run(BakeOcclusion::default(), (mesh, None));
        let page = with_context(|context| bitmap.sample(Size::new([96, 50])?, context));
        assert!(page.planes()[0].iter().all(|&light| light > 0.99));
    }
}

#[test]
fn positions_are_right_and_spread_beyond_the_islands() {
    let mesh = unwrapped(moved(ball(60), [3.0, 0.0, -1.0]));
    let (bitmap, [low, high]) = (run(BakePosition::default(), mesh.clone()), mesh.bounds());
    assert_eq!(bitmap.meaning(), Meaning::Data);
    let baked = lookup(&bitmap, 512);
    for (position, uv) in places(&mesh).map(|it| located(&mesh, it)) {
        assert!((low + baked(uv) * (high - low)).distance(position) < 0.006);
    }
    for at in 0..512 * 512 {
        let uv = (Vec2::new((at % 512) as f32, (at / 512) as f32) + 0.5) / 512.0;
        assert!((baked(uv).distance(Vec3::splat(0.5)) - 0.5).abs() < 0.005);
    }
}

#[test]
fn a_normal_map_turns_a_coarse_ball_into_a_true_one() {
    let flat = run(Normals { shading: Shading::Flat, ..Normals::default() }, ball(10));
    let mirrored = UvTransform { scale: [-1.0, 1.0], pivot: [0.5; 2], ..UvTransform::default() };
    for low in [unwrapped(ball(10)), unwrapped(flat.clone()), run(mirrored, unwrapped(flat))] {
        let bitmap = run(BakeNormals::default(), (low.clone(), ball(200)));
        assert_eq!(bitmap.meaning(), Meaning::Normal);
        let map = lookup(&bitmap, 512);
        let (normals, tangents) =
            with_context(|it| Ok((low.corner_normals(it)?, low.tangents(it)?)));
        for place in places(&low) {
            let (position, uv) = located(&low, place);
            let normal = place.iter().map(|&(at, it)| normals[at] * it).sum::<Vec3>().normalize();
            let tangent = place
                .iter()
                .map(|&(at, it)| tangents[at].truncate() * it)
                .sum::<Vec3>()
                .normalize();
            let (bitangent, it) =
                (normal.cross(tangent) * tangents[place[0].0].w, map(uv) * 2.0 - 1.0);
            let shaded = tangent * it.x + bitangent * it.y + normal * it.z;
            assert!(shaded.angle_between(position).to_degrees() < 1.5, "{shaded} at {position}");
        }
    }
}

#[test]
fn green_is_up() {
    let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]].map(Vec2::from);
    let mut wall =
        Mesh::new(Polygons::of([[0, 1, 2, 3]]), corners.map(|it| it.extend(0.0)).into()).unwrap();
    wall.uvs[0] = Some(corners.iter().map(|it| Vec2::new(it.x, -it.y) / 2.0 + 0.5).collect());
    let map = lookup(&run(BakeNormals { reach: 1.0, cage: true }, (wall, ball(200))), 250);
    assert!(map(Vec2::new(0.5, 0.35)).abs_diff_eq(Vec3::new(0.5, 0.8, 0.9), 0.01));
    assert_eq!(map(Vec2::ZERO), Vec3::new(0.5, 0.5, 1.0));
}

#[test]
fn curvature_is_that_of_a_sphere_and_shows_edges() {
    let bake = BakeCurvature { reach: 0.1, ..BakeCurvature::default() };
    let round = unwrapped(ball(100));
    // The normal turns by a distance over the sphere's radius, and the mean distance is 0.05.
    let expected = 0.05 / 0.5 / std::f32::consts::FRAC_PI_2;
    for (mesh, sign) in [(round.clone(), 1.0), (run(Flip::default(), round), -1.0)] {
        let curvature = lookup(&run(bake.clone(), mesh.clone()), 128);
        for (_, uv) in places(&mesh).map(|it| located(&mesh, it)) {
            assert!((curvature(uv).x - 0.5 - sign * expected).abs() < 0.015, "{}", curvature(uv));
        }
    }
    let mesh = unwrapped(cube());
    let curvature = lookup(&run(bake, mesh.clone()), 512);
    for (position, uv) in places(&mesh).map(|it| located(&mesh, it)) {
        let near = |limit: f32| position.abs().cmpgt(Vec3::splat(limit)).bitmask().count_ones();
        assert!(near(0.38) > 1 || (curvature(uv).x - 0.5).abs() < 1e-3);
        assert!(near(0.485) < 2 || curvature(uv).x > 0.72);
    }
}

#[test]
fn unfit_uvs_are_refused() {
    let scaled = |by| run(UvTransform { scale: [by; 2], ..UvTransform::default() }, cube());
    let bare = prism(&[[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]]);
    for (mesh, fault) in [
        (cube(), "overlap"),
        (scaled(0.1), "overlap"),
        (scaled(3.0), "outside"),
        (scaled(0.0), "no area"),
        (bare, "no UVs"),
    ] {
        let refusal = attempt(BakePosition::default(), mesh).err().unwrap().to_string();
        assert!(refusal.contains(fault) && refusal.contains("unwrap it"), "{refusal}");
    }
}

#[test]
fn a_bake_has_any_size_is_the_same_on_any_threads_and_can_be_cancelled() {
    let bitmap = || run(BakeOcclusion::default(), (unwrapped(pipe()), None));
    for size in [[1, 1], [3, 200], [70, 41]] {
        let pages = [1, 3].map(|threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| with_context(|context| bitmap().sample(Size::new(size)?, context)))
        });
        assert!(pages[0] == pages[1] && pages[0].planes()[0].iter().all(|it| it.is_finite()));
    }
    let (cache, job) = (Cache::default(), Job::default());
    job.cancel();
    let outcome = bitmap().sample(Size::new([4096; 2]).unwrap(), &Context::new(&cache, &job));
    assert!(matches!(outcome, Err(Failure::Cancelled)));
}
