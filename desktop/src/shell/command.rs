//! Everything that the user can ask of the desktop, and what it does.

use werkbank_app::{AnyCommand, Edit, Request};
use werkbank_catalog::DOCUMENT_TYPES;
use werkbank_document::Guid;
use werkbank_gui::Keymap;
use werkbank_gui::widgets::Severity;
use werkbank_store::{Action, Error, Gesture, Saved};

use super::dialogs::{Dialog, Purpose};
use super::documents::DocumentsCommand;
use super::exporting::ExportSettings;
use super::{Notice, Screen, Shell, Tab, app_of};

#[derive(Clone)]
pub enum Command {
    Editor(AnyCommand),
    Documents(DocumentsCommand),
    /// From the editor to the desktop, or back.
    SwitchScreen,
    Open(Guid),
    CloseTab(Option<Guid>),
    /// Forgets the step that a drag made.
    Cancel(werkbank_gui::Gesture),
    Undo,
    Redo,
    Save,
    Discard,
    AskForNew,
    AskForName,
    AskForExport,
    /// Shows a dialog as it is after an edit, or closes it.
    Dialog(Option<Dialog>),
    Confirm,
    CancelExport,
    /// Looks for changes on the disk.
    Refresh,
    /// Gives a copied file a GUID of its own.
    MakeUnique(String),
    DismissNotice(String),
}

/// The keys that work on every screen.
pub(super) fn keymap() -> Keymap<Command> {
    Keymap::default()
        .bind("desktop", "Desktop", Command::SwitchScreen, &["Super", "F1"])
        .bind("undo", "Undo", Command::Undo, &["Ctrl+Z"])
        .bind("redo", "Redo", Command::Redo, &["Ctrl+Shift+Z", "Ctrl+Y"])
        .bind("save", "Save", Command::Save, &["Ctrl+S"])
        .bind("export", "Export", Command::AskForExport, &["Ctrl+E"])
        .bind("new", "New document", Command::AskForNew, &["Ctrl+N"])
        .bind("rename", "Rename", Command::AskForName, &["F2"])
        .bind("close", "Close the tab", Command::CloseTab(None), &["Ctrl+W"])
}

impl Shell {
    pub(super) fn carry_out(&mut self, command: Command) -> Result<(), Error> {
        if let Command::DismissNotice(text) = &command {
            self.notices.retain(|notice| notice.text != *text);
            return Ok(());
        }
        if let Command::Refresh = command {
            self.refresh();
            return Ok(());
        }
        // A notice is about what was done last.
        self.notices.clear();
        match command {
            Command::Editor(command) => {
                let request =
                    self.with_editor(|editor, workspace| editor.update(command, workspace));
                return request.flatten().map_or(Ok(()), |request| self.grant(request));
            }
            Command::Documents(command) => self.documents.update(command),
            Command::SwitchScreen => {
                self.refresh();
                self.switch_screen();
            }
            Command::Open(document) => {
                self.refresh();
                self.open(document);
            }
            Command::CloseTab(None) if self.screen == Screen::Desktop => {}
            Command::CloseTab(document) => self.close_tab(document.or(self.current)),
            Command::MakeUnique(file) => _ = self.project.make_unique(&file)?,
            Command::AskForNew => match self.project.lock() {
                Some(lock) => self.complain(format!("Nothing can be added: {lock}.")),
                None => self.dialog = Some(Dialog::for_new()),
            },
            Command::Dialog(dialog) => self.dialog = dialog,
            Command::Confirm => return self.confirm(),
            Command::CancelExport => self.export.cancel(),
            command => return self.act_on_subject(&command),
        }
        Ok(())
    }

    fn act_on_subject(&mut self, command: &Command) -> Result<(), Error> {
        if matches!(command, Command::AskForExport | Command::Discard) {
            self.refresh();
        }
        let Some(entry) = self.subject() else { return Ok(()) };
        let document = entry.header().guid;
        match command {
            Command::AskForName => self.dialog = Some(Dialog::for_rename(entry)),
            Command::AskForExport => self.dialog = Some(self.export.dialog(entry)),
            Command::Cancel(gesture) => self.project.cancel(document, Gesture(gesture.0))?,
            Command::Undo => _ = self.project.undo(document)?,
            Command::Redo => _ = self.project.redo(document)?,
            Command::Discard => self.project.discard(document)?,
            Command::Save => {
                if let Saved::AsCopy(copy) = self.project.save(document)? {
                    self.open(copy);
                }
                self.refresh();
            }
            _ => {}
        }
        Ok(())
    }

