//! Cuts a line into runs of one direction, script and font.

use std::ops::Range;

use unicode_bidi::{BidiClass, BidiInfo, bidi_class};
use unicode_script::{Script, UnicodeScript};

use crate::font::{Face, Font};
use crate::system;

/// Where to look for a character that the chosen face lacks.
#[derive(Clone, Copy, Default)]
pub(crate) enum Fallback {
    #[default]
    Embedded,
    System,
}

pub(crate) struct Run {
    pub bytes: Range<usize>,
    pub font: &'static Font,
    pub right_to_left: bool,
}

/// The runs of `text` as they stand from left to right.
pub(crate) fn split(text: &str, face: Face, fallback: Fallback) -> Vec<Run> {
    if text.is_ascii() {
        return vec![Run { bytes: 0..text.len(), font: face.font(), right_to_left: false }];
    }
    let bidi = BidiInfo::new(text, None);
    let mut runs: Vec<Run> = Vec::new();
    // Paragraphs are not reordered, since the line is shown as one.
    let Some(first) = bidi.paragraphs.first() else { return runs };
    let line = unicode_bidi::ParagraphInfo { range: 0..text.len(), level: first.level };
    let (levels, ranges) = bidi.visual_runs(&line, 0..text.len());
    for range in ranges {
        let right_to_left = levels[range.start].is_rtl();
        let first = runs.len();
        let mut script = None;
        for (offset, character) in text[range.clone()].char_indices() {
            let start = range.start + offset;
            let end = start + character.len_utf8();
            let current = runs[first..].last_mut();
            let font = match &current {
                Some(run) if clings(character, run.font) => run.font,
                _ => font_for(character, face, fallback),
            };
            let own_script = Some(character.script())
                .filter(|script| !matches!(script, Script::Common | Script::Inherited));
            let same_script = own_script.is_none() || script.is_none() || own_script == script;
            match current {
                Some(run) if run.font.id == font.id && same_script => run.bytes.end = end,
                _ => runs.push(Run { bytes: start..end, font, right_to_left }),
            }
            script = own_script.or(script);
        }
        if right_to_left {
            runs[first..].reverse();
        }
    }
    runs
}

/// Whether a character belongs in the font of the one before it: a mark, or an invisible one.
fn clings(character: char, font: &Font) -> bool {
    match bidi_class(character) {
        BidiClass::BN => true,
        BidiClass::NSM => font.has(character) || ('\u{fe00}'..='\u{fe0f}').contains(&character),
        _ => false,
    }
}

fn font_for(character: char, face: Face, fallback: Fallback) -> &'static Font {
    let embedded = [face, Face::Regular, Face::Mono].map(Face::font);
    let found = embedded.into_iter().find(|font| font.has(character)).or_else(|| match fallback {
        Fallback::Embedded => None,
        Fallback::System => system::font_for(character),
    });
    found.unwrap_or(face.font())
}
