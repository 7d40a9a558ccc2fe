//! Runs programs, a block of elements at a time.

use glam::{Vec3A, Vec4};
use rayon::prelude::*;
use werkbank_graph::{Context, Failure};

use super::load::load;
use super::{Area, Command, Floats, Number, Parameters, Program, Stream};

/// The registers of a block stay in the fastest cache.
const BLOCK: usize = 256;

/// How many elements a thread takes at once.
const SHARE: usize = 32 * BLOCK;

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
        let mut output = bytemuck::zeroed_vec(self.output_count);
        let words = bytemuck::cast_slice_mut(&mut output);
        self.run_into(words, T::LANES, &[Stream::floats(input)], parameters, context)?;
        Ok(output)
    }

    /// Fills `output` with elements of `stride` words each.
    pub fn run_into(
        &self,
        output: &mut [u32],
        stride: usize,
        inputs: &[Stream],
        parameters: Parameters,
        context: &Context,
    ) -> Result<(), Failure> {
        assert_eq!(output.len(), self.output_count * stride);
        let mut scratch = vec![0_u32; self.scratch_count * 4];
        let (mut scratch_used, mut output_used) = (0, 0);
        for it in &self.loops {
            let (scratch_done, scratch_free) = scratch.split_at_mut(scratch_used);
            let (output_done, output_free) = output.split_at_mut(output_used);
            let (scratch, output) = (written(scratch_done, 4), written(output_done, stride));
            let sources = Sources { inputs, scratch, output, parameters };
            let (free, used, stride) = match it.is_scratch {
                true => (scratch_free, &mut scratch_used, 4),
                false => (output_free, &mut output_used, stride),
            };
            *used += it.count * stride;
            let shares = free[..it.count * stride].par_chunks_mut(SHARE * stride).enumerate();
            shares.try_for_each(|(share, words)| {
                sources.run(&it.commands, share * SHARE, words, stride);
                context.check()
            })?;
        }
        Ok(())
    }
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
        let (elements, _) = bytemuck::cast_slice_mut::<u32, f32>(words).as_chunks_mut::<LANES>();
        for (element, register) in elements.iter_mut().zip(registers) {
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
