//! Paintings through their text and files, into bitmaps and back into layers.

use std::collections::BTreeMap;
use std::sync::Arc;

use kurbo::{Circle, Point};
use werkbank_document::{DataName, Document, Guid};
use werkbank_graph::{
    Cache, Context, DataSource, Evaluator, Failure, Job, Registry, Snapshot, Source, Target,
};
use werkbank_painting::{
    APP, Body, Change, Coat, Coverage, Ink, MODES, MOST_FILES, NEW_BODY, Sheet, Stack, Stored,
    TileFile, compiler, fractions, merged,
};
use werkbank_texture::{Bitmap, BlendMode, Content, Edges, Size};

use crate::positions;

#[derive(Clone, Debug, Default)]
struct Folder(BTreeMap<DataName, Vec<u8>>);

impl DataSource for Folder {
    fn fetch(&self, name: &DataName) -> Result<Vec<u8>, Failure> {
        self.0.get(name).cloned().ok_or_else(|| Failure::new(format!("{name} is missing")))
    }
}

struct Painting {
    source: Source,
    folder: Folder,
}

fn with_context<R>(work: impl FnOnce(&Context) -> R) -> R {
    work(&Context::new(&Cache::new(0), &Job::default()))
}

impl Painting {
    fn with_body(body: &str) -> Self {
        let document = Document::with_body(Guid::from_bytes([1; 16]), "Mask", APP, "bitmap", body);
        Self { source: Source::new("mask.frd", document.unwrap()), folder: Folder::default() }
    }

    fn new(size: [usize; 2]) -> Self {
        let mut painting = Self::with_body(NEW_BODY);
        painting.change(Change::Scale(size));
        painting
    }

    fn body(&self) -> Body {
        Body::read(&self.source).unwrap()
    }

    fn change(&mut self, change: Change) {
        let patch = self.body().patch(self.source.document.root(), &change).unwrap();
        self.source.document.apply(&patch).unwrap();
    }

    fn snapshot(&self) -> Snapshot {
        Snapshot::from_iter([self.source.clone()]).with_data(Arc::new(self.folder.clone()))
    }

    fn load(&self) -> Vec<Stored> {
        let (body, snapshot) = (self.body(), self.snapshot());
        with_context(|it| Stored::load((&self.source, &body), &body.layers, &snapshot, it))
            .unwrap()
            .1
            .into_iter()
            .map(Result::unwrap)
            .collect()
    }

    /// Returns the bytes that it had to write.
    fn paint(&mut self, position: usize, stored: &mut Stored, sheet: Sheet) -> usize {
        let body = self.body();
        let Some((patch, file, after)) = stored.rewrite((&body, &body.layers[position]), sheet)
        else {
            return 0;
        };
        self.source.document.apply(&patch).unwrap();
        *stored = after;
        file.map_or(0, |file| self.folder.0.entry(file.name).or_insert(file.bytes).len())
    }

    fn evaluator(&self) -> Evaluator {
        Evaluator::new(&Registry::default().compiled_app(APP, compiler()), &self.snapshot())
    }

    fn planes(&self) -> Vec<Vec<f32>> {
        let size = Size::new(self.body().size.unwrap().map(|side| side as u32)).unwrap();
        with_context(|context| {
            let target = Target::root(self.source.document.header().guid);
            let object = self.evaluator().evaluate(&target, 0.0, context).unwrap();
            object.downcast::<Bitmap>().unwrap().sample(size, context).unwrap().planes().to_vec()
        })
    }

    fn problems(&self) -> Vec<String> {
        let problems =
            with_context(|it| self.evaluator().check(self.source.document.header().guid, it));
        problems.iter().map(ToString::to_string).collect()
    }
}

fn blot(sheet: &Sheet, ink: Ink, centre: Point, radius: f64) -> Sheet {
    sheet.inked(ink, &Coverage::of_shape(sheet.size(), &Circle::new(centre, radius), true), None)
}

fn noise(size: [usize; 2], seed: u64) -> Sheet {
    let mut random = fastrand::Rng::with_seed(seed);
    let pixels = Vec::from_iter(positions(size).map(|_| [(); 4].map(|()| random.u16(..))));
    Sheet::from_fn(size, [0; 4], |[x, y]| pixels[y * size[0] + x])
}

#[test]
fn any_run_of_edits_reads_back_exactly_from_a_few_files() {
    let (size, mut random, mut most) = ([900, 650], fastrand::Rng::with_seed(11), 0);
    let mut painting = Painting::new(size);
    let mut stored = painting.load().remove(1);
    for step in 0..120 {
        let (ink, radius) = match step % 7 {
            6 => (Ink::Erase(1.0), 150.0),
            _ => (Ink::Paint([(); 4].map(|()| random.f32())), 12.0),
        };
        let sheet = blot(
            &stored.sheet,
            ink,
            Point::new(random.f64() * 900.0, random.f64() * 650.0),
            radius,
        );
        painting.paint(1, &mut stored, sheet.clone());
        most = most.max(painting.source.document.header().data.len());
        if step % 20 == 19 {
            let text = painting.source.document.to_text();
            painting.source.document = Document::parse(text.as_bytes()).unwrap();
            stored = painting.load().remove(1);
            assert!(positions(size).all(|at| stored.sheet.at(at) == sheet.at(at)), "step {step}");
        }
    }
    assert_eq!(most, MOST_FILES);
}

