//! Animations as numbered frames and as sprite sheets, and `werkbank render`.

use werkbank_tests::{Image, Sandbox};

const CLOCK: &str = "graph.root = 'a'\nop.a = { kind = 'texture.formula', code = '[time, u, v]' }";

#[test]
fn frames_are_numbered_and_the_last_is_left_out() {
    let sandbox = Sandbox::with_texture(CLOCK);
    sandbox.write("named/keep", "");
    let options = "--size 4x2 --frames 2..5 --fps 5";
    sandbox.run(&format!("export art/a.frd -o named/f.png {options}")).succeeded();
    sandbox.run(&format!("render art/a.frd -o folder {options}")).succeeded();
    assert_eq!(sandbox.names("named"), ["f_0002.png", "f_0003.png", "f_0004.png", "keep"]);
    assert_eq!(sandbox.exported("folder"), ["a_0002.png", "a_0003.png", "a_0004.png"]);
    for frame in 2..5 {
        let bytes = sandbox.read(&format!("named/f_000{frame}.png"));
        assert_eq!(Image::decode(&bytes).samples()[0], frame * 51);
        assert!(bytes == sandbox.read(&format!("folder/a_000{frame}.png")));
    }
    sandbox.run("render art/a.frd -o still.png --size 4x2 --time 0.6").succeeded();
    assert!(sandbox.read("still.png") == sandbox.read("folder/a_0003.png"));
}

#[test]
fn a_sheet_holds_each_frame_in_its_cell() {
    let soft =
        "graph.root = 'b'\nop.a = { kind = 'texture.formula', code = '[time, u, v, 1 - u * time]' }
        op.b = { kind = 'texture.blur', in.source = 'a' }";
    let sandbox = Sandbox::with_texture(soft);
    // The cells lie across the tiles and bands in which pictures are computed.
    let (options, [width, height]) =
        ("--size 100x150 --frames 0..5 --fps 5 --depth 16", [100, 150]);
    sandbox.run(&format!("export art/a.frd -o frames {options}")).succeeded();
    sandbox.run(&format!("export art/a.frd -o sheet.png {options} --columns 3")).succeeded();
    let sheet = Image::decode(&sandbox.read("sheet.png"));
    assert_eq!((sheet.size, sheet.channels), ([3 * width, 2 * height], 4));
    for cell in 0..6 {
        let rows = sheet.samples().chunks(4 * 3 * width).skip(cell / 3 * height).take(height);
        let found =
            Vec::from_iter(rows.flat_map(|row| row[cell % 3 * 4 * width..][..4 * width].to_vec()));
        match cell {
            5 => assert!(found.iter().all(|&sample| sample == 0)),
            _ => assert!(
                found == Image::decode(&sandbox.read(&format!("frames/a_000{cell}.png"))).samples()
            ),
        }
    }
    assert_eq!(sandbox.names("."), ["art", "frames", "sheet.png"]);
}

#[test]
fn the_dialog_makes_a_sheet() {
    let sandbox = Sandbox::with_texture(CLOCK);
    sandbox.drive(
        "art/a.frd",
        "key Ctrl+E; click 256; click Sheet; click Count; type 6; key Enter; click Columns; type 2; \
         key Enter; expect a.png '512 × 768, 8 bits, new'; click 'Keep settings'; key Ctrl+Shift+E",
    );
    let sheet = Image::decode(&sandbox.read("art/export/a.png"));
    assert_eq!(sheet.size, [512, 768]);
    assert!((sheet.plane(0)[512 * 768 - 1] - 5.0 / 30.0).abs() <= 0.51 / 255.0);
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let sandbox = Sandbox::with_texture(CLOCK);
    sandbox.run("export art/a.frd -o out --frames 0..100000 --sheet").failed_saying(&["16384"]);
    sandbox.run("render art/a.frd -o out.mp4 --frames 0..2").failed_saying(&["must end in .png"]);
    for options in ["--frames 0..100001", "--frames 3..3", "--frames 7", "--fps 0", "--sheet"] {
        assert_eq!(sandbox.run(&format!("render art/a.frd -o out {options}")).status, Some(2));
    }
    assert_eq!(sandbox.names("."), ["art"]);
}
