//! The picture of any object, as a bitmap.

use std::hash::{Hash, Hasher};

use werkbank_graph::{AnyObject, Context, Failure, Key};

use crate::{
    bitmap::{Bitmap, Meaning},
    kernels::StoredKernel,
    page::{Page, Size},
    plan::check_memory,
};

impl Bitmap {
    /// What an object's preview shows. `key` names the object's content.
    pub fn drawn(object: &AnyObject, key: Key) -> Self {
        let picture = Self::stored(4, Drawn { object: object.clone(), key });
        picture.with_meaning(Meaning::Color).with_size(object.natural_size())
    }
}

struct Drawn {
    object: AnyObject,
    key: Key,
}

impl Hash for Drawn {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.key.hash(state);
    }
}

impl StoredKernel for Drawn {
    fn bytes(&self) -> usize {
        self.object.bytes()
    }

    fn run(&self, size: Size, context: &Context) -> Result<Page, Failure> {
        // Four planes, and the preview's bytes.
        check_memory(5 * size.plane_bytes(), size)?;
        let pixels = self.object.preview([size.width as u32, size.height as u32], context)?;
        let plane =
            |at| pixels.iter().skip(at).step_by(4).map(|&it| f32::from(it) / 255.0).collect();
        Ok(Page { size, planes: (0..4).map(plane).collect() })
    }
}
