//! The `[export]` table of a document.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};
use std::path::PathBuf;

use werkbank_catalog::export::{MAX_SIDE, Preset, is_model, is_scene};
use werkbank_document::{Name, Table, Value};
use werkbank_graph::{
    Compression, Depth, EXPORT, Fault, Interface, Problem, Registry, Size, Source, unknown_keys,
};

use super::{Encoding, Needs, naming};

/// The most frames of one export, and the most files.
pub const FRAME_LIMIT: u32 = 100_000;

/// The frames per second that an export may have.
pub const FPS: RangeInclusive<f64> = 0.001..=1000.0;

/// The key of [`Settings::texture_size`].
pub const TEXTURE_SIZE: &str = "texture_size";

const ENCODING_KEYS: [&str; 8] =
    ["name", "size", "format", "depth", "compression", "mip_maps", "quality", "skip"];
const OWN_KEYS: [&str; 9] =
    ["folder", "preset", "variants", "marks", "time", "frames", "fps", "sheet", "columns"];

/// Which of a document's variants, or of its marks, are exported.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Chosen {
    #[default]
    None,
    All,
    Named(Vec<Name>),
}

#[derive(Clone, Debug)]
pub struct Settings {
    /// Where the files go below the folder that the user chose. It never leads out of that.
    pub folder: PathBuf,
    pub preset: Preset,
    pub variants: Chosen,
    pub marks: Chosen,
    /// The moment of a still, or of frame 0, in seconds.
    pub time: f32,
    pub frames: Option<Range<u32>>,
    pub fps: f32,
    /// Whether the frames share one file.
    pub sheet: bool,
    pub columns: Option<u32>,
    pub general: Encoding,
    /// That of the textures of a scene's model. The general size is that of its picture.
    pub texture_size: Option<Size>,
    /// Whether the general format was chosen for other documents too.
    pub is_shared: bool,
    /// The type of the document that stores them, if one does. A mark may be of another.
    pub object: Option<Name>,
    pub maps: BTreeMap<&'static str, Encoding>,
}

impl Default for Settings {
    fn default() -> Self {
        let (folder, preset, variants, marks, frames, columns, general, maps) = Default::default();
        let (time, fps, sheet, is_shared) = (0.0, 30.0, false, false);
        Self {
            folder,
            preset,
            variants,
            marks,
            time,
            frames,
            fps,
            sheet,
            columns,
            general,
            texture_size: None,
            is_shared,
            object: None,
            maps,
        }
    }
}

impl Settings {
    /// What a document stores, or the first thing that is wrong with it.
    pub fn sound(registry: &Registry, source: &Source) -> Result<Self, Problem> {
        let (settings, problems) = Self::read(registry, source);
        problems.into_iter().min_by_key(|problem| problem.place).map_or(Ok(settings), Err)
    }

    /// What a document stores, with the default in place of each value that has a problem.
    pub fn read(registry: &Registry, source: &Source) -> (Self, Vec<Problem>) {
        let object = Some((*source.document.header().object).into());
        let (usual, mut problems) =
            (Self { object: object.clone(), ..Self::default() }, Vec::new());
        let mut reader = Reader::at(source, vec![EXPORT], &mut problems);
        if reader.table.is_empty() {
            return (usual, problems);
        }
        let mut maps = Vec::from_iter(Preset::ALL.into_iter().flat_map(Preset::map_names));
        maps.sort_unstable();
        maps.dedup();
        let of_scene = Vec::from_iter(usual.are_of_scene().then_some(TEXTURE_SIZE));
        reader.allow(&[&ENCODING_KEYS[..], &OWN_KEYS, &of_scene, &maps].concat());
        let interface = Interface::read(registry, source);
        let presets = Preset::ALL.map(Preset::name);
        let mut settings = Self {
            folder: reader.get("folder", |it| naming::folder(text(it)?)).unwrap_or_default(),
            preset: (reader.get("preset", |it| Ok(Preset::ALL[one_of(it, &presets)?])))
                .unwrap_or_default(),
            variants: (reader.get("variants", |it| chosen(it, |name| interface.variant(name))))
                .unwrap_or_default(),
            marks: (reader.get("marks", |it| chosen(it, |label| interface.mark(label))))
                .unwrap_or_default(),
            time: reader.get("time", |it| number(it, -1e6..=1e6)).unwrap_or(usual.time),
            frames: reader.get("frames", frames),
            fps: reader.get("fps", |it| number(it, FPS)).unwrap_or(usual.fps),
            sheet: reader.get("sheet", switch).unwrap_or(reader.table.get("columns").is_some()),
            columns: reader.get("columns", |it| whole(it, 1..=MAX_SIDE)),
            general: reader.encoding(registry),
            texture_size: reader.get(TEXTURE_SIZE, size),
            is_shared: false,
            object,
            maps: BTreeMap::new(),
        };
        for map in maps {
            let mut reader = Reader::at(source, vec![EXPORT, map], &mut problems);
            reader.allow(&ENCODING_KEYS);
            settings.maps.insert(map, reader.encoding(registry));
        }
        (settings, problems)
    }

