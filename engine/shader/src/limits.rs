//! Refuses what would overflow the stack or fill the memory of a compiler, before any sees it.

use crate::outline::Outline;
use crate::{Flaw, Token, TokenKind, interface};

/// The most bytes in the text of a shader.
pub const TEXT_LIMIT: usize = 100_000;
/// The most turns that all loops together take for one pixel.
pub const TURN_LIMIT: u32 = 16_384;
/// How deep the tree of a text may be. An operator or `else` counts once, and a bracket more.
const DEPTH_LIMIT: usize = 96;
const BRACKET_DEPTH: usize = 4;
/// The most declarations that use one another in a row.
const CHAIN_LIMIT: usize = 32;
/// The most tokens in a declaration once all that it uses is written out, as drivers do.
const WEIGHT_LIMIT: usize = 100_000;
/// What a call of the interface counts for.
const CALL_WEIGHT: usize = 100;
const ELEMENT_LIMIT: u32 = 1024;
/// The most bytes in a value of any type.
pub(crate) const VALUE_LIMIT: u32 = 16_384;

/// What lies within one pair of brackets.
#[derive(Default)]
struct Level<'a> {
    opening: Option<Token<'a>>,
    /// Those of the present expression or statement.
    operators: usize,
    /// The depth of the deepest brackets in that.
    inner: usize,
    /// That of the deepest expression or statement before.
    deepest: usize,
}

impl Level<'_> {
    fn depth(&self) -> usize {
        self.deepest.max(self.operators + self.inner)
    }
}

/// Fails unless the brackets pair up, and the tree of the text is shallow.
pub(crate) fn check_nesting(tokens: &[Token]) -> Result<(), Flaw> {
    let (mut level, mut outer) = (Level::default(), Vec::new());
    let unclosed = |it: Token| Flaw::new(it.span(), format!("this `{}` is never closed", it.text));
    for (at, &token) in tokens.iter().enumerate() {
        match token.text {
            "(" | "[" | "{" => {
                let inner = Level { opening: Some(token), ..Level::default() };
                outer.push(std::mem::replace(&mut level, inner));
            }
            ")" | "]" | "}" => {
                let Some((opening, around)) = level.opening.zip(outer.pop()) else {
                    let cause = format!("this `{}` closes nothing", token.text);
                    return Err(Flaw::new(token.span(), cause));
                };
                match (opening.text, token.text) {
                    ("(", ")") | ("[", "]") | ("{", "}") => {}
                    ("{", text) => {
                        return Err(Flaw::new(
                            token.span(),
                            format!("this `{text}` closes nothing"),
                        ));
                    }
                    _ => return Err(unclosed(opening)),
                }
                let inner = around.inner.max(level.depth() + BRACKET_DEPTH);
                level = Level {
                    inner,
                    operators: around.operators + usize::from(token.text == "]"),
                    ..around
                };
            }
            "else" => level.operators += 2,
            "," | ";" | "=" => {}
            _ => level.operators += usize::from(token.kind == TokenKind::Symbol),
        }
        if level.depth() + BRACKET_DEPTH * outer.len() > DEPTH_LIMIT {
            let cause = "this is nested too deeply, or has too many operators in a row. \
                         Give its parts names with `let`";
            return Err(Flaw::new(token.span(), cause));
        }
        let goes_on = tokens.get(at + 1).is_some_and(|next| next.text == "else");
        if matches!(token.text, "," | ";" | "}") && !goes_on {
            level = Level { deepest: level.depth(), opening: level.opening, ..Level::default() };
        }
    }
    level.opening.map_or(Ok(()), |opening| Err(unclosed(opening)))
}

/// Fails if declarations use one another in a circle, in too long a row, or too often.
pub(crate) fn check_weight(outline: &Outline) -> Result<(), Flaw> {
    let Outline { declarations, names, .. } = outline;
    let is_call = |at: usize| outline.text_at(at + 1) == "(";
    let mut weights = vec![None::<usize>; declarations.len()];
    for _ in 0..CHAIN_LIMIT {
        let known = weights.clone();
        let weigh = |at: usize| match outline.name_at(at).map(|name| (name, names.get(name))) {
            // A local variable may have the name of a function.
            Some((_, Some(&used))) if is_call(at) || declarations[used].keyword != "fn" => {
                known[used]
            }
            Some((name, None)) if is_call(at) && interface::has(name) => Some(CALL_WEIGHT),
            _ => Some(1),
        };
        for (weight, it) in weights.iter_mut().zip(declarations).filter(|it| it.0.is_none()) {
            *weight = it
                .body
                .clone()
                .map(weigh)
                .try_fold(0_usize, |sum, it| Some(sum.saturating_add(it?)));
            if *weight > Some(WEIGHT_LIMIT) {
                let cause =
                    "with all that it uses written out, this is past the limit of 100,000 tokens";
                return Err(Flaw::new(it.name.span(), cause));
            }
        }
    }
    let Some(at) = weights.iter().position(Option::is_none) else { return Ok(()) };
    let name = declarations[at].name;
    let cause = format!(
        "`{}` leads to something that uses itself, or to more than {CHAIN_LIMIT} uses in a row",
        name.text
    );
    Err(Flaw::new(name.span(), cause))
}

/// Fails unless the length of each array is a small number, or a constant that is just that.
pub(crate) fn check_arrays(outline: &Outline) -> Result<(), Flaw> {
    let text = |at: usize| outline.text_at(at);
    let is_small =
        |at| text(at).trim_end_matches(['u', 'i']).parse().is_ok_and(|it: u32| it <= ELEMENT_LIMIT);
    let is_constant = |name| {
        let last = outline.find("const", name).map_or(0, |it| it.body.end);
        is_small(last.wrapping_sub(2)) && text(last.wrapping_sub(3)) == "="
    };
    for start in (0..outline.tokens.len()).filter(|&at| text(at) == "array" && text(at + 1) == "<")
    {
        let mut depth = 0;
        let comma = (start + 1..outline.tokens.len()).find(|&at| {
            depth += i32::from(text(at) == "<") - i32::from(text(at) == ">");
            depth == 0 || (depth == 1 && text(at) == ",")
        });
        let length = comma.map_or(0, |at| at + 1);
        if !((is_small(length) || is_constant(text(length))) && text(length + 1) == ">") {
            let cause = "the length of an array must be a number up to 1,024, or a constant \
                         outside of functions that is such a number";
            return Err(Flaw::new(outline.tokens[start].span(), cause));
        }
    }
    Ok(())
}
