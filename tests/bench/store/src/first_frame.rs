//! From starting the real executable to its first frame of 1600 × 1000.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use bench_report::median;

use crate::projects::Fixture;

const ROUNDS: usize = 15;

fn start(fixture: &Fixture, documents: usize) -> f64 {
    let folder = fixture.root.parent().expect("the fixture's folder");
    fs::write(folder.join("steps"), "glance").expect("a temporary file");
    let executable = env::current_exe().expect("its own path").with_file_name("werkbank");
    let mut command = Command::new(executable);
    command.current_dir(folder).env("WERKBANK_HOME", "home").args(["drive", "steps", "project"]);
    let start = Instant::now();
    let mut child = command.stdout(Stdio::piped()).spawn().expect("a release build of werkbank");
    // `glance` prints once the frame is drawn.
    let mut lines =
        BufReader::new(child.stdout.take().expect("a pipe")).lines().map_while(Result::ok);
    lines.next().expect("a frame");
    let seconds = start.elapsed().as_secs_f64();
    assert_eq!(
        lines.filter(|line| line.contains(&format!("\"{documents} documents\""))).count(),
        1
    );
    assert!(child.wait().expect("it has ended").success());
    seconds
}

/// The median for projects of each size, which have been open before and so have an index.
pub fn seconds(sizes: [usize; 2]) -> [f64; 2] {
    let fixtures = sizes.map(Fixture::of);
    let round = |_| [0, 1].map(|at| start(&fixtures[at], sizes[at]));
    let rounds: Vec<[f64; 2]> = (0..=ROUNDS).map(round).collect();
    [0, 1].map(|at| median(rounds[1..].iter().map(|times| times[at])))
}
