//! `werkbank calc`.

use werkbank_jit::Expression;
use werkbank_jit::expression::format_value;

use super::Error;
use super::report::print;

#[derive(clap::Args)]
pub struct Calc {
    /// In infix or postfix form, such as '2 * sin(pi / 8)' or '1 2 + 4 *'
    #[arg(value_name = "EXPR", allow_hyphen_values = true)]
    expression: String,
    /// The rest of an expression that was not quoted.
    #[arg(hide = true, allow_negative_numbers = true)]
    rest: Vec<String>,
}

impl Calc {
    pub fn run(mut self) -> Result<(), Error> {
        self.rest.insert(0, self.expression);
        let text = self.rest.join(" ");
        let value = Expression::parse(&text).and_then(|it| it.evaluate(&[("time", &[0.0])]));
        let value = value.map_err(|it| Error::in_text("expression", &text, it.span, it.cause))?;
        print([format_value(&value)])
    }
}
