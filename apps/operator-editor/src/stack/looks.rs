//! How boxes, chips, slots and titles look, at each zoom.

use std::ops::Range;

use werkbank_app::{Shown, chrome};
use werkbank_graph::Cost;
use werkbank_gui::draw::Stroke;
use werkbank_gui::kurbo::Shape;
use werkbank_gui::widgets::Icon;
use werkbank_gui::{Align, Color, Cut, Id, Painter, Rect, Size, TextStyle, Theme};

use super::arrangement::{BOX_HEIGHT, COLUMN, LABEL_HEIGHT};
use super::close_up;
use super::outputs::{OUTPUT_PICTURE, PORT_TEXT};

pub(super) const THUMBNAIL: f64 = 56.0;
/// Further out than this zoom is the bird's eye.
pub(super) const BOXES_FROM: f64 = 0.24;
/// The end of a chip, where a click leads to its source.
pub(super) const ARROW_WIDTH: f64 = 26.0;
const RADIUS: f64 = 6.0;

/// Text goes when it would be too small to read.
pub(super) fn text_opacity(painter: &mut Painter) -> f64 {
    painter.detail(0.36, 0.48)
}

/// Further out pictures go too, and boxes take the colour of their type.
fn picture_opacity(painter: &mut Painter) -> f64 {
    painter.detail(BOXES_FROM + 0.02, 0.34)
}

pub(super) fn far_fill(color: Color, is_faint: bool, theme: Theme) -> Color {
    color.mix(theme.canvas, if is_faint { 0.6 } else { 0.2 })
}

pub(super) fn thumbnail_in(bounds: Rect) -> Rect {
    Rect::from_origin_size((bounds.x0 + 7.0, bounds.y1 - BOX_HEIGHT + 9.0), (THUMBNAIL, THUMBNAIL))
}

fn paint_dashed(painter: &mut Painter, radius: f64, color: Color) {
    let outline = painter.bounds.shrink(0.5, 0.5).to_rounded_rect(radius).to_path(0.01);
    painter.stroke_path(&outline, Stroke { width: 1.0, dash: Some([4.0, 4.0]) }, color);
}

fn paint_selection(painter: &mut Painter, radius: f64, width: f64) {
    let around = painter.bounds.inflate(width, width);
    painter.bordered(around, radius + width, Color::TRANSPARENT, width, painter.theme.accent);
}

/// Such as "0.4 ms", "23 ms" or "1.2 s".
pub(super) fn cost_text(cost: Cost) -> String {
    match cost.time.map(|time| time.as_secs_f64() * 1000.0) {
        None => "fused".into(),
        Some(milliseconds @ ..9.95) => format!("{milliseconds:.1} ms"),
        Some(milliseconds @ ..999.5) => format!("{milliseconds:.0} ms"),
        Some(milliseconds) => format!("{:.1} s", milliseconds / 1000.0),
    }
}

pub(super) struct BoxLook {
    pub title: String,
    pub output: Option<&'static str>,
    pub summary: String,
    pub comment: String,
    /// What it took to compute, if that is known.
    pub cost: String,
    /// The names of its inputs, and where each stands on it.
    pub labels: Vec<(String, Range<f64>)>,
    /// The space that it is in, and its left edge there.
    pub place: (Id, f64),
    /// What the pictures of its outputs take at the right.
    pub outputs_width: f64,
    pub problem: Option<String>,
    pub picture: Shown,
    pub color: Color,
    pub is_selected: bool,
    /// One of its chips is selected.
    pub is_source: bool,
    pub is_shown: bool,
    pub is_spare: bool,
    pub is_bypassed: bool,
    pub is_folded: bool,
}

impl BoxLook {
    pub fn paint(&self, painter: &mut Painter) {
        let (bounds, theme, near) = (painter.bounds, painter.theme, picture_opacity(painter));
        let color = if self.problem.is_some() { theme.error } else { self.color };
        let is_faint = self.is_spare || self.is_bypassed;
        let far = far_fill(if self.is_selected { theme.accent } else { color }, is_faint, theme);
        if near == 0.0 {
            return painter.rounded(bounds.shrink(3.0, 3.0), 2.0 * RADIUS, far);
        }
        let body = match self.is_selected || painter.standing().hovered {
            true => theme.hovered,
            false if is_faint => theme.control.mix(theme.canvas, 0.6),
            false => theme.control,
        };
        // Close up it is a panel, on which controls can be seen.
        let usual = 1.0 - painter.detail(close_up::FROM, close_up::FULLY);
        // Lines are thinner there, or they would be bars.
        let weight = 0.35 + 0.65 * usual;
        self.paint_body(painter, theme.panel.mix(far.mix(body, near), usual), color, 3.0 * weight);
        if self.is_selected || self.is_source {
            paint_selection(painter, RADIUS, weight * if self.is_selected { 2.0 } else { 1.0 });
        }

        let opacity = text_opacity(painter);
        let seen = self.part_in_sight(painter);
        for (name, place) in self.labels.iter().filter(|_| opacity > 0.0) {
            let style = TextStyle::body(theme.muted.with_alpha(opacity))
                .size(4.0 + (PORT_TEXT - 4.0) * usual)
                .align(Align::Center);
            let least = COLUMN.min(place.end - place.start);
            let left = seen.start.min(place.end - least).max(place.start);
            let right = seen.end.max(left + least).min(place.end);
            painter.label(name, Rect::new(left, 4.0, right, 5.0 + LABEL_HEIGHT), style);
        }
        let left = seen.start.min(bounds.x1 - self.outputs_width - COLUMN).max(0.0);
        let picture = thumbnail_in(Rect { x0: left, ..bounds });
        let strength = if self.is_bypassed { 0.35 } else { 1.0 };
        if usual > 0.0 {
            chrome::paint_thumbnail(painter, &self.picture, picture, 4.0, near * usual * strength);
        }
        if opacity * usual > 0.0 {
            let room =
                Rect { x0: picture.x1 + 9.0, x1: bounds.x1 - 10.0 - self.outputs_width, ..picture };
            self.paint_text(painter, room, opacity * usual);
        }
    }

