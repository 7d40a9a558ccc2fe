//! The Mesh app through `werkbank drive`, and meshes through `werkbank render`.

use werkbank_tests::{Image, Outcome, Sandbox, middle, numbers};

const CUBE: &str = "graph.root = 'box'\n[op.box]\nkind = 'mesh.cube'\n";
/// Three by three faces, one metre across, that look up.
const SHEET: &str = "graph.root = 'sheet'\n[op.sheet]\nkind = 'mesh.grid'\ndivisions = [3, 3]\n";

fn mesh(body: &str) -> Sandbox {
    Sandbox::with_document("mesh", "mesh", body)
}

/// A cube with one more operator below it.
fn cube_with(operator: &str) -> Sandbox {
    mesh(&format!("{}[op.next]\nin.source = 'box'\n{operator}", CUBE.replacen("box", "next", 1)))
}

fn pixel(image: &Image, [x, y]: [f64; 2]) -> &[u16] {
    let at = y as usize * image.size[0] + x as usize;
    &image.samples()[at * image.channels..][..image.channels]
}

/// Runs steps, and returns the colours on screen at offsets from the middle of the 3D view.
#[track_caller]
fn colors<const N: usize>(sandbox: &Sandbox, steps: &str, at: [[f64; 2]; N]) -> [[u16; 3]; N] {
    let dump = sandbox.drive("art/a.frd", &format!("{steps}; leave; dump; screenshot s.png"));
    let ([x, y], image) = (middle(&dump, "3D view"), Image::decode(&sandbox.read("s.png")));
    at.map(|[right, down]| pixel(&image, [x + right, y + down])[..3].try_into().unwrap())
}

fn is_orange([red, _, blue]: [u16; 3]) -> bool {
    red > blue + 60
}

#[test]
fn a_drag_orbits_and_the_wheel_zooms() {
    let sandbox = mesh(SHEET);
    let at = [[20.0, 20.0], [250.0, 20.0]];
    let lit = |steps: &str| colors(&sandbox, &format!("key 7; {steps}"), at).map(|it| it[1] > 120);
    assert_eq!(lit("expect Axes '0° around, 90° above'"), [true, false]);
    assert_eq!(lit("scroll '3D view' -8"), [true, true]);
    assert_eq!(lit("zoom '3D view' 4; key 0"), [true, false]);
    assert_eq!(lit("hold Shift; drag '3D view' 250 0; release"), [false, true]);
    // From below it shows its back.
    assert_eq!(lit("drag '3D view' -50 -350; expect Axes '20° around, -50° above'"), [false; 2]);
}

#[test]
fn a_click_picks_the_face_under_the_pointer_and_each_is_a_step() {
    let (sandbox, at) = (mesh(SHEET), [[-100.0, -100.0], [0.0, 20.0], [100.0, 100.0]]);
    let picked = |steps: &str| {
        let steps = format!("key 7; key Alt+F; stroke '3D view' -100,-100; {steps}");
        let sandbox = mesh(SHEET);
        colors(&sandbox, &steps, at).map(is_orange)
    };
    assert_eq!(picked("expect Faces '1 of 9' role=text"), [true, false, false]);
    assert_eq!(picked("stroke '3D view' 100,100"), [false, false, true]);
    let add = "hold Shift; stroke '3D view' 100,100; release";
    assert_eq!(picked(add), [true, false, true]);
    assert_eq!(
        picked(&format!("{add}; hold Ctrl; stroke '3D view' -100,-100; release")),
        [false, false, true]
    );
    assert_eq!(picked(&format!("{add}; key Ctrl+Z")), [true, false, false]);
    assert_eq!(picked("key Ctrl+Z; expect-no Pick role=item"), [false; 3]);
    assert_eq!(
        picked("stroke '3D view' 400,0; expect Faces '1 of 9' role=text"),
        [true, false, false]
    );
    let text = sandbox.saved(&format!("key 7; key Alt+F; click '3D view'; {add}"));
    assert_eq!(text.matches("mesh.pick").count(), 1, "{text}");
}

