//! Packs any number of islands by their boxes, in rows.

use werkbank_graph::{Context, Failure};
use werkbank_mesh::glam::{DAffine2, DVec2};

use super::island::Island;

/// The greatest scale at which the rows fit, and what takes each island to its place.
pub(super) fn arranged(
    islands: &[Island],
    margin: f64,
    context: &Context,
) -> Result<(f64, Vec<DAffine2>), Failure> {
    let mut boxes = Vec::from_iter(islands.iter().map(|island| island.size).enumerate());
    boxes.sort_by(|a, b| b.1.y.total_cmp(&a.1.y));
    let mut corners = vec![DVec2::ZERO; islands.len()];
    let mut fits = |scale: f64| {
        let (mut at, mut bottom) = (DVec2::ZERO, 0.0_f64);
        for &(island, size) in &boxes {
            let size = size * scale + margin;
            if at.x + size.x > 1.0 {
                at = DVec2::new(0.0, bottom);
            }
            corners[island] = at + margin / 2.0;
            (at.x, bottom) = (at.x + size.x, bottom.max(at.y + size.y));
        }
        bottom <= 1.0
    };
    let longest = islands.iter().map(|island| island.size.max_element()).fold(1e-30, f64::max);
    let (mut scale, mut too_large) = (0.0, (1.0 - margin) / longest);
    for _ in 0..24 {
        context.check()?;
        let middle = f64::midpoint(scale, too_large);
        *(if fits(middle) { &mut scale } else { &mut too_large }) = middle;
    }
    fits(scale);
    let place = |at| DAffine2::from_scale_angle_translation(DVec2::splat(scale), 0.0, at);
    Ok((scale, corners.into_iter().map(place).collect()))
}
