//! The gizmos of the selected operator, which follow from the names of its parameters.

use werkbank_app::{Amendment, Editing};
use werkbank_gui::Gesture;
use werkbank_scene::glam::Vec3;
use werkbank_space::{Dial, Dials, Gizmo, Handles, Sight};

use crate::aiming::SunHandle;
use crate::selection::TRANSFORM;
use crate::survey::Survey;

/// The parameters that are points in space, each with arrows of its own.
const POINTS: [&str; 5] = ["position", "target", "center", "center_1", "center_2"];

#[derive(Default)]
pub(crate) struct Gizmos {
    pub handles: Vec<Handles>,
    pub sun: Option<SunHandle>,
    /// The output below which a drag first has to put a Transform.
    pub lacking_below: Option<String>,
    /// A parameter that has no handles because it is animated.
    pub animated: Option<&'static str>,
}

impl Gizmos {
    pub fn of(editing: &Editing, time: f32, survey: &Survey, sight: Sight) -> Option<Self> {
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
        let whole = dial("translate", Vec3::ZERO).map(|it| Gizmo { turn, scale, ..at(it) });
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
        })
    }
}

/// Adds the Transform that the rest of a gesture changes.
pub(crate) fn add_transform(below: String, gesture: Gesture) -> Amendment {
    let (label, settings) = ("Add Transform".into(), Vec::new());
    Amendment::Insert { label, kind: TRANSFORM, below, settings, gesture: Some(gesture) }
}
