//! Operators that draw outlines: text and paths.

use kurbo::{Affine, BezPath, Point};
use werkbank_fonts::{Face, Shaper};
use werkbank_graph::{Context, Failure, Handle, Operator, Text, choice, operator, place_after};

use super::{direction, path_data};
use crate::{
    Bitmap,
    kernels::{
        Number,
        outline::{Ink, OutlineKernel, control_points},
    },
};

const MOST_CHARACTERS: usize = 4096;
const MOST_PATH_BYTES: usize = 65_536;
/// How far an outline may lie from its position, and how long it may be, in widths of the picture.
/// Together they bound the work of drawing it.
const FARTHEST: f64 = 16.0;
const LONGEST: f64 = 2000.0;
/// How many times over a stroke may paint the picture.
const MOST_LAYERS: f64 = 256.0;

/// Where and how an outline is drawn.
struct Drawing {
    position: [f32; 2],
    scale: f64,
    angle: f32,
    stroke: f32,
    rule: FillRule,
}

impl Drawing {
    /// `parameter` is blamed for an outline that is too large, with `advice`.
    fn of(
        self,
        outline: BezPath,
        parameter: &'static str,
        advice: &str,
    ) -> Result<Bitmap, Failure> {
        let [right, up] = direction(self.angle).map(|part| f64::from(part) * self.scale);
        let path = Affine::new([right, -up, up, right, 0.0, 0.0]) * outline;
        let refuse =
            |cause: String| Err(Failure::parameter(parameter, format!("{cause}: {advice}")));
        let is_near = |it: Point| it.x.abs() <= FARTHEST && it.y.abs() <= FARTHEST;
        if !path.segments().flat_map(control_points).all(is_near) {
            return refuse(format!("it reaches past the limit of {FARTHEST} picture widths"));
        }
        let ink =
            if self.stroke > 0.0 { Ink::Stroke(Number(self.stroke)) } else { Ink::Fill(self.rule) };
        let kernel = OutlineKernel { path, position: self.position, ink };
        if kernel.length() > LONGEST {
            return refuse(format!(
                "its outline is longer than the limit of {LONGEST} picture widths"
            ));
        }
        let layers = kernel.layers().ceil();
        if layers > MOST_LAYERS {
            let cause = format!(
                "it would paint the picture {layers} times over, and the limit is {MOST_LAYERS}: \
                 make it thinner or the path simpler"
            );
            return Err(Failure::parameter("stroke", cause));
        }
        Ok(Bitmap::per_page(&[], 1, kernel))
    }
}

choice! {
    /// The typefaces that are built in.
    Typeface {
        /// Inter Regular.
        Regular = "regular",
        /// Inter Medium.
        Medium = "medium",
        /// Inter SemiBold.
        SemiBold = "semibold",
        /// JetBrains Mono, whose letters are all as wide.
        Mono = "mono",
    }
}

choice! {
    /// Which part of each line lies at the text's position.
    Alignment {
        /// Its left end.
        Left = "left",
        /// Its middle.
        Center = "center",
        /// Its right end.
        Right = "right",
    }
}

operator! {
    /// White text on black, for signs, labels and engravings.
    ///
    /// It takes up to 4,096 characters. Only the built-in typefaces are used, so it is the same on
    /// every machine. What reaches past an edge comes back on the other side.
    Lettering = "texture.text", () -> Bitmap {
        /// One line or several.
        text: Text = "Text".into();
        /// The typeface.
        font: Typeface = Typeface::SemiBold;
        /// The height of a capital letter.
        size: f32 = 0.2, limit 0.0..=2.0, slider 0.0..=0.5, unit Width, handle |it| Handle::Length {
            from: it.position, degrees: it.angle + 90.0, start: 0.0, scale: 0.5
        };
        /// The point that the lines are aligned to, halfway down them.
        position: [f32; 2] = [0.5, 0.5], limit -4.0..=4.0, slider 0.0..=1.0,
            handle |_| Handle::Position;
        /// Which part of each line lies at the position.
        align: Alignment = Alignment::Center;
        /// How far it is turned.
        angle: f32 = 0.0, limit -3600.0..=3600.0, slider -180.0..=180.0, unit Degrees,
            handle |it| Handle::Angle(it.position);
        /// Extra room between letters, in heights of a capital.
        tracking: f32 = 0.0, limit -1.0..=4.0, slider -0.2..=1.0;
        /// The distance from line to line, in heights of a capital.
        leading: f32 = 1.6, limit 0.0..=16.0, slider 1.0..=3.0;
    }
}

impl Lettering {
    /// Why the text cannot be set, if one of its characters is to blame.
    fn missing_character(&self, shaper: &mut Shaper, face: Face) -> String {
        let mut is_missing = |character: char| {
            let shaped = shaper.shape(character.encode_utf8(&mut [0; 4]), face);
            shaped.glyphs().iter().any(|placed| placed.glyph.is_missing())
        };
        match self.text.char_indices().find(|&(_, character)| is_missing(character)) {
            Some((index, character)) => format!(
                "the built-in fonts have no `{character}`, U+{:04X} (at {} of the text)",
                u32::from(character),
                place_after(&self.text[..index])
            ),
            None => "the built-in fonts lack a character of the text".into(),
        }
    }

