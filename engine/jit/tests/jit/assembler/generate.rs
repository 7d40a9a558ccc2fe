//! Writes random programs that pass the type check.

use std::array;
use std::fmt::Write;
use std::sync::LazyLock;

use fastrand::Rng;
use werkbank_jit::assembler::{Entry, Type, Value, reference};

use super::machine::{Line, Operand};
use crate::backends::awkward_floats;
use crate::scalar::AWKWARD_INTS;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Plain,
    /// An integer that always holds an address of a plain variable or array of this type.
    Writable(Type),
    /// The same, but perhaps of a buffer.
    Readable(Type),
    Array(usize),
    Buffer,
}

pub struct Draft {
    pub variables: Vec<(Type, Role)>,
    pub lines: Vec<Line>,
    pub rng: Rng,
}

pub static MNEMONICS: LazyLock<Vec<Entry>> = LazyLock::new(reference);

pub fn mnemonic(entry: &Entry) -> &str {
    entry.syntax.split(' ').next().unwrap()
}

pub fn random_value(rng: &mut Rng, kind: Type) -> Value {
    static AWKWARD: LazyLock<Vec<f32>> = LazyLock::new(awkward_floats);
    let float = |rng: &mut Rng| match rng.u8(..12) {
        0 => *rng.choice(&*AWKWARD).unwrap(),
        1 => f32::from_bits(rng.u32(..)),
        2..=4 => f32::from(rng.i8(-2..3)),
        _ => rng.f32() * 8.0 - 4.0,
    };
    match kind {
        Type::Int => Value::Int(match rng.u8(..6) {
            0 => rng.choice(AWKWARD_INTS).unwrap(),
            1 => rng.i32(..) >> rng.u8(..24),
            2 => rng.i32(-1..2),
            _ => rng.i32(-9..70),
        }),
        Type::Float => Value::Float(float(rng)),
        Type::Color => Value::Color(array::from_fn(|_| match rng.u8(..3) {
            0 => rng.choice([0, 1, -1, i16::MAX, i16::MIN]).unwrap(),
            _ => rng.i16(..),
        })),
        Type::Vector => Value::Vector(array::from_fn(|_| float(rng))),
    }
}

impl Draft {
    /// A vector takes four registers, so even the fewest variables are more than a group has.
    pub fn new(seed: u64) -> Draft {
        let mut draft =
            Draft { variables: Vec::new(), lines: Vec::new(), rng: Rng::with_seed(seed) };
        for kind in Type::ALL {
            for _ in 0..draft.rng.usize(1..7) {
                let variable = draft.declare(kind, Role::Plain);
                if draft.variables.len() == 1 || draft.rng.u8(..4) > 0 {
                    draft.put("in", kind, [variable]);
                } else {
                    let value = Operand::Literal(random_value(&mut draft.rng, kind));
                    draft.put("imm", kind, [variable, value]);
                }
            }
            let length = draft.rng.usize(1..8);
            let array = draft.declare(kind, Role::Array(length));
            let buffer = draft.declare(kind, Role::Buffer);
            for (role, target) in [(Role::Writable(kind), array), (Role::Readable(kind), buffer)] {
                let address = draft.declare(Type::Int, role);
                draft.put("addr", Type::Int, [address, target]);
            }
        }
        let lines = draft.rng.usize(1..90);
        draft.block(lines, 0);
        for number in 0..draft.variables.len() {
            if let (kind, Role::Plain) = draft.variables[number]
                && (number == 0 || draft.rng.u8(..3) > 0)
            {
                draft.put("out", kind, [Operand::Variable(number)]);
            }
        }
        draft
    }

    pub fn text(&self) -> String {
        let mut text = String::new();
        for (number, (kind, role)) in self.variables.iter().enumerate() {
            let brackets = match role {
                Role::Array(length) => format!("[{length}]"),
                Role::Buffer => "[]".into(),
                _ => String::new(),
            };
            writeln!(text, ".def.{} n{number}{brackets}", kind.suffix()).unwrap();
        }
        for Line { mnemonic, operands } in &self.lines {
            let operands = operands.iter().map(|operand| match operand {
                Operand::Variable(number) => format!("n{number}"),
                Operand::Literal(value) => value.to_string(),
            });
            writeln!(text, "{mnemonic} {}", operands.collect::<Vec<_>>().join(",")).unwrap();
        }
        text
    }

    fn block(&mut self, mut lines: usize, depth: usize) {
        while lines > 0 {
            lines -= 1;
            if self.rng.u8(..9) > 0 || depth == 6 {
                self.any_instruction();
                continue;
            }
            let inside = self.rng.usize(..=lines);
            lines -= inside;
            let branches = MNEMONICS.iter().filter(|entry| entry.syntax.starts_with("if"));
            let branch = self.rng.choice(branches.collect::<Vec<_>>()).unwrap();
            self.instruction(branch);
            let first_side = self.rng.usize(..=inside);
            self.block(first_side, depth + 1);
            if self.rng.bool() {
                // Sides that end alike give the optimiser something to share.
                let alike = self.lines.iter().rev().take(self.rng.usize(..4).min(first_side));
                let alike: Vec<_> =
                    alike.take_while(|line| !is_flow(line.mnemonic)).cloned().collect();
                self.push("else", []);
                self.block(inside - first_side, depth + 1);
                self.lines.extend(alike.into_iter().rev());
            }
            self.push("endif", []);
        }
    }

