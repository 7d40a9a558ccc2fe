//! From an arrangement to its text, with all that the user wrote into the text before.

use std::cmp::Reverse;

use toml_edit::{Array, DocumentMut, Item, RawString, Table, Value};
use werkbank_gui::dock::{Arrangement, Group, Region};

use super::read::PARTS;
use super::{Plan, Window};

const FLOATING: &str = "[floating]";

/// A table of the old text, without the tables in it.
struct Old {
    /// What stands between the outer brackets of its header.
    path: String,
    table: Table,
}

/// A table of the new text.
struct New<'a> {
    path: String,
    group: Option<&'a Group<Window>>,
    share: Option<f64>,
    /// The corner and the size of a floating group.
    frame: Option<[[f64; 2]; 2]>,
    old: Option<Table>,
}

fn take_sections(root: &mut Table) -> Vec<Old> {
    let mut sections = Vec::new();
    let mut waiting = Vec::from_iter(root.remove("dock").map(|item| ("dock".to_owned(), item)));
    while let Some((path, item)) = waiting.pop() {
        let mut table = item.into_table().unwrap_or_default();
        for part in PARTS.as_flattened() {
            waiting.extend(table.remove(part).map(|item| (format!("{path}.{part}"), item)));
        }
        sections.push(Old { path, table });
    }
    let floating = root.remove("floating").and_then(|item| item.into_array_of_tables().ok());
    let floating = floating.into_iter().flatten();
    sections.extend(floating.map(|table| Old { path: FLOATING.into(), table }));
    sections
}

fn sections_of(arrangement: &Arrangement<Window>) -> Vec<New<'_>> {
    let (mut sections, mut waiting) = (Vec::new(), vec![("dock".to_owned(), None)]);
    for region in &arrangement.docked {
        let Some((path, share)) = waiting.pop() else { break };
        let mut group = None;
        match *region {
            Region::Tabs(ref tabs) => group = Some(tabs),
            Region::Row(share) | Region::Column(share) => {
                let [first, second] = PARTS[usize::from(matches!(region, Region::Column(_)))];
                waiting.push((format!("{path}.{second}"), None));
                waiting.push((format!("{path}.{first}"), Some(share)));
            }
        }
        sections.push(New { path, group, share, frame: None, old: None });
    }
    sections.extend(arrangement.floating.iter().map(|floating| New {
        path: FLOATING.into(),
        group: Some(&floating.group),
        share: None,
        frame: Some([floating.corner, floating.size]),
        old: None,
    }));
    sections
}

/// The table of a group goes where most of its windows went, and that of a split stays in place.
fn hand_down(Old { path, table }: Old, sections: &mut [New], plan: &Plan) {
    let tabs = table.get("tabs").and_then(Item::as_array).into_iter().flatten();
    let tabs: Vec<Window> = tabs.filter_map(|name| plan.window(name.as_str()?)).collect();
    let likeness = |new: &New| match new.group {
        Some(group) => tabs.iter().filter(|window| group.panels.contains(window)).count(),
        None => usize::from(tabs.is_empty() && new.path == path),
    };
    let free = sections.iter_mut().filter(|new| new.old.is_none() && likeness(new) > 0);
    if let Some(heir) = free.min_by_key(|new| (Reverse(likeness(new)), new.path != path)) {
        heir.old = Some(table);
    }
}

/// Sets or removes a value. The comments before and after the old one stay with the new.
fn set(table: &mut Table, key: &str, value: Option<impl Into<Value>>) {
    match (value.map(Into::into), table.get_mut(key).and_then(Item::as_value_mut)) {
        (Some(mut new), Some(old)) => {
            new.decor_mut().clone_from(old.decor());
            *old = new;
        }
        (Some(new), None) => table[key] = Item::Value(new),
        (None, _) => _ = table.remove(key),
    }
}

fn raw(text: Option<&RawString>) -> &str {
    text.and_then(RawString::as_str).unwrap_or_default()
}

impl New<'_> {
    fn append_to(self, text: &mut String) {
        let mut table = self.old.unwrap_or_default();
        let names = self.group.map(|it| Array::from_iter(it.panels.iter().map(Window::to_string)));
        let front = self.group.filter(|it| it.chosen > 0).map(|it| it.panels[it.chosen]);
        set(&mut table, "share", self.share.map(|share| (share * 1e4).round() / 1e4));
        set(&mut table, "tabs", names);
        set(&mut table, "front", front.map(|window| window.to_string()));
        for (at, key) in ["at", "size"].into_iter().enumerate() {
            let pair = self.frame.map(|frame| frame[at].map(|number| number.round() as i64));
            set(&mut table, key, pair.map(Array::from_iter));
        }
        let (before, after) = (raw(table.decor().prefix()), raw(table.decor().suffix()));
        if !table.is_empty() || before.contains('#') || after.contains('#') {
            let gap = if text.is_empty() { "" } else { "\n" };
            *text += &format!("{gap}{}[{}]{after}\n{table}", before.trim_start(), self.path);
        }
    }
}

/// No name in a sound text has a `#` in it.
fn comments(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| Some(line[line.find('#')?..].trim_end()))
}

/// `old` must be sound. A comment whose table or key is gone moves to the end.
pub(super) fn write(arrangement: &Arrangement<Window>, old: &str, plan: &Plan) -> String {
    let mut document: DocumentMut = old.parse().unwrap_or_default();
    let mut sections = sections_of(arrangement);
    for section in take_sections(&mut document) {
        hand_down(section, &mut sections, plan);
    }
    let mut text = document.as_table().to_string();
    sections.into_iter().for_each(|section| section.append_to(&mut text));

    let mut kept: Vec<&str> = comments(&text).collect();
    let mut is_kept = |comment| kept.iter().position(|it| *it == comment).map(|at| kept.remove(at));
    let homeless: Vec<&str> = comments(old).filter(|&it| is_kept(it).is_none()).collect();
    if homeless.is_empty() { text } else { format!("{text}\n{}\n", homeless.join("\n")) }
}
