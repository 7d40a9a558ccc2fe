//! A real painting, whose text and pixels are in different files, through a fault in every call.

use std::cell::Cell;

use werkbank_document::Guid;
use werkbank_graph::{Cache, Context, Job, Snapshot, Source};
use werkbank_painting::{APP, Body, NEW_BODY, Pixel, Sheet, Stored};
use werkbank_store::{Action, Error, Folder, Project, Weight};

use crate::faults::each_fault;
use crate::machine::Machine;

/// Two tiles, the second a narrow one.
const SIZE: [usize; 2] = [130, 4];

/// The versions of the two tiles after each step. The second step leaves a tile in the file of the
/// first, and the third replaces that file.
const VERSIONS: [[u16; 2]; 4] = [[0, 0], [1, 1], [2, 1], [2, 3]];

fn pixel(version: usize, [x, y]: [usize; 2]) -> Pixel {
    match VERSIONS[version][x / 128] {
        0 => [0; 4],
        level => [1000 * level, x as u16, y as u16, u16::MAX],
    }
}

fn source_in(snapshot: &Snapshot) -> &Source {
    snapshot.sources().find(|it| it.document.header().app == APP).unwrap()
}

/// The painting, and the pixels of its upper layer as its files give them.
fn load(snapshot: &Snapshot) -> (Body, Stored) {
    let source = source_in(snapshot);
    let (body, cache, job) = (Body::read(source).unwrap(), Cache::new(0), Job::default());
    let context = Context::new(&cache, &job);
    let (_, mut layers) = Stored::load((source, &body), &body.layers, snapshot, &context).unwrap();
    (body, layers.pop().unwrap().unwrap())
}

/// One step, which gives the layer the pixels of a version, and its number as its name.
fn paint(project: &mut Project, version: usize, before: &mut Stored) -> Result<Guid, Error> {
    let source = source_in(project.snapshot());
    let (document, body) = (source.document.header().guid, Body::read(source).unwrap());
    let sheet = before.sheet.under(&Sheet::from_fn(SIZE, [0; 4], |at| pixel(version, at)));
    let (patch, file, after) = before.rewrite((&body, &body.layers[1]), sheet).unwrap();
    *before = after;
    project.store_data_for(document, file.as_slice())?;
    let patch = patch.set(&["painting", "layers", "paint", "name"], version.to_string());
    project.apply(document, Action::new("Brush", patch).weighing(Weight::Important))?;
    Ok(document)
}

/// The version that the text tells of, once every pixel has been found to be of it.
fn version_in(snapshot: &Snapshot) -> usize {
    let (body, stored) = load(snapshot);
    let version = body.layers[1].name.parse().unwrap_or(0);
    for at in (0..SIZE[1]).flat_map(|y| (0..SIZE[0]).map(move |x| [x, y])) {
        assert_eq!(stored.sheet.at(at), pixel(version, at), "{at:?} in version {version}");
    }
    version
}

#[test]
fn text_and_pixels_are_of_one_version_after_a_fault_in_any_call() {
    // The last versions that were said to be in the journal and in the file.
    let (shown, saved) = (Cell::new(0), Cell::new(0));
    let prepare = |machine: &Machine| {
        let (mut project, body) = (machine.open(), NEW_BODY.replace("1024, 1024", "130, 4"));
        project.create_document("Mask", APP, "bitmap", &body).unwrap();
        shown.set(0);
        saved.set(0);
        let (_, stored) = load(project.snapshot());
        (project, stored)
    };
    let work = |_: &Machine, (mut project, mut stored): (Project, Stored)| {
        for version in 1..VERSIONS.len() {
            let document = paint(&mut project, version, &mut stored)?;
            shown.set(version);
            if version != 2 {
                project.save(document)?;
                saved.set(version);
            }
        }
        Ok(())
    };
    each_fault(prepare, work, |machine, _| {
        let (disk, root) = (machine.home.disk(), machine.root);
        let folder = Folder::read_on(disk, root);
        let on_file = version_in(&folder.snapshot());
        assert!([saved.get(), shown.get()].contains(&on_file), "{on_file} is in the file");
        // A clone would have it whole, even before an opening could mend anything.
        let mut names = folder.documents.iter().flat_map(|it| it.document.header().data.values());
        assert!(names.all(|name| disk.is_taken(&root.join(name.file()))));

        let mut project = machine.open();
        let latest = version_in(project.snapshot());
        assert!([shown.get(), shown.get() + 1].contains(&latest), "{latest} is shown");
        let document = source_in(project.snapshot()).document.header().guid;
        for earlier in (0..latest).rev() {
            project.undo(document).unwrap();
            assert_eq!(version_in(project.snapshot()), earlier);
        }
    });
}
