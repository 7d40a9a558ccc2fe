//! The search for every command, operator, document, tool and project.

mod parts;

use std::mem::discriminant;

use werkbank_app::{Frame, Keys, Offer, chrome, offer, offer_action, wrap_offer};
use werkbank_document::Guid;
use werkbank_graph::Target;
use werkbank_gui::widgets::{Icon, PALETTE_PICTURE, Palette};
use werkbank_gui::{Align, Cut, Layout, Rect, Role, TextStyle};

pub use self::parts::Parts;
use super::dialogs::{Question, shortened};
use super::documents::DocumentCommand;
use super::projects::ProjectCommand;
use super::{Command, Shell, View, arrangements, keys, tools};

pub const ACTION: &str = "find";
const TITLE: &str = "Find anything";
const PROMPT: &str = "Find a command, operator or document";
/// How many documents, and how many operators, are listed. One more letter finds the others.
const MOST_MATCHES: usize = 60;

/// An open search.
pub struct Finder {
    /// All but documents and operators, which are too many to be listed before a word is typed.
    offers: Vec<Offer<Command>>,
}

/// The best of the `candidates` that have every word of `text`. Each comes with its words in
/// lower case, of which the first line is its title.
fn best<T>(text: &str, candidates: impl Iterator<Item = (impl AsRef<str>, T)>) -> Vec<T> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let mut by_rank = [(); 4].map(|()| Vec::new());
    for (own, candidate) in candidates {
        let own = own.as_ref();
        if !words.iter().all(|word| own.contains(word)) {
            continue;
        }
        let title = own.lines().next().unwrap_or_default();
        let tests = [title == text, title.starts_with(text), title.contains(text)];
        let equals = &mut by_rank[tests.iter().position(|&passes| passes).unwrap_or(3)];
        equals.extend((equals.len() < MOST_MATCHES).then_some(candidate));
    }
    by_rank.into_iter().flatten().take(MOST_MATCHES).collect()
}

/// Whether the search has a command anyway: among `offers` with its key, or by the name of what it
/// opens.
fn is_offered(command: &Command, offers: &[Offer<Command>]) -> bool {
    match command {
        Command::Document(_, DocumentCommand::Open) | Command::Project(_, ProjectCommand::Open) => true,
        Command::Document(_, own) => offers.iter().any(|offer| {
            matches!(&offer.command, Command::OnSubject(it) if discriminant(it) == discriminant(own))
        }),
        _ => false,
    }
}

/// The field in the top bar. Where it is narrow, it says less.
pub fn show_field(layout: &mut Layout<Command>, bounds: Rect, keys: &Keys) {
    let key = keys.hint(ACTION).replace('+', " ");
    let item = layout.add("find", bounds).label(Role::Button, TITLE).on_click(Command::Find);
    item.tooltip(if bounds.width() < 300.0 { PROMPT } else { "" }).paint(move |painter| {
        let (bounds, theme, standing) = (painter.bounds, painter.theme, painter.standing());
        let is_lit = standing.hovered || standing.focused;
        painter.bordered(
            bounds,
            6.0,
            theme.canvas,
            1.0,
            if is_lit { theme.raised } else { theme.canvas },
        );
        let (mut room, style) = (bounds.shrink(12.0, 0.0), TextStyle::body(theme.muted).size(12.0));
        if room.width() > 76.0 {
            let mono = TextStyle::mono(theme.muted).size(11.0).align(Align::Right);
            room.x1 -= painter.label(&key, room, mono) + 8.0;
        }
        let fits = painter.text_width(PROMPT, style) <= room.width();
        painter.label(if fits { PROMPT } else { "Find" }, room, style);
    });
}

impl Shell {
    /// What the app of the current document offers, and what can be done with its windows.
    fn app_offers(&mut self) -> Vec<Offer<Command>> {
        let Some(document) = self.desks.first().and_then(|desk| desk.current) else {
            return Vec::new();
        };
        let own = self.with_editor(|editor, workspace| editor.offers(workspace));
        let own =
            own.into_iter().flatten().map(|it| wrap_offer(it, |it| Command::Editor(document, it)));
        let windows = self.windows().into_iter().flat_map(|it| arrangements::offers(it)).flatten();
        let windows = windows.map(|(title, help, change)| {
            offer(Icon::Copy, &title, help, "window", Command::Windows(change))
        });
        let in_editor =
            |it| Command::All(vec![Command::Document(document, DocumentCommand::Open), it]);
        own.chain(windows).map(|it| wrap_offer(it, in_editor)).collect()
    }

