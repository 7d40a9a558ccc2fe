//! Projects, documents, history and tools on the desktop, through `werkbank drive`.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use werkbank_tests::{Image, Sandbox};

const NOISE: &str = "[graph]\nroot = 'noise'\n\n[op.noise]\nkind = 'texture.perlin'\nseed = 1";

/// The project `art`: "Texture 1" in `a.frd`, and "Texture 2" in `b.frd`, which blurs it.
fn project() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.run("new art").succeeded();
    sandbox.write_texture("art/a.frd", 1, NOISE);
    let link = format!("[links]\na.guid = '{}'\n[graph]\nroot = 'soft'", Sandbox::guid(1));
    let operators =
        "[op.a]\nkind = 'link'\nto = 'a'\n[op.soft]\nkind = 'texture.blur'\nin.source = 'a'";
    sandbox.write_texture("art/b.frd", 2, &format!("{link}\n{operators}"));
    sandbox
}

fn text(sandbox: &Sandbox, file: &str) -> String {
    String::from_utf8(sandbox.read(file)).unwrap()
}

fn set(parameter: &str, value: impl std::fmt::Display) -> String {
    format!("click {parameter}; type {value}; key Enter")
}

fn picture(sandbox: &Sandbox, document: &str) -> Vec<u8> {
    sandbox.run(&format!("export {document} -o out.png --size 32x32")).succeeded();
    sandbox.read("out.png")
}

#[test]
fn projects_are_made_opened_closed_remembered_and_trashed() {
    let sandbox = project();
    sandbox.drive(
        "",
        "key Ctrl+1; click 'New project'; type Moss; key Enter; expect '0 documents'; \
         key Ctrl+O; type ar; key Enter; expect 'Texture 1'; click Projects; expect '3 projects, 3 open'; \
         click Gallery; click Close; expect Gallery Closed role=item",
    );
    sandbox.drive(
        "",
        "expect 'Texture 2'; key Ctrl+1; expect art Current role=item; expect Moss Open role=item; \
         click art; click Delete; key Escape; click Delete; click 'Move to trash'; expect '2 projects, 1 open'; \
         click Gallery; click Forget; click Moss; click Close; expect Documents disabled",
    );
    assert!(!sandbox.path("art").exists() && sandbox.path("home/data/gallery").exists());
    assert_eq!(sandbox.names("share/Trash/files/art"), ["a.frd", "b.frd", "project.frp"]);
    fs::remove_dir_all(sandbox.path("home/data/Moss")).unwrap();
    sandbox.drive("", "expect Moss Missing role=item; expect Open disabled");
}

#[test]
fn closing_lists_what_is_unsaved_and_keeps_or_saves_it() {
    let sandbox = project();
    let dump = sandbox
        .drive("art/a.frd", &format!("{}; close; dump; click 'Keep for later'", set("Seed", 5)));
    assert!(
        dump.contains("Not saved: Texture 1.") && text(&sandbox, "art/a.frd").contains("seed = 1")
    );
    sandbox.drive("art", "key Ctrl+1; click Close; click 'Save all'; expect art Closed role=item");
    assert!(text(&sandbox, "art/a.frd").contains("seed = 5"));
}

#[test]
fn a_deletion_says_what_links_there_and_can_be_taken_back_even_after_a_restart() {
    let sandbox = project();
    let original = text(&sandbox, "art/a.frd");
    let dump =
        sandbox.drive("art", "key Delete; key Enter; key Ctrl+Z; expect '2 documents'; key Delete; dump; key Enter; expect Problem");
    assert!(dump.contains("It is used by Texture 2") && !sandbox.path("art/a.frd").exists());
    sandbox.drive(
        "art",
        "key Ctrl+Z; expect '1 document'; click Deleted; key Enter; expect 'Used by' 'Texture 2'; \
         right-click 'Texture 2' role=item; click Delete role=menu-item",
    );
    assert_eq!(text(&sandbox, "art/a.frd"), original);
    sandbox.drive(
        "art",
        "click Deleted; key Enter; key Ctrl+D; expect '3 documents'; expect-no Deleted",
    );
    sandbox.run("check art").succeeded();
}

