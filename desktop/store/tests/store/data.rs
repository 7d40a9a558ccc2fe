//! Bulk data: what is kept, what is collected, and that no name leads out.

use std::fs::{self, File};
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use tempfile::{TempDir, tempdir};
use werkbank_document::{DataName, Guid, Patch};
use werkbank_graph::{Attachment, Imported};
use werkbank_store::{
    Action, DataFolder, Error, Home, Import, Project, create_project, exchange, share,
};

pub fn name(pixels: &str) -> DataName {
    DataName::of(pixels.as_bytes(), "raw")
}

pub fn import_of(pixels: &str) -> Import {
    let data = vec![Attachment::new("pixels", "raw", pixels.into())];
    let body = format!("[picture]\nshows = '{pixels}'");
    let content = Imported { app: "painter", object: "bitmap", body, data, ..Imported::default() };
    Import::new(pixels, content)
}

/// Gives a document other pixels and text that says so, as a painting program would.
pub fn paint(project: &mut Project, document: Guid, pixels: &str) -> Result<(), Error> {
    project.store_data_for(document, &[Attachment::new("pixels", "raw", pixels.into())])?;
    let patch = Patch::default().set(&["data", "pixels"], &name(pixels));
    project.apply(document, Action::new("Paint", patch.set(&["picture", "shows"], pixels)))
}

struct Scene(TempDir);

impl Scene {
    fn new() -> Self {
        let scene = Self(tempdir().unwrap());
        create_project(&scene.path("project"), "Pictures", &[]).unwrap();
        scene
    }

    fn path(&self, file: &str) -> PathBuf {
        self.0.path().join(file)
    }

    fn data_file(&self, pixels: &str) -> PathBuf {
        self.path("project").join(name(pixels).file())
    }

    fn open(&self) -> Project {
        Project::open(&self.path("project"), &Home::at(&self.path("home"))).unwrap()
    }

    fn open_on_two_days(&self) {
        self.open();
        for list in fs::read_dir(self.path("home/cache/unneeded")).into_iter().flatten() {
            let list = File::options().write(true).open(list.unwrap().path()).unwrap();
            list.set_modified(SystemTime::now() - Duration::from_secs(25 * 3600)).unwrap();
        }
        self.open();
    }

    fn has<const N: usize>(&self, pixels: [&str; N]) -> [bool; N] {
        let for_undo = |pixels| name(pixels).file().replace("data/", "project/data/undo/");
        pixels
            .map(|pixels| self.data_file(pixels).exists() || self.path(&for_undo(pixels)).exists())
    }
}

#[test]
fn data_stays_while_a_document_or_a_history_needs_it() {
    let scene = Scene::new();
    let mut project = scene.open();
    let [painted, deleted] = ["old", "deleted"].map(|it| project.import(&import_of(it)).unwrap());
    for pixels in ["saved", "unsaved", "undone"] {
        paint(&mut project, painted, pixels).unwrap();
        if pixels == "saved" {
            project.save(painted).unwrap();
        }
    }
    project.undo(painted).unwrap();
    project.delete(deleted).unwrap();
    import_of("orphan").store(&project.data()).unwrap();
    drop(project);

    let all = ["old", "saved", "unsaved", "undone", "deleted", "orphan"];
    (0..3).for_each(|_| drop(scene.open()));
    assert_eq!(scene.has(all), [true; 6]);
    scene.open_on_two_days();
    assert_eq!(scene.has(all), [true, true, true, true, true, false]);
    fs::remove_dir_all(scene.path("home")).unwrap();
    scene.open_on_two_days();
    assert_eq!(scene.has(all), [false, true, false, false, false, false]);
}

