//! What a paint handler draws with.

use std::ops::RangeInclusive;

use crate::text::Typesetter;
use werkbank_draw::{Axis, DrawList, ImagePlacement, Stroke};

use crate::kurbo::{BezPath, CubicBez};
use crate::list::Sights;
use crate::memory::Memory;
use crate::{Align, Color, Id, Image, Point, Rect, Sight, TextStyle, Theme, Vec2, text};

/// How a rectangle stands towards the pointer and the focus.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Standing {
    /// The pointer is over it.
    pub hovered: bool,
    /// It has the drag focus.
    pub pressed: bool,
    /// It has the key focus.
    pub focused: bool,
    /// It has the secondary focus: the last click fell inside it.
    pub active: bool,
    /// Something that it would take is being dragged over it, at this position.
    pub drop_at: Option<Point>,
    /// Where the pointer is, while it hovers over a rectangle with
    /// [`Flags::TRACK_POINTER`](crate::Flags::TRACK_POINTER).
    pub pointer: Option<Point>,
}

/// A rectangle's draw list, with what it was drawn for.
pub(crate) struct Drawing {
    pub list: DrawList,
    standing: Standing,
    scales: RangeInclusive<f64>,
    sights: Vec<(Id, Option<Sight>)>,
}

impl Drawing {
    pub fn new(standing: Standing) -> Self {
        Self {
            list: DrawList::default(),
            standing,
            scales: 0.0..=f64::INFINITY,
            sights: Vec::new(),
        }
    }

    /// Draws `other` on top, moved by `offset`. The result is current while both are.
    pub fn append(&mut self, other: &Drawing, offset: Vec2) {
        self.list.append(&other.list, offset);
        self.narrow(other.scales.clone());
        self.sights.extend(&other.sights);
    }

    pub fn watches_a_space(&self) -> bool {
        !self.sights.is_empty()
    }

    fn narrow(&mut self, scales: RangeInclusive<f64>) {
        let kept = &self.scales;
        self.scales = kept.start().max(*scales.start())..=kept.end().min(*scales.end());
    }

    #[inline]
    pub fn is_current(&self, standing: Standing, scale: f64, sights: Sights) -> bool {
        self.standing == standing
            && self.scales.contains(&scale)
            && self.sights.iter().all(|&(space, sight)| sights.of(space) == sight)
    }
}

/// A [`DrawList`] whose origin is the rectangle's top left corner, with text and the facts that
/// a look may depend on.
pub struct Painter<'a> {
    /// The rectangle, at the origin.
    pub bounds: Rect,
    /// The app's colours.
    pub theme: Theme,
    pub(crate) id: Id,
    /// Units of the window per unit of the rectangle.
    pub(crate) scale: f64,
    pub(crate) drawing: &'a mut Drawing,
    pub(crate) shaper: &'a mut Typesetter,
    pub(crate) memory: &'a Memory,
    pub(crate) sights: Sights<'a>,
}

/// Methods of its own, unlike `DerefMut`, allow `painter.rect(painter.bounds, ..)`.
macro_rules! forward_to_list {
    ($($name:ident($($argument:ident: $type:ty),*);)*) => {
        impl Painter<'_> {$(
            #[doc = concat!("See [`DrawList::", stringify!($name), "`].")]
            pub fn $name(&mut self, $($argument: $type),*) {
                self.drawing.list.$name($($argument),*);
            }
        )*}
    };
}

forward_to_list! {
    rect(bounds: Rect, color: Color);
    rounded(bounds: Rect, radius: f64, fill: Color);
    bordered(bounds: Rect, radius: f64, fill: Color, border_width: f64, border: Color);
    shadow(bounds: Rect, radius: f64, blur: f64, color: Color);
    gradient(bounds: Rect, axis: Axis, from: Color, to: Color);
    line(from: Point, to: Point, width: f64, color: Color);
    spline(curve: CubicBez, width: f64, color: Color);
    fill_path(path: &BezPath, color: Color);
    stroke_path(path: &BezPath, stroke: Stroke, color: Color);
    image(image: &Image, placement: ImagePlacement);
    set_clip(clip: Option<Rect>);
}

impl<'a> Painter<'a> {
    /// Hover and focus.
    pub fn standing(&self) -> Standing {
        self.drawing.standing
    }

    /// What this rectangle's handlers have [remembered](crate::Reply::remember).
    pub fn recall<T: 'static>(&self) -> Option<&'a T> {
        self.memory.get(self.id)
    }

    /// The opacity of a detail that fades in as the zoom goes from `hidden` up to `shown`.
    /// Outside that range, zooming does not paint the rectangle again.
    pub fn detail(&mut self, hidden: f64, shown: f64) -> f64 {
        let (low, high) = match self.scale {
            scale if scale <= hidden => (0.0, hidden),
            scale if scale >= shown => (shown, f64::INFINITY),
            scale => (scale, scale),
        };
        self.drawing.narrow(low..=high);
        ((self.scale - hidden) / (shown - hidden)).clamp(0.0, 1.0)
    }

    /// What a space shows. The rectangle is painted again whenever that space moves.
    pub fn sight(&mut self, space: Id) -> Option<Sight> {
        let sight = self.sights.of(space);
        self.drawing.sights.push((space, sight));
        sight
    }

    /// The width of one line of text.
    pub fn text_width(&mut self, text: &str, style: TextStyle) -> f64 {
        text::width(self.shaper, text, style)
    }

    /// Draws one line, with its capitals centred in the height of `bounds`, and an ellipsis
    /// for what does not fit. Returns its width.
    pub fn label(&mut self, text: &str, bounds: Rect, style: TextStyle) -> f64 {
        let text = text::shorten(self.shaper, text, style, bounds.width());
        let width = self.text_width(&text, style);
        let x = match style.align {
            Align::Left => bounds.x0,
            Align::Center => bounds.center().x - width / 2.0,
            Align::Right => bounds.x1 - width,
        };
        let baseline = bounds.center().y + self.shaper.cap_height(style.face) * style.size / 2.0;
        self.text(&text, Point::new(x, baseline), style);
        width
    }

    /// Draws one whole line from the left end of its baseline.
    pub fn text(&mut self, text: &str, origin: Point, style: TextStyle) {
        let shaped = self.shaper.shape(text, style.face);
        self.drawing.list.text(&shaped, origin, style.size, style.color);
    }

    /// Draws wrapped text from the top of `bounds`, as many lines as fit.
    pub fn paragraph(&mut self, text: &str, bounds: Rect, style: TextStyle) {
        let height = style.line_height();
        let rows = (bounds.height() / height + 1e-6) as usize;
        let lines = text::wrap(self.shaper, text, style, bounds.width());
        for (row, line) in lines.into_iter().take(rows).enumerate() {
            let y0 = bounds.y0 + row as f64 * height;
            let end = if row + 1 == rows { text.len() } else { line.end };
            let line = text[line.start..end].trim_end();
            self.label(line, Rect { y0, y1: y0 + height, ..bounds }, style);
        }
    }

    /// Fills `bounds` with the middle of `image`, undistorted.
    pub fn cover(&mut self, image: &Image, bounds: Rect, radius: f64, opacity: f64) {
        let excess =
            f64::from(image.width()) / f64::from(image.height()) * bounds.height() / bounds.width();
        let source = Rect::from_center_size((0.5, 0.5), (excess.recip().min(1.0), excess.min(1.0)));
        self.image(image, ImagePlacement { dest: bounds, source, radius, opacity });
    }
}
