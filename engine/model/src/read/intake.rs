//! Gathers the files that a model names, and what the user should know.

use rustc_hash::FxHashMap;
use werkbank_graph::{Cache, Context, Failure, Job, Nearby};
use werkbank_texture::{InputFormat, Meaning};

/// More would only hide the first ones.
const MOST_WARNINGS: usize = 100;

/// No two are the same.
#[derive(Default)]
pub struct Warnings(pub Vec<String>);

impl Warnings {
    pub fn add(&mut self, text: impl Into<String>) {
        let text = text.into();
        if self.0.len() < MOST_WARNINGS && !self.0.contains(&text) {
            self.0.push(text);
        }
    }
}

/// A file that is sure to decode.
pub struct Picture {
    /// Without its folders.
    pub name: String,
    pub format: InputFormat,
    pub has_alpha: bool,
    pub bytes: Vec<u8>,
}

impl Picture {
    /// Whether its colours are those of a normal map, and not the greys of a height.
    pub fn is_bluish(&self) -> bool {
        let Ok(raster) = self.format.decode(&self.bytes, Meaning::Data) else { return false };
        let ([width, height], channels) = (raster.shape().size, raster.shape().channels);
        let (mut row, mut excess) = (vec![0.0; width * channels], 0.0);
        for y in (0..height).filter(|_| channels >= 3) {
            raster.read_row(y, &mut row);
            excess += row.chunks(channels).map(|it| f64::from(it[2] - it[0])).sum::<f64>();
        }
        raster.shape().meaning == Some(Meaning::Normal) || excess > 0.1 * (width * height) as f64
    }
}

/// One import at work.
pub struct Intake<'a> {
    pub nearby: &'a dyn Nearby,
    pub warnings: Warnings,
    /// The paths of the nearby files that were good.
    pub taken: Vec<String>,
    pub pictures: Vec<Picture>,
    /// What came of each path, and of each picture inside the model.
    tried: FxHashMap<(bool, String), Option<usize>>,
}

impl<'a> Intake<'a> {
    pub fn new(nearby: &'a dyn Nearby) -> Self {
        let (warnings, taken, pictures, tried) = Default::default();
        Self { nearby, warnings, taken, pictures, tried }
    }

    /// The path of the first of `spellings` that is there. The last is as the model has it.
    pub fn find(&mut self, what: &str, spellings: &[&str]) -> Option<String> {
        let path = spellings.iter().find_map(|name| self.nearby.find(name));
        if path.is_none() {
            self.warnings.add(format!("the {what} {:.200} is missing", spellings.last()?));
        }
        path
    }

    /// The position in `pictures` of a nearby one.
    pub fn picture(&mut self, spellings: &[&str]) -> Option<usize> {
        let (path, nearby) = (self.find("picture", spellings)?, self.nearby);
        let name = path.rsplit('/').next().unwrap_or(&path);
        self.checked((true, path.clone()), name, || nearby.read(&path))
    }

    /// The same of one inside the model. Its `place` there tells it from all others.
    pub fn embedded(
        &mut self,
        place: String,
        name: &str,
        read: impl FnOnce() -> Result<Vec<u8>, Failure>,
    ) -> Option<usize> {
        self.checked((false, place), name.rsplit(['/', '\\']).next().unwrap_or(name), read)
    }

    fn checked(
        &mut self,
        source: (bool, String),
        name: &str,
        read: impl FnOnce() -> Result<Vec<u8>, Failure>,
    ) -> Option<usize> {
        *self.tried.entry(source).or_insert_with_key(|(is_file, place)| {
            let picture = read().and_then(|bytes| {
                let format = InputFormat::of(&bytes)?;
                format.check(&bytes)?;
                let has_alpha = format.shape(&bytes)?.has_alpha();
                Ok(Picture { name: name.into(), format, has_alpha, bytes })
            });
            let warn = |cause| self.warnings.add(format!("{place} is left out: {cause}"));
            self.pictures.push(picture.map_err(warn).ok()?);
            self.taken.extend(is_file.then(|| place.clone()));
            Some(self.pictures.len() - 1)
        })
    }
}

/// Runs work that nobody can cancel, and keeps nothing of it.
pub fn at_once<T>(work: impl FnOnce(&Context) -> T) -> T {
    work(&Context::new(&Cache::new(0), &Job::default()))
}
