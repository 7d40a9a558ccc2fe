//! Names for exported files. They come from documents, so none may lead into another folder, hide
//! the file, or be refused by some system.

use std::path::{Path, PathBuf};

/// What a name may hold, in the order in which those that it lacks are added to it.
const PLACEHOLDERS: [&str; 5] = ["{document}", "{variant}", "{mark}", "{map}", "{frame}"];

const SEPARATORS: [char; 4] = ['_', '-', ' ', '.'];

/// What tells the files of one document apart. What does not apply is empty.
#[derive(Clone, Copy, Default)]
pub struct Words<'a> {
    pub document: &'a str,
    pub variant: &'a str,
    pub mark: &'a str,
    pub map: &'a str,
    pub frame: &'a str,
}

impl Words<'_> {
    /// In the order of the placeholders.
    fn values(&self) -> [String; 5] {
        let safe = |it: char| if it.is_alphanumeric() || it == '-' { it } else { '_' };
        let [variant, mark] = [self.variant, self.mark].map(|it| it.chars().map(safe).collect());
        [self.document.into(), variant, mark, self.map.into(), self.frame.into()]
    }

    /// `wall.png` with the variant "Old moss" is `wall_Old_moss.png`.
    pub fn after(&self, file: &Path) -> PathBuf {
        let words = Vec::from_iter(self.values().into_iter().skip(1).filter(|it| !it.is_empty()));
        if words.is_empty() {
            return file.into();
        }
        let mut name = file.file_stem().unwrap_or_default().to_owned();
        name.push(format!("_{}", words.join("_")));
        file.extension().into_iter().for_each(|extension| name.extend([".".as_ref(), extension]));
        file.with_file_name(name)
    }

    /// The name that `pattern` gives. An empty word takes a separator with it, and a word that has
    /// no placeholder goes at the end, except for the map if the pattern is the map's own.
    pub fn fill(&self, pattern: Option<&str>, is_of_one_map: bool) -> String {
        let (pattern, values) = (pattern.unwrap_or(PLACEHOLDERS[0]), self.values());
        let (mut name, mut rest) = (String::new(), pattern);
        while let Some(letter) = rest.chars().next() {
            let Some(at) = PLACEHOLDERS.iter().position(|it| rest.starts_with(it)) else {
                name.push(letter);
                rest = &rest[letter.len_utf8()..];
                continue;
            };
            rest = &rest[PLACEHOLDERS[at].len()..];
            if values[at].is_empty() && name.is_empty() {
                rest = rest.strip_prefix(SEPARATORS).unwrap_or(rest);
            } else if values[at].is_empty() && name.ends_with(SEPARATORS) {
                name.pop();
            }
            name += &values[at];
        }
        for (placeholder, value) in PLACEHOLDERS.iter().zip(&values).skip(1) {
            let is_told =
                pattern.contains(placeholder) || (is_of_one_map && *placeholder == "{map}");
            if !is_told && !value.is_empty() {
                name = format!("{name}_{value}");
            }
        }
        safe(if name.is_empty() { self.document } else { &name })
    }
}

/// The pattern, unless it has a placeholder that there is not.
pub fn check_pattern(pattern: &str) -> Result<&str, String> {
    let mut braces = pattern.match_indices('{').map(|(at, _)| &pattern[at..]);
    match braces.find(|rest| !PLACEHOLDERS.iter().any(|it| rest.starts_with(it))) {
        Some(rest) => {
            let unknown = rest.split_inclusive('}').next().unwrap_or(rest);
            Err(format!("has `{unknown}`, which is none of {}", PLACEHOLDERS.join(", ")))
        }
        None => Ok(pattern),
    }
}

/// A folder below another, with `/` or `\` between its parts.
pub fn folder(text: &str) -> Result<PathBuf, String> {
    let parts = || text.split(['/', '\\']).map(str::trim);
    let has_drive = parts().next().is_some_and(|first| first.ends_with(':'));
    if text.starts_with(['/', '\\', '~']) || has_drive || parts().any(|part| part == "..") {
        return Err("must lie below the folder that is exported into: it cannot start at a \
                    root or hold `..`"
            .into());
    }
    Ok(parts().filter(|part| !["", "."].contains(part)).map(safe).collect())
}

/// A name that every system takes, with `_` for whatever some system does not.
fn safe(name: &str) -> String {
    let start = name.len() - name.trim_start_matches(['.', ' ']).len();
    let end = name.trim_end_matches(['.', ' ']).len();
    let letters = name.char_indices().map(|(at, letter)| {
        let is_refused = letter.is_control() || r#"/\:*?"<>|"#.contains(letter);
        if is_refused || !(start..end).contains(&at) { '_' } else { letter }
    });
    let name = String::from_iter(letters);
    let first = name.split('.').next().unwrap_or_default();
    if first.is_empty() || werkbank_store::is_device(first.trim_end()) {
        format!("_{name}")
    } else {
        name
    }
}

#[cfg(test)]
mod tests {
    use std::path::Component;

    use super::*;

    #[test]
    fn words_fill_their_placeholders_or_follow_at_the_end() {
        let words = Words { document: "wall", map: "color", ..Words::default() };
        let snow = Words { variant: "Old snow", frame: "0007", ..words };
        for (words, pattern, name) in [
            (words, None, "wall_color"),
            (snow, None, "wall_Old_snow_color_0007"),
            (words, Some("T_{document}_{variant}_{map}"), "T_wall_color"),
            (words, Some("{variant}-{map}-{document}"), "color-wall"),
            (snow, Some("{frame} {variant}"), "0007 Old_snow_color"),
            (Words { document: "{map}", ..words }, None, "{map}_color"),
        ] {
            assert_eq!(words.fill(pattern, false), name);
        }
        assert_eq!(snow.fill(Some("{document}_D"), true), "wall_D_Old_snow_0007");
    }

    #[test]
    fn any_name_is_one_visible_file() {
        let pieces = ["..", ".", "/", "\\", " ", "con", "LPT1", ":", "\0", "石", "a", "{variant}"];
        let mut random = fastrand::Rng::with_seed(7);
        for _ in 0..2000 {
            let mut text =
                || String::from_iter((0..random.u8(..5)).flat_map(|_| random.choice(pieces)));
            let (document, variant, pattern) = (text(), text(), text());
            let words = Words { document: &document, variant: &variant, ..Words::default() };
            let name = words.fill(Some(&pattern), false);
            let parts = Vec::from_iter(Path::new(&name).components());
            assert!(matches!(parts[..], [Component::Normal(_)]), "{name:?}");
            assert!(!name.starts_with('.') && !name.contains(['\\', ':', '\0']), "{name:?}");
            let first = name.split('.').next().unwrap().trim_end();
            assert!(!["con", "LPT1"].contains(&first), "{name:?}");
            let below = folder(&pattern).unwrap_or_default();
            assert!(below.components().all(|it| matches!(it, Component::Normal(_))), "{below:?}");
        }
    }
}
