//! Walls and floors of bricks.

use werkbank_graph::{Context, Failure, Handle, Operator, choice, operator};

use super::{bonds, generate::counts, paving::Joints};
use crate::{
    Bitmap,
    kernels::{
        Number,
        bricks::{BrickKernel, BrickOutput},
    },
};

choice! {
    /// How bricks are laid.
    Bond {
        /// In courses, each shifted from the one above.
        Running = "running",
        /// In courses of long and short bricks in turn.
        Flemish = "flemish",
        /// Level and upright in stairs.
        Herringbone = "herringbone",
        /// In squares that are level and upright in turn.
        Basket = "basket",
    }
}

operator! {
    /// Courses of bricks, tiles or planks.
    ///
    /// `shape` is 0 in the mortar and 1 on the faces. `id` is one random grey per brick. `uv` runs
    /// from 0 to 1 over each brick, along it in red and across it in green.
    ///
    /// In the Flemish bond, `count` counts pairs of a long and a short brick. Herringbone and basket
    /// round it to what tiles: `[4, 12]` gives bricks a quarter of the width long, and a third as wide.
    Bricks = "texture.bricks" key 'K', () -> (shape: Bitmap, id: Bitmap, uv: Bitmap) {
        /// How many bricks fit across, and how many courses down.
        count: [i32; 2] = [4, 10], limit 1..=1024, slider 1..=32, handle |_| Handle::Count;
        /// How far each course is shifted from the one above, in bricks.
        offset: f32 = 0.5, limit 0.0..=1.0, handle Bricks::shift_handle;
        /// How much the bricks differ in length, in the running bond.
        jitter: f32 = 0.0, limit 0.0..=1.0;
        /// The width of the joints.
        mortar: f32 = 0.01, limit 0.0..=0.5, slider 0.0..=0.05, unit Width,
            handle |it| it.edge_handle(2, 0.0, 0.5);
        /// The width of the slope from the joint up to the face.
        bevel: f32 = 0.006, limit 0.0..=0.5, slider 0.0..=0.05, unit Width,
            handle |it| it.edge_handle(3, it.mortar / 2.0, 1.0);
        /// The radius of the corners.
        corner: f32 = 0.006, limit 0.0..=0.5, slider 0.0..=0.05, unit Width,
            handle Bricks::corner_handle;
        /// Picks other ids and lengths.
        seed: i32 = 0, slider 0..=100;
        /// How the bricks are laid.
        bond: Bond = Bond::Running;
    }
}

impl Bricks {
    /// A point so many bricks from the first joint of a course, and so far down in that course.
    fn point(&self, course: i32, bricks: f32, down: f32) -> [f32; 2] {
        let course = (course % self.count[1].max(1)) as f32;
        let across = ((course * self.offset).fract() + bricks) / self.count[0] as f32;
        [across.fract(), (course + down) / self.count[1] as f32]
    }

    /// The first joint of the second course.
    fn shift_handle(&self) -> Handle {
        let from = [0.0, self.point(1, 0.0, 0.5)[1]];
        Handle::Length { from, degrees: 0.0, start: 0.0, scale: 1.0 / self.count[0] as f32 }
    }

    /// Downwards from the joint above a course, which no jitter moves.
    fn edge_handle(&self, course: i32, start: f32, scale: f32) -> Handle {
        Handle::Length { from: self.point(course, 0.5, 0.0), degrees: -90.0, start, scale }
    }

    /// Where the rounding ends on the left side of a brick.
    fn corner_handle(&self) -> Handle {
        let start = self.mortar / 2.0;
        Handle::Length { from: self.point(4, 1.0, 0.0), degrees: -90.0, start, scale: 1.0 }
    }

    fn running(&self) -> (Bitmap, Bitmap, Bitmap) {
        let kernel = |output, [mortar, bevel, corner]: [f32; 3]| BrickKernel {
            count: counts(self.count),
            offset: Number(self.offset),
            jitter: Number(self.jitter),
            mortar: Number(mortar),
            bevel: Number(bevel),
            corner: Number(corner),
            seed: self.seed,
            output,
        };
        let shape = kernel(BrickOutput::Shape, [self.mortar, self.bevel, self.corner]);
        // The ids ignore the edges, so what is made of them stays cached while those change.
        let [id, uv] = [BrickOutput::Id, BrickOutput::Uv].map(|output| kernel(output, [0.0; 3]));
        (
            Bitmap::per_tile(&[], 1, shape),
            Bitmap::per_tile(&[], 1, id),
            Bitmap::per_tile(&[], 3, uv),
        )
    }
}

impl Operator for Bricks {
    fn evaluate(&self, (): (), _: &Context) -> Result<Self::Outputs, Failure> {
        let Self { count, offset, mortar, bevel, corner, seed, .. } = *self;
        let (count, joints) = (counts(count), Joints { mortar, bevel, corner });
        Ok(match self.bond {
            Bond::Running => self.running(),
            Bond::Flemish => joints.pave(seed, move |site| bonds::flemish(site, count, offset)),
            Bond::Herringbone => joints.pave(seed, move |site| bonds::herringbone(site, count)),
            Bond::Basket => joints.pave(seed, move |site| bonds::basket(site, count)),
        })
    }

    fn summary(&self) -> String {
        format!("{} × {}", self.count[0], self.count[1])
    }
}
