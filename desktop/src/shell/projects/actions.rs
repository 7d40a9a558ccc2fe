//! Making, opening, closing, packing and deleting projects.

use std::path::{Path, PathBuf};
use std::slice::SliceIndex;

use werkbank_gui::widgets::Severity;
use werkbank_store::{Entry, Folder, Lock, PROJECT_FILE, Project};

use crate::cli::create_gallery;
use crate::settings::Projects;
use crate::shell::command::Unsaved;
use crate::shell::desk::Desk;
use crate::shell::dialogs::{Choice, Dialog, Form, Purpose, shortened};
use crate::shell::documents::DocumentCommand;
use crate::shell::{Command, Error, Shell, View, side};

#[derive(Clone)]
pub enum ProjectCommand {
    Select,
    Create,
    /// Opens it as the current one.
    Open,
    MakeSecondary,
    /// Closes it, after listing what is unsaved if anything is.
    AskToClose,
    Close(Unsaved),
    AskForExport,
    AskWhereToPack,
    /// Packs it, after asking if the file exists.
    AskToPack(PathBuf),
    Pack(PathBuf),
    Forget,
    AskToDelete,
    Delete,
}

impl Shell {
    pub(in crate::shell) fn act_on_project(
        &mut self,
        root: &Path,
        command: ProjectCommand,
    ) -> Result<(), Error> {
        self.projects.names.clear();
        self.projects.selected = Some(root.into());
        let desk = self.desk_at(root);
        let name = self.project_name(root).unwrap_or_default();
        let own = |command| Command::Project(root.into(), command);
        match command {
            ProjectCommand::Select => {}
            ProjectCommand::Create => {
                let existing = root.ancestors().find(|folder| folder.exists());
                if let Some(outer) = existing.and_then(Folder::enclosing) {
                    return Err(Error::Refused(format!(
                        "That is, or lies in, the project {}.",
                        outer.display()
                    )));
                }
                let name = root.file_name().unwrap_or_default().to_string_lossy();
                self.services.home.disk().create_project(root, &name, &[])?;
                self.make_current(root)?;
            }
            ProjectCommand::Open => self.make_current(root)?,
            ProjectCommand::MakeSecondary => {
                self.open_desk(root)?;
                self.change_projects(|projects| projects.secondary = Some(root.into()));
            }
            ProjectCommand::AskToClose => {
                let Some(desk) = desk else { return Ok(()) };
                self.dialog = self.closing_dialog(desk..=desk, "Close", |unsaved| {
                    own(ProjectCommand::Close(unsaved))
                });
                if self.dialog.is_none() {
                    self.close_desk(root);
                }
            }
            ProjectCommand::Close(unsaved) => {
                if let (Some(desk), Unsaved::Save) = (desk, unsaved) {
                    self.save_all(desk..=desk)?;
                }
                self.close_desk(root);
            }
            ProjectCommand::AskForExport => {
                self.open_desk(root)?;
                self.dialog = Some(Dialog::Export(self.export_form(root, None)?));
            }
            ProjectCommand::AskWhereToPack => {
                let file = shortened(&root.with_added_extension("zip"));
                self.dialog = Some(Dialog::Form(Form::new(Purpose::Pack(root.into()), file)));
            }
            ProjectCommand::Pack(file) if file.exists() && !werkbank_store::is_pack(&file) => {
                return Err(Error::Refused(format!(
                    "{} exists and is no pack, so it stays.",
                    file.display()
                )));
            }
            ProjectCommand::AskToPack(file) if file.exists() => {
                let (title, text) =
                    ("Replace the file?".into(), format!("{} exists.", file.display()));
                let answers = vec![("Replace", own(ProjectCommand::Pack(file)))];
                self.dialog = Some(Dialog::Choice(Choice { title, text, answers }));
            }
            ProjectCommand::AskToPack(file) | ProjectCommand::Pack(file) => {
                werkbank_store::pack(root, &file)?;
                let has_unsaved =
                    desk.is_some_and(|desk| !self.desks[desk].project.unsaved().is_empty());
                let proviso = if has_unsaved { ", without its unsaved changes" } else { "" };
                self.tell(
                    Severity::Success,
                    format!("Packed {name} into {}{proviso}.", file.display()),
                );
            }
            ProjectCommand::Forget => {
                self.change_projects(|projects| projects.known.retain(|known| known != root))
            }
            ProjectCommand::AskToDelete => {
                self.check_unused(root)?;
                let text = format!(
                    "The folder {}, with everything in it, goes to the system's trash.",
                    root.display()
                );
                let answers = vec![("Move to trash", own(ProjectCommand::Delete))];
                self.dialog = Some(Dialog::Choice(Choice {
                    title: format!("Delete {name}?"),
                    text,
                    answers,
                }));
            }
            ProjectCommand::Delete => {
                self.check_unused(root)?;
                // Its journal stays, so that unsaved work comes back with the folder.
                self.close_desk(root);
                let refused = |cause| {
                    Error::Refused(format!(
                        "{} stays, since the trash does not take it: {cause}",
                        root.display()
                    ))
                };
                trash::delete(root).map_err(refused)?;
                self.change_projects(|projects| projects.known.retain(|known| known != root));
            }
        }
        Ok(())
    }

    /// Changes the list of projects here and in the settings file, and notes which are open.
    fn change_projects(&mut self, change: impl Fn(&mut Projects)) {
        let open: Vec<PathBuf> = self.desks.iter().map(|desk| desk.project.root().into()).collect();
        let outcome = self.change_settings(|settings| {
            let projects = &mut settings.projects;
            projects.known.extend(
                open.iter()
                    .filter(|root| !projects.known.contains(root))
                    .cloned()
                    .collect::<Vec<_>>(),
            );
            projects.open.clone_from(&open);
            change(projects);
        });
        self.report(outcome);
    }

