//! Stored export settings, and the export of a project by them.

use std::fs;
use std::time::SystemTime;

use werkbank_store::{Home, Project, share};
use werkbank_tests::{Image, Sandbox};

const MANIFEST: &str = "out/.werkbank-export.json";

const NOISE: &str =
    "graph.root = 'a'\nop.a = { kind = 'texture.perlin', seed = 1 }\n[export]\nsize = 16";

/// Noise in `a`, which `b` blurs and the material `m` takes as its height.
fn project() -> Sandbox {
    let sandbox = Sandbox::with_texture(NOISE);
    let link =
        format!("links.a.guid = '{}'\nop.a = {{ kind = 'link', to = 'a' }}", Sandbox::guid(1));
    let blur = "graph.root = 'b'\nop.b = { kind = 'texture.blur', in.source = 'a' }";
    sandbox.write_texture(
        "art/sub/b.frd",
        2,
        &format!("{link}\n{blur}\n[export]\nsize = 8\nfolder = 'x/y'"),
    );
    let material = "graph.root = 'm'\nop.paint = { kind = 'texture.flat', color = [1, 0, 0, 1] }
        op.m = { kind = 'material.pbr', in.color = 'paint', in.height = 'a', resolution = [8, 8] }";
    sandbox.write_texture("art/m.frd", 3, &format!("{link}\n{material}"));
    edit(&sandbox, "art/m.frd", "'texture'\nobject = 'bitmap'", "'material'\nobject = 'material'");
    sandbox.write_texture("art/helper.frd", 4, "export.skip = true");
    sandbox
}

fn edit(sandbox: &Sandbox, file: &str, old: &str, new: &str) {
    let text = String::from_utf8(sandbox.read(file)).unwrap();
    assert!(text.contains(old), "{old} in {text}");
    sandbox.write(file, text.replace(old, new));
}

const FILES: [&str; 6] =
    ["a.png", "m_color.png", "m_height.png", "m_normal.png", "m_orm.png", "x/y/b.png"];

/// Exports the project. Gives what that said, and the files that it wrote.
fn export(sandbox: &Sandbox) -> (String, Vec<&'static str>) {
    let path = |file: &str| sandbox.path("out").join(file);
    let all = || FILES.into_iter().chain([".werkbank-export.json"]);
    for file in all().flat_map(|file| fs::File::options().write(true).open(path(file))) {
        file.set_modified(SystemTime::UNIX_EPOCH).unwrap();
    }
    let said = sandbox.run("export art -o out").succeeded().stdout;
    let is_new =
        |it: &&str| path(it).metadata().unwrap().modified().unwrap() != SystemTime::UNIX_EPOCH;
    assert_eq!(all().any(|it| is_new(&it)), FILES.iter().any(is_new), "the manifest");
    (said.trim().into(), FILES.into_iter().filter(is_new).collect())
}

#[test]
fn only_what_is_not_up_to_date_is_written() {
    let sandbox = project();
    assert_eq!(export(&sandbox), ("wrote 6 files".into(), FILES.into()));
    assert_eq!(Image::decode(&sandbox.read("out/x/y/b.png")).size, [8, 8]);
    assert_eq!(export(&sandbox), ("nothing to do, 6 files up to date".into(), vec![]));

    edit(&sandbox, "art/a.frd", "name = 'Texture 1'", "name = 'Renamed' # and a comment");
    assert!(export(&sandbox).1.is_empty());
    edit(&sandbox, "art/m.frd", "[1, 0, 0, 1]", "[0, 1, 0, 1]");
    assert_eq!(export(&sandbox), ("wrote 1 file, 5 up to date".into(), vec!["m_color.png"]));
    edit(&sandbox, "art/a.frd", "size = 16", "size = 16\ndepth = 16");
    assert_eq!(export(&sandbox).1, ["a.png"]);
    edit(&sandbox, "art/a.frd", "seed = 1", "seed = 2");
    assert_eq!(export(&sandbox).1, [&FILES[..1], &FILES[2..]].concat());

    let (whole, mut damaged) = (sandbox.read("out/a.png"), sandbox.read("out/a.png"));
    damaged[whole.len() / 2] ^= 1;
    sandbox.write("out/a.png", &damaged);
    fs::remove_file(sandbox.path("out/m_orm.png")).unwrap();
    sandbox.run("export art -o out").failed_saying(&["out/a.png", "--force"]);
    assert!(sandbox.read("out/a.png") == damaged && !sandbox.path("out/m_orm.png").exists());
    let said = sandbox.run("export art -o out --force").succeeded().stdout;
    assert_eq!(said.trim(), "wrote 2 files, 4 up to date");
    assert!(sandbox.read("out/a.png") == whole);

    edit(&sandbox, MANIFEST, "\"build\": \"", "\"build\": \"another ");
    assert_eq!(export(&sandbox).1, FILES);
}

