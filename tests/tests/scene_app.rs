//! The Scene app through `werkbank drive`.

use werkbank_tests::{Image, Outcome, Sandbox, bounds, middle, numbers};

const FLAT: &str = "lens = 'orthographic'\nheight = 8";
/// Small, since every step draws.
const SIZE: &str = "size 760x520";
const WAS_ONE_STEP: &str = "key Ctrl+Z; expect Undo disabled; key Ctrl+Y";

/// The operator `things` before a camera that looks down -Z from 10 m, in a square picture.
fn scene(camera: &str, things: &str) -> Sandbox {
    let body = format!(
        "[graph]\nroot = 'done'\n[op.done]\nkind = 'scene.done'\nin.source = 'camera'\nsize = [64, 64]\n\
         [op.camera]\nkind = 'scene.camera'\nin.source = 'things'\nposition = [0, 0, 10]\n\
         target = [0, 0, 0]\n{camera}\n[op.box]\nkind = 'mesh.cube'\n{things}"
    );
    Sandbox::with_document("scene", "scene", &body)
}

fn cube(id: &str, more: &str) -> String {
    format!("[op.{id}]\nkind = 'scene.mesh'\nin.mesh = 'box'\n{more}\n")
}

/// How many units of the view a metre is through the camera without perspective.
fn metre(sandbox: &Sandbox) -> f64 {
    let [.., width, height] =
        bounds(&sandbox.drive("art/a.frd", &format!("{SIZE}; dump")), "3D view");
    width.min(height) / 8.0
}

#[track_caller]
fn assert_near(found: &[f64], expected: [f64; 3]) {
    assert!(found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.011), "{found:?}");
}

#[test]
fn a_click_selects_the_operator_of_the_nearest_thing_even_among_twins_and_copies() {
    let things = [
        "[op.things]\nkind = 'scene.add'\nin = { source = 'wall', second = 'left', third = 'right', fourth = 'row' }\n",
        &cube("wall", "name = 'Wall'\nscale = [7, 7, 1]\ntranslate = [0, 0, -3]"),
        "[op.left]\nkind = 'scene.transform'\nname = 'Left'\nin.source = 'one'\ntranslate = [-2, 2, 0]\n",
        "[op.right]\nkind = 'scene.transform'\nin.source = 'two'\ntranslate = [2, 2, 0]\n",
        "[op.row]\nkind = 'scene.multiply'\nin.source = 'first'\ncount = 3\ntranslate = [2, 0, 0]\n",
        &cube("one", "name = 'One'"),
        &cube("two", "name = 'Two'"),
        &cube("first", "name = 'First'\ntranslate = [-2, -2, 0]"),
    ];
    let sandbox = scene(FLAT, &things.concat());
    let metre = metre(&sandbox);
    let click = |[x, y]: [f64; 2], name: &str| {
        format!(
            "; wait 1000; stroke '3D view' {},{}; expect Name {name} role=field",
            x * metre,
            -y * metre
        )
    };
    let steps = [
        format!("{SIZE}; key Alt+X"),
        click([2.0, 2.0], "Two"),
        click([2.4, -2.4], "First"),
        click([1.0, -2.0], "Wall"),
        click([-2.0, 2.0], "One"),
        "; hold Ctrl".into(),
        click([-2.0, 2.0], "Left"),
    ];
    sandbox.drive("art/a.frd", &steps.concat());
}

#[test]
fn the_selection_is_outlined_where_it_is() {
    let sandbox = scene(FLAT, &cube("things", "scale = [2, 2, 2]\ntranslate = [1, 0, 0]"));
    let steps = format!("{SIZE}; key Alt+X; click Mesh role=item; leave; dump; screenshot s.png");
    let dump = sandbox.drive("art/a.frd", &steps);
    let ([x, y], [.., width, height]) = (middle(&dump, "3D view"), bounds(&dump, "3D view"));
    let image = Image::decode(&sandbox.read("s.png"));
    let is_orange = |right: f64| {
        let at = (y as usize * image.size[0] + (x + right) as usize) * image.channels;
        image.samples()[at] > image.samples()[at + 2] + 100
    };
    let side = width.min(height) / 4.0;
    assert_eq!(
        [-5.0, -1.0, side / 2.0, side + 0.5, side + 5.0].map(is_orange),
        [false, true, false, true, false]
    );
}

