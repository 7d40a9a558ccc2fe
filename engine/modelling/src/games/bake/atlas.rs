//! Which place on a mesh each pixel shows.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use werkbank_graph::{Context, Failure};
use werkbank_mesh::glam::{DVec2, Vec2, Vec3};
use werkbank_mesh::{CornerId, Groups, Mesh, Spot};

use super::spread::Texels;

/// Where a pixel is sampled: a turned grid, with each sample in a row and a column of its own.
const SAMPLES: [[f64; 2]; 4] = [[0.375, 0.125], [0.875, 0.375], [0.125, 0.625], [0.625, 0.875]];

/// How many rows of pixels a thread takes at a time.
const BAND: usize = 8;

/// The share of the UVs that may overlap, or lie outside the square.
const TOLERATED: f64 = 0.01;

/// One of the samples of a pixel.
pub(super) struct Sample {
    pub spot: Spot,
    pub pixel: [usize; 2],
    /// Which one it is, below [`Self::COUNT`].
    pub number: usize,
}

impl Sample {
    pub const COUNT: usize = SAMPLES.len();
}

/// A mesh's triangles on a picture of some size.
pub(super) struct Atlas<'a> {
    pub mesh: &'a Mesh,
    uvs: &'a [Vec2],
    size: [usize; 2],
    triangles: Vec<[CornerId; 3]>,
    /// The triangles that reach into each band of rows.
    bands: Groups<u32>,
}

impl<'a> Atlas<'a> {
    pub fn new(
        mesh: &'a Mesh,
        uvs: &'a [Vec2],
        size: [usize; 2],
        context: &Context,
    ) -> Result<Self, Failure> {
        let (triangles, count) = (mesh.triangulation(context)?, size[1].div_ceil(BAND));
        let reached = triangles.iter().zip(0..).flat_map(|(corners, triangle)| {
            let rows = Vec3::from(corners.map(|corner| uvs[corner].y)).as_dvec3() * size[1] as f64;
            let [first, last] =
                [rows.min_element(), rows.max_element()].map(|it| it as usize / BAND);
            (first..count.min(last + 1)).map(move |band| (band, triangle))
        });
        Ok(Self { mesh, uvs, size, bands: Groups::sorted(count, reached), triangles })
    }

    /// Fails unless nearly every place on the mesh has pixels of its own. Tells which pixels it covers.
    pub fn checked(&self, context: &Context) -> Result<Vec<bool>, Failure> {
        let refusal = |fault| Err(Failure::new(format!("the mesh's UVs {fault}; unwrap it first")));
        let (mut whole, mut outside) = (0.0, 0.0);
        for (corners, triangle) in self.triangles.iter().zip(0..) {
            let [a, b, c] = self.in_pixels(triangle);
            let area = (b - a).perp_dot(c - a).abs() / 2.0;
            let is_out = |&corner: &CornerId| (self.uvs[corner] - 0.5).abs().max_element() > 0.52;
            whole += area;
            outside += if corners.iter().any(is_out) { area } else { 0.0 };
        }
        if outside > TOLERATED * whole {
            return refusal("reach outside the square from 0 to 1");
        }
        if whole == 0.0 && !self.triangles.is_empty() {
            return refusal("have no area");
        }
        let (mut is_covered, mut covered, mut again) = (Vec::new(), 0, 0);
        let is_crowded = whole > 1.1 * (self.size[0] * self.size[1]) as f64;
        for band in (0..self.bands.len()).filter(|_| !is_crowded) {
            context.check()?;
            let (owners, hidden) = self.owners(band);
            covered += owners.as_flattened().iter().flatten().count();
            again += hidden;
            is_covered.extend(owners.iter().map(|it| *it != [None; 4]));
        }
        if is_crowded || again as f64 > TOLERATED * covered as f64 {
            return refusal("overlap, so faces would share pixels");
        }
        Ok(is_covered)
    }

    fn in_pixels(&self, triangle: u32) -> [DVec2; 3] {
        let size = DVec2::from(self.size.map(|side| side as f64));
        self.triangles[triangle as usize].map(|corner| self.uvs[corner].as_dvec2() * size)
    }

