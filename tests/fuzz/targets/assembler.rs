//! Any text is a fault with a place inside it, or a program that runs alike on both back ends.

#![no_main]

use libfuzzer_sys::fuzz_target;
use werkbank_fuzz::{LANES, run, same};
use werkbank_jit::assembler::{Assembly, Port, Type, lexemes};

fuzz_target!(|text: &str| {
    assert!(lexemes(text).into_iter().all(|(_, span)| text.get(span).is_some()));
    match Assembly::parse(text) {
        Err(error) => assert!(!error.to_string().is_empty() && text.get(error.span).is_some()),
        Ok(assembly) => {
            let planes = |ports: &[Port]| ports.iter().map(|port| port.kind.components()).sum();
            let slices = [assembly.inputs(), assembly.buffers(), assembly.outputs()].map(planes);
            let [native, interpreted] = run(assembly.program(), slices);
            let kinds = assembly
                .outputs()
                .iter()
                .flat_map(|port| std::iter::repeat_n(port.kind, port.kind.components() * LANES));
            for ((a, b), kind) in native.into_iter().zip(interpreted).zip(kinds) {
                let are_floats = matches!(kind, Type::Float | Type::Vector);
                assert!(a.to_bits() == b.to_bits() || are_floats && same(a, b));
            }
        }
    }
});
