//! What someone meets who builds a first scene, through `werkbank drive`.

use serde_json::Value;
use werkbank_tests::{Image, Sandbox, bounds, middle, numbers};

const SIZE: &str = "size 1000x700";

/// A cube off centre, and `last` on it before a camera that shows 8 m from 10 m away.
fn scene(last: &str) -> Sandbox {
    let body = format!(
        "[graph]\nroot = 'done'\n[op.done]\nkind = 'scene.done'\nin.source = 'camera'\nsize = [64, 64]\n\
         [op.camera]\nkind = 'scene.camera'\nin.source = 'last'\nposition = [0, 0, 10]\n\
         lens = 'orthographic'\nheight = 8\n[op.box]\nkind = 'mesh.cube'\nname = 'Crate'\n\
         [op.paint]\nkind = 'material.pbr'\nname = 'Lacquer'\nin.color = 'noise'\n\
         [op.noise]\nkind = 'texture.perlin'\n\
         [op.cube]\nkind = 'scene.mesh'\nin = {{ mesh = 'box', material = 'paint' }}\n\
         translate = [-2, 1, 0]\n[op.last]\nin.source = 'cube'\n{last}"
    );
    Sandbox::with_document("scene", "scene", &body)
}

fn metre(dump: &str) -> f64 {
    let [.., width, height] = bounds(dump, "3D view");
    width.min(height) / 8.0
}

#[test]
fn a_title_is_dragged_in_the_picture_and_a_click_focuses() {
    let sandbox = scene("kind = 'layer.text'");
    let metre = metre(&sandbox.drive("art/a.frd", &format!("{SIZE}; dump")));
    let drag = format!("drag 'Picture handle' {} {}", 2.0 * metre, -metre);
    let text = sandbox.saved(&format!("{SIZE}; click Text role=item; {drag}"));
    let [x, y] = numbers(text.split("layer.text").nth(1).unwrap(), "position")[..] else {
        panic!()
    };
    assert!((x - 0.75).abs() < 0.005 && (y - 0.375).abs() < 0.005, "{x}, {y}");

    let click = format!("stroke '3D view' {},{}", -2.0 * metre, -metre);
    let text = scene("kind = 'effect.depth_of_field'")
        .saved(&format!("{SIZE}; click 'Depth of field' role=item; {click}"));
    assert_eq!(numbers(&text, "focus"), [9.5]);
}

#[test]
fn the_gizmo_of_a_multiply_is_on_the_second_copy() {
    let sandbox = scene("kind = 'scene.multiply'\nrotate = [0, 0, 90]\ntranslate = [3, 0, 0]");
    let dump = sandbox.drive("art/a.frd", &format!("{SIZE}; click Multiply role=item; dump"));
    let ([x, y], [left, top]) = (middle(&dump, "Move handle"), middle(&dump, "3D view"));
    // A quarter turn takes -2, 1 to -1, -2.
    let found = [x - left, top - y].map(|it| (10.0 * it / metre(&dump)).round() / 10.0);
    assert_eq!(found, [2.0, -2.0]);
}

#[test]
fn a_click_on_the_play_bar_seeks_and_a_mask_is_switches() {
    let sandbox = scene("kind = 'scene.point_light'\nintensity = { expr = 'time' }");
    let steps = "click 'Play head'; expect Time '5.00 s'; click 'Point light' role=item; \
                 expect 'Point light' '× 5' role=item; scroll Color 30; click 'Mask switch 3'; \
                 expect-no 'Letter of Mask'";
    assert_eq!(numbers(&sandbox.saved(&format!("{SIZE}; {steps}")), "mask"), [5.0]);
}

#[test]
fn a_wide_box_keeps_its_name_in_sight() {
    let twin = |id| format!("[op.{id}]\nkind = 'scene.mesh'\nlabel = '{id}'\nin.mesh = 'box'\n");
    let sandbox = scene(&format!(
        "kind = 'scene.add'\nin.second = 'b'\nin.third = 'c'\nin.fourth = 'd'\n{}",
        ["b", "c", "d"].map(twin).concat()
    ));
    let steps = "click Add role=item; key Up; key Right; key Right; key Right; leave; dump";
    let dump = sandbox.drive("art/a.frd", &format!("{SIZE}; {steps}; screenshot s.png"));
    let line = dump.lines().find(|it| it.contains("item \"Camera\"")).unwrap();
    let [_, top, _, height] = bounds(line, "Camera");
    let image = Image::decode(&sandbox.read("s.png"));
    let is_white = |[x, y]: [usize; 2]| {
        image.samples()[(y * image.size[0] + x) * image.channels..][..3].iter().all(|&it| it > 180)
    };
    let rows = top as usize..(top + height) as usize;
    let letters = rows.flat_map(|y| (50..120).map(move |x| [x, y])).filter(|&it| is_white(it));
    assert!(letters.count() > 20, "{dump}");
    assert!(!dump.contains("Result of Camera"), "its left end is still in sight: {dump}");
}

#[test]
fn the_export_dialog_keeps_two_sizes_and_tells_what_is_left_out_beforehand() {
    let sandbox = scene("kind = 'scene.fog'");
    let model = "key Ctrl+E; click glTF; click 256; \
                 expect 'Left out' 'a.gltf leaves out sky and fog.'; dump; key Enter; key Ctrl+S";
    let before = sandbox.drive("art/a.frd", model);
    let after = sandbox.drive("art/a.frd", "key Ctrl+E; click PNG; dump; key Enter");
    assert_eq!(bounds(&before, "JPG"), bounds(&after, "JPG"));
    assert_eq!(Image::decode(&sandbox.read("art/export/a.png")).size, [64, 64]);
    let names = sandbox.names("art/export");
    let texture = names.iter().find(|it| it.ends_with("color.png")).unwrap();
    assert_eq!(Image::decode(&sandbox.read(&format!("art/export/{texture}"))).size, [256, 256]);
    let json: Value = serde_json::from_slice(&sandbox.read("art/export/a.gltf")).unwrap();
    assert_eq!([&json["materials"][0]["name"], &json["meshes"][0]["name"]], ["Lacquer", "Crate"]);
}

#[test]
fn a_new_scene_tints_nothing_and_says_what_a_sky_replaces() {
    let sandbox = Sandbox::with_texture("");
    let steps = "key Ctrl+N; click Scene role=option; type Stage; key Enter; key Tab; type sky; \
                 key Enter; expect Sun 'replaced by Sky' role=item; \
                 expect Environment 'replaced by Sky' role=item; key Ctrl+S";
    sandbox.drive("art", &format!("{SIZE}; {steps}"));
    let text = String::from_utf8(sandbox.read("art/stage.frd")).unwrap();
    let tints = Vec::from_iter(text.lines().filter(|it| it.starts_with("tint")));
    assert_eq!(tints, ["tint = [1, 1, 1, 1]"; 2]);
}
