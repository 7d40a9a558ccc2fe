//! Icons, as paths on a square of 16.

use werkbank_draw::Stroke;

use crate::kurbo::{Affine, BezPath};
use crate::{Color, Painter, Point, Rect};

/// A small picture that is sharp at every zoom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Icon {
    Grid,
    Plus,
    Cross,
    Check,
    ChevronDown,
    ChevronRight,
    ChevronUp,
    ArrowUpRight,
    Warning,
    Eye,
    Lock,
    Clock,
    Folder,
    File,
    Copy,
    Reset,
    Dice,
    Crosshair,
    Bars,
    Halves,
    Pin,
    Sideways,
}

impl Icon {
    /// Draws it 16 units wide around `center`.
    pub fn paint(self, painter: &mut Painter, center: Point, color: Color) {
        let outline = match self {
            Self::Grid => {
                for corner in [(-7.0, -7.0), (1.0, -7.0), (-7.0, 1.0), (1.0, 1.0)] {
                    let square = Rect::from_origin_size(corner, (6.0, 6.0));
                    painter.rounded(square + center.to_vec2(), 1.5, color);
                }
                return;
            }
            Self::Plus => "M8 3.5V12.5M3.5 8H12.5",
            Self::Cross => "M4.5 4.5L11.5 11.5M11.5 4.5L4.5 11.5",
            Self::Check => "M4 8.5L7 11.5L12 5",
            Self::ChevronDown => "M4.5 6.5L8 10L11.5 6.5",
            Self::ChevronRight => "M6.5 4.5L10 8L6.5 11.5",
            Self::ChevronUp => "M4.5 9.5L8 6L11.5 9.5",
            Self::ArrowUpRight => "M4.5 11.5L11.5 4.5M6 4.5H11.5V10",
            Self::Lock => "M3.5 7.5H12.5V13.5H3.5ZM5.5 7.5V5A2.5 2.5 0 0 1 10.5 5V7.5",
            Self::Clock => "M2 8A6 6 0 0 0 14 8A6 6 0 0 0 2 8M8 4.5V8L10.5 9.5",
            Self::Folder => "M2 3.5H6.5L8 5.5H14V12.5H2Z",
            Self::File => "M4 2H9L12.5 5.5V14H4ZM9 2V5.5H12.5",
            Self::Copy => "M6 6H13V13H6ZM3 10V3H10",
            Self::Reset => "M4 6.5A4.3 4.3 0 1 1 4.2 10M3.5 3.5V6.7H6.7",
            Self::Dice => "M3 3H13V13H3ZM5.7 5.7H5.8M8 8H8.1M10.2 10.3H10.3",
            Self::Crosshair => {
                "M4 8A4 4 0 0 0 12 8A4 4 0 0 0 4 8M8 1.8V5.5M8 10.5V14.2M1.8 8H5.5M10.5 8H14.2"
            }
            Self::Bars => "M3 13V10M6.3 13V3M9.7 13V6M13 13V11",
            Self::Halves => "M5.5 4H2.5V12H5.5M10.5 4H13.5V12H10.5M8 2V14",
            Self::Pin => "M5 2.5H11M6.2 2.5V6.5L4 9.5H12L9.8 6.5V2.5M8 9.5V14",
            Self::Sideways => "M6 5L3 8L6 11M10 5L13 8L10 11",
            Self::Warning => "M8 2L14.5 13.5H1.5ZM8 6.5V9M8 11.2V11.3",
            Self::Eye => {
                "M1.5 8Q8 0 14.5 8Q8 16 1.5 8ZM6.7 8A1.3 1.3 0 0 0 9.3 8A1.3 1.3 0 0 0 6.7 8"
            }
        };
        let path = BezPath::from_svg(outline).expect("the outlines above are valid");
        let path = Affine::translate(center - Point::new(8.0, 8.0)) * path;
        painter.stroke_path(&path, Stroke { width: 1.5, dash: None }, color);
    }
}
