//! Operators that write something lasting on what is selected.

use werkbank_graph::{Context, Failure, Marking, Operator, operator};
use werkbank_mesh::{FULL_CREASE, Mark, Mesh};

use super::remarked;

operator! {
    /// Writes a number or switches on faces, edges and vertices, for the `on` of later operators.
    ///
    /// An element has one number, which this replaces, and any of the switches, to which this adds.
    PutMark = "mesh.mark", (source: Mesh) -> Mesh {
        /// A number from 1 to 255, switches from `A` to `G`, or both.
        mark: Marking = Marking { switches: 2, ..Marking::ALL };
        /// Whether the mark is taken away instead. Of `all`, only the selection is left.
        clear: bool = false;
        /// The elements that are marked.
        on: Marking = Marking::SELECTED;
    }
}

impl PutMark {
    fn written_on(&self, old: Mark) -> Mark {
        let Marking { number, switches, .. } = self.mark;
        if !old.matches(self.on) {
            old
        } else if !self.clear {
            let number = if number == 0 { old.number } else { number };
            Mark { number, switches: old.switches | switches }
        } else if self.mark == Marking::ALL {
            Mark::default().with_selection(old.is_selected())
        } else {
            let number = if number == old.number { 0 } else { old.number };
            Mark { number, switches: old.switches & !switches }
        }
    }
}

impl Operator for PutMark {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        remarked(source, ("mark", self.mark, self.clear, self.on), context, |it| {
            for marks in [&mut it.face_marks, &mut it.edge_marks, &mut it.vertex_marks] {
                *marks = marks.iter().map(|&old| self.written_on(old)).collect();
            }
            Ok(())
        })
    }

    fn summary(&self) -> String {
        format!("{}{}", if self.clear { "clear " } else { "" }, self.mark)
    }
}

operator! {
    /// Keeps edges sharp through a later subdivision.
    Crease = "mesh.crease", (source: Mesh) -> Mesh {
        /// For how many levels. Fewer give a tight rounding, 10 lasts for ever, and 0 is no crease.
        sharpness: f32 = FULL_CREASE, limit 0.0..=10.0;
        /// The edges that are creased.
        on: Marking = Marking::SELECTED;
    }
}

impl Operator for Crease {
    fn evaluate(&self, source: Mesh, context: &Context) -> Result<Mesh, Failure> {
        let Self { sharpness, on } = *self;
        remarked(source, ("crease", sharpness.to_bits(), on), context, |structure| {
            let edges = structure.edge_marks.iter().zip(structure.creases.iter());
            let creases = edges.map(|(mark, &old)| if mark.matches(on) { sharpness } else { old });
            structure.creases = creases.collect();
            Ok(())
        })
    }

    fn summary(&self) -> String {
        self.sharpness.to_string()
    }
}
