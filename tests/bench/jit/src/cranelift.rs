//! The formulas for Cranelift, in its widest vectors, which have four lanes.

use std::mem::transmute;

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F32X4, I64};
use cranelift_codegen::ir::{AbiParam, Function, InstBuilder, MemFlagsData, Value};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};

use crate::steps::Step;

const LANES: usize = 4;

/// Takes `u`, `v`, the result, and their length in bytes.
type Entry = unsafe extern "C" fn(*const f32, *const f32, *mut f32, usize);

pub struct Compiler {
    module: JITModule,
    context: cranelift_codegen::Context,
    function: Function,
}

pub struct Compiled(Entry);

impl Compiler {
    /// `level` is `none` or `speed`. The verifier is off, as in a release.
    pub fn new(steps: &[Step], level: &str) -> Compiler {
        let flags = [("opt_level", level), ("enable_verifier", "false")];
        let builder = JITBuilder::with_flags(&flags, default_libcall_names());
        let module = JITModule::new(builder.expect("Cranelift knows this processor"));
        let mut function = module.make_context().func;
        function.signature.params = vec![AbiParam::new(I64); 4];
        let mut scratch = FunctionBuilderContext::new();
        let mut builder = FunctionBuilder::new(&mut function, &mut scratch);
        write_loop(&mut builder, steps);
        builder.seal_all_blocks();
        builder.finalize(module.target_config());
        Compiler { context: module.make_context(), module, function }
    }

    /// The code lasts as long as the process.
    pub fn compile(&mut self) -> Compiled {
        let Compiler { module, context, function } = self;
        module.clear_context(context);
        context.func.clone_from(function);
        let id = module.declare_anonymous_function(&function.signature).expect("it has no name");
        module.define_function(id, context).expect("the function is well formed");
        module.finalize_definitions().expect("the system grants executable memory");
        // SAFETY: The function has this signature, in the system's convention.
        Compiled(unsafe { transmute::<*const u8, Entry>(module.get_finalized_function(id)) })
    }
}

impl Compiled {
    pub fn run(&self, u: &[f32], v: &[f32], result: &mut [f32]) {
        let length = result.len();
        assert!(length > 0 && length.is_multiple_of(LANES) && [u.len(), v.len()] == [length; 2]);
        // SAFETY: The loop takes whole vectors up to this length.
        unsafe { self.0(u.as_ptr(), v.as_ptr(), result.as_mut_ptr(), size_of_val(result)) }
    }
}

fn write_loop(builder: &mut FunctionBuilder<'_>, steps: &[Step]) {
    let [entry, turn, exit] = [(); 3].map(|()| builder.create_block());
    builder.append_block_params_for_function_params(entry);
    builder.switch_to_block(entry);
    let [u, v, result, length] = [0, 1, 2, 3].map(|at| builder.block_params(entry)[at]);
    let zero = builder.ins().iconst(I64, 0);
    builder.ins().jump(turn, &[zero.into()]);

    let offset = builder.append_block_param(turn, I64);
    builder.switch_to_block(turn);
    let flags = MemFlagsData::new().with_notrap();
    let mut values: Vec<Value> = Vec::new();
    for &step in steps {
        values.push(match step {
            Step::U | Step::V => {
                let base = if matches!(step, Step::U) { u } else { v };
                let address = builder.ins().iadd(base, offset);
                builder.ins().load(F32X4, flags, address, 0)
            }
            Step::Number(number) => {
                let bytes = number.to_le_bytes().repeat(LANES);
                let constant = builder.func.dfg.constants.insert(bytes.into());
                builder.ins().vconst(F32X4, constant)
            }
            Step::Add(a, b) => builder.ins().fadd(values[a], values[b]),
            Step::Sub(a, b) => builder.ins().fsub(values[a], values[b]),
            Step::Mul(a, b) => builder.ins().fmul(values[a], values[b]),
            Step::Min(a, b) => if_less(builder, [a, b, a, b].map(|at| values[at])),
            Step::Max(a, b) => if_less(builder, [b, a, a, b].map(|at| values[at])),
            Step::Abs(a) => builder.ins().fabs(values[a]),
            Step::Sqrt(a) => builder.ins().sqrt(values[a]),
        });
    }
    let address = builder.ins().iadd(result, offset);
    builder.ins().store(flags, values[steps.len() - 1], address, 0);
    let stride = builder.ins().iconst(I64, size_of::<[f32; LANES]>() as i64);
    let next = builder.ins().iadd(offset, stride);
    let more = builder.ins().icmp(IntCC::UnsignedLessThan, next, length);
    builder.ins().brif(more, turn, &[next.into()], exit, &[]);
    builder.switch_to_block(exit);
    builder.ins().return_(&[]);
}

/// Cranelift makes one instruction of this, where `fmin` and `fmax` would take many for NaN.
fn if_less(builder: &mut FunctionBuilder<'_>, [a, b, yes, no]: [Value; 4]) -> Value {
    let less = builder.ins().fcmp(FloatCC::LessThan, a, b);
    let mask = builder.ins().bitcast(F32X4, MemFlagsData::new(), less);
    builder.ins().bitselect(mask, yes, no)
}
