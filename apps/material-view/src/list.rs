//! The list of what can be shown of a material.

use werkbank_app::{Workspace, chrome, tip_with_key, toggle_button};
use werkbank_document::Guid;
use werkbank_graph::Object;
use werkbank_gui::{Cut, Flags, Layout, ROW, Rect, Role, widgets};
use werkbank_mesh::Mesh;
use werkbank_staging::Shape;
use werkbank_texture::Channel;

use crate::room::controls::document_entries;
use crate::{Command, NEXT_MAP, NEXT_SHAPE, RoomCommand};

const WIDTH: f64 = 92.0;
const GAP: f64 = 8.0;

/// What is shown of a material.
#[derive(Clone, Copy, PartialEq)]
pub enum Look {
    /// In space, on a built-in shape.
    On(Shape),
    /// In space, on the mesh of a document.
    OnMesh,
    /// One tile as a lit picture.
    Flat,
    /// One map as it is.
    Map(Channel),
}

impl Look {
    pub(crate) fn all() -> impl Iterator<Item = Self> {
        let lit = Shape::ALL.map(Self::On).into_iter().chain([Self::OnMesh, Self::Flat]);
        lit.chain(Channel::ALL.map(Self::Map))
    }

    /// Its button's label, what a screen reader calls that, and what it does.
    pub(crate) fn words(self) -> [String; 3] {
        match self {
            Self::On(shape) => {
                let name = format!("{shape:?}");
                let help = format!("Shows the material on a {}", name.to_lowercase());
                [name.clone(), name, help]
            }
            Self::OnMesh => ["Mesh…", "Mesh…", "Shows the material on a mesh"].map(Into::into),
            Self::Flat => ["Flat", "Lit flat", "Shows one tile as a lit picture"].map(Into::into),
            // Parameters have the names of the maps too.
            Self::Map(channel) => {
                let (name, title) = (channel.name(), chrome::title_of(channel.name()));
                [title.clone(), format!("{title} map"), format!("Shows the material's {name} map")]
            }
        }
    }
}

pub(crate) fn cut(pane: &mut Rect) -> Rect {
    pane.cut_left(WIDTH.min(pane.width() * 0.3))
}

pub(crate) fn show(
    layout: &mut Layout<Command>,
    column: Rect,
    (shown, mesh): (Look, Option<Guid>),
    workspace: &Workspace,
) {
    let mut room = column.shrink(6.0, 6.0);
    let height = ((room.height() - GAP) / Look::all().count() as f64).floor().min(ROW + 2.0);
    for look in Look::all() {
        let ([label, spoken, help], is_on) = (look.words(), look == shown);
        let (button, place) = (toggle_button(layout, &label, is_on), room.cut_top(height));
        if look == Look::OnMesh {
            let choose = |mesh| Command::Room(RoomCommand::Mesh(mesh));
            let kind = (Mesh::TYPE, "The project has no mesh");
            let entries = || document_entries(kind, (mesh, choose), workspace);
            widgets::menu_button(layout, button, place.shrink(0.0, 1.0), entries);
            room.cut_top(GAP);
            continue;
        }
        let action = if matches!(look, Look::Map(_)) { NEXT_MAP } else { NEXT_SHAPE };
        (button
            .show(layout, place.shrink(0.0, 1.0), Command::Show(look))
            .label(Role::Button, spoken))
        .tooltip(tip_with_key(&help, workspace.keys, action))
        .flags_if(is_on, Flags::SELECTED);
    }
}
