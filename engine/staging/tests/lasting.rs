//! Memory levels off while frames go on. It is alone here, since it weighs the whole process.

#![cfg(target_os = "linux")]

use werkbank_modelling::Cube;
use werkbank_staging::{Bloom, Camera, DepthOfField, PutMesh, Sky};
use werkbank_tests::{Drawn, run};

fn resident_kibibytes() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find(|it| it.starts_with("VmRSS:")).unwrap();
    line.split_whitespace().nth(1).unwrap().parse().unwrap()
}

/// Mesa's software adapter would keep 6 MiB for each of them.
#[test]
fn frames_whose_effects_loop_by_their_values_leave_nothing_behind() {
    let cube = run(PutMesh::default(), (run(Cube::default(), ()), None));
    let lit = run(Sky { clouds: 0.0, ..Sky::default() }, Some(cube));
    let after = |frames: std::ops::Range<u8>| {
        for frame in frames {
            let position = [3.0 + 0.01 * f32::from(frame), 2.0, 4.0];
            let scene = run(Camera { position, ..Camera::default() }, Some(lit.clone()));
            let scene = run(Bloom::default(), run(DepthOfField::default(), scene));
            assert!(Drawn::of(&scene, [32, 18]).counts.calls > 0);
        }
        resident_kibibytes()
    };
    let (early, late) = (after(0..6), after(6..36));
    assert!(late < early + (32 << 10), "{early} KiB, and then {late}");
}
