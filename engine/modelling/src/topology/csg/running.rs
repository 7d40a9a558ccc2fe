//! Runs the library so that it stops with the job.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use manifold_rust::cancel::CancelToken;
use manifold_rust::manifold::Manifold;
use manifold_rust::types::Error;
use werkbank_graph::{Context, Failure};

const WATCH_INTERVAL: Duration = Duration::from_millis(20);

/// Does `work` with a token that is cancelled soon after the job is.
pub(super) fn watched<T>(context: &Context, work: impl FnOnce(&CancelToken) -> T) -> T {
    let (token, (is_working, ended)) = (&CancelToken::new(), channel::<()>());
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while ended.recv_timeout(WATCH_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                if context.check().is_err() {
                    token.cancel();
                }
            }
        });
        // Dropping this ends the watch, after a panic too.
        let _is_working = is_working;
        work(token)
    })
}

/// The library tells of a failure in the solid that it gives.
pub(super) fn checked(solid: Manifold) -> Result<Manifold, Failure> {
    match solid.status() {
        Error::NoError => Ok(solid),
        Error::Cancelled => Err(Failure::Cancelled),
        _ => Err(Failure::new("its faces are too tangled to tell inside from outside")),
    }
}
