//! The 3D view.

mod figures;
mod frames;
mod gizmo;
mod ground;
mod overlays;
mod picking;
mod pointer;
mod tools;

use std::sync::Arc;

use werkbank_app::chrome::AXIS_COLORS;
use werkbank_app::{Editing, Frame, Hint, Keys, Subject, Viewed, Workspace, chrome};
use werkbank_graph::{Argument, Marking, Target, Wire, finishes};
use werkbank_gui::{Color, Cut, Key, Layout, Rect, Role};
use werkbank_mesh::glam::Vec3;
use werkbank_mesh::{Element, UV_SETS};
use werkbank_space::{MARGIN, Motion, Orbit, compass, notes, size_of};

use self::frames::{Drawn, Frames, Scene};
use self::gizmo::MeshGizmo;
use self::overlays::{Overlay, Overlays};
use self::picking::{Click, PickOperator, Picker};
use self::pointer::Stage;
pub(crate) use self::tools::{bind_keys, command};
use crate::study::Study;

const FIRST_STEPS: &str = "Drag to orbit, and with Shift to pan. The wheel zooms.";

#[derive(Clone)]
pub(crate) enum Command {
    Tool(Tool),
    Move(Motion),
    StartPicking(Element),
    Click(Click),
    /// The oldest click has been seen to.
    Picked,
}

/// What has a key.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Tool {
    Toggle(Overlay),
    NextUvSet,
    /// Starts or stops picking this kind.
    Pick(Element),
    FrameAll,
    FrameSelection,
    /// Along an axis from its positive end, or from there to the other.
    LookAlong(usize),
    TogglePerspective,
}

#[derive(Default)]
pub(crate) struct SpaceView {
    orbit: Orbit,
    overlays: Overlays,
    /// What clicks pick, if they do.
    picks: Option<Element>,
    picker: Picker,
    /// How many operators the graph had in the last layout.
    operators: Option<usize>,
    frames: Frames,
    /// The last mesh that was sound.
    study: Option<Study>,
}

fn rgba(color: Color, alpha: f32) -> [f32; 4] {
    (Vec3::from([color.r, color.g, color.b].map(f32::from)) / 255.0).extend(alpha).into()
}

/// What gives the viewed mesh its shape. An operator that finishes a document only passes it on.
fn shaping(editing: &Editing) -> Wire {
    let viewed = &editing.graph[editing.viewed.node];
    viewed.wires().next().filter(|_| finishes(&viewed.kind)).unwrap_or(editing.viewed)
}

/// Whether the edited operator selects, or is above the viewed one and takes only some elements.
fn works_on_elements(editing: &Editing) -> bool {
    let Some(node) = editing.edited.map(|id| &editing.graph[id]) else { return false };
    let is_partial = |it: &Argument| matches!(it, Argument::Marking(on) if *on != Marking::ALL);
    let is_viewed =
        [editing.viewed, shaping(editing)].iter().any(|it| editing.edited == Some(it.node));
    node.parameters().any(|(parameter, _)| parameter.name == "element")
        || !is_viewed && node.arguments(0.0).iter().any(is_partial)
}

/// Whether the edited or the viewed operator works on the selection.
fn takes_selection(editing: &Editing) -> bool {
    let is_selected = |on: &Marking| on.switches & Marking::SELECTED.switches != 0;
    let nodes = editing.edited.into_iter().chain([shaping(editing).node]);
    let mut arguments = nodes.flat_map(|id| editing.graph[id].arguments(0.0));
    arguments.any(|it| matches!(&it, Argument::Marking(on) if is_selected(on)))
}

fn target_of(editing: &Editing, wire: Wire, like: &Target) -> Target {
    let target = Target::output(like.document, &editing.graph.wire_text(wire));
    Target { variant: like.variant.clone(), ..target }
}

