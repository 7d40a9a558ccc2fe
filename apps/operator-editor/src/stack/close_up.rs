//! The box from very near: its picture, its help, and all its parameters to edit.

use werkbank_app::fields::Rows;
use werkbank_app::{Frame, Workspace, chrome, handles};
use werkbank_graph::{Node, ParameterType};
use werkbank_gui::{Cut, Layout, Placement, Rect, Size, TextStyle};

use super::Scene;
use super::arrangement::{BOX_HEIGHT, Cell, Part};
use crate::action::Action;
use crate::controls;

/// Between these zooms the parameters take the place of the usual face.
pub(super) const FROM: f64 = 2.4;
pub(super) const FULLY: f64 = 3.0;
/// The widths of a face, in the units of the stack. It takes what the window has room for.
const WIDEST: f64 = 220.0;
const NARROWEST: f64 = 90.0;

// These are in the units of the controls.
const MARGIN: f64 = 16.0;
const ROW_PITCH: f64 = 32.0;
const ROWS_WIDTH: f64 = 340.0;
const TITLE_HEIGHT: f64 = 28.0;
/// The title and two lines of help.
const WORDS_HEIGHT: f64 = 68.0;
const SMALL_PICTURE: f64 = 84.0;
const LARGE_PICTURE: f64 = 170.0;

/// What the window shows of the stack's width.
#[derive(Clone, Copy)]
pub(super) struct InSight {
    middle: f64,
    width: f64,
}

/// `visible` is the part of `extent` that is laid out, for a window that is `pane` wide.
pub(super) fn in_sight(
    layout: &mut Layout<Action>,
    pane: f64,
    visible: Rect,
    extent: Rect,
) -> InSight {
    // That zoom is rounded down, by up to a tenth.
    let width = pane / handles::stepped_zoom(layout) / 1.05;
    // What is laid out is half as wide again as the view, unless the stacks end before that.
    let middle = match (visible.x0 > extent.x0, visible.x1 < extent.x1) {
        (true, false) => visible.x0 + 0.75 * width,
        (false, true) => visible.x1 - 0.75 * width,
        _ => visible.center().x,
    };
    InSight { middle, width: 0.94 * width }
}

/// About the height of the rows of an operator's parameters.
fn height_of_rows(node: &Node) -> f64 {
    let of_link = node.interface.as_ref().map_or(4, |it| {
        it.parameters.len()
            + usize::from(!it.variants.is_empty())
            + usize::from(!it.marks.is_empty())
    });
    let rows = node.parameters().map(|(parameter, setting)| match parameter.value_type {
        ParameterType::Overrides => of_link as f64,
        ParameterType::Curve => 4.0,
        ParameterType::Gradient | ParameterType::Code | ParameterType::Text => 3.0,
        ParameterType::Marking => 2.0,
        _ if setting.is_animated() => 2.0,
        _ => 1.0,
    });
    ROW_PITCH * rows.sum::<f64>()
}

/// Where the title and the help go.
#[derive(Clone, Copy)]
enum Words {
    /// Over the rows, with a picture at the left that is as high as both.
    OverRows,
    /// Under the picture, which leaves the whole height to many rows.
    UnderPicture,
    /// Beside a small picture, over rows that take the whole of a narrow face.
    BesidePicture,
}

impl Words {
    /// The least room for everything, with rows of this height.
    fn needs(self, rows: f64) -> Size {
        let (width, height) = match self {
            Self::OverRows => {
                (LARGE_PICTURE + MARGIN + ROWS_WIDTH, (WORDS_HEIGHT + rows).max(LARGE_PICTURE))
            }
            Self::UnderPicture => {
                (LARGE_PICTURE + MARGIN + ROWS_WIDTH, rows.max(LARGE_PICTURE + WORDS_HEIGHT))
            }
            Self::BesidePicture => (ROWS_WIDTH, SMALL_PICTURE + MARGIN + rows),
        };
        Size::new(width + 2.0 * MARGIN, height + 2.0 * MARGIN)
    }

