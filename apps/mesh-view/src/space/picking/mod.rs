//! Turns clicks into the list of a Pick operator.

mod hits;

use std::collections::VecDeque;

use werkbank_app::{Amendment, Editing, Latest, Viewed, Workspace};
use werkbank_graph::{Argument, Context, NodeId, Text, Wire};
use werkbank_gui::{Layout, Rect};
use werkbank_mesh::Element;
use werkbank_modelling::{Picked, fingerprint};

pub(crate) use self::hits::Region;
use super::frames::Scene;
use super::{Command, Tool};

const KIND: &str = "mesh.pick";

/// What becomes of the selection so far.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Combine {
    Replace,
    Add,
    Remove,
    /// The second click of a double-click, which picks nothing more.
    Repeat,
}

#[derive(Clone)]
pub(crate) struct Click {
    /// What was on screen.
    pub scene: Scene,
    pub element: Element,
    pub region: Region,
    pub combine: Combine,
}

/// The values of a Pick operator that clicks change.
#[derive(Clone, PartialEq)]
struct List {
    element: &'static str,
    picked: Text,
    topology: Text,
}

/// What a click comes to.
#[derive(Clone)]
enum Effect {
    Pick(List),
    FrameAll,
}

/// The operator that clicks go into.
pub(super) struct PickOperator {
    pub id: Text,
    pub output: Wire,
    pub source: Option<Wire>,
    list: List,
}

impl PickOperator {
    /// The edited operator or else the viewed one, if that is a Pick.
    pub fn find(editing: &Editing, time: f32) -> Option<Self> {
        let graph = editing.graph;
        let is_pick = |&id: &NodeId| &*graph[id].kind == KIND && !graph[id].is_bypassed;
        let id = editing.edited.into_iter().chain([super::shaping(editing).node]).find(is_pick)?;
        let [Argument::Choice(element), Argument::Text(picked), Argument::Text(topology), ..] =
            &graph[id].arguments(time)[..]
        else {
            return None;
        };
        Some(Self {
            id: (*graph[id].id).into(),
            output: graph.main_output(id),
            source: graph[id].wires().next(),
            list: List { element, picked: picked.clone(), topology: topology.clone() },
        })
    }
}

/// Works through clicks in their order, in the background.
#[derive(Default)]
pub(super) struct Picker {
    waiting: VecDeque<Click>,
    finished: u64,
    /// By the number of the click. A click that changes nothing has no effect.
    work: Latest<u64, (u64, Option<Effect>)>,
}

impl Picker {
    pub fn add(&mut self, click: Click) {
        self.waiting.push_back(click);
    }

    pub fn finish(&mut self) {
        self.waiting.pop_front();
        self.finished += 1;
    }

    /// Starts on the oldest click, and amends the graph once that is worked out.
    pub fn carry_out(
        &mut self,
        layout: &mut Layout<Viewed<Command>>,
        editing: &Editing,
        pick: Option<&PickOperator>,
        workspace: &Workspace,
    ) {
        let Some(click) = self.waiting.front().cloned() else { return };
        let (number, label) = (self.finished, format!("Pick {}", click.element.name()));
        let (old, cache) = (pick.map(|it| it.list.clone()), workspace.pictures.cache());
        let answer = self.work.ask_with_job(workspace.background, number, move |job| {
            (number, click.applied_to(old, &Context::new(&cache, job)))
        });
        let Some((_, effect)) = answer.as_deref().filter(|it| it.0 == number) else { return };
        let (list, frames_all) = match effect.clone() {
            Some(Effect::Pick(list)) => (Some(list), false),
            Some(Effect::FrameAll) => (None, true),
            None => (None, false),
        };
        let amendment = list.map(|list| {
            let settings = vec![
                ("element", Argument::Choice(list.element)),
                ("picked", Argument::Text(list.picked)),
                ("topology", Argument::Text(list.topology)),
            ];
            let below = editing.graph.wire_text(super::shaping(editing));
            match pick {
                Some(pick) => Amendment::Set { label, operator: (*pick.id).into(), settings },
                None => Amendment::Insert { label, kind: KIND, below, settings, gesture: None },
            }
        });
        layout.add(("picked", number), Rect::ZERO).on_appear(move |reply| {
            reply.send(Viewed::Own(Command::Picked));
            if frames_all {
                reply.send(Viewed::Own(Command::Tool(Tool::FrameAll)));
            }
            amendment.iter().for_each(|it| reply.send(Viewed::Amended(it.clone())));
        });
    }
}

impl Click {
    fn applied_to(&self, old: Option<List>, context: &Context) -> Option<Effect> {
        let (study, element) = (&self.scene.study, self.element.name());
        let found = hits::find(&self.scene, self.element, self.region, context).ok()?;
        match (self.combine, found.is_empty()) {
            (Combine::Repeat, true) => return Some(Effect::FrameAll),
            (Combine::Repeat, _) | (_, true) => return None,
            _ => {}
        }
        let (topology, marks) =
            (fingerprint(study.mesh.topology()), study.mesh.structure.marks(self.element));
        let fits =
            |old: &&List| old.element == element && ["", &topology].contains(&old.topology.trim());
        let listed = old.as_ref().filter(fits).and_then(|old| old.picked.parse::<Picked>().ok());
        let mut chosen = vec![false; marks.len()];
        match (self.combine, listed) {
            (Combine::Replace, _) => {}
            (_, Some(listed)) => {
                (0..).zip(&mut chosen).for_each(|(at, it)| *it = listed.contains(at))
            }
            // When everything is selected the view shows no selection, so there is none to add to.
            (Combine::Add, None) if study.selected.is_none() => {}
            (_, None) => chosen = marks.iter().map(|mark| mark.is_selected()).collect(),
        }
        found.into_iter().for_each(|at| chosen[at as usize] = self.combine != Combine::Remove);
        let picked = Picked::from_iter((0..).zip(chosen).filter(|it| it.1).map(|it| it.0));
        let new = List { element, picked: picked.to_string().into(), topology: topology.into() };
        Some(new).filter(|new| Some(new) != old.as_ref()).map(Effect::Pick)
    }
}
