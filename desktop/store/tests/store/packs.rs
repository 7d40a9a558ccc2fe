//! Projects as zip files, well made or not.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use werkbank_document::DataName;
use werkbank_store::{DataFolder, Error, Project, is_pack, pack, unpack, unpack_beside};
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::checkout::{CLOUDS, Checkout, clouds, seed_of};

fn at(checkout: &Checkout, name: &str) -> PathBuf {
    checkout.folder.path().join(name)
}

fn names(folder: &Path) -> Vec<String> {
    let names = fs::read_dir(folder).unwrap().map(|it| it.unwrap().file_name().into_string());
    let mut names: Vec<_> = names.map(Result::unwrap).collect();
    names.sort();
    names
}

/// Writes `in.zip`. A name ending in `/` is a folder, and one in `@` a symbolic link.
fn zip_of(checkout: &Checkout, entries: &[&str]) -> PathBuf {
    let (path, options) = (at(checkout, "in.zip"), SimpleFileOptions::DEFAULT);
    let mut zip = ZipWriter::new(File::create(&path).unwrap());
    for &name in entries {
        if name.ends_with('/') {
            zip.add_directory(name, options).unwrap();
        } else if let Some(name) = name.strip_suffix('@') {
            zip.add_symlink(name, "..", options).unwrap();
        } else {
            let file = if name.ends_with(".frp") { "project.frp" } else { "clouds.frd" };
            zip.start_file(name, options).unwrap();
            zip.write_all(checkout.read(file).as_bytes()).unwrap();
        }
    }
    zip.finish().unwrap();
    path
}

#[track_caller]
fn assert_refused(checkout: &Checkout, file: &Path, cause: &str) {
    let before = names(checkout.folder.path());
    let error = unpack(file, &at(checkout, "out")).unwrap_err().to_string();
    assert!(error.contains(cause) && error.contains("in.zip"), "{cause} in {error}");
    assert_eq!(names(checkout.folder.path()), before);
}

#[test]
fn a_pack_holds_the_project_alone_and_opens_again() {
    let checkout = Checkout::new();
    let (data, [used, unused]) =
        (DataFolder::new(&checkout.root), [b"used", b"idle"].map(|it| DataName::of(it, "png")));
    data.write(&used, b"used").and(data.write(&unused, b"idle")).unwrap();
    let picture = CLOUDS.replace("7cc8", "0000") + &format!("[data]\r\nit = '{}'", used.file());
    checkout.write("Bilder/größe.frd", &picture);
    checkout.write(".git/config", "secret");
    checkout.write("notes.txt", "private");
    let file = at(&checkout, "rocks.zip");
    pack(&checkout.root, &file).unwrap();
    assert!(
        is_pack(&file) && !is_pack(&checkout.root) && !is_pack(&checkout.root.join("notes.txt"))
    );
    let archive = ZipArchive::new(File::open(&file).unwrap()).unwrap();
    let listed: Vec<_> = archive.file_names().map(Result::unwrap).collect();
    assert_eq!(listed, ["project.frp", "Bilder/größe.frd", "clouds.frd", used.file()]);

    let folders = [(); 2].map(|()| unpack_beside(&file).unwrap());
    assert_eq!(folders, ["rocks", "rocks-2"].map(|name| at(&checkout, name)));
    assert!(matches!(unpack(&file, &checkout.root), Err(Error::Exists(_))));
    assert_eq!(fs::read_to_string(folders[0].join("Bilder/größe.frd")).unwrap(), picture);
    assert_eq!(
        Project::open(&folders[0], &checkout.home).unwrap().data().read(&used).unwrap(),
        b"used"
    );
    pack(&folders[1], &at(&checkout, "again.zip")).unwrap();
    assert_eq!(fs::read(at(&checkout, "again.zip")).unwrap(), fs::read(file).unwrap());
}

