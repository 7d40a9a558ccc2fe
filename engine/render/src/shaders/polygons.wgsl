// The vertices of faces.

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec4f,
    @location(2) uv: vec2f,
    @location(3) color: vec4f,
}

fn spot_of(vertex: Vertex, tangent: vec4f, copy: Copy) -> Spot {
    let matrix = matrix_of(copy);
    let local = moved_by_heights(vertex.position, vertex.normal.xyz, vertex.uv);
    let at = (matrix * vec4f(local, 1.0)).xyz;
    let right = vec4f(unit((matrix * vec4f(tangent.xyz, 0.0)).xyz), tangent.w * hand_of(matrix));
    let color = max(vertex.color, vec4f(0.0)) * tint_of(copy);
    return Spot(projected(at), at, turned_normal(matrix, vertex.normal.xyz), vertex.uv, color, right, local, tint_of(copy).rgb);
}
