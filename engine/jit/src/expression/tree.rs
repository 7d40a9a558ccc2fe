//! The syntax tree. It is a flat list, so that nothing has to recurse to walk or drop it.

use std::ops::Range;

use super::Function;

/// Refers to one of [`Expression::terms`](super::Expression::terms).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TermId(pub(super) usize);

impl TermId {
    /// The term's position in the list.
    pub fn position(self) -> usize {
        self.0
    }
}

/// A part of an expression that has a value.
#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    /// What it computes.
    pub kind: Kind,
    /// Its bytes in the text.
    pub span: Range<usize>,
}

/// `name = value;`
#[derive(Clone, Debug, PartialEq)]
pub struct Binding {
    /// The name, which hides any earlier meaning from the next statement on.
    pub name: String,
    /// What it stands for.
    pub value: TermId,
}

/// What a term computes.
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// A literal, a constant such as `pi`, or a channel of a colour.
    Number(f32),
    /// The one of [`Expression::variables`](super::Expression::variables) at this position.
    Variable(usize),
    /// The one of [`Expression::bindings`](super::Expression::bindings) at this position.
    Bound(usize),
    /// The components of all parts in a row: `[a, b]`, or a colour.
    Vector(Vec<TermId>),
    /// Components picked by position: `a.zyx`.
    Swizzle(TermId, Vec<u8>),
    /// `-a` or `!a`
    Unary(UnaryOperator, TermId),
    /// `a + b` and the like.
    Binary(BinaryOperator, [TermId; 2]),
    /// `condition ? yes : no`
    Conditional([TermId; 3]),
    /// `function(a, b)`
    Call(Function, Vec<TermId>),
}

impl Kind {
    /// The same, computed from other terms.
    pub(super) fn map_operands(&self, map: impl Fn(TermId) -> TermId) -> Kind {
        let map_all = |terms: &[TermId]| terms.iter().copied().map(&map).collect();
        match self {
            Kind::Number(_) | Kind::Variable(_) | Kind::Bound(_) => self.clone(),
            Kind::Vector(parts) => Kind::Vector(map_all(parts)),
            Kind::Swizzle(vector, positions) => Kind::Swizzle(map(*vector), positions.clone()),
            Kind::Unary(operator, operand) => Kind::Unary(*operator, map(*operand)),
            Kind::Binary(operator, operands) => Kind::Binary(*operator, operands.map(&map)),
            Kind::Conditional(operands) => Kind::Conditional(operands.map(&map)),
            Kind::Call(function, arguments) => Kind::Call(*function, map_all(arguments)),
        }
    }
}

/// An operator in front of a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOperator {
    /// `-`
    Negate,
    /// `!`
    Not,
}

macro_rules! binary_operators {
    ($($name:ident $symbol:literal $precedence:literal,)+) => {
        /// An operator between two values. All group from the left.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum BinaryOperator {
            $(#[doc = concat!("`", $symbol, "`")] $name,)+
        }

        impl BinaryOperator {
            /// The operator with this symbol and its precedence: higher binds tighter.
            pub(super) fn from_symbol(symbol: &str) -> Option<(BinaryOperator, u8)> {
                match symbol {
                    $($symbol => Some((BinaryOperator::$name, $precedence)),)+
                    _ => None,
                }
            }
        }
    };
}

binary_operators! {
    Or "||" 1,
    And "&&" 2,
    Equal "==" 3,
    NotEqual "!=" 3,
    Less "<" 4,
    LessEqual "<=" 4,
    Greater ">" 4,
    GreaterEqual ">=" 4,
    Add "+" 5,
    Subtract "-" 5,
    Multiply "*" 6,
    Divide "/" 6,
    Modulo "%" 6,
}
