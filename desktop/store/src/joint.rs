//! Keeps an action over several documents whole, without touching their other steps.

use std::collections::BTreeMap;

use werkbank_document::Guid;

use crate::history::History;
use crate::steps::Step;
use crate::{Error, Project};

/// What an undo or redo comes to.
#[derive(Default)]
pub(crate) struct Route {
    /// How many steps will be in effect in each document that changes.
    pub goals: BTreeMap<Guid, usize>,
    pub notices: Vec<String>,
}

/// A document that has a step of some action.
struct Member<'a> {
    document: Guid,
    name: &'a str,
    is_loose: bool,
    /// The steps in effect now, and before and after the undo or redo of that step.
    at: usize,
    from: usize,
    to: usize,
}

/// The other side of an unsaved move.
pub(crate) struct Partner<'a> {
    pub history: &'a History,
    pub has_given: bool,
}

impl Project {
    /// Where each document goes if one goes to `goal`.
    pub(crate) fn route(&self, document: Guid, goal: usize) -> Result<Route, Error> {
        let history = self.history_of(document).ok_or(Error::NoDocument(document))?;
        let (mut route, is_undo) = (Route::default(), goal < history.done);
        let between = history.steps.between(goal, history.done);
        let mut shared: Vec<_> = between.filter_map(|step| Some((step, step.joint?))).collect();
        if is_undo {
            shared.reverse();
        }
        for (step, joint) in shared {
            let member = |(other, history)| Member::of(other, history, step, is_undo, &route);
            let others = self.open_histories().filter(|&(other, _)| other != document);
            let members: Vec<_> = others.filter_map(member).collect();
            let tied = || members.iter().filter(|member| !member.is_loose);
            let obstacle = match tied().find(|member| member.at != member.from) {
                _ if tied().count() + usize::from(!joint.is_loose) < joint.documents => {
                    Some(Error::Parted(step.label.clone()))
                }
                member => member.map(|member| member.in_the_way_of(step)),
            };
            let can_tied_go = match obstacle {
                Some(error) if !joint.is_loose => return Err(error),
                obstacle => obstacle.is_none(),
            };
            for Member { document, name, is_loose, at, from, to } in members {
                let has_passed = if is_undo { at <= to } else { at >= to };
                if at == from && (is_loose || can_tied_go) {
                    route.goals.insert(document, to);
                } else if !has_passed {
                    let label = &step.label;
                    route.notices.push(format!(
                        "“{name}” stays as it is, so that no other step goes along with {label}."
                    ));
                }
            }
        }
        route.goals.insert(document, goal);
        Ok(route)
    }

    /// The documents that something has moved to or from, of which the files know nothing yet.
    pub(crate) fn unsaved_moves(&self, document: Guid) -> impl Iterator<Item = Partner<'_>> {
        let bonds = self.history_of(document).into_iter().flat_map(|history| &history.bonds);
        bonds.filter(|(_, own)| !own.is_loose).flat_map(move |(time, own)| {
            self.open_histories().filter_map(move |(other, history)| {
                let bond =
                    history.bonds.get(time).filter(|it| other != document && !it.is_loose)?;
                Some(Partner { history, has_given: bond.turn > own.turn })
            })
        })
    }

    /// Taking back one side of a move and saving the other would leave what moved in no file.
    pub(crate) fn check_no_unsaved_move(&self, document: Guid) -> Result<(), Error> {
        let partner = self.unsaved_moves(document).next();
        partner.map_or(Ok(()), |partner| Err(self.unsaved_move(document, &partner)))
    }

    pub(crate) fn unsaved_move(&self, document: Guid, partner: &Partner) -> Error {
        let name = self.entry(document).map_or("", |entry| entry.name()).into();
        Error::UnsavedMove { name, other: partner.history.document.header().name.clone() }
    }
}

impl<'a> Member<'a> {
    fn of(
        document: Guid,
        history: &'a History,
        step: &Step,
        is_undo: bool,
        route: &Route,
    ) -> Option<Self> {
        let index = history.steps.position(step.time)?;
        let (from, to) = if is_undo { (index + 1, index) } else { (index, index + 1) };
        let at = route.goals.get(&document).copied().unwrap_or(history.done);
        let is_loose = history.steps.get(index)?.joint?.is_loose;
        Some(Self { document, name: &history.document.header().name, is_loose, at, from, to })
    }

    fn in_the_way_of(&self, step: &Step) -> Error {
        let (step, other) = (step.label.clone(), self.name.into());
        match self.at > self.from {
            true => Error::LaterSteps { step, other },
            false => Error::EarlierSteps { step, other },
        }
    }
}
