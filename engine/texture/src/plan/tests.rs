use werkbank_graph::{Cache, Code, Color, Job as GraphJob, Operator};

use super::*;
use crate::{Bitmap, Region, operators::*};

fn make<T: Operator>(operator: T, inputs: T::Inputs) -> T::Outputs {
    operator.evaluate(inputs, &Context::new(&Cache::new(0), &GraphJob::default())).unwrap()
}

fn noise(seed: i32) -> Bitmap {
    make(Perlin { seed, ..Perlin::default() }, ())
}

fn add(base: &Bitmap, layer: &Bitmap) -> Bitmap {
    make(Blend { mode: BlendMode::Add, opacity: 0.5 }, (base.clone(), layer.clone(), None))
}

const SIZE: Size = Size { width: 1024, height: 1024 };

/// The plan of an export, and its last stage.
fn plan<'a>(bitmap: &'a Bitmap, cache: &Cache) -> (Plan<'a>, Stage<'a>) {
    let job = GraphJob::default();
    let mut order = order_of(&[(&bitmap.node, SIZE)], &Context::new(cache, &job));
    let plan = Plan::new(&mut order, Strategy::default());
    let root = &order.entries[order.roots[0]];
    let members = if root.paged { &[][..] } else { &root.members };
    (plan, Stage::new(&order, members, order.roots[0], Strategy::default()))
}

/// Operators wired at random, so that results are shared within stages and between them.
fn random_graph(random: &mut fastrand::Rng) -> Bitmap {
    let translucent = Formula { code: Code::new("[u, v, u * v, 1 - u]"), ..Formula::default() };
    let mut made = vec![make(translucent, (None, None, None, None))];
    for _ in 0..24 {
        let [a, b, c] = [(); 3].map(|()| made[random.usize(..made.len())].clone());
        let (seed, last) = (random.i32(..), made[made.len() - 1].clone());
        let mode = [NoiseMode::Smooth, NoiseMode::Ridged, NoiseMode::Billow][random.usize(..3)];
        let metric = [Metric::Euclidean, Metric::Manhattan, Metric::Chebyshev][random.usize(..3)];
        let edges = [Edges::Wrap, Edges::Clamp, Edges::Mirror][random.usize(..3)];
        let cells = make(Cells { seed, metric, ..Cells::default() }, ());
        let bricks = make(Bricks { seed, jitter: 0.5, ..Bricks::default() }, ());
        made.push(match random.u8(..10) {
            0 => add(&last, &make(Perlin { seed, mode, ..Perlin::default() }, ())),
            1 => make(Mask::default(), (last, add(&cells.0, &cells.1), cells.2)),
            2 => make(Mask::default(), (last, bricks.1, bricks.0)),
            3 => make(Mask::default(), (last, b, c)),
            4 => make(Levels { gamma: 1.3, ..Levels::default() }, last),
            5 => make(Colorize::default(), last),
            6 => make(Blur { radius: random.f32() * 0.03 }, last),
            7 => make(Warp { edges, ..Warp::default() }, (a, last)),
            8 => make(Bump::default(), (last, Some(a))),
            _ => add(&last, &make(Normals::default(), a)),
        });
    }
    made.pop().unwrap()
}

#[test]
fn fusing_vectors_and_regions_change_no_bit() {
    let (cache, job) = (Cache::new(0), GraphJob::default());
    let context = Context::new(&cache, &job);
    let mut random = fastrand::Rng::with_seed(7);
    for _ in 0..16 {
        let bitmap = random_graph(&mut random);
        let size = Size { width: random.usize(60..200), height: random.usize(60..100) };
        let whole = bitmap.sample(size, &context).unwrap();
        let plain = Strategy { longest_run: 1, simd: Simd::PORTABLE };
        assert!(whole == Sampler::whole(&[&bitmap.node], size, plain, &context).unwrap()[0]);

        let (x, y) = (random.usize(..20), random.usize(..20));
        let region = Region { x, y, size: Size { width: size.width - 20, height: 40 } };
        let part = bitmap.sample_region(size, region, &context).unwrap();
        for (plane, row) in (0..part.planes.len()).flat_map(|p| (0..40).map(move |row| (p, row))) {
            assert_eq!(part.row(plane, row), &whole.row(plane, y + row)[x..][..size.width - 20]);
        }
    }
}

