//! The large view of an object.

use werkbank_graph::Target;
use werkbank_gui::widgets::{self, Button, Emphasis};
use werkbank_gui::{Cut, Image, Layout, Movement, Rect, Role, Vec2};

use crate::{Frame, Workspace, chrome};

/// What is assumed until the first picture tells.
const USUAL_SIZE: [u32; 2] = [1024, 1024];

/// An app's way to show the objects of its graphs.
pub trait View: Default + 'static {
    /// What its handlers send.
    type Command: Clone + 'static;

    /// Shows `target` in `bounds`. It may cut tools off the right of `tools`, in its title bar.
    fn layout(
        &mut self,
        layout: &mut Layout<Self::Command>,
        rooms: (Rect, Rect),
        target: Target,
        workspace: &mut Workspace,
    );

    /// Acts on a command.
    fn update(&mut self, command: Self::Command);

    /// A few words about the object, for the bottom line.
    fn status(&self) -> String;
}

/// A picture to pan and zoom, alone or tiled. One unit is one of its pixels.
#[derive(Default)]
pub struct PictureView {
    is_tiled: bool,
    size: Option<[u32; 2]>,
    /// What it shows while its target has a problem, in place of the last picture that it got.
    pub stand_in: Option<Image>,
}

/// What the button of a [`PictureView`] sends.
#[derive(Clone)]
pub struct ToggleTiling;

impl View for PictureView {
    type Command = ToggleTiling;

    fn layout(
        &mut self,
        layout: &mut Layout<ToggleTiling>,
        (pane, mut tools): (Rect, Rect),
        target: Target,
        workspace: &mut Workspace,
    ) {
        let theme = layout.theme();
        let space = layout.id("bitmap");
        chrome::zoom_button(layout, &mut tools, "View zoom", space);
        let (emphasis, color) = if self.is_tiled {
            (Emphasis::Normal, theme.accent)
        } else {
            (Emphasis::Quiet, theme.muted)
        };
        (Button::new("Tile").small().emphasis(emphasis).color(color))
            .show(layout, tools.cut_right(44.0), ToggleTiling)
            .tooltip("Shows it three by three, to check the seams");

        let known = workspace.pictures.peek(&target, Frame::View);
        self.size = known.natural_size.filter(|&size| size != [0, 0]);
        let [width, height] = self.size.unwrap_or(USUAL_SIZE).map(f64::from);
        let copies = if self.is_tiled { 3_u8 } else { 1 };
        let longer = width.max(height);
        // At rest it is computed finer than the screen, so that it looks as its export will.
        let side = longer * if layout.is_dragging() { 1.0 } else { 2.0 };
        let movement =
            Movement::PICTURE.zoom_limits(0.004, 512.0).padding(longer * f64::from(copies) / 30.0);
        let bounds = Rect::new(0.0, 0.0, width, height);
        layout.movable("bitmap", pane, movement, |layout| {
            let item = layout.add("picture", bounds.scale_from_origin(copies.into()));
            let shown = workspace.pictures.show(item.id(), target, Frame::View, side);
            let stand_in = self.stand_in.clone().filter(|_| shown.problem.is_some());
            item.label(Role::Image, "Picture").watch().paint(move |painter| {
                let Some(image) = stand_in.as_ref().or(shown.image.as_ref()) else { return };
                widgets::paint_checkers(painter, painter.bounds, longer * f64::from(copies) / 32.0);
                for (x, y) in (0..copies).flat_map(|y| (0..copies).map(move |x| (x, y))) {
                    let offset = Vec2::new(f64::from(x) * width, f64::from(y) * height);
                    painter.cover(image, bounds + offset, 0.0, 1.0);
                }
                if shown.problem.is_some() {
                    painter.rect(painter.bounds, theme.canvas.with_alpha(0.75));
                }
            });
        });
    }

    fn update(&mut self, ToggleTiling: ToggleTiling) {
        self.is_tiled = !self.is_tiled;
    }

    fn status(&self) -> String {
        self.size.map(|[width, height]| format!("{width} × {height}")).unwrap_or_default()
    }
}