#[test]
fn a_box_takes_only_the_elements_that_show() {
    // From a corner, a cube shows three faces, nine edges and seven vertices.
    for (key, label, corner, front) in [
        ("Alt+F", "Faces", "3 of 6", "1 of 6"),
        ("Alt+E", "Edges", "9 of 12", "4 of 12"),
        ("Alt+V", "Vertices", "7 of 8", "4 of 8"),
    ] {
        let all = format!("key {key}; hold Shift; stroke '3D view' 300,240 -300,-240; release");
        let steps = format!(
            "{all}; expect {label} '{corner}' role=text; key Ctrl+Z; key Escape; key 1; {all}; expect {label} '{front}' role=text"
        );
        mesh(CUBE).drive("art/a.frd", &steps);
    }
}

#[test]
fn picking_again_mends_a_pick_whose_topology_has_changed() {
    let sandbox = cube_with("kind = 'mesh.pick'\npicked = '0-3'\ntopology = 'other'");
    assert!(sandbox.run("check art").stderr.contains("pick them again"));
    let steps =
        "expect Problem; key Alt+F; hold Shift; click '3D view'; release; expect-no Problem";
    let text = sandbox.saved(&format!("{steps}; expect Faces '1 of 6' role=text"));
    assert_eq!(text.matches("mesh.pick").count(), 1, "{text}");
    sandbox.run("check art").succeeded();
}

#[test]
fn each_handle_of_the_gizmo_changes_its_own_number_in_one_step() {
    for (handle, way, key, expected) in [
        ("Move handle y", "0 -60", "translate", [0, 1, 0]),
        ("Move handle x", "-60 0", "translate", [-1, 0, 0]),
        ("Scale handle y", "0 -22", "scale", [0, 1, 0]),
        ("Scale handle", "-20 20", "scale", [-1; 3]),
        ("Turn handle y", "40 0", "rotate", [0, 1, 0]),
    ] {
        let sandbox = cube_with("kind = 'mesh.transform'");
        let before = sandbox.saved(&format!("drag '{handle}' {way}; key Ctrl+Z"));
        assert!(!before.contains(key), "{before}");
        let after = numbers(&sandbox.saved(&format!("drag '{handle}' {way}")), key);
        let rest = if key == "scale" { 1.0 } else { 0.0 };
        assert_eq!(
            Vec::from_iter(after.iter().map(|it| it.total_cmp(&rest) as i32)),
            expected,
            "{handle}"
        );
    }
}

#[test]
fn a_moved_handle_stays_under_the_pointer() {
    let sandbox = cube_with("kind = 'mesh.select_box'");
    let [before, after] = ["", "drag 'Move handle' 90 35; "]
        .map(|steps| middle(&sandbox.drive("art/a.frd", &format!("{steps}dump")), "Move handle"));
    let way = [after[0] - before[0], after[1] - before[1]];
    assert!((way[0] - 90.0).abs() <= 1.0 && (way[1] - 35.0).abs() <= 1.0, "{way:?}");
}

#[test]
fn a_mesh_that_depends_on_the_time_gets_a_clock() {
    let sandbox = cube_with("kind = 'mesh.transform'\ntranslate = [{ expr = 'time' }, 0, 0]");
    let at = |steps: &str| {
        let steps = format!("key 1; scroll '3D view' 4; {steps}dump");
        middle(&sandbox.drive("art/a.frd", &steps), "Move handle")[0]
    };
    assert!(at("click Time; type 1; key Enter; ") > at("") + 100.0);
}

#[test]
fn a_pick_goes_below_the_operator_in_the_view() {
    let steps = "double-click Cube role=item; key Alt+F; click '3D view'; \
                 expect Faces '1 of 6' role=text; key Escape; expect Faces '4 of 24' role=text";
    cube_with("kind = 'mesh.subdivide'\nlevels = 1").drive("art/a.frd", steps);
}

#[test]
fn a_click_after_an_undo_leaves_an_older_pick_alone() {
    let steps = "click Cube role=item; key S; key 1; key Alt+F; click '3D view'; key Ctrl+Z; \
                 stroke '3D view' 30,30";
    let text = cube_with("kind = 'mesh.pick'\npicked = '0-3'").saved(steps);
    assert_eq!(text.matches("mesh.pick").count(), 2, "{text}");
    assert!(text.contains("0-3") && text.contains("in.source = \"box\""), "{text}");
}

