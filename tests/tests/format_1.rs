//! The executable accepts the project that format 1 wrote.

use std::path::Path;

use werkbank_tests::{Outcome, Sandbox};

#[test]
fn a_project_of_format_1_has_no_problems() {
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).join("format-1/project");
    Outcome::of(Sandbox::default().command().arg("check").arg(project)).succeeded();
}
