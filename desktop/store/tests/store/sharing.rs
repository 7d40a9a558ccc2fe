//! Documents that are shared between projects.

use std::fs;
use std::path::Path;

use werkbank_document::{DataName, Guid, Patch};
use werkbank_store::{
    Action, Error, Project, create_project, exchange, recover_shared_data, share,
};

use crate::checkout::{CLOUDS, Checkout, clouds, seed_of, set_seed, with_seed};

/// An empty project beside the checkout's, or the one that is there.
fn beside(checkout: &Checkout, name: &str) -> Project {
    let root = checkout.folder.path().join(name);
    if !root.exists() {
        create_project(&root, name, &[]).unwrap();
    }
    Project::open(&root, &checkout.home).unwrap()
}

/// "Test" and "Other", which share the clouds.
fn sharing() -> (Checkout, Project, Project) {
    let checkout = Checkout::new();
    let (mut test, mut other) = (checkout.open(), beside(&checkout, "Other"));
    share(&mut test, clouds(), &mut other).unwrap();
    (checkout, test, other)
}

fn save(project: &mut Project, document: Guid, action: Action) {
    project.apply(document, action).unwrap();
    project.save(document).unwrap();
}

fn link_to(used: Guid) -> Action {
    Action::new("Link", Patch::default().set(&["links", "used", "guid"], used))
}

fn create(project: &mut Project, name: &str) -> Guid {
    project.create_document(name, "texture", "bitmap", "[op.noise]\nseed = 0\n").unwrap()
}

fn text(project: &Project, document: Guid) -> String {
    fs::read_to_string(project.root().join(project.entry(document).unwrap().file())).unwrap()
}

