//! Other ways to look at an object than by its own picture.

use std::fmt;
use std::hash::Hash;
use std::sync::Arc;

use crate::{AnyObject, Key, Object};

type Replace = dyn Fn(&AnyObject) -> Option<AnyObject> + Send + Sync;

/// Shows another object in place of those of one type, such as one map of a material.
#[derive(Clone)]
pub struct Lens {
    pub(super) key: Key,
    replace: Arc<Replace>,
}

impl Lens {
    /// What `replace` gives must follow from its argument and `settings` alone.
    pub fn new<From: Object, To: Object>(
        settings: impl Hash,
        replace: impl Fn(&From) -> To + Send + Sync + 'static,
    ) -> Self {
        let replace = move |it: &AnyObject| Some(AnyObject::new(replace(it.downcast()?)));
        Self { key: Key::of((From::TYPE, To::TYPE, settings)), replace: Arc::new(replace) }
    }

    pub(crate) fn look_at(&self, object: &AnyObject) -> Option<AnyObject> {
        (self.replace)(object)
    }
}

impl PartialEq for Lens {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key
    }
}

impl fmt::Debug for Lens {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Lens({:?})", self.key)
    }
}
