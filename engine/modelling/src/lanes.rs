//! Runs a JIT program for every element of some columns, on all threads.

use bytemuck::Pod;
use rayon::prelude::*;
use werkbank_graph::{Context, Failure};
use werkbank_jit::{Builder, Float, Int, Kernel};

/// How many elements are turned into planes at a time. They stay in the first cache.
const BLOCK: usize = 512;

/// How many elements a thread takes at a time.
const SHARE: usize = 16 * BLOCK;

/// One to four numbers for each element.
#[derive(Clone, Copy)]
pub(crate) struct Lanes<'a> {
    numbers: &'a [f32],
    width: usize,
}

impl<'a> Lanes<'a> {
    /// A column of floats or vectors. An empty one reads as zeros.
    pub fn of<T: Pod>(values: &'a [T]) -> Self {
        Self { numbers: bytemuck::cast_slice(values), width: size_of::<T>() / size_of::<f32>() }
    }
}

/// What a program knows of its element.
pub(crate) struct Lane<'b> {
    pub builder: &'b Builder,
    /// Its number, from 0.
    pub index: Int<'b>,
    /// Its numbers in each column.
    pub values: Vec<Vec<Float<'b>>>,
}

/// What `program` gives for each of `count` elements. A `T` is `N` floats.
pub(crate) fn compute<T: Pod + Send, const N: usize>(
    count: usize,
    columns: &[Lanes],
    context: &Context,
    program: impl for<'b> FnOnce(&Lane<'b>) -> Result<[Float<'b>; N], Failure>,
) -> Result<Vec<T>, Failure> {
    const { assert!(size_of::<T>() == size_of::<[f32; N]>()) };
    let builder = Builder::new();
    let (first, first_slot) = builder.uniform_int_slot();
    let read = |it: &Lanes| {
        let number = |_| if it.numbers.is_empty() { builder.float(0.0) } else { builder.input() };
        (0..it.width).map(number).collect()
    };
    let values = columns.iter().map(read).collect();
    let outputs = program(&Lane { builder: &builder, index: builder.index() + first, values })?;
    let (kernel, uniforms) = (Kernel::cached(&builder.finish(&outputs)), builder.uniforms());
    let columns = Vec::from_iter(columns.iter().filter(|it| !it.numbers.is_empty()));
    let plane_count = columns.iter().map(|it| it.width).sum();

    let mut result: Vec<T> = bytemuck::zeroed_vec(count);
    result.par_chunks_mut(SHARE).enumerate().try_for_each(|(share, result)| {
        let (mut inputs, mut outputs) = (vec![[0.0; BLOCK]; plane_count], [[0.0; BLOCK]; N]);
        let mut uniforms = uniforms.clone();
        for (block, result) in result.chunks_mut(BLOCK).enumerate() {
            let (start, length) = (share * SHARE + block * BLOCK, result.len());
            let mut planes = &mut inputs[..];
            for column in &columns {
                let numbers = &column.numbers[start * column.width..][..length * column.width];
                match column.width {
                    1 => split::<1>(numbers, planes),
                    2 => split::<2>(numbers, planes),
                    3 => split::<3>(numbers, planes),
                    _ => split::<4>(numbers, planes),
                }
                planes = &mut planes[column.width..];
            }
            uniforms.set_int(first_slot, start as i32);
            let read = Vec::from_iter(inputs.iter().map(|plane| &plane[..length]));
            kernel.run(&uniforms, &read, &[], &mut outputs.each_mut().map(|it| &mut it[..length]));
            let elements = bytemuck::cast_slice_mut::<T, f32>(result).as_chunks_mut::<N>().0;
            for (at, element) in (0..BLOCK).zip(elements) {
                *element = std::array::from_fn(|plane| outputs[plane][at]);
            }
        }
        context.check()
    })?;
    Ok(result)
}

/// Deals the numbers of each element out to the first `N` planes.
fn split<const N: usize>(numbers: &[f32], planes: &mut [[f32; BLOCK]]) {
    let planes = &mut planes[..N];
    for (at, element) in (0..BLOCK).zip(numbers.as_chunks::<N>().0) {
        (0..N).for_each(|plane| planes[plane][at] = element[plane]);
    }
}
