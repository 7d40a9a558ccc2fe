//! `werkbank import`, and the other commands on what it makes.

use std::fs;

use png::{BitDepth, ColorType};
use werkbank_tests::{Image, Outcome, Sandbox};

fn png([width, height]: [u32; 2], color: ColorType, depth: BitDepth, bytes: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(color);
    encoder.set_depth(depth);
    let mut writer = encoder.write_header().unwrap();
    if !bytes.is_empty() {
        writer.write_image_data(bytes).unwrap();
    }
    drop(writer);
    file
}

/// A project `p`, and beside it `steps.png` with the 16-bit pixels 32768 and 32769.
fn sandbox() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.run("new p").succeeded();
    sandbox.write(
        "steps.png",
        png([2, 1], ColorType::Grayscale, BitDepth::Sixteen, &[128, 0, 128, 1]),
    );
    sandbox
}

fn export(sandbox: &Sandbox, arguments: &str) -> Image {
    sandbox.run(&format!("export {arguments} -o out.png")).succeeded();
    Image::decode(&sandbox.read("out.png"))
}

#[test]
fn pixels_come_out_as_they_went_in_wherever_the_project_moves() {
    let sandbox = sandbox();
    let rgba = [255, 0, 0, 255, 1, 2, 3, 0, 9, 8, 7, 128];
    sandbox.write("Red \"石\".PNG", png([1, 3], ColorType::Rgba, BitDepth::Eight, &rgba));
    let arguments = ["import", "p", "steps.png", "Red \"石\".PNG", "steps.png"];
    let printed = Outcome::of(sandbox.command().args(arguments)).succeeded().stdout;
    assert_eq!(printed, "p/steps.frd\np/red-石.frd\np/steps-2.frd\n");
    assert_eq!(sandbox.names("p/data").len(), 2);
    assert!(sandbox.run("list p").succeeded().stdout.contains("Red \"石\"\n"));

    fs::remove_file(sandbox.path("steps.png")).unwrap();
    fs::rename(sandbox.path("p"), sandbox.path("q")).unwrap();
    fs::create_dir(sandbox.path("q/sub")).unwrap();
    fs::rename(sandbox.path("q/steps.frd"), sandbox.path("q/sub/steps.frd")).unwrap();
    sandbox.run("check q").succeeded();
    assert_eq!(export(&sandbox, "q/sub/steps.frd --depth 16").samples(), [32768, 32769]);
    let red = export(&sandbox, "q/red-石.frd");
    assert_eq!((red.size, red.samples()), ([1, 3], &rgba.map(u16::from)[..]));
    assert_eq!(export(&sandbox, "q/red-石.frd --size 5x4").size, [5, 4]);
}

#[test]
fn a_bad_file_is_named_and_leaves_nothing_behind() {
    let sandbox = sandbox();
    let whole = sandbox.read("steps.png");
    sandbox.write("cut.png", &whole[..whole.len() - 20]);
    sandbox.write("huge.png", png([100_000; 2], ColorType::Rgba, BitDepth::Sixteen, &[]));
    sandbox.write("photo.png", b"GIF89a");
    sandbox.write("notes.png", b"Bricks, moss");
    sandbox.write("empty.png", b"");
    for parts in [
        ["cut.png", "truncated"],
        ["huge.png", "100000 × 100000 pixels, and the limit is 16384"],
        ["photo.png", "this is a GIF"],
        ["notes.png", "not PNG"],
        ["empty.png", "is empty"],
        ["absent.png", "cannot read"],
        ["p", "not a regular file"],
    ] {
        sandbox.run(&format!("import p {}", parts[0])).failed_saying(&parts);
    }
    let several = sandbox.run("import p steps.png cut.png huge.png");
    assert_eq!(
        (several.status, several.stderr.lines().count(), &*several.stdout),
        (Some(1), 3, "")
    );
    assert_eq!(sandbox.names("p"), ["project.frp"]);
    sandbox.run("import . steps.png").failed_saying(&["not a project"]);
    assert_eq!(sandbox.run("import p").status, Some(2));
}

#[test]
fn check_and_export_report_damaged_and_missing_data() {
    let sandbox = sandbox();
    sandbox.run("import p steps.png").succeeded();
    let data = format!("data/{}", sandbox.names("p/data")[0]);
    sandbox.write_texture("p/spare.frd", 1, &format!("[data]\nspare = '{data}'"));
    let assert_reported = |cause: &str| {
        let checked = sandbox.run("check p");
        let lines = Vec::from_iter(checked.stderr.lines());
        assert_eq!((checked.status, lines.len()), (Some(1), 3), "{checked:?}");
        for (line, place) in lines.iter().zip(["p/spare.frd:8:1", "p/steps.frd:8:1"]) {
            assert!([place, &data, cause].iter().all(|part| line.contains(part)), "{line}");
        }
        sandbox.run("export p/steps.frd -o out.png").failed_saying(&[&data, cause]);
        assert!(!sandbox.path("out.png").exists());
    };
    sandbox.write(&format!("p/{data}"), "other bytes");
    assert_reported("damaged");
    fs::remove_dir_all(sandbox.path("p/data")).unwrap();
    assert_reported("missing");
}
