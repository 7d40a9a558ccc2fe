//! The numbers that programs read and write.

use bytemuck::Pod;
use glam::{Vec2, Vec3, Vec4};

/// How a component is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Number {
    /// 8 bits without a sign.
    Byte,
    /// 16 bits with a sign.
    Short,
    /// 32 bits with a sign.
    Int,
    /// 32-bit floating point.
    Float,
}

impl Number {
    /// How many bytes one takes.
    pub fn size(self) -> usize {
        match self {
            Self::Byte => 1,
            Self::Short => 2,
            Self::Int | Self::Float => 4,
        }
    }

    #[inline]
    pub(super) fn read(self, bytes: &[u8]) -> f32 {
        match self {
            Self::Byte => bytes[0].into(),
            Self::Short => bytemuck::pod_read_unaligned::<i16>(bytes).into(),
            Self::Int => bytemuck::pod_read_unaligned::<i32>(bytes) as f32,
            Self::Float => bytemuck::pod_read_unaligned(bytes),
        }
    }

    #[inline]
    pub(super) fn write(self, value: f32, bytes: &mut [u8]) {
        // Casts cut towards zero, and saturate.
        let rounded = f64::from(value) + 0.5_f64.copysign(value.into());
        match self {
            Self::Byte => bytes[0] = rounded as u8,
            Self::Short => bytes.copy_from_slice(&(rounded as i16).to_ne_bytes()),
            Self::Int => bytes.copy_from_slice(&(rounded as i32).to_ne_bytes()),
            Self::Float => bytes.copy_from_slice(&value.to_ne_bytes()),
        }
    }
}

/// A vector of one to four floats.
pub trait Floats: Pod + Send + Sync {
    /// How many.
    const LANES: usize = size_of::<Self>() / 4;
}

impl Floats for f32 {}
impl Floats for Vec2 {}
impl Floats for Vec3 {}
impl Floats for Vec4 {}

/// Vectors of one to four numbers, one after the other.
#[derive(Clone, Copy, Debug)]
pub struct Stream<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) number: Number,
    pub(super) lanes: usize,
}

impl<'a> Stream<'a> {
    /// A stream whose vectors are the `values`, each read as so many of `number`.
    pub fn new<T: Pod>(values: &'a [T], number: Number) -> Self {
        let lanes = size_of::<T>() / number.size();
        assert!((1..=4).contains(&lanes) && align_of::<T>() >= number.size());
        Self { bytes: bytemuck::cast_slice(values), number, lanes }
    }

    /// A stream of floats.
    pub fn floats<T: Floats>(values: &'a [T]) -> Self {
        Self::new(values, Number::Float)
    }
}
