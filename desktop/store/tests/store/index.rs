//! Headers come first and bodies on demand, and the index changes nothing but time.

use werkbank_store::Project;

use crate::checkout::{seed_of, set_seed};
use crate::machine::{FILES, Machine, guid, seed_in, text};

fn describe(project: &Project) -> Vec<String> {
    let entries = project.entries().into_iter().map(|entry| {
        let steps: Vec<_> = entry.steps().collect();
        format!("{} {:?} {steps:?} {}", entry.file(), entry.header(), entry.document().to_text())
    });
    entries.chain(project.rejected().iter().map(|(_, error)| error.to_string())).collect()
}

#[test]
fn a_body_is_read_when_it_is_needed_and_only_once() {
    let machine = Machine::new();
    drop(machine.open());
    let mut project = machine.open_indexed();
    machine.memory.take_reads();
    assert_eq!((project.filter("b"), project.entry_at(1).unwrap().name()), (vec![1], "B"));
    assert!(!project.is_checked() && !project.refresh() && project.is_checked());
    assert_eq!([1, 1].map(|at| seed_of(&project, guid(at))), [0, 0]);
    let mut reads = machine.memory.take_reads();
    reads.retain(|path| path.extension().is_some_and(|it| it == "frd"));
    assert_eq!(reads, [machine.root.join(FILES[1])]);
}

#[test]
fn a_stale_damaged_or_deleted_index_gives_the_same_project() {
    let outcomes = [0, 1, 2, 3].map(|fate| {
        let machine = Machine::new();
        let links = format!("\n[links]\nb = {{ guid = \"{}\", file = \"b.frd\" }}\n", guid(1));
        machine.write("long name.frd", &(text(2, 0) + &links));
        machine.home.disk().remove(&machine.root.join(FILES[2])).unwrap();
        machine.open().apply(guid(1), set_seed(5)).unwrap();
        // The first has the same length and the same time stamp as before.
        machine.write(FILES[0], &text(0, 7).replace("\"A\"", "\"Z\""));
        machine.write("short.frd", &text(2, 1));
        machine.write("broken.frd", "<<<<<<< HEAD");
        let (disk, index) = (machine.home.disk(), machine.own_file("cache/indexes", "index"));
        let mut bytes = disk.read(&index).unwrap();
        bytes[90] ^= 1;
        match fate {
            0 => disk.remove(&index).unwrap(),
            1 => disk.write(&index, &bytes).unwrap(),
            2 => return describe(&machine.open()),
            _ => {}
        }
        let mut project = machine.open_indexed();
        assert_eq!(project.refresh(), fate == 3);
        describe(&project)
    });
    assert!(outcomes.iter().all(|outcome| *outcome == outcomes[0]), "{outcomes:#?}");
    assert_eq!(outcomes[0].len(), 5);
}

#[test]
fn a_file_that_changes_before_its_body_is_read_is_edited_as_it_is_now() {
    let machine = Machine::new();
    let mut project = machine.open();
    let changed = |seed| text(0, seed).replace("perlin", "cells");
    machine.write(FILES[0], &changed(0));
    project.apply(guid(0), set_seed(1)).unwrap();
    project.save(guid(0)).unwrap();
    assert_eq!((machine.read(FILES[0]).unwrap(), project.len()), (changed(1), 3));
}

#[test]
fn an_edit_in_a_large_project_leaves_earlier_snapshots_and_other_documents_alone() {
    let mut project = Machine::new().open();
    let copies: Vec<_> = (0..300).map(|_| project.copy(guid(0)).unwrap()).collect();
    let before = project.snapshot().clone();
    for (seed, &copy) in (0..).zip(&copies) {
        project.apply(copy, set_seed(seed)).unwrap();
    }
    assert!(copies.iter().map(|&copy| seed_of(&project, copy)).eq(0..300));
    assert_eq!(before.sources().filter(|source| seed_in(&source.document) == 0).count(), 303);
}
