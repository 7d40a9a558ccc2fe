//! Shaping, carets, fallback and coverage.

use std::sync::Arc;

use kurbo::{Point, Shape};
use werkbank_fonts::{Face, MAX_LINE_BYTES, ShapedText, Shaper};

const FACES: [Face; 4] = [Face::Regular, Face::Medium, Face::Bold, Face::Mono];

fn shape(text: &str, face: Face) -> Arc<ShapedText> {
    Shaper::new().shape(text, face)
}

fn has_all_glyphs(line: &ShapedText) -> bool {
    line.glyphs().iter().all(|placed| !placed.glyph.is_missing())
}

#[test]
fn pairs_are_kerned() {
    let width = |text| shape(text, Face::Regular).width();
    assert!(width("AV") < width("A") + width("V") - 0.03);
}

#[test]
fn code_has_one_cell_for_each_character_and_no_ligatures() {
    let line = shape("a->b!=c==>fi", Face::Mono);
    assert!((line.width() - 12.0 * 0.6).abs() < 1e-9);
    assert_eq!(line.glyphs()[1].glyph, shape("-", Face::Mono).glyphs()[0].glyph);
    assert!((shape("\ta\r\n", Face::Mono).width() - 7.0 * 0.6).abs() < 1e-9);
}

#[test]
fn the_cap_height_is_that_of_an_h() {
    for face in FACES {
        let ink = shape("H", face).ink();
        assert!((ink.y0 + face.cap_height()).abs() < 1e-3 && ink.y1 == 0.0, "{face:?}");
    }
}

#[test]
fn every_face_covers_latin_greek_cyrillic_arrows_and_maths() {
    for face in FACES {
        assert!(has_all_glyphs(&shape("Größe łódź Ωμέγα Привет ←↑→↓ × − ≤ ≠ ∞ √ … °", face)));
    }
    assert!(!has_all_glyphs(&shape("石", Face::Regular)));
}

#[test]
fn carets_lead_back_to_their_bytes_and_never_split_a_cluster() {
    let text = "To Ωx\u{301} й!";
    let line = shape(text, Face::Regular);
    for (byte, character) in text.char_indices().chain([(text.len(), ' ')]) {
        let start = if character == '\u{301}' { byte - 1 } else { byte };
        assert_eq!(line.byte_at(line.x_of(byte) + 0.01), start);
    }
    assert_eq!([-5.0, f64::NAN, f64::INFINITY].map(|x| line.byte_at(x)), [0, 0, text.len()]);
    assert_eq!(line.x_of(usize::MAX), line.width());
    let empty = shape("", Face::Regular);
    assert_eq!((empty.width(), empty.x_of(0), empty.byte_at(1.0)), (0.0, 0.0, 0));
}

#[test]
fn right_to_left_runs_are_reversed_in_place() {
    let text = "ab ورق cd";
    let line = shape(text, Face::Regular);
    let x = |letter| line.x_of(text.find(letter).unwrap());
    assert!(x('b') < x('و') && x('و') < x('ق') && x('ق') < x('ر') && x('ر') < x('c'));
    let alone = shape("ورق", Face::Regular);
    assert_eq!((alone.x_of(0), alone.x_of(6)), (alone.width(), 0.0));
}

#[test]
fn system_fonts_fill_the_gaps_and_join_arabic() {
    let mut shaper = Shaper::with_system_fonts();
    let mut shape = |text| shaper.shape(text, Face::Regular);
    let (alone, joined) = (shape("ب"), shape("بب"));
    if !has_all_glyphs(&alone) {
        return eprintln!("skipped: no installed font has Arabic");
    }
    assert!(joined.glyphs().iter().any(|placed| placed.glyph != alone.glyphs()[0].glyph));
    assert!(alone.glyphs()[0].glyph.coverage(40.0).values.contains(&255));
    assert_eq!(shape("a ب").glyphs()[0].glyph, shape("a").glyphs()[0].glyph);
}

#[test]
fn any_string_has_carets_on_its_characters_only() {
    let alphabet: Vec<char> =
        "aV 1(\t\n\0é\u{301}\u{85}\u{200d}\u{202e}\u{2067}\u{2069}\u{2029}\u{fe0f}אوَ石😀\u{10ffff}"
            .chars()
            .collect();
    let mut random = fastrand::Rng::with_seed(1);
    let mut shaper = Shaper::new();
    for _ in 0..3000 {
        let length = random.usize(..12);
        let text: String = (0..length).map(|_| alphabet[random.usize(..alphabet.len())]).collect();
        let line = shaper.shape(&text, FACES[random.usize(..4)]);
        assert!(text.is_char_boundary(line.byte_at(random.f64() * line.width())), "{text:?}");
        assert!((0.0..=line.width()).contains(&line.x_of(random.usize(..30))), "{text:?}");
    }
}

#[test]
fn a_very_long_line_ends_in_an_ellipsis() {
    let ellipsis = shape("…", Face::Regular).glyphs()[0].glyph;
    for unit in ["й", "\u{301}", "aא"] {
        let text = unit.repeat(5 << 20);
        let line = shape(&text, Face::Regular);
        assert!(line.glyphs().len() <= MAX_LINE_BYTES);
        assert_eq!(line.glyphs().last().unwrap().glyph, ellipsis);
        assert_eq!(line.byte_at(line.width()), text.len());
    }
}

#[test]
fn the_cache_keeps_what_is_used_and_drops_the_rest() {
    let mut shaper = Shaper::new();
    let used = shaper.shape("used", Face::Regular);
    let unused = Arc::downgrade(&shaper.shape("unused", Face::Regular));
    for number in 0..300 {
        shaper.shape(&format!("{number:01000}"), Face::Mono);
        assert!(Arc::ptr_eq(&used, &shaper.shape("used", Face::Regular)));
    }
    assert!(unused.upgrade().is_none());
}

#[test]
fn coverage_has_the_area_and_place_of_the_outline() {
    for face in FACES {
        for placed in shape("oSl7", face).glyphs() {
            let (outline, coverage) = (placed.glyph.outline(), placed.glyph.coverage(50.0));
            let ink = coverage.values.iter().map(|&value| f64::from(value)).sum::<f64>() / 255.0;
            assert!((ink / (outline.area().abs() * 2500.0) - 1.0).abs() < 0.02, "{face:?}");
            let corner = (outline.bounding_box().scale_from_origin(50.0)).origin();
            assert!(corner.distance(Point::new(coverage.left.into(), coverage.top.into())) < 1.5);
        }
    }
}
