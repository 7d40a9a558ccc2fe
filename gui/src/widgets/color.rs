//! A colour swatch with its hex code, and the picker that it opens.

use std::rc::Rc;

use werkbank_draw::Axis;

use super::button::paint_focus_ring;
use super::nudge::{is_removal, nudge};
use super::{Edit, RADIUS, TextField, open_popup, owned_popup};
use crate::{
    Color, Cut, Flags, GAP, Id, KeyEvent, Layout, Painter, Phase, Point, Rect, Role, Size, Vec2,
};

/// Red, green, blue and straight alpha, from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rgba(pub [f32; 4]);

impl Rgba {
    /// The nearest colour that can be drawn.
    pub fn color(self) -> Color {
        let [r, g, b, a] = self.0.map(|channel| (channel * 255.0).round() as u8);
        Color { r, g, b, a }
    }

    fn hex(self) -> String {
        let Color { r, g, b, a } = self.color();
        let alpha = if a == u8::MAX { String::new() } else { format!("{a:02x}") };
        format!("#{r:02x}{g:02x}{b:02x}{alpha}")
    }

    /// Reads 3, 6 or 8 hex digits, with or without `#`.
    fn from_hex(text: &str) -> Option<Self> {
        let digits = text.trim().trim_start_matches('#').chars().map(|digit| digit.to_digit(16));
        let digits: Vec<u32> = digits.collect::<Option<_>>()?;
        let bytes: Vec<u32> = match digits.len() {
            3 => digits.iter().map(|digit| digit * 17).collect(),
            6 | 8 => digits.chunks(2).map(|pair| pair[0] * 16 + pair[1]).collect(),
            _ => return None,
        };
        Some(Self(std::array::from_fn(|at| bytes.get(at).map_or(1.0, |&it| it as f32 / 255.0))))
    }
}

/// What the picker shows. It keeps the hue of a grey, which RGB cannot.
#[derive(Clone, Copy)]
struct Hsva {
    hue: f32,
    saturation: f32,
    value: f32,
    alpha: f32,
}

impl Hsva {
    fn of(Rgba([r, g, b, alpha]): Rgba) -> Self {
        let value = r.max(g).max(b);
        let chroma = value - r.min(g).min(b);
        let sixths = match value {
            _ if chroma == 0.0 => 0.0,
            _ if value == r => ((g - b) / chroma).rem_euclid(6.0),
            _ if value == g => (b - r) / chroma + 2.0,
            _ => (r - g) / chroma + 4.0,
        };
        let saturation = if value > 0.0 { chroma / value } else { 0.0 };
        Self { hue: sixths / 6.0, saturation, value, alpha }
    }

    fn pure(hue: f32) -> Color {
        Self { hue, saturation: 1.0, value: 1.0, alpha: 1.0 }.rgba().color()
    }

    /// Rounded to thousandths, which keeps files readable.
    fn rgba(self) -> Rgba {
        let [r, g, b] = [5.0, 3.0, 1.0].map(|phase| {
            let sixths = (phase + self.hue * 6.0) % 6.0;
            self.value * (1.0 - self.saturation * sixths.min(4.0 - sixths).clamp(0.0, 1.0))
        });
        Rgba([r, g, b, self.alpha].map(|channel| (channel * 1000.0).round() / 1000.0))
    }
}

/// The squares that show through what is transparent.
pub fn paint_checkers(painter: &mut Painter, bounds: Rect, side: f64) {
    painter.rect(bounds, Color::hex(0x3a3e46));
    for row in 0..(bounds.height() / side).ceil() as u32 {
        for column in (row % 2..(bounds.width() / side).ceil() as u32).step_by(2) {
            let corner = bounds.origin() + (f64::from(column) * side, f64::from(row) * side);
            let square = Rect::from_origin_size(corner, (side, side));
            painter.rect(square.intersect(bounds), Color::hex(0x565b66));
        }
    }
}

/// A swatch that opens a picker, beside a field for the hex code. In the picker, Tab goes from
/// pad to pad and arrows move their knobs.
pub fn color_field<C: 'static>(
    layout: &mut Layout<C>,
    label: &str,
    mut bounds: Rect,
    rgba: Rgba,
    change: impl Fn(Edit<Rgba>) -> C + 'static,
) {
    let change = Rc::new(change);
    let code = bounds.cut_right(84.0);
    bounds.cut_right(2.0 * GAP);
    let owner =
        (layout.add(("swatch", label), bounds).label(Role::Button, label).value(rgba.hex()))
            .on_activate(open_popup)
            .paint(move |painter| {
                let (bounds, line) = (painter.bounds, painter.theme.line);
                paint_checkers(painter, bounds.shrink(1.5, 1.5), 7.0);
                painter.rounded(bounds, RADIUS, rgba.color());
                painter.bordered(bounds, RADIUS, Color::TRANSPARENT, 1.0, line);
                paint_focus_ring(painter, bounds, RADIUS);
            })
            .id();
    let typed = Rc::clone(&change);
    TextField::new(format!("{label} code"), rgba.hex()).monospaced().selecting_all().show(
        layout,
        code,
        move |edit| typed(edit.map(|text| Rgba::from_hex(&text).unwrap_or(rgba))),
    );
    owned_popup(layout, owner, Size::new(248.0, 232.0), |layout, room| {
        layout.nest(move |edit| change(edit), |layout| picker(layout, owner, room, rgba));
    });
}

#[derive(Clone, Copy)]
enum Pad {
    Shade,
    Hue,
    Alpha,
}

