//! The parts in which a large picture is drawn.

use werkbank_scene::Eye;

/// A picture of up to so many pixels is drawn at once.
const MOST_PIXELS: u64 = 4096 * 2160;
/// The same for its sides.
const LONGEST_SIDE: u32 = 4096;
const PART_SIDE: u32 = 2048;

/// The pixels of a picture that one target holds.
#[derive(Clone, Copy)]
pub(super) struct Part {
    /// Its left and top in the picture.
    pub corner: [u32; 2],
    pub size: [u32; 2],
    /// The size of the picture.
    pub whole: [u32; 2],
}

impl Part {
    pub fn all_of(size: [u32; 2]) -> Self {
        Self { corner: [0; 2], size, whole: size }
    }

    /// Parts that cover a picture. They overlap a little, so that all fit the same targets.
    pub fn covering(whole @ [width, height]: [u32; 2]) -> Vec<Self> {
        let all = Self::all_of(whole);
        if width.max(height) <= LONGEST_SIDE && all.pixels() <= MOST_PIXELS {
            return vec![all];
        }
        let size = whole.map(|side| side.div_ceil(side.div_ceil(PART_SIDE)));
        let starts = |axis: usize| {
            let starts = (0..whole[axis]).step_by(size[axis] as usize);
            starts.map(move |it| it.min(whole[axis] - size[axis]))
        };
        let row = |y| starts(0).map(move |x| Self { corner: [x, y], size, whole });
        starts(1).flat_map(row).collect()
    }

    pub fn pixels(self) -> u64 {
        u64::from(self.size[0]) * u64::from(self.size[1])
    }

    /// Where an eye draws in its target, if it does.
    pub fn window_of(self, eye: &Eye) -> Option<Window> {
        let [left, top, width, height] = eye.pixels(self.whole)?;
        let (start, size) = ([left, top], [width, height]);
        let within =
            |at: u32, axis: usize| at.saturating_sub(self.corner[axis]).min(self.size[axis]);
        let from = [0, 1].map(|axis| within(start[axis], axis));
        let seen = [0, 1].map(|axis| within(start[axis] + size[axis], axis) - from[axis]);
        let corner = [0, 1].map(|axis| start[axis] as f32 - self.corner[axis] as f32);
        (!seen.contains(&0)).then_some(Window { corner, size, seen: (from, seen) })
    }
}

/// A viewport, which may reach beyond its target. No shader can thus tell a part from the whole.
#[derive(Clone, Copy)]
pub(super) struct Window {
    pub corner: [f32; 2],
    pub size: [u32; 2],
    /// The corner and the size of what the target has of it.
    seen: ([u32; 2], [u32; 2]),
}

impl Window {
    pub fn open(self, pass: &mut wgpu::RenderPass) {
        let ([left, top], [width, height]) = (self.corner, self.size.map(|side| side as f32));
        pass.set_viewport(left, top, width, height, 0.0, 1.0);
        let ([left, top], [width, height]) = self.seen;
        pass.set_scissor_rect(left, top, width, height);
    }
}
