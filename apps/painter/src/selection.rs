//! The part of the canvas to which all tools are confined.

use std::rc::Rc;

use werkbank_gui::Modifiers;
use werkbank_gui::kurbo::Line;
use werkbank_painting::Coverage;

#[derive(Clone)]
pub(crate) struct Selection {
    pub coverage: Coverage,
    pub outline: Rc<[Line]>,
}

impl Selection {
    /// `None` if it would hold nothing, which would leave every tool without effect.
    pub fn new(coverage: Coverage) -> Option<Self> {
        let outline: Rc<[Line]> = coverage.outline().into();
        (!outline.is_empty()).then_some(Self { coverage, outline })
    }

    /// What `area` makes of the `old` selection: Shift adds to it and Alt takes from it.
    pub fn combined(old: Option<&Self>, area: Coverage, held: Modifiers) -> Option<Self> {
        Self::new(match old {
            Some(old) if held.contains(Modifiers::ALT) => {
                old.coverage.zip(&area, |a, b| (a - b).max(0.0))
            }
            Some(old) if held.contains(Modifiers::SHIFT) => {
                old.coverage.zip(&area, |a, b| (a + b).min(1.0))
            }
            None if held.contains(Modifiers::ALT) => area.inverted(),
            _ => area,
        })
    }
}
