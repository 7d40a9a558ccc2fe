//! The list as tests and screen readers meet it.

use accesskit::{Action, ActionData, ActionRequest, NodeId, Toggled, TreeId, TreeUpdate};

use super::Ui;
use crate::list::Depth;
use crate::{App, Flags, Id, Key, KeyPress, Modifiers, MouseButton, Rect, Role};

/// A labelled rectangle.
#[derive(Clone, Debug, PartialEq)]
pub struct Node {
    /// The rectangle.
    pub id: Id,
    /// What it is.
    pub role: Role,
    /// Its name.
    pub label: String,
    /// What it holds.
    pub value: String,
    /// Its part that can be seen, in units of the screen; `None` if it is scrolled out of view.
    pub bounds: Option<Rect>,
    /// Its flags.
    pub flags: Flags,
    /// Whether it has the key focus.
    pub focused: bool,
}

fn accessible_role(role: Role) -> accesskit::Role {
    use accesskit::Role as To;
    match role {
        Role::Group => To::Group,
        Role::Text => To::Label,
        Role::Button => To::Button,
        Role::Tab => To::Tab,
        Role::Checkbox => To::CheckBox,
        Role::Option => To::ListBoxOption,
        Role::Slider => To::SpinButton,
        Role::Field => To::TextInput,
        Role::Image => To::Image,
        Role::Item => To::ListItem,
        Role::Dialog => To::Dialog,
        Role::Alert => To::Alert,
        Role::Switch => To::Switch,
        Role::Code => To::MultilineTextInput,
        Role::List => To::List,
        Role::Table => To::Table,
        Role::Header => To::ColumnHeader,
        Role::Row => To::Row,
        Role::Tree => To::Tree,
        Role::TreeItem => To::TreeItem,
        Role::Menu => To::Menu,
        Role::MenuItem => To::MenuItem,
        Role::Progress => To::ProgressIndicator,
        Role::Splitter => To::Splitter,
        Role::ScrollBar => To::ScrollBar,
    }
}

/// The roles that hold the rectangles which follow them and lie inside them.
fn is_container(role: Role) -> bool {
    matches!(role, Role::Group | Role::Dialog | Role::List | Role::Table | Role::Tree | Role::Menu)
}

impl<A: App> Ui<A> {
    fn labelled(&self) -> impl Iterator<Item = Depth> {
        self.list.reachable().filter(|&depth| !self.list.body(depth).label.is_empty())
    }

    /// In device pixels.
    fn seen_bounds(&self, depth: Depth) -> Option<Rect> {
        Some(self.list.device_bounds(depth).intersect(self.list.space_of(depth).clip))
            .filter(|it| it.area() > 0.0)
    }

    /// The labelled rectangles that input can reach, back to front.
    pub fn nodes(&mut self) -> Vec<Node> {
        self.refresh();
        let node = |depth| {
            let body = self.list.body(depth);
            Node {
                id: body.id,
                role: body.role,
                label: body.label.clone(),
                value: body.value.clone(),
                bounds: self
                    .seen_bounds(depth)
                    .map(|it| it.scale_from_origin(self.display_scale.recip())),
                flags: body.flags,
                focused: self.key_focus == Some(body.id),
            }
        };
        self.labelled().map(node).collect()
    }

    /// The whole tree for AccessKit: what is in view, and what Tab can reach.
    pub fn accessibility_tree(&mut self) -> TreeUpdate {
        self.refresh();
        let root = NodeId(Id::ROOT.number());
        let mut window = accesskit::Node::new(accesskit::Role::Window);
        window.set_label(self.app.title());
        let (mut nodes, mut focus) = (vec![(root, window)], root);
        // The open containers, each with its position in `nodes`.
        let mut open: Vec<(usize, Rect)> = Vec::new();
        for depth in self.labelled() {
            let (body, seen) = (self.list.body(depth), self.seen_bounds(depth));
            let is_known = seen.is_some() || body.flags.contains(Flags::TAB_STOP);
            // Of two rectangles with one key, input knows only the later.
            if !is_known || self.list.depth_of(body.id) != Some(depth) {
                continue;
            }
            while open
                .pop_if(|(_, outer)| {
                    seen.is_some_and(|it| !outer.inflate(1.0, 1.0).contains_rect(it))
                })
                .is_some()
            {}
            let id = NodeId(body.id.number());
            let parent = &mut nodes[open.last().map_or(0, |(parent, _)| *parent)].1;
            parent.push_child(id);
            if body.flags.contains(Flags::CURRENT) {
                parent.set_active_descendant(id);
            }
            open.extend(seen.filter(|_| is_container(body.role)).map(|seen| (nodes.len(), seen)));
            nodes.push((id, self.accessible_node(depth)));
            if self.key_focus == Some(body.id) {
                focus = id;
            }
        }
        TreeUpdate {
            nodes,
            tree: Some(accesskit::TreeInfo::new(root)),
            tree_id: TreeId::ROOT,
            focus,
        }
    }

