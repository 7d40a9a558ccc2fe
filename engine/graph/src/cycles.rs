//! Finds cycles among operators and among documents, without recursion.

/// Numbers the strongly connected components of a graph, given each vertex's successors.
/// An edge lies on a cycle exactly if its two ends get the same number.
pub(crate) fn components(successors: &[Vec<usize>]) -> Vec<usize> {
    const NONE: usize = usize::MAX;
    let mut order = vec![NONE; successors.len()];
    let mut component = vec![NONE; successors.len()];
    // Gabow's method: the vertices without a component yet, and where runs of them may still merge.
    let (mut open, mut boundaries) = (Vec::new(), Vec::new());
    let mut path = Vec::new();
    for start in 0..successors.len() {
        if order[start] == NONE {
            path.push((start, 0));
        }
        while let Some((vertex, edge)) = path.pop() {
            if edge == 0 {
                order[vertex] = open.len();
                boundaries.push(open.len());
                open.push(vertex);
            }
            let Some(&next) = successors[vertex].get(edge) else {
                if boundaries.pop_if(|boundary| *boundary == order[vertex]).is_some() {
                    open.drain(order[vertex]..).for_each(|member| component[member] = vertex);
                }
                continue;
            };
            path.push((vertex, edge + 1));
            if order[next] == NONE {
                path.push((next, 0));
            } else if component[next] == NONE {
                while boundaries.pop_if(|boundary| *boundary > order[next]).is_some() {}
            }
        }
    }
    component
}
