//! Selects by hand.

use werkbank_graph::{Context, Failure, Operator, Text, operator};
use werkbank_mesh::{Element, Mesh, Structure};

use super::{Picked, SelectMode, fingerprint, remarked};

operator! {
    /// Selects the faces, edges or vertices that were clicked in the 3D view.
    ///
    /// They stay picked while the operators above only move vertices. If those make other faces, it
    /// is an error until you pick again.
    Pick = "mesh.pick", (source: Mesh) -> Mesh {
        /// The kind that the numbers count.
        element: Element = Element::Faces;
        /// Numbers from 0 and ranges, such as `3 7 10-14`.
        picked: Text = "".into();
        /// The fingerprint of the mesh that they were picked on. If it is empty, any mesh will do.
        topology: Text = "".into();
        /// What becomes of the selection so far.
        mode: SelectMode = SelectMode::Replace;
    }
}

impl Pick {
    fn select(&self, structure: &mut Structure) -> Result<(), Failure> {
        let refuse = |cause: String| Failure::parameter("picked", cause);
        let picked: Picked = self.picked.parse().map_err(refuse)?;
        let (name, count) = (self.element.name(), structure.marks(self.element).len());
        if let Some(last) = picked.iter().next_back() {
            let expected = self.topology.trim();
            if !expected.is_empty() && expected != fingerprint(&structure.topology) {
                return Err(refuse(format!(
                    "the topology above has changed since these {name} were picked: pick them again"
                )));
            }
            if last as usize >= count {
                return Err(refuse(format!(
                    "it names number {last}, and the mesh has {count} {name}, counted from 0"
                )));
            }
        }
        let mut found = vec![false; count];
        picked.iter().for_each(|number| found[number as usize] = true);
        self.mode.apply(structure, self.element, found);
        Ok(())
    }
}

impl Operator for Pick {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let settings = ("pick", self.element, &self.picked, &self.topology, self.mode);
        remarked(source, settings, context, |structure| self.select(structure))
    }

    fn summary(&self) -> String {
        let count = self.picked.parse().map_or(0, |picked: Picked| picked.len());
        let name = match (count, self.element) {
            (1, Element::Faces) => "face",
            (1, Element::Edges) => "edge",
            (1, Element::Vertices) => "vertex",
            _ => self.element.name(),
        };
        self.mode.summary(&format!("{count} {name}"))
    }
}
