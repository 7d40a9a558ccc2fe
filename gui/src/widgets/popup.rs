//! What floats above the rest: popups, dialogs and tooltips.

use crate::{
    Cut, Flags, Id, Item, Key, KeyEvent, Layout, Modifiers, Painter, Phase, Rect, Reply, Role,
    Size, TextStyle, Vec2, text,
};

const SHADOW: f64 = 24.0;
const WINDOW_MARGIN: f64 = 8.0;

/// What a popup stands beside, in the window's units.
pub(super) type Anchor = Rect;

struct Opened(Option<Anchor>);

/// Opens the [`owned_popup`] of the handler's rectangle.
pub fn open_popup<C>(reply: &mut Reply<C>) {
    reply.remember(Opened(Some(reply.window_bounds())));
    reply.lay_out();
}

/// Closes the popup of the rectangle `owner`.
pub fn close_popup<C>(reply: &mut Reply<C>, owner: Id) {
    reply.remember_for(owner, Opened(None));
    reply.lay_out();
}

/// Below `anchor` where there is room, or else above it, and always inside the window.
pub(super) fn beside(anchor: Rect, size: Size, window: Rect) -> Rect {
    let room = window.shrink(WINDOW_MARGIN, WINDOW_MARGIN);
    let size = size.min(room.size());
    let below = anchor.y1 + 4.0;
    let y = if below + size.height <= room.y1 { below } else { anchor.y0 - 4.0 - size.height };
    let x = anchor.x0.min(room.x1 - size.width);
    Rect::from_origin_size((x.max(room.x0), y.max(room.y0)), size)
}

/// Makes a rectangle a raised card, which the pointer does not pass through.
pub fn paint_floating<C: 'static>(item: &mut Item<C>, radius: f64) {
    // In a magnified window, the view has to go to it.
    item.flags(Flags::BLOCK_FOCUS | Flags::REVEAL)
        .overflow(2.0 * SHADOW)
        .paint(move |painter| paint_card(painter, painter.bounds, radius));
}

fn paint_card(painter: &mut Painter, bounds: Rect, radius: f64) {
    let theme = painter.theme;
    painter.shadow(bounds + Vec2::new(0.0, 6.0), radius, SHADOW / 2.0, theme.shadow);
    painter.bordered(bounds, radius, theme.panel, 1.0, theme.raised);
}

/// Lays out `build` beside the rectangle `owner`, from its [`open_popup`] until Escape or a
/// click elsewhere.
pub fn owned_popup<C: 'static>(
    layout: &mut Layout<C>,
    owner: Id,
    size: Size,
    build: impl FnOnce(&mut Layout<C>, Rect),
) {
    let Some(&Opened(Some(anchor))) = layout.recall(owner) else { return };
    layout.popup(owner, |layout| {
        let window = layout.window();
        (layout.add("outside", window).flags(
            Flags::BLOCK_FOCUS | Flags::CONTEXT_FOCUS | Flags::SHORTCUTS | Flags::FOCUS_TRAP,
        ))
        .on_drag(move |drag, reply| {
            if drag.phase == Phase::Press {
                close_popup(reply, owner);
            }
        })
        .on_key(move |event, reply| {
            let KeyEvent::Press(press) = event else { return false };
            // Undo and save work beneath it; any other key only closes it.
            let passes = press.modifiers.contains(Modifiers::CTRL) || press.key == Key::Tab;
            if !passes {
                close_popup(reply, owner);
            }
            !passes
        });
        // Above its owner it would hide what the owner changes, so the left comes first.
        let left = Rect::from_origin_size((anchor.x0 - 8.0 - size.width, window.y1), (0.0, 0.0));
        let goes_left =
            anchor.y1 + size.height + 2.0 * WINDOW_MARGIN > window.y1 && left.x0 > WINDOW_MARGIN;
        let bounds =
            beside(if goes_left { left - Vec2::new(0.0, 4.0) } else { anchor }, size, window);
        paint_floating(layout.add("card", bounds), 8.0);
        build(layout, bounds);
    });
}

/// A modal card above the dimmed window. Escape and a click beside it send `dismiss`. Its first
/// control gets the focus.
pub fn dialog<C: Clone + 'static>(
    layout: &mut Layout<C>,
    title: &str,
    size: Size,
    dismiss: C,
    build: impl FnOnce(&mut Layout<C>, Rect),
) {
    layout.popup(("dialog", title), |layout| {
        let window = layout.window();
        let on_escape = dismiss.clone();
        (layout.add("outside", window).flags(Flags::BLOCK_FOCUS | Flags::MODAL))
            .shortcuts(move |press| (press.key == Key::Escape).then(|| on_escape.clone()))
            .on_drag(move |drag, reply| {
                // The second click of a double click on its opener must not close it again.
                if drag.is_click() && drag.clicks == 1 {
                    reply.send(dismiss.clone());
                }
            })
            .paint(|painter| {
                let window = painter.bounds;
                painter.rect(window, painter.theme.shadow.with_alpha(0.8));
            });
        let mut room = window.shrink(WINDOW_MARGIN, WINDOW_MARGIN);
        // Its top stays put when its height changes, unless it would hang below the middle.
        room.cut_top((room.height() * 0.18).min((room.height() - size.height) / 2.0).max(0.0));
        let bounds = room.cut_top(size.height).centered(size).round();
        paint_floating(layout.add("card", bounds).label(Role::Dialog, title), 10.0);
        layout.focusing(true, |layout| build(layout, bounds));
    });
}

/// The painter's bounds are the window.
pub(crate) fn paint_tooltip(painter: &mut Painter, text: &str, anchor: Rect) {
    let style = TextStyle::body(painter.theme.text).size(12.0);
    let lines = text::wrap(painter.shaper, text, style, 320.0);
    let widths = lines.iter().map(|line| painter.text_width(&text[line.clone()], style));
    let width = widths.fold(0.0, f64::max).ceil();
    let size = Size::new(width + 20.0, lines.len() as f64 * style.line_height() + 12.0);
    let bounds = beside(anchor, size, painter.bounds).round();
    paint_card(painter, bounds, 6.0);
    painter.paragraph(text, bounds.shrink(10.0, 6.0), style);
}
