//! Materials export as the textures that each engine expects.

use std::path::Path;

use werkbank_tests::{Image, Outcome, Sandbox};

const PRESETS: [&str; 5] = ["gltf", "godot", "unity-urp", "unity-hdrp", "unreal"];

/// Every channel differs from every other, and the height is a dome.
const DOME: &str = "graph.root = 'all'
op.grey = { kind = 'texture.formula', code = '[128, 128, 128] / 255' }
op.holes = { kind = 'texture.formula', code = 'u' }
op.rough = { kind = 'texture.formula', code = 'v / 2' }
op.metal = { kind = 'texture.formula', code = '0.8' }
op.shade = { kind = 'texture.formula', code = '0.6' }
op.glow = { kind = 'texture.formula', code = '[1, 0.2, 0]' }
op.dome = { kind = 'texture.formula', code = 'd = [u - 0.5, v - 0.5]; max(1 - 6 * dot(d, d), 0)' }
[op.all]
kind = 'material.pbr'
size = 2
depth = 0.25
emission_strength = 2.5
in = { color = 'grey', opacity = 'holes', roughness = 'rough', metallic = 'metal', occlusion = 'shade', height = 'dome', emission = 'glow' }";

fn write_material(sandbox: &Sandbox, file: &str, name: &str, body: &str) {
    let identity = format!("format = 1\nguid = '{}'\nname = {name}", Sandbox::guid(1));
    sandbox.write(file, format!("{identity}\napp = 'material'\nobject = 'material'\n{body}"));
}

fn dome(more: &str) -> Sandbox {
    let sandbox = Sandbox::default();
    write_material(&sandbox, "dome.frd", "'Dome'", &format!("{DOME}\n{more}"));
    sandbox
}

#[track_caller]
fn assert_planes(image: &Image, expected: &[Vec<f64>]) {
    assert_eq!(image.channels, expected.len());
    for (channel, expected) in expected.iter().enumerate() {
        let errors = image.plane(channel).into_iter().zip(expected).map(|(a, b)| (a - b).abs());
        let error = errors.fold(0.0, f64::max);
        // Half a step for rounding, and as much of a 16-bit reference.
        assert!(error <= 0.5 / image.full_scale + 1e-5, "channel {channel} is off by {error}");
    }
}

fn inverse(plane: &[f64]) -> Vec<f64> {
    plane.iter().map(|value| 1.0 - value).collect()
}

/// The name and the planes of a preset's packed map.
fn packed(preset: &str, [occlusion, roughness, metallic]: [Vec<f64>; 3]) -> (&str, Vec<Vec<f64>>) {
    let blue = vec![f64::from(preset == "unity-hdrp"); metallic.len()];
    match preset.starts_with("unity") {
        true => ("mask", vec![metallic, occlusion, blue, inverse(&roughness)]),
        false => ("orm", vec![occlusion, roughness, metallic]),
    }
}

#[test]
fn every_channel_of_every_preset_holds_its_formula() {
    let sandbox = dome("");
    let plane = |formula: fn(f64, f64) -> f64| {
        let centre = |pixel: i32| (f64::from(pixel) + 0.5) / 64.0;
        Vec::from_iter((0..64 * 64).map(|at| formula(centre(at % 64), centre(at / 64))))
    };
    let even = |value: f64| vec![value; 64 * 64];
    for preset in PRESETS {
        sandbox
            .run(&format!("export dome.frd -o {preset} --preset {preset} --size 64"))
            .succeeded();
        let map = |name: &str| Image::decode(&sandbox.read(&format!("{preset}/dome_{name}.png")));
        let (name, planes) = packed(preset, [even(0.6), plane(|_, v| v / 2.0), even(0.8)]);
        assert_planes(&map(name), &planes);
        assert_eq!(map("color").samples()[..3], [128; 3]);
        let grey = even(128.0 / 255.0);
        assert_planes(&map("color"), &[grey.clone(), grey.clone(), grey, plane(|u, _| u)]);
        assert_planes(&map("emission"), &[1.0, 0.2, 0.0].map(even));
        let dome = plane(|u, v| (1.0 - 6.0 * ((u - 0.5).powi(2) + (v - 0.5).powi(2))).max(0.0));
        assert_planes(&map("height"), &[dome]);
        assert_eq!(map("height").full_scale, 65535.0);

        // On the upper slope the dome rises by 12 (0.5 - v) a width, times its depth of an eighth.
        let slope = 12.0 * (0.5 - 16.5 / 64.0) / 8.0;
        let upwards = slope / f64::hypot(slope, 1.0) * if preset == "unreal" { -1.0 } else { 1.0 };
        let green = map("normal").plane(1)[16 * 64 + 32];
        assert!((green - (0.5 + upwards / 2.0)).abs() < 0.005, "{preset}: {green}");
        assert_eq!(sandbox.exported(preset).len(), 5 + usize::from(preset == "godot"));
    }
}

