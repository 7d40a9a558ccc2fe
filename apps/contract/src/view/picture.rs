//! The view of anything that has a picture.

use werkbank_graph::{Lens, Size, Target};
use werkbank_gui::widgets::{self, Edge};
use werkbank_gui::{Cut, Flags, Id, Image, Layout, Movement, Rect, Role};

use super::clock::Clock;
use super::compare::Comparison;
use super::histogram::Histograms;
use super::layers::Layers;
use super::probe::Probe;
use super::tools::{self, CHANNELS, COMPARE, HISTOGRAM, PIN, PROBE, TILE, Tool};
use super::{Subject, View, Viewed};
use crate::handles;
use crate::{Frame, Keys, Latest, Offer, Shown, Workspace, chrome};

/// What is assumed until the first picture tells.
const USUAL_SIZE: [u32; 2] = [1024, 1024];
/// The width of the column for the probe and the histogram.
const INSPECTOR: f64 = 188.0;
/// A larger picture is counted at this size.
const LARGEST_HISTOGRAM: Size = Size::AtMost([4096; 2]);

/// A picture to pan and zoom, alone or tiled. One unit is one of its pixels.
#[derive(Default)]
pub struct PictureView {
    /// Whether it shows nine copies.
    pub is_tiled: bool,
    /// How it looks at objects, unless by their own pictures.
    pub lens: Option<Lens>,
    /// What it shows while its target has a problem, in place of the last picture that it got.
    pub stand_in: Option<Image>,
    /// The one channel that it shows as grey, from 0 for red.
    channel: Option<usize>,
    /// That channel of the picture, and of the one before it.
    greys: [Latest<(Image, usize), Image>; 2],
    size: Option<[u32; 2]>,
    /// Whether the object is known to have nothing but its picture.
    lacks_values: bool,
    probe: Option<Probe>,
    histograms: Option<Histograms>,
    comparison: Option<Comparison>,
    /// Only for an animated document.
    clock: Option<Clock>,
}

/// What the tools of a [`PictureView`] send.
#[derive(Clone, Copy)]
pub enum PictureCommand {
    /// Between one copy and nine.
    ToggleTiling,
    /// Shows one channel, from 0 for red, or all.
    Channel(Option<usize>),
    /// Shows or hides the values under the pointer.
    ToggleProbe,
    /// The pointer is at these fractions of the picture's width and height.
    Point([f64; 2]),
    /// Shows or hides the histogram.
    ToggleHistogram,
    /// Shows or hides the picture before.
    ToggleComparison,
    /// Makes the present picture the one before, or lets that go.
    TogglePin,
    /// Gives the picture before this share of the width.
    Split(f64),
    /// Goes to a moment, in seconds.
    Time(f64),
    /// Sets the seconds after which playing starts again.
    Length(f64),
    /// Starts or stops the clock.
    TogglePlaying,
    /// The running clock is due for a layout.
    NextFrame,
}

fn toggle<T: Default>(tool: &mut Option<T>) {
    *tool = tool.is_none().then(T::default);
}

impl PictureView {
    /// Sets the moment at which `target` is shown. For an animated document, it cuts the bar of
    /// its clock off the bottom of `pane`.
    pub fn keep_time(
        &mut self,
        layout: &mut Layout<PictureCommand>,
        pane: &mut Rect,
        target: &Target,
        workspace: &mut Workspace,
    ) {
        let is_animated = workspace.pictures.peek(target, Frame::View).is_animated;
        self.clock = is_animated.then(|| self.clock.take().unwrap_or_default());
        self.clock.iter_mut().for_each(|clock| clock.follow(layout.now()));
        let time = self.clock.as_ref().map_or(0.0, |clock| clock.time as f32);
        workspace.pictures.set_time(target.document, time);
        self.clock.iter().for_each(|clock| clock.show(layout, pane, workspace.keys));
    }

    /// Whether its clock runs.
    pub fn is_playing(&self) -> bool {
        self.clock.as_ref().is_some_and(|it| it.is_playing)
    }

    /// Whether a tool is on, if it is of use now.
    fn state_of(&self, tool: Tool) -> Option<bool> {
        match tool.command {
            PictureCommand::Channel(channel) => Some(channel == self.channel),
            PictureCommand::ToggleProbe => (!self.lacks_values).then_some(self.probe.is_some()),
            PictureCommand::ToggleHistogram => {
                (!self.lacks_values).then_some(self.histograms.is_some())
            }
            PictureCommand::ToggleComparison => Some(self.comparison.is_some()),
            PictureCommand::TogglePin => {
                Some(self.comparison.as_ref().is_some_and(|it| it.pinned.is_some()))
            }
            PictureCommand::TogglePlaying => self.clock.as_ref().map(|clock| clock.is_playing),
            _ => Some(self.is_tiled),
        }
    }

