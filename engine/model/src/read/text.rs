//! The lines of an OBJ or an MTL.

use std::borrow::Cow;
use std::fmt::Display;

use werkbank_graph::Failure;

/// UTF-8, UTF-16 with its mark, or else Latin-1.
pub fn decode(file: &[u8]) -> Cow<'_, str> {
    let wide = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&Vec::from_iter(bytes.as_chunks().0.iter().copied().map(unit)))
    };
    match file {
        [0xff, 0xfe, rest @ ..] => wide(rest, u16::from_le_bytes).into(),
        [0xfe, 0xff, rest @ ..] => wide(rest, u16::from_be_bytes).into(),
        [0xef, 0xbb, 0xbf, rest @ ..] => String::from_utf8_lossy(rest),
        _ => str::from_utf8(file)
            .map_or_else(|_| file.iter().map(|&it| char::from(it)).collect(), Cow::Borrowed),
    }
}

/// One line, with those that continue it.
pub struct Statement<'a> {
    /// Counted from 1.
    pub line: usize,
    text: Cow<'a, str>,
}

/// All but comments and empty lines.
pub fn statements(text: &str) -> impl Iterator<Item = Statement<'_>> {
    // DOS ended its files with a character of their own.
    let lines = text
        .trim_end_matches('\u{1a}')
        .lines()
        .flat_map(|it| it.split_terminator('\r').chain(it.is_empty().then_some("")));
    let mut lines = (1..).zip(lines.map(str::trim));
    std::iter::from_fn(move || {
        let (line, first) = lines.find(|(_, it)| !it.is_empty() && !it.starts_with('#'))?;
        let mut text = Cow::Borrowed(first);
        while text.ends_with('\\') {
            let text = text.to_mut();
            text.pop();
            text.extend([" ", lines.next().map_or("", |it| it.1)]);
        }
        Some(Statement { line, text })
    })
}

impl Statement<'_> {
    /// The first word, and all that follows it.
    pub fn split(&self) -> (&str, &str) {
        first_word(&self.text)
    }

    /// What follows the keyword. A `#` that a word follows at once is part of it: `Material #25`.
    pub fn name(&self) -> &str {
        let rest = self.split().1;
        let is_gap = |next: Option<char>| next.is_none_or(char::is_whitespace);
        let comment = rest.match_indices('#').map(|it| it.0).find(|&at| {
            is_gap(rest[..at].chars().next_back()) && is_gap(rest[at + 1..].chars().next())
        });
        rest[..comment.unwrap_or(rest.len())].trim()
    }

    /// The words that follow the keyword, up to a comment.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        let rest = self.split().1;
        rest.split_once('#').map_or(rest, |it| it.0).split_whitespace()
    }

    /// The first `N` numbers with zeros after the last, and how many there are.
    pub fn numbers<const N: usize>(&self, fewest: usize) -> Result<([f32; N], usize), Failure> {
        let (mut numbers, mut count) = ([0.0; N], 0);
        for (number, word) in numbers.iter_mut().zip(self.words()) {
            let parsed = word.parse().ok().filter(|it: &f32| it.is_finite());
            *number = parsed.ok_or_else(|| {
                let hint = if word.contains(',') { "; decimals need a point" } else { "" };
                self.fault(format!("`{word:.40}` is not a finite number{hint}"))
            })?;
            count += 1;
        }
        if count < fewest {
            let keyword = self.split().0;
            return Err(self.fault(format!("`{keyword}` has {count} numbers, and needs {fewest}")));
        }
        Ok((numbers, count))
    }

    pub fn fault(&self, cause: impl Display) -> Failure {
        Failure::new(format!("line {}: {cause}", self.line))
    }
}

/// The first word, and the rest without the gap.
pub fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}
