//! The object cache, alone and beneath the preview service.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, SystemTime};

use tempfile::tempdir;
use werkbank_document::{DataName, Document};
use werkbank_graph::{
    Context, Data, Failure, Key, Object, ObjectStore, Operator, Preview, Previews, Priority,
    Registry, Size, Snapshot, Source, Target, Want, operator,
};
use werkbank_store::{DataFolder, Home, ObjectCache, new_guid};

fn cache(home: &Path) -> ObjectCache {
    ObjectCache::new(&Home::at(home), "one build")
}

fn files(home: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(home.join("cache/objects")).into_iter().flatten();
    entries.map(|entry| entry.unwrap().path()).collect()
}

fn bytes_on_disk(home: &Path) -> u64 {
    files(home).iter().map(|file| file.metadata().unwrap().len()).sum()
}

#[test]
fn only_the_same_key_and_build_find_an_object() {
    let home = tempdir().unwrap();
    cache(home.path()).store(Key::of(1), b"one");
    assert_eq!(cache(home.path()).load(Key::of(1)).unwrap(), b"one");
    assert_eq!(cache(home.path()).load(Key::of(2)), None);
    assert_eq!(ObjectCache::new(&Home::at(home.path()), "another").load(Key::of(1)), None);
}

#[test]
fn a_damaged_or_misplaced_file_is_a_miss() {
    let home = tempdir().unwrap();
    let cache = cache(home.path());
    cache.store(Key::of(1), b"one");
    let file = files(home.path()).remove(0);
    let whole = fs::read(&file).unwrap();
    for at in 0..whole.len() {
        let mut flipped = whole.clone();
        flipped[at] ^= 1;
        for damaged in [&whole[..at], &flipped] {
            fs::write(&file, damaged).unwrap();
            assert_eq!(cache.load(Key::of(1)), None);
        }
    }
    cache.store(Key::of(2), b"two");
    files(home.path()).iter().for_each(|file| fs::write(file, &whole).unwrap());
    assert_eq!((cache.load(Key::of(1)).is_some(), cache.load(Key::of(2))), (true, None));
}

#[test]
fn what_was_used_longest_ago_goes_first() {
    let home = tempdir().unwrap();
    let cache = cache(home.path()).with_bound(20_000);
    for number in 0..60 {
        cache.store(Key::of(number), &[0; 1000]);
        assert!(cache.load(Key::of(0)).is_some() && bytes_on_disk(home.path()) <= 20_000);
        // The clock of a file system is too coarse to tell these rounds apart by itself.
        for file in files(home.path()).iter().map(|it| File::options().write(true).open(it)) {
            let file = file.unwrap();
            let time: SystemTime = file.metadata().unwrap().modified().unwrap();
            file.set_modified(time - Duration::from_secs(60)).unwrap();
        }
    }
    let kept = Vec::from_iter((1..60).filter(|number| cache.load(Key::of(number)).is_some()));
    assert!(kept.len() >= 15 && kept == Vec::from_iter(60 - kept.len() as i32..60), "{kept:?}");
}

#[test]
fn two_users_of_one_folder_never_get_wrong_bytes() {
    let home = tempdir().unwrap();
    std::thread::scope(|scope| {
        for seed in 0..2 {
            let cache = cache(home.path()).with_bound(20_000);
            scope.spawn(move || {
                let mut random = fastrand::Rng::with_seed(seed);
                for number in (0..500).map(|_| random.u8(..40)) {
                    match cache.load(Key::of(number)) {
                        Some(bytes) => assert_eq!(bytes, [number; 1000]),
                        None => cache.store(Key::of(number), &[number; 1000]),
                    }
                }
            });
        }
    });
    assert!(bytes_on_disk(home.path()) <= 20_000 + 20_000 / 8);
}

static PAINTED: AtomicUsize = AtomicUsize::new(0);

#[derive(Clone)]
pub struct Grey(u8);

impl Object for Grey {
    const TYPE: &'static str = "grey";

    fn bytes(&self) -> usize {
        1
    }

    fn natural_size(&self) -> [u32; 2] {
        [300, 100]
    }

    fn is_makeshift(&self) -> bool {
        self.0 == 200
    }

    fn preview(&self, [width, height]: [u32; 2], _: &Context) -> Result<Vec<u8>, Failure> {
        PAINTED.fetch_add(1, Ordering::Relaxed);
        Ok(vec![self.0; (4 * width * height) as usize])
    }
}

operator! {
    /// The first byte of a file, and a number.
    Sum = "grey.sum", () -> Grey {
        /// The file.
        data: Data = Data::default();
        /// The number.
        level: i32 = 0;
    }
}

impl Operator for Sum {
    fn evaluate(&self, (): (), _: &Context) -> Result<Grey, Failure> {
        Ok(Grey(self.data.read()?[0] + self.level as u8))
    }
}

/// One run of a program that shows a tile at each of `levels`. Gives the last, and how many
/// pictures were computed.
fn run(home: &Path, data: &DataFolder, levels: &[u8]) -> (Preview, usize) {
    let registry = Registry::default().app("grey", Grey::TYPE).operator::<Sum>();
    let store = Arc::new(cache(home));
    let mut previews = Previews::with_store(&registry, Arc::default(), Some(store), || {});
    let (guid, name) = (new_guid(), DataName::of(&[100], "bin"));
    for level in levels {
        let body = format!(
            "data.a = '{name}'\ngraph.root = 'it'\nop.it = {{ kind = 'grey.sum', data = 'a', level = {level} }}"
        );
        let document = Document::with_body(guid, "Grey", "grey", "grey", &body).unwrap();
        let snapshot = Snapshot::from_iter([Source::new("grey.frd", document)]);
        let (target, size, priority) =
            (Target::root(guid), Size::Fit([64; 2]), Priority::Thumbnail);
        let want = Want { slot: (), target, lens: None, size, time: 0.0, priority };
        previews.want(&snapshot.with_data(Arc::new(data.clone())), vec![want]);
        previews.wait();
    }
    (previews.take().remove(0).1, PAINTED.swap(0, Ordering::Relaxed))
}

#[test]
fn the_cache_changes_nothing_but_time() {
    let (home, project) = (tempdir().unwrap(), tempdir().unwrap());
    let (home, data) = (home.path(), DataFolder::new(project.path()));
    data.write(&DataName::of(&[100], "bin"), &[100]).unwrap();

    let (dragged, painted) = run(home, &data, &[1, 2, 3, 4, 5]);
    assert_eq!((dragged.as_ref().unwrap().pixels[0], painted, files(home).len()), (105, 5, 1));
    assert_eq!(run(home, &data, &[5]), (dragged.clone(), 0));
    fs::remove_dir_all(home.join("cache")).unwrap();
    assert_eq!(run(home, &data, &[5]), (dragged, 1));

    // A makeshift is painted anew in each run.
    assert_eq!([(); 2].map(|()| run(home, &data, &[100]).1), [1, 1]);

    fs::remove_dir_all(project.path().join("data")).unwrap();
    assert!(run(home, &data, &[5]).0.unwrap_err().cause.ends_with("is missing from the project"));
}
