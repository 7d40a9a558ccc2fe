//! Each operation of the builder beside its meaning in plain Rust. This is the reference.

use werkbank_jit::{Float, Int};

/// A float and an integer, of which an operation reads and replaces what it likes.
#[derive(Clone, Copy)]
pub struct Built<'b> {
    pub f: Float<'b>,
    pub i: Int<'b>,
}

#[derive(Clone, Copy, Debug)]
pub struct Plain {
    pub f: f32,
    pub i: i32,
}

pub struct Operation {
    pub name: &'static str,
    pub build: for<'b> fn([Built<'b>; 3]) -> Built<'b>,
    pub compute: fn([Plain; 3]) -> Plain,
}

macro_rules! operations {
    (|$a:ident, $b:ident, $c:ident| $($field:ident: $build:expr => $compute:expr;)+) => {
        pub const OPERATIONS: &[Operation] = &[$(Operation {
            name: stringify!($build),
            build: |[$a, $b, $c]| {
                let _ = ($b, $c);
                Built { $field: $build, ..$a }
            },
            compute: |[$a, $b, $c]| {
                let _ = ($b, $c);
                Plain { $field: $compute, ..$a }
            },
        }),+];
    };
}

fn pick<T>(condition: bool, yes: T, no: T) -> T {
    if condition { yes } else { no }
}

operations! { |a, b, c|
    f: a.f + b.f => a.f + b.f;
    f: a.f - b.f => a.f - b.f;
    f: a.f * b.f => a.f * b.f;
    f: a.f / b.f => a.f / b.f;
    f: -a.f => -a.f;
    f: a.f.abs() => a.f.abs();
    f: a.f.sqrt() => a.f.sqrt();
    f: a.f.floor() => a.f.floor();
    f: a.f.ceil() => a.f.ceil();
    f: a.f.trunc() => a.f.trunc();
    f: a.f.round() => a.f.round_ties_even();
    f: a.f.fract() => a.f - a.f.floor();
    f: a.f.sign() => pick(a.f == 0.0 || a.f.is_nan(), 0.0, a.f.signum());
    f: a.f.saturate() => pick(a.f > 0.0, a.f.min(1.0), 0.0);
    f: a.f.min(b.f) => pick(a.f < b.f, a.f, b.f);
    f: a.f.max(b.f) => pick(a.f > b.f, a.f, b.f);
    f: a.f.modulo(b.f) => a.f - b.f * (a.f / b.f).floor();
    f: a.f.mix(b.f, c.f) => a.f * (1.0 - c.f) + b.f * c.f;
    f: a.f.lt(b.f).select(c.f, a.f) => pick(a.f < b.f, c.f, a.f);
    f: a.f.le(b.f).select(c.f, c.f) => c.f;
    f: a.f.le(b.f).select(7.0, c.f) => pick(a.f <= b.f, 7.0, c.f);
    f: a.f.gt(b.f).select(c.f, 7.0) => pick(a.f > b.f, c.f, 7.0);
    f: a.f.ge(b.f).to_float() => f32::from(a.f >= b.f);
    f: (a.f.eq(b.f) | a.i.lt(c.i)).to_float() => f32::from(a.f == b.f || a.i < c.i);
    f: (a.f.ne(b.f) & a.i.le(c.i)).to_float() => f32::from(a.f != b.f && a.i <= c.i);
    f: (!a.f.lt(b.f) ^ a.i.ge(c.i)).to_float() => f32::from((a.f < b.f) == (a.i >= c.i));
    f: a.i.to_float() => a.i as f32;
    f: a.i.to_float_bits() => f32::from_bits(a.i as u32);
    i: a.f.to_int() => a.f.round_ties_even() as i32;
    i: a.f.to_bits() => pick(a.f.is_nan(), 0x7fc0_0000, a.f.to_bits() as i32);
    i: a.i + b.i => a.i.wrapping_add(b.i);
    i: a.i - b.i => a.i.wrapping_sub(b.i);
    i: a.i * b.i => a.i.wrapping_mul(b.i);
    i: a.i / b.i => if b.i == 0 { 0 } else { a.i.wrapping_div(b.i) };
    i: a.i % b.i => if b.i == 0 { 0 } else { a.i.wrapping_rem(b.i) };
    i: -a.i => a.i.wrapping_neg();
    i: !a.i => !a.i;
    i: a.i.abs() => a.i.wrapping_abs();
    i: a.i & b.i => a.i & b.i;
    i: a.i | b.i => a.i | b.i;
    i: a.i ^ b.i => a.i ^ b.i;
    i: a.i << b.i => a.i.wrapping_shl(b.i as u32);
    i: a.i >> b.i => a.i.wrapping_shr(b.i as u32);
    i: a.i.shr_unsigned(b.i) => (a.i as u32).wrapping_shr(b.i as u32) as i32;
    i: a.i.clamp(b.i, c.i) => a.i.max(b.i).min(c.i);
    i: a.i.eq(b.i).select_int(c.i, 5) => pick(a.i == b.i, c.i, 5);
    i: a.i.ne(b.i).select_int(c.i, b.i) => pick(a.i != b.i, c.i, b.i);
    i: a.i.gt(b.i).select_int(b.i, c.i) => pick(a.i > b.i, b.i, c.i);
}

pub const AWKWARD_INTS: [i32; 12] =
    [0, 1, -1, 2, 7, 31, 32, -33, 16_777_217, 0x7fc0_0001, i32::MAX, i32::MIN];

pub fn gather(buffer: &[f32], index: i32) -> f32 {
    buffer.get(index.max(0) as usize).or(buffer.last()).copied().unwrap_or(0.0)
}

impl<'b> Built<'b> {
    /// Outputs are floats, so the integer leaves in two halves.
    pub fn outputs(self) -> [Float<'b>; 3] {
        [self.f, (self.i >> 16).to_float(), (self.i & 0xffff).to_float()]
    }
}

impl Plain {
    pub fn outputs(self) -> [f32; 3] {
        [self.f, (self.i >> 16) as f32, (self.i & 0xffff) as f32]
    }
}
