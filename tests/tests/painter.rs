//! The Painter app, through the real desktop and the command line.

use std::fs;

use werkbank_store::{Home, Project, share};
use werkbank_tests::{Image, Sandbox};

/// At 100 %, the points of a stroke count in pixels from 512, 512.
const ACTUAL_SIZE: &str = "click 'Canvas zoom'";

/// The project `p` with the new painting `mask.frd`, and `user.frd`, which inverts it.
fn studio() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.run("new p").succeeded();
    sandbox.drive("p", "key Ctrl+N; click Painting; type Mask; key Enter; expect Canvas");
    let guid = text(&sandbox).split('"').nth(1).unwrap().to_owned();
    let body = format!(
        "links.mask.guid = '{guid}'\ngraph.root = 'inverse'\n[op.mask]\nkind = 'link'\nto = 'mask'\n\
         [op.inverse]\nkind = 'texture.formula'\nin.a = 'mask'\ncode = '1 - a.r'"
    );
    sandbox.write_texture("p/user.frd", 1, &body);
    sandbox
}

fn text(sandbox: &Sandbox) -> String {
    String::from_utf8(sandbox.read("p/mask.frd")).unwrap()
}

fn tile_files(sandbox: &Sandbox) -> Vec<String> {
    sandbox.names("p/data").into_iter().filter(|name| name.ends_with(".frt")).collect()
}

fn exported(sandbox: &Sandbox, file: &str) -> Image {
    sandbox.run(&format!("export {file} --depth 16 -o out.png")).succeeded();
    Image::decode(&sandbox.read("out.png"))
}

/// Runs steps on the mask, saves it and exports it.
fn paint(sandbox: &Sandbox, steps: &str) -> Image {
    sandbox.drive("p/mask.frd", &format!("{ACTUAL_SIZE}; {steps}; key Ctrl+S"));
    exported(sandbox, "p/mask.frd")
}

/// The red of pixels that count from the middle, in per cent.
fn reds<const N: usize>(image: &Image, points: [[i64; 2]; N]) -> [u32; N] {
    let (plane, [width, height]) = (image.plane(0), image.size.map(|side| side as i64));
    points.map(|[x, y]| {
        (plane[((height / 2 + y) * width + width / 2 + x) as usize] * 100.0).round() as u32
    })
}

#[test]
fn a_stroke_is_one_step_that_survives_a_restart_and_is_undone_to_the_byte() {
    let sandbox = studio();
    let (blank, blank_text) = (exported(&sandbox, "p/mask.frd"), text(&sandbox));
    sandbox.drive("p/mask.frd", &format!("{ACTUAL_SIZE}; stroke Canvas -300,0 0,0 0,200"));
    assert_eq!(text(&sandbox), blank_text);

    let first = paint(&sandbox, "expect Save ''");
    assert_eq!(reds(&first, [[-300, 0], [-150, 0], [0, 100], [100, 100]]), [100, 100, 100, 0]);
    assert_eq!(reds(&exported(&sandbox, "p/user.frd"), [[-150, 0], [100, 100]]), [0, 100]);
    let first_text = text(&sandbox);
    let second = paint(&sandbox, "key E; stroke Canvas -150,-50 -150,50");
    assert_eq!(reds(&second, [[-300, 0], [-150, 0]]), [100, 0]);
    assert_eq!(tile_files(&sandbox).len(), 2);

    assert!(paint(&sandbox, "key Ctrl+Z").samples() == first.samples());
    assert_eq!(text(&sandbox), first_text);
    assert!(paint(&sandbox, "key Ctrl+Z; expect Undo disabled").samples() == blank.samples());
    assert!(paint(&sandbox, "key Ctrl+Y; key Ctrl+Y").samples() == second.samples());
    let cancelled = "press Canvas; move 90 -90; key Escape; let-go; expect Save disabled";
    assert!(paint(&sandbox, cancelled).samples() == second.samples());
}

