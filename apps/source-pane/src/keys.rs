//! The keys for writing a program.

use werkbank_app::{Hint, Keys};

/// The action that opens the reference.
pub const REFERENCE: &str = "code-reference";
/// The action that brings the caret to the fault.
pub const FAULT: &str = "go-to-fault";

/// Adds the actions with their default keys, unless another app has done so.
pub fn bind_keys(keys: Keys) -> Keys {
    if keys.bindings().iter().any(|binding| binding.name == FAULT) {
        return keys;
    }
    keys.bind(REFERENCE, "Look up an instruction", REFERENCE, &["Ctrl+Space"]).bind(
        FAULT,
        "Go to the fault in the code",
        FAULT,
        &["F8"],
    )
}

/// The keys that apply now.
pub fn hints(keys: &Keys, is_writing: bool, has_fault: bool) -> Vec<Hint> {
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
