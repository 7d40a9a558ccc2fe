//! The arrays that shadow maps are drawn into. Each layer is kept by what it shows.

use werkbank_graph::Key;

use super::layered::Layered;

/// The most arrays of one shape. Further cameras of a frame take turns with the last.
const MOST_ALIKE: usize = 4;

pub(super) struct ShadowArray {
    shape: Layered,
    pub whole: wgpu::TextureView,
    /// What each layer shows, once that has been handed to the device.
    pub shown: Vec<Option<Key>>,
    pub last_use: u64,
}

/// The number of the array in which to have these layers: one that has them all, or else the one
/// with the most of them that this frame has not used yet.
pub(super) fn array_for(
    arrays: &mut Vec<ShadowArray>,
    (shape, layers): (Layered, &[Key]),
    (device, frame): (&wgpu::Device, u64),
) -> usize {
    let lacking = |it: &ShadowArray| {
        it.shown.iter().zip(layers).filter(|(shown, key)| shown.as_ref() != Some(key)).count()
    };
    let alike = Vec::from_iter((0..arrays.len()).filter(|&at| arrays[at].shape == shape));
    let free = alike.iter().filter(|&&at| arrays[at].last_use < frame || lacking(&arrays[at]) == 0);
    let best = free.min_by_key(|&&at| lacking(&arrays[at])).or(alike.get(MOST_ALIKE - 1));
    let number = best.copied().unwrap_or_else(|| {
        let (whole, shown) = (shape.create(device), vec![None; layers.len()]);
        arrays.push(ShadowArray { shape, whole, shown, last_use: frame });
        arrays.len() - 1
    });
    arrays[number].last_use = frame;
    number
}
