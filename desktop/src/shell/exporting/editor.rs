//! The controls for the draft of one document's export settings.

use werkbank_app::chrome;
use werkbank_catalog::export::{MAX_SIDE, ModelFormat, Preset, takes_preset};
use werkbank_document::{Name, Value};
use werkbank_graph::{Compression, Depth, ExportOptions, Interface, Registry, Size, Source};
use werkbank_gui::Cut;
use werkbank_gui::widgets::NumberField;

use super::ExportForm;
use super::controls::{Controls, LABEL_WIDTH, Options, ROW, whole};
use crate::export::{Chosen, Encoding, FPS, FRAME_LIMIT, Needs, Settings, TEXTURE_SIZE};

/// What an export's longer side can be, besides the document's own.
const SIDES: [u32; 6] = [256, 512, 1024, 2048, 4096, 8192];

/// How many frames an animation starts with.
const USUAL_FRAMES: u32 = 16;

pub struct Editor<'a> {
    /// What is wrong with the draft.
    pub fault: Option<String>,
    form: &'a ExportForm,
    settings: Settings,
    interface: Interface,
    has_maps: bool,
    is_model: bool,
    /// Whether its picture has more than 8 bits of its own.
    is_deep: bool,
    formats: Vec<&'static str>,
}

impl<'a> Editor<'a> {
    pub fn new(form: &'a ExportForm, registry: &Registry, source: &Source, is_deep: bool) -> Self {
        let object = &*source.document.header().object;
        let formats = registry.formats().iter().filter(|it| it.object == object);
        let (settings, problems) = Settings::read(registry, source);
        Self {
            fault: problems.into_iter().next().map(|problem| problem.cause),
            form,
            is_model: settings.are_of_model() == Some(true),
            settings,
            interface: Interface::read(registry, source),
            has_maps: takes_preset(object),
            is_deep,
            formats: formats.map(|it| it.extension).filter(|&it| it != "jpeg").collect(),
        }
    }

    /// How the files on show are written.
    pub fn encoding(&self) -> Encoding {
        let mut needs = Needs { is_model: self.is_model, ..Needs::of_map(self.form.map) };
        needs.is_deep |= self.is_deep;
        self.settings.encoding(self.form.map, needs)
    }

    /// Whether the format on show has compressions to choose from.
    pub fn offers_compressions(&self) -> bool {
        Compression::ALL.iter().any(|it| it.extension() == self.encoding().extension())
    }

    /// A choice of variants and one of marks, each if there is something to choose.
    fn editions(&self) -> Vec<(&'static str, Options)> {
        let (Interface { variants, marks, .. }, settings) = (&self.interface, &self.settings);
        let choices = [
            (
                "Variant",
                self.options(("variants", "Defaults"), &settings.variants, variants.keys()),
            ),
            ("Mark", self.options(("marks", "Result"), &settings.marks, marks.keys())),
        ];
        choices.into_iter().filter_map(|(label, options)| Some((label, options?))).collect()
    }

    /// Room for every row that it may come to have, so that its buttons stay where they are.
    pub fn height(&self) -> f64 {
        let rows = 10 + 2 * u8::from(self.has_maps) + u8::from(!self.editions().is_empty());
        f64::from(rows - u8::from(self.is_model && !self.settings.are_of_scene())) * ROW + 54.0
    }

