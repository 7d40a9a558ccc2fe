//! What documents are made of imported files.

use werkbank_graph::{Attachment, Imported, Importer, Object};
use werkbank_texture::{Bitmap, InputFormat};

macro_rules! importer {
    ($format:ident) => {{
        const FORMAT: InputFormat = InputFormat::$format;
        Importer {
            title: FORMAT.title(),
            recognise: |start| FORMAT.recognise(start),
            convert: |file, _| FORMAT.check(&file).map(|()| picture(FORMAT.extension(), file)),
        }
    }};
}

/// The formats of pictures that begin with a signature.
pub(crate) const PICTURES: [Importer; 7] = [
    importer!(Png),
    importer!(Jpeg),
    importer!(Bmp),
    importer!(WebP),
    importer!(Exr),
    importer!(Hdr),
    importer!(Dds),
];

/// It has no signature, so it is tried after all other formats.
pub(crate) const TGA: Importer = importer!(Tga);

/// A painting whose bottom layer is the file as it came, so that nothing in it is lost.
fn picture(extension: &'static str, file: Vec<u8>) -> Imported {
    Imported {
        app: werkbank_painting::APP,
        object: Bitmap::TYPE,
        body: werkbank_painting::PICTURE_BODY.into(),
        data: vec![Attachment::new("picture", extension, file)],
        ..Imported::default()
    }
}
