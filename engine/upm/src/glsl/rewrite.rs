//! From the tokens of WebGL 1 to GLSL 450 that has no inputs, outputs or resources.
//!
//! All of those become plain globals, and a sampler becomes the number of its slot. Each name gets
//! the prefix of its stage, so that it meets no word of GLSL 450, WGSL or the renderer.

use std::collections::HashSet;

use super::functions::Functions;
use super::tokens::{self, Token};
use super::{Declared, Stage, mending};
use crate::fault::Fault;

const SHARED: &str = include_str!("shared.glsl");
const OWN: [&str; 2] = [include_str!("vertex.glsl"), include_str!("fragment.glsl")];

const KEYWORDS: &str = "const in out inout struct if else for break continue return discard true \
    false void bool int float vec2 vec3 vec4 bvec2 bvec3 bvec4 ivec2 ivec3 ivec4 mat2 mat3 mat4";
const FUNCTIONS: &str = "radians degrees sin cos tan asin acos atan pow exp log exp2 log2 sqrt \
    inversesqrt abs sign floor ceil fract mod min max clamp mix step smoothstep length distance \
    dot cross normalize faceforward reflect refract lessThan lessThanEqual greaterThan \
    greaterThanEqual equal notEqual any all not dFdx fwidth";
const SLOTS: [&str; 8] = ["0", "1", "2", "3", "4", "5", "6", "7"];

/// Text with one token on each line.
pub struct Rewritten {
    pub text: String,
    /// The user's line for each of its own.
    pub lines: Vec<usize>,
    pub declared: Declared,
    prefix: &'static str,
    /// The members of the structs so far, some of which may look like swizzles.
    members: HashSet<String>,
}

pub fn rewrite(tokens: &[Token], stage: Stage) -> Result<Rewritten, Fault> {
    let given = [tokens::lines(SHARED)?, tokens::lines(OWN[stage as usize])?].concat().concat();
    let mut all = Vec::from_iter(given.into_iter().map(|it| Token { line: 0, ..it }));
    all.extend(tokens);
    let (text, lines, declared) = ("#version 450\n".into(), vec![0], Declared::default());
    let mut out =
        Rewritten { text, lines, declared, prefix: stage.prefix(), members: HashSet::new() };
    let (mut functions, mut rest) = (Functions::default(), &all[..]);
    let (mut variables, mut assignments) = (HashSet::new(), Vec::new());
    while !rest.is_empty() {
        let (length, is_function) = item(rest)?;
        let own;
        (own, rest) = rest.split_at(length);
        match own[0].text {
            "attribute" | "uniform" | "varying" => out.declare(own, tokens)?,
            ";" => {}
            _ if is_function => functions.add(own)?,
            _ => {
                let own = mending::global(own, &mut variables);
                out.copy(&mending::unassigned(own, &mut assignments))?;
            }
        }
    }
    if !functions.has("main") {
        return Err(Fault::at(tokens.last().map_or(1, |it| it.line), "the shader has no `main`"));
    }
    functions.sorted()?.into_iter().try_for_each(|it| out.copy(&mending::function(it)))?;
    // Only as an entry point is it checked for what its stage allows, and that needs a position.
    let end = if stage == Stage::Vertex { "gl_Position = vec4(0.0);" } else { "" };
    out.put("void main() {", 0);
    out.copy(&assignments)?;
    out.put(&format!("{}main(); {end} }}", stage.prefix()), 0);
    Ok(out)
}

/// Every number has 32 bits, every position is invariant, and `const` says `in` already.
pub fn without_precision<'a>(tokens: &[Token<'a>]) -> Vec<Token<'a>> {
    let (mut kept, mut rest) = (Vec::new(), tokens.iter().peekable());
    while let Some(token) = rest.next() {
        match token.text {
            "invariant" if rest.peek().is_some_and(|it| it.text == "varying") => {}
            "precision" | "invariant" => {
                let is_part = |it: &&Token| it.text == "," || it.is_name() && it.line == token.line;
                while rest.next_if(is_part).is_some() {}
            }
            "in" if kept.last().is_some_and(|it: &Token| it.text == "const") => {}
            "lowp" | "mediump" | "highp" => {}
            _ => kept.push(*token),
        }
    }
    kept
}

/// The length of the first declaration, and whether that is a function or its prototype.
pub fn item(tokens: &[Token]) -> Result<(usize, bool), Fault> {
    let is_function = tokens.iter().take_while(|it| it.is_name()).count() == 2
        && tokens.get(2).is_some_and(|it| it.text == "(");
    let mut depth = 0;
    for (at, token) in tokens.iter().enumerate() {
        depth += i32::from(token.text == "{") - i32::from(token.text == "}");
        if depth == 0 && (token.text == ";" || token.text == "}" && is_function) {
            return Ok((at + 1, is_function));
        }
    }
    Err(tokens[0].fault("the declaration has no end"))
}

