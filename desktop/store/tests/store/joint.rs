//! Moves and returns to a label never cost another document its work.

use werkbank_store::{Error, Project};

use crate::checkout::{seed_of, set_seed};
use crate::machine::{FILES, Machine, all_to, guid, text};

fn seeds(project: &Project) -> [i32; 3] {
    [0, 1, 2].map(|at| seed_of(project, guid(at)))
}

fn edit(project: &mut Project, at: usize, seed: i32) {
    project.apply(guid(at), set_seed(seed)).unwrap();
}

#[test]
fn a_move_waits_for_the_other_steps_of_its_partner() {
    let mut project = Machine::new().open();
    edit(&mut project, 1, 1);
    project.apply_together("Move", all_to(2, &[1, 0])).unwrap();
    edit(&mut project, 1, 3);
    let refusal = project.undo(guid(0)).unwrap_err().to_string();
    assert!(refusal.contains("undo the later steps of “B”"), "{refusal}");
    assert_eq!(seeds(&project), [2, 3, 0]);
    project.go_to(guid(1), 0).unwrap();
    let refusal = project.redo(guid(0)).unwrap_err().to_string();
    assert!(refusal.contains("redo the earlier steps of “B”"), "{refusal}");
    assert_eq!(seeds(&project), [0, 0, 0]);
    for (at, expected) in [(1, [0, 1, 0]), (0, [2, 2, 0]), (1, [2, 3, 0])] {
        project.redo(guid(at)).unwrap();
        assert_eq!(seeds(&project), expected);
    }
}

#[test]
fn undoing_a_return_leaves_a_document_that_has_gone_on() {
    let machine = Machine::new();
    let mut project = machine.open();
    project.set_label("ok").unwrap();
    (0..3).for_each(|at| edit(&mut project, at, 1));
    project.return_to_label("ok").unwrap();
    edit(&mut project, 1, 2);
    drop(project);
    let mut project = machine.open();
    project.undo(guid(0)).unwrap();
    assert_eq!(seeds(&project), [1, 2, 1]);
    assert!(project.take_notices()[0].starts_with("“B” stays as it is"));
    project.redo(guid(0)).unwrap();
    assert_eq!((seeds(&project), project.take_notices()), ([0, 2, 0], vec![]));
}

#[test]
fn one_side_of_an_unsaved_move_is_never_taken_back_alone() {
    let machine = Machine::new();
    let mut project = machine.open();
    edit(&mut project, 1, 1);
    project.save(guid(1)).unwrap();
    project.set_label("ok").unwrap();
    let new = project.copy(guid(0)).unwrap();
    project
        .apply_together("Move", vec![all_to(2, &[1]).remove(0), (new, set_seed(2).patch)])
        .unwrap();
    let outcomes = [
        project.discard(guid(1)),
        project.discard(new),
        project.delete(guid(1)),
        project.restore_version(guid(1), 0),
        project.return_to_label("ok").map(drop),
    ];
    assert!(outcomes.iter().all(|it| matches!(it, Err(Error::UnsavedMove { .. }))), "{outcomes:?}");
    project.save(new).unwrap();
    assert_eq!(machine.read(FILES[1]), Some(text(1, 2)));
    project.delete(guid(1)).unwrap();
}

#[test]
fn an_undone_move_forbids_nothing_and_a_return_over_a_move_is_one() {
    let mut project = Machine::new().open();
    project.set_label("ok").unwrap();
    (0..2).for_each(|at| edit(&mut project, at, 1));
    project.apply_together("Move", all_to(2, &[1, 0])).unwrap();
    project.undo(guid(0)).unwrap();
    project.discard(guid(1)).unwrap();
    project.apply_together("Move", all_to(3, &[1, 0])).unwrap();
    project.save(guid(0)).unwrap();
    project.return_to_label("ok").unwrap();
    assert!(matches!(project.discard(guid(0)), Err(Error::UnsavedMove { .. })));
}

#[test]
fn a_move_binds_again_when_the_return_of_its_giver_is_undone() {
    let mut project = Machine::new().open();
    project.set_label("ok").unwrap();
    let new = project.copy(guid(1)).unwrap();
    let parts = [new, guid(0)].map(|document| (document, set_seed(1).patch));
    project.apply_together("Move", parts.into()).unwrap();
    assert_eq!(project.return_to_label("ok").unwrap(), [guid(0)]);
    project.undo(guid(0)).unwrap();
    assert!(matches!(project.discard(new), Err(Error::UnsavedMove { .. })));
    project.save(guid(0)).unwrap();
    assert!(project.unsaved().is_empty());
}

#[test]
fn a_label_whose_name_is_taken_gets_a_number() {
    let mut project = Machine::new().open();
    for seed in 1..=3 {
        edit(&mut project, 0, seed);
        project.set_label("ok").unwrap();
    }
    assert!(project.labels().iter().map(|label| &label.name).eq(["ok", "ok 2", "ok 3"]));
    for (name, seed) in [("ok", 1), ("ok 2", 2)] {
        project.return_to_label(name).unwrap();
        assert_eq!(seed_of(&project, guid(0)), seed);
    }
}
