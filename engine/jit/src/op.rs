//! The primitive operations: one line each gives the meaning and the machine instruction.

use crate::angle;
#[cfg(target_arch = "x86_64")]
use crate::x86::Encoding;

/// A way to read the 32 bits of a lane.
trait Word {
    fn from_word(word: u32) -> Self;
    fn word(self) -> u32;
}

impl Word for u32 {
    fn from_word(word: u32) -> Self {
        word
    }
    fn word(self) -> u32 {
        self
    }
}

impl Word for i32 {
    fn from_word(word: u32) -> Self {
        word as i32
    }
    fn word(self) -> u32 {
        self as u32
    }
}

impl Word for f32 {
    fn from_word(word: u32) -> Self {
        f32::from_bits(word)
    }
    fn word(self) -> u32 {
        self.to_bits()
    }
}

/// Truth is written as all ones, and read from the sign bit alone.
impl Word for bool {
    fn from_word(word: u32) -> Self {
        (word as i32) < 0
    }
    fn word(self) -> u32 {
        u32::from(self).wrapping_neg()
    }
}

/// Receives the meaning of an operation as a type of its own, so that a loop around it vectorises.
pub(crate) trait Visitor {
    fn visit<const N: usize>(self, meaning: impl Fn([u32; N]) -> u32);
}