#[test]
fn the_canvas_and_the_users_follow_a_stroke_before_it_ends() {
    [64, 700].into_iter().for_each(assert_that_a_brush_is_followed);
}

fn assert_that_a_brush_is_followed(size: u32) {
    let sandbox = studio();
    let steps = "dump; screenshot before.png; press Canvas; move 60 0; expect Undo disabled; \
                 screenshot during.png; let-go; key Ctrl+Z; screenshot undone.png";
    let dump = sandbox.drive("p/mask.frd", &format!("click Size; type {size}; key Enter; {steps}"));
    let levels = |label: &str| {
        let line = dump.lines().find(|line| line.contains(&format!("\"{label}\""))).unwrap();
        let words = line.rsplit([' ', ',', 'x']).take(4).map(|word| word.parse().unwrap());
        let [height, width, y, x]: [usize; 4] = Vec::from_iter(words).try_into().unwrap();
        // A user has its name below its picture.
        let y = y + if label == "Canvas" { height } else { width } / 2;
        ["before.png", "during.png", "undone.png"].map(|file| {
            let screen = Image::decode(&sandbox.read(file));
            screen.plane(0)[y * screen.size[0] + x + width / 2 + 5].round()
        })
    };
    assert_eq!(levels("Canvas"), [0.0, 1.0, 0.0]);
    assert_eq!(levels("Open Texture 1"), [1.0, 0.0, 1.0]);
}

#[test]
fn an_underlay_that_uses_the_painting_is_no_cycle_and_no_part_of_the_result() {
    let sandbox = studio();
    let before = paint(&sandbox, "stroke Canvas 0,0 50,0");
    let after =
        paint(&sandbox, "click 'documents: p'; drop 'Texture 1' on Canvas; expect Underlay");
    assert!(after.samples() == before.samples() && text(&sandbox).contains(&Sandbox::guid(1)));
    sandbox.run("check p").succeeded();
    assert_eq!(reds(&exported(&sandbox, "p/user.frd"), [[20, 0], [20, 90]]), [0, 100]);
}

#[test]
fn shapes_fill_and_picker_work_within_the_selection() {
    let sandbox = studio();
    let image = paint(
        &sandbox,
        "key R; click Filled; stroke Canvas -200,-200 200,200; \
         key G; click 'Grey 50 %'; stroke Canvas 0,0; \
         key M; stroke Canvas -400,-100 0,100; hold Alt; stroke Canvas -120,-20 -80,20; \
         hold Shift; key M; stroke Canvas 300,-30 360,30; release; \
         key N; hold Alt; stroke Canvas 200,0; release; stroke Canvas -350,0 400,0",
    );
    let points =
        [[0, -200], [0, -150], [0, -250], [-300, 0], [-100, 0], [100, 0], [330, 0], [380, 0]];
    assert_eq!(reds(&image, points), [100, 50, 0, 100, 50, 50, 100, 0]);
}

#[test]
fn strokes_wrap_until_that_is_switched_off_and_shift_makes_them_straight() {
    let sandbox = studio();
    let image = paint(
        &sandbox,
        "stroke Canvas 300,-300 600,-300; key W; stroke Canvas 300,300 600,300; \
         stroke Canvas -200,0; hold Shift; stroke Canvas 0,0; stroke Canvas 0,100 100,250 200,100",
    );
    let points = [[-470, -300], [-470, 300], [500, 300], [-100, 0], [100, 100], [100, 250]];
    assert_eq!(reds(&image, points), [100, 0, 100, 100, 100, 0]);
}

