//! Users' names as words, which can be part of a file's name or of a line in an OBJ.

use rustc_hash::FxHashMap;

/// The most letters of a name that a word keeps.
const LETTERS: usize = 48;

/// The text with `_` for all but letters, digits, `-` and dots.
pub(super) fn plain(text: &str) -> String {
    let is_kept = |at: usize, it: char| it.is_alphanumeric() || (at > 0 && "-.".contains(it));
    text.char_indices().map(|(at, it)| if is_kept(at, it) { it } else { '_' }).collect()
}

/// Gives words that differ, even on a file system that ignores case.
#[derive(Default)]
pub(super) struct Words {
    /// Each that is taken, with the last number that was put after it.
    taken: FxHashMap<String, usize>,
}

impl Words {
    pub fn add(&mut self, name: &str) -> String {
        let base = String::from_iter(plain(name).chars().take(LETTERS));
        let mut number = self.taken.get(&base.to_lowercase()).copied().unwrap_or(1);
        let mut word = base.clone();
        while self.taken.contains_key(&word.to_lowercase()) {
            number += 1;
            word = format!("{base}_{number}");
        }
        self.taken.insert(word.to_lowercase(), 1);
        self.taken.insert(base.to_lowercase(), number);
        word
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_plain_and_all_differ() {
        let pieces = ["a", "A", "_2", " ", "\n", "\\", "/", "#", ".", "-", "石", "\u{2028}"];
        let (mut random, mut words) = (fastrand::Rng::with_seed(8), Words::default());
        let mut seen = std::collections::HashSet::new();
        for _ in 0..3000 {
            let name = String::from_iter((0..random.u8(1..5)).flat_map(|_| random.choice(pieces)));
            let word = words.add(&name);
            assert!(word.chars().all(|it| it.is_alphanumeric() || "_-.".contains(it)), "{word}");
            assert!(!word.starts_with(['.', '-']) && seen.insert(word.to_lowercase()), "{word}");
        }
    }
}
