//! Directives and macros. All work is counted, since a few macros can stand for any amount of text.

use std::collections::HashMap;

use super::condition;
use super::tokens::{self, Token};
use crate::fault::Fault;

/// The most tokens that a shader and its macros may come to.
pub const TOKEN_LIMIT: usize = 200_000;

/// The most macros within macros.
const DEPTH_LIMIT: usize = 64;

const EXTENSIONS: [&str; 2] = ["GL_OES_standard_derivatives", "GL_EXT_shader_texture_lod"];
const DEFINED: [(&str, &str); 4] = [
    ("GL_ES", "1"),
    ("GL_FRAGMENT_PRECISION_HIGH", "1"),
    ("__VERSION__", "100"),
    ("__FILE__", "0"),
];

struct Macro<'a> {
    parameters: Option<HashMap<&'a str, usize>>,
    body: Vec<Token<'a>>,
}

/// An `#if` that has not ended.
struct Branching<'a> {
    start: Token<'a>,
    is_active: bool,
    /// Whether no later branch counts.
    is_settled: bool,
    has_else: bool,
}

/// A token, and the last of the uses of macros that it came from.
type Traced<'a> = (Token<'a>, Option<usize>);

struct Preprocessor<'a> {
    macros: HashMap<&'a str, Macro<'a>>,
    open: Vec<Branching<'a>>,
    work: usize,
}

pub fn run(text: &str) -> Result<Vec<Token<'_>>, Fault> {
    let given =
        DEFINED.into_iter().chain(EXTENSIONS.map(|name| (name, "1"))).map(|(name, text)| {
            (name, Macro { parameters: None, body: vec![Token { text, line: 0, is_apart: true }] })
        });
    let mut state = Preprocessor { macros: given.collect(), open: Vec::new(), work: 0 };
    let (mut done, mut waiting) = (Vec::new(), Vec::new());
    for line in tokens::lines(text)? {
        if line[0].text != "#" {
            waiting.extend(line.into_iter().filter(|_| state.is_active()));
        } else if let [_, directive, rest @ ..] = &line[..] {
            done.extend(state.expand(std::mem::take(&mut waiting))?);
            state.directive(*directive, rest)?;
        }
    }
    if let Some(Branching { start, .. }) = state.open.last() {
        return Err(start.fault(format!("`#{}` has no `#endif`", start.text)));
    }
    done.extend(state.expand(waiting)?);
    Ok(done)
}

impl<'a> Preprocessor<'a> {
    fn is_active(&self) -> bool {
        self.open.last().is_none_or(|it| it.is_active)
    }

