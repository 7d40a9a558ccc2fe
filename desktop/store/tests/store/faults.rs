//! Each call to the disk fails in turn, in each way. Nothing that was synced is ever lost.

use std::path::Path;

use werkbank_store::{Error, Keep, Project, Weight, exchange, share};

use crate::checkout::set_seed;
use crate::data::import_of;
use crate::machine::{FILES, Machine, all_to, guid, seed_in, text};
use crate::memory::Fault;

const FAULTS: [Fault; 4] = [Fault::Error, Fault::ShortWrite, Fault::Full, Fault::Crash];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Deed {
    Edit(usize, i32),
    Important(usize, i32),
    Together([usize; 2], i32),
    Undo(usize),
    Redo(usize),
    Save(usize),
    Label,
    Return,
    Copy(usize),
    Delete(usize),
    Restore(usize),
    Compact,
    Restart,
}

impl Deed {
    /// Whether it and all before it survive a power cut once it is done.
    fn syncs(self) -> bool {
        use Deed::*;
        !matches!(self, Edit(..) | Undo(_) | Redo(_) | Copy(_) | Restore(_))
    }

    fn run(self, machine: &Machine, slot: &mut Option<Project>) -> Result<(), Error> {
        slot.take_if(|_| self == Self::Restart);
        let Some(project) = slot else {
            return Project::open(machine.root, &machine.home).map(|it| *slot = Some(it));
        };
        match self {
            Self::Edit(at, seed) => project.apply(guid(at), set_seed(seed)),
            Self::Important(at, seed) => {
                project.apply(guid(at), set_seed(seed).weighing(Weight::Important))
            }
            Self::Together(both, seed) => project.apply_together("Both", all_to(seed, &both)),
            Self::Undo(at) => project.undo(guid(at)).map(drop),
            Self::Redo(at) => project.redo(guid(at)).map(drop),
            Self::Save(at) => project.save(guid(at)).map(drop),
            Self::Label => project.set_label("Good"),
            Self::Return => project.return_to_label("Good").map(drop),
            Self::Copy(at) => project.copy(guid(at)).map(drop),
            Self::Delete(at) => project.delete(guid(at)),
            Self::Restore(at) => project.restore(guid(at)),
            Self::Compact => project.compact(0),
            Self::Restart => Ok(()),
        }
    }
}

/// What writes a file outside the journal follows something that syncs, so that every outcome of
/// a crash is a state that the user has seen.
#[rustfmt::skip]
const DEEDS: &[Deed] = {
    use Deed::*;
    &[
        Restart, Edit(0, 1), Edit(0, 2), Save(0), Edit(1, 3), Label, Together([1, 0], 4), Undo(0),
        Redo(1), Save(0), Important(2, 5), Copy(2), Delete(2), Restart, Restore(2), Edit(0, 6),
        Edit(1, 7), Undo(1), Compact, Redo(1), Return, Restart, Save(0), Undo(2), Save(2),
        Edit(2, 8),
    ]
};

/// The seed and the steps of each document by name, the labels, and the deleted documents.
type Seen = (Vec<(String, i32, usize, usize)>, usize, usize);

fn seen(project: &Project) -> Seen {
    let documents = project.entries().into_iter().map(|entry| {
        (entry.name().into(), seed_in(entry.document()), entry.steps_done(), entry.step_count())
    });
    assert!(project.rejected().is_empty() && project.lock().is_none());
    (documents.collect(), project.labels().len(), project.deleted().len())
}

fn files(machine: &Machine) -> [Option<String>; 3] {
    FILES.map(|file| machine.read(file))
}

#[test]
fn editing_survives_a_fault_in_any_call() {
    let machine = Machine::new();
    let mut project = Some(machine.open());
    let look = |project: &Option<Project>| (seen(project.as_ref().unwrap()), files(&machine));
    let (mut states, start) = (vec![look(&project)], machine.memory.calls());
    for deed in DEEDS {
        deed.run(&machine, &mut project).unwrap();
        states.push(look(&project));
    }
    let calls = machine.memory.calls() - start;
    let struck = (0..calls).flat_map(|call| FAULTS.map(|fault| edit_with(call, fault, &states)));
    assert!(struck.filter(|&struck| struck).count() > 4 * 250);
}

