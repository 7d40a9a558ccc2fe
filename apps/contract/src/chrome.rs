//! The look that all apps and the desktop share.

use werkbank_graph::Fault;
use werkbank_gui::widgets::{self, Button, Edge, Emphasis, Icon};
use werkbank_gui::{
    Align, Color, Cut, Id, Item, Layout, Painter, Point, Rect, Role, Size, TextStyle, ViewChange,
};

use crate::{Hint, Shown};

/// The colours that stand for X, Y and Z.
pub const AXIS_COLORS: [Color; 3] =
    [Color::hex(0xf0646e), Color::hex(0x8bd150), Color::hex(0x4f9df5)];

/// The colour that stands for a type of object.
pub fn object_color(object: &str) -> Color {
    Color::hex(match object {
        "bitmap" => 0x5fb3f0,
        "texture" => 0x8f9ff5,
        "mesh" => 0x6fcf97,
        "material" => 0xc792ea,
        "scene" | "demo" => 0xf2d06b,
        "particles" => 0xf59e6b,
        "sound" => 0xf07f86,
        "script" | "code" | "shader" => 0x7fdbca,
        _ => 0x98a0ad,
    })
}

/// A key of a file as a label: `light_angle` gives "Light angle".
pub fn title_of(key: &str) -> String {
    let mut letters = key.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters.map(|letter| if letter == '_' { ' ' } else { letter })).collect()
}

/// Help or a message for the screen: a capital first, and quotation marks for backticks.
pub fn prose(text: &str) -> String {
    let mut marks = ['“', '”'].into_iter().cycle();
    let mut letters =
        text.chars().map(|it| if it == '`' { marks.next().unwrap_or(it) } else { it });
    // A message may start with the name of a file, which keeps its case.
    let is_word = text.split(' ').next().is_some_and(|word| word.chars().all(char::is_alphabetic));
    let first = letters.next().map(|it| if is_word { it.to_ascii_uppercase() } else { it });
    first.into_iter().chain(letters).collect()
}

/// The keys of an open search, in which Enter does `verb`.
pub fn search_hints(verb: &'static str) -> Vec<Hint> {
    [("↑ ↓", "choose"), ("Enter", verb), ("Esc", "close")]
        .map(|(keys, it)| (keys.into(), it))
        .into()
}

/// The small square in an object type's colour.
pub fn paint_type_mark(painter: &mut Painter, center: Point, color: Color) {
    painter.rounded(Rect::from_center_size(center, (8.0, 8.0)), 2.0, color);
}

/// A small picture, or a sign that the object has a problem.
pub fn paint_thumbnail(
    painter: &mut Painter,
    shown: &Shown,
    bounds: Rect,
    radius: f64,
    opacity: f64,
) {
    let theme = painter.theme;
    match (&shown.image, &shown.problem) {
        (_, None) if shown.is_missing() => {
            painter.rounded(bounds, radius, theme.canvas.with_alpha(opacity));
            Icon::File.paint(painter, bounds.center(), theme.muted.with_alpha(opacity));
        }
        (Some(image), None) => {
            if !image.is_opaque() && opacity == 1.0 {
                // Far enough inside that the squares' corners stay within the round ones.
                let inside = bounds.shrink(radius * 0.3, radius * 0.3);
                widgets::paint_checkers(painter, inside, (inside.width() / 24.0).max(4.0));
            }
            painter.cover(image, bounds, radius, opacity);
        }
        (image, problem) => {
            painter.rounded(bounds, radius, theme.canvas.with_alpha(opacity));
            image
                .iter()
                .for_each(|outdated| painter.cover(outdated, bounds, radius, opacity * 0.25));
            // An input that is still empty is a step of building, and no fault.
            if problem.as_ref().is_some_and(|problem| problem.fault != Fault::Unconnected) {
                Icon::Warning.paint(painter, bounds.center(), theme.muted.with_alpha(opacity));
            }
        }
    }
}

/// Cuts a title bar such as "view **Done**" off the top of a pane, and returns the room that is
/// left in the bar for tools.
pub fn pane_header<C: 'static>(
    layout: &mut Layout<C>,
    pane: &mut Rect,
    kind: &'static str,
    subject: &str,
) -> Rect {
    let theme = layout.theme();
    let (plain, strong) =
        (TextStyle::body(theme.muted).size(12.0), TextStyle::bold(theme.text).size(12.0));
    let mut bar = pane.cut_top(31.0);
    widgets::panel(layout, ("header", kind), bar, Edge::Bottom);
    bar.cut_bottom(1.0);
    bar = bar.shrink(12.0, 0.0);
    let width = layout.text_width(kind, plain) + 6.0 + layout.text_width(subject, strong);
    let subject = subject.to_owned();
    (layout.add(("tab", kind), bar.cut_left(width.ceil().min(bar.width() * 0.6))))
        .label(Role::Tab, kind)
        .value(&subject)
        .paint(move |painter| {
            let mut bounds = painter.bounds;
            painter.rect(Rect { y0: bounds.y1 - 2.0, ..bounds }, theme.accent);
            bounds.x0 += painter.label(kind, bounds, plain) + 6.0;
            painter.label(&subject, bounds, strong);
        });
    bar.x1 += 6.0;
    bar.shrink(0.0, 4.0)
}

