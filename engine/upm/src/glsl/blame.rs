//! Finds the line of a fault for which naga names none.

use super::rewrite::item;
use super::tokens::Token;

/// The line of the first statement or declaration with which the shader, cut off there, still fails.
pub fn line_to_blame(tokens: &[Token], fails_alike: impl Fn(&[Token]) -> bool) -> usize {
    let (mut cuts, mut brackets, mut blocks, mut in_struct) = (vec![(0, 0)], 0, 0_usize, false);
    for (at, Token { text, .. }) in tokens.iter().enumerate() {
        brackets += i32::from(*text == "(") - i32::from(*text == ")");
        blocks = (blocks + usize::from(*text == "{")).saturating_sub(usize::from(*text == "}"));
        if brackets == 0 && !in_struct && matches!(*text, ";" | "{" | "}") {
            cuts.push((at + 1, blocks));
        }
        in_struct = *text == "struct" || in_struct && *text != "}";
    }
    let ends = Vec::from_iter(cuts.iter().filter(|it| it.1 == 0).map(|it| it.0));
    let first = cuts.partition_point(|&(cut, blocks)| {
        let end = ends.get(ends.partition_point(|&it| it < cut)).copied();
        let rest = hollowed(&tokens[end.unwrap_or(tokens.len())..]);
        !fails_alike(&[&tokens[..cut], &vec![word("}"); blocks], &rest].concat())
    });
    tokens.get(cuts[first.saturating_sub(1)].0).map_or(1, |it| it.line)
}

/// Only the structs, and the functions with empty bodies, since what is before may call those.
fn hollowed<'a>(mut tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let mut kept = Vec::new();
    while let Some((length, is_function)) = tokens.first().and_then(|_| item(tokens).ok()) {
        let own;
        (own, tokens) = tokens.split_at(length);
        match own.iter().position(|it| it.text == "{") {
            Some(body) if is_function => kept.extend([&own[..=body], &[word("}")]].concat()),
            _ if is_function || own[0].text == "struct" => kept.extend(own),
            _ => {}
        }
    }
    kept
}

fn word(text: &str) -> Token<'_> {
    Token { text, line: 0, is_apart: true }
}
