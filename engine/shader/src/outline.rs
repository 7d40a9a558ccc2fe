//! What a text declares at its top level, as far as its tokens tell.

use std::collections::HashMap;
use std::ops::Range;

use crate::limits::{TEXT_LIMIT, check_nesting};
use crate::{Flaw, Token, TokenKind, tokens};

/// They belong to compute shaders and to pipelines, which a text cannot make.
const FOREIGN: [&str; 4] = ["override", "workgroupBarrier", "storageBarrier", "textureBarrier"];

/// A function, struct, constant, alias or variable.
pub(crate) struct Declaration<'a> {
    pub keyword: &'a str,
    pub name: Token<'a>,
    /// The numbers of the tokens after its name.
    pub body: Range<usize>,
}

/// A text whose brackets pair up, and that declares nothing but what is its own.
pub(crate) struct Outline<'a> {
    pub text: &'a str,
    /// Without the comments.
    pub tokens: Vec<Token<'a>>,
    pub declarations: Vec<Declaration<'a>>,
    /// The number of each declaration.
    pub names: HashMap<&'a str, usize>,
    /// For each token, whether it is a word, and not the name of a struct's member.
    is_free: Vec<bool>,
}

fn check_token(token: Token) -> Result<Token, Flaw> {
    let cause = match token.text {
        _ if token.kind == TokenKind::OpenComment => "this comment is never closed".into(),
        "@" => "a shader has no attributes: its bindings and entry points are made for it".into(),
        word if FOREIGN.contains(&word) => format!("a shader cannot use `{word}`"),
        _ => return Ok(token),
    };
    Err(Flaw::new(token.span(), cause))
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str) -> Result<Self, Flaw> {
        if text.len() > TEXT_LIMIT {
            return Err(Flaw::new(0..0, "the text is past the limit of 100,000 bytes"));
        }
        let tokens = tokens(text).filter(|it| it.kind != TokenKind::Comment).map(check_token);
        let tokens = tokens.collect::<Result<Vec<_>, _>>()?;
        check_nesting(&tokens)?;
        let (declarations, names, is_free) = Default::default();
        let mut outline = Self { text, tokens, declarations, names, is_free };
        let mut depth = 0;
        for at in 0..outline.tokens.len() {
            let Token { text, kind, .. } = outline.tokens[at];
            depth += i32::from(text == "{") - i32::from(text == "}");
            if depth == 0 && matches!(text, "fn" | "struct" | "const" | "alias" | "var") {
                outline.declare(at)?;
            }
            let is_in_struct = outline.declarations.last().is_some_and(|it| it.keyword == "struct");
            let is_member = outline.text_at(at.wrapping_sub(1)) == "."
                || (is_in_struct && outline.text_at(at + 1) == ":");
            outline.is_free.push(kind == TokenKind::Word && !is_member);
        }
        Ok(outline)
    }

    fn declare(&mut self, at: usize) -> Result<(), Flaw> {
        let keyword = self.tokens[at];
        if keyword.text == "var" && self.text_at(at + 2) != "private" {
            let cause = "outside of functions there is only `var<private>`. \
                         Uniforms are the members of `struct Params`";
            return Err(Flaw::new(keyword.span(), cause));
        }
        let place = at + if keyword.text == "var" { 4 } else { 1 };
        let Some(&name) = self.tokens.get(place).filter(|it| it.kind == TokenKind::Word) else {
            return Err(Flaw::new(keyword.span(), format!("`{}` needs a name", keyword.text)));
        };
        if self.names.insert(name.text, self.declarations.len()).is_some() {
            return Err(Flaw::new(name.span(), format!("`{}` is declared twice", name.text)));
        }
        if let Some(before) = self.declarations.last_mut() {
            before.body.end = at.max(before.body.start);
        }
        let body = place + 1..self.tokens.len();
        self.declarations.push(Declaration { keyword: keyword.text, name, body });
        Ok(())
    }

    /// Empty where there is no token.
    pub fn text_at(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| token.text)
    }

    /// The word with this number, if it may stand for something that is declared.
    pub fn name_at(&self, at: usize) -> Option<&'a str> {
        self.is_free[at].then(|| self.text_at(at))
    }

    pub fn find(&self, keyword: &str, name: &str) -> Option<&Declaration<'a>> {
        Some(&self.declarations[*self.names.get(name)?]).filter(|it| it.keyword == keyword)
    }

    /// Whether it reads a variable of the interface, or has a local one of that name.
    pub fn reads(&self, name: &str) -> bool {
        self.uses(name).next().is_some()
    }

    /// Whether it calls a function of the interface.
    pub fn calls(&self, name: &str) -> bool {
        self.uses(name).any(|at| self.text_at(at + 1) == "(")
    }

    fn uses(&self, name: &str) -> impl Iterator<Item = usize> {
        let count = if self.names.contains_key(name) { 0 } else { self.tokens.len() };
        (0..count).filter(move |&at| self.name_at(at) == Some(name))
    }
}
