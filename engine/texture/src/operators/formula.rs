//! The operator whose pixels are an expression.

use werkbank_graph::{Code, Context, Failure, Operator, choice, operator};
use werkbank_jit::{Builder, Expression, ExpressionError, Float};

use crate::{
    Bitmap, Meaning,
    pixel::{Pixel, Site},
};

const INPUT_NAMES: [&str; 4] = ["a", "b", "c", "d"];

choice! {
    /// What the numbers of a formula or picture stand for.
    Content {
        /// One number is data; three or four are a colour.
        Auto = "auto",
        /// sRGB colour. Filters weight it by alpha.
        Color = "color",
        /// Heights, masks or packed channels. Alpha is a channel like the others.
        Data = "data",
        /// A normal map.
        Normal = "normal",
    }
}

impl Content {
    pub(crate) fn meaning(self, planes: usize) -> Meaning {
        match (self, planes) {
            (Self::Auto, 1) | (Self::Data, _) => Meaning::Data,
            (Self::Auto | Self::Color, _) => Meaning::Color,
            (Self::Normal, _) => Meaning::Normal,
        }
    }
}

operator! {
    /// Computes each pixel from `u`, `v`, `time` and the inputs `a` to `d`.
    Formula = "texture.formula" key 'E',
    (a: Option<Bitmap>, b: Option<Bitmap>, c: Option<Bitmap>, d: Option<Bitmap>) -> Bitmap {
        /// One number makes grey, three make RGB, four make RGBA.
        code: Code = Code::new("0.5 + 0.5 * sin(u * 8 * pi) * sin(v * 8 * pi)");
        /// What the numbers stand for.
        content: Content = Content::Auto;
    }
}

/// An expression, and how it sees its inputs.
struct Binding {
    expression: Expression,
    /// For the time, and the parameters of the document.
    code: Code,
    names: Vec<&'static str>,
    /// One bit per input that is seen as RGBA, although it has fewer channels.
    widened: u32,
}

impl Binding {
    fn lower<'b>(
        &self,
        site: &Site<'b>,
        inputs: &[Pixel<'b>],
    ) -> Result<Vec<Float<'b>>, ExpressionError> {
        let mut values = vec![("u", vec![site.u]), ("v", vec![site.v])];
        values.extend(self.code.uniforms(site.builder));
        for (index, (&name, pixel)) in self.names.iter().zip(inputs).enumerate() {
            let wide = self.widened >> index & 1 == 1;
            values.push((name, if wide { pixel.rgba().to_vec() } else { pixel.planes().to_vec() }));
        }
        let variables: Vec<_> = values.iter().map(|(name, value)| (*name, &value[..])).collect();
        self.expression.lower(site.builder, &variables)
    }

    /// Widens only the inputs of which the code asks more than they have, so that `1 - a` of a grey
    /// picture is grey and `a.b` of it is still its blue. Gives how many numbers come out.
    fn fit(&mut self, inputs: &[&Bitmap]) -> Result<usize, ExpressionError> {
        let builder = Builder::new();
        let site = Site::anywhere(&builder);
        let pixels: Vec<_> =
            inputs.iter().map(|it| Pixel::input(&builder, it.node.planes)).collect();
        let mut outcome = self.lower(&site, &pixels);
        for widened in 1..1 << inputs.len() {
            let Err(error) = &outcome else { break };
            if matches!(error.cause, werkbank_jit::expression::Cause::TooManyOperations(_)) {
                break;
            }
            self.widened = widened;
            let attempt = self.lower(&site, &pixels);
            // Of several errors, the latest in the text is the one that no widening mends.
            if attempt.as_ref().err().is_none_or(|later| later.span.end > error.span.end) {
                outcome = attempt;
            }
        }
        outcome.map(|numbers| numbers.len())
    }
}

impl Operator for Formula {
    fn evaluate(&self, (a, b, c, d): Self::Inputs, _: &Context) -> Result<Bitmap, Failure> {
        let expression = self.code.parse("code")?;
        let (mut names, mut inputs) = (Vec::new(), Vec::new());
        for (name, input) in INPUT_NAMES.into_iter().zip([&a, &b, &c, &d]) {
            if expression.reads(name) {
                let missing =
                    || format!("it reads `{name}`, but nothing is connected to that input");
                inputs.push(input.as_ref().ok_or_else(|| Failure::parameter("code", missing()))?);
                names.push(name);
            }
        }
        let mut binding = Binding { expression, code: self.code.clone(), names, widened: 0 };
        let numbers = binding.fit(&inputs).map_err(|error| self.code.failure("code", &error))?;
        if numbers == 2 {
            let cause = "it gives two numbers: one makes grey, three make RGB, four make RGBA";
            return Err(Failure::parameter("code", cause));
        }
        let bitmap = Bitmap::per_pixel(&inputs, move |site, inputs| {
            Pixel::tamed(binding.lower(site, inputs).expect("it was lowered with these inputs"))
        });
        Ok(bitmap.with_meaning(self.content.meaning(numbers)))
    }

    fn summary(&self) -> String {
        self.code.summary()
    }
}
