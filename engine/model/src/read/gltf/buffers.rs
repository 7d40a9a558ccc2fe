//! The bytes of a glTF's buffers. One that is a file of its own is read when something needs it, so
//! a file that is only named never gets into a project.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};

use werkbank_graph::{Failure, Nearby};

use super::container::{spellings, too_large};
use super::json::Json;

pub enum Buffer<'a> {
    Within(Cow<'a, [u8]>),
    Beside(OnceCell<Result<SideFile, Failure>>),
}

pub struct SideFile {
    pub path: String,
    pub bytes: Vec<u8>,
}

pub struct Buffers<'a> {
    all: Vec<Buffer<'a>>,
    nearby: &'a dyn Nearby,
    bytes: Cell<usize>,
}

impl<'a> Buffers<'a> {
    pub fn new(all: Vec<Buffer<'a>>, nearby: &'a dyn Nearby) -> Self {
        let lengths = all.iter().map(|it| if let Buffer::Within(it) = it { it.len() } else { 0 });
        Self { bytes: Cell::new(lengths.sum()), all, nearby }
    }

    /// How many bytes there are so far.
    pub fn bytes(&self) -> usize {
        self.bytes.get()
    }

    pub fn content(&self, buffer: Json) -> Result<&[u8], Failure> {
        match &self.all[buffer.index] {
            Buffer::Within(bytes) => Ok(bytes),
            Buffer::Beside(file) => match file.get_or_init(|| self.read(buffer)) {
                Ok(file) => Ok(&file.bytes),
                Err(failure) => Err(failure.clone()),
            },
        }
    }

    /// For each buffer that is a file of its own, that file if it was read.
    pub fn side_files(&self) -> impl Iterator<Item = Option<&SideFile>> + Clone {
        self.all.iter().filter_map(|buffer| match buffer {
            Buffer::Within(_) => None,
            Buffer::Beside(file) => Some(file.get().and_then(|it| it.as_ref().ok())),
        })
    }

    /// Any bytes could be a buffer, so a file must be a `.bin`, or else lie in the model's folder and
    /// have the right length.
    fn read(&self, buffer: Json) -> Result<SideFile, Failure> {
        let (uri, claimed) = (buffer.get("uri").text(), buffer.get("byteLength").whole()?);
        u32::try_from(self.bytes() as u64 + claimed as u64).map_err(|_| too_large())?;
        let path = spellings(uri).iter().find_map(|name| self.nearby.find(name));
        let path = path.ok_or_else(|| buffer.fault(format!("its file {uri:.200} is missing")))?;
        let is_binary = path.to_lowercase().ends_with(".bin");
        if !is_binary && path.split('/').any(|step| step == "..") {
            return Err(buffer.fault(format!(
                "its file {path} is outside the model's folder, where only a .bin is taken"
            )));
        }
        let mut bytes = self.nearby.read(&path)?;
        let length = bytes.len();
        if length < claimed || length > claimed.next_multiple_of(4) && !is_binary {
            return Err(buffer.fault(format!("it claims {claimed} bytes, and {path} has {length}")));
        }
        bytes.truncate(claimed);
        self.bytes.set(self.bytes() + claimed);
        Ok(SideFile { path, bytes })
    }
}
