//! The Settings tool, and keeping what it sets in step with the file.

use werkbank_app::Keys;
use werkbank_gui::widgets::{self, Button};
use werkbank_gui::{Cut, Layout, Movement, ROW, Rect, Shortcut, TextStyle, Track};

use super::ToolCommand;
use crate::settings::{Settings, ThemeName};
use crate::shell::dialogs::shortened;
use crate::shell::{Command, Error, Shell, keys};

const SCALES: [f64; 6] = [0.8, 1.0, 1.25, 1.5, 1.75, 2.0];
const THEMES: [ThemeName; 2] = [ThemeName::Dark, ThemeName::Light];

#[derive(Clone)]
pub enum Preference {
    Theme(ThemeName),
    Scale(f64),
    /// An action's first or second key.
    Key {
        action: &'static str,
        slot: usize,
        key: Option<Shortcut>,
    },
    DefaultKeys,
}

fn command(preference: Preference) -> Command {
    Command::Tool(ToolCommand::Set(preference))
}

fn changed_keys(keys: &Keys) -> Vec<(String, Vec<String>)> {
    keys.changed()
        .map(|it| (it.name.into(), it.keys.iter().map(Shortcut::to_string).collect()))
        .collect()
}

impl Shell {
    /// Reads the settings file. While that is broken, the settings stay as they are.
    pub(in crate::shell) fn load_settings(&mut self) {
        match self.settings_file.load() {
            Ok(settings) => self.settings = settings,
            Err(error) => return self.warn(error.to_string()),
        }
        self.keys = keys::defaults();
        for (action, keys) in self.settings.keys.clone() {
            let outcome = self.keys.rebind(&action, keys);
            self.report(
                outcome
                    .map_err(|error| format!("{}: {error}", self.settings_file.path().display())),
            );
        }
    }

    /// The change holds for this run even if the file cannot take it.
    pub(in crate::shell) fn change_settings(
        &mut self,
        change: impl Fn(&mut Settings),
    ) -> Result<(), Error> {
        change(&mut self.settings);
        Ok(self.settings_file.change(change)?)
    }

    pub(super) fn set_preference(&mut self, preference: Preference) -> Result<(), Error> {
        match preference {
            Preference::Theme(theme) => {
                return self.change_settings(|settings| settings.theme = theme);
            }
            Preference::Scale(scale) => {
                return self.change_settings(|settings| settings.scale = scale);
            }
            Preference::DefaultKeys => self.keys.reset(),
            Preference::Key { action, slot, key } => {
                let binding = self.keys.bindings().iter().find(|binding| binding.name == action);
                let mut keys = binding.map(|binding| binding.keys.clone()).unwrap_or_default();
                keys.splice(slot.min(keys.len())..(slot + 1).min(keys.len()), key);
                keys.dedup();
                let outcome = self.keys.rebind(action, keys.iter().map(Shortcut::to_string));
                outcome.map_err(|error| Error::Refused(error.to_string()))?;
            }
        }
        // Actions that only another Werkbank has keep their keys.
        let (changed, known) = (changed_keys(&self.keys), self.keys.clone());
        self.change_settings(|settings| {
            settings
                .keys
                .retain(|(name, _)| known.bindings().iter().all(|binding| binding.name != name));
            settings.keys.extend(changed.iter().cloned());
        })
    }

    pub(super) fn show_preferences(&self, layout: &mut Layout<Command>, pane: Rect) {
        let theme = layout.theme();
        layout.movable("settings", pane, Movement::SHEET.padding(32.0), |layout| {
            let mut room =
                Rect::new(32.0, 28.0, (pane.width() - 32.0).clamp(420.0, 680.0), f64::MAX);
            let mut heading = room.cut_top(32.0);
            heading.x0 +=
                widgets::label(layout, "Settings", heading, TextStyle::bold(theme.text).size(22.0))
                    + 14.0;
            heading.cut_top(6.0);
            let file = self.settings_file.path().file_name().unwrap_or_default().display();
            widgets::label(
                layout,
                &format!("kept in {file}"),
                heading,
                TextStyle::body(theme.muted).size(12.0),
            );
            layout.add("file", heading).tooltip(shortened(self.settings_file.path()));
            room.cut_top(20.0);
            let mut row = |layout: &mut Layout<Command>, title: &str, style: TextStyle| {
                let [label, control] =
                    room.cut_top(ROW).row([Track::Fixed(220.0), Track::Share(1.0)], 0.0);
                room.cut_top(6.0);
                widgets::label(layout, title, label, style);
                control
            };
            let body = TextStyle::body(theme.text);
            let (bounds, names) =
                (row(layout, "Theme", body), THEMES.map(|theme| format!("{theme:?}")));
            let chosen = usize::from(self.settings.theme == THEMES[1]);
            widgets::choice(layout, "Theme", bounds, (&names, chosen), |at| {
                command(Preference::Theme(THEMES[at]))
            });
            let (bounds, names) =
                (row(layout, "Scale", body), SCALES.map(|scale| format!("{:.0} %", scale * 100.0)));
            let chosen = SCALES
                .iter()
                .position(|&scale| scale == self.settings.scale)
                .unwrap_or(SCALES.len());
            widgets::choice(layout, "Scale", bounds, (&names, chosen), |at| {
                command(Preference::Scale(SCALES[at]))
            });
            row(layout, "", body);
            let mut bounds = row(layout, "Keys", TextStyle::bold(theme.text).size(15.0));
            let reset =
                Button::new("Default keys").small().enabled(self.keys.changed().next().is_some());
            let place = bounds.cut_right(reset.width(layout));
            reset.show(layout, place, command(Preference::DefaultKeys));
            let mut bindings = Vec::from_iter(self.keys.bindings());
            bindings.sort_by_key(|binding| binding.scope);
            for binding in bindings {
                let title = match binding.scope {
                    Some(scope) => format!("{scope}: {}", binding.title),
                    None => binding.title.into(),
                };
                for (slot, bounds) in row(layout, &title, body).columns(2, 8.0).enumerate() {
                    let (action, label) = (binding.name, format!("Key {} for {title}", slot + 1));
                    let change = move |key| command(Preference::Key { action, slot, key });
                    widgets::key_field(
                        layout,
                        &label,
                        bounds,
                        binding.keys.get(slot).copied(),
                        change,
                    )
                    .tooltip("Click, then press the new key. Backspace removes it.");
                }
            }
        });
    }
}