impl SpaceView {
    pub fn layout(
        &mut self,
        layout: &mut Layout<Viewed<Command>>,
        (pane, title_bar): (Rect, Rect),
        (subject, is_moving): (Subject, bool),
        workspace: &mut Workspace,
    ) {
        let editing = subject.editing.as_ref();
        let time = workspace.pictures.time(workspace.document);
        let pick = editing.and_then(|editing| PickOperator::find(editing, time));
        if let Some(editing) = editing {
            self.stop_picking_for_a_newcomer(editing, pick.as_ref());
        }
        let gizmo = editing.and_then(|editing| MeshGizmo::of(editing, time));
        let mut gizmo = gizmo.filter(|_| self.overlays.has(Overlay::Gizmo));
        let is_outdated = self.fetch(layout, pane, &subject, (&pick, &mut gizmo), workspace);

        let size = size_of(pane);
        let drawn = self.study.clone().filter(|_| size.min_element() >= 1.0).and_then(|study| {
            let edited = editing.and_then(|it| Some(&it.graph[it.edited?]));
            self.orbit.suggest(study.mesh.viewpoint, edited.is_some_and(|it| finishes(&it.kind)));
            self.orbit.follow(study.whole, is_moving);
            let is_finished = study.has_materials() && !editing.is_some_and(works_on_elements);
            self.overlays.suit(is_finished, editing.is_some_and(takes_selection));
            let scene = Scene {
                study,
                camera: self.orbit.camera,
                size,
                pixels_per_unit: layout.pixels_per_unit() as f32,
                overlays: self.overlays,
                picks: self.picks,
            };
            self.frames.ask(scene, is_moving, workspace)
        });
        let is_live = !is_outdated && drawn.as_ref().is_some_and(|it| it.fault.is_none());
        let stage = Stage {
            drawn: drawn.clone(),
            gizmo: gizmo.filter(|_| is_live).map(|it| it.gizmo),
            picks: self.picks.filter(|_| is_live),
            is_outdated,
        };
        let menu =
            layout.nest(Viewed::Own, |layout| self.context_menu(layout, pane, workspace.keys));
        stage.show(layout, pane, menu);
        if let Some(editing) = editing {
            self.picker.carry_out(layout, editing, pick.as_ref(), workspace);
        }
        layout.nest(Viewed::Own, |layout| {
            if drawn.as_ref().is_none_or(|drawn| drawn.fault.is_none()) {
                self.show_tools(layout, (pane, title_bar), workspace.keys);
            }
            let is_elsewhere =
                |pick: &PickOperator| editing.is_some_and(|it| shaping(it) != pick.output);
            let note = match self.picks {
                Some(_) => {
                    pick.filter(is_elsewhere).map(|_| "This is the mesh at the selected Pick")
                }
                None => (is_live && !self.orbit.was_moved).then_some(FIRST_STEPS),
            };
            note.into_iter().for_each(|note| notes::show_note(layout, pane, note));
            drawn.iter().for_each(|drawn| self.show_facts(layout, pane, drawn));
        });
    }

    /// An operator that is added uses the pick, and the next click is for its gizmo.
    fn stop_picking_for_a_newcomer(&mut self, editing: &Editing, pick: Option<&PickOperator>) {
        let count = editing.graph.nodes().len();
        let has_grown = self.operators.replace(count).is_some_and(|before| before < count);
        if has_grown && pick.is_none_or(|it| Some(it.output.node) != editing.edited) {
            self.picks = None;
        }
    }

    /// Asks for the meshes that it needs, and says whether the one that it has is out of date.
    fn fetch(
        &mut self,
        layout: &mut Layout<Viewed<Command>>,
        pane: Rect,
        subject: &Subject,
        (pick, gizmo): (&Option<PickOperator>, &mut Option<MeshGizmo>),
        workspace: &mut Workspace,
    ) -> bool {
        let [of_result, of_input] = ["mesh", "input"].map(|key| layout.add(key, pane).watch().id());
        let mut ask = |id, wire: Option<Wire>, marking, frame| {
            let target = subject.editing.zip(wire).map_or_else(
                || subject.target.clone(),
                |(editing, wire)| target_of(&editing, wire, &subject.target),
            );
            Study::ask(id, (target, marking), frame, workspace)
        };
        // What is picked on is the mesh at the pick, whatever the operators below make of it.
        let picked_on = pick.as_ref().filter(|_| self.picks.is_some());
        let (mut study, mut problem) =
            ask(of_result, picked_on.map(|it| it.output), Marking::SELECTED, Frame::View);
        let is_blamed = |pick: &&PickOperator| {
            problem.as_ref().is_some_and(|problem| problem.operator.as_deref() == Some(&pick.id))
        };
        if let Some(source) = pick.as_ref().filter(is_blamed).and_then(|pick| pick.source) {
            (study, problem) = ask(of_input, Some(source), Marking::SELECTED, Frame::Before);
        } else if let Some((source, marking)) = gizmo.as_ref().and_then(|it| it.anchored_at) {
            let anchor = ask(of_input, Some(source), marking, Frame::Before).0;
            *gizmo = gizmo.take().zip(anchor).and_then(|(it, anchor)| it.at(&anchor));
        }
        self.study = study.or(self.study.take());
        problem.is_some()
    }

