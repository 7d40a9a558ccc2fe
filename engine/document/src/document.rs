//! A value tree together with its header and the text it came from.

use std::sync::Arc;

use crate::read::Original;
use crate::{Error, FORMAT, Guid, Header, Patch, Place, Table, header, print, splice};

/// One document. Two are equal if their values are, however their texts are laid out.
#[derive(Clone, Debug)]
pub struct Document {
    root: Table,
    header: Arc<Header>,
    /// What changes are spliced into. It outlives a save, so that undo brings comments back.
    original: Arc<Original>,
    /// The text that the file has now.
    on_file: Arc<Original>,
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
        Ok(Self { root: original.root.clone(), header, on_file: original.clone(), original })
    }

    /// The standard keys.
    pub fn header(&self) -> &Header {
        &self.header
    }

    /// The whole tree, header included.
    pub fn root(&self) -> &Table {
        &self.root
    }

    /// Where the key at `path` stands in the text that was last read or saved. For a key that
    /// the text lacks, the place of the nearest table above it.
    pub fn place(&self, path: &[&str]) -> Place {
        self.on_file.place(path)
    }

    /// Makes [`Self::place`] refer to the text of `file`, as after saving that text.
    pub fn take_places_from(&mut self, file: &Self) {
        self.on_file = file.on_file.clone();
    }

    /// Whether the places of the two refer to equal texts.
    pub fn has_places_of(&self, file: &Self) -> bool {
        self.on_file.has_same_bytes(&file.on_file)
    }

    /// Applies a patch and returns its inverse, which is empty if nothing changed.
    ///
    /// A patch that would break the header is refused, as is any patch to a newer format.
    pub fn apply(&mut self, patch: &Patch) -> Result<Patch, Error> {
        if self.header.is_newer() {
            return Err(Error::NewerFormat(self.header.format));
        }
        let inverse = patch.apply(&mut self.root)?;
        match Header::read(&self.root, &self.on_file) {
            Ok(header) => self.header = Arc::new(header),
            Err(error) => return inverse.apply(&mut self.root).and(Err(error)),
        }
        Ok(inverse)
    }

    /// The text to save: the one that was read, with every difference spliced in.
    pub fn to_text(&self) -> String {
        splice::splice(&self.original, &self.root)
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
        self.root == other.root
    }
}
