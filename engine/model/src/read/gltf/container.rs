//! Where the JSON and the buffers of a glTF are.
//!
//! A model whose buffers are files of their own is stored *packed*: as a GLB with the JSON as it
//! came, and one further chunk for each of those files.

use std::borrow::Cow;

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use percent_encoding::percent_decode_str;
use serde_json::Value;
use werkbank_graph::Failure;

use super::json::{BUFFERS, Json};
use crate::read::intake::Intake;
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

    /// The content of each buffer.
    pub fn buffers(&self) -> Result<Vec<Cow<'a, [u8]>>, Failure> {
        let (mut binary, mut side_files) = (self.chunks(BINARY), self.chunks(SIDE_FILE));
        let content = |buffer: Json| {
            let bytes: Cow<[u8]> = match buffer.get("uri").text() {
                // One that only stands in for compressed data has no content.
                "" => return Ok(binary.next().unwrap_or_default().into()),
                uri if is_inline(uri) => inline(uri).map_err(|it| buffer.fault(it))?.into(),
                _ => side_files.next().unwrap_or_default().into(),
            };
            let (claimed, length) = (buffer.get("byteLength").whole()?, bytes.len());
            (length >= claimed)
                .then_some(bytes)
                .ok_or_else(|| buffer.fault(format!("it claims {claimed} bytes, and has {length}")))
        };
        Json::root(&self.json).all(BUFFERS).map(content).collect()
    }

    /// The packed form, if it needs other files.
    pub fn packed(&self, intake: &mut Intake) -> Result<Option<Vec<u8>>, Failure> {
        let is_beside =
            |it: &Json| !it.get("uri").text().is_empty() && !is_inline(it.get("uri").text());
        let beside = Vec::from_iter(Json::root(&self.json).all(BUFFERS).filter(is_beside));
        if beside.is_empty() || self.chunks(SIDE_FILE).next().is_some() {
            return Ok(None);
        }
        let too_large = || Failure::new("with its buffers it is larger than the limit of 4096 MB");
        let claimed = beside.iter().map(|it| Ok(it.get("byteLength").whole()? as u64));
        u32::try_from(claimed.sum::<Result<u64, Failure>>()?).map_err(|_| too_large())?;
        let mut file = [MAGIC, &2_u32.to_le_bytes(), &[0; 4]].concat();
        let mut add = |kind: &[u8], content: &[u8]| {
            file.extend((content.len() as u32).to_le_bytes());
            file.extend([kind, content].into_iter().flatten());
        };
        self.chunks.iter().for_each(|(kind, content)| add(kind, content));
        for buffer in beside {
            add(SIDE_FILE, &side_file(buffer, intake)?);
        }
        let length = u32::try_from(file.len()).map_err(|_| too_large())?;
        file[8..HEADER_BYTES].copy_from_slice(&length.to_le_bytes());
        Ok(Some(file))
    }
}

/// Any bytes could be a buffer, so a file must have the right length, or else the right extension.
fn side_file(buffer: Json, intake: &mut Intake) -> Result<Vec<u8>, Failure> {
    let (uri, claimed) = (buffer.get("uri").text(), buffer.get("byteLength").whole()?);
    let path = spellings(uri).iter().find_map(|name| intake.nearby.find(name));
    let path = path.ok_or_else(|| buffer.fault(format!("its file {uri:.200} is missing")))?;
    let mut bytes = intake.nearby.read(&path)?;
    let (length, is_binary) = (bytes.len(), path.to_lowercase().ends_with(".bin"));
    if length < claimed || length > claimed.next_multiple_of(4) && !is_binary {
        return Err(buffer.fault(format!("it claims {claimed} bytes, and {path} has {length}")));
    }
    bytes.truncate(claimed);
    intake.taken.push(path);
    Ok(bytes)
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
