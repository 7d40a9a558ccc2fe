//! Orders triangles so that a graphics card shades each vertex as seldom as it can.
//!
//! This is Tipsify, by Sander, Nehab and Barczak. It takes linear time.

use crate::Groups;

/// The vertices that a card is taken to remember.
const CACHE: u32 = 16;

/// The positions in `triangles`, in a better order.
pub(super) fn order(triangles: &[[u32; 3]], vertex_count: usize) -> Vec<u32> {
    let uses = triangles.as_flattened().iter().enumerate();
    let users = Groups::sorted(vertex_count, uses.map(|(at, &it)| (it as usize, (at / 3) as u32)));
    let mut unused = Vec::from_iter(users.iter().map(|it| it.len() as u32));
    let (mut cached_at, mut clock) = (vec![0; vertex_count], CACHE + 1);
    let (mut is_emitted, mut order) = (vec![false; triangles.len()], Vec::new());
    let (mut recent, mut untouched, mut hub) = (Vec::new(), 0..vertex_count, None);
    loop {
        let next = hub.or_else(|| {
            std::iter::from_fn(|| recent.pop()).chain(&mut untouched).find(|&it| unused[it] > 0)
        });
        let Some(center) = next else { return order };
        let fan_start = recent.len();
        for &triangle in users.get(center) {
            if std::mem::replace(&mut is_emitted[triangle as usize], true) {
                continue;
            }
            order.push(triangle);
            for vertex in triangles[triangle as usize].map(|it| it as usize) {
                recent.push(vertex);
                unused[vertex] -= 1;
                if clock - cached_at[vertex] > CACHE {
                    cached_at[vertex] = clock;
                    clock += 1;
                }
            }
        }
        // The oldest neighbour that will still be cached when its own fan is done.
        let worth = |&vertex: &usize| {
            let age = clock - cached_at[vertex];
            if age + 2 * unused[vertex] <= CACHE { age } else { 0 }
        };
        hub = recent[fan_start..]
            .iter()
            .rev()
            .copied()
            .filter(|&it| unused[it] > 0)
            .max_by_key(worth);
    }
}
