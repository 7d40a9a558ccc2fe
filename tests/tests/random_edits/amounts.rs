//! Operators on lengths and areas, whose results are single numbers.

use werkbank_document::{Document, Guid};
use werkbank_graph::{
    Cache, Context, Evaluator, Failure, Graph, Job, Object, Operator, Registry, Source, Target,
    operator,
};
use werkbank_tests::Sandbox;

/// A number of one of two types, which no operator takes for each other.
#[derive(Clone)]
pub struct Amount<const IS_AREA: bool>(f64);
type Length = Amount<false>;
type Area = Amount<true>;

impl<const IS_AREA: bool> Object for Amount<IS_AREA> {
    const TYPE: &'static str = if IS_AREA { "area" } else { "length" };

    fn bytes(&self) -> usize {
        8
    }

    fn natural_size(&self) -> [u32; 2] {
        [0, 0]
    }

    fn preview(&self, _: [u32; 2], _: &Context) -> Result<Vec<u8>, Failure> {
        Err(Failure::new("amounts have no picture"))
    }
}

/// Declares operators with one parameter, `by`, and lists them in `registry`.
macro_rules! operators {
    ($($name:ident = $kind:tt, $inputs:tt -> $outputs:tt, |$by:ident, $given:pat_param| $result:expr;)*) => {
        $(operator! {
            /// An operator on amounts.
            $name = $kind, $inputs -> $outputs {
                /// A number.
                by: f32 = 2.0, limit 0.0..=9.0;
            }
        }

        impl Operator for $name {
            fn evaluate(&self, $given: Self::Inputs, _: &Context) -> Result<Self::Outputs, Failure> {
                let $by = f64::from(self.by);
                Ok($result)
            }
        })*

        pub fn registry() -> Registry {
            Registry::default().app("lengths", Length::TYPE).app("areas", Area::TYPE)$(.operator::<$name>())*
        }
    };
}

operators! {
    Rod = "rod", () -> Length, |by, ()| Amount(by);
    Sheet = "sheet", () -> Area, |by, ()| Amount(by);
    Stretch = "stretch", (a: Length) -> Length, |by, a| Amount(a.0 * by);
    Join = "join", (a: Length, b: Option<Length>) -> Length,
        |by, (a, b)| Amount(a.0 + b.map_or(by, |b| 3.0 * b.0));
    Frame = "frame", (a: Length, b: Length) -> (inside: Area, edge: Length),
        |by, (a, b)| (Amount(a.0 * b.0), Amount(by * a.0 + b.0));
    Cut = "cut", (a: Area, b: Option<Length>) -> (side: Length, rest: Area),
        |by, (a, b)| (Amount(a.0 + b.map_or(0.0, |b| b.0)), Amount(a.0 - by));
}

pub fn result(graph: &Graph) -> Option<f64> {
    let (cache, job) = (Cache::default(), Job::default());
    let root = Target::root(graph.document().header().guid);
    let mut evaluator = Evaluator::new(&registry(), graph.snapshot());
    Some(evaluator.evaluate(&root, 0.0, &Context::new(&cache, &job)).ok()?.downcast::<Length>()?.0)
}

/// The result of a document that links to `graph`, and feeds the inputs that `known` exposes.
pub fn linked_result(graph: &Graph, known: &Graph) -> Option<f64> {
    let mut body = format!(
        "links.it.guid = '{}'\ngraph.root = 'use'\nop.length = {{ kind = 'rod', by = 7 }}\n\
         op.area = {{ kind = 'sheet', by = 5 }}\n[op.use]\nkind = 'link'\nto = 'it'\n",
        graph.document().header().guid
    );
    for input in &known.interface().inputs {
        body += &format!("in.{} = '{}'\n", input.id, input.object);
    }
    let guid = Guid::parse(&Sandbox::guid(99)).unwrap();
    let user = Document::with_body(guid, "User", "lengths", "length", &body).unwrap();
    let snapshot = graph.snapshot().clone().with(Source::new("user.frd", user));
    result(&Graph::read(&registry(), &snapshot, guid).unwrap())
}
