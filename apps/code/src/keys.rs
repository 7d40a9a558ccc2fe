//! The app's keys.

use werkbank_app::{Hint, Keys};

pub(crate) const REFERENCE: &str = "code-reference";
pub(crate) const FAULT: &str = "go-to-fault";

pub(crate) fn bind_keys(keys: Keys) -> Keys {
    keys.bind(REFERENCE, "Look up an instruction", REFERENCE, &["Ctrl+Space"]).bind(
        FAULT,
        "Go to the fault in the code",
        FAULT,
        &["F8"],
    )
}

pub(crate) fn hints(keys: &Keys, is_writing: bool, has_fault: bool) -> Vec<Hint> {
    let mut hints = vec![(keys.hint(REFERENCE), "reference")];
    hints.extend(has_fault.then(|| (keys.hint(FAULT), "go to the fault")));
    if is_writing {
        hints.extend(
            [("Ctrl+/", "comment"), ("Tab", "indent"), ("Esc", "leave")]
                .map(|(keys, effect)| (keys.into(), effect)),
        );
    }
    hints.push(("Ctrl+wheel".into(), "zoom"));
    hints
}
