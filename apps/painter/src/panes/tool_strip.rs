//! The column of tools beside the canvas, with the two colours below them.

use werkbank_app::Keys;
use werkbank_gui::widgets::Rgba;
use werkbank_gui::{Cut, Flags, Layout, Rect, Role, Size, Vec2};

use super::icon_button;
use crate::editor::Action;
use crate::keys::Deed;
use crate::tools::{FACES, Kit, Tool};

pub(super) const WIDTH: f64 = 45.0;
/// Each of these begins a group.
const FIRSTS: [Tool; 4] = [Tool::Line, Tool::Picker, Tool::SelectRectangle, Tool::Move];

pub(super) fn show(layout: &mut Layout<Action>, strip: Rect, kit: &Kit, keys: &Keys) {
    layout.add("strip", strip).flags(Flags::BLOCK_FOCUS).paint(|painter| {
        let (mut bounds, theme) = (painter.bounds, painter.theme);
        painter.rect(bounds.cut_right(1.0), theme.line);
        painter.rect(bounds, theme.panel);
    });
    let mut room = Rect { x1: strip.x1 - 1.0, ..strip }.shrink(6.0, 8.0);
    let pitch = ((room.height() - 80.0) / FACES.len() as f64).clamp(20.0, 34.0).floor();
    for face in &FACES {
        if FIRSTS.contains(&face.tool) {
            let line = room.cut_top(9.0).shrink(6.0, 4.0);
            layout.add("divider", line).paint(|it| it.rect(it.bounds, it.theme.line));
        }
        let place = room.cut_top(pitch).shrink(0.0, 1.0);
        icon_button(layout, place, (Deed::Take(face.tool), face.icon), face.tool == kit.tool, keys);
    }
    let (colors, deed) = (kit.colors, Deed::SwapColors);
    let place = room.cut_top(44.0).cut_bottom(32.0);
    (layout.add("colours", place).label(Role::Button, deed.title()).tooltip(deed.tip(keys)))
        .on_click(Action::Do(deed))
        .paint(move |painter| {
            let (swatch, theme) = (painter.bounds.centered(Size::new(20.0, 20.0)), painter.theme);
            for (color, shift) in [(colors[1], 5.0), (colors[0], -5.0)] {
                let place = swatch + Vec2::new(shift, shift);
                painter.rounded(place.inflate(2.0, 2.0), 6.0, theme.panel);
                painter.bordered(
                    place,
                    4.0,
                    Rgba(color).color(),
                    1.0,
                    theme.muted.mix(theme.panel, 0.4),
                );
            }
        });
}
