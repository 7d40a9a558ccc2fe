//! The pane with a control for each parameter. They write their values into the text.

use werkbank_app::chrome;
use werkbank_app::fields::{self, Rows};
use werkbank_gui::{Layout, ROW, Rect, TextStyle, widgets};
use werkbank_shader::Parameter;

use crate::editor::Action;

const ADVICE: &str = "Each member of “struct Params” gets a control here, and can be set and \
                      animated by the operators that use this shader.";

pub(crate) fn show(layout: &mut Layout<Action>, mut pane: Rect, parameters: &[Parameter]) {
    chrome::pane_header(layout, &mut pane, "parameters", &parameters.len().to_string());
    fields::sheet(layout, "parameters", pane, |layout, room| {
        let mut rows = Rows { room };
        if parameters.is_empty() {
            let style = TextStyle::body(layout.theme().muted).size(12.0);
            widgets::paragraph(layout, ADVICE, &mut rows.room, style);
        }
        for (number, it) in parameters.iter().enumerate() {
            layout.scope(number, |layout| show_one(layout, &mut rows, it));
        }
    });
}

fn show_one(layout: &mut Layout<Action>, rows: &mut Rows, Parameter { knob, .. }: &Parameter) {
    let bounds = rows.next(layout, &knob.name, &knob.help, ROW);
    fields::knob_field(layout, bounds, (knob, &[]), |edit| Action::Set(edit.value, edit.gesture));
}
