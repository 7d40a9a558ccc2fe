//! Each feature in a cell of its own, whose colour is worked out by hand.

use super::{CAMERA, Picture, Pixels, corner_block, dds, import, project};

const VERTEX: &str = "invariant gl_Position;
varying mediump vec2 uv, twice; varying float row[2]; varying mat2 both; varying vec3 normal, eye;
varying vec4 color, back;
uniform sampler2D tex0;
void main(void) {
    uv = gl_TexCoord.st; twice = uv * 2.0; row[0] = 0.2; row[1] = texture2DLod(tex0, uv, 1.0).g;
    both = mat2(0.2, 0.4, 0.6, 0.8);
    color = gl_Color;
    normal = gl_NormalMatrix * gl_Normal;
    eye = (gl_ModelViewMatrix * gl_Vertex).xyz;
    gl_Position = gl_ProjectionMatrix * vec4(eye, 1.0);
    back = gl_ModelViewProjectionMatrixInverse * ftransform() - gl_Vertex;
}";

const HEAD: &str = "#version 100
#extension GL_OES_standard_derivatives : enable
#ifdef GL_ES
precision highp float;
#else
#error not WebGL
#endif
varying vec2 uv, twice; varying float row[2]; varying mat2 both; varying vec3 normal, eye;
varying vec4 color, back;
uniform lowp sampler2D tex0, tex7;
";

const RED: [u16; 4] = [255, 0, 0, 255];
const GREEN: [u16; 4] = [0, 255, 0, 255];
const BLUE: [u16; 4] = [0, 0, 255, 255];

/// What follows `TEX 0`, the colour that a fragment shader gives, and that at 4.5 of 16 pixels.
const COLORS: [(&str, &str, [u16; 4]); 25] = [
    ("", "vec4(gl_FragCoord.xy / 255.0, gl_FragCoord.w, 1.0)", [4, 59, 106, 255]),
    ("", "vec4(uv.x, twice.y, row[0], 1.0)", [72, 143, 51, 255]),
    ("", "vec4(both[0][1], both[1][0], float(gl_FrontFacing), 1.0)", [102, 153, 255, 255]),
    ("", "color", [51, 102, 153, 255]),
    ("", "vec4(normal.yz, -eye.z / 10.0, 1.0)", [153, 204, 62, 255]),
    ("", "vec4(abs(back.xyz) + 0.2, 1.0)", [51, 51, 51, 255]),
    // With the ends at 0.1 and 1000, the depth is 1000 / 999.9 * (1 - 0.1 / 2.414).
    (
        "",
        "vec4(gl_FragCoord.z, -gl_ProjectionMatrix[2][2] / 5.0, gl_ModelViewMatrixInverse[3].z / 10.0, 1.0)",
        [244, 51, 62, 255],
    ),
    ("", "vec4(dFdx(uv.x) * 8.0, -dFdy(uv.y) * 8.0, fwidth(uv.x), 1.0)", [128, 128, 16, 255]),
    ("bc1.dds CLAMP CLAMP NEAREST NEAREST", "texture2D(tex0, uv)", RED),
    ("bc1.dds CLAMP REPEAT NEAREST NEAREST", "texture2D(tex0, uv - vec2(1.6, 1.0))", RED),
    ("bc1.dds REPEAT CLAMP NEAREST NEAREST", "texture2D(tex0, uv + vec2(0.0, 1.0))", BLUE),
    ("bc1.dds MIRROR MIRROR NEAREST NEAREST", "texture2D(tex0, uv + 1.5)", RED),
    ("bc1.dds CLAMP CLAMP NEAREST LINEAR", "texture2D(tex0, vec2(0.5, 0.1))", [128, 0, 128, 255]),
    (
        "bc3.dds CLAMP CLAMP LINEAR NEAREST",
        "texture2DProj(tex0, vec3(uv, 1.0) * 3.0)",
        [255, 0, 0, 153],
    ),
    ("rgb.dds CLAMP CLAMP LINEAR LINEAR", "texture2D(tex0, uv)", [30, 60, 90, 255]),
    // A texel is 4 pixels wide here, so a bias of 2 meets the first level.
    ("mips.dds CLAMP CLAMP LINEAR LINEAR", "texture2D(tex0, uv, 3.0)", RED),
    ("mips.dds CLAMP CLAMP MIP_NEAREST LINEAR", "texture2D(tex0, uv, 3.2)", GREEN),
    ("mips.dds CLAMP CLAMP MIP_LINEAR LINEAR", "texture2DLodEXT(tex0, uv, 1.7)", BLUE),
    (
        "mips.dds CLAMP CLAMP MIP_NEAREST2 LINEAR",
        "texture2DLodEXT(tex0, uv, 0.5)",
        [128, 128, 0, 255],
    ),
    (
        "mips.dds CLAMP CLAMP MIP_LINEAR2 LINEAR",
        "texture2DLodEXT(tex0, uv, 1.5)",
        [0, 128, 128, 255],
    ),
    ("mips.dds CLAMP CLAMP MIP_LINEAR2 LINEAR", "vec4(0.0, row[1], 0.0, 1.0)", GREEN),
    ("bc1.dds CLAMP CLAMP NEAREST NEAREST", "texture2D(tex7, uv)", [255; 4]),
    ("", "vec4(mod(-0.2, 1.0), atan(1.0, 1.0), float(true ^^ false), 1.0)", [204, 200, 255, 255]),
    ("", "vec4(matrixCompMult(both, both)[1], float(uv == twice), 1)", [92, 163, 0, 255]),
    ("", "vec4(2.0, -1.0, 0.0, 7.0)", RED),
];

