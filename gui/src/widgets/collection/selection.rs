//! Which entries of a collection are chosen.

use std::ops::Range;

/// The chosen entries, by position, and the current one, where the keys go on from.
///
/// Neighbours are kept as one range, so selecting ten million costs what one does.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Selection {
    /// In order; none is empty and no two touch.
    ranges: Vec<Range<usize>>,
    current: Option<usize>,
    /// The fixed end of a range made with Shift.
    anchor: Option<usize>,
}

impl Selection {
    /// One entry, which is also the current one.
    pub fn single(position: usize) -> Self {
        Self::default().toggled(position)
    }

    /// The entry that the keys go on from. It need not be chosen.
    pub fn current(&self) -> Option<usize> {
        self.current
    }

    /// Whether the entry at `position` is chosen.
    pub fn contains(&self, position: usize) -> bool {
        let next = self.ranges.partition_point(|range| range.end <= position);
        self.ranges.get(next).is_some_and(|range| range.contains(&position))
    }

    /// The chosen positions, in order.
    pub fn ranges(&self) -> &[Range<usize>] {
        &self.ranges
    }

    /// How many are chosen.
    pub fn len(&self) -> usize {
        self.ranges.iter().map(Range::len).sum()
    }

    /// Whether none is chosen.
    pub fn is_empty(&self) -> bool {
        self.ranges.is_empty()
    }

    /// The same with `range` chosen too.
    #[must_use]
    pub fn with(mut self, range: Range<usize>) -> Self {
        if !range.is_empty() {
            let first = self.ranges.partition_point(|it| it.end < range.start);
            let touched = first..self.ranges.partition_point(|it| it.start <= range.end);
            let merged = (self.ranges[touched.clone()].iter())
                .fold(range, |all, it| all.start.min(it.start)..all.end.max(it.end));
            self.ranges.splice(touched, [merged]);
        }
        self
    }

    /// The same with nothing chosen in `range`.
    #[must_use]
    pub fn without(self, range: Range<usize>) -> Self {
        if range.is_empty() {
            return self;
        }
        let rests = (self.ranges.iter())
            .flat_map(|it| [it.start..it.end.min(range.start), it.start.max(range.end)..it.end]);
        Self { ranges: rests.filter(|rest| !rest.is_empty()).collect(), ..self }
    }

    /// What is left of it in a collection of `count` entries.
    #[must_use]
    pub fn within(self, count: usize) -> Self {
        let [current, anchor] = [self.current, self.anchor].map(|it| it.filter(|&it| it < count));
        Self { current, anchor, ..self.without(count..usize::MAX) }
    }

    pub(super) fn toggled(self, position: usize) -> Self {
        let one = position..position.saturating_add(1);
        let toggled = if self.contains(position) { self.without(one) } else { self.with(one) };
        Self { current: Some(position), anchor: Some(position), ..toggled }
    }

    /// Also chooses all from the anchor to `position`.
    pub(super) fn extended(self, position: usize) -> Self {
        let anchor = self.anchor.unwrap_or(position);
        let range = anchor.min(position)..anchor.max(position) + 1;
        Self { current: Some(position), anchor: Some(anchor), ..self.with(range) }
    }

    pub(super) fn moved(self, position: usize) -> Self {
        Self { current: Some(position), ..self }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn ranges_agree_with_one_flag_per_entry(
            steps in prop::collection::vec((any::<bool>(), 0..40_usize, 0..40_usize), 0..20)
        ) {
            let (mut selection, mut flags) = (Selection::default(), [false; 40]);
            for (adds, start, end) in steps {
                selection =
                    if adds { selection.with(start..end) } else { selection.without(start..end) };
                (start..end).for_each(|at| flags[at] = adds);
                prop_assert_eq!(std::array::from_fn(|at| selection.contains(at)), flags);
                prop_assert_eq!(selection.len(), flags.iter().filter(|&&it| it).count());
                prop_assert!(selection.ranges().is_sorted_by(|a, b| a.end < b.start));
            }
        }
    }
}