#[test]
fn git_sees_all_that_was_ever_saved_and_no_more() {
    let (scene, all) = (Scene::new(), ["first", "second", "third", "fourth"]);
    let published = || all.map(|pixels| scene.data_file(pixels).exists());
    let mut project = scene.open();
    let painted = project.import(&import_of("old")).unwrap();
    all[..2].iter().for_each(|pixels| paint(&mut project, painted, pixels).unwrap());
    assert_eq!(published(), [false; 4]);
    assert_eq!(fs::read(scene.path("project/data/undo/.gitignore")).unwrap(), b"*\n");
    project.copy(painted).unwrap();
    assert_eq!(published(), [false, true, false, false]);
    project.save(painted).unwrap();
    for pixels in &all[2..] {
        paint(&mut project, painted, pixels).unwrap();
        project.save(painted).unwrap();
    }
    assert_eq!((published(), scene.has(all)), ([false, true, true, true], [true; 4]));

    // Without what git ignores, a saved version still comes back, and no other replaces it.
    fs::remove_dir_all(scene.path("project/data/undo")).unwrap();
    project.go_to(painted, 3).unwrap();
    project.save(painted).unwrap();
    let file = scene.path("project").join(project.entry(painted).unwrap().file());
    let saved = fs::read(&file).unwrap();
    project.go_to(painted, 1).unwrap();
    assert!(matches!(project.save(painted), Err(werkbank_store::Error::MissingData(_))));
    assert_eq!(fs::read(file).unwrap(), saved);
}

#[test]
fn saved_data_that_only_the_history_has_comes_back_on_opening_and_on_saving() {
    let scene = Scene::new();
    let mut project = scene.open();
    let painted = project.import(&import_of("old")).unwrap();
    paint(&mut project, painted, "saved").unwrap();
    project.save(painted).unwrap();
    let header = project.entry(painted).unwrap().header().clone();
    assert!(project.data().unpublished(&header).is_empty());
    fs::remove_file(scene.data_file("saved")).unwrap();
    assert_eq!(project.data().unpublished(&header), [&name("saved")].into());
    project.save(painted).unwrap();
    assert_eq!(fs::read(scene.data_file("saved")).unwrap(), b"saved");

    paint(&mut project, painted, "unsaved").unwrap();
    drop(project);
    fs::remove_file(scene.data_file("saved")).unwrap();
    scene.open();
    assert_eq!(fs::read(scene.data_file("saved")).unwrap(), b"saved");
    assert!(!scene.data_file("unsaved").exists());
}

#[test]
fn the_receiver_of_a_share_keeps_and_retires_data_as_if_it_had_painted() {
    let (scenes, all) = ([Scene::new(), Scene::new()], ["first", "second", "third"]);
    let [mut here, mut there] = scenes.each_ref().map(Scene::open);
    let painted = here.import(&import_of("old")).unwrap();
    share(&mut here, painted, &mut there).unwrap();
    let file = scenes[1].path("project/old.frd");
    let first_text = fs::read(&file).unwrap();
    let mut send = |pixels, there: &mut Project| {
        paint(&mut here, painted, pixels).unwrap();
        here.save(painted).unwrap();
        exchange([&mut here, there]);
    };
    all[..2].iter().for_each(|pixels| send(pixels, &mut there));
    let published = || all.map(|pixels| scenes[1].data_file(pixels).exists());
    assert_eq!(published(), [true, true, false]);

    // A branch from before takes the files away. The history has them still, and what is
    // offered stays out of git's sight until it is saved.
    drop(there);
    fs::write(&file, first_text).unwrap();
    all[..2].iter().for_each(|pixels| fs::remove_file(scenes[1].data_file(pixels)).unwrap());
    let records = scenes[1].path("project/shares").read_dir().unwrap().next().unwrap().unwrap();
    let records = records.path().read_dir().unwrap().map(|it| it.unwrap().path());
    let round = |it: &PathBuf| it.to_str().unwrap().rsplit('.').nth(1).unwrap().parse::<u32>();
    let mut rounds = Vec::from_iter(records.filter_map(|it| Some((round(&it).ok()?, it))));
    rounds.sort();
    rounds[1..].iter().for_each(|(_, record)| fs::remove_file(record).unwrap());
    let mut there = scenes[1].open();
    send("third", &mut there);
    assert_eq!((published(), scenes[1].has(all)), ([false; 3], [true; 3]));
    there.save(painted).unwrap();
    assert_eq!(published(), [false, false, true]);

    drop((here, there));
    for scene in &scenes {
        fs::remove_dir_all(scene.path("home")).unwrap();
        scene.open_on_two_days();
        assert_eq!(scene.has(all), [false, false, true]);
    }
}

