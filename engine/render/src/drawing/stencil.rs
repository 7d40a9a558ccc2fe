//! The depth buffer's stencil, and what each duty does with it.

use werkbank_scene::{Duty, Stage, States};
use wgpu::{CompareFunction, StencilFaceState, StencilOperation, TextureFormat};

use super::Drawing;
use super::view::Output;

impl Drawing<'_> {
    /// It has a stencil only if the stage needs one.
    pub(super) fn depth_format(&self, stage: &Stage, output: Output) -> TextureFormat {
        if !stage.needs_stencil() || output == Output::Distances {
            TextureFormat::Depth32Float
        } else if self.device.handle.features().contains(wgpu::Features::DEPTH32FLOAT_STENCIL8) {
            TextureFormat::Depth32FloatStencil8
        } else {
            TextureFormat::Depth24PlusStencil8
        }
    }

    /// Whether shadow volumes may pass the far plane without being cut off.
    pub fn can_pass_far_plane(&self) -> bool {
        self.device.handle.features().contains(wgpu::Features::DEPTH_CLIP_CONTROL)
    }
}

/// How a pass starts and ends the stencil of a depth buffer, if that has one.
pub(super) fn stencil_operations(format: TextureFormat) -> Option<wgpu::Operations<u32>> {
    let (load, store) = (wgpu::LoadOp::Clear(0), wgpu::StoreOp::Discard);
    format.has_stencil_aspect().then_some(wgpu::Operations { load, store })
}

/// The depth test and the stencil of a pass with these states.
pub(super) fn depth_state(
    format: TextureFormat,
    states: States,
    duty: Duty,
) -> wgpu::DepthStencilState {
    use StencilOperation::{DecrementWrap, IncrementWrap, Keep, Zero};
    use werkbank_scene::DepthTest::{Always, Hidden, Nearer};
    let face = |compare, depth_fail_op, pass_op| StencilFaceState {
        compare,
        fail_op: Keep,
        depth_fail_op,
        pass_op,
    };
    let [front, back] = match duty {
        Duty::Whole | Duty::Light => [StencilFaceState::IGNORE; 2],
        Duty::Wipe => [face(CompareFunction::Always, Zero, Zero); 2],
        // Counting the walls behind a point is right wherever the eye is.
        Duty::Volume => {
            [DecrementWrap, IncrementWrap].map(|it| face(CompareFunction::Always, it, Keep))
        }
        Duty::Unshadowed | Duty::Cover => {
            let claim = if states.blend.is_solid() { IncrementWrap } else { Keep };
            [face(CompareFunction::Equal, Keep, claim); 2]
        }
    };
    let mask = if front == StencilFaceState::IGNORE { 0 } else { u8::MAX.into() };
    wgpu::DepthStencilState {
        format,
        depth_write_enabled: Some(states.writes_depth && duty == Duty::Whole),
        depth_compare: Some(match (duty, states.depth_test) {
            (Duty::Volume, _) => CompareFunction::Greater,
            (Duty::Wipe, _) | (_, Always) => CompareFunction::Always,
            (_, Nearer) => CompareFunction::GreaterEqual,
            (_, Hidden) => CompareFunction::Less,
        }),
        stencil: wgpu::StencilState { front, back, read_mask: mask, write_mask: mask },
        bias: Default::default(),
    }
}
