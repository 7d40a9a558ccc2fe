// Lines of one pixel on a sheet from -1 to 1, which fade towards its rim and where they crowd.

struct Grid {
    first: vec3f,
    cell: f32,
    second: vec3f,
    // From 0 to 1, as the fine lines give way to the coarse ones.
    crowding: f32,
    colors: array<vec4f, 2>,
}

@group(2) @binding(1) var<uniform> grid: Grid;

fn grid_lines(cells: vec2f, pixel: vec2f) -> f32 {
    let near = saturate(1.0 - abs(fract(cells + 0.5) - 0.5) / pixel) * saturate(1.25 - 5.0 * pixel);
    return max(near.x, near.y);
}

fn paint(spot: Spot, is_front: bool) -> Painted {
    let cells = vec2f(dot(spot.at, grid.first), dot(spot.at, grid.second)) / grid.cell;
    let pixel = max(fwidth(cells), vec2f(1e-9));
    let fine = grid_lines(cells, pixel) * 0.16 * (1.0 - grid.crowding);
    let coarse = grid_lines(cells / 10.0, pixel / 10.0) * (0.3 - 0.14 * grid.crowding);
    let axis = 0.6 * saturate(1.1 - abs(cells) / pixel);
    let color = mix(mix(vec3f(0.3, 0.33, 0.4), grid.colors[0].rgb, axis.y), grid.colors[1].rgb, axis.x);
    let fade = 1.0 - smoothstep(0.35, 1.0, length(spot.local));
    return Painted(vec4f(color / max(view.gain, 1e-6), max(max(fine, coarse), max(axis.x, axis.y)) * fade), spot.at);
}
