//! The view of a material: in space, as a lit picture, or one of its maps. Bitmaps are shown as
//! they are.

#![forbid(unsafe_code)]

mod lamp;
mod list;
mod room;

use werkbank_app::{
    Keys, Offer, PictureCommand, PictureView, Subject, View, Viewed, Workspace, offer, wrap_offer,
};
use werkbank_graph::{Lens, Object};
use werkbank_gui::widgets::Icon;
use werkbank_gui::{Cut, Layout, Rect};
use werkbank_staging::Shape;
use werkbank_texture::{Channel, Material, Showcase, ShowcaseShape};

pub use self::list::Look;
pub use self::room::Command as RoomCommand;
use self::room::Room;
use self::room::controls::{LOOKS, RELIEF};

const NEXT_MAP: &str = "view-next-map";
const NEXT_SHAPE: &str = "view-lit";

/// Adds its actions with their default keys, unless another app has done so.
pub fn bind_keys(keys: Keys) -> Keys {
    if keys.bindings().iter().any(|binding| binding.name == NEXT_SHAPE) {
        return keys;
    }
    let keys = keys.bind(NEXT_SHAPE, "Next shape", NEXT_SHAPE, &["Alt+L"]);
    RELIEF.bind(keys.bind(NEXT_MAP, "Next map", NEXT_MAP, &["Alt+M"]))
}

/// What the tools of a [`MaterialView`] send.
#[derive(Clone)]
pub enum Command {
    /// For the picture in it.
    Picture(PictureCommand),
    /// For the view in space.
    Room(RoomCommand),
    /// Shows this of the material.
    Show(Look),
    /// To the next map, and from the last into space.
    NextMap,
    /// To the next shape, from the last to the flat picture, and from there to the first.
    NextShape,
    /// The angle and elevation of the flat picture's lamp.
    Lamp([f32; 2]),
}

/// A view of materials, and of anything else that has a picture.
#[derive(Default)]
pub struct MaterialView {
    /// What shows flat pictures, and keeps the time.
    pub picture: PictureView,
    room: Room,
    /// The flat picture or the map that is shown in place of the room.
    flat: Option<Look>,
    showcase: Showcase,
    has_material: bool,
}

impl MaterialView {
    fn look(&self) -> Look {
        let setup = self.room.setup;
        self.flat.unwrap_or(setup.mesh.map_or(Look::On(setup.shape), |_| Look::OnMesh))
    }

    fn is_in_space(&self) -> bool {
        self.has_material && self.flat.is_none()
    }

    fn lens(&self) -> Lens {
        if let Look::Map(channel) = self.look() {
            return Lens::new(channel, move |it: &Material| it.map_or_default(channel));
        }
        let shape = if self.picture.is_tiled { ShowcaseShape::Tile } else { ShowcaseShape::Plate };
        let showcase = Showcase { shape, ..self.showcase };
        let settings = (shape, showcase.angle.to_bits(), showcase.elevation.to_bits());
        Lens::new(settings, move |it: &Material| it.lit(showcase))
    }

    fn show_room(
        &mut self,
        layout: &mut Layout<Command>,
        (mut pane, subject): (Rect, Subject),
        workspace: &mut Workspace,
    ) {
        let (clock, target) = (&mut self.picture, subject.target);
        layout.nest(Command::Picture, |it| clock.keep_time(it, &mut pane, &target, workspace));
        let state = (layout.is_dragging() || clock.is_playing(), clock.is_tiled);
        layout.nest(Command::Room, |it| self.room.layout(it, (pane, target), state, workspace));
    }

    fn show(&mut self, look: Look) {
        self.flat = matches!(look, Look::Flat | Look::Map(_)).then_some(look);
        if let Look::On(shape) = look {
            self.room.update(RoomCommand::Shape(shape));
        }
    }
}

/// Whether it is about the pixels of a flat picture.
fn inspects(command: PictureCommand) -> bool {
    use PictureCommand::*;
    matches!(
        command,
        Channel(Some(_)) | ToggleProbe | ToggleHistogram | ToggleComparison | TogglePin
    )
}

impl View for MaterialView {
    type Command = Command;

