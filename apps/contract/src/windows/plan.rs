//! The kinds of window that an app has, and the names of single windows.

use std::fmt;

use werkbank_gui::Rect;

/// One kind of window. There can be several of each.
#[derive(Clone, Copy, Debug)]
pub struct Kind {
    /// What tabs and the arrangement's text call it.
    pub name: &'static str,
    /// What it shows, in a line.
    pub help: &'static str,
    /// Where it appears if none is open, in fractions of the room.
    pub floats_at: Rect,
    /// The width that its tools need beside the tabs.
    pub tools: f64,
}

/// The document's undo steps, which the host shows.
pub const HISTORY: Kind = Kind {
    name: "history",
    help: "The steps and labels of the document, to go back to",
    floats_at: Rect::new(0.62, 0.3, 0.95, 0.9),
    tools: 90.0,
};

/// The project's documents, which the host shows.
pub const DOCUMENTS: Kind = Kind {
    name: "documents",
    help: "All documents of the project, to drag in",
    floats_at: Rect::new(0.58, 0.45, 0.98, 0.97),
    tools: 140.0,
};

/// The arrangement as text.
pub const TEXT: Kind = Kind {
    name: "windows",
    help: "The arrangement of the windows, as text to edit",
    floats_at: Rect::new(0.04, 0.1, 0.52, 0.92),
    tools: 140.0,
};

/// What an app brings to have windows.
#[derive(Debug)]
pub struct Plan {
    /// Its own kinds. [`HISTORY`], [`DOCUMENTS`] and [`TEXT`] come with them.
    pub kinds: &'static [Kind],
    /// The text of the arrangement that a user starts with.
    pub default: &'static str,
}

impl Plan {
    /// For an app that divides its room by itself.
    pub const NONE: Self = Self { kinds: &[], default: "" };

    /// Every kind that can be opened.
    pub fn all_kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        let common: &[Kind] = if self.kinds.is_empty() { &[] } else { &[HISTORY, DOCUMENTS, TEXT] };
        self.kinds.iter().chain(common).copied()
    }

    pub(super) fn kind(&self, name: &str) -> Option<Kind> {
        self.all_kinds().find(|kind| kind.name.eq_ignore_ascii_case(name))
    }

    /// Reads a name such as `view` or `view 2`.
    pub(super) fn window(&self, name: &str) -> Option<Window> {
        let kind = name.trim_end().trim_end_matches(|letter: char| letter.is_ascii_digit());
        let digits = name[kind.len()..].trim_end();
        let number =
            if digits.is_empty() { 1 } else { digits.parse().ok().filter(|&it| it > 0)? };
        Some(Window { kind: self.kind(kind.trim())?.name, number })
    }
}

/// One window.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Window {
    /// The name of its [`Kind`].
    pub kind: &'static str,
    /// Tells it from others of its kind. It counts from 1.
    pub number: u32,
}

impl fmt::Display for Window {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.number {
            1 => out.write_str(self.kind),
            number => write!(out, "{} {number}", self.kind),
        }
    }
}
