//! The object of a Code document.

use std::sync::Arc;

use werkbank_graph::{Context, Failure, Key, Knob, Object, Overrides};
use werkbank_jit::assembler::Assembly;
use werkbank_jit::{Builder, Float, Listing};

use crate::routine::Routine;
use crate::{Body, Feed, Flaw, INPUT_LIMIT, Input, Outcome, Role, Spot};

/// The size of a program's own picture.
const PICTURE_SIZE: [u32; 2] = [1024, 1024];

/// What a picture in an expression is until it has a value: the first of RGB, RGBA and grey with
/// which the expression makes sense.
const PICTURE_CHANNELS: [usize; 3] = [3, 4, 1];

/// Makes the picture of code that [has one](Code::has_picture), as [`Object::preview`] does.
pub type Portrait = fn(&Code, [u32; 2], &Context) -> Result<Vec<u8>, Failure>;

/// A checked program with a value for each input. Cloning is cheap.
#[derive(Clone, Debug)]
pub struct Code {
    routine: Arc<Routine>,
    inputs: Vec<Input>,
    /// How many numbers its first result has.
    components: usize,
    shape: Key,
    pub(crate) time: f32,
    pub(crate) portrait: Option<Portrait>,
}

/// A body that does not compile.
#[derive(Clone, Debug, PartialEq)]
pub struct Flawed {
    /// At least one.
    pub flaws: Vec<Flaw>,
    /// Its inputs, unless the text cannot be read at all.
    pub inputs: Option<Vec<Input>>,
}

impl From<Flaw> for Flawed {
    fn from(flaw: Flaw) -> Self {
        Self { flaws: vec![flaw], inputs: None }
    }
}

impl Code {
    /// Reads and checks a program, and gives its inputs their values.
    pub fn compile(body: &Body) -> Result<Self, Flawed> {
        Self::compile_with(body, || Routine::parse(body.form, &body.text).map(Arc::new))
    }

    pub(crate) fn compile_with(
        body: &Body,
        parse: impl FnOnce() -> Result<Arc<Routine>, Flaw>,
    ) -> Result<Self, Flawed> {
        if !body.flaws.is_empty() {
            return Err(Flawed { flaws: body.flaws.clone(), inputs: None });
        }
        let routine = parse()?;
        let [first, others @ ..] = PICTURE_CHANNELS;
        let mut best = Self::fit(body, &routine, first);
        for channels in others {
            let Err(failed) = &best else { break };
            let attempt = Self::fit(body, &routine, channels);
            if attempt.as_ref().err().is_none_or(|it| it.progress() > failed.progress()) {
                best = attempt;
            }
        }
        let inputs = match &best {
            Ok(code) => Some(&code.inputs),
            Err(flawed) => flawed.inputs.as_ref(),
        };
        // A misspelt name is the likely cause of any other fault.
        match inputs.and_then(|_| routine.misspelling(body)) {
            Some(flaw) => Err(Flawed { flaws: vec![flaw], inputs: inputs.cloned() }),
            None => best,
        }
    }

    fn fit(body: &Body, routine: &Arc<Routine>, channels: usize) -> Result<Self, Flawed> {
        let mut inputs = routine.inputs(body, channels);
        if inputs.len() > INPUT_LIMIT {
            let cause = format!("it has {} inputs; the limit is {INPUT_LIMIT}", inputs.len());
            return Err(Flaw { spot: Spot::Key("text"), cause }.into());
        }
        let misfit = |input: &mut Input| {
            let cause = input.take_value(&body.values).err()?;
            Some(Flaw { spot: Spot::Input(input.knob.name.clone()), cause })
        };
        let mut flaws: Vec<_> = inputs.iter_mut().filter_map(misfit).collect();
        let components = routine.measure(&inputs).map_err(|flaw| flaws.push(flaw));
        let (Ok(components), true) = (components, flaws.is_empty()) else {
            return Err(Flawed { flaws, inputs: Some(inputs) });
        };
        let sizes: Vec<_> = inputs.iter().map(|input| input.knob.value.len()).collect();
        Ok(Self {
            routine: routine.clone(),
            shape: Key::of((body.form, &body.text, sizes)),
            inputs,
            components,
            time: 0.0,
            portrait: None,
        })
    }

    /// Its inputs, and then its buffers.
    pub fn inputs(&self) -> &[Input] {
        &self.inputs
    }