/// Returns whether the fault struck.
fn edit_with(call: usize, fault: Fault, states: &[(Seen, [Option<String>; 3])]) -> bool {
    let machine = Machine::new();
    let (mut project, mut synced, mut has_struck) = (Some(machine.open()), 0, false);
    machine.memory.fail(call, fault);
    for (done, deed) in DEEDS.iter().enumerate() {
        let case = format!("{fault:?} at call {call}, in {deed:?} after {done} deeds");
        let (before, after) = (&states[done], &states[done + 1]);
        let mut outcome = deed.run(&machine, &mut project);
        if machine.memory.is_down() {
            drop(project);
            machine.memory.reboot(if call.is_multiple_of(2) { 0 } else { call as u64 });
            assert_old_or_new(&machine, &before.1, &after.1, &case);
            let now = seen(&machine.open());
            // Nothing can report a failure in closing.
            let has_synced = outcome.is_ok() && deed.syncs() && *deed != Deed::Restart;
            let possible = &states[if has_synced { done + 1 } else { synced }..=done + 1];
            assert!(possible.iter().any(|(state, _)| *state == now), "{case}: {now:?}");
            return true;
        }
        if machine.memory.mend() | outcome.is_err() {
            has_struck = true;
            assert_old_or_new(&machine, &before.1, &after.1, &case);
            if project.as_ref().is_none_or(|project| project.lock().is_some()) {
                outcome = Deed::Restart.run(&machine, &mut project);
            }
            project.as_mut().unwrap().refresh();
            if outcome.is_err() && seen(project.as_ref().unwrap()) == before.0 {
                // A save may have stopped between two documents.
                let saves = [0, 1, 2].map(Deed::Save);
                for again in
                    if saves.contains(deed) { &saves[..] } else { std::slice::from_ref(deed) }
                {
                    again.run(&machine, &mut project).expect(&case);
                }
            }
            assert_eq!((seen(project.as_ref().unwrap()), files(&machine)), *after, "{case}");
        }
        synced = if deed.syncs() { done + 1 } else { synced };
    }
    if has_struck {
        drop(project);
        machine.memory.reboot(0);
        let last = (seen(&machine.open()), files(&machine));
        assert_eq!(Some(&last), states.last(), "{fault:?} at call {call}");
    }
    has_struck
}

fn assert_old_or_new(
    machine: &Machine,
    old: &[Option<String>],
    new: &[Option<String>],
    case: &str,
) {
    for ((now, old), new) in files(machine).iter().zip(old).zip(new) {
        assert!(now == old || now == new, "{case}: {now:?}");
    }
}

/// Fails each call of `work` in turn, cuts the power, and has `check` look at what is left.
pub fn each_fault<T>(
    prepare: impl Fn(&Machine) -> T,
    work: impl Fn(&Machine, T) -> Result<(), Error>,
    check: impl Fn(&Machine, bool),
) {
    for call in 0.. {
        for fault in FAULTS {
            let machine = Machine::new();
            let prepared = prepare(&machine);
            machine.memory.fail(call, fault);
            let outcome = work(&machine, prepared);
            let has_struck = machine.memory.mend();
            machine.memory.reboot(if call.is_multiple_of(2) { 0 } else { call as u64 });
            println!("{fault:?} at call {call}: {outcome:?}");
            check(&machine, outcome.is_ok());
            if !has_struck {
                return assert!(call > 10 && outcome.is_ok());
            }
        }
    }
}

fn seeds(project: &Project) -> Vec<i32> {
    assert!(project.rejected().is_empty());
    project.entries().iter().map(|entry| seed_in(entry.document())).collect()
}

