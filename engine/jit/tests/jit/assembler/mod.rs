//! The assembler, from its text to the results on every back end.

mod examples;
mod faults;
mod generate;
mod machine;
mod random;

use werkbank_jit::assembler::{Assembly, Value};
use werkbank_jit::{Backend, Kernel, Uniforms};

/// The results of each element, given the inputs of each.
pub fn run_on(
    backend: Backend,
    assembly: &Assembly,
    elements: &[Vec<Value>],
    buffers: &[Vec<Value>],
) -> Vec<Vec<Value>> {
    let words = |values: &Vec<Value>| values.iter().flat_map(Value::words).collect::<Vec<_>>();
    let given: Vec<_> = elements.iter().map(words).collect();
    let plane = |at: usize| given.iter().map(|words| f32::from_bits(words[at])).collect();
    let inputs: Vec<Vec<f32>> = (0..given[0].len()).map(plane).collect();
    let mut planes: Vec<Vec<f32>> = Vec::new();
    for (buffer, port) in buffers.iter().zip(assembly.buffers()) {
        let plane = |at| buffer.iter().map(|value| value.in_buffer(at)).collect();
        planes.extend((0..port.kind.components()).map(plane));
    }
    let count = assembly.outputs().iter().map(|port| port.kind.components()).sum();
    let mut outputs = vec![vec![0.0; elements.len()]; count];
    Kernel::new(assembly.program(), backend).run(
        &Uniforms::default(),
        &inputs.iter().map(Vec::as_slice).collect::<Vec<_>>(),
        &planes.iter().map(Vec::as_slice).collect::<Vec<_>>(),
        &mut outputs.iter_mut().map(Vec::as_mut_slice).collect::<Vec<_>>(),
    );
    let results = |element: usize| {
        let words = &mut outputs.iter().map(|plane| plane[element].to_bits());
        assembly.outputs().iter().map(|port| Value::from_words(port.kind, words)).collect()
    };
    (0..elements.len()).map(results).collect()
}
