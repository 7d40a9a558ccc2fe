//! Files that change underneath: nobody's work is lost.

use std::fs;

use werkbank_store::{Lock, Project, Saved};

use crate::checkout::{CLOUDS, Checkout, clouds, seed_of, set_seed, with_seed};

/// What others may leave in the file. `None` deletes it.
pub fn replacements() -> [Option<String>; 5] {
    [
        Some(with_seed(2)),
        Some(with_seed(2).replace("format = 1", "format = 2")),
        Some(CLOUDS.replace("7cc89bc9", "00000000")),
        Some(format!("<<<<<<< HEAD\n{CLOUDS}")),
        None,
    ]
}

pub fn seed_of_copy(project: &Project) -> i32 {
    let mut copies = project.entries();
    copies.retain(|entry| entry.header().name == "Clouds (my version)");
    assert_eq!(copies.len(), 1);
    assert!(!copies[0].is_unsaved());
    seed_of(project, copies[0].header().guid)
}

#[test]
fn saving_over_a_changed_file_keeps_both_versions() {
    for theirs in replacements().into_iter().flatten() {
        let checkout = Checkout::new();
        let mut project = checkout.open();
        project.apply(clouds(), set_seed(1)).unwrap();
        checkout.write("clouds.frd", &theirs);
        assert!(matches!(project.save(clouds()).unwrap(), Saved::AsCopy(_)));
        assert_eq!((seed_of_copy(&project), project.take_notices().len()), (1, 1));
        assert_eq!(project.entries().len() + project.rejected().len(), 2);
        assert_eq!(checkout.read("clouds.frd"), theirs);
        drop(project);
        assert_eq!(seed_of_copy(&checkout.open()), 1);
    }
}

#[test]
fn opening_after_the_file_changed_keeps_both_versions_once() {
    for theirs in replacements() {
        let checkout = Checkout::new();
        checkout.open().apply(clouds(), set_seed(1)).unwrap();
        match &theirs {
            Some(text) => checkout.write("clouds.frd", text),
            None => fs::remove_file(checkout.root.join("clouds.frd")).unwrap(),
        }
        for notices in [1, 0] {
            let mut project = checkout.open();
            assert_eq!((seed_of_copy(&project), project.take_notices().len()), (1, notices));
            assert_eq!(fs::read_to_string(checkout.root.join("clouds.frd")).ok(), theirs);
        }
    }
}

#[test]
fn a_change_to_a_saved_document_is_a_step_that_can_be_undone() {
    let checkout = Checkout::new();
    let mut project = checkout.open();
    project.apply(clouds(), set_seed(1)).unwrap();
    project.save(clouds()).unwrap();
    drop(project);
    checkout.write("clouds.frd", &with_seed(2));
    let mut project = checkout.open();
    assert_eq!((seed_of(&project, clouds()), project.entries().len()), (2, 1));
    project.undo(clouds()).unwrap();
    assert_eq!(seed_of(&project, clouds()), 1);
}

#[test]
fn new_comments_and_line_ends_are_no_conflict_and_stay() {
    let retyped = |text: &str| text.replace("Keep", "Do keep").replace('\n', "\r\n");
    let checkout = Checkout::new();
    let mut project = checkout.open();
    project.apply(clouds(), set_seed(1)).unwrap();
    checkout.write("clouds.frd", &retyped(CLOUDS));
    assert_eq!(project.save(clouds()).unwrap(), Saved::InPlace);
    drop(project);
    let mut project = checkout.open();
    project.apply(clouds(), set_seed(2)).unwrap();
    project.save(clouds()).unwrap();
    assert_eq!(checkout.read("clouds.frd"), retyped(&with_seed(2)));
}

#[test]
fn a_read_only_file_is_neither_replaced_nor_edited() {
    let checkout = Checkout::new();
    let path = checkout.root.join("clouds.frd");
    let mut project = checkout.open();
    project.apply(clouds(), set_seed(1)).unwrap();
    let writable = fs::metadata(&path).unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(&path, read_only).unwrap();
    assert!(project.save(clouds()).unwrap_err().to_string().ends_with("the file is read-only"));
    drop(project);

    let mut project = checkout.open();
    assert_eq!(project.document_lock(clouds()), Some(Lock::ReadOnlyFile));
    assert!(project.apply(clouds(), set_seed(2)).is_err());
    assert_eq!(checkout.read("clouds.frd"), CLOUDS);
    fs::set_permissions(&path, writable).unwrap();
    project.save(clouds()).unwrap();
    assert_eq!(checkout.read("clouds.frd"), with_seed(1));
}

#[test]
fn work_on_a_held_document_is_kept_whatever_became_of_its_file_meanwhile() {
    for theirs in replacements() {
        let checkout = Checkout::new();
        let mut project = checkout.open();
        assert_ne!(seed_of(&project, clouds()), 1);
        project.hold([clouds()].into());
        match &theirs {
            Some(text) => checkout.write("clouds.frd", text),
            None => fs::remove_file(checkout.root.join("clouds.frd")).unwrap(),
        }
        project.refresh();
        project.apply(clouds(), set_seed(1)).unwrap();
        project.hold([].into());
        assert_eq!(seed_of_copy(&project), 1);
        assert_eq!(fs::read_to_string(checkout.root.join("clouds.frd")).ok(), theirs);
    }
}
