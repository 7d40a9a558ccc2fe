//! The registers and the machine code of a body, as text.

use iced_x86::{Decoder, DecoderOptions, Formatter, IntelFormatter};

use super::emit::emit;
use super::frame::{LANES, Layout};
use crate::listing::{Names, indented, up_to_the_limit};
use crate::passes::allocate::{Place, Step};
use crate::program::{Node, Signature};
use crate::{Convention, Listing};

pub(crate) fn listings(body: &[Node], signature: Signature, names: &Names<'_>) -> [Listing; 2] {
    let (layout, allocation) = super::arrange(body, signature);
    let code = match emit(&allocation.steps, layout, Convention::NATIVE) {
        Ok(image) => disassemble(&image.bytes, image.entry, layout),
        Err(error) => vec![format!("; too large for machine code: {error}")],
    };
    [
        Listing {
            title: "Registers",
            help: "Each group of lanes has its own registers `r`, and all share the registers `s`.",
            lines: registers(&allocation.steps, names),
        },
        Listing {
            title: "Machine code",
            help: "x86-64 with AVX2. Each step stands once for each group of eight lanes.",
            lines: code,
        },
    ]
}

fn registers(steps: &[Step], names: &Names<'_>) -> Vec<String> {
    let place = |place: &Place| match place {
        Place::Own(register) => format!("r{register}"),
        Place::Shared(register) => format!("s{register}"),
        Place::Spill(slot) => format!("slot{slot}"),
    };
    let mut depth = 0;
    let line = |step: &Step| {
        let (node, text) = match step {
            Step::Broadcast { to, entry } => (None, format!("s{to} = {}", names.entry(*entry))),
            Step::Reload { to, slot } => (None, format!("r{to} = slot{slot}")),
            Step::Spill { slot, from } => (None, format!("slot{slot} = r{from}")),
            Step::Pause => {
                (None, "; the loop takes a few turns up to here before it goes on".into())
            }
            Step::Execute { node, to, places } => {
                let operands = places[..node.operands().len()].iter().map(place).collect();
                (Some(node), names.statement(node, &format!("r{to}"), operands))
            }
        };
        indented(node.unwrap_or(&Node::Index), text, &mut depth)
    };
    up_to_the_limit(steps.iter().map(line))
}

fn disassemble(bytes: &[u8], entry: usize, layout: Layout) -> Vec<String> {
    let mut formatter = IntelFormatter::new();
    let options = formatter.options_mut();
    options.set_space_after_operand_separator(true);
    options.set_hex_prefix("0x");
    options.set_hex_suffix("");
    options.set_uppercase_hex(false);
    options.set_branch_leading_zeros(false);
    options.set_show_branch_size(false);

    // The program itself comes first.
    let parts = [entry..bytes.len(), 0..entry].into_iter().flat_map(|part| {
        Decoder::with_ip(64, &bytes[part.clone()], part.start as u64, DecoderOptions::NONE)
    });
    up_to_the_limit(parts.flat_map(|instruction| {
        let heading = match instruction.ip() as usize {
            at if at == entry => {
                Some(format!("; {} bytes, {} groups of {LANES} lanes", bytes.len(), layout.groups))
            }
            0 => Some("; called for large angles".into()),
            _ => None,
        };
        let mut line = format!("{:04x}  ", instruction.ip());
        formatter.format(&instruction, &mut line);
        heading.into_iter().chain([line])
    }))
}