    fn show_tools(&self, layout: &mut Layout<PictureCommand>, room: &mut Rect, keys: &Keys) {
        let states = |tools: &[Tool]| {
            Vec::from_iter(tools.iter().filter_map(|&it| Some((it, self.state_of(it)?))))
        };
        let channel = CHANNELS[self.channel.map_or(0, |channel| channel + 1)].label;
        tools::show_group(layout, room, TILE.label, &states(&[TILE]), keys);
        tools::show_group(layout, room, channel, &states(&CHANNELS), keys);
        room.cut_right(8.0);
        let inspecting = states(&[PROBE, HISTOGRAM, COMPARE, PIN]);
        tools::show_group(layout, room, "Inspect", &inspecting, keys);
    }

    /// The picture, or its chosen channel as grey once that is ready.
    fn image_of(&mut self, side: usize, shown: &Shown, workspace: &Workspace) -> Option<Image> {
        let image = shown.image.clone()?;
        let Some((channel, pixels)) = self.channel.zip(shown.pixels.clone()) else {
            return Some(image);
        };
        let (width, height, question) = (image.width(), image.height(), (image.clone(), channel));
        let grey = self.greys[side].ask(workspace.background, question, move || {
            let grey = |pixel: &[u8; 4]| [pixel[channel], pixel[channel], pixel[channel], 255];
            let greys: Vec<u8> = pixels.as_chunks().0.iter().flat_map(grey).collect();
            Image::from_rgba8(width, height, &greys)
        });
        Some(grey.as_deref().cloned().unwrap_or(image))
    }

    /// Cuts the column of the probe and the histogram off the right of `pane`.
    fn show_inspector(
        &mut self,
        layout: &mut Layout<PictureCommand>,
        pane: &mut Rect,
        shown: &Shown,
        workspace: &Workspace,
    ) {
        if self.lacks_values || (self.probe.is_none() && self.histograms.is_none()) {
            return;
        }
        let column = pane.cut_right(INSPECTOR.min(pane.width() * 0.6));
        widgets::panel(layout, "inspector", column, Edge::Left);
        let object = shown.object.as_ref().filter(|_| shown.problem.is_none());
        let (Some((object, size)), mut room) = (object.zip(self.size), column.shrink(10.0, 6.0))
        else {
            return;
        };
        if let Some(probe) = &mut self.probe {
            probe.show(layout, &mut room, (object, size), workspace);
            room.cut_top(6.0);
        }
        if let Some(histograms) = &mut self.histograms {
            // During a drag it counts the pixels on screen, which are there already.
            let on_screen = shown.image.as_ref().filter(|_| layout.is_dragging());
            let size =
                on_screen.map_or(LARGEST_HISTOGRAM.resolve(size), |it| [it.width(), it.height()]);
            histograms.show(layout, room, (object, size), workspace);
        }
    }

    fn show_picture(
        &mut self,
        layout: &mut Layout<Viewed<PictureCommand>>,
        (space, tile): (Id, Rect),
        subject: Subject,
        workspace: &mut Workspace,
    ) {
        let copies = if self.is_tiled { 3_u8 } else { 1 };
        let whole = tile.scale_from_origin(copies.into());
        // At rest it is computed finer than the screen, so that it looks as its export will.
        let is_moving = layout.is_dragging() || self.is_playing();
        let side = tile.size().max_side() * if is_moving { 1.0 } else { 2.0 };
        let mut ask = |view: &mut Self, id, target, frame| {
            let shown =
                workspace.pictures.show_through(id, (target, view.lens.clone()), frame, side);
            (view.image_of(usize::from(frame == Frame::Before), &shown, workspace), shown.problem)
        };
        let (image, problem) = ask(self, layout.id("picture"), subject.target, Frame::View);
        if let Some(comparison) = &mut self.comparison
            && (comparison.wants_pin || (comparison.pinned.is_none() && subject.before.is_none()))
        {
            (comparison.pinned, comparison.wants_pin) = (image.clone(), false);
        }
        let before = self.comparison.as_ref().map(|it| (it.pinned.clone(), it.share));
        let before = before.and_then(|(pinned, share)| {
            let input = || {
                let id = layout.add("before", whole).watch().id();
                ask(self, id, subject.before?.0, Frame::Before).0
            };
            Some((pinned.or_else(input)?, share))
        });
        let probe = self.probe.as_ref().filter(|_| !self.lacks_values);
        let layers = Layers {
            image: self.stand_in.clone().filter(|_| problem.is_some()).or(image),
            before,
            probed: probe.zip(self.size).and_then(|(probe, size)| probe.pixel(size)),
            is_outdated: problem.is_some(),
        };
        let item = layout.add("picture", whole).label(Role::Image, "Picture").watch();
        item.paint(move |painter| layers.paint(painter, space, tile, copies));
        if probe.is_some() {
            item.flags(Flags::TRACK_POINTER).on_hover(move |reply| {
                let Some(at) = reply.pointer() else { return };
                let place =
                    [at.x / tile.width(), at.y / tile.height()].map(|it| it.rem_euclid(1.0));
                reply.send(Viewed::Own(PictureCommand::Point(place)));
            });
        }
        layout.nest(Viewed::Dragged, |it| handles::show(it, space, tile.size(), subject.handles));
    }
}

