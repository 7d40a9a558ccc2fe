//! The parameter window, direct editing and the search, through `werkbank drive`.

use werkbank_tests::{Image, Sandbox};

const PERLIN: &str = "[graph]\nroot = 'p'\n\n[op.p]\nkind = 'texture.perlin'";
const ORANGE: &str = "[op.f]\nkind = 'texture.flat'\ncolor = [1, 0.6, 0.2, 1]";

fn project(body: &str) -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.run("new art").succeeded();
    sandbox.write_texture("art/a.frd", 1, body);
    sandbox
}

/// Runs steps, saves, and returns the file with single quotes.
#[track_caller]
fn saved(sandbox: &Sandbox, steps: &str) -> String {
    sandbox.drive("art/a.frd", &format!("{steps}; key Ctrl+S"));
    String::from_utf8(sandbox.read("art/a.frd")).unwrap().replace('"', "'")
}

/// The middle and the width of the first rectangle with a label, in each dump.
fn places(dump: &str, role_and_label: &str) -> Vec<[f64; 3]> {
    let place = |line: &str| {
        let words = line.rsplit([' ', ',', 'x']).take(4).map(|word| word.parse().unwrap());
        let [height, width, y, x]: [f64; 4] = words.collect::<Vec<_>>().try_into().unwrap();
        [x + width / 2.0, y + height / 2.0, width]
    };
    dump.lines().filter(|line| line.starts_with(role_and_label)).map(place).collect()
}

/// Runs steps, and returns where a handle then is, in pixels of an export 512 wide, and that.
fn handle_and_export(sandbox: &Sandbox, steps: &str, title: &str) -> ([usize; 2], Vec<f64>) {
    let dump = sandbox.drive("art/a.frd", &format!("{steps}; key Ctrl+S; dump"));
    let picture = places(&dump, "image \"Picture\"")[0];
    let handle = places(&dump, &format!("slider \"{title} handle\""))[0];
    sandbox.run("export art/a.frd -o a.png --size 512x512").succeeded();
    let at = |axis: usize| (((handle[axis] - picture[axis]) / picture[2] + 0.5) * 512.0) as usize;
    ([at(0), at(1)], Image::decode(&sandbox.read("a.png")).plane(0))
}

fn pixel(sandbox: &Sandbox, file: &str, [x, y, _]: [f64; 3]) -> Vec<u16> {
    let image = Image::decode(&sandbox.read(file));
    image.samples()[(y as usize * image.size[0] + x as usize) * image.channels..][..3].to_vec()
}

#[test]
fn what_differs_from_its_default_is_reset_alone_or_with_all_others() {
    let sandbox = project(&format!("{PERLIN}\ngain = 0.8\noctaves = 2\nmode = 'ridged'"));
    let file = saved(
        &sandbox,
        "expect-no 'Reset Count'; click 'Reset Gain'; expect Gain 0.500; expect Octaves 2; \
         expect-no 'Reset Gain'; right-click Octaves; click Reset; expect Octaves 6; \
         key Ctrl+Z; key Ctrl+Z; click 'New seed'; expect 'Reset Seed'; click 'Reset all'; \
         expect Seed 0; expect-no 'Reset all'; key Ctrl+Z; expect Gain 0.800; key Ctrl+Shift+Z",
    );
    assert!(file.contains("gain = 0.5\noctaves = 6\nmode = 'smooth'"), "{file}");
}

#[test]
fn an_expression_is_typed_mended_and_made_constant_again() {
    let sandbox = project(PERLIN);
    let file = saved(
        &sandbox,
        "click Gain; type =; expect-focus 'Gain expression'; type 'cos(tiem) / 4'; key Enter; \
         expect 'Error in Gain expression'; expect 'Gain expression' 'cos(tiem) / 4'; \
         expect Gain 0.500; click 'Gain expression'; key Ctrl+A; type 'cos(time) / 4'; key Enter; \
         expect-no 'Error in Gain expression'; expect Gain 0.250; \
         click 'Animate Count'; type '[1, 2, 3]'; key Enter; expect 'Error in Count expression'; \
         click 'Make Count constant'; right-click 'Count x'; click 'Expression for y'; \
         type '2 + 5'; key Enter; expect 'Count y' 7",
    );
    assert!(file.contains("gain = { expr = 'cos(time) / 4' }"), "{file}");
    assert!(file.contains("count = [4, { expr = '2 + 5' }]"), "{file}");
    let file = saved(&sandbox, "click 'Animate Gain'; click 'Make Count y constant'");
    assert!(file.contains("gain = 0.25") && file.contains("count = [4, 7]"), "{file}");
}

