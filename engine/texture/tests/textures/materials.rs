//! Materials: their maps, their operators and their lit picture.

use std::f32::consts::TAU;

use werkbank_graph::{Color, Object, Values};
use werkbank_texture::{
    Bitmap, Channel, Done, Layering, Material, MaterialBlend, MaterialRepeat, MaterialTransform,
    MaterialWarp, Meaning, Pbr, Showcase, ShowcaseShape, WarpMode,
};

use crate::{assert_close, formula, grey, make, mean, pixel, planes, with_context};

const WAVE: &str = "0.5 + 0.5 * sin(2 * pi * u)";
const ROW: [u32; 2] = [256, 1];

fn material(pbr: Pbr, maps: &[(Channel, &str)]) -> Material {
    let input = |channel| maps.iter().find(|it| it.0 == channel).map(|it| formula(it.1));
    make(pbr, Channel::ALL.map(input).into()).0
}

fn relief(size: f32, depth: f32, height: &str) -> Material {
    material(Pbr { size, depth, ..Pbr::default() }, &[(Channel::Height, height)])
}

fn plain(level: f32) -> Pbr {
    Pbr { color: Color([level, level, level, 1.0]), ..Pbr::default() }
}

fn along_row(formula: impl Fn(f32) -> f32) -> Vec<f32> {
    (0..ROW[0]).map(|x| formula((x as f32 + 0.5) / ROW[0] as f32)).collect()
}

/// How many metres the surface rises for each one to the right, by its normals.
fn slopes(material: &Material) -> Vec<f32> {
    let normal = planes(&material.map_or_default(Channel::Normal), ROW);
    normal[0].iter().zip(&normal[2]).map(|(x, z)| (0.5 - x) / (z - 0.5)).collect()
}

fn lit(material: &Material, shape: ShowcaseShape, angle: f32, elevation: f32) -> Bitmap {
    material.lit(Showcase { shape, angle, elevation }).picture().clone()
}

#[test]
fn slots_tag_their_maps_and_change_no_number() {
    let level = 128.0 / 255.0;
    let maps = Channel::ALL.map(|channel| (channel, "128 / 255"));
    let material = material(Pbr::default(), &maps);
    let (color, data) = ((Meaning::Color, vec![level; 3]), (Meaning::Data, vec![level]));
    for channel in Channel::ALL {
        let map = material.map(channel).unwrap();
        let expected = match channel {
            Channel::Color | Channel::Emission => &color,
            Channel::Normal => &(Meaning::Normal, vec![level; 3]),
            _ => &data,
        };
        assert_eq!(&(map.meaning(), pixel(&map)), expected, "{channel:?}");
    }
}

#[test]
fn empty_inputs_take_their_parameters_and_the_alpha_of_colour_is_opacity() {
    let bare = material(Pbr { roughness: 0.25, ..plain(0.75) }, &[]);
    let present = Channel::ALL.into_iter().filter_map(|it| Some(pixel(&bare.map(it)?)));
    assert_eq!(Vec::from_iter(present), [vec![0.75; 3], vec![0.25], vec![0.0]]);

    let color = (Channel::Color, "[1, 0, 0, 0.5]");
    let veil = material(Pbr { opacity: 0.5, ..Pbr::default() }, &[color]);
    assert_eq!(pixel(&veil.map(Channel::Color).unwrap()), [1.0, 0.0, 0.0]);
    assert_eq!(pixel(&veil.map(Channel::Opacity).unwrap()), [0.25]);
    let net = material(Pbr::default(), &[color, (Channel::Opacity, "0.25")]);
    assert_eq!(pixel(&net.map(Channel::Opacity).unwrap()), [0.125]);
}

