//! The operators that move pixels, against the formulas of their mappings.

use werkbank_graph::Object;
use werkbank_texture::{
    Atlas, Bitmap, Blend, BlendMode, Bulge, Done, Edges, Kaleidoscope, MakeTileable, Mirror,
    MirroredPart, Normals, Polar, PolarMode, Remap, Repeat, Resize, ResizeFilter, Surround,
    Transform, Twirl,
};

use crate::{assert_close, formula, grey, make, mean, pixel, planes};

/// Smooth, without symmetry, and tiling, at the place `[p, q]`.
const WAVES: &str = "0.5 + 0.3 * sin(2 * pi * p + 1) + 0.2 * sin(2 * pi * (p + q))";

fn waves_at(place: &str) -> Bitmap {
    formula(&format!("{place}; {WAVES}"))
}

fn waves() -> Bitmap {
    waves_at("p = u; q = v")
}

#[track_caller]
fn assert_reads(mapped: &Bitmap, place: &str) {
    // Twice as wide as high, so that a turn that ignored the shape would show.
    assert_close(&grey(mapped, [400, 200]), &grey(&waves_at(place), [400, 200]), 3e-3);
}

#[test]
fn each_mapping_reads_where_its_formula_says() {
    let polar = "x = u - 0.5; y = (0.5 - v) / 2; r = length([x, y]); t = atan(y, x)";
    let back = "p = 0.5 + s * cos(w); q = 0.5 - 2 * s * sin(w)";
    let around =
        |change: &str| format!("{polar}; k = pow(max(1 - r * r * 16, 0), 2); {change}; {back}");
    let turn = Transform { angle: 30.0, scale: [2.0; 2], ..Transform::default() };
    assert_reads(&make(turn, waves()), &around("s = r / 2; w = t - pi / 6"));
    let moved = Transform { position: [0.6, 0.25], scale: [-1.0, 0.5], ..Transform::default() };
    assert_reads(&make(moved, waves()), "p = 1.1 - u; q = 2 * v");
    assert_reads(&make(Repeat { count: [3, 2], mirror: false }, waves()), "p = 3 * u; q = 2 * v");
    let mirror = Mirror { keep: MirroredPart::Bottom, ..Mirror::default() };
    assert_reads(&make(mirror, waves()), "p = u; q = max(v, 1 - v)");
    let twirl = Twirl { angle: 90.0, ..Twirl::default() };
    assert_reads(&make(twirl, waves()), &around("s = r; w = t - k * pi / 2"));
    assert_reads(&make(Bulge::default(), waves()), &around("s = r / pow(2, k); w = t"));
    let cross = Kaleidoscope { count: 4, angle: 0.0, ..Kaleidoscope::default() };
    assert_reads(
        &make(cross, waves()),
        &around("s = r; w = abs(mod(t + pi / 4, pi / 2) - pi / 4)"),
    );
    let unrolled = Polar { mode: PolarMode::ToRows, radius: 0.2, ..Polar::default() };
    let rows = format!("s = 0.2 * (1 - v); w = 1.5 * pi - 2 * pi * u; {back}");
    assert_reads(&make(unrolled, waves()), &rows);
    let swapped = (waves(), formula("[v, fract(u * 2), 0]"), None);
    assert_reads(&make(Remap::default(), swapped), "p = v; q = 2 * u");
}

#[test]
fn a_disc_unrolls_to_the_picture_that_made_it() {
    let disc = make(Polar::default(), waves());
    let unrolled = make(Polar { mode: PolarMode::ToRows, ..Polar::default() }, disc);
    let outer = |it: &Bitmap| grey(it, [256, 256])[256 * 4..256 * 200].to_vec();
    assert_close(&outer(&unrolled), &outer(&waves()), 0.01);
}

#[test]
fn shrinking_averages_what_is_too_fine() {
    let stripes = || formula("mod(floor(u * 256), 2)");
    let small = Transform { scale: [0.13; 2], angle: 20.0, ..Transform::default() };
    for shrunk in [
        make(small, stripes()),
        make(Repeat { count: [7, 1], mirror: false }, stripes()),
        make(Remap::default(), (stripes(), formula("[fract(u * 7), v, 0]"), None)),
    ] {
        assert_close(&grey(&shrunk, [256, 256]), &vec![0.5; 256 * 256], 0.08);
    }
}

#[test]
fn the_normals_of_a_moved_height_are_its_moved_normals() {
    let normals = |height| make(Normals { depth: 0.2 }, height);
    let turn = |angle, scale, edges| Transform { angle, scale, edges, ..Transform::default() };
    let moves: [&dyn Fn(Bitmap) -> Bitmap; 5] = [
        &|it| make(turn(90.0, [1.0; 2], Surround::Wrap), it),
        &|it| make(turn(37.0, [1.0, -1.0], Surround::Wrap), it),
        &|it| make(Transform { position: [0.0; 2], ..turn(90.0, [1.0; 2], Surround::Mirror) }, it),
        &|it| make(Mirror { keep: MirroredPart::Eighth, ..Mirror::default() }, it),
        &|it| make(Kaleidoscope::default(), it),
    ];
    for (index, moved) in moves.iter().enumerate() {
        let [first, second] = [normals(moved(waves())), moved(normals(waves()))]
            .map(|it| planes(&it, [256; 2]).concat());
        // They differ along the folds and the edges.
        let difference = mean(first.iter().zip(second).map(|(a, b)| (a - b).abs()));
        assert!(difference < 0.008, "move {index} differs by {difference}");
    }
}

