//! What the desktop asks of a project: its list, copies, labels, conflicts and the crash guard.

use std::sync::mpsc;
use std::time::Duration;

use werkbank_document::{Patch, Table};
use werkbank_store::{Action, Entry, Keep, Project, Weight};

use crate::checkout::{Checkout, clouds, seed_of, set_seed, with_seed};
use crate::machine::{FILES, Machine, guid, text};

fn names(entries: Vec<&Entry>) -> String {
    entries.into_iter().map(Entry::name).collect::<Vec<_>>().join(", ")
}

#[test]
fn the_list_the_filter_and_the_users_follow_every_edit() {
    let mut project = Machine::new().open();
    let link = Patch::default().set(&["links", "it"], Table::default().with("guid", guid(1)));
    for user in [0, 2] {
        project.apply(guid(user), Action::new("Link", link.clone())).unwrap();
    }
    project.rename(guid(0), "Old wall").unwrap();
    let copies = [0, 0].map(|at| project.copy(guid(at)).unwrap());
    assert_eq!(names(project.entries()), "B, C, Old wall, Old wall copy, Old wall copy 2");
    assert_eq!((project.filter(" COPY  old"), project.position(copies[1])), (vec![3, 4], Some(4)));
    assert_eq!(names(project.unsaved()), "C, Old wall");
    project.delete(copies[0]).unwrap();
    project.undo(guid(0)).unwrap();
    assert_eq!(names(project.users(guid(1))), "A, C, Old wall copy 2");
    project.undo(guid(2)).unwrap();
    assert_eq!(names(project.users(guid(1))), "A, Old wall copy 2");
    assert_eq!(project.deleted()[0].name, "Old wall copy");
}

#[test]
fn a_deleted_document_comes_back_to_the_byte_even_if_its_name_is_taken() {
    let machine = Machine::new();
    let mut project = machine.open();
    project.apply(guid(0), set_seed(1)).unwrap();
    let retyped = format!("\u{feff}# New\n{}", text(0, 0)).replace('\n', "\r\n");
    machine.write(FILES[0], &retyped);
    project.delete(guid(0)).unwrap();
    let other = project.create_document("A", "texture", "bitmap", "").unwrap();
    drop(project);
    let mut project = machine.open();
    project.restore(guid(0)).unwrap();
    let files = [other, guid(0)].map(|document| project.entry(document).unwrap().file());
    assert_eq!((files, seed_of(&project, guid(0))), (["a.frd", "a-2.frd"], 1));
    assert_eq!(project.file_bytes(guid(0)).unwrap(), retyped.as_bytes());
}

#[test]
fn a_label_takes_back_outside_changes_too_and_leaves_alone_what_was_made_after_it() {
    let machine = Machine::new();
    let mut project = machine.open();
    project.set_label("Before").unwrap();
    let copy = project.copy(guid(0)).unwrap();
    for document in [guid(0), copy] {
        project.apply(document, set_seed(1)).unwrap();
    }
    drop(project);
    machine.write(FILES[1], &text(1, 2));
    let mut project = machine.open();
    assert_eq!(project.return_to_label("Before").unwrap(), [guid(0), guid(1)]);
    assert_eq!([guid(0), guid(1), copy].map(|document| seed_of(&project, document)), [0, 0, 1]);
}

#[test]
fn any_state_of_a_long_history_is_reached_and_steps_tell_of_saves() {
    let machine = Machine::new();
    let mut project = machine.open();
    for seed in 1..=300 {
        let weight = if seed % 50 == 7 { Weight::Slow } else { Weight::Normal };
        project.apply(guid(0), set_seed(seed).weighing(weight)).unwrap();
        (seed % 100 == 0).then(|| project.save(guid(0)).unwrap());
    }
    project.compact(u64::MAX).unwrap();
    drop(project);
    let mut project = machine.open();
    for done in (0..=300).map(|turn| turn * 100 % 301) {
        project.go_to(guid(0), done).unwrap();
        assert_eq!(seed_of(&project, guid(0)), done as i32);
    }
    let steps: Vec<_> = (0..).map_while(|at| project.entry(guid(0)).unwrap().step(at)).collect();
    let saved = steps.iter().filter(|step| step.was_saved).map(|step| step.label);
    assert!(saved.eq(["Seed 100", "Seed 200", "Seed 300"]) && steps.is_sorted_by_key(|it| it.time));
}

