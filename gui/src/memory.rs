//! The private state of widgets, such as a caret or an open popup.

use std::any::{Any, TypeId};

use rustc_hash::FxHashMap;

use crate::Id;

/// One value per rectangle and type. It is forgotten with its rectangle.
#[derive(Default)]
pub(crate) struct Memory(FxHashMap<(Id, TypeId), Box<dyn Any>>);

impl Memory {
    pub fn get<T: 'static>(&self, id: Id) -> Option<&T> {
        self.0.get(&(id, TypeId::of::<T>()))?.downcast_ref()
    }

    pub fn set<T: 'static>(&mut self, id: Id, value: T) {
        self.0.insert((id, TypeId::of::<T>()), Box::new(value));
    }

    pub fn take<T: 'static>(&mut self, id: Id) -> Option<T> {
        Some(*self.0.remove(&(id, TypeId::of::<T>()))?.downcast().ok()?)
    }

    pub fn retain(&mut self, is_alive: impl Fn(Id) -> bool) {
        self.0.retain(|&(id, _), _| is_alive(id));
    }
}
