//! One out of several: side by side where they fit, or else in a drop-down.

use super::button::paint_focus_ring;
use super::popup::close_popup;
use super::{Icon, RADIUS, open_popup, owned_popup};
use crate::{
    Align, Cut, Flags, Key, KeyEvent, Layout, Movement, ROW, Rect, Role, SCROLL_BAR, Size,
    TextStyle,
};

/// Lets the user pick one of `options`, and sends `choose` of its position.
pub fn choice<C: Clone + 'static>(
    layout: &mut Layout<C>,
    label: &str,
    bounds: Rect,
    (options, chosen): (&[String], usize),
    choose: impl Fn(usize) -> C,
) {
    let style = TextStyle::medium(layout.theme().text).size(12.0);
    let widest = options.iter().map(|it| layout.text_width(it, style)).fold(0.0, f64::max);
    let options: Vec<(String, C)> = options.iter().cloned().zip((0..).map(choose)).collect();
    layout.scope(("choice", label), |layout| {
        if (widest + 16.0) * options.len() as f64 <= bounds.width() {
            segments(layout, label, bounds, options, chosen);
        } else {
            drop_down(layout, label, bounds, options, chosen);
        }
    });
}

fn text_of<C>(options: &[(String, C)], chosen: usize) -> String {
    options.get(chosen).map(|(text, _)| text.clone()).unwrap_or_default()
}

fn segments<C: Clone + 'static>(
    layout: &mut Layout<C>,
    label: &str,
    bounds: Rect,
    options: Vec<(String, C)>,
    chosen: usize,
) {
    let commands: Vec<C> = options.iter().map(|(_, command)| command.clone()).collect();
    (layout.add("track", bounds).label(Role::Group, label).value(text_of(&options, chosen)))
        .flags(Flags::TAB_STOP)
        .on_key(move |event, reply| {
            let KeyEvent::Press(press) = event else { return false };
            let step = match press.plain() {
                Some(Key::Left) => commands.len().saturating_sub(1),
                Some(Key::Right | Key::Char(' ')) => 1,
                _ => return false,
            };
            commands.iter().cycle().nth(chosen + step).map(|it| reply.send(it.clone())).is_some()
        })
        .paint(|painter| {
            let (bounds, theme) = (painter.bounds, painter.theme);
            painter.rounded(bounds, RADIUS, theme.control);
            paint_focus_ring(painter, bounds, RADIUS);
        });
    let columns = bounds.columns(options.len(), 0.0);
    for (position, ((text, command), bounds)) in options.into_iter().zip(columns).enumerate() {
        (layout.add(position, bounds).label(Role::Option, &text))
            .flags_if(position == chosen, Flags::SELECTED)
            .on_drag(move |drag, reply| {
                if drag.is_click() {
                    reply.send(command.clone());
                }
            })
            .paint(move |painter| {
                let (bounds, theme) = (painter.bounds.shrink(2.0, 2.0), painter.theme);
                if position == chosen || painter.standing().hovered {
                    let fill = if position == chosen { theme.raised } else { theme.hovered };
                    painter.rounded(bounds, RADIUS - 1.0, fill);
                }
                let color = if position == chosen { theme.text } else { theme.muted };
                painter.label(
                    &text,
                    bounds,
                    TextStyle::medium(color).size(12.0).align(Align::Center),
                );
            });
    }
}

fn drop_down<C: Clone + 'static>(
    layout: &mut Layout<C>,
    label: &str,
    bounds: Rect,
    options: Vec<(String, C)>,
    chosen: usize,
) {
    let text = text_of(&options, chosen);
    let owner = (layout.add("face", bounds).label(Role::Button, label).value(&text))
        .on_activate(open_popup)
        .paint(move |painter| {
            let (mut bounds, theme) = (painter.bounds, painter.theme);
            let fill = if painter.standing().hovered { theme.hovered } else { theme.control };
            painter.rounded(bounds, RADIUS, fill);
            paint_focus_ring(painter, bounds, RADIUS);
            Icon::ChevronDown.paint(painter, bounds.cut_right(ROW).center(), theme.muted);
            painter.label(&text, bounds.shrink(8.0, 0.0), TextStyle::medium(theme.text).size(12.0));
        })
        .id();
    let size = Size::new(bounds.width().clamp(160.0, 280.0), options.len() as f64 * ROW + 8.0);
    owned_popup(layout, owner, size, |layout, room| {
        let room = Rect { x1: room.x1 + 3.0, ..room.shrink(SCROLL_BAR - 3.0, 4.0) };
        layout.movable("options", room, Movement::SHEET, |layout| {
            for (position, (text, command)) in options.into_iter().enumerate() {
                let row = Rect::from_origin_size(
                    (0.0, position as f64 * ROW),
                    (room.width() - SCROLL_BAR, ROW),
                );
                (layout.add(position, row).label(Role::Option, &text).flags(Flags::ARROW_STOP))
                    .flags_if(
                        position == chosen,
                        Flags::GRAB_FOCUS | Flags::REVEAL | Flags::SELECTED,
                    )
                    .on_activate(move |reply| {
                        reply.send(command.clone());
                        close_popup(reply, owner);
                    })
                    .paint(move |painter| {
                        let (mut bounds, theme) = (painter.bounds, painter.theme);
                        if painter.standing().hovered || painter.standing().focused {
                            painter.rounded(bounds, RADIUS, theme.hovered);
                        }
                        let mark = bounds.cut_left(ROW + 2.0).center();
                        if position == chosen {
                            Icon::Check.paint(painter, mark, theme.accent);
                        }
                        painter.label(&text, bounds, TextStyle::body(theme.text));
                    });
            }
        });
    });
}