    /// Opens a project unless it is open, and returns its position.
    fn open_desk(&mut self, root: &Path) -> Result<usize, Error> {
        let disk = self.services.home.disk();
        disk.read_project_file(root)?;
        let root = disk.resolve(root)?;
        if let Some(desk) = self.desk_at(&root) {
            return Ok(desk);
        }
        self.desks.push(Desk::open(&root, &self.services)?);
        Ok(self.desks.len() - 1)
    }

    fn make_current(&mut self, root: &Path) -> Result<(), Error> {
        let desk = self.open_desk(root)?;
        // The current and the secondary project trade places.
        let displaced =
            (self.secondary() == Some(desk)).then(|| self.desks[0].project.root().to_owned());
        self.desks[..=desk].rotate_right(1);
        self.projects.selected = Some(self.desks[0].project.root().into());
        (self.view, self.is_editing) = (View::Documents, false);
        self.change_projects(|projects| {
            projects.secondary = displaced.clone().or(projects.secondary.take())
        });
        Ok(())
    }

    fn close_desk(&mut self, root: &Path) {
        self.desk_at(root).into_iter().for_each(|desk| self.desks.remove(desk).close());
        self.change_projects(|projects| {
            _ = projects.secondary.take_if(|secondary| secondary == root)
        });
    }

    /// Opens the project that `path` is, lies in or is packed into, and the document if it is one.
    pub(in crate::shell) fn open_path(&mut self, path: &Path) -> Result<(), Error> {
        if werkbank_store::is_pack(path) {
            let root = werkbank_store::unpack_beside(path)?;
            self.tell(Severity::Success, format!("Unpacked into {}", root.display()));
            return self.make_current(&root);
        }
        let outside = || Error::Refused(crate::start::Error::NoProject(path.into()).to_string());
        self.make_current(&Folder::enclosing(path).ok_or_else(outside)?)?;
        if path.is_dir() || path.ends_with(PROJECT_FILE) {
            return Ok(());
        }
        let project = &mut self.desk()?.project;
        // The index may be older than the file that is asked for.
        project.refresh();
        while !project.is_checked() {
            std::thread::sleep(std::time::Duration::from_millis(1));
            project.refresh();
        }
        let document = project.document_at(path).map_err(|error| match error {
            werkbank_store::Error::SameGuid { .. } => Error::Refused(format!(
                "{error}, or open the project and make the copy unique there"
            )),
            error => error.into(),
        })?;
        self.act_on_document(document, DocumentCommand::Open)
    }

    /// Opens the projects that were open last time, or on the first start a copy of the gallery.
    pub(in crate::shell) fn resume_projects(&mut self) -> Result<(), Error> {
        if self.settings.projects.known.is_empty() {
            let root = self.services.home.data().join("gallery");
            if !root.join(PROJECT_FILE).exists() {
                create_gallery(&root, "Gallery")?;
            }
            return self.make_current(&root);
        }
        for root in self.settings.projects.open.clone() {
            let outcome = self.open_desk(&root).map(drop);
            self.report(outcome);
        }
        self.view = View::Documents;
        Ok(())
    }

    pub(in crate::shell) fn save_all(
        &mut self,
        desks: impl SliceIndex<[Desk], Output = [Desk]>,
    ) -> Result<(), Error> {
        self.recover_shared_data();
        let mut failures = Vec::new();
        for Desk { project, .. } in self.desks.get_mut(desks).into_iter().flatten() {
            for document in project.unsaved().into_iter().map(Entry::guid).collect::<Vec<_>>() {
                failures.extend(project.save(document).err().map(|error| error.to_string()));
            }
        }
        // The other side of a share may be about to close.
        self.settle();
        if failures.is_empty() { Ok(()) } else { Err(Error::Refused(failures.join("\n"))) }
    }

    /// Refuses to trash a folder that another project or another Werkbank is using.
    fn check_unused(&mut self, root: &Path) -> Result<(), Error> {
        let mut known = self.settings.projects.known.iter();
        if let Some(inner) = known.find(|it| *it != root && it.starts_with(root) && it.exists()) {
            return Err(Error::Refused(format!(
                "The project {} lies inside it. Move or delete that first.",
                inner.display()
            )));
        }
        let lock = match self.desk_at(root) {
            Some(desk) => self.desks[desk].project.lock(),
            None => Project::open(root, &self.services.home)?.lock(),
        };
        match lock {
            Some(Lock::OpenElsewhere) => {
                Err(Error::Refused("Another Werkbank has this project open.".into()))
            }
            _ => Ok(()),
        }
    }

    /// Lists the unsaved documents of some projects, if they have any.
    pub(in crate::shell) fn closing_dialog(
        &self,
        desks: impl SliceIndex<[Desk], Output = [Desk]>,
        title: &str,
        close: impl Fn(Unsaved) -> Command,
    ) -> Option<Dialog> {
        let own = self.desks[desks].iter().filter(|desk| desk.project.lock().is_none());
        let names: Vec<&str> =
            own.flat_map(|desk| desk.project.unsaved()).map(Entry::name).collect();
        let text = format!(
            "Not saved: {}. Unsaved changes are kept in the journal, and will be here next time.",
            side::listing(&names)
        );
        let answers = vec![
            ("Keep for later", close(Unsaved::KeepInJournal)),
            ("Save all", close(Unsaved::Save)),
        ];
        (!names.is_empty()).then(|| Dialog::Choice(Choice { title: title.into(), text, answers }))
    }
}
