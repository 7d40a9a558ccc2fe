//! Runs a program whose rows and columns were [split off](crate::passes::rows).

use crate::Backend;
use crate::kernel::{Loop, Run};
use crate::passes::rows::{Split, Varies};
use crate::program::Signature;

/// The elements that are computed in one go. With more, the further inputs leave the first-level
/// cache; with fewer, the fixed cost of a run shows.
const STRIP: usize = 1024;

pub(crate) struct Grid {
    columns: Loop,
    rows: Loop,
    pub rest: Loop,
    sources: Vec<Varies>,
}

impl Grid {
    pub fn new(split: Split, signature: Signature, backend: Backend) -> Grid {
        let Split { columns, rows, rest, sources } = split;
        let part = |nodes: &[_], wanted: Varies| {
            let outputs = sources.iter().filter(|&&source| source == wanted).count();
            Loop::new(nodes, Signature { inputs: 0, outputs, ..signature }, backend)
        };
        let inputs = signature.inputs + sources.len();
        Grid {
            columns: part(&columns, Varies::ByColumn),
            rows: part(&rows, Varies::ByRow),
            rest: Loop::new(&rest, Signature { inputs, ..signature }, backend),
            sources,
        }
    }

    /// The length of the run is a multiple of the width, and not 0.
    pub fn run(&self, width: usize, uniforms: &[u32], run: Run<'_, '_>) {
        let Run { length, inputs, buffers, outputs } = run;
        let height = length / width;
        let planes_of = |part: &Loop, length: usize| {
            let mut planes = vec![0.0; part.signature.outputs * length];
            let outputs = &mut planes.chunks_mut(length).collect::<Vec<_>>();
            part.run(&part.pool(uniforms, buffers), Run { length, inputs: &[], buffers, outputs });
            planes
        };
        let (by_column, by_row) = (planes_of(&self.columns, width), planes_of(&self.rows, height));

        let strip_rows = (STRIP / width).clamp(1, height);
        let strip = strip_rows * width;
        let mut planes = Vec::with_capacity(self.sources.len() * strip);
        let mut columns = by_column.chunks(width);
        for &source in &self.sources {
            if source == Varies::ByColumn {
                let row = columns.next().expect("each source has its output");
                (0..strip_rows).for_each(|_| planes.extend_from_slice(row));
            } else {
                planes.resize(planes.len() + strip, 0.0);
            }
        }

        let pool = self.rest.pool(uniforms, buffers);
        for start in (0..length).step_by(strip) {
            let mut rows = by_row.chunks(height).map(|values| &values[start / width..]);
            for (plane, source) in planes.chunks_mut(strip).zip(&self.sources) {
                match source {
                    Varies::ByRow => {
                        let values = rows.next().expect("each source has its output");
                        plane.chunks_mut(width).zip(values).for_each(|(row, &it)| row.fill(it));
                    }
                    Varies::ByElement => {
                        (start..).zip(plane).for_each(|(at, it)| *it = f32::from_bits(at as u32));
                    }
                    Varies::Never | Varies::ByColumn => {}
                }
            }
            let length = strip.min(length - start);
            let given = inputs.iter().map(|input| &input[start..][..length]);
            let further = planes.chunks(strip).map(|plane| &plane[..length]);
            let inputs = &given.chain(further).collect::<Vec<_>>();
            let outputs = outputs.iter_mut().map(|output| &mut output[start..][..length]);
            let outputs = &mut outputs.collect::<Vec<_>>();
            self.rest.run(&pool, Run { length, inputs, buffers, outputs });
        }
    }
}
