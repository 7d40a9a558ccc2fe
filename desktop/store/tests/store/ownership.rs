//! Whose journal it is, when processes come and go and folders move.

use std::fs;
use std::path::Path;

use werkbank_store::{Lock, Project, unsaved_documents};

use crate::checkout::{Checkout, clouds, seed_of, set_seed, with_seed};

#[test]
fn a_second_instance_shows_the_work_of_the_first_and_takes_over() {
    let checkout = Checkout::new();
    let mut first = checkout.open();
    first.apply(clouds(), set_seed(1)).unwrap();
    let mut second = checkout.open();
    assert_eq!((second.lock(), seed_of(&second, clouds())), (Some(Lock::OpenElsewhere), 1));
    assert!(!second.refresh());
    first.save(clouds()).unwrap();
    first.apply(clouds(), set_seed(2)).unwrap();
    assert!(second.refresh());
    assert_eq!(seed_of(&second, clouds()), 2);
    first.apply(clouds(), set_seed(3)).unwrap();
    drop(first);
    assert!(second.refresh());
    assert_eq!((second.lock(), second.take_notices(), second.entries().len()), (None, vec![], 1));
    assert_eq!(second.undo(clouds()).unwrap().as_deref(), Some("Seed 3"));
    second.save(clouds()).unwrap();
    assert_eq!(checkout.read("clouds.frd"), with_seed(2));
}

#[test]
fn opening_waits_for_an_instance_that_is_ending() {
    let checkout = Checkout::new();
    let first = checkout.open();
    std::thread::scope(|scope| {
        let second = scope.spawn(|| checkout.open().lock());
        std::thread::sleep(std::time::Duration::from_millis(20));
        drop(first);
        assert_eq!(second.join().unwrap(), None);
    });
}

fn clone(from: &Path, to: &Path) {
    fs::create_dir(to).unwrap();
    for file in ["project.frp", "clouds.frd"] {
        fs::copy(from.join(file), to.join(file)).unwrap();
    }
}

#[test]
fn a_moved_project_finds_its_journal_and_a_clone_never_does() {
    let checkout = Checkout::new();
    let at = |name: &str| checkout.folder.path().join(name);
    let open = |name: &str| Project::open(&at(name), &checkout.home).unwrap();
    checkout.open().apply(clouds(), set_seed(1)).unwrap();
    clone(&checkout.root, &at("clone"));
    assert_eq!(seed_of(&open("clone"), clouds()), 0);
    for (from, to) in [("project", "moved"), ("moved", "again"), ("again", "project")] {
        fs::rename(at(from), at(to)).unwrap();
        assert_eq!(seed_of(&open("clone"), clouds()), 0);
        assert_eq!(unsaved_documents(&at(to), &checkout.home).unwrap(), [clouds()]);
        assert!(open(to).entry(clouds()).unwrap().steps().eq(["Seed 1"]));
        let late_clone = format!("clone of {to}");
        clone(&at(to), &at(&late_clone));
        assert_eq!(seed_of(&open(&late_clone), clouds()), 0);
    }
}

#[test]
fn a_project_that_moves_while_open_keeps_its_work() {
    let checkout = Checkout::new();
    let moved = checkout.folder.path().join("moved");
    let mut first = checkout.open();
    first.apply(clouds(), set_seed(1)).unwrap();
    fs::rename(&checkout.root, &moved).unwrap();
    first.refresh();
    assert!(first.take_notices()[0].contains("is gone"));
    assert!(first.save(clouds()).is_err());
    let mut second = Project::open(&moved, &checkout.home).unwrap();
    assert_eq!(second.lock(), Some(Lock::OpenElsewhere));
    first.apply(clouds(), set_seed(2)).unwrap();
    drop(first);
    second.refresh();
    assert_eq!((second.lock(), seed_of(&second, clouds())), (None, 2));
}