#[test]
fn size_and_depth_in_metres_give_the_slopes_and_the_occlusion() {
    let expected = along_row(|u| 0.1 / 2.0 * 0.5 * TAU * (TAU * u).cos());
    assert_close(&slopes(&relief(2.0, 0.1, WAVE)), &expected, 1e-3);
    let darkest = |depth| {
        let groove = relief(1.0, depth, "smoothstep(0.02, 0.04, abs(u - 0.5))");
        grey(&groove.map(Channel::Occlusion).unwrap(), [256, 256])[128]
    };
    assert!(darkest(0.0) > 0.999 && darkest(0.01) > darkest(0.05) && darkest(0.05) < 0.7);
}

#[test]
fn by_height_the_layer_fills_the_hollows_and_both_keep_their_slopes() {
    let (hills, water) = (relief(1.0, 0.1, WAVE), material(plain(0.0), &[]));
    let blend = |amount, softness| {
        let blend = MaterialBlend { amount, softness, mode: Layering::Height };
        make(blend, (hills.clone(), water.clone(), None))
    };
    let (flooded, mask) = blend(0.5, 0.0);
    let metres = grey(&flooded.map(Channel::Height).unwrap(), ROW);
    let metres = Vec::from_iter(metres.iter().map(|it| it * flooded.depth));
    assert_close(&metres, &along_row(|u| 0.05 + 0.05 * (TAU * u).sin().max(0.0)), 1e-6);
    assert_eq!(grey(&mask, ROW), along_row(|u| f32::from(u > 0.5)));
    let color = planes(&flooded.map(Channel::Color).unwrap(), ROW);
    assert_eq!(color[0], along_row(|u| if u > 0.5 { 0.0 } else { 0.6 }));

    for (amount, shown) in [(0.0, &hills), (1.0, &water)] {
        let (blended, mask) = blend(amount, 0.3);
        assert_eq!(grey(&mask, ROW), [amount; 256]);
        assert_close(&slopes(&blended), &slopes(shown), 1e-3);
    }
}

#[test]
fn a_smaller_layer_is_repeated_and_one_with_holes_lets_the_base_through() {
    let by_mask = |amount| MaterialBlend { amount, mode: Layering::Mask, softness: 0.0 };
    let (base, _) = make(by_mask(1.0), (relief(2.0, 0.3, "u"), relief(0.5, 0.01, WAVE), None));
    let expected = along_row(|u| 0.01 / 0.5 * 0.5 * TAU * (TAU * 4.0 * u).cos());
    assert_eq!(base.size, 2.0);
    assert_close(&slopes(&base), &expected, 2e-3);

    let veil = material(Pbr { metallic: 1.0, opacity: 0.5, ..Pbr::default() }, &[]);
    let (veiled, _) = make(by_mask(0.5), (material(plain(0.0), &[]), veil, Some(formula("u"))));
    assert_close(
        &grey(&veiled.map(Channel::Metallic).unwrap(), ROW),
        &along_row(|u| u / 2.0),
        1e-6,
    );
    assert!(veiled.map(Channel::Opacity).is_none() && veiled.map(Channel::Height).is_none());
}

#[test]
fn moving_a_material_moves_all_maps_and_keeps_its_slopes() {
    let maps = [(Channel::Height, WAVE), (Channel::Roughness, WAVE)];
    let source = material(Pbr { depth: 0.1, ..Pbr::default() }, &maps);
    let warp = MaterialWarp { amount: 0.25, angle: 0.0, mode: WarpMode::Direction };
    let shift = MaterialTransform { position: [0.75, 0.5], ..MaterialTransform::default() };
    for (moved, turns, phase) in [
        (make(warp, (source.clone(), formula("1"))), 1.0, 0.25),
        (make(shift, source.clone()), 1.0, 0.25),
        (make(MaterialRepeat { count: 2 }, source), 2.0, 0.0),
    ] {
        let angle = |u: f32| TAU * (u * turns - phase);
        let roughness = grey(&moved.map(Channel::Roughness).unwrap(), ROW);
        assert_close(&roughness, &along_row(|u| 0.5 + 0.5 * angle(u).sin()), 2e-3);
        assert_close(&slopes(&moved), &along_row(|u| 0.05 * TAU * angle(u).cos()), 2e-3);
        assert_eq!(moved.size, turns);
    }
}