#[test]
fn a_checkout_without_a_manifest_is_known_by_its_bytes() {
    let sandbox = project();
    export(&sandbox);
    sandbox.write(MANIFEST, "<<<<<<< HEAD");
    let said = sandbox.run("export art -o out").succeeded().stdout;
    assert_eq!(said.trim(), "nothing to do, 6 files up to date");
    edit(&sandbox, "art/m.frd", "[1, 0, 0, 1]", "[0, 1, 0, 1]");
    assert_eq!(export(&sandbox).1, ["m_color.png"]);
}

#[test]
fn one_document_replaces_only_its_own_files_unless_it_is_told_to() {
    let sandbox = project();
    sandbox.write_texture("art/other/a.frd", 5, &NOISE.replace("seed = 1", "seed = 2"));
    sandbox.run("export art/a.frd -o out").succeeded();
    sandbox.run("export art/a.frd -o out --size 8").succeeded();
    sandbox.run("export art/other/a.frd -o out").failed_saying(&["out/a.png", "--force"]);
    sandbox.run("export art -o out").failed_saying(&["would go there", "name or folder"]);
    sandbox.run("export art/other/a.frd -o out/a.png").succeeded();
    sandbox.run("export art/a.frd -o out").failed_saying(&["out/a.png"]);
    sandbox.run("export art/sub/b.frd -o out").succeeded();
    assert_eq!(sandbox.names("out/x/y"), ["b.png"]);
}

#[test]
fn the_window_keeps_theirs_and_writes_the_rest() {
    let sandbox = project();
    sandbox.write("art/export/m_color.png", "theirs");
    let dump = sandbox.drive("art/m.frd", "key Ctrl+Shift+E; key Enter; dump");
    assert!(dump.contains("Wrote 3 files, 1 kept"), "{dump}");
    assert_eq!(sandbox.read("art/export/m_color.png"), b"theirs");
}

#[test]
fn an_imported_picture_keeps_its_bits_and_its_proportions() {
    let sandbox = Sandbox::with_texture(NOISE);
    sandbox.run("export art/a.frd -o scan.png --size 32x16 --depth 16").succeeded();
    sandbox.run("import art scan.png").succeeded();
    sandbox.run("export art -o out").succeeded();
    assert!(sandbox.read("out/scan.png") == sandbox.read("scan.png"));
    sandbox.run("export art/scan.frd -o small --size 8").succeeded();
    assert_eq!(Image::decode(&sandbox.read("small/scan.png")).size, [8, 4]);
}

#[test]
fn a_compression_for_a_whole_project_costs_no_texture_its_blue() {
    let sandbox = Sandbox::with_texture("graph.root = 'a'\nop.a.kind = 'texture.flat'");
    sandbox.run("export art -o all --size 4 --compress bc5").succeeded();
    sandbox.run("export art/a.frd -o one --size 4 --compress bc5").succeeded();
    // DXGI's numbers for BC7 in sRGB, and for BC5.
    assert_eq!(["all/a.dds", "one/a.dds"].map(|it| sandbox.read(it)[128]), [99, 83]);
}

#[test]
fn a_dropped_picture_is_linked_in_the_open_material() {
    let sandbox = project();
    sandbox.run("export art/a.frd -o scan.png").succeeded();
    let before = sandbox.read("art/m.frd");
    sandbox.drive("art/m.frd", "drop-file scan.png; key Ctrl+S");
    let saved = String::from_utf8(sandbox.read("art/m.frd")).unwrap();
    assert!(saved.contains("to = \"scan\""), "{saved}");
    sandbox.drive("art/m.frd", "key Ctrl+Z; key Ctrl+S");
    assert!(sandbox.read("art/m.frd") == before);
}

#[test]
fn the_dialog_scores_the_compressions_as_the_command_does() {
    let sandbox = project();
    let dump = sandbox.drive("art/a.frd", "key Ctrl+E; click DDS; dump");
    let table = sandbox.run("compare art/a.frd --size 16").succeeded().stdout;
    assert_eq!(table.lines().count(), 6);
    for line in table.lines().skip(1) {
        let words = Vec::from_iter(line.split_whitespace());
        let score = format!("{} bytes, {}", words[1], words[3..].join(" "));
        assert!(
            dump.lines().any(|it| it.contains(words[0]) && it.contains(&score)),
            "{score} in {dump}"
        );
    }
}

