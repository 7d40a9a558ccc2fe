//! The app's kinds of window, and the controls that several of them have.

mod canvas;
mod layers;
mod overlay;
mod painting;
mod tool;
mod tool_strip;
mod users;

use werkbank_app::windows::Kind;
use werkbank_app::{Frame, Keys, Shown, Workspace, chrome};
use werkbank_document::Guid;
use werkbank_graph::{Lens, Target};
use werkbank_gui::draw::Stroke;
use werkbank_gui::kurbo::{Affine, BezPath};
use werkbank_gui::widgets::{self, NumberField};
use werkbank_gui::{Flags, Item, Layout, Rect, Role, Vec2};
use werkbank_texture::{Material, Showcase};

pub(crate) use self::canvas::show_canvas;
pub(crate) use self::layers::show_layers;
pub(crate) use self::painting::{can_underlie, show_painting, underlays};
pub(crate) use self::tool::show_tool;
pub(crate) use self::users::{show_users, users_of};
use crate::editor::Action;
use crate::keys::Deed;

pub(crate) const CANVAS: &str = "canvas";
pub(crate) const TOOL: &str = "tool";
pub(crate) const LAYERS: &str = "layers";
pub(crate) const PAINTING: &str = "painting";

pub(crate) const KINDS: &[Kind] = &[
    Kind {
        name: CANVAS,
        help: "The painting, with the tools",
        floats_at: Rect::new(0.03, 0.05, 0.55, 0.9),
        tools: 240.0,
    },
    Kind {
        name: TOOL,
        help: "The colours, and the settings of the tool in hand",
        floats_at: Rect::new(0.56, 0.5, 0.79, 0.97),
        tools: 0.0,
    },
    Kind {
        name: LAYERS,
        help: "The layers, from the top down",
        floats_at: Rect::new(0.76, 0.45, 0.98, 0.97),
        tools: 0.0,
    },
    Kind {
        name: PAINTING,
        help: "The size, the content, the edges and the underlay",
        floats_at: Rect::new(0.55, 0.3, 0.8, 0.8),
        tools: 0.0,
    },
    Kind {
        name: "users",
        help: "The documents that use the painting, as they follow it",
        floats_at: Rect::new(0.58, 0.05, 0.98, 0.55),
        tools: 0.0,
    },
];

/// Has `item` show another document, `side` units wide. A material lies flat, so that it matches the
/// painting place for place.
fn flat_picture(
    item: &mut Item<Action>,
    document: Guid,
    side: f64,
    workspace: &mut Workspace,
) -> Shown {
    let lens = Lens::new("flat", |material: &Material| material.lit(Showcase::default()));
    // The views of the document's own app count from 1, and may show any part of it.
    workspace.pictures.choose_view(0);
    let subject = (Target::root(document), Some(lens));
    workspace.pictures.show_through(item.watch().id(), subject, Frame::View, side)
}

/// A button for a deed, with an icon that is a path on a square of 18. It is lit while `is_on`.
fn icon_button<'a>(
    layout: &'a mut Layout<Action>,
    bounds: Rect,
    (deed, icon): (Deed, &'static str),
    is_on: bool,
    keys: &Keys,
) -> &'a mut Item<Action> {
    let item = layout.add(("deed", deed.title()), bounds).label(Role::Button, deed.title());
    item.tooltip(deed.tip(keys)).flags_if(is_on, Flags::SELECTED).on_click(Action::Do(deed)).paint(
        move |painter| {
            let (bounds, theme, is_hovered) =
                (painter.bounds, painter.theme, painter.standing().hovered);
            if is_on || is_hovered {
                let fill = if is_on { theme.panel.mix(theme.accent, 0.16) } else { theme.hovered };
                painter.rounded(bounds, 6.0, fill);
            }
            widgets::paint_focus_ring(painter, bounds, 6.0);
            let resting = if is_hovered { theme.text } else { theme.muted };
            let path = BezPath::from_svg(icon).unwrap_or_default();
            let path = Affine::translate(bounds.center().to_vec2() - Vec2::new(9.0, 9.0)) * path;
            let color = if is_on { theme.accent } else { resting };
            painter.stroke_path(&path, Stroke { width: 1.4, dash: None }, color);
        },
    )
}

/// A field that shows a share from 0 to 1 in per cent, and so sends a hundred times the share.
fn percent(label: &str, share: f64, default: f64) -> NumberField {
    NumberField {
        whole: true,
        unit: " %",
        default: default * 100.0,
        parse: |text| widgets::parse_number(text.trim().trim_end_matches('%')),
        ..NumberField::new(label, (share * 100.0).round(), 0.0..=100.0)
    }
}

/// A choice among values that files call by these names.
fn named_choice<T: Copy + PartialEq>(
    layout: &mut Layout<Action>,
    (label, bounds): (&str, Rect),
    (options, name): (&[T], fn(T) -> &'static str),
    chosen: T,
    choose: impl Fn(T) -> Action,
) {
    let title = |&it: &T| chrome::title_of(&name(it).replace("color", "colour"));
    let titles = Vec::from_iter(options.iter().map(title));
    let position = options.iter().position(|&it| it == chosen).unwrap_or(0);
    widgets::choice(layout, label, bounds, (&titles, position), |at| choose(options[at]));
}