/// Cuts a button off the right of `tools` that shows a space's zoom. A click switches between
/// 100 % and the view that shows everything.
pub fn zoom_button<C: 'static>(layout: &mut Layout<C>, tools: &mut Rect, label: &str, space: Id) {
    (layout.add(("zoom", space), tools.cut_right(60.0)).label(Role::Button, label))
        .tooltip("Switches between 100 % and fitting")
        .on_activate(move |reply| {
            let at_one = reply.sight(space).is_some_and(|sight| (sight.zoom - 1.0).abs() < 1e-3);
            reply
                .change_view(space, if at_one { ViewChange::Fit } else { ViewChange::ZoomTo(1.0) });
        })
        .paint(move |painter| {
            let (bounds, theme, standing) = (painter.bounds, painter.theme, painter.standing());
            if standing.hovered || standing.focused {
                painter.rounded(bounds, widgets::RADIUS, theme.hovered);
            }
            let percent = painter.sight(space).map_or(100.0, |sight| sight.zoom * 100.0);
            let text = format!("{percent:.*} %", usize::from(percent < 9.95));
            let style = TextStyle::mono(theme.muted).size(11.0).align(Align::Right);
            painter.label(&text, bounds.shrink(6.0, 0.0), style);
        });
}

/// Cuts a quiet button that opens a menu off the right of `tools`.
pub fn tool_menu<C: Clone + 'static>(
    layout: &mut Layout<C>,
    tools: &mut Rect,
    label: &str,
    entries: impl FnOnce() -> Vec<widgets::MenuEntry<C>>,
) {
    let (button, bounds) = quiet_button(layout, tools, label);
    widgets::menu_button(layout, button, bounds, entries);
}

fn quiet_button<C: 'static>(
    layout: &mut Layout<C>,
    tools: &mut Rect,
    label: &str,
) -> (Button, Rect) {
    let button = Button::new(label).small().emphasis(Emphasis::Quiet).color(layout.theme().muted);
    let bounds = tools.cut_right(button.width(layout));
    (button, bounds)
}

/// Cuts a quiet button off the right of `tools`.
pub fn tool<'a, C: Clone + 'static>(
    layout: &'a mut Layout<C>,
    tools: &mut Rect,
    label: &str,
    command: C,
) -> &'a mut Item<C> {
    let (button, bounds) = quiet_button(layout, tools, label);
    button.show(layout, bounds, command)
}

/// Cuts a card that tells of a problem off the top of `room`.
pub fn alert<C: 'static>(layout: &mut Layout<C>, room: &mut Rect, text: &str) {
    card(layout, room, text, (Icon::Warning, layout.theme().error));
}

/// Cuts a card that says what is still to do off the top of `room`.
pub fn advice<C: 'static>(layout: &mut Layout<C>, room: &mut Rect, text: &str) {
    card(layout, room, text, (Icon::Plus, layout.theme().accent));
}

fn card<C: 'static>(
    layout: &mut Layout<C>,
    room: &mut Rect,
    text: &str,
    (icon, color): (Icon, Color),
) {
    let theme = layout.theme();
    let style = TextStyle::body(theme.text).size(12.0);
    let text = &prose(text);
    let rows = layout.lines(text, style, room.width() - 46.0).len().min(8);
    let shown = text.to_owned();
    let bounds = room.cut_top(rows as f64 * style.line_height() + 16.0);
    (layout.add(("alert", text), bounds).label(Role::Alert, "Problem").value(text)).paint(
        move |painter| {
            let mut bounds = painter.bounds;
            let (fill, border) = (theme.panel.mix(color, 0.1), theme.panel.mix(color, 0.45));
            painter.bordered(bounds, 6.0, fill, 1.0, border);
            let sign = bounds.cut_left(36.0).cut_top(32.0).centered(Size::ZERO).origin();
            icon.paint(painter, sign, color);
            bounds.cut_right(10.0);
            painter.paragraph(&shown, bounds.shrink(0.0, 8.0), style);
        },
    );
}
