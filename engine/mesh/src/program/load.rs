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
    let numbers: &[f32] = bytemuck::cast_slice(bytes);
    let own = Vec4::new(0.0, 1.0, 2.0, 3.0).cmplt(Vec4::splat(LANES as f32));
    // One wide read that runs into the next vector is faster than several narrow ones.
    let wide = numbers.len().saturating_sub(3);
    move |at| match at * LANES {
        start if start < wide => {
            Vec4::select(own, Vec4::from_slice(&numbers[start..start + 4]), Vec4::ZERO)
        }
        start => last(&numbers[start..][..LANES]),
    }
}

#[cold]
fn last(numbers: &[f32]) -> Vec4 {
    Vec4::from_array(std::array::from_fn(|lane| numbers.get(lane).copied().unwrap_or(0.0)))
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