    fn grant(&mut self, request: Request) -> Result<(), Error> {
        match (request, self.current) {
            (Request::Edit(Edit { label, patch, gesture }), Some(document)) => {
                let gesture = gesture.map(|gesture| Gesture(gesture.0));
                self.project.apply(document, Action { label, patch, gesture })?;
            }
            (Request::Edit(_), None) => {}
            (Request::Open(document), _) => self.open(document),
            (Request::Complain(text), _) => self.complain(text),
        }
        Ok(())
    }

    fn confirm(&mut self) -> Result<(), Error> {
        let Some(dialog) = self.dialog.take_if(|dialog| dialog.is_complete()) else {
            return Ok(());
        };
        match dialog.purpose {
            Purpose::New => self.create(dialog.text.trim())?,
            Purpose::Rename(document) => self.project.rename(document, dialog.text.trim())?,
            Purpose::Export(_, settings)
                if !settings.replaces && dialog.path(&self.project).exists() =>
            {
                self.dialog =
                    Some(dialog.with_settings(ExportSettings { replaces: true, ..settings }));
            }
            Purpose::Export(..) if self.export.is_running() => {
                self.dialog = Some(dialog);
                self.complain("Another export is still running.".into());
            }
            Purpose::Export(document, options) => {
                self.export.start(&self.project, document, options, dialog)
            }
        }
        Ok(())
    }

    fn create(&mut self, name: &str) -> Result<(), Error> {
        let kind = &DOCUMENT_TYPES[0];
        let document = self.project.create_document(name, kind.app, kind.object, kind.body)?;
        self.open(document);
        Ok(())
    }

    pub(super) fn open(&mut self, document: Guid) {
        let Some(entry) = self.project.entry(document) else {
            return self.complain("That document is not in the project.".into());
        };
        self.documents.select(entry.file());
        let Some(app) = app_of(entry) else {
            return self.complain(format!("This Werkbank has no app “{}”.", entry.header().app));
        };
        if self.tabs.iter().all(|tab| tab.document != document) {
            self.tabs.push(Tab { document, editor: (app.open)() });
        }
        (self.current, self.screen) = (Some(document), Screen::Editor);
    }

    fn switch_screen(&mut self) {
        match (self.screen, self.current) {
            (Screen::Editor, document) => {
                let entry = document.and_then(|document| self.project.entry(document));
                entry.into_iter().for_each(|entry| self.documents.select(entry.file()));
                self.screen = Screen::Desktop;
            }
            (Screen::Desktop, Some(document)) => self.open(document),
            (Screen::Desktop, None) => {}
        }
    }

    /// Takes in what has changed on the disk, and closes the tabs of documents that are gone.
    pub(super) fn refresh(&mut self) {
        self.refreshes += 1;
        self.project.refresh();
        let gone =
            self.tabs.iter().map(|tab| tab.document).filter(|&it| self.project.entry(it).is_none());
        gone.collect::<Vec<_>>().into_iter().for_each(|document| self.close_tab(Some(document)));
    }

    /// Unsaved work stays in the project, and in its journal.
    fn close_tab(&mut self, document: Option<Guid>) {
        self.tabs.retain(|tab| Some(tab.document) != document);
        if self.current == document {
            self.current = self.tabs.last().map(|tab| tab.document);
            if self.current.is_none() {
                self.screen = Screen::Desktop;
            }
        }
    }

    pub(super) fn complain(&mut self, text: String) {
        self.notices.push(Notice { text, severity: Severity::Problem });
    }

    pub(super) fn collect_notices(&mut self) {
        self.project.take_notices().into_iter().for_each(|text| self.complain(text));
    }
}
