//! Where the JSON and the buffers of a glTF are.
//!
//! A model whose buffers are files of their own is stored *packed*: as a GLB with the JSON as it
//! came, and one further chunk for each of those files. That of a file which nothing reads is empty.

use std::borrow::Cow;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use percent_encoding::percent_decode_str;
use serde_json::Value;
use werkbank_graph::{Failure, Nearby};

use super::buffers::{Buffer, Buffers};
use super::json::{BUFFERS, Json};
use crate::read::text::decode;

pub const MAGIC: &[u8] = b"glTF";
const HEADER_BYTES: usize = 12;

const JSON: &[u8] = b"JSON";
const BINARY: &[u8] = b"BIN\0";
const SIDE_FILE: &[u8] = b"SIDE";

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// A type and a content.
type Chunk<'a> = (&'a [u8], &'a [u8]);

pub struct Container<'a> {
    pub json: Value,
    /// A file of text is one chunk.
    chunks: Vec<Chunk<'a>>,
}

impl<'a> Container<'a> {
    pub fn open(file: &'a [u8]) -> Result<Self, Failure> {
        let chunks = if file.starts_with(MAGIC) { chunks_of(file)? } else { vec![(JSON, file)] };
        let Some(&(JSON, text)) = chunks.first() else {
            return Err(Failure::new("its first chunk is not JSON"));
        };
        let json = serde_json::from_str(decode(text).trim_end_matches(['\0', ' ']));
        let json = json.map_err(|error| Failure::new(format!("its JSON is damaged: {error}")))?;
        Ok(Self { json, chunks })
    }

    fn chunks(&self, kind: &'static [u8]) -> impl Iterator<Item = &'a [u8]> {
        self.chunks.iter().filter(move |it| it.0 == kind).map(|it| it.1)
    }

    /// Those that are files of their own come from `nearby`, unless it is packed.
    pub fn buffers(&self, nearby: &'a dyn Nearby) -> Result<Buffers<'a>, Failure> {
        let (mut binary, mut side_files) = (self.chunks(BINARY), self.chunks(SIDE_FILE));
        let is_packed = self.chunks(SIDE_FILE).next().is_some();
        let content = |buffer: Json| {
            let bytes: Cow<[u8]> = match buffer.get("uri").text() {
                // One that only stands in for compressed data has no content.
                "" => return Ok(Buffer::Within(binary.next().unwrap_or_default().into())),
                uri if is_inline(uri) => inline(uri).map_err(|it| buffer.fault(it))?.into(),
                _ if !is_packed => return Ok(Buffer::Beside(Default::default())),
                _ => return Ok(Buffer::Within(side_files.next().unwrap_or_default().into())),
            };
            let (claimed, length) = (buffer.get("byteLength").whole()?, bytes.len());
            (length >= claimed)
                .then_some(Buffer::Within(bytes))
                .ok_or_else(|| buffer.fault(format!("it claims {claimed} bytes, and has {length}")))
        };
        let all = Json::root(&self.json).all(BUFFERS).map(content);
        Ok(Buffers::new(all.collect::<Result<_, _>>()?, nearby))
    }

    /// The packed form, if other files were read for its `buffers`.
    pub fn packed(&self, buffers: &Buffers) -> Result<Option<Vec<u8>>, Failure> {
        if buffers.side_files().flatten().next().is_none() {
            return Ok(None);
        }
        let mut file = [MAGIC, &2_u32.to_le_bytes(), &[0; 4]].concat();
        let sides = buffers.side_files().map(|it| (SIDE_FILE, it.map_or(&[][..], |it| &it.bytes)));
        for (kind, content) in self.chunks.iter().copied().chain(sides) {
            file.extend((content.len() as u32).to_le_bytes());
            file.extend([kind, content].into_iter().flatten());
        }
        let length = u32::try_from(file.len()).map_err(|_| too_large())?;
        file[8..HEADER_BYTES].copy_from_slice(&length.to_le_bytes());
        Ok(Some(file))
    }
}

pub fn too_large() -> Failure {
    Failure::new("with its buffers it is larger than the limit of 4096 MB")
}

fn chunks_of(file: &[u8]) -> Result<Vec<Chunk<'_>>, Failure> {
    let word = |bytes: &[u8], at: usize| {
        Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
    };
    if let Some(version) = word(file, 4).filter(|&it| it != 2) {
        return Err(Failure::new(format!("it is glTF {version}, and only 2 can be read")));
    }
    let (claimed, length) = (word(file, 8).unwrap_or(HEADER_BYTES), file.len());
    let mut rest = file.get(HEADER_BYTES..claimed).ok_or_else(|| {
        Failure::new(format!("it is cut short: it claims {claimed} bytes, and has {length}"))
    })?;
    let mut chunks = Vec::new();
    while let Some((head, after)) = rest.split_at_checked(8) {
        let content;
        (content, rest) =
            word(head, 0).and_then(|it| after.split_at_checked(it)).ok_or_else(|| {
                Failure::new(format!("chunk {} claims more bytes than the file has", chunks.len()))
            })?;
        chunks.push((&head[4..], content));
    }
    Ok(chunks)
}

/// What the name of a file may be. Not every program escapes it.
pub fn spellings(uri: &str) -> [String; 2] {
    [percent_decode_str(uri).decode_utf8_lossy().into(), uri.into()]
}

pub fn is_inline(uri: &str) -> bool {
    uri.get(..5).is_some_and(|it| it.eq_ignore_ascii_case("data:"))
}

/// The content of a data URI.
pub fn inline(uri: &str) -> Result<Vec<u8>, Failure> {
    let (head, content) = uri.split_once(',').unwrap_or((uri, ""));
    let content = Cow::from(percent_decode_str(content));
    if !head.ends_with(";base64") {
        return Ok(content.into());
    }
    BASE64.decode(content).map_err(|error| Failure::new(format!("its data is damaged: {error}")))
}