#[test]
fn a_level_matte_surface_keeps_about_its_colour() {
    for level in [0.3, 0.5, 0.8] {
        let matte = material(Pbr { roughness: 1.0, ..plain(level) }, &[]);
        assert_close(&pixel(matte.lit(Showcase::default()).picture()), &[level; 3], 0.05);
    }
}

#[test]
fn the_highlight_is_where_the_lamp_is_mirrored_and_a_metal_tints_it() {
    let red = |roughness, metallic| {
        material(Pbr { color: Color([0.5, 0.0, 0.0, 1.0]), roughness, metallic, ..plain(0.0) }, &[])
    };
    let ball = planes(&lit(&red(0.3, 0.0), ShowcaseShape::Sphere, 0.0, 30.0), [201, 201]);
    let at = (0..201 * 201).max_by(|&a, &b| ball[1][a].total_cmp(&ball[1][b])).unwrap();
    // A lamp 60° to the right shows where the normal leans by 30°, at half the radius.
    let place = [at % 201, at / 201].map(|it| it as f32);
    assert_close(&place, &[100.0 + 0.46 * 201.0 / 2.0, 100.0], 2.0);

    let green = |metallic| pixel(&lit(&red(0.6, metallic), ShowcaseShape::Tile, 0.0, 90.0))[1];
    assert!(green(0.0) > 0.25 && green(1.0) < 0.1, "{} and {}", green(0.0), green(1.0));
}

#[test]
fn a_step_throws_its_shadow_away_from_the_lamp() {
    let maps = [(Channel::Height, "u < 0.5 ? 1 : 0"), (Channel::Occlusion, "1")];
    let step = material(Pbr { depth: 0.1, ..Pbr::default() }, &maps);
    let row = |angle| planes(&lit(&step, ShowcaseShape::Tile, angle, 45.0), ROW).swap_remove(1);
    // At 45° the shadow is as long as the step is high, 26 pixels.
    let (from_left, from_right) = (row(180.0), row(0.0));
    assert!(from_left[138] < 0.65 * from_left[64], "{from_left:?}");
    assert_close(&[from_left[160], from_right[138]], &[from_left[64]; 2], 1e-5);
}

#[test]
fn the_flat_picture_tiles_and_has_the_holes_and_the_glow() {
    let picture = |phase: &str| {
        let wave = format!("0.5 + 0.5 * sin(2 * pi * (u + {phase}))");
        let maps = [Channel::Height, Channel::Opacity].map(|channel| (channel, wave.as_str()));
        let material = material(Pbr { depth: 0.3, ..Pbr::default() }, &maps);
        planes(material.lit(Showcase::default()).picture(), [256, 256])
    };
    let (mut here, there) = (picture("0"), picture("0.5"));
    assert_close(&here[3][..256], &along_row(|u| 0.5 + 0.5 * (TAU * u).sin()), 1e-5);
    here[0][..256].rotate_left(128);
    assert_close(&here[0][..256], &there[0][..256], 2e-3);

    let lamp = material(Pbr { emission: Color([0.0, 0.6, 0.0, 1.0]), ..plain(0.0) }, &[]);
    let glow = pixel(&lit(&lamp, ShowcaseShape::Tile, 0.0, 10.0));
    assert!(glow[1] > 0.6 && glow[0] < 0.2, "{glow:?}");
}

