//! What the compiler says about the document, found out in the background.

use std::sync::Arc;

use werkbank_app::{Latest, Workspace};
use werkbank_code::{Body, Code, Flaw, Flawed, Input, Outcome, Spot};
use werkbank_graph::{Cache, Context, Evaluator, Job, Key, Snapshot, Target};
use werkbank_gui::Image;
use werkbank_jit::Listing;
use werkbank_source_pane::Fault;

/// The size of the picture that stays while the text has a fault.
const STILL: [u32; 2] = [512, 512];

/// What compiling and running one state of the document gave.
pub(crate) struct Verdict {
    body: Body,
    /// The project with the document in that state.
    snapshot: Snapshot,
    code: Option<Code>,
    inputs: Option<Vec<Input>>,
    pub faults: Vec<Fault>,
    pub results: Vec<Outcome>,
}

impl Verdict {
    fn input_names(&self) -> impl Iterator<Item = &str> {
        self.inputs.iter().flatten().map(|input| &*input.knob.name)
    }

    /// Its inputs that have no value and that `earlier` lacked.
    fn names_since(&self, earlier: &Self) -> impl Iterator<Item = &str> {
        self.input_names().filter(move |&name| {
            self.body.values.get(name).is_none() && earlier.input_names().all(|it| it != name)
        })
    }

    fn on(body: Body, snapshot: Snapshot) -> Self {
        let fault = |Flaw { spot, cause }| match spot {
            Spot::Text(span) => Fault::in_text(&body.text, span, &cause),
            Spot::Key(_) | Spot::Input(_) => Fault { span: None, message: cause },
        };
        match Code::compile(&body) {
            Ok(code) => {
                let (inputs, results) = (Some(code.inputs().to_vec()), code.results());
                Self { body, snapshot, code: Some(code), inputs, faults: Vec::new(), results }
            }
            Err(Flawed { flaws, inputs }) => {
                let faults = flaws.into_iter().map(fault).collect();
                Self { body, snapshot, code: None, inputs, faults, results: Vec::new() }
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

/// The newest that is known. While the text has a fault, all panes show the last sound program.
#[derive(Default)]
pub(crate) struct Analysis {
    judging: Latest<Body, Verdict>,
    listing: Latest<Key, Vec<Sheet>>,
    pub verdict: Option<Arc<Verdict>>,
    /// The last verdict without a fault.
    pub sound: Option<Arc<Verdict>>,
    /// The sound one before the latest new name. On its way to `length`, `len` is an input too.
    before_name: Option<Arc<Verdict>>,
    /// Those of the last sound program.
    pub inputs: Vec<Input>,
    /// Those that only the text with the fault has. A value may be all that it lacks.
    pub new_inputs: Vec<Input>,
    still: Latest<Body, (Body, Option<Image>)>,
    pub sheets: Option<Arc<Vec<Sheet>>>,
}

impl Analysis {
    pub fn follow(&mut self, body: &Body, workspace: &Workspace) {
        let (judged, snapshot) = (body.clone(), workspace.snapshot.clone());
        let background = workspace.background;
        let verdict =
            self.judging.ask(background, body.clone(), move || Verdict::on(judged, snapshot));
        let is_new =
            |new: &&Arc<Verdict>| self.verdict.as_ref().is_none_or(|it| !Arc::ptr_eq(it, new));
        if let Some(new) = verdict.as_ref().filter(is_new) {
            self.take_in(new);
        }
        self.verdict = verdict;
        self.inputs = self.code().map(|code| code.inputs().to_vec()).unwrap_or_default();
        self.new_inputs.clear();
        for input in self.verdict.iter().flat_map(|it| it.inputs.iter().flatten()) {
            match self.inputs.iter_mut().find(|known| known.knob.name == input.knob.name) {
                Some(known) => known.clone_from(input),
                None => self.new_inputs.push(input.clone()),
            }
        }
        // A control follows the pointer without waiting for the verdict on its new value.
        for input in self.inputs.iter_mut().chain(&mut self.new_inputs) {
            _ = input.take_value(&body.values);
        }
        if let Some(code) = self.code().cloned() {
            self.sheets = self.listing.ask(background, code.shape(), move || sheets_of(&code));
        }
    }

    fn take_in(&mut self, new: &Arc<Verdict>) {
        let words = || new.body.text.split(|it: char| !it.is_alphanumeric() && it != '_');
        let was_half_typed = |(sound, before): (&Arc<Verdict>, &Arc<Verdict>)| {
            sound.names_since(before).next().is_some_and(|name| words().all(|word| word != name))
        };
        if self.sound.as_ref().zip(self.before_name.as_ref()).is_some_and(was_half_typed) {
            self.sound = self.before_name.take();
        }
        if new.code.is_some() {
            let before = self.sound.replace(new.clone());
            self.before_name = before.filter(|before| new.names_since(before).next().is_some());
        }
    }

    /// The picture of the last sound program, while the text has a fault. The view by itself
    /// would keep whichever state it happened to finish last.
    pub fn still(&mut self, workspace: &Workspace) -> Option<Image> {
        let sound = self.sound.clone().filter(|_| !self.faults().is_empty())?;
        let (body, target) = (sound.body.clone(), Target::root(workspace.document));
        let mut evaluator = Evaluator::new(workspace.registry, &sound.snapshot);
        let found = self.still.ask(workspace.background, body.clone(), move || {
            let (cache, job) = (Cache::default(), Job::default());
            let context = Context::new(&cache, &job);
            let object = evaluator.evaluate(&target, 0.0, &context).ok();
            let pixels = object.and_then(|object| object.preview(STILL, &context).ok());
            (body, pixels.map(|pixels| Image::from_rgba8(STILL[0], STILL[1], &pixels)))
        })?;
        found.1.clone().filter(|_| found.0 == sound.body)
    }

    /// The last code that compiled.
    pub fn code(&self) -> Option<&Code> {
        self.sound.as_ref()?.code.as_ref()
    }

    pub fn faults(&self) -> &[Fault] {
        self.verdict.as_ref().map_or(&[], |verdict| &verdict.faults)
    }

    /// Whether the text as it is has no fault, so that a value which it does not read is unused.
    pub fn is_sound(&self) -> bool {
        self.verdict.as_ref().is_some_and(|verdict| verdict.code.is_some())
    }
}