    pub fn are_of_scene(&self) -> bool {
        self.object.as_deref().is_some_and(is_scene)
    }

    /// Whether they are for a model and no picture, if a document stores them.
    pub fn are_of_model(&self) -> Option<bool> {
        let object = self.object.as_deref()?;
        Some(if is_scene(object) { self.general.suits_model() } else { is_model(object) })
    }

    /// How the file of a map is written, or that of a whole object.
    pub fn encoding(&self, map: Option<&str>, needs: Needs) -> Encoding {
        let general = match map {
            _ if self.are_of_model() == Some(!needs.is_model) => self.general.plain(),
            Some(Preset::HEIGHT) if self.general.extension() != "exr" => self.general.plain(),
            None if !self.is_shared => self.general.clone(),
            _ => self.general.fit_for(needs),
        };
        if needs.is_model {
            let size = if self.are_of_scene() { self.texture_size } else { general.size };
            return Encoding { size, ..general.for_model() };
        }
        let own = map.and_then(|map| self.maps.get(map)).cloned().unwrap_or_default();
        let encoding = own.over(&general);
        let deep = (needs.is_deep && encoding.compression.is_none()).then_some(Depth::Sixteen);
        Encoding { depth: encoding.depth.or(deep), ..encoding }
    }

    /// The moment of a frame.
    pub fn time_of(&self, frame: u32) -> f32 {
        (f64::from(self.time) + f64::from(frame) / f64::from(self.fps)) as f32
    }

    /// The columns of a sheet of `count` frames, which is about square unless told otherwise.
    pub fn columns_for(&self, count: u32) -> u32 {
        self.columns.unwrap_or(count.saturating_sub(1).isqrt() + 1)
    }
}

/// The frames from `first` up to but without `end`, if that is within the limit.
pub fn frame_range(first: u32, end: u32) -> Result<Range<u32>, String> {
    match end.saturating_sub(first) {
        0 => Err(format!("has no frame: the end, {end}, is left out and must be above {first}")),
        1..=FRAME_LIMIT => Ok(first..end),
        count => Err(format!("has {count} frames, and the limit is {FRAME_LIMIT}")),
    }
}

/// Reads one table, and notes what is wrong in it.
struct Reader<'a> {
    source: &'a Source,
    path: Vec<&'a str>,
    table: Table,
    problems: &'a mut Vec<Problem>,
}

impl<'a> Reader<'a> {
    fn at(source: &'a Source, path: Vec<&'a str>, problems: &'a mut Vec<Problem>) -> Self {
        let value = source.document.root().at(&path);
        if value.is_some_and(|value| value.as_table().is_none()) {
            let cause = format!("`{}` must be a table", path.join("."));
            problems.push(source.problem(&path, Fault::Value, cause));
        }
        let table = value.and_then(Value::as_table).cloned().unwrap_or_default();
        Self { source, path, table, problems }
    }

    fn allow(&mut self, keys: &[&str]) {
        let (source, table) = (self.source, &self.table);
        self.problems.extend(unknown_keys(source, &self.path, table, "export setting", keys));
    }

    fn get<T>(&mut self, key: &str, read: impl FnOnce(&Value) -> Result<T, String>) -> Option<T> {
        let problem = |cause| {
            let (path, cause) = ([&self.path[..], &[key]].concat(), format!("`{key}` {cause}"));
            self.source.problem(&path, Fault::Value, format!("the export setting {cause}"))
        };
        let read = read(self.table.get(key)?).map_err(problem);
        read.map_err(|problem| self.problems.push(problem)).ok()
    }

