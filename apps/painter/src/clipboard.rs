//! Pixels on the clipboard. They go there as text, and so reach any painting of any Werkbank.

use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use werkbank_gui::{Layout, Rect};
use werkbank_painting::{Sheet, TileFile};

const PREFIX: &str = "werkbank-pixels:";

/// What is to be done with the clipboard, which only a handler can reach.
pub(crate) struct Errand {
    /// A handler runs when it appears, so one that follows another at once needs an id of its own.
    number: u64,
    /// What to put there. Without it, the errand gets what is there.
    text: Option<Rc<str>>,
}

impl Errand {
    pub fn put(text: String) -> Self {
        Self { text: Some(text.into()), ..Self::get() }
    }

    pub fn get() -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        Self { number: COUNT.fetch_add(1, Ordering::Relaxed), text: None }
    }

    /// Runs it, and sends `done` with the text if it was to get that.
    pub fn run<C: 'static>(&self, layout: &mut Layout<C>, done: fn(Option<Rc<str>>) -> C) {
        let text = self.text.clone();
        layout.add(("errand", self.number), Rect::ZERO).on_appear(move |reply| {
            let fetched = match &text {
                Some(text) => {
                    reply.clipboard().set(text.to_string());
                    None
                }
                None => Some(reply.clipboard().get().unwrap_or_default().into()),
            };
            reply.send(done(fetched));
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
