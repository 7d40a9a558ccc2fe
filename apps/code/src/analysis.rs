//! What the compiler says about the document, found out in the background.

use std::sync::Arc;

use werkbank_app::{Background, Latest};
use werkbank_code::{Body, Code, Flaw, Flawed, Input, Outcome, Spot};
use werkbank_graph::Key;
use werkbank_jit::Listing;
use werkbank_jit::expression::line_and_column;

/// A flaw with its place in words.
pub(crate) struct Fault {
    pub spot: Spot,
    pub message: String,
}

/// What compiling and running one state of the document gave.
pub(crate) struct Verdict {
    code: Option<Code>,
    inputs: Option<Vec<Input>>,
    pub faults: Vec<Fault>,
    pub results: Vec<Outcome>,
}

impl Verdict {
    fn on(body: &Body) -> Self {
        let fault = |Flaw { spot, cause }| {
            let message = match &spot {
                Spot::Text(span) => {
                    let (line, column) = line_and_column(&body.text, span.start);
                    format!("Line {line}, column {column}: {cause}")
                }
                Spot::Key(_) | Spot::Input(_) => cause,
            };
            Fault { spot, message }
        };
        match Code::compile(body) {
            Ok(code) => {
                let (inputs, results) = (Some(code.inputs().to_vec()), code.results());
                Self { code: Some(code), inputs, faults: Vec::new(), results }
            }
            Err(Flawed { flaws, inputs }) => {
                let faults = flaws.into_iter().map(fault).collect();
                Self { code: None, inputs, faults, results: Vec::new() }
            }
        }
    }
}

/// A listing with the length of its longest line.
pub(crate) struct Sheet {
    pub listing: Listing,
    pub columns: usize,
}

fn sheets_of(code: &Code) -> Vec<Sheet> {
    let sheet = |listing: Listing| {
        let columns = listing.lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
        Sheet { listing, columns }
    };
    code.listings().into_iter().map(sheet).collect()
}

/// The newest that is known. While the text has a fault, what it showed before stays.
#[derive(Default)]
pub(crate) struct Analysis {
    judging: Latest<Body, Verdict>,
    listing: Latest<Key, Vec<Sheet>>,
    pub verdict: Option<Arc<Verdict>>,
    /// The last verdict without a fault.
    pub sound: Option<Arc<Verdict>>,
    pub inputs: Vec<Input>,
    pub sheets: Option<Arc<Vec<Sheet>>>,
}

impl Analysis {
    pub fn follow(&mut self, body: &Body, background: &Background) {
        let judged = body.clone();
        self.verdict = self.judging.ask(background, body.clone(), move || Verdict::on(&judged));
        if let Some(inputs) = self.verdict.as_ref().and_then(|it| it.inputs.as_ref()) {
            self.inputs.clone_from(inputs);
        }
        // A control follows the pointer without waiting for the verdict on its new value.
        self.inputs.iter_mut().for_each(|input| _ = input.take_value(&body.values));
        self.sound = self.verdict.clone().filter(|it| it.code.is_some()).or(self.sound.take());
        if let Some(code) = self.code().cloned() {
            self.sheets = self.listing.ask(background, code.shape(), move || sheets_of(&code));
        }
    }

    /// The last code that compiled.
    pub fn code(&self) -> Option<&Code> {
        self.sound.as_ref()?.code.as_ref()
    }

    pub fn faults(&self) -> &[Fault] {
        self.verdict.as_ref().map_or(&[], |verdict| &verdict.faults)
    }

    /// Whether the inputs are those of the text as it is, so that any other value is unused.
    pub fn knows_inputs(&self) -> bool {
        self.verdict.as_ref().is_some_and(|verdict| verdict.inputs.is_some())
    }
}