    /// How much of its width the window shows. The picture and the words of a wide box keep to that.
    fn part_in_sight(&self, painter: &mut Painter) -> Range<f64> {
        let ((space, left), width) = (self.place, painter.bounds.width());
        // One that asks is painted again at each move of the stack.
        let sight = (width > COLUMN + self.outputs_width).then(|| painter.sight(space)).flatten();
        sight.map_or(0.0..width, |it| it.visible.x0 - left..it.visible.x1 - left)
    }

    fn paint_body(&self, painter: &mut Painter, fill: Color, color: Color, stripe: f64) {
        let (bounds, theme) = (painter.bounds, painter.theme);
        // What is folded away peeps out from behind it.
        for depth in [2.0, 1.0].into_iter().filter(|_| self.is_folded) {
            let card = Rect::new(7.0 * depth, -4.0 * depth, bounds.x1 - 7.0 * depth, 12.0);
            painter.rounded(card, RADIUS, color.mix(theme.canvas, 0.35 + 0.2 * depth));
        }
        if self.is_spare {
            painter.rounded(bounds, RADIUS, fill);
            return paint_dashed(painter, RADIUS, theme.muted.with_alpha(0.6));
        }
        // The box in its type's colour, and over it the body, which leaves a stripe at the top.
        painter.set_clip(Some(Rect { y1: stripe, ..bounds }));
        painter.rounded(
            bounds,
            RADIUS,
            color.mix(theme.canvas, if self.is_bypassed { 0.7 } else { 0.15 }),
        );
        painter.set_clip(Some(Rect { y0: stripe, ..bounds }));
        painter.rounded(bounds, RADIUS, fill);
        painter.set_clip(None);
    }

    /// At the right, where that leaves room for the text, and otherwise in the corner below it.
    fn paint_cost(&self, painter: &mut Painter, room: &mut Rect, color: Color) {
        let style = TextStyle::mono(color).size(11.0).align(Align::Right);
        if room.width() > 200.0 {
            painter.label(&self.cost, room.cut_right(56.0), style);
        } else if self.comment.is_empty() {
            let corner = Rect { y0: room.y1 - 9.0, y1: room.y1 + 4.0, ..*room };
            painter.label(&self.cost, corner, style.size(10.0));
        }
    }

    fn paint_text(&self, painter: &mut Painter, mut room: Rect, opacity: f64) {
        let theme = painter.theme;
        let muted = theme.muted.with_alpha(opacity);
        if !self.cost.is_empty() {
            self.paint_cost(painter, &mut room, muted);
        }
        let ink =
            if self.is_spare || self.is_bypassed { muted } else { theme.text.with_alpha(opacity) };
        let height = if self.comment.is_empty() { 36.0 } else { 52.0 };
        let mut lines = room.centered(Size::new(room.width(), height));
        let (mut first, second) = (lines.cut_top(18.0), lines.cut_top(18.0));
        if self.is_shown {
            let center = first.cut_right(18.0).center();
            Icon::Eye.paint(painter, center, theme.accent.with_alpha(opacity));
        }
        let width = painter.label(&self.title, first, TextStyle::bold(ink));
        if self.is_bypassed {
            let middle = first.center().y + 0.5;
            painter.line((first.x0, middle).into(), (first.x0 + width, middle).into(), 1.0, ink);
        }
        if let Some(output) = self.output {
            first.x0 += width;
            painter.label(&format!(" · {output}"), first, TextStyle::body(muted));
        }
        let (line, color) = match &self.problem {
            Some(problem) => (problem, theme.error.with_alpha(opacity)),
            None => (&self.summary, muted),
        };
        painter.label(line, second, TextStyle::body(color).size(12.0));
        let note = theme.accent.mix(theme.muted, 0.5).with_alpha(opacity);
        painter.label(&self.comment, lines, TextStyle::body(note).size(11.0));
    }
}

