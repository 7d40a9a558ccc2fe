//! Works out in the background what clicks and drops are aimed at.

use std::collections::VecDeque;
use std::sync::Arc;

use werkbank_app::{Amendment, Latest, Viewed, Workspace};
use werkbank_document::Guid;
use werkbank_graph::{Context, Evaluator, Target};
use werkbank_gui::widgets::Edit;
use werkbank_gui::{Gesture, Layout, Rect};
use werkbank_mesh::Mesh;
use werkbank_scene::glam::{Vec2, Vec3};

use crate::gizmos::FOCUS;
use crate::icons;
use crate::picture::{Drawn, Looker};
use crate::rays::Ray;
use crate::tools::Tool;
use crate::viewer::Command;

#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Select,
    SelectGroup,
    /// Frames what the first click of two has selected, or everything.
    Frame,
    Drop(Guid),
    Focus(Gesture),
}

#[derive(Clone)]
pub(crate) struct Click {
    /// What was on screen.
    pub drawn: Arc<Drawn>,
    pub place: Vec2,
    /// The visit of the icon that lies there.
    pub icon: Option<usize>,
    pub purpose: Purpose,
}

/// What a click comes to.
#[derive(Clone, Default)]
struct Effect {
    visit: Option<usize>,
    amendment: Option<Amendment>,
    tool: Option<Tool>,
}

/// Works through clicks in their order.
#[derive(Default)]
pub(crate) struct Picker {
    waiting: VecDeque<Click>,
    finished: u64,
    /// By the number of the click.
    work: Latest<u64, (u64, Effect)>,
    /// The visit that was clicked last.
    pub clicked: usize,
}

impl Picker {
    pub fn add(&mut self, click: Click) {
        self.waiting.push_back(click);
    }

    pub fn finish(&mut self, visit: Option<usize>) {
        self.waiting.pop_front();
        (self.finished, self.clicked) = (self.finished + 1, visit.unwrap_or(self.clicked));
    }

    /// Starts on the oldest click, and acts on it once that is worked out.
    pub fn carry_out(&mut self, layout: &mut Layout<Viewed<Command>>, workspace: &Workspace) {
        let Some(click) = self.waiting.front().cloned() else { return };
        let (number, cache) = (self.finished, workspace.pictures.cache());
        let evaluator = Evaluator::new(workspace.registry, workspace.snapshot);
        let answer = self.work.ask_with_job(workspace.background, number, move |job| {
            (number, click.effect(evaluator, &Context::new(&cache, job)))
        });
        let Some((_, effect)) = answer.as_deref().filter(|it| it.0 == number).cloned() else {
            return;
        };
        layout.add(("picked", number), Rect::ZERO).on_appear(move |reply| {
            reply.send(Viewed::Own(Command::Picked(effect.visit)));
            effect.tool.iter().for_each(|&tool| reply.send(Viewed::Own(Command::Tool(tool))));
            effect.amendment.iter().for_each(|it| reply.send(Viewed::Amended(it.clone())));
        });
    }
}

impl Click {
    pub fn new(drawn: &Arc<Drawn>, place: Vec2, icons: &[icons::Icon], purpose: Purpose) -> Self {
        let icon = icons::at(icons, place)
            .filter(|_| !matches!(purpose, Purpose::Drop(_) | Purpose::Focus(_)));
        Self { drawn: drawn.clone(), place, icon: icon.map(|it| it.visit), purpose }
    }

    fn effect(&self, mut evaluator: Evaluator, context: &Context) -> Effect {
        let survey = &self.drawn.motif.survey;
        let sight = self.drawn.motif.sights().into_iter().rfind(|it| it.covers(self.place));
        let ray =
            sight.map(|it| it.ray(self.place)).map(|(start, direction)| Ray { start, direction });
        let hit = match self.icon {
            Some(visit) => Some((visit, None)),
            None => ray.and_then(|it| it.first(&survey.stage, context).ok()?),
        };
        let (visit, name) = (hit.map(|it| it.0), |node| survey.graph[node].id.clone());
        let amendment = match self.purpose {
            Purpose::Select => visit.map(|it| Amendment::Select(name(survey.mover_of(it)))),
            Purpose::SelectGroup => visit.map(|it| Amendment::Select(name(survey.group_of(it)))),
            Purpose::Focus(gesture) => hit.and_then(|it| it.1).zip(sight).map(|(point, sight)| {
                // The free eye focuses the scene's camera.
                let is_free = matches!(self.drawn.motif.framing.looker, Looker::Free(_));
                let camera = survey.stage.eyes.last().filter(|_| is_free);
                let depth = camera.map_or(sight.depth(point), |(eye, _)| {
                    (point - eye.position()).dot(eye.direction())
                });
                let value = vec![(f64::from(depth) * 1000.0).round() / 1000.0];
                Amendment::Drag(FOCUS, Edit { value, gesture })
            }),
            Purpose::Frame => {
                let tool = if hit.is_some() { Tool::FrameSelection } else { Tool::FrameAll };
                return Effect { tool: Some(tool), ..Effect::default() };
            }
            Purpose::Drop(document) => {
                let on_ground = |ray: Ray| {
                    Some(-ray.start.y / ray.direction.y)
                        .filter(|it| (0.0..1e5).contains(it))
                        .map(|it| ray.at(it))
                };
                let point = hit.and_then(|it| it.1).or_else(|| on_ground(ray?));
                // A mesh comes to stand on what it is dropped on.
                let object = evaluator.evaluate(&Target::root(document), 0.0, context).ok();
                let foot = object.and_then(|it| Some(it.downcast::<Mesh>()?.bounds()[0].y));
                let lift = Vec3::NEG_Y * foot.filter(|it| it.is_finite()).unwrap_or(0.0);
                let at = point.map(|it| (((it + lift) * 1000.0).round() / 1000.0 + 0.0).into());
                Some(Amendment::Link {
                    document,
                    onto: visit.map(|it| name(survey.owners[it])),
                    at,
                })
            }
        };
        Effect { visit, amendment, tool: None }
    }
}