#[test]
fn the_shared_plaster_exports_under_every_preset() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/documents");
    if !folder.exists() {
        return eprintln!("skipped: there is no ../shared/documents");
    }
    let sandbox = Sandbox::default();
    for file in ["plaster.frd", "clouds.frd"] {
        sandbox.write(file, std::fs::read(folder.join(file)).unwrap());
    }
    let plaster = String::from_utf8(sandbox.read("plaster.frd")).unwrap();
    let marks = "[op.n]\nkind = 'mark'\nin.source = 'bumps'\n[op.o]\nkind = 'mark'\nin.source = 'plaster.occlusion'";
    sandbox.write("marked.frd", format!("{plaster}\n{marks}"));
    let reference = |arguments: &str| {
        sandbox.run(&format!("export {arguments} -o out.png --size 96 --depth 16")).succeeded();
        Image::decode(&sandbox.read("out.png"))
    };
    let (clouds, bumps) = (reference("clouds.frd").plane(0), reference("marked.frd --mark n"));
    let (occlusion, even) = (reference("marked.frd --mark o").plane(0), |it| vec![it; 96 * 96]);
    for preset in PRESETS {
        let arguments = format!("export plaster.frd -o {preset} --preset {preset} --size 96");
        sandbox.run(&arguments).succeeded();
        let map =
            |name: &str| Image::decode(&sandbox.read(&format!("{preset}/plaster_{name}.png")));
        assert_planes(&map("color"), &[0.8, 0.75, 0.6].map(even));
        assert_planes(&map("height"), std::slice::from_ref(&clouds));
        let green = if preset == "unreal" { inverse(&bumps.plane(1)) } else { bumps.plane(1) };
        assert_planes(&map("normal"), &[bumps.plane(0), green, bumps.plane(2)]);
        let (name, planes) = packed(preset, [occlusion.clone(), clouds.clone(), even(0.0)]);
        assert_planes(&map(name), &planes);
        assert_eq!(sandbox.exported(preset).len(), 4 + usize::from(preset == "godot"));
    }
}

