//! Cut, copy and paste on the secondary button.

use super::{MenuEntry, context_menu};
use crate::{Id, Key, KeyPress, Layout, Modifiers, Rect, Shortcut};

/// Whether a key opens the menu of what has the focus, which must therefore let it pass.
pub(super) fn opens_menu(press: &KeyPress) -> bool {
    press.key == Key::Menu || press.is(Modifiers::SHIFT, Key::Function(10))
}

/// Each entry presses its keys in the rectangle `owner`. Says whether the menu is open.
pub(super) fn text_menu<C: 'static>(layout: &mut Layout<C>, owner: Id, bounds: Rect) -> bool {
    let entry = |(label, letter): (&str, char)| {
        let press = KeyPress::new(Modifiers::CTRL, Key::Char(letter));
        let shortcut = Shortcut::of(&press).to_string();
        MenuEntry::new(label, press).shortcut(shortcut)
    };
    let mut is_open = false;
    let entries = || {
        is_open = true;
        [("Cut", 'x'), ("Copy", 'c'), ("Paste", 'v'), ("Select all", 'a')].map(entry).into()
    };
    layout.intercept(
        move |press, reply| reply.press_in(owner, press),
        |layout| _ = context_menu(layout, owner, bounds, entries),
    );
    is_open
}
