//! The command that takes nearly all of a program's time, specialised for each shape of data.

use glam::Vec4;

use super::{Number, Stream, Terms};

/// Adds the terms of the elements from `first` on to their registers.
pub(super) fn load(stream: Stream, terms: &Terms, first: usize, registers: &mut [Vec4]) {
    let Stream { bytes, number, lanes } = stream;
    match (number, lanes) {
        (Number::Float, 2) => add(floats::<2>(bytes), terms, first, registers),
        (Number::Float, 3) => add(floats::<3>(bytes), terms, first, registers),
        (Number::Float, 4) => add(floats::<4>(bytes), terms, first, registers),
        _ => {
            let size = number.size();
            let fetch = |at: usize| {
                let (mut vector, own) = (Vec4::ZERO, &bytes[at * lanes * size..][..lanes * size]);
                own.chunks(size).enumerate().for_each(|(lane, it)| vector[lane] = number.read(it));
                vector
            };
            add(fetch, terms, first, registers);
        }
    }
}

#[inline(always)]
fn floats<const LANES: usize>(bytes: &[u8]) -> impl Fn(usize) -> Vec4 {
    let (vectors, _) = bytemuck::cast_slice::<u8, f32>(bytes).as_chunks::<LANES>();
    move |at| {
        let vector = &vectors[at];
        Vec4::from_array(std::array::from_fn(|lane| vector.get(lane).copied().unwrap_or(0.0)))
    }
}

#[inline(always)]
fn add(fetch: impl Fn(usize) -> Vec4, terms: &Terms, first: usize, registers: &mut [Vec4]) {
    match terms {
        Terms::Run(start) => {
            registers.iter_mut().zip(start + first..).for_each(|(sum, at)| *sum += fetch(at));
        }
        &Terms::Even { width, ref indices, scale } => {
            let indices = &indices[first * width..][..registers.len() * width];
            // A width that is known here unrolls the inner loop.
            match width {
                1 => add_even(fetch, 1, indices, scale, registers),
                2 => add_even(fetch, 2, indices, scale, registers),
                4 => add_even(fetch, 4, indices, scale, registers),
                _ => add_even(fetch, width, indices, scale, registers),
            }
        }
        Terms::Weighted(sums) => {
            for (register, element) in registers.iter_mut().zip(first..) {
                let terms = sums.get(element).iter();
                *register = terms.fold(*register, |sum, it| sum + fetch(it.0 as usize) * it.1);
            }
        }
    }
}

#[inline(always)]
fn add_even(
    fetch: impl Fn(usize) -> Vec4,
    width: usize,
    indices: &[u32],
    scale: f32,
    registers: &mut [Vec4],
) {
    for (register, own) in registers.iter_mut().zip(indices.chunks_exact(width)) {
        let sum = own[1..].iter().fold(fetch(own[0] as usize), |sum, &it| sum + fetch(it as usize));
        *register += sum * scale;
    }
}
