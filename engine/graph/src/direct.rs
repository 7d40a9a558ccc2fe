//! What a declaration says about editing in the view: letters, handles and a sample.

use crate::{AnyObject, Argument, Context, Declaration, Failure, Parameter, ParameterType};

/// The letters that change a parameter while they are held, all under the left hand.
pub const TUNING_LETTERS: [char; 8] = ['Q', 'W', 'E', 'R', 'T', 'A', 'D', 'G'];

/// Where the value of a parameter shows in the result, so that it can be dragged there.
///
/// Points are `[u, v]`, lengths are fractions of the width, and angles run anticlockwise.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Handle {
    /// The value is a point.
    Position,
    /// The value says how many cells fit across and down. The handle is the first one's far corner.
    Count,
    /// The handle lies `start + scale * value` from a point.
    Length {
        /// That point.
        from: [f32; 2],
        /// The direction.
        degrees: f32,
        /// The distance for a value of 0.
        start: f32,
        /// The distance for each unit of the value.
        scale: f32,
    },
    /// The value is the radius of a circle around this point.
    Radius([f32; 2]),
    /// The value is a direction from this point, in degrees.
    Angle([f32; 2]),
}

impl Handle {
    /// The middle of a picture.
    pub const MIDDLE: [f32; 2] = [0.5, 0.5];
}

/// Finds a handle from all arguments of its operator.
pub type PlaceHandle = fn(&[Argument]) -> Option<Handle>;

impl Parameter {
    /// Whether a drag can change it: it is one number, or one for each axis.
    pub fn follows_a_drag(&self) -> bool {
        use ParameterType::{Float, Floats, Int, Ints};
        matches!(self.value_type, Float | Int | Floats(2) | Ints(2))
    }
}

impl Declaration {
    /// For each parameter, the letter that changes it: its own, or else the next that is free.
    pub fn tuning_letters(&self) -> Vec<Option<char>> {
        let is_free = |letter: &char| self.parameters.iter().all(|it| it.letter != Some(*letter));
        let mut free = TUNING_LETTERS.into_iter().filter(is_free);
        let letter =
            |it: &Parameter| it.follows_a_drag().then(|| it.letter.or_else(|| free.next()));
        self.parameters.iter().map(letter).map(Option::flatten).collect()
    }

    /// What it makes with its defaults, and with `source` in its first input and all that it needs.
    pub fn sample(
        &self,
        source: Option<&AnyObject>,
        context: &Context,
    ) -> Result<AnyObject, Failure> {
        self.sample_of([source; 2], context)
    }

    /// The same with one object for its first input, and another for the others that it needs.
    pub fn sample_of(
        &self,
        sources: [Option<&AnyObject>; 2],
        context: &Context,
    ) -> Result<AnyObject, Failure> {
        let defaults: Vec<_> = self.parameters.iter().map(|it| it.default.clone()).collect();
        let inputs = self.inputs.iter().enumerate().map(|(at, port)| {
            sources[at.min(1)]
                .filter(|it| it.type_name() == port.object && (at == 0 || !port.optional))
                .cloned()
        });
        Ok(self.run(&defaults, &inputs.collect::<Vec<_>>(), context)?.swap_remove(0))
    }
}
