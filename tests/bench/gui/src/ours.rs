//! A scene drawn by Werkbank: one retained list and one element for each thing in it.

use werkbank_draw::kurbo::{Rect, TranslateScale};
use werkbank_draw::{DrawList, Element, Options, Renderer, Target};

use crate::scene::*;

pub struct Ours {
    lists: Vec<DrawList>,
    renderer: Renderer,
    pixels: Vec<u32>,
}

impl Ours {
    pub fn new(scene: &Scene, threads: usize, options: Options) -> Ours {
        let wires = scene.wires.iter().map(|&(curve, color)| {
            let mut list = DrawList::default();
            list.spline(curve, WIRE_WIDTH, color);
            list
        });
        let nodes = scene.nodes.iter().map(|node| {
            let mut list = DrawList::default();
            list.bordered(node.rect, NODE_RADIUS, NODE_FILL, BORDER_WIDTH, node.border);
            list.text(&node.label, node.baseline, TEXT_SIZE, TEXT_COLOR);
            list
        });
        let specks = scene.specks.iter().map(|&(rect, color)| {
            let mut list = DrawList::default();
            list.rect(rect, color);
            list
        });
        Ours {
            lists: wires.chain(nodes).chain(specks).collect(),
            renderer: Renderer::with_threads(threads).with_options(options),
            pixels: vec![0; usize::from(WIDTH) * usize::from(HEIGHT)],
        }
    }

    pub fn draw(&mut self, transform: TranslateScale) {
        let clip = Rect::new(0.0, 0.0, WIDTH.into(), HEIGHT.into());
        let element = |list| Element { list, transform, clip, opacity: 1.0, snap: 0.0 };
        let elements: Vec<Element> = self.lists.iter().map(element).collect();
        let target =
            Target { pixels: &mut self.pixels, width: WIDTH.into(), height: HEIGHT.into() };
        self.renderer.render(target, BACKGROUND, &elements);
    }

    /// The last frame, as red, green and blue.
    pub fn picture(&self) -> Vec<[u8; 3]> {
        self.pixels.iter().map(|pixel| pixel.to_be_bytes()).map(|[_, r, g, b]| [r, g, b]).collect()
    }
}
