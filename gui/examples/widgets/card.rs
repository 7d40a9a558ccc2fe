//! One part of the sheet, with state and commands of its own.

use std::any::Any;
use std::rc::Rc;

use werkbank_gui::{Layout, Rect, Size};

/// A few widgets and the data that they edit.
pub trait Card: Default + 'static {
    type Command: Clone + 'static;
    const TITLE: &'static str;
    /// The size of the room that `layout` gets.
    const SIZE: Size;

    fn layout(&mut self, layout: &mut Layout<Self::Command>, room: Rect);
    fn update(&mut self, command: Self::Command);
}

pub type AnyCommand = Rc<dyn Any>;

/// A card with its command type hidden, so that the sheet can hold all kinds.
pub trait AnyCard {
    fn title(&self) -> &'static str;
    fn size(&self) -> Size;
    fn layout(&mut self, layout: &mut Layout<AnyCommand>, room: Rect);
    fn update(&mut self, command: AnyCommand);
}

impl<T: Card> AnyCard for T {
    fn title(&self) -> &'static str {
        T::TITLE
    }

    fn size(&self) -> Size {
        T::SIZE
    }

    fn layout(&mut self, layout: &mut Layout<AnyCommand>, room: Rect) {
        layout.nest(
            |command| -> AnyCommand { Rc::new(command) },
            |layout| Card::layout(self, layout, room),
        );
    }

    fn update(&mut self, command: AnyCommand) {
        if let Ok(command) = command.downcast() {
            Card::update(self, Rc::unwrap_or_clone(command));
        }
    }
}
