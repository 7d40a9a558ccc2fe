//! Any text is a fault with a place inside it, or a program that runs alike on both back ends.

#![no_main]

use libfuzzer_sys::fuzz_target;
use werkbank_fuzz::{Slices, check};
use werkbank_jit::assembler::{Assembly, Port, lexemes};

fuzz_target!(|text: &str| {
    assert!(lexemes(text).into_iter().all(|(_, span)| text.get(span).is_some()));
    match Assembly::parse(text) {
        Err(error) => assert!(!error.to_string().is_empty() && text.get(error.span).is_some()),
        Ok(assembly) => {
            let planes = |ports: &[Port]| ports.iter().map(|port| port.kind.components()).sum();
            let [inputs, buffers, outputs] =
                [assembly.inputs(), assembly.buffers(), assembly.outputs()].map(planes);
            check(&assembly.program(), Slices { inputs, buffers, outputs });
        }
    }
});