#[test]
fn the_gizmo_works_in_the_space_of_a_turned_and_scaled_parent() {
    let parent = "[op.things]\nkind = 'scene.transform'\nin.source = 'child'\nrotate = [0, 0, 90]\nscale = [2, 2, 2]";
    let sandbox = scene(FLAT, &(cube("child", "translate = [0, 0, 0]") + parent));
    let (metre, start) = (metre(&sandbox), format!("{SIZE}; click '3D view'"));
    let moved = |steps: String| numbers(&sandbox.saved(&format!("{start}; {steps}")), "translate");
    // The parent's X points up, and its Y to the left.
    let (up, right) =
        (format!("drag 'Move handle x' 9 {}", -metre), format!("drag 'Move handle' {metre} 0"));
    assert_near(
        &moved(format!("{up}; {right}; key Ctrl+Z; key Ctrl+Z; key Ctrl+Y")),
        [0.5, 0.0, 0.0],
    );
    let snapped = format!(
        "click Mesh role=item; hold Ctrl; drag 'Move handle y' {} 0; release",
        2.0 * metre - 2.0
    );
    assert_near(&moved(snapped), [0.5, -1.0, 0.0]);
}

#[test]
fn an_animated_number_keeps_its_expression() {
    let sandbox = scene(
        FLAT,
        &cube("things", "translate = [{ expr = 'time' }, 0, 0]\nrotate = { expr = 'time' }"),
    );
    let text = sandbox.saved(&format!(
        "{SIZE}; click '3D view'; expect-no 'Turn handle z'; drag 'Move handle' 30 -30"
    ));
    let line = text.lines().find(|it| it.starts_with("translate")).unwrap();
    assert!(line.contains("time") && !line.ends_with(", 0, 0]"), "{line}");
}

#[test]
fn a_flight_moves_a_locked_camera_in_one_step_and_leaves_any_other() {
    let flown = |camera: &str, steps: &str| {
        let text = scene(camera, &cube("things", "")).saved(&format!("{SIZE}; {steps}"));
        ["position", "target"].map(|it| numbers(&text, it))
    };
    // It flies half of the way to the target in a second, and four times as far with Shift.
    let flight = "right-press '3D view'; hold W; wait 200; wait 200; release; \
                  hold Shift; hold D; wait 100; release; let-go; expect-no 'Frame all'";
    let [position, target] = flown("", &format!("key 8; {flight}; {WAS_ONE_STEP}"));
    assert_near(&position, [2.0, 0.0, 8.0]);
    assert_near(&target, [2.0, 0.0, -2.0]);
    assert_eq!(flown("", &format!("{flight}; expect Axes")), [[0.0, 0.0, 10.0], [0.0; 3]]);
    let [position, _] =
        flown("", "key 6; hold S; wait 200; release; key Escape; expect-no Flying; key Alt+9");
    assert_near(&position, [0.0, 0.0, 11.0]);
    // A drag of 225 units is a quarter of a turn.
    let [position, target] = flown("", &format!("key 8; drag '3D view' -225 0; {WAS_ONE_STEP}"));
    assert_near(&position, [10.0, 0.0, 0.0]);
    assert_near(&target, [0.0; 3]);
}

#[test]
fn an_animated_camera_is_not_written_over() {
    let sandbox = scene("", &cube("things", ""));
    let text = String::from_utf8(sandbox.read("art/a.frd")).unwrap();
    sandbox.write("art/a.frd", text.replace("[0, 0, 10]", "[{ expr = 'time' }, 0, 10]"));
    let steps = "key 8; drag '3D view' 50 0; key Alt+9; expect Undo disabled; expect Axes; \
                 key Ctrl+K; type 'Add a camera here'; key Enter; expect-no Axes";
    assert_eq!(sandbox.saved(&format!("{SIZE}; {steps}")).matches("scene.camera").count(), 2);
}

