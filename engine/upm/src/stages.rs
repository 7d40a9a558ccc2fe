//! Joins two shaders into a program: it feeds their globals, and carries their varyings.

use werkbank_graph::Failure;
use werkbank_scene::Program;

use crate::fault::Fault;
use crate::file::{Entry, List};
use crate::glsl::{Shader, Stage};

/// The most floats that may pass from vertices to pixels. WebGL 1 promises 32.
const VARYING_LIMIT: usize = 40;

/// The location of the first of those, after what is always carried.
const FIRST_VARYING: usize = 5;

const MATRICES: [(&str, &str); 3] = [
    ("gl_ModelViewMatrix", "view.to_eye * model"),
    ("gl_ProjectionMatrix", "upm_projection()"),
    ("gl_ModelViewProjectionMatrix", "upm_projection() * (view.to_eye * model)"),
];

/// For each [`List`]: its name, its value, and what OpenGL has where it is missing.
const ATTRIBUTES: [[&str; 3]; 4] = [
    ["gl_Vertex", "vec4f(vertex.VTX, 1.0)", ""],
    ["gl_TexCoord", "vec4f(vertex.UV, 0.0, 1.0)", "vec4f(0.0, 0.0, 0.0, 1.0)"],
    ["gl_Color", "vertex.DIF", "vec4f(0.0, 0.0, 0.0, 1.0)"],
    ["gl_Normal", "vertex.NRM.xyz", "vec3f()"],
];

