//! A force that the user writes.

use werkbank_graph::{Code, Context, Course, Failure, Operator, operator};
use werkbank_jit::Float;

use crate::Particles;
use crate::influence::{Act, Influence, Lane, Pull};
use crate::motion::Motions;
use crate::vector::Vector;

/// The program is written anew for each frame.
const OPERATION_LIMIT: usize = 20_000;

operator! {
    /// Adds a force that is computed from `position` (also `x`, `y` and `z`), the vector `speed`,
    /// `age`, `lifetime`, `time`, and the particle's own number `random`, from 0 to 1.
    Formula = "particles.formula" key 'E', (source: Particles) -> Particles {
        /// Three numbers: the speed that is gained each second.
        code: Code = Code::new("[3 * sin(4 * y + time), 0, 3 * cos(4 * y + time)]");
    }
}

impl Operator for Formula {
    const FOLLOWS_TIME: bool = true;

    fn evaluate(&self, source: Particles, context: &Context) -> Result<Particles, Failure> {
        let influence = Influence::of(Course::of(self, context));
        // A mistake is reported here, at its line, and not when the scene is drawn.
        Motions::under(std::slice::from_ref(&influence)).at(0.0, 0.0)?;
        source.under(influence)
    }

    fn summary(&self) -> String {
        self.code.summary()
    }
}

impl Formula {
    /// The parameters of the document, and the time.
    fn given(&self) -> impl Iterator<Item = (&str, Vec<f32>)> {
        self.code.variables().iter().chain([("time", vec![self.code.time()])])
    }
}

impl Act for Formula {
    const SUSPECT: Option<&'static str> = Some("code");

    fn numbers(&self, _: f64) -> Vec<f32> {
        self.given().flat_map(|it| it.1).collect()
    }

    fn act<'b>(
        &self,
        numbers: &[Float<'b>],
        lane: &Lane<'b>,
        pull: &mut Pull<'b>,
    ) -> Result<(), Failure> {
        let [x, y, z] = lane.position.0;
        let own = [
            ("position", vec![x, y, z]),
            ("x", vec![x]),
            ("y", vec![y]),
            ("z", vec![z]),
            ("speed", lane.speed.0.into()),
            ("age", vec![lane.age]),
            ("lifetime", vec![lane.lifetime]),
            ("random", vec![lane.random]),
        ];
        // The particle's own names hide parameters of the document, of which many have a `speed`.
        let mut numbers = numbers.iter().copied();
        let given =
            self.given().map(|(name, it)| (name, numbers.by_ref().take(it.len()).collect()));
        let mut named: Vec<(&str, Vec<Float>)> = given.collect();
        named.retain(|(name, _)| own.iter().all(|it| it.0 != *name));
        named.extend(own);
        let named = Vec::from_iter(named.iter().map(|(name, numbers)| (*name, &numbers[..])));
        let expression = self.code.parse("code")?.limited_to(OPERATION_LIMIT);
        let numbers = expression.lower(lane.builder, &named);
        let numbers = numbers.map_err(|error| self.code.failure("code", &error))?;
        let force = numbers.try_into().map_err(|given: Vec<_>| {
            let cause = format!("a force has three numbers, and this gives {}", given.len());
            Failure::parameter("code", cause)
        })?;
        pull.acceleration = pull.acceleration + Vector(force);
        Ok(())
    }
}