#[test]
fn a_label_takes_several_documents_back_in_one_step() {
    let sandbox = project();
    let (seed, radius) = (set("Seed", 7), set("Radius", 0.05));
    sandbox.drive(
        "art/a.frd",
        &format!("{}; key Ctrl+L; type good; key Enter; {seed}", set("Seed", 3)),
    );
    sandbox.drive("art/b.frd", &format!("{radius}; key Ctrl+S; key F1; click 'Label: good'"));
    sandbox.drive("art/a.frd", "expect Seed 3; key Ctrl+Z; expect Seed 7");
    sandbox.drive(
        "art/b.frd",
        "expect Radius 0.0500; key F1; right-click 'Label: good'; click 'Remove the label'; \
         key Enter; expect-no 'Label: good'",
    );
}

#[test]
fn the_history_is_clicked_and_earlier_saves_come_back() {
    let sandbox = project();
    let saves = [2, 3, 4].map(|seed| format!("{}; key Ctrl+S", set("Seed", seed))).join("; ");
    sandbox.drive(
        "art/a.frd",
        &format!(
            "{saves}; key F1; click 'Perlin: seed 2'; expect 'Perlin: seed 3' undone; key F1; expect Seed 2; {}; key Ctrl+S",
            set("Seed", 9)
        ),
    );
    sandbox.drive("art", "expect-no 'Perlin: seed 4'; click Versions; key Enter; click Open; expect Seed 4; key Ctrl+Z; expect Seed 9");
}

#[test]
fn a_file_that_changed_under_unsaved_work_offers_both_versions() {
    let sandbox = project();
    sandbox.drive("art/a.frd", &set("Seed", 5));
    sandbox.write_texture("art/a.frd", 1, &NOISE.replace("seed = 1", "seed = 8"));
    sandbox.drive("art/a.frd", "expect Seed 8; key F1; expect 'Texture 1 (my version)'");
    sandbox.drive("art", "click 'Keep mine'; expect '2 documents, 1 with unsaved changes'; click Open; expect Seed 5");
}

#[test]
fn a_shared_document_follows_saves_until_the_share_is_broken() {
    let sandbox = project();
    sandbox.run("new game").succeeded();
    sandbox.drive("game", "key Ctrl+O; type art; key Enter; expect Share disabled; key Ctrl+1; click game; click Secondary");
    sandbox.drive("", "click 'Texture 2'; click Share; expect 'Shared with' game");
    assert!(picture(&sandbox, "game/texture-2.frd") == picture(&sandbox, "art/b.frd"));
    sandbox.drive("art/a.frd", &format!("{}; key Ctrl+S", set("Seed", 5)));
    assert!(text(&sandbox, "game/texture-1.frd").contains("seed = 1"));
    sandbox.drive("art", "key Ctrl+1; click game; click Secondary");
    assert!(text(&sandbox, "game/texture-1.frd").contains("seed = 5"));
    sandbox.drive(
        "",
        &format!("click 'Break share'; click Open; {}; key Ctrl+Shift+S", set("Seed", 6)),
    );
    assert!(text(&sandbox, "game/texture-1.frd").contains("seed = 5"));
    ["art", "game"]
        .iter()
        .for_each(|project| _ = sandbox.run(&format!("check {project}")).succeeded());
}

#[test]
fn a_moved_operator_leaves_a_link_and_the_same_picture() {
    let sandbox = project();
    let before = picture(&sandbox, "art/a.frd");
    sandbox.drive(
        "art/a.frd",
        "click Move; key Enter; type Grain; key Enter; expect Grain 'linked document' role=item; key Ctrl+S",
    );
    assert!(
        text(&sandbox, "art/grain.frd").contains("texture.perlin")
            && picture(&sandbox, "art/a.frd") == before
    );
}

fn make_read_only(sandbox: &Sandbox, file: &str) {
    let mut permissions = fs::metadata(sandbox.path(file)).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(sandbox.path(file), permissions).unwrap();
}

#[test]
fn one_file_that_cannot_be_saved_does_not_stop_the_others() {
    let sandbox = project();
    sandbox.drive("art/a.frd", &set("Seed", 5));
    sandbox.drive("art/b.frd", &set("Radius", 0.05));
    make_read_only(&sandbox, "art/a.frd");
    assert!(
        sandbox.drive("art", "key Ctrl+Shift+S; dump").contains("a.frd: the file is read-only")
    );
    assert!(text(&sandbox, "art/b.frd").contains("radius = 0.05"));
}

