//! Where a byte of a text is, as an editor counts.

/// The line and the column of the byte at `offset`, both from 1.
///
/// Columns count characters, and a byte order mark is none. A line ends with LF, CRLF or CR. An
/// offset past the end stands for the end.
///
/// ```
/// use werkbank_jit::expression::line_and_column;
///
/// assert_eq!(line_and_column("a = 1;\r\nü + b", 13), (2, 5));
/// ```
pub fn line_and_column(text: &str, offset: usize) -> (usize, usize) {
    let (before, after) = text.split_at(text.floor_char_boundary(offset));
    let splits_line_end = before.ends_with('\r') && after.starts_with('\n');
    let before = &before[..before.len() - usize::from(splits_line_end)];
    let before = before.strip_prefix('\u{feff}').unwrap_or(before);
    let line_ends = before.matches(['\r', '\n']).count() - before.matches("\r\n").count();
    let column = before.chars().rev().take_while(|next| !matches!(next, '\r' | '\n')).count();
    (line_ends + 1, column + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_place_is_the_same_however_the_file_was_saved() {
        for (mark, line_end) in [("", "\n"), ("\u{feff}", "\r\n"), ("", "\r")] {
            let text = format!("{mark}ab{line_end}{line_end}\t石c");
            let place = |part| line_and_column(&text, text.find(part).unwrap());
            assert_eq!(["a", line_end, "c"].map(place), [(1, 1), (1, 3), (3, 3)]);
            assert_eq!(line_and_column(&text, usize::MAX), (3, 4));
        }
        assert_eq!(line_and_column("a\r\nb", 2), (1, 2));
        assert_eq!(line_and_column("石", 1), (1, 1));
    }
}
