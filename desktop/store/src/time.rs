//! When something happened, as the journal notes it.

use std::time::{Duration, SystemTime};

/// Microseconds since 1970. No two actions of a checkout have the same, and later ones have
/// higher ones, so the time of a step is also its identity.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Time(pub i64);

impl Time {
    /// Now, or just after this if the clock has been set back.
    pub fn next(self) -> Self {
        Self::from(SystemTime::now()).max(Self(self.0.saturating_add(1)))
    }
}

impl From<SystemTime> for Time {
    fn from(time: SystemTime) -> Self {
        Self(time.duration_since(SystemTime::UNIX_EPOCH).map_or(0, |it| it.as_micros() as i64))
    }
}

impl From<Time> for SystemTime {
    fn from(time: Time) -> Self {
        Self::UNIX_EPOCH + Duration::from_micros(time.0.max(0) as u64)
    }
}