#[test]
fn the_window_exports_the_moment_on_view_and_names_what_is_at_fault() {
    let formula =
        "graph.root = 'k3'\nexport.size = 1\n[op.k3]\nkind = 'texture.formula'\nname = 'Fade'";
    let sandbox = Sandbox::with_texture(&format!("{formula}\ncode = 'time / 10'"));
    sandbox.drive("art/a.frd", "click Time; type 2; key Enter; key Ctrl+Shift+E");
    assert_eq!(Image::decode(&sandbox.read("art/export/a.png")).samples(), [51]);

    let sandbox = Sandbox::with_texture(&format!("{formula}\ncode = '1 +'"));
    let dump = sandbox.drive("art/a.frd", "key Ctrl+E; dump");
    assert!(dump.contains("Texture 1, Fade: "), "{dump}");
}

#[test]
fn a_clash_or_a_fault_writes_nothing() {
    let sandbox = project();
    sandbox.write_texture("art/z.frd", 5, &format!("{NOISE}\nname = 'M_Color'"));
    let clash = ["out/M_Color.png", "both `m.frd color` and `z.frd`"];
    sandbox.run("export art -o out").failed_saying(&clash);
    sandbox.write_texture("art/z.frd", 5, &NOISE.replace("perlin", "perlim"));
    sandbox.run("export art -o out").failed_saying(&["art/z.frd:8:", "perlim"]);
    sandbox.write("art/z.frd", "[op");
    sandbox.run("export art -o out").failed_saying(&["art/z.frd:1:"]);
    sandbox.run("export art -o out --set a.seed=1").failed_saying(&["needs one document"]);
    assert!(!sandbox.path("out").exists());

    // The last file fails when all the others have been computed.
    sandbox.write_texture("art/z.frd", 5, NOISE);
    sandbox.write("out/z.png/inside", "");
    sandbox.write("out/a.png", "old");
    sandbox.run("export art -o out --force").failed_saying(&["out/z.png", "not a regular file"]);
    assert_eq!(sandbox.names("out"), ["a.png", "z.png"]);
    assert_eq!(sandbox.read("out/a.png"), b"old");
}

#[test]
fn check_and_export_name_the_line_of_a_wrong_setting() {
    let sandbox = Sandbox::with_texture(NOISE);
    for (setting, words) in [
        ("presett = 'godot'", "unknown export setting `presett`; did you mean `preset`?"),
        ("preset = 'blender'", "must be one of \"gltf\", \"godot\""),
        ("depth = 12", "`depth` must be 8 or 16"),
        ("height.size = 16385", "from 1 to 16384"),
        ("height = 3", "`export.height` must be a table"),
        ("normal.folder = 'x'", "unknown export setting `folder`"),
        ("format = 'gif'", "\"png\""),
        ("color = { format = 'png', compression = 'bc7' }", "needs the format dds"),
        ("name = '{doc}'", "has `{doc}`, which is none of {document}"),
        ("variants = ['Snow']", "there is no variant `Snow`"),
        ("marks = 'some'", "must be \"all\" or a list"),
        ("frames = [4, 4]", "has no frame"),
        ("frames = [0, 4000000000]", "the limit is 100000"),
        ("fps = nan", "`fps` must be a number"),
        ("folder = 'a/../..'", "must lie below"),
        ("folder = '..\\up'", "must lie below"),
        ("folder = '/top'", "must lie below"),
        ("folder = 'C:\\top'", "must lie below"),
    ] {
        sandbox.write_texture("art/a.frd", 1, &format!("{NOISE}\n{setting}"));
        let checked = sandbox.run("check art").stderr;
        assert!(checked.contains("art/a.frd:11:") && checked.contains(words), "{checked}");
        sandbox.run("export art -o out").failed_saying(&["art/a.frd:11:", words]);
    }
    assert_eq!(sandbox.names("."), ["art"]);
}

#[test]
fn unsafe_names_give_safe_files() {
    for (settings, file) in [
        ("name = 'CON'", "_CON.png"),
        ("name = 'lpt1.old'", "_lpt1.old.png"),
        ("name = 'a/b'", "a_b.png"),
        ("name = '../up'", "___up.png"),
        ("name = '..'", "__.png"),
        ("name = ''\nfolder = './.git/aux'", "_git/_aux/a.png"),
    ] {
        let sandbox = Sandbox::with_texture(&format!("{NOISE}\n{settings}"));
        sandbox.run("export art -o out").succeeded();
        assert!(sandbox.path("out").join(file).exists(), "{:?}", sandbox.names("out"));
        assert_eq!(sandbox.names("."), ["art", "out"]);
    }
}