#[test]
fn a_light_is_picked_by_its_icon_and_a_sun_is_aimed() {
    let things = "[op.things]\nkind = 'scene.point_light'\nin.source = 'sun'\nposition = [2, 1, 0]\n\
                  [op.sun]\nkind = 'scene.sun'\nelevation = 0\nazimuth = 0\nshadow = 'none'";
    let sandbox = scene(FLAT, things);
    let lamp = format!("click 'Point light icon'; drag 'Move handle x' {} 0", -metre(&sandbox));
    // The sun goes over a ball of 150 units, and the sine of 30° is a half.
    let text =
        sandbox.saved(&format!("{SIZE}; {lamp}; click Sun role=item; drag 'Sun handle' 0 -75"));
    assert_near(&numbers(text.split("point_light").nth(1).unwrap(), "position"), [1.0, 1.0, 0.0]);
    assert_eq!(["elevation", "azimuth"].map(|it| numbers(&text, it)), [[30.0], [0.0]]);
}

#[test]
fn dropped_documents_join_the_scene_where_they_land() {
    let dropped = |kind: [&str; 2], body: &str, steps: &str| {
        let sandbox = scene(FLAT, &cube("things", "translate = [0, 0, -2]"));
        sandbox.write_document("art/b.frd", (2, kind[0], kind[1]), body);
        let drop = "size 1100x520; click documents role=tab; drop 'Texture 2' on '3D view'";
        sandbox.saved(&format!("{drop}; {steps}; {WAS_ONE_STEP}"))
    };
    let mesh = "graph.root = 'box'\n[op.box]\nkind = 'mesh.cube'\n";
    // It comes to stand on the point of the cube's front that it is dropped on.
    let text = dropped(["mesh"; 2], mesh, "expect 'Move handle'");
    assert!(text.contains(", 0.5, -1.5]") && text.contains("scene.add"), "{text}");
    let text = dropped(["material"; 2], "graph.root = 'a'\n[op.a]\nkind = 'material.pbr'", "leave");
    assert!(text.contains("in.material"), "{text}");
    let linked = mesh.replacen("box", "thing", 1) + &cube("thing", "");
    let text = dropped(["scene"; 2], &linked, "expect 'Move handle'");
    assert!(text.contains(", 0, -1.5]") && !text.contains("scene.only"), "{text}");
}

#[test]
fn a_linked_scene_gets_its_transform_with_the_first_drag() {
    let sandbox = scene(FLAT, &cube("things", "translate = [0, 0, -2]"));
    let linked =
        "graph.root = 'thing'\n[op.box]\nkind = 'mesh.cube'\n".to_owned() + &cube("thing", "");
    sandbox.write_document("art/b.frd", (2, "scene", "scene"), &linked);
    let text = sandbox.saved(&format!(
        "{SIZE}; key Tab; type 'texture 2'; key Enter; click Camera role=item; click '3D view'; \
         drag 'Move handle x' 20 0; key Ctrl+Z; expect-no Transform; key Ctrl+Y; \
         drag 'Move handle x' 20 0"
    ));
    assert_eq!(text.matches("scene.transform").count(), 1);
}

#[test]
fn a_fault_keeps_the_picture_and_a_missing_adapter_is_explained() {
    let sandbox = scene(FLAT, &cube("things", ""));
    let steps = format!("{SIZE}; click Cube role=item; key Delete; dump");
    let dump = sandbox.drive("art/a.frd", &steps);
    assert!(dump.contains("is not connected") && dump.contains("1 job"), "{dump}");
    sandbox.write("steps", "key Ctrl+Z\ndump");
    let mut command = sandbox.command();
    let outcome =
        Outcome::of(command.env("WGPU_BACKEND", "none").args(["drive", "steps", "art/a.frd"]));
    let dump = outcome.succeeded().stdout;
    assert_eq!(dump.matches("no graphics adapter for the 3D view. Install").count(), 1, "{dump}");
}
