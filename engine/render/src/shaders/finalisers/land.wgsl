// Square grids within each other. The first covers all the land, and each further one is twice as
// fine and lies around the eye. Their points never slide: they only rise or sink to where the
// coarser grid has them before it takes over.

struct Land {
    // Along x and z.
    low: vec2f,
    size: vec2f,
    level: f32,
    // Half the cells along a grid's side.
    reach: i32,
    grids: u32,
}

@group(3) @binding(0) var<storage> land: Land;

// The cells of a grid count from the land's corner.
struct Cell {
    place: vec2i,
    grid: u32,
    // The point of the land that is nearest to the eye, from 0 to 1.
    focus: vec2f,
}

fn focus_of(matrix: mat4x4f) -> vec2f {
    let way = job.focus.xyz - matrix[3].xyz;
    let x = cross(matrix[1].xyz, matrix[2].xyz);
    let volume = dot(matrix[0].xyz, x);
    let local = vec2f(dot(x, way), dot(cross(matrix[0].xyz, matrix[1].xyz), way)) / select(volume, 1.0, volume == 0.0);
    return saturate((local - land.low) / land.size);
}

fn cells_across(grid: u32) -> i32 {
    return (2 * land.reach) << grid;
}

fn first_cell(grid: u32, focus: vec2f) -> vec2i {
    return select(2 * vec2i(round(focus * f32(cells_across(grid) / 2))) - land.reach, vec2i(0), grid == 0u);
}

fn cell_of(number: u32, matrix: mat4x4f) -> Cell {
    let side = 2u * u32(land.reach);
    let row = number / side;
    let focus = focus_of(matrix);
    return Cell(first_cell(row / side, focus) + vec2i(vec2u(number % side, row % side)), row / side, focus);
}

fn is_within(place: vec2i, first: vec2i, side: i32) -> bool {
    return all(place >= first) && all(place < first + side);
}

fn is_drawn(cell: Cell) -> bool {
    let is_finer = cell.grid + 1u < land.grids && is_within(cell.place, first_cell(cell.grid + 1u, cell.focus) / 2, land.reach);
    let is_in_grid = is_within(cell.place, first_cell(cell.grid, cell.focus), 2 * land.reach);
    return is_in_grid && !is_finer && is_within(cell.place, vec2i(0), cells_across(cell.grid));
}

// Where the height map is read. The land's edge is not mixed with its opposite one.
fn in_heights(uv: vec2f) -> vec2f {
    let inset = 0.5 / (vec2f(textureDimensions(heights)) * max(abs(own.tiling), 1e-6));
    return min(max(uv, inset), 1.0 - inset) * own.tiling;
}

fn height_at(uv: vec2f) -> f32 {
    if !IS_DISPLACED {
        return 0.0;
    }
    return (textureSampleLevel(heights, filtering, in_heights(uv), 0.0).r - 0.5) * own.displacement;
}

fn on_land(uv: vec2f, height: f32) -> vec3f {
    let place = land.low + uv * land.size;
    return vec3f(place.x, land.level + height, place.y);
}

// The u, v and height of a cell's corner. The four are numbered in the shape of a Z.
fn corner_of(cell: Cell, corner: u32) -> vec3f {
    var point = cell.place + vec2i(vec2u(corner & 1u, corner >> 1u));
    let across = f32(cells_across(cell.grid));
    if cell.grid == 0u {
        return vec3f(vec2f(point) / across, height_at(vec2f(point) / across));
    }
    // At its border a grid has only the points of the coarser one, so nothing shows between them.
    let within = point - first_cell(cell.grid, cell.focus);
    let is_border = (within == vec2i(0)) | (within == vec2i(2 * land.reach));
    point -= select(vec2i(0), point & vec2i(1), is_border.yx);
    let uv = vec2f(point) / across;
    let away = abs(vec2f(point) - cell.focus * across);
    let coarseness = saturate((max(away.x, away.y) - 0.6 * f32(land.reach)) / (0.4 * f32(land.reach) - 3.0));
    let step = (point & vec2i(1)) * vec2i(1, -1);
    var height = height_at(uv);
    if coarseness > 0.0 && any(step != vec2i(0)) {
        let coarse = 0.5 * (height_at(vec2f(point + step) / across) + height_at(vec2f(point - step) / across));
        height = mix(height, coarse, coarseness);
    }
    return vec3f(uv, height);
}
