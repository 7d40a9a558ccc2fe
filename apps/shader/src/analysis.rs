//! What the compiler says about the text, found out in the background.

use std::sync::Arc;

use werkbank_app::{Latest, Workspace};
use werkbank_graph::Snapshot;
use werkbank_shader::{Parameter, Role, Shader, set_text};
use werkbank_source_pane::Fault;

struct Verdict {
    text: Arc<str>,
    outcome: Result<Shader, Fault>,
}

/// The newest that is known. While the text has a fault, the picture is of the last sound one.
#[derive(Default)]
pub(crate) struct Analysis {
    judging: Latest<Arc<str>, Verdict>,
    verdict: Option<Arc<Verdict>>,
    sound: Option<Arc<Verdict>>,
    /// The project with the last sound text in place of the one with a fault.
    stand_in: Option<Snapshot>,
    /// A text and its parameters, which controls need at once to follow the pointer.
    read: (Arc<str>, Option<Vec<Parameter>>),
}

impl Analysis {
    pub fn follow(&mut self, text: &Arc<str>, workspace: &mut Workspace) {
        let (judged, cache) = (text.clone(), workspace.pictures.cache());
        self.verdict = self.judging.ask(workspace.background, text.clone(), move || {
            let outcome = Shader::compile_with(&judged, &cache);
            let outcome = outcome.map_err(|it| Fault::in_text(&judged, it.span, &it.cause));
            Verdict { text: judged, outcome }
        });
        if self.verdict.as_ref().is_some_and(|it| it.outcome.is_ok()) {
            (self.sound, self.stand_in) = (self.verdict.clone(), None);
        } else if self.stand_in.is_none() {
            self.stand_in = self.with_sound_text(text, workspace);
        }
        if self.stand_in.is_some() {
            workspace.pictures.draft.clone_from(&self.stand_in);
        }
        if self.read.0 != *text {
            self.read = (text.clone(), Parameter::all_in(text).ok());
        }
    }

    fn with_sound_text(&self, text: &str, workspace: &Workspace) -> Option<Snapshot> {
        let mut source = workspace.snapshot.get(workspace.document)?.clone();
        source.document.apply(&set_text(text, &self.sound.as_ref()?.text)).ok()?;
        Some(workspace.snapshot.clone().with(source))
    }

    fn shader(&self) -> Option<&Shader> {
        self.sound.as_ref()?.outcome.as_ref().ok()
    }

    /// That of the last sound text.
    pub fn role(&self) -> Option<Role> {
        self.shader().map(Shader::role)
    }

    /// Those of the text, or of the last sound one while they cannot be read.
    pub fn parameters(&self) -> &[Parameter] {
        self.read.1.as_deref().or(self.shader().map(Shader::parameters)).unwrap_or_default()
    }

    /// `None` until the first text has been checked.
    pub fn faults(&self) -> Option<&[Fault]> {
        self.verdict
            .as_ref()
            .map(|it| it.outcome.as_ref().err().map_or(&[][..], std::slice::from_ref))
    }

    pub fn fault(&self) -> Option<&Fault> {
        self.faults()?.first()
    }
}
