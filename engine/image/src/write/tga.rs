//! Writes TGA files.

use std::io::Write;

use werkbank_graph::Failure;

use crate::band::{Source, to_u8};

/// No extension area and no developer's area, and the signature of version 2.
const FOOTER: &[u8] = b"\0\0\0\0\0\0\0\0TRUEVISION-XFILE.\0";
const ROWS_FROM_THE_TOP: u8 = 0x20;

pub(super) fn write(source: &Source, out: &mut dyn Write) -> Result<(), Failure> {
    let (kind, order, alpha_bits): (u8, &[usize], u8) = match source.planes {
        1 => (3, &[0], 0),
        3 => (2, &[2, 1, 0], 0),
        _ => (2, &[2, 1, 0, 3], 8),
    };
    out.write_all(&[0, 0, kind, 0, 0, 0, 0, 0, 0, 0, 0, 0])?;
    out.write_all(source.size.map(|side| (side as u16).to_le_bytes()).as_flattened())?;
    out.write_all(&[8 * order.len() as u8, ROWS_FROM_THE_TOP | alpha_bits])?;
    source.stream(
        |_, band| Ok(band.interleave(order, |value| [to_u8(value)])),
        |bytes| Ok(out.write_all(&bytes)?),
    )?;
    Ok(out.write_all(FOOTER)?)
}