#[test]
fn a_double_click_beside_the_mesh_frames_all_and_keeps_the_pick() {
    let steps = "key 7; key Alt+F; key Alt+F; stroke '3D view' -100,-100; key Escape; \
                 hold Shift; drag '3D view' 300 0; release; \
                 key Alt+F; double-click '3D view'; expect Picking faces";
    let seen = colors(&mesh(SHEET), steps, [[-100.0, -100.0], [0.0, 20.0]]);
    assert_eq!(seen.map(is_orange), [true, false]);
}

#[test]
fn a_double_click_on_the_mesh_is_one_pick() {
    let (at, first) = ([[-100.0, -100.0], [0.0, 20.0]], "stroke '3D view' -100,-100");
    for (before, after, expected) in [
        ("leave", "leave", [false, true]),
        ("leave", "key Ctrl+Z; expect-no Pick role=item", [false, false]),
        (first, "leave", [false, true]),
        (first, "key Ctrl+Z", [true, false]),
    ] {
        let steps = format!("key 7; key Alt+F; {before}; double-click '3D view'; {after}");
        assert_eq!(colors(&mesh(SHEET), &steps, at).map(is_orange), expected, "{steps}");
    }
}

#[test]
fn a_transform_takes_what_was_cut() {
    for kind in ["loop_cut", "divide", "cut"] {
        for (key, on) in [("T", "selected"), ("S", "all")] {
            let text = Sandbox::saved(
                &cube_with(&format!("kind = 'mesh.{kind}'")),
                &format!("key Shift+{key}"),
            );
            assert!(text.contains(&format!("on = \"{on}\"")), "{text}");
        }
    }
}

#[test]
fn a_new_operator_takes_the_selection_that_was_made_for_it() {
    let add = |name| format!("key Tab; type '{name}'; key Enter");
    for (steps, kind, expected) in [
        ("key Shift+T".into(), "transform", &["on = \"selected\"", "pivot = \"center\""][..]),
        ("key Shift+E; key Shift+T".into(), "transform", &["on = \"selected\""]),
        ("key Shift+E; key Shift+S".into(), "subdivide", &["on = \"all\""]),
        (add("delete"), "delete", &["element = \"vertices\""]),
        (add("select all"), "select_all", &["on = \"all\""]),
        (add("crease") + "; key Shift+S", "subdivide", &["on = \"all\""]),
    ] {
        let sandbox = cube_with("kind = 'mesh.pick'\nelement = 'vertices'\npicked = '0-3'");
        let text = sandbox.saved(&format!("key Alt+V; {steps}"));
        let table = text.split("[op.").find(|it| it.contains(&format!("\"mesh.{kind}\"")));
        assert!(expected.iter().all(|line| table.unwrap().contains(line)), "{steps}: {text}");
    }
    let text = mesh(SHEET).saved("key Shift+E; key Shift+T");
    assert!(text.contains("pivot = \"origin\""), "{text}");
}

#[test]
fn the_gizmo_of_an_extrusion_follows_its_cap() {
    let start = "key 1; key Alt+F; click '3D view'; key Shift+E; expect-no Picking; key 3; \
                 scroll '3D view' 4";
    let place = |steps: &str| {
        let dump = mesh(CUBE).drive("art/a.frd", &format!("{start}; {steps}dump"));
        middle(&dump, "Move handle")[0]
    };
    let way = place("drag 'Distance handle' -60 0; ") - place("");
    assert!((way + 60.0).abs() <= 2.0, "{way}");
    let text = mesh(CUBE).saved(&format!("{start}; drag 'Distance handle' -60 0"));
    assert!(numbers(&text, "distance")[0] > 0.3 && numbers(&text, "translate") == [0.0; 3]);
}

#[test]
fn the_search_leads_from_an_unwrapped_mesh_to_occlusion_in_its_export() {
    let sandbox = cube_with("kind = 'mesh.unwrap'");
    let steps = "key Tab; type 'use bakes'; key Enter; key Tab; type 'bake occ'; key Enter; \
                 type unwrap; key Enter; expect-no Problem; click Rays; type 4; key Enter";
    assert_eq!(sandbox.saved(steps).matches("mesh.unwrap").count(), 1);
    sandbox.run("export art/a.frd -o a.glb").succeeded();
    assert!(String::from_utf8_lossy(&sandbox.read("a.glb")).contains("occlusionTexture"));
    let said = sandbox.run("export art/a.frd -o a.obj").succeeded().stderr;
    assert!(said.contains("a.obj cannot hold occlusion"), "{said}");
}

