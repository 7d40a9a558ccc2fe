//! The list of the built-in functions, which follows what is being typed.

use werkbank_app::chrome;
use werkbank_gui::{Cut, Flags, Layout, Movement, ROW, Rect, Role, SCROLL_BAR, TextStyle};
use werkbank_jit::expression::Function;

use super::paint_row;
use crate::calculator::Action;
use crate::entry::is_in_name;
use crate::ink::paint_formula;

const MARGIN: f64 = 8.0;
/// The help starts here, or after a longer signature.
const SIGNATURE_WIDTH: f64 = 154.0;

fn last_name(text: &str) -> &str {
    &text[text.trim_end_matches(is_in_name).len()..]
}

/// The function whose name the entry ends in the middle of, or else the innermost open call.
pub(super) fn being_typed(entry: &str) -> Option<Function> {
    let begun = last_name(entry);
    let candidates = Function::all().filter(|it| begun.len() > 1 && it.name().starts_with(begun));
    let mut open = Vec::new();
    for (position, bracket) in entry.match_indices(['(', ')']) {
        match bracket {
            "(" => open.push(Function::named(last_name(&entry[..position]))),
            _ => _ = open.pop(),
        }
    }
    let shortest = candidates.min_by_key(|function| function.name().len());
    shortest.or(open.into_iter().flatten().next_back())
}

/// The rest of the function's name that the entry ends in the middle of, and a bracket.
pub(super) fn completion(entry: &str) -> Option<String> {
    let begun = last_name(entry);
    let rest = being_typed(entry)?.name().strip_prefix(begun).filter(|_| begun.len() > 1)?;
    Some(format!("{rest}("))
}

pub(super) fn show(layout: &mut Layout<Action>, mut pane: Rect, entry: &str) {
    chrome::pane_header(layout, &mut pane, "functions", "built in");
    layout.add("functions ground", pane).paint(|it| it.rect(it.bounds, it.theme.panel));
    let current = being_typed(entry);
    layout.movable("functions", pane, Movement::SHEET.padding(MARGIN), |layout| {
        let mut room = Rect::new(MARGIN, MARGIN, pane.width() - SCROLL_BAR, f64::MAX);
        for function in Function::all() {
            let (signature, is_current) = (function.signature(), current == Some(function));
            // A name that is partly typed is completed.
            let rest = function.name().strip_prefix(last_name(entry));
            let addition =
                rest.map_or_else(|| format!(" {}(", function.name()), |it| format!("{it}("));
            (layout.add(function.name(), room.cut_top(ROW)).label(Role::Item, &signature))
                .value(function.help())
                .flags_if(is_current, Flags::REVEAL | Flags::SELECTED)
                .on_drag(move |drag, reply| {
                    if drag.is_click() {
                        reply.send(Action::Append(addition.clone()));
                    }
                })
                .paint(move |painter| {
                    paint_row(painter, is_current);
                    let mut room = painter.bounds.shrink(8.0, 0.0);
                    let width = paint_formula(painter, &signature, room, 12.0);
                    room.cut_left((width + 12.0).max(SIGNATURE_WIDTH));
                    let style = TextStyle::body(painter.theme.muted).size(12.0);
                    painter.label(function.help(), room, style);
                });
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn help_is_for_the_name_or_the_call_at_the_end() {
        let helped = |entry| being_typed(entry).map_or("", Function::name);
        let entries = ["1 + smoo", "mix(1, sin(2), (a", "mix(1, si", "sin(1) + a", "é)("];
        assert_eq!(entries.map(helped), ["smoothstep", "mix", "sin", "", ""]);
        let completed = entries.map(|entry| completion(entry).unwrap_or_default());
        assert_eq!(completed, ["thstep(", "", "n(", "", ""]);
    }
}
