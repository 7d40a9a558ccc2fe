//! Values as text.

/// The shortest text that an expression reads back as exactly this number.
///
/// ```
/// use werkbank_jit::expression::format_number;
///
/// assert_eq!([2.0, 0.1, 1e-9, -1.0 / 0.0].map(format_number), ["2", "0.1", "1e-9", "-inf"]);
/// ```
pub fn format_number(number: f32) -> String {
    if number.is_nan() {
        "nan".into()
    } else if number == 0.0 || (1e-5..1e12).contains(&number.abs()) {
        number.to_string()
    } else {
        format!("{number:e}")
    }
}

/// A number as [`format_number`] writes it, or a vector as `[1, 0.5]`.
pub fn format_value(components: &[f32]) -> String {
    let numbers: Vec<_> = components.iter().copied().map(format_number).collect();
    match &numbers[..] {
        [number] => number.clone(),
        _ => format!("[{}]", numbers.join(", ")),
    }
}
