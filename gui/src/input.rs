//! Input as the window reports it, and as drag handlers hear it.

use std::path::PathBuf;

use crate::{Key, KeyPress, Modifiers, Point, Vec2};

/// Something the user did. Positions and distances are in device pixels.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// The pointer is at this position.
    PointerMoved(Point),
    /// The pointer left the window.
    PointerLeft,
    /// A button went down.
    Pressed(MouseButton),
    /// A button went up.
    Released(MouseButton),
    /// A wheel turned by so many notches; up and left are positive.
    Wheel(Vec2),
    /// Fingers on a trackpad pushed the content by this distance.
    Swipe(Vec2),
    /// Fingers on a trackpad spread by this factor.
    Pinch(f64),
    /// The held modifier keys changed.
    Modifiers(Modifiers),
    /// A key went down.
    Key(KeyPress),
    /// This letter in lower case, or Space, stays down after its [`Event::Key`], or none does any more.
    LetterHeld(Option<char>),
    /// These keys are down from now on.
    KeysHeld(Vec<Key>),
    /// An input method is composing this text. It ends with an empty one, and the result then
    /// comes as a [`KeyPress`].
    Compose(String),
    /// The user came back to the window from another.
    Activated,
    /// The user went to another window, which gets the end of any drag.
    Deactivated,
    /// The user asked to close the window.
    CloseRequested,
    /// A file from another program was dropped on the window.
    FileDropped(PathBuf),
}

/// The payload that [`Item::on_drop`](crate::Item::on_drop) gets for a file from another program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DroppedFile(pub PathBuf);

/// A button of the pointer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseButton {
    /// Usually the left.
    Primary,
    /// Usually the right.
    Secondary,
    /// It pans, wherever it is pressed.
    Middle,
}

/// The stages of a drag. A click is a drag that never [moved](Drag::moved).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// The button went down.
    Press,
    /// The pointer moved with the button down.
    Move,
    /// The button went up.
    Release,
    /// Escape was pressed: put back what the drag changed.
    Cancel,
}

/// What a drag handler hears. Positions count from the rectangle's top left corner, in its units.
#[derive(Clone, Copy, Debug)]
pub struct Drag {
    /// The stage.
    pub phase: Phase,
    /// The button that is down.
    pub button: MouseButton,
    /// Where the pointer is.
    pub position: Point,
    /// How far it went since the last call.
    pub delta: Vec2,
    /// Whether it ever went further than a trembling hand does.
    pub moved: bool,
    /// 1 for a single click, 2 for the second of a double click, and so on.
    pub clicks: u32,
    /// The modifier keys that are held now.
    pub modifiers: Modifiers,
}

impl Drag {
    /// Whether this ends a click of the primary button.
    pub fn is_click(&self) -> bool {
        self.phase == Phase::Release && !self.moved && self.button == MouseButton::Primary
    }
}

/// What wheel or fingers ask of a rectangle that [has a camera](crate::Item::on_steer).
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Steering {
    /// To grow by this factor.
    Zoom(f64),
    /// To follow fingers, or a wheel that turns sideways, by this distance with these keys held.
    Push(Vec2, Modifiers),
}

/// The same for all events of one drag, and new for any other: what makes one undo step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Gesture(pub u64);

/// The pointer's shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Cursor {
    /// The usual arrow.
    #[default]
    Arrow,
    /// Over text that can be edited.
    Text,
    /// Over something that is dragged sideways.
    ResizeX,
    /// Over something that is dragged up and down.
    ResizeY,
    /// Over a top left or bottom right corner.
    ResizeFalling,
    /// Over a bottom left or top right corner.
    ResizeRising,
    /// Over a picture in which points are chosen.
    Crosshair,
    /// While panning.
    Grabbing,
}
