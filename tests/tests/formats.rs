//! Every format of pictures, out of Werkbank and in again.

use werkbank_tests::{Image, Outcome, Sandbox};

const HEADER: &str = "format = 1\nguid = '5d1f6c0e-2b7a-4c39-9e44-0a8f3b6d7c21'\nname = 'Ramps'\n\
                      app = 'texture'\nobject = 'bitmap'\n";

/// A project `p`, and beside it `ramps.frd` with this formula.
fn sandbox(formula: &str) -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.run("new p").succeeded();
    sandbox.write(
        "ramps.frd",
        format!(
            "{HEADER}[graph]\nroot = 'it'\n[op.it]\nkind = 'texture.formula'\ncode = '{formula}'"
        ),
    );
    sandbox
}

fn samples(sandbox: &Sandbox, arguments: &str) -> Vec<u16> {
    sandbox.run(&format!("export {arguments} -o out.png")).succeeded();
    Image::decode(&sandbox.read("out.png")).samples().to_vec()
}

#[test]
fn a_picture_comes_back_from_every_format_whatever_the_path() {
    let sandbox = sandbox("[u, v, 0.5]");
    let expected = samples(&sandbox, "ramps.frd --size 60x45");
    for (extension, options, tolerance) in [
        ("jpg", "--quality=100", 3),
        ("tga", "--depth=8", 1),
        ("exr", "--depth=8", 1),
        ("dds", "--depth=16", 1),
        ("dds", "--compress=bc7", 6),
    ] {
        let file = format!("赤い 石.{extension}");
        let arguments = ["export", "ramps.frd", "--size=60x45", options, "-o", &file];
        Outcome::of(sandbox.command().args(arguments)).succeeded();
        let document =
            Outcome::of(sandbox.command().args(["import", "p", &file])).succeeded().stdout;
        let again = samples(&sandbox, document.trim());
        assert_eq!(again.len(), expected.len());
        let error = again.iter().zip(&expected).map(|(a, b)| a.abs_diff(*b)).max();
        assert!(error <= Some(tolerance), "{file} with {options}: {error:?}");

        let whole = sandbox.read(&file);
        let cut = format!("cut.{extension}");
        sandbox.write(&cut, &whole[..whole.len() / 2]);
        sandbox.run(&format!("import p {cut}")).failed_saying(&[&cut, "truncated"]);
    }
}

#[test]
fn floats_beyond_one_survive_import_and_scaling() {
    let sandbox = sandbox("[4, 2, 0.5]");
    sandbox.run("export ramps.frd --size 8 -o bright.exr").succeeded();
    sandbox.run("import p bright.exr").succeeded();
    let imported = String::from_utf8(sandbox.read("p/bright.frd")).unwrap();
    let link = format!("links.bright.guid = '{}'", imported.split('"').nth(1).unwrap());
    let dimmed = "graph.root = 'dim'\n[op.picture]\nkind = 'link'\nto = 'bright'\n\
                  [op.dim]\nkind = 'texture.formula'\ncode = 'a / 5'\nin.a = 'picture'";
    sandbox.write_texture("p/dim.frd", 1, &format!("{link}\n{dimmed}"));
    for size in [8, 3] {
        assert_eq!(samples(&sandbox, &format!("p/dim.frd --size {size}"))[..2], [204, 102]);
    }
}

#[test]
fn two_layers_are_exported_as_an_archive() {
    let sandbox = sandbox("[u, v, 0.5]");
    sandbox.run("export ramps.frd --size 16 --compress two-layer-4 -o layers.zip").succeeded();
    let archive = String::from_utf8_lossy(&sandbox.read("layers.zip")).into_owned();
    assert!(archive.contains("color.png") && archive.contains("detail.png"));
    sandbox.run("export ramps.frd --compress two-layer-4 -o layers.dds").failed_saying(&[".zip"]);
}

#[test]
fn compare_prints_bytes_and_quality() {
    let sandbox = sandbox("[u, v, 0.5]");
    let table = sandbox.run("compare ramps.frd --size 64x32").succeeded().stdout;
    let rows = Vec::from_iter(table.lines().map(|line| Vec::from_iter(line.split_whitespace())));
    assert_eq!(rows[0], ["64", "×", "32", "bytes", "bits/pixel", "PSNR"]);
    assert_eq!(rows[1][..3], ["two-layer-8", "2304", "9.00"]);
    assert_eq!([&rows[4][..3], &rows[5][..3]], [["bc1", "1024", "4.00"], ["bc7", "2048", "8.00"]]);
    let psnr = |row: usize| rows[row][3].parse::<f32>().unwrap();
    assert!(psnr(4) > 30.0 && psnr(5) > psnr(4), "{table}");
    sandbox.run("compare ramps.frd --size 16385").failed_saying(&["ramps.frd", "16384"]);
    sandbox.run("compare p").failed_saying(&["not a document"]);
}
