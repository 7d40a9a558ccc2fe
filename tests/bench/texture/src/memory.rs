//! The most memory that the real executable takes to export 16,384² pixels.

use std::fs;
use std::process::Command;

use bench_report::{Goal, Row};
use wait4::Wait4;

use crate::{beside_me, graphs};

pub fn run() {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let operators = [&["'texture.colorize'"], &graphs::COLOR[..]].concat();
    let document = graphs::document("'texture.perlin'\noctaves = 10", &operators);
    fs::write(folder.path().join("large.frd"), document.to_text()).expect("a temporary file");
    let outcome = Command::new(beside_me("werkbank"))
        .args(["export", "large.frd", "-o", "large.png", "--size", "16384x16384"])
        .current_dir(&folder)
        .env("WERKBANK_HOME", "home")
        .spawn()
        .and_then(|mut export| export.wait4())
        .expect("a release build of werkbank");
    assert!(outcome.status.success());
    let (ours, theirs) = (outcome.rusage.maxrss as f64 / 1e6, 300.0);
    let (ratio, goal) = (ours / theirs, Goal::AtMost(1.0));
    Row { work: "exporting 16,384² to PNG", unit: "MB", ours, peer: "limit", theirs, ratio, goal }
        .print();
}
