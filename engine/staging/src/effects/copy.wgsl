struct Values {
    factor: vec4f,
    center: vec2f,
    zoom: f32,
}

// Each mixes four texels.
const MOST_TAPS = 16.0;

fn effect(uv: vec2f) -> vec4f {
    let at = values.center + (uv - values.center) / values.zoom;
    let size = vec2f(textureDimensions(slot0));
    let footprint = 1.0 / (view.size * values.zoom);
    let inside = saturate(0.5 + min(at, 1.0 - at) / footprint);
    let factor = values.factor * inside.x * inside.y;
    if IS_NEAREST {
        return texel(slot0, vec2i(at * size)) * factor;
    }
    let taps = clamp(ceil(footprint.y * size.y / 2.0 - 0.01), 1.0, MOST_TAPS);
    var sum = vec4f(0.0);
    for (var y = 0.5; y < taps; y += 1.0) {
        for (var x = 0.5; x < taps; x += 1.0) {
            sum += source(at + (vec2f(x, y) / taps - 0.5) * footprint);
        }
    }
    return sum / (taps * taps) * factor;
}
