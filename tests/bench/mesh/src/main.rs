//! Subdivision against OpenSubdiv, and CSG against the library that it is built on.

mod csg;
mod subdivision;

use bench_report::{Goal, Row};

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const ROUNDS: usize = 7;

fn main() {
    let one_thread = rayon::ThreadPoolBuilder::new().num_threads(1).build().expect("a thread");
    one_thread.install(subdivision::run);
    one_thread.install(csg::run);
}

/// Prints a row for work that has to be `factor` times as fast as the peer's.
fn faster(work: &str, [ours, theirs]: [f64; 2], peer: &str, factor: f64) {
    let (ratio, goal) = (theirs / ours, Goal::AtLeast(factor));
    Row { work, unit: "ms", ours: ours * 1e3, peer, theirs: theirs * 1e3, ratio, goal }.print();
}
