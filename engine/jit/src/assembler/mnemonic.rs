//! Every instruction by its name, with its operands and help.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::arithmetic::{COMPARISONS, Comparison, OPERATIONS, Operation};
use super::line::Piece;
use super::{AssemblyError, Cause, Type};
use crate::spelling::closest;

/// What a line does.
#[derive(Clone, Copy)]
pub(super) enum Action {
    Declare(Type),
    In(Type),
    Out(Type),
    Immediate(Type),
    Move(Type),
    Select(Type),
    Load(Type),
    Store(Type),
    Address,
    Count,
    Get(usize),
    Set(usize),
    Compute(&'static Operation),
    Compare(&'static Comparison),
    Branch(&'static Comparison),
    /// Branches on whether an integer is 0, or on whether it is not.
    Test {
        zero: bool,
    },
    Else,
    EndIf,
    Volatile,
    End,
}

pub(super) struct Mnemonic {
    name: String,
    /// A letter for each operand, between commas.
    operands: &'static str,
    help: &'static str,
    pub action: Action,
}

/// The instructions that exist for all four types.
type Generic = (&'static str, &'static str, fn(Type) -> Action, &'static str);
const GENERIC: [Generic; 8] = [
    (
        ".def",
        "x",
        Action::Declare,
        "Declares variables. `x[8]` is a private array, and `x[]` a read-only buffer.",
    ),
    ("in", "d", Action::In, "Sets d to the input of that name."),
    ("out", "a", Action::Out, "Makes the present value of a the result of that name."),
    ("imm", "d,n", Action::Immediate, "Sets d to the literal n."),
    ("mov", "d,a", Action::Move, "Copies a."),
    ("select", "d,c,a,b", Action::Select, "a if the integer c is not 0, else b."),
    ("load", "d,a", Action::Load, "The element at the address a; 0 outside its array."),
    ("store", "a,b", Action::Store, "Writes b at the address a; nothing outside its array."),
];

const PLAIN: [(&str, &str, Action, &str); 8] = [
    ("addr.i", "d,a", Action::Address, "The address of the variable, array or buffer a."),
    ("count.i", "d,a", Action::Count, "The number of elements in the array or buffer a."),
    ("if.i", "a", Action::Test { zero: false }, "Runs the branch if a is not 0."),
    ("ifnot.i", "a", Action::Test { zero: true }, "Runs the branch if a is 0."),
    ("else", "", Action::Else, "Begins the branch for the other case."),
    ("endif", "", Action::EndIf, "Ends a branch."),
    ("volatile", "", Action::Volatile, "No load or store moves across this line."),
    ("end", "", Action::End, "Ends the program. It may be left out."),
];

static ALL: LazyLock<Vec<Mnemonic>> = LazyLock::new(|| {
    let mut all = Vec::new();
    let mut add =
        |name, operands, action, help| all.push(Mnemonic { name, operands, help, action });
    for (name, operands, action, help) in GENERIC {
        for kind in Type::ALL {
            add(format!("{name}.{}", kind.suffix()), operands, action(kind), help);
        }
    }
    for (name, operands, action, help) in PLAIN {
        add(name.into(), operands, action, help);
    }
    for operation in OPERATIONS {
        let operands = if operation.operands.len() == 1 { "d,a" } else { "d,a,b" };
        add(operation.name.into(), operands, Action::Compute(operation), operation.help);
    }
    for comparison @ Comparison { name, help, .. } in COMPARISONS {
        add(format!("if{name}"), "a,b", Action::Branch(comparison), help[0]);
        add(name.to_string(), "d,a,b", Action::Compare(comparison), help[1]);
    }
    for (component, letter) in "xyzw".chars().enumerate().chain("rgba".chars().enumerate()) {
        let help = "That component of the vector or colour a.";
        add(format!("get{letter}"), "d,a", Action::Get(component), help);
        let help = "Sets that component of the vector or colour d.";
        add(format!("set{letter}"), "d,a", Action::Set(component), help);
    }
    all
});

impl Mnemonic {
    /// Capitals make no difference.
    pub fn named(name: &str) -> Option<&'static Mnemonic> {
        static BY_NAME: LazyLock<FxHashMap<&str, &Mnemonic>> =
            LazyLock::new(|| ALL.iter().map(|mnemonic| (&*mnemonic.name, mnemonic)).collect());
        BY_NAME.get(&*name.to_ascii_lowercase()).copied()
    }

    /// The fault of a line that begins with no instruction.
    pub fn unknown(word: Piece<'_>) -> AssemblyError {
        fn stem(name: &str) -> &str {
            name.trim_start_matches('.').split('.').next().unwrap_or_default()
        }
        let names = ALL.iter().map(|mnemonic| &*mnemonic.name);
        let forms = names.clone().filter(|name| stem(name).eq_ignore_ascii_case(stem(word.text)));
        let forms: Vec<_> = forms.map(|name| format!("`{name}`")).collect();
        word.fault(if word.text.starts_with(['#', '/']) {
            Cause::ForeignComment
        } else if forms.is_empty() {
            Cause::UnknownInstruction { name: word.quote(), suggestion: closest(word.text, names) }
        } else {
            Cause::Suffix { name: word.quote(), forms: forms.join(" or ") }
        })
    }

    pub fn takes(&self, operands: usize) -> bool {
        match self.action {
            Action::Declare(_) => operands > 0,
            _ => operands == self.operands.split_terminator(',').count(),
        }
    }

    pub fn syntax(&self) -> String {
        format!("{} {}", self.name, self.operands).trim_end().into()
    }
}

/// One instruction in the [`reference()`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// How it is written, such as `add.i d,a,b`. `d` receives the result.
    pub syntax: String,
    /// What it does.
    pub help: &'static str,
}

/// Every instruction.
pub fn reference() -> Vec<Entry> {
    ALL.iter().map(|mnemonic| Entry { syntax: mnemonic.syntax(), help: mnemonic.help }).collect()
}
