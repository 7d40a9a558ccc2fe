//! Files that go in and come out again.

use werkbank_tests::{Sandbox, compare_with_golden};

use super::{CAMERA, Picture, Pixels, corner_block, dds, import, project};

const SIGN: &str = "' Two panels that share their data.
VERSION\t1
CAMERA

OBJ\tleft panel
USE\tDEPTH_TEST
USE\tDEPTH_WRITE
USE\tUV
USE\tTRI
TEX\t0\tmaps/corner mark.dds\tCLAMP\tREPEAT\tNEAREST\tNEAREST
TEX\t1\tmaps/shade.dds\tMIRROR\tCLAMP\tMIP_LINEAR2\tLINEAR
SHADER\tVTX\tleft.vert
SHADER\tFRG\tleft.frag
BEGIN_DATA\tVTX
-1.875\t.875\t0\t-1.875\t-.875\t0
' Rows mean nothing.
-.125\t-.875
0\t-.125\t.875\t0
END_DATA
BEGIN_DATA\tUV
0\t0\t0\t1\t1\t1\t1\t0
END_DATA
BEGIN_DATA\tTRI
0\t1\t2
0\t2\t3
END_DATA

OBJ\tright panel
USE\tUV
USE\tTRI
SHADER\tVTX\tright.vert
SHADER\tFRG\tright.frag
LINK_DATA\tVTX\tleft panel
LINK_DATA\tUV\tleft panel
LINK_DATA\tTRI\tleft panel
";

const SHADERS: [(&str, &str); 4] = [
    ("left.vert", "varying vec2 uv;\nvoid main() { uv = gl_TexCoord.xy; gl_Position = ftransform(); }\n"),
    (
        "right.vert",
        "varying vec2 uv;\nvoid main() {\n  uv = gl_TexCoord.xy; // It leaves its data's box.
        gl_Position = gl_ModelViewProjectionMatrix * (gl_Vertex + vec4(2.0, 0.0, 0.0, 0.0));\n}\n",
    ),
    (
        "left.frag",
        "precision mediump float;\nvarying vec2 uv;\nuniform sampler2D tex0;\nuniform sampler2D tex1;
        void main() {\n  gl_FragColor = texture2D(tex0, uv) + vec4(texture2D(tex1, uv).rgb, 0.0);\n}\n",
    ),
    (
        "right.frag",
        "precision mediump float;\nvarying vec2 uv;
        void main() {\n  if (distance(uv, vec2(0.5)) > 0.5) discard;\n  gl_FragColor = vec4(uv, 1.0, 1.0);\n}\n",
    ),
];

/// With `in/sign.upm` and its files, whose texts went through `saved`.
fn with_sign(saved: fn(&str) -> String) -> Sandbox {
    let sandbox = project();
    sandbox.write("in/sign.upm", saved(&SIGN.replace("CAMERA", CAMERA)));
    SHADERS.iter().for_each(|(name, text)| sandbox.write(&format!("in/{name}"), saved(text)));
    sandbox.write("in/maps/corner mark.dds", dds(4, Pixels::Blocks(*b"DXT1"), &[corner_block()]));
    sandbox.write("in/maps/shade.dds", dds(1, Pixels::Plain(32), &[vec![0, 100, 0, 255]]));
    sandbox
}

fn assert_is_sign(picture: &Picture) {
    picture.assert([10, 10], [255, 100, 0, 255]);
    picture.assert([10, 50], [0, 100, 255, 255]);
    picture.assert([50, 10], [0, 100, 255, 255]);
    // The panel runs over the pixels from 68 to 124, and from 4 to 60.
    picture
        .assert([100, 15], [(32.5 / 56.0 * 255.0) as u16, (11.5 / 56.0 * 255.0) as u16, 255, 255]);
    [[2, 30], [64, 30], [70, 6]].into_iter().for_each(|it| picture.assert(it, [0; 4]));
}

