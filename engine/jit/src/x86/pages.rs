//! Executable memory. A page is writable first and executable afterwards, never both.

#![allow(unsafe_code)]

use std::sync::{Arc, Mutex, PoisonError};

use memmap2::{MmapOptions, MmapRaw};
use region::Protection;

/// Mapping costs more than compiling a short program, and little more for many pages than for one.
/// A batch lasts as long as any of its kernels, so it stays small.
const BATCH: usize = 64 << 10;

/// Whole pages of a batch, which hold one piece of code and never change.
pub(super) struct Pages {
    batch: Arc<MmapRaw>,
    offset: usize,
}

impl Pages {
    /// Gives nothing where the system grants no executable memory.
    pub fn holding(code: &[u8]) -> Option<Pages> {
        let length = code.len().next_multiple_of(region::page::size());
        let pages = Pages::unused(length)?;
        // SAFETY: These `length` bytes are whole pages, still writable, and given to no one else.
        unsafe {
            let start = pages.batch.as_mut_ptr().add(pages.offset);
            start.copy_from_nonoverlapping(code.as_ptr(), code.len());
            region::protect(start, length, Protection::READ_EXECUTE).ok()?;
        }
        Some(pages)
    }

    /// The address of a byte of the code.
    pub fn address(&self, byte: usize) -> *const u8 {
        self.batch.as_ptr().wrapping_add(self.offset + byte)
    }

    fn unused(length: usize) -> Option<Pages> {
        /// What is left of the latest batch.
        static SPARE: Mutex<Option<Pages>> = Mutex::new(None);
        let mut spare = SPARE.lock().unwrap_or_else(PoisonError::into_inner);
        let pages = match spare.take_if(|spare| spare.offset + length <= spare.batch.len()) {
            Some(pages) => pages,
            None => {
                let batch = MmapOptions::new().len(length.max(BATCH)).populate().map_anon().ok()?;
                Pages { batch: Arc::new(batch.into()), offset: 0 }
            }
        };
        if pages.offset + length < pages.batch.len() {
            *spare = Some(Pages { batch: pages.batch.clone(), offset: pages.offset + length });
        }
        Some(pages)
    }
}

#[cfg(test)]
mod tests {
    use std::{slice, thread};

    use super::*;

    #[test]
    fn every_piece_keeps_its_bytes_and_cannot_be_written() {
        let check = |seed: u8| {
            let page = region::page::size();
            let lengths = [1, page, page + 1, BATCH - page, BATCH, BATCH + 1, 100, 3 * page];
            let pieces = (seed..).zip(lengths).map(|(byte, length)| vec![byte; length]);
            let held: Vec<_> = pieces.map(|code| (Pages::holding(&code).unwrap(), code)).collect();
            for (pages, code) in held {
                // SAFETY: The pages are readable, and hold this many bytes.
                assert!(unsafe { slice::from_raw_parts(pages.address(0), code.len()) } == code);
                for byte in [0, code.len() - 1] {
                    let protection = region::query(pages.address(byte)).unwrap().protection();
                    assert_eq!(protection, Protection::READ_EXECUTE);
                }
            }
        };
        thread::scope(|scope| {
            for seed in [1, 50, 100] {
                scope.spawn(move || check(seed));
            }
        });
    }
}
