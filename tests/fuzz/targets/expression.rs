//! Any text is a fault with a place inside it, or a formula that gives on both back ends what it
//! gives without the optimiser.

#![no_main]

use libfuzzer_sys::fuzz_target;
use werkbank_fuzz::{LANES, plane, run, same};
use werkbank_jit::expression::lexemes;
use werkbank_jit::{Builder, Expression};

fuzz_target!(|text: &str| {
    assert!(lexemes(text).into_iter().all(|(_, span)| text.get(span).is_some()));
    let builder = Builder::new();
    let (x, v) = (builder.input(), [(); 3].map(|()| builder.input()));
    let variables = [("x", &[x][..]), ("time", &[x]), ("v", &v)];
    let lowered = Expression::parse(text).and_then(|it| Ok((it.lower(&builder, &variables)?, it)));
    match lowered {
        Err(error) => assert!(!error.to_string().is_empty() && text.get(error.span).is_some()),
        Ok((results, expression)) => {
            let computed = run(&builder.finish(&results), [4, 0, results.len()]);
            for lane in (40..LANES).step_by(5) {
                let [x, v @ ..] = [0, 1, 2, 3].map(|input| plane(input)[lane]);
                let direct =
                    expression.evaluate(&[("x", &[x]), ("time", &[x]), ("v", &v)]).unwrap();
                for (output, expected) in direct.into_iter().enumerate() {
                    assert!(computed.iter().all(|it| same(it[output * LANES + lane], expected)));
                }
            }
        }
    }
});