#[test]
fn a_selection_moves_with_its_pixels_and_they_paste_as_a_layer() {
    let sandbox = studio();
    let image = paint(
        &sandbox,
        "stroke Canvas -200,0 200,0; key M; stroke Canvas -50,-50 50,50; \
         key V; stroke Canvas 0,0 0,-200; key Ctrl+Z; stroke Canvas 0,0 0,200; \
         key Ctrl+C; key Ctrl+V; expect 'Pasted 1' role=item; stroke Canvas 0,0 300,0",
    );
    let points = [[-100, 0], [0, 0], [0, -200], [0, 200], [300, 200], [100, 200]];
    assert_eq!(reds(&image, points), [100, 0, 0, 100, 100, 0]);
    let cut =
        paint(&sandbox, "click Paint role=item; key M; stroke Canvas -300,-50 0,50; key Ctrl+X");
    assert_eq!(reds(&cut, [[-100, 0], [100, 0], [300, 200]]), [0, 100, 100]);
}

#[test]
fn layers_mix_reorder_and_merge_without_a_change_of_the_picture() {
    let sandbox = studio();
    let points = [[-100, 0], [0, 0], [0, 100]];
    let mixed = paint(
        &sandbox,
        "stroke Canvas -200,0 200,0; click 'Add layer'; click 'Grey 25 %'; stroke Canvas 0,-200 0,200; \
         click Mode; click Difference",
    );
    assert_eq!(reds(&mixed, points), [100, 75, 25]);
    assert_eq!(reds(&paint(&sandbox, "drop 'Layer 1' on Paint"), points), [100, 100, 25]);
    let hidden = paint(
        &sandbox,
        "key Ctrl+Z; click 'Layer 1' role=item; click 'Hide Layer 1'; \
         stroke Canvas 9,9; expect Notice",
    );
    assert_eq!(reds(&hidden, points), [100, 100, 0]);
    let merged = paint(
        &sandbox,
        "key Ctrl+Z; click Paint role=item; click 'Merge down'; click 'Layer 1' role=item; \
         click 'Merge down'; expect-no Paint; expect-no 'Layer 1'",
    );
    assert_eq!(reds(&merged, points), [100, 75, 25]);

    let size = "click painting; click 'Canvas width'; type 512; key Enter";
    let cropped = paint(&sandbox, &format!("{size}; click Crop"));
    assert_eq!((cropped.size, reds(&cropped, [[-190, 0]])), ([512, 1024], [100]));
    let scaled = paint(&sandbox, &format!("key Ctrl+Z; {size}; click Scale"));
    assert_eq!((scaled.size, reds(&scaled, [[-190, 0], [-90, 0]])), ([512, 1024], [0, 100]));
}

#[test]
fn an_imported_picture_stays_exact_under_paint_and_can_be_erased() {
    let sandbox = Sandbox::with_texture("graph.root = 'a'\n[op.a]\nkind = 'texture.perlin'");
    sandbox.run("export art/a.frd --size 300x200 --depth 16 -o mask.png").succeeded();
    sandbox.run("new p").succeeded();
    sandbox.run("import p mask.png").succeeded();
    let original = Image::decode(&sandbox.read("mask.png")).plane(0);
    let painted = paint(&sandbox, "stroke Canvas -40,0 40,0").plane(0);
    assert!(painted[100 * 300 + 150] == 1.0 && painted[..60 * 300] == original[..60 * 300]);
    assert!(text(&sandbox).contains(".png"));

    let erased =
        paint(&sandbox, "key Ctrl+Z; click Original role=item; key E; stroke Canvas -40,0 40,0");
    assert!(
        erased.plane(3)[100 * 300 + 150] == 0.0
            && erased.plane(0)[..60 * 300] == original[..60 * 300]
    );
    assert!(paint(&sandbox, "key Ctrl+Z").plane(0) == original);
}

