// For a pass that moves its point off the face, as a ray marcher does.

struct Fragment {
    @location(0) color: vec4f,
    @builtin(frag_depth) depth: f32,
}

@fragment
fn fragment(spot: Spot, @builtin(front_facing) is_front: bool) -> Fragment {
    let painted = paint(spot, is_front);
    if BLEND == CUTOUT && painted.color.a < 0.5 {
        discard;
    }
    let position = projected(painted.at);
    return Fragment(finish(painted), saturate(position.z / position.w));
}
