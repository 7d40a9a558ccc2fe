//! A scene as the paths that a general vector library takes, built once before the timing.

use werkbank_gui::Color;
use werkbank_gui::draw::fonts::{Face, Shaper};
use werkbank_gui::kurbo::{self, Affine, BezPath, Rect, Shape};

use crate::scene::*;

pub enum Figure {
    Rect(Rect),
    Fill(BezPath),
    Stroke(BezPath, f64),
}

impl Figure {
    /// The same figure as a polygon that is true to a hundredth of a pixel.
    pub fn finely_flattened(self) -> Figure {
        const TOLERANCE: f64 = 0.01;
        let outline = match self {
            Figure::Rect(_) => return self,
            Figure::Fill(path) => path,
            Figure::Stroke(path, width) => {
                kurbo::stroke(path, &kurbo::Stroke::new(width), &Default::default(), TOLERANCE)
            }
        };
        let mut polygon = BezPath::new();
        kurbo::flatten(outline, TOLERANCE, |element| polygon.push(element));
        Figure::Fill(polygon)
    }
}

/// A bordered box is two fills, which both peers draw faster than a fill and a stroke. A label is
/// one path of all its glyphs.
pub fn figures(scene: &Scene) -> Vec<(Figure, Color)> {
    const TOLERANCE: f64 = 0.05;
    let mut shaper = Shaper::new();
    let mut figures = Vec::new();
    for &(curve, color) in &scene.wires {
        figures.push((Figure::Stroke(curve.to_path(TOLERANCE), WIRE_WIDTH), color));
    }
    for node in &scene.nodes {
        for (inset, color) in [(0.0, node.border), (BORDER_WIDTH, NODE_FILL)] {
            let shape = node.rect.inset(-inset).to_rounded_rect(NODE_RADIUS - inset);
            figures.push((Figure::Fill(shape.to_path(TOLERANCE)), color));
        }
        let label = shaper.shape(&node.label, Face::Regular);
        let baseline = node.rect.origin().to_vec2() + BASELINE;
        let to_scene = Affine::translate(baseline) * Affine::scale(TEXT_SIZE);
        let outlines = label.glyphs().iter().flat_map(|placed| {
            to_scene * Affine::translate(placed.origin.to_vec2()) * placed.glyph.outline()
        });
        figures.push((Figure::Fill(outlines.collect()), TEXT_COLOR));
    }
    figures.extend(scene.specks.iter().map(|&(rect, color)| (Figure::Rect(rect), color)));
    figures
}
