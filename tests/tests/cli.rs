//! `new`, `list`, `check` and `ops`, through the real executable.

use std::collections::HashSet;

use serde_json::{Value, json};
use werkbank_document::Guid;
use werkbank_store::{Home, Project};
use werkbank_tests::Sandbox;

const FLAT: &str = "graph.root = 'a'\n[op.a]\nkind = 'texture.flat'";

fn array(sandbox: &Sandbox, arguments: &str) -> Vec<Value> {
    serde_json::from_str(&sandbox.run(arguments).succeeded().stdout).unwrap()
}

#[test]
fn a_new_project_is_empty_sound_and_never_made_twice() {
    let sandbox = Sandbox::default();
    sandbox.run("new deep/Rocks").succeeded();
    let file = sandbox.read("deep/Rocks/project.frp");
    assert!(file.ends_with(b"name = \"Rocks\"\n"));
    assert_eq!(array(&sandbox, "list deep/Rocks --json"), [""; 0]);
    assert_eq!(
        sandbox.run("check deep/Rocks/project.frp").succeeded().stdout,
        "0 documents, no problems\n"
    );
    sandbox.run("new deep/Rocks --gallery").failed_saying(&["project.frp: already exists"]);
    assert_eq!(sandbox.names("deep/Rocks"), ["project.frp"]);
    assert_eq!(sandbox.read("deep/Rocks/project.frp"), file);
    sandbox.run("list deep").failed_saying(&["deep: not a project"]);
    sandbox.run("check absent").failed_saying(&["absent: cannot read"]);
}

#[test]
fn each_copy_of_the_gallery_has_its_own_guids_and_the_same_pictures() {
    let sandbox = Sandbox::default();
    let [first, second] = ["a", "b"].map(|project| {
        sandbox.run(&format!("new {project} --gallery")).succeeded();
        sandbox.run(&format!("check {project}")).succeeded();
        array(&sandbox, &format!("list {project} --json"))
    });
    assert!(first.len() >= 4);
    let guids: HashSet<_> = first.iter().chain(&second).map(|entry| &entry["guid"]).collect();
    assert_eq!(guids.len(), first.len() * 2);
    for entry in &first {
        let file = entry["file"].as_str().unwrap();
        let output = if entry["object"] == "mesh" { "it.glb" } else { "it.png" };
        let [a, b] = ["a", "b"].map(|project| {
            let path = format!("{project}/{output}");
            sandbox.run(&format!("export {project}/{file} --size 32 -o {path}")).succeeded();
            sandbox.read(&path)
        });
        assert!(a == b, "{file}");
    }
}

