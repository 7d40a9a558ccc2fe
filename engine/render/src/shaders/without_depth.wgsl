@fragment
fn fragment(spot: Spot, @builtin(front_facing) is_front: bool) -> @location(0) vec4f {
    let painted = paint(spot_to_paint(spot), is_front);
    if BLEND == CUTOUT && painted.color.a < 0.5 {
        discard;
    }
    return finish(painted);
}
