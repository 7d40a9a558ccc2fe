//! Boxes along the axes, and which of them overlap.

use werkbank_mesh::box_around;
use werkbank_mesh::glam::Vec3;

/// The least and the greatest corner.
pub(super) type Bounds = [Vec3; 2];

/// The axis along which boxes are spread the most, and their numbers in the order along it.
pub(super) fn lined_up(boxes: &[Bounds]) -> (usize, Vec<usize>) {
    let [low, high] = box_around(boxes.iter().map(|it| it[0]));
    let (axis, mut order) = ((high - low).max_position(), Vec::from_iter(0..boxes.len()));
    order.sort_by(|&a, &b| boxes[a][0][axis].total_cmp(&boxes[b][0][axis]));
    (axis, order)
}

/// Each two boxes that touch or overlap, once.
pub(super) fn overlaps(boxes: &[Bounds]) -> impl Iterator<Item = [usize; 2]> {
    let (axis, order) = lined_up(boxes);
    (0..boxes.len()).flat_map(move |at| {
        let (one, [low, high]) = (order[at], boxes[order[at]]);
        let near = order[at + 1..].iter().take_while(|&&it| boxes[it][0][axis] <= high[axis]);
        let meets = |it: &&usize| (boxes[**it][0].cmple(high) & boxes[**it][1].cmpge(low)).all();
        Vec::from_iter(near.filter(meets).map(|&other| [one, other]))
    })
}