#[test]
fn a_painting_is_copied_packed_and_shared_whole_and_its_missing_tiles_are_named() {
    let sandbox = studio();
    let painted = paint(&sandbox, "stroke Canvas 0,0 50,0; stroke Canvas 300,300");
    sandbox.drive("p/mask.frd", "key F1; key Ctrl+D");
    let copy = sandbox.names("p").into_iter().find(|name| name.contains("copy")).unwrap();
    assert!(exported(&sandbox, &format!("p/{copy}")).samples() == painted.samples());
    sandbox.run("pack p -o p.zip").succeeded();
    sandbox.run("unpack p.zip q").succeeded();
    assert!(exported(&sandbox, "q/mask.frd").samples() == painted.samples());
    sandbox.run("new r").succeeded();
    let home = Home::at(&sandbox.path("home"));
    let [mut here, mut there] =
        ["p", "r"].map(|it| Project::open(&sandbox.path(it), &home).unwrap());
    let mask = here.document_at(&sandbox.path("p/mask.frd")).unwrap();
    share(&mut here, mask, &mut there).unwrap();
    drop((here, there));
    assert!(exported(&sandbox, "r/mask.frd").samples() == painted.samples());

    fs::remove_dir_all(sandbox.path("p/data/undo")).unwrap();
    let file = format!("data/{}", tile_files(&sandbox)[0]);
    sandbox.write(&format!("p/{file}"), "other bytes");
    sandbox.run("export p/user.frd -o out.png").failed_saying(&["mask.frd", &file, "damaged"]);
    fs::remove_file(sandbox.path(format!("p/{file}"))).unwrap();
    let dump = sandbox.drive("p/mask.frd", "dump; click 'Delete layer'; expect Canvas");
    assert!(dump.contains(&format!("{file} is missing")), "{dump}");
    let hidden = "key Ctrl+Z; expect Canvas; expect Problem; click 'Hide Paint'; expect-no Problem; \
                  click Background role=item; key Shift+G";
    assert_eq!(reds(&paint(&sandbox, hidden), [[0, 0]]), [100]);
}

/// The project `p` with `mask.frd`, imported from a picture of this formula.
fn imported(code: &str) -> Sandbox {
    let body = format!("graph.root = 'a'\n[op.a]\nkind = 'texture.formula'\ncode = '{code}'");
    let sandbox = Sandbox::with_texture(&body);
    sandbox.run("export art/a.frd --size 300x200 --depth 16 -o mask.png").succeeded();
    sandbox.run("new p").succeeded();
    sandbox.run("import p mask.png").succeeded();
    sandbox
}

#[test]
fn packed_channels_survive_painting_merging_and_erasing() {
    let sandbox = imported("[0.8, 0.4, 0.2, u > 0.5 ? 1 : 0]");
    let pixel = |image: &Image, x: usize| {
        [0, 1, 2, 3].map(|channel| (image.plane(channel)[100 * 300 + x] * 100.0).round() as u32)
    };
    let expected = [[80, 40, 20, 0], [100, 100, 100, 0], [80, 40, 20, 100]];
    let dab = "click painting; click Content; click Data; stroke Canvas -55,0 -45,0";
    for steps in [dab, "key Ctrl+M"] {
        let image = paint(&sandbox, steps);
        assert_eq!([10, 100, 250].map(|x| pixel(&image, x)), expected);
    }
    let erased = paint(&sandbox, "key E; stroke Canvas 90,0 110,0");
    assert_eq!([10, 250].map(|x| pixel(&erased, x)), [[80, 40, 20, 0]; 2]);
}

#[test]
fn a_height_stays_data_when_its_picture_goes() {
    let crop = "click painting; click 'Canvas width'; type 200; key Enter; click Crop";
    for steps in ["stroke Canvas 0,0; key Ctrl+M", crop] {
        let sandbox = imported("0.5");
        paint(&sandbox, steps);
        assert!(text(&sandbox).contains("content = \"data\"") && !text(&sandbox).contains(".png"));
    }
}

#[test]
fn an_empty_selection_and_a_merge_that_would_show_are_refused() {
    let sandbox = studio();
    let image = paint(
        &sandbox,
        "stroke Canvas -200,0 200,0; key Ctrl+A; key Ctrl+Shift+I; key Delete; expect Notice; \
         key Ctrl+D; key Ctrl+Shift+N; click Mode; click Multiply; key Ctrl+Shift+N; \
         stroke Canvas 0,200 50,200; key Ctrl+M; expect Notice; expect 'Layer 2' role=item",
    );
    assert_eq!(reds(&image, [[0, 0], [25, 200]]), [100, 100]);
}

