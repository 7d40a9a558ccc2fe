//! Scenes as glTF and as pictures, through the real executable.

use gltf::Gltf;
use serde_json::{Value, json};
use werkbank_mesh::glam::{Mat4, Vec3};
use werkbank_tests::{Image, Outcome, Sandbox, validate_gltf, world_positions};

/// A unit cube twice, once turned and then stretched and mirrored, with a camera and three lights.
const YARD: &str = "[op.cube]\nkind = 'mesh.cube'\nsize = [1, 1, 1]
[op.noise]\nkind = 'texture.perlin'\n[op.stone]\nkind = 'material.pbr'\nin.color = 'noise'
[op.plain]\nkind = 'scene.mesh'\nin = { mesh = 'cube', material = 'stone' }\nlabel = 'Plain'\ntranslate = [0, 5, 0]
[op.red]\nkind = 'scene.mesh'\nin = { mesh = 'cube', material = 'stone' }\nlabel = 'Red'\nrotate = [0, 0, 45]\ntint = [1, 0, 0, 1]
[op.wide]\nkind = 'scene.transform'\nin.source = 'red'\nlabel = 'Wide'\nscale = [-3, 1, 1]\ntranslate = [10, 0, 0]
[op.both]\nkind = 'scene.add'\nin = { source = 'plain', second = 'wide' }
[op.sun]\nkind = 'scene.sun'\nin.source = 'both'\nelevation = 90\nintensity = 2
[op.bulb]\nkind = 'scene.point_light'\nin.source = 'sun'\nposition = [1, 2, 3]\nintensity = 10\nrange = 8
[op.spot]\nkind = 'scene.spot_light'\nin.source = 'bulb'\nangle = 180
[op.top]\nkind = 'scene.camera'\nin.source = 'spot'\nposition = [0, 0, 9]\nangle = 30
[op.row]\nkind = 'scene.multiply'\nin.source = 'wide'\ncount = 3\ntranslate = [0, 0, 2]
[op.crowd]\nkind = 'scene.multiply'\nin.source = 'plain'\ncount = 2000\ntranslate = [2, 0, 0]
[op.empty]\nkind = 'scene.sun'\n";

fn with_scene(root: &str, more: &str) -> Sandbox {
    let (sandbox, guid) = (Sandbox::default(), Sandbox::guid(1));
    sandbox.run("new art").succeeded();
    let header =
        format!("format = 1\nguid = '{guid}'\nname = 'Yard'\napp = 'scene'\nobject = 'scene'");
    sandbox.write("art/yard.frd", format!("{header}\n[graph]\nroot = '{root}'\n{YARD}{more}"));
    sandbox
}

/// Writes both forms, which the validator must pass, and gives the JSON with the notes.
fn export(sandbox: &Sandbox) -> (Value, String) {
    let [_, told] = ["yard.glb", "yard.gltf"].map(|file| {
        let outcome = sandbox.run(&format!("export art/yard.frd -o {file} --size 8")).succeeded();
        validate_gltf(&sandbox.path(file));
        outcome.stderr
    });
    (serde_json::from_slice(&sandbox.read("yard.gltf")).unwrap(), told)
}

/// The path of names to each node of the GLB, with its matrix in the world.
fn nodes(sandbox: &Sandbox) -> Vec<(String, Mat4)> {
    let (file, mut all) = (Gltf::from_slice(&sandbox.read("yard.glb")).unwrap(), Vec::new());
    let roots = file.default_scene().unwrap().nodes();
    let mut pending = Vec::from_iter(roots.map(|it| (it, String::new(), Mat4::IDENTITY)));
    while let Some((node, path, above)) = pending.pop() {
        let path = format!("{path}/{}", node.name().unwrap());
        let matrix = above * Mat4::from_cols_array_2d(&node.transform().matrix());
        pending.extend(node.children().map(|it| (it, path.clone(), matrix)));
        all.push((path, matrix));
    }
    all.reverse();
    all
}

/// Around the GLB's vertices, where assimp puts them.
fn bounds(sandbox: &Sandbox) -> [Vec3; 2] {
    werkbank_mesh::box_around(
        world_positions(&sandbox.path("yard.glb")).into_iter().map(Vec3::from),
    )
}

#[track_caller]
fn assert_near(found: Vec3, wanted: [f32; 3]) {
    assert!(found.abs_diff_eq(wanted.into(), 1e-4), "{found} is not {wanted:?}");
}