#[test]
fn per_pixel_operators_need_no_page_and_few_tiles() {
    // The deep input is on either side, and each link brings a generator of its own.
    let chain = (1..2000).fold(noise(0), |chain, seed| match seed % 2 {
        0 => add(&chain, &noise(seed)),
        _ => add(&noise(seed), &chain),
    });
    let (plan, last) = plan(&chain, &Cache::new(0));
    assert!(plan.jobs.is_empty());
    assert!(last.scratch_bytes() < 1 << 20);
}

#[test]
fn pages_are_freed_after_their_last_use() {
    let blurs = (0..200).fold(noise(0), |chain, _| make(Blur::default(), chain));
    assert_eq!(plan(&blurs, &Cache::new(0)).0.peak_bytes, 3 * SIZE.plane_bytes());

    let soft = |seed| make(Blur::default(), noise(seed));
    let layers = (1..200).fold(soft(0), |chain, seed| add(&chain, &soft(seed)));
    assert!(plan(&layers, &Cache::new(0)).0.peak_bytes < 20 * SIZE.plane_bytes());
}

#[test]
fn what_two_stages_share_is_computed_once() {
    let shared = make(Levels::default(), noise(0));
    let both = add(&make(Blur::default(), make(Colorize::default(), shared.clone())), &shared);
    let (plan, _) = plan(&both, &Cache::new(0));
    let computed: usize = plan.jobs.iter().map(|job| job.members.len()).sum();
    // Noise and levels, colorize, and blur; the blend streams.
    assert_eq!((plan.jobs.len(), computed), (3, 4));
}

#[test]
fn a_colour_edit_recomputes_no_height() {
    let lit = |color| {
        let height = make(Blur::default(), noise(0));
        make(Bump::default(), (make(Flat { color: Color(color) }, ()), Some(height)))
    };
    let cache = Cache::default();
    assert!(!plan(&lit([1.0; 4]), &cache).0.jobs.is_empty());
    lit([1.0; 4]).sample(SIZE, &Context::new(&cache, &GraphJob::default())).unwrap();
    assert!(plan(&lit([0.2, 0.3, 0.4, 1.0]), &cache).0.jobs.is_empty());
}

#[test]
fn large_programs_are_not_fused_with_each_other() {
    let programs = |sines: usize| {
        let code = Code::new(&format!("p = a.r; {} p", "p = sin(p);".repeat(sines)));
        let step = |input, _| {
            make(
                Formula { code: code.clone(), ..Formula::default() },
                (Some(input), None, None, None),
            )
        };
        plan(&(0..3).fold(noise(0), step), &Cache::new(0)).1.programs()
    };
    assert_eq!([1, 2000].map(programs), [1, 3]);
}

/// How many nodes an export would have to compute.
fn uncached(bitmap: &Bitmap, cache: &Cache) -> usize {
    let job = GraphJob::default();
    let order = order_of(&[(&bitmap.node, SIZE)], &Context::new(cache, &job));
    order.entries.iter().filter(|entry| entry.cached.is_none()).count()
}

#[test]
fn not_even_the_first_colour_edit_recomputes_a_fused_height() {
    let height = add(&make(Levels::default(), noise(0)), &noise(1));
    let flat = |color| make(Flat { color: Color(color) }, ());
    let painted = |color| make(Mask::default(), (flat([1.0; 4]), flat(color), height.clone()));
    let cache = Cache::default();
    painted([0.5; 4]).sample(SIZE, &Context::new(&cache, &GraphJob::default())).unwrap();
    // The two colours and the mask.
    assert_eq!(uncached(&painted([0.2; 4]), &cache), 3);
}

#[test]
fn bitmaps_that_are_prepared_together_leave_only_their_own_work() {
    let height = add(&make(Levels::default(), noise(0)), &noise(1));
    let color = make(Colorize::default(), add(&height, &noise(2)));
    let rough = make(Levels { gamma: 2.0, ..Levels::default() }, height.clone());
    let (cache, job) = (Cache::default(), GraphJob::default());
    let (maps, context) = ([&height, &color, &rough], Context::new(&cache, &job));
    Bitmap::prepare_together(&maps, SIZE, &context).unwrap();
    assert_eq!(maps.map(|map| uncached(map, &cache)), [0, 3, 1]);
    assert!(cache.used() < 2 * SIZE.plane_bytes(), "only the height is kept");

    let together = Bitmap::sample_together(&maps, SIZE, &context).unwrap();
    let nothing = Cache::new(0);
    let alone = maps.map(|map| map.sample(SIZE, &Context::new(&nothing, &job)).unwrap());
    assert!(together == alone);
}
