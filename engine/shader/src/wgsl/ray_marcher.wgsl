// Marches through a box to the point of its back that is being drawn, in the box's own space.
// After the time, row 0 has the most steps, the stride and the occlusion, and row 1 half the size.

// The distance to what the box holds of the shape.
fn given_field(p: vec3f) -> f32 {
    let beyond = abs(p) - given_row(1u).yzw;
    return max(user_shape(p), brightest(beyond));
}

// From the corners of a tetrahedron. A loop has the driver write the shape out only once.
fn given_normal(p: vec3f, width: f32) -> vec3f {
    var sum = vec3f(0.0);
    for (var corner = 0u; corner < 4u; corner++) {
        let way = vec3f((vec3u(9u, 12u, 10u) >> vec3u(corner)) & vec3u(1u)) * 2.0 - 1.0;
        sum += way * given_field(p + way * width);
    }
    return unit(sum / width);
}

// How much nearer the shape is than it would be above a plane.
fn given_openness(p: vec3f, normal: vec3f, reach: f32) -> f32 {
    var open = 0.0;
    for (var probe = 1.0; probe < 3.5; probe += 1.0) {
        let height = reach * probe / 3.0;
        open += saturate(given_field(p + normal * height) / height);
    }
    return saturate(open / 2.7);
}

fn paint(spot: Spot, is_front: bool) -> Painted {
    given_begin(view.size);
    let settings = given_row(0u);
    let half_size = given_row(1u).yzw;
    let x = placement[0].xyz;
    let y = placement[1].xyz;
    let z = placement[2].xyz;
    let forwards = -towards_eye(spot.at);
    let inwards = forwards * mat3x3f(cross(y, z), cross(z, x), cross(x, y)) / dot(x, cross(y, z));
    let per_metre = length(inwards);
    let ray = inwards / per_metre;
    // Along the ray, 0 is at the back of the box. It starts at its front, or else at the eye.
    let depth = depth_of(spot.at);
    let deepening = -dot(forwards, view.from_eye[2].xyz) / per_metre;
    let fronts = (-half_size - spot.local * sign(ray)) / max(abs(ray), vec3f(1e-12));
    var along = max(brightest(fronts), (view.near - depth) / deepening);
    let end = min(0.0, (view.far - depth) / deepening);
    let pixel_at_one = 2.0 * per_metre / (view.projection[1].y * view.size.y);
    let finest = 1e-5 * brightest(half_size);

    var gap = 0.0;
    var pixel = 0.0;
    for (var left = settings.y; left > 0.5; left -= 1.0) {
        gap = user_shape(spot.local + ray * along);
        pixel = max(pixel_at_one * mix(1.0, depth + along * deepening, view.perspective), finest);
        along += max(gap, 0.0) * settings.z;
        if gap < 0.2 * pixel || along > end || given_is_spent() {
            break;
        }
    }
    // A ray that has run out of steps close to the shape is grazing it.
    if !(along <= end && gap < 8.0 * pixel) && !given_is_spent() {
        discard;
    }
    var hit = spot;
    hit.local = spot.local + ray * min(along, end);
    hit.at = spot.at + forwards * min(along, end) / per_metre;
    if OUTPUT == TO_DISTANCES || OUTPUT == TO_DEPTH {
        return Painted(vec4f(1.0), hit.at);
    }
    let normal = given_normal(hit.local, max(0.3 * pixel, 20.0 * finest));
    let share = 0.5 + hit.local / (2.0 * half_size);
    let facing = abs(normal);
    let sides = select(share.xy, share.zy, facing.x > facing.z);
    hit.uv = select(vec2f(sides.x, 1.0 - sides.y), share.xz, facing.y > max(facing.x, facing.z));
    hit.normal = turned_normal(placement, normal);
    var point = point_of(hit, true);
    if settings.w > 0.0 {
        point.occlusion *= given_openness(hit.local, normal, settings.w);
    }
    return Painted(given_shaded(point, hit), hit.at);
}