    fn directive(&mut self, directive: Token<'a>, rest: &[Token<'a>]) -> Result<(), Fault> {
        let (word, first) = (directive.text, rest.first().map_or("", |it| it.text));
        let refused = |cause: String| Err(directive.fault(cause));
        match word {
            "if" | "ifdef" | "ifndef" => {
                let is_settled = !self.is_active();
                let is_active = !is_settled && self.holds(directive, rest)?;
                let (start, is_settled) = (directive, is_settled || is_active);
                self.open.push(Branching { start, is_active, is_settled, has_else: false });
            }
            "elif" | "else" | "endif" => {
                let open = self.open.pop().filter(|it| word == "endif" || !it.has_else);
                let Some(open) = open else { return refused(format!("`#{word}` has no `#if`")) };
                if word != "endif" {
                    let has_else = word == "else";
                    let is_active =
                        !open.is_settled && (has_else || self.holds(directive, rest)?);
                    let is_settled = open.is_settled || is_active;
                    self.open.push(Branching { is_active, is_settled, has_else, ..open });
                }
            }
            _ if !self.is_active() => {}
            "define" => self.define(directive, rest)?,
            "undef" => drop(self.macros.remove(first)),
            "version" if first != "100" => {
                return refused(format!("WebGL 1 has the version 100, and not {first:.40}"));
            }
            "extension" if rest.last().is_some_and(|it| it.text == "require") => {
                if !EXTENSIONS.contains(&first) {
                    return refused(format!("there is no extension {first:.60}"));
                }
            }
            "version" | "extension" | "pragma" | "line" => {}
            "error" => {
                let message = Vec::from_iter(rest.iter().map(|it| it.text)).join(" ");
                return refused(format!("#error {message:.200}"));
            }
            _ => return refused(format!("`#{word:.40}` is no directive")),
        }
        Ok(())
    }

    fn define(&mut self, directive: Token, rest: &[Token<'a>]) -> Result<(), Fault> {
        let named = rest.split_first().filter(|it| it.0.is_name());
        let (name, mut body) = named.ok_or_else(|| directive.fault("`#define` needs a name"))?;
        let mut parameters = None;
        if body.first().is_some_and(|it| it.text == "(" && !it.is_apart) {
            let end = body.iter().position(|it| it.text == ")");
            let end = end.ok_or_else(|| name.fault("the macro's parameters have no `)`"))?;
            let names = body[1..end].iter().filter(|it| it.text != ",").map(|it| it.text);
            (parameters, body) = (Some(names.zip(0..).collect()), &body[end + 1..]);
        }
        self.macros.insert(name.text, Macro { parameters, body: body.into() });
        Ok(())
    }

    fn holds(&mut self, directive: Token<'a>, mut rest: &[Token<'a>]) -> Result<bool, Fault> {
        let is_defined = |name: &Token| self.macros.contains_key(name.text);
        if matches!(directive.text, "ifdef" | "ifndef") {
            let name = rest.first().ok_or_else(|| directive.fault("a macro's name is missing"))?;
            return Ok(is_defined(name) == (directive.text == "ifdef"));
        }
        let mut tokens = Vec::new();
        while let [first, after @ ..] = rest {
            let (name, after) = match after {
                _ if first.text != "defined" => (None, after),
                [Token { text: "(", .. }, name, Token { text: ")", .. }, after @ ..]
                | [name, after @ ..] => (Some(name), after),
                [] => (None, after),
            };
            let text = name.map_or(first.text, |it| if is_defined(it) { "1" } else { "0" });
            tokens.push(Token { text, ..*first });
            rest = after;
        }
        condition::holds(&self.expand(tokens)?).map_err(|cause| directive.fault(cause))
    }

    /// What comes of a macro gets the line of its use.
    fn expand(&mut self, tokens: Vec<Token<'a>>) -> Result<Vec<Token<'a>>, Fault> {
        let mut pending = Vec::from_iter(tokens.into_iter().rev().map(|it| (it, None)));
        let (mut done, mut uses) = (Vec::new(), Vec::<(&str, Option<usize>)>::new());
        while let Some((token, origin)) = pending.pop() {
            self.work += 1;
            let within = std::iter::successors(origin, |&at: &usize| uses[at].1);
            let is_called = pending.last().is_some_and(|it| it.0.text == "(");
            let found = self.macros.get(token.text).filter(|it| {
                (is_called || it.parameters.is_none())
                    && within.clone().all(|at| uses[at].0 != token.text)
            });
            let too_much = || token.fault(format!("the limit is {TOKEN_LIMIT} words and signs"));
            if self.work > TOKEN_LIMIT {
                return Err(too_much());
            }
            let Some(Macro { parameters, body }) = found else {
                done.push(token);
                continue;
            };
            if within.count() == DEPTH_LIMIT {
                return Err(token.fault(format!("macros are nested more than {DEPTH_LIMIT} deep")));
            }
            let arguments = match parameters {
                Some(parameters) => arguments(token, parameters, &mut pending)?,
                None => Vec::new(),
            };
            self.work += body.len() + arguments.iter().map(Vec::len).sum::<usize>();
            uses.push((token.text, origin));
            for part in body.iter().rev() {
                match parameters.as_ref().and_then(|it| arguments.get(*it.get(part.text)?)) {
                    Some(argument) => {
                        self.work += argument.len();
                        pending.extend(argument.iter().rev());
                    }
                    None => {
                        pending.push((Token { line: token.line, ..*part }, Some(uses.len() - 1)))
                    }
                }
                if self.work > TOKEN_LIMIT {
                    return Err(too_much());
                }
            }
        }
        Ok(done)
    }
}

/// Takes the brackets that follow a macro's name off `pending`.
fn arguments<'a>(
    name: Token,
    parameters: &HashMap<&str, usize>,
    pending: &mut Vec<Traced<'a>>,
) -> Result<Vec<Vec<Traced<'a>>>, Fault> {
    let (mut all, mut current, mut depth) = (Vec::new(), Vec::new(), 0);
    pending.pop();
    loop {
        let next =
            pending.pop().ok_or_else(|| name.fault(format!("`{}` has no `)`", name.text)))?;
        match (next.0.text, depth) {
            (")", 0) => break,
            (",", 0) => all.push(std::mem::take(&mut current)),
            (text, _) => {
                depth += i32::from(text == "(") - i32::from(text == ")");
                current.push(next);
            }
        }
    }
    all.extend((!current.is_empty() || !parameters.is_empty()).then_some(current));
    if all.len() != parameters.len() {
        let (wanted, given) = (parameters.len(), all.len());
        return Err(name.fault(format!("`{}` takes {wanted} arguments, not {given}", name.text)));
    }
    Ok(all)
}
