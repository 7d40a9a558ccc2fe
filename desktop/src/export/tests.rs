//! Counts the work of exports. The one generator here reads its pixels from a counting store.

use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::sync::atomic::{AtomicUsize, Ordering};

use werkbank_catalog::export::SpriteSheet;
use werkbank_document::Document;
use werkbank_graph::{Context, Failure, Operator, Snapshot, Source, operator};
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

/// Exports with an empty cache. Gives the number of files, and how often the noise was computed.
fn export(settings: &str, folder: &Path) -> (usize, f64) {
    let registry = &werkbank_catalog::registry().operator::<Counted>();
    let (guid, body) = (werkbank_store::new_guid(), format!("{MATERIAL}\n{settings}"));
    let document = Document::with_body(guid, "Wall", "material", "material", &body).unwrap();
    let snapshot = Snapshot::from_iter([Source::new("wall.frd", document)]);
    let workshop = Workshop { registry, cache: &Cache::default(), progress: &Progress::default() };
    let orders = Order::of_project(registry, &snapshot, |_| ()).unwrap();
    let destination =
        Destination { fence: Some(folder.into()), has_manifest: true, spares_foreign: false };
    let report =
        Plan::new(orders, folder, workshop).unwrap().write(&destination, workshop).unwrap();
    assert!(report.written.is_empty() || workshop.progress.fraction() == 1.0);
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
        assert_eq!(export(settings, folder.path()), (files, 1.0), "{settings}");
        assert_eq!(export(settings, folder.path()), (0, 0.0), "{settings}");
    }
}
