// The values and textures of a pass or an effect. Binding 1 is the uniform of its own program.

struct Paint {
    // Each multiplies its map, or stands in for it.
    color: vec4f,
    emission: vec3f,
    occlusion: f32,
    roughness: f32,
    metallic: f32,
    tiling: f32,
    displacement: f32,
    tint: vec4f,
    rim: f32,
}

@group(2) @binding(0) var<uniform> own: Paint;
@group(2) @binding(2) var color_and_opacity: texture_2d<f32>;
@group(2) @binding(3) var normal_roughness_metallic: texture_2d<f32>;
@group(2) @binding(4) var emission_and_occlusion: texture_2d<f32>;
@group(2) @binding(5) var heights: texture_2d<f32>;
@group(2) @binding(6) var filtering: sampler;
@group(2) @binding(7) var slot0: texture_2d<f32>;
@group(2) @binding(8) var sampler0: sampler;
@group(2) @binding(9) var slot1: texture_2d<f32>;
@group(2) @binding(10) var sampler1: sampler;
@group(2) @binding(11) var slot2: texture_2d<f32>;
@group(2) @binding(12) var sampler2: sampler;
@group(2) @binding(13) var slot3: texture_2d<f32>;
@group(2) @binding(14) var sampler3: sampler;
@group(2) @binding(15) var slot4: texture_2d<f32>;
@group(2) @binding(16) var sampler4: sampler;
@group(2) @binding(17) var slot5: texture_2d<f32>;
@group(2) @binding(18) var sampler5: sampler;
@group(2) @binding(19) var slot6: texture_2d<f32>;
@group(2) @binding(20) var sampler6: sampler;
@group(2) @binding(21) var slot7: texture_2d<f32>;
@group(2) @binding(22) var sampler7: sampler;
