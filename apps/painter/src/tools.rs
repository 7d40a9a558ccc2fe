//! The tools, and what the user has set for them.

use std::rc::Rc;

use werkbank_painting::{Brush, Ink};

use crate::keys::Deed;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tool {
    Brush,
    Eraser,
    Fill,
    Line,
    Rectangle,
    Ellipse,
    Picker,
    SelectRectangle,
    SelectEllipse,
    Lasso,
    Move,
    Pan,
}

/// How a tool is shown.
pub(crate) struct Face {
    pub tool: Tool,
    /// In the settings.
    pub name: &'static str,
    pub title: &'static str,
    pub key: &'static str,
    pub help: &'static str,
    /// A path on a square of 18.
    pub icon: &'static str,
}

/// In the order of [`Tool`].
pub(crate) const FACES: [Face; 12] = [
    Face {
        tool: Tool::Brush,
        name: "painter.brush",
        title: "Brush",
        key: "B",
        help: "Paints with a round tip.",
        icon: "M7 9.5L14 2.2Q16.3 1.7 15.8 4L8.7 11.2ZM6.5 11Q3.6 11 3.6 13.6Q3.6 15 2 15.8Q8 16.8 7.9 12.4Z",
    },
    Face {
        tool: Tool::Eraser,
        name: "painter.eraser",
        title: "Eraser",
        key: "E",
        help: "Makes the layer transparent.",
        icon: "M6 15.5L2.2 11.5L10.8 2.8L16 8L8.6 15.5ZM5.8 7.9L11 13M8.6 15.5H15.5",
    },
    Face {
        tool: Tool::Fill,
        name: "painter.fill",
        title: "Fill",
        key: "G",
        help: "Floods an area of like colour.",
        icon: "M5.2 1.8L13.2 9.6L7.6 15.2L2 9.6L7.6 4.2M2.4 9.6H13M15.2 12Q17.6 15.8 15.2 15.8Q12.8 15.8 15.2 12",
    },
    Face {
        tool: Tool::Line,
        name: "painter.line",
        title: "Line",
        key: "N",
        help: "Draws a straight line.",
        icon: "M3 15L15 3",
    },
    Face {
        tool: Tool::Rectangle,
        name: "painter.rectangle",
        title: "Rectangle",
        key: "R",
        help: "Draws from corner to corner.",
        icon: "M2.5 4H15.5V14H2.5Z",
    },
    Face {
        tool: Tool::Ellipse,
        name: "painter.ellipse",
        title: "Ellipse",
        key: "O",
        help: "Draws within the box that you drag.",
        icon: "M2.5 9A6.5 6.5 0 0 0 15.5 9A6.5 6.5 0 0 0 2.5 9",
    },
    Face {
        tool: Tool::Picker,
        name: "painter.picker",
        title: "Picker",
        key: "I",
        help: "Takes the colour of the painting.",
        icon: "M8.4 4.6L13.4 9.6M10 6L13.2 2.8A1.5 1.5 0 0 1 15.3 4.9L12 8M9.6 6.2L3.4 12.4L2.6 15.4L5.6 14.6L11.8 8.4",
    },
    Face {
        tool: Tool::SelectRectangle,
        name: "painter.select-rectangle",
        title: "Select rectangle",
        key: "M",
        help: "Confines all tools to a box.",
        icon: "M2.5 5V3H4.5M8 3H10M13.5 3H15.5V5M15.5 8.2V9.8M15.5 13V15H13.5M10 15H8M4.5 15H2.5V13M2.5 9.8V8.2",
    },
    Face {
        tool: Tool::SelectEllipse,
        name: "painter.select-ellipse",
        title: "Select ellipse",
        key: "Shift+M",
        help: "Confines all tools to an ellipse.",
        icon: "M8.2 2.5H9.8M13 3.8L14.2 5M15.5 8.2V9.8M14.2 13L13 14.2M9.8 15.5H8.2M5 14.2L3.8 13M2.5 9.8V8.2M3.8 5L5 3.8",
    },
    Face {
        tool: Tool::Lasso,
        name: "painter.lasso",
        title: "Lasso",
        key: "L",
        help: "Confines all tools to what you circle.",
        icon: "M5.5 11.4C0 9 2 2.6 9 2.6C17.5 2.6 18 12 8.6 12M5.2 12A1.7 1.4 0 0 0 8.6 12A1.7 1.4 0 0 0 5.2 12M7 13.4Q7.2 15.4 5 16",
    },
    Face {
        tool: Tool::Move,
        name: "painter.move",
        title: "Move",
        key: "V",
        help: "Moves what is selected, or the layer.",
        icon: "M9 2V16M2 9H16M7 4L9 2L11 4M7 14L9 16L11 14M4 7L2 9L4 11M14 7L16 9L14 11",
    },
    Face {
        tool: Tool::Pan,
        name: "painter.pan",
        title: "Pan",
        key: "H",
        help: "Moves the view, as the middle button does.",
        icon: "M5.5 10.5V4.5M8.4 8V2.5M11.3 8V3.2M14.2 5.5V11Q14.2 16 9.6 16Q6.6 16 5.2 13.8L2.6 9.6",
    },
];

