//! What every word of every variable holds at the present line, through nested branches.
//!
//! A branch notes what it overwrites. At its end it is taken back, and each word that either side
//! changed becomes a selection between the two.

use std::collections::BTreeMap;
use std::mem::replace;

use super::line::Piece;
use super::{AssemblyError, Cause};
use crate::expression::NESTING_LIMIT;
use crate::{Int, Mask};

/// What makes an integer an address. The integer itself is only the offset, so no arithmetic can
/// lead it into another array.
#[derive(Clone, Copy)]
pub(super) struct Origin<'b> {
    /// The number of the array among those whose address is taken, or -1.
    pub target: Int<'b>,
    /// A bit for each number that `target` may have.
    pub candidates: u64,
    /// Whether `target` is the same in every element.
    pub certain: bool,
}

impl<'b> Origin<'b> {
    /// Where both are addresses, and in different arrays.
    pub fn is_apart_from(self, other: Origin<'b>) -> Mask<'b> {
        self.target.ne(other.target) & (self.target | other.target).ge(0)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Word<'b> {
    pub bits: Int<'b>,
    pub origin: Option<Origin<'b>>,
}

impl<'b> From<Int<'b>> for Word<'b> {
    fn from(bits: Int<'b>) -> Self {
        Word { bits, origin: None }
    }
}

impl<'b> Word<'b> {
    pub fn select(mask: Mask<'b>, yes: Word<'b>, no: Word<'b>) -> Word<'b> {
        let origin = match [yes.origin, no.origin] {
            [None, None] => None,
            [Some(yes), Some(no)]
                if yes.certain && no.certain && yes.candidates == no.candidates =>
            {
                Some(yes)
            }
            origins => {
                let nowhere =
                    Origin { target: yes.bits.builder().int(-1), candidates: 0, certain: false };
                let [yes, no] = origins.map(|origin| origin.unwrap_or(nowhere));
                let target = mask.select_int(yes.target, no.target);
                Some(Origin { target, candidates: yes.candidates | no.candidates, certain: false })
            }
        };
        Word { bits: mask.select_int(yes.bits, no.bits), origin }
    }
}

#[derive(Clone, Copy)]
pub(super) enum Content<'b> {
    Unset,
    /// Set on some of the ways here.
    Partly,
    Set(Word<'b>),
}

impl<'b> Content<'b> {
    pub fn select(mask: Mask<'b>, yes: Content<'b>, no: Content<'b>) -> Content<'b> {
        match (yes, no) {
            (Content::Set(yes), Content::Set(no)) => Content::Set(Word::select(mask, yes, no)),
            (Content::Unset, Content::Unset) => Content::Unset,
            _ => Content::Partly,
        }
    }
}

type Changes<'b> = BTreeMap<usize, Content<'b>>;

struct Branch<'t, 'b> {
    opening: Piece<'t>,
    mask: Mask<'b>,
    /// Where its notes begin.
    first_note: usize,
    /// What the first side did, once `else` has come.
    first_side: Option<Changes<'b>>,
}

#[derive(Default)]
pub(super) struct Workspace<'t, 'b> {
    words: Vec<Content<'b>>,
    overwritten: Vec<(usize, Content<'b>)>,
    branches: Vec<Branch<'t, 'b>>,
}

impl<'t, 'b> Workspace<'t, 'b> {
    pub fn size(&self) -> usize {
        self.words.len()
    }

    /// Adds words, and returns the place of the first.
    pub fn reserve(&mut self, words: usize, content: Content<'b>) -> usize {
        self.words.resize(self.words.len() + words, content);
        self.words.len() - words
    }

    pub fn get(&self, place: usize) -> Content<'b> {
        self.words[place]
    }

    pub fn set(&mut self, place: usize, content: Content<'b>) {
        let before = replace(&mut self.words[place], content);
        if !self.branches.is_empty() {
            self.overwritten.push((place, before));
        }
    }

    pub fn open(&mut self, opening: Piece<'t>, mask: Mask<'b>) -> Result<(), AssemblyError> {
        if self.branches.len() == NESTING_LIMIT {
            return Err(opening.fault(Cause::TooDeep));
        }
        let first_note = self.overwritten.len();
        self.branches.push(Branch { opening, mask, first_note, first_side: None });
        Ok(())
    }

    pub fn turn(&mut self, word: Piece<'t>) -> Result<(), AssemblyError> {
        let branch = self.branches.pop().ok_or_else(|| word.fault(Cause::NoIf("else")))?;
        if branch.first_side.is_some() {
            return Err(word.fault(Cause::SecondElse));
        }
        let first_side = Some(self.take_back(branch.first_note));
        self.branches.push(Branch { first_side, ..branch });
        Ok(())
    }

    pub fn close(&mut self, word: Piece<'t>) -> Result<(), AssemblyError> {
        let branch = self.branches.pop().ok_or_else(|| word.fault(Cause::NoIf("endif")))?;
        let last_side = self.take_back(branch.first_note);
        let (yes, mut no) = match branch.first_side {
            Some(first_side) => (first_side, last_side),
            None => (last_side, Changes::new()),
        };
        for (place, yes) in yes {
            let no = no.remove(&place).unwrap_or(self.words[place]);
            self.set(place, Content::select(branch.mask, yes, no));
        }
        for (place, no) in no {
            self.set(place, Content::select(branch.mask, self.words[place], no));
        }
        Ok(())
    }

    pub fn check_closed(&self) -> Result<(), AssemblyError> {
        self.branches.last().map_or(Ok(()), |branch| Err(branch.opening.fault(Cause::OpenIf)))
    }

    fn take_back(&mut self, first_note: usize) -> Changes<'b> {
        let mut changes = Changes::new();
        for (place, before) in self.overwritten.drain(first_note..).rev() {
            let after = replace(&mut self.words[place], before);
            changes.entry(place).or_insert(after);
        }
        changes
    }
}
