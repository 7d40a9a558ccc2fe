//! Finds damage inside a JPEG's pixels, which have no checksum and which decoders patch over.
//!
//! Their codes have varying lengths, so damage nearly always changes the number of blocks that a
//! scan holds. This counts them, and computes no pixel.

use std::ops::RangeInclusive;

use super::{Fault, damaged};

pub(super) const END_OF_IMAGE: u8 = 0xd9;
const RESTARTS: RangeInclusive<u8> = 0xd0..=0xd7;
/// Some cameras leave a few bytes after the last block. Zeros are padding, and are not counted.
const MOST_STRAY_BYTES: usize = 32;

/// What is wrong with a scan.
type Flaw = &'static str;
const TOO_SHORT: Flaw = "a part of its pixel data is missing";
const TOO_LONG: Flaw = "it has more pixel data than its size takes";
const GARBLED: Flaw = "its pixel data is garbled";

/// A marker with its content, and the coded bytes from there to the next marker.
pub(super) struct Segment<'a> {
    pub marker: u8,
    content: &'a [u8],
    coded: &'a [u8],
}

/// All up to the end marker. A thumbnail, which has markers of its own, stays inside its segment.
pub(super) fn segments(mut rest: &[u8]) -> impl Iterator<Item = Segment<'_>> {
    let next_marker = |bytes: &[u8]| bytes.windows(2).position(|it| matches!(it, [0xff, 1..=0xfe]));
    std::iter::from_fn(move || {
        let (&marker, after) = rest[next_marker(rest)? + 1..].split_first()?;
        let length = match marker {
            0xc0..=0xcf | 0xda..=0xfe => u16::from_be_bytes(*after.first_chunk()?).into(),
            _ => 0,
        };
        let (content, after) = after.split_at_checked(length)?;
        let (coded, after) = after.split_at(next_marker(after).unwrap_or(after.len()));
        rest = if marker == END_OF_IMAGE { &[] } else { after };
        Some(Segment { marker, content: content.get(2..).unwrap_or_default(), coded })
    })
}

/// The file must have been decoded, which vouches for its size and its headers.
pub(super) fn check(file: &[u8]) -> Result<(), Fault> {
    let (mut frame, mut segments) = (Frame::default(), segments(file).peekable());
    while let Some(Segment { marker, content, coded }) = segments.next() {
        match (marker, content) {
            (0xc0..=0xc2, _) => frame.declare(content, marker == 0xc2),
            (0xc4, _) => frame.add_tables(content),
            (0xdd, &[high, low]) => frame.restart_interval = u16::from_be_bytes([high, low]).into(),
            (0xda, _) => {
                // A lossless file has no blocks, and a frame of a video may have no tables.
                let Some(scan) = frame.scan(content) else { return Ok(()) };
                let restart = || Some(segments.next_if(|it| RESTARTS.contains(&it.marker))?.coded);
                let intervals = [coded].into_iter().chain(std::iter::from_fn(restart));
                frame.follow(&scan, intervals).map_err(damaged)?;
            }
            _ => {}
        }
    }
    Ok(())
}

/// A Huffman code: how many symbols have each length, and the symbols in order.
#[derive(Clone, Copy)]
struct Table<'a> {
    counts: &'a [u8],
    symbols: &'a [u8],
}

struct Component {
    id: u8,
    /// Its blocks across and down in one unit of an interleaved scan.
    sampling: [usize; 2],
    /// For each block of a progressive file, a bit for each coefficient that is not zero so far.
    nonzero: Vec<u64>,
}

