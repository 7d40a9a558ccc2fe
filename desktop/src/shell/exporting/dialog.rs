//! The export dialog: the settings at the left, and the files that they give at the right.

use werkbank_app::chrome;
use werkbank_catalog::export::{MAX_SIDE, Preset, takes_preset};
use werkbank_document::{Name, Value};
use werkbank_graph::{Compression, Depth, Interface, Registry, Size, Source};
use werkbank_gui::widgets::{self, NumberField};
use werkbank_gui::{Cut, Layout, TextStyle};

use super::controls::{Controls, LABEL_WIDTH, ROW, whole};
use super::form::USUAL_FOLDER;
use super::{ExportCommand, ExportForm};
use crate::export::{Chosen, Encoding, FPS, FRAME_LIMIT, Settings};
use crate::shell::dialogs::{frame_of, shortened};
use crate::shell::{Command, Shell};

const SETTINGS_WIDTH: f64 = 540.0;
const LIST_WIDTH: f64 = 340.0;

/// What an export's longer side can be, besides the document's own.
const SIDES: [u32; 6] = [256, 512, 1024, 2048, 4096, 8192];

/// How many frames an animation starts with.
const USUAL_FRAMES: u32 = 16;

impl Shell {
    pub(in crate::shell) fn show_export(&self, layout: &mut Layout<Command>, form: &ExportForm) {
        let Ok(project) = self.project_at(&form.root) else { return };
        let source = form.source(project.snapshot());
        let editor = source.as_ref().map(|it| Editor::new(form, &self.services.registry, it));
        let answer =
            |command: fn(ExportForm) -> ExportCommand| Command::Export(command(form.clone()));
        let start = (!self.export.is_running()).then(|| answer(ExportCommand::Start));
        let mut answers = vec![("Export", start)];
        let (name, size) = match source.as_ref().zip(editor.as_ref()) {
            Some((source, editor)) => {
                let header = source.document.header();
                let is_free = project.document_lock(header.guid).is_none();
                answers.push(("Keep settings", is_free.then(|| answer(ExportCommand::Keep))));
                (&*header.name, (SETTINGS_WIDTH + LIST_WIDTH + 60.0, editor.height()))
            }
            None => (project.name(), (560.0, 440.0)),
        };
        frame_of(layout, &format!("Export {name}"), size.into(), answers, |layout, mut room| {
            room.cut_top(10.0);
            let list = editor.as_ref().map(|_| room.cut_right(LIST_WIDTH).shrink(0.0, 4.0));
            room.x1 -= list.map_or(0.0, |_| 20.0);
            let mut controls = Controls { layout, room };
            show_folder(&mut controls, form);
            editor.iter().for_each(|editor| editor.show(&mut controls));
            let list = list.unwrap_or(controls.room.shrink(0.0, 4.0));
            self.export.lister.show(layout, list);
        });
    }
}

fn show_folder(controls: &mut Controls, form: &ExportForm) {
    let help = "Yours for this project, and in no document. A relative path starts in the project";
    let own = form.clone();
    controls.text(("Into", help), (&form.folder, USUAL_FOLDER), move |folder| ExportForm {
        folder,
        ..own.clone()
    });
    let (mut line, style) =
        (controls.room.cut_top(18.0), TextStyle::body(controls.layout.theme().muted));
    line.cut_left(LABEL_WIDTH + 2.0);
    widgets::label(controls.layout, &shortened(&form.base()), line, style.size(11.0));
}

/// Shows the draft of one document's settings.
struct Editor<'a> {
    form: &'a ExportForm,
    settings: Settings,
    interface: Interface,
    has_maps: bool,
    formats: Vec<&'static str>,
}

impl<'a> Editor<'a> {
    fn new(form: &'a ExportForm, registry: &Registry, source: &Source) -> Self {
        let object = &*source.document.header().object;
        let formats = registry.formats().iter().filter(|it| it.object == object);
        Self {
            form,
            settings: Settings::read(registry, source).0,
            interface: Interface::read(registry, source),
            has_maps: takes_preset(object),
            formats: formats.map(|it| it.extension).filter(|&it| it != "jpeg").collect(),
        }
    }

