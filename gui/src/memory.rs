//! The private state of widgets, such as a caret or an open popup.

use std::any::{Any, TypeId};

use rustc_hash::FxHashMap;

use crate::Id;

/// How many rectangles can keep their values while they are not laid out.
const LASTING: usize = 64;

/// One value per rectangle and type. It is forgotten with its rectangle, unless that is lasting.
#[derive(Default)]
pub(crate) struct Memory {
    values: FxHashMap<(Id, TypeId), Box<dyn Any>>,
    /// The latest first.
    lasting: Vec<Id>,
}

impl Memory {
    pub fn get<T: 'static>(&self, id: Id) -> Option<&T> {
        self.values.get(&(id, TypeId::of::<T>()))?.downcast_ref()
    }

    pub fn set<T: 'static>(&mut self, id: Id, value: T) {
        self.values.insert((id, TypeId::of::<T>()), Box::new(value));
    }

    pub fn take<T: 'static>(&mut self, id: Id) -> Option<T> {
        Some(*self.values.remove(&(id, TypeId::of::<T>()))?.downcast().ok()?)
    }

    pub fn make_lasting(&mut self, id: Id) {
        self.lasting.retain(|&other| other != id);
        self.lasting.insert(0, id);
        self.lasting.truncate(LASTING);
    }

    pub fn retain(&mut self, is_alive: impl Fn(Id) -> bool) {
        self.values.retain(|&(id, _), _| is_alive(id) || self.lasting.contains(&id));
    }
}