fn seeds(project: &Project) -> Vec<(String, i32)> {
    project.entries().iter().map(|it| (it.name().into(), seed_of(project, it.guid()))).collect()
}

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.file_type().unwrap().is_dir() {
            true => copy_folder(&entry.path(), &to.join(entry.file_name())),
            false => drop(fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}

#[test]
fn a_save_arrives_as_a_step_now_or_later_and_in_both_directions() {
    let (checkout, mut test, mut other) = sharing();
    assert_eq!(
        (test.shared_with(clouds()), other.shared_with(clouds())),
        (vec!["Other"], vec!["Test"])
    );
    assert_eq!(text(&other, clouds()), CLOUDS);
    test.apply(clouds(), set_seed(1)).unwrap();
    assert!(!exchange([&mut test, &mut other]));
    test.save(clouds()).unwrap();
    assert!(exchange([&mut other, &mut test]));
    assert!(!exchange([&mut other, &mut test]));
    assert_eq!(text(&other, clouds()), with_seed(1));

    drop(test);
    assert_eq!(other.undo(clouds()).unwrap().as_deref(), Some("Change from Test"));
    other.save(clouds()).unwrap();
    drop(other);
    let moved = checkout.folder.path().join("Moved");
    fs::rename(moved.with_file_name("Other"), moved).unwrap();
    let (mut test, mut other) = (checkout.open(), beside(&checkout, "Moved"));
    assert!(exchange([&mut test, &mut other]));
    assert_eq!((text(&test, clouds()), test.len(), other.len()), (CLOUDS.into(), 1, 1));
    assert_eq!([test.take_notices(), other.take_notices()].concat(), [""; 0]);
}

#[test]
fn links_and_bulk_data_come_along_even_when_added_later() {
    let (_checkout, mut test, mut other) = sharing();
    let [near, far, _] = ["Near", "Far", "Private"].map(|name| create(&mut test, name));
    let name = DataName::of(b"pixels", "png");
    test.data().write(&name, b"pixels").unwrap();
    save(&mut test, far, Action::new("Data", Patch::default().set(&["data", "it"], &name)));
    save(&mut test, near, link_to(far));
    save(&mut test, clouds(), link_to(near));
    exchange([&mut test, &mut other]);
    assert!(other.entries().iter().map(|it| it.name()).eq(["Clouds", "Far", "Near"]));
    assert_eq!(other.data().read(&name).unwrap(), b"pixels");
    save(&mut other, far, set_seed(5));
    exchange([&mut test, &mut other]);
    assert_eq!(seed_of(&test, far), 5);
}

#[test]
fn unsaved_work_waits_and_then_both_versions_are_kept() {
    let (_checkout, mut test, mut other) = sharing();
    other.apply(clouds(), set_seed(2)).unwrap();
    save(&mut test, clouds(), set_seed(1));
    assert!(exchange([&mut test, &mut other]));
    assert!(other.take_notices()[0].contains("unsaved work"));
    assert!(!exchange([&mut test, &mut other]));
    assert_eq!((seed_of(&other, clouds()), text(&other, clouds())), (2, CLOUDS.into()));
    other.save(clouds()).unwrap();
    exchange([&mut other, &mut test]);
    assert_eq!(seeds(&test), [("Clouds".into(), 2), ("Clouds (version of Test)".into(), 1)]);
    assert_eq!(seeds(&other), [("Clouds".into(), 2)]);
    assert!(test.take_notices()[0].contains("changed in both"));
    assert!(!exchange([&mut test, &mut other]));
}

#[test]
fn a_read_only_file_and_an_unseen_change_are_not_written_over() {
    let (_checkout, mut test, mut other) = sharing();
    let path = other.root().join("clouds.frd");
    let writable = fs::metadata(&path).unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    fs::set_permissions(&path, read_only).unwrap();
    save(&mut test, clouds(), set_seed(1));
    exchange([&mut test, &mut other]);
    assert_eq!(text(&other, clouds()), CLOUDS);
    assert!(other.take_notices()[0].contains("read-only"));
    fs::set_permissions(&path, writable).unwrap();
    other.refresh();
    fs::write(&path, with_seed(7)).unwrap();
    exchange([&mut test, &mut other]);
    assert_eq!(seeds(&other), [("Clouds".into(), 1), ("Clouds (version of Other)".into(), 7)]);
}

#[test]
fn equal_guids_share_nothing_until_told_to() {
    let checkout = Checkout::new();
    let (mut test, mut other) = (checkout.open(), beside(&checkout, "Other"));
    fs::write(other.root().join("copied.frd"), with_seed(3)).unwrap();
    other.refresh();
    save(&mut test, clouds(), set_seed(1));
    assert!(!exchange([&mut test, &mut other]));
    share(&mut test, clouds(), &mut other).unwrap();
    assert_eq!(seeds(&other), [("Clouds".into(), 1), ("Clouds (version of Other)".into(), 3)]);
}

#[test]
fn two_open_clones_never_affect_each_other_even_through_a_third_project() {
    let (checkout, mut test, mut other) = sharing();
    copy_folder(&checkout.root, &checkout.folder.path().join("Clone"));
    let mut clone = beside(&checkout, "Clone");
    assert!(matches!(share(&mut test, clouds(), &mut clone), Err(Error::SameProject(_))));
    save(&mut test, clouds(), set_seed(1));
    exchange([&mut test, &mut other, &mut clone]);
    assert!(test.take_notices()[0].contains("Two clones"));
    assert!(!exchange([&mut clone, &mut other, &mut test]));
    assert_eq!(
        (text(&clone, clouds()), clone.entry(clouds()).unwrap().step_count()),
        (CLOUDS.into(), 0)
    );
    // A clone that lags behind catches up, and is not taken for one that has changed.
    exchange([&mut test, &mut other]);
    drop(test);
    exchange([&mut clone, &mut other]);
    assert_eq!(
        [seeds(&clone), seeds(&other)],
        [[("Clouds".to_string(), 1)], [("Clouds".into(), 1)]]
    );
}

#[test]
fn a_side_that_went_backwards_is_offered_the_change_once_and_unsaved() {
    for exchanges in [1, 12] {
        let (checkout, mut test, mut other) = sharing();
        let main = checkout.folder.path().join("main");
        copy_folder(&checkout.root, &main);
        for seed in 1..=exchanges {
            save(&mut test, clouds(), set_seed(seed));
            exchange([&mut test, &mut other]);
        }
        drop(test);
        fs::remove_dir_all(&checkout.root).unwrap();
        copy_folder(&main, &checkout.root);
        let mut test = checkout.open();
        assert!(exchange([&mut test, &mut other]) && !exchange([&mut other, &mut test]));
        assert_eq!((seed_of(&test, clouds()), text(&test, clouds())), (exchanges, CLOUDS.into()));
        assert!(matches!(&test.take_notices()[..], [notice] if notice.contains("unsaved")));
        test.discard(clouds()).unwrap();
        drop(test);
        let mut test = checkout.open();
        assert!(!exchange([&mut test, &mut other]));
        assert_eq!([&test, &other].map(|it| seed_of(it, clouds())), [0, exchanges]);

        test.undo(clouds()).unwrap();
        test.save(clouds()).unwrap();
        exchange([&mut test, &mut other]);
        save(&mut other, clouds(), set_seed(99));
        exchange([&mut test, &mut other]);
        assert_eq!((text(&test, clouds()), test.len(), other.len()), (with_seed(99), 1, 1));
    }
}

#[test]
fn breaking_gives_a_new_guid_and_saves_no_unsaved_work() {
    let (checkout, mut test, mut other) = sharing();
    let [private, shared] = ["Private", "Shared"].map(|name| create(&mut test, name));
    save(&mut test, private, link_to(clouds()));
    save(&mut test, shared, link_to(clouds()));
    share(&mut test, shared, &mut other).unwrap();
    test.apply(clouds(), set_seed(1)).unwrap();
    test.apply(private, set_seed(2)).unwrap();
    let before = text(&test, private);
    assert!(matches!(test.break_share(private), Err(Error::NotShared(_))));

    let new = test.break_share(clouds()).unwrap();
    let renewed = |text: &str| text.replace(&clouds().to_string(), &new.to_string());
    assert_eq!(
        (checkout.read("clouds.frd"), text(&test, private)),
        (renewed(CLOUDS), renewed(&before))
    );
    drop(test);
    let mut test = checkout.open();
    assert_eq!(seeds(&test), [("Clouds".into(), 1), ("Private".into(), 2), ("Shared".into(), 0)]);
    assert_eq!(test.users(new).len(), 2);
    assert!(test.entries().iter().all(|it| test.shared_with(it.guid()).is_empty()));

    test.save(new).unwrap();
    save(&mut other, clouds(), set_seed(9));
    exchange([&mut test, &mut other]);
    assert_eq!(seeds(&other), [("Clouds".into(), 9), ("Shared".into(), 0)]);
    assert_eq!((seed_of(&test, new), test.len()), (1, 3));
    assert!(other.shared_with(clouds()).is_empty() && other.shared_with(shared).is_empty());
}

#[test]
fn every_break_gives_another_guid_and_each_project_its_own() {
    let (_checkout, mut test, mut other) = sharing();
    let theirs = other.break_share(clouds()).unwrap();
    let mut ours = vec![test.break_share(clouds()).unwrap()];
    exchange([&mut test, &mut other]);
    test.restore(clouds()).unwrap();
    share(&mut test, clouds(), &mut other).unwrap();
    ours.push(test.break_share(clouds()).unwrap());
    assert!(ours[0] != ours[1] && !ours.contains(&theirs));
    assert!(ours.iter().all(|&it| test.entry(it).is_some()) && test.len() == 2);
}

#[test]
fn a_deleted_document_stays_deleted_and_catches_up_when_restored() {
    let (_checkout, mut test, mut other) = sharing();
    other.delete(clouds()).unwrap();
    save(&mut test, clouds(), set_seed(1));
    exchange([&mut test, &mut other]);
    assert_eq!(other.len(), 0);
    other.restore(clouds()).unwrap();
    exchange([&mut test, &mut other]);
    assert_eq!(seeds(&other), [("Clouds".into(), 1)]);
}

#[test]
fn a_ring_of_projects_comes_to_rest_and_loses_no_saved_version() {
    let mut random = fastrand::Rng::with_seed(7);
    let (checkout, test, other) = sharing();
    let mut ring = [test, other, beside(&checkout, "Third"), beside(&checkout, "Fourth")];
    for indices in [[1, 2], [2, 3], [3, 0]] {
        let [from, to] = ring.get_disjoint_mut(indices).unwrap();
        share(from, clouds(), to).unwrap();
    }
    for round in 1..25 {
        // A project may save over its own version, so only the last of each must survive.
        let mut last = [None; 4];
        for seed in round * 10..round * 10 + random.i32(1..4) {
            let at = random.usize(..4);
            save(&mut ring[at], clouds(), set_seed(seed));
            last[at] = Some(seed);
        }
        exchange(ring.iter_mut().filter(|_| random.bool()));
        exchange(&mut ring);
        assert!(!exchange(&mut ring));
        assert!(ring.iter().all(|it| text(it, clouds()) == text(&ring[0], clouds())));
        let kept: Vec<_> = ring.iter().flat_map(seeds).map(|(_, seed)| seed).collect();
        assert!(last.iter().flatten().all(|seed| kept.contains(seed)), "{last:?} in {kept:?}");
    }
}

#[cfg(unix)]
#[test]
fn no_record_is_written_through_a_symbolic_link() {
    let checkout = Checkout::new();
    let (mut test, mut other) = (checkout.open(), beside(&checkout, "Other"));
    let outside = checkout.folder.path().join("outside");
    fs::create_dir(&outside).unwrap();
    std::os::unix::fs::symlink(&outside, other.root().join("shares")).unwrap();
    assert!(matches!(share(&mut test, clouds(), &mut other), Err(Error::LeadsOut(_))));
    assert_eq!(fs::read_dir(outside).unwrap().count(), 0);
}

#[test]
fn data_that_unsaved_work_has_lost_comes_back_from_the_other_project() {
    let (_checkout, test, mut other) = sharing();
    let name = DataName::of(b"pixels", "png");
    test.data().write(&name, b"pixels").unwrap();
    let patch = Patch::default().set(&["data", "it"], &name);
    other.apply(clouds(), Action::new("Data", patch)).unwrap();
    assert!(matches!(other.save(clouds()), Err(Error::MissingData(_))));
    recover_shared_data(&[&test, &other]);
    other.save(clouds()).unwrap();
    assert_eq!(fs::read(other.root().join(name.file())).unwrap(), b"pixels");
}

#[test]
fn a_change_waits_while_the_other_side_is_held() {
    let (_checkout, mut test, mut other) = sharing();
    other.hold([clouds()].into());
    save(&mut test, clouds(), set_seed(1));
    assert!(!exchange([&mut test, &mut other]));
    other.hold([].into());
    assert!(exchange([&mut test, &mut other]));
    assert_eq!(text(&other, clouds()), with_seed(1));
}
