// The light and the opacity of a point, after the user's function has had its say.
fn given_shaded(below: Point, spot: Spot) -> vec4f {
    let surface = given_Surface(
        below.color.rgb, below.color.a, below.emission, below.normal, below.roughness, below.metallic,
        below.occlusion, spot.at, spot.local, spot.uv, towards_eye(spot.at),
    );
    if given_IS_UNLIT {
        // A light that is added on its own adds nothing to it.
        return given_unless_spent(given_unlit(surface)) * vec4f(vec3f(f32(IS_WHOLE)), 1.0);
    }
    let made = given_material(surface);
    var point = below;
    point.color = vec4f(max(made.color, vec3f(0.0)), saturate(made.opacity));
    point.emission = max(made.emission, vec3f(0.0));
    point.normal = unit(made.normal);
    point.roughness = saturate(made.roughness);
    point.metallic = saturate(made.metallic);
    point.occlusion = saturate(made.occlusion);
    return given_unless_spent(vec4f(lit(point, spot.at), point.color.a));
}