#[test]
fn a_layer_that_is_renamed_by_hand_does_not_lose_its_paint_in_silence() {
    let sandbox = studio();
    paint(&sandbox, "stroke Canvas 0,0; click 'Layer name'; type Moss; key Enter");
    assert!(text(&sandbox).contains("name = \"Moss\""));
    sandbox.write("p/mask.frd", &*text(&sandbox).replace("\npaint = ", "\nmoss = "));
    let checked = sandbox.run("check p");
    assert!(checked.stderr.contains("mask.frd:8:1: no layer owns `paint-1`"), "{checked:?}");
}

#[test]
fn moves_are_exact_to_the_pixel_and_keep_what_leaves_the_canvas() {
    let sandbox = studio();
    let image = paint(
        &sandbox,
        "key W; key R; stroke Canvas -250,-20 -200,20; key M; stroke Canvas -260,-30 -190,30; \
         key V; stroke Canvas 200,0 -200,0; stroke Canvas -200,0 200,0; stroke Canvas 0,0 2,0; \
         key Right; key Shift+Right",
    );
    assert_eq!(reds(&image, [[-238, 0], [-237, 0], [-188, 0], [-187, 0]]), [0, 100, 100, 0]);
    let narrow = "click painting; click 'Canvas width'; type 200; key Enter; click Crop";
    let steps = format!("key Ctrl+C; {narrow}; key Ctrl+V; stroke Canvas 0,0 200,0");
    assert_eq!(reds(&paint(&sandbox, &steps), [[-38, 0], [-37, 0], [13, 0]]), [0, 100, 0]);
}

#[test]
fn space_pans_and_a_large_canvas_takes_every_tool_in_order() {
    let sandbox = studio();
    sandbox.write("p/mask.frd", &*text(&sandbox).replace("[1024, 1024]", "[2048, 1024]"));
    let image = paint(
        &sandbox,
        "hold Space; stroke Canvas 0,0 100,0; release; expect Undo disabled; \
         key O; click Filled; stroke Canvas 0,-100 200,100; key G; stroke Canvas 100,0; \
         key M; stroke Canvas 90,-10 110,10; key V; stroke Canvas 0,0 0,200",
    );
    let points = [[-50, 0], [67, 67], [150, 0], [0, 0], [0, 200]];
    assert_eq!(reds(&image, points), [100, 100, 0, 0, 100]);
}

#[test]
fn keys_that_come_during_slow_work_are_carried_out_in_their_order() {
    let sandbox = studio();
    sandbox.write("p/mask.frd", &*text(&sandbox).replace("[1024, 1024]", "[2048, 1024]"));
    // Typed text arrives at once: a fill, the other colour, a fill, the first colour, a fill.
    let levels = ["click 'Grey 25 %'; type GxGxG", "key Ctrl+Z", "key Ctrl+Z", "key Ctrl+Z"]
        .map(|steps| reds(&paint(&sandbox, steps), [[0, 0]])[0]);
    assert_eq!(levels, [25, 0, 25, 0]);
}

#[test]
fn a_key_of_the_painter_can_be_one_that_other_apps_use() {
    let sandbox = studio();
    sandbox.write("home/config/werkbank.frc", "[keys]\n'painter.flood' = ['Tab']");
    assert_eq!(reds(&paint(&sandbox, "key Shift+G"), [[0, 0]]), [0]);
    assert_eq!(reds(&paint(&sandbox, "key Tab"), [[0, 0]]), [100]);
    sandbox.drive("p/user.frd", "key Tab; type blur; key Enter; expect Blur role=item");
}