#[cfg(unix)]
#[test]
fn no_symbolic_link_leads_a_file_out() {
    for (link, target) in [("out/x", "mine"), ("out/a.png", "mine/b.png"), (MANIFEST, "mine/b.png")]
    {
        let sandbox = project();
        sandbox.write("mine/b.png", "mine");
        fs::create_dir(sandbox.path("out")).unwrap();
        std::os::unix::fs::symlink(sandbox.path(target), sandbox.path(link)).unwrap();
        sandbox.run("export art -o out").failed_saying(&[link, "leads out"]);

        std::os::unix::fs::symlink(sandbox.path("mine"), sandbox.path("art/export")).unwrap();
        let dump = sandbox.drive("art/sub/b.frd", "key Ctrl+Shift+E; dump");
        assert!(dump.contains("leads out"), "{dump}");
        assert_eq!(sandbox.names("mine"), ["b.png"]);
        assert_eq!(sandbox.read("mine/b.png"), b"mine");
    }
}

#[test]
fn the_dialog_stores_its_settings_as_one_step_and_a_key_exports_again() {
    let sandbox = project();
    let before = sandbox.read("art/m.frd");
    let dump = sandbox.drive(
        "art/m.frd",
        "key Ctrl+E; type ~/game; click Godot; click 256; click normal; click '16 bits'; dump; \
         key Enter; key Ctrl+S",
    );
    for listed in ["m.tres", "m_normal.png", "256 × 256, 16 bits, new", "5 files"] {
        assert!(dump.contains(listed), "{listed} in {dump}");
    }
    let saved = String::from_utf8(sandbox.read("art/m.frd")).unwrap();
    let stored = "[export]\npreset = \"godot\"\nsize = 256\n\n[export.normal]\ndepth = 16\n";
    assert!(saved.contains(stored) && !saved.contains("game"), "{saved}");
    sandbox.run("export art/m.frd -o same").succeeded();
    for file in sandbox.exported("same") {
        assert!(sandbox.read(&format!("same/{file}")) == sandbox.read(&format!("game/{file}")));
    }

    fs::remove_file(sandbox.path("game/m_orm.png")).unwrap();
    let dump = sandbox.drive("art/m.frd", "key Ctrl+Shift+E; dump; key Ctrl+Z; key Ctrl+S");
    assert!(dump.contains("Wrote 1 file, 4 up to date in ~/game"), "{dump}");
    assert!(sandbox.read("art/m.frd") == before);
}

#[test]
fn the_window_exports_the_project_as_the_command_does() {
    let sandbox = project();
    let steps = "key Ctrl+1; click Export; type ../out; expect '6 files'; key Enter; dump";
    assert!(sandbox.drive("art", steps).contains("Wrote 6 files"));
    assert!(export(&sandbox).1.is_empty());
}

#[test]
fn a_document_keeps_its_files_when_its_share_is_broken_and_gets_no_others() {
    let sandbox = Sandbox::with_texture(&format!("{NOISE}\nname = 'a'"));
    sandbox.run("new other").succeeded();
    let open = |it| Project::open(&sandbox.path(it), &Home::at(&sandbox.path("home"))).unwrap();
    let share_and_break = |before_breaking: &[&str]| {
        let [mut art, mut other] = ["art", "other"].map(open);
        let document = art.document_at(&sandbox.path("art/a.frd")).unwrap();
        share(&mut art, document, &mut other).unwrap();
        before_breaking.iter().for_each(|command| _ = sandbox.run(command).succeeded());
        art.break_share(document).unwrap();
    };
    share_and_break(&["export art -o out", "export other/texture-1.frd -o theirs"]);
    sandbox.drive("art/a.frd", "key Ctrl+Shift+E");
    share_and_break(&[]);
    edit(&sandbox, "art/a.frd", "seed = 1", "seed = 2");
    sandbox.run("export art/a.frd -o new.png --size 16").succeeded();
    sandbox.run("export art -o out").succeeded();
    sandbox.drive("art/a.frd", "key Ctrl+Shift+E; expect-no Replace");
    for file in ["out/a.png", "art/export/a.png"] {
        assert!(sandbox.read(file) == sandbox.read("new.png"), "{file}");
    }

    for file in ["art/a.frd", "other/texture-1.frd"] {
        edit(&sandbox, file, "size = 16", "size = 8");
    }
    sandbox.run("export art -o theirs").failed_saying(&["theirs/a.png", "--force"]);
    sandbox.run("export other/texture-1.frd -o out").failed_saying(&["out/a.png", "--force"]);
    sandbox.write_texture("art/a.frd", 2, NOISE);
    sandbox.run("export art -o out").failed_saying(&["out/a.png", "--force"]);
}