impl Tool {
    pub fn face(self) -> &'static Face {
        &FACES[self as usize]
    }

    pub fn selects(self) -> bool {
        matches!(self, Self::SelectRectangle | Self::SelectEllipse | Self::Lasso)
    }

    pub fn has_tip(self) -> bool {
        matches!(self, Self::Brush | Self::Eraser)
    }

    pub fn draws_shape(self) -> bool {
        matches!(self, Self::Line | Self::Rectangle | Self::Ellipse)
    }

    pub fn paints(self) -> bool {
        self.has_tip() || self.draws_shape() || self == Self::Fill
    }
}

/// The widest brush or line, in pixels.
pub(crate) const WIDEST: f64 = 2048.0;

/// The tool in hand, and the settings of all.
#[derive(Clone, Copy)]
pub(crate) struct Kit {
    pub tool: Tool,
    /// The one that paints, and one to swap with it.
    pub colors: [[f32; 4]; 2],
    pub opacity: f64,
    pub brush: Brush,
    pub line_width: f64,
    pub is_filled: bool,
    pub tolerance: f64,
    /// Whether a fill looks at the whole painting, and not at its layer alone.
    pub fills_by_all: bool,
    /// Whether a fill goes on into the soft edges around its area.
    pub fills_edges: bool,
}

/// Changes one setting, and leaves the others as they are when its turn comes.
pub(crate) type Adjustment = Rc<dyn Fn(&mut Kit)>;

impl Default for Kit {
    fn default() -> Self {
        Self {
            tool: Tool::Brush,
            colors: [[1.0; 4], [0.0, 0.0, 0.0, 1.0]],
            opacity: 1.0,
            brush: Brush { size: 64.0, hardness: 0.0, flow: 1.0, spacing: 0.1 },
            line_width: 8.0,
            is_filled: true,
            tolerance: 0.1,
            fills_by_all: true,
            fills_edges: true,
        }
    }
}

impl Kit {
    pub fn ink(&self) -> Ink {
        let ([red, green, blue, alpha], opacity) = (self.colors[0], self.opacity as f32);
        match self.tool {
            Tool::Eraser => Ink::Erase(opacity),
            _ => Ink::Paint([red, green, blue, alpha * opacity]),
        }
    }

    /// The kit after a deed, if that concerns nothing else.
    pub fn after(mut self, deed: Deed) -> Option<Self> {
        match deed {
            Deed::Take(tool) => self.tool = tool,
            Deed::Wider(is_wider) => self.widen(is_wider),
            Deed::Harder(is_harder) => {
                let step = if is_harder { 0.25 } else { -0.25 };
                self.brush.hardness = (self.brush.hardness + step).clamp(0.0, 1.0);
            }
            Deed::SwapColors => self.colors.reverse(),
            Deed::ResetColors => self.colors = Self::default().colors,
            _ => return None,
        }
        Some(self)
    }

    /// Makes the brush, or the line of a shape, a step wider or narrower.
    fn widen(&mut self, is_wider: bool) {
        let width =
            if self.tool.draws_shape() { &mut self.line_width } else { &mut self.brush.size };
        let stepped = if is_wider { (*width * 1.25).ceil() } else { (*width / 1.25).floor() };
        *width = stepped.clamp(1.0, WIDEST);
    }
}
