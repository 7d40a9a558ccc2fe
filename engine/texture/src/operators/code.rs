//! The operator whose pixels a Code document computes, and that document's own picture.

use werkbank_code::{Code, Feed, Input, PICTURE_NAMES, Role};
use werkbank_graph::{Context, Failure, KnobKind, Linked, Operator, Overrides, operator};

use crate::{
    Bitmap, Content, Formula,
    pixel::{Pixel, Site},
};

/// What stands in for a picture where code is shown by itself: a wheel of 24 hues in four shades.
/// `turn` tells the four pictures apart.
const TEST_CARD: &str = "
    p = [u, v] - 0.5;
    polar = [atan2(p.y, p.x) / pi * 12 + 0.5, length(p) * 11];
    ring = floor(polar.y);
    hue = clamp(abs(fract(turn + floor(polar.x) / 24 + [0, 2, 1] / 3) * 6 - 3) - 1, 0, 1);
    swatch = mix(1, hue, min(1, ring / 3)) * (ring > 3 ? 0.72 : 1);
    gap = (0.5 - abs(fract(polar) - 0.5)) * [polar.y * pi / 12, 1];
    inside = smoothstep(0.03, 0.06, min(gap.x, gap.y)) * (ring > 0 && ring < 5);
    mix(mix(#2c313b, #14161b, v), swatch, inside)";

operator! {
    /// Runs a Code document for each pixel.
    RunCode = "texture.code",
    (a: Option<Bitmap>, b: Option<Bitmap>, c: Option<Bitmap>, d: Option<Bitmap>) -> Bitmap {
        /// The Code document.
        to: Linked<Code> = Linked::default();
        /// Values for its inputs, in place of those that it has itself.
        set: Overrides = Overrides::default();
        /// What the numbers stand for.
        content: Content = Content::Auto;
    }
}

impl Operator for RunCode {
    fn evaluate(&self, (a, b, c, d): Self::Inputs, _: &Context) -> Result<Bitmap, Failure> {
        let code = self.to.get()?.with_overrides(&self.set);
        let code = code.map_err(|cause| Failure::parameter("set", cause))?;
        let meaning = self.content.meaning(code.components());
        let bitmap = run(code, &[a, b, c, d]).map_err(|cause| Failure::parameter("to", cause))?;
        Ok(bitmap.with_meaning(meaning))
    }

    fn summary(&self) -> String {
        let names: Vec<&str> = self.set.values.keys().map(|name| &**name).collect();
        if names.is_empty() { "code".into() } else { format!("code, own {}", names.join(", ")) }
    }
}

/// What code makes by itself, with a test card for each picture that it reads.
pub fn picture_of_code(code: &Code, context: &Context) -> Result<Bitmap, Failure> {
    if !code.has_picture() {
        let cause = "the code has no picture: that takes a result of one, three or four floats, \
                     and an input that differs between pixels, such as `u`";
        return Err(Failure::new(cause));
    }
    let card = |quarters: usize| {
        let text = format!("turn = {quarters} / 4; {TEST_CARD}");
        let formula = Formula { code: werkbank_graph::Code::new(&text), content: Content::Color };
        formula.evaluate(Default::default(), context).map(Some)
    };
    let cards = (0..PICTURE_NAMES.len()).map(card).collect::<Result<Vec<_>, _>>()?;
    let bitmap = run(code.at_own_time(), &cards).map_err(Failure::new)?;
    Ok(bitmap.with_meaning(Content::Auto.meaning(code.components())))
}

fn run(code: Code, pictures: &[Option<Bitmap>]) -> Result<Bitmap, String> {
    match code.components() {
        0 => return Err("the code has no result; name one with `out`".into()),
        2 => return Err("the code gives two numbers, and a pixel has one, three or four".into()),
        _ => {}
    }
    let (mut pages, mut tiles) = (Vec::new(), Vec::new());
    for input in code.inputs() {
        let name = &input.knob.name;
        match (input.role(), input.is_buffer) {
            (Role::Picture(index), is_buffer) => {
                let missing =
                    || format!("the code reads `{name}`, but nothing is connected to that input");
                let picture = pictures[index].as_ref().ok_or_else(missing)?;
                if is_buffer { pages.push(as_buffer(picture, input)) } else { tiles.push(picture) }
            }
            (_, true) => {
                return Err(format!("the buffer `{name}` is none of the pictures `a` to `d`"));
            }
            (_, false) => {}
        }
    }
    Ok(Bitmap::per_pixel_with_pages(&Vec::from_iter(&pages), &tiles, move |site, pixels| {
        // Both are in the order of the inputs, as they were gathered above.
        let (mut pages, mut pixels) = (site.pages.iter(), pixels.iter());
        let (alpha_source, mut alpha) = (code.alpha_source(), None);
        let result = code.lower(site.builder, |input| match input.role() {
            _ if input.is_buffer => Feed::Planes(pages.next().cloned().unwrap_or_default()),
            role @ Role::Picture(_) => pixels.next().map_or(Feed::Value, |pixel| {
                if Some(role) == alpha_source {
                    alpha = pixel.alpha();
                }
                feed_pixel(pixel, input)
            }),
            role => feed_site(site, role, code.time()),
        });
        Pixel::tamed(result.into_iter().chain(alpha))
    }))
}

fn feed_pixel<'b>(pixel: &Pixel<'b>, input: &Input) -> Feed<'b> {
    Feed::Floats(if input.knob.value.len() == 1 { [pixel.grey(); 4] } else { pixel.rgba() })
}

fn feed_site<'b>(site: &Site<'b>, role: Role, time: f32) -> Feed<'b> {
    let number = match role {
        Role::Share(axis) => [site.u, site.v][axis],
        Role::Position(axis) => site.position[axis].to_float(),
        Role::Size(axis) => site.size[axis],
        Role::Time => site.uniform(time),
        Role::Picture(_) | Role::Open => return Feed::Value,
    };
    Feed::Floats([number; 4])
}

/// The picture with just the planes that the elements of a buffer have.
fn as_buffer(picture: &Bitmap, buffer: &Input) -> Bitmap {
    let (is_whole, planes) = (buffer.knob.kind == KnobKind::Whole, buffer.knob.value.len());
    if planes == picture.node.planes && !is_whole {
        return picture.clone();
    }
    Bitmap::per_pixel(&[picture], move |_, pixels| match planes {
        _ if is_whole => Pixel::new([pixels[0].grey().to_int().to_float_bits()]),
        1 => Pixel::new([pixels[0].grey()]),
        _ => Pixel::new(pixels[0].rgba()),
    })
}