#[test]
fn the_probe_and_the_histogram_tell_the_exact_numbers() {
    let ramp = formula("2 * u - 0.5");
    let histogram = with_context(|it| ramp.histograms([1024, 300], it)).unwrap().swap_remove(0);
    assert_eq!([histogram.below, histogram.above], [256 * 300; 2]);
    assert!(histogram.bars.iter().all(|&count| count == 4 * 300));
    assert_eq!([histogram.least, histogram.most], [1.0 / 1024.0 - 0.5, 1.5 - 1.0 / 1024.0]);
    assert_eq!(histogram.mean() as f32, mean(grey(&ramp, [1024, 1])));

    let lit = material(Pbr::default(), &[(Channel::Roughness, "u + v")]).lit(Showcase::default());
    let at = werkbank_graph::ProbedPixel { size: [8, 4], pixel: [2, 3] };
    let readings = with_context(|it| lit.values().unwrap().probe(at, it)).unwrap();
    let readings = Vec::from_iter(readings.iter().map(|it| (it.name, it.numbers[0])));
    assert_eq!(readings, [("color", 0.6), ("roughness", 2.5 / 8.0 + 3.5 / 4.0), ("metallic", 0.0)]);
}

#[test]
fn the_resolution_is_that_of_the_largest_input_unless_it_is_given() {
    let sized = |size| Some(make(Done { size }, formula("u")));
    let of = |resolution, color, height| {
        let inputs = (color, None, None, None, None, None, height, None);
        make(Pbr { resolution, ..Pbr::default() }, inputs).0.natural_size()
    };
    assert_eq!(of([0, 0], Some(formula("u")), None), [1024, 1024]);
    assert_eq!(of([0, 0], sized([64, 64]), sized([4096, 2048])), [4096, 2048]);
    assert_eq!(of([0, 100], None, sized([4096, 2048])), [200, 100]);
    assert_eq!(of([30, 40], None, sized([4096, 2048])), [30, 40]);
}

#[test]
fn a_glow_keeps_its_colour_and_its_light() {
    let glowing = |emission_strength, glow| {
        material(Pbr { emission_strength, ..Pbr::default() }, &[(Channel::Emission, glow)])
    };
    let seen = |it: &Material| pixel(it.lit(Showcase::default()).picture());
    let orange = glowing(1.0, "[3, 1.2, 0]");
    assert_close(&pixel(&orange.map_or_default(Channel::Emission)), &[1.0, 0.4, 0.0], 1e-6);
    assert_close(&seen(&orange), &[1.0, 0.4, 0.0], 1e-3);
    // Twice the light of sRGB's 0.4 is its 0.552.
    assert_close(&seen(&glowing(2.0, "[1, 0.4, 0]")), &[1.0, 0.552, 0.0], 2e-3);

    let only_base = MaterialBlend { amount: 0.0, ..MaterialBlend::default() };
    let blend = make(only_base, (orange, glowing(8.0, "1"), None)).0;
    let blend = make(MaterialRepeat::default(), blend);
    assert_eq!(blend.emission_strength, 8.0);
    assert_close(&seen(&blend), &[1.0, 0.4, 0.0], 5e-3);
}

#[test]
fn a_tile_keeps_glossy_black_dark_and_gives_metal_a_gleam_without_a_seam() {
    let marble = material(Pbr { roughness: 0.1, ..plain(0.1) }, &[]);
    assert_close(&pixel(marble.lit(Showcase::default()).picture()), &[0.1; 3], 0.03);
    let metal = material(Pbr { roughness: 0.25, metallic: 1.0, ..plain(0.8) }, &[]);
    let row = planes(metal.lit(Showcase::default()).picture(), [256, 256]).swap_remove(0);
    let [least, most] = [f32::min, f32::max].map(|pick| row.iter().copied().reduce(pick).unwrap());
    assert!(most - least > 0.3 && (row[0] - row[255]).abs() < 0.02, "{least} to {most}");
}

#[test]
fn small_maps_lie_on_a_smooth_sphere() {
    let small = material(Pbr { resolution: [64, 32], ..Pbr::default() }, &[]);
    assert_eq!(lit(&small, ShowcaseShape::Sphere, 0.0, 45.0).natural_size(), [2048, 1024]);
    assert_eq!(lit(&small, ShowcaseShape::Plate, 0.0, 45.0).natural_size(), [64, 32]);
}
