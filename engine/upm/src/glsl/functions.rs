//! Puts each function after all that it calls, which naga needs and prototypes do not ensure.

use std::collections::{BTreeSet, HashMap};

use super::preprocess::TOKEN_LIMIT;
use super::tokens::Token;
use crate::fault::Fault;

const FUNCTION_LIMIT: usize = 512;

#[derive(Default)]
pub struct Functions<'t, 'a> {
    definitions: Vec<(Token<'a>, &'t [Token<'a>])>,
    /// How many definitions came before the first prototype of each name.
    promised: HashMap<&'a str, usize>,
}

/// The names that stand before an opening bracket.
fn called<'a>(tokens: &[Token<'a>]) -> impl Iterator<Item = Token<'a>> {
    tokens.windows(2).filter(|it| it[0].is_name() && it[1].text == "(").map(|it| it[0])
}

impl<'t, 'a> Functions<'t, 'a> {
    /// Takes a definition or a prototype.
    pub fn add(&mut self, tokens: &'t [Token<'a>]) -> Result<(), Fault> {
        let name = called(tokens).next().ok_or_else(|| tokens[0].fault("a name is missing"))?;
        if tokens.last().is_some_and(|it| it.text == ";") {
            self.promised.entry(name.text).or_insert(self.definitions.len());
        } else if self.definitions.len() == FUNCTION_LIMIT {
            return Err(name.fault(format!("the limit is {FUNCTION_LIMIT} functions")));
        } else {
            self.definitions.push((name, tokens));
        }
        Ok(())
    }

    pub fn has(&self, name: &str) -> bool {
        self.definitions.iter().any(|it| it.0.text == name)
    }

    /// Drivers copy a function into each of its calls, so what that comes to is limited too.
    pub fn sorted(&self) -> Result<Vec<&'t [Token<'a>]>, Fault> {
        let mut overloads = HashMap::<_, Vec<_>>::new();
        for (at, (name, _)) in self.definitions.iter().enumerate() {
            overloads.entry(name.text).or_default().push(at);
        }
        let meant = |caller: usize, name: &'a str| {
            let is_promised = self.promised.get(name).is_some_and(|&it| it <= caller)
                && name != self.definitions[caller].0.text;
            let all = overloads.get(name).into_iter().flatten().copied();
            all.filter(move |&it| it < caller || is_promised)
        };
        let calls = |at: usize| called(self.definitions[at].1).skip(1).map(|it| it.text);
        let needs = |at: usize| BTreeSet::from_iter(calls(at).flat_map(|it| meant(at, it)));
        let mut waiting = Vec::from_iter((0..self.definitions.len()).map(|at| (at, needs(at))));
        let (mut sizes, mut sorted) = (vec![None; waiting.len()], Vec::new());
        while let Some(&(first, _)) = waiting.first() {
            let ready = waiting.iter().position(|it| it.1.iter().all(|&it| sizes[it].is_some()));
            let fault = || self.definitions[first].0.fault("functions call each other in a circle");
            let at = waiting.remove(ready.ok_or_else(fault)?).0;
            let (name, tokens) = self.definitions[at];
            let inner = calls(at).filter_map(|it| meant(at, it).filter_map(|it| sizes[it]).max());
            let size = inner.fold(tokens.len(), usize::saturating_add);
            if size > TOKEN_LIMIT {
                let cause = format!("with its calls this is past {TOKEN_LIMIT} words and signs");
                return Err(name.fault(cause));
            }
            sizes[at] = Some(size);
            sorted.push(tokens);
        }
        Ok(sorted)
    }
}