#[test]
fn the_rows_work_inside_a_box_that_is_zoomed_in() {
    project(PERLIN).drive(
        "art/a.frd",
        "zoom Perlin 4 role=item; click Gain; type =; type '1 / 4'; key Enter; \
         expect 'Gain expression' '1 / 4' nth=2; right-click Octaves; click Expression role=menu-item; \
         type '1 + 2'; key Enter; expect Octaves 3 nth=2; click 'Reset Gain'; expect Gain 0.500 nth=2",
    );
}

#[test]
fn keys_stay_whatever_is_done_to_the_number_beside_them() {
    let keys = "{ keys = [[0, 2], [1, 9]] }";
    let sandbox = project(&format!("{PERLIN}\ncount = [{keys}, 4]"));
    let file = saved(
        &sandbox,
        "click 'Count y'; type 5; key Enter; click 'Count y'; type =; type '3 * 2'; key Enter; \
         click 'Animate Count'; drag 'Count handle' 30 5; hold Q; drag Picture 50 -40; release; \
         expect 'Count x' 2",
    );
    assert!(file.contains(&format!("count = [{keys}, 12]")), "{file}");
}

#[test]
fn a_comment_and_a_bypass_are_set_in_the_window_which_tells_of_a_larger_selection() {
    let sandbox = project(PERLIN);
    let file = saved(
        &sandbox,
        "key Shift+B; click Comment role=field; type soft; key Enter; click Bypass role=switch; \
         key Ctrl+A; expect '2 operators are selected. This window edits only Blur.'",
    );
    assert!(file.contains("comment = 'soft'") && file.contains("bypass = true"), "{file}");
}

#[test]
fn every_letter_is_listed_once_for_its_type_and_inserts_below_the_current_operator() {
    let sandbox = project(PERLIN);
    let listing = sandbox.run("ops").succeeded().stdout;
    let headings = listing.lines().filter_map(|line| line.split_once("  [Shift+"));
    let mut letters: Vec<_> = headings.map(|(head, key)| (head.rsplit(' ').next(), key)).collect();
    let count = letters.len();
    letters.sort_unstable();
    letters.dedup();
    assert!(count >= 14 && letters.len() == count, "{listing}");
    sandbox.drive(
        "art/a.frd",
        "key Shift+L; key Up; key Shift+B; expect 'Input source' Perlin; key Down; \
         expect 'Input source' Blur; key Shift+J; expect Notice",
    );
}

#[test]
fn a_held_letter_turns_a_drag_in_the_view_into_one_step_on_its_parameter() {
    // 400 units of travel span a slider.
    project(PERLIN).drive(
        "art/a.frd",
        "expect 'Letter of Gain' E; hold E; drag Picture 100 30; \
         expect Readout 'Perlin · Gain 0.750'; key Shift+E; hold Shift; drag Picture 100 0; release; \
         expect-no Readout; expect Gain 0.775; key Ctrl+Z; expect Gain 0.750; key Ctrl+Z; \
         expect Undo disabled; \
         hold E; press Picture; move 40 0; release; move 40 0; expect Gain 0.700; key Escape; \
         let-go; expect Gain 0.500; expect Undo disabled; expect-no Readout; \
         hold Q; drag Picture 38 -19; expect 'Count x' 10; expect 'Count y' 7; \
         deactivate; expect-no Readout; \
         click Name; hold Q; expect-no Readout",
    );
}

