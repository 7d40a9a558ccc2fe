//! The large view of an object.

mod amendment;
mod clock;
mod compare;
mod histogram;
mod inspector;
mod layers;
mod picture;
mod probe;
mod tools;

use werkbank_graph::Target;
use werkbank_gui::{Layout, Rect};

pub use self::amendment::{Amendment, Editing, Settings};
pub use self::picture::{PictureCommand, PictureView};
pub use self::tools::{bind_view_keys, tip_with_key, toggle_button};
use crate::handles::{Draggable, Dragged};
use crate::{Hint, Keys, Offer, Workspace};

/// What the handlers of a [`View`] send.
#[derive(Clone)]
pub enum Viewed<C> {
    /// For the view itself.
    Own(C),
    /// For the editor.
    Dragged(Dragged),
    /// For the editor too.
    Amended(Amendment),
}

impl<C> Viewed<C> {
    /// The same for a view that holds this one.
    pub fn map<Outer>(self, wrap: impl FnOnce(C) -> Outer) -> Viewed<Outer> {
        match self {
            Self::Own(command) => Viewed::Own(wrap(command)),
            Self::Dragged(dragged) => Viewed::Dragged(dragged),
            Self::Amended(amendment) => Viewed::Amended(amendment),
        }
    }
}

/// What a view is to show.
#[derive(Clone)]
pub struct Subject<'a> {
    /// The object.
    pub target: Target,
    /// Its type, as far as the editor knows.
    pub object: Option<&'a str>,
    /// The object that its operator changes, with its name, if there is one.
    pub before: Option<(Target, String)>,
    /// The parameters that can be dragged on it.
    pub handles: &'a [Draggable],
    /// The graph, if it is the object of one.
    pub editing: Option<Editing<'a>>,
}

impl Subject<'_> {
    /// An object of which nothing else is known.
    pub fn of(target: Target) -> Self {
        Self { target, object: None, before: None, handles: &[], editing: None }
    }
}

/// An app's way to show the objects of its graphs.
pub trait View: Default + 'static {
    /// What its handlers send.
    type Command: Clone + 'static;

    /// The view for a kind of window. Each kind that an app adds to the editor's is a view too.
    fn for_window(_kind: &str) -> Self {
        Self::default()
    }

    /// Shows an object, with those of the handles that it can place, in the first of `rooms`. It
    /// may cut tools off the right of the second, in its title bar.
    fn layout(
        &mut self,
        layout: &mut Layout<Viewed<Self::Command>>,
        rooms: (Rect, Rect),
        subject: Subject,
        workspace: &mut Workspace,
    );

    /// The part of `pane` that has no buttons of its own, where the editor may lay a message.
    /// An empty one gets none.
    fn picture_room(&self, pane: Rect) -> Rect {
        pane
    }

    /// Whether held letters mean something to it now, so that they drag no parameters.
    fn takes_letters(&self) -> bool {
        false
    }

    /// Acts on a command.
    fn update(&mut self, command: Self::Command);

    /// What an action of the keymap means to it.
    fn command(action: &str) -> Option<Self::Command>;

    /// A few words about the object, for the bottom line.
    fn status(&self) -> String;

    /// What the pointer does in it, for the bottom line.
    fn hints(&self) -> Vec<Hint> {
        Vec::new()
    }

    /// All that its tools can do, for the host's search.
    fn offers(&self, keys: &Keys) -> Vec<Offer<Self::Command>>;
}
