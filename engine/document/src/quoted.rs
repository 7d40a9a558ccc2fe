//! Finds the way back from a string's value to the string as it is written.

/// Where byte `byte` of the value is in `written`, a valid TOML string with its quotes.
pub(crate) fn offset_of(written: &str, byte: usize) -> usize {
    let has_escapes = written.starts_with('"');
    let mut rest = match ["\"\"\"", "'''"].iter().find_map(|quotes| written.strip_prefix(quotes)) {
        Some(inside) => inside.strip_prefix("\r\n").or(inside.strip_prefix('\n')).unwrap_or(inside),
        None => &written[1..],
    };
    let mut passed = 0;
    while let Some(first) = rest.chars().next() {
        let (length, yields) = match first {
            '\\' if has_escapes => escape(rest),
            '\r' => (2, 1),
            _ => (first.len_utf8(), first.len_utf8()),
        };
        passed += yields;
        if passed > byte {
            break;
        }
        rest = &rest[length..];
    }
    written.len() - rest.len()
}

/// The length of the escape that `text` starts with, and that of what it stands for.
fn escape(text: &str) -> (usize, usize) {
    let digits = match text.as_bytes().get(1) {
        Some(b'x') => 2,
        Some(b'u') => 4,
        Some(b'U') => 8,
        Some(blank) if blank.is_ascii_whitespace() => {
            return (text.len() - text[1..].trim_ascii_start().len(), 0);
        }
        _ => return (2, 1),
    };
    let code = u32::from_str_radix(&text[2..2 + digits], 16).ok().and_then(char::from_u32);
    (2 + digits, code.map_or(1, char::len_utf8))
}
