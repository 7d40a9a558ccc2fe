//! Results that outlast the operator that made them.

use std::any::type_name;
use std::hash::Hash;
use std::sync::Arc;

use werkbank_graph::{Context, Failure, Key, SharedMemory};

use crate::Column;

/// What knows how much of the cache's budget it takes.
pub trait Weighed: Send + Sync + 'static {
    /// The memory that it holds.
    fn bytes(&self) -> usize;

    /// The part of that which meshes may hold too.
    fn shared(&self) -> Vec<SharedMemory> {
        Vec::new()
    }
}

impl<T: Send + Sync + 'static> Weighed for Vec<T> {
    fn bytes(&self) -> usize {
        size_of_val(&self[..])
    }
}

impl<T: Send + Sync + 'static> Weighed for Column<T> {
    fn shared(&self) -> Vec<SharedMemory> {
        vec![self.memory()]
    }

    fn bytes(&self) -> usize {
        size_of_val(&self[..])
    }
}

impl<A: Weighed, B: Weighed> Weighed for (A, B) {
    fn bytes(&self) -> usize {
        self.0.bytes() + self.1.bytes()
    }

    fn shared(&self) -> Vec<SharedMemory> {
        [self.0.shared(), self.1.shared()].concat()
    }
}

/// What `make` gives, from the cache if it is there. `content` must name the work and all that
/// `make` reads.
pub fn memo<T: Weighed>(
    content: impl Hash,
    context: &Context,
    make: impl FnOnce() -> Result<T, Failure>,
) -> Result<Arc<T>, Failure> {
    let key = Key::of((type_name::<T>(), content));
    if let Some(made) = context.cache().get(key) {
        return Ok(made);
    }
    let made = Arc::new(make()?);
    context.cache().insert_sharing(key, made.clone(), made.bytes(), made.shared());
    Ok(made)
}
