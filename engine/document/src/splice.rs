//! Writes a changed tree by editing only the bytes of what changed.
//!
//! The recursion here follows the nesting of tables, which the parser bounds.

use std::ops::Range;

use crate::read::{BYTE_ORDER_MARK, Form, Layout, Original};
use crate::{Table, Value, build, print, syntax};

/// The text of `original`, changed so that it reads as `root`.
pub(crate) fn splice(original: &Original, root: &Table) -> String {
    let mut splicer = Splicer { original, section_ends: Vec::new(), edits: Vec::new() };
    splicer.find_section_ends(&original.layout);
    splicer.section_ends.sort_unstable();
    splicer.change_table(&[], 0, &original.layout, &original.root, root);
    splicer.finish()
}

/// Orders the edits that begin at one offset. New lines must come before a new heading there,
/// or they would fall under it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Role {
    NewLines,
    NewSection,
    Replacement,
}

struct Edit {
    range: Range<usize>,
    role: Role,
    text: String,
}

struct Splicer<'a> {
    original: &'a Original,
    /// The offsets at which a heading can be inserted without capturing any key.
    section_ends: Vec<usize>,
    edits: Vec<Edit>,
}

impl Splicer<'_> {
    /// `path[..heading]` is the heading under which the table's keys stand.
    fn change_table(
        &mut self,
        path: &[&str],
        heading: usize,
        layout: &Layout,
        old: &Table,
        new: &Table,
    ) {
        let mut additions = Vec::new();
        for (key, child) in layout.children.iter() {
            if new.get(key).is_none() {
                self.remove(child);
            }
        }
        for (key, value) in new.iter().filter(|(key, value)| old.get(key) != Some(value)) {
            let Some((child, old)) = layout.children.get(key).zip(old.get(key)) else {
                additions.push((&**key, value));
                continue;
            };
            let inner = [path, &[key]].concat();
            match (&child.form, old, value) {
                (Form::Pair(_), ..) => self.change_value(child, old, value),
                // Without a heading of its own, a table would vanish with its last key.
                (form, Value::Table(old), Value::Table(new))
                    if matches!(form, Form::Section(_)) || !new.is_empty() =>
                {
                    let heading = if *form == Form::Dotted { heading } else { inner.len() };
                    self.change_table(&inner, heading, child, old, new);
                }
                _ => {
                    self.remove(child);
                    additions.push((key, value));
                }
            }
        }
        self.add(path, heading, layout, additions);
    }

    /// Goes into arrays and inline tables that keep their shape, so that comments in them stay.
    fn change_value(&mut self, layout: &Layout, old: &Value, new: &Value) {
        let Form::Pair(range) = &layout.form else { return };
        let keeps_keys = |new: &Table| {
            let stays = |(key, child): (&crate::Name, &Layout)| {
                child.form != Form::Dotted && new.get(key).is_some()
            };
            new.len() == layout.children.iter().len() && layout.children.iter().all(stays)
        };
        match (old, new) {
            _ if old == new => {}
            (Value::List(old), Value::List(new)) if old.len() == new.len() => {
                // This text has been read before, so it cannot fail to be read again.
                let text = &self.original.text;
                let items = syntax::item_ranges(text, range.clone()).unwrap_or_default();
                for ((item, old), new) in items.into_iter().zip(&**old).zip(&**new) {
                    if old != new
                        && let Ok((_, item)) = build::value(text, item)
                    {
                        self.change_value(&item, old, new);
                    }
                }
            }
            (Value::Table(old), Value::Table(new)) if keeps_keys(new) => {
                let values = old.iter().zip(new.iter());
                for (child, ((_, old), (_, new))) in layout.children.values().zip(values) {
                    self.change_value(child, old, new);
                }
            }
            _ => self.edit(range.clone(), Role::Replacement, new.spread()),
        }
    }

    fn add(
        &mut self,
        path: &[&str],
        heading: usize,
        layout: &Layout,
        mut additions: Vec<(&str, &Value)>,
    ) {
        // Ids are sorted as they are, even one that happens to be spelled like a leading key.
        let order = |key| if path.is_empty() { print::rank(key) } else { (0, key) };
        let mut siblings: Vec<_> = (layout.children.iter())
            .filter(|(_, child)| matches!(child.form, Form::Section(_) | Form::Implied))
            .map(|(key, child)| (order(key), child))
            .collect();
        siblings.sort_by_key(|(order, _)| *order);
        additions.sort_by_key(|(key, _)| print::rank(key));

        let (mut sections, mut headless) = (Vec::new(), String::new());
        for (key, value) in additions {
            let inner = [path, &[key]].concat();
            match print::as_section(&inner, value).filter(|_| layout.form != Form::Dotted) {
                Some(table) => sections.push((order(key), print::section(&inner, table))),
                None if layout.form == Form::Implied => headless += &print::pair(&[key], value),
                None => {
                    let offset = self.place_for_line(layout, key);
                    let line = print::pair(&inner[heading..], value);
                    self.edit(offset..offset, Role::NewLines, line);
                }
            }
        }
        let first = self.section_end_before(siblings.first().map_or(usize::MAX, |(_, s)| s.key));
        if !headless.is_empty() {
            self.edit(first..first, Role::NewSection, print::heading(path) + &headless);
        }
        sections.sort();
        for (order, text) in sections {
            let before = siblings.partition_point(|(sibling, _)| *sibling < order).checked_sub(1);
            let offset = before.map_or(first, |index| self.last_section_end(siblings[index].1));
            self.edit(offset..offset, Role::NewSection, text);
        }
    }

    /// After the last line of the table that ranks before `key`, or else before all of them.
    fn place_for_line(&self, table: &Layout, key: &str) -> usize {
        let earlier =
            table.children.iter().filter(|(other, _)| print::rank(other) < print::rank(key));
        let after_earlier = earlier.filter_map(|(_, child)| self.last_line_end(child)).max();
        after_earlier.unwrap_or_else(|| match table.form {
            Form::Section(heading) => self.original.line_around(heading).end,
            _ => self.original.line_around(table.key).start,
        })
    }

    fn remove(&mut self, layout: &Layout) {
        let range = match &layout.form {
            Form::Pair(value) => {
                let line = |offset| self.original.line_around(offset);
                Some(line(layout.key).start..line(value.end).end)
            }
            Form::Section(heading) => Some(self.section_start(*heading)..self.section_end(layout)),
            Form::Top | Form::Dotted | Form::Implied => None,
        };
        if let Some(range) = range {
            self.edit(range, Role::Replacement, String::new());
        }
        if !matches!(layout.form, Form::Pair(_)) {
            layout.children.values().chain(&layout.items).for_each(|child| self.remove(child));
        }
    }

    /// The end of the last line that a pair or a dotted table has under the current heading.
    fn last_line_end(&self, layout: &Layout) -> Option<usize> {
        match &layout.form {
            Form::Pair(value) => Some(self.original.line_around(value.end).end),
            Form::Dotted => layout.children.values().filter_map(|c| self.last_line_end(c)).max(),
            Form::Top | Form::Section(_) | Form::Implied => None,
        }
    }

    /// A section begins with the blank lines and then the comment directly above its heading.
    fn section_start(&self, heading: usize) -> usize {
        let floor = self.section_end_before(heading);
        let mut start = self.original.line_around(heading).start;
        for belongs in [is_comment, is_blank] {
            while start > floor && belongs(self.line(start - 1)) {
                start = self.original.line_around(start - 1).start;
            }
        }
        start
    }

    /// A section ends after its last key and the comments that touch it but not the next heading.
    fn section_end(&self, section: &Layout) -> usize {
        let last_key = section.children.values().filter_map(|c| self.last_line_end(c)).max();
        let end = last_key.unwrap_or_else(|| match section.form {
            Form::Section(heading) => self.original.line_around(heading).end,
            _ => 0,
        });
        let mut after_comments = end;
        while is_comment(self.line(after_comments)) {
            after_comments = self.original.line_around(after_comments).end;
        }
        if is_blank(self.line(after_comments)) { after_comments } else { end }
    }

    fn last_section_end(&self, layout: &Layout) -> usize {
        let own = match layout.form {
            Form::Pair(_) => return 0,
            Form::Top | Form::Section(_) => self.section_end(layout),
            Form::Dotted | Form::Implied => 0,
        };
        let inner = layout.children.values().chain(&layout.items);
        inner.map(|child| self.last_section_end(child)).fold(own, usize::max)
    }

    fn section_end_before(&self, offset: usize) -> usize {
        let count = self.section_ends.partition_point(|&end| end <= offset);
        self.section_ends[count.saturating_sub(1)]
    }

    fn find_section_ends(&mut self, layout: &Layout) {
        match layout.form {
            Form::Pair(_) => return,
            Form::Top | Form::Section(_) => self.section_ends.push(self.section_end(layout)),
            Form::Dotted | Form::Implied => {}
        }
        layout.children.values().chain(&layout.items).for_each(|c| self.find_section_ends(c));
    }

    fn line(&self, offset: usize) -> &str {
        &self.original.text[self.original.line_around(offset)]
    }

    fn edit(&mut self, range: Range<usize>, role: Role, text: String) {
        self.edits.push(Edit { range, role, text });
    }

    fn finish(mut self) -> String {
        let Original { text, line_end, .. } = self.original;
        let mut result = String::with_capacity(text.len());
        if self.original.has_byte_order_mark {
            result += BYTE_ORDER_MARK;
        }
        self.edits.sort_by_key(|edit| (edit.range.start, edit.role));
        let mut copied = 0;
        for edit in &self.edits {
            // The lines of a removed section are removed again one by one, inside its range.
            result += &text[copied..edit.range.start.max(copied)];
            result += &edit.text.replace('\n', line_end);
            copied = copied.max(edit.range.end);
        }
        result += &text[copied..];
        if self.original.lacks_last_line_end && result.ends_with(line_end) {
            result.truncate(result.len() - line_end.len());
        }
        result
    }
}

fn is_comment(line: &str) -> bool {
    line.trim_start().starts_with('#')
}

fn is_blank(line: &str) -> bool {
    line.trim().is_empty()
}
