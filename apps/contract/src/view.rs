//! The large view of an object.

use werkbank_graph::Target;
use werkbank_gui::widgets::{self, Button, Emphasis, Icon};
use werkbank_gui::{Cut, Flags, Image, Layout, Movement, Rect, Role, Vec2};

use crate::handles::{self, Draggable, Dragged};
use crate::{Frame, Latest, Offer, Shown, Workspace, chrome, offer};

/// What is assumed until the first picture tells.
const USUAL_SIZE: [u32; 2] = [1024, 1024];

/// The buttons for what a picture shows, with their tooltips. The first is all of it.
const CHANNELS: [(&str, &str); 5] = [
    ("RGB", "Shows all channels"),
    ("R", "Shows red alone"),
    ("G", "Shows green alone"),
    ("B", "Shows blue alone"),
    ("A", "Shows alpha alone"),
];

const TILE: (&str, &str) = ("Tile", "Shows it three by three, to check the seams");

/// What the handlers of a [`View`] send.
#[derive(Clone)]
pub enum Viewed<C> {
    /// For the view itself.
    Own(C),
    /// For the editor.
    Dragged(Dragged),
}

/// An app's way to show the objects of its graphs.
pub trait View: Default + 'static {
    /// What its handlers send.
    type Command: Clone + 'static;

    /// Shows a target, with those of the handles that it can place, in the first of `rooms`. It may
    /// cut tools off the right of the second, in its title bar.
    fn layout(
        &mut self,
        layout: &mut Layout<Viewed<Self::Command>>,
        rooms: (Rect, Rect),
        subject: (Target, &[Draggable]),
        workspace: &mut Workspace,
    );

    /// Acts on a command.
    fn update(&mut self, command: Self::Command);

    /// A few words about the object, for the bottom line.
    fn status(&self) -> String;

    /// All that its tools can do, for the host's search.
    fn offers(&self) -> Vec<Offer<Self::Command>>;
}

/// A picture to pan and zoom, alone or tiled. One unit is one of its pixels.
#[derive(Default)]
pub struct PictureView {
    is_tiled: bool,
    /// The one channel that it shows as grey, from 0 for red.
    channel: Option<usize>,
    grey: Latest<(Image, usize), Image>,
    size: Option<[u32; 2]>,
    /// What it shows while its target has a problem, in place of the last picture that it got.
    pub stand_in: Option<Image>,
}

/// What the buttons of a [`PictureView`] send.
#[derive(Clone)]
pub enum PictureCommand {
    /// Between one copy and nine.
    ToggleTiling,
    /// Shows one channel, from 0 for red, or all.
    Channel(Option<usize>),
}

impl PictureView {
    fn show_tools(&self, layout: &mut Layout<PictureCommand>, tools: &mut Rect) {
        let theme = layout.theme();
        let mut toggle = |tools: &mut Rect, (label, tip): (&str, &str), is_on, command| {
            let (emphasis, color) =
                if is_on { (Emphasis::Normal, theme.text) } else { (Emphasis::Quiet, theme.muted) };
            let button = Button::new(label).small().emphasis(emphasis).color(color);
            let place = tools.cut_right(button.width(layout) - 4.0);
            button.show(layout, place, command).tooltip(tip).flags_if(is_on, Flags::SELECTED);
        };
        toggle(tools, TILE, self.is_tiled, PictureCommand::ToggleTiling);
        let choices = CHANNELS.into_iter().enumerate().map(|(at, it)| (at.checked_sub(1), it));
        if tools.width() >= 150.0 {
            for (channel, words) in choices.rev() {
                toggle(tools, words, channel == self.channel, PictureCommand::Channel(channel));
            }
            return;
        }
        let entry = |(channel, (label, _)): (Option<usize>, (&str, &str))| {
            widgets::MenuEntry::new(label, PictureCommand::Channel(channel))
                .checked(channel == self.channel)
        };
        let (label, _) = CHANNELS[self.channel.map_or(0, |channel| channel + 1)];
        chrome::tool_menu(layout, tools, label, || choices.map(entry).collect());
    }

    /// The chosen channel of a picture as grey, once that is ready.
    fn channel_of(&mut self, shown: &Shown, workspace: &Workspace) -> Option<Image> {
        let (channel, image, pixels) = (self.channel?, shown.image.clone()?, shown.pixels.clone()?);
        let (width, height) = (image.width(), image.height());
        let grey = self.grey.ask(workspace.background, (image, channel), move || {
            let grey = |pixel: &[u8; 4]| [pixel[channel], pixel[channel], pixel[channel], 255];
            let greys: Vec<u8> = pixels.as_chunks().0.iter().flat_map(grey).collect();
            Image::from_rgba8(width, height, &greys)
        });
        grey.as_deref().cloned()
    }
}

impl View for PictureView {
    type Command = PictureCommand;

    fn layout(
        &mut self,
        layout: &mut Layout<Viewed<PictureCommand>>,
        (pane, mut tools): (Rect, Rect),
        (target, handles): (Target, &[Draggable]),
        workspace: &mut Workspace,
    ) {
        let theme = layout.theme();
        let space = layout.id("bitmap");
        chrome::zoom_button(layout, &mut tools, "View zoom", space);
        layout.nest(Viewed::Own, |layout| self.show_tools(layout, &mut tools));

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
            let stand_in = stand_in.or_else(|| self.channel_of(&shown, workspace));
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
            layout.nest(Viewed::Dragged, |it| handles::show(it, space, bounds.size(), handles));
        });
    }

    fn update(&mut self, command: PictureCommand) {
        match command {
            PictureCommand::ToggleTiling => self.is_tiled = !self.is_tiled,
            PictureCommand::Channel(channel) => self.channel = channel,
        }
    }

    fn status(&self) -> String {
        self.size.map(|[width, height]| format!("{width} × {height}")).unwrap_or_default()
    }

    fn offers(&self) -> Vec<Offer<PictureCommand>> {
        let of_view = |title: &str, help, command| offer(Icon::Eye, title, help, "view", command);
        let tile = match self.is_tiled {
            true => of_view("Tile off", "Shows one copy again", PictureCommand::ToggleTiling),
            false => of_view(TILE.0, TILE.1, PictureCommand::ToggleTiling),
        };
        let channels = CHANNELS.into_iter().enumerate().map(|(at, (label, help))| {
            of_view(&format!("Channel {label}"), help, PictureCommand::Channel(at.checked_sub(1)))
        });
        [tile].into_iter().chain(channels).collect()
    }
}
