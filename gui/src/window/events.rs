//! From winit's events to ours.

use winit::event::{self, ElementState, Ime, MouseScrollDelta, WindowEvent};
use winit::keyboard::{self, ModifiersState, NamedKey, PhysicalKey};

use crate::{Event, Key, KeyPress, Modifiers, MouseButton, Point, Vec2};

#[derive(Default)]
pub(super) struct Translator {
    held: ModifiersState,
    /// The Windows key is down, and nothing else has happened since.
    tapping_super: bool,
    /// Where the letter that is held lies. Its name may change with Shift before it is released.
    letter_key: Option<PhysicalKey>,
    /// All keys that are down, each with the name that it had when it was pressed.
    down: Vec<(PhysicalKey, Key)>,
}

impl Translator {
    /// What follows the translation of `event`, if that changes which letter is held.
    pub fn held_letter(&mut self, event: &WindowEvent) -> Option<Event> {
        let WindowEvent::KeyboardInput { event, is_synthetic, .. } = event else { return None };
        if event.state == ElementState::Released {
            self.letter_key.take_if(|key| *key == event.physical_key)?;
            return Some(Event::LetterHeld(None));
        }
        let is_plain = (self.held - ModifiersState::SHIFT).is_empty();
        match key_of(&event.logical_key, event.physical_key) {
            Key::Char(letter @ ('a'..='z' | ' ')) if is_plain && !event.repeat && !is_synthetic => {
                self.letter_key = Some(event.physical_key);
                Some(Event::LetterHeld(Some(letter)))
            }
            _ => None,
        }
    }

    /// The same for all keys that are down.
    pub fn held_keys(&mut self, event: &WindowEvent) -> Option<Event> {
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic, .. } if !event.repeat => {
                self.down.retain(|(place, _)| *place != event.physical_key);
                let key = key_of(&event.logical_key, event.physical_key);
                // Some systems report no release for the key of a shortcut.
                let is_plain = (self.held - ModifiersState::SHIFT).is_empty();
                if event.state.is_pressed() && is_plain && !is_synthetic && key != Key::Other {
                    self.down.push((event.physical_key, key));
                }
            }
            WindowEvent::Focused(false) => self.down.clear(),
            _ => return None,
        }
        Some(Event::KeysHeld(self.down.iter().map(|it| it.1).collect()))
    }

    pub fn translate(&mut self, event: WindowEvent) -> Option<Event> {
        if matches!(
            event,
            WindowEvent::MouseInput { .. }
                | WindowEvent::MouseWheel { .. }
                | WindowEvent::Focused(_)
        ) {
            self.tapping_super = false;
        }
        Some(match event {
            WindowEvent::CursorMoved { position, .. } => {
                Event::PointerMoved(Point::new(position.x, position.y))
            }
            WindowEvent::CursorLeft { .. } => Event::PointerLeft,
            WindowEvent::MouseInput { state, button, .. } => {
                let button = match button {
                    event::MouseButton::Left => MouseButton::Primary,
                    event::MouseButton::Right => MouseButton::Secondary,
                    event::MouseButton::Middle => MouseButton::Middle,
                    _ => return None,
                };
                if state.is_pressed() { Event::Pressed(button) } else { Event::Released(button) }
            }
            WindowEvent::MouseWheel { delta, .. } => match delta {
                MouseScrollDelta::LineDelta(x, y) => Event::Wheel(Vec2::new(x.into(), y.into())),
                MouseScrollDelta::PixelDelta(by) => Event::Swipe(Vec2::new(by.x, by.y)),
            },
            WindowEvent::Focused(true) => Event::Activated,
            WindowEvent::Focused(false) => Event::Deactivated,
            WindowEvent::DroppedFile(file) => Event::FileDropped(file),
            WindowEvent::Ime(Ime::Preedit(text, _)) => Event::Compose(text),
            WindowEvent::Ime(Ime::Disabled) => Event::Compose(String::new()),
            WindowEvent::Ime(Ime::Commit(text)) => Event::Key(KeyPress::entering(text)),
            WindowEvent::PinchGesture { delta, .. } => Event::Pinch(1.0 + delta),
            WindowEvent::ModifiersChanged(held) => {
                self.held = held.state();
                Event::Modifiers(self.modifiers())
            }
            // A synthetic press stands for a key that was already down when the focus came.
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                Event::Key(self.key_press(&event)?)
            }
            _ => return None,
        })
    }

    fn modifiers(&self) -> Modifiers {
        let mut modifiers = Modifiers::empty();
        let command = cfg!(target_os = "macos") && self.held.super_key();
        modifiers.set(Modifiers::CTRL, self.held.control_key() || command);
        modifiers.set(Modifiers::SHIFT, self.held.shift_key());
        modifiers.set(Modifiers::ALT, self.held.alt_key());
        modifiers
    }

    fn key_press(&mut self, event: &event::KeyEvent) -> Option<KeyPress> {
        let is_super = event.logical_key == keyboard::Key::Named(NamedKey::Super);
        if event.state == ElementState::Released {
            let tapped = is_super && std::mem::take(&mut self.tapping_super);
            return tapped.then(|| KeyPress::new(Modifiers::empty(), Key::Super));
        }
        if !event.repeat {
            self.tapping_super = is_super;
        }
        let modifiers = self.modifiers();
        let types = !modifiers.contains(Modifiers::CTRL) && !self.held.super_key();
        let text = event.text.as_deref().filter(|text| types && !text.contains(char::is_control));
        let key = key_of(&event.logical_key, event.physical_key);
        let text = text.unwrap_or_default().to_owned();
        let press = KeyPress { key, modifiers, text, is_repeat: event.repeat };
        (key != Key::Other || !press.text.is_empty()).then_some(press)
    }
}

fn key_of(logical: &keyboard::Key, physical: PhysicalKey) -> Key {
    let name = match (logical, physical) {
        (keyboard::Key::Character(text), _) if text.is_ascii() => text.to_string(),
        // No Latin letter here, so the key's place decides: winit calls it `KeyZ` or `Digit0`.
        (keyboard::Key::Character(_), PhysicalKey::Code(code)) => {
            format!("{code:?}").replace("Key", "").replace("Digit", "")
        }
        (keyboard::Key::Named(NamedKey::Super), _) => return Key::Other,
        (keyboard::Key::Named(named), _) => format!("{named:?}").replace("Arrow", ""),
        _ => return Key::Other,
    };
    name.parse().map_or(Key::Other, |press: KeyPress| press.key)
}

#[cfg(test)]
mod tests {
    use winit::keyboard::KeyCode;

    use super::*;

    #[test]
    fn z_is_found_on_every_layout() {
        let (qwertz, azerty, cyrillic) =
            (("z", KeyCode::KeyY), ("Z", KeyCode::KeyW), ("я", KeyCode::KeyZ));
        for (text, code) in [qwertz, azerty, cyrillic] {
            assert_eq!(key_of(&keyboard::Key::Character(text.into()), code.into()), Key::Char('z'));
        }
    }

    #[test]
    fn named_keys_keep_their_meaning() {
        for (named, key) in [
            (NamedKey::ArrowUp, Key::Up),
            (NamedKey::Space, Key::Char(' ')),
            (NamedKey::F1, Key::Function(1)),
            (NamedKey::Escape, Key::Escape),
            (NamedKey::Shift, Key::Other),
        ] {
            assert_eq!(key_of(&named.into(), KeyCode::KeyA.into()), key);
        }
    }
}