/// Its words apart from comments and the names of files, with each number in one spelling.
fn data(text: &str) -> Vec<String> {
    let lines = text.lines().filter(|it| !it.starts_with('\'') && *it != "BLEND\tALPHA");
    let words = lines.flat_map(|it| it.split('\t')).filter(|it| !it.is_empty());
    let spelt = |it: &str| match it.parse::<f32>() {
        Ok(number) => number.to_string(),
        Err(_) => it.rsplit('.').next().unwrap_or(it).into(),
    };
    words.map(spelt).collect()
}

#[test]
fn a_file_with_links_and_two_textures_draws_right_and_survives_a_round_trip() {
    let sandbox = with_sign(str::to_owned);
    let told = sandbox.run("import art in/sign.upm").succeeded().stderr;
    assert_eq!((told.matches("took").count(), told.lines().count()), (6, 6), "{told}");
    let picture = Picture::of(&sandbox, "art/sign.frd");
    assert_is_sign(&picture);
    compare_with_golden("scenes/upm.png", &sandbox.read("shot.png")).unwrap();

    sandbox.write("out/kept", "");
    assert_eq!(sandbox.run("export art/sign.frd -o out/again.upm").succeeded().stderr, "");
    let again = String::from_utf8(sandbox.read("out/again.upm")).unwrap();
    assert_eq!(data(&again), data(&SIGN.replace("CAMERA", CAMERA)));
    for (made, given) in
        [("2.frag", "left.frag"), ("3.dds", "maps/corner mark.dds"), ("5.vert", "right.vert")]
    {
        assert_eq!(
            sandbox.read(&format!("out/again_{made}")),
            sandbox.read(&format!("in/{given}"))
        );
    }
    assert!(Picture::of(&sandbox, &import(&sandbox, "out/again.upm")) == picture);
    sandbox.run("export art/sign.frd -o out/again.upm").succeeded();
    sandbox.run("export art/sign.frd -o out/sign.glb").succeeded();
    werkbank_tests::validate_gltf(&sandbox.path("out/sign.glb"));
}

#[test]
fn files_as_windows_saves_them_give_the_same() {
    let sandbox = with_sign(|text| {
        let text = text.trim_end().replace('\t', "  ").replace("maps/", "Maps\\");
        format!("\u{feff}{}", text.replace('\n', " \r\n"))
    });
    assert_is_sign(&Picture::of(&sandbox, &import(&sandbox, "in/sign.upm")));
}

#[test]
fn a_fault_names_its_file_and_line_and_imports_nothing() {
    type Spoil = fn(&str) -> String;
    let faults: [(Spoil, &[&str]); 3] = [
        (|it| it.replace("(tex0, uv)", "(tex0, st)"), &["sign.upm", "left.frag: line 6", "`st`"]),
        (|it| it.replace("shade.dds", "shadow.dds"), &["sign.upm", "line 11", "maps/shadow.dds"]),
        (|it| it.replace("0\t2\t3", "0\t2\t4"), &["sign.upm", "line 25", "index 4"]),
    ];
    for (saved, told) in faults {
        let sandbox = with_sign(saved);
        sandbox.run("import art in/sign.upm").failed_saying(told);
        assert!(sandbox.names("art").iter().all(|it| !it.ends_with(".frd")));
    }
}

#[test]
fn the_desktop_carries_on_after_a_file_that_it_refuses() {
    let sandbox = with_sign(str::to_owned);
    sandbox.write("in/bad.upm", SIGN.replace("CAMERA", "").replace("right.frag", "bad.frag"));
    sandbox.write("in/bad.frag", "void main() {\n  gl_FragColor = nothing;\n}");
    let steps = "size 800x600; drop-file in/bad.upm; dump; drop-file in/sign.upm";
    let screen = sandbox.drive("art", steps);
    assert!(screen.contains("bad.frag: line 2"), "{screen}");
    assert_is_sign(&Picture::of(&sandbox, "art/sign.frd"));
}

