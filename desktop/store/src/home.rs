//! Where the user's own files are, outside any project.

use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use crate::{Disk, Error};

/// The folders of one user.
#[derive(Clone, Debug)]
pub struct Home {
    state: PathBuf,
    data: PathBuf,
    cache: PathBuf,
    config: PathBuf,
    disk: Disk,
}

impl Home {
    /// The folders under `WERKBANK_HOME` if that is set, and else the system's usual ones.
    pub fn from_environment() -> Result<Self, Error> {
        if let Some(home) = Self::chosen() {
            return Ok(home);
        }
        let system = etcetera::choose_base_strategy().map_err(|_| Error::NoHome)?;
        let state = system.state_dir().unwrap_or_else(|| system.data_dir());
        let folders = [state, system.data_dir(), system.cache_dir(), system.config_dir()];
        let [state, data, cache, config] = folders.map(|folder| folder.join("werkbank"));
        Ok(Self { state, data, cache, config, disk: Disk::real() })
    }

    /// The folders under `WERKBANK_HOME`, if that is set.
    pub fn chosen() -> Option<Self> {
        let folder = std::env::var_os("WERKBANK_HOME").filter(|name| !name.is_empty())?;
        Some(Self::at(Path::new(&folder)))
    }

    /// All folders under one.
    pub fn at(folder: &Path) -> Self {
        let [state, data, cache, config] =
            ["state", "data", "cache", "config"].map(|name| folder.join(name));
        Self { state, data, cache, config, disk: Disk::real() }
    }

    /// The same folders on another disk, where projects opened with this home are too.
    pub fn on(self, disk: Disk) -> Self {
        Self { disk, ..self }
    }

    /// The disk that holds the folders.
    pub fn disk(&self) -> &Disk {
        &self.disk
    }

    /// Where everything is kept that can be made again.
    pub fn cache(&self) -> &Path {
        &self.cache
    }

    /// Where settings are kept.
    pub fn config(&self) -> &Path {
        &self.config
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
