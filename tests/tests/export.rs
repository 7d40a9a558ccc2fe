//! `werkbank export` writes the right pixels, or one message and no file.

use std::f64::consts::PI;
use std::path::{Path, PathBuf};

use werkbank_tests::{Image, Outcome, Sandbox};

const NOISE: &str =
    "graph.root = 'noise'\n[op.noise]\nkind = 'texture.perlin'\noctaves = 5\nseed = 3";

const RINGS: &str = "graph.root = 'tint'
[op.wave]
kind = 'texture.formula'
code = 'd = [u - 0.5, v - 0.5]; (1 + sin(20 * pi * length(d))) / 2'
[op.tint]
kind = 'texture.formula'
in.a = 'wave'
code = '[a.r, u * a.r, 1 - v]'";

fn link_to(number: u32, file: &str) -> String {
    let guid = Sandbox::guid(number);
    format!(
        "links.other = {{ guid = '{guid}', file = '{file}' }}\nop.other = {{ kind = 'link', to = 'other' }}\n"
    )
}

/// A project with clouds, the same blurred through a link from a subfolder, and rings. Beside
/// them lie a broken file and a document of an app that does not exist.
fn project() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.run("new p").succeeded();
    sandbox.write_texture("p/clouds.frd", 1, NOISE);
    let soft = "graph.root = 'out'
        op.soft = { kind = 'texture.blur', in.source = 'other', radius = 0.01 }
        op.out = { kind = 'texture.done', in.source = 'soft', size = [512, 512] }";
    sandbox.write_texture("p/sub/soft-clouds.frd", 2, &(link_to(1, "renamed since.frd") + soft));
    sandbox.write_texture("p/rings.frd", 3, RINGS);
    sandbox.write_texture("p/broken.frd", 4, "[op");
    let song = String::from_utf8(sandbox.read("p/rings.frd")).unwrap();
    sandbox.write(
        "p/song.frd",
        song.replace("'texture'", "'tracker'").replace("00000003", "00000005"),
    );
    sandbox
}

fn export(sandbox: &Sandbox, document: &Path, options: &str, jit: &str) -> Vec<u8> {
    let mut command = sandbox.command();
    command.arg("export").arg(document).args(["-o", "out.png"]).args(options.split_whitespace());
    let outcome = Outcome::of(command.env("WERKBANK_JIT", jit)).succeeded();
    assert_eq!(outcome.stderr, "");
    sandbox.read("out.png")
}

/// Exports a document in each way that must not matter.
fn export_alike(sandbox: &Sandbox, document: &Path, options: &str) -> Image {
    let bytes = export(sandbox, document, &format!("{options} --threads 3"), "on");
    assert!(bytes == export(sandbox, document, options, "off"), "the interpreter differs");
    assert!(bytes == export(sandbox, document, &format!("{options} --threads 1"), "on"));
    Image::decode(&bytes)
}

fn largest_difference(a: &[f64], b: &[f64]) -> f64 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| (a - b).abs()).fold(0.0, f64::max)
}

/// A true Gaussian along the rows of a square that wraps, with the result transposed.
fn gaussian_pass(square: &[f64], side: usize, sigma: f64) -> Vec<f64> {
    let reach = (sigma * 5.0) as usize;
    let weight = |tap: usize| (-0.5 * ((tap as f64 - reach as f64) / sigma).powi(2)).exp();
    let weights: Vec<_> = (0..=2 * reach).map(weight).collect();
    let total: f64 = weights.iter().sum();
    let blur = |index: usize| {
        let (x, row) = (index / side, &square[index % side * side..][..side]);
        let taps = weights.iter().enumerate();
        taps.map(|(tap, weight)| weight * row[(x + side + tap - reach) % side]).sum::<f64>() / total
    };
    (0..side * side).map(blur).collect()
}

fn check_rings(image: &Image) {
    assert_eq!((image.size, image.channels), ([1024, 1024], 3));
    let centre = |pixel: usize| (pixel as f64 + 0.5) / 1024.0;
    for channel in 0..3 {
        let formula = |index: usize| {
            let (u, v) = (centre(index % 1024), centre(index / 1024));
            let wave = 0.5 + 0.5 * ((u - 0.5).hypot(v - 0.5) * 20.0 * PI).sin();
            [wave, wave * u, 1.0 - v][channel]
        };
        let error =
            largest_difference(&image.plane(channel), &Vec::from_iter((0..1 << 20).map(formula)));
        // Half a step for rounding, and what f32 loses of an angle of up to 44.
        assert!(error <= 0.5 / image.full_scale + 5e-6, "channel {channel} is off by {error}");
    }
}

