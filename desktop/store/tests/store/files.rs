//! Which files make up a project, and what new ones are called.

use werkbank_store::{Error, Folder, create_project};

use crate::checkout::{CLOUDS, Checkout, clouds};

fn another(first_digits: &str) -> String {
    CLOUDS.replace("7cc89bc9", first_digits)
}

#[test]
fn bad_files_are_listed_and_all_others_open() {
    let checkout = Checkout::new();
    let user = another("00000001").replace("texture\"", "future\"");
    checkout.write("deep/er/User.FRD", &format!("{user}[links]\nc.guid = '{}'\n", clouds()));
    checkout.write("broken.frd", "format = 1\nname = oops\n");
    checkout.write("a copy of clouds.frd", CLOUDS);
    checkout.write(".git/old.frd", "not looked at");
    checkout.write("._clouds.frd", "not looked at");
    create_project(&checkout.root.join("nested"), "Nested", &[]).unwrap();
    checkout.write("nested/theirs.frd", &another("00000002"));

    let project = checkout.open();
    let files: Vec<_> = project.entries().iter().map(|entry| entry.file()).collect();
    assert_eq!(files, ["clouds.frd", "deep/er/User.FRD"]);
    assert_eq!(project.users(clouds())[0].header().app, "future");
    let [(_, copy), (_, broken)] = project.rejected() else { panic!("{:?}", project.rejected()) };
    assert!(matches!(copy, Error::SameGuid { other, .. } if other.ends_with("clouds.frd")));
    assert!(broken.to_string().contains("broken.frd:2:8: "), "{broken}");
}

#[test]
fn any_name_gets_a_safe_file_of_its_own() {
    let checkout = Checkout::new();
    checkout.write("Rock.frd", "taken, though broken");
    let mut project = checkout.open();
    let long = "石".repeat(300);
    for (name, file) in [
        ("CON", "con-document.frd"),
        ("com1", "com1-document.frd"),
        ("a/b", "a-b.frd"),
        ("..", "untitled.frd"),
        ("rock", "rock-2.frd"),
        ("ROCK", "rock-3.frd"),
        ("\"\n[x]", "x.frd"),
        (&long, &format!("{}.frd", "石".repeat(26))),
    ] {
        let guid = project.create_document(name, "texture", "bitmap", "").unwrap();
        let reread = Folder::read(&checkout.root).snapshot();
        let source = reread.get(guid).unwrap();
        assert_eq!((&*source.file, &*source.document.header().name), (file, name));
    }
}

#[test]
fn a_project_is_not_made_over_another() {
    let checkout = Checkout::new();
    let before = checkout.read("project.frp");
    assert!(matches!(create_project(&checkout.root, "Again", &[]), Err(Error::Exists(_))));
    assert_eq!(checkout.read("project.frp"), before);
}

#[cfg(unix)]
#[test]
fn no_symbolic_link_leads_out() {
    use std::fs;
    use std::os::unix::fs::symlink;

    let checkout = Checkout::new();
    let outside = checkout.folder.path().join("outside.frd");
    fs::write(&outside, another("00000001")).unwrap();
    symlink(&outside, checkout.root.join("file.frd")).unwrap();
    symlink("..", checkout.root.join("folder")).unwrap();
    let mut project = checkout.open();
    assert_eq!(project.entries().len(), 1);
    assert!(matches!(project.rejected(), [(_, Error::LeadsOut(_))]));

    project.rename(clouds(), "Mist").unwrap();
    fs::rename(checkout.root.join("clouds.frd"), &outside).unwrap();
    symlink(&outside, checkout.root.join("clouds.frd")).unwrap();
    assert!(matches!(project.save(clouds()), Err(Error::LeadsOut(_))));
    assert_eq!(fs::read_to_string(outside).unwrap(), CLOUDS);
}

#[test]
fn a_copied_file_is_reported_until_it_is_made_unique() {
    let checkout = Checkout::new();
    let mut project = checkout.open();
    // By its name alone, this one would count as the original.
    checkout.write("a.frd", CLOUDS);
    checkout.write("clouds.bak", CLOUDS);
    assert!(project.refresh());
    assert_eq!(project.document_at(&checkout.root.join("clouds.frd")).unwrap(), clouds());
    for copy in ["a.frd", "clouds.bak"] {
        let outcome = project.document_at(&checkout.root.join(copy));
        assert!(matches!(outcome, Err(Error::SameGuid { .. })));
    }
    assert!(matches!(project.make_unique("clouds.frd"), Err(Error::NotACopy(_))));
    let fresh = project.make_unique("a.frd").unwrap();
    assert_eq!((project.entry(fresh).unwrap().file(), project.rejected().len()), ("a.frd", 0));
    assert_eq!(checkout.read("a.frd"), CLOUDS.replace(&clouds().to_string(), &fresh.to_string()));
    assert_eq!(checkout.read("clouds.frd"), CLOUDS);
}
