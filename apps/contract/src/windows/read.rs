//! From the text of an arrangement to the arrangement.

use std::ops::Range;

use toml_edit::{Document, Item, TableLike, Value};
use werkbank_gui::dock::{Arrangement, Floating, Group, Region};
use werkbank_gui::widgets::ErrorMark;

use super::{LONGEST_TEXT, MOST_WINDOWS, Plan, Window};

const FORMAT: i64 = 1;
/// The names of the two parts of a row, and of a column.
pub(super) const PARTS: [[&str; 2]; 2] = [["left", "right"], ["top", "bottom"]];

type Outcome<T> = Result<T, ErrorMark>;

fn fault<T>(range: Option<Range<usize>>, message: impl Into<String>) -> Outcome<T> {
    Err(ErrorMark { range: range.unwrap_or_default(), message: message.into() })
}

fn number(value: &Value) -> Option<f64> {
    value.as_float().or(value.as_integer().map(|whole| whole as f64)).filter(|it| it.is_finite())
}

/// A table whose keys are all known.
#[derive(Clone, Copy)]
struct Section<'a>(&'a dyn TableLike);

impl<'a> Section<'a> {
    fn of(table: &'a dyn TableLike, known: &[&str]) -> Outcome<Self> {
        match table.iter().find(|(key, _)| !known.contains(key)) {
            Some((key, _)) => Self(table).refuse(key, &format!("is none of {}", known.join(", "))),
            None => Ok(Self(table)),
        }
    }

    fn refuse<T>(self, key: &str, because: &str) -> Outcome<T> {
        fault(self.0.key(key).and_then(|key| key.span()), format!("`{key}` {because}"))
    }

    fn get<T>(
        self,
        key: &str,
        must_be: &str,
        read: impl FnOnce(&'a Item) -> Option<T>,
    ) -> Outcome<Option<T>> {
        match self.0.get(key).map(read) {
            Some(None) => self.refuse(key, must_be),
            found => Ok(found.flatten()),
        }
    }

    fn part(self, key: &str) -> Outcome<Option<Self>> {
        let table = self.get(key, "must be a table", Item::as_table_like)?;
        let known = ["tabs", "front", "share", "left", "right", "top", "bottom"];
        table.map(|table| Self::of(table, &known)).transpose()
    }

    fn share(self) -> Outcome<Option<f64>> {
        self.get("share", "must be a number between 0 and 1", |item| {
            number(item.as_value()?).filter(|share| (0.0..=1.0).contains(share))
        })
    }

    fn pair(self, key: &str) -> Outcome<Option<[f64; 2]>> {
        self.get(key, "must be two numbers, such as [320, 240]", |item| {
            item.as_array()?.iter().map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
        })
    }
}

struct Reader<'a> {
    plan: &'a Plan,
    seen: Vec<Window>,
}

impl Reader<'_> {
    fn window(&self, value: &Value) -> Outcome<Window> {
        value.as_str().and_then(|name| self.plan.window(name)).map_or_else(
            || {
                let kinds: Vec<_> = self.plan.all_kinds().map(|kind| kind.name).collect();
                fault(value.span(), format!("this is no window; there are {}", kinds.join(", ")))
            },
            Ok,
        )
    }

    fn group(&mut self, section: Section) -> Outcome<Group<Window>> {
        let mut panels = Vec::new();
        let tabs = section.get("tabs", "must be a list of windows in quotes", Item::as_array)?;
        for value in tabs.into_iter().flatten() {
            let window = self.window(value)?;
            if self.seen.contains(&window) {
                let free = super::unused(window.kind, &self.seen);
                return fault(value.span(), format!("`{window}` is open already; write `{free}`"));
            }
            if self.seen.len() == MOST_WINDOWS {
                return fault(value.span(), format!("there can be {MOST_WINDOWS} windows"));
            }
            self.seen.push(window);
            panels.push(window);
        }
        let chosen = section.get("front", "must be one of the `tabs` beside it", |item| {
            let front = self.plan.window(item.as_str()?)?;
            panels.iter().position(|&window| window == front)
        })?;
        Ok(Group { panels, chosen: chosen.unwrap_or(0) })
    }

    /// A part that is left out gives its room to the other.
    fn docked(&mut self, dock: Option<Section>) -> Outcome<Vec<Region<Window>>> {
        let (mut regions, mut waiting) = (Vec::new(), Vec::from_iter(dock));
        while let Some(section) = waiting.pop() {
            let has = |key: &&str| section.0.contains_key(key);
            let Some(way) = PARTS.iter().position(|names| names.iter().any(has)) else {
                regions.push(Region::Tabs(self.group(section)?));
                continue;
            };
            let [first, second] = PARTS[way];
            if let Some(key) = PARTS[1 - way].into_iter().chain(["tabs", "front"]).find(has) {
                let because = format!("cannot stand beside `{first}` and `{second}`, only in them");
                return section.refuse(key, &because);
            }
            let parts = [section.part(first)?, section.part(second)?];
            let [first, second] = parts.map(|part| part.map_or(Ok(None), Section::share));
            let share = first?.or(second?.map(|share| 1.0 - share)).unwrap_or(0.5);
            if parts.iter().all(Option::is_some) {
                regions.push([Region::Row, Region::Column][way](share));
            }
            waiting.extend(parts.into_iter().rev().flatten());
        }
        Ok(regions)
    }

    fn floating(&mut self, table: &dyn TableLike) -> Outcome<Floating<Window>> {
        let section = Section::of(table, &["tabs", "front", "at", "size"])?;
        Ok(Floating {
            group: self.group(section)?,
            corner: section.pair("at")?.unwrap_or([48.0; 2]),
            size: section.pair("size")?.unwrap_or([400.0, 320.0]),
        })
    }
}

fn tables(item: &Item) -> Option<Vec<&dyn TableLike>> {
    match item.as_array_of_tables() {
        Some(tables) => Some(tables.iter().map(|table| table as _).collect()),
        None => item.as_array()?.iter().map(|it| Some(it.as_inline_table()? as _)).collect(),
    }
}

pub(super) fn read(text: &str, plan: &Plan) -> Outcome<Arrangement<Window>> {
    if text.len() > LONGEST_TEXT {
        return fault(None, format!("the text is longer than {} KB", LONGEST_TEXT >> 10));
    }
    let document = Document::parse(text).or_else(|it| fault(it.span(), it.message().trim()))?;
    let root = Section(document.as_table());
    root.get("format", "is not that of this Werkbank, which reads 1", |item| {
        item.as_integer().filter(|&format| format <= FORMAT)
    })?;
    let root = Section::of(root.0, &["format", "dock", "floating"])?;
    let mut reader = Reader { plan, seen: Vec::new() };
    let docked = reader.docked(root.part("dock")?)?;
    let floating = root.get("floating", "must be written [[floating]]", tables)?;
    let floating = floating.into_iter().flatten().map(|table| reader.floating(table));
    let mut arrangement =
        Arrangement { docked, floating: floating.collect::<Outcome<_>>()?, recent: Vec::new() };
    arrangement.mend();
    Ok(arrangement)
}