    /// The triangle at each sample of each pixel of a band, and how often one hid another.
    fn owners(&self, band: usize) -> (Vec<[Option<u32>; 4]>, usize) {
        let ([width, height], top) = (self.size, band * BAND);
        let bottom = height.min(top + BAND);
        let (mut owners, mut hidden) = (vec![[None; 4]; width * (bottom - top)], 0);
        for &triangle in self.bands.get(band) {
            let mut points = self.in_pixels(triangle);
            points.sort_by(|a, b| a.y.total_cmp(&b.y));
            let [a, b, c] = points;
            for row in top.max(a.y as usize)..bottom.min((c.y as usize).saturating_add(1)) {
                for (sample, [right, down]) in SAMPLES.into_iter().enumerate() {
                    let y = row as f64 + down;
                    if !(a.y..c.y).contains(&y) {
                        continue;
                    }
                    // Neighbours work out their shared side alike, so each sample has one of them.
                    let column = |from: DVec2, to: DVec2| {
                        let x = from.x + (to.x - from.x) * (y - from.y) / (to.y - from.y);
                        ((x - right).ceil() as usize).min(width)
                    };
                    let ends = [column(a, c), if y < b.y { column(a, b) } else { column(b, c) }];
                    let columns = ends[0].min(ends[1])..ends[0].max(ends[1]);
                    for pixel in &mut owners[(row - top) * width..][columns] {
                        hidden += usize::from(pixel[sample].replace(triangle).is_some());
                    }
                }
            }
        }
        (owners, hidden)
    }

    /// The mean of `shade` over the samples of each pixel that shows the mesh.
    pub fn shaded<const PLANES: usize>(
        &self,
        context: &Context,
        shade: impl Fn(&Sample) -> [f32; PLANES] + Sync,
    ) -> Result<Texels<PLANES>, Failure> {
        let [width, height] = self.size;
        let (mut values, done) = (vec![None; width * height], AtomicUsize::new(0));
        values.par_chunks_mut(width * BAND).enumerate().try_for_each(|(band, values)| {
            let (mut owners, _) = self.owners(band);
            // An island that falls between the samples still gets its pixel.
            for &triangle in self.bands.get(band) {
                let middle = self.in_pixels(triangle).into_iter().sum::<DVec2>() / 3.0;
                let row = (middle.y as usize).wrapping_sub(band * BAND);
                if row < values.len() / width && (middle.x as usize) < width {
                    let pixel = &mut owners[row * width + middle.x as usize];
                    if *pixel == [None; 4] {
                        *pixel = [Some(triangle); 4];
                    }
                }
            }
            for (at, (value, owners)) in values.iter_mut().zip(owners).enumerate() {
                context.check()?;
                let pixel = [at % width, band * BAND + at / width];
                let corner = DVec2::from(pixel.map(|it| it as f64));
                let covered =
                    owners.into_iter().zip(SAMPLES).filter_map(|(it, at)| Some((it?, at)));
                // A pixel on a rim takes its samples again, and so has no more grain than others.
                for (number, (triangle, offset)) in covered.cycle().take(Sample::COUNT).enumerate()
                {
                    let spot = self.spot(triangle, corner + DVec2::from(offset));
                    let sums = value.get_or_insert([0.0; PLANES]).iter_mut();
                    for (sum, shade) in sums.zip(shade(&Sample { spot, pixel, number })) {
                        *sum += shade / Sample::COUNT as f32;
                    }
                }
            }
            context.report(
                (done.fetch_add(1, Ordering::Relaxed) + 1) as f32 / self.bands.len() as f32,
            );
            Ok::<(), Failure>(())
        })?;
        Ok(Texels { width, values })
    }

    /// The place in a triangle at a point of the picture, but never quite on its sides, where rays
    /// would start within a wall.
    fn spot(&self, triangle: u32, point: DVec2) -> Spot {
        let [a, b, c] = self.in_pixels(triangle).map(|corner| corner - point);
        let areas = [b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)];
        let whole: f64 = areas.iter().sum();
        let shares = Vec3::from(
            areas.map(|it| if whole == 0.0 { 1.0 } else { (it / whole).clamp(1e-5, 1.0) as f32 }),
        );
        Spot { corners: self.triangles[triangle as usize], shares: shares / shares.element_sum() }
    }
}

#[cfg(test)]
mod tests {
    use werkbank_graph::{Cache, Job};
    use werkbank_mesh::Polygons;

    use super::*;

    #[test]
    fn shading_tells_how_far_it_is() {
        let (cache, job) = (Cache::default(), Job::default());
        let context = Context::new(&cache, &job);
        let mesh = Mesh::new(Polygons::of([[0, 1, 2]]), Vec3::AXES.into()).unwrap();
        let uvs = [Vec2::ZERO, Vec2::X, Vec2::Y];
        let atlas = Atlas::new(&mesh, &uvs, [4 * BAND; 2], &context).unwrap();
        let alone = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
        let seen = alone.install(|| atlas.shaded(&context, |_| [job.progress()])).unwrap();
        let first_of_band = |band: usize| seen.values[band * BAND * seen.width].unwrap()[0];
        assert_eq!([0, 1, 2, 3].map(first_of_band), [0.0, 0.25, 0.5, 0.75]);
    }
}
