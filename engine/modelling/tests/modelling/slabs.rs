//! Solid text and paths, against areas by formula and by another library.

use std::f64::consts::PI;

use kurbo::PathEl;
use manifold_rust::cross_section::CrossSection;
use werkbank_graph::{Cache, Context, Job, Marking};
use werkbank_mesh::{Element, Mesh};
use werkbank_modelling::{SolidPath, SolidText};
use werkbank_texture::{FillRule, Lettering, Typeface};

use crate::shapes::{euler, hard_edges, uv_area};
use crate::{assert_solid, attempt, counts, run};

/// One deep, in the path's own units.
fn path(path: &str, rule: FillRule) -> Mesh {
    run(SolidPath { path: path.into(), view: 8.0, size: 8.0, depth: 1.0, rule, detail: 32 }, ())
}

/// The area of the faces that have a number, as they are drawn.
fn area(mesh: &Mesh, number: u8) -> f64 {
    let faces = mesh.structure.matching(Element::Faces, Marking { number, ..Marking::ALL });
    let triangles = mesh.triangulation(&Context::new(&Cache::default(), &Job::default())).unwrap();
    let marked = triangles.into_iter().filter(|it| faces[mesh.topology().face(it[0])]);
    let corners =
        marked.map(|it| it.map(|it| mesh.positions()[mesh.topology().vertex(it)].as_dvec3()));
    corners.map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
}

#[track_caller]
fn assert_slab(mesh: &Mesh, [front, rim]: [f64; 2], within: f64) {
    assert_solid(mesh, front, within);
    for (number, wanted) in [(1, front), (2, front), (3, rim)] {
        let found = area(mesh, number);
        assert!((found - wanted).abs() <= within * wanted, "{number}: {found} is not {wanted}");
    }
}

#[test]
fn holes_overlaps_and_touching_corners_make_solids() {
    let nested = "M 0 0 H 4 V 4 H 0 Z M 1 1 H 3 V 3 H 1 Z";
    for (text, rule, measures, characteristic) in [
        (nested, FillRule::EvenOdd, [12.0, 24.0], 0),
        (nested, FillRule::NonZero, [16.0, 16.0], 2),
        ("M 0 0 h 2 v 2 h -2 Z M 1 1 h 2 v 2 h -2 Z", FillRule::NonZero, [7.0, 12.0], 2),
        ("M 0 0 h 2 v 2 h -2 Z M 2 1 h 2 v 2 h -2 Z", FillRule::NonZero, [8.0, 14.0], 2),
        ("M 0 0 h 2 v 2 h -2 Z M 2 2 h 2 v 2 h -2 Z", FillRule::NonZero, [8.0, 16.0], 4),
        ("M 0 0 L 8 6 V 0 L 0 6", FillRule::NonZero, [24.0, 32.0], 4),
    ] {
        let mesh = path(text, rule);
        assert_slab(&mesh, measures, 1e-4);
        assert_eq!(euler(&mesh), characteristic, "{text}");
        uv_area(&mesh);
    }
}

#[test]
fn curves_are_smooth_and_corners_hard() {
    let half_disc = path("M 0 4 A 4 4 0 0 1 8 4 Z", FillRule::NonZero);
    assert_slab(&half_disc, [8.0 * PI, 4.0 * PI + 8.0], 1e-3);
    assert_eq!((counts(&half_disc)[2], hard_edges(&half_disc)), (65 + 2, 2 * 65 + 2));
}

/// The area and the length of the border of a text, as Clipper unites its outlines.
fn measured(lettering: &Lettering) -> [f64; 2] {
    let mut polygons: Vec<Vec<_>> = Vec::new();
    kurbo::flatten(lettering.outline().unwrap(), 1e-5, |element| {
        if matches!(element, PathEl::MoveTo(_)) {
            polygons.push(Vec::new());
        }
        let point = element.end_point().map(|it| manifold_rust::linalg::Vec2::new(it.x, -it.y));
        polygons.last_mut().unwrap().extend(point);
    });
    // It fills what runs anticlockwise, and typefaces differ in that.
    let reversed = polygons.iter().map(|it| it.iter().rev().copied().collect()).collect();
    let united = CrossSection::new(reversed).union(&CrossSection::new(polygons));
    let rims = united.to_polygons();
    let sides = rims.iter().flat_map(|rim| rim.iter().zip(rim.iter().cycle().skip(1)));
    [united.area(), sides.map(|(a, b)| (a.x - b.x).hypot(a.y - b.y)).sum()]
}

#[test]
fn every_letter_is_a_solid_of_its_outline() {
    let letters = ('!'..='~').chain('À'..='ÿ').map(|letter| (letter.to_string(), 0.0));
    for (text, tracking) in letters.chain([("Werkbank\n0815 & Co".into(), -0.2)]) {
        for font in [Typeface::Regular, Typeface::SemiBold, Typeface::Mono] {
            let text: werkbank_graph::Text = text.as_str().into();
            let lettering =
                Lettering { text: text.clone(), font, tracking, ..Lettering::default() };
            let plain = SolidText { size: 1.0, depth: 1.0, detail: 24, ..SolidText::default() };
            println!("{text} in {font:?}");
            let mesh = run(SolidText { text, font, tracking, ..plain }, ());
            assert_slab(&mesh, measured(&lettering), 0.005);
        }
    }
}

#[test]
fn any_scribble_makes_a_closed_mesh() {
    let mut random = fastrand::Rng::with_seed(8);
    for round in 0..3000 {
        let reach = [3, 8, 1000][round % 3];
        let mut text = "M 0 0".to_owned();
        for _ in 0..random.usize(..14) {
            let (command, numbers) =
                [("L", 2), ("L", 2), ("L", 2), ("Z M", 2), ("Q", 4)][random.usize(..5)];
            text += &format!(" {command}");
            (0..numbers).for_each(|_| text += &format!(" {}", random.u32(..=reach)));
        }
        let rule = if random.bool() { FillRule::EvenOdd } else { FillRule::NonZero };
        println!("{text} {rule:?}");
        let mesh =
            run(SolidPath { path: text.into(), rule, depth: 1.0, ..SolidPath::default() }, ());
        mesh.check_manifold(mesh.topology().edges(), true).unwrap();
        assert!((mesh.volume() - area(&mesh, 1)).abs() < 1e-4);
    }
}

#[test]
fn nothing_to_fill_is_empty_and_a_fault_has_its_place() {
    assert_eq!(counts(&run(SolidText { text: " \n".into(), ..SolidText::default() }, ())), [0; 3]);
    let flat = run(SolidText { text: "L".into(), depth: 0.0, ..SolidText::default() }, ());
    assert_eq!(counts(&flat), [6, 6, 1]);
    let error = |text: &str| attempt(SolidPath { path: text.into(), ..SolidPath::default() }, ());
    assert!(error("M 0 0 L 1 x").unwrap_err().to_string().contains("column 11"));
    assert!(error("M 0 0 L 1e300 1 H 0").unwrap_err().to_string().contains("limit"));
}
