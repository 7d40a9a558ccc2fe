// The widest circle in front of the focus that comes near, along one axis. It spares most texels
// the search for any.

fn effect(uv: vec2f) -> vec4f {
    let at = vec2i(uv * view.size);
    let reach = i32(values.widest_in_front + 0.5);
    var widest = 0.0;
    for (var aside = -reach; aside <= reach; aside++) {
        let circle = texel(slot0, at + AXIS * aside).r;
        widest = max(widest, select(0.0, circle, circle + 0.5 > f32(abs(aside))));
    }
    return vec4f(widest, 0.0, 0.0, 0.0);
}