#[test]
fn collection_spares_what_unreadable_files_name_and_what_others_wrote() {
    let scene = Scene::new();
    for pixels in ["merging", "edited", "orphan"] {
        import_of(pixels).store(&DataFolder::new(&scene.path("project"))).unwrap();
    }
    let conflict = format!("<<<<<<< ours\n[data]\npixels = \"{}\"\n=======\n", name("merging"));
    fs::write(scene.path("project/merging.frd"), conflict).unwrap();
    fs::write(scene.data_file("edited"), "retouched by hand").unwrap();
    fs::write(scene.path("project/data/notes.txt"), "mine").unwrap();
    scene.open_on_two_days();
    assert_eq!(scene.has(["merging", "edited", "orphan"]), [true, true, false]);
    assert!(scene.path("project/data/notes.txt").exists());
}

#[test]
fn a_copy_shares_the_file_and_another_project_gets_its_own() {
    let (scene, other) = (Scene::new(), Scene::new());
    let mut project = scene.open();
    let original = project.import(&import_of("red")).unwrap();
    let copy = project.copy(original).unwrap();
    other.open().data().copy_from(&project.data(), project.entry(copy).unwrap().header()).unwrap();
    assert_eq!(fs::read_dir(scene.path("project/data")).unwrap().count(), 1);
    assert_eq!(fs::read(other.data_file("red")).unwrap(), b"red");
}

#[test]
fn damage_is_found_on_reading_and_mended_by_importing_again() {
    let scene = Scene::new();
    let mut project = scene.open();
    project.import(&import_of("red")).unwrap();
    fs::write(scene.data_file("red"), "rod").unwrap();
    assert!(matches!(project.data().read(&name("red")), Err(Error::DamagedData(_))));
    assert!(matches!(project.data().write(&name("red"), b"blue"), Err(Error::DamagedData(_))));
    project.import(&import_of("red")).unwrap();
    assert_eq!(project.data().read(&name("red")).unwrap(), b"red");
}

#[test]
fn a_name_that_could_lead_out_is_refused() {
    let scene = Scene::new();
    let mut project = scene.open();
    let document = project.import(&import_of("red")).unwrap();
    let (file, good) = (scene.path("project/red.frd"), name("red").to_string());
    let text = fs::read_to_string(&file).unwrap();
    let absolute = scene.data_file("red").display().to_string();
    for bad in
        ["../x", "data/../../x", &format!("../{good}"), &format!("{good}/../../../x"), &absolute]
    {
        let patch = Patch::default().set(&["data", "pixels"], bad);
        assert!(project.apply(document, Action::new("Edit", patch)).is_err());
        fs::write(&file, text.replace(&good, bad)).unwrap();
        let error = werkbank_store::read_document(&file).unwrap_err().to_string();
        assert!(error.contains("red.frd:8:1: `data.pixels` must be a file inside"), "{error}");
    }
}

#[cfg(unix)]
#[test]
fn a_symbolic_link_out_is_neither_read_nor_written_nor_collected() {
    use std::os::unix::fs::symlink;
    let (scene, outside) = (Scene::new(), Scene::new());
    import_of("red").store(&outside.open().data()).unwrap();
    let data = DataFolder::new(&scene.path("project"));
    let assert_refused = || {
        assert!(matches!(data.read(&name("red")), Err(Error::LeadsOut(_))));
        assert!(matches!(scene.open().import(&import_of("red")), Err(Error::LeadsOut(_))));
        scene.open_on_two_days();
        assert_eq!(outside.has(["red"]), [true]);
    };
    symlink(outside.path("project/data"), scene.path("project/data")).unwrap();
    assert_refused();
    fs::remove_file(scene.path("project/data")).unwrap();
    fs::create_dir(scene.path("project/data")).unwrap();
    symlink(outside.data_file("red"), scene.data_file("red")).unwrap();
    assert_refused();
}
