//! A scene drawn by tiny-skia.

use tiny_skia::{FillRule, LineCap, Paint, Path, PathBuilder, Pixmap, Stroke, Transform};
use werkbank_gui::Color;
use werkbank_gui::kurbo::{BezPath, PathEl, Shape, TranslateScale};

use crate::paths::{Figure, figures};
use crate::scene::{BACKGROUND, HEIGHT, Scene, WIDTH};

pub struct Skia {
    paths: Vec<(Path, Option<Stroke>, Paint<'static>)>,
    pixmap: Pixmap,
}

impl Skia {
    pub fn new(scene: &Scene) -> Skia {
        let prepare = |(figure, color)| {
            let mut paint = Paint::default();
            paint.set_color(skia_color(color));
            match figure {
                Figure::Rect(rect) => (skia_path(&rect.to_path(0.0)), None, paint),
                Figure::Fill(path) => (skia_path(&path), None, paint),
                Figure::Stroke(path, width) => {
                    let pen = Stroke {
                        width: width as f32,
                        line_cap: LineCap::Round,
                        ..Stroke::default()
                    };
                    (skia_path(&path), Some(pen), paint)
                }
            }
        };
        Skia {
            paths: figures(scene).into_iter().map(prepare).collect(),
            pixmap: Pixmap::new(WIDTH.into(), HEIGHT.into()).expect("the screen is not empty"),
        }
    }

    pub fn draw(&mut self, TranslateScale { translation, scale }: TranslateScale) {
        let transform = Transform::from_scale(scale as f32, scale as f32)
            .post_translate(translation.x as f32, translation.y as f32);
        self.pixmap.fill(skia_color(BACKGROUND));
        for (path, stroke, paint) in &self.paths {
            match stroke {
                Some(stroke) => self.pixmap.stroke_path(path, paint, stroke, transform, None),
                None => self.pixmap.fill_path(path, paint, FillRule::Winding, transform, None),
            }
        }
    }
}

fn skia_color(color: Color) -> tiny_skia::Color {
    tiny_skia::Color::from_rgba8(color.r, color.g, color.b, color.a)
}

fn skia_path(path: &BezPath) -> Path {
    let mut builder = PathBuilder::new();
    for element in path {
        match element {
            PathEl::MoveTo(to) => builder.move_to(to.x as f32, to.y as f32),
            PathEl::LineTo(to) => builder.line_to(to.x as f32, to.y as f32),
            PathEl::QuadTo(a, to) => {
                builder.quad_to(a.x as f32, a.y as f32, to.x as f32, to.y as f32)
            }
            PathEl::CurveTo(a, b, to) => {
                builder.cubic_to(
                    a.x as f32,
                    a.y as f32,
                    b.x as f32,
                    b.y as f32,
                    to.x as f32,
                    to.y as f32,
                );
            }
            PathEl::ClosePath => builder.close(),
        }
    }
    builder.finish().expect("the scenes have no empty path")
}