#[test]
fn an_empty_surround_is_transparent_black_or_flat() {
    let half = Transform { scale: [0.5, 1.0], edges: Surround::Empty, ..Transform::default() };
    let shrunk = |source| planes(&make(half.clone(), source), [10, 4]);
    let covered = [0.0, 0.0, 0.5, 1.0, 1.0, 1.0, 1.0, 0.5, 0.0, 0.0].repeat(4);
    assert_close(&shrunk(formula("1"))[0], &covered, 1e-5);
    let red = shrunk(formula("[1, 0, 0]"));
    assert_close(&red[3], &covered, 1e-5);
    assert_eq!(red[0][2], 1.0);
    let normals = shrunk(make(Normals::default(), waves()));
    assert_eq!([0, 1, 2].map(|plane| normals[plane][0]), [0.5, 0.5, 1.0]);
}

#[test]
fn resizing_computes_at_its_own_size() {
    let resize = |filter| Resize { size: [2, 1], filter, edges: Edges::Clamp };
    let blocks = make(resize(ResizeFilter::Blocks), formula("u"));
    assert_close(&grey(&blocks, [5, 1]), &[0.25, 0.25, 0.5, 0.75, 0.75], 1e-6);
    assert_eq!(werkbank_graph::Object::natural_size(&blocks), [2, 1]);
    let smooth = grey(&make(resize(ResizeFilter::Smooth), formula("u")), [16, 1]);
    assert!(smooth.is_sorted() && smooth[4..12].is_sorted_by(|a, b| a < b));
    assert_eq!([smooth[0], smooth[15]], [0.25, 0.75]);
    let fine = make(Resize::default(), waves());
    assert_close(&grey(&fine, [200, 200]), &grey(&waves(), [200, 200]), 2e-3);
}

#[test]
fn a_ramp_is_made_to_tile_and_keeps_its_middle() {
    let (ramp, side) = (formula("(u + v * v) / 2"), 200);
    let [before, after] =
        [ramp.clone(), make(MakeTileable::default(), ramp)].map(|it| grey(&it, [side as u32; 2]));
    for at in 0..side {
        assert!((after[at * side] - after[at * side + side - 1]).abs() < 0.01);
        assert!((after[at] - after[(side - 1) * side + at]).abs() < 0.01);
    }
    assert_eq!(after[100 * side..][62..138], before[100 * side..][62..138]);
}

#[test]
fn an_atlas_holds_each_picture_inside_its_padding() {
    let sheet = |atlas, first, last| {
        let (second, last) = (Some(formula("2")), Some(formula(last)));
        make(atlas, (formula(first), second, None, None, None, last, None, None, None))
    };
    assert_eq!(
        grey(&sheet(Atlas::default(), "u", "3"), [4, 2]),
        [0.25, 0.75, 2., 2., 3., 3., 0., 0.]
    );
    let padded = Atlas { columns: 3, padding: 1.0 / 12.0, edges: Edges::Wrap };
    assert_eq!(grey(&sheet(padded, "u", "3"), [12, 1])[..5], [0.75, 0.25, 0.75, 0.25, 2.0]);
    assert_eq!(pixel(&sheet(Atlas::default(), "1", "[1, 2, 3]")).len(), 3);
}

#[test]
fn an_atlas_is_as_large_as_its_cells_and_a_remap_as_its_uv() {
    let sized = |size| make(Done { size }, waves());
    let (second, third) = (Some(sized([40, 16])), Some(waves()));
    let cells = (sized([32, 64]), second, third, None, None, None, None, None, None);
    assert_eq!(make(Atlas { columns: 3, ..Atlas::default() }, cells).natural_size(), [120, 64]);
    let remapped = |uv| make(Remap::default(), (sized([32, 64]), uv, None)).natural_size();
    assert_eq!([remapped(waves()), remapped(sized([50, 20]))], [[1024, 1024], [50, 20]]);
}

#[test]
fn a_chain_of_padded_atlases_is_computed_at_few_sizes() {
    let chain = (1..=24).fold(formula("0.25"), |picture, level| {
        let atlas = Atlas { padding: 0.002 + 0.001 * level as f32, ..Atlas::default() };
        let sheet = make(atlas, (picture.clone(), None, None, None, None, None, None, None, None));
        make(Blend { mode: BlendMode::Normal, opacity: 0.5 }, (picture, sheet, None))
    });
    assert_close(&grey(&chain, [500, 300]), &vec![0.25; 500 * 300], 1e-5);
}

#[test]
fn near_ids_show_unrelated_pieces() {
    let ids = formula("0.5 + floor(u * 200) / 20000");
    let piece = make(Remap::default(), (formula("u"), formula("[0, 0, 0]"), Some(ids)));
    let places = grey(&piece, [1600, 64]);
    // Two unrelated places lie a third apart on average.
    assert_close(
        &[mean((4..1590).step_by(8).map(|x| (places[x] - places[x + 8]).abs()))],
        &[0.33],
        0.1,
    );
}
