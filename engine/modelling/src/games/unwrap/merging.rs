//! Joins small islands to their neighbours.

use std::collections::{BTreeMap, BTreeSet};

use werkbank_graph::{Context, Failure};
use werkbank_mesh::FaceId;

use super::Layout;
use super::chart::Chart;
use super::flatten;

/// An island is small below this share of the whole surface.
const SMALL: f64 = 0.04;

/// How many of its neighbours an island tries.
const TRIES: usize = 3;

/// How many corners all attempts together may lay flat, besides twice those of the mesh.
const EFFORT: usize = 150_000;

impl Layout<'_> {
    /// The smallest goes first, to the neighbour with which it has the longest border.
    pub(super) fn merge_small(&mut self, context: &Context) -> Result<(), Failure> {
        let (surface, topology) = (self.surface, self.surface.mesh.topology());
        let area =
            |faces: &[FaceId]| faces.iter().map(|&it| surface.areas[it].length()).sum::<f64>();
        let mut areas = Vec::from_iter(self.islands.iter().map(|faces| area(faces)));
        let small = SMALL * areas.iter().sum::<f64>();
        let mut places = vec![[0; 2]; topology.face_count()];
        let number = |places: &mut [[u32; 2]], faces: &[FaceId], island: usize| {
            faces.iter().zip(0..).for_each(|(&face, at)| places[face] = [island as u32, at]);
        };
        self.islands.iter().enumerate().for_each(|(at, faces)| number(&mut places, faces, at));
        // Areas are not negative, so their bits are in their order.
        let mut waiting = BTreeSet::from_iter(areas.iter().map(|it| it.to_bits()).zip(0..));
        let mut effort = EFFORT + 2 * topology.corner_count();
        while let Some((_, own)) = waiting.pop_first().filter(|it| areas[it.1] < small) {
            for other in self.neighbours(own, &places).into_iter().take(TRIES) {
                context.check()?;
                let count = |it: &FaceId| topology.face_edges(*it).len();
                let both = [&self.islands[other][..], &self.islands[own]].concat();
                let Some(left) = effort.checked_sub(both.iter().map(count).sum()) else {
                    waiting.clear();
                    break;
                };
                effort = left;
                number(&mut places, &both, other);
                let Some(flat) = flatten::flat(&Chart::new(surface, &both, &places), self.stretch)
                else {
                    number(&mut places, &self.islands[own], own);
                    continue;
                };
                self.place(&both, flat);
                (self.islands[other], self.islands[own]) = (both, Vec::new());
                waiting.remove(&(areas[other].to_bits(), other));
                areas[other] += areas[own];
                waiting.insert((areas[other].to_bits(), other));
                break;
            }
        }
        self.islands.retain(|faces| !faces.is_empty());
        Ok(())
    }

    /// The islands beside one, by the length of their border with it.
    fn neighbours(&self, island: usize, places: &[[u32; 2]]) -> Vec<usize> {
        let (surface, topology) = (self.surface, self.surface.mesh.topology());
        let mut borders = BTreeMap::new();
        for corner in self.islands[island].iter().flat_map(|&face| topology.corners(face)) {
            if let Some(across) = surface.across[corner] {
                *borders.entry(places[topology.face(across)][0] as usize).or_insert(0.0) +=
                    surface.position(corner).distance(surface.position(across));
            }
        }
        borders.remove(&island);
        let mut borders: Vec<(usize, f64)> = borders.into_iter().collect();
        borders.sort_by(|a, b| b.1.total_cmp(&a.1));
        borders.into_iter().map(|it| it.0).collect()
    }
}