fn is_among(words: &str, word: &str) -> bool {
    words.split(' ').any(|it| it == word)
}

/// The one swizzle that does what two in a row do.
fn joined(first: &str, second: &str) -> Option<String> {
    let sets = ["xyzw", "rgba", "stpq"];
    let pick = |set: &str| {
        second.chars().map(|it| first.chars().nth(set.find(it)?)).collect::<Option<String>>()
    };
    sets.into_iter().find_map(pick).filter(|_| first.len() > 1)
}

impl Rewritten {
    /// naga cannot assign to a swizzle of a swizzle, so the last one and its `.` become part of this.
    fn put_swizzle(&mut self, text: &str, line: usize, follows_one: bool) {
        let before = self.text.lines().nth_back(1).filter(|_| follows_one).unwrap_or_default();
        let Some(both) = joined(before, text) else { return self.put(text, line) };
        self.text.truncate(self.text.len() - before.len() - "\n.\n".len());
        self.lines.truncate(self.lines.len() - 2);
        self.put(&both, line);
    }

    fn put(&mut self, text: &str, line: usize) {
        self.text.extend([text, "\n"]);
        self.lines.push(line);
    }

    /// An attribute, uniform or varying, or several of one type.
    fn declare(&mut self, tokens: &[Token], shader: &[Token]) -> Result<(), Fault> {
        let [storage, kind, names @ .., end] = tokens else {
            return Err(tokens[0].fault("a type and a name are missing"));
        };
        for declarator in names.split(|it| it.text == ",") {
            let name = declarator.first().filter(|it| it.is_name());
            let name = name.ok_or_else(|| kind.fault("a name is missing"))?;
            let word = |text| Token { text, ..*name };
            if name.text.starts_with("gl_") {
                continue;
            } else if kind.text != "sampler2D" {
                self.copy(&[&[*kind], declarator, &[*end]].concat())?;
                let is_varying = storage.text == "varying";
                let list =
                    if is_varying { &mut self.declared.varyings } else { &mut self.declared.unset };
                list.push((name.text.into(), name.line));
            } else if declarator.len() > 1 {
                return Err(name.fault("a sampler is one of `tex0` to `tex7`, and no array"));
            } else {
                // OpenGL leaves a sampler that nobody sets at the first texture.
                let slot = SLOTS.iter().position(|&it| name.text.strip_prefix("tex") == Some(it));
                let number = word(SLOTS[slot.unwrap_or(0)]);
                self.copy(&[word("const"), *kind, *name, word("="), number, *end])?;
                let is_read = &mut self.declared.reads[slot.unwrap_or(0)];
                *is_read = *is_read || shader.iter().filter(|it| it.text == name.text).count() > 1;
            }
        }
        Ok(())
    }

    fn copy(&mut self, tokens: &[Token]) -> Result<(), Fault> {
        let text_at = |at: usize| tokens.get(at).map_or("", |it| it.text);
        // How many semicolons the head of a loop still has to come.
        let (mut in_struct, mut semicolons) = (false, 0);
        let mut last_swizzle = None;
        for (at, token @ &Token { text, line, .. }) in tokens.iter().enumerate() {
            let (before, after) = (text_at(at.wrapping_sub(1)), text_at(at + 1));
            in_struct = text == "struct" || in_struct && text != "}";
            let is_field = before == "." || in_struct && matches!(after, ";" | "," | "[");
            let is_swizzle = text.len() <= 4 && text.chars().all(|it| "xyzwrgbastpq".contains(it));
            if is_field && before != "." {
                self.members.insert(text.into());
            }
            match text {
                "while" | "do" | "switch" | "samplerCube" | "attribute" | "uniform" | "varying" => {
                    let hint =
                        if text == "while" || text == "do" { "; loops are `for`" } else { "" };
                    return Err(token.fault(format!("`{text}` cannot be used here{hint}")));
                }
                ";" if semicolons == 2 && after == ";" => {
                    return Err(token.fault("the loop has no condition"));
                }
                ";" if semicolons > 0 => {
                    semicolons -= 1;
                    let guard = format!("; {}gl_MayGoOn() && (", self.prefix);
                    self.put(if semicolons == 1 { &guard } else { ") ;" }, line);
                }
                _ if before == "." && is_swizzle => {
                    self.put_swizzle(text, line, last_swizzle == Some(at.wrapping_sub(2)));
                    last_swizzle = (!self.members.contains(text)).then_some(at);
                }
                "sampler2D" => self.put("int", line),
                "gl_GivenDfdy" if line == 0 => self.put("dFdy", line),
                _ if !token.is_name()
                    || is_among(KEYWORDS, text)
                    || is_field && is_swizzle
                    || after == "(" && is_among(FUNCTIONS, text) =>
                {
                    semicolons = if text == "for" { 2 } else { semicolons };
                    self.put(text, line);
                }
                _ => self.put(&format!("{}{text}", self.prefix), line),
            }
        }
        Ok(())
    }
}