/// Whole shaders, with `bc1.dds`.
const SHADERS: [(&str, [u16; 4]); 7] = [
    (
        "struct Paint { vec3 bgr; }; void main() { Paint it; it.bgr.x = 0.6; vec4 c = vec4(0.0);
            c.rgb.x = 0.2; c.abg.zx = vec2(0.4, 1.0); c.zyx.st.r += it.bgr.x; gl_FragData[0] = c; }",
        [51, 102, 153, 255],
    ),
    ("void main() { if (uv.x < 0.5) discard; gl_FragColor = vec4(1.0); }", [0; 4]),
    (
        "vec4 fragment(sampler2D texture); struct View { float r, fn; } view;
        const float sample = 0.2, x = 0.4; float job = sample + x, _ = 0.0;
        float round(in float let, out float var) { var = let; return 1.0; }
        void main() { float length = length(vec2(0.0, x)); view.r = job; view.fn = round(length, _);
            gl_FragColor = fragment(tex0); }
        vec4 place(const in sampler2D slot0) { return texture2D(slot0, uv); }
        vec4 fragment(sampler2D texture) { return vec4(place(texture).r * view.r, _, sample, view.fn); }",
        [153, 102, 51, 255],
    ),
    (
        "#define N 3\n#define SQUARE(a) ((a) * (a))\n#if N > 3\nwrong\n#elif defined N\n#define ONE 1.\n#endif
        void main() { float sum = 0.0;
            for (int i = 0; i < N; i++) for (int j = 0; j < 9; ++j) { if (j == 2) break; sum += .1; }
            gl_FragColor = vec4(sum, SQUARE(SQUARE(0.8)), 0e-3, ONE); }",
        [153, 104, 0, 255],
    ),
    (
        "void main() { float turns = 0.0; for (int i = 0; i >= 0; i += 0) turns += 1.0;
            gl_FragColor = vec4(turns / 32768.0, 0.0, 0.0, 1.0); }",
        [128, 0, 0, 255],
    ),
    (
        "const float HALF = smoothstep(0.0, 1.0, 0.5), ONE = 1.0; const vec2 BOTH = vec2(HALF, ONE);
        float partly(float x) { if (x > 0.0) return 0.2; }
        void main() { const int N = 2; const int M = N + 1; float all[M]; all[N] = partly(uv.x);
            gl_FragColor = vec4(all[2], BOTH, 1.0); }",
        [51, 128, 255, 255],
    ),
    ("void main() { gl_FragColor = vec4(DEEP, 0.0, 0.0, 1.0); }", [72, 0, 0, 255]),
];

/// Its first pixel, and the data of a square there at depth `z`, anticlockwise and without indices.
fn cell(at: usize, z: f32) -> ([usize; 2], String) {
    let (column, row) = (at % 8, at / 8);
    let corners = [[0.0, 0.0], [0.0, 1.0], [1.0, 1.0], [0.0, 0.0], [1.0, 1.0], [1.0, 0.0]];
    let place = |[u, v]: [f32; 2]| {
        format!("{} {} {z}\n", (column as f32 + u) / 2.0 - 2.0, 1.0 - (row as f32 + v) / 2.0)
    };
    let (places, uvs) =
        (corners.map(place).concat(), corners.map(|[u, v]| format!("{u} {v} ")).concat());
    let data =
        format!("BEGIN_DATA VTX\n{places}END_DATA\nUSE UV\nBEGIN_DATA UV\n{uvs}\nEND_DATA\n");
    ([16 * column + 4, 16 * row + 4], data)
}

