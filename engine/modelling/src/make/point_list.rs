//! Reads points out of a text.

use werkbank_graph::place_after;
use werkbank_mesh::REACH;
use werkbank_mesh::glam::DVec3;

/// The points of a list, or what is wrong and where. Brackets and commas are passed over.
pub(super) fn parse_points(text: &str) -> Result<Vec<DVec3>, String> {
    let is_gap = |it: char| it.is_whitespace() || ",[]()\u{feff}".contains(it);
    let fault = |cause: String, part: &str| {
        let before = &text[..part.as_ptr().addr() - text.as_ptr().addr()];
        format!("{cause} (at {} of the points)", place_after(before))
    };
    let number = |word: &str| match word.parse::<f64>() {
        Ok(number) if number.abs() <= REACH.into() => Ok(number),
        _ => Err(fault(format!("expected a number up to {REACH:e}, not `{word}`"), word)),
    };
    let mut points = Vec::new();
    for line in text.split(['\n', '\r', ';', ']', ')']) {
        let words = line.split(is_gap).filter(|word| !word.is_empty());
        match words.map(number).collect::<Result<Vec<_>, _>>()?[..] {
            [] => {}
            [x, y] => points.push(DVec3::new(x, y, 0.0)),
            [x, y, z] => points.push(DVec3::new(x, y, z)),
            ref other => {
                let cause = format!("a point has two or three numbers, not {}", other.len());
                return Err(fault(cause, line.trim_start_matches(is_gap)));
            }
        }
    }
    Ok(points)
}
