//! Four levels of a torus with 64 × 64 faces, which makes 1,048,576.

use std::f32::consts::TAU;
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};
use std::time::Instant;

use bench_report::median;
use werkbank_graph::{Cache, Context, Job};
use werkbank_mesh::glam::Vec3;
use werkbank_mesh::{Mesh, Polygons, Subdivision};

use crate::{ROUNDS, faster};

const SIDE: u32 = 64;
const LEVELS: u32 = 4;

/// Like the peer's, it has positions and no UVs.
fn cage() -> Mesh {
    let vertex = |around: u32, across: u32| around % SIDE * SIDE + across % SIDE;
    let cells = (0..SIDE * SIDE).map(|at| (at / SIDE, at % SIDE));
    let face = |(a, b)| [vertex(a, b), vertex(a, b + 1), vertex(a + 1, b + 1), vertex(a + 1, b)];
    let position = |(a, b): (u32, u32)| {
        let [around, across] = [a, b].map(|it| it as f32 * TAU / SIDE as f32);
        let bump = ((a * 7 + b * 13) % 5) as f32 * 0.02;
        let radius = 1.0 + (0.3 + bump) * across.cos();
        Vec3::new(radius * around.cos(), (0.3 + bump) * across.sin(), radius * around.sin())
    };
    Mesh::new(Polygons::of(cells.clone().map(face)), cells.map(position).collect())
        .expect("a torus")
}

pub fn run() {
    let program = std::env::current_exe().expect("a path").with_file_name("opensubdiv");
    let mut peer = (Command::new(program).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn())
        .expect("the program that `./run bench` builds");
    let mut answers = BufReader::new(peer.stdout.take().expect("a pipe")).lines();
    let tell =
        |text: &str| writeln!(peer.stdin.as_ref().expect("a pipe"), "{text}").expect("a peer");
    let sent = cage();
    tell(&format!("{LEVELS} {} {}", sent.positions().len(), sent.topology().face_count()));
    sent.positions().iter().for_each(|it| tell(&format!("{} {} {}", it.x, it.y, it.z)));
    sent.topology().polygons().items().iter().for_each(|it| tell(&it.0.to_string()));

    let round = |_| {
        let (cache, job) = (Cache::default(), Job::default());
        let timed = || {
            let (cage, context) = (cage(), Context::new(&cache, &job));
            let (subdivision, start) =
                (Subdivision { levels: LEVELS, ..<_>::default() }, Instant::now());
            let fine = subdivision.apply(&cage, &context).expect("a million faces");
            let seconds = start.elapsed().as_secs_f64();
            (seconds, fine.positions().iter().map(|it| it.as_dvec3().length_squared()).sum::<f64>())
        };
        let [(cold, _), _, (replay, squares)] = [timed(), timed(), timed()];
        tell("go");
        let answer = answers.next().expect("an answer").expect("a line");
        let theirs =
            Vec::from_iter(answer.split(' ').map(|it| it.parse::<f64>().expect("a number")));
        assert!((squares / theirs[3] - 1.0).abs() < 1e-6, "the two surfaces differ");
        [cold, replay, theirs[0], theirs[1], theirs[2]]
    };
    let rounds: Vec<_> = (0..=ROUNDS).map(round).collect();
    let [cold, replay, refine, stencils, update] =
        std::array::from_fn(|at| median(rounds[1..].iter().map(|round| round[at])));
    faster("Subdivision, cold", [cold, refine], "OpenSubdiv", 2.0);
    faster("Recording: cold less a replay", [cold - replay, stencils], "stencils", 10.0);
    faster("Replay", [replay, update], "OpenSubdiv", 1.5);
    peer.wait().expect("the peer ends with its input");
}