/// A scene with these operators, of which `top` is the result.
fn write_scene(sandbox: &Sandbox, links: &str, operators: &str) {
    let header = format!(
        "format = 1\nguid = '{}'\nname = 'Mix'\napp = 'scene'\nobject = 'scene'",
        Sandbox::guid(1)
    );
    sandbox.write("art/mix.frd", format!("{header}\n{links}\n[graph]\nroot = 'top'\n{operators}"));
}

#[test]
fn an_import_is_moved_and_mixed_with_meshes_and_written_with_them() {
    let sandbox = with_sign(|it| it.replace(CAMERA, ""));
    let document = String::from_utf8(sandbox.read(&import(&sandbox, "in/sign.upm"))).unwrap();
    let guid = document.lines().find_map(|it| it.strip_prefix("guid = ")).unwrap();
    let operators = "[op.sign]\nkind = 'link'\nto = 'sign'
        [op.low]\nkind = 'scene.transform'\nin.source = 'sign'\ntranslate = [0, -1, 0]
        [op.cube]\nkind = 'mesh.cube'\nsize = [0.5, 0.5, 0.02]
        [op.green]\nkind = 'texture.formula'\ncode = '[0, v < 0.5 ? 1 : 0.8, 0]'
        [op.paint]\nkind = 'material.pbr'\nin.color = 'green'
        [op.tile]\nkind = 'scene.mesh'\nin = { mesh = 'cube', material = 'paint' }\ntranslate = [-1, -0.5, -0.02]
        [op.tiles]\nkind = 'scene.multiply'\nin.source = 'tile'\ncount = 2\ntranslate = [0, 1, 0]
        [op.all]\nkind = 'scene.add'\nin = { source = 'low', second = 'tiles' }
        [op.top]\nkind = 'scene.camera'\nin.source = 'all'\nposition = [0, 0, 2.4142137]\nangle = 45";
    write_scene(&sandbox, &format!("[links]\nsign = {{ guid = {guid} }}"), operators);
    let told = sandbox.run("export art/mix.frd -o mix.upm --size 16").succeeded().stderr;
    assert!(told.contains("leaves out more of a material than its colour"), "{told}");
    for document in ["art/mix.frd".into(), import(&sandbox, "mix.upm")] {
        let picture = Picture::of(&sandbox, &document);
        picture.assert([10, 42], [255, 100, 0, 255]);
        // The lower tile is behind the sign, and the upper one is free.
        picture.assert([28, 48], [255, 100, 0, 255]);
        let [red, green, blue, alpha] = picture.at(32, 16);
        assert!(green > 100 && green > 2 * red.max(blue) && alpha == 255, "{red} {green} {blue}");
        picture.assert([10, 10], [0; 4]);
    }
    assert_eq!(&sandbox.read("mix_9.dds")[84..88], b"DXT5");
}

#[test]
fn a_camera_turns_by_yaw_then_pitch_then_roll() {
    // From +X it looks along -X, and leans to its left, so that the world's up is to its right.
    let numbers = "2.4142137\t0\t0\t0\t90\t90";
    let sandbox = project();
    sandbox.write("a.vert", "void main() { gl_Position = ftransform(); }");
    sandbox.write("a.frag", "void main() { gl_FragColor = vec4(1.0); }");
    let object =
        "OBJ a\nSHADER VTX a.vert\nSHADER FRG a.frag\nBEGIN_DATA VTX\n0 1 0 0 2 0 0 1 1\nEND_DATA";
    for (name, numbers) in [("a", numbers), ("b", "1\t2\t3\t-30\t140\t12.5")] {
        sandbox.write(&format!("{name}.upm"), format!("CAMERA\t{numbers}\n{object}"));
        let document = import(&sandbox, &format!("{name}.upm"));
        sandbox.run(&format!("export {document} -o {name}2.upm")).succeeded();
        let again = String::from_utf8(sandbox.read(&format!("{name}2.upm"))).unwrap();
        assert!(again.contains(&format!("CAMERA\t{numbers}\n")), "{again}");
    }
    Picture::of(&sandbox, "art/a.frd").assert([100, 28], [255; 4]);
}