#[test]
fn a_bake_branches_off_a_mesh_or_links_one() {
    let sandbox = cube_with("kind = 'mesh.unwrap'");
    let text = sandbox.saved("key Tab; type 'bake pos'; key Enter; expect Picture");
    assert!(text.contains("in.source = \"next\"") && text.contains("root = 'next'"), "{text}");
    let steps = "key Ctrl+N; click Texture role=option; type Dirt; key Enter; key Tab; \
                 type 'bake pos'; key Enter; type 'texture 1'; key Enter; \
                 click 'Bake position' role=item; expect 'Input source' 'Texture 1' role=button; \
                 expect-no Problem";
    sandbox.drive("art/a.frd", steps);
}

#[test]
fn the_search_fills_an_empty_input_and_replaces_a_generator() {
    let sandbox = cube_with("kind = 'mesh.material'");
    sandbox.write_texture("art/b.frd", 2, "graph.root = 'n'\n[op.n]\nkind = 'texture.perlin'");
    let steps = "key Tab; type cylinder; click 'Cylinder instead' role=option; \
                 click Material role=item; key Tab; type 'texture 2'; key Enter";
    let text = sandbox.saved(steps);
    assert!(text.contains("in.picture") && text.contains("mesh.cylinder"), "{text}");
    assert!(!text.contains("mesh.cube"), "{text}");
}

#[test]
fn a_marking_is_set_by_its_buttons() {
    let steps = "click Selected; click 'On switch C'; click 'On number'; type 7; key Enter";
    let text = cube_with("kind = 'mesh.transform'").saved(steps);
    assert!(text.contains("on = \"7 selected C\""), "{text}");
}

#[test]
fn the_uv_view_counts_islands() {
    mesh(SHEET).drive("art/a.frd", "expect UVs; expect '1 island'");
    cube_with("kind = 'mesh.uv_project'").drive("art/a.frd", "expect '6 islands'");
}

#[test]
fn each_app_shows_the_other_objects_of_its_graph() {
    let spare = "[op.noise]\nkind = 'texture.perlin'\n[op.paint]\nkind = 'material.pbr'\nin.color = 'noise'";
    let sandbox = cube_with(&format!("kind = 'mesh.material'\nin.material = 'paint'\n{spare}"));
    let steps = "double-click Perlin role=item; expect Picture; expect 'Only a mesh has UVs.'; \
                 double-click PBR role=item; expect Sphere role=button";
    sandbox.drive("art/a.frd", steps);
    let body = format!("{}{spare}", CUBE.replacen("box", "noise", 1));
    let steps = "double-click Cube role=item; expect Picture; expect-no Problem";
    Sandbox::with_document("texture", "bitmap", &body).drive("art/a.frd", steps);
}

#[test]
fn without_an_adapter_the_view_says_what_to_install_and_all_else_works() {
    let sandbox = mesh(CUBE);
    let run = |arguments: &[&str]| {
        let outcome = Outcome::of(sandbox.command().env("WGPU_BACKEND", "none").args(arguments));
        outcome.succeeded()
    };
    sandbox.write("steps", "key Shift+S\nexpect Faces 24 role=text\nexpect UVs\nkey Ctrl+S\ndump");
    let Outcome { stdout: dump, stderr, .. } = run(&["drive", "steps", "art/a.frd"]);
    assert_eq!(stderr, "");
    assert!(dump.contains("no graphics adapter for the 3D view. Install"), "{dump}");
    let note = run(&["render", "art/a.frd", "-o", "a.png", "--size", "64x64"]).stderr;
    assert!(note.contains("a sketch without materials, because there is no graphics"), "{note}");
    let picture = Image::decode(&sandbox.read("a.png"));
    assert_eq!([[1.0; 2], [32.0; 2]].map(|at| pixel(&picture, at)[3]), [0, 255]);
}

