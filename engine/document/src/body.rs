//! What a document has beyond its header, which may not have been read yet.

use std::fmt;
use std::sync::{Arc, LazyLock, OnceLock};

use crate::read::Original;
use crate::{Error, Table};

#[derive(Clone, Debug)]
pub(crate) struct Content {
    pub root: Table,
    /// What changes are spliced into. It outlives a save, so that undo brings comments back.
    pub original: Arc<Original>,
    /// The text that the file has now.
    pub on_file: Arc<Original>,
}

impl Content {
    pub fn of(original: Arc<Original>) -> Self {
        Self { root: original.root.clone(), on_file: original.clone(), original }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Body {
    Read(Content),
    OnDemand(Arc<Deferred<dyn Fn() -> Option<Vec<u8>> + Send + Sync>>),
}

pub(crate) struct Deferred<Read: ?Sized> {
    content: OnceLock<Option<Content>>,
    read: Read,
}

impl<Read: ?Sized> fmt::Debug for Deferred<Read> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.content.fmt(f)
    }
}

impl Body {
    pub fn on_demand(read: impl Fn() -> Option<Vec<u8>> + Send + Sync + 'static) -> Self {
        Self::OnDemand(Arc::new(Deferred { content: OnceLock::new(), read }))
    }

    pub fn is_unread(&self) -> bool {
        matches!(self, Self::OnDemand(deferred) if deferred.content.get().is_none())
    }

    pub fn is_lost(&self) -> bool {
        matches!(self, Self::OnDemand(deferred) if matches!(deferred.content.get(), Some(None)))
    }

    pub fn content(&self) -> &Content {
        static EMPTY: LazyLock<Content> = LazyLock::new(|| Content::of(Original::empty().into()));
        self.load().unwrap_or_else(|| &EMPTY)
    }

    pub fn content_mut(&mut self) -> Result<&mut Content, Error> {
        match self {
            Self::Read(content) => Ok(content),
            Self::OnDemand(_) => {
                *self = Self::Read(self.load().ok_or(Error::Lost)?.clone());
                self.content_mut()
            }
        }
    }

    fn load(&self) -> Option<&Content> {
        match self {
            Self::Read(content) => Some(content),
            Self::OnDemand(deferred) => {
                let read = || Some(Content::of(Original::parse(&(deferred.read)()?).ok()?.into()));
                deferred.content.get_or_init(read).as_ref()
            }
        }
    }
}