#[test]
fn a_scene_keeps_its_hierarchy_and_has_each_mesh_and_texture_once() {
    let sandbox = with_scene("top", "");
    let ((json, told), nodes) = (export(&sandbox), nodes(&sandbox));
    let place = |path: &str| nodes.iter().find(|it| it.0 == path).expect(path).1;
    assert_eq!(told, "");
    assert_near(place("/Plain").transform_point3(Vec3::ZERO), [0.0, 5.0, 0.0]);
    assert_near(
        place("/Wide/Red").transform_point3(Vec3::X),
        [10.0 - 3.0 * 0.5_f32.sqrt(), 0.5_f32.sqrt(), 0.0],
    );
    assert_near(place("/camera").transform_point3(Vec3::NEG_Z), [0.0, 0.0, 8.0]);

    let [plain, red] = [0, 1].map(|it| &json["meshes"][it]["primitives"][0]);
    assert_eq!(plain["attributes"], red["attributes"]);
    let color =
        &json["materials"][red["material"].as_u64().unwrap() as usize]["pbrMetallicRoughness"];
    assert_eq!(
        (&color["baseColorFactor"], &color["baseColorTexture"]["index"]),
        (&json!([1.0, 0.0, 0.0, 1.0]), &json!(0))
    );
    assert_eq!(json["images"].as_array().unwrap().len(), 1);

    // assimp cannot convert a file with lights.
    let (sandbox, reach) = (with_scene("both", ""), 0.5_f32.sqrt());
    export(&sandbox);
    let [least, most] = bounds(&sandbox);
    assert_near(least, [-0.5, -reach, -0.5]);
    assert_near(most, [10.0 + 3.0 * reach, 5.5, 0.5]);
}

#[test]
fn lights_are_in_lux_and_candela_and_cameras_in_radians() {
    use std::f32::consts::PI;
    let sandbox = with_scene("top", "");
    let (json, nodes) = (export(&sandbox).0, nodes(&sandbox));
    let (lights, lens) =
        (&json["extensions"]["KHR_lights_punctual"]["lights"], &json["cameras"][0]["perspective"]);
    assert_eq!([0, 1, 2].map(|it| &lights[it]["type"]), ["directional", "point", "spot"]);
    let numbers = |all: [&Value; 3]| Vec3::from(all.map(|it| it.as_f64().unwrap() as f32));
    assert_near(
        numbers([&lights[0]["intensity"], &lights[1]["intensity"], &lights[1]["range"]]),
        [2.0 * PI, 10.0 * PI, 8.0],
    );
    assert_near(
        numbers([&lights[2]["spot"]["outerConeAngle"], &lens["yfov"], &lens["aspectRatio"]]),
        [PI / 2.0, PI / 6.0, 16.0 / 9.0],
    );
    let lamps = Vec::from_iter(nodes.iter().filter(|it| it.0 == "/light").map(|it| it.1));
    assert_near(lamps[0].transform_vector3(Vec3::NEG_Z), [0.0, -1.0, 0.0]);
    assert_near(lamps[1].transform_point3(Vec3::ZERO), [1.0, 2.0, 3.0]);
}

#[test]
fn a_few_copies_are_nodes_even_if_they_shear() {
    let sandbox = with_scene("row", "");
    assert_eq!(export(&sandbox).0["meshes"].as_array().unwrap().len(), 1);
    let copies =
        Vec::from_iter(nodes(&sandbox).into_iter().filter(|it| it.0 == "/copies/Red shear/Red"));
    assert_eq!(copies.len(), 3);
    for ((_, matrix), z) in copies.into_iter().zip([0.0, 2.0, 4.0]) {
        assert_near(
            matrix.transform_point3(Vec3::X),
            [10.0 - 3.0 * 0.5_f32.sqrt(), 0.5_f32.sqrt(), z],
        );
    }
    assert_near(bounds(&sandbox)[1], [12.121_32, 0.5_f32.sqrt(), 4.5]);
}

#[test]
fn many_copies_are_instances() {
    let sandbox = with_scene("crowd", "");
    let (json, told) = export(&sandbox);
    assert!(told.contains("EXT_mesh_gpu_instancing"), "{told}");
    let places =
        &json["nodes"][1]["extensions"]["EXT_mesh_gpu_instancing"]["attributes"]["TRANSLATION"];
    let number = |it: &Value| it.as_u64().unwrap() as usize;
    let view = &json["bufferViews"][number(&json["accessors"][number(places)]["bufferView"])];
    let bytes =
        &sandbox.read("yard.bin")[number(&view["byteOffset"])..][..number(&view["byteLength"])];
    let floats = Vec::from_iter(bytes.as_chunks().0.iter().copied().map(f32::from_le_bytes));
    assert_eq!((floats.len(), &floats[5997..]), (6000, &[3998.0, 5.0, 0.0][..]));
}

#[test]
fn a_scene_without_faces_is_a_valid_gltf_and_no_upm() {
    let sandbox = with_scene("empty", "");
    assert_eq!(export(&sandbox).0["meshes"], Value::Null);
    sandbox.run("export art/yard.frd -o yard.upm").failed_saying(&["yard.upm", "no faces"]);
    sandbox
        .run("export art/yard.frd -o yard.obj")
        .failed_saying(&[".glb or .gltf or .upm or .png"]);
}

