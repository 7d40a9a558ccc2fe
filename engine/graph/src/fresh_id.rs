//! Ids for new operators, chosen so that two branches seldom insert at one place in a file.

use std::ops::Range;

use rustc_hash::FxHashSet;
use werkbank_document::{Table, Value};

use crate::{Graph, OPERATOR_LIMIT, Refusal};

/// Digits and letters that are not mistaken for each other, in the order in which they sort.
const CHARACTERS: &[u8; 32] = b"23456789abcdefghijkmnpqrstuvwxyz";
/// The numbers of all ids of four characters that begin with a letter.
const NUMBERS: Range<u32> = 8 << 15..32 << 15;

impl Graph {
    pub(crate) fn ids(&self) -> FxHashSet<String> {
        self.nodes.iter().map(|node| node.id.to_string()).collect()
    }

    pub(crate) fn fresh_id(&self, random: &mut dyn FnMut() -> u64) -> Result<String, Refusal> {
        Ok(self.fresh_ids(1, random)?.remove(0))
    }

    /// Every gap between the ids that are there is equally likely. Were every id equally likely,
    /// most would fall into the few wide gaps, and meet there twice as often.
    pub(crate) fn fresh_ids(
        &self,
        count: usize,
        random: &mut dyn FnMut() -> u64,
    ) -> Result<Vec<String>, Refusal> {
        let operators = self.document().root().get("op").and_then(Value::as_table);
        if operators.map_or(0, Table::len) + count > OPERATOR_LIMIT {
            return Err(Refusal::Full);
        }
        let (mut gaps, mut start) = (Vec::new(), NUMBERS.start);
        for id in self.nodes.iter().map(|node| node.id.as_bytes()) {
            let end = first_not_before(id);
            gaps.push(start..end);
            start = end + u32::from(end < NUMBERS.end && spell(end) == id);
        }
        gaps.push(start..NUMBERS.end);
        // There are more ids than a document may have operators, so some gap has room.
        gaps.retain(|gap| !gap.is_empty());
        let take = |_| {
            let bits = random();
            let gap = gaps.swap_remove((bits % gaps.len() as u64) as usize);
            // The middle half, which leaves room on both sides.
            let length = gap.end - gap.start;
            let number = gap.start + length / 4 + (bits >> 32) as u32 % length.div_ceil(2);
            let rest = [gap.start..number, number + 1..gap.end];
            gaps.extend(rest.into_iter().filter(|gap| !gap.is_empty()));
            spell(number).map(char::from).iter().collect()
        };
        Ok((0..count).map(take).collect())
    }
}

fn spell(number: u32) -> [u8; 4] {
    [15, 10, 5, 0].map(|shift| CHARACTERS[(number >> shift & 31) as usize])
}

/// The number of the first id that does not sort before `id`.
fn first_not_before(id: &[u8]) -> u32 {
    let Range { mut start, mut end } = NUMBERS;
    while start < end {
        let middle = start.midpoint(end);
        if spell(middle).as_slice() < id { start = middle + 1 } else { end = middle }
    }
    start
}

/// `wish`, with a number if it is taken. The result is taken from now on.
pub(crate) fn unused(wish: &str, taken: &mut FxHashSet<String>) -> String {
    let mut name = wish.to_owned();
    for number in 2.. {
        if taken.insert(name.clone()) {
            break;
        }
        name = format!("{wish}-{number}");
    }
    name
}
