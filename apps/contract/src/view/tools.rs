//! The tools of a picture's view. Their buttons, keys and offers all come from the tables here.

use werkbank_gui::widgets::{Button, Emphasis, Icon, MenuEntry};
use werkbank_gui::{Cut, Flags, Layout, ROW, Rect};

use super::PictureCommand;
use crate::{Keys, Offer, chrome, offer};

/// Something that is on or off.
#[derive(Clone, Copy)]
pub(super) struct Tool {
    pub action: &'static str,
    pub label: &'static str,
    pub help: &'static str,
    key: &'static str,
    pub command: PictureCommand,
}

const fn tool(
    action: &'static str,
    (label, key): (&'static str, &'static str),
    help: &'static str,
    command: PictureCommand,
) -> Tool {
    Tool { action, label, help, key, command }
}

const fn channel(action: &'static str, names: (&'static str, &'static str), at: usize) -> Tool {
    let help = ["Shows red alone", "Shows green alone", "Shows blue alone", "Shows alpha alone"];
    tool(action, names, help[at], PictureCommand::Channel(Some(at)))
}

pub(super) const TILE: Tool = tool(
    "view-tile",
    ("Tile", "Alt+T"),
    "Shows it three by three, to check the seams",
    PictureCommand::ToggleTiling,
);

pub(super) const CHANNELS: [Tool; 5] = [
    tool("view-rgb", ("RGB", "Alt+0"), "Shows all channels", PictureCommand::Channel(None)),
    channel("view-red", ("R", "Alt+1"), 0),
    channel("view-green", ("G", "Alt+2"), 1),
    channel("view-blue", ("B", "Alt+3"), 2),
    channel("view-alpha", ("A", "Alt+4"), 3),
];

pub(super) const PROBE: Tool = tool(
    "view-probe",
    ("Probe", "Alt+I"),
    "Shows the exact values of the pixel under the pointer",
    PictureCommand::ToggleProbe,
);

pub(super) const HISTOGRAM: Tool = tool(
    "view-histogram",
    ("Histogram", "Alt+H"),
    "Shows how the values of each channel are spread",
    PictureCommand::ToggleHistogram,
);

pub(super) const COMPARE: Tool = tool(
    "view-compare",
    ("Compare", "Alt+C"),
    "Splits it into before and after: the operator's input, or the picture as it is now",
    PictureCommand::ToggleComparison,
);

pub(super) const PIN: Tool = tool(
    "view-pin",
    ("Pin", "Alt+P"),
    "Keeps the picture as it is now, to compare what follows with it",
    PictureCommand::TogglePin,
);

pub(super) const PLAY: Tool = tool(
    "view-play",
    ("Play", "Alt+K"),
    "Lets the time of an animated document run",
    PictureCommand::TogglePlaying,
);

pub(super) fn all() -> impl Iterator<Item = Tool> {
    [TILE, PROBE, HISTOGRAM, COMPARE, PIN, PLAY].into_iter().chain(CHANNELS)
}

/// Adds the actions of a picture's view with their default keys, unless another app has done so.
pub fn bind_view_keys(keys: Keys) -> Keys {
    if keys.bindings().iter().any(|binding| binding.name == TILE.action) {
        return keys;
    }
    all().fold(keys, |keys, it| keys.bind(it.action, it.title(), it.action, &[it.key]))
}

/// A tooltip that ends in the key of an action, if that has one.
pub fn tip_with_key(help: &str, keys: &Keys, action: &str) -> String {
    match keys.hint(action) {
        key if key.is_empty() => help.into(),
        key => format!("{help} ({key})"),
    }
}

/// A small button that is quiet while it is off.
pub fn toggle_button<C: 'static>(layout: &Layout<C>, label: &str, is_on: bool) -> Button {
    let theme = layout.theme();
    let (emphasis, color) =
        if is_on { (Emphasis::Normal, theme.text) } else { (Emphasis::Quiet, theme.muted) };
    Button::new(label).small().emphasis(emphasis).color(color)
}

impl Tool {
    fn title(self) -> &'static str {
        let channels = ["Channel R", "Channel G", "Channel B", "Channel A"];
        match self.command {
            PictureCommand::Channel(channel) => channel.map_or("Channel RGB", |at| channels[at]),
            _ => self.label,
        }
    }

    /// What its button has in place of the label.
    fn icon(self) -> Option<Icon> {
        match self.command {
            PictureCommand::ToggleProbe => Some(Icon::Crosshair),
            PictureCommand::ToggleHistogram => Some(Icon::Bars),
            PictureCommand::ToggleComparison => Some(Icon::Halves),
            PictureCommand::TogglePin => Some(Icon::Pin),
            _ => None,
        }
    }

    pub fn width(self, layout: &mut Layout<PictureCommand>) -> f64 {
        self.icon().map_or_else(|| Button::new(self.label).small().width(layout) - 4.0, |_| ROW)
    }

    pub fn show(self, layout: &mut Layout<PictureCommand>, place: Rect, is_on: bool, keys: &Keys) {
        let button =
            self.icon().into_iter().fold(toggle_button(layout, self.label, is_on), Button::icon);
        (button.show(layout, place, self.command))
            .tooltip(tip_with_key(self.help, keys, self.action))
            .flags_if(is_on, Flags::SELECTED);
    }

    pub fn offer(self, is_on: bool, keys: &Keys) -> Offer<PictureCommand> {
        let turns_off = is_on && !matches!(self.command, PictureCommand::Channel(_));
        let title = format!("{}{}", self.title(), if turns_off { " off" } else { "" });
        let icon = self.icon().unwrap_or(Icon::Eye);
        let offer = offer(icon, &title, self.help, &keys.hint(self.action), self.command);
        Offer { keywords: "view".into(), ..offer }
    }
}

/// Cuts a group of tools off the right of `room`. Where they do not fit, they become one menu.
pub(super) fn show_group(
    layout: &mut Layout<PictureCommand>,
    room: &mut Rect,
    menu: &str,
    tools: &[(Tool, bool)],
    keys: &Keys,
) {
    let needed: f64 = tools.iter().map(|(tool, _)| tool.width(layout)).sum();
    if room.width() >= needed {
        for &(tool, is_on) in tools.iter().rev() {
            let place = room.cut_right(tool.width(layout));
            tool.show(layout, place, is_on, keys);
        }
    } else if room.width() >= Button::new(menu).small().width(layout) {
        let entry = |&(tool, is_on): &(Tool, bool)| {
            MenuEntry::new(tool.label, tool.command).checked(is_on).shortcut(keys.hint(tool.action))
        };
        chrome::tool_menu(layout, room, menu, || tools.iter().map(entry).collect());
    }
}