    /// In heights of a capital, around the position and with y down. `text` is blamed for a failure.
    pub fn outline(&self) -> Result<BezPath, Failure> {
        if self.text.chars().nth(MOST_CHARACTERS).is_some() {
            let cause = format!("it is longer than the limit of {MOST_CHARACTERS} characters");
            return Err(Failure::parameter("text", cause));
        }
        let face = match self.font {
            Typeface::Regular => Face::Regular,
            Typeface::Medium => Face::Medium,
            Typeface::SemiBold => Face::Bold,
            Typeface::Mono => Face::Mono,
        };
        let share_before = match self.align {
            Alignment::Left => 0.0,
            Alignment::Center => 0.5,
            Alignment::Right => 1.0,
        };
        let (em, [tracking, leading]) =
            (1.0 / face.cap_height(), [self.tracking, self.leading].map(f64::from));
        let middle = self.text.lines().count().saturating_sub(1) as f64 / 2.0;
        let (mut shaper, mut outline) = (Shaper::new(), BezPath::new());
        for (row, text) in self.text.lines().enumerate() {
            let line = shaper.shape(text, face);
            // Tracking follows each cluster, so that a mark stays on its letter.
            let mut starts: Vec<f64> =
                text.char_indices().map(|(byte, _)| line.x_of(byte)).collect();
            starts.sort_by(f64::total_cmp);
            starts.dedup();
            let gaps_before =
                |x: f64| starts.partition_point(|&it| it <= x).saturating_sub(1) as f64;
            let left = -(line.width() * em + gaps_before(f64::MAX) * tracking) * share_before;
            let baseline = 0.5 + (row as f64 - middle) * leading;
            for placed in line.glyphs() {
                if placed.glyph.is_missing() {
                    return Err(Failure::parameter(
                        "text",
                        self.missing_character(&mut shaper, face),
                    ));
                }
                let x = left + placed.origin.x * em + gaps_before(placed.ink.center().x) * tracking;
                let place = Affine::new([em, 0.0, 0.0, em, x, baseline + placed.origin.y * em]);
                outline.extend(place * placed.glyph.outline());
            }
        }
        Ok(outline)
    }
}

impl Operator for Lettering {
    fn evaluate(&self, (): (), _: &Context) -> Result<Bitmap, Failure> {
        let outline = self.outline()?;
        let Self { position, size, angle, .. } = *self;
        let drawing =
            Drawing { position, scale: size.into(), angle, stroke: 0.0, rule: FillRule::NonZero };
        drawing.of(outline, "text", "shorten it or lower `size`")
    }

    fn summary(&self) -> String {
        self.text.lines().next().unwrap_or_default().chars().take(40).collect()
    }
}

choice! {
    /// What is inside where a path winds around a place more than once.
    FillRule {
        /// All of it, unless the windings cancel.
        NonZero = "nonzero",
        /// Every other layer, so that an outline within another is a hole.
        EvenOdd = "evenodd",
    }
}

operator! {
    /// A vector path in white on black, filled or stroked, for logos, ornaments and panel lines.
    ///
    /// `path` is what the `d` attribute of an SVG file holds, up to 64 KB. What reaches past an edge
    /// comes back on the other side.
    VectorPath = "texture.path", () -> Bitmap {
        /// Commands of SVG (M, L, H, V, C, S, Q, T, A and Z), with x to the right and y down.
        path: Text = "M .5 .86 C .2 .64 .1 .5 .1 .36 A .2 .2 0 0 1 .5 .32 A .2 .2 0 0 1 .9 .36 C .9 .5 .8 .64 .5 .86 Z".into();
        /// The side of the square that the path is drawn in, such as 24 for an icon.
        view: f32 = 1.0, limit 0.1..=100_000.0, slider 1.0..=100.0;
        /// The width of a line along the path, with round ends and corners. At 0 the path is filled.
        stroke: f32 = 0.0, limit 0.0..=0.25, slider 0.0..=0.1, unit Width;
        /// What is filled where the path overlaps itself.
        rule: FillRule = FillRule::NonZero;
        /// Where the middle of the square lies.
        position: [f32; 2] = [0.5, 0.5], limit -4.0..=4.0, slider 0.0..=1.0,
            handle |_| Handle::Position;
        /// How wide the square is in the picture.
        size: f32 = 1.0, limit 0.0..=8.0, slider 0.0..=2.0, unit Width, handle |it| Handle::Length {
            from: it.position, degrees: it.angle, start: 0.0, scale: 0.5
        };
        /// How far it is turned.
        angle: f32 = 0.0, limit -3600.0..=3600.0, slider -180.0..=180.0, unit Degrees,
            handle |it| Handle::Angle(it.position);
    }
}

impl VectorPath {
    /// The curves of an operator's parameter `path`, which is blamed for a failure.
    pub fn parse(path: &str) -> Result<BezPath, Failure> {
        if path.len() > MOST_PATH_BYTES {
            let cause = format!("it is longer than the limit of {MOST_PATH_BYTES} bytes");
            return Err(Failure::parameter("path", cause));
        }
        path_data::parse(path).map_err(|cause| Failure::parameter("path", cause))
    }
}

impl Operator for VectorPath {
    fn evaluate(&self, (): (), _: &Context) -> Result<Bitmap, Failure> {
        let outline = Self::parse(&self.path)?;
        let Self { stroke, rule, position, size, angle, .. } = *self;
        let view = f64::from(self.view);
        let centred = Affine::translate((-view / 2.0, -view / 2.0)) * outline;
        let drawing = Drawing { position, scale: f64::from(size) / view, angle, stroke, rule };
        drawing.of(centred, "path", "set `view` to the range of its numbers, or lower `size`")
    }

    fn summary(&self) -> String {
        if self.stroke > 0.0 { "stroked" } else { "filled" }.into()
    }
}
