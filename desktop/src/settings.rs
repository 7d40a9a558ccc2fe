//! The user's settings, in `werkbank.frc`. It is TOML, and comments and unknown keys stay.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use toml_edit::{Array, DocumentMut, Item, value};
use werkbank_store::{Disk, Home};

const FORMAT: i64 = 1;

/// How much larger than the display's own scale everything may be drawn.
pub const SCALES: RangeInclusive<f64> = 0.5..=3.0;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Store(#[from] werkbank_store::Error),
    #[error("{}:{line}: {cause}; settings are not kept until that is mended", file.display())]
    Broken { file: PathBuf, line: usize, cause: String },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ThemeName {
    #[default]
    Dark,
    Light,
}

/// The projects that the desktop lists.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Projects {
    pub known: Vec<PathBuf>,
    /// The current one first.
    pub open: Vec<PathBuf>,
    pub secondary: Option<PathBuf>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub theme: ThemeName,
    pub scale: f64,
    /// The actions whose keys are not the defaults.
    pub keys: Vec<(String, Vec<String>)>,
    pub projects: Projects,
    /// The folder that each project exports into, by its own folder.
    pub export_folders: BTreeMap<String, String>,
}

impl Default for Settings {
    fn default() -> Self {
        let (keys, projects, export_folders) = Default::default();
        Self { theme: ThemeName::Dark, scale: 1.0, keys, projects, export_folders }
    }
}

/// The file, which is read again for every change, since another Werkbank may have written it.
pub struct SettingsFile {
    disk: Disk,
    path: PathBuf,
}

