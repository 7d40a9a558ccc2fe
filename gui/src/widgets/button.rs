//! Buttons and checkboxes.

use super::{Icon, RADIUS};
use crate::{Align, Color, Cut, Flags, Item, Layout, Painter, Rect, Reply, Role, Size, TextStyle};

/// How much a button stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Emphasis {
    /// Only its text, until the pointer comes.
    Quiet,
    /// An ordinary button.
    Normal,
    /// The main action.
    Primary,
}

/// Sends a command when clicked.
#[derive(Clone)]
pub struct Button {
    label: String,
    icon: Option<Icon>,
    emphasis: Emphasis,
    color: Option<Color>,
    enabled: bool,
    text_size: f64,
}

impl Button {
    /// An ordinary, enabled button.
    pub fn new(label: impl Into<String>) -> Self {
        Self {
            label: label.into(),
            icon: None,
            emphasis: Emphasis::Normal,
            color: None,
            enabled: true,
            text_size: 13.0,
        }
    }

    /// Shows an icon in place of the label.
    #[must_use]
    pub fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// Sets how much it stands out.
    #[must_use]
    pub fn emphasis(self, emphasis: Emphasis) -> Self {
        Self { emphasis, ..self }
    }

    /// Sets the colour of its text or icon.
    #[must_use]
    pub fn color(self, color: Color) -> Self {
        Self { color: Some(color), ..self }
    }

    /// Sets its text a little smaller, as in a title bar.
    #[must_use]
    pub fn small(self) -> Self {
        Self { text_size: 12.0, ..self }
    }

    /// A disabled button is dimmed and sends nothing.
    #[must_use]
    pub fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// The width that its label needs.
    pub fn width<C: 'static>(&self, layout: &mut Layout<C>) -> f64 {
        let padding = if self.emphasis == Emphasis::Primary { 36.0 } else { 22.0 };
        layout.text_width(&self.label, TextStyle::medium(Color::WHITE).size(self.text_size)).ceil()
            + padding
    }

    /// Adds it to the layout.
    pub fn show<'a, C: Clone + 'static>(
        self,
        layout: &'a mut Layout<C>,
        bounds: Rect,
        command: C,
    ) -> &'a mut Item<C> {
        self.show_with(layout, bounds, move |reply| reply.send(command.clone()))
    }

    /// Adds it to the layout, with a handler in place of a command.
    pub fn show_with<'a, C: 'static>(
        self,
        layout: &'a mut Layout<C>,
        bounds: Rect,
        action: impl Fn(&mut Reply<C>) + 'static,
    ) -> &'a mut Item<C> {
        let item = layout.add(("button", &self.label), bounds).label(Role::Button, &self.label);
        if self.enabled {
            item.on_activate(action);
        } else {
            item.value("disabled").flags(Flags::DISABLED);
        }
        item.paint(move |painter| self.paint(painter))
    }

    fn paint(&self, painter: &mut Painter) {
        let (bounds, theme, standing) = (painter.bounds, painter.theme, painter.standing());
        let hovered = standing.hovered && self.enabled;
        let (fill, text) = match self.emphasis {
            Emphasis::Primary if self.enabled => {
                let lift = if hovered && !standing.pressed { 0.2 } else { 0.0 };
                (theme.accent.mix(Color::WHITE, lift), theme.on_accent)
            }
            _ if standing.pressed => (theme.raised, theme.text),
            _ if hovered => (theme.hovered, theme.text),
            Emphasis::Quiet => (Color::TRANSPARENT, theme.text),
            _ => (theme.control, theme.text),
        };
        let text =
            if self.enabled { self.color.unwrap_or(text) } else { theme.muted.with_alpha(0.55) };
        painter.rounded(bounds, RADIUS + 1.0, fill);
        paint_focus_ring(painter, bounds, RADIUS + 1.0);
        match self.icon {
            Some(icon) => icon.paint(painter, bounds.center(), text),
            None => {
                let style = TextStyle::medium(text).size(self.text_size).align(Align::Center);
                painter.label(&self.label, bounds.shrink(4.0, 0.0), style);
            }
        }
    }
}

/// Marks the control that Tab has reached.
pub fn paint_focus_ring(painter: &mut Painter, bounds: Rect, radius: f64) {
    if painter.standing().focused {
        let accent = painter.theme.accent;
        painter.bordered(bounds.inflate(2.0, 2.0), radius + 2.0, Color::TRANSPARENT, 1.0, accent);
    }
}

/// A box to tick, at the left of `bounds`, with its label beside it. It sends `toggle`.
pub fn checkbox<'a, C: Clone + 'static>(
    layout: &'a mut Layout<C>,
    label: &str,
    bounds: Rect,
    checked: bool,
    toggle: C,
) -> &'a mut Item<C> {
    let (state, text) = (if checked { "on" } else { "off" }, label.to_owned());
    let item = layout.add(("checkbox", label), bounds).label(Role::Checkbox, label).value(state);
    item.flags_if(checked, Flags::CHECKED).on_click(toggle).paint(move |painter| {
        let (mut bounds, theme) = (painter.bounds, painter.theme);
        let square = bounds.cut_left(16.0).centered(Size::new(16.0, 16.0));
        if checked {
            painter.rounded(square, RADIUS, theme.accent);
            Icon::Check.paint(painter, square.center(), theme.on_accent);
        } else {
            let fill = if painter.standing().hovered { theme.hovered } else { theme.control };
            painter.bordered(square, RADIUS, fill, 1.0, theme.raised);
        }
        paint_focus_ring(painter, square, RADIUS);
        painter.label(&text, bounds.shrink(8.0, 0.0), TextStyle::body(theme.text));
    })
}

/// A switch at the left of `bounds`, with its label beside it. It sends `toggle`.
pub fn switch<'a, C: Clone + 'static>(
    layout: &'a mut Layout<C>,
    label: &str,
    bounds: Rect,
    is_on: bool,
    toggle: C,
) -> &'a mut Item<C> {
    let (slid, text) = (layout.transition(("switch", label), is_on.into()), label.to_owned());
    let item = layout.add(("switch", label), bounds).label(Role::Switch, label);
    item.value(if is_on { "on" } else { "off" })
        .flags_if(is_on, Flags::CHECKED)
        .on_click(toggle)
        .paint(move |painter| {
            let (mut bounds, theme) = (painter.bounds, painter.theme);
            let track = bounds.cut_left(30.0).centered(Size::new(30.0, 16.0));
            let resting = if painter.standing().hovered {
                theme.raised.mix(theme.muted, 0.25)
            } else {
                theme.raised
            };
            painter.rounded(track, 8.0, resting.mix(theme.accent, slid));
            paint_focus_ring(painter, track, 8.0);
            let knob = Rect::from_origin_size(
                (track.x0 + 2.0 + 14.0 * slid, track.y0 + 2.0),
                (12.0, 12.0),
            );
            painter.rounded(knob, 6.0, theme.text.mix(theme.on_accent, slid));
            painter.label(&text, bounds.shrink(8.0, 0.0), TextStyle::body(theme.text));
        })
}
