//! Images: which mip level, and which texels go into each pixel.

use std::ops::Range;

use kurbo::Rect;

use super::Placer;
use super::boxes::MAX_RADIUS;
use crate::area::{Area, cut, has_area};
use crate::job::{Figure, Picture, RoundBox, Taps, enter};
use crate::raster::{FULL_WEIGHT, LANES};
use crate::{Color, Image, ImagePlacement};

/// Between these magnifications, smooth interpolation gives way to sharp texels.
const SHARPENING: Range<f64> = 2.5..3.5;

impl Placer<'_> {
    pub(super) fn picture(
        &mut self,
        image: &Image,
        placement: &ImagePlacement,
        dest: Rect,
        tint: Color,
    ) {
        let dest = self.element.snapped(dest);
        let seen = cut(dest, self.clip);
        if !has_area(seen) {
            return;
        }
        let area = Area::around(seen);
        let source = placement.source;
        let across = Mapping::new([dest.x0, dest.x1], [source.x0, source.x1], image.width());
        let down = Mapping::new([dest.y0, dest.y1], [source.y0, source.y1], image.height());
        // On this level a pixel spans less than two texels, so three taps hold all of it.
        let span = across.step.abs().max(down.step.abs());
        let level = ((span as u64).max(1).ilog2() as usize).min(image.levels().len() - 1);
        let texels = &image.levels()[level];
        let columns = across.on_level(level).taps(area.x0..area.x1, texels.width);
        let rows = down.on_level(level).taps(area.rows(), texels.height);

        let radius = placement.radius * self.element.transform.scale;
        let radius = radius.min(dest.size().min_side() / 2.0).min(MAX_RADIUS);
        let shape = match radius > 0.0 {
            true => self.round_box(dest, radius),
            false => RoundBox { edges: seen.into(), radius: 0.0 },
        };
        let picture = Picture { shape, image: image.clone(), level, area, columns, rows };
        let figure = Figure::Picture(enter(&mut self.batch.pictures, picture));
        match radius > 0.0 {
            true => self.emit(dest, 0.0, tint, figure),
            false => self.emit_square(seen, tint, figure),
        }
    }
}

/// Where the pixels along one axis lie in the image.
#[derive(Clone, Copy)]
struct Mapping {
    first_pixel: f64,
    first_texel: f64,
    /// Texels per pixel; negative for a mirrored image.
    step: f64,
}

impl Mapping {
    fn new(pixels: [f64; 2], fractions: [f64; 2], texels: u32) -> Mapping {
        let [first, last] = fractions.map(|fraction| fraction * f64::from(texels));
        let step = (last - first) / (pixels[1] - pixels[0]);
        Mapping { first_pixel: pixels[0], first_texel: first, step }
    }

    fn on_level(self, level: usize) -> Mapping {
        let shrink = (1_u64 << level) as f64;
        Mapping { first_texel: self.first_texel / shrink, step: self.step / shrink, ..self }
    }

    /// Averages the image over a window around each pixel's centre. A window of one texel
    /// interpolates linearly; a window of one pixel gives the exact area.
    fn taps(self, pixels: Range<i32>, texels: usize) -> Taps {
        let step = self.step.abs();
        let sharp = (1.0 / step - SHARPENING.start) / (SHARPENING.end - SHARPENING.start);
        let window =
            if step >= 1.0 { step.min(2.0) } else { 1.0 + (step - 1.0) * sharp.clamp(0.0, 1.0) };
        let window = window.max(1e-9);
        let weight = |share: f64| (share.clamp(0.0, 1.0) * f64::from(FULL_WEIGHT) + 0.5) as u32;
        let mut taps = Taps::default();
        for pixel in pixels {
            let center = self.first_texel + (f64::from(pixel) + 0.5 - self.first_pixel) * self.step;
            let start = (center - window / 2.0).max(-window).min(texels as f64);
            let first = (start as usize).min(texels - 1);
            // Beyond its edges the image goes on with its outermost texels.
            let beyond = |edge: usize| match edge < texels {
                true => ((start + window - edge as f64) / window).clamp(0.0, 1.0),
                false => 0.0,
            };
            let (after_first, third) = (beyond(first + 1), beyond(first + 2));
            taps.first.push(first as u32);
            taps.second.push(weight((after_first - third) / (1.0 - third)));
            if window > 1.0 {
                taps.third.push(weight(third));
            }
        }
        for table in [&mut taps.first, &mut taps.second, &mut taps.third] {
            if let Some(&last) = table.last() {
                table.extend([last; LANES]);
            }
        }
        taps
    }
}
