//! The shape of a tree and its folds, in flat tables.

use super::{Branch, Folding};

/// Turns the nodes of a tree into the rows that [`Collection::tree`](super::Collection::tree)
/// shows. Nodes are numbered in reading order, each before its children.
///
/// Folding takes time in proportion to the nodes; asking for a row takes none.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Outline {
    depths: Vec<usize>,
    unfolded: Vec<bool>,
    rows: Vec<Row>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Row {
    node: usize,
    parent: Option<usize>,
}

impl Outline {
    /// From the depth of each node and whether it is unfolded.
    pub fn new(nodes: impl IntoIterator<Item = (usize, bool)>) -> Self {
        let (depths, unfolded) = nodes.into_iter().unzip();
        let mut outline = Self { depths, unfolded, rows: Vec::new() };
        outline.find_rows();
        outline
    }

    /// How many rows no fold hides.
    pub fn row_count(&self) -> usize {
        self.rows.len()
    }

    /// The node that a row shows, and where it stands.
    ///
    /// # Panics
    /// If there is no such row.
    pub fn row(&self, row: usize) -> (usize, Branch) {
        let Row { node, parent } = self.rows[row];
        let depth = self.depths[node];
        let folding = match self.depths.get(node + 1).is_some_and(|&next| next > depth) {
            false => Folding::Leaf,
            true if self.unfolded[node] => Folding::Unfolded,
            true => Folding::Folded,
        };
        (node, Branch { depth, parent, folding })
    }

    /// Folds or unfolds a row. The folds inside it are kept.
    pub fn toggle(&mut self, row: usize) {
        if let Some(&Row { node, .. }) = self.rows.get(row) {
            self.unfolded[node] ^= true;
            self.find_rows();
        }
    }

    fn find_rows(&mut self) {
        self.rows.clear();
        // The rows and nodes from a root down to the last row.
        let mut path: Vec<(usize, usize)> = Vec::new();
        for (node, &depth) in self.depths.iter().enumerate() {
            while path.pop_if(|&mut (_, above)| self.depths[above] >= depth).is_some() {}
            if path.last().is_none_or(|&(_, parent)| self.unfolded[parent]) {
                self.rows.push(Row { node, parent: path.last().map(|&(row, _)| row) });
                path.push((self.rows.len() - 1, node));
            }
        }
    }
}