#[test]
fn godot_gets_a_resource_in_which_names_stay_text() {
    let sandbox = Sandbox::default();
    write_material(&sandbox, "石 の 壁.frd", r#""a\"\n[b]\\""#, DOME);
    let arguments =
        ["export", "石 の 壁.frd", "--size", "4", "--preset", "godot", "-o", "私 の/ゲーム"];
    Outcome::of(sandbox.command().args(arguments)).succeeded();
    let resource = String::from_utf8(sandbox.read("私 の/ゲーム/石 の 壁.tres")).unwrap();
    let lines: Vec<_> = resource.lines().collect();
    assert_eq!(lines[0], r#"[gd_resource type="ORMMaterial3D" load_steps=6 format=3]"#);
    for (map, slot) in [
        ("color", "albedo"),
        ("normal", "normal"),
        ("orm", "orm"),
        ("height", "heightmap"),
        ("emission", "emission"),
    ] {
        let file = format!("石 の 壁_{map}.png");
        assert!(sandbox.path("私 の/ゲーム").join(&file).exists());
        let declared = format!(r#"[ext_resource type="Texture2D" path="{file}" id="{map}"]"#);
        let used = format!(r#"{slot}_texture = ExtResource("{map}")"#);
        assert!(lines.contains(&&*declared) && lines.contains(&&*used), "{resource}");
    }
    for line in [
        r#"resource_name = "a\"\u000a[b]\\""#,
        "emission_energy_multiplier = 2.5",
        "heightmap_scale = 12.500",
        "transparency = 4",
    ] {
        assert!(lines.contains(&line), "{line} in {resource}");
    }
}

#[test]
fn each_map_has_its_own_settings_and_keeps_its_bits() {
    let sandbox = dome(
        "[export]\npreset = 'unity-urp'\nsize = 32\nformat = 'jpg'
        [export.normal]\nname = 'T_{document}_N'\nsize = [8, 4]\nformat = 'png'\ndepth = 16
        [export.emission]\nskip = true",
    );
    sandbox.run("export dome.frd -o own").succeeded();
    let files = ["T_dome_N.png", "dome_color.png", "dome_height.png", "dome_mask.png"];
    assert_eq!(sandbox.exported("own"), files);
    let shapes = files.map(|it| Image::decode(&sandbox.read(&format!("own/{it}"))));
    let shapes = shapes.map(|image| (image.size, image.channels, image.full_scale));
    let side = [32, 32];
    assert_eq!(
        shapes,
        [([8, 4], 3, 65535.0), (side, 4, 255.0), (side, 1, 65535.0), (side, 4, 255.0)]
    );

    sandbox
        .run("export dome.frd -o cards --preset unreal --compress bc7 --no-mip-maps")
        .succeeded();
    let files = ["T_dome_N.png", "dome_color.dds", "dome_height.png", "dome_orm.dds"];
    assert_eq!(sandbox.exported("cards"), files);
    // A header of 148 bytes, and a byte for each pixel.
    assert_eq!(sandbox.read("cards/dome_orm.dds").len(), 148 + 32 * 32);
}

#[test]
fn a_request_that_makes_no_sense_writes_nothing() {
    let sandbox = dome("");
    sandbox.write_texture("flat.frd", 2, "graph.root = 'a'\nop.a.kind = 'texture.flat'");
    for (arguments, words) in [
        ("flat.frd -o new/out --preset godot", "a preset is for materials"),
        ("dome.frd -o out.png --preset godot", "need a folder"),
        ("dome.frd -o new/out --format gif", "must end in .png"),
        ("dome.frd -o new/out --format png --compress bc7", "must end in .dds"),
        ("dome.frd -o new/out --size 16385", "16384"),
    ] {
        sandbox.run(&format!("export {arguments}")).failed_saying(&[words]);
        assert_eq!(sandbox.names("."), ["dome.frd", "flat.frd"]);
    }
    assert_eq!(sandbox.run("export dome.frd -o out --preset blender").status, Some(2));
}

#[test]
fn a_setting_for_all_maps_costs_none_a_channel() {
    // DXGI's numbers, at byte 128 of a file.
    let (r16, bc5, bc7, bc7_srgb) = (56, 83, 98, 99);
    let sandbox = dome("[export]\nsize = 8\n[export.height]\nformat = 'dds'");
    sandbox.run("export dome.frd -o blocks --compress bc5").succeeded();
    let format = |map| sandbox.read(&format!("blocks/dome_{map}.dds"))[128];
    assert_eq!(["color", "normal", "orm", "height"].map(format), [bc7_srgb, bc5, bc7, r16]);

    let sandbox = dome("[export]\nsize = 8\ndepth = 8\n[export.height]\nformat = 'png'");
    sandbox.run("export dome.frd -o unity --preset unity-urp --compress two-layer-8").succeeded();
    let files = ["color.png", "emission.zip", "height.png", "mask.png", "normal.zip"];
    assert_eq!(sandbox.exported("unity"), files.map(|it| format!("dome_{it}")));
    assert_eq!(Image::decode(&sandbox.read("unity/dome_height.png")).full_scale, 65535.0);

    let said = sandbox.run("export dome.frd -o godot --preset godot --format zip").succeeded();
    assert!(said.stderr.contains("cannot read two layers"), "{said:?}");
    assert!(!sandbox.path("godot/dome.tres").exists());
}

#[test]
fn a_height_that_is_cut_off_is_told() {
    let sandbox = dome("");
    let said = |options| {
        sandbox.run(&format!("export dome.frd -o out --size 4 {options}")).succeeded().stderr
    };
    assert_eq!(said(""), "");
    let told = said("--set dome.code=u*2-0.5");
    assert!(told.contains("dome_height.png") && told.contains("from -0.25 to 1.25"), "{told}");
    assert_eq!(said("--set dome.code=u*2-0.5 --format exr"), "");
}

#[test]
fn a_tuned_resource_stays_and_the_maps_are_written() {
    let sandbox = dome("[export]\nsize = 4\npreset = 'godot'");
    let export =
        |options| sandbox.run(&format!("export dome.frd -o game {options}")).succeeded().stderr;
    export("");
    let resource = String::from_utf8(sandbox.read("game/dome.tres")).unwrap();
    sandbox.write("game/dome.tres", resource.replace('\n', "\r\n"));
    assert_eq!(export(""), "");

    let tuned = format!("{resource}uv1_triplanar = true\n");
    sandbox.write("game/dome.tres", &tuned);
    assert!(export("--size 8").contains("game/dome.tres was changed elsewhere and is kept"));
    assert_eq!(Image::decode(&sandbox.read("game/dome_orm.png")).size, [8, 8]);
    assert_eq!(sandbox.read("game/dome.tres"), tuned.as_bytes());

    assert!(export("--preset unreal").contains("game/dome.tres now has Unreal's normals"));
    assert!(export("--force").contains("is kept; delete"));
    let told = export("--force --format tga");
    assert!(
        told.contains("does not use dome_color.tga") && !told.contains("dome_height"),
        "{told}"
    );
    std::fs::remove_file(sandbox.path("game/dome.tres")).unwrap();
    assert_eq!(export(""), "");
    assert_eq!(sandbox.read("game/dome.tres"), resource.as_bytes());
}
