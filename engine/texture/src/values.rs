//! A bitmap's exact numbers, for the view's probe and histogram.

use rayon::prelude::*;
use werkbank_graph::{Context, Failure, Histogram, ProbedPixel, Reading, Values};

use crate::{Bitmap, Meaning, Region, Size, bands::Bands};

impl Bitmap {
    /// Its numbers at one pixel.
    pub(crate) fn reading(
        &self,
        name: &'static str,
        ProbedPixel { size, pixel: [x, y] }: ProbedPixel,
        context: &Context,
    ) -> Result<Reading, Failure> {
        let region = Region { x: x as usize, y: y as usize, size: Size::new([1, 1])? };
        let page = self.sample_region(Size::new(size)?, region, context)?;
        Ok(Reading { name, numbers: page.planes.concat() })
    }
}

impl Values for Bitmap {
    fn probe(&self, at: ProbedPixel, context: &Context) -> Result<Vec<Reading>, Failure> {
        let name = match self.meaning() {
            Meaning::Color => "color",
            Meaning::Data => "data",
            Meaning::Normal => "normal",
        };
        Ok(vec![self.reading(name, at, context)?])
    }

    fn histograms(&self, size: [u32; 2], context: &Context) -> Result<Vec<Histogram>, Failure> {
        let mut histograms = vec![Histogram::default(); self.node.planes];
        for page in Bands::new(self, Size::new(size)?, context)?.all() {
            let page = page?;
            histograms.par_iter_mut().zip(&page.planes).for_each(|(it, plane)| it.add(plane));
        }
        Ok(histograms)
    }

    fn has_coverage(&self) -> bool {
        self.meaning() == Meaning::Color
    }
}