fn check_clouds(image: &Image) {
    assert_eq!((image.size, image.channels), ([1024, 1024], 1));
    let plane = image.plane(0);
    let mean = plane.iter().sum::<f64>() / plane.len() as f64;
    let variance = plane.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / plane.len() as f64;
    assert!(
        (0.4..0.6).contains(&mean) && variance.sqrt() > 0.05,
        "mean {mean}, variance {variance}"
    );
    let rows: Vec<_> = plane.chunks(1024).collect();
    let inside =
        rows.windows(2).map(|pair| largest_difference(pair[0], pair[1])).fold(0.0, f64::max);
    assert!(inside < 0.1, "noise is smooth, but steps by {inside}");
    assert!(largest_difference(rows[0], rows[1023]) <= inside * 1.5, "a seam");
}

fn check_documents(sandbox: &Sandbox, [clouds, soft_clouds, rings]: [PathBuf; 3]) {
    let sharp =
        Image::decode(&export(sandbox, &clouds, "--size 512x512 --depth 16", "on")).plane(0);
    let gaussian = gaussian_pass(&gaussian_pass(&sharp, 512, 5.12), 512, 5.12);
    let effect = largest_difference(&sharp, &gaussian);
    for (depth, full_scale) in [("", 255.0), ("--depth 16", 65535.0)] {
        check_clouds(&export_alike(sandbox, &clouds, depth));
        check_rings(&export_alike(sandbox, &rings, depth));
        let soft = export_alike(sandbox, &soft_clouds, depth);
        assert_eq!((soft.size, soft.full_scale), ([512, 512], full_scale));
        // Three boxes are within 3% of a Gaussian. A radius that is off by a tenth is not.
        let error = largest_difference(&soft.plane(0), &gaussian);
        assert!(error < 0.03 * effect + 0.5 / full_scale, "off by {error} of {effect}");
    }
}

#[test]
fn clouds_blur_and_rings_are_right_at_both_depths() {
    let files = ["p/clouds.frd", "p/sub/soft-clouds.frd", "p/rings.frd"];
    check_documents(&project(), files.map(PathBuf::from));
}

#[test]
fn the_shared_documents_are_right_at_both_depths() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/documents");
    if !folder.exists() {
        return eprintln!("skipped: there is no ../shared/documents");
    }
    let files = ["clouds.frd", "soft-clouds.frd", "rings.frd"];
    check_documents(&Sandbox::default(), files.map(|file| folder.join(file)));
}

#[test]
fn time_size_and_set_reach_the_picture_but_not_the_file() {
    let sandbox = Sandbox::default();
    let color = "[{ keys = [[0, 0], [1, 1], [2, 1]] }, { expr = 'time / 5' }, 0.6, 1]";
    let body = format!(
        "graph.root = 'f'\n[op.flat]\nkind = 'texture.flat'\ncolor = {color}
        [op.f]\nkind = 'texture.formula'\nin.a = 'flat'\ncode = 'a.rgb'"
    );
    sandbox.write_texture("loose.frd", 1, &body);
    let before = sandbox.read("loose.frd");
    for (options, expected) in [
        ("", [0, 0, 153]),
        ("--time 1.5", [255, 77, 153]),
        ("--time -1 --set flat.color=[0.2,0.4,1]", [51, 102, 255]),
        ("--time 2 --set f.code=a.bgr*time/4 --set f.content=color", [77, 51, 128]),
    ] {
        let bytes =
            export(&sandbox, Path::new("loose.frd"), &format!("--size 4x2 {options}"), "on");
        let image = Image::decode(&bytes);
        assert_eq!(image.size, [4, 2]);
        let pixel = [0, 1, 2].map(|channel| image.plane(channel)[7] * 255.0);
        assert!(
            largest_difference(&pixel, &expected.map(f64::from)) < 1.01,
            "{options}: {pixel:?}"
        );
    }
    assert_eq!(sandbox.read("loose.frd"), before);
}

