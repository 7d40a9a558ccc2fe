//! Keys and shortcuts.

use std::fmt;
use std::str::FromStr;

bitflags::bitflags! {
    /// The modifier keys that are held.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct Modifiers: u8 {
        /// Control, or Command on macOS.
        const CTRL = 1;
        /// Shift.
        const SHIFT = 2;
        /// Alt or Option.
        const ALT = 4;
    }
}

/// A key, named as shortcuts name it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names are those on the keys")]
pub enum Key {
    /// A letter, digit or sign, in lower case. On a layout without Latin letters it is the
    /// letter at the same place of a US keyboard, so that shortcuts work there too.
    Char(char),
    /// F1 to F12.
    Function(u8),
    /// The Windows key, pressed and released with nothing between.
    Super,
    Enter,
    Escape,
    Tab,
    Backspace,
    Delete,
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    PageUp,
    PageDown,
    /// The key that opens a context menu.
    Menu,
    /// A key that only types text.
    Other,
}

/// One press of a key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct KeyPress {
    /// The key.
    pub key: Key,
    /// What was held with it.
    pub modifiers: Modifiers,
    /// What it types; empty for a shortcut.
    pub text: String,
    /// Whether it comes from holding the key down.
    pub is_repeat: bool,
}

impl KeyPress {
    /// The press that types `character`.
    pub fn typing(character: char) -> Self {
        Self {
            key: Key::Char(character.to_ascii_lowercase()),
            modifiers: if character.is_uppercase() { Modifiers::SHIFT } else { Modifiers::empty() },
            text: character.to_string(),
            is_repeat: false,
        }
    }

    /// What an input method or a screen reader enters at once.
    pub fn entering(text: impl Into<String>) -> Self {
        Self { key: Key::Other, modifiers: Modifiers::empty(), text: text.into(), is_repeat: false }
    }

    /// A key that types nothing.
    pub fn new(modifiers: Modifiers, key: Key) -> Self {
        Self { key, modifiers, text: String::new(), is_repeat: false }
    }

    /// Whether this is `key` with exactly these modifiers.
    pub fn is(&self, modifiers: Modifiers, key: Key) -> bool {
        self.key == key && self.modifiers == modifiers
    }

    /// The key, if no modifier was held.
    pub fn plain(&self) -> Option<Key> {
        self.modifiers.is_empty().then_some(self.key)
    }
}

/// What a key handler hears.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum KeyEvent {
    /// A key went down, or repeats.
    Press(KeyPress),
    /// An input method shows this text at the caret; see [`Event::Compose`](crate::Event::Compose).
    Compose(String),
    /// The rectangle has the key focus from now on.
    FocusGained,
    /// The key focus went elsewhere: the moment to hand over typed text.
    FocusLost,
}

/// A key with modifiers, to bind something to. It prints and parses as `Ctrl+Shift+Z`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shortcut {
    /// What must be held.
    pub modifiers: Modifiers,
    /// The key.
    pub key: Key,
}

impl Shortcut {
    /// The shortcut that `press` is.
    pub fn of(press: &KeyPress) -> Self {
        // Whether a digit or a sign takes Shift depends on the layout, so it does not count.
        let is_sign = matches!(press.key, Key::Char(sign) if !sign.is_alphabetic() && sign != ' ');
        let modifiers = if is_sign { press.modifiers - Modifiers::SHIFT } else { press.modifiers };
        Self { modifiers, key: press.key }
    }
}

impl fmt::Display for Shortcut {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let names =
            [(Modifiers::CTRL, "Ctrl+"), (Modifiers::ALT, "Alt+"), (Modifiers::SHIFT, "Shift+")];
        for (_, name) in names.iter().filter(|(held, _)| self.modifiers.contains(*held)) {
            out.write_str(name)?;
        }
        match self.key {
            Key::Char(' ') => out.write_str("Space"),
            Key::Char(character) => write!(out, "{}", character.to_ascii_uppercase()),
            Key::Function(number) => write!(out, "F{number}"),
            named => write!(out, "{named:?}"),
        }
    }
}

impl FromStr for Shortcut {
    type Err = UnknownKey;

    fn from_str(text: &str) -> Result<Self, UnknownKey> {
        Ok(Self::of(&text.trim().parse()?))
    }
}

/// A shortcut that could not be read.
#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a key; write a character, or a name such as Enter, Up, F1 or Ctrl+Shift+Z")]
pub struct UnknownKey(String);

/// Reads shortcuts such as `Ctrl+Shift+Z`, `F1` and `Ctrl++`.
impl FromStr for KeyPress {
    type Err = UnknownKey;

    fn from_str(shortcut: &str) -> Result<Self, UnknownKey> {
        let unknown = || UnknownKey(shortcut.to_owned());
        let upper = shortcut.to_ascii_uppercase();
        let mut name = upper.as_str();
        let mut modifiers = Modifiers::empty();
        while let Some((held, rest)) = name.split_once('+').filter(|(held, _)| !held.is_empty()) {
            modifiers |= Modifiers::from_name(held).ok_or_else(unknown)?;
            name = rest;
        }
        let key = key_named(&name.to_lowercase()).ok_or_else(unknown)?;
        let text = match key {
            Key::Char(character) if modifiers.is_empty() => character.to_string(),
            Key::Char(character) if modifiers == Modifiers::SHIFT => {
                character.to_uppercase().collect()
            }
            _ => String::new(),
        };
        Ok(Self { key, modifiers, text, is_repeat: false })
    }
}

fn key_named(name: &str) -> Option<Key> {
    Some(match name {
        "super" => Key::Super,
        "enter" | "return" => Key::Enter,
        "escape" | "esc" => Key::Escape,
        "tab" => Key::Tab,
        "space" => Key::Char(' '),
        "backspace" => Key::Backspace,
        "delete" | "del" => Key::Delete,
        "left" => Key::Left,
        "right" => Key::Right,
        "up" => Key::Up,
        "down" => Key::Down,
        "home" => Key::Home,
        "end" => Key::End,
        "pageup" => Key::PageUp,
        "pagedown" => Key::PageDown,
        "menu" | "contextmenu" => Key::Menu,
        _ => match name.parse() {
            Ok(character) => Key::Char(character),
            Err(_) => {
                let number = name.strip_prefix('f')?.parse().ok();
                Key::Function(number.filter(|number| (1..=12).contains(number))?)
            }
        },
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shortcuts_are_read_in_any_case() {
        let press = |text: &str| text.parse::<KeyPress>().unwrap();
        assert!(press("ctrl+SHIFT+Z").is(Modifiers::CTRL | Modifiers::SHIFT, Key::Char('z')));
        assert!(press("Ctrl++").is(Modifiers::CTRL, Key::Char('+')));
        assert_eq!(press("F1").plain(), Some(Key::Function(1)));
        assert_eq!(press("F").text, "f");
        for wrong in ["", "Hyper+Z", "Ctrl+", "F13", "Entre"] {
            assert!(wrong.parse::<KeyPress>().is_err(), "{wrong}");
        }
    }
}