    fn show_facts(&self, layout: &mut Layout<Command>, pane: Rect, drawn: &Arc<Drawn>) {
        figures::show(layout, pane, drawn);
        let Some(fault) = &drawn.fault else {
            return compass::show(layout, pane, drawn.scene.camera, |axis| {
                Command::Tool(Tool::LookAlong(axis))
            });
        };
        let mut room = pane.shrink(MARGIN, MARGIN).cut_bottom(68.0);
        room.cut_left(160.0);
        chrome::alert(layout, &mut room, fault);
    }

    fn show_tools(
        &self,
        layout: &mut Layout<Command>,
        (pane, title_bar): (Rect, Rect),
        keys: &Keys,
    ) {
        self.show_title_bar(layout, title_bar, keys);
        self.show_pick_buttons(layout, pane.shrink(MARGIN, MARGIN).cut_top(26.0), keys);
        if let Some(element) = self.picks {
            let leave = Command::Tool(Tool::Pick(element));
            (layout.add("picking", Rect::ZERO).label(Role::Group, "Picking").value(element.name()))
                .shortcuts(move |press| {
                    (press.plain() == Some(Key::Escape)).then(|| leave.clone())
                });
        }
    }

    pub fn update(&mut self, command: Command) {
        match command {
            Command::Tool(tool) => self.use_tool(tool),
            Command::Move(motion) => self.orbit.make(motion),
            Command::StartPicking(element) => self.picks = Some(element),
            Command::Click(click) => self.picker.add(click),
            Command::Picked => self.picker.finish(),
        }
    }

    fn use_tool(&mut self, tool: Tool) {
        let study = self.study.as_ref();
        match tool {
            Tool::Toggle(overlay) => self.overlays.toggle(overlay),
            Tool::NextUvSet => {
                let later = (1..=UV_SETS).map(|step| (self.overlays.uv_set + step) % UV_SETS);
                let mut present =
                    later.filter(|&set| study.is_some_and(|it| it.mesh.uvs[set].is_some()));
                self.overlays.show_checker(present.next().unwrap_or_default());
            }
            Tool::Pick(element) => self.picks = Some(element).filter(|&it| Some(it) != self.picks),
            Tool::FrameAll => self.orbit.frame_all(),
            Tool::FrameSelection => match study.and_then(|it| it.marked) {
                Some(ball) => self.orbit.frame(ball),
                None => self.orbit.frame_all(),
            },
            Tool::LookAlong(axis) => self.orbit.look_along(axis),
            Tool::TogglePerspective => self.orbit.camera.has_perspective ^= true,
        }
    }

    pub fn status(&self) -> String {
        self.study.as_ref().map(|study| figures::size(study.size)).unwrap_or_default()
    }

    pub fn hints(&self) -> Vec<Hint> {
        let picking = [("Click", "pick"), ("Shift", "add"), ("Ctrl", "remove"), ("Esc", "stop")];
        self.picks.iter().flat_map(|_| picking).map(|(keys, it)| (keys.into(), it)).collect()
    }

    /// `None` for what is no switch.
    fn is_on(&self, tool: Tool) -> Option<bool> {
        match tool {
            Tool::Toggle(overlay) => Some(self.overlays.has(overlay)),
            Tool::Pick(element) => Some(self.picks == Some(element)),
            Tool::TogglePerspective => Some(self.orbit.camera.has_perspective),
            _ => None,
        }
    }
}
