//! Keeps the kernels of recently used programs.

use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use crate::{Backend, Kernel, Program};

/// The nodes that one generation may hold. A single program that is larger has one to itself.
const BUDGET: usize = 1 << 18;
/// What a kernel counts on top of its nodes, since even the smallest takes a page.
const OVERHEAD: usize = 256;

impl Kernel {
    /// The kernel of a program on the [preferred](Backend::preferred) back end, compiled only if
    /// no equal program was used lately.
    pub fn cached(program: &Program) -> Arc<Kernel> {
        static CACHE: LazyLock<Mutex<Cache>> = LazyLock::new(Mutex::default);
        let cache = || CACHE.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(kernel) = cache().get(program) {
            return kernel;
        }
        // Compiling holds no lock, so a long program delays no other thread.
        let kernel = Arc::new(Kernel::new(program, Backend::preferred()));
        cache().insert(program.clone(), kernel.clone());
        kernel
    }
}

/// Two generations. When the young one is full it becomes the old one, and what was not used
/// since the time before is dropped.
#[derive(Default)]
struct Cache {
    young: FxHashMap<Program, Arc<Kernel>>,
    old: FxHashMap<Program, Arc<Kernel>>,
    young_nodes: usize,
}

impl Cache {
    fn get(&mut self, program: &Program) -> Option<Arc<Kernel>> {
        if let Some(kernel) = self.young.get(program) {
            return Some(kernel.clone());
        }
        let (program, kernel) = self.old.remove_entry(program)?;
        self.insert(program, kernel.clone());
        Some(kernel)
    }

    fn insert(&mut self, program: Program, kernel: Arc<Kernel>) {
        let nodes = program.nodes.len() + OVERHEAD;
        if self.young_nodes + nodes > BUDGET {
            self.old = std::mem::take(&mut self.young);
            self.young_nodes = 0;
        }
        self.young_nodes += nodes;
        self.young.insert(program, kernel);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Builder;

    fn program(number: usize) -> Program {
        let builder = Builder::new();
        builder.finish(&[builder.input() + number as f32])
    }

    #[test]
    fn stays_bounded_and_keeps_what_is_in_use() {
        let mut cache = Cache::default();
        let kernel = Arc::new(Kernel::new(&program(0), Backend::Interpreter));
        for number in 0..5 * BUDGET / OVERHEAD {
            cache.insert(program(number), kernel.clone());
            assert!(cache.get(&program(0)).is_some());
            assert!(cache.young.len() + cache.old.len() <= 2 * BUDGET / OVERHEAD);
        }
        assert!(cache.get(&program(1)).is_none());
    }
}
