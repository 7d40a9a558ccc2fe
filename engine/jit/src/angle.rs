//! Exact reduction of angles that are too large for arithmetic in floats.

/// Up to here, an angle's count of quarter turns has 12 bits, and `sin` reduces it inline.
pub(crate) const LIMIT: f32 = 4096.0;

/// The first 192 bits of 1 / 2π, after 64 zeros in front of the binary point.
const TURNS_PER_RADIAN: [u64; 4] =
    [0, 0x28be_60db_9391_054a, 0x7f09_d5f4_7d4d_3770, 0x36d8_a566_4f10_e410];

/// Brings an angle above [`LIMIT`] into -π..=π. Infinity gives NaN.
#[inline]
pub(crate) fn wrap(angle: f32) -> f32 {
    if angle > LIMIT { wrap_large(angle) } else { angle }
}

fn wrap_large(angle: f32) -> f32 {
    if angle.is_infinite() {
        return f32::NAN;
    }
    // The angle is mantissa × 2^exponent. Earlier bits of the table than these 64 add only whole
    // turns, and later ones less than 2^-40 of a turn.
    let mantissa = u64::from(angle.to_bits() & 0x7f_ffff | 0x80_0000);
    let exponent = (angle.to_bits() >> 23) as i32 - 150;
    let first = (64 + exponent) as usize;
    let [high, low] = [0, 1].map(|word| u128::from(TURNS_PER_RADIAN[first / 64 + word]));
    let window = ((high << 64 | low) << (first % 64) >> 64) as u64;
    let turn = mantissa.wrapping_mul(window) as i64;
    (turn as f64 * (std::f64::consts::TAU / (1u128 << 64) as f64)) as f32
}
