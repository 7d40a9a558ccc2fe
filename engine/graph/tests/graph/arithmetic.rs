//! A small catalogue whose results can be worked out by hand.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use werkbank_document::{Document, Guid};
use werkbank_graph::{
    Cache, Code, Color, Context, EvaluationError, Evaluator, Failure, Gradient, Graph, Job, Key,
    Object, Operator, Registry, Snapshot, Source, Target, choice, operator,
};

/// Large pictures of this number never finish, until they are cancelled.
pub const ENDLESS: f64 = 13.0;

#[derive(Clone)]
pub struct Number(pub f64);

impl Object for Number {
    const TYPE: &'static str = "number";

    fn bytes(&self) -> usize {
        8
    }

    fn natural_size(&self) -> [u32; 2] {
        [1000, 500]
    }

    fn preview(&self, [width, height]: [u32; 2], context: &Context) -> Result<Vec<u8>, Failure> {
        assert!(self.0 >= 0.0, "no picture of {}", self.0);
        while self.0 == ENDLESS && width > 128 && context.check().is_ok() {
            std::thread::yield_now();
        }
        context.check()?;
        Ok(vec![self.0 as u8; (width * height * 4) as usize])
    }
}

#[derive(Clone)]
pub struct Word;

impl Object for Word {
    const TYPE: &'static str = "word";

    fn bytes(&self) -> usize {
        0
    }

    fn natural_size(&self) -> [u32; 2] {
        [1, 1]
    }

    fn preview(&self, _: [u32; 2], _: &Context) -> Result<Vec<u8>, Failure> {
        Err(Failure::new("words have no picture"))
    }
}

choice! {
    /// Which way to round.
    Rounding {
        /// Towards minus infinity.
        Down = "down",
        /// Towards infinity.
        Up = "up",
    }
}

operator! {
    /// A number.
    Constant = "number.constant", () -> Number {
        /// The number.
        value: f32 = 1.0, limit -100.0..=100.0, slider 0.0..=0.1, unit Degrees;
    }
}

impl Operator for Constant {
    fn evaluate(&self, (): (), _: &Context) -> Result<Number, Failure> {
        Ok(Number(self.value.into()))
    }

    fn summary(&self) -> String {
        format!("is {}", self.value)
    }
}

operator! {
    /// The sum, or `a` alone.
    Add = "number.add", (a: Number, b: Option<Number>) -> Number {}
}

impl Operator for Add {
    fn evaluate(&self, (a, b): Self::Inputs, context: &Context) -> Result<Number, Failure> {
        if let Some(runs) = context.cache().get::<AtomicUsize>(Key::of("additions")) {
            runs.fetch_add(1, Ordering::Relaxed);
        }
        Ok(Number(a.0 + b.map_or(0.0, |b| b.0)))
    }
}

operator! {
    /// Division with
    /// a remainder.
    Divide = "number.divide", (source: Number) -> (quotient: Number, rest: Number) {
        /// The divisor.
        by: i32 = 2, limit 0..=10;
        /// How the quotient is rounded.
        rounding: Rounding = Rounding::Down;
    }
}

impl Operator for Divide {
    fn evaluate(&self, source: Number, _: &Context) -> Result<Self::Outputs, Failure> {
        if self.by == 0 {
            return Err(Failure::parameter("by", "cannot divide by zero"));
        }
        let exact = source.0 / f64::from(self.by);
        let quotient = if self.rounding == Rounding::Up { exact.ceil() } else { exact.floor() };
        Ok((Number(quotient), Number(source.0 - quotient * f64::from(self.by))))
    }
}

operator! {
    /// Has a parameter of every other type.
    Spell = "word.spell", (source: Number) -> Word {
        /// A switch.
        loud: bool = false;
        /// Whole numbers.
        size: [i32; 2] = [4, 10], limit 1..=99;
        /// Numbers.
        offset: [f32; 2] = [0.1, 0.2];
        /// A colour.
        color: Color = Color([1.0; 4]);
        /// A gradient.
        ramp: Gradient = Gradient::new([(0.0, [0.0; 4]), (1.0, [1.0; 4])]);
        /// Code.
        code: Code = Code::new("u");
    }
}

impl Operator for Spell {
    fn evaluate(&self, _: Number, _: &Context) -> Result<Word, Failure> {
        Ok(Word)
    }
}

pub fn registry() -> Registry {
    let registry = Registry::default().app("sums", Number::TYPE).operator::<Constant>();
    registry.operator::<Add>().operator::<Divide>().operator::<Spell>()
}

pub fn guid(number: u8) -> Guid {
    Guid::from_random([number; 16])
}

/// Documents `0.frd`, `1.frd` and so on, whose bodies begin at line 7. `@1` stands for a GUID.
pub fn snapshot(bodies: &[&str]) -> Snapshot {
    let source = |(number, body): (u8, &&str)| {
        let body =
            (0..4).fold(body.to_string(), |b, n| b.replace(&format!("@{n}"), &guid(n).to_string()));
        let name = format!("Sum {number}");
        let document = Document::with_body(guid(number), &name, "sums", "number", &body).unwrap();
        Source::new(&format!("{number}.frd"), document)
    };
    (0..).zip(bodies).map(source).collect()
}

pub fn first_graph(snapshot: &Snapshot) -> Graph {
    Graph::read(&registry(), snapshot, guid(0)).unwrap()
}

/// A cache, with a count of the additions that were run with it.
pub struct Bench {
    pub cache: Cache,
    additions: Arc<AtomicUsize>,
}

impl Bench {
    pub fn new() -> Self {
        let bench = Self { cache: Cache::default(), additions: Arc::default() };
        bench.cache.insert(Key::of("additions"), bench.additions.clone(), 0);
        bench
    }

    pub fn take_additions(&self) -> usize {
        self.additions.swap(0, Ordering::Relaxed)
    }

    pub fn number(
        &self,
        snapshot: &Snapshot,
        target: &Target,
        time: f32,
    ) -> Result<f64, EvaluationError> {
        let job = Job::default();
        let context = Context::new(&self.cache, &job);
        let object = Evaluator::new(&registry(), snapshot).evaluate(target, time, &context)?;
        Ok(object.downcast::<Number>().unwrap().0)
    }

    pub fn root(&self, snapshot: &Snapshot, time: f32) -> f64 {
        self.number(snapshot, &Target::root(guid(0)), time).unwrap()
    }
}
