//! The steps of undo or redo, the nearest first. Each is written as it differs from the one before:
//! in its lists, `[start, end]` stands for those items of that one's list.

use std::collections::VecDeque;
use std::ops::Range;

use toml_edit::{Array, Item, Value};

use super::{Listed, Row, table};
use crate::calculator::{State, UNDO_DEPTH};
use crate::sheet::Sheet;

fn difference<T: Listed>(list: &[T], base: &[T]) -> (&'static str, Value) {
    let (mut pieces, mut rest) = (Array::new(), list);
    while let Some(item) = rest.first() {
        let Some(start) = base.iter().position(|it| it == item) else {
            pieces.push(item.row());
            rest = &rest[1..];
            continue;
        };
        let length = rest.iter().zip(&base[start..]).take_while(|(a, b)| a == b).count();
        pieces.push(Array::from_iter([start as i64, (start + length) as i64]));
        rest = &rest[length..];
    }
    (T::KEY, pieces.into())
}

pub(super) fn rows<'s>(
    states: &'s VecDeque<State>,
    present: &'s Sheet,
) -> impl Iterator<Item = Value> {
    let bases = [present].into_iter().chain(states.iter().map(|state| &state.sheet));
    states.iter().zip(bases).map(|(State { sheet, entry }, base)| {
        table([
            ("entry", entry.into()),
            difference(&sheet.variables, &base.variables),
            difference(&sheet.curves, &base.curves),
            difference(&sheet.history, &base.history),
        ])
    })
}

fn range(ends: &Array) -> Option<Range<usize>> {
    let end = |at| usize::try_from(ends.get(at)?.as_integer()?).ok();
    Some(end(0)?..end(1)?)
}

fn rebuild<T: Listed>(row: &Row, base: &[T]) -> Option<Vec<T>> {
    let mut list = Vec::new();
    for piece in row.get(T::KEY)?.as_array()? {
        match piece.as_array() {
            Some(ends) => list.extend_from_slice(base.get(range(ends)?)?),
            None => list.push(T::read(Row(piece)).ok()?),
        }
        if list.len() > T::MOST {
            return None;
        }
    }
    Some(list)
}

fn state(row: &Row, base: &Sheet) -> Option<State> {
    let sheet = Sheet {
        variables: rebuild(row, &base.variables)?,
        curves: rebuild(row, &base.curves)?,
        history: rebuild(row, &base.history)?,
    };
    Some(State { sheet, entry: row.get("entry")?.as_str()?.into() })
}

/// They end where one no longer fits, as after lines of the sheet were removed by hand.
pub(super) fn read(item: Option<&Item>, present: &Sheet) -> VecDeque<State> {
    let mut states = VecDeque::<State>::new();
    for row in item.and_then(Item::as_array).into_iter().flatten().take(UNDO_DEPTH) {
        let base = states.back().map_or(present, |state| &state.sheet);
        let Some(state) = state(&Row(row), base) else { break };
        states.push_back(state);
    }
    states
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;
    use crate::calculator::Steps;
    use crate::file::{from_bytes, to_text};

    fn spelled_out(states: &VecDeque<State>) -> Vec<(String, &str)> {
        states.iter().map(|it| (to_text(&it.sheet, &Steps::default()), &*it.entry)).collect()
    }

    #[test]
    fn every_step_is_read_back_and_takes_one_short_line() {
        let entries =
            ["a = 0", "a = -0", "a = nan", "b = 2", "a = x", "x * x", "f = 1", "1 // \"\\"];
        let (mut rng, mut sheet, mut steps) =
            (Rng::with_seed(7), Sheet::default(), Steps::default());
        for _ in 0..UNDO_DEPTH {
            let entry = *rng.choice(&entries).unwrap();
            steps.done.push_front(State { sheet: sheet.clone(), entry: entry.into() });
            match rng.usize(..200) {
                0 => sheet.history.clear(),
                1..20 => sheet.forget("a"),
                _ => sheet = sheet.after(entry).unwrap(),
            }
        }
        steps.undone = steps.done.split_off(UNDO_DEPTH - 5);
        let text = to_text(&sheet, &steps);
        assert!(text.len() < 250 * UNDO_DEPTH, "{}", text.len());
        let (_, read) = from_bytes(text.as_bytes()).unwrap();
        assert!(spelled_out(&read.done) == spelled_out(&steps.done));
        assert!(spelled_out(&read.undone) == spelled_out(&steps.undone));
    }

    #[test]
    fn steps_that_do_not_fit_cost_nothing_else() {
        let step = |history| {
            format!("{{ entry = '', variables = [], curves = [], history = {history} }},")
        };
        for wrong in ["[[0, 2]]", "[[1, 0]]", "[[-1, 1]]", "[7]", "7"] {
            let steps = ["[[0, 1]]", wrong, "[]"].map(step).concat();
            let text = format!("history = [{{ entry = '1', value = '1' }}]\nundo = [{steps}]");
            let (sheet, steps) = from_bytes(text.as_bytes()).unwrap();
            assert_eq!((sheet.history.len(), steps.done.len()), (1, 1), "{wrong}");
        }
    }
}
