//! Shapes lines, and remembers the recent ones.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::mem;
use std::sync::Arc;

use harfrust::{Buffer, Direction, ShapeOptions, ShaperFont};
use kurbo::{Point, Rect, Shape};
use rustc_hash::FxHashMap;

use crate::runs::{self, Fallback, Run};
use crate::shaped::{Caret, PlacedGlyph, ShapedText};
use crate::{Face, Glyph};

/// What a line shows of its text. An ellipsis stands for the rest, so no text can stall a frame.
pub const MAX_LINE_BYTES: usize = 1 << 16;

/// The cache starts a new generation when the current one holds about this much.
const GENERATION_BYTES: usize = 8 << 20;

const SPACES_PER_TAB: f64 = 4.0;

/// The lines of each face.
type Generation = FxHashMap<Face, FxHashMap<Box<str>, Arc<ShapedText>>>;

/// Turns text into glyphs, with kerning, marks and right-to-left runs.
#[derive(Default)]
pub struct Shaper {
    fallback: Fallback,
    current: Generation,
    current_bytes: usize,
    previous: Generation,
    inks: FxHashMap<Glyph, Rect>,
}

impl Shaper {
    /// A shaper that uses the embedded fonts alone.
    pub fn new() -> Shaper {
        Shaper::default()
    }

    /// A shaper that takes what the embedded fonts lack from the installed ones.
    pub fn with_system_fonts() -> Shaper {
        Shaper { fallback: Fallback::System, ..Shaper::default() }
    }

    /// Shapes `text` as one line. A tab is as wide as four spaces; other ASCII control
    /// characters, line breaks among them, show as one.
    pub fn shape(&mut self, text: &str, face: Face) -> Arc<ShapedText> {
        if text.len() > MAX_LINE_BYTES {
            let shown = &text[..text.floor_char_boundary(MAX_LINE_BYTES - '…'.len_utf8())];
            let mut line = ShapedText::clone(&self.shape(&format!("{shown}…"), face));
            if let Some(end) = line.carets.last_mut() {
                end.byte = text.len();
            }
            return Arc::new(line);
        }
        if let Some(line) = self.current.get(&face).and_then(|lines| lines.get(text)) {
            return line.clone();
        }
        let known = self.previous.get_mut(&face).and_then(|lines| lines.remove(text));
        let line = known.unwrap_or_else(|| Arc::new(self.shape_anew(text, face)));
        if self.current_bytes > GENERATION_BYTES {
            self.previous = mem::take(&mut self.current);
            self.current_bytes = 0;
        }
        self.current_bytes += size_of::<ShapedText>()
            + size_of_val(line.glyphs.as_slice())
            + size_of_val(line.carets.as_slice())
            + text.len();
        self.current.entry(face).or_default().insert(text.into(), line.clone());
        line
    }

    fn shape_anew(&mut self, text: &str, face: Face) -> ShapedText {
        let printable = text.replace(|character: char| character.is_ascii_control(), " ");
        let mut line = ShapedText::default();
        for run in runs::split(&printable, face, self.fallback) {
            let start = line.width;
            self.append(&mut line, &run, &shape_run(&printable, &run), text);
            if run.bytes.end == text.len() {
                let x = if run.right_to_left { start } else { line.width };
                line.carets.push(Caret::new(text.len(), x, run.right_to_left, line.glyphs.len()));
            }
        }
        line.order_carets();
        let inks = line.glyphs.iter().map(|placed| placed.ink);
        line.ink = inks.reduce(|all, ink| all.union(ink)).unwrap_or_default();
        let mut hasher = DefaultHasher::new();
        for PlacedGlyph { glyph, origin, .. } in &line.glyphs {
            (glyph, origin.x.to_bits(), origin.y.to_bits()).hash(&mut hasher);
        }
        line.fingerprint = hasher.finish();
        line
    }

    fn append(&mut self, line: &mut ShapedText, run: &Run, shaped: &Buffer, text: &str) {
        let in_em = |units: i32| f64::from(units) / run.font.units_per_em;
        let mut cluster = None;
        for (info, position) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
            let byte = run.bytes.start + info.cluster as usize;
            if cluster.replace(byte) != Some(byte) {
                line.carets.push(Caret::new(
                    byte,
                    line.width,
                    run.right_to_left,
                    line.glyphs.len(),
                ));
            }
            let glyph = Glyph { font: run.font, index: info.glyph_id as u16 };
            let ink = *self.inks.entry(glyph).or_insert_with(|| glyph.outline().bounding_box());
            if !ink.is_zero_area() {
                let x = line.width + in_em(position.x_offset);
                let origin = Point::new(x, -in_em(position.y_offset));
                line.glyphs.push(PlacedGlyph { glyph, origin, ink: ink + origin.to_vec2() });
            }
            let repeats = if text.as_bytes()[byte] == b'\t' { SPACES_PER_TAB } else { 1.0 };
            line.width += in_em(position.x_advance) * repeats;
            if let Some(caret) = line.carets.last_mut() {
                caret.extend(line.width, line.glyphs.len());
            }
        }
    }
}

fn shape_run(text: &str, run: &Run) -> Buffer {
    let mut buffer = Buffer::new();
    buffer.push_str(&text[run.bytes.clone()]);
    buffer.set_direction(match run.right_to_left {
        true => Direction::RightToLeft,
        false => Direction::LeftToRight,
    });
    buffer.guess_segment_properties();
    let font = ShaperFont::new(&run.font.shaping);
    // A damaged font shapes to nothing.
    harfrust::shape(&font, &mut buffer, ShapeOptions::new()).map_or(Buffer::new(), |()| buffer)
}
