//! The gizmos of the selected operator, which follow from the names of its parameters.

use werkbank_app::{Amendment, Editing, chrome};
use werkbank_gui::Gesture;
use werkbank_scene::glam::{EulerRot, Quat, Vec3};
use werkbank_space::{Dial, Dials, Gizmo, Handles, Sight};

use crate::aiming::SunHandle;
use crate::picture::Motif;
use crate::pin::Pin;
use crate::selection::TRANSFORM;
use crate::survey::Survey;

/// The parameters that are points in space, each with arrows of its own.
const POINTS: [&str; 5] = ["position", "target", "center", "center_1", "center_2"];

/// The parameter that a click on a thing sets to the distance of that.
pub(crate) const FOCUS: &str = "focus";

#[derive(Default)]
pub(crate) struct Gizmos {
    pub handles: Vec<Handles>,
    pub sun: Option<SunHandle>,
    pub pin: Option<Pin>,
    /// Whether a click focuses.
    pub has_focus: bool,
    /// The output below which a drag first has to put a Transform.
    pub lacking_below: Option<String>,
    /// A parameter that has no handles because it is animated.
    animated: Option<&'static str>,
}

impl Gizmos {
    pub fn of(editing: &Editing, time: f32, motif: &Motif) -> Option<Self> {
        let (graph, edited) = (editing.graph, editing.edited?);
        if !["effect.", "layer."].iter().any(|it| graph[edited].kind.starts_with(it)) {
            return Self::in_space(editing, time, &motif.survey, motif.sight());
        }
        let is_seen = motif.framing.has_effects && graph.depends_on(editing.viewed.node, edited);
        let dials = Dials::of(editing, time).filter(|_| is_seen)?;
        Some(Self {
            pin: Pin::of((&dials, editing.draggable), motif.framing.corners),
            has_focus: editing.draggable.contains(&FOCUS),
            ..Self::default()
        })
    }

    /// What the user has to be told of them.
    pub fn remark(&self) -> Option<String> {
        let animated = |it| format!("{} is animated, so it has no handles", chrome::title_of(it));
        let focus = || "Click a thing to focus on it. Ctrl+click selects.".into();
        self.animated.map(animated).or_else(|| self.has_focus.then(focus))
    }

    fn in_space(editing: &Editing, time: f32, survey: &Survey, sight: Sight) -> Option<Self> {
        let (edited, dials, selection) =
            (editing.edited?, Dials::of(editing, time)?, &survey.selection);
        let frame = selection
            .frame
            .filter(|_| selection.operator.as_ref() == Some(&editing.graph[edited].id))?;
        let dial = |name, neutral| match selection.lacks_transform {
            true => Some(Dial { name, value: neutral, is_single: false, can_be_dragged: true }),
            false => dials.dial(name),
        };
        let (turn, scale) = (dial("rotate", Vec3::ZERO), dial("scale", Vec3::ONE));
        let at =
            |it: Dial| Gizmo { position: Some(it), center: it.value, frame, ..Gizmo::default() };
        let [x, y, z] = turn.map_or(Vec3::ZERO, |it| it.value).to_array().map(f32::to_radians);
        let pivot = Quat::from_euler(EulerRot::ZYX, z, y, x)
            * (scale.map_or(Vec3::ONE, |it| it.value) * survey.repeated);
        let whole = dial("translate", Vec3::ZERO).map(|it| Gizmo {
            turn,
            scale,
            center: it.value + pivot,
            ..at(it)
        });
        let points = POINTS
            .into_iter()
            .filter_map(|it| dials.dial(it))
            .filter(|_| !selection.lacks_transform);
        let all = Vec::from_iter(whole.into_iter().chain(points.map(at)));
        let mut all_dials = all.iter().flat_map(|it| [it.position, it.turn, it.scale]).flatten();
        Some(Self {
            animated: all_dials.find(|it| !it.can_be_dragged).map(|it| it.name),
            handles: all.into_iter().filter_map(|it| it.handles(sight)).collect(),
            sun: SunHandle::of((&dials, editing.draggable), frame, sight),
            lacking_below: selection.lacks_transform.then(|| editing.graph[edited].id.to_string()),
            ..Self::default()
        })
    }
}

/// Adds the Transform that the rest of a gesture changes.
pub(crate) fn add_transform(below: String, gesture: Gesture) -> Amendment {
    let (label, settings) = ("Add Transform".into(), Vec::new());
    Amendment::Insert { label, kind: TRANSFORM, below, settings, gesture: Some(gesture) }
}
