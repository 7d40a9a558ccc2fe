// For a pass that moves its point off the face, as a ray marcher does.

// From the space of the mesh to the world's.
var<private> placement: mat4x4f;

struct Placed {
    @builtin(position) position: vec4f,
    @location(0) at: vec3f,
    @location(1) local: vec3f,
    @location(2) @interpolate(flat, either) color: vec4f,
    @location(3) @interpolate(flat, either) x: vec4f,
    @location(4) @interpolate(flat, either) y: vec4f,
    @location(5) @interpolate(flat, either) z: vec4f,
}

@vertex
fn place(vertex: Vertex, copy: Copy) -> Placed {
    let spot = spot_of(vertex, vec4f(0.0), copy);
    let rows = transpose(matrix_of(copy));
    // A face beyond the far end is kept, since its points may come nearer.
    let position = vec4f(spot.position.xy, max(spot.position.z, 1e-7 * spot.position.w), spot.position.w);
    return Placed(position, spot.at, spot.local, spot.color, rows[0], rows[1], rows[2]);
}

struct Fragment {
    @location(0) color: vec4f,
    @builtin(frag_depth) depth: f32,
}

@fragment
fn fragment(placed: Placed, @builtin(front_facing) is_front: bool) -> Fragment {
    placement = transpose(mat4x4f(placed.x, placed.y, placed.z, vec4f(0.0, 0.0, 0.0, 1.0)));
    var spot: Spot;
    spot.position = placed.position;
    spot.at = placed.at;
    spot.local = placed.local;
    spot.color = placed.color;
    let painted = paint(spot, is_front);
    if BLEND == CUTOUT && painted.color.a < 0.5 {
        discard;
    }
    let position = projected(painted.at);
    return Fragment(finish(painted), saturate(position.z / position.w));
}
