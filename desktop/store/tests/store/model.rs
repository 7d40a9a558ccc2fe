//! Random work on several documents agrees with lists of their states.

use std::collections::{BTreeMap, BTreeSet};

use werkbank_store::{Action, Error, Gesture, Project, Weight};

use crate::checkout::set_seed;
use crate::machine::{FILES, Machine, all_to, guid, seed_in, text};

/// A seed, the action that set it, and those documents of the action that go only together.
#[derive(Clone, Default)]
struct State(i32, usize, Vec<usize>);

#[derive(Clone, Default)]
struct Document {
    states: Vec<State>,
    at: usize,
    saved: i32,
    saved_at: Option<usize>,
    versions: Vec<i32>,
    /// The actions that it has been through an odd number of times since it was last clean, and
    /// whether each moved something.
    ties: BTreeMap<usize, bool>,
    is_deleted: bool,
    may_have_forgotten: bool,
}

impl Document {
    fn seed(&self) -> i32 {
        self.states[self.at].0
    }
}

#[derive(Clone)]
struct Model {
    documents: [Document; 3],
    labels: BTreeMap<String, ([i32; 3], usize)>,
    actions: usize,
}

impl Model {
    fn set(&mut self, seeds: impl IntoIterator<Item = (usize, i32)>) {
        self.set_tying(seeds, |_, _| true);
    }

    fn set_tying(
        &mut self,
        seeds: impl IntoIterator<Item = (usize, i32)>,
        is_tied: impl Fn(usize, &Document) -> bool,
    ) {
        let changes = |&(at, seed): &(usize, i32)| {
            !self.documents[at].is_deleted && self.documents[at].seed() != seed
        };
        let seeds: BTreeMap<_, _> = seeds.into_iter().filter(changes).collect();
        self.actions += 1;
        let mut tied: Vec<_> = seeds.keys().copied().collect();
        tied.retain(|&at| is_tied(at, &self.documents[at]));
        if tied.len() == 1 {
            tied.clear();
        }
        for (&at, &seed) in &seeds {
            let document = &mut self.documents[at];
            document.at += 1;
            let state = State(seed, self.actions, tied.clone());
            document.states.splice(document.at.., [state]);
            document.ties.insert(self.actions, tied.contains(&at));
        }
    }

    /// One step back (0) or forward (1), also in the other documents where it is the next.
    fn step(&mut self, at: usize, forward: usize) -> Option<()> {
        let document = &self.documents[at];
        let State(_, action, tied) = document.states[document.at + forward].clone();
        let is_next = self.documents.each_ref().map(|it| {
            let next = it.states.get(it.at + forward).filter(|_| it.at + forward > 0);
            !it.is_deleted && next.is_some_and(|state| state.1 == action)
        });
        let can_tied_go = tied.iter().all(|&member| is_next[member]);
        if !can_tied_go && tied.contains(&at) {
            return None;
        }
        for member in (0..3).filter(|it| is_next[*it] && (can_tied_go || !tied.contains(it))) {
            let other = &mut self.documents[member];
            other.at = other.at + 2 * forward - 1;
            if other.ties.remove(&action).is_none() {
                other.ties.insert(action, tied.contains(&member));
            }
        }
        Some(())
    }

    /// Whether something that an unsaved move forbids has been done.
    fn allows(&self, at: usize, outcome: Result<(), Error>) -> bool {
        let mut others = (0..3).filter(|&it| it != at && !self.documents[it].is_deleted);
        let has_move = others.any(|other| {
            let shares = |action| self.documents[other].ties.get(action) == Some(&true);
            self.documents[at].ties.iter().any(|(action, &is_move)| is_move && shares(action))
        });
        match outcome {
            Err(Error::UnsavedMove { .. }) => assert!(has_move),
            outcome => assert!(outcome.is_ok() && !has_move, "{outcome:?}"),
        }
        !has_move
    }

    fn go_to(&mut self, at: usize, goal: usize, outcome: Result<(), Error>) {
        let mut next = self.clone();
        for (member, it) in next.documents.iter_mut().enumerate() {
            if let Some(saved_at) = it.saved_at.filter(|_| it.seed() == it.saved) {
                let between = &it.states[1..][saved_at.min(it.at)..saved_at.max(it.at)];
                it.ties.extend(between.iter().map(|state| (state.1, state.2.contains(&member))));
            }
        }
        while next.documents[at].at != goal {
            if next.step(at, (goal > next.documents[at].at).into()).is_none() {
                use Error::{EarlierSteps, LaterSteps, Parted};
                let error = outcome.unwrap_err();
                return assert!(matches!(
                    error,
                    Parted(_) | LaterSteps { .. } | EarlierSteps { .. }
                ));
            }
        }
        outcome.unwrap();
        *self = next;
    }

    fn save(&mut self, at: usize) {
        let document = &mut self.documents[at];
        if document.seed() != document.saved && !document.is_deleted {
            document.versions.push(document.saved);
            document.saved = document.seed();
            let ties = document.ties.clone();
            for other in 0..3 {
                if ties.keys().any(|action| self.documents[other].ties.contains_key(action)) {
                    self.save(other);
                }
            }
        }
    }

