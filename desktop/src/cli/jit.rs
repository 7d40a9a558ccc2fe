//! `werkbank jit`.

use std::path::{Path, PathBuf};

use werkbank_code::{Body, Code, Flaw, Flawed, Form, Spot, typed_elements};
use werkbank_graph::{EvaluationError, Overrides, Source};
use werkbank_jit::Listing;
use werkbank_jit::assembler::{Assembly, Port, Value};
use werkbank_jit::expression::line_and_column;
use werkbank_store::Disk;

use super::Error;
use super::assignment::value_for;
use super::excerpt::Excerpt;
use super::export::read_with_links;
use super::report::{note_unsaved, print, say, seen_from_shell};
use crate::counting::some_of;

#[derive(clap::Args)]
pub struct Jit {
    /// A text file in assembler, or a Code document
    file: PathBuf,
    /// Give an input its value, or a buffer its values between commas; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = Setting::parse)]
    set: Vec<Setting>,
    /// Print the program after each pass, and its machine code
    #[arg(long)]
    listing: bool,
}

/// One `--set`.
#[derive(Clone)]
struct Setting {
    name: String,
    value: String,
}

impl Setting {
    fn parse(text: &str) -> Result<Self, &'static str> {
        let (name, value) = text.split_once('=').ok_or("write NAME=VALUE, such as x=7")?;
        Ok(Self { name: name.trim().into(), value: value.trim().into() })
    }

    fn refused(&self, cause: impl ToString) -> Error {
        Error::Set {
            assignment: format!("--set {}={}", self.name, self.value),
            cause: cause.to_string(),
        }
    }

    /// Which of the inputs it is for.
    fn position(&self, names: &[&str]) -> Result<usize, Error> {
        let refused = || self.refused(Overrides::refusal(&self.name, None, names.iter().copied()));
        names.iter().position(|&name| name == self.name).ok_or_else(refused)
    }
}

impl Jit {
    pub fn run(self) -> Result<(), Error> {
        if self.file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("frd")) {
            return self.run_document();
        }
        let (bytes, file) = (Disk::real().read(&self.file)?, self.file.display());
        let text = str::from_utf8(&bytes).map_err(|error| {
            let (line, _) = line_and_column(&String::from_utf8_lossy(&bytes), error.valid_up_to());
            Error::NotUtf8 { file: self.file.clone(), line }
        })?;
        let assembly =
            Assembly::parse(text).map_err(|it| Error::in_text(file, text, it.span, it.cause))?;
        self.run_assembly(&assembly, |_| None)
    }

    /// `stored` gives what an input is without a `--set`.
    fn run_assembly(
        &self,
        assembly: &Assembly,
        stored: impl Fn(&Port) -> Option<Value>,
    ) -> Result<(), Error> {
        let ports = [assembly.inputs(), assembly.buffers()].concat();
        let (names, input_count) =
            (Vec::from_iter(ports.iter().map(|it| &*it.name)), assembly.inputs().len());
        let mut given: Vec<_> = ports.iter().map(|port| stored(port).map(|it| vec![it])).collect();
        for setting in &self.set {
            let at = setting.position(&names)?;
            let elements = typed_elements(&ports[at], at >= input_count, &setting.value);
            given[at] = Some(elements.map_err(|cause| setting.refused(cause))?);
        }
        note_unset(names.iter().zip(&given).filter(|(_, it)| it.is_none()).map(|(&name, _)| name));

        let or_zero =
            |(port, given): (&Port, Option<_>)| given.unwrap_or(vec![Value::zero(port.kind)]);
        let values: Vec<Vec<Value>> = ports.iter().zip(given).map(or_zero).collect();
        let (inputs, buffers) = values.split_at(input_count);
        let results =
            assembly.run(&inputs.concat(), &Vec::from_iter(buffers.iter().map(Vec::as_slice)));
        let results = assembly.outputs().iter().zip(results);
        self.print(
            || assembly.listings(),
            results.map(|(port, it)| format!("{} = {it}", port.name)).collect(),
        )
    }

    fn run_document(&self) -> Result<(), Error> {
        let (root, snapshot, guid) = read_with_links(&self.file)?;
        note_unsaved(&root, &snapshot, |unsaved| unsaved == guid);
        let source = snapshot.get(guid).expect("the document was just read");
        let header = source.document.header();
        if header.app != werkbank_code::APP || header.is_newer() {
            return Err(Error::NotCode(self.file.clone()));
        }
        let mut body = Body::read(&source.document);
        let text = body.text.clone();
        let failed = |mut flawed: Flawed| error_in(&root, source, &text, flawed.flaws.remove(0));
        let mut compiled = Code::compile(&body);
        if body.form == Form::Assembler {
            let code = compiled.map_err(failed)?;
            return self.run_assembly(code.assembly().expect("that is its form"), |port| {
                let input = code.inputs().iter().find(|input| *input.knob.name == port.name)?;
                body.values.get(&port.name).map(|_| input.typed(port.kind))
            });
        }

        // A setting may mend a flaw, and a later one may mend what an earlier one broke.
        let mut culprit = None;
        for setting in &self.set {
            let inputs = match &compiled {
                Ok(code) => code.inputs(),
                Err(Flawed { inputs: Some(inputs), .. }) => inputs,
                Err(_) => break,
            };
            let value = value_for(inputs, (&setting.name, &setting.value), |_| true);
            body.values = body.values.with(&setting.name, value.map_err(|it| setting.refused(it))?);
            culprit = if compiled.is_ok() { Some(setting) } else { culprit };
            compiled = Code::compile(&body);
        }
        let code = compiled.map_err(|flawed| match culprit {
            Some(setting) => setting.refused(&flawed.flaws[0].cause),
            None => failed(flawed),
        })?;
        let names = code.inputs().iter().map(|input| &*input.knob.name);
        note_unset(names.filter(|name| body.values.get(name).is_none()));
        let results = code.results().into_iter().map(|it| format!("{} = {}", it.name, it.text));
        self.print(|| code.listings(), results.collect())
    }

    fn print(
        &self,
        listings: impl FnOnce() -> Vec<Listing>,
        results: Vec<String>,
    ) -> Result<(), Error> {
        if results.is_empty() {
            say("note", "the program has no `out`, so there is no result to print");
        }
        let section = |Listing { title, help, lines }| {
            [format!("; {title}: {help}")].into_iter().chain(lines).chain([String::new()])
        };
        print(self.listing.then(listings).into_iter().flatten().flat_map(section).chain(results))
    }
}

fn quoted(names: &[&str]) -> String {
    some_of(&names.iter().map(|name| format!("`{name}`")).collect::<Vec<_>>())
}

fn note_unset<'a>(names: impl Iterator<Item = &'a str>) {
    let names: Vec<_> = names.collect();
    if !names.is_empty() {
        say("note", format!("no `--set` for {}; using 0", quoted(&names)));
    }
}

/// A flaw of a Code document, with its place in the file.
fn error_in(root: &Path, source: &Source, text: &str, flaw: Flaw) -> Error {
    let problem = seen_from_shell(root, flaw.in_file(source));
    match flaw.spot {
        Spot::Text(span) => {
            Error::Source { message: problem.to_string(), excerpt: Excerpt::new(text, span) }
        }
        Spot::Key(_) | Spot::Input(_) => EvaluationError::from(problem).into(),
    }
}