/// A sheet whose material has one map, of a formula.
fn covered(input: &str, code: &str, more: &str) -> Sandbox {
    let body = format!(
        "{}[op.map]\nkind = 'texture.formula'\ncode = '{code}'\n\
         [op.paint]\nkind = 'material.pbr'\nin.{input} = 'map'\n{more}\n\
         [op.next]\nkind = 'mesh.material'\nin.source = 'sheet'\nin.material = 'paint'",
        SHEET.replacen("sheet", "next", 1)
    );
    mesh(&body)
}

#[test]
fn maps_lie_upright_and_glow_in_their_own_colour() {
    let black = "color = [0, 0, 0, 1]\nmetallic = 1\nroughness = 1";
    let sandbox = covered("emission", "[u < 0.5 ? 1 : 0, v < 0.5 ? 1 : 0, 0.5]", black);
    let quarters = [[-80.0, -80.0], [80.0, -80.0], [-80.0, 80.0]];
    let expected = [[255, 255, 128], [0, 255, 128], [255, 0, 128]];
    assert_eq!(colors(&sandbox, "key 7; key Alt+W", quarters), expected);
}

#[test]
fn a_fine_pattern_is_averaged_as_light() {
    let black = "color = [0, 0, 0, 1]\nmetallic = 1\nroughness = 1\nresolution = [1024, 1024]";
    let sandbox = covered("emission", "mod(floor(u * 1024), 2)", black);
    let [[_, green, _]] = colors(&sandbox, "key 7; key Alt+W", [[20.0; 2]]);
    // Half of the light is 188 in sRGB.
    assert!((186..=194).contains(&green), "{green}");
}

#[test]
fn bumps_face_the_lamp_in_drafts_and_in_full() {
    for size in ["200x200", "300x300"] {
        let brightness = |code| {
            let sandbox = covered("normal", code, "");
            let outcome = sandbox.run(&format!("render art/a.frd -o a.png --size {size}"));
            assert_eq!(outcome.succeeded().stderr, "");
            let image = Image::decode(&sandbox.read("a.png"));
            pixel(&image, image.size.map(|side| side as f64 / 2.0))[1]
        };
        // The sheet lies flat, and the lamp is before its bottom edge, a little to the left.
        let [left, right, up, down] =
            ["[0.2, 0.5, 0.9]", "[0.8, 0.5, 0.9]", "[0.5, 0.8, 0.9]", "[0.5, 0.2, 0.9]"]
                .map(brightness);
        assert!(left > right + 2 && down > up + 8, "{left} {right} {up} {down}");
    }
}

#[test]
fn opacity_cuts_holes() {
    let sandbox = covered("opacity", "length([u, v] - 0.5) > 0.3 ? 1 : 0", "");
    sandbox.run("render art/a.frd -o a.png --size 200x200").succeeded();
    let image = Image::decode(&sandbox.read("a.png"));
    assert_eq!([[100.0, 95.0], [40.0, 100.0]].map(|at| pixel(&image, at)[3]), [0, 255]);
}

#[test]
fn done_chooses_the_side_of_pictures_and_turns_no_export() {
    let seen_from = |yaw| {
        let done =
            format!("[op.done]\nkind = 'mesh.done'\nin.source = 'bar'\nyaw = {yaw}\npitch = 0");
        let sandbox = mesh(&format!(
            "graph.root = 'done'\n[op.bar]\nkind = 'mesh.cube'\nsize = [4, 0.4, 0.4]\n{done}"
        ));
        sandbox.run("render art/a.frd -o a.png --size 100x100").succeeded();
        sandbox.run("export art/a.frd -o a.obj").succeeded();
        let picture = Image::decode(&sandbox.read("a.png"));
        let [beside] = colors(&sandbox, "leave", [[120.0, 4.0]]);
        (pixel(&picture, [50.0, 25.0])[3], beside[1] > 100, sandbox.read("a.obj"))
    };
    let (front, end) = (seen_from(0), seen_from(90));
    assert_eq!([(front.0, front.1), (end.0, end.1)], [(0, true), (255, false)]);
    assert_eq!(front.2, end.2);
}

#[test]
fn the_desktop_finds_a_document_by_its_type() {
    let shows = |word| mesh(CUBE).drive("art", &format!("type {word}; dump")).contains("Texture 1");
    assert_eq!([shows("mesh"), shows("material")], [true, false]);
}
