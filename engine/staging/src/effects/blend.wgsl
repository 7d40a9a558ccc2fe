// Each mode is a function of its name, and `blended` calls the one that was chosen.

struct Values {
    amount: f32,
}

fn effect(uv: vec2f) -> vec4f {
    let base = source(uv);
    return mix(base, blended(base, second(uv)), values.amount);
}

fn normal(base: vec4f, layer: vec4f) -> vec4f {
    return layer + base * saturate(1.0 - layer.a);
}

fn add(base: vec4f, layer: vec4f) -> vec4f {
    return vec4f(base.rgb + layer.rgb, normal(base, layer).a);
}

fn subtract(base: vec4f, layer: vec4f) -> vec4f {
    return vec4f(max(base.rgb - layer.rgb, vec3f(0.0)), base.a);
}

// Where both cover it is their mix, and where only one does it is that one.
fn painted(base: vec4f, layer: vec4f, mixed: vec3f) -> vec4f {
    let below = coverage(base);
    let above = coverage(layer);
    let alone = base.rgb * (1.0 - above) + layer.rgb * (1.0 - below);
    return vec4f(alone + light_of(saturate(mixed)) * below * above, normal(base, layer).a);
}

fn multiply(base: vec3f, layer: vec3f) -> vec3f { return base * layer; }
fn screen(base: vec3f, layer: vec3f) -> vec3f { return base + layer - base * layer; }
fn darken(base: vec3f, layer: vec3f) -> vec3f { return min(base, layer); }
fn lighten(base: vec3f, layer: vec3f) -> vec3f { return max(base, layer); }
fn difference(base: vec3f, layer: vec3f) -> vec3f { return abs(base - layer); }
fn exclusion(base: vec3f, layer: vec3f) -> vec3f { return base + layer - 2.0 * base * layer; }
fn dodge(base: vec3f, layer: vec3f) -> vec3f { return saturate(base / max(1.0 - layer, vec3f(1e-4))); }
fn burn(base: vec3f, layer: vec3f) -> vec3f { return 1.0 - dodge(1.0 - base, 1.0 - layer); }
fn linear_burn(base: vec3f, layer: vec3f) -> vec3f { return base + layer - 1.0; }
fn linear_light(base: vec3f, layer: vec3f) -> vec3f { return base + 2.0 * layer - 1.0; }
fn divide(base: vec3f, layer: vec3f) -> vec3f { return base / max(layer, vec3f(1.0 / 256.0)); }
fn hard_light(base: vec3f, layer: vec3f) -> vec3f { return overlay(layer, base); }
fn soft_light(base: vec3f, layer: vec3f) -> vec3f { return base + (2.0 * layer - 1.0) * base * (1.0 - base); }
fn hue(base: vec3f, layer: vec3f) -> vec3f { return luminosity(saturated_like(layer, base), base); }
fn saturation(base: vec3f, layer: vec3f) -> vec3f { return luminosity(saturated_like(base, layer), base); }
fn color(base: vec3f, layer: vec3f) -> vec3f { return luminosity(layer, base); }

fn overlay(base: vec3f, layer: vec3f) -> vec3f {
    return select(1.0 - 2.0 * (1.0 - base) * (1.0 - layer), 2.0 * base * layer, base <= vec3f(0.5));
}

// Where the colour would leave 0 to 1, it gives up saturation.
fn luminosity(base: vec3f, layer: vec3f) -> vec3f {
    const WEIGHTS = vec3f(0.3, 0.59, 0.11);
    let wanted = dot(layer, WEIGHTS);
    let apart = base - dot(base, WEIGHTS);
    let room = vec2f(wanted, 1.0 - wanted) / max(vec2f(brightest(-apart), brightest(apart)), vec2f(1e-6));
    return wanted + apart * saturate(min(room.x, room.y));
}

fn saturated_like(base: vec3f, model: vec3f) -> vec3f {
    let lifted = base + brightest(-base);
    return lifted / max(brightest(lifted), 1e-3) * (brightest(model) + brightest(-model));
}
