//! Draws straight lines with round ends, the brightest on top.

use std::ops::Range;

use werkbank_graph::Failure;

use super::{PageTask, drawing::in_bands, max, min, saturate};
use crate::page::Page;

/// Lengths are in pixels.
pub(super) struct Stroke {
    pub ends: [[f32; 2]; 2],
    /// Half of the width at each end.
    pub radii: [f32; 2],
    pub brightness: f32,
}

impl Stroke {
    #[inline(always)]
    fn reach(&self) -> f32 {
        max(self.radii[0], self.radii[1]) + 0.5
    }

    #[inline(always)]
    fn rows(&self) -> Range<i64> {
        let [[_, from], [_, to]] = self.ends;
        pixels_between(min(from, to) - self.reach(), max(from, to) + self.reach())
    }

    #[inline(always)]
    fn draw(&self, y: i64, row: &mut [f32]) {
        let [[left, top], [right, bottom]] = self.ends;
        let (run, rise, down) = (right - left, bottom - top, y as f32 + 0.5 - top);
        let reach = self.reach();
        // Only the part of the line within reach of this row can touch it.
        let shares = match rise.abs() < 1e-3 {
            true => [0.0, 1.0],
            false => [saturate((down - reach) / rise), saturate((down + reach) / rise)],
        };
        let (from, to) = (left + run * shares[0], left + run * shares[1]);
        let Range { mut start, end } = pixels_between(min(from, to) - reach, max(from, to) + reach);

        let per_length_squared = 1.0 / max(run * run + rise * rise, 1e-12);
        let ([radius, last_radius], width) = (self.radii, row.len() as i64);
        while start < end {
            let column = start.rem_euclid(width);
            let (count, first) = ((end - start).min(width - column), start as f32 + 0.5 - left);
            for (step, pixel) in row[column as usize..][..count as usize].iter_mut().enumerate() {
                let across = first + step as i32 as f32;
                let share = saturate((across * run + down * rise) * per_length_squared);
                let (x, y) = (across - run * share, down - rise * share);
                let radius = radius + (last_radius - radius) * share;
                // A line thinner than a pixel covers no more of it than its width.
                let cover = min(radius + 0.5 - (x * x + y * y).sqrt(), radius * 2.0);
                *pixel = max(saturate(cover) * self.brightness, *pixel);
            }
            start += count;
        }
    }
}

/// The rows or columns whose centres lie in a range.
#[inline(always)]
fn pixels_between(from: f32, to: f32) -> Range<i64> {
    (from - 0.5).ceil() as i64..(to + 0.5).floor() as i64
}

pub(super) fn draw(strokes: &[Stroke], task: &PageTask) -> Result<Page, Failure> {
    in_bands(task.size, strokes, Stroke::rows, task.context, |band, strokes| {
        task.simd.run(
            #[inline(always)]
            || {
                for stroke in strokes {
                    task.context.check()?;
                    for y in band.rows_among(stroke.rows()) {
                        stroke.draw(y, band.row(y));
                    }
                }
                Ok(())
            },
        )
    })
}
