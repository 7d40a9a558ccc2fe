//! The entry line, the view and the dividers. They change all the time, and so are kept apart
//! from the sheet.

use toml_edit::{Array, Document, DocumentMut, Item, value};

use crate::Calculator;
use crate::plot::{Camera, View};

fn numbers<const N: usize>(item: Option<&Item>) -> Option<[f64; N]> {
    let list = item?.as_array()?.iter().map(|it| it.as_float().filter(|it| it.is_finite()));
    list.collect::<Option<Vec<_>>>()?.try_into().ok()
}

impl Calculator {
    /// The entry line, the view and the dividers, as a text for [`Calculator::resume`].
    pub fn posture(&self) -> String {
        let (View { center, unit }, mut document) = (self.camera.seen(), DocumentMut::new());
        document["entry"] = value(&self.state.entry);
        document["view"] = value(Array::from_iter([center.x, center.y, unit.x, unit.y]));
        document["dividers"] = value(Array::from_iter(self.shares));
        document.to_string()
    }

    /// Goes on from a [posture](Calculator::posture). What makes no sense in it is passed over.
    pub fn resume(&mut self, posture: &str) {
        let Ok(document) = Document::parse(posture) else { return };
        let view = numbers(document.get("view")).filter(|[_, _, x, y]| x.min(*y) > 0.0);
        if let Some([x, y, x_unit, y_unit]) = view {
            let view = View { center: (x, y).into(), unit: (x_unit, y_unit).into() };
            self.camera = Camera::at(view.stretched((1.0, 1.0).into()));
        }
        if let Some(shares) = numbers(document.get("dividers")) {
            self.shares = shares.map(|share| share.clamp(0.0, 1.0));
        }
        if let Some(entry) = document.get("entry").and_then(Item::as_str) {
            self.replace_entry(entry.into());
            self.refresh();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_posture_is_taken_as_far_as_it_makes_sense() {
        let resumed = |posture: &str| {
            let mut calculator = Calculator::default();
            calculator.resume(posture);
            calculator.posture()
        };
        let posture = "entry = \"1 +\"\nview = [1.0, -2.5, 0.5, 3.0]\ndividers = [0.2, 0.5, 0.9]\n";
        assert_eq!(resumed(posture), posture);
        for nonsense in
            ["\0\0", "entry = 1", "view = [0.0, 0.0, 0.0, 1.0]", "dividers = [nan, 0.1, 0.1]"]
        {
            assert_eq!(resumed(nonsense), Calculator::default().posture());
        }
    }
}
