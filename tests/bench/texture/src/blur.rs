//! The blur of a colour picture with alpha, against OpenCV's three box passes.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use bench_report::median;
use werkbank_graph::{Cache, Context, Job};

use crate::graphs::{self, SIDE};
use crate::{ROUNDS, beside_me, per_pixel};

pub fn run() {
    let mut peer = Command::new(beside_me("../opencv/bin/python"))
        .args(["-c", include_str!("../opencv_blur.py")])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("the Python that `./run bench` sets up");
    let mut answers = BufReader::new(peer.stdout.take().expect("a pipe")).lines();

    // Room for the source and two results, so that each new one takes the place of an old one.
    let (cache, job) = (Cache::new(graphs::plane_bytes(13)), Job::default());
    let context = Context::new(&cache, &job);
    graphs::sample(&graphs::chain(graphs::RGBA, &[]), &context);
    for width in [3, 5, 9, 21, 101, 401] {
        // Three boxes of this width have this standard deviation.
        let radius = f64::from(width * width - 1).sqrt() / 2.0 / f64::from(SIDE);
        let round = |round: usize| {
            let blur = format!("'texture.blur'\nradius = {}", radius * (1.0 + round as f64 * 1e-5));
            let blurred = graphs::chain(graphs::RGBA, &[&blur]);
            let start = Instant::now();
            graphs::sample(&blurred, &context);
            let ours = start.elapsed().as_secs_f64();
            writeln!(peer.stdin.as_ref().expect("a pipe"), "{SIDE} {width}").expect("OpenCV");
            [ours, answers.next().expect("OpenCV").expect("a line").parse().expect("seconds")]
        };
        let rounds: Vec<[f64; 2]> = (0..=ROUNDS).map(round).collect();
        let seconds = [0, 1].map(|at| median(rounds[1..].iter().map(|round| round[at])));
        per_pixel(&format!("RGBA blur, boxes of {width}"), seconds, "OpenCV", 1.5);
    }
    peer.wait().expect("OpenCV ends with its input");
}
