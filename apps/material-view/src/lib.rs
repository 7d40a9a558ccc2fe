//! The view of a material: lit on a shape, or one of its maps. Bitmaps are shown as they are.

#![forbid(unsafe_code)]

mod lamp;

use werkbank_app::{
    Keys, Offer, PictureCommand, PictureView, Subject, View, Viewed, Workspace, chrome, offer,
    tip_with_key, toggle_button, wrap_offer,
};
use werkbank_graph::{Lens, Object};
use werkbank_gui::widgets::Icon;
use werkbank_gui::{Cut, Flags, Layout, ROW, Rect, Role};
use werkbank_texture::{Channel, Material, Showcase, ShowcaseShape};

const NEXT_MAP: &str = "view-next-map";
const LIGHT: &str = "view-lit";
/// The width of the list of looks.
const LIST: f64 = 92.0;

/// Adds its actions with their default keys, unless another app has done so.
pub fn bind_keys(keys: Keys) -> Keys {
    if keys.bindings().iter().any(|binding| binding.name == LIGHT) {
        return keys;
    }
    keys.bind(LIGHT, "Lit, flat or on a sphere", LIGHT, &["Alt+L"]).bind(
        NEXT_MAP,
        "Next map",
        NEXT_MAP,
        &["Alt+M"],
    )
}

/// What is shown of a material.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Look {
    /// Level, in the light.
    #[default]
    Flat,
    /// On a sphere, in the light.
    Sphere,
    /// One map as it is.
    Map(Channel),
}

impl Look {
    fn all() -> impl Iterator<Item = Self> {
        [Self::Flat, Self::Sphere].into_iter().chain(Channel::ALL.map(Self::Map))
    }

    /// Its button's label, what that does, and the action whose key leads there.
    fn words(self) -> (String, String, &'static str) {
        match self {
            Self::Flat => ("Lit".into(), "Shows the material flat, in the light".into(), LIGHT),
            Self::Sphere => ("Sphere".into(), "Shows the material on a sphere".into(), LIGHT),
            Self::Map(channel) => {
                let help = format!("Shows the material's {} map", channel.name());
                (chrome::title_of(channel.name()), help, NEXT_MAP)
            }
        }
    }
}

/// What the tools of a [`MaterialView`] send.
#[derive(Clone)]
pub enum Command {
    /// For the picture in it.
    Picture(PictureCommand),
    /// Shows this of the material.
    Show(Look),
    /// To the next map, and from the last to the lit picture.
    NextMap,
    /// To the flat, lit picture, and from there to the sphere.
    NextShape,
    /// The lamp's angle and elevation.
    Lamp([f32; 2]),
}

/// A view of materials, and of anything else that has a picture.
#[derive(Default)]
pub struct MaterialView {
    /// What shows the picture, and keeps the time.
    pub picture: PictureView,
    look: Look,
    showcase: Showcase,
}

impl MaterialView {
    fn lens(&self) -> Lens {
        let shape = match self.look {
            Look::Map(channel) => {
                return Lens::new(channel, move |it: &Material| it.map_or_default(channel));
            }
            Look::Sphere => ShowcaseShape::Sphere,
            Look::Flat if self.picture.is_tiled => ShowcaseShape::Tile,
            Look::Flat => ShowcaseShape::Plate,
        };
        let showcase = Showcase { shape, ..self.showcase };
        let settings = (shape, showcase.angle.to_bits(), showcase.elevation.to_bits());
        Lens::new(settings, move |it: &Material| it.lit(showcase))
    }

    fn show_list(&self, layout: &mut Layout<Command>, column: Rect, keys: &Keys) {
        let mut room = column.shrink(6.0, 6.0);
        let height = ((room.height() - 8.0) / Look::all().count() as f64).floor().min(ROW + 2.0);
        for look in Look::all() {
            let ((label, help, action), is_on) = (look.words(), look == self.look);
            let place = room.cut_top(height).shrink(0.0, 1.0);
            // Parameters have the names of the maps too, and a screen reader must tell them apart.
            let spoken = if action == NEXT_MAP { format!("{label} map") } else { label.clone() };
            (toggle_button(layout, &label, is_on).show(layout, place, Command::Show(look)))
                .label(Role::Button, spoken)
                .tooltip(tip_with_key(&help, keys, action))
                .flags_if(is_on, Flags::SELECTED);
            room.cut_top(if look == Look::Sphere { 8.0 } else { 0.0 });
        }
    }
}

fn cut_list(pane: &mut Rect) -> Rect {
    pane.cut_left(LIST.min(pane.width() * 0.3))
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
        let is_material = subject.object == Some(Material::TYPE);
        self.picture.lens = is_material.then(|| self.lens());
        let mut handles = subject.handles.to_vec();
        if is_material {
            let column = cut_list(&mut pane);
            layout.nest(Viewed::Own, |layout| self.show_list(layout, column, workspace.keys));
            // On the sphere, places of the maps are not where the handles would stand.
            handles.retain(|_| self.look != Look::Sphere);
        }
        let of_lamp = handles.len();
        let is_lit = is_material && !matches!(self.look, Look::Map(_));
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
        if self.picture.lens.is_some() {
            cut_list(&mut pane);
        }
        pane
    }

    fn update(&mut self, command: Command) {
        match (command, self.look) {
            (Command::Picture(command), _) => self.picture.update(command),
            (Command::Show(look), _) => self.look = look,
            (Command::NextMap, Look::Map(channel)) => {
                self.look =
                    Channel::ALL.get(channel as usize + 1).map_or(Look::Flat, |&it| Look::Map(it));
            }
            (Command::NextMap, _) => self.look = Look::Map(Channel::Color),
            (Command::NextShape, Look::Flat) => self.look = Look::Sphere,
            (Command::NextShape, _) => self.look = Look::Flat,
            (Command::Lamp([angle, elevation]), _) => {
                self.showcase = Showcase { angle, elevation, ..self.showcase }
            }
        }
    }

    fn command(action: &str) -> Option<Command> {
        match action {
            NEXT_MAP => Some(Command::NextMap),
            LIGHT => Some(Command::NextShape),
            _ => PictureView::command(action).map(Command::Picture),
        }
    }

    fn status(&self) -> String {
        self.picture.status()
    }

    fn offers(&self, keys: &Keys) -> Vec<Offer<Command>> {
        let mut offers = self
            .picture
            .offers(keys)
            .into_iter()
            .map(|it| wrap_offer(it, Command::Picture))
            .collect::<Vec<_>>();
        if self.picture.lens.is_some() {
            offers.extend(Look::all().map(|look| {
                let (label, help, _) = look.words();
                let title = format!("View {}", label.to_lowercase());
                offer(Icon::Eye, &title, &help, "view", Command::Show(look))
            }));
            let Showcase { angle, elevation, .. } = Showcase::default();
            let reset = Command::Lamp([angle, elevation]);
            offers.push(offer(Icon::Reset, "Reset the light", "Puts the lamp back", "view", reset));
        }
        offers
    }
}