/// The program of an object. Each list lies at the location of its number.
pub fn program(entry: &Entry, [vertex, fragment]: [&Shader; 2]) -> Result<Program, Failure> {
    let floats = varyings(vertex, fragment).map_err(|it| it.in_file(&entry.shaders[1].path))?;
    let (mut fields, mut attributes) = (String::new(), String::new());
    for (list, [name, value, missing]) in List::ALL.into_iter().zip(ATTRIBUTES) {
        let is_there = entry.shape.lists[list as usize].is_some();
        let (location, word, width) = (list as usize, list.word(), list.width());
        fields.extend(is_there.then(|| format!("@location({location}) {word}: vec{width}f,\n")));
        attributes += &assign(vertex, name, if is_there { value } else { missing });
    }
    let (mut packed, mut sent, mut received) = (String::new(), String::new(), String::new());
    for (at, (from, to)) in floats.iter().enumerate() {
        let (number, lane, location) = (at / 4, at % 4, FIRST_VARYING + at / 4);
        packed.extend((lane == 0).then(|| format!("@location({location}) v{number}: vec4f,\n")));
        sent.extend(from.as_ref().map(|from| format!("out.v{number}[{lane}] = {from};\n")));
        received += &format!("{to} = in.v{number}[{lane}];\n");
    }
    received += &assign(fragment, "gl_FragCoord", "upm_frag_coord(in.clip, in.position)");
    received += &assign(fragment, "gl_FrontFacing", "is_front");
    let value =
        |shader: &Shader, name, end| Some(format!("{}{end}", shader.globals.get(name)?.name));
    let clip = value(vertex, "gl_Position", "").unwrap_or("vec4f()".into());
    let color = value(fragment, "gl_FragColor", "").or(value(fragment, "gl_FragData", "[0]"));
    let color = color.unwrap_or("vec4f()".into());
    let [for_vertex, for_fragment] = [vertex, fragment].map(matrices);
    let own = format!(
        "struct UpmVertex {{\n{fields}}}
        struct UpmSpot {{
            @builtin(position) @invariant position: vec4f,
            @location(0) clip: vec4f,
            @location(1) @interpolate(flat, either) tint: vec4f,
            @location(2) @interpolate(flat, either) x: vec4f,
            @location(3) @interpolate(flat, either) y: vec4f,
            @location(4) @interpolate(flat, either) z: vec4f,
            {packed}
        }}
        @vertex fn place(vertex: UpmVertex, copy: Copy) -> UpmSpot {{
            let model = matrix_of(copy);
            {for_vertex}{attributes}vs_gl_Run();
            let rows = transpose(model);
            let tint = tint_of(copy);
            var out: UpmSpot;
            out.clip = {clip};
            out.position = upm_to_device(out.clip);
            out.tint = vec4f(srgb_of(tint.rgb), tint.a);
            out.x = rows[0];
            out.y = rows[1];
            out.z = rows[2];
            {sent}return out;
        }}
        @fragment fn fragment(in: UpmSpot, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {{
            let model = transpose(mat4x4f(in.x, in.y, in.z, vec4f(0.0, 0.0, 0.0, 1.0)));
            {for_fragment}{received}fs_gl_Run();
            return finish_shown({color} * in.tint, in.position.z);
        }}"
    );
    let [first, second] = Stage::BOTH.map(|stage| reader(entry, stage));
    let pieces = [include_str!("stages.wgsl"), &vertex.wgsl, &fragment.wgsl, &first, &second, &own];
    let mut program = Program::new(pieces.join("\n"));
    program.has_own_stages = true;
    Ok(program)
}

/// Nothing, unless the shader uses that global.
fn assign(shader: &Shader, name: &str, value: &str) -> String {
    shader.globals.get(name).map(|it| format!("{} = {value};\n", it.name)).unwrap_or_default()
}

fn matrices(shader: &Shader) -> String {
    let with_inverse = |(name, value): (&str, &str)| {
        let inverse = assign(shader, &format!("{name}Inverse"), &format!("upm_inverse({value})"));
        assign(shader, name, value) + &inverse
    };
    MATRICES.map(with_inverse).concat()
        + &assign(shader, "gl_NormalMatrix", "upm_normal_matrix(view.to_eye * model)")
}

/// Where each float that the fragment shader reads comes from, if it is ever set, and where it goes.
fn varyings(vertex: &Shader, fragment: &Shader) -> Result<Vec<(Option<String>, String)>, Fault> {
    let mut floats = Vec::new();
    for (name, line) in &fragment.declared.varyings {
        let Some(to) = fragment.globals.get(name) else { continue };
        let (from, refused) = (vertex.globals.get(name), |cause| Err(Fault::at(*line, cause)));
        if vertex.declared.varyings.iter().all(|it| it.0 != *name) {
            return refused(format!("the vertex shader has no varying `{name}`"));
        } else if to.floats.is_empty() {
            return refused(format!("the varying `{name}` must be made of floats"));
        } else if from.is_some_and(|it| it.floats != to.floats) {
            return refused(format!("the varying `{name}` has another type in the vertex shader"));
        } else if floats.len() + to.floats.len() > VARYING_LIMIT {
            return refused(format!("the varyings are past the limit of {VARYING_LIMIT} floats"));
        }
        let pair = |end| (from.map(|it| format!("{}{end}", it.name)), format!("{}{end}", to.name));
        floats.extend(to.floats.iter().map(pair));
    }
    Ok(floats)
}

/// What all of a stage's functions for textures come down to. A slot without one is white.
fn reader(entry: &Entry, stage: Stage) -> String {
    let case = |slot: usize| {
        let arguments = format!("(slot{slot}, sampler{slot}, uv, level);");
        let biased = format!("if is_bias {{ return textureSampleBias{arguments} }}");
        let biased = if stage == Stage::Fragment { &biased } else { "" };
        format!("if slot == {slot} {{ {biased} return textureSampleLevel{arguments} }}\n")
    };
    let slots = (0..entry.textures.len()).filter(|&it| entry.textures[it].is_some());
    let (prefix, cases) = (stage.prefix(), String::from_iter(slots.map(case)));
    format!(
        "fn {prefix}gl_Read(slot: i32, uv: vec2f, level: f32, is_bias: bool) -> vec4f {{\n{cases}return vec4f(1.0);\n}}"
    )
}
