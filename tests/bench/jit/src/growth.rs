//! How the time from text to machine code grows with the program.

use bench_report::{Goal, Row, race};
use werkbank_jit::assembler::Assembly;
use werkbank_jit::{Backend, Kernel};

use crate::{built, formulas};

const SIZES: [usize; 2] = [10_000, 100_000];

pub fn measure() {
    compare("expression", formulas::shapes, |text| Kernel::new(&built(text).0, Backend::Native));
    compare("assembler", branches, |text| {
        Kernel::new(Assembly::parse(text).expect("it is well formed").program(), Backend::Native)
    });
}

/// So many instructions in nested branches, with a variable for every ten that lives to the end.
fn branches(instructions: usize) -> String {
    let mut text = String::from(".def.f x,y\nin.f x\nin.f y\n");
    for n in 0..instructions / 10 {
        text += &format!(
            ".def.f t{n}
             add.f t{n},x,{n}
             iflt.f x,y
               div.f t{n},y,t{n}
               ifgt.f t{n},1
                 sqrt.f x,t{n}
               endif
             else
               mul.f y,y,t{n}
             endif\n"
        );
    }
    text.extend((0..instructions / 10).map(|n| format!("add.f x,x,t{n}\n")));
    text + "out.f x"
}

fn compare(name: &str, write: fn(usize) -> String, compile: fn(&str) -> Kernel) {
    let [small, large] = SIZES.map(write);
    let times = race(15, [&mut |_| drop(compile(&small)), &mut |_| drop(compile(&large))]);
    let [theirs, ours] = [0, 1].map(|at| times[at] * 1e9 / SIZES[at] as f64);
    let (work, ratio) = (&format!("{name}, each of 100,000"), ours / theirs);
    Row { work, unit: "ns", ours, peer: "of 10,000", theirs, ratio, goal: Goal::AtMost(1.5) }
        .print();
}
