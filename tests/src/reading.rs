//! Reads saved documents, and what `werkbank drive` dumps.

/// The numbers on the first line of a document that sets `key`.
pub fn numbers(text: &str, key: &str) -> Vec<f64> {
    let line = text.lines().find_map(|line| line.strip_prefix(key)?.strip_prefix(" = "));
    let line = line.unwrap_or_else(|| panic!("no {key} in {text}"));
    line.trim_matches(['[', ']']).split(", ").map(|it| it.parse().unwrap()).collect()
}

/// The left, top, width and height of what has a label, in a dump.
pub fn bounds(dump: &str, label: &str) -> [f64; 4] {
    let line = dump.lines().find(|line| line.contains(&format!(" \"{label}\" "))).expect(label);
    let words = line.rsplit([' ', ',', 'x']).take(4).map(|word| word.parse::<f64>().expect(line));
    let [height, width, y, x] = Vec::from_iter(words).try_into().expect(line);
    [x, y, width, height]
}

/// The middle of the same.
pub fn middle(dump: &str, label: &str) -> [f64; 2] {
    let [x, y, width, height] = bounds(dump, label);
    [x + width / 2.0, y + height / 2.0]
}
