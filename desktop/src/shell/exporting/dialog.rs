//! The export dialog: the settings at the left, and the files that they give at the right.

use werkbank_app::chrome;
use werkbank_graph::Source;
use werkbank_gui::{Cut, Layout, Movement, Point, Rect, Size, TextStyle, widgets};

use super::controls::{Controls, LABEL_WIDTH};
use super::editor::Editor;
use super::form::USUAL_FOLDER;
use super::{ExportCommand, ExportForm, scores};
use crate::shell::dialogs::{frame_of, shortened};
use crate::shell::{Command, Shell};

const SETTINGS_WIDTH: f64 = 540.0;
const LIST_WIDTH: f64 = 340.0;
const MARGIN: f64 = 20.0;

/// What a window needs around the content, for the card's margins, title and buttons.
const SURROUNDINGS: Size = Size::new(56.0, 132.0);

impl Shell {
    pub(super) fn export_editor<'a>(&self, form: &'a ExportForm, source: &Source) -> Editor<'a> {
        Editor::new(form, &self.services.registry, source, self.export.lister.is_deep())
    }

    pub(in crate::shell) fn show_export(&self, layout: &mut Layout<Command>, form: &ExportForm) {
        let Ok(project) = self.project_at(&form.root) else { return };
        let source = form.source(project.snapshot());
        let editor = source.as_ref().map(|it| self.export_editor(form, it));
        let is_sound = editor.as_ref().is_none_or(|editor| editor.fault.is_none());
        let answer = |command: fn(ExportForm) -> ExportCommand, is_possible: bool| {
            (is_sound && is_possible).then(|| Command::Export(command(form.clone())))
        };
        let mut answers = vec![("Export", answer(ExportCommand::Start, !self.export.is_running()))];
        let (name, content) = match source.as_ref().zip(editor.as_ref()) {
            Some((source, editor)) => {
                let header = source.document.header();
                let is_free = project.document_lock(header.guid).is_none();
                answers.push(("Keep settings", answer(ExportCommand::Keep, is_free)));
                (&*header.name, Size::new(SETTINGS_WIDTH + MARGIN + LIST_WIDTH, editor.height()))
            }
            None => (project.name(), Size::new(520.0, 440.0)),
        };
        let shown = content.min(layout.window().size() - SURROUNDINGS).max(Size::new(200.0, 60.0));
        let card = Size::new(shown.width + 2.0 * MARGIN, shown.height);
        frame_of(layout, &format!("Export {name}"), card, answers, |layout, room| {
            if shown == content {
                return self.show_content(layout, room, form, editor.as_ref());
            }
            layout.movable("content", room, Movement::SHEET, |layout| {
                let room = Rect::from_origin_size(Point::ZERO, content);
                self.show_content(layout, room, form, editor.as_ref());
            });
        });
    }

    fn show_content(
        &self,
        layout: &mut Layout<Command>,
        mut room: Rect,
        form: &ExportForm,
        editor: Option<&Editor>,
    ) {
        room.cut_top(10.0);
        let list = editor.map(|_| room.cut_right(LIST_WIDTH + MARGIN).cut_right(LIST_WIDTH));
        let mut controls = Controls { layout, room };
        show_folder(&mut controls, form);
        editor.inspect(|editor| editor.show(&mut controls));
        let mut list = list.unwrap_or(controls.room).shrink(0.0, 4.0);
        if let Some(editor) = editor.filter(|it| it.offers_compressions()) {
            let table = list.cut_bottom(scores::HEIGHT);
            list.cut_bottom(8.0);
            layout.add("scores", table).paint(|it| it.rounded(it.bounds, 8.0, it.theme.canvas));
            self.export.scorer.show(layout, table, editor.encoding().compression);
        }
        layout.add("files", list).paint(|it| it.rounded(it.bounds, 8.0, it.theme.canvas));
        match editor.and_then(|editor| editor.fault.as_ref()) {
            Some(fault) => chrome::alert(layout, &mut list.shrink(10.0, 10.0), fault),
            None => self.export.lister.show(layout, list),
        }
    }
}

fn show_folder(controls: &mut Controls, form: &ExportForm) {
    let help = "Yours for this project, and in no document. A relative path starts in the project";
    let own = form.clone();
    controls.text(("Into", help), (&form.folder, USUAL_FOLDER), move |folder| ExportForm {
        folder,
        ..own.clone()
    });
    let (mut line, style) =
        (controls.room.cut_top(18.0), TextStyle::body(controls.layout.theme().muted));
    line.cut_left(LABEL_WIDTH + 2.0);
    widgets::label(controls.layout, &shortened(&form.base()), line, style.size(11.0));
}