#[test]
fn a_dab_on_a_large_layer_writes_one_tile_and_one_line() {
    let (size, white) = ([4096; 2], Ink::Paint([1.0; 4]));
    let mut painting = Painting::new(size);
    let mut stored = painting.load().remove(1);
    let ramp = Sheet::from_fn(size, [0; 4], |[x, y]| [x as u16, y as u16, 0, u16::MAX]);
    painting.paint(1, &mut stored, ramp);
    let (before, old) = (painting.source.document.to_text(), stored.sheet.clone());
    let written =
        painting.paint(1, &mut stored, blot(&old, white, Point::new(2000.0, 700.0), 10.0));
    assert!((1..40_000).contains(&written), "{written}");
    assert_eq!(old.tiles().filter(|&tile| old.stamp(tile) != stored.sheet.stamp(tile)).count(), 1);
    let after = painting.source.document.to_text();
    let new = Vec::from_iter(after.lines().filter(|line| !before.contains(line)));
    assert!(matches!(new[..], [line] if line.starts_with("paint-2 = \"data/")), "{new:?}");
}

#[test]
fn screen_merge_and_bitmap_agree_for_every_content_and_mode() {
    let (size, mut random, mut merges) = ([128, 2], fastrand::Rng::with_seed(4), [0, 0]);
    for round in 0..120 {
        let (mut painting, content) = (Painting::new(size), Body::CONTENTS[1 + round % 3]);
        painting.change(Change::Add("top".into(), "Top".into(), 2));
        painting.change(Change::Content(content));
        let layers = painting.body().layers.into_iter().zip(painting.load());
        for (position, (layer, mut stored)) in layers.enumerate() {
            let (noise, id) = (noise(size, random.u64(..)), layer.id);
            let sheet = Sheet::from_fn(size, [0; 4], |at| {
                let [red, green, blue, alpha] = noise.at(at);
                [red, green, blue, [alpha, 0, u16::MAX][usize::from(alpha % 3)]]
            });
            painting.paint(position, &mut stored, sheet);
            let mode =
                if position == round % 4 { 0 } else { (round / 12 + position) % MODES.len() };
            painting.change(Change::Mode(id.clone(), MODES[mode]));
            painting.change(Change::Opacity(id.clone(), [1.0, 1.0, 0.6][random.usize(..3)]));
            painting.change(Change::Packed(id, random.usize(..=2 * position + 1) == 0));
        }
        let (layers, planes) = (painting.body().layers, painting.planes());
        let coats = layers.iter().zip(painting.load()).map(|(layer, it)| it.coat(layer, content));
        let coats: Vec<Coat> = coats.collect();
        let assert_exported = |coats: &[Coat], margin: f32| {
            let (stack, fourth) = (Stack::new(coats), planes.get(3));
            let (sheet, seen) = (stack.flatten(size), stack.seen(0));
            for (index, at) in positions(size).enumerate() {
                let (found, alpha) = (fractions(sheet.at(at)), fourth.map_or(1.0, |it| it[index]));
                let weight = if stack.is_packed() { 1.0 } else { alpha };
                assert!(
                    (found[3] - alpha).abs() < margin && (seen[index][3] - weight).abs() < margin
                );
                for (channel, plane) in planes.iter().enumerate().take(3) {
                    for found in [found[channel], seen[index][channel]] {
                        assert!((found - plane[index]).abs() * weight < margin, "{round}: {at:?}");
                    }
                }
            }
        };
        assert_exported(&coats, 1e-4);
        assert_exported(&[merged(&coats[..2]).unwrap(), coats[2].clone()], 1e-3);
        let upper_two = merged(&coats);
        merges[usize::from(upper_two.is_some())] += 1;
        upper_two.into_iter().for_each(|coat| assert_exported(&[coats[0].clone(), coat], 2e-3));
    }
    assert!(merges[0] > 0 && merges[1] > 0, "{merges:?}");
}

#[test]
fn what_subtract_takes_below_zero_is_not_owed_by_the_layers_above() {
    let layers = "[painting]\nsize = [1, 1]\n[painting.layers]\n\
        a = { color = [0.2, 0.2, 0.2], order = 1 }\n\
        b = { color = '#ffffff', order = 2, mode = 'subtract' }\n\
        c = { color = [0.4, 0.4, 0.4], order = 3 }";
    let mut painting = Painting::with_body(layers);
    painting.change(Change::Mode("c".into(), BlendMode::Add));
    assert!((painting.planes()[0][0] - 0.4).abs() < 1e-4);
}

