//! Compilers recurse on the depth of a shader's tree, so that is measured before they see it.

use super::tokens::Token;
use crate::fault::Fault;

/// Each bracket counts, each operator of a chain, and each `if` or `for` around a statement.
pub const NESTING_LIMIT: usize = 48;

const SIGNS: &str = "+-*/%<>=!&|^~?:.";

/// What lies within one pair of brackets.
#[derive(Default)]
struct Level<'a> {
    opening: Option<Token<'a>>,
    /// The `if` and `for` around the present statement.
    statements: usize,
    /// The loose and the tight operators of the present expression. The tight ones are counted
    /// only since the last loose one, as a sum of products is no deeper than its terms are many.
    operators: [usize; 2],
    /// The depth of the deepest part of the present expression.
    inner: usize,
    deepest: usize,
}

/// Fails too unless the brackets are in pairs and all signs are known.
pub fn check(tokens: &[Token]) -> Result<(), Fault> {
    let (mut outer, mut level) = (Vec::new(), Level::default());
    for (at, token) in tokens.iter().enumerate() {
        match token.text {
            "(" | "[" | "{" => {
                let opening = Some(*token);
                outer.push(std::mem::replace(&mut level, Level { opening, ..Level::default() }));
            }
            ")" | "]" | "}" => {
                let pair = level.opening.map(|it| (it.text, token.text));
                if !matches!(pair, Some(("(", ")") | ("[", "]") | ("{", "}"))) {
                    return Err(token.fault(format!("`{}` closes nothing", token.text)));
                }
                let depth = level.deepest + 1;
                level = outer.pop().unwrap_or_default();
                level.inner = level.inner.max(depth);
                level.operators[1] += usize::from(token.text == "]");
            }
            "if" | "for" => level.statements += 1,
            "," => level.operators[0] += 1,
            "*" | "/" | "%" | "." => level.operators[1] += 1,
            text if text.chars().all(|it| SIGNS.contains(it)) => {
                level.inner += std::mem::take(&mut level.operators[1]).saturating_sub(2);
                level.operators[0] += 1;
            }
            text if text == ";" || text.starts_with(|it: char| it.is_ascii_alphanumeric()) => {}
            text if text.starts_with(['_', '.']) => {}
            text => return Err(token.fault(format!("`{text}` is no sign of GLSL"))),
        }
        let depth = level.statements + level.operators.iter().sum::<usize>() + level.inner;
        level.deepest = level.deepest.max(depth);
        if depth.max(outer.len()) > NESTING_LIMIT {
            let cause =
                format!("brackets, operators and branches nest more than {NESTING_LIMIT} deep");
            return Err(token.fault(cause));
        }
        if matches!(token.text, ";" | "}") {
            (level.operators, level.inner) = Default::default();
            if tokens.get(at + 1).is_none_or(|it| it.text != "else") {
                level.statements = 0;
            }
        }
    }
    level.opening.map_or(Ok(()), |it| Err(it.fault(format!("`{}` is never closed", it.text))))
}
