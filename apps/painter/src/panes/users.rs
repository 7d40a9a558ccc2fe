//! The documents that use the painting, as pictures that follow the brush.

use werkbank_app::{Workspace, chrome};
use werkbank_document::{Guid, Header};
use werkbank_graph::VIEW_LINK;
use werkbank_gui::widgets;
use werkbank_gui::{Align, Color, Cut, Layout, Rect, Role, Size, TextStyle, Track};

use super::flat_picture;
use crate::editor::Action;

/// More would be too small to judge, and too slow to follow.
const MOST_SHOWN: usize = 6;
const CAPTION: f64 = 28.0;
const SPACE: f64 = 16.0;

/// The first few that use the painting: those that link to it, and then those that link to them.
pub(crate) fn users_of(workspace: &Workspace) -> Vec<Guid> {
    let mut found = vec![workspace.document];
    while found.len() <= MOST_SHOWN {
        let is_next = |header: &&Header| {
            let mut links = header.links.iter().filter(|(alias, _)| !alias.starts_with(VIEW_LINK));
            links.any(|(_, link)| found.contains(&link.guid)) && !found.contains(&header.guid)
        };
        let headers = workspace.snapshot.sources().map(|source| source.document.header());
        let mut next: Vec<&Header> = headers.filter(is_next).collect();
        if next.is_empty() {
            break;
        }
        next.sort_by_key(|header| &header.name);
        found.extend(next.iter().map(|header| header.guid));
    }
    found.into_iter().skip(1).take(MOST_SHOWN).collect()
}

pub(crate) fn show_users(
    layout: &mut Layout<Action>,
    pane: Rect,
    users: &[Guid],
    workspace: &mut Workspace,
) {
    layout.add("ground", pane).paint(|painter| painter.rect(painter.bounds, painter.theme.canvas));
    let (theme, room) = (layout.theme(), pane.shrink(SPACE, SPACE / 2.0));
    if users.is_empty() {
        let text = "Nothing uses this painting yet. Drag its tab onto the stack of a texture or a \
            material, which then shows here and follows every stroke.";
        let mut place = room.centered(Size::new(room.width().min(320.0), 60.0)).round();
        widgets::paragraph(
            layout,
            text,
            &mut place,
            TextStyle::body(theme.muted).align(Align::Center),
        );
        return;
    }
    let cells = |columns: usize| {
        let shares = |count| vec![Track::Share(1.0); count];
        room.grid(&shares(columns), &shares(users.len().div_ceil(columns)), SPACE)
    };
    let side_in =
        |cell: Rect| cell.width().min(cell.height() - CAPTION - SPACE / 2.0).max(0.0).floor();
    let columns =
        (1..=users.len()).max_by_key(|&it| side_in(cells(it).cell(0, 0)) as u32).unwrap_or(1);
    for (position, &user) in users.iter().enumerate() {
        let Some(header) = workspace.snapshot.get(user).map(|it| it.document.header()) else {
            continue;
        };
        let cell = cells(columns).cell(position % columns, position / columns);
        let (side, name, color) =
            (side_in(cell), header.name.clone(), chrome::object_color(&header.object));
        let place =
            Rect { y0: cell.y0 + SPACE / 2.0, ..cell }.centered(Size::new(side, side + CAPTION));
        let item = layout.add(user, place.round()).label(Role::Button, format!("Open {name}"));
        let shown = flat_picture(item, user, side, workspace);
        item.on_click(Action::Open(user)).paint(move |painter| {
            let (mut picture, standing) = (painter.bounds, painter.standing());
            let mut caption = picture.cut_bottom(CAPTION);
            chrome::paint_thumbnail(painter, &shown, picture, 6.0, 1.0);
            if standing.hovered || standing.focused {
                painter.bordered(picture, 6.0, Color::TRANSPARENT, 1.5, theme.accent);
            }
            chrome::paint_type_mark(painter, caption.cut_left(16.0).center() - (4.0, 0.0), color);
            painter.label(&name, caption, TextStyle::medium(theme.text).size(12.0));
        });
    }
}