#[test]
fn the_journal_stays_within_its_bound_and_keeps_the_latest_steps_and_a_label() {
    let machine = Machine::new();
    let mut project = machine.open();
    project.apply(guid(0), set_seed(-1)).unwrap();
    project.set_label("First").unwrap();
    let journal = machine.own_file("state/journals", "journal");
    for seed in 0..36 {
        let action = Action { label: "x".repeat(1 << 20), ..set_seed(seed) };
        project.apply(guid(0), action).unwrap();
        assert!(machine.home.disk().status(&journal).unwrap().length < 34 << 20);
    }
    project.go_to(guid(0), 0).unwrap();
    assert!((10..20).contains(&seed_of(&project, guid(0))));
    project.return_to_label("First").unwrap();
    assert_eq!(seed_of(&project, guid(0)), -1);
}

#[test]
fn a_journal_whose_file_changed_underneath_offers_both_versions() {
    let choices = [
        (Keep::Theirs, "A, B, C", 2),
        (Keep::Mine, "A, B, C", 1),
        (Keep::Both, "A, A (my version), B, C", 2),
    ];
    for (keep, documents, seed) in choices {
        let machine = Machine::new();
        machine.open().apply(guid(0), set_seed(1)).unwrap();
        machine.write(FILES[0], &text(0, 2));
        machine.open().compact(0).unwrap();
        let mut project = machine.open();
        let &[conflict] = project.conflicts() else { panic!("one conflict is offered") };
        assert_eq!([conflict.mine, conflict.theirs].map(|it| seed_of(&project, it)), [1, 2]);
        project.settle(conflict, keep).unwrap();
        drop(project);
        let project = machine.open();
        assert_eq!((&*names(project.entries()), seed_of(&project, guid(0))), (documents, seed));
        assert!(project.conflicts().is_empty());
    }
}

/// Ends as a process does that is killed: nothing tidies up, and the system keeps what it was given.
fn crash(machine: &Machine, project: Project) {
    std::mem::forget(project);
    let disk = machine.home.disk();
    disk.remove(&machine.own_file("state/journals", "lock")).unwrap();
}

#[test]
fn unsaved_work_outlasts_a_crash_and_a_restart_in_which_nobody_looks() {
    let machine = Machine::new();
    let mut project = machine.open();
    project.apply(guid(0), set_seed(1)).unwrap();
    crash(&machine, project);
    drop(machine.open_indexed());
    machine.memory.reboot(0);
    assert_eq!(seed_of(&machine.open(), guid(0)), 1);
}

#[test]
fn an_ordinary_step_is_synced_without_being_asked() {
    let machine = Machine::new();
    let mut project = machine.open();
    project.apply(guid(0), set_seed(1)).unwrap();
    let calls = machine.memory.calls();
    for _ in (0..3000).take_while(|_| machine.memory.calls() == calls) {
        std::thread::sleep(Duration::from_millis(10));
    }
    machine.memory.reboot(0);
    assert_eq!(seed_of(&machine.open(), guid(0)), 1);
}

#[test]
fn what_was_being_evaluated_in_a_crash_is_suspect_until_cleared() {
    let machine = Machine::new();
    let mut project = machine.open();
    project.evaluating([guid(0)]);
    drop(project);
    let mut project = machine.open();
    project.evaluating([guid(1)]);
    project.evaluation_ended();
    project.evaluating([guid(2)]);
    let calls = machine.memory.calls();
    project.evaluating([guid(2)]);
    assert_eq!(machine.memory.calls(), calls);
    crash(&machine, project);
    for _ in 0..2 {
        let mut project = machine.open();
        assert_eq!(project.suspects(), [guid(2)]);
        project.evaluating([guid(0)]);
    }
    machine.open().clear_suspects();
    assert_eq!(machine.open().suspects(), []);
}

#[test]
fn a_change_in_the_folder_is_hinted_at_and_reading_is_not() {
    let checkout = Checkout::new();
    let (mut project, (hint, hints)) = (checkout.open(), mpsc::channel());
    project.watch(move || _ = hint.send(())).unwrap();
    assert!(!project.refresh() && seed_of(&project, clouds()) == 0);
    assert!(hints.recv_timeout(Duration::from_millis(100)).is_err());
    checkout.write("clouds.frd", &with_seed(1));
    hints.recv_timeout(Duration::from_secs(30)).unwrap();
    assert!(project.refresh() && seed_of(&project, clouds()) == 1);
}

#[test]
fn line_ends_and_a_byte_order_mark_change_no_result_and_stay() {
    let retyped = |seed| format!("\u{feff}{}", text(0, seed).replace('\n', "\r\n"));
    let machine = Machine::new();
    let plain = machine.open().entry(guid(0)).unwrap().document().root().clone();
    machine.write(FILES[0], &retyped(0));
    let mut project = machine.open();
    assert_eq!(*project.entry(guid(0)).unwrap().document().root(), plain);
    project.apply(guid(0), set_seed(1)).unwrap();
    project.compact(0).unwrap();
    drop(project);
    machine.open().save(guid(0)).unwrap();
    assert_eq!(machine.read(FILES[0]).unwrap(), retyped(1));
}
