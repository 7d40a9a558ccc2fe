// Sprites and texts. Their edges cover pixels by area, which needs no further samples.

struct Corner {
    @location(0) pixel: vec2f,
    // Pixels from the rectangle's middle along its sides, and then half its size.
    @location(1) edge: vec4f,
    // sRGB with straight alpha.
    @location(2) color: vec4f,
    // Where the texture is read, or without one the word at which a mask starts, if not negative.
    @location(3) source: vec2f,
}

struct Pixel {
    @builtin(position) position: vec4f,
    @location(0) aside: vec2f,
    @location(1) uv: vec2f,
    @location(2) @interpolate(flat, either) color: vec4f,
    @location(3) @interpolate(flat, either) half_size: vec2f,
    @location(4) @interpolate(flat, either) mask: i32,
}

@group(3) @binding(0) var<storage> atlas: array<u32>;

fn weighted(color: vec4f) -> vec4f {
    return vec4f(color.rgb * color.a, color.a);
}

@vertex
fn place(corner: Corner) -> Pixel {
    let at = 2.0 * corner.pixel / view.size - 1.0;
    let color = weighted(vec4f(light_of(corner.color.rgb), corner.color.a));
    return Pixel(vec4f(at.x, -at.y, 0.0, 1.0), corner.edge.xy, corner.source, color, corner.edge.zw, i32(corner.source.x));
}

// A sampler lets the colour of clear texels seep into an outline, so there they are mixed here.
fn texel(uv: vec2f) -> vec4f {
    let sampled = textureSample(slot0, sampler0, uv);
    let whole = vec2f(textureDimensions(slot0));
    let span = max(length(dpdx(uv) * whole), length(dpdy(uv) * whole));
    if !IS_SMOOTH || sampled.a <= 0.0 || sampled.a >= 1.0 {
        return weighted(sampled);
    }
    let level = min(u32(log2(max(span, 1.0)) + 0.5), textureNumLevels(slot0) - 1u);
    let size = max(floor(whole / f32(1u << level)), vec2f(1.0));
    let first = floor(uv * size - 0.5) + 0.5;
    var sum = vec4f(0.0);
    for (var corner = 0u; corner < 4u; corner++) {
        let center = first + vec2f(vec2u(corner & 1u, corner >> 1u));
        let near = 1.0 - abs(uv * size - center);
        sum += near.x * near.y * weighted(textureSampleLevel(slot0, sampler0, center / size, f32(level)));
    }
    return sum * (sampled.a / max(sum.a, 1e-6));
}

@fragment
fn fragment(pixel: Pixel) -> @location(0) vec4f {
    let inside = saturate(min(pixel.aside + 0.5, pixel.half_size) - max(pixel.aside - 0.5, -pixel.half_size));
    var color = pixel.color * inside.x * inside.y;
    if HAS_TEXTURE {
        color *= max(texel(pixel.uv), vec4f(0.0));
    } else if pixel.mask >= 0 {
        let at = vec2u(pixel.aside + pixel.half_size);
        let byte = at.y * u32(2.0 * pixel.half_size.x) + at.x;
        color = pixel.color * f32((atlas[u32(pixel.mask) + byte / 4u] >> (byte % 4u * 8u)) & 255u) / 255.0;
    }
    if FILTERS {
        return vec4f(color.rgb + 1.0 - color.a, 0.0);
    }
    return vec4f(color.rgb, select(0.0, color.a, COVERS));
}
