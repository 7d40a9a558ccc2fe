//! Keys that the user can change.

use crate::{KeyPress, Shortcut, UnknownKey};

/// One action with its keys.
#[derive(Clone, Debug)]
pub struct Binding<A> {
    /// What settings files call it.
    pub name: &'static str,
    /// What menus call it.
    pub title: &'static str,
    /// What its keys do.
    pub action: A,
    /// Where alone its keys count, if not everywhere.
    pub scope: Option<&'static str>,
    /// Its keys now.
    pub keys: Vec<Shortcut>,
    defaults: Vec<Shortcut>,
}

/// Why a key could not be bound.
#[derive(Debug, thiserror::Error)]
pub enum RebindError {
    /// No action has the name.
    #[error("there is no action `{0}`")]
    UnknownAction(String),
    /// A key could not be read.
    #[error(transparent)]
    Key(#[from] UnknownKey),
}

/// Named actions and their keys. No key has two actions in one scope.
///
/// ```
/// use werkbank_gui::Keymap;
///
/// let mut keys = Keymap::default().bind("undo", "Undo", 'u', &["Ctrl+Z"]);
/// keys.rebind("undo", ["Alt+Backspace"])?;
/// assert_eq!(keys.action(&"Alt+Backspace".parse()?), Some('u'));
/// assert_eq!(keys.action(&"Ctrl+Z".parse()?), None);
/// # Ok::<(), werkbank_gui::RebindError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Keymap<A>(Vec<Binding<A>>);

impl<A> Default for Keymap<A> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<A: Clone> Keymap<A> {
    /// Adds an action with its default keys.
    ///
    /// # Panics
    /// If a key is misspelt. Keys from users go through [`Keymap::rebind`].
    #[must_use]
    pub fn bind(
        mut self,
        name: &'static str,
        title: &'static str,
        action: A,
        keys: &[&'static str],
    ) -> Self {
        let keys: Vec<Shortcut> =
            keys.iter().map(|key| key.parse().expect("a default key")).collect();
        self.0.push(Binding { name, title, action, scope: None, defaults: keys.clone(), keys });
        self
    }

    /// Adds the actions of `other` in a scope of their own, where their keys may mean other things.
    #[must_use]
    pub fn with_scope(mut self, scope: &'static str, other: Self) -> Self {
        self.0.extend(other.0.into_iter().map(|it| Binding { scope: Some(scope), ..it }));
        self
    }

    /// Gives an action these keys in place of its own, taking them from any other of its scope.
    pub fn rebind(
        &mut self,
        name: &str,
        keys: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Result<(), RebindError> {
        let keys: Vec<Shortcut> =
            keys.into_iter().map(|key| key.as_ref().parse()).collect::<Result<_, _>>()?;
        let position = self.0.iter().position(|binding| binding.name == name);
        let position = position.ok_or_else(|| RebindError::UnknownAction(name.into()))?;
        let scope = self.0[position].scope;
        for rival in self.0.iter_mut().filter(|binding| binding.scope == scope) {
            rival.keys.retain(|key| !keys.contains(key));
        }
        self.0[position].keys = keys;
        Ok(())
    }

    /// Gives every action its default keys again.
    pub fn reset(&mut self) {
        self.0.iter_mut().for_each(|binding| binding.keys.clone_from(&binding.defaults));
    }

    /// What a press does, of the actions that have no scope.
    pub fn action(&self, press: &KeyPress) -> Option<A> {
        self.action_in(None, press)
    }

    /// What a press does, of the actions of one scope.
    pub fn action_in(&self, scope: Option<&str>, press: &KeyPress) -> Option<A> {
        let mut bindings = self.0.iter().filter(|binding| binding.scope == scope);
        Some(bindings.find(|binding| binding.keys.contains(&Shortcut::of(press)))?.action.clone())
    }

    /// An action's first key, as a menu or a hint shows it; empty if it has none.
    pub fn hint(&self, name: &str) -> String {
        let binding = self.0.iter().find(|binding| binding.name == name);
        binding
            .and_then(|binding| binding.keys.first())
            .map(Shortcut::to_string)
            .unwrap_or_default()
    }

    /// Every action, in the order in which they were bound.
    pub fn bindings(&self) -> &[Binding<A>] {
        &self.0
    }

    /// The actions whose keys are not the defaults: what a settings file needs to hold.
    pub fn changed(&self) -> impl Iterator<Item = &Binding<A>> {
        self.0.iter().filter(|binding| binding.keys != binding.defaults)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keymap() -> Keymap<u8> {
        Keymap::default().bind("undo", "Undo", 1, &["Ctrl+Z"]).bind(
            "more",
            "More",
            2,
            &["Ctrl++", "F5"],
        )
    }

    #[test]
    fn shift_counts_for_letters_but_not_for_signs() {
        let action = |press: &str| keymap().action(&press.parse().unwrap());
        assert_eq!([action("Ctrl+Shift+Z"), action("Ctrl+Shift++")], [None, Some(2)]);
    }

    #[test]
    fn a_key_has_one_action_in_each_scope() {
        let own = Keymap::default().bind("a", "A", 3, &["F5"]).bind("b", "B", 4, &["B"]);
        let (mut keys, press) = (keymap().with_scope("paint", own), "F5".parse().unwrap());
        keys.rebind("b", ["F5"]).unwrap();
        assert_eq!(
            [keys.action(&press), keys.action_in(Some("paint"), &press)],
            [Some(2), Some(4)]
        );
    }

    #[test]
    fn a_key_moves_to_its_new_action_and_the_changes_can_be_stored() {
        let mut keys = keymap();
        keys.rebind("undo", ["f5", "Alt+PageUp"]).unwrap();
        assert!(keys.rebind("undo", ["Hyper+Z"]).is_err() && keys.rebind("redo", ["Z"]).is_err());
        let mut restored = keymap();
        for binding in keys.changed() {
            restored.rebind(binding.name, binding.keys.iter().map(Shortcut::to_string)).unwrap();
        }
        assert_eq!([restored.hint("undo"), restored.hint("more")], ["F5", "Ctrl++"]);
        assert_eq!(restored.action(&"F5".parse().unwrap()), Some(1));
        restored.reset();
        assert_eq!(restored.changed().count(), 0);
    }
}
