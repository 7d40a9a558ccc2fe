//! Many short lists in one array.

use std::ops::Range;

/// Lists that are numbered from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Groups<T> {
    /// One more than there are groups.
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for Groups<T> {
    fn default() -> Self {
        Self::with_capacity(0, 0)
    }
}

impl<T> Groups<T> {
    /// No lists yet, and room for some.
    pub fn with_capacity(groups: usize, items: usize) -> Self {
        let mut starts = Vec::with_capacity(groups + 1);
        starts.push(0);
        Self { starts, items: Vec::with_capacity(items) }
    }

    /// Sorts items into `count` groups by the number that comes with each. They keep their order.
    pub fn sorted(count: usize, items: impl Iterator<Item = (usize, T)> + Clone) -> Self
    where
        T: Copy + Default,
    {
        // Each count is stored two places on, so that filling leaves the starts behind.
        let mut starts = vec![0_u32; count + 2];
        items.clone().for_each(|(group, _)| starts[group + 2] += 1);
        let mut total = 0;
        for start in &mut starts {
            total += *start;
            *start = total;
        }
        let mut sorted = vec![T::default(); total as usize];
        items.for_each(|(group, item)| {
            let next = &mut starts[group + 1];
            sorted[*next as usize] = item;
            *next += 1;
        });
        starts.pop();
        Self { starts, items: sorted }
    }

    /// Adds a list.
    #[inline]
    pub fn push(&mut self, items: impl IntoIterator<Item = T>) {
        self.items.extend(items);
        self.starts.push(self.items.len() as u32);
    }

    /// How many lists there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.starts.len() - 1
    }

    /// Whether there is no list.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Where a list lies in [`Self::items`].
    #[inline]
    pub fn range(&self, group: usize) -> Range<usize> {
        self.starts[group] as usize..self.starts[group + 1] as usize
    }

    /// One list.
    #[inline]
    pub fn get(&self, group: usize) -> &[T] {
        &self.items[self.range(group)]
    }

    /// Every list.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &[T]> + Clone {
        self.starts.windows(2).map(|ends| &self.items[ends[0] as usize..ends[1] as usize])
    }

    /// The items of all lists, one after the other.
    #[inline]
    pub fn items(&self) -> &[T] {
        &self.items
    }

    pub(crate) fn starts(&self) -> &[u32] {
        &self.starts
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> usize {
        size_of_val(&self.starts[..]) + size_of_val(&self.items[..])
    }
}

impl<T, List: IntoIterator<Item = T>> FromIterator<List> for Groups<T> {
    fn from_iter<I: IntoIterator<Item = List>>(lists: I) -> Self {
        let mut groups = Self::default();
        lists.into_iter().for_each(|list| groups.push(list));
        groups
    }
}
