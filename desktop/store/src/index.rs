//! The headers of a project's documents in one file of the cache folder.
//!
//! It is redundant. It says what to show first and spares parsing, but every file is still read
//! and compared by its hash. Anything wrong with it makes it count as absent.

use std::path::PathBuf;
use std::sync::Arc;

use blake3::Hash;
use werkbank_document::{DataName, Guid, Header, Link};

use crate::scan::{Found, Shelf};
use crate::{Disk, Error, Home};

/// Another build may read the same file as another header, or refuse it.
const SIGNATURE: &str = concat!("Werkbank index 1, ", env!("CARGO_PKG_VERSION"), "\n");

pub(crate) struct Index {
    disk: Disk,
    folder: PathBuf,
    path: PathBuf,
    /// The checksum of what the file holds.
    checksum: Option<Hash>,
}

impl Index {
    pub fn new(home: &Home, checkout: &str) -> Self {
        let folder = home.cache().join("indexes");
        let path = folder.join(format!("{checkout}.index"));
        Self { disk: home.disk().clone(), folder, path, checksum: None }
    }

    pub fn read(&mut self, shelf: &Arc<Shelf>) -> Option<Vec<Found>> {
        let bytes = self.disk.read_up_to(&self.path, u32::MAX.into()).ok()?;
        let (content, checksum) = bytes.split_last_chunk()?;
        self.checksum = Some(blake3::hash(content)).filter(|hash| hash == checksum);
        let mut reader = Reader(self.checksum.and(content.strip_prefix(SIGNATURE.as_bytes()))?);
        reader.many(|reader| reader.found(shelf))
    }

    /// Writes the file, unless it says just this already.
    pub fn write(&mut self, files: &[&Found]) -> Result<(), Error> {
        let mut writer = Writer(SIGNATURE.into());
        writer.count(files.len());
        files.iter().for_each(|found| writer.found(found));
        let checksum = blake3::hash(&writer.0);
        if self.checksum != Some(checksum) {
            writer.0.extend(checksum.as_bytes());
            self.disk.create_folder(&self.folder)?;
            self.disk.write_disposable(&self.path, &writer.0)?;
            self.checksum = Some(checksum);
        }
        Ok(())
    }
}

struct Writer(Vec<u8>);

impl Writer {
    fn found(&mut self, Found { file, hash, is_read_only, document }: &Found) {
        let Header { format, guid, name, app, object, links, data } = document.header();
        self.text(file);
        self.0.extend(hash.as_bytes());
        self.0.push((*is_read_only).into());
        self.0.extend(format.to_le_bytes());
        self.0.extend(guid.to_bytes());
        [name, app, object].into_iter().for_each(|text| self.text(text));
        self.count(links.len());
        for (alias, Link { guid, file }) in links {
            self.text(alias);
            self.0.extend(guid.to_bytes());
            self.count(file.iter().len());
            file.iter().for_each(|file| self.text(file));
        }
        self.count(data.len());
        for (alias, name) in data {
            self.text(alias);
            self.text(name.file());
        }
    }

    fn count(&mut self, count: usize) {
        self.0.extend((count as u32).to_le_bytes());
    }

    fn text(&mut self, text: &str) {
        self.count(text.len());
        self.0.extend(text.as_bytes());
    }
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn found(&mut self, shelf: &Arc<Shelf>) -> Option<Found> {
        let (file, hash) = (self.text()?.into(), Hash::from_bytes(self.bytes()?));
        let is_read_only = self.bytes()? != [0];
        let header = Header {
            format: i64::from_le_bytes(self.bytes()?),
            guid: Guid::from_bytes(self.bytes()?),
            name: self.text()?.into(),
            app: self.text()?.into(),
            object: self.text()?.into(),
            links: self.many(|it| Some((it.text()?.into(), it.link()?)))?,
            data: self.many(|it| Some((it.text()?.into(), DataName::parse(it.text()?)?)))?,
        };
        let document = shelf.document(&file, hash, Arc::new(header));
        Some(Found { file, hash, is_read_only, document })
    }

    fn link(&mut self) -> Option<Link> {
        let guid = Guid::from_bytes(self.bytes()?);
        let file = if self.count()? == 0 { None } else { Some(self.text()?.into()) };
        Some(Link { guid, file })
    }

    fn many<T, All: FromIterator<T>>(
        &mut self,
        mut one: impl FnMut(&mut Self) -> Option<T>,
    ) -> Option<All> {
        (0..self.count()?).map(|_| one(self)).collect()
    }

    fn bytes<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.0.split_off(..N)?.try_into().ok()
    }

    fn count(&mut self) -> Option<usize> {
        Some(u32::from_le_bytes(self.bytes()?) as usize)
    }

    fn text(&mut self) -> Option<&'a str> {
        let length = self.count()?;
        str::from_utf8(self.0.split_off(..length)?).ok()
    }
}