#[test]
fn a_scene_is_exported_with_its_project_only_if_it_has_settings() {
    for (settings, option, files) in [
        ("", "", &[][..]),
        ("[export]\ntexture_size = 8", "", &["yard.glb"]),
        ("[export]\ntexture_size = 8", "--format stl", &["yard.glb"]),
        ("[export]\ntexture_size = 8", "--format jpg", &["yard.glb"]),
        ("[export]\nsize = 8\nformat = 'png'", "--format tga", &["yard.tga"]),
        (
            "[export]\ntexture_size = 8\nformat = 'upm'",
            "",
            &["yard.upm", "yard_1.vert", "yard_2.frag", "yard_3.dds"],
        ),
    ] {
        let sandbox = with_scene("both", settings);
        sandbox.write("out/z", "");
        sandbox.run(&format!("export art -o out {option}")).succeeded();
        let names = sandbox.names("out");
        assert_eq!(
            Vec::from_iter(names.iter().filter(|it| it.starts_with("yard"))),
            files,
            "{settings}"
        );
    }
}

#[test]
fn a_scene_is_drawn_by_render_and_by_export_and_names_itself_when_it_cannot_be() {
    let sandbox = with_scene("plain", "");
    sandbox.run("render art/yard.frd -o frames --frames 0..2 --size 32").succeeded();
    sandbox.run("export art/yard.frd -o still.png --size 32").succeeded();
    assert_eq!(sandbox.exported("frames"), ["yard_0000.png", "yard_0001.png"]);
    assert_eq!(sandbox.read("still.png"), sandbox.read("frames/yard_0000.png"));
    let still = Image::decode(&sandbox.read("still.png"));
    assert_eq!((still.size, still.plane(3)[9 * 32 + 16]), ([32, 18], 1.0));

    let mut command = sandbox.command();
    command.env("WGPU_BACKEND", "none").args(["render", "art/yard.frd", "-o", "none.png"]);
    Outcome::of(&mut command).failed_saying(&["cannot draw yard.frd", "Install"]);
    assert!(!sandbox.path("none.png").exists());
}

#[test]
fn the_export_window_offers_models_and_a_picture() {
    let sandbox = with_scene("plain", "[export]\nsize = 16");
    for (format, file) in [("UPM", "yard.upm"), ("PNG", "yard.png"), ("glTF", "yard.gltf")] {
        sandbox.drive(
            "art/yard.frd",
            &format!("size 800x600; key Ctrl+E; click \"{format}\"; click \"Export\""),
        );
        assert!(sandbox.path("art/export").join(file).exists(), "{file}");
    }
}

#[test]
fn what_is_no_faces_is_left_out_by_its_name() {
    let guid = Sandbox::guid(2);
    let more = format!(
        "[op.ball]\nkind = 'scene.ray_marcher'\nin.source = 'plain'\nto = 'ball'
        [op.hills]\nkind = 'material.landscape'\nin.source = 'stone'
        [op.land]\nkind = 'scene.mesh'\nin = {{ mesh = 'cube', material = 'hills' }}
        [op.all]\nkind = 'scene.add'\nin = {{ source = 'ball', second = 'land' }}
        [op.dark]\nkind = 'scene.tone'\nin.source = 'all'\nexposure = -3
        [links]\nball.guid = '{guid}'\n"
    );
    let sandbox = with_scene("dark", &more);
    let text = "fn shape(p: vec3f) -> f32 { return length(p) - 0.5; }";
    let header = "name = 'Ball'\napp = 'shader'\nobject = 'shader'";
    sandbox.write(
        "art/ball.frd",
        format!("format = 1\nguid = '{guid}'\n{header}\n[shader]\ntext = '{text}'"),
    );
    let (json, told) = export(&sandbox);
    assert_eq!(json["meshes"].as_array().unwrap().len(), 1);
    assert_eq!(bounds(&sandbox), [Vec3::new(-0.5, 4.5, -0.5), Vec3::new(0.5, 5.5, 0.5)]);
    let of_upm = sandbox.run("export art/yard.frd -o yard.upm --size 8").succeeded().stderr;
    for told in [told, of_upm] {
        let lost = ["ray marchers", "landscapes", "exposure and tone"];
        assert!(lost.iter().all(|it| told.contains(it)) && !told.contains("shaders"), "{told}");
    }
    assert_eq!(String::from_utf8(sandbox.read("yard.upm")).unwrap().matches("\nOBJ").count(), 1);
}

#[test]
fn a_tint_reaches_the_glow() {
    let lamps = "[op.glow]\nkind = 'material.pbr'\nemission = [1, 1, 1, 1]
[op.lamp]\nkind = 'scene.mesh'\nin = { mesh = 'cube', material = 'glow' }
[op.lamps]\nkind = 'scene.copies'\nin.source = 'lamp'\ncells = [1, 1, 1]\ntint = '[4, 1, 0]'\n";
    let material = &export(&with_scene("lamps", lamps)).0["materials"][0];
    assert_eq!(material["emissiveFactor"], json!([1.0, 0.25, 0.0]));
    assert_eq!(material["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"], 4.0);
}
