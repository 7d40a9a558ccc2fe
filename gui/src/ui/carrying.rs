//! Drag and drop, within the window and from other programs.

use std::any::Any;
use std::path::PathBuf;
use std::rc::Rc;

use super::Ui;
use crate::list::Depth;
use crate::{App, DroppedFile, Point};

/// What the pointer is dragging.
pub(super) struct Carried {
    pub caption: String,
    pub payload: Rc<dyn Any>,
}

/// A rectangle that takes a payload, where, and what it would send.
pub(super) struct Taker<C> {
    pub depth: Depth,
    pub position: Point,
    command: C,
}

impl<A: App> Ui<A> {
    pub(super) fn start_carrying(&mut self, caption: String, payload: Rc<dyn Any>) {
        if self.pointer.let_go_of_item() {
            self.carried = Some(Carried { caption, payload });
            self.needs_layout = true;
        }
    }

    fn ask(&self, depth: Depth, payload: &dyn Any, position: Point) -> Option<Taker<A::Command>> {
        let command = self.list.items[depth].drop.as_ref()?(payload, position)?;
        Some(Taker { depth, position, command })
    }

    /// The topmost rectangle under the pointer that takes `payload`.
    pub(super) fn taker(&self, payload: &dyn Any) -> Option<Taker<A::Command>> {
        let pointer = self.pointer.position?;
        let mut hits = self.list.under(pointer).into_iter();
        hits.find_map(|depth| self.ask(depth, payload, self.list.to_local(depth, pointer)))
    }

    /// Ends a drag and drop, if there is one, with a drop or without.
    pub(super) fn stop_carrying(&mut self, drops: bool) {
        let Some(carried) = self.carried.take() else { return };
        self.needs_layout = true;
        if let Some(taker) = self.taker(&*carried.payload).filter(|_| drops) {
            self.app.update(taker.command);
        }
    }

    /// Not every system tells where a file was dropped; then the backmost taker gets it.
    pub(super) fn drop_file(&mut self, file: PathBuf) {
        let file = DroppedFile(file);
        let middle = |depth| self.list.body(depth).bounds.size().to_rect().center();
        let any = || self.list.reachable().find_map(|depth| self.ask(depth, &file, middle(depth)));
        if let Some(taker) = self.taker(&file).or_else(any) {
            self.app_mut().update(taker.command);
        }
    }
}
