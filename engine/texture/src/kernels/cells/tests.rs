use werkbank_graph::{Cache, Context, Job};

use super::*;
use crate::{Bitmap, Size};

/// Distance, edge and id by trying all points within four cells, and whether two points nearly tie.
fn brute_force(kernel: &CellKernel, [x, y]: [f64; 2]) -> ([f64; 3], bool) {
    let length = |dx: f64, dy: f64| match kernel.metric {
        Metric::Euclidean => dx.hypot(dy),
        Metric::Manhattan => dx.abs() + dy.abs(),
        Metric::Chebyshev => dx.abs().max(dy.abs()),
    };
    let mut points: Vec<_> = (0..81)
        .map(|index| kernel.point(x as i32 + index % 9 - 4, y as i32 + index / 9 - 4))
        .map(|point| (length(f64::from(point.x) - x, f64::from(point.y) - y), point))
        .collect();
    points.sort_by(|a, b| a.0.total_cmp(&b.0));
    let (distance, own) = points[0];
    let border = |&(farther, rival): &(f64, Point)| match kernel.metric {
        Metric::Euclidean => {
            let apart = length(f64::from(rival.x - own.x), f64::from(rival.y - own.y));
            (farther * farther - distance * distance) / apart
        }
        _ => farther - distance,
    };
    let edge = points[1..].iter().map(border).fold(1.0, f64::min);
    ([distance.min(1.0), edge, own.id.into()], points[1].0 - distance < 1e-4)
}

#[test]
fn narrowing_finds_what_trying_every_point_finds() {
    let (cache, job) = (Cache::new(0), Job::default());
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..36 {
        let size = [random.u32(90..200), random.u32(90..200)];
        let most = if round % 2 == 0 { 5 } else { 45 };
        let count = [random.usize(1..most), random.usize(1..most)];
        let metric = [Metric::Euclidean, Metric::Manhattan, Metric::Chebyshev][round % 3];
        let (jitter, seed) = (Number((random.f32() * 2.0).min(1.0)), random.i32(..));
        let kernel = |output| CellKernel { count, jitter, metric, seed, output };
        let pages = [CellOutput::Distance, CellOutput::Edge, CellOutput::Id].map(|output| {
            let bitmap = Bitmap::per_tile(&[], 1, kernel(output));
            bitmap.sample(Size::new(size).unwrap(), &Context::new(&cache, &job)).unwrap()
        });
        for _ in 0..1500 {
            let pixel = size.map(|side| random.usize(..side as usize));
            let place =
                [0, 1].map(|i| (pixel[i] as f64 + 0.5) / f64::from(size[i]) * count[i] as f64);
            let (expected, tie) = brute_force(&kernel(CellOutput::Id), place);
            for (page, expected) in pages.iter().zip(expected).take(if tie { 1 } else { 3 }) {
                let value = f64::from(page.row(0, pixel[1])[pixel[0]]);
                assert!((value - expected).abs() < 1e-3, "{metric:?} {count:?} at {pixel:?}");
            }
        }
    }
}
