//! Pixels on the clipboard. They go there as text, and so reach any painting of any Werkbank.

use std::rc::Rc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use werkbank_gui::{Layout, Rect};
use werkbank_painting::{Sheet, TileFile};

const PREFIX: &str = "werkbank-pixels:";

/// What is to be done with the clipboard, which only a handler can reach.
#[derive(Clone)]
pub(crate) enum Errand {
    Put(Rc<str>),
    Get,
}

impl Errand {
    /// Runs it, and sends `done` with the text if it was to get that.
    pub fn run<C: 'static>(self, layout: &mut Layout<C>, done: fn(Option<Rc<str>>) -> C) {
        layout.add("errand", Rect::ZERO).on_appear(move |reply| {
            let text = match &self {
                Self::Put(text) => {
                    reply.clipboard().set(text.to_string());
                    None
                }
                Self::Get => Some(reply.clipboard().get().unwrap_or_default().into()),
            };
            reply.send(done(text));
        });
    }
}

/// The text of a sheet whose ground is transparent.
pub(crate) fn text_of(sheet: &Sheet) -> String {
    let file = TileFile::write(sheet, sheet.tiles().filter(|&tile| sheet.stamp(tile) != 0));
    format!("{PREFIX}{}", BASE64_STANDARD.encode(file))
}

pub(crate) fn pixels_in(text: &str) -> Option<Sheet> {
    let file = BASE64_STANDARD.decode(text.trim().strip_prefix(PREFIX)?).ok()?;
    TileFile::read(file).ok()?.sheet().ok()
}