    fn encoding(&mut self, registry: &Registry) -> Encoding {
        let object = &*self.source.document.header().object;
        let wants_model = is_model(object) && !is_scene(object);
        let fits = |of: &str| if is_model(of) { of == object } else { !wants_model };
        let fitting = registry.formats().iter().filter(|it| fits(it.object));
        let mut formats = Vec::from_iter(fitting.map(|it| it.extension));
        formats.sort_unstable();
        formats.dedup();
        let format = self.get("format", |it| Ok(formats[one_of(it, &formats)?].to_owned()));
        let compression = self.get("compression", |it| {
            let named = Compression::ALL[one_of(it, &Compression::ALL.map(Compression::name))?];
            match format.as_deref().filter(|&format| format != named.extension()) {
                Some(other) => Err(format!("needs the format {}, not {other}", named.extension())),
                None if wants_model => Err("is not for meshes, whose textures are PNG".into()),
                None => Ok(named),
            }
        });
        Encoding {
            name: self.get("name", |it| naming::check_pattern(text(it)?).map(String::from)),
            size: self.get("size", size),
            format,
            depth: self.get("depth", |it| match it.as_number() {
                Some(8.0) => Ok(Depth::Eight),
                Some(16.0) => Ok(Depth::Sixteen),
                _ => Err("must be 8 or 16".into()),
            }),
            compression,
            mip_maps: self.get("mip_maps", switch),
            quality: self.get("quality", |it| Ok(whole(it, 1..=100)? as u8)),
            skip: self.get("skip", switch).unwrap_or(false),
        }
    }
}

fn text(value: &Value) -> Result<&str, String> {
    value.as_text().ok_or_else(|| "must be text in quotes".into())
}

fn switch(value: &Value) -> Result<bool, String> {
    if let Value::Bool(is_on) = *value { Ok(is_on) } else { Err("must be true or false".into()) }
}

fn number(value: &Value, range: RangeInclusive<f64>) -> Result<f32, String> {
    let number = value.as_number().filter(|it| range.contains(it)).map(|it| it as f32);
    number.ok_or_else(|| format!("must be a number from {} to {}", range.start(), range.end()))
}

fn whole(value: &Value, range: RangeInclusive<u32>) -> Result<u32, String> {
    let whole = value.as_number().filter(|&it| f64::from(it as u32) == it).map(|it| it as u32);
    let (least, most) = (range.start(), range.end());
    let whole = whole.filter(|it| range.contains(it));
    whole.ok_or_else(|| format!("must be a whole number from {least} to {most}"))
}

/// The position of a name among `names`.
fn one_of(value: &Value, names: &[&str]) -> Result<usize, String> {
    let position = names.iter().position(|&name| Some(name) == value.as_text());
    position.ok_or_else(|| format!("must be one of \"{}\"", names.join("\", \"")))
}

fn size(value: &Value) -> Result<Size, String> {
    let side = |it| whole(it, 1..=MAX_SIDE).map_err(|cause| cause + ", or a pair of them");
    match value.as_list() {
        Some([width, height]) => Ok(Size::Exact([side(width)?, side(height)?])),
        _ => Ok(Size::Fit([side(value)?; 2])),
    }
}

fn frames(value: &Value) -> Result<Range<u32>, String> {
    let usage = || "must be the first frame and the one after the last, such as [0, 24]".into();
    let Some([first, end]) = value.as_list() else { return Err(usage()) };
    let frame = |it| whole(it, 0..=u32::MAX).map_err(|_| usage());
    frame_range(frame(first)?, frame(end)?)
}

fn chosen<T>(value: &Value, find: impl Fn(&str) -> Result<T, String>) -> Result<Chosen, String> {
    let usage = || String::from("must be \"all\" or a list of names in quotes");
    let name = |it: &Value| {
        let name = it.as_text().ok_or_else(usage)?;
        find(name).map(|_| name.into()).map_err(|cause| format!("is of no use: {cause}"))
    };
    match value.as_list() {
        Some([]) => Ok(Chosen::None),
        Some(names) => names.iter().map(name).collect::<Result<_, _>>().map(Chosen::Named),
        None => (value.as_text() == Some("all")).then_some(Chosen::All).ok_or_else(usage),
    }
}