#[derive(Default)]
struct Frame<'a> {
    size: [usize; 2],
    is_progressive: bool,
    components: Vec<Component>,
    /// Those for a block's first coefficient, and those for the others.
    tables: [[Option<Table<'a>>; 4]; 2],
    restart_interval: usize,
}

/// What a scan holds of each block.
#[derive(Clone, Copy)]
enum Coding<'a> {
    Whole { first: Table<'a>, others: Table<'a> },
    First(Table<'a>),
    FirstRefined,
    Band(Table<'a>),
    BandRefined(Table<'a>),
}

struct Scan<'a> {
    /// The component and the coding of each block in a unit.
    blocks: Vec<(usize, Coding<'a>)>,
    units: usize,
    /// Which coefficients a progressive scan is about.
    band: RangeInclusive<u8>,
}

impl<'a> Frame<'a> {
    fn declare(&mut self, content: &[u8], is_progressive: bool) {
        let Some((header, components)) = content.split_first_chunk::<6>() else { return };
        self.size = [3, 1].map(|at| u16::from_be_bytes([header[at], header[at + 1]]).into());
        self.is_progressive = is_progressive;
        let component = |it: &[u8]| {
            let sampling = [it[1] >> 4, it[1] & 15].map(|factor| factor.max(1).into());
            Component { id: it[0], sampling, nonzero: Vec::new() }
        };
        self.components = components.chunks_exact(3).map(component).collect();
    }

    fn add_tables(&mut self, mut content: &'a [u8]) {
        while let Some(([place, counts @ ..], rest)) = content.split_first_chunk::<17>()
            && let Some((symbols, rest)) =
                rest.split_at_checked(counts.iter().copied().map(usize::from).sum())
        {
            self.tables[usize::from(place >> 4 & 1)][usize::from(place & 3)] =
                Some(Table { counts, symbols });
            content = rest;
        }
    }

    fn scan(&self, header: &[u8]) -> Option<Scan<'a>> {
        let &[count, ref members @ .., start, end, precision] = header else { return None };
        let (mut blocks, mut per_unit) = (Vec::new(), [1, 1]);
        for member in members.chunks_exact(2) {
            let component = self.components.iter().position(|it| it.id == member[0])?;
            let first = self.tables[0][usize::from(member[1] >> 4 & 3)];
            let others = self.tables[1][usize::from(member[1] & 3)];
            let coding = match (self.is_progressive, start, precision >> 4) {
                (false, ..) => Coding::Whole { first: first?, others: others? },
                (_, 0, 0) => Coding::First(first?),
                (_, 0, _) => Coding::FirstRefined,
                (_, _, 0) => Coding::Band(others?),
                _ => Coding::BandRefined(others?),
            };
            // A component that is alone in its scan goes block by block.
            let sampling @ [across, down] = self.components[component].sampling;
            let repeats = if count == 1 { 1 } else { across * down };
            per_unit = if count == 1 { sampling } else { [1, 1] };
            blocks.extend(std::iter::repeat_n((component, coding), repeats));
        }
        let units_along = |axis: usize| {
            let finest = self.components.iter().map(|it| it.sampling[axis]).max()?;
            Some((self.size[axis] * per_unit[axis]).div_ceil(8 * finest))
        };
        Some(Scan { blocks, units: units_along(0)? * units_along(1)?, band: start..=end.min(63) })
    }

    /// Each of `intervals` is the bytes between two restarts.
    fn follow(
        &mut self,
        scan: &Scan,
        mut intervals: impl Iterator<Item = &'a [u8]>,
    ) -> Result<(), Flaw> {
        if let [(component, Coding::Band(_) | Coding::BandRefined(_))] = scan.blocks[..] {
            self.components[component].nonzero.resize(scan.units, 0);
        }
        let step = if self.restart_interval > 0 { self.restart_interval } else { usize::MAX };
        for start in (0..scan.units).step_by(step) {
            let mut reader = Reader { rest: intervals.next().ok_or(TOO_SHORT)?, ..<_>::default() };
            for unit in (start..scan.units).take(step) {
                for &(component, coding) in &scan.blocks {
                    let nonzero = self.components[component].nonzero.get_mut(unit);
                    reader.block(coding, &scan.band, nonzero.unwrap_or(&mut 0))?;
                }
            }
            let stray = reader.rest.iter().filter(|byte| !matches!(byte, 0 | 0xff));
            if stray.count() > MOST_STRAY_BYTES {
                return Err(TOO_LONG);
            }
        }
        Ok(())
    }
}

/// Steps over coded blocks, as the annexes F and G of ITU-T T.81 lay them out.
#[derive(Default)]
struct Reader<'a> {
    rest: &'a [u8],
    byte: u8,
    bits_left: u8,
    /// How many blocks from here on have no new coefficient in this scan.
    empty_blocks: u32,
}

impl Reader<'_> {
    fn bit(&mut self) -> Result<u32, Flaw> {
        if self.bits_left == 0 {
            (self.byte, self.rest) = match self.rest {
                [0xff, 0, rest @ ..] => (0xff, rest),
                [] | [0xff, ..] => return Err(TOO_SHORT),
                [byte, rest @ ..] => (*byte, rest),
            };
            self.bits_left = 8;
        }
        self.bits_left -= 1;
        Ok((self.byte >> self.bits_left & 1).into())
    }

    fn bits(&mut self, count: u8) -> Result<u32, Flaw> {
        (0..count).try_fold(0, |number, _| Ok(number << 1 | self.bit()?))
    }

    fn symbol(&mut self, table: Table) -> Result<u8, Flaw> {
        // Its rank among the codes of the present length, and the number of shorter codes.
        let (mut rank, mut shorter) = (0, 0);
        for count in table.counts.iter().copied().map(usize::from) {
            rank = 2 * rank + self.bit()? as usize;
            if rank < count {
                return Ok(table.symbols[shorter + rank]);
            }
            (rank, shorter) = (rank - count, shorter + count);
        }
        Err(GARBLED)
    }

    fn block(
        &mut self,
        coding: Coding,
        band: &RangeInclusive<u8>,
        nonzero: &mut u64,
    ) -> Result<(), Flaw> {
        match coding {
            Coding::Whole { first, others } => {
                self.block(Coding::First(first), band, nonzero)?;
                self.coefficients(others, 1..=63, &mut 0, false)
            }
            Coding::First(table) => self.symbol(table).and_then(|size| self.bits(size)).map(drop),
            Coding::FirstRefined => self.bit().map(drop),
            Coding::Band(table) => self.coefficients(table, band.clone(), nonzero, false),
            Coding::BandRefined(table) => self.coefficients(table, band.clone(), nonzero, true),
        }
    }

    /// Each symbol is a run of zeros and the size of the coefficient after it. In a refining scan,
    /// a coefficient that is known already counts for no run, and takes one more bit.
    fn coefficients(
        &mut self,
        table: Table,
        mut band: RangeInclusive<u8>,
        nonzero: &mut u64,
        refines: bool,
    ) -> Result<(), Flaw> {
        let known = if refines { *nonzero } else { 0 };
        while self.empty_blocks == 0 && !band.is_empty() {
            let symbol = self.symbol(table)?;
            let (mut zeros, size) = (symbol >> 4, symbol & 15);
            if size == 0 && zeros < 15 {
                self.empty_blocks = (1 << zeros) + self.bits(zeros)?;
                break;
            }
            self.bits(size)?;
            loop {
                match band.next() {
                    None if size == 0 => break,
                    None => return Err(GARBLED),
                    Some(at) if known >> at & 1 == 1 => _ = self.bit()?,
                    Some(_) if zeros > 0 => zeros -= 1,
                    Some(at) => {
                        *nonzero |= u64::from(size > 0) << at;
                        break;
                    }
                }
            }
        }
        self.empty_blocks = self.empty_blocks.saturating_sub(1);
        let corrections =
            if known == 0 { 0 } else { band.filter(|at| known >> at & 1 == 1).count() };
        self.bits(corrections as u8).map(drop)
    }
}