    fn layout(
        &mut self,
        layout: &mut Layout<Viewed<Command>>,
        (mut pane, tools): (Rect, Rect),
        subject: Subject,
        workspace: &mut Workspace,
    ) {
        self.has_material = subject.object == Some(Material::TYPE);
        self.picture.lens = self.has_material.then(|| self.lens());
        if self.has_material {
            let (column, shown) = (list::cut(&mut pane), (self.look(), self.room.setup.mesh));
            layout.nest(Viewed::Own, |layout| list::show(layout, column, shown, workspace));
        }
        if self.is_in_space() {
            return layout.nest(Viewed::Own, |it| self.show_room(it, (pane, subject), workspace));
        }
        let (mut handles, of_lamp) = (subject.handles.to_vec(), subject.handles.len());
        let is_lit = self.has_material && self.look() == Look::Flat;
        handles.extend(is_lit.then(|| lamp::handle(self.showcase)));
        let send = move |viewed| match viewed {
            Viewed::Dragged((at, edit)) if at == of_lamp => {
                Viewed::Own(Command::Lamp(lamp::standing_at(edit.value[0], edit.value[1])))
            }
            other => Viewed::map(other, Command::Picture),
        };
        let subject = Subject { handles: &handles, ..subject };
        layout.nest(send, |layout| self.picture.layout(layout, (pane, tools), subject, workspace));
    }

    fn picture_room(&self, mut pane: Rect) -> Rect {
        if self.has_material {
            list::cut(&mut pane);
        }
        pane.cut_top(if self.is_in_space() { 32.0 } else { 0.0 });
        pane
    }

    fn update(&mut self, command: Command) {
        match (command, self.look()) {
            (Command::Picture(command), _) => {
                if self.is_in_space() && inspects(command) {
                    self.show(Look::Flat);
                }
                self.picture.update(command);
            }
            (Command::Room(RoomCommand::ToggleTiling), _) => self.picture.is_tiled ^= true,
            (Command::Room(command), _) => {
                self.flat = None;
                self.room.update(command);
            }
            (Command::Show(look), _) => self.show(look),
            (Command::NextMap, Look::Map(channel)) => {
                self.flat = Channel::ALL.get(channel as usize + 1).map(|&it| Look::Map(it));
            }
            (Command::NextMap, _) => self.show(Look::Map(Channel::Color)),
            (Command::NextShape, Look::On(shape)) => {
                self.show(
                    Shape::ALL.get(shape as usize + 1).map_or(Look::Flat, |&it| Look::On(it)),
                );
            }
            (Command::NextShape, Look::OnMesh) => self.show(Look::Flat),
            (Command::NextShape, Look::Flat) => self.show(Look::On(Shape::Sphere)),
            (Command::NextShape, Look::Map(_)) => self.flat = None,
            (Command::Lamp([angle, elevation]), _) => {
                self.showcase = Showcase { angle, elevation, ..self.showcase }
            }
        }
    }

    fn command(action: &str) -> Option<Command> {
        match action {
            NEXT_MAP => Some(Command::NextMap),
            NEXT_SHAPE => Some(Command::NextShape),
            _ if action == RELIEF.action => Some(Command::Room(RoomCommand::ToggleRelief)),
            _ => PictureView::command(action).map(Command::Picture),
        }
    }

    fn status(&self) -> String {
        if self.is_in_space() { self.room.status() } else { self.picture.status() }
    }

    fn offers(&self, keys: &Keys) -> Vec<Offer<Command>> {
        let of_picture = self.picture.offers(keys).into_iter();
        let mut offers = Vec::from_iter(of_picture.map(|it| wrap_offer(it, Command::Picture)));
        if !self.has_material {
            return offers;
        }
        offers.extend(Look::all().filter(|&it| it != Look::OnMesh).map(|look| {
            let [label, _, help] = look.words();
            let title = format!("View {}", label.to_lowercase());
            offer(Icon::Eye, &title, &help, "view", Command::Show(look))
        }));
        offers.extend(LOOKS.map(|look| {
            let (title, help) = (format!("Environment: {}", look.name()), "Lights the material");
            offer(Icon::Eye, &title, help, "view", Command::Room(RoomCommand::Look(look)))
        }));
        let relief = (Command::Room(RoomCommand::ToggleRelief), Some(!self.room.setup.is_level));
        offers.push(RELIEF.offer(Icon::Eye, relief, keys));
        let Showcase { angle, elevation, .. } = Showcase::default();
        let reset = match self.flat {
            Some(_) => Command::Lamp([angle, elevation]),
            None => Command::Room(RoomCommand::Turn(0.0)),
        };
        offers.push(offer(Icon::Reset, "Reset the light", "Puts the light back", "view", reset));
        offers
    }
}
