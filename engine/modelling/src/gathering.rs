//! Joins triangles into as few polygons as come easily.

use werkbank_mesh::Groups;

/// Polygons that cover `count` triangles and visit no vertex twice, as the sides that are left.
///
/// Triangle `t` has the sides `3t` to `3t + 2`, and `start` gives the vertex that each begins at.
/// `across` gives the side that runs against one, if the two triangles may be joined. A polygon
/// that is not sound stays triangles.
pub(crate) fn gather(
    count: usize,
    vertex_count: usize,
    start: impl Fn(usize) -> usize,
    across: impl Fn(usize) -> Option<usize>,
    is_sound: impl Fn(&[u32]) -> bool,
) -> Groups<u32> {
    let after = |side: usize| side - side % 3 + (side + 1) % 3;
    let mut polygons = Groups::with_capacity(count, 3 * count);
    let (mut is_taken, mut last_users) = (vec![false; count], vec![u32::MAX; vertex_count]);
    let (mut waiting, mut outline, mut members) = (Vec::new(), Vec::new(), Vec::new());
    for seed in 0..count {
        if std::mem::replace(&mut is_taken[seed], true) {
            continue;
        }
        members.push(seed as u32);
        waiting.extend([3 * seed + 2, 3 * seed + 1, 3 * seed]);
        waiting.iter().for_each(|&side| last_users[start(side)] = seed as u32);
        while let Some(side) = waiting.pop() {
            let tip = |other: usize| start(after(after(other)));
            let is_new = |&it: &usize| !is_taken[it / 3] && last_users[tip(it)] != seed as u32;
            if let Some(other) = across(side).filter(is_new) {
                (is_taken[other / 3], last_users[tip(other)]) = (true, seed as u32);
                members.push(other as u32 / 3);
                waiting.extend([after(after(other)), after(other)]);
            } else {
                outline.push(side as u32);
            }
        }
        if is_sound(&outline) {
            polygons.push(outline.iter().copied());
        } else {
            members.iter().for_each(|it| polygons.push(3 * it..3 * it + 3));
        }
        outline.clear();
        members.clear();
    }
    polygons
}