#[test]
fn a_faulty_document_gives_one_message_with_its_line_and_no_file() {
    let sandbox = project();
    let blur = |source: &str| format!("kind = 'texture.blur'\nin.source = '{source}'");
    let linking = |number, file| link_to(number, file) + "graph.root = 'other'";
    for (body, expected) in [
        ("[graph\n".into(), ["x.frd:7:", "not valid TOML"]),
        (format!("<<<<<<< HEAD\n{NOISE}"), ["x.frd:7:", "conflict markers"]),
        (NOISE.replace("perlin", "perlim"), ["x.frd:9:", "did you mean `texture.perlin`?"]),
        (NOISE.replace("octaves", "octave"), ["x.frd:10:", "unknown parameter `octave`"]),
        (NOISE.replace("= 5", "= 500"), ["x.frd:10:", "`octaves` must be from"]),
        (format!("{NOISE}\n[op.spare]\nkind = 'future'"), ["x.frd:13:", "unknown kind `future`"]),
        (RINGS.replace("sin(", "sine("), ["x.frd:10:", "sine"]),
        (
            format!("graph.root = 'a'\n[op.a]\n{}\n[op.b]\n{}", blur("b"), blur("a")),
            ["x.frd:10:", "cycle"],
        ),
        (linking(9, "x.frd"), ["x.frd:8:", "cycle"]),
        (linking(7, "gone.frd"), ["x.frd:8:", "gone.frd"]),
        (linking(4, "broken.frd"), ["x.frd:8:", "broken.frd:7:"]),
        (linking(5, "song.frd"), ["song.frd:4:", "no app `tracker`"]),
        (String::new(), ["x.frd:1:", "no operators"]),
    ] {
        sandbox.write_texture("p/x.frd", 9, &body);
        sandbox.run("export p/x.frd -o out.png").failed_saying(&expected);
        assert_eq!(sandbox.names("."), ["p"]);
    }
}

#[test]
fn a_faulty_request_gives_one_message_and_leaves_the_old_file() {
    let sandbox = project();
    sandbox.write("old.png", "old");
    sandbox.write("folder.png/inside", "");
    for (arguments, expected) in [
        ("-o old.png --size 16385x16", "16384"),
        ("-o old.png --size 4000000000x4000000000", "16384"),
        ("-o old.png --set nosie.seed=1", "did you mean `noise`?"),
        ("-o old.png --set noise.seed=many", "must be a number"),
        ("-o nowhere/out.png", "nowhere/out.png: cannot write"),
        ("-o old.png/out.png", "cannot write"),
        ("-o folder.png", "not a regular file"),
        ("-o out.gif", "must end in .png"),
    ] {
        sandbox.run(&format!("export p/clouds.frd {arguments}")).failed_saying(&[expected]);
    }
    sandbox.run("export p/absent.frd -o old.png").failed_saying(&["p/absent.frd: cannot read"]);
    assert_eq!(sandbox.names("."), ["folder.png", "old.png", "p"]);
    assert_eq!(sandbox.read("old.png"), b"old");
}

#[test]
fn a_copy_with_anothers_guid_exports_itself_to_any_path() {
    let sandbox = project();
    sandbox.write_texture(
        "p/clouds copy.frd",
        1,
        &(link_to(3, "rings.frd") + "graph.root = 'other'"),
    );
    let arguments = ["export", "p/clouds copy.frd", "--size", "8", "-o", "石 の 絵.PNG"];
    Outcome::of(sandbox.command().args(arguments)).succeeded();
    assert_eq!(
        sandbox.read("石 の 絵.PNG"),
        export(&sandbox, Path::new("p/rings.frd"), "--size 8", "on")
    );
}

#[test]
fn a_wrong_name_is_answered_with_the_right_ones() {
    let sandbox = Sandbox::default();
    sandbox.run("new p").succeeded();
    let body = "graph.root = 'a'\nop.a.kind = 'texture.flat'\nop.k7.kind = 'texture.perlin'";
    sandbox.write_texture("p/sub/d.frd", 1, body);
    for (arguments, message) in [
        ("p", "p: this is a project, not a document; name one of p/sub/d.frd"),
        ("p/project.frp", "this is a project, not a document; name one of p/sub/d.frd"),
        ("p/sub", "p/sub: this is a folder, not a document; name one of p/sub/d.frd"),
        ("p/sub/d.frd --set Perlin.seed=1", "(ids: `k7` for Perlin, `a` for Flat)"),
        ("p/sub/d.frd --set a.tint=1", "no parameter `tint` (parameters: `color`"),
    ] {
        sandbox.run(&format!("export {arguments} -o out.png")).failed_saying(&[message]);
    }
}
