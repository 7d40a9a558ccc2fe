//! The words and signs of a shader.

use crate::fault::Fault;

const PAIRS: [&str; 13] =
    ["++", "--", "<=", ">=", "==", "!=", "&&", "||", "^^", "+=", "-=", "*=", "/="];
const SHIFTS: [&str; 2] = ["<<", ">>"];

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub text: &'a str,
    /// It is 0 for what the user did not write.
    pub line: usize,
    /// Whether a gap or a comment stands before it.
    pub is_apart: bool,
}

impl Token<'_> {
    pub fn is_name(&self) -> bool {
        self.text.starts_with(|it: char| it.is_ascii_alphabetic() || it == '_')
    }

    pub fn fault(&self, cause: impl Into<String>) -> Fault {
        Fault::at(self.line.max(1), cause)
    }
}

/// The tokens of each line, with the lines that continue it. There are no empty ones.
pub fn lines(text: &str) -> Result<Vec<Vec<Token<'_>>>, Fault> {
    let (mut lines, mut current) = (Vec::new(), Vec::new());
    let (mut rest, mut line, mut is_apart) = (text, 1, true);
    while let Some(first) = rest.chars().next() {
        let gap = if let Some(comment) = rest.strip_prefix("/*") {
            4 + comment.find("*/").ok_or_else(|| Fault::at(line, "the comment has no end"))?
        } else if rest.starts_with("//") {
            rest.find('\n').unwrap_or(rest.len())
        } else if rest.starts_with("\\\n") {
            2
        } else if first.is_whitespace() {
            first.len_utf8()
        } else {
            0
        };
        let text;
        (text, rest) = rest.split_at(if gap > 0 { gap } else { length(rest, first) });
        if gap == 0 {
            current.push(Token { text, line, is_apart });
        } else if first == '\n' && !current.is_empty() {
            lines.push(std::mem::take(&mut current));
        }
        (line, is_apart) = (line + text.matches('\n').count(), gap > 0);
    }
    lines.extend((!current.is_empty()).then_some(current));
    Ok(lines)
}

/// That of the token which `text` begins with.
fn length(text: &str, first: char) -> usize {
    let is_letter = |it: char| it.is_ascii_alphanumeric() || it == '_';
    if text.strip_prefix('.').unwrap_or(text).starts_with(|it: char| it.is_ascii_digit()) {
        let is_decimal = !text.starts_with("0x") && !text.starts_with("0X");
        let goes_on = |at: usize, it: char| {
            let is_exponent = is_decimal && "+-".contains(it) && text[..at].ends_with(['e', 'E']);
            is_letter(it) || it == '.' || is_exponent
        };
        text.char_indices().find(|&(at, it)| !goes_on(at, it)).map_or(text.len(), |it| it.0)
    } else if is_letter(first) {
        text.find(|it| !is_letter(it)).unwrap_or(text.len())
    } else if PAIRS.iter().chain(&SHIFTS).any(|it| text.starts_with(it)) {
        2
    } else {
        first.len_utf8()
    }
}