    /// The program, if it is in assembler.
    pub fn assembly(&self) -> Option<&Assembly> {
        if let Routine::Assembly(assembly) = &*self.routine { Some(assembly) } else { None }
    }

    /// The picture whose alpha its pixel keeps: the first that an expression reads, if that and
    /// the result are both RGB.
    pub fn alpha_source(&self) -> Option<Role> {
        let first = self.inputs.iter().filter(|input| matches!(input.role(), Role::Picture(_)));
        let first = first.min_by_key(|input| &input.knob.name)?;
        (first.knob.value.len() == 3 && self.components == 3).then(|| first.role())
    }

    /// How many numbers its first result has; 0 if it has none.
    pub fn components(&self) -> usize {
        self.components
    }

    /// Equal for code that differs only in the values of its inputs.
    pub fn shape(&self) -> Key {
        self.shape
    }

    /// The moment that it was compiled for, in seconds.
    pub fn time(&self) -> f32 {
        self.time
    }

    /// Whether its first result is a pixel that differs from place to place.
    pub fn has_picture(&self) -> bool {
        let is_picture = |input: &Input| matches!(input.role(), Role::Picture(_));
        let varies =
            |it: &Input| is_picture(it) || matches!(it.role(), Role::Share(_) | Role::Position(_));
        matches!(self.components, 1 | 3 | 4)
            && !self.routine.gives_an_integer()
            && self.inputs.iter().any(varies)
            && self.inputs.iter().filter(|input| input.is_buffer).all(is_picture)
    }

    /// The same as its document shows it: later by the value that `time` has there.
    pub fn at_own_time(&self) -> Self {
        let own = self.inputs.iter().find(|input| input.role() == Role::Time);
        Self { time: self.time + own.map_or(0.0, |input| input.floats()[0]), ..self.clone() }
    }

    /// The same with other values for some open inputs. The error tells of one that does not fit.
    pub fn with_overrides(&self, overrides: &Overrides) -> Result<Self, String> {
        for name in overrides.values.keys() {
            Input::to_set(&self.inputs, name, |role| role == Role::Open)?;
        }
        let mut code = self.clone();
        let open = code.inputs.iter_mut().filter(|input| input.role() == Role::Open);
        overrides.apply(&mut Vec::from_iter(open.map(|input| &mut input.knob)))?;
        Ok(code)
    }

    /// Runs it once, with the values that its inputs have.
    pub fn results(&self) -> Vec<Outcome> {
        self.routine.run(&self.inputs)
    }

    /// The program as built, after each pass, and as machine code.
    pub fn listings(&self) -> Vec<Listing> {
        self.routine.listings(&self.inputs)
    }

    /// Writes it into a larger program, and returns its first result as floats.
    ///
    /// # Panics
    ///
    /// Unless the buffers, and nothing else, are fed with [`Feed::Planes`].
    pub fn lower<'b>(
        &self,
        builder: &'b Builder,
        feed: impl FnMut(&Input) -> Feed<'b>,
    ) -> Vec<Float<'b>> {
        self.routine.lower(builder, &self.inputs, feed).expect("it was measured with these inputs")
    }
}

impl Flawed {
    /// Of several attempts, the one that got furthest in the text has the fault that is real.
    fn progress(&self) -> Option<usize> {
        let end =
            |flaw: &Flaw| if let Spot::Text(span) = &flaw.spot { Some(span.end) } else { None };
        self.flaws.iter().find_map(end)
    }
}

impl Object for Code {
    const TYPE: &'static str = "code";

    fn bytes(&self) -> usize {
        // It keeps the routine alive, whatever becomes of that in the cache.
        self.routine.bytes() + size_of_val(&self.inputs[..])
    }

    fn natural_size(&self) -> [u32; 2] {
        if self.has_picture() { PICTURE_SIZE } else { [0, 0] }
    }

    fn preview(&self, size: [u32; 2], context: &Context) -> Result<Vec<u8>, Failure> {
        match self.portrait.filter(|_| self.has_picture()) {
            Some(portrait) => portrait(self, size, context),
            None => Ok(vec![0; 4 * size[0] as usize * size[1] as usize]),
        }
    }

    fn knobs(&self) -> Vec<Knob> {
        let open = self.inputs.iter().filter(|input| input.role() == Role::Open);
        open.map(|input| input.knob.clone()).collect()
    }
}
