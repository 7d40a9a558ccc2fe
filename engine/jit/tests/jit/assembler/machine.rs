//! The reference: carries out assembler lines for one element, one after the other, as the manual
//! describes them. It jumps over branches, keeps arrays in memory and optimises nothing.

use std::array;
use std::collections::HashMap;
use std::sync::LazyLock;

use werkbank_jit::Expression;
use werkbank_jit::assembler::Value::{self, Color, Float, Int, Vector};

#[derive(Clone, Copy, Debug)]
pub enum Operand {
    Variable(usize),
    Literal(Value),
}

#[derive(Clone, Debug)]
pub struct Line {
    pub mnemonic: &'static str,
    pub operands: Vec<Operand>,
}

#[derive(Clone)]
pub struct Variable {
    pub elements: Vec<Value>,
    /// The variable that this integer is an address in.
    pub within: Option<usize>,
}

pub struct Machine {
    pub variables: Vec<Variable>,
    /// What `in` reads and `out` writes, for each variable.
    pub inputs: Vec<Value>,
    pub outputs: Vec<Option<Value>>,
}

impl Machine {
    pub fn run(&mut self, lines: &[Line]) {
        // Whether each open branch is being carried out.
        let mut open: Vec<bool> = Vec::new();
        for line in lines {
            let name = line.mnemonic.split('.').next().unwrap();
            let running = open.iter().all(|&running| running);
            match name {
                "else" => *open.last_mut().unwrap() ^= true,
                "endif" => _ = open.pop(),
                "if" => open.push(self.value(line.operands[0]) != Int(0)),
                "ifnot" => open.push(self.value(line.operands[0]) == Int(0)),
                _ if name.starts_with("if") => {
                    let [a, b] = [0, 1].map(|at| self.value(line.operands[at]));
                    open.push(compare(&name[2..], a, b).unwrap());
                }
                "volatile" => {}
                _ if running => self.execute(name, &line.operands),
                _ => {}
            }
        }
    }

    fn execute(&mut self, name: &str, operands: &[Operand]) {
        let number = |at: usize| match operands[at] {
            Operand::Variable(number) => number,
            Operand::Literal(_) => unreachable!("a variable is needed here"),
        };
        let (value, within) = (|at| self.value(operands[at]), |at| self.within(operands[at]));
        let (result, within) = match name {
            "out" => return self.outputs[number(0)] = Some(value(0)),
            "store" => {
                if let Some((variable, at)) = self.place(operands[0]) {
                    self.variables[variable].elements[at] = value(1);
                    self.variables[variable].within = None;
                }
                return;
            }
            "load" => {
                let found = self.place(operands[1]).map(|(it, at)| self.variables[it].elements[at]);
                (found.unwrap_or(Value::zero(value(0).kind())), None)
            }
            "in" => (self.inputs[number(0)], None),
            "imm" | "mov" => (value(1), within(1)),
            "select" if value(1) != Int(0) => (value(2), within(2)),
            "select" => (value(3), within(3)),
            "addr" => (Int(0), Some(number(1))),
            "count" => (Int(self.variables[number(1)].elements.len() as i32), None),
            _ if name.starts_with("get") => (get(value(0), value(1), component(name)), None),
            _ if name.starts_with("set") => (set(value(0), value(1), component(name)), None),
            _ if operands.len() == 2 => (unary(name, value(1)), None),
            _ => {
                let within = match (name, within(1), within(2)) {
                    ("add" | "sub", within, None) | ("add", None, within) => within,
                    _ => None,
                };
                (binary(name, value(1), value(2)), within)
            }
        };
        let variable = number(0);
        (self.variables[variable].elements[0], self.variables[variable].within) = (result, within);
    }

    fn value(&self, operand: Operand) -> Value {
        match operand {
            Operand::Variable(number) => self.variables[number].elements[0],
            Operand::Literal(value) => value,
        }
    }

    fn within(&self, operand: Operand) -> Option<usize> {
        match operand {
            Operand::Variable(number) => self.variables[number].within,
            Operand::Literal(_) => None,
        }
    }

    fn place(&self, address: Operand) -> Option<(usize, usize)> {
        let (variable, Int(offset)) = (self.within(address)?, self.value(address)) else {
            unreachable!("an address is an integer")
        };
        let elements = &self.variables[variable].elements;
        let size = match elements.first()? {
            Int(_) | Float(_) => 4,
            Color(_) => 8,
            Vector(_) => 16,
        };
        let at = usize::try_from(offset).ok()? / size;
        (at < elements.len()).then_some((variable, at))
    }
}

fn component(name: &str) -> usize {
    "xyzwrgba".find(&name[3..]).unwrap() % 4
}

fn to_level(fraction: f32) -> i16 {
    (fraction * 32767.0).round_ties_even() as i16
}

fn to_fraction(level: i16) -> f32 {
    f32::from(level) / 32767.0
}

fn get(destination: Value, whole: Value, at: usize) -> Value {
    match (destination, whole) {
        (Int(_), Color(levels)) => Int(levels[at].into()),
        (Float(_), Color(levels)) => Float(to_fraction(levels[at])),
        (Float(_), Vector(components)) => Float(components[at]),
        _ => unreachable!("no such get"),
    }
}

fn set(mut whole: Value, part: Value, at: usize) -> Value {
    match (&mut whole, part) {
        (Color(levels), Int(level)) => levels[at] = level.clamp(-32768, 32767) as i16,
        (Color(levels), Float(fraction)) => levels[at] = to_level(fraction),
        (Vector(components), Float(float)) => components[at] = float,
        _ => unreachable!("no such set"),
    }
    whole
}

