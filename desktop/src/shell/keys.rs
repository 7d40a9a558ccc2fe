//! The desktop's actions that have keys, and the commands that they stand for.

use werkbank_app::Keys;

use super::dialogs::Question;
use super::documents::DocumentCommand;
use super::tools::{Tool, ToolCommand};
use super::{APPS, Command, View, finder};

/// The desktop's keys and those of every app.
pub fn defaults() -> Keys {
    let own = Keys::default()
        .bind("desktop", "Editor or desktop", "desktop", &["F1", "Super"])
        .bind(finder::ACTION, "Find anything", finder::ACTION, &["Ctrl+K"])
        .bind("undo", "Undo", "undo", &["Ctrl+Z"])
        .bind("redo", "Redo", "redo", &["Ctrl+Shift+Z", "Ctrl+Y"])
        .bind("save", "Save", "save", &["Ctrl+S"])
        .bind("save-all", "Save all", "save-all", &["Ctrl+Shift+S"])
        .bind("export", "Export", "export", &["Ctrl+E"])
        .bind("export-again", "Export again", "export-again", &["Ctrl+Shift+E"])
        .bind("new", "New document or project", "new", &["Ctrl+N"])
        .bind("open", "Open a project", "open", &["Ctrl+O"])
        .bind("import", "Import", "import", &["Ctrl+I"])
        .bind("rename", "Rename", "rename", &["F2"])
        .bind("copy", "Copy the document", "copy", &["Ctrl+D"])
        .bind("label", "Label this moment", "label", &["Ctrl+L"])
        .bind("close", "Close the document", "close", &["Ctrl+W"])
        .bind("projects", "Show the projects", "projects", &["Ctrl+1"])
        .bind("documents", "Show the documents", "documents", &["Ctrl+2"])
        .bind("tools", "Show the tools", "tools", &["Ctrl+3"])
        .bind("calculator", "Start the calculator", "calculator", &["Ctrl+4"])
        .bind("quit", "Quit", "quit", &["Ctrl+Q"]);
    APPS.iter().fold(own, |keys, app| (app.bind_keys)(keys))
}

/// `None` for an action of an app, which hears its keys itself.
pub fn command(action: &str, view: Option<View>) -> Option<Command> {
    Some(match action {
        "desktop" => Command::SwitchScreen,
        finder::ACTION => Command::Find,
        "undo" => Command::Undo,
        "redo" => Command::OnSubject(DocumentCommand::Redo),
        "save" => Command::OnSubject(DocumentCommand::Save),
        "save-all" => Command::SaveAll,
        "export" => Command::OnSubject(DocumentCommand::AskForExport),
        "export-again" => Command::OnSubject(DocumentCommand::ExportAgain),
        "new" if view == Some(View::Projects) => Command::Ask(Question::NewProject),
        "new" => Command::Ask(Question::NewDocument),
        "open" => Command::Ask(Question::OpenProject),
        "import" => Command::Ask(Question::Import),
        "rename" => Command::OnSubject(DocumentCommand::AskForName),
        "copy" => Command::OnSubject(DocumentCommand::Copy),
        "label" => Command::Ask(Question::Label),
        "close" => Command::OnSubject(DocumentCommand::Close),
        "projects" => Command::Show(View::Projects),
        "documents" => Command::Show(View::Documents),
        "tools" => Command::Show(View::Tools),
        "calculator" => Command::Tool(ToolCommand::Start(Some(Tool::Calculator))),
        "quit" => Command::Quit,
        _ => return None,
    })
}
