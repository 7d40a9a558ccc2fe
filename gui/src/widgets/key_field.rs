//! A field that records a shortcut.

use super::RADIUS;
use crate::{Align, Flags, Item, Key, KeyEvent, Layout, Rect, Role, Shortcut, TextStyle};

/// The next key is the new shortcut.
struct Listening;

/// Shows `shortcut`. After a click or Enter it sends `change` of the next key that is pressed:
/// `None` for Backspace, and nothing for Escape.
pub fn key_field<'a, C: 'static>(
    layout: &'a mut Layout<C>,
    label: &str,
    bounds: Rect,
    shortcut: Option<Shortcut>,
    change: impl Fn(Option<Shortcut>) -> C + 'static,
) -> &'a mut Item<C> {
    let text = shortcut.map_or_else(|| "none".to_owned(), |shortcut| shortcut.to_string());
    (layout.add(("key", label), bounds).label(Role::Button, label).value(&text))
        .flags(Flags::KEY_FOCUS | Flags::TAB_STOP)
        .on_drag(|drag, reply| {
            if drag.is_click() {
                reply.remember(Listening);
                reply.take_focus();
            }
        })
        .on_key(move |event, reply| {
            let is_listening = reply.forget::<Listening>().is_some();
            match (event, is_listening) {
                (KeyEvent::Press(press), true) => match press.plain() {
                    Some(Key::Escape) => {}
                    Some(Key::Backspace) => reply.send(change(None)),
                    _ if press.key == Key::Other => reply.remember(Listening),
                    _ => reply.send(change(Some(Shortcut::of(press)))),
                },
                (KeyEvent::Press(press), false) if press.plain() == Some(Key::Enter) => {
                    reply.remember(Listening)
                }
                (KeyEvent::FocusGained, true) => reply.remember(Listening),
                _ => return false,
            }
            true
        })
        .paint(move |painter| {
            let (bounds, theme, standing) = (painter.bounds, painter.theme, painter.standing());
            let is_listening = painter.recall::<Listening>().is_some();
            let fill = if standing.hovered { theme.hovered } else { theme.control };
            painter.bordered(
                bounds,
                RADIUS,
                fill,
                1.0,
                if standing.focused { theme.accent } else { fill },
            );
            let style = match shortcut {
                _ if is_listening => TextStyle::body(theme.accent).size(12.0),
                Some(_) => TextStyle::mono(theme.text),
                None => TextStyle::body(theme.muted).size(12.0),
            };
            painter.label(
                if is_listening { "Press a key" } else { &text },
                bounds,
                style.align(Align::Center),
            );
        })
}