    fn has_editions(&self) -> bool {
        !self.interface.variants.is_empty()
            || !self.interface.marks.is_empty()
            || ["variants", "marks"].iter().any(|key| self.form.table.get(key).is_some())
    }

    /// Room for every row that it may come to have, so that its buttons stay where they are.
    fn height(&self) -> f64 {
        let rows = 10 + 2 * u8::from(self.has_maps) + u8::from(self.has_editions());
        f64::from(rows) * ROW + 54.0
    }

    fn show(&self, controls: &mut Controls) {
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
        if self.has_editions() {
            let [left, right] = controls.halves();
            let (variants, marks) = (self.interface.variants.keys(), self.interface.marks.keys());
            let variants =
                self.editions(("variants", "Defaults"), &self.settings.variants, variants);
            controls.choice("Variant", left, variants);
            let marks = self.editions(("marks", "Result"), &self.settings.marks, marks);
            controls.choice("Mark", right, marks);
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

    fn editions<'n>(
        &self,
        (key, plain): (&str, &str),
        chosen: &Chosen,
        names: impl Iterator<Item = &'n Name>,
    ) -> Vec<(String, bool, ExportForm)> {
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
        all.into_iter().map(option).collect()
    }

    fn show_encoding(&self, controls: &mut Controls) {
        let (form, settings) = (self.form, &self.settings);
        let own = form.map.map_or(Some(&settings.general), |map| settings.maps.get(map));
        let (own, effective) =
            (own.cloned().unwrap_or_default(), settings.encoding(form.map, false));
        let open = |plain: &str| form.map.map_or(plain, |_| "As all").to_owned();

        let (shown, draft) = (form.shown(), form.clone());
        let name = shown.get("name").and_then(Value::as_text).unwrap_or_default();
        let help = "May hold {document}, {variant}, {mark}, {map} and {frame}";
        let usual = match (form.map, self.has_maps) {
            (None, true) => "{document}_{map}".into(),
            _ => open("{document}"),
        };
        controls.text(("Name", help), (name, &usual), move |it| draft.with_shown("name", text(it)));

        let mut sizes = vec![(open("Own"), own.size.is_none(), form.with_shown("size", None))];
        sizes.extend(SIDES.map(|side| {
            let is_chosen = own.size == Some(Size::Fit([side; 2]));
            (side.to_string(), is_chosen, form.with_shown("size", Some((side as i32).into())))
        }));
        if let Some(size) = shown.get("size").filter(|_| sizes.iter().all(|it| !it.1)) {
            sizes.push((size.to_string(), true, form.clone()));
        }
        let row = controls.row();
        controls.choice("Long side", row, sizes);

        let bare = form.with_shown("depth", None).with_shown("compression", None);
        let is_open = own.format.is_none() && own.compression.is_none() && form.map.is_some();
        let inherited = form.map.map(|_| (open(""), is_open, bare.with_shown("format", None)));
        let formats = self.formats.iter().map(|&it| {
            let is_chosen = !is_open && it == effective.extension();
            let changed = bare.with_shown("format", Some(it.into()));
            (it.to_uppercase(), is_chosen, if is_chosen { form.clone() } else { changed })
        });
        let row = controls.row();
        controls.choice("Format", row, inherited.into_iter().chain(formats).collect());
        self.show_details(controls, &effective);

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
                let usual = werkbank_graph::ExportOptions::default().quality;
                let field =
                    whole("Quality", encoding.quality.unwrap_or(usual).into(), 1..=100, 100);
                let (field, form) = (NumberField { default: usual.into(), ..field }, form.clone());
                controls.number(row, field, move |it| form.with_shown("quality", number(it)));
            }
            "dds" => {
                let has_mips = encoding.mip_maps.unwrap_or(true);
                let (place, plain) = (row.cut_right(92.0), form.with_shown("compression", None));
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
        let options = vec![
            ("Still".into(), is_still, still),
            ("Frames".into(), !is_still && !settings.sheet, loose.clone()),
            (
                "Sheet".into(),
                !is_still && settings.sheet,
                sheet.with("frames", range(first.into(), count.into())),
            ),
        ];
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