    fn compare(&mut self, project: &Project, machine: &Machine) {
        assert!(
            self.labels
                .keys()
                .eq(&BTreeSet::from_iter(project.labels().iter().map(|it| it.name.clone())))
        );
        for (at, document) in self.documents.iter_mut().enumerate() {
            if document.seed() == document.saved {
                document.ties.clear();
            }
            let is_listed = project.deleted().iter().any(|deleted| deleted.guid == guid(at));
            let file = (!document.is_deleted).then(|| text(at, document.saved));
            assert_eq!((is_listed, machine.read(FILES[at])), (document.is_deleted, file));
            let Some(entry) = project.entry(guid(at)) else {
                assert!(document.is_deleted);
                continue;
            };
            if std::mem::take(&mut document.may_have_forgotten) {
                let count = document.states.len() - 1 - entry.step_count();
                document.at = document.at.checked_sub(count).expect("undone steps stay");
                document.states.drain(..count);
                document.versions.drain(..document.versions.len() - entry.versions().len());
            }
            let shown = &project.snapshot().get(guid(at)).unwrap().document;
            assert_eq!([seed_in(entry.document()), seed_in(shown)], [document.seed(); 2]);
            assert_eq!(
                (entry.steps_done(), entry.step_count() + 1, entry.versions().len()),
                (document.at, document.states.len(), document.versions.len())
            );
            assert_eq!(entry.is_unsaved(), document.seed() != document.saved);
            document.saved_at = entry.saved_step();
            assert!(entry.saved_step().is_none_or(|it| document.states[it].0 == document.saved));
        }
    }
}

fn act(model: &mut Model, project: &mut Project, random: &mut fastrand::Rng) {
    let (at, other, seed) = (random.usize(..3), random.usize(..3), random.i32(0..6));
    let (document, label) = (model.documents[at].clone(), ["One", "Two"][random.usize(..2)]);
    match random.u8(..24) {
        _ if document.is_deleted && random.bool() => {}
        _ if document.is_deleted => {
            project.restore(guid(at)).unwrap();
            model.documents[at].is_deleted = false;
        }
        0..4 => {
            let weight = [Weight::Normal, Weight::Slow, Weight::Important][other];
            project.apply(guid(at), set_seed(seed).weighing(weight)).unwrap();
            model.set([(at, seed)]);
        }
        4 | 5 => {
            let gesture = Some(Gesture(random.u64(..)));
            for seed in [random.i32(0..6), random.i32(0..6), seed] {
                project.apply(guid(at), Action { gesture, ..set_seed(seed) }).unwrap();
                model.documents[at].ties.retain(|_, _| seed != document.saved);
            }
            model.set([(at, seed)]);
        }
        6..9 if !model.documents[other].is_deleted => {
            project.apply_together("Both", all_to(seed, &[at, other])).unwrap();
            model.set([(at, seed), (other, seed)]);
        }
        9..12 => model.go_to(at, document.at.saturating_sub(1), project.undo(guid(at)).map(drop)),
        12 | 13 => {
            let goal = (document.at + 1).min(document.states.len() - 1);
            model.go_to(at, goal, project.redo(guid(at)).map(drop));
        }
        14 => {
            let goal = random.usize(..document.states.len());
            model.go_to(at, goal, project.go_to(guid(at), goal));
        }
        15 | 16 => {
            project.save(guid(at)).unwrap();
            model.save(at);
        }
        17 if model.allows(at, project.discard(guid(at))) => model.set([(at, document.saved)]),
        18 if !document.versions.is_empty() => {
            let version = random.usize(..document.versions.len());
            if model.allows(at, project.restore_version(guid(at), version)) {
                model.set([(at, document.versions[version])]);
            }
        }
        19 => {
            project.set_label(label).unwrap();
            let state = (model.documents.each_ref().map(Document::seed), model.actions);
            let name = project.labels().last().unwrap().name.clone();
            assert!(name.starts_with(label) && model.labels.insert(name, state).is_none());
        }
        20 => {
            let state = model.labels.get(label).copied();
            assert_eq!(project.return_to_label(label).is_ok(), state.is_some());
            if let Some((seeds, then)) = state {
                model.set_tying(seeds.into_iter().enumerate(), |at, document| {
                    document.states.iter().enumerate().skip(1).any(|(index, state)| {
                        state.2.contains(&at) && (state.1 > then) == (index <= document.at)
                    })
                });
            }
        }
        21 => assert_eq!(project.remove_label(label).is_ok(), model.labels.remove(label).is_some()),
        22 if model.allows(at, project.delete(guid(at))) => model.documents[at].is_deleted = true,
        23 => {
            project.compact(random.u64(..6000)).unwrap();
            model.documents.iter_mut().for_each(|document| document.may_have_forgotten = true);
        }
        _ => {}
    }
}

#[test]
fn edits_undo_labels_saves_deletes_compaction_and_restarts_agree_with_a_model() {
    for run in 0..100 {
        let (machine, mut random) = (Machine::new(), fastrand::Rng::with_seed(run));
        let document = Document { states: vec![State::default()], ..Document::default() };
        let documents = std::array::from_fn(|_| document.clone());
        let mut model = Model { documents, labels: BTreeMap::new(), actions: 0 };
        let mut project = machine.open();
        for turn in 0..200 {
            println!("run {run}, turn {turn}");
            match random.u8(..24) {
                way @ (0 | 1) => {
                    drop(project);
                    machine.memory.reboot(random.u64(..4));
                    project = if way == 0 { machine.open() } else { machine.open_indexed() };
                    // An index from before the power cut may lack a restored document.
                    if project.len() + project.deleted().len() < 3 {
                        assert!(!project.is_checked() && project.refresh());
                    }
                }
                2 => _ = project.refresh(),
                _ => act(&mut model, &mut project, &mut random),
            }
            model.compare(&project, &machine);
        }
        assert!(project.take_notices().iter().all(|notice| notice.contains("stays as it is")));
        assert_eq!(project.conflicts(), []);
    }
}