macro_rules! operations {
    ($(
        $(#[$help:meta])*
        $name:ident $text:literal ($($operand:ident: $type:ty),+) $($commutes:ident)? = $meaning:expr, $encoding:expr;
    )+) => {
        /// A pure function of one to three lanes, which stand in the order of the instruction.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[repr(u32)]
        pub(crate) enum Op {
            $($(#[$help])* $name,)+
        }

        impl Op {
            #[cfg(target_arch = "x86_64")]
            pub const ALL: &[Op] = &[$(Op::$name),+];

            /// What listings call it.
            pub fn name(self) -> &'static str {
                match self {
                    $(Op::$name => $text,)+
                }
            }

            pub fn arity(self) -> usize {
                match self {
                    $(Op::$name => [$(stringify!($operand)),+].len(),)+
                }
            }

            pub fn commutes(self) -> bool {
                match self {
                    $(Op::$name => operations!(@flag $($commutes)?),)+
                }
            }

            /// The result for one lane. Operands past the arity are ignored.
            pub fn apply(self, operands: [u32; 3]) -> u32 {
                match self {
                    $(Op::$name => {
                        let [$($operand,)+ ..] = operands;
                        $(let $operand = <$type>::from_word($operand);)+
                        Word::word($meaning)
                    })+
                }
            }

            pub fn accept(self, visitor: impl Visitor) {
                match self {
                    $(Op::$name => visitor.visit(|[$($operand),+]| {
                        $(let $operand = <$type>::from_word($operand);)+
                        Word::word($meaning)
                    }),)+
                }
            }

            #[cfg(target_arch = "x86_64")]
            pub fn encoding(self) -> Encoding {
                use {Encoding::*, iced_x86::Code::*};
                match self {
                    $(Op::$name => $encoding,)+
                }
            }
        }
    };
    (@flag commutes) => { true };
    (@flag) => { false };
}

operations! {
    Add "add.f" (a: f32, b: f32) commutes = a + b, Binary(VEX_Vaddps_ymm_ymm_ymmm256);
    Sub "sub.f" (a: f32, b: f32) = a - b, Binary(VEX_Vsubps_ymm_ymm_ymmm256);
    Mul "mul.f" (a: f32, b: f32) commutes = a * b, Binary(VEX_Vmulps_ymm_ymm_ymmm256);
    Div "div.f" (a: f32, b: f32) = a / b, Binary(VEX_Vdivps_ymm_ymm_ymmm256);
    Min "min.f" (a: f32, b: f32) = if a < b { a } else { b }, Binary(VEX_Vminps_ymm_ymm_ymmm256);
    Max "max.f" (a: f32, b: f32) = if a > b { a } else { b }, Binary(VEX_Vmaxps_ymm_ymm_ymmm256);
    Sqrt "sqrt.f" (a: f32) = a.sqrt(), Unary(VEX_Vsqrtps_ymm_ymmm256);
    Round "round.f" (a: f32) = round(a), Rounding(0);
    Floor "floor.f" (a: f32) = floor(a), Rounding(1);
    Ceil "ceil.f" (a: f32) = -floor(-a), Rounding(2);
    Trunc "trunc.f" (a: f32) = floor(a.abs()).copysign(a), Rounding(3);
    /// Takes whole turns off a large positive angle, and leaves others as they are.
    WrapAngle "wrap.f" (a: f32) = angle::wrap(a), AngleCall;

    Equal "eq.f" (a: f32, b: f32) commutes = a == b, Compare(0x00);
    NotEqual "ne.f" (a: f32, b: f32) commutes = a != b, Compare(0x04);
    Less "lt.f" (a: f32, b: f32) = a < b, Compare(0x11);
    LessEqual "le.f" (a: f32, b: f32) = a <= b, Compare(0x12);
    Greater "gt.f" (a: f32, b: f32) = a > b, Compare(0x1e);
    GreaterEqual "ge.f" (a: f32, b: f32) = a >= b, Compare(0x1d);

    IntAdd "add.i" (a: i32, b: i32) commutes = a.wrapping_add(b), Binary(VEX_Vpaddd_ymm_ymm_ymmm256);
    IntSub "sub.i" (a: i32, b: i32) = a.wrapping_sub(b), Binary(VEX_Vpsubd_ymm_ymm_ymmm256);
    IntMul "mul.i" (a: i32, b: i32) commutes = a.wrapping_mul(b), Binary(VEX_Vpmulld_ymm_ymm_ymmm256);
    IntMin "min.i" (a: i32, b: i32) commutes = a.min(b), Binary(VEX_Vpminsd_ymm_ymm_ymmm256);
    IntMax "max.i" (a: i32, b: i32) commutes = a.max(b), Binary(VEX_Vpmaxsd_ymm_ymm_ymmm256);
    IntAbs "abs.i" (a: i32) = a.wrapping_abs(), Unary(VEX_Vpabsd_ymm_ymmm256);
    IntEqual "eq.i" (a: i32, b: i32) commutes = a == b, Binary(VEX_Vpcmpeqd_ymm_ymm_ymmm256);
    IntGreater "gt.i" (a: i32, b: i32) = a > b, Binary(VEX_Vpcmpgtd_ymm_ymm_ymmm256);

    Copy "mov" (a: u32) = a, Unary(VEX_Vmovups_ymm_ymmm256);
    And "and" (a: u32, b: u32) commutes = a & b, Binary(VEX_Vpand_ymm_ymm_ymmm256);
    AndNot "andnot" (a: u32, b: u32) = !a & b, Binary(VEX_Vpandn_ymm_ymm_ymmm256);
    Or "or" (a: u32, b: u32) commutes = a | b, Binary(VEX_Vpor_ymm_ymm_ymmm256);
    Xor "xor" (a: u32, b: u32) commutes = a ^ b, Binary(VEX_Vpxor_ymm_ymm_ymmm256);
    ShiftLeft "shl.i" (a: u32, n: u32) = a.unbounded_shl(n), Binary(VEX_Vpsllvd_ymm_ymm_ymmm256);
    ShiftRight "shru.i" (a: u32, n: u32) = a.unbounded_shr(n), Binary(VEX_Vpsrlvd_ymm_ymm_ymmm256);
    ShiftRightSigned "shr.i" (a: i32, n: u32) = a >> n.min(31), Binary(VEX_Vpsravd_ymm_ymm_ymmm256);
    Select "select" (mask: bool, no: u32, yes: u32) = if mask { yes } else { no }, Blend;

    ToFloat "itof" (a: i32) = a as f32, Unary(VEX_Vcvtdq2ps_ymm_ymmm256);
    /// Rounds to nearest even. NaN and whatever does not fit give `i32::MIN`.
    ToInt "ftoi" (a: f32) = to_int(a), Unary(VEX_Vcvtps2dq_ymm_ymmm256);
}

/// From here on every float is a whole number.
const WHOLE: f32 = (1 << 23) as f32;

/// Spelled out, since the standard library's is a call per lane on older processors.
fn round(x: f32) -> f32 {
    if x.abs() < WHOLE { (x.abs() + WHOLE - WHOLE).copysign(x) } else { x }
}

fn floor(x: f32) -> f32 {
    let nearest = round(x);
    nearest - if nearest > x { 1.0 } else { 0.0 }
}

fn to_int(x: f32) -> i32 {
    if x.abs() < -(i32::MIN as f32) { round(x) as i32 } else { i32::MIN }
}
