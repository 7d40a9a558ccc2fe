//! Files that change while their project is open.

use std::fs::{self, File};
use std::time::SystemTime;

use werkbank_store::Saved;

use crate::checkout::{CLOUDS, Checkout, clouds, seed_of, set_seed, with_seed};
use crate::outside_changes::{replacements, seed_of_copy};

#[test]
fn the_project_s_own_work_is_no_change() {
    let checkout = Checkout::new();
    checkout.write("broken.frd", "?");
    checkout.write("newer.frd", &CLOUDS.replace("= 1", "= 2").replace("7cc8", "0000"));
    let mut project = checkout.open();
    assert!(!project.refresh());
    project.apply(clouds(), set_seed(1)).unwrap();
    assert!(!project.refresh());
    project.save(clouds()).unwrap();
    project.create_document("New", "texture", "bitmap", "").unwrap();
    let snapshot = project.snapshot().clone();
    assert!(!project.refresh() && snapshot.is_same(project.snapshot()));
}

#[test]
fn a_clean_document_reloads_as_a_step() {
    let checkout = Checkout::new();
    let make_old = || {
        let file = File::options().write(true).open(checkout.root.join("clouds.frd")).unwrap();
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    };
    make_old();
    let mut project = checkout.open();
    for seed in [1, 2, 0, 10] {
        checkout.write("clouds.frd", &with_seed(seed));
        if seed == 10 {
            make_old();
        }
        assert!(project.refresh() && !project.refresh());
        assert_eq!(seed_of(&project, clouds()), seed);
        assert!(!project.entry(clouds()).unwrap().is_unsaved());
    }
    assert_eq!(project.undo(clouds()).unwrap().as_deref(), Some("Change from outside"));
    assert_eq!((seed_of(&project, clouds()), project.take_notices()), (0, vec![]));
}

#[test]
fn unsaved_work_is_kept_once_whatever_becomes_of_its_file() {
    for theirs in replacements() {
        let checkout = Checkout::new();
        let mut project = checkout.open();
        project.apply(clouds(), set_seed(1)).unwrap();
        match &theirs {
            Some(text) => checkout.write("clouds.frd", text),
            None => fs::remove_file(checkout.root.join("clouds.frd")).unwrap(),
        }
        assert!(project.refresh() && !project.refresh());
        assert_eq!((seed_of_copy(&project), project.take_notices().len()), (1, 1));
        assert_eq!(fs::read_to_string(checkout.root.join("clouds.frd")).ok(), theirs);
        checkout.write("clouds.frd", CLOUDS);
        assert!(project.refresh());
        assert_eq!((seed_of(&project, clouds()), project.snapshot().sources().len()), (0, 2));
        drop(project);
        assert_eq!(seed_of_copy(&checkout.open()), 1);
    }
}

#[test]
fn a_file_that_goes_or_breaks_comes_back_with_its_history() {
    let checkout = Checkout::new();
    let mut project = checkout.open();
    project.apply(clouds(), set_seed(1)).unwrap();
    project.save(clouds()).unwrap();
    checkout.write("clouds.frd", "?");
    assert!(project.refresh());
    assert_eq!((project.snapshot().sources().len(), project.rejected().len()), (0, 1));
    fs::remove_file(checkout.root.join("clouds.frd")).unwrap();
    assert!(project.refresh());
    assert_eq!((project.entries().len(), project.rejected().len()), (0, 0));
    checkout.write("back.frd", &with_seed(1));
    assert!(project.refresh());
    assert_eq!(project.undo(clouds()).unwrap().as_deref(), Some("Seed 1"));
}

#[test]
fn a_moved_file_is_followed_by_refreshing_and_by_saving() {
    for (refreshes, is_replaced) in [(true, false), (false, false), (true, true), (false, true)] {
        let checkout = Checkout::new();
        let mut project = checkout.open();
        project.apply(clouds(), set_seed(1)).unwrap();
        fs::create_dir(checkout.root.join("sky")).unwrap();
        fs::rename(checkout.root.join("clouds.frd"), checkout.root.join("sky/mist.frd")).unwrap();
        let other = is_replaced.then(|| CLOUDS.replace("7cc8", "0000"));
        other.iter().for_each(|text| checkout.write("clouds.frd", text));
        assert!(!refreshes || project.refresh());
        assert_eq!(project.save(clouds()).unwrap(), Saved::InPlace);
        assert_eq!(&*project.snapshot().get(clouds()).unwrap().file, "sky/mist.frd");
        assert_eq!(checkout.read("sky/mist.frd"), with_seed(1));
        assert_eq!(fs::read_to_string(checkout.root.join("clouds.frd")).ok(), other);
    }
}
