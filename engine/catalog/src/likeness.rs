//! The picture of a document's object, as an export draws it.

use werkbank_graph::{AnyObject, Context, Failure, Object};

/// It is drawn only as its file is written, so its failures must say whose picture it is.
#[derive(Clone)]
pub(crate) struct Likeness {
    pub portrait: AnyObject,
    pub document: String,
}

impl Object for Likeness {
    const TYPE: &'static str = "likeness";

    fn bytes(&self) -> usize {
        self.portrait.bytes()
    }

    fn natural_size(&self) -> [u32; 2] {
        self.portrait.natural_size()
    }

    fn preview(&self, size: [u32; 2], context: &Context) -> Result<Vec<u8>, Failure> {
        self.portrait.preview(size, context).map_err(|failure| match failure {
            Failure::Cancelled => failure,
            failure => Failure::new(format!("cannot draw {}: {failure}", self.document)),
        })
    }
}
