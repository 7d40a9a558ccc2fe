//! All maps of every gallery material at 2048², from nothing, on one thread and on two.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use bench_report::{Goal, Row, race};
use rayon::ThreadPool;
use werkbank_document::Document;
use werkbank_graph::{Cache, Context, Job, Snapshot, Source};
use werkbank_store::DataFolder;
use werkbank_texture::{Bitmap, Channel, Material, Size};

use crate::{graphs, threads};

fn compute(material: &Material, threads: &ThreadPool) {
    let maps = Vec::from_iter(Channel::ALL.into_iter().filter_map(|it| material.map(it)));
    let (size, cache, job) = (Size::new([2048; 2]).expect("a size"), Cache::new(0), Job::default());
    let sample =
        || Bitmap::sample_together(&Vec::from_iter(&maps), size, &Context::new(&cache, &job));
    threads.install(sample).expect("pixels");
}

pub fn run() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../desktop/gallery");
    let files =
        fs::read_dir(&folder).expect("the gallery").map(|entry| entry.expect("a file").path());
    let mut documents = Vec::from_iter(
        files
            .filter(|it| it.is_file())
            .map(|file| Document::parse(&fs::read(file).expect("a file")).expect("a document")),
    );
    documents.sort_by_key(|it| it.header().name.clone());
    let snapshot: Snapshot =
        documents.iter().map(|it| Source::new(&it.header().name, it.clone())).collect();
    let snapshot = snapshot.with_data(Arc::new(DataFolder::new(&folder)));

    let (one, two, mut totals) = (threads(1), threads(2), [0.0; 2]);
    for header in documents.iter().map(Document::header).filter(|it| it.object == "material") {
        let object = graphs::object(&snapshot, header.guid);
        let material = object.downcast::<Material>().expect("a material");
        let [alone, shared] =
            race(3, [&mut |_| compute(material, &one), &mut |_| compute(material, &two)])
                .map(|it| it * 1e3);
        println!("{:<34} one thread {alone:>6.0} ms    two {shared:>6.0} ms", header.name);
        totals = [totals[0] + alone, totals[1] + shared];
    }
    let ([theirs, ours], goal) = (totals, Goal::AtLeast(1.7));
    let (work, ratio) = ("the gallery on two threads", theirs / ours);
    Row { work, unit: "ms", ours, peer: "one thread", theirs, ratio, goal }.print();
}
