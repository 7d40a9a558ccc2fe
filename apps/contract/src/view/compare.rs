//! Before and after: a line across the view, with an earlier picture to the left of it.

use werkbank_gui::{
    Align, Color, Cursor, Cut, Image, Layout, Phase, Rect, Role, Size, TextStyle, widgets::Icon,
};

use super::PictureCommand;
use crate::handles::SHADE;

/// The width of what takes the pointer.
const GRIP: f64 = 24.0;

pub(super) struct Comparison {
    /// How much of the view's width shows the earlier picture.
    pub share: f64,
    /// What is shown in place of the operator's input.
    pub pinned: Option<Image>,
    /// Whether the picture is to be pinned in the next layout.
    pub wants_pin: bool,
}

impl Default for Comparison {
    fn default() -> Self {
        Self { share: 0.5, pinned: None, wants_pin: false }
    }
}

impl Comparison {
    /// The line and what its two sides are. It stays in place when the picture moves.
    pub fn show(&self, layout: &mut Layout<PictureCommand>, pane: Rect, earlier: &str) {
        let (share, x) = (self.share, (pane.x0 + pane.width() * self.share).round());
        let style = TextStyle::medium(Color::WHITE).size(11.0).align(Align::Center);
        let line = pane.shrink(0.0, 10.0).cut_top(20.0);
        for (side, text) in [("Before", earlier), ("After", "Now")] {
            let (width, text) = (layout.text_width(text, style) + 16.0, text.to_owned());
            let x0 = if side == "Before" { x - 8.0 - width } else { x + 8.0 };
            let tag = Rect { x0, x1: x0 + width, ..line };
            if pane.contains_rect(tag) {
                layout.add(side, tag).label(Role::Text, side).value(&text).paint(move |painter| {
                    painter.rounded(painter.bounds, 4.0, SHADE.with_alpha(0.8));
                    painter.label(&text, painter.bounds, style);
                });
            }
        }
        (layout.add("split", Rect { x0: x - GRIP / 2.0, x1: x + GRIP / 2.0, ..pane }))
            .label(Role::Slider, "Before and after")
            .value(format!("{:.0} %", share * 100.0))
            .cursor(Cursor::ResizeX)
            .on_drag(move |drag, reply| {
                if drag.phase == Phase::Move {
                    let reached = (x - GRIP / 2.0 + drag.position.x - pane.x0) / pane.width();
                    let margin = (GRIP / 2.0 / pane.width()).min(0.5);
                    reply.send(PictureCommand::Split(reached.clamp(margin, 1.0 - margin)));
                }
            })
            .paint(|painter| {
                let (bounds, standing) = (painter.bounds, painter.standing());
                let is_live = standing.hovered || standing.pressed;
                let color = if is_live { painter.theme.accent } else { Color::WHITE };
                painter.rect(bounds.shrink(GRIP / 2.0 - 2.0, 0.0), SHADE.with_alpha(0.5));
                painter.rect(bounds.shrink(GRIP / 2.0 - 1.0, 0.0), color);
                let knob = bounds.centered(Size::new(GRIP - 4.0, GRIP - 4.0));
                painter.bordered(knob, GRIP / 2.0, color, 1.0, SHADE);
                Icon::Sideways.paint(painter, knob.center(), SHADE);
            });
    }
}
