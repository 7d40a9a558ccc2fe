//! Lists of elements by number, and the name of the topology that the numbers belong to.

use std::fmt;
use std::str::FromStr;

use werkbank_mesh::Topology;

/// A set of numbers, which files write as `"3 7 10-14"`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Picked {
    /// The first and last of each run, in order, with gaps between them.
    runs: Vec<[u32; 2]>,
}

impl Picked {
    fn of_runs(mut runs: Vec<[u32; 2]>) -> Self {
        runs.sort_unstable();
        runs.dedup_by(|later, earlier| {
            let touches = later[0] <= earlier[1].saturating_add(1);
            if touches {
                earlier[1] = earlier[1].max(later[1]);
            }
            touches
        });
        Self { runs }
    }

    /// The numbers, from the least.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = u32> + Clone {
        self.runs.iter().flat_map(|&[first, last]| first..=last)
    }

    /// How many numbers there are.
    pub fn len(&self) -> usize {
        self.runs.iter().map(|[first, last]| (last - first) as usize + 1).sum()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// Whether it has a number.
    pub fn contains(&self, number: u32) -> bool {
        let run = self.runs.get(self.runs.partition_point(|run| run[1] < number));
        run.is_some_and(|run| run[0] <= number)
    }
}

impl FromIterator<u32> for Picked {
    fn from_iter<I: IntoIterator<Item = u32>>(numbers: I) -> Self {
        Self::of_runs(numbers.into_iter().map(|number| [number; 2]).collect())
    }
}

impl fmt::Display for Picked {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let words = self.runs.iter().map(|[first, last]| match last - first {
            0 => first.to_string(),
            1 => format!("{first} {last}"),
            _ => format!("{first}-{last}"),
        });
        f.write_str(&Vec::from_iter(words).join(" "))
    }
}

impl FromStr for Picked {
    /// What is wrong.
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let run = |word: &str| {
            let (first, last) = word.split_once('-').unwrap_or((word, word));
            match (first.parse::<u32>(), last.parse()) {
                (Ok(first), Ok(last)) => Ok([first.min(last), first.max(last)]),
                _ => Err(format!("`{word}` is neither a number nor a range such as `10-14`")),
            }
        };
        let words = text.split(|it: char| it.is_whitespace() || matches!(it, ',' | '\u{feff}'));
        words.filter(|it| !it.is_empty()).map(run).collect::<Result<_, _>>().map(Self::of_runs)
    }
}

/// A short name for which vertices make which faces and edges. Documents store it, so it never
/// changes.
pub fn fingerprint(topology: &Topology) -> String {
    let counts = [topology.vertex_count(), topology.edge_count(), topology.face_count()];
    let sizes = counts.into_iter().chain(topology.polygons().iter().map(<[_]>::len));
    let ends = topology.edges().map(|edge| topology.ends(edge));
    let vertices = (topology.polygons().items().iter().copied())
        .chain(ends.flat_map(|[a, b]| [a.min(b), a.max(b)]));
    let words = sizes.map(|size| size as u32).chain(vertices.map(|vertex| vertex.0));
    let words = Vec::from_iter(words.map(u32::to_le_bytes));
    blake3::hash(words.as_flattened()).to_hex()[..12].into()
}