#[test]
fn shaders_get_what_webgl_gives_them() {
    let sandbox = project();
    let plain = |bgra: [u8; 4], texels| bgra.repeat(texels);
    let levels =
        [plain([0, 0, 255, 255], 16), plain([0, 255, 0, 255], 4), plain([255, 0, 0, 255], 1)];
    sandbox.write("mips.dds", dds(4, Pixels::Plain(32), &levels));
    sandbox.write("rgb.dds", dds(1, Pixels::Plain(24), &[vec![90, 60, 30]]));
    sandbox.write("bc1.dds", dds(4, Pixels::Blocks(*b"DXT1"), &[corner_block()]));
    let bc3 = [vec![153, 0, 0, 0, 0, 0, 0, 0], corner_block()].concat();
    sandbox.write("bc3.dds", dds(4, Pixels::Blocks(*b"DXT5"), &[bc3]));
    sandbox.write("all.vert", VERTEX);

    let deep = format!("{}uv.x{}", "abs(".repeat(40), ")".repeat(40));
    let colors = COLORS.map(|(texture, it, wanted)| {
        (texture, format!("void main() {{ gl_FragColor = {it}; }}"), wanted)
    });
    let shaders = SHADERS.map(|(it, wanted)| (COLORS[8].0, it.replace("DEEP", &deep), wanted));
    let (mut file, mut cells) = (format!("VERSION 1\n{CAMERA}\n"), Vec::new());
    for (at, (texture, shader, wanted)) in colors.into_iter().chain(shaders).enumerate() {
        let (pixel, data) = cell(at, 0.0);
        sandbox.write(&format!("{at}.frag"), format!("{HEAD}{shader}"));
        file += &format!(
            "OBJ {at}\nSHADER VTX all.vert\nSHADER FRG {at}.frag\n{data}USE DIF\nUSE NRM\n"
        );
        file += &format!("BEGIN_DATA DIF\n{}\nEND_DATA\n", ".2 .4 .6 1 ".repeat(6));
        file += &format!("BEGIN_DATA NMR\n{}\nEND_DATA\n", "0 .6 .8 0 ".repeat(6));
        file.extend((!texture.is_empty()).then(|| format!("TEX 0 {texture}\n")));
        cells.push((pixel, wanted, shader));
    }
    sandbox.write("cells.upm", file);
    let picture = Picture::of(&sandbox, &import(&sandbox, "cells.upm"));
    cells.retain(|(pixel, wanted, _)| !picture.shows(*pixel, *wanted));
    let wrong =
        cells.iter().map(|([x, y], _, shader)| format!("{:?}: {shader}", picture.at(*x, *y)));
    assert_eq!(Vec::from_iter(wrong).join("\n"), "");
}

#[test]
fn objects_blend_and_hide_each_other_in_their_order() {
    const SOLID: &str = "USE DEPTH_TEST\nUSE DEPTH_WRITE";
    // A red square, and then a half-clear blue one behind it.
    let cases = [
        (SOLID, SOLID, RED),
        (SOLID, "BLEND ALPHA", [128, 0, 128, 255]),
        (SOLID, "BLEND ADD", [255, 0, 128, 255]),
        ("USE DEPTH_TEST", SOLID, [128, 0, 128, 255]),
        ("USE DEPTH_WRITE", SOLID, [128, 0, 128, 255]),
    ];
    let (sandbox, mut file) = (project(), format!("{CAMERA}\n"));
    sandbox.write(
        "a.vert",
        "varying vec4 c; void main() { c = gl_Color; gl_Position = ftransform(); }",
    );
    sandbox.write("a.frag", "varying vec4 c; void main() { gl_FragColor = c; }");
    for (at, (first, second, _)) in cases.into_iter().enumerate() {
        for (states, z, color) in [(first, 0.0, "1 0 0 1 "), (second, -0.01, "0 0 1 .5 ")] {
            file += &format!(
                "OBJ a\n{states}\nSHADER VTX a.vert\nSHADER FRG a.frag\n{}",
                cell(at, z).1
            );
            file += &format!("USE DIF\nBEGIN_DATA DIF\n{}\nEND_DATA\n", color.repeat(6));
        }
    }
    sandbox.write("a.upm", file);
    let picture = Picture::of(&sandbox, &import(&sandbox, "a.upm"));
    cases.into_iter().enumerate().for_each(|(at, it)| picture.assert(cell(at, 0.0).0, it.2));
}