#[test]
fn a_filled_layer_takes_a_few_bytes_for_each_tile() {
    let mut painting = Painting::new([8192; 2]);
    let mut stored = painting.load().remove(1);
    let filled = stored.sheet.inked(Ink::Paint([1.0; 4]), &Coverage::new([8192; 2], 1.0), None);
    assert_eq!(painting.paint(1, &mut stored, filled), 12 + 64 * 64 * 20);
    assert!(painting.load()[1].sheet.is_all([u16::MAX; 4]));
}

#[test]
fn the_key_of_a_layer_changes_with_all_that_scaling_depends_on() {
    let mut painting = Painting::new([8, 8]);
    painting.paint(1, &mut painting.load().remove(1), noise([8, 8], 1));
    painting.change(Change::Packed("paint".into(), true));
    let state =
        |it: &Painting| (it.body().key_of(&it.body().layers[1]), it.load()[1].sheet.at([0, 0]));
    for change in
        [Change::Scale([32, 32]), Change::Edges(Edges::Clamp), Change::Content(Content::Data)]
    {
        let before = state(&painting);
        painting.change(change);
        let after = state(&painting);
        assert!(before.0 != after.0 && before.1 != after.1);
    }
}

#[test]
fn a_layer_alone_gives_its_sixteen_bits_and_survives_scaling_there_and_back() {
    let (size, sheet) = ([131, 7], noise([131, 7], 5));
    let mut painting = Painting::new(size);
    let mut stored = painting.load().remove(1);
    painting.paint(1, &mut stored, sheet.clone());
    painting.change(Change::Duplicate("paint".into(), "copy".into()));
    painting.change(Change::Delete("paint".into()));
    painting.change(Change::Show("ground".into(), false));
    painting.change(Change::Scale([50, 50]));
    assert_eq!(painting.load()[1].sheet.size(), [50, 50]);
    painting.change(Change::Scale(size));
    for (channel, plane) in painting.planes().iter().enumerate() {
        let levels = plane.iter().map(|value| (value * 65535.0).round() as u16);
        assert!(levels.eq(positions(size).map(|at| sheet.at(at)[channel])));
    }
    assert_eq!(painting.source.document.header().data.len(), 1);
}

#[test]
fn layers_keep_the_order_that_they_are_given() {
    let (mut painting, mut random) = (Painting::new([1, 1]), fastrand::Rng::with_seed(2));
    let mut expected = vec!["ground".to_owned(), "paint".into()];
    for number in 0..60 {
        let (id, position) =
            (format!("n{number}"), if number < 30 { 1 } else { random.usize(..number) });
        painting.change(Change::Add(id.as_str().into(), id.clone(), position));
        expected.insert(position, id);
        let (moved, to) =
            (expected.remove(random.usize(2..expected.len())), random.usize(2..=expected.len()));
        painting.change(Change::Reorder(moved.as_str().into(), to));
        expected.insert(to, moved);
        assert!(
            painting.body().layers.iter().map(|it| &*it.id).eq(expected.iter().map(|it| &**it))
        );
    }
}

#[test]
fn faults_of_the_text_and_the_files_are_told_with_their_place() {
    let faulty = "[painting]\nsize = [0, 5]\n[painting.layers]\na = { opacity = 2, colour = 1 }";
    let problems = Painting::with_body(faulty).problems();
    for (problem, parts) in problems.iter().zip([
        ["mask.frd:8:1", "from 1 to 16384"],
        ["mask.frd:10:", "`opacity` must be a number from 0 to 1"],
        ["mask.frd:10:", "unknown key `colour`"],
    ]) {
        assert!(problems.len() == 3 && parts.iter().all(|it| problem.contains(it)), "{problems:?}");
    }

    let file = TileFile::write(&noise([130, 3], 1), 0..2);
    let name = DataName::of(&file[..40], "frt");
    let mut painting = Painting::with_body(&format!("[data]\npaint-1 = '{name}'\n{NEW_BODY}"));
    assert_eq!(painting.problems(), [format!("mask.frd:8:1: {name} is missing")]);
    painting.folder.0.insert(name.clone(), file[..40].into());
    assert_eq!(
        painting.problems(),
        [format!("mask.frd:8:1: {name}: it is not a whole file of tiles")]
    );
    for at in 0..60 {
        let mut damaged = file.clone();
        damaged[at] ^= 0x90;
        let unpacked = TileFile::read(damaged).and_then(|file| file.sheet());
        // Nothing else tells whether the size, or the note that a tile is opaque, is right.
        assert!(unpacked.is_err() || (4..12).contains(&at) || (16..20).contains(&at), "{at}");
    }
}