    pub fn show(&self, controls: &mut Controls) {
        let (form, own) = (self.form, self.form.clone());
        let folder = form.table.get("folder").and_then(Value::as_text).unwrap_or_default();
        let help = "Below the folder above. The document stores this and all that follows";
        controls
            .text(("Subfolder", help), (folder, "none"), move |it| own.with("folder", text(it)));
        if self.has_maps {
            let option = |it: Preset| {
                let form = ExportForm { map: None, ..form.with("preset", Some(it.name().into())) };
                (it.title().into(), it == self.settings.preset, form)
            };
            let row = controls.row();
            controls.choice("Preset", row, Preset::ALL.map(option).into());
        }
        let editions = self.editions();
        let places = match editions.len() {
            0 => Vec::new(),
            1 => vec![controls.row()],
            _ => controls.halves().into(),
        };
        for ((label, options), place) in editions.into_iter().zip(places) {
            controls.choice(label, place, options);
        }
        controls.divide();
        if self.has_maps {
            let maps = [None].into_iter().chain(self.settings.preset.map_names().map(Some));
            let option = |map: Option<&'static str>| {
                let title = map.map_or("All".into(), String::from);
                (title, map == form.map, ExportForm { map, ..form.clone() })
            };
            let row = controls.row();
            controls.choice("Map", row, maps.map(option).collect());
        }
        self.show_encoding(controls);
        controls.divide();
        self.show_time(controls);
    }

    fn options<'n>(
        &self,
        (key, plain): (&str, &str),
        chosen: &Chosen,
        names: impl ExactSizeIterator<Item = &'n Name>,
    ) -> Option<Options> {
        if names.len() == 0 && self.form.table.get(key).is_none() {
            return None;
        }
        let mut all = vec![Chosen::None, Chosen::All];
        all.extend(names.map(|name| Chosen::Named(vec![name.clone()])));
        all.extend((!all.contains(chosen)).then(|| chosen.clone()));
        let option = |it: Chosen| {
            let (title, value) = match &it {
                Chosen::None => (plain.into(), None),
                Chosen::All => (format!("All {key}"), Some("all".into())),
                Chosen::Named(names) => {
                    (names.join(", "), Some(names.iter().map(|it| &**it).collect()))
                }
            };
            (title, it == *chosen, self.form.with(key, value))
        };
        Some(all.into_iter().map(option).collect())
    }

    fn show_encoding(&self, controls: &mut Controls) {
        let (form, settings) = (self.form, &self.settings);
        let own = form.map.map_or(Some(&settings.general), |map| settings.maps.get(map));
        let (own, effective) = (own.cloned().unwrap_or_default(), self.encoding());
        let open = |plain: &str| form.map.map_or(plain, |_| "As all").to_owned();

        let (shown, draft) = (form.shown(), form.clone());
        let name = shown.get("name").and_then(Value::as_text).unwrap_or_default();
        let help = "May hold {document}, {variant}, {mark}, {map} and {frame}";
        let usual = match (form.map, self.has_maps) {
            (None, true) => "{document}_{map}".into(),
            _ => open("{document}"),
        };
        controls.text(("Name", help), (name, &usual), move |it| draft.with_shown("name", text(it)));

        let (key, size) = match self.is_model && settings.are_of_scene() {
            true => (TEXTURE_SIZE, settings.texture_size),
            false => ("size", own.size),
        };
        let mut sizes = vec![(open("Own"), size.is_none(), form.with_shown(key, None))];
        sizes.extend(SIDES.map(|side| {
            let is_chosen = size == Some(Size::Fit([side; 2]));
            (side.to_string(), is_chosen, form.with_shown(key, Some((side as i32).into())))
        }));
        if let Some(size) = shown.get(key).filter(|_| sizes.iter().all(|it| !it.1)) {
            sizes.push((size.to_string(), true, form.clone()));
        }
        // A scene's format decides what its size is of, so that stays in its row, and comes first.
        if !self.is_model && !settings.are_of_scene() {
            let row = controls.row();
            controls.choice("Long side", row, sizes.clone());
        }

        let bare = form.with_shown("depth", None).with_shown("compression", None);
        let is_open = own.format.is_none() && own.compression.is_none() && form.map.is_some();
        let inherited = form.map.map(|_| (open(""), is_open, bare.with_shown("format", None)));
        let formats = self.formats.iter().map(|&it| {
            let is_chosen = !is_open && it == effective.extension();
            let changed = bare.with_shown("format", Some(it.into()));
            let title = if it == "gltf" { "glTF".into() } else { it.to_uppercase() };
            (title, is_chosen, if is_chosen { form.clone() } else { changed })
        });
        let row = controls.row();
        controls.choice("Format", row, inherited.into_iter().chain(formats).collect());
        match ModelFormat::of_extension(effective.extension()) {
            Some(format) if format.has_textures() => {
                let row = controls.row();
                controls.choice("Textures", row, sizes);
                settings.are_of_scene().then(|| controls.row());
            }
            _ if settings.are_of_scene() => {
                let row = controls.row();
                controls.choice("Long side", row, sizes);
                self.show_details(controls, &effective);
            }
            _ => self.show_details(controls, &effective),
        }

        let mut row = controls.row();
        row.cut_left(LABEL_WIDTH);
        let label =
            form.map.map_or("Leave out when the project is exported", |_| "Leave this map out");
        controls.tick(
            label,
            row,
            own.skip,
            form.with_shown("skip", (!own.skip).then(|| true.into())),
        );
    }

    /// One row for what the format offers.
    fn show_details(&self, controls: &mut Controls, encoding: &Encoding) {
        let (form, extension, mut row) = (self.form, encoding.extension(), controls.row());
        let compressions = Compression::ALL.into_iter().filter(|it| it.extension() == extension);
        let mut compressions = Vec::from_iter(compressions.map(|it| {
            let changed = form.with_shown("compression", Some(it.name().into()));
            let title = if extension == "dds" {
                it.name().to_uppercase()
            } else {
                chrome::title_of(it.name())
            };
            (title, encoding.compression == Some(it), changed)
        }));
        match extension {
            "png" => {
                let depths = [(Depth::Eight, 8), (Depth::Sixteen, 16)].map(|(depth, bits)| {
                    let is_chosen = encoding.depth.unwrap_or_default() == depth;
                    (format!("{bits} bits"), is_chosen, form.with_shown("depth", Some(bits.into())))
                });
                controls.choice("Depth", row, depths.into());
            }
            "jpg" | "jpeg" => {
                let usual = ExportOptions::default().quality;
                let field =
                    whole("Quality", encoding.quality.unwrap_or(usual).into(), 1..=100, 100);
                let (field, form) = (NumberField { default: usual.into(), ..field }, form.clone());
                controls.number(row, field, move |it| form.with_shown("quality", number(it)));
            }
            "dds" => {
                let has_mips = encoding.mip_maps.unwrap_or(true);
                let (place, plain) = (row.cut_right(104.0), form.with_shown("compression", None));
                row.cut_right(16.0);
                if form.map.is_none() || self.settings.general.compression.is_none() {
                    compressions.insert(0, ("None".into(), false, plain));
                }
                controls.choice("Compression", row, compressions);
                let toggled = form.with_shown("mip_maps", Some((!has_mips).into()));
                controls.tick("Mip-maps", place, has_mips, toggled);
            }
            _ if compressions.is_empty() => {}
            _ => controls.choice("Compression", row, compressions),
        }
    }

    fn show_time(&self, controls: &mut Controls) {
        let (form, settings) = (self.form, &self.settings);
        let frames = settings.frames.clone().unwrap_or(0..USUAL_FRAMES);
        let (first, count, is_still) =
            (frames.start, frames.len() as u32, settings.frames.is_none());
        let range = |first: f64, count: f64| {
            Some([first, first + count].into_iter().map(|it| Value::Int(it as i64)).collect())
        };
        let loose = form.with("sheet", None).with("columns", None);
        let still = loose.with("frames", None).with("fps", None);
        let loose = loose.with("frames", range(first.into(), count.into()));
        let sheet = if settings.sheet { form } else { &loose }.with("sheet", Some(true.into()));
        let row = controls.row();
        let mut options = vec![
            ("Still".into(), is_still, still),
            ("Frames".into(), !is_still && !settings.sheet, loose.clone()),
            (
                "Sheet".into(),
                !is_still && settings.sheet,
                sheet.with("frames", range(first.into(), count.into())),
            ),
        ];
        // Only pictures can share a sheet.
        options.pop_if(|_| self.is_model && !settings.sheet);
        controls.choice("Animation", row, options);

        let setter = |key: &'static str| {
            let form = form.clone();
            move |value| form.with(key, number(value))
        };
        let [left, right] = controls.halves();
        let time = NumberField::new("Time", settings.time.into(), -1e6..=1e6);
        let time = NumberField { slider: 0.0..=10.0, default: 0.0, unit: " s", ..time };
        controls.number(left, time, setter("time"));
        if is_still {
            return;
        }
        let fps = NumberField::new("Per second", settings.fps.into(), FPS);
        let fps =
            NumberField { slider: 0.0..=120.0, default: Settings::default().fps.into(), ..fps };
        controls.number(right, fps, setter("fps"));
        let ([left, right], own) = (controls.halves(), form.clone());
        let field = whole("Count", count, 1..=FRAME_LIMIT, 128);
        controls.number(left, field, move |count| own.with("frames", range(first.into(), count)));
        if settings.sheet {
            let columns = whole("Columns", settings.columns_for(count), 1..=MAX_SIDE, 16);
            controls.number(right, columns, setter("columns"));
        }
    }
}

/// An empty text is no setting.
fn text(typed: String) -> Option<Value> {
    (!typed.is_empty()).then(|| typed.into())
}

fn number(value: f64) -> Option<Value> {
    Some((value as f32).into())
}