/// The small picture of one output, above its name if there is room for that.
pub(super) fn paint_output(
    painter: &mut Painter,
    picture: &Shown,
    name: Option<&str>,
    is_shown: bool,
) {
    let (mut bounds, theme) = (painter.bounds, painter.theme);
    let (near, opacity) = (picture_opacity(painter), text_opacity(painter));
    let side = OUTPUT_PICTURE.min(bounds.height());
    let square = bounds.cut_top(side).centered(Size::new(side, side));
    chrome::paint_thumbnail(painter, picture, square, 3.0, near);
    let ink = if is_shown { theme.accent } else { theme.muted }.with_alpha(opacity);
    match name {
        Some(name) => {
            _ = painter.label(
                name,
                bounds,
                TextStyle::body(ink).size(PORT_TEXT).align(Align::Center),
            )
        }
        None if is_shown => painter.bordered(square, 3.0, Color::TRANSPARENT, 1.5, ink),
        None => {}
    }
}

pub(super) struct ChipLook {
    pub name: String,
    pub picture: Shown,
    pub color: Color,
    /// Its source is selected, or another of the source's chips.
    pub is_lit: bool,
    pub is_selected: bool,
}

impl ChipLook {
    pub fn paint(&self, painter: &mut Painter) {
        let (mut bounds, theme) = (painter.bounds, painter.theme);
        let (near, opacity, radius) =
            (picture_opacity(painter), text_opacity(painter), bounds.height() / 2.0);
        let far = far_fill(if self.is_lit { theme.accent } else { self.color }, true, theme);
        let fill = match painter.standing().hovered {
            _ if self.is_selected => theme.hovered,
            true => theme.control,
            false => theme.panel,
        };
        let border = if self.is_lit { theme.accent } else { theme.line };
        painter.bordered(bounds, radius, far.mix(fill, near), 1.0, border.with_alpha(near));
        if self.is_selected {
            paint_selection(painter, radius, 1.5);
        }
        let disc = bounds.cut_left(2.0 * radius).shrink(5.0, 5.0);
        chrome::paint_thumbnail(painter, &self.picture, disc, radius - 5.0, near);
        let arrow = bounds.cut_right(ARROW_WIDTH).center();
        if self.is_lit || painter.standing().hovered {
            Icon::ArrowUpRight.paint(painter, arrow, theme.accent.with_alpha(opacity));
        }
        bounds.cut_left(3.0);
        let style = TextStyle::medium(theme.text.with_alpha(opacity)).size(12.0);
        painter.label(&self.name, bounds, style);
    }
}

pub(super) struct SlotLook {
    /// Without one it is only a plus, which its box names.
    pub name: Option<String>,
    pub is_optional: bool,
    pub is_listed: bool,
    pub is_selected: bool,
}

impl SlotLook {
    pub fn paint(&self, painter: &mut Painter) {
        let (bounds, theme, opacity) = (painter.bounds, painter.theme, text_opacity(painter));
        let is_lifted = self.is_selected || painter.standing().hovered;
        let color = if is_lifted { theme.accent } else { theme.muted };
        let strength = if !self.is_optional || is_lifted { 1.0 } else { 0.5 } * opacity;
        if self.is_selected {
            paint_selection(painter, bounds.height() / 2.0, 1.5);
        }
        if strength == 0.0 {
            return;
        }
        paint_dashed(painter, bounds.height() / 2.0, color.with_alpha(0.6 * strength));
        let style = TextStyle::body(color.with_alpha(opacity)).size(PORT_TEXT);
        let width = match &self.name {
            _ if self.is_listed => bounds.width() - 24.0,
            Some(name) => painter.text_width(name, style) + 4.0,
            None => 0.0,
        };
        let mut content = bounds.centered(Size::new(width + 16.0, 16.0));
        Icon::Plus.paint(painter, content.cut_left(16.0).center(), color.with_alpha(strength));
        if let Some(name) = &self.name {
            painter.label(name, Rect { x0: content.x0 + 4.0, x1: bounds.x1, ..content }, style);
        }
    }
}

pub(super) fn paint_title(painter: &mut Painter, name: &str, uses: &str) {
    // From close up it would be a few huge letters.
    let opacity = text_opacity(painter) * (1.0 - painter.detail(close_up::FROM, close_up::FULLY));
    let (mut bounds, theme) = (painter.bounds.shrink(2.0, 0.0), painter.theme);
    let style = TextStyle::bold(theme.text.with_alpha(opacity)).size(14.0);
    bounds.x0 += painter.label(name, Rect { x1: bounds.x1 - 64.0, ..bounds }, style) + 10.0;
    painter.label(uses, bounds, TextStyle::body(theme.muted.with_alpha(opacity)).size(12.0));
}
