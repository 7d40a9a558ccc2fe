//! Any text is a fault with a place inside it, or a formula that runs alike on both back ends.

#![no_main]

use libfuzzer_sys::fuzz_target;
use werkbank_fuzz::{Slices, check};
use werkbank_jit::expression::lexemes;
use werkbank_jit::{Builder, Expression};

fuzz_target!(|text: &str| {
    assert!(lexemes(text).into_iter().all(|(_, span)| text.get(span).is_some()));
    let builder = Builder::new();
    let (x, v) = (builder.input(), [(); 3].map(|()| builder.input()));
    let variables = [("x", &[x][..]), ("time", &[x]), ("v", &v)];
    match Expression::parse(text).and_then(|parsed| parsed.lower(&builder, &variables)) {
        Err(error) => assert!(!error.to_string().is_empty() && text.get(error.span).is_some()),
        Ok(results) => {
            check(
                &builder.finish(&results),
                Slices { inputs: 4, buffers: 0, outputs: results.len() },
            );
        }
    }
});
