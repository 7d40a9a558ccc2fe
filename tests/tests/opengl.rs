//! Every kind of scene looks the same through OpenGL as through Vulkan. Mesa draws both.

#![cfg(target_os = "linux")]

use werkbank_tests::{Image, Outcome, Sandbox};

const SCENES: &str = include_str!("opengl/scenes.toml");

const SHADERS: [(&str, &str); 3] = [
    ("marcher", "fn shape(p: vec3f) -> f32 { return length(p) - 0.4; }"),
    ("material", include_str!("../../engine/shader/src/templates/material.wgsl")),
    ("effect", include_str!("../../engine/shader/src/templates/effect.wgsl")),
];

const UPM: [(&str, &str); 3] = [
    (
        "sail.upm",
        "VERSION\t1\nCAMERA\t0\t0\t3\t0\t0\t0\nOBJ\tsail\nUSE\tDEPTH_TEST\nUSE\tDEPTH_WRITE\n\
         SHADER\tVTX\tsail.vert\nSHADER\tFRG\tsail.frag\n\
         BEGIN_DATA\tVTX\n-1\t1\t0\t-1\t-1\t0\t2\t-1\t-1\nEND_DATA\n",
    ),
    ("sail.vert", "varying vec4 at; void main() { at = gl_Vertex; gl_Position = ftransform(); }"),
    (
        "sail.frag",
        "precision mediump float; varying vec4 at;
        void main() { gl_FragColor = vec4(at.x, gl_FragCoord.y / 96.0, gl_FrontFacing, 1.0); }",
    ),
];

/// The command writes `shot.png`. Only Vulkan smooths the edges of very bright things, so blocks of
/// pixels are compared.
#[track_caller]
fn assert_alike(sandbox: &Sandbox, arguments: &str) {
    const BLOCK: usize = 8;
    let [vulkan, opengl] = ["vulkan", "gl"].map(|backend| {
        let mut command = sandbox.command();
        // The second run must not recover what the first left unsaved.
        command.env("WERKBANK_HOME", sandbox.path(backend));
        command.env("WGPU_BACKEND", backend).env("LIBGL_ALWAYS_SOFTWARE", "1");
        Outcome::of(command.args(arguments.split(' '))).succeeded();
        Image::decode(&sandbox.read("shot.png"))
    });
    let [width, height] = vulkan.size;
    let mut levels = Vec::from(vulkan.samples());
    levels.sort_unstable();
    levels.dedup();
    assert!(levels.len() > 100, "`{arguments}` shows next to nothing");
    for channel in 0..vulkan.channels {
        let mut blocks = vec![0.0; width.div_ceil(BLOCK) * height.div_ceil(BLOCK)];
        for (at, (a, b)) in vulkan.plane(channel).iter().zip(opengl.plane(channel)).enumerate() {
            blocks[at / width / BLOCK * width.div_ceil(BLOCK) + at % width / BLOCK] += a - b;
        }
        let worst = blocks.into_iter().map(f64::abs).fold(0.0, f64::max) / (BLOCK * BLOCK) as f64;
        assert!(worst < 0.04, "`{arguments}` differs by {worst} in channel {channel}");
    }
}

#[track_caller]
fn assert_scene(root: &str) {
    let sandbox =
        Sandbox::with_document("scene", "scene", &format!("graph.root = '{root}'\n{SCENES}"));
    for (number, (name, text)) in (2..).zip(SHADERS) {
        let body = format!("[shader]\ntext = '''\n{text}'''");
        sandbox.write_document(&format!("art/{name}.frd"), (number, "shader", "shader"), &body);
    }
    assert_alike(&sandbox, "render art/a.frd -o shot.png --size 160x96");
}

#[test]
fn shadow_maps_a_sky_and_fog() {
    assert_scene("fog");
}

#[test]
fn stencil_shadows_and_a_panorama() {
    assert_scene("panorama");
}

#[test]
fn finalisers() {
    assert_scene("finalised");
}

#[test]
fn particles_effects_and_layers() {
    assert_scene("caption");
}

#[test]
fn shaders() {
    assert_scene("shaded");
}

#[test]
fn upm() {
    let sandbox = Sandbox::default();
    sandbox.run("new art").succeeded();
    UPM.iter().for_each(|(name, text)| sandbox.write(name, text));
    let document = sandbox.run("import art sail.upm").succeeded().stdout;
    assert_alike(&sandbox, &format!("render {} -o shot.png --size 160x96", document.trim()));
}

#[test]
fn the_mesh_view() {
    let body = "graph.root = 'ring'\n[op.ring]\nkind = 'mesh.cube'\ndivisions = [3, 3, 3]";
    let sandbox = Sandbox::with_document("mesh", "mesh", body);
    let steps = "click \"Faces\" role=button\nstroke \"3D view\" 20,20\nleave\nscreenshot shot.png";
    sandbox.write("steps.drive", steps);
    assert_alike(&sandbox, "drive steps.drive art/a.frd");
}