#[test]
fn the_handles_of_a_warp_lie_where_the_middle_pixel_goes() {
    let sandbox = project(
        "[graph]\nroot = 'w'\n[op.dot]\nkind = 'texture.formula'\n\
         code = 'length([u, v] - 0.5) < 0.02 ? 1 : 0'\n\
         [op.white]\nkind = 'texture.flat'\ncolor = [1, 1, 1, 1]\n\
         [op.w]\nkind = 'texture.warp'\nmode = 'direction'\nin = { source = 'dot', map = 'white' }",
    );
    let steps = "drag 'Angle handle' -150 -80; drag 'Amount handle' -60 -80";
    let ([x, y], pixels) = handle_and_export(&sandbox, steps, "Amount");
    assert!(x < 220 && y < 200, "{x}, {y}");
    assert_eq!([pixels[y * 512 + x], pixels[256 * 512 + 256]], [1.0, 0.0]);
}

#[test]
fn the_handles_of_bricks_lie_on_their_joints_whichever_operator_is_shown() {
    let sandbox = project(
        "[graph]\nroot = 'l'\n[op.b]\nkind = 'texture.bricks'\ncount = [3, 5]\nbevel = 0\ncorner = 0\n\
         [op.l]\nkind = 'texture.levels'\nin.source = 'b'",
    );
    let ([x, y], pixels) =
        handle_and_export(&sandbox, "key Up; drag 'Offset handle' 30 9", "Offset");
    let across = [x - 8, x, x + 8].map(|x| pixels[y * 512 + x]);
    assert!(x > 100 && across == [1.0, 0.0, 1.0], "{x}: {across:?}");
    let ([x, y], pixels) =
        handle_and_export(&sandbox, "key Up; drag 'Mortar handle' 0 12", "Mortar");
    assert_eq!([y - 12, y - 3, y + 3].map(|y| pixels[y * 512 + x]), [0.0, 0.0, 1.0]);
}

#[test]
fn a_handle_keeps_its_size_and_follows_the_pointer_at_any_zoom() {
    let dump = project(PERLIN).drive(
        "art/a.frd",
        "key Shift+B; dump; zoom Picture 7; dump; drag 'Radius handle' 50 0; dump",
    );
    let [far, near, moved] = places(&dump, "slider \"Radius handle\"")[..] else {
        panic!("{dump}")
    };
    assert!((far[2] - near[2]).abs() <= 2.0 && near[0] > far[0] + 15.0, "{far:?} {near:?}");
    assert!((moved[0] - near[0] - 50.0).abs() <= 1.0, "{near:?} {moved:?}");
}

#[test]
fn the_view_shows_single_channels_even_of_what_is_transparent() {
    let sandbox = project(&format!("[graph]\nroot = 'f'\n{}", ORANGE.replace("1]", "0]")));
    let steps =
        ["R", "G", "B", "A"].map(|it| format!("click {it} role=button; screenshot {it}.png"));
    let dump = sandbox.drive("art/a.frd", &format!("dump; {}", steps.join("; ")));
    let middle = places(&dump, "image \"Picture\"")[0];
    let seen = ["R", "G", "B", "A"].map(|it| pixel(&sandbox, &format!("{it}.png"), middle));
    assert_eq!(seen, [[255; 3], [153; 3], [51; 3], [0; 3]]);
}

#[test]
fn the_search_shows_what_an_operator_would_make_of_the_selection() {
    let sandbox = project(&format!("[graph]\nroot = 'f'\n{ORANGE}"));
    let dump = sandbox
        .drive("art/a.frd", "key Tab; expect Blend 'Shift+A · Colour'; dump; screenshot s.png");
    let picture = |title: &str| {
        let [x, y, width] = places(&dump, &format!("option \"{title}\""))[0];
        pixel(&sandbox, "s.png", [x - width / 2.0 + 22.0, y, 0.0])
    };
    // Blend multiplies the selection by itself.
    assert_eq!([picture("Blur"), picture("Blend")], [[255, 153, 51], [255, 92, 10]]);
}

