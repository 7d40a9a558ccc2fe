//! Where the user's own files are, outside any project.

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use crate::Error;

/// The folders of one user.
#[derive(Clone, Debug)]
pub struct Home {
    state: PathBuf,
    data: PathBuf,
}

impl Home {
    /// The folders under `WERKBANK_HOME` if that is set, and else the system's usual ones.
    pub fn from_environment() -> Result<Self, Error> {
        if let Some(home) = Self::chosen() {
            return Ok(home);
        }
        let system = etcetera::choose_base_strategy().map_err(|_| Error::NoHome)?;
        let state = system.state_dir().unwrap_or_else(|| system.data_dir());
        Ok(Self { state: state.join("werkbank"), data: system.data_dir().join("werkbank") })
    }

    /// The folders under `WERKBANK_HOME`, if that is set.
    pub fn chosen() -> Option<Self> {
        let folder = std::env::var_os("WERKBANK_HOME").filter(|name| !name.is_empty())?;
        Some(Self::at(Path::new(&folder)))
    }

    /// All folders under one.
    pub fn at(folder: &Path) -> Self {
        Self { state: folder.join("state"), data: folder.join("data") }
    }

    /// Where journals are kept.
    pub fn state(&self) -> &Path {
        &self.state
    }

    /// Where projects go that the user gave no place.
    pub fn data(&self) -> &Path {
        &self.data
    }
}
