//! What documents are made of imported files.

use werkbank_graph::{Attachment, Imported, Importer, Object};
use werkbank_texture::{Bitmap, check_png, recognise_png};

pub(crate) const PNG: Importer = Importer {
    title: "PNG",
    recognise: recognise_png,
    convert: |file| check_png(&file).map(|()| picture("png", file)),
};

/// A texture that keeps the file as it came, so that nothing in it is lost.
fn picture(extension: &'static str, file: Vec<u8>) -> Imported {
    Imported {
        app: "texture",
        object: Bitmap::TYPE,
        body: include_str!("../new/picture.toml").into(),
        data: vec![Attachment::new("picture", extension, file)],
    }
}