#[test]
fn a_named_result_fills_an_empty_input_or_is_blended_in() {
    let sandbox = project(&format!(
        "[graph]\nroot = 'g'\n{ORANGE}\nname = 'Rust'\n[op.g]\nkind = 'texture.flat'\ncolor = [0.4, 0.4, 0.4, 1]"
    ));
    saved(
        &sandbox,
        "key Shift+W; key Tab; type rust; key Enter; expect 'Input map' Rust; key Ctrl+Z; \
         key Ctrl+Z; key Tab; type rust; key Enter; expect 'Input layer' Rust",
    );
    sandbox.run("export art/a.frd -o a.png --size 2x2").succeeded();
    assert_eq!(pixel(&sandbox, "a.png", [0.0; 3]), [102, 61, 20]);
}

#[test]
fn one_of_thirty_thousand_results_is_found_to_replace_all_uses() {
    let many =
        (0..30_000).map(|it| format!("[op.n{it}]\nkind = 'texture.flat'\nname = 'No {it}'\n"));
    let sandbox = project(&format!(
        "[graph]\nroot = 'b'\n{ORANGE}\n[op.b]\nkind = 'texture.blur'\nin.source = 'f'\n{}",
        many.collect::<String>()
    ));
    let file = saved(
        &sandbox,
        "key Up; key Ctrl+Shift+R; type blur; expect 'Nothing matches'; key Ctrl+A; \
         type 'no 2345'; key Enter",
    );
    assert!(file.contains("in.source = 'n2345'"));
}

#[test]
fn the_search_offers_other_kinds_and_the_typeless_operators() {
    project(PERLIN).drive(
        "art/a.frd",
        "key Ctrl+R; expect-no Perlin role=option; type cells; key Enter; expect Jitter; \
         key Shift+B; key Up; \
         key Tab; type mark; expect Mark role=option; key Ctrl+A; type library; \
         expect Library role=option; key Ctrl+A; type input; expect Input role=option",
    );
}

/// A flat grey that its parameter `level` sets.
const LEVELLED: &str = "[param.level]\ntype = 'number'\ndefault = 0.2\nrange = [0, 1]\n\
    [param.seed]\ntype = 'integer'\ndefault = 3\nrange = [3, 4]\n\
    [variant.Bright]\nlevel = 0.8\n[variant.Dim]\nlevel = 0.4\n\
    [graph]\nroot = 'f'\n[op.f]\nkind = 'texture.formula'\ncode = 'level'";

fn find(words: &str) -> String {
    format!("key Ctrl+K; type '{words}'; key Enter")
}

#[test]
fn each_variant_has_a_picture_and_a_click_shows_it_without_changing_the_document() {
    let sandbox = project(LEVELLED);
    let dump = sandbox.drive(
        "art/a.frd",
        "click 'document: Texture 1'; click Bright; dump; screenshot 1.png; expect Undo disabled; \
         click Dim; screenshot 2.png; click 'Leave variant Dim'; screenshot 3.png; \
         click Dim; click Level; type 0.6; key Enter; screenshot 4.png; \
         click Dim; key Escape; key Escape; expect-no 'Leave variant Dim'; \
         click Dim; click 'Remove Dim'; screenshot 5.png",
    );
    let view = places(&dump, "image \"Picture\"")[0];
    let seen = [1, 2, 3, 4, 5].map(|it| pixel(&sandbox, &format!("{it}.png"), view)[0]);
    assert_eq!(seen, [204, 102, 51, 153, 153]);
    let thumbnails = ["Bright", "Dim"].map(|name| {
        let [x, y, width] = places(&dump, &format!("option \"{name}\""))[0];
        pixel(&sandbox, "1.png", [x - width / 2.0 + 28.0, y, 0.0])[0]
    });
    assert_eq!(thumbnails, [204, 102]);
}

