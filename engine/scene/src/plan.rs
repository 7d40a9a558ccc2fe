//! Effects whose steps depend on the size of the picture, which is known only when it is drawn.

use std::fmt::Debug;
use std::sync::Arc;

use werkbank_graph::{Failure, Key};

use crate::{Chain, key_of};

type Expand = dyn Fn(&Chain, [u32; 2]) -> Result<Chain, Failure> + Send + Sync;

/// Stands for the steps of one effect on one input, such as a blur that picks its targets by how
/// many pixels wide it is.
#[derive(Clone)]
pub struct Plan {
    pub(crate) key: Key,
    pub(crate) most_steps: usize,
    pub(crate) expand: Arc<Expand>,
}

impl Plan {
    /// `expand` is given the input and the picture's size. What it makes must have the input's
    /// size, be toned if and only if that is, and hold no further plan.
    pub fn new<Settings: Debug + Send + Sync + 'static>(
        settings: Settings,
        most_steps: usize,
        expand: fn(&Settings, &Chain, [u32; 2]) -> Result<Chain, Failure>,
    ) -> Self {
        let key = key_of((std::any::type_name::<Settings>(), &settings));
        Self { key, most_steps, expand: Arc::new(move |it, size| expand(&settings, it, size)) }
    }
}