fn compare(name: &str, a: Value, b: Value) -> Option<bool> {
    let order = match (a, b) {
        (Int(a), Int(b)) => a.partial_cmp(&b),
        (Float(a), Float(b)) => a.partial_cmp(&b),
        _ => None,
    };
    Some(match name {
        "eq" => a == b,
        "ne" => a != b,
        "lt" => order.is_some_and(|order| order.is_lt()),
        "le" => order.is_some_and(|order| order.is_le()),
        "gt" => order.is_some_and(|order| order.is_gt()),
        "ge" => order.is_some_and(|order| order.is_ge()),
        _ => return None,
    })
}

/// These have no exact formula. Their operations are computed one by one, as they were written;
/// another test holds them against `f64`.
fn transcendental(name: &str, a: f32, b: f32) -> f32 {
    static CALLS: LazyLock<HashMap<&str, Expression>> = LazyLock::new(|| {
        let calls =
            "sin(a) cos(a) tan(a) asin(a) acos(a) atan(a) exp(a) log(a) atan2(a,b) pow(a,b)";
        let parse = |call| Expression::parse(call).unwrap();
        calls.split(' ').map(|call| (call.split('(').next().unwrap(), parse(call))).collect()
    });
    CALLS[name].evaluate_number(&[("a", &[a]), ("b", &[b])]).unwrap()
}

fn dot(a: [f32; 4], b: [f32; 4]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2] + a[3] * b[3]
}

fn unary(name: &str, a: Value) -> Value {
    match (name, a) {
        ("neg", Int(a)) => Int(a.wrapping_neg()),
        ("not", Int(a)) => Int(!a),
        ("abs", Int(a)) => Int(a.wrapping_abs()),
        ("itof", Int(a)) => Float(a as f32),
        ("ftoi", Float(a)) => Int(a.round_ties_even() as i32),
        ("neg", Float(a)) => Float(-a),
        ("abs", Float(a)) => Float(a.abs()),
        ("floor", Float(a)) => Float(a.floor()),
        ("ceil", Float(a)) => Float(a.ceil()),
        ("round", Float(a)) => Float(a.round_ties_even()),
        ("fract", Float(a)) => Float(a - a.floor()),
        ("sqrt", Float(a)) => Float(a.sqrt()),
        (_, Float(a)) => Float(transcendental(name, a, 0.0)),
        ("ctov", Color(a)) => Vector(a.map(to_fraction)),
        ("vtoc", Vector(a)) => Color(a.map(to_level)),
        ("neg", Vector(a)) => Vector(a.map(|a| -a)),
        ("floor", Vector(a)) => Vector(a.map(f32::floor)),
        ("abs", Vector(a)) => Float(dot(a, a).sqrt()),
        ("unit", Vector(a)) if dot(a, a) == 0.0 => Vector([0.0; 4]),
        ("unit", Vector(a)) => Vector(a.map(|part| part / dot(a, a).sqrt())),
        _ => unreachable!("no {name} of {a:?}"),
    }
}

fn binary(name: &str, a: Value, b: Value) -> Value {
    if let Some(truth) = compare(name, a, b) {
        return Int(truth.into());
    }
    match (name, a, b) {
        (_, Int(a), Int(b)) => Int(of_ints(name, a, b)),
        (_, Float(a), Float(b)) => Float(of_floats(name, a, b)),
        (_, Color(a), Color(b)) => Color(array::from_fn(|at| of_levels(name, a[at], b[at]))),
        ("scale", Vector(a), Float(b)) => Vector(a.map(|a| a * b)),
        ("dot", Vector(a), Vector(b)) => Float(dot(a, b)),
        ("cross", Vector([ax, ay, az, _]), Vector([bx, by, bz, _])) => {
            Vector([ay * bz - az * by, az * bx - ax * bz, ax * by - ay * bx, 0.0])
        }
        (_, Vector(a), Vector(b)) => Vector(array::from_fn(|at| of_floats(name, a[at], b[at]))),
        _ => unreachable!("no {name} of {a:?} and {b:?}"),
    }
}

fn of_ints(name: &str, a: i32, b: i32) -> i32 {
    match name {
        "add" => a.wrapping_add(b),
        "sub" => a.wrapping_sub(b),
        "mul" => a.wrapping_mul(b),
        "div" | "mod" if b == 0 => 0,
        "div" => a.wrapping_div(b),
        "mod" => a.wrapping_rem(b),
        "and" => a & b,
        "or" => a | b,
        "xor" => a ^ b,
        "shl" => a.wrapping_shl(b as u32),
        "shr" => a.wrapping_shr(b as u32),
        "shru" => (a as u32).wrapping_shr(b as u32) as i32,
        "min" => a.min(b),
        "max" => a.max(b),
        _ => unreachable!("no {name}.i"),
    }
}

fn of_floats(name: &str, a: f32, b: f32) -> f32 {
    match name {
        "add" => a + b,
        "sub" => a - b,
        "mul" => a * b,
        "div" => a / b,
        "mod" => a - b * (a / b).floor(),
        "min" if a < b => a,
        "max" if a > b => a,
        "min" | "max" => b,
        _ => transcendental(name, a, b),
    }
}

fn of_levels(name: &str, a: i16, b: i16) -> i16 {
    match name {
        "add" => a.saturating_add(b),
        "sub" => a.saturating_sub(b),
        "mul" => (f64::from(a) * f64::from(b) / 32767.0).round() as i16,
        "min" => a.min(b),
        "max" => a.max(b),
        _ => unreachable!("no {name}.c"),
    }
}
