//! The project and journal in `tests/format-1` were written by format 1, and must always open.

use std::fs;
use std::path::Path;

use werkbank_document::Guid;
use werkbank_store::{Home, Project};

use crate::checkout::seed_of;

fn copy_folder(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        let copy = to.join(entry.file_name());
        if entry.path().is_dir() {
            copy_folder(&entry.path(), &copy);
        } else {
            fs::write(copy, fs::read(entry.path()).unwrap()).unwrap();
        }
    }
}

fn named(project: &Project, name: &str) -> Guid {
    project.entries().into_iter().find(|entry| entry.name() == name).unwrap().guid()
}

#[test]
fn a_project_and_a_journal_of_format_1_open_with_all_their_past() {
    let folder = tempfile::tempdir().unwrap();
    copy_folder(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/format-1"), folder.path());
    let home = Home::at(&folder.path().join("home"));
    let mut project = Project::open(&folder.path().join("project"), &home).unwrap();
    assert_eq!(
        (project.take_notices(), project.lock(), project.rejected().len()),
        (vec![], None, 0)
    );
    // What is appended from now on may be more than a build of format 1 understands.
    let journals = fs::read_dir(folder.path().join("home/state/journals")).unwrap();
    let mut journals = journals.map(|entry| entry.unwrap().path());
    let journal = journals.find(|path| path.extension().is_some_and(|it| it == "journal"));
    let journal = fs::read_to_string(journal.unwrap()).unwrap();
    assert!(journal.lines().next().unwrap().contains("format = 2"));

    let [clouds, mist, checker, mine] =
        ["Clouds", "Mist", "Checker", "Smoke (my version)"].map(|name| named(&project, name));
    let seeds = |project: &Project| [clouds, mist].map(|document| seed_of(project, document));

    let entry = project.entry(clouds).unwrap();
    assert!(entry.steps().eq(["Seed 2", "Both", "Seed 5", "Seed 6"]));
    assert_eq!((entry.steps_done(), entry.saved_step(), entry.versions().len()), (3, Some(1), 1));
    assert_eq!((seeds(&project), project.users(clouds)[0].guid()), ([5, 3], mist));
    project.undo(clouds).unwrap();
    project.undo(mist).unwrap();
    assert_eq!(seeds(&project), [2, 0]);
    assert_eq!((project.labels().len(), project.return_to_label("First").unwrap().len()), (1, 3));
    assert_eq!(seeds(&project), [1, 0]);

    assert_eq!((project.conflicts().len(), project.conflicts()[0].mine), (1, mine));
    let deleted = project.deleted()[0].guid;
    project.restore(deleted).unwrap();
    assert_eq!([deleted, mine].map(|document| seed_of(&project, document)), [7, 8]);

    assert_eq!(project.shared_with(checker), ["Other"]);
    let picture = &project.entry(checker).unwrap().header().data["picture"];
    assert!(project.data().read(picture).unwrap().starts_with(b"\x89PNG"));
}