    /// The places of the picture and of the words. What is left of `room` is for the rows.
    fn cut(self, room: &mut Rect) -> [Rect; 2] {
        let widest = (room.width() - ROWS_WIDTH - MARGIN).min(0.4 * room.width());
        match self {
            Self::OverRows => {
                let side = widest.min(room.height());
                let picture = room.cut_left(side + MARGIN).cut_left(side).cut_top(side);
                [picture, room.cut_top(WORDS_HEIGHT)]
            }
            Self::UnderPicture => {
                let side = widest.min(room.height() - WORDS_HEIGHT);
                let mut column = room.cut_left(side + MARGIN).cut_left(side);
                [column.cut_top(side + 6.0).cut_top(side), column]
            }
            Self::BesidePicture => {
                let mut top = room.cut_top(SMALL_PICTURE + MARGIN).cut_top(SMALL_PICTURE);
                [top.cut_left(SMALL_PICTURE + MARGIN).cut_left(SMALL_PICTURE), top]
            }
        }
    }
}

/// On a box that is wider than its face, that slides towards the middle of the window.
pub(super) fn show(
    layout: &mut Layout<Action>,
    scene: &Scene,
    (cell, bounds): (&Cell, Rect),
    in_sight: InSight,
    workspace: &mut Workspace,
) {
    let Part::Box(wire) = cell.part else { return };
    let (model, node) = (scene.model, &scene.model.graph[wire.node]);
    let width = in_sight.width.clamp(NARROWEST, WIDEST).min(bounds.width());
    let rows = height_of_rows(node);
    let scale = |words: Words, width: f64| {
        let needs = words.needs(rows);
        (width / needs.width).min((BOX_HEIGHT - 2.0) / needs.height)
    };
    // Of those that make the controls about equally large, the first has the largest picture.
    let larger = |a, b| if scale(b, width) > 1.1 * scale(a, width) { b } else { a };
    let words = larger(larger(Words::OverRows, Words::UnderPicture), Words::BesidePicture);

    let left = (in_sight.middle - width / 2.0).min(bounds.x1 - width).max(bounds.x0);
    let left = bounds.x0 + layout.transition((scene.key(cell), "face"), left - bounds.x0);
    let width = layout.transition((scene.key(cell), "face width"), width);
    let face = Rect::new(left, bounds.y1 - BOX_HEIGHT + 2.0, left + width, bounds.y1);
    let zoom = scale(words, width);
    let placement = Placement { zoom, snapped: false, ..Placement::default() };
    layout.detail((scene.key(cell), "close"), FROM, FULLY, |layout| {
        layout.placed("face", face, placement, |layout| {
            let mut room = (face.size() / zoom).to_rect().shrink(MARGIN, MARGIN);
            let [square, heading] = words.cut(&mut room);
            let (item, target) = (layout.add("picture", square).watch(), model.target_of(wire));
            let picture =
                workspace.pictures.show(item.id(), target, Frame::Thumbnail, square.width());
            item.paint(move |it| chrome::paint_thumbnail(it, &picture, it.bounds, 8.0, 1.0));
            // There is room for one sentence. The parameter window has the rest.
            let help =
                node.declaration.as_ref().and_then(|it| it.help.split_inclusive(". ").next());
            let help = chrome::prose(help.unwrap_or_default());
            let (title, help) =
                (node.title().to_owned(), node.comment.as_deref().map_or(help, Into::into));
            layout.add("heading", heading).paint(move |painter| {
                let (mut room, theme) = (painter.bounds, painter.theme);
                let style = TextStyle::bold(theme.text).size(20.0);
                painter.label(&title, room.cut_top(TITLE_HEIGHT), style);
                painter.paragraph(&help, room, TextStyle::body(theme.muted).size(12.0));
            });
            controls::show_parameters(layout, &mut Rows { room }, model, wire.node);
        });
    });
}
