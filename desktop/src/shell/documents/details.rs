//! The side panel about the selected document.

use werkbank_app::{Pictures, chrome};
use werkbank_gui::{Cut, Layout, Rect};
use werkbank_store::{Disk, Entry, Error, Keep, Project};

use super::{DocumentCommand, DocumentsCommand, File, history};
use crate::shell::desk::{Desk, Tab, is_working};
use crate::shell::side::{self, Offer};
use crate::shell::tools::ToolCommand;
use crate::shell::{Command, app_of};

/// All that can be done with a file. `secondary` is the name of the secondary project.
pub fn offers(
    file: File,
    (project, pictures): (&Project, &Pictures),
    tabs: &[Tab],
    secondary: Option<&str>,
) -> Vec<Offer> {
    let dump = |file: &str| {
        let path = project.root().join(file);
        // A symbolic link must not show what lies outside the project.
        let is_inside = Disk::real().check_inside(project.root(), &path).is_ok();
        let command = Command::Tool(ToolCommand::Dump(path));
        Offer::new("Hex dump", "Shows the bytes of its file", is_inside, command)
    };
    let entry = match file {
        File::Document(entry) => entry,
        File::Unreadable(file, Error::SameGuid { .. }) => {
            let help = "Gives this copy a GUID of its own. Links keep the original.";
            let command = Command::Documents(DocumentsCommand::MakeUnique(file.into()));
            return vec![Offer::new("Make unique", help, true, command), dump(file)];
        }
        File::Unreadable(file, _) => return vec![dump(file)],
    };
    let document = entry.guid();
    let offer = |label, help: &str, is_possible, command| {
        Offer::new(label, help, is_possible, Command::Document(document, command))
    };
    let (has_app, is_free) = (app_of(entry).is_some(), project.document_lock(document).is_none());
    let sharing = secondary
        .map_or("Choose a secondary project under Projects first".into(), |name| {
            format!("Keeps a copy in {name}, with all that it links, in step with this one")
        });
    let shared_with = project.shared_with(document);
    let can_share =
        secondary.is_some_and(|name| !shared_with.contains(&name)) && project.lock().is_none();
    let is_unsaved = entry.is_unsaved() || is_working(tabs, document);
    let mut offers = vec![
        offer("Open", "Zooms into its editor", has_app, DocumentCommand::Open),
        offer("Save", "Writes its file", is_unsaved && is_free, DocumentCommand::Save),
        offer(
            "Discard",
            "Goes back to its file, as a step that can be undone",
            is_unsaved && is_free,
            DocumentCommand::Discard,
        ),
        offer(
            "Rename",
            "Its file and the links to it stay as they are",
            is_free,
            DocumentCommand::AskForName,
        ),
        offer(
            "Copy",
            "Makes a document of its own with the same content",
            project.lock().is_none(),
            DocumentCommand::Copy,
        ),
        offer("Share", &sharing, can_share, DocumentCommand::Share),
        offer(
            "Export",
            "Writes its result to files",
            has_app && !pictures.has_none_of(document),
            DocumentCommand::AskForExport,
        ),
        dump(entry.file()),
        offer("Delete", "Undo brings it back", is_free, DocumentCommand::AskToDelete),
    ];
    if tabs.iter().any(|tab| tab.document == document) {
        offers.push(offer(
            "Close",
            "Closes its editor and keeps unsaved changes",
            true,
            DocumentCommand::Close,
        ));
    }
    if !shared_with.is_empty() {
        offers.push(offer(
            "Break share",
            "From then on the copies go their own ways",
            is_free,
            DocumentCommand::BreakShare,
        ));
    }
    if !entry.versions().is_empty() {
        offers.push(offer(
            "Versions",
            "Lists what was saved earlier",
            is_free,
            DocumentCommand::AskForVersion,
        ));
    }
    offers
}

impl Desk {
    pub fn offers_for(&self, entry: &Entry, secondary: Option<&str>) -> Vec<Offer> {
        offers(File::Document(entry), (&self.project, &self.pictures), &self.tabs, secondary)
    }

