//! Where a box with several outputs has a picture of each.

use werkbank_graph::{Node, Port};
use werkbank_gui::Rect;

use super::arrangement::{BOX_HEIGHT, own_width};
use super::lettering::room_for;

/// The size of the names of inputs and outputs.
pub(super) const PORT_TEXT: f64 = 12.0;
pub(super) const OUTPUT_PICTURE: f64 = 36.0;
const NAMED_COLUMN: f64 = 54.0;
const SMALL_PITCH: f64 = 30.0;
/// A row of up to so many is always worth its width.
const FEW: usize = 4;

fn ports(node: &Node) -> &[Port] {
    let ports = node.declaration.as_ref().map_or(&[][..], |it| &it.outputs);
    if ports.len() > 1 { ports } else { &[] }
}

fn named_width(port: &Port) -> f64 {
    room_for(port.name, 0.0, PORT_TEXT).max(NAMED_COLUMN)
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Outputs {
    /// In one row, each above its name.
    Named,
    /// In two rows, and named by their tooltips.
    Small,
}

impl Outputs {
    /// Many that are only parts of the first, as the maps of a material, do not widen their box.
    pub fn narrowest(node: &Node) -> Self {
        let ports = ports(node);
        let are_parts = ports.len() > FEW && ports[0].object != ports[1].object;
        if are_parts { Self::Small } else { Self::Named }
    }

    /// The best that fits into a box.
    pub fn in_box(node: &Node, bounds: Rect) -> Self {
        let fits = own_width(node) + Self::Named.width(node) <= bounds.width();
        if fits { Self::Named } else { Self::narrowest(node) }
    }

    /// What they take at the right of the box.
    pub fn width(self, node: &Node) -> f64 {
        match self {
            Self::Named => ports(node).iter().map(named_width).sum(),
            Self::Small => ports(node).len().div_ceil(2) as f64 * SMALL_PITCH,
        }
    }

    /// The name and the place of each.
    pub fn places(self, node: &Node, bounds: Rect) -> impl Iterator<Item = (&'static str, Rect)> {
        let (mut left, top) = (bounds.x1 - 4.0 - self.width(node), bounds.y1 - BOX_HEIGHT);
        let columns = ports(node).len().div_ceil(2);
        ports(node).iter().enumerate().map(move |(at, port)| {
            let place = if self == Self::Named {
                left += named_width(port);
                Rect::new(left - named_width(port), top + 12.0, left, top + 66.0)
            } else {
                let [x, y] = [at % columns, at / columns].map(|it| it as f64 * SMALL_PITCH);
                Rect::from_origin_size((left + x, top + 9.0 + y), (26.0, 26.0))
            };
            (port.name, place)
        })
    }
}