    fn any_instruction(&mut self) {
        let kind = self.rng.choice(Type::ALL).unwrap();
        if self.rng.u8(..10) == 0 {
            return self.move_address(kind);
        }
        let entry = loop {
            let entry = self.rng.choice(&*MNEMONICS).unwrap();
            if !is_flow(&entry.syntax) && !entry.syntax.starts_with(".def") {
                break entry;
            }
        };
        self.instruction(entry);
    }

    fn move_address(&mut self, kind: Type) {
        let role = self.rng.choice([Role::Writable(kind), Role::Readable(kind)]).unwrap();
        let address = self.pick(|_, its| its == role);
        let writable = self.pick(|_, its| its == Role::Writable(kind));
        let target = self.pick(|its_kind, its| {
            let may = matches!(its, Role::Plain | Role::Array(_));
            its_kind == kind && (may || its == Role::Buffer && role == Role::Readable(kind))
        });
        let (small, any) = (self.plain(Type::Int), self.read(Type::Int));
        match self.rng.u8(..6) {
            0 => self.push("sub.i", [address, address, any]),
            1 => self.push("select.i", [address, any, address, writable]),
            2 => self.push("mov.i", [address, writable]),
            3 => self.push("addr.i", [address, target]),
            _ => {
                self.push("addr.i", [address, target]);
                self.push("and.i", [small, any, Operand::Literal(Value::Int(63))]);
                self.push("add.i", [address, small, address]);
            }
        }
    }

    fn instruction(&mut self, entry: &'static Entry) {
        use Type::{Color, Float, Int, Vector};
        let name = mnemonic(entry);
        let (stem, suffix) = name.split_once('.').unwrap_or((name, "i"));
        let kind = Type::ALL.into_iter().find(|kind| suffix.starts_with(kind.suffix())).unwrap();
        let count = entry.syntax.split(',').count();
        let (whole, part) =
            self.rng.choice([(Color, Int), (Color, Float), (Vector, Float)]).unwrap();
        let (result, read) = match stem {
            "volatile" => return self.push(name, []),
            "in" | "out" => {
                let line = Line { mnemonic: name, operands: vec![self.plain(kind)] };
                // Every way through the branches needs an `out`, so one goes before them all.
                let first_branch = self.lines.iter().position(|line| is_flow(line.mnemonic));
                if let Some(at) = first_branch.filter(|_| stem == "out") {
                    self.lines.insert(at, line.clone());
                }
                return self.lines.push(line);
            }
            "addr" => return self.move_address(whole),
            "imm" => {
                let operands =
                    [self.plain(kind), Operand::Literal(random_value(&mut self.rng, kind))];
                return self.push(name, operands);
            }
            "count" => {
                let operands = [self.plain(Int), self.pick(|_, _| true)];
                return self.push(name, operands);
            }
            "load" => {
                let fits = |_, role| role == Role::Writable(kind) || role == Role::Readable(kind);
                let operands = [self.plain(kind), self.pick(fits)];
                return self.push(name, operands);
            }
            "store" => {
                let operands = [self.pick(|_, role| role == Role::Writable(kind)), self.read(kind)];
                return self.push(name, operands);
            }
            _ if stem.starts_with("get") => {
                let operands = [self.plain(part), self.plain(whole)];
                return self.push(name, operands);
            }
            _ if stem.starts_with("set") => {
                let operands = [self.plain(whole), self.plain(part)];
                return self.push(name, operands);
            }
            _ if stem.starts_with("if") => (None, vec![kind; count]),
            "eq" | "ne" | "lt" | "le" | "gt" | "ge" => (Some(Int), vec![kind; 2]),
            "select" => (Some(kind), vec![Int, kind, kind]),
            "scale" => (Some(Vector), vec![Vector, Float]),
            "dot" | "abs" if kind == Vector => (Some(Float), vec![Vector; count - 1]),
            "itof" => (Some(Float), vec![Int]),
            "ftoi" => (Some(Int), vec![Float]),
            "ctov" => (Some(Vector), vec![Color]),
            "vtoc" => (Some(Color), vec![Vector]),
            _ => (Some(kind), vec![kind; count - 1]),
        };
        let mut operands: Vec<_> = result.map(|kind| self.plain(kind)).into_iter().collect();
        operands.extend(read.into_iter().map(|kind| self.read(kind)));
        self.lines.push(Line { mnemonic: name, operands });
    }

    fn declare(&mut self, kind: Type, role: Role) -> Operand {
        self.variables.push((kind, role));
        Operand::Variable(self.variables.len() - 1)
    }

    fn pick(&mut self, fits: impl Fn(Type, Role) -> bool) -> Operand {
        loop {
            let number = self.rng.usize(..self.variables.len());
            if fits(self.variables[number].0, self.variables[number].1) {
                return Operand::Variable(number);
            }
        }
    }

    fn plain(&mut self, kind: Type) -> Operand {
        self.pick(|its_kind, role| its_kind == kind && role == Role::Plain)
    }

    fn read(&mut self, kind: Type) -> Operand {
        match self.rng.u8(..5) {
            0 => Operand::Literal(random_value(&mut self.rng, kind)),
            _ => self.plain(kind),
        }
    }

    fn put<const N: usize>(&mut self, stem: &str, kind: Type, operands: [Operand; N]) {
        let name = format!("{stem}.{}", kind.suffix());
        self.push(MNEMONICS.iter().map(mnemonic).find(|known| *known == name).unwrap(), operands);
    }

    fn push<const N: usize>(&mut self, mnemonic: &'static str, operands: [Operand; N]) {
        self.lines.push(Line { mnemonic, operands: operands.into() });
    }
}

fn is_flow(mnemonic: &str) -> bool {
    ["if", "else", "end"].iter().any(|start| mnemonic.starts_with(start))
}
