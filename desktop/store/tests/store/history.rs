//! Undo, and the journal that carries it over a restart.

use std::fs;

use werkbank_document::Patch;
use werkbank_store::{Action, Gesture, Lock, Project};

use crate::checkout::{CLOUDS, Checkout, clouds, seed_of, set_seed, with_seed};

#[test]
fn a_long_drag_is_one_step() {
    let checkout = Checkout::new();
    let mut project = checkout.open();
    for seed in 0..200 {
        let gesture = Some(Gesture(seed as u64 / 100));
        project.apply(clouds(), Action { gesture, ..set_seed(seed) }).unwrap();
    }
    drop(project);
    let mut project = checkout.open();
    assert!(project.entry(clouds()).unwrap().steps().eq(["Seed 99", "Seed 199"]));
    assert_eq!(project.undo(clouds()).unwrap().as_deref(), Some("Seed 199"));
    assert_eq!(seed_of(&project, clouds()), 99);
}

#[test]
fn undoing_a_saved_deletion_after_a_restart_gives_the_original_bytes() {
    let checkout = Checkout::new();
    let mut project = checkout.open();
    project.apply(clouds(), Action::new("Delete", Patch::default().remove(&["op"]))).unwrap();
    project.save(clouds()).unwrap();
    assert!(!checkout.read("clouds.frd").contains("noise"));
    drop(project);
    let mut project = checkout.open();
    project.undo(clouds()).unwrap();
    project.save(clouds()).unwrap();
    assert_eq!(checkout.read("clouds.frd"), CLOUDS);
}

#[test]
fn a_journal_cut_anywhere_keeps_every_whole_step_and_goes_on() {
    let checkout = Checkout::new();
    let mut project = checkout.open();
    let mut ends = Vec::new();
    for seed in 1..=3 {
        project.apply(clouds(), set_seed(seed)).unwrap();
        ends.push(fs::read(checkout.journal()).unwrap().len());
    }
    drop(project);
    let whole = fs::read(checkout.journal()).unwrap();
    for cut in (0..whole.len()).step_by(37).chain(ends.iter().flat_map(|&end| [end - 1, end])) {
        // A power cut may also leave zeros where the last blocks were to go.
        fs::write(checkout.journal(), [&whole[..cut], &vec![0; cut % 3]].concat()).unwrap();
        let expected = ends.iter().filter(|&&end| end <= cut).count() as i32;
        let mut project = checkout.open();
        assert_eq!((seed_of(&project, clouds()), project.take_notices()), (expected, vec![]));
        project.apply(clouds(), set_seed(9)).unwrap();
        drop(project);
        assert_eq!(seed_of(&checkout.open(), clouds()), 9);
    }
}

#[test]
fn a_journal_damaged_in_the_middle_is_kept_and_reported() {
    let checkout = Checkout::new();
    let mut project = checkout.open();
    (1..=3).for_each(|seed| project.apply(clouds(), set_seed(seed)).unwrap());
    drop(project);
    let damaged = fs::read_to_string(checkout.journal()).unwrap().replace("Seed 2", "Seed 7");
    fs::write(checkout.journal(), &damaged).unwrap();
    let mut project = checkout.open();
    assert_eq!(seed_of(&project, clouds()), 1);
    let notice = project.take_notices().remove(0);
    let kept = notice.split_once("kept in ").unwrap().1.trim_end_matches('.');
    assert_eq!(fs::read_to_string(kept).unwrap(), damaged);
}

#[test]
fn a_crash_between_the_rename_and_its_record_is_no_conflict() {
    let checkout = Checkout::new();
    checkout.open().apply(clouds(), set_seed(5)).unwrap();
    checkout.write("clouds.frd", &with_seed(5));
    let mut project = checkout.open();
    assert_eq!((project.entries().len(), project.take_notices()), (1, vec![]));
    assert!(!project.entry(clouds()).unwrap().is_unsaved());
    assert_eq!(project.undo(clouds()).unwrap().as_deref(), Some("Seed 5"));
}

