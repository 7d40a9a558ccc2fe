//! Textures: noise and blur against their peers, fusing, threads, memory, and the gallery.

mod blur;
mod gallery;
mod graphs;
mod memory;

use std::hint::black_box;
use std::path::PathBuf;

use bench_report::{Goal, Row, race};
use fastnoise_lite::{CellularDistanceFunction, FastNoiseLite, FractalType, NoiseType};
use rayon::{ThreadPool, ThreadPoolBuilder};
use werkbank_graph::{Cache, Context, Job};
use werkbank_texture::Bitmap;

use crate::graphs::SIDE;

/// As in the executable.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const ROUNDS: usize = 15;

fn main() {
    threads(1).install(|| {
        noise();
        blur::run();
        fusing();
    });
    memory::run();
    gallery::run();
}

fn threads(count: usize) -> ThreadPool {
    ThreadPoolBuilder::new().num_threads(count).build().expect("threads")
}

fn beside_me(file: &str) -> PathBuf {
    std::env::current_exe().expect("a path").with_file_name(file)
}

fn per_pixel(work: &str, seconds: [f64; 2], peer: &str, least: f64) {
    let [ours, theirs] = seconds.map(|it| it * 1e9 / f64::from(SIDE * SIDE));
    let (ratio, goal) = (theirs / ours, Goal::AtLeast(least));
    Row { work, unit: "ns/px", ours, peer, theirs, ratio, goal }.print();
}

fn noise() {
    let mut perlin = FastNoiseLite::new();
    perlin.set_noise_type(Some(NoiseType::Perlin));
    perlin.set_fractal_type(Some(FractalType::FBm));
    perlin.set_fractal_octaves(Some(6));
    perlin.set_frequency(Some(4.0 / SIDE as f32));
    let mut cells = FastNoiseLite::new();
    cells.set_noise_type(Some(NoiseType::Cellular));
    cells.set_cellular_distance_function(Some(CellularDistanceFunction::Euclidean));
    cells.set_frequency(Some(16.0 / SIDE as f32));

    let (cache, job) = (Cache::new(0), Job::default());
    let mut plane = vec![0.0; (SIDE * SIDE) as usize];
    for (work, operator, peer, least) in [
        ("Perlin, 6 octaves", "'texture.perlin'\ncount = [4, 4]\noctaves = 6", perlin, 30.0),
        ("cells", "'texture.cells'\ncount = [16, 16]", cells, 5.0),
    ] {
        let bitmap = graphs::chain(operator, &[]);
        let mut ours = |_| graphs::sample(&bitmap, &Context::new(&cache, &job));
        let mut theirs = |_| {
            for (y, row) in plane.chunks_exact_mut(SIDE as usize).enumerate() {
                for (x, pixel) in row.iter_mut().enumerate() {
                    *pixel = peer.get_noise_2d(x as f32, y as f32);
                }
            }
            black_box(&plane);
        };
        per_pixel(work, race(ROUNDS, [&mut ours, &mut theirs]), "fastnoise", least);
    }
}

/// Unfused, each operator is sampled in turn, and so reads the page of the one before it.
fn fusing() {
    let steps: Vec<_> =
        (0..=10).map(|it| graphs::chain(graphs::RGB, &graphs::COLOR[..it])).collect();
    let job = Job::default();
    let through = |steps: &[Bitmap]| {
        let cache = Cache::new(graphs::plane_bytes(7));
        steps.iter().for_each(|step| graphs::sample(step, &Context::new(&cache, &job)));
    };
    let seconds = race(ROUNDS, [&mut |_| through(&steps[10..]), &mut |_| through(&steps[1..])]);
    per_pixel("ten colour operators", seconds, "unfused", 3.0);
}