#[test]
fn list_shows_what_opens_and_warns_of_the_rest() {
    let sandbox = Sandbox::default();
    sandbox.run("new p").succeeded();
    let (guid, name) = (Sandbox::guid(1), r#""Two\nlines \u001b[2J\"""#);
    let header =
        format!("format = 7\nguid = '{guid}'\nname = {name}\napp = 'tracker'\nobject = 'sound'");
    sandbox.write("p/sub/song.frd", header);
    sandbox.write("p/broken.frd", "?");
    let expected = json!({
        "file": "sub/song.frd", "guid": guid, "name": "Two\nlines \u{1b}[2J\"", "app": "tracker", "object": "sound"
    });
    assert_eq!(array(&sandbox, "list p --json"), [expected]);
    let plain = sandbox.run("list p").succeeded();
    assert_eq!(
        plain.stdout,
        format!("sub/song.frd  tracker  sound  {guid}  Two\\nlines \\u{{1b}}[2J\"\n")
    );
    assert!(plain.stderr.starts_with("warning: p/broken.frd:1:"), "{plain:?}");
}

#[test]
fn check_reports_every_problem_once() {
    let sandbox = Sandbox::default();
    sandbox.write("p/project.frp", "format = 1\nguid = 'none'\n");
    sandbox.write("p/broken.frd", [0xff, 0xfe, b'f', 0]);
    sandbox.write_texture("p/flat.frd", 1, FLAT);
    sandbox.write_texture("p/flat (copy).frd", 1, FLAT);
    let spares = "colour = 1\n[op.b]\nkind = 'texture.formula'\ncode = '1 +'
        [op.c]\nkind = 'texture.blur'\nin.source = 'b'\n[op.d]\nkind = 'texture.blur'";
    sandbox.write_texture("p/spares.frd", 2, &format!("{FLAT}\n{spares}"));
    let outcome = sandbox.run("check p");
    let expected = [
        "p/project.frp:2:1: `guid` must be a GUID",
        "p/broken.frd:1:1: this is not UTF-8",
        "p/flat (copy).frd: has the same GUID as p/flat.frd",
        "p/spares.frd:10:1: operator `a`: unknown parameter `colour`; did you mean `color`?",
        "p/spares.frd:13:1: operator `b`: ",
        "p/spares.frd:17:5: operator `d`: the input `source` is not connected",
        "found 6 problems",
    ];
    assert_eq!((outcome.status, outcome.stderr.lines().count()), (Some(1), 7), "{outcome:?}");
    for (line, start) in outcome.stderr.lines().zip(expected) {
        assert!(line.starts_with(&format!("error: {start}")), "{line}");
    }
}

#[test]
fn commands_read_the_saved_file_and_say_when_there_is_newer_work() {
    let sandbox = Sandbox::default();
    sandbox.run("new p").succeeded();
    sandbox.write_texture("p/edited.frd", 1, FLAT);
    sandbox.write_texture("p/other.frd", 2, FLAT);
    let edited = Guid::parse(&Sandbox::guid(1)).unwrap();
    let mut project = Project::open(&sandbox.path("p"), &Home::at(&sandbox.path("home"))).unwrap();
    project.rename(edited, "Unsaved").unwrap();
    let stderr = |arguments| sandbox.run(arguments).succeeded().stderr;
    let commands = ["export p/edited.frd --size 1 -o out.png", "check p", "list p"];
    let note = "note: p/edited.frd has newer unsaved work; using the saved file\n";
    assert_eq!(commands.map(stderr), [note; 3]);
    assert_eq!(stderr("export p/other.frd --size 1 -o out.png"), "");
    assert_eq!(array(&sandbox, "list p --json")[0]["name"], "Texture 1");
    project.save(edited).unwrap();
    assert_eq!(commands.map(stderr), [""; 3]);
    assert_eq!(sandbox.names("p"), ["edited.frd", "other.frd", "project.frp"]);
}

#[test]
fn a_document_written_from_ops_alone_passes_check() {
    let sandbox = Sandbox::default();
    sandbox.run("new p").succeeded();
    let operators = array(&sandbox, "ops --json");
    let plain = sandbox.run("ops").succeeded().stdout;
    assert!(operators.len() >= 12);
    let mut body = format!("{FLAT}\n[op.even]\nkind = 'material.pbr'\n");
    body += "[op.ball]\nkind = 'mesh.sphere'\n[op.rig]\nkind = 'mesh.bones'\nin.source = 'ball'\n";
    body +=
        "[op.thing]\nkind = 'scene.mesh'\nin.mesh = 'ball'\n[op.jet]\nkind = 'particles.source'\n";
    body += "[op.slot]\nkind = 'texture.upload'\nin.source = 'a'\n";
    // These name an entry of the header or two groups of faces, for which there is no default.
    let needy = ["link", "texture.code", "texture.picture", "mesh.import", "mesh.merge"];
    let linking =
        ["material.shader", "effect.shader", "scene.ray_marcher", "scene.upm", "scene.upm_texture"];
    let stands_alone = |kind| !needy.contains(&kind) && !linking.contains(&kind);
    for operator in operators.iter().filter(|it| stands_alone(it["kind"].as_str().unwrap())) {
        let kind = &operator["kind"];
        assert!(plain.contains(kind.as_str().unwrap()));
        let is_texture = kind.as_str().unwrap().starts_with("texture.") && kind != "texture.upload";
        assert!(operator["outputs"][0]["type"] == "bitmap" || !is_texture);
        body += &format!("\n[op.{kind}]\nkind = {kind}\n");
        let inputs = operator["inputs"].as_array().unwrap().iter();
        let required = inputs.filter(|input| input["optional"] == false);
        let source = |input: &Value| match input["type"].as_str() {
            Some("material") => "even",
            Some("mesh") => "rig",
            Some("scene") => "thing",
            Some("particles") => "jet",
            Some("texture") => "slot",
            _ => "a",
        };
        body.extend(required.map(|it| format!("in.{} = '{}'\n", it["name"], source(it))));
        let parameters = operator["params"].as_array().unwrap().iter();
        body.extend(parameters.map(|it| format!("{} = {}\n", it["name"], it["default"])));
    }
    sandbox.write_texture("p/all.frd", 1, &body);
    sandbox.run("check p").succeeded();

    let blur = operators.iter().find(|operator| operator["kind"] == "texture.blur").unwrap();
    let radius = ["name", "type", "min", "max"].map(|key| blur["params"][0][key].clone());
    assert_eq!(radius, [json!("radius"), json!("float"), json!(0), json!(0.5)]);
}

#[test]
fn anything_in_a_project_names_it() {
    let sandbox = Sandbox::default();
    sandbox.run("new p").succeeded();
    sandbox.write_texture("p/sub/flat.frd", 1, FLAT);
    for path in ["p/sub/flat.frd", "p/sub", "p/project.frp"] {
        let outcome = sandbox.run(&format!("check {path}")).succeeded();
        assert_eq!(outcome.stdout, "1 document, no problems\n");
        assert_eq!(array(&sandbox, &format!("list {path} --json"))[0]["file"], "sub/flat.frd");
    }
    sandbox.run("check p/typo.frd").failed_saying(&["p/typo.frd: cannot read"]);
    sandbox.write_texture("loose.frd", 2, FLAT);
    sandbox.run("check loose.frd").failed_saying(&["loose.frd: this is in no project"]);
}

#[test]
fn a_copied_file_is_not_opened_as_its_original() {
    let sandbox = Sandbox::default();
    sandbox.run("new p").succeeded();
    sandbox.write_texture("p/flat.frd", 1, FLAT);
    sandbox.write_texture("p/flat-copy.frd", 1, FLAT);
    sandbox.write("steps", "");
    sandbox.run("drive steps p/flat.frd").succeeded();
    let reason = ["p/flat-copy.frd: has the same GUID as", "p/flat.frd;"];
    sandbox.run("drive steps p/flat-copy.frd").failed_saying(&reason);
}
