//! What only shows from inside: how much an export computes, and what cancelling leaves.

use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::sync::atomic::{AtomicUsize, Ordering};

use werkbank_catalog::DOCUMENT_TYPES;
use werkbank_catalog::export::{Form, SpriteSheet, parts};
use werkbank_document::Document;
use werkbank_graph::{
    AnyObject, Evaluator, Key, Object, Operator, Snapshot, Source, Target, operator,
};
use werkbank_texture::{Bitmap, Perlin};

use super::*;

const SIDE: u32 = 64;

static BYTES_READ: AtomicUsize = AtomicUsize::new(0);

struct Counting(Cursor<Vec<u8>>);

impl Read for Counting {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.0.read(out).inspect(|&count| _ = BYTES_READ.fetch_add(count, Ordering::Relaxed))
    }
}

impl Write for Counting {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for Counting {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.0.seek(to)
    }
}

operator! {
    /// Noise whose every use is counted.
    Counted = "texture.counted", () -> Bitmap {}
}

impl Operator for Counted {
    fn evaluate(&self, (): (), context: &Context) -> Result<Bitmap, Failure> {
        let mut sheet = SpriteSheet::new([SIDE; 2], 1, Counting(Cursor::default()))?;
        sheet.push(&Perlin::default().evaluate((), context)?, context)?;
        sheet.bitmap()
    }
}

const MATERIAL: &str = "graph.root = 'wall'
param.gain = { type = 'number', default = 1 }
variant = { Dim.gain = 0.3, Half.gain = 0.5, Full.gain = 1 }
op.noise.kind = 'texture.counted'
op.paint = { kind = 'texture.formula', in.a = 'noise', code = '[a.r * gain, time / 9, 0]' }
op.seen = { kind = 'mark', name = 'Noise', in.source = 'noise' }
op.wall = { kind = 'material.pbr', in = { color = 'paint', height = 'noise', roughness = 'noise' } }
[export]
size = 64";

fn project_of(app: &str, object: &str, body: &str) -> (Snapshot, Target) {
    let guid = werkbank_store::new_guid();
    let document = Document::with_body(guid, "Wall", app, object, body).unwrap();
    (Snapshot::from_iter([Source::new("wall.frd", document)]), Target::root(guid))
}

fn export(
    snapshot: &Snapshot,
    folder: &Path,
    between: impl FnOnce(&Progress),
) -> Result<Report, Error> {
    let registry = &werkbank_catalog::registry().operator::<Counted>();
    let workshop = Workshop { registry, cache: &Cache::default(), progress: &Progress::default() };
    let plan = Plan::new(Order::of_project(registry, snapshot, |_| ())?, folder, workshop)?;
    between(workshop.progress);
    let destination =
        Destination { fence: Some(folder.into()), consent: Consent::Unasked, project: None };
    let report = plan.write(&destination, workshop)?;
    assert!(report.written.is_empty() || workshop.progress.fraction() == 1.0);
    Ok(report)
}

/// Exports with an empty cache. Gives the number of files, and how often the noise was computed.
fn work_of(settings: &str, folder: &Path) -> (usize, f64) {
    let (snapshot, _) = project_of("material", "material", &format!("{MATERIAL}\n{settings}"));
    let report = export(&snapshot, folder, |_| ()).unwrap();
    let bytes = BYTES_READ.swap(0, Ordering::Relaxed);
    (report.written.len(), bytes as f64 / f64::from(4 * SIDE * SIDE))
}

#[test]
fn what_files_share_is_computed_once_and_what_is_up_to_date_not_at_all() {
    for (settings, files) in [
        ("", 4),
        ("variants = 'all'\nmarks = 'all'", 15),
        ("frames = [0, 5]", 20),
        ("frames = [0, 5]\nsheet = true", 4),
    ] {
        let folder = tempfile::tempdir().unwrap();
        assert_eq!(work_of(settings, folder.path()), (files, 1.0), "{settings}");
        assert_eq!(work_of(settings, folder.path()), (0, 0.0), "{settings}");
    }
}

#[test]
fn a_cancelled_export_leaves_nothing() {
    let (snapshot, _) = project_of("texture", "bitmap", DOCUMENT_TYPES[0].body);
    let folder = tempfile::tempdir().unwrap();
    let outcome = export(&snapshot, &folder.path().join("new"), Progress::cancel);
    assert!(matches!(outcome, Err(Error::Evaluation(EvaluationError::Cancelled))));
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn settings_change_no_key_in_any_type_of_document() {
    let registry = werkbank_catalog::registry();
    for kind in DOCUMENT_TYPES {
        let [plain, set] = ["", "[export]\nsize = 64"].map(|settings| {
            let body = format!("{}\n{settings}", kind.body);
            let (snapshot, target) = project_of(kind.app, kind.object, &body);
            let mut evaluator = Evaluator::new(&registry, &snapshot);
            assert_eq!(evaluator.graph(target.document).unwrap().problems().next(), None);
            evaluator.key_of(&target, 0.0).unwrap()
        });
        assert_eq!(plain, set, "{}", kind.app);
    }
}

#[derive(Clone)]
struct Tint;

impl Object for Tint {
    const TYPE: &'static str = "tint";

    fn bytes(&self) -> usize {
        0
    }

    fn natural_size(&self) -> [u32; 2] {
        [3, 2]
    }

    fn preview(&self, [width, height]: [u32; 2], _: &Context) -> Result<Vec<u8>, Failure> {
        Ok([10, 20, 30, 40].repeat((width * height) as usize))
    }
}

#[test]
fn any_object_is_rendered_as_its_preview() {
    let (cache, job) = (Cache::default(), Job::default());
    let context = &Context::new(&cache, &job);
    let (tint, registry) = ((&AnyObject::new(Tint), Key::of("tint")), werkbank_catalog::registry());
    let parts = parts(tint, (Form::Picture, "tint.frd"), &registry, context).unwrap();
    let picture = parts[0].bitmap().unwrap();
    assert_eq!(picture.preview(picture.natural_size(), context), Tint.preview([3, 2], context));
}
