// How much of the sky over a surface is hidden by what is near. The taps lie on a spiral that
// differs for each of 4 × 4 texels, which the next steps then average.

const TAPS = 12;
// In heights of the picture.
const FARTHEST = 0.25;

// In metres.
fn pixel_height(stored: vec4f) -> f32 {
    return stored.g / 256.0 * mix(1.0, exact_distance(stored), stored.a);
}

// Right, down and ahead of the eye.
fn point_at(pixel: vec2i) -> vec3f {
    let size = vec2i(textureDimensions(slot0));
    let inside = clamp(pixel, vec2i(0), size - 1);
    let stored = textureLoad(slot0, inside, 0);
    return vec3f((vec2f(inside) + 0.5 - vec2f(size) / 2.0) * pixel_height(stored), exact_distance(stored));
}

// To the next pixel, on the side where no edge is.
fn tangent(pixel: vec2i, middle: vec3f, axis: vec2i) -> vec3f {
    let ahead = point_at(pixel + axis) - middle;
    let back = middle - point_at(pixel - axis);
    let is_ahead = abs(ahead.z) < abs(back.z) && any(ahead != vec3f(0.0));
    return select(back, ahead, is_ahead || all(back == vec3f(0.0)));
}

fn effect(uv: vec2f) -> vec4f {
    let at = vec2i(uv * view.size);
    let pixel = at * i32(values.scale);
    let stored = texel(slot0, pixel);
    if stored.g <= 0.0 {
        return vec4f(0.0, stored.r, 0.0, 0.0);
    }
    let middle = point_at(pixel);
    let across = tangent(pixel, middle, vec2i(1, 0));
    let down = tangent(pixel, middle, vec2i(0, 1));
    let normal = unit(cross(down, across));
    let height = pixel_height(stored);
    let reach = min(values.radius / height, FARTHEST * view.size.y * values.scale);
    let radius = reach * height;

    let turn = f32((at.x & 3) + 4 * (at.y & 3));
    let start = (f32((((at.x & 3) + 4 * (at.y & 3)) * 7) & 15) + 0.5) / 16.0;
    var way = vec2f(cos(turn * 0.39269908), sin(turn * 0.39269908));
    var sum = 0.0;
    for (var tap = 0; tap < TAPS; tap++) {
        let aside = way * (1.0 + reach * (f32(tap) + start) / f32(TAPS));
        let to = point_at(pixel + vec2i(round(aside))) - middle;
        let squared = dot(to, to);
        // The bias keeps the facets of a round thing from shading each other.
        sum += max(dot(unit(to), normal) - 0.1, 0.0) * saturate(1.0 - squared / (radius * radius));
        // By the golden angle.
        way = mat2x2f(-0.7373689, 0.6754903, -0.6754903, -0.7373689) * way;
    }
    let slope = min(abs(across.z) + abs(down.z), 20.0 * height) + height;
    return vec4f(sum / f32(TAPS), middle.z, slope * values.scale, 0.0);
}