impl Pad {
    /// The colour with this pad's knob at `share` of its width and height.
    fn set(self, hsva: Hsva, share: Point) -> Hsva {
        let [x, y] = [share.x, share.y].map(|share| share.clamp(0.0, 1.0) as f32);
        match self {
            Self::Shade => Hsva { saturation: x, value: 1.0 - y, ..hsva },
            Self::Hue => Hsva { hue: x, ..hsva },
            Self::Alpha => Hsva { alpha: x, ..hsva },
        }
    }

    /// Where its knob is, as a share of its width and height.
    fn knob(self, hsva: Hsva) -> Point {
        let shares = match self {
            Self::Shade => [hsva.saturation, 1.0 - hsva.value],
            Self::Hue => [hsva.hue, 0.5],
            Self::Alpha => [hsva.alpha, 0.5],
        };
        let [x, y] = shares.map(|share| f64::from(share.clamp(0.0, 1.0)));
        Point::new(x, y)
    }

    /// The colour after an arrow. On a strip, Up goes right.
    fn nudged(self, hsva: Hsva, step: Vec2) -> Hsva {
        let step = if matches!(self, Self::Shade) { step } else { Vec2::new(step.x - step.y, 0.0) };
        self.set(hsva, self.knob(hsva) + step)
    }

    fn described(self, Hsva { hue, saturation, value, alpha }: Hsva) -> String {
        match self {
            Self::Shade => {
                format!("{:.0} % colour, {:.0} % light", saturation * 100.0, value * 100.0)
            }
            Self::Hue => format!("{:.0}°", hue * 360.0),
            Self::Alpha => format!("{:.0} %", alpha * 100.0),
        }
    }

    fn paint(self, painter: &mut Painter, hsva: Hsva) {
        let bounds = painter.bounds;
        let opaque = Hsva { alpha: 1.0, ..hsva }.rgba().color();
        match self {
            Self::Shade => {
                painter.gradient(bounds, Axis::Horizontal, Color::WHITE, Hsva::pure(hsva.hue));
                painter.gradient(bounds, Axis::Vertical, Color::TRANSPARENT, Color::BLACK);
            }
            Self::Hue => {
                for (sixth, part) in (0_u8..).zip(bounds.columns(6, 0.0)) {
                    let [from, to] = [sixth, sixth + 1].map(|it| Hsva::pure(f32::from(it) / 6.0));
                    painter.gradient(part, Axis::Horizontal, from, to);
                }
            }
            Self::Alpha => {
                paint_checkers(painter, bounds, 7.0);
                painter.gradient(bounds, Axis::Horizontal, opaque.with_alpha(0.0), opaque);
            }
        }
        let Point { x, y } = self.knob(hsva);
        let knob = Rect::from_center_size((x * bounds.width(), y * bounds.height()), (14.0, 14.0));
        painter.shadow(knob, 7.0, 2.0, Color::BLACK.with_alpha(0.7));
        painter.bordered(knob, 7.0, opaque, 2.0, Color::WHITE);
        paint_focus_ring(painter, knob, 7.0);
    }
}

fn picker(layout: &mut Layout<Edit<Rgba>>, owner: Id, room: Rect, rgba: Rgba) {
    // An app may keep the colour with fewer bits.
    let kept = layout.recall::<Hsva>(owner).filter(|kept| kept.rgba().color() == rgba.color());
    let hsva = kept.copied().unwrap_or_else(|| Hsva::of(rgba));
    let mut room = room.shrink(14.0, 14.0);
    let pads = [(Pad::Shade, "Shade", 152.0), (Pad::Hue, "Hue", 14.0), (Pad::Alpha, "Alpha", 14.0)];
    for (pad, label, height) in pads {
        (layout.add(label, room.cut_top(height)).label(Role::Slider, label).overflow(12.0))
            .value(pad.described(hsva))
            .flags(Flags::KEY_FOCUS | Flags::TAB_STOP)
            .flags_if(matches!(pad, Pad::Shade), Flags::GRAB_FOCUS)
            .on_key(move |event, reply| {
                let KeyEvent::Press(press) = event else { return false };
                let Some(step) = nudge(press) else { return is_removal(press) };
                let picked = pad.nudged(hsva, step);
                reply.remember_for(owner, picked);
                reply.send(Edit::within(reply, picked.rgba()));
                true
            })
            .on_drag(move |drag, reply| {
                let Size { width, height } = reply.size();
                let picked =
                    pad.set(hsva, Point::new(drag.position.x / width, drag.position.y / height));
                let value = match drag.phase {
                    Phase::Press => {
                        reply.remember(rgba);
                        picked.rgba()
                    }
                    Phase::Move => picked.rgba(),
                    Phase::Cancel => reply.forget().unwrap_or(rgba),
                    Phase::Release => return,
                };
                reply.remember_for(owner, picked);
                reply.send(Edit::within(reply, value));
            })
            .paint(move |painter| pad.paint(painter, hsva));
        room.cut_top(12.0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_colour_survives_hex_and_hsv() {
        for code in (0..1 << 24).step_by(4099) {
            let rgba = Rgba::from_hex(&format!("{code:06X}")).unwrap();
            assert_eq!(rgba.color(), Color::hex(code));
            assert_eq!(Hsva::of(rgba).rgba().hex(), format!("#{code:06x}"));
        }
        assert_eq!(Hsva::pure(0.5), Color::hex(0x00ffff));
        assert_eq!(Rgba::from_hex("#f80").unwrap().hex(), "#ff8800");
        assert_eq!(Rgba::from_hex("#12345"), None);
    }
}
