//! The calculator's screen: where its panes are, and the keys that work in all of them.

mod definitions;
mod entry_line;
mod functions;
mod history;

use werkbank_app::Keys;
use werkbank_gui::widgets::{self, Button, Emphasis, Icon};
use werkbank_gui::{
    Axis, Cut, Flags, Item, Key, KeyEvent, KeyPress, Layout, Painter, Rect, Reply, Size,
};

use crate::calculator::{Action, Calculator, Change, Direction, Divider};

impl Calculator {
    pub(crate) fn show(&self, layout: &mut Layout<Action>, bounds: Rect, keys: &Keys) {
        let (heard, has_entry) = (keys.clone(), !self.state.entry.is_empty());
        layout.add("keys", bounds).shortcuts(move |press| action_of(press, &heard, has_entry));
        self.split(layout, Divider::History, bounds, |layout, [mut left, right]| {
            let entry_line = left.cut_bottom(entry_line::HEIGHT);
            self.show_history(layout, left, keys);
            let field = self.show_entry_line(layout, entry_line);
            self.split(layout, Divider::Plot, right, |layout, [above, below]| {
                self.camera.show(layout, above, &self.graphs);
                self.split(layout, Divider::Variables, below, |layout, [left, right]| {
                    self.show_definitions(layout, left);
                    functions::show(layout, right, &self.state.entry);
                });
            });
            // A click anywhere leaves the caret in the entry line.
            layout.add("focus", bounds).flags(Flags::KEY_FOCUS).on_key(move |event, reply| {
                if *event == KeyEvent::FocusGained {
                    reply.give_focus(field);
                }
                false
            });
        });
    }

    fn split(
        &self,
        layout: &mut Layout<Action>,
        divider: Divider,
        bounds: Rect,
        build: impl FnOnce(&mut Layout<Action>, [Rect; 2]),
    ) {
        let (label, axis) = match divider {
            Divider::History => ("Width of the history", Axis::Horizontal),
            Divider::Plot => ("Height of the plot", Axis::Vertical),
            Divider::Variables => ("Width of the variables", Axis::Horizontal),
        };
        let resize = move |share| Action::Split(divider, share);
        widgets::splitter(
            layout,
            label,
            bounds,
            (axis, self.shares[divider as usize]),
            resize,
            build,
        );
    }
}

/// Typing goes to the entry line, wherever the focus is.
fn action_of(press: &KeyPress, keys: &Keys, has_entry: bool) -> Option<Action> {
    Some(match (keys.action(press), press.plain()) {
        _ if !press.text.is_empty() => Action::Append(press.text.clone()),
        (Some("undo"), _) => Action::Change(Change::Undo),
        (Some("redo"), _) => Action::Change(Change::Redo),
        (_, Some(Key::Enter)) => Action::Change(Change::Enter),
        (_, Some(Key::Up)) => Action::Recall(Direction::Older),
        (_, Some(Key::Down)) => Action::Recall(Direction::Newer),
        (_, Some(Key::Escape)) if has_entry => Action::Use(String::new()),
        _ => return None,
    })
}

/// Cuts a button off the right of a pane's title bar.
pub(crate) fn header_button<'l>(
    layout: &'l mut Layout<Action>,
    tools: &mut Rect,
    (label, is_enabled): (&str, bool),
    action: impl Fn(&mut Reply<Action>) + 'static,
) -> &'l mut Item<Action> {
    let button = Button::new(label).small().emphasis(Emphasis::Quiet).enabled(is_enabled);
    let bounds = tools.cut_right(button.width(layout));
    button.show_with(layout, bounds, action)
}

/// Cuts a button with an icon off the right of a row.
fn row_button<'l>(
    layout: &'l mut Layout<Action>,
    row: &mut Rect,
    (label, icon): (&str, Icon),
    action: impl Fn(&mut Reply<Action>) + 'static,
) -> &'l mut Item<Action> {
    let color = layout.theme().muted.with_alpha(0.7);
    let button = Button::new(label).icon(icon).emphasis(Emphasis::Quiet).color(color);
    button.show_with(layout, row.cut_right(24.0).centered(Size::new(22.0, 22.0)), action)
}

/// The ground of a row that can be clicked.
fn paint_row(painter: &mut Painter, is_current: bool) {
    let (bounds, theme, standing) = (painter.bounds, painter.theme, painter.standing());
    if is_current || standing.hovered || standing.focused {
        painter.rounded(bounds, 6.0, theme.control);
    }
    widgets::paint_focus_ring(painter, bounds, 6.0);
}

/// "1 curve", "2 curves".
pub(crate) fn count(number: usize, [one, many]: [&str; 2]) -> String {
    format!("{number} {}", if number == 1 { one } else { many })
}
