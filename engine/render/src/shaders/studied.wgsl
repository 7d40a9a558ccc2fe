// Lit faces in a modelling view, which has one lamp and the studio. It is made to show their form.

// What the colour of a back is multiplied by, so that holes and faces that are inside out show.
const BACK = vec3f(0.5, 0.17, 0.17);
// The studio as matte faces see it, without the soft box that the lamp stands for.
const FROM_BELOW = vec3f(0.1, 0.085, 0.07);
const FROM_ABOVE = vec3f(0.24, 0.25, 0.27);
const FILL = vec3f(0.9, 0.1, 0.424);
const FILL_LIGHT = vec3f(0.12, 0.125, 0.14);
// How much of the light in a shadow comes from the mesh itself, and has its colour.
const BOUNCE = 0.45;
// The soft boxes are mirrored as if the eye were this many times nearer, so that they sweep
// across a flat face and do not fill it with one colour.
const NEARNESS = 3.0;
// The back of the studio is too dark to show the form of a metal.
const DARKEST = 0.09;
// How much wider the lamp's size makes a highlight.
const LAMP_WIDTH = 0.045;

// At an outline, backs show through for a sample here and there, and must not darken it. On a
// smooth mesh they can be a little steeper, but no shading turns a back that is in full view.
fn shows_front(spot: Spot, is_wound_to_eye: bool) -> bool {
    let of_face = unit(cross(unit(dpdx(spot.at)), unit(dpdy(spot.at))));
    let slants = abs(towards_eye(spot.at) * mat2x3f(of_face, unit(spot.normal)));
    return is_wound_to_eye || slants.x < select(0.12, 0.25, slants.y < 0.12);
}

fn from_studio(point: Point, it: Reflector) -> vec3f {
    let normal = (view.to_eye * vec4f(point.normal, 0.0)).xyz;
    let soft = mix(FROM_BELOW, FROM_ABOVE, 0.5 * normal.y + 0.5) + FILL_LIGHT * saturate(dot(normal, FILL));
    var mirrored = 2.0 * soft;
    // Clay is too dull to show the soft boxes, and a software adapter is slow to look them up.
    if !IS_CLAY {
        let ahead = view.from_eye[2].xyz;
        let sight = mix(ahead * dot(it.to_eye, ahead), it.to_eye, NEARNESS);
        let seen = from_around(reflect(-sight, point.normal), point.roughness) / surroundings.power + DARKEST;
        // What is dim in a metal has been mirrored twice, which keeps dark gold from turning olive.
        let hue = it.head_on / max(brightest(it.head_on), 1e-4);
        mirrored = seen * mix(vec3f(1.0), hue, 0.55 * saturate(1.0 - seen.g));
    }
    let matte = it.matte * soft / (1.0 - BOUNCE * saturate(it.matte));
    return (mirrored * (it.once + it.bounced) + matte) * point.occlusion;
}

// A glow keeps its hue however strong it is, and whitens where it faces the eye.
fn glow(emission: vec3f, facing: f32) -> vec3f {
    let excess = max(brightest(emission), 1.0);
    return mix(emission / excess, vec3f(1.0), (1.0 - 1.0 / excess) * facing * facing * facing);
}

fn paint(spot: Spot, is_wound_to_eye: bool) -> Painted {
    let is_front = shows_front(spot, is_wound_to_eye);
    var point = point_of(spot, is_front);
    point.color *= select(vec4f(BACK, 1.0), vec4f(1.0), is_front);
    let it = reflector_of(point, spot.at);
    var wide = point;
    wide.roughness = sqrt(point.roughness * point.roughness + LAMP_WIDTH);
    let share = f32(job.lights.x) * mix(0.6, 1.0, point.occlusion);
    // A metal mirrors the lamp's soft box too, and both in full would burn a flat face out.
    var light = from_lamp(lamps[0], wide, it, spot.at, true) * share * (1.0 - 0.5 * point.metallic);
    if IS_WHOLE {
        light += from_studio(point, it);
    }
    // A glow outshines what the face reflects, which would make it pale, and goes through no tone.
    let rest = 1.0 - saturate(brightest(point.emission));
    let shown = neutral(light) * rest + glow(point.emission, it.facing) * f32(IS_WHOLE);
    return Painted(vec4f(shown, point.color.a), spot.at);
}
