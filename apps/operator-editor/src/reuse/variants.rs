//! The variants in the document's window, each with its picture.

use werkbank_app::{Frame, Offer, Workspace, chrome};
use werkbank_document::Name;
use werkbank_graph::{Interface, Target, Variant};
use werkbank_gui::widgets::{self, Icon, TextField};
use werkbank_gui::{Cut, Flags, GAP, Layout, ROW, Rect, Role, TextStyle};

use super::{Reuse, heading, next_row, note, remove_button};
use crate::action::Action;
use crate::model::Model;
use crate::offers::plain;
use crate::prompt::Prompt;

const PICTURE: f64 = 48.0;

/// Whether the parameters have its values now.
fn is_present(interface: &Interface, variant: &Variant) -> bool {
    variant.values.iter().all(|(name, numbers)| {
        interface.parameter(name).is_ok_and(|it| it.written(numbers) == it.written(&it.knob.value))
    })
}

/// The label, help and action of each button that a variant has, but for its cross.
fn tools(
    interface: &Interface,
    name: &Name,
    variant: &Variant,
) -> Vec<(&'static str, String, Action)> {
    let (differs, is_sound) = (!is_present(interface, variant), variant.fault.is_none());
    let update = (differs || !is_sound).then(|| {
        let help = format!("Stores the present values as {name}");
        ("Update", help, Reuse::StoreVariant(name.to_string()).into())
    });
    let apply = (differs && is_sound).then(|| {
        let help = format!(
            "Makes the values of {name} the defaults. Every link that chooses no variant changes \
             with them."
        );
        ("Make default", help, Reuse::ApplyVariant(name.clone()).into())
    });
    update.into_iter().chain(apply).collect()
}

pub(super) fn offers(model: &Model) -> Vec<Offer<Action>> {
    let interface = model.graph.interface();
    let add = match interface.parameters.is_empty() {
        true => Action::Complain("A variant stores the parameters, so add one first.".into()),
        false => Action::Ask(Some(Prompt::Variant)),
    };
    let mut offers = vec![plain("Add a variant", "Stores the present values under a name", add)];
    if model.variant.is_some() {
        offers.push(plain("Leave the variant", "Shows the defaults", Action::ShowVariant(None)));
    }
    for (name, variant) in &interface.variants {
        if variant.fault.is_none() {
            let show = plain(
                &format!("Show variant {name}"),
                "In the view",
                Action::ShowVariant(Some(name.clone())),
            );
            offers.push(Offer { icon: Icon::Eye, ..show });
        }
        let remove = ("Remove", String::new(), Reuse::RemoveVariant(name.clone()).into());
        offers.extend(tools(interface, name, variant).into_iter().chain([remove]).map(
            |(label, help, action)| plain(&format!("{label}: variant {name}"), &help, action),
        ));
    }
    offers
}

pub(super) fn show(
    layout: &mut Layout<Action>,
    room: &mut Rect,
    model: &Model,
    workspace: &mut Workspace,
) {
    let interface = model.graph.interface();
    room.cut_top(3.0 * GAP);
    heading(layout, room, "Variants");
    for (name, variant) in &interface.variants {
        let mut row = room.cut_top(PICTURE + 3.0 * GAP).cut_top(PICTURE + 2.0 * GAP);
        layout.scope(("variant", name), |layout| {
            let mut line = row.shrink(0.0, (row.height() - ROW) / 2.0);
            let remove = Reuse::RemoveVariant(name.clone()).into();
            remove_button(layout, &mut line, (name, "Removes this variant"), remove);
            for (label, help, action) in tools(interface, name, variant) {
                chrome::tool(layout, &mut line, label, action).tooltip(help);
            }
            row.x1 = line.x1 - GAP;
            show_card(layout, row, (name, variant), model, workspace);
            if let Some(problem) = &variant.fault {
                chrome::alert(layout, room, &problem.cause);
                room.cut_top(2.0 * GAP);
            }
        });
    }
    if interface.parameters.is_empty() {
        return note(layout, room, "A variant stores a value for each parameter.");
    }
    // A new key for each variant that is stored, so that the field is empty again.
    layout.scope(interface.variants.len(), |layout| {
        let field = TextField::new("New variant", "").placeholder("Store the present values as…");
        field.show(layout, next_row(room), |edit| Reuse::StoreVariant(edit.value).into());
    });
}

/// Its picture and name. A click shows it in the view, and another the defaults again.
fn show_card(
    layout: &mut Layout<Action>,
    bounds: Rect,
    (name, variant): (&Name, &Variant),
    model: &Model,
    workspace: &mut Workspace,
) {
    let is_shown = model.variant.as_ref() == Some(name);
    let state = match &variant.fault {
        None if is_shown => "in the view",
        None if is_present(model.graph.interface(), variant) => "the default values",
        _ => "",
    };
    let item = layout.add("card", bounds).label(Role::Option, &**name).value(state).watch();
    if variant.fault.is_none() {
        (item.on_click(Action::ShowVariant((!is_shown).then(|| name.clone()))))
            .flags_if(is_shown, Flags::SELECTED)
            .tooltip("Shows it in the view. The document stays as it is.");
    }
    let target = Target { variant: Some(name.clone()), ..Target::root(workspace.document) };
    let picture = workspace.pictures.show(item.id(), target, Frame::Thumbnail, PICTURE);
    let name = name.clone();
    item.paint(move |painter| {
        let (bounds, theme, standing) = (painter.bounds, painter.theme, painter.standing());
        if is_shown || standing.hovered || standing.focused {
            let border = if is_shown { theme.accent } else { theme.line };
            painter.bordered(bounds, widgets::RADIUS + 2.0, theme.control, 1.0, border);
        }
        let mut room = bounds.shrink(GAP, GAP);
        chrome::paint_thumbnail(painter, &picture, room.cut_left(PICTURE), widgets::RADIUS, 1.0);
        room = room.shrink(3.0 * GAP, 6.0);
        if !state.is_empty() {
            painter.label(state, room.cut_bottom(18.0), TextStyle::body(theme.muted).size(12.0));
        }
        painter.label(&name, room, TextStyle::medium(theme.text));
    });
}
