//! Operators that take channels apart and put them together.

use werkbank_graph::{Context, Failure, Operator, operator};

use crate::{Bitmap, Content, Meaning, pixel::Pixel};

operator! {
    /// Gives each channel as a grey picture.
    ///
    /// Grey is its own `red`, `green` and `blue`. `alpha` is white if the picture has none.
    Split = "texture.split",
    (source: Bitmap) -> (red: Bitmap, green: Bitmap, blue: Bitmap, alpha: Bitmap) {}
}

impl Operator for Split {
    fn evaluate(&self, source: Bitmap, _: &Context) -> Result<Self::Outputs, Failure> {
        let channel = |index: usize| {
            Bitmap::per_pixel(&[&source], move |_, inputs| Pixel::new([inputs[0].rgba()[index]]))
                .with_meaning(Meaning::Data)
        };
        Ok([0, 1, 2, 3].map(channel).into())
    }
}

operator! {
    /// Makes one picture whose channels are the brightness of up to four others.
    ///
    /// It has alpha only if `alpha` is connected.
    Pack = "texture.pack",
    (
        red: Option<Bitmap>, green: Option<Bitmap>, blue: Option<Bitmap>, alpha: Option<Bitmap>
    ) -> Bitmap {
        /// Red, green and blue where nothing is connected.
        fill: [f32; 3] = [0.0; 3], limit -100.0..=100.0, slider 0.0..=1.0;
        /// What the channels stand for.
        content: Content = Content::Data;
    }
}

impl Operator for Pack {
    fn evaluate(&self, inputs: Self::Inputs, _: &Context) -> Result<Bitmap, Failure> {
        let (channels, fill): ([_; 4], _) = (inputs.into(), self.fill);
        let connected = channels.each_ref().map(Option::is_some);
        let sources: Vec<_> = channels.iter().flatten().collect();
        let packed = Bitmap::per_pixel(&sources, move |site, inputs| {
            let mut greys = inputs.iter().map(Pixel::grey);
            let given = connected.map(|it| if it { greys.next() } else { None });
            let color = [0, 1, 2].map(|it| given[it].unwrap_or_else(|| site.uniform(fill[it])));
            Pixel::from_parts(color, given[3])
        });
        let meaning = self.content.meaning(packed.node.planes);
        Ok(packed.with_meaning(meaning))
    }

    fn summary(&self) -> String {
        self.content.name().into()
    }
}