#[test]
fn a_second_instance_is_read_only_and_a_clone_is_its_own() {
    let checkout = Checkout::new();
    let mut first = checkout.open();
    first.apply(clouds(), set_seed(1)).unwrap();
    let mut second = checkout.open();
    assert_eq!(second.lock(), Some(Lock::OpenElsewhere));
    assert!(second.apply(clouds(), set_seed(2)).is_err());
    assert!(second.create_document("New", "texture", "bitmap", "").is_err());

    let clone = checkout.folder.path().join("clone");
    fs::create_dir(&clone).unwrap();
    for file in ["project.frp", "clouds.frd"] {
        fs::copy(checkout.root.join(file), clone.join(file)).unwrap();
    }
    let mut clone = Project::open(&clone, &checkout.home).unwrap();
    assert_eq!(seed_of(&clone, clouds()), 0);
    clone.apply(clouds(), set_seed(3)).unwrap();
    clone.save(clouds()).unwrap();
    drop(first);
    assert_eq!((seed_of(&checkout.open(), clouds()), &*checkout.read("clouds.frd")), (1, CLOUDS));
}

#[test]
fn without_a_journal_the_project_opens_read_only_and_says_why() {
    let checkout = Checkout::new();
    fs::write(checkout.folder.path().join("home"), "a file is in the way").unwrap();
    let mut project = checkout.open();
    assert_eq!((project.lock(), seed_of(&project, clouds())), (Some(Lock::NoJournal), 0));
    assert!(project.take_notices()[0].contains("cannot write"));
}

#[test]
fn a_drag_that_comes_to_nothing_leaves_the_history_as_it_was() {
    let checkout = Checkout::new();
    let mut project = checkout.open();
    (1..=2).for_each(|seed| project.apply(clouds(), set_seed(seed)).unwrap());
    project.save(clouds()).unwrap();
    project.undo(clouds()).unwrap();
    let drag = |project: &mut Project, gesture, seeds: &[i32]| {
        for &seed in seeds {
            let gesture = Some(Gesture(gesture));
            project.apply(clouds(), Action { gesture, ..set_seed(seed) }).unwrap();
        }
    };
    let state = |project: &Project| {
        let entry = project.entry(clouds()).unwrap();
        let steps = entry.steps().collect::<Vec<_>>().join(", ");
        (steps, entry.steps_done(), entry.saved_step(), seed_of(project, clouds()))
    };
    let before = ("Seed 1, Seed 2".into(), 1, Some(2), 1);
    drag(&mut project, 1, &[5, 1, 6, 7, 1, 1]);
    assert_eq!(state(&project), before);
    drag(&mut project, 2, &[5, 6]);
    (0..2).for_each(|_| project.cancel(clouds(), Gesture(2)).unwrap());
    assert_eq!(state(&project), before);
    drop(project);
    let mut project = checkout.open();
    assert_eq!(state(&project), before);
    drag(&mut project, 3, &[5, 1, 6, 7]);
    assert_eq!(state(&project), ("Seed 1, Seed 7".into(), 2, None, 7));
}

#[test]
fn places_follow_the_text_as_last_saved() {
    let checkout = Checkout::new();
    let mut project = checkout.open();
    let line = |project: &Project| {
        project.snapshot().get(clouds()).unwrap().document.place(&["op", "noise", "seed"]).line
    };
    let patch = Patch::default().set(&["op", "a", "kind"], "link");
    project.apply(clouds(), Action::new("Add", patch)).unwrap();
    assert_eq!(line(&project), 10);
    project.save(clouds()).unwrap();
    assert!(checkout.read("clouds.frd").lines().nth(12).unwrap().starts_with("seed"));
    assert_eq!(line(&project), 13);
    drop(project);
    assert_eq!(line(&checkout.open()), 13);
}