impl View for PictureView {
    type Command = PictureCommand;

    fn layout(
        &mut self,
        layout: &mut Layout<Viewed<PictureCommand>>,
        (mut pane, mut tools): (Rect, Rect),
        subject: Subject,
        workspace: &mut Workspace,
    ) {
        let known = workspace.pictures.peek(&subject.target, Frame::View);
        self.size = known.natural_size.filter(|&size| size != [0, 0]);
        self.lacks_values = known.object.as_ref().is_some_and(|it| it.values().is_none());

        let space = layout.id("bitmap");
        chrome::zoom_button(layout, &mut tools, "View zoom", space);
        layout.nest(Viewed::Own, |layout| {
            self.keep_time(layout, &mut pane, &subject.target, workspace);
            self.show_inspector(layout, &mut pane, &known, workspace);
        });
        let [width, height] = self.size.unwrap_or(USUAL_SIZE).map(f64::from);
        let padding = width.max(height) * if self.is_tiled { 3.0 } else { 1.0 } / 30.0;
        let movement = Movement::PICTURE.zoom_limits(0.004, 512.0).padding(padding);
        let input = subject.before.as_ref().map(|(_, name)| name.clone());
        layout.movable("bitmap", pane, movement, |layout| {
            let tile = Rect::new(0.0, 0.0, width, height);
            self.show_picture(layout, (space, tile), subject, workspace);
        });
        layout.nest(Viewed::Own, |layout| {
            self.show_tools(layout, &mut tools, workspace.keys);
            if let Some(comparison) = &self.comparison {
                let input = input.filter(|_| comparison.pinned.is_none());
                comparison.show(layout, pane, input.as_deref().unwrap_or("Pinned"));
            }
        });
    }

    fn update(&mut self, command: PictureCommand) {
        use PictureCommand::*;
        match (command, &mut self.comparison, &mut self.clock) {
            (ToggleTiling, ..) => self.is_tiled = !self.is_tiled,
            (Channel(channel), ..) => self.channel = channel,
            (ToggleProbe, ..) => toggle(&mut self.probe),
            (Point(place), ..) => self.probe.iter_mut().for_each(|it| it.place = Some(place)),
            (ToggleHistogram, ..) => toggle(&mut self.histograms),
            (ToggleComparison, comparison, _) => toggle(comparison),
            (TogglePin, comparison @ Some(Comparison { pinned: Some(_), .. }), _) => {
                *comparison = None
            }
            (TogglePin, comparison, _) => comparison.get_or_insert_default().wants_pin = true,
            (Split(share), Some(comparison), _) => comparison.share = share,
            (Time(time), _, Some(clock)) => (clock.time, clock.is_playing) = (time, false),
            (Length(length), _, Some(clock)) => clock.length = length,
            (TogglePlaying, _, Some(clock)) => clock.is_playing = !clock.is_playing,
            (Split(_) | Time(_) | Length(_) | TogglePlaying | NextFrame, ..) => {}
        }
    }

    fn command(action: &str) -> Option<PictureCommand> {
        tools::all().find(|tool| tool.action == action).map(|tool| tool.command)
    }

    fn status(&self) -> String {
        self.size.map(|[width, height]| format!("{width} × {height}")).unwrap_or_default()
    }

    fn offers(&self, keys: &Keys) -> Vec<Offer<PictureCommand>> {
        tools::all().filter_map(|tool| Some(tool.offer(self.state_of(tool)?, keys))).collect()
    }
}