#[test]
fn nothing_that_is_in_use_is_replaced_swallowed_or_trashed() {
    let sandbox = project();
    sandbox.write("paint.psd", "layers");
    let inner = sandbox.path("art/wood").display().to_string();
    sandbox.drive(
        "art",
        &format!(
            "key Ctrl+1; click Pack; type paint.psd; key Enter; key Enter; expect Notice; \
             key Ctrl+N; type '{inner}'; key Enter; expect Notice; expect '1 project, 1 open'"
        ),
    );
    assert_eq!(text(&sandbox, "paint.psd"), "layers");
    let (mut other, mut lines) = start(&sandbox, "art", &["dump"; 5000].join("; "));
    lines.next().unwrap();
    let dump = sandbox.drive("art", "expect Read-only; key Ctrl+1; click Delete; dump");
    other.kill().and_then(|()| other.wait()).unwrap();
    assert!(dump.contains("Another Werkbank has this project open."), "{dump}");
}

#[test]
fn a_read_only_file_is_shown_locked_and_left_alone() {
    let sandbox = project();
    make_read_only(&sandbox, "art/a.frd");
    let edit = set("Seed", 5);
    sandbox.drive(
        "art",
        &format!(
            "expect 'Texture 1' locked role=item; expect Delete disabled; key Enter; expect Read-only; {edit}; expect Seed 1; \
             key F1; double-click 'Texture 2'; click Move; click 'Texture 1' role=option; expect Notice; expect Save disabled"
        ),
    );
}

#[test]
fn dropped_files_are_imported_or_opened() {
    let sandbox = project();
    sandbox.run("export art/a.frd -o rock.png --size 48x16 --depth 16").succeeded();
    sandbox.write("notes.png", "no picture");
    let dump = sandbox.drive(
        "art",
        "drop-file rock.png; key Enter; expect Status '48 × 16   ·   saved'; drop-file notes.png; dump; \
         key Ctrl+1; click Pack; key Enter; drop-file art.zip; expect '3 documents'; key Ctrl+1; expect '2 projects, 2 open'",
    );
    assert!(dump.contains("notes.png: ") && dump.contains("not PNG"), "{dump}");
    sandbox.run("export art-2/rock.frd -o again.png --depth 16").succeeded();
    assert!(
        Image::decode(&sandbox.read("again.png")).samples()
            == Image::decode(&sandbox.read("rock.png")).samples()
    );
}

#[test]
fn settings_change_theme_scale_and_keys_and_keep_comments() {
    let sandbox = project();
    sandbox
        .write("home/config/werkbank.frc", "\u{feff}# mine\r\ntheme = 'Dark' # for the night\r\n");
    sandbox.drive(
        "art",
        "key Ctrl+3; click Settings; click Light; click '150 %'; click 'Key 1 for Undo'; key Alt+U; \
         click 'Key 1 for Add an operator'; key A",
    );
    let settings = text(&sandbox, "home/config/werkbank.frc");
    assert!(
        settings.contains("# mine") && settings.contains("theme = \"light\" # for the night"),
        "{settings}"
    );
    let dump = sandbox.drive(
        "art/a.frd",
        "key A; type blur; key Enter; key Ctrl+Z; expect Blur role=item; key Alt+U; expect-no Blur; dump; screenshot s.png",
    );
    assert!(
        dump.lines().any(|line| line.starts_with("button \"Export\"") && line.ends_with("x39")),
        "{dump}"
    );
    assert!(Image::decode(&sandbox.read("s.png")).samples()[0] > 200);
}

#[test]
fn broken_settings_are_reported_and_never_written_over() {
    let sandbox = project();
    for (settings, message) in
        [("\nscale = 40", "werkbank.frc:2: `scale` must be"), ("theme = ", "werkbank.frc:1: ")]
    {
        sandbox.write("home/config/werkbank.frc", settings);
        assert!(
            sandbox.drive("art", "dump; key Ctrl+3; click Settings; click Light").contains(message)
        );
        assert_eq!(text(&sandbox, "home/config/werkbank.frc"), settings);
    }
}

