// A quad around a line on the screen, whose pixels know how far they are from it.

// Pixels count from the middle of the viewport, upwards.
struct Span {
    knots: array<Knot, 2>,
    positions: array<vec4f, 2>,
    pixels: array<vec2f, 2>,
    radii: vec2f,
    direction: vec2f,
    length: f32,
    // Whether the near plane has taken each end.
    is_cut: vec2<bool>,
    is_seen: bool,
}

// How far a point lies beyond the near plane, with some room for rounding.
fn clearance(at: vec3f) -> f32 {
    return depth_of(at) - 1.002 * view.near;
}

// How much of the way from a point to another lies before the near plane.
fn cut_off(at: vec3f, other: vec3f) -> f32 {
    let own = min(clearance(at), 0.0);
    return saturate(-own / max(clearance(other) - own, 1e-20));
}

fn pixel_of(position: vec4f) -> vec2f {
    return position.xy / position.w * 0.5 * view.size;
}

fn left_of(direction: vec2f) -> vec2f {
    return vec2f(-direction.y, direction.x);
}

fn span_of(a: Knot, b: Knot, scale: f32) -> Span {
    var span: Span;
    span.is_seen = max(clearance(a.at), clearance(b.at)) > 0.0;
    if !span.is_seen {
        return span;
    }
    span.is_cut = vec2f(clearance(a.at), clearance(b.at)) < vec2f(0.0);
    span.knots = array(between(a, b, cut_off(a.at, b.at)), between(b, a, cut_off(b.at, a.at)));
    span.positions = array(projected(span.knots[0].at), projected(span.knots[1].at));
    span.pixels = array(pixel_of(span.positions[0]), pixel_of(span.positions[1]));
    span.radii = vec2f(reach_at(span.positions[0], scale), reach_at(span.positions[1], scale));
    let way = span.pixels[1] - span.pixels[0];
    span.length = length(way);
    span.direction = select(vec2f(1.0, 0.0), way / max(span.length, 1e-4), span.length > 1e-4);
    return span;
}

// How far a line's quad reaches from its middle. That of a solid one ends where the line does, and
// leaves its edge to the samples of the target.
fn half_width(radius: f32) -> f32 {
    return max(radius, 0.5) + select(1.0, 0.0, IS_SOLID);
}

// From an end to a corner of the quad that holds a round cap there. `side` is 1 on the left.
fn around_cap(span: Span, end: u32, side: f32) -> vec2f {
    let own = half_width(span.radii[end]);
    let other = half_width(span.radii[1u - end]);
    let taper = saturate((own - other) / max(span.length, 1e-4));
    let ahead = span.direction * (2.0 * f32(end) - 1.0) * max(own, other - span.length);
    return ahead + left_of(span.direction) * side * own * (1.0 + taper);
}

// How much of the way from each end to its corner on one side lies before the two ways cross.
fn before_crossing(span: Span, first: vec2f, second: vec2f) -> vec2f {
    let across = left_of(span.direction) * span.length;
    let area = dot(left_of(first), second);
    let shares = vec2f(dot(across, second), dot(across, first)) / select(area, 1e-20, area == 0.0);
    return select(vec2f(1.0), min(shares, vec2f(1.0)), all(shares > vec2f(0.0)));
}

// A corner that is some pixels from an end, and some nearer to the eye. `tangent` and `normal` carry the span.
fn ribbon_spot(given: Span, end: u32, aside: vec2f, pull: f32, copy: Copy) -> Spot {
    var span = given;
    let middle = in_front(span.positions[end], pull);
    let position = middle + vec4f(2.0 * aside / view.size * middle.w, 0.0, 0.0);
    var spot = spot_at(span.knots[end], position, copy);
    // They are the same at all corners, since nothing is interpolated well across a sliver.
    spot.tangent = vec4f(span.pixels[0], span.length, span.radii.x);
    spot.normal = vec3f(span.direction, span.radii.y);
    return spot;
}

// The way from the line to a pixel, along and across it, and the radius where that starts.
fn off_line(spot: Spot) -> vec3f {
    let way = (spot.position.xy - job.corner - 0.5 * view.size) * vec2f(1.0, -1.0) - spot.tangent.xy;
    let place = vec2f(dot(way, spot.normal.xy), dot(way, left_of(spot.normal.xy)));
    let radii = vec2f(spot.tangent.w, spot.normal.z);
    let span = max(spot.tangent.z, 1e-4);
    // Where it tapers, the nearest edge is that of a wider disc than the one alongside.
    let taper = clamp((radii.y - radii.x) / span, -0.999, 0.999);
    let along = clamp(place.x + abs(place.y) * taper * inverseSqrt(1.0 - taper * taper), 0.0, span);
    return vec3f(place.x - along, place.y, mix(radii.x, radii.y, along / span));
}

// The spot of a round line. One that is thinner than a pixel gets fainter instead.
fn stroked(spot: Spot, softness: f32) -> Spot {
    let off = off_line(spot);
    let radius = max(off.z, 0.5);
    var stroke = spot;
    stroke.normal = rounded((spot.normal.xy * off.x + left_of(spot.normal.xy) * off.y) / radius, spot.at);
    stroke.tangent = vec4f(0.0);
    if IS_SOLID {
        return covering(stroke, coverage_of(length(off.xy), radius + 0.5, 0.0));
    }
    return covering(stroke, coverage_of(length(off.xy), radius, softness) * off.z / radius);
}