/// A value of the wrong kind: where it starts, and what it must be.
type Misfit = (usize, &'static str);

/// A missing item gives `None`, and one that `read` refuses an error.
fn optional<'a, T>(
    item: Option<&'a Item>,
    must_be: &'static str,
    read: impl Fn(&'a Item) -> Option<T>,
) -> Result<Option<T>, Misfit> {
    item.map(|item| read(item).ok_or((item.span().unwrap_or_default().start, must_be))).transpose()
}

/// One text counts as a list of one.
fn texts(item: &Item) -> Option<Vec<String>> {
    let listed = || item.as_array()?.iter().map(|text| text.as_str().map(String::from)).collect();
    item.as_str().map(|text| vec![text.to_owned()]).or_else(listed)
}

fn read(root: &Item) -> Result<Settings, Misfit> {
    let is_ours = |item: &Item| item.as_integer().filter(|&format| format <= FORMAT);
    optional(root.get("format"), "a newer Werkbank wrote this", is_ours)?;
    let theme =
        optional(root.get("theme"), "`theme` must be \"dark\" or \"light\"", |item| match &*item
            .as_str()?
            .to_lowercase()
        {
            "dark" => Some(ThemeName::Dark),
            "light" => Some(ThemeName::Light),
            _ => None,
        })?;
    let scale = optional(root.get("scale"), "`scale` must be a number from 0.5 to 3", |item| {
        item.as_float()
            .or(item.as_integer().map(|whole| whole as f64))
            .filter(|it| SCALES.contains(it))
    })?;
    let keys =
        optional(root.get("keys"), "each of `[keys]` must be a list of keys in quotes", |item| {
            item.as_table_like()?
                .iter()
                .map(|(name, keys)| Some((name.to_owned(), texts(keys)?)))
                .collect()
        })?;
    let paths = |key: &str| -> Result<Vec<PathBuf>, Misfit> {
        let item = root.get("projects").and_then(|projects| projects.get(key));
        let paths =
            optional(item, "each of `[projects]` must be a list of folders in quotes", texts)?;
        Ok(paths.into_iter().flatten().map(PathBuf::from).collect())
    };
    optional(root.get("projects"), "`projects` must be a table", Item::as_table_like)?;
    let must_be = "each of `[export_folders]` must be a folder in quotes";
    let export_folders = optional(root.get("export_folders"), must_be, |item| {
        let entries = item.as_table_like()?.iter();
        entries.map(|(project, folder)| Some((project.into(), folder.as_str()?.into()))).collect()
    })?;
    Ok(Settings {
        export_folders: export_folders.unwrap_or_default(),
        theme: theme.unwrap_or_default(),
        scale: scale.unwrap_or(1.0),
        keys: keys.unwrap_or_default(),
        projects: Projects {
            known: paths("known")?,
            open: paths("open")?,
            secondary: paths("secondary")?.pop(),
        },
    })
}

/// Sets a value, and keeps the comment that follows the old one.
fn set(item: &mut Item, new: impl Into<toml_edit::Value>) {
    let decor = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
    *item = value(new);
    item.as_value_mut().into_iter().for_each(|new| new.decor_mut().clone_from(&decor));
}

fn write_changes(text: &mut DocumentMut, old: &Settings, new: &Settings) {
    let list = |paths: &[PathBuf]| Array::from_iter(paths.iter().filter_map(|path| path.to_str()));
    text.entry("format").or_insert(value(FORMAT));
    if old.theme != new.theme {
        set(&mut text["theme"], format!("{:?}", new.theme).to_lowercase());
    }
    if old.scale != new.scale {
        set(&mut text["scale"], new.scale);
    }
    if old.keys != new.keys {
        let table = text.entry("keys").or_insert(toml_edit::table());
        for (name, _) in
            old.keys.iter().filter(|(name, _)| new.keys.iter().all(|(kept, _)| kept != name))
        {
            table.as_table_like_mut().map(|table| table.remove(name));
        }
        new.keys.iter().for_each(|(name, keys)| set(&mut table[name], Array::from_iter(keys)));
    }
    if old.export_folders != new.export_folders {
        let table = text.entry("export_folders").or_insert(toml_edit::table());
        for gone in old.export_folders.keys().filter(|it| !new.export_folders.contains_key(*it)) {
            table.as_table_like_mut().map(|table| table.remove(gone));
        }
        new.export_folders.iter().for_each(|(project, folder)| set(&mut table[project], folder));
    }
    if old.projects != new.projects {
        let table = text.entry("projects").or_insert(toml_edit::table());
        set(&mut table["known"], list(&new.projects.known));
        set(&mut table["open"], list(&new.projects.open));
        set(&mut table["secondary"], list(new.projects.secondary.as_slice()));
    }
}

impl SettingsFile {
    pub fn new(home: &Home) -> Self {
        Self { disk: home.disk().clone(), path: home.config().join("werkbank.frc") }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    fn parse(&self) -> Result<(Settings, DocumentMut), Error> {
        let bytes = match self.disk.read(&self.path) {
            Err(error) if error.is_not_found() => Vec::new(),
            bytes => bytes?,
        };
        let broken = |offset: usize, cause: &str| Error::Broken {
            file: self.path.clone(),
            line: 1 + bytes.iter().take(offset).filter(|&&byte| byte == b'\n').count(),
            cause: cause.trim().to_owned(),
        };
        let text =
            str::from_utf8(&bytes).map_err(|it| broken(it.valid_up_to(), "this is not UTF-8"))?;
        let parsed = toml_edit::Document::parse(text);
        let parsed =
            parsed.map_err(|it| broken(it.span().unwrap_or_default().start, it.message()))?;
        let settings = read(parsed.as_item()).map_err(|(offset, cause)| broken(offset, cause))?;
        Ok((settings, parsed.into_mut()))
    }

    pub fn load(&self) -> Result<Settings, Error> {
        Ok(self.parse()?.0)
    }

    /// Makes one change to the file. A file that cannot be read is never written over.
    pub fn change(&self, change: impl FnOnce(&mut Settings)) -> Result<(), Error> {
        let (old, mut text) = self.parse()?;
        let mut new = old.clone();
        change(&mut new);
        if new != old {
            write_changes(&mut text, &old, &new);
            self.path.parent().map_or(Ok(()), |folder| self.disk.create_folder(folder))?;
            self.disk.write(&self.path, text.to_string().as_bytes())?;
        }
        Ok(())
    }
}
