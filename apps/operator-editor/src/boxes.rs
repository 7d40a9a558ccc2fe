//! How boxes, chips and slots look, at each zoom.

use std::sync::Arc;

use werkbank_app::{Shown, chrome};
use werkbank_graph::Declaration;
use werkbank_gui::draw::Stroke;
use werkbank_gui::kurbo::Shape;
use werkbank_gui::widgets::Icon;
use werkbank_gui::{Color, Cut, Painter, Rect, Size, TextStyle, Vec2};

pub(crate) const THUMBNAIL: f64 = 56.0;
const RADIUS: f64 = 6.0;

/// Text goes when it would be too small to read.
pub(crate) fn text_opacity(painter: &mut Painter) -> f64 {
    painter.detail(0.32, 0.45)
}

/// Further out pictures go too, and boxes take the colour of their type.
fn picture_opacity(painter: &mut Painter) -> f64 {
    painter.detail(0.16, 0.26)
}

pub(crate) struct BoxLook {
    pub title: String,
    pub output: Option<&'static str>,
    pub summary: String,
    pub declaration: Option<Arc<Declaration>>,
    pub problem: Option<String>,
    pub picture: Shown,
    pub color: Color,
    pub is_selected: bool,
    pub is_shown: bool,
}

impl BoxLook {
    pub fn paint(&self, painter: &mut Painter) {
        let (bounds, theme) = (painter.bounds, painter.theme);
        let near = picture_opacity(painter);
        let color = if self.problem.is_some() { theme.error } else { self.color };
        let far_fill = if self.is_selected { theme.accent } else { color.mix(theme.canvas, 0.2) };
        let lifted = self.is_selected || painter.standing().hovered;
        let fill = far_fill.mix(if lifted { theme.hovered } else { theme.control }, near);
        if near == 0.0 {
            return painter.rounded(bounds.shrink(3.0, 3.0), 2.0 * RADIUS, fill);
        }
        // The box in its type's colour, and over it the body, which leaves a stripe at the top.
        painter.set_clip(Some(Rect { y1: 3.0, ..bounds }));
        painter.rounded(bounds, RADIUS, color.mix(theme.canvas, 0.15));
        painter.set_clip(Some(Rect { y0: 3.0, ..bounds }));
        painter.rounded(bounds, RADIUS, fill);
        painter.set_clip(None);
        if self.is_selected {
            painter.bordered(
                bounds.inflate(2.0, 2.0),
                RADIUS + 2.0,
                Color::TRANSPARENT,
                2.0,
                theme.accent,
            );
        }
        let mut room = Rect::new(7.0, 9.0, bounds.x1 - 10.0, 9.0 + THUMBNAIL);
        chrome::paint_thumbnail(painter, &self.picture, room.cut_left(THUMBNAIL), 4.0, near);
        room.cut_left(9.0);
        let opacity = text_opacity(painter);
        if opacity > 0.0 {
            self.paint_text(painter, room, opacity);
        }
    }

    fn paint_text(&self, painter: &mut Painter, mut room: Rect, opacity: f64) {
        let theme = painter.theme;
        let (text, muted) = (theme.text.with_alpha(opacity), theme.muted.with_alpha(opacity));
        // Close up, the two lines move to the top and make room for the help.
        let close = painter.detail(1.5, 1.9);
        let lines = room.centered(Size::new(room.width(), 36.0)) - Vec2::new(0.0, 11.0 * close);
        let (mut first, second) =
            (Rect { y1: lines.y0 + 18.0, ..lines }, Rect { y0: lines.y0 + 18.0, ..lines });
        if self.is_shown {
            Icon::Eye.paint(
                painter,
                first.cut_right(18.0).center(),
                theme.accent.with_alpha(opacity),
            );
        }
        first.x0 += painter.label(&self.title, first, TextStyle::bold(text));
        if let Some(output) = self.output {
            painter.label(&format!(" · {output}"), first, TextStyle::body(muted));
        }
        let (line, color) = match &self.problem {
            Some(problem) => (problem, theme.error.with_alpha(opacity)),
            None => (&self.summary, muted),
        };
        painter.label(line, second, TextStyle::body(color).size(12.0));
        if let Some(declaration) = self.declaration.as_ref().filter(|_| close > 0.0) {
            let style = TextStyle::body(theme.muted.with_alpha(close)).size(6.0);
            painter.paragraph(
                &chrome::prose(&declaration.help),
                room.cut_bottom(18.0) + Vec2::new(0.0, 1.0),
                style,
            );
        }
    }
}

pub(crate) struct ChipLook {
    pub name: String,
    pub picture: Shown,
    pub color: Color,
    /// Its source is selected.
    pub is_lit: bool,
}

impl ChipLook {
    pub fn paint(&self, painter: &mut Painter) {
        let (mut bounds, theme) = (painter.bounds, painter.theme);
        let (near, opacity, radius) =
            (picture_opacity(painter), text_opacity(painter), bounds.height() / 2.0);
        let far_fill = if self.is_lit { theme.accent } else { self.color }.mix(theme.canvas, 0.55);
        let fill = if painter.standing().hovered { theme.control } else { theme.panel };
        let (width, border) = if self.is_lit { (1.5, theme.accent) } else { (1.0, theme.line) };
        painter.bordered(bounds, radius, far_fill.mix(fill, near), width, border.with_alpha(near));
        let disc = bounds.cut_left(2.0 * radius).shrink(5.0, 5.0);
        chrome::paint_thumbnail(painter, &self.picture, disc, radius - 5.0, near);
        let arrow = bounds.cut_right(26.0).center();
        if self.is_lit || painter.standing().hovered {
            Icon::ArrowUpRight.paint(painter, arrow, theme.accent.with_alpha(opacity));
        }
        bounds.cut_left(3.0);
        painter.label(
            &self.name,
            bounds,
            TextStyle::medium(theme.text.with_alpha(opacity)).size(12.0),
        );
    }
}

pub(crate) fn paint_slot(painter: &mut Painter, input: &str) {
    let (bounds, theme, standing) = (painter.bounds, painter.theme, painter.standing());
    let color = if standing.hovered || standing.focused { theme.accent } else { theme.muted };
    let outline = bounds.shrink(0.5, 0.5).to_rounded_rect(bounds.height() / 2.0).to_path(0.01);
    painter.stroke_path(
        &outline,
        Stroke { width: 1.0, dash: Some([4.0, 4.0]) },
        color.with_alpha(0.6),
    );
    let color = color.with_alpha(text_opacity(painter));
    let style = TextStyle::body(color).size(12.0);
    let mut content = bounds.centered(Size::new(painter.text_width(input, style) + 20.0, 16.0));
    Icon::Plus.paint(painter, content.cut_left(20.0).center() - (2.0, 0.0), color);
    painter.label(input, content, style);
}
