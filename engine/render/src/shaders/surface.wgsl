// Faces.

// For clay and tints a colour. For maps the strength of the emission, 1 if vertex colours count,
// and the tiling.
@group(0) @binding(1) var<uniform> look: vec4f;
@group(0) @binding(4) var color_and_opacity: texture_2d<f32>;
@group(0) @binding(5) var normal_roughness_metallic: texture_2d<f32>;
@group(0) @binding(6) var emission_and_occlusion: texture_2d<f32>;
@group(0) @binding(7) var filtering: sampler;

const CLAY_ROUGHNESS = 0.6;
// What the light of a back is multiplied by, so that holes and faces that are inside out show.
const BACK = vec3f(0.5, 0.17, 0.17);

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec4f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
}

struct Spot {
    @builtin(position) @invariant position: vec4f,
    @location(0) @interpolate(perspective, centroid) at: vec3f,
    @location(1) @interpolate(perspective, centroid) normal: vec3f,
    @location(2) @interpolate(perspective, centroid) uv: vec2f,
    @location(3) @interpolate(perspective, centroid) color: vec3f,
    @location(4) tangent: vec4f,
    // The same place and UV, evenly spaced over the pixels as their derivatives need them. At an
    // outline these lie far outside of the triangle.
    @location(5) even: vec3f,
    @location(6) even_uv: vec2f,
}

fn spot_of(vertex: Vertex, tangent: vec4f) -> Spot {
    let at = seen(vertex.position);
    let color = max(vertex.color.rgb, vec3f(0.0));
    let position = frame.projection * vec4f(at, 1.0);
    let place = at / frame.distance;
    return Spot(position, place, turned(vertex.normal.xyz), vertex.uv, color, tangent, place, vertex.uv);
}

@vertex
fn plain(vertex: Vertex) -> Spot {
    return spot_of(vertex, vec4f(0.0));
}

@vertex
fn with_tangent(vertex: Vertex, @location(4) tangent: vec4f) -> Spot {
    return spot_of(vertex, vec4f(turned(tangent.xyz), tangent.w));
}

fn unit(direction: vec3f) -> vec3f {
    return direction * inverseSqrt(max(dot(direction, direction), 1e-30));
}

fn to_eye(spot: Spot) -> vec3f {
    return normalize(mix(vec3f(0.0, 0.0, 1.0), -spot.at, frame.perspective));
}

// At an outline, backs show through for a sample here and there, and must not darken it. On a
// smooth mesh they can be a little steeper, but no shading turns a back that is in full view.
fn shows_front(spot: Spot, is_wound_to_eye: bool) -> bool {
    let of_face = unit(cross(unit(dpdx(spot.even)), unit(dpdy(spot.even))));
    let slants = abs(to_eye(spot) * mat2x3f(of_face, unit(spot.normal)));
    return is_wound_to_eye || slants.x < select(0.12, 0.25, slants.y < 0.12);
}

@fragment
fn clay(spot: Spot, @builtin(front_facing) is_wound_to_eye: bool) -> @location(0) vec4f {
    let is_front = shows_front(spot, is_wound_to_eye);
    let normal = unit(spot.normal) * select(-1.0, 1.0, is_front);
    let color = look.rgb * spot.color * select(BACK, vec3f(1.0), is_front);
    let point = Point(color, vec3f(0.0), normal, to_eye(spot), CLAY_ROUGHNESS, 0.0, 1.0);
    return vec4f(shade(point, unshadowed(spot.at, normal)), 1.0);
}

// Right and up in the maps, by the vertices' tangents or else by the UVs of this triangle.
fn map_axes(spot: Spot, normal: vec3f) -> mat2x3f {
    let steps = mat2x3f(dpdx(spot.even), dpdy(spot.even));
    let along_x = dpdx(spot.even_uv);
    let along_y = dpdy(spot.even_uv);
    let winding = sign(along_x.x * along_y.y - along_x.y * along_y.x);
    let of_uvs = unit(steps * vec2f(along_y.y, -along_x.y) * winding);
    let upwards = unit(steps * vec2f(along_y.x, -along_x.x) * winding);
    let is_given = abs(spot.tangent.w) > 0.5;
    let tangent = select(of_uvs, spot.tangent.xyz, is_given);
    let right = unit(tangent - normal * dot(normal, tangent));
    let up = cross(normal, right);
    return mat2x3f(right, up * sign(select(dot(up, upwards), spot.tangent.w, is_given)));
}

@fragment
fn mapped(spot: Spot, @builtin(front_facing) is_wound_to_eye: bool) -> @location(0) vec4f {
    let is_front = shows_front(spot, is_wound_to_eye);
    let uv = spot.uv * look.z;
    let along_x = dpdx(spot.even_uv) * look.z;
    let along_y = dpdy(spot.even_uv) * look.z;
    let base = textureSampleGrad(color_and_opacity, filtering, uv, along_x, along_y);
    let finish = textureSampleGrad(normal_roughness_metallic, filtering, uv, along_x, along_y);
    let glow = textureSampleGrad(emission_and_occlusion, filtering, uv, along_x, along_y);
    let level = unit(spot.normal);
    let slope = 2.0 * finish.xy - 1.0;
    let bumped = map_axes(spot, level) * slope + level * sqrt(saturate(1.0 - dot(slope, slope)));
    if base.a < 0.5 {
        discard;
    }
    let normal = unit(bumped) * select(-1.0, 1.0, is_front);
    let color = base.rgb * mix(vec3f(1.0), spot.color, look.y) * select(BACK, vec3f(1.0), is_front);
    let point = Point(color, glow.rgb * look.x, normal, to_eye(spot), finish.z, finish.w, glow.a);
    return vec4f(shade(point, unshadowed(spot.at, level * select(-1.0, 1.0, is_front))), 1.0);
}

@fragment
fn tint(spot: Spot) -> @location(0) vec4f {
    return vec4f(look.rgb, 1.0) * look.a;
}