    fn desktop_offers(&mut self) -> Vec<Offer<Command>> {
        let (subject, view) = (self.subject(), (!self.is_editing).then_some(self.view));
        let bindings = self.keys.bindings().iter().filter(|binding| binding.name != ACTION);
        let with_keys = bindings.filter_map(|binding| {
            let command = keys::command(binding.name, view)?;
            let help = match command {
                Command::OnSubject(_) => subject?.name(),
                Command::Show(View::Documents) if self.desks.is_empty() => return None,
                _ => "",
            };
            Some(offer_action(&self.keys, binding.name, help, command))
        });
        let plain = |title: &str, help: &str, it| offer(Icon::ChevronRight, title, help, "", it);
        let mut offers: Vec<_> = with_keys.collect();
        offers.push(plain("New project", "", Command::Ask(Question::NewProject)));
        if let Some(desk) = self.desks.first() {
            offers.push(plain("New document", "", Command::Ask(Question::NewDocument)));
            let restore =
                plain("Bring back a deleted document", "", Command::Ask(Question::Deleted));
            offers.extend((!desk.project.deleted().is_empty()).then_some(restore));
            let secondary = self.secondary_name();
            let of_document =
                subject.into_iter().flat_map(|it| desk.offers_for(it, secondary.as_deref()));
            let of_document = of_document.map(|it| ("Document", it));
            let of_project = self.project_offers(desk.project.root(), true).into_iter();
            // Their titles have no names in them, lest a search for one end in Delete.
            let all = of_document.chain(of_project.map(|it| ("Project", it)));
            let rest = all.filter_map(|(noun, it)| {
                let command = it.command.filter(|command| !is_offered(command, &offers))?;
                Some(plain(&format!("{noun}: {}", it.label.to_lowercase()), &it.help, command))
            });
            offers.extend(Vec::from_iter(rest));
        }
        offers.extend(tools::offers());
        for root in self.settings.projects.known.clone() {
            let Ok(name) = self.project_name(&root) else { continue };
            let (help, open) = (shortened(&root), Command::Project(root, ProjectCommand::Open));
            offers.push(offer(Icon::Folder, &name, &help, "project", open));
        }
        offers
    }

    pub(super) fn open_finder(&mut self) {
        let (of_app, mut of_desktop) = (self.app_offers(), self.desktop_offers());
        // In an editor, a key such as F2 may mean the selection and no longer the document.
        let is_taken = |key: &str| self.is_editing && of_app.iter().any(|it| it.tag == key);
        of_desktop.iter_mut().filter(|it| is_taken(&it.tag)).for_each(|it| it.tag.clear());
        let mut groups = [of_app, of_desktop];
        groups.rotate_left(usize::from(!self.is_editing));
        self.finder = Some(Finder { offers: groups.concat() });
    }

    /// The documents of all open projects that have the words. Those of the current one come
    /// with their picture.
    fn found_documents(&self, text: &str) -> Vec<(Offer<Command>, Option<Guid>)> {
        let named = self.desks.iter().enumerate().flat_map(|(at, desk)| {
            let entries = desk.project.filter(text).into_iter();
            let entries = entries.filter_map(|position| desk.project.entry_at(position));
            entries.map(move |entry| (entry.name().to_lowercase(), (at, &desk.project, entry)))
        });
        let found = best(text, named).into_iter().map(|(at, project, entry)| {
            let switch =
                (at > 0).then(|| Command::Project(project.root().into(), ProjectCommand::Open));
            let open = Command::Document(entry.guid(), DocumentCommand::Open);
            let command = Command::All(switch.into_iter().chain([open]).collect());
            let help = format!("{} in {}", entry.file(), project.name());
            let offer = offer(Icon::File, entry.name(), &help, &entry.header().app, command);
            (offer, (at == 0).then(|| entry.guid()))
        });
        found.collect()
    }

    fn found_parts(&mut self, text: &str) -> Vec<Offer<Command>> {
        let Some(desk) = self.desks.first_mut() else { return Vec::new() };
        let scope = (desk.project.snapshot(), desk.current);
        let lists = desk.parts.lists(scope, &self.services.registry, &desk.background);
        let all = lists.iter().filter(|_| !text.is_empty()).flat_map(|list| list.iter());
        let found = best(text, all.map(|listed| (&listed.words, listed))).into_iter();
        let found = found.map(|parts::Listed { document, part, words, help }| {
            let title = part.name.as_ref().unwrap_or(&part.kind);
            let command = Command::GoTo(*document, part.id.clone());
            let offer = offer(Icon::ArrowUpRight, title, help, "operator", command);
            Offer { keywords: words.clone(), ..offer }
        });
        found.collect()
    }

    pub(super) fn show_finder(&mut self, layout: &mut Layout<Command>) {
        let Some(Finder { offers }) = &self.finder else { return };
        let text = Palette::<Command>::typed(layout, TITLE).trim().to_lowercase();
        let mut found: Vec<_> = offers.iter().map(|offer| (offer.clone(), None)).collect();
        found.extend(self.found_documents(&text));
        found.extend(self.found_parts(&text).into_iter().map(|offer| (offer, None)));
        // The palette keeps this order among titles that begin with the text.
        found.sort_by_key(|(offer, _)| offer.title.to_lowercase() != text);
        let taken = |command| Command::Found(Some(Box::new(command)));
        let (entries, documents): (Vec<_>, Vec<_>) =
            found.into_iter().map(|(offer, document)| (wrap_offer(offer, taken), document)).unzip();
        let (title, prompt) = (TITLE.into(), PROMPT.into());
        let palette = Palette { title, prompt, entries, dismiss: Command::Found(None) };
        palette.show_with_pictures(layout, |at, item| {
            let (target, desk) = (Target::root(documents[at]?), self.desks.first_mut()?);
            let shown =
                desk.pictures.show(item.watch().id(), target, Frame::Thumbnail, PALETTE_PICTURE);
            Some(Box::new(move |painter, square| {
                chrome::paint_thumbnail(painter, &shown, square, 4.0, 1.0)
            }))
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_best_match_is_found_behind_any_number_of_worse_ones() {
        let worse = (0..5000).flat_map(|at| [format!("old wall {at}"), format!("wall {at}")]);
        let names: Vec<String> = worse.chain(["floor\nwall".into(), "wall\nblur".into()]).collect();
        let find = |text| best(text, names.iter().map(|name| (name, name.as_str())));
        assert_eq!(
            (find("wall").len(), &find("wall")[..2]),
            (MOST_MATCHES, &["wall\nblur", "wall 0"][..])
        );
        assert_eq!(find("4999 old"), ["old wall 4999"]);
    }
}
