// Puts a panorama onto the faces of a cube.

const IS_SEEN = false;

@fragment
fn fragment(cover: Cover) -> @location(0) vec4f {
    return vec4f(storable(panorama(cube_direction(cover)), 60000.0), 1.0);
}
