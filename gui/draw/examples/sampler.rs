//! Draws every primitive into a PNG file: `sampler FILE [ZOOM [SNAP]]`.

use std::error::Error;
use std::fs::File;

use werkbank_draw::fonts::{Face, Shaper};
use werkbank_draw::kurbo::{BezPath, Circle, CubicBez, Point, Rect, Shape, TranslateScale, Vec2};
use werkbank_draw::{
    Axis, Color, DrawList, Element, Image, ImagePlacement, Renderer, Stroke, Target,
};

const WIDTH: u32 = 1000;
const HEIGHT: u32 = 640;
const TEXT: Color = Color::hex(0xe6e8ec);
const MUTED: Color = Color::hex(0x98a0ad);
const ACCENT: Color = Color::hex(0xffb454);
const BLUE: Color = Color::hex(0x5fb3f0);

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let file = arguments.next().ok_or("usage: sampler FILE [ZOOM [SNAP]]")?;
    let mut number = || arguments.next().map_or(Ok(1.0), |text| text.parse());
    let (transform, snap) = (TranslateScale::scale(number()?), number()?);

    let mut list = DrawList::default();
    text(&mut list);
    shapes(&mut list);
    images(&mut list);
    let clip = Rect::new(0.0, 0.0, WIDTH.into(), HEIGHT.into());
    let mut pixels = vec![0; (WIDTH * HEIGHT) as usize];
    let target = Target { pixels: &mut pixels, width: WIDTH, height: HEIGHT };
    let element = Element { list: &list, transform, clip, opacity: 1.0, snap };
    Renderer::new().render(target, Color::hex(0x191c21), &[element]);

    let mut encoder = png::Encoder::new(File::create(file)?, WIDTH, HEIGHT);
    encoder.set_color(png::ColorType::Rgb);
    let rgb = pixels.iter().flat_map(|pixel| pixel.to_be_bytes().into_iter().skip(1));
    Ok(encoder.write_header()?.write_image_data(&rgb.collect::<Vec<u8>>())?)
}

fn text(list: &mut DrawList) {
    let mut shaper = Shaper::with_system_fonts();
    list.rect(Rect::new(620.0, 0.0, 1000.0, 270.0), Color::hex(0xf4f5f7));
    let mut y = 8.0;
    for (size, face, color) in [
        (1.8, Face::Regular, TEXT),
        (2.1, Face::Regular, TEXT),
        (7.0, Face::Regular, TEXT),
        (11.0, Face::Regular, MUTED),
        (12.0, Face::Regular, MUTED),
        (12.0, Face::Mono, TEXT),
        (13.0, Face::Regular, TEXT),
        (13.0, Face::Medium, TEXT),
        (13.0, Face::Bold, ACCENT),
        (16.0, Face::Bold, TEXT),
        (22.0, Face::Regular, TEXT),
        (34.0, Face::Regular, TEXT),
    ] {
        y += size + 7.0;
        let line = shaper.shape("Warp AVATAR: Old bricks, 1024 × 768 → Привет Ωμέγα 石 ورق", face);
        list.set_clip(Some(Rect::new(0.0, 0.0, 610.0, 300.0)));
        list.text(&line, Point::new(12.0, y), size, color);
        list.set_clip(None);
        list.text(&line, Point::new(632.0, y), size, Color::hex(0x1c1f26));
    }
    list.text(&shaper.shape("Ra8", Face::Bold), Point::new(12.0, 360.0), 127.0, TEXT);
    list.text(&shaper.shape("Ra8", Face::Bold), Point::new(260.0, 360.0), 129.0, TEXT);
}

fn shapes(list: &mut DrawList) {
    let card = Rect::new(20.0, 380.0, 200.0, 450.0);
    list.shadow(card + Vec2::new(0.0, 6.0), 6.0, 16.0, Color::BLACK.with_alpha(0.8));
    list.bordered(card, 6.0, Color::hex(0x242830), 1.0, Color::hex(0x30353f));
    list.set_clip(Some(card.with_size((180.0, 3.0))));
    list.rounded(card, 6.0, BLUE);
    list.set_clip(None);
    list.bordered(card.inflate(4.0, 4.0), 10.0, Color::TRANSPARENT, 1.5, ACCENT);
    let outline = Rect::new(220.5, 380.5, 340.5, 450.5).to_rounded_rect(6.0).to_path(0.01);
    list.stroke_path(&outline, Stroke { width: 1.0, dash: Some([3.0, 4.0]) }, MUTED);
    list.gradient(Rect::new(360.0, 380.0, 480.0, 412.0), Axis::Horizontal, ACCENT, BLUE);
    list.gradient(Rect::new(360.0, 418.0, 480.0, 450.0), Axis::Vertical, TEXT, Color::TRANSPARENT);
    list.shadow(Rect::new(520.0, 300.0, 620.0, 350.0), 4.0, 20.0, TEXT);
    for (step, width) in [0.3, 1.0, 1.5, 4.0, 12.0, 30.0].into_iter().enumerate() {
        let x = 660.0 + 40.0 * step as f64;
        let curve =
            CubicBez::new((x, 440.0), (x + 120.0, 440.0), (x - 20.0, 300.0), (x + 100.0, 300.0));
        list.spline(curve, width, BLUE.with_alpha(0.8));
        let from = Point::new(500.0, 380.0 + 12.0 * step as f64);
        list.line(from, from + (100.0, 4.0 * step as f64), 1.0, TEXT);
    }
    let tick = BezPath::from_svg("M40 416 l4 4 l7 -9").expect("the path is valid");
    list.stroke_path(&tick, Stroke { width: 2.0, dash: None }, ACCENT);
    list.fill_path(&Circle::new((80.0, 416.0), 6.0).to_path(0.01), ACCENT);
    list.rounded(Rect::new(100.0, 410.0, 112.0, 422.0), 6.0, ACCENT);
}

fn images(list: &mut DrawList) {
    let rings = (0..512 * 512_u32).flat_map(|index| {
        let (x, y) = (index % 512, index / 512);
        let wave = (f64::from(x * x + y * y) / 600.0).cos();
        [(127.5 + 127.5 * wave) as u8, (x / 2) as u8, (y / 2) as u8, 255]
    });
    let image = Image::from_rgba8(512, 512, &rings.collect::<Vec<u8>>());
    for (step, part) in [1.0, 0.5, 0.2, 0.08, 0.02].into_iter().enumerate() {
        let dest = Rect::from_origin_size((20.0 + 160.0 * step as f64, 480.0), (150.0, 150.0));
        let source = Rect::new(1.0 - part, 1.0 - part, 1.0, 1.0);
        list.image(
            &image,
            ImagePlacement { dest, source, radius: 4.0 * step as f64, opacity: 1.0 },
        );
    }
}
