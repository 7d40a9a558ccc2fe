//! Sets that are joined two at a time.

/// The numbers below a count, each in one set.
#[derive(Clone, Debug)]
pub struct Unions {
    /// No parent is greater than its child.
    parents: Vec<u32>,
}

impl Unions {
    /// Every number in a set of its own.
    pub fn new(count: usize) -> Self {
        Self { parents: (0..count as u32).collect() }
    }

    /// The least number of a set.
    pub fn least(&mut self, mut member: usize) -> usize {
        while self.parents[member] as usize != member {
            self.parents[member] = self.parents[self.parents[member] as usize];
            member = self.parents[member] as usize;
        }
        member
    }

    /// Makes one set of two.
    pub fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.least(a), self.least(b));
        self.parents[a.max(b)] = a.min(b) as u32;
    }

    /// The set of each number, and how many there are. Sets are in the order of their least numbers.
    pub fn numbered(self) -> (Vec<u32>, usize) {
        let (mut sets, mut count) = (self.parents, 0);
        for member in 0..sets.len() {
            let parent = sets[member] as usize;
            sets[member] = if parent == member { count } else { sets[parent] };
            count += u32::from(parent == member);
        }
        (sets, count as usize)
    }
}
