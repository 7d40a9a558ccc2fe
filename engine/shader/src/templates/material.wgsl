// A material: `material` changes each point of a mesh before light falls on it.

struct Params {
    paint: vec3f, // = #d9482b; The colour of the stripes.
    stripes: f32, // = 5 in 1..20; How many there are to a metre.
}

fn material(surface: Surface) -> Surface {
    var it = surface;
    let height = it.local.y + 0.25 * noise(3.0 * it.local + 0.3 * time);
    let stripe = smoothstep(-0.1, 0.1, sin(2.0 * PI * params.stripes * height));
    it.color = mix(it.color, params.paint, stripe);
    it.roughness = mix(it.roughness, 0.2, stripe);
    return it;
}
