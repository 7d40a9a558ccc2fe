//! Bulk data that many operators share.

use std::sync::Arc;

use werkbank_graph::{Context, Data, Failure, Key};
use werkbank_mesh::memo;

/// The bytes of a file, and a key of those.
pub type Stored = (Arc<Vec<u8>>, Key);

pub fn stored(data: &Data, context: &Context) -> Result<Stored, Failure> {
    Ok((memo(("upm", data.name()), context, || data.read())?, Key::of(data.name())))
}

/// Makes a failure that of the parameter which names the file.
pub fn blame(parameter: &'static str) -> impl Fn(Failure) -> Failure {
    move |failure| match failure {
        Failure::Cancelled => failure,
        failure => Failure::parameter(parameter, failure.to_string()),
    }
}