#[test]
fn undo_during_slow_work_takes_back_the_last_thing_asked_for() {
    let sandbox = studio();
    sandbox.write("p/mask.frd", &*text(&sandbox).replace("[1024, 1024]", "[2048, 1024]"));
    sandbox.write("home/config/werkbank.frc", "[keys]\nsave = ['S', 'Ctrl+S']\nundo = ['Z']");
    assert_eq!(reds(&paint(&sandbox, "type GxGsz"), [[0, 0]]), [100]);
    assert_eq!(reds(&paint(&sandbox, "key Z; expect Undo disabled"), [[0, 0]]), [0]);
    assert_eq!(reds(&paint(&sandbox, "key Ctrl+Y"), [[0, 0]]), [100]);
}

#[test]
fn the_underlay_stays_where_it_is_put_whatever_is_erased() {
    let sandbox = studio();
    let hole = "key Ctrl+K; type 'Underlay Texture'; key Enter; click Background role=item; \
                key E; stroke Canvas 200,200";
    let levels = [hole, "click painting; click Under"].map(|steps| {
        sandbox.drive("p/mask.frd", &format!("{steps}; screenshot s.png"));
        let screen = Image::decode(&sandbox.read("s.png"));
        (screen.plane(0)[300 * screen.size[0] + 300] * 10.0).round()
    });
    assert_eq!(levels, [5.0, 0.0]);
}

#[test]
fn saving_and_closing_during_slow_work_wait_for_it() {
    let sandbox = studio();
    sandbox.write("p/mask.frd", &*text(&sandbox).replace("[1024, 1024]", "[2048, 1024]"));
    sandbox.write("home/config/werkbank.frc", "[keys]\nsave = ['S', 'Ctrl+S']\nclose = ['Q']");
    sandbox.drive("p/mask.frd", "click 'Grey 25 %'; type Gs");
    assert_eq!(reds(&exported(&sandbox, "p/mask.frd"), [[0, 0]]), [25]);
    sandbox.drive("p/mask.frd", "type Gq; expect-no Canvas; expect-no Notice; key Ctrl+S");
    assert_eq!(reds(&exported(&sandbox, "p/mask.frd"), [[0, 0]]), [100]);
}

#[test]
fn work_that_ends_behind_another_screen_becomes_a_step_and_leaves_a_dialog_open() {
    let sandbox = studio();
    sandbox.write("home/config/werkbank.frc", "[keys]\ndesktop = ['Q']\nnew = ['J']");
    // More fills than the zoom to the desktop has frames.
    let fills = "Gx".repeat(20);
    let steps = format!("click 'Grey 25 %'; type {fills}Gq; expect-no Canvas; key Ctrl+S");
    sandbox.drive("p/mask.frd", &steps);
    assert_eq!(reds(&exported(&sandbox, "p/mask.frd"), [[0, 0]]), [25]);
    sandbox.drive("p/mask.frd", "type Gj; expect Create; key Escape; key Ctrl+S");
    assert_eq!(reds(&exported(&sandbox, "p/mask.frd"), [[0, 0]]), [100]);
}

#[test]
fn a_brush_too_large_for_a_frame_leaves_its_whole_stroke() {
    let sandbox = studio();
    let image = paint(
        &sandbox,
        "click Size; type 600; key Enter; click Hardness; type 100; key Enter; \
         stroke Canvas -100,-100 0,-100 100,-100 100,100",
    );
    // A dab comes every 60 pixels, so the last is at 100, 60.
    let points = [[-395, -100], [-405, -100], [0, -395], [0, -405], [100, 355], [100, 365]];
    assert_eq!(reds(&image, points), [100, 0, 100, 0, 100, 0]);
    assert_eq!(reds(&paint(&sandbox, "key Ctrl+Z; expect Undo disabled"), [[0, 0]]), [0]);
}

#[test]
fn a_stroke_whose_file_cannot_be_written_is_no_step_and_says_why() {
    let sandbox = studio();
    sandbox.write("p/data/undo", "in the way");
    let dump = sandbox.drive("p/mask.frd", "stroke Canvas 0,0 50,0; expect Undo disabled; dump");
    assert!(dump.contains("data/undo"), "{dump}");
}
