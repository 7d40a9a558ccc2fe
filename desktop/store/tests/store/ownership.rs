//! Whose journal it is, when processes come and go and folders move.

use std::fs;
use std::path::Path;

use werkbank_store::{DeletedBy, Lock, Project, unsaved_documents};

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

#[test]
fn the_unsaved_work_of_a_folder_that_is_gone_comes_in_once() {
    let checkout = Checkout::new();
    let copy = checkout.folder.path().join("copy");
    let open = || Project::open(&copy, &checkout.home).unwrap();
    checkout.open().apply(clouds(), set_seed(1)).unwrap();
    clone(&checkout.root, &copy);
    assert_eq!(open().len(), 1);
    fs::remove_dir_all(&checkout.root).unwrap();
    let mut project = open();
    let (mine, notices) = (project.entries()[1].guid(), project.take_notices());
    assert!(notices[0].contains("“Clouds (my version)”"), "{notices:?}");
    assert_eq!([clouds(), mine].map(|it| seed_of(&project, it)), [0, 1]);
    project.delete(mine).unwrap();
    drop(project);
    let mut project = open();
    assert_eq!((project.len(), project.take_notices()), (1, vec![]));
}

#[test]
fn a_folder_whose_place_a_clone_has_taken_is_told_where_its_work_is() {
    let checkout = Checkout::new();
    let old = checkout.folder.path().join("old");
    checkout.open().apply(clouds(), set_seed(1)).unwrap();
    fs::rename(&checkout.root, &old).unwrap();
    clone(&old, &checkout.root);
    let notices = Project::open(&old, &checkout.home).unwrap().take_notices();
    let place = checkout.root.canonicalize().unwrap();
    assert!(notices[0].contains(&format!("unsaved work at {}.", place.display())), "{notices:?}");
    assert_eq!(seed_of(&checkout.open(), clouds()), 1);
}

#[test]
fn a_file_removed_from_outside_can_be_restored_until_it_comes_back() {
    let checkout = Checkout::new();
    let remove = || fs::remove_file(checkout.root.join("clouds.frd")).unwrap();
    let mut project = checkout.open();
    project.apply(clouds(), set_seed(1)).unwrap();
    project.save(clouds()).unwrap();
    for text in [with_seed(1) + "<<<<<<< HEAD\n", with_seed(1)] {
        remove();
        project.refresh();
        assert!(
            project
                .deleted()
                .iter()
                .map(|it| (it.guid, it.by))
                .eq([(clouds(), DeletedBy::Outside)])
        );
        checkout.write("clouds.frd", &text);
        project.refresh();
        assert_eq!(project.deleted(), []);
    }
    drop(project);
    remove();
    let mut project = checkout.open();
    project.restore(project.deleted()[0].guid).unwrap();
    assert_eq!((checkout.read("clouds.frd"), project.deleted()), (with_seed(1), &[][..]));
    assert_eq!(project.undo(clouds()).unwrap().as_deref(), Some("Seed 1"));
}