#[test]
fn the_hex_viewer_shows_and_finds_bytes() {
    let sandbox = project();
    sandbox.write("bytes", [&[0, 0xff][..], &[b'-'; 70_000], b"Needle"].concat());
    sandbox.drive(
        "art",
        "click 'Hex dump'; expect '00000000  66 6f 72 6d 61 74 20 3d  20 31 0a 67 75 69 64 20  format = 1.guid '; \
         drop-file bytes; expect '70008 bytes'; click Find; type Needle; key Enter; \
         expect '00011170  2d 2d 4e 65 65 64 6c 65                           --Needle'",
    );
}

#[test]
#[cfg(unix)]
fn a_symbolic_link_out_of_the_project_has_no_hex_dump() {
    let sandbox = project();
    sandbox.write("private", "not the project's");
    std::os::unix::fs::symlink("../private", sandbox.path("art/out.frd")).unwrap();
    sandbox.drive("art", "expect 'Hex dump' ''; click out.frd; expect 'Hex dump' disabled");
}

/// Starts `drive`, and gives its output line by line as it comes.
fn start(
    sandbox: &Sandbox,
    path: &str,
    steps: &str,
) -> (Child, impl Iterator<Item = String> + use<>) {
    sandbox.write("running.drive", steps.replace("; ", "\n"));
    let mut command = sandbox.command();
    let mut child =
        command.args(["drive", "running.drive", path]).stdout(Stdio::piped()).spawn().unwrap();
    let lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
    (child, lines)
}

#[test]
fn a_document_that_was_being_computed_in_a_crash_opens_unevaluated() {
    let sandbox = project();
    // With more lines to print than a pipe holds, it stops for good while it is still at work.
    let (mut child, mut lines) = start(&sandbox, "art/a.frd", &["glance"; 5000].join("; "));
    lines.next().unwrap();
    child.kill().and_then(|()| child.wait()).unwrap();
    let dump = sandbox.drive("art/b.frd", "dump; click 'Compute again'; expect-no 'Not computed'");
    assert!(
        dump.contains("while computing Texture 1") && dump.contains("text \"Status\" \"saved\""),
        "{dump}"
    );
    sandbox.drive("art/b.frd", "expect-no 'Not computed'; expect Status '1024 × 1024   ·   saved'");
}

#[test]
fn killed_a_hundred_times_it_loses_no_finished_step() {
    let sandbox = project();
    let seed_in = |line: &str| {
        line.strip_prefix("slider \"Seed\" \"")?.split('"').next()?.parse::<u32>().ok()
    };
    let mut random = fastrand::Rng::with_seed(4);
    let mut shown = 1;
    for _ in 0..100 {
        let edit = |seed: u32| {
            format!(
                "{}; glance; {}",
                set("Seed", seed),
                if seed.is_multiple_of(3) { "key Ctrl+S" } else { "" }
            )
        };
        let edits: Vec<String> = (shown + 1..shown + 200).map(edit).collect();
        let (mut child, lines) =
            start(&sandbox, "art/a.frd", &format!("size 640x700; glance; {}", edits.join("; ")));
        let mut seeds = lines.filter_map(|line| seed_in(&line));
        // One more step may have been journaled and not yet shown.
        let resumed = seeds.next().unwrap();
        assert!(
            (shown..=shown + 1).contains(&resumed),
            "{shown} was shown, and {resumed} came back"
        );
        let last = seeds.nth(random.usize(..3)).unwrap();
        std::thread::sleep(std::time::Duration::from_micros(random.u64(..20_000)));
        child.kill().and_then(|()| child.wait()).unwrap();
        shown = seeds.last().unwrap_or(last);
    }
    sandbox.run("check art").succeeded();
    let undo: Vec<String> =
        (1..shown).rev().map(|seed| format!("key Ctrl+Z; expect Seed {seed}")).collect();
    let settle = format!("{}; key Ctrl+Z", set("Seed", shown + 1));
    sandbox.drive("art/a.frd", &format!("{settle}; expect Seed {shown}; {}", undo.join("; ")));
}
