//! The parameter that picks an axis.

use werkbank_graph::choice;

choice! {
    /// One of the three directions of space.
    Axis {
        /// To the right.
        X = "x",
        /// Up.
        Y = "y",
        /// To the front.
        Z = "z",
    }
}