#[test]
fn a_link_has_letters_a_die_and_a_reset_of_all_and_is_titled_by_its_document() {
    let links = [2, 3].map(|it| format!("d{it} = {{ guid = '{}' }}\n", Sandbox::guid(it))).concat();
    let sandbox = project(&format!(
        "[links]\n{links}[graph]\nroot = 'l'\n[op.l]\nkind = 'link'\nto = 'd2'\nvariant = 'Dim'\n\
         [op.plain]\nkind = 'link'\nto = 'd3'"
    ));
    sandbox.write_texture("art/b.frd", 2, LEVELLED);
    sandbox.write_texture("art/c.frd", 3, PERLIN);
    let file = saved(
        &sandbox,
        "expect 'Texture 2' role=item; expect 'Texture 3' role=item; expect-no 'Reset all'; \
         expect 'Letter of Level' Q; hold Q; drag Picture 100 0; \
         expect Readout 'Texture 2 · Level 0.650'; release; key Ctrl+Z; expect Undo disabled; \
         key Ctrl+Shift+Z; click 'New seed'; expect Seed 4",
    );
    assert!(file.contains("level = 0.65") && file.contains("seed = 4"), "{file}");
    let file = saved(&sandbox, "key N; expect Seed 3; click 'Reset all'; expect Level 0.400");
    assert!(!file.contains("set") && file.contains("variant = 'Dim'"), "{file}");
}

#[test]
fn the_finder_reaches_the_parameter_and_document_windows() {
    let sandbox = project(&format!("{PERLIN}\ngain = 0.8"));
    let steps = [
        find("new seed") + "; expect 'Reset Seed'",
        find("reset all") + "; expect Seed 0; expect Gain 0.500",
        find("expose seed"),
        find("add a parameter colour") + "; expect 'Name of tint'",
        find("add a variant") + "; type First; key Enter; expect First 'the default values'",
        "click 'New seed' nth=2; expect 'Make default'; key Ctrl+Z; expect-no 'Make default'"
            .into(),
        "click 'New seed' nth=1; expect 'Make default'".into(),
        find("show variant first") + "; expect 'Leave variant First'",
        find("make default first") + "; expect Seed 0; expect-no 'Leave variant First'",
        find("remove parameter tint"),
    ];
    let file = saved(&sandbox, &steps.join("; "));
    assert!(
        file.contains("seed = { expr = 'seed' }") && file.contains("[variant.First]"),
        "{file}"
    );
    assert!(!file.contains("tint"), "{file}");
}

#[test]
fn the_finder_reaches_the_tools_of_the_view() {
    let sandbox = project(&format!("[graph]\nroot = 'f'\n{ORANGE}"));
    let (green, tile) = (find("channel g"), find("tile"));
    let steps = format!(
        "{green}; dump; screenshot g.png; {tile}; key Ctrl+K; type tile; expect 'Tile off'"
    );
    let middle = places(&sandbox.drive("art/a.frd", &steps), "image \"Picture\"")[0];
    assert_eq!(pixel(&sandbox, "g.png", middle), [153; 3]);
}

#[test]
fn each_handle_has_its_name_beside_it() {
    let dump =
        project("[graph]\nroot = 'b'\n[op.b]\nkind = 'texture.bricks'").drive("art/a.frd", "dump");
    for title in ["Count", "Offset", "Mortar", "Bevel", "Corner"] {
        let handle = places(&dump, &format!("slider \"{title} handle\""))[0];
        let [x, y, width] = places(&dump, &format!("text \"{title} tag\""))[0];
        let gap = (x - handle[0]).abs() - width / 2.0;
        assert!((6.0..12.0).contains(&gap) && (y - handle[1]).abs() < 2.0, "{title} in {dump}");
    }
}

#[test]
fn the_rows_in_a_box_stay_within_a_small_window() {
    let steps = "size 760x560; zoom Perlin 4.5 role=item; dump";
    let dump = project(PERLIN).drive("art/a.frd", steps);
    let [middle, _, width] = places(&dump, "group \"Stack\"")[0];
    for mark in ["button \"Animate Gain\"", "text \"Letter of Gain\""] {
        let inside = |&[x, ..]: &[f64; 3]| (x - middle).abs() < width / 2.0 - 8.0;
        assert!(places(&dump, mark).iter().any(inside), "{mark} in {dump}");
    }
}