    pub fn show_details(
        &mut self,
        layout: &mut Layout<Command>,
        pane: Rect,
        secondary: Option<&str>,
    ) {
        let Self { project, pictures, documents, tabs, .. } = self;
        let file = documents.selected(project);
        side::show(layout, file.map(File::key), pane, |layout, room| {
            let Some(file) = file else { return };
            let width = room.width();
            // A material's sphere must not be cropped.
            let object = file.entry().map(|it| &*it.header().object);
            let is_figure = matches!(object, Some("material" | "mesh"));
            let height = if is_figure { width } else { (width * 0.7).round() };
            let item = layout.add("picture", room.cut_top(height));
            let portrait = file.portrait(item, width, pictures);
            let problem = match file {
                File::Unreadable(_, error) => Some(error.to_string()),
                File::Document(entry) if app_of(entry).is_none() => Some(format!(
                    "This Werkbank has no app “{}”. The file is left as it is.",
                    entry.header().app
                )),
                File::Document(_) => portrait.problem().map(|it| it.on_screen()),
            };
            item.paint(move |painter| portrait.paint(painter, painter.bounds));
            room.cut_top(10.0);
            side::title(layout, room, file.name());
            if let Some(problem) = problem {
                chrome::alert(layout, room, &problem);
                room.cut_top(8.0);
            }
            if let Some(entry) = file.entry() {
                show_conflict(layout, room, entry, project);
                show_facts(layout, room, entry, project);
            }
            side::buttons(layout, room, offers(file, (project, pictures), tabs, secondary));
            file.entry().into_iter().for_each(|entry| history::show(layout, room, entry, project));
        });
    }
}

/// Where the file changed under unsaved work, both versions are documents until the user chooses.
fn show_conflict(layout: &mut Layout<Command>, room: &mut Rect, entry: &Entry, project: &Project) {
    let mut conflicts = project.conflicts().iter();
    let Some(&conflict) = conflicts.find(|it| [it.theirs, it.mine].contains(&entry.guid())) else {
        return;
    };
    let [theirs, mine] =
        [conflict.theirs, conflict.mine].map(|it| project.entry(it).map_or("", Entry::name));
    chrome::alert(
        layout,
        room,
        &format!(
            "The file of “{theirs}” changed while you had unsaved work, which is in “{mine}”."
        ),
    );
    let offer = |label, help, keep| {
        Offer::new(label, help, true, Command::Documents(DocumentsCommand::Settle(conflict, keep)))
    };
    let offers = vec![
        offer("Keep both", "They stay two documents", Keep::Both),
        offer(
            "Keep mine",
            "Your work goes back into the document, as a step that can be undone",
            Keep::Mine,
        ),
        offer("Keep theirs", "Deletes your version, which can be restored", Keep::Theirs),
    ];
    side::buttons(layout, room, offers);
}

fn show_facts(layout: &mut Layout<Command>, room: &mut Rect, entry: &Entry, project: &Project) {
    let header = entry.header();
    let used: Vec<&str> = header
        .links
        .values()
        .map(|link| project.entry(link.guid).map_or("a missing document", Entry::name))
        .collect();
    let users: Vec<&str> = project.users(header.guid).into_iter().map(Entry::name).collect();
    let shared_with = project.shared_with(header.guid);
    for (fact, text) in [
        ("Edited with", chrome::title_of(&header.app)),
        ("Usable as", chrome::title_of(&header.object)),
        ("File", entry.file().to_owned()),
        ("Uses", side::listing(&used)),
        ("Used by", side::listing(&users)),
        (
            "Shared with",
            if shared_with.is_empty() {
                "no other project".into()
            } else {
                side::listing(&shared_with)
            },
        ),
    ] {
        side::fact(layout, room, fact, text);
    }
    if let Some(lock) = project.document_lock(header.guid) {
        side::fact(layout, room, "Locked", lock.to_string());
    }
}