#[test]
fn the_receiver_is_saved_first_and_after_an_undo_last() {
    for (is_undone, [first, second], new) in [(false, [2, 0], 1), (true, [0, 2], 0)] {
        let prepare = |machine: &Machine| {
            let mut project = machine.open();
            project.apply_together("Move", all_to(1, &[2, 0])).unwrap();
            if is_undone {
                project.save(guid(2)).unwrap();
                project.undo(guid(2)).unwrap();
            }
            drop(project);
            machine.open()
        };
        let check = |machine: &Machine, is_done: bool| {
            let is_new = |at: usize| machine.read(FILES[at]).unwrap() == text(at, new);
            assert!(is_new(first) >= is_new(second) && is_new(second) >= is_done);
            assert_eq!(seeds(&machine.open()), [new, 0, new]);
        };
        each_fault(prepare, |_, mut project| project.save(guid(0)).map(drop), check);
    }
}

#[test]
fn both_sides_of_a_conflict_survive_a_fault_in_any_call() {
    let prepare = |machine: &Machine| {
        machine.open().apply(guid(0), set_seed(1)).unwrap();
        machine.write(FILES[0], &text(0, 2));
    };
    let work = |machine: &Machine, ()| {
        let mut project = Project::open(machine.root, &machine.home)?;
        let conflict = project.conflicts().first().copied();
        conflict.map_or(Ok(()), |conflict| project.settle(conflict, Keep::Mine))
    };
    each_fault(prepare, work, |machine, _| {
        assert!(seeds(&machine.open()).contains(&1));
        assert_eq!(machine.read(FILES[0]).unwrap(), text(0, 2));
    });
}

#[test]
fn a_moved_project_finds_its_journal_after_a_fault_in_any_call() {
    let moved = Path::new("/moved");
    let prepare = |machine: &Machine| {
        machine.open().apply(guid(0), set_seed(1)).unwrap();
        machine.home.disk().rename(machine.root, moved).unwrap();
    };
    let open = |machine: &Machine| Project::open(moved, &machine.home);
    let check = |machine: &Machine, _| assert_eq!(seeds(&open(machine).unwrap()), [1, 0, 0]);
    each_fault(prepare, |machine, ()| open(machine).map(drop), check);
}

#[test]
fn an_import_is_whole_or_absent_after_a_fault_in_any_call() {
    let work = |_: &Machine, mut project: Project| project.import(&import_of("red")).map(drop);
    each_fault(Machine::open, work, |machine, is_done| {
        let project = machine.open();
        let names = project.entries().into_iter().flat_map(|it| it.header().data.values());
        let files = Vec::from_iter(names.map(|it| machine.read(it.file()).unwrap()));
        assert!(files == ["red"] || (files.is_empty() && !is_done));
        assert!(project.rejected().is_empty());
    });
}

#[test]
fn a_share_loses_no_saved_version_after_a_fault_in_any_call() {
    let other = |machine: &Machine| Project::open(Path::new("/other"), &machine.home).unwrap();
    let prepare = |machine: &Machine| {
        machine.home.disk().create_project(Path::new("/other"), "Other", &[]).unwrap();
        let mut projects = [machine.open(), other(machine)];
        let [here, there] = &mut projects;
        share(here, guid(0), there).unwrap();
        for (project, seed) in projects.iter_mut().zip([1, 2]) {
            project.apply(guid(0), set_seed(seed)).unwrap();
            project.save(guid(0)).unwrap();
        }
        projects
    };
    let work = |_: &Machine, mut projects: [Project; 2]| {
        exchange(&mut projects);
        let [here, there] = &mut projects;
        share(here, guid(1), there)?;
        there.break_share(guid(1)).map(drop)
    };
    each_fault(prepare, work, |machine, _| {
        let mut projects = [machine.open(), other(machine)];
        exchange(&mut projects);
        let all = projects.each_ref().map(seeds).concat();
        assert!(all.contains(&1) && all.contains(&2), "{all:?}");
    });
}
