//! The store against itself: a long history or a large project beside a small one.

mod first_frame;
mod projects;

use std::fs;
use std::sync::mpsc;
use std::time::Instant;

use bench_report::{Goal, Row, median, race};
use projects::{Fixture, edit};
use werkbank_store::Project;

/// Twice the distance between snapshots, so that near and far ones count alike.
const UNDOS: usize = 64;

fn main() {
    undo();
    replaying();
    reading();
    let [large, small] = first_frame::seconds([10_000, 100]);
    compare("first frame of 10,000 documents", "ms", [large * 1e3, small * 1e3], "of 100", 3.0);
}

fn undo() {
    let histories = [100_000, 100].map(|steps| {
        let fixture = Fixture::of(1);
        edit(&mut fixture.open(), steps);
        (fixture, steps)
    });
    let restart = || histories.each_ref().map(|(fixture, steps)| (fixture.open(), *steps));
    let row = |work, [long, short]: [f64; 2]| {
        compare(work, "us", [long, short].map(|it| it * 1e6 / UNDOS as f64), "step 100", 1.25)
    };
    let [mut long, mut short] = restart();
    let mut contestants = [&mut long, &mut short].map(|it| move |_| _ = undo_and_return(it));
    row("undo at step 100,000", race(200, contestants.each_mut().map(|it| it as _)));
    drop((long, short));

    // Only the first undos after each opening count.
    let first =
        |(fixture, steps): &(Fixture, usize)| undo_and_return(&mut (fixture.open(), *steps));
    let rounds: Vec<_> = (0..5).map(|_| histories.each_ref().map(first)).collect();
    row("the same just after a restart", [0, 1].map(|at| median(rounds.iter().map(|it| it[at]))));
}

/// Returns the seconds that the undos took.
fn undo_and_return((project, steps): &mut (Project, usize)) -> f64 {
    let entry = project.entry_at(0).expect("a document");
    assert_eq!(entry.steps_done(), *steps);
    let (document, start) = (entry.guid(), Instant::now());
    for _ in 0..UNDOS {
        project.undo(document).expect("a journal").expect("a step");
    }
    let seconds = start.elapsed().as_secs_f64();
    project.go_to(document, *steps).expect("a journal");
    seconds
}

fn replaying() {
    let sizes = [100_000, 10_000];
    let mut contestants = sizes.map(|steps| {
        let fixture = Fixture::of(1);
        edit(&mut fixture.open(), steps);
        move |_| assert_eq!(fixture.open().unsaved()[0].steps_done(), steps)
    });
    let times = race(3, contestants.each_mut().map(|it| it as _));
    let each = [0, 1].map(|at| times[at] * 1e6 / sizes[at] as f64);
    compare("replaying, per step of 100,000", "us", each, "of 10,000", 1.5);
}

fn reading() {
    let sizes = [10_000, 1_000];
    let fixtures = sizes.map(Fixture::of);
    let mut contestants = fixtures.each_ref().map(|fixture| {
        move |_| {
            fs::remove_dir_all(fixture.home.cache()).ok();
            assert!(fixture.open().rejected().is_empty());
        }
    });
    let times = race(5, contestants.each_mut().map(|it| it as _));
    let each = [0, 1].map(|at| times[at] * 1e6 / sizes[at] as f64);
    compare("reading, per document of 10,000", "us", each, "of 1,000", 1.5);

    let indexed = median((0..5).map(|_| open_indexed(&fixtures[0])));
    compare("opening 10,000 from the index", "ms", [indexed * 1e3, times[0] * 1e3], "without", 0.1);

    let mut projects = fixtures.each_ref().map(Fixture::open);
    let mut contestants = projects.each_mut().map(|project| {
        move |_| {
            // The evaluator holds the last snapshot, so nothing can be changed in place.
            let _held = project.snapshot().clone();
            edit(project, 1);
        }
    });
    let times = race(1000, contestants.each_mut().map(|it| it as _));
    compare("an edit among 10,000 documents", "us", times.map(|it| it * 1e6), "of 1,000", 1.5);
}

/// Returns the seconds until the documents are listed. The check of the folder is not counted.
fn open_indexed(fixture: &Fixture) -> f64 {
    let ((wake, woken), start) = (mpsc::channel(), Instant::now());
    let project = Project::open_indexed(&fixture.root, &fixture.home, move || _ = wake.send(()));
    let seconds = start.elapsed().as_secs_f64();
    woken.recv().expect("an index");
    assert_eq!(project.expect("a project").len(), 10_000);
    seconds
}

fn compare(work: &str, unit: &str, [ours, theirs]: [f64; 2], peer: &str, at_most: f64) {
    Row { work, unit, ours, peer, theirs, ratio: ours / theirs, goal: Goal::AtMost(at_most) }
        .print();
}
