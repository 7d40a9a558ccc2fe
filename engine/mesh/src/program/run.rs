//! Runs programs, a block of elements at a time.

use bytemuck::Pod;
use glam::{Vec3A, Vec4};
use rayon::prelude::*;
use werkbank_graph::{Context, Failure};

use super::load::load;
use super::{Area, Command, Floats, Number, Parameters, Program, Stream};

/// The registers of a block stay in the fastest cache.
const BLOCK: usize = 256;

/// How many elements a thread takes at once.
const SHARE: usize = 16 * BLOCK;

/// How many shares there are for each thread before all wait for each other.
const SHARES_AT_ONCE: usize = 4;

/// What one loop can read.
struct Sources<'a> {
    inputs: &'a [Stream<'a>],
    scratch: Stream<'a>,
    output: Stream<'a>,
    parameters: Parameters<'a>,
}

impl Program {
    /// The output for one input of the same type.
    pub fn run<T: Floats>(
        &self,
        input: &[T],
        parameters: Parameters,
        context: &Context,
    ) -> Result<Vec<T>, Failure> {
        self.run_streams(T::LANES, &[Stream::floats(input)], parameters, context)
    }

    /// The output, as elements of `stride` 32-bit words each. A `T` is one word or one element.
    pub fn run_streams<T: Pod>(
        &self,
        stride: usize,
        inputs: &[Stream],
        parameters: Parameters,
        context: &Context,
    ) -> Result<Vec<T>, Failure> {
        let items = stride * 4 / size_of::<T>();
        let mut output = Vec::with_capacity(self.output_count * items);
        let mut scratch = Vec::with_capacity(self.scratch_count * 4);
        // Memory is cleared just before it is filled, so that it is fetched only once.
        let round = SHARES_AT_ONCE * SHARE * rayon::current_num_threads();
        for it in &self.loops {
            for first in (0..it.count).step_by(round) {
                let count = round.min(it.count - first);
                let (to_scratch, to_output) = if it.is_scratch { (count, 0) } else { (0, count) };
                let (scratch, in_scratch) = grown::<u32>(&mut scratch, to_scratch * 4);
                let (output, in_output) = grown(&mut output, to_output * items);
                let (scratch, output) = (written(scratch, 4), written(output, stride));
                let sources = Sources { inputs, scratch, output, parameters };
                let (free, stride) =
                    if it.is_scratch { (in_scratch, 4) } else { (in_output, stride) };
                free.par_chunks_mut(SHARE * stride).enumerate().for_each(|(share, words)| {
                    sources.run(&it.commands, first + share * SHARE, words, stride);
                });
                context.check()?;
            }
        }
        Ok(output)
    }
}

/// The words that were there, and those of so many new items.
fn grown<T: Pod>(items: &mut Vec<T>, more: usize) -> (&[u32], &mut [u32]) {
    let count = items.len();
    items.resize(count + more, T::zeroed());
    let (old, new) = items.split_at_mut(count);
    (bytemuck::cast_slice(old), bytemuck::cast_slice_mut(new))
}

fn written(words: &[u32], lanes: usize) -> Stream<'_> {
    Stream { bytes: bytemuck::cast_slice(words), number: Number::Float, lanes }
}

impl Sources<'_> {
    fn run(&self, commands: &[Command], first: usize, words: &mut [u32], stride: usize) {
        let (mut registers, mut held) = ([Vec4::ZERO; BLOCK], [Vec4::ZERO; BLOCK]);
        for (words, first) in words.chunks_mut(BLOCK * stride).zip((first..).step_by(BLOCK)) {
            let count = words.len() / stride;
            let (registers, held) = (&mut registers[..count], &mut held[..count]);
            registers.fill(Vec4::ZERO);
            for command in commands {
                match *command {
                    Command::Load(area, ref terms) => {
                        load(self.area(area), terms, first, registers)
                    }
                    Command::Store => store(registers, words, stride),
                    Command::Pack { number, lanes, word } => {
                        let elements = words.chunks_exact_mut(stride).map(|it| &mut it[word..]);
                        pack(registers, elements, number, lanes);
                    }
                    _ => self.compute(command, registers, held),
                }
            }
        }
    }

    fn area(&self, area: Area) -> Stream<'_> {
        match area {
            Area::Input(at) => self.inputs[at],
            Area::Scratch => self.scratch,
            Area::Output => self.output,
        }
    }

    /// The commands that touch nothing but registers.
    fn compute(&self, command: &Command, registers: &mut [Vec4], held: &mut [Vec4]) {
        fn each(registers: &mut [Vec4], held: &[Vec4], new: impl Fn(Vec4, Vec4) -> Vec4) {
            registers.iter_mut().zip(held).for_each(|(it, held)| *it = new(*it, *held));
        }
        let (Parameters { vectors, matrices }, xyz) = (self.parameters, Vec3A::from_vec4);
        match *command {
            Command::Constant(constant) => each(registers, held, |it, _| it + constant),
            Command::Add(at) => each(registers, held, |it, _| it + vectors[at]),
            Command::Scale(at) => each(registers, held, |it, _| it * vectors[at]),
            Command::Transform(at) => {
                each(registers, held, |it, _| matrices[at].transform_point3a(xyz(it)).extend(0.0));
            }
            Command::Unit(otherwise) => each(registers, held, |it, _| {
                // Squares of very small and very large numbers would leave the range.
                let scaled = xyz(it) / xyz(it).abs().max_element();
                scaled.try_normalize().map_or(otherwise, |unit| unit.extend(0.0))
            }),
            Command::Hold => {
                held.copy_from_slice(registers);
                registers.fill(Vec4::ZERO);
            }
            Command::AddHeld => each(registers, held, |it, held| held + it),
            Command::CrossHeld => {
                each(registers, held, |it, by| xyz(by).cross(xyz(it)).extend(0.0))
            }
            Command::Load(..) | Command::Store | Command::Pack { .. } => {}
        }
    }
}

fn store(registers: &[Vec4], words: &mut [u32], stride: usize) {
    fn lanes<const LANES: usize>(registers: &[Vec4], words: &mut [u32]) {
        let numbers: &mut [f32] = bytemuck::cast_slice_mut(words);
        // A wide write spills into the next element, which is written after it.
        let (wide, narrow) = registers.split_at(registers.len().saturating_sub(3));
        for (at, register) in wide.iter().enumerate() {
            register.write_to_slice(&mut numbers[at * LANES..at * LANES + 4]);
        }
        for (element, register) in numbers[wide.len() * LANES..].chunks_mut(LANES).zip(narrow) {
            element.copy_from_slice(&register.to_array()[..LANES]);
        }
    }
    match stride {
        1 => lanes::<1>(registers, words),
        2 => lanes::<2>(registers, words),
        3 => lanes::<3>(registers, words),
        4 => lanes::<4>(registers, words),
        _ => panic!("an element of {stride} words is written in parts"),
    }
}

fn pack<'a>(
    registers: &mut [Vec4],
    elements: impl Iterator<Item = &'a mut [u32]>,
    number: Number,
    lanes: usize,
) {
    for (element, register) in elements.zip(registers) {
        let places = bytemuck::cast_slice_mut(element).chunks_exact_mut(number.size()).take(lanes);
        places.zip(register.to_array()).for_each(|(place, value)| number.write(value, place));
        *register = Vec4::ZERO;
    }
}
