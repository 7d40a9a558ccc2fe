//! A scene drawn by vello_cpu, on one thread, with its fastest pipeline.

use vello_cpu::color::{AlphaColor, Srgb};
use vello_cpu::{Level, Pixmap, RenderContext, RenderSettings, Resources};
use werkbank_gui::Color;
use werkbank_gui::kurbo::{Rect, Stroke, TranslateScale};

use crate::paths::{Figure, figures};
use crate::scene::{BACKGROUND, HEIGHT, Scene, WIDTH};

pub struct Vello {
    figures: Vec<(Figure, Color)>,
    context: RenderContext,
    resources: Resources,
    pixmap: Pixmap,
}

impl Vello {
    pub fn new(scene: &Scene) -> Vello {
        let settings = RenderSettings { level: Level::new(), num_threads: 0 };
        Vello {
            figures: figures(scene),
            context: RenderContext::new_with(WIDTH, HEIGHT, settings),
            resources: Resources::new(),
            pixmap: Pixmap::new(WIDTH, HEIGHT),
        }
    }

    /// Spares vello_cpu its own flattening, which is off by up to a quarter of a pixel. It is
    /// slower so, and serves as the reference picture only.
    pub fn finely_flattened(self) -> Vello {
        let flattened = |(figure, color): (Figure, Color)| (figure.finely_flattened(), color);
        Vello { figures: self.figures.into_iter().map(flattened).collect(), ..self }
    }

    pub fn draw(&mut self, transform: TranslateScale) {
        let context = &mut self.context;
        context.reset();
        context.set_paint(paint(BACKGROUND));
        context.fill_rect(&Rect::new(0.0, 0.0, WIDTH.into(), HEIGHT.into()));
        context.set_transform(transform.into());
        for (figure, color) in &self.figures {
            context.set_paint(paint(*color));
            match figure {
                Figure::Rect(rect) => context.fill_rect(rect),
                Figure::Fill(path) => context.fill_path(path),
                Figure::Stroke(path, width) => {
                    context.set_stroke(Stroke::new(*width));
                    context.stroke_path(path);
                }
            }
        }
        context.flush();
        context.render(&mut self.pixmap, &mut self.resources);
    }

    /// The last frame, as red, green and blue.
    pub fn picture(&self) -> Vec<[u8; 3]> {
        self.pixmap.data().iter().map(|pixel| [pixel.r, pixel.g, pixel.b]).collect()
    }
}

fn paint(color: Color) -> AlphaColor<Srgb> {
    AlphaColor::from_rgba8(color.r, color.g, color.b, color.a)
}
