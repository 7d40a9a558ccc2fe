//! The files that a model names, by the command and by dropping.

use std::fs;

use serde_json::json;
use werkbank_tests::Sandbox;
use werkbank_texture::Channel;

use crate::{assert_map, gltf, mesh_of, pixel, project};

/// A project, and a model in `kit/2024/props/crate` with a material for each of the pictures.
fn with_model(pictures: &[&str]) -> Sandbox {
    let (sandbox, pictures) = (project(), pictures.iter().enumerate());
    let faces = pictures.clone().map(|(at, _)| format!("usemtl m{at}\nf 1/1 2/1 3/1\n"));
    let start = "mtllib .\\CRATE.MTL\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n";
    sandbox.write("kit/2024/props/crate/crate.obj", start.to_owned() + &String::from_iter(faces));
    let materials = pictures.map(|(at, name)| format!("newmtl m{at}\nmap_Kd {name}\n"));
    sandbox.write("kit/2024/props/crate/crate.mtl", String::from_iter(materials));
    sandbox
}

const IMPORT: &str = "import art kit/2024/props/crate/crate.obj";

#[test]
fn named_files_are_found_listed_and_kept() {
    let names = ["..\\Maps\\Old Wood.PNG", "C:\\Users\\ada\\b.png", "/home/ada/c.png", "d%201.png"];
    let found = ["../maps/old wood.png", "b.png", "textures/c.png", "d 1.png"];
    let sandbox = with_model(&names);
    for (file, level) in found.iter().zip(1..) {
        sandbox.write(&format!("kit/2024/props/crate/{file}"), pixel(&[51 * level]));
    }
    let outcome = sandbox.run(IMPORT).succeeded();
    let taken = outcome.stderr.lines().map(|it| it.split_once("crate.obj: took ").expect(it).1);
    assert!(taken.eq(["crate.mtl"].into_iter().chain(found)), "{outcome:?}");
    assert!(!String::from_utf8(sandbox.read("art/crate.frd")).unwrap().contains("ada"));
    fs::remove_dir_all(sandbox.path("kit")).unwrap();
    sandbox.run("check art").succeeded();
    let mesh = mesh_of(&sandbox.path("art/crate.frd"));
    (0..4_u8).for_each(|at| {
        assert_map(&mesh, &format!("m{at}"), Channel::Color, &[0.2 * f32::from(at + 1); 3])
    });
}

#[test]
fn what_is_missing_far_away_or_no_picture_is_a_warning() {
    let sandbox = with_model(&["gone.png", "../../../far.png", "notes.png", "link.png"]);
    sandbox.write("kit/far.png", pixel(&[0]));
    sandbox.write("kit/2024/props/crate/notes.png", "These words are no picture of anything.");
    #[cfg(unix)]
    std::os::unix::fs::symlink("../../../far.png", sandbox.path("kit/2024/props/crate/link.png"))
        .unwrap();
    let outcome = sandbox.run(IMPORT).succeeded();
    let warnings = Vec::from_iter(outcome.stderr.lines().filter(|it| it.starts_with("warning: ")));
    let wanted = [
        "gone.png is missing",
        "far.png is missing",
        "notes.png is left out",
        "link.png is missing",
    ];
    assert!(
        warnings.len() == 4 && warnings.iter().zip(wanted).all(|(a, b)| a.contains(b)),
        "{outcome:?}"
    );
    assert_eq!(sandbox.names("art/data").len(), 2);
}

#[test]
fn a_buffer_beside_a_gltf_is_packed_with_it_and_must_be_there() {
    let (sandbox, file) = (project(), gltf::everything());
    let (bytes, mut json) = (file.bytes, file.json);
    json["buffers"] = json!([{ "uri": "my%20Numbers.dat", "byteLength": bytes.len() }]);
    sandbox.write("a.gltf", json.to_string());
    sandbox.run("import art a.gltf").failed_saying(&["a.gltf", "buffer 0", "is missing"]);
    sandbox.write("my numbers.dat", bytes.repeat(2));
    sandbox.run("import art a.gltf").failed_saying(&["buffer 0: it claims"]);
    sandbox.write("my numbers.dat", bytes);
    assert_eq!(
        sandbox.run("import art a.gltf").succeeded().stderr,
        "note: a.gltf: took my numbers.dat\n"
    );
    fs::remove_file(sandbox.path("my numbers.dat")).unwrap();
    assert_eq!(mesh_of(&sandbox.path("art/a.frd")).topology().face_count(), 1);
}

#[test]
fn a_dropped_model_or_picture_is_linked_into_the_open_mesh() {
    let sandbox = with_model(&["gone.png"]);
    sandbox.write("first.glb", gltf::everything().glb());
    sandbox.write("moss.png", pixel(&[0]));
    sandbox.run("import art first.glb").succeeded();
    let steps = "drop-file kit/2024/props/crate/crate.obj; dump; drop-file moss.png; key Ctrl+S";
    let screen = sandbox.drive("art/first.frd", steps);
    for text in
        ["Imported crate with crate.mtl into art, and linked it in first.", "gone.png is missing"]
    {
        assert!(screen.contains(text), "{screen}");
    }
    let document = String::from_utf8(sandbox.read("art/first.frd")).unwrap();
    assert_eq!(document.matches("kind = \"link\"").count(), 2, "{document}");
}

#[test]
fn only_buffers_that_are_read_are_taken_and_from_outside_the_folder_only_a_bin() {
    const NOTES: &str = "notes that are no part of any model.";
    let (sandbox, gltf::File { bytes, mut json }) = (project(), gltf::everything());
    sandbox.write("notes.txt", NOTES);
    sandbox.write("kit/props/spare.bin", NOTES);
    let unread = |uri| json!({ "uri": uri, "byteLength": NOTES.len() });
    let views = json["bufferViews"].as_array_mut().unwrap();
    views.iter_mut().for_each(|view| view["buffer"] = 1.into());
    views.push(json!({ "buffer": 0, "byteLength": NOTES.len() }));
    let idle = json!({ "bufferView": views.len() - 1, "componentType": 5121, "type": "SCALAR", "count": 4 });
    json["accessors"].as_array_mut().unwrap().push(idle);
    let mut import = |name: &str| {
        let own = json!({ "uri": format!("../{name}"), "byteLength": bytes.len() });
        json["buffers"] =
            json!([unread("../../notes.txt"), own, unread("spare.bin"), unread("gone.bin")]);
        sandbox.write(&format!("kit/{name}"), &bytes);
        sandbox.write("kit/props/a.gltf", json.to_string());
        sandbox.run("import art kit/props/a.gltf")
    };
    import("a.dat").failed_saying(&["buffer 1", "../a.dat is outside the model's folder"]);
    assert_eq!(import("a.bin").succeeded().stderr, "note: kit/props/a.gltf: took ../a.bin\n");
    for name in sandbox.names("art/data") {
        let stored = sandbox.read(&format!("art/data/{name}"));
        assert!(!String::from_utf8_lossy(&stored).contains(NOTES), "{name}");
    }
    assert_eq!(mesh_of(&sandbox.path("art/a.frd")).topology().face_count(), 1);
}
