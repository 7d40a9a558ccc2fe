//! How much room a name needs. Boxes are arranged where there is no font to measure with.

use werkbank_gui::GAP;

/// A longer name is cut, so that it cannot push its neighbours out of sight.
const WIDEST: f64 = 300.0;

/// A little more than the width of `text` at a size and `beside` it, on the grid.
pub(super) fn room_for(text: &str, beside: f64, size: f64) -> f64 {
    let advance = |letter| match letter {
        'i' | 'j' | 'l' | 'I' | ' ' | '·' | '.' | ',' => 0.3,
        'f' | 'r' | 't' => 0.41,
        'm' | 'w' | 'M' | 'W' => 0.95,
        'A'..='Z' => 0.74,
        'a'..='z' => 0.61,
        '\u{2000}'.. => 1.0,
        _ => 0.66,
    };
    let width = beside + size * text.chars().map(advance).sum::<f64>();
    ((width / GAP).ceil() * GAP).min(WIDEST)
}
