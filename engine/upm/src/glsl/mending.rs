//! Says in other words what WebGL takes and naga does not.

use std::collections::{HashMap, HashSet};

use super::tokens::Token;

/// The most tokens of a constant that is spelt out as the size of an array.
const SIZE_LIMIT: usize = 32;

/// naga works out few functions by itself, so a constant that calls one becomes a variable, and so
/// do those that need it. `variables` has their names. Whole numbers stay, as they may size arrays.
pub fn global<'t, 'a>(
    tokens: &'t [Token<'a>],
    variables: &mut HashSet<&'a str>,
) -> &'t [Token<'a>] {
    let [Token { text: "const", .. }, kind, rest @ ..] = tokens else { return tokens };
    let is_type =
        |name: &str| ["float", "int", "bool", "vec", "mat"].iter().any(|it| name.contains(it));
    let is_late = |it: &[Token]| {
        variables.contains(it[0].text)
            || it[0].is_name() && it[1].text == "(" && !is_type(it[0].text)
    };
    if kind.text == "int" || !rest.windows(2).any(is_late) {
        return tokens;
    }
    variables.extend(rest.windows(2).filter(|it| it[1].text == "=").map(|it| it[0].text));
    &tokens[1..]
}

/// naga drops the first value of a global variable unless it can work that out, so those go to
/// `assignments`. It gives the bare declaration.
pub fn unassigned<'a>(tokens: &[Token<'a>], assignments: &mut Vec<Token<'a>>) -> Vec<Token<'a>> {
    let (mut bare, mut depth, mut is_value) = (Vec::<Token>::new(), 0, false);
    for &token in tokens {
        depth += i32::from(token.text == "(") - i32::from(token.text == ")");
        if token.text == "=" && !is_value && tokens[0].text != "const" {
            is_value = true;
            assignments.extend(bare.last());
        } else if is_value && depth == 0 && matches!(token.text, "," | ";") {
            is_value = false;
            assignments.push(Token { text: ";", ..token });
        }
        if is_value { &mut *assignments } else { &mut bare }.push(token);
    }
    bare
}

/// Its own constants can size its arrays, and it returns zeros where it would run off its end.
pub fn function<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let (mut mended, mut sizes) = (Vec::new(), HashMap::<&str, Vec<Token>>::new());
    for (at, token) in tokens.iter().enumerate() {
        let word = |text| Token { text, ..*token };
        match (&tokens[..at], sizes.get(token.text)) {
            ([.., kind, name, Token { text: "[", .. }], Some(size))
                if kind.is_name() && name.is_name() && !matches!(kind.text, "return" | "else") =>
            {
                mended.extend([&[word("(")], &size[..], &[word(")")]].concat());
            }
            ([.., Token { text: "const", .. }, Token { text: "int", .. }], _) => {
                let value =
                    tokens[at + 1..].iter().skip(1).take_while(|it| !";,".contains(it.text));
                let spelt = value.flat_map(|it| match sizes.get(it.text) {
                    Some(size) => [&[word("(")], &size[..], &[word(")")]].concat(),
                    None => vec![*it],
                });
                let size = Vec::from_iter(spelt.take(SIZE_LIMIT));
                sizes.remove(token.text);
                sizes.extend((size.len() < SIZE_LIMIT).then_some((token.text, size)));
                mended.push(*token);
            }
            ([kind, ..], _) if at + 1 == tokens.len() && kind.text != "void" => {
                mended
                    .extend([kind.text, "gl_Zeros", ";", "return", "gl_Zeros", ";", "}"].map(word));
            }
            _ => mended.push(*token),
        }
    }
    mended
}
