//! Quotes what users typed in messages, and guesses what they meant.

/// Text of the user's, cut to a length that fits in a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// The known name that a misspelt one most likely stands for.
pub(crate) fn closest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<String> {
    let name = excerpt(name).to_lowercase();
    let tolerance = name.chars().count().div_ceil(3).min(name.chars().count().saturating_sub(1));
    known
        .map(|known| (strsim::osa_distance(&name, &known.to_lowercase()), known))
        .filter(|&(distance, _)| distance <= tolerance)
        // Among equals, a name with letters too many or too few is the likelier slip.
        .min_by_key(|&(distance, known)| {
            (distance, !name.starts_with(known) && !known.starts_with(&name))
        })
        .map(|(_, known)| known.into())
}

pub(crate) fn did_you_mean(suggestion: &Option<String>) -> String {
    suggestion.as_ref().map(|name| format!("; did you mean `{name}`?")).unwrap_or_default()
}
