//! The two languages that a Code document can be written in.

/// The TOML that follows the header of a new Code document.
pub const NEW_BODY: &str = concat!(
    "[code]\nform = \"assembler\"\ntext = \"\"\"\n",
    include_str!("examples/rings.asm"),
    "\"\"\"\n\n[input]\nrings = 8\ntint = \"#7fdbca\"\nu = 0.5\nv = 0.25\n",
);

/// How the text of a Code document is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Form {
    /// One typed instruction a line.
    #[default]
    Assembler,
    /// The language of formulas.
    Expression,
}

impl Form {
    /// Both forms.
    pub const ALL: [Self; 2] = [Self::Assembler, Self::Expression];

    /// Its name in files.
    pub fn name(self) -> &'static str {
        match self {
            Self::Assembler => "assembler",
            Self::Expression => "expression",
        }
    }

    /// A small program to start from. It makes the same picture in both forms.
    pub fn example(self) -> &'static str {
        match self {
            Self::Assembler => include_str!("examples/rings.asm"),
            Self::Expression => include_str!("examples/rings.expr"),
        }
    }
}
