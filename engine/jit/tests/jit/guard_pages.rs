//! Slices that end or begin at a page that may not be touched. One step past them ends the test run.

#![allow(unsafe_code)]

use std::slice;

use fastrand::Rng;
use region::{Allocation, Protection, page};
use werkbank_jit::assembler::Assembly;
use werkbank_jit::{Builder, Kernel, Uniforms};

use crate::backends::BACKENDS;
use crate::scalar::AWKWARD_INTS;

/// One usable page between two that are not.
struct Fenced(Allocation);

impl Fenced {
    fn new() -> Fenced {
        let fenced = Fenced(region::alloc(3 * page::size(), Protection::NONE).unwrap());
        fenced.allow(Protection::READ_WRITE);
        fenced
    }

    fn allow(&self, protection: Protection) {
        let usable = self.0.as_ptr::<u8>().wrapping_add(page::size());
        // SAFETY: The page belongs to this allocation.
        unsafe { region::protect(usable, page::size(), protection).unwrap() };
    }

    /// The first floats of the page, or its last.
    fn floats(&mut self, length: usize, at_end: bool) -> &mut [f32] {
        let count = page::size() / size_of::<f32>();
        // SAFETY: This is the middle page, which is aligned and borrowed with `self`.
        let all =
            unsafe { slice::from_raw_parts_mut(self.0.as_mut_ptr::<f32>().add(count), count) };
        if at_end { &mut all[count - length..] } else { &mut all[..length] }
    }
}

#[test]
fn no_address_and_no_length_leads_outside() {
    let text = ".def.i at, p, given[], own[3], sum\nin.i at\n\
        addr.i p,given\nadd.i p,p,at\nload.i sum,p\n\
        addr.i p,own\nadd.i p,p,at\nstore.i p,sum\nload.i at,p\nadd.i sum,sum,at\nout.i sum";
    let program = Assembly::parse(text).unwrap().program().clone();
    let (mut pages, mut rng) = ([(); 3].map(|()| Fenced::new()), Rng::with_seed(1));
    for kernel in BACKENDS.map(|backend| Kernel::new(&program, backend)) {
        for (length, at_end) in (0..140).flat_map(|length| [(length, true), (length, false)]) {
            let [input, buffer, output] = &mut pages;
            let (input, output) = (input.floats(length, at_end), output.floats(length, at_end));
            let buffer = buffer.floats(length % 7, at_end);
            buffer.fill(f32::from_bits(5));
            input.fill_with(|| {
                let choices = [rng.i32(-40..70), rng.i32(..), rng.choice(AWKWARD_INTS).unwrap()];
                f32::from_bits(rng.choice(choices).unwrap() as u32)
            });
            kernel.run(&Uniforms::default(), &[input], &[buffer], &mut [output]);
            for (at, sum) in input.iter().zip(output) {
                let within = |elements: usize| u32::from((at.to_bits() as usize) < 4 * elements);
                assert_eq!(sum.to_bits(), 5 * within(buffer.len()) * (1 + within(3)));
            }
        }
    }
}

/// So long a loop is cut into stretches, which each go over the elements by themselves.
#[test]
fn a_long_program_stays_inside_at_every_length() {
    let builder = Builder::new();
    let x = builder.input();
    let program = builder.finish(&[(0..1500).fold(x, |sum, n| sum + x * n as f32)]);
    let mut pages = [(); 2].map(|()| Fenced::new());
    for kernel in BACKENDS.map(|backend| Kernel::new(&program, backend)) {
        for (length, at_end) in (1..1024).step_by(13).flat_map(|it| [(it, true), (it, false)]) {
            let [input, output] = pages.each_mut().map(|page| page.floats(length, at_end));
            (0..).zip(&mut *input).for_each(|(at, x)| *x = (at % 11) as f32);
            kernel.run(&builder.uniforms(), &[input], &[], &mut [output]);
            assert!(input.iter().zip(output).all(|(x, sum)| *sum == x * (1 + 1499 * 750) as f32));
        }
    }
}

#[test]
fn a_gather_of_the_builder_stays_inside() {
    let builder = Builder::new();
    let found = builder.buffer().get(builder.input().to_bits());
    let program = builder.finish(&[found]);
    let indices = AWKWARD_INTS.map(|index| f32::from_bits(index as u32)).repeat(9);
    let (mut page, mut results) = (Fenced::new(), vec![0.0; indices.len()]);
    for kernel in BACKENDS.map(|backend| Kernel::new(&program, backend)) {
        for (length, at_end) in [(0, true), (1, true), (1, false), (33, true), (33, false)] {
            let buffer = page.floats(length, at_end);
            buffer.fill(1.0);
            kernel.run(&builder.uniforms(), &[&indices], &[buffer], &mut [&mut results]);
            assert!(results.iter().all(|&found| found == length.min(1) as f32));
        }
    }
}

/// The branches read a buffer that cannot be read. Half of the lanes would take the inner one, if
/// only they took the outer one.
#[test]
fn a_branch_that_no_lane_takes_is_skipped() {
    let text = ".def.i n, p, odd, locked[]\nin.i n\naddr.i p,locked\nadd.i p,p,n\nand.i odd,n,1\n\
        iflt.i n,0\n load.i n,p\nelse\n if.i odd\n  mod.i n,n,7\n  ifnot.i odd\n   add.i p,p,4\n\
        load.i n,p\n  endif\n endif\nendif\nout.i n";
    let program = Assembly::parse(text).unwrap().program().clone();
    let input: Vec<f32> = (0..300).map(f32::from_bits).collect();
    let mut page = Fenced::new();
    page.allow(Protection::NONE);
    let locked = &*page.floats(100, false);
    for kernel in BACKENDS.map(|backend| Kernel::new(&program, backend)) {
        let mut results = [0.0; 300];
        kernel.run(&Uniforms::default(), &[&input], &[locked], &mut [&mut results]);
        assert!(
            (0..).zip(results).all(|(n, it)| it.to_bits() == if n % 2 == 1 { n % 7 } else { n })
        );
    }
}
