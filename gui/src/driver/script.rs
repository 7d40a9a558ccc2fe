//! Steps for a [`Driver`] as text, one per line.

use std::io::{self, Write};
use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use super::{DriveError, Driver, Query};
use crate::{App, Event, Modifiers, MouseButton, Vec2};

const STEPS: &str = "size WxH, scale FACTOR, key KEY, type TEXT, hold KEYS, release, click LABEL, \
    double-click LABEL, right-click LABEL, hover LABEL, press LABEL, right-press LABEL, let-go, \
    leave, activate, deactivate, move DX DY, drag LABEL DX DY, stroke LABEL X,Y..., carry LABEL, \
    drop LABEL on LABEL, drop-file FILE, compose TEXT, expect-focus LABEL, \
    scroll LABEL NOTCHES, zoom LABEL FACTOR, wait MILLISECONDS, expect LABEL [VALUE], \
    expect-no LABEL, close, dump, glance, screenshot FILE";

/// The step that failed.
#[derive(Debug, thiserror::Error)]
#[error("{line}: {cause}")]
pub struct ScriptError {
    /// Its line, from 1.
    pub line: usize,
    cause: Cause,
}

#[derive(Debug, thiserror::Error)]
enum Cause {
    #[error("`{0}` is not a step; the steps are {STEPS}")]
    Unknown(String),
    #[error("`{0}` is not {1}")]
    Argument(String, &'static str),
    #[error("a quotation mark is not closed")]
    Quote(#[from] shell_words::ParseError),
    #[error("{query} is {found:?}, not {expected:?}")]
    Value { query: Query, found: String, expected: String },
    #[error("{0} is there, and should not be")]
    Present(Query),
    #[error("{0} does not have the key focus")]
    Unfocused(Query),
    #[error("{0} is there, but out of view")]
    OutOfView(Query),
    #[error(transparent)]
    Drive(#[from] DriveError),
    #[error(transparent)]
    Output(#[from] io::Error),
}

fn read<T: FromStr>(text: &str, what: &'static str) -> Result<T, Cause> {
    text.parse().map_err(|_| Cause::Argument(text.to_owned(), what))
}

fn number(text: &str) -> Result<f64, Cause> {
    let finite = text.parse().ok().filter(|number: &f64| number.is_finite());
    finite.ok_or_else(|| Cause::Argument(text.to_owned(), "a number"))
}

fn point(text: &str) -> Result<Vec2, Cause> {
    let wrong = || Cause::Argument(text.to_owned(), "a point such as 40,-25");
    let (x, y) = text.split_once(',').ok_or_else(wrong)?;
    Ok(Vec2::new(number(x)?, number(y)?))
}

/// Takes `role=NAME`, `value=TEXT` and `nth=N` out of a step's words, into a query that still lacks its label.
fn take_qualifiers(words: &mut Vec<&str>) -> Result<Query, Cause> {
    let mut query = Query::from("");
    while let [_, _, .., last] = words[..] {
        if let Some(name) = last.strip_prefix("role=") {
            query.role = Some(read(name, "a role")?);
        } else if let Some(value) = last.strip_prefix("value=") {
            query.value = Some(value.into());
        } else if let Some(nth) = last.strip_prefix("nth=") {
            query.nth = read::<std::num::NonZeroUsize>(nth, "a count from 1")?.get() - 1;
        } else {
            break;
        }
        words.pop();
    }
    Ok(query)
}

impl<A: App> Driver<A> {
    /// Runs steps such as `click "Save"`, quoted as in a shell, with `#` for comments. `dump`
    /// writes to `out`. An unknown step's error lists them all.
    pub fn run_script(&mut self, script: &str, out: &mut dyn Write) -> Result<(), ScriptError> {
        for (line, step) in (1..).zip(script.trim_start_matches('\u{feff}').lines()) {
            self.step(step, out).map_err(|cause| ScriptError { line, cause })?;
        }
        Ok(())
    }

    fn step(&mut self, step: &str, out: &mut dyn Write) -> Result<(), Cause> {
        let words = shell_words::split(step)?;
        let mut words: Vec<&str> = words.iter().map(String::as_str).collect();
        let qualifiers = take_qualifiers(&mut words)?;
        let query = |label: &str| Query { label: label.to_owned(), ..qualifiers.clone() };
        match words[..] {
            [] => {}
            ["size", size] => {
                let wrong = || Cause::Argument(size.to_owned(), "a size such as 1600x1000");
                let (width, height) = size.split_once(['x', 'X', '×']).ok_or_else(wrong)?;
                self.resize((read(width, "a width")?, read(height, "a height")?), self.scale)?;
            }
            ["scale", scale] => self.resize(self.size, number(scale)?)?,
            ["key", shortcut] => self.key(shortcut)?,
            ["type", text] => self.type_text(text)?,
            ["hold", key] if key.parse().is_ok_and(|key: char| key.is_ascii_alphabetic()) => {
                self.hold_letter(key.chars().next())?;
            }
            ["hold", "Space"] => self.hold_letter(Some(' '))?,
            ["hold", keys] => {
                let held = keys.split('+').map(|key| Modifiers::from_name(&key.to_uppercase()));
                let wrong =
                    || Cause::Argument(keys.to_owned(), "Ctrl, Shift, Alt, Space or a letter");
                self.hold(held.collect::<Option<Modifiers>>().ok_or_else(wrong)?);
            }
            ["release"] => {
                self.hold(Modifiers::empty());
                self.hold_letter(None)?;
            }
            ["move", x, y] => self.move_by(Vec2::new(number(x)?, number(y)?))?,
            ["deactivate"] => self.send([Event::Deactivated])?,
            ["click", label] => self.click(query(label))?,
            ["double-click", label] => self.click_with(query(label), MouseButton::Primary, 2)?,
            ["right-click", label] => self.click_with(query(label), MouseButton::Secondary, 1)?,
            ["hover", label] => _ = self.hover(query(label))?,
            ["activate"] => self.send([Event::Activated])?,
            [verb @ ("press" | "right-press"), label] => {
                self.hover(query(label))?;
                let button =
                    if verb == "press" { MouseButton::Primary } else { MouseButton::Secondary };
                self.send([Event::Pressed(button)])?;
            }
            ["carry", label] => self.carry(query(label))?,
            ["let-go"] => {
                self.send([MouseButton::Primary, MouseButton::Secondary].map(Event::Released))?
            }
            ["leave"] => self.send([Event::PointerLeft])?,
            ["drag", label, x, y] => self.drag(query(label), Vec2::new(number(x)?, number(y)?))?,
            ["stroke", label, ref points @ ..] => {
                let points = points.iter().map(|it| point(it)).collect::<Result<Vec<_>, _>>()?;
                self.stroke(query(label), &points)?;
            }
            ["drop", label, "on", target] => self.drag_onto(query(label), target)?,
            ["drop-file", file] => self.send([Event::FileDropped(file.into())])?,
            ["compose", text] => self.send([Event::Compose(text.into())])?,
            ["scroll", label, notches] => {
                self.hover(query(label))?;
                self.send([Event::Wheel(Vec2::new(0.0, -number(notches)?))])?;
            }
            ["zoom", label, factor] => self.zoom(query(label), number(factor)?)?,
            ["wait", time] => {
                self.wait(Duration::from_millis(read(time, "a number of milliseconds")?))
            }
            ["expect", label] => {
                self.find(query(label))?.bounds.ok_or_else(|| Cause::OutOfView(query(label)))?;
            }
            ["expect", label, expected] => {
                let found = self.find(query(label))?.value;
                if found != expected {
                    return Err(Cause::Value {
                        query: query(label),
                        found,
                        expected: expected.into(),
                    });
                }
            }
            ["expect-focus", label] => {
                if !self.find(query(label))?.focused {
                    return Err(Cause::Unfocused(query(label)));
                }
            }
            ["expect-no", label] => match self.find(query(label)) {
                Ok(_) => return Err(Cause::Present(query(label))),
                Err(DriveError::NotFound { .. }) => {}
                Err(error) => return Err(error.into()),
            },
            ["dump"] => {
                self.settle()?;
                self.dump(out)?;
            }
            ["glance"] => {
                self.glance();
                self.dump(out)?;
            }
            ["close"] => self.send([Event::CloseRequested])?,
            ["screenshot", file] => self.screenshot(Path::new(file))?,
            _ => return Err(Cause::Unknown(step.trim().to_owned())),
        }
        Ok(())
    }

    fn dump(&mut self, out: &mut dyn Write) -> Result<(), Cause> {
        for node in self.ui.nodes() {
            let Some(bounds) = node.bounds else { continue };
            let (role, size) = (node.role, bounds.size());
            writeln!(
                out,
                "{role} {:?} {:?} {:.0},{:.0} {:.0}x{:.0}",
                node.label, node.value, bounds.x0, bounds.y0, size.width, size.height
            )?;
        }
        Ok(())
    }
}