    fn accessible_node(&self, depth: Depth) -> accesskit::Node {
        let body = self.list.body(depth);
        let has = |flags| body.flags.intersects(flags);
        let mut node = accesskit::Node::new(accessible_role(body.role));
        let Rect { x0, y0, x1, y1 } = self.list.device_bounds(depth);
        node.set_bounds(accesskit::Rect { x0, y0, x1, y1 });
        match body.role {
            // AccessKit reads plain text from the value.
            Role::Text => node.set_value(format!("{} {}", body.label, body.value).trim_end()),
            Role::Alert => {
                node.set_label(format!("{}: {}", body.label, body.value));
                node.set_live(accesskit::Live::Polite);
            }
            _ => {
                node.set_label(&*body.label);
                node.set_value(&*body.value);
            }
        }
        if let Some(number) = crate::widgets::parse_number(&body.value)
            .filter(|_| matches!(body.role, Role::Slider | Role::Progress))
        {
            node.set_numeric_value(number);
        }
        node.set_description(&*body.tooltip);
        match body.role {
            Role::Checkbox | Role::Switch => node.set_toggled(Toggled::from(has(Flags::CHECKED))),
            Role::MenuItem if has(Flags::CHECKED) => node.set_toggled(Toggled::True),
            Role::TreeItem => node.set_expanded(has(Flags::CHECKED)),
            _ => {}
        }
        if matches!(body.role, Role::Tab | Role::Option | Role::Item | Role::Row | Role::TreeItem) {
            node.set_selected(has(Flags::SELECTED));
        }
        if has(Flags::DISABLED) {
            node.set_disabled();
        }
        let is_typed =
            matches!(body.role, Role::Slider | Role::Field | Role::Code) && has(Flags::TAB_STOP);
        for (action, is_offered) in [
            (Action::ScrollIntoView, true),
            (Action::Click, has(Flags::DRAG_FOCUS)),
            (Action::Focus, has(Flags::TAB_STOP | Flags::KEY_FOCUS)),
            (Action::ShowContextMenu, has(Flags::CONTEXT_FOCUS)),
            (Action::SetValue, is_typed),
            (Action::Increment, is_typed && body.role == Role::Slider),
            (Action::Decrement, is_typed && body.role == Role::Slider),
        ] {
            if is_offered {
                node.add_action(action);
            }
        }
        node
    }

    /// Does what a screen reader asks, by the same handlers as pointer and keys.
    pub fn perform(&mut self, request: ActionRequest) {
        self.refresh();
        let is_target = |&depth: &Depth| self.list.body(depth).id.number() == request.target_node.0;
        let Some(id) = self.labelled().find(is_target).map(|depth| self.list.body(depth).id) else {
            return;
        };
        let plain = |key| KeyPress::new(Modifiers::empty(), key);
        let replace = |text: String| {
            vec![
                KeyPress::new(Modifiers::CTRL, Key::Char('a')),
                plain(Key::Delete),
                KeyPress::entering(text),
            ]
        };
        self.gesture.0 += 1;
        let keys = match (request.action, request.data) {
            (Action::ScrollIntoView, _) => return self.reveal(id),
            (Action::Click, _) => return self.click(id, MouseButton::Primary),
            (Action::ShowContextMenu, _) => return self.click(id, MouseButton::Secondary),
            (Action::Focus, _) => return self.go_to(id),
            (Action::Increment, _) => vec![plain(Key::Up)],
            (Action::Decrement, _) => vec![plain(Key::Down)],
            (Action::SetValue, Some(ActionData::Value(text))) => replace(text.into()),
            (Action::SetValue, Some(ActionData::NumericValue(number))) => {
                replace(number.to_string())
            }
            _ => return,
        };
        self.go_to(id);
        for press in keys {
            self.offer(id, &crate::KeyEvent::Press(press));
            self.refresh();
        }
        // Leaving hands the text over, and coming back keeps the reader's place.
        self.go_to(id);
    }
}