#[test]
fn of_the_places_for_a_drop_only_the_one_under_the_pointer_has_the_accent() {
    let sandbox = project(PERLIN);
    let dump = sandbox.drive(
        "art/a.frd",
        "key Shift+B; key Shift+L; key Shift+N; carry Normals role=item; hover 'Below Perlin'; \
         dump; screenshot s.png",
    );
    let [aimed_at, other] = ["Below Perlin", "Below Blur"].map(|label| {
        let [x, y, width] = places(&dump, &format!("button \"{label}\""))[0];
        pixel(&sandbox, "s.png", [x - width / 4.0, y, 0.0])
    });
    assert_eq!(aimed_at, [0xff, 0xb4, 0x54]);
    assert!(other[0] <= other[2], "{other:?}");
}

#[test]
fn opening_an_expression_changes_nothing_and_a_large_seed_passes_exactly() {
    let sandbox = project(&format!("{PERLIN}\nseed = 123456789"));
    let file = saved(
        &sandbox,
        "click 'Animate Gain'; expect-focus 'Gain expression'; key Escape; expect Undo disabled; \
         expect Gain 0.500 role=slider; key Escape; expect-no 'Gain expression'; \
         click 'Animate Gain'; type 1/4; key Enter; key Ctrl+Z; expect Undo disabled; \
         expect-no 'Gain expression'; \
         click 'Animate Seed'; expect Seed 123456789; type 123456791; key Enter; expect Seed 123456791",
    );
    assert!(file.contains("seed = { expr = '123456791' }") && !file.contains("gain"), "{file}");
}

#[test]
fn opening_the_expression_of_a_link_changes_nothing() {
    let link = format!("[links]\nd = {{ guid = '{}' }}\n", Sandbox::guid(2));
    let sandbox = project(&(link + "[graph]\nroot = 'l'\n[op.l]\nkind = 'link'\nto = 'd'"));
    sandbox.write_texture("art/b.frd", 2, LEVELLED);
    let file = saved(
        &sandbox,
        "click 'Animate Level'; key Escape; key Escape; expect Level 0.200; expect Undo disabled; \
         click 'Animate Level'; type time; key Enter",
    );
    assert!(file.contains("level = { expr = 'time' }"), "{file}");
}

#[test]
fn a_faulty_expression_waits_for_its_operator_and_ends_with_an_undo() {
    project(PERLIN).drive(
        "art/a.frd",
        "key Shift+B; key Up; click 'Animate Gain'; type 1/4; key Enter; \
         click 'Gain expression'; key Ctrl+A; type '1 +'; key Enter; key Down; expect Radius; \
         key Up; expect 'Gain expression' '1 +'; expect Gain 0.250; key Ctrl+Z; \
         click 'Animate Gain'; expect 'Gain expression' 0.5; type 1/4; key Enter; \
         expect-no 'Error in Gain expression'",
    );
}

#[test]
fn an_exposed_pair_of_whole_numbers_stays_whole() {
    let sandbox = project(PERLIN);
    let steps = "click 'document: Texture 1'; click 'Count x'; type 12.6; key Enter";
    let file = saved(&sandbox, &format!("{}; {steps}", find("expose count")));
    assert!(file.contains("type = 'integer'") && file.contains("default = [13, 4]"), "{file}");
    let file = saved(&sandbox, "click 'parameters: Perlin'; click 'Count y'; type 7; key Enter");
    assert!(file.contains("default = [13, 7]"), "{file}");
    let fraction = sandbox.run("export art/a.frd -o a.png --set count=1.5:2");
    fraction.failed_saying(&["`count` must be whole numbers"]);
}

#[test]
fn removing_what_a_link_feeds_or_sets_names_its_document() {
    let sandbox = Sandbox::default();
    sandbox.run("new art --gallery").succeeded();
    let notice = "expect Notice 'That breaks links in “Mossy cobbles”. Undo mends them.'";
    for steps in ["click Input role=item; key Delete".into(), find("remove parameter cover")] {
        let steps = format!("expect-no Notice; {steps}; {notice}; key Ctrl+Z");
        sandbox.drive("art/overgrowth.frd", &steps);
    }
    let harmless = format!("{}; expect-no Notice", find("remove parameter level"));
    project(LEVELLED).drive("art/a.frd", &harmless);
}
