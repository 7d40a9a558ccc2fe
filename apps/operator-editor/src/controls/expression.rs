//! The row in which an expression is typed.

use std::collections::BTreeSet;

use werkbank_app::chrome;
use werkbank_app::fields::Rows;
use werkbank_graph::Variables;
use werkbank_gui::widgets::{self, ErrorMark, Icon};
use werkbank_gui::{Cut, Flags, GAP, Layout, ROW, TextStyle};
use werkbank_jit::{Expression, ExpressionError};

use super::expression_field;
use super::row::{self, Anchor, Expecting, MARKS_WIDTH};
use super::written::{Part, Written};
use crate::action::Action;
use crate::model::Model;

/// The parts that have a row: those that are expressions, and those with a draft of one.
pub(super) fn open_parts(model: &Model, written: &Written) -> Vec<Part> {
    let drafted = (0..written.numbers().len()).map(Some).chain([None]);
    let drafted = drafted.filter(|&part| model.drafts.text(&written.target(part)).is_some());
    let stored = written.expressions().into_iter().map(|(part, _)| part);
    BTreeSet::from_iter(stored.chain(drafted)).into_iter().collect()
}

pub(super) fn mark(fault: ExpressionError) -> ErrorMark {
    ErrorMark { message: chrome::prose(&fault.to_string()), range: fault.span }
}

fn fault_of(text: &str, variables: &Variables, counts: &[usize]) -> Option<ErrorMark> {
    let count = match Expression::parse(text).and_then(|it| variables.evaluate(&it, 0.0)) {
        Ok(numbers) => numbers.len(),
        Err(fault) => return Some(mark(fault)),
    };
    let allowed: Vec<String> = counts.iter().map(usize::to_string).collect();
    let message = format!("It gives {count} numbers, not {}", allowed.join(" or "));
    (!counts.contains(&count)).then_some(ErrorMark { message, range: 0..text.len() })
}

/// A text with a fault stays in its field to be mended, and the document keeps what worked.
pub(super) fn show(
    layout: &mut Layout<Action>,
    rows: &mut Rows,
    model: &Model,
    (written, anchor): (&Written, &Anchor),
    part: Part,
) {
    let (theme, anchor, title) = (layout.theme(), anchor.id, written.title_of(part));
    let stored = written.expressions().into_iter().find(|it| it.0 == part).map(|it| it.1);
    let target = written.target(part);
    let text = model.drafts.text(&target).or(stored).unwrap_or_default();
    let close = if stored.is_some() { written.freeze(part) } else { target.clone().discard() };
    let (variables, counts) = (model.graph.variables().clone(), written.counts(part));
    let fault = fault_of(text, &variables, &counts);
    let field = expression_field(&format!("{title} expression"), text, fault.clone());
    // One that is still the plain value is there to be typed over.
    let is_plain = text.parse::<werkbank_document::Value>().is_ok();
    let field = if is_plain { field.selecting_all() } else { field };

    let label_width = rows.label_width();
    let height = field.height(layout, rows.room.width() - label_width - MARKS_WIDTH, 1);
    let mut bounds = rows.room.cut_top(height);
    let mut label = bounds.cut_left(label_width).cut_top(ROW);
    label.cut_left(3.0 * GAP);
    let style = TextStyle::body(theme.muted).size(12.0);
    widgets::label(layout, &format!("Expression{}", written.axis(part)), label, style);
    let (cross, freeze) =
        (bounds.cut_right(MARKS_WIDTH).cut_top(ROW).cut_right(20.0), close.clone());
    row::mark(layout, cross, format!("Make {title} constant"), move |reply| {
        reply.send(freeze.clone())
    })
    .tooltip("Replaces the expression by its present value")
    .paint(|painter| row::paint_icon(painter, Icon::Cross));

    let earlier = layout.recall::<Expecting>(anchor).and_then(|it| it.0.as_ref());
    let is_new = earlier.is_some_and(|earlier| !earlier.contains(&part));
    let (written, stored) = (written.clone(), stored.map(String::from));
    let item = field.show_with(layout, bounds, move |edit, reply| {
        let text = edit.value;
        reply.send(if text.trim().is_empty() {
            close.clone()
        } else if fault_of(&text, &variables, &counts).is_some() {
            target.clone().keep(text)
        } else if Some(&text) == stored.as_ref() {
            target.clone().discard()
        } else {
            written.set_expression(part, &text)
        });
    });
    item.flags_if(is_new, Flags::GRAB_FOCUS | Flags::REVEAL)
        .on_appear(move |reply| reply.remember_for(anchor, Expecting(None)));
    if let Some(fault) = fault {
        let mut below = rows.room;
        (below.x0, below.x1, below.y0) = (bounds.x0, bounds.x1, below.y0 + GAP);
        widgets::paragraph(
            layout,
            &fault.message,
            &mut below,
            TextStyle::body(theme.error).size(12.0),
        );
        rows.room.y0 = below.y0.min(rows.room.y1);
    }
    rows.room.cut_top(2.0 * GAP);
}
