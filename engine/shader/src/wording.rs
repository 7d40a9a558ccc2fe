//! Puts naga's messages into the user's terms.

use crate::interface::GIVEN;
use crate::tokens::is_in_word;
use crate::translation::OWN;

/// The kind and the width of each scalar in naga's dumps, and its name in WGSL.
const SCALARS: [(&str, u8, &str); 4] =
    [("Float", 4, "f32"), ("Sint", 4, "i32"), ("Uint", 4, "u32"), ("Bool", 1, "bool")];
const SIZES: [(&str, u8); 3] = [("Bi", 2), ("Tri", 3), ("Quad", 4)];

/// Without prefixes, dumps of types, and the numbers by which naga knows expressions.
pub(crate) fn plain(message: &str) -> String {
    if message.starts_with("The `return` expression None") {
        return "this function needs a `return` at its end, even after a loop".into();
    }
    let mut message = message.to_owned();
    for (kind, width, name) in SCALARS {
        let scalar = format!("Scalar {{ kind: {kind}, width: {width} }}");
        message = message.replace(&format!("(of type Scalar({scalar}))"), &format!("`{name}`"));
        for (size, count) in SIZES {
            let dump = format!("(of type Vector {{ size: {size}, scalar: {scalar} }})");
            message = message.replace(&dump, &format!("`vec{count}<{name}>`"));
        }
    }
    let is_handle = |word: &&str| {
        let number = word.strip_prefix('[').and_then(|it| it.strip_suffix(']'));
        number.is_some_and(|it| it.parse::<u32>().is_ok())
    };
    let message = Vec::from_iter(message.split_whitespace().filter(|it| !is_handle(it))).join(" ");
    let words = message.split_inclusive(|it| !is_in_word(it));
    words.map(|it| it.strip_prefix(OWN).or(it.strip_prefix(GIVEN)).unwrap_or(it)).collect()
}