#[test]
fn a_project_that_is_not_whole_is_not_packed() {
    let missing = format!("[data]\nit = '{}'", DataName::of(b"lost", "png").file());
    let other = CLOUDS.replace("7cc8", "0000");
    for (file, text, cause) in [
        ("broken.frd", "<<<<<<< HEAD\n".into(), "broken.frd:1"),
        ("picture.frd", other.clone() + &missing, ".png"),
        ("picture.frd", other.clone() + "[data]\nit = '../x'", "data.it"),
        ("nul.frd", other, "every system"),
    ] {
        let checkout = Checkout::new();
        checkout.write(file, &text);
        let error = pack(&checkout.root, &at(&checkout, "out.zip")).unwrap_err().to_string();
        assert!(error.contains(cause), "{cause} in {error}");
        assert_eq!(names(checkout.folder.path()), ["project"]);
    }
    let checkout = Checkout::new();
    pack(&checkout.root, &checkout.root.join("clouds.frd")).unwrap_err();
    assert_eq!(checkout.read("clouds.frd"), CLOUDS);
}

#[test]
fn a_project_that_another_program_zipped_opens() {
    for entries in [
        &[
            "Rocks/",
            "Rocks/project.frp",
            "Rocks/a.frd",
            "Rocks/.DS_Store",
            "__MACOSX/Rocks/._a.frd",
        ][..],
        &["./project.frp", "./a.frd", "__MACOSX/project.frp", ".git/hooks/post-checkout"],
        &["x\\Rocks\\project.frp", "x\\Rocks\\a.frd", "x\\readme.txt"],
    ] {
        let checkout = Checkout::new();
        let folder = unpack_beside(&zip_of(&checkout, entries)).unwrap();
        assert_eq!(names(&folder), ["a.frd", "project.frp"]);
        assert_eq!(seed_of(&Project::open(&folder, &checkout.home).unwrap(), clouds()), 0);
    }
}

#[test]
fn names_that_lead_out_or_collide_are_refused_and_leave_nothing() {
    let checkout = Checkout::new();
    let absolute = at(&checkout, "x").display().to_string();
    for (entries, cause) in [
        (&["../x"][..], "`../x` leads out"),
        (&["a/../../x.frd"], "leads out"),
        (&["..\\x"], "leads out"),
        (&[&*absolute], "leads out"),
        (&["C:\\x.frd"], "leads out"),
        (&["up@", "up/x"], "`up` is a symbolic link"),
        (&["a.frd", "A.frd"], "ignores case"),
        (&["a/x.frd", "A/y.frd"], "ignores case"),
        (&["a", "a/y.frd"], "ignores case"),
        (&["a.frd", "./a.frd"], "ignores case"),
        (&["ä.frd", "A\u{308}.frd"], "ignores case"),
        (&["a.frd:stream"], "every system"),
        (&["COM1.frd"], "every system"),
    ] {
        assert_refused(&checkout, &zip_of(&checkout, &[&["project.frp"], entries].concat()), cause);
    }
    assert_refused(&checkout, &zip_of(&checkout, &["a.frd"]), "no project.frp");
    let two = zip_of(&checkout, &["a/project.frp", "b/project.frp"]);
    assert_refused(&checkout, &two, "more than one project");
}

#[test]
fn damage_and_false_sizes_are_refused_and_leave_nothing() {
    let checkout = Checkout::new();
    let file = zip_of(&checkout, &["project.frp", "a.frd", "b.frd"]);
    let whole = fs::read(&file).unwrap();
    let directory: Vec<_> =
        (0..whole.len()).filter(|&at| whole[at..].starts_with(b"PK\x01\x02")).collect();
    // In the directory, an entry has its checksum at 16 and its size at 24.
    for (offset, number, cause) in
        [(24, 0xf000_0000u32, "4 GB"), (24, 9, "a.frd"), (16, 1, "a.frd")]
    {
        let mut bytes = whole.clone();
        for entry in &directory[1..] {
            bytes[entry + offset..][..4].copy_from_slice(&number.to_le_bytes());
        }
        fs::write(&file, bytes).unwrap();
        assert_refused(&checkout, &file, cause);
    }
    for length in (0..whole.len()).step_by(37) {
        fs::write(&file, &whole[..length]).unwrap();
        assert_refused(&checkout, &file, "not a readable zip file");
    }
}
