//! One line of text, asked for above the windows.

use werkbank_document::Name;
use werkbank_gui::widgets::{self, TextField};
use werkbank_gui::{Color, Cut, Flags, Key, Layout, Rect, Role, TextStyle};

use crate::action::Action;
use crate::change::{Change, Structure};
use crate::model::Model;
use crate::naming::operator_name;
use crate::reuse::Reuse;
use crate::stack::{Look, Root};

#[derive(Clone)]
pub(crate) enum Prompt {
    Name(Name),
    Comment(Name),
    /// What the stack is to find. It begins with these words.
    Find(String),
    /// The name under which the present values are stored.
    Variant,
}

impl Prompt {
    pub fn show(&self, layout: &mut Layout<Action>, model: &Model) {
        let node = |id: &Name| model.graph.find(id).map(|node| &model.graph[node]);
        let about = |id: &Name| node(id).map_or("", operator_name);
        let (label, title, text) = match self {
            Self::Name(id) => {
                let name = node(id).and_then(|node| node.name.as_deref());
                ("New name", format!("Name for {}", about(id)), name)
            }
            Self::Comment(id) => {
                let comment = node(id).and_then(|node| node.comment.as_deref());
                ("New comment", format!("Comment on {}", about(id)), comment)
            }
            Self::Variant => ("Name of the variant", "Store the present values as".into(), None),
            Self::Find(words) => {
                ("Words to find", "Find operators by name, kind or comment".into(), Some(&**words))
            }
        };
        let (prompt, window, theme) = (self.clone(), layout.window(), layout.theme());
        let width = (window.width() - 32.0).min(420.0);
        let corner = (window.center().x - width / 2.0, window.y0 + 88.0);
        let mut bounds = Rect::from_origin_size(corner, (width, 76.0));
        layout.popup("prompt", |layout| {
            (layout.add("outside", window).flags(Flags::BLOCK_FOCUS | Flags::MODAL))
                .on_drag(|_, reply| reply.send(Action::Ask(None)))
                .shortcuts(|press| (press.key == Key::Escape).then_some(Action::Ask(None)));
            (layout.add("panel", bounds).label(Role::Dialog, &title))
                .flags(Flags::BLOCK_FOCUS)
                .overflow(32.0)
                .paint(move |painter| {
                    painter.shadow(painter.bounds, 8.0, 20.0, Color::BLACK.with_alpha(0.35));
                    painter.bordered(painter.bounds, 8.0, theme.panel, 1.0, theme.line);
                });
            bounds = bounds.shrink(12.0, 10.0);
            widgets::label(layout, &title, bounds.cut_top(22.0), TextStyle::body(theme.muted));
            let field = TextField::new(label, text.unwrap_or_default()).selecting_all();
            (field.show(layout, bounds.cut_bottom(28.0), move |edit| prompt.answer(edit.value)))
                .flags(Flags::GRAB_FOCUS)
                .on_submit(Action::Ask(None))
                .on_escape(Action::Ask(None));
        });
    }

    fn answer(&self, text: String) -> Action {
        match self.clone() {
            Self::Name(operator) => Action::Change(Change::Name { operator, name: text }),
            Self::Comment(operator) => Action::Change(Structure::Comment { operator, text }.into()),
            Self::Variant => Reuse::StoreVariant(text).into(),
            Self::Find(_) if text.trim().is_empty() => Action::Look(Look::Go(Root::Document)),
            Self::Find(_) => Action::Look(Look::Go(Root::Search(text.trim().into()))),
        }
    }
}
