//! A value tree together with its header and the text it came from.

use std::sync::Arc;

use crate::body::{Body, Content};
use crate::read::Original;
use crate::{Error, FORMAT, Guid, Header, Patch, Place, Table, Value, header, print, splice};

/// One document. Two are equal if their values are, however their texts are laid out.
#[derive(Clone, Debug)]
pub struct Document {
    header: Arc<Header>,
    body: Body,
}

impl Document {
    /// A document with a header and no body.
    pub fn new(guid: Guid, name: &str, app: &str, object: &str) -> Result<Self, Error> {
        Self::with_body(guid, name, app, object, "")
    }

    /// A document with a new header above `body`, which is TOML.
    pub fn with_body(
        guid: Guid,
        name: &str,
        app: &str,
        object: &str,
        body: &str,
    ) -> Result<Self, Error> {
        let root = header::identity(FORMAT, guid, name).with("app", app).with("object", object);
        let gap = if body.is_empty() { "" } else { "\n" };
        Self::parse((print::pairs(&root) + gap + body.trim_start()).as_bytes())
    }

    /// Reads the bytes of a `.frd` file.
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        let original = Arc::new(Original::parse(bytes)?);
        let header = Arc::new(Header::read(&original.root, &original)?);
        Ok(Self { header, body: Body::Read(Content::of(original)) })
    }

    /// A document of which only the header is known. `read` is asked for the bytes when it or a
    /// clone first needs more. If it has none, the document is empty and [lost](Self::is_lost).
    pub fn on_demand(
        header: Arc<Header>,
        read: impl Fn() -> Option<Vec<u8>> + Send + Sync + 'static,
    ) -> Self {
        Self { header, body: Body::on_demand(read) }
    }

    /// Whether nothing has needed more than the header yet.
    pub fn is_unread(&self) -> bool {
        self.body.is_unread()
    }

    /// Whether the body was needed and could not be read. Such a document takes no patch.
    pub fn is_lost(&self) -> bool {
        self.body.is_lost()
    }

    /// The standard keys.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The whole tree, header included.
    pub fn root(&self) -> &Table {
        &self.body.content().root
    }

    /// Where the key at `path` stands in the text that was last read or saved. For a key that
    /// the text lacks, the place of the nearest table above it.
    pub fn place(&self, path: &[&str]) -> Place {
        self.body.content().on_file.place(path)
    }

    /// Where a byte of the string at `path` stands, whatever quotes and escapes the file has.
    pub fn place_in_text(&self, path: &[&str], byte: usize) -> Place {
        match self.root().at(path).and_then(Value::as_text) {
            Some(text) => self.body.content().on_file.place_in_text(path, text, byte),
            None => self.place(path),
        }
    }

    /// The `#` comment right above the key at `path` and after its heading, without the signs. It is
    /// that of the text which changes are spliced into, so the key may have been removed since.
    pub fn comment_on(&self, path: &[&str]) -> Option<String> {
        self.body.content().original.comment_on(path)
    }

    /// Makes [`Self::place`] refer to the text of `file`, as after saving that text.
    pub fn take_places_from(&mut self, file: &Self) {
        if let Ok(content) = self.body.content_mut() {
            content.on_file = file.body.content().on_file.clone();
        }
    }

    /// This document with another tree, which is spliced into the same text.
    pub fn with_root(&self, root: Table) -> Result<Self, Error> {
        let mut body = self.body.clone();
        let content = body.content_mut()?;
        let header = Arc::new(Header::read(&root, &content.on_file)?);
        content.root = root;
        Ok(Self { header, body })
    }

    /// Applies a patch and returns its inverse, which is empty if nothing changed.
    ///
    /// A patch that would break the header is refused, as is any patch to a newer format.
    pub fn apply(&mut self, patch: &Patch) -> Result<Patch, Error> {
        if self.header.is_newer() {
            return Err(Error::NewerFormat(self.header.format));
        }
        let Content { root, on_file, .. } = self.body.content_mut()?;
        let inverse = patch.apply(root)?;
        match Header::read(root, on_file) {
            Ok(header) => self.header = Arc::new(header),
            Err(error) => return inverse.apply(root).and(Err(error)),
        }
        Ok(inverse)
    }

    /// The text to save: the one that was read, with every difference spliced in.
    pub fn to_text(&self) -> String {
        splice::splice(&self.body.content().original, self.root())
    }

    /// The patch that replaces the document's own GUID and those of its links, wherever
    /// `replacement` gives a new one. The body knows only aliases and needs no change.
    pub fn replace_guids(&self, replacement: impl Fn(Guid) -> Option<Guid>) -> Patch {
        let mut patch = Patch::default();
        if let Some(guid) = replacement(self.header.guid) {
            patch = patch.set(&["guid"], guid);
        }
        for (alias, link) in &self.header.links {
            if let Some(guid) = replacement(link.guid) {
                patch = patch.set(&["links", alias, "guid"], guid);
            }
        }
        patch
    }
}

impl PartialEq for Document {
    fn eq(&self, other: &Self) -> bool {
        self.root() == other.root()
    }
}
