//! Code documents on the command line.

use werkbank_tests::{Image, Outcome, Sandbox};

const SIZE: [usize; 2] = [203, 71];
const KEY: [u8; 3] = [20, 200, 60];
const TOLERANCE: f32 = 0.12;
const SOFTNESS: f32 = 0.2;

fn text(sandbox: &Sandbox, file: &str) -> String {
    String::from_utf8(sandbox.read(file)).unwrap()
}

fn guid_of(sandbox: &Sandbox, file: &str) -> String {
    werkbank_document::Document::parse(&sandbox.read(file)).unwrap().header().guid.to_string()
}

fn gallery() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.run("new p --gallery").succeeded();
    sandbox
}

/// A disc of any colours in front of an unevenly lit screen of the key colour.
fn photo() -> Vec<[u8; 4]> {
    let mut random = fastrand::Rng::with_seed(2);
    let pixel = |index: usize| {
        let (x, y) = (index % SIZE[0], index / SIZE[0]);
        if x.abs_diff(150).pow(2) + y.abs_diff(35).pow(2) < 30 * 30 {
            let alpha = if y < 35 { 255 } else { random.u8(..) };
            return [random.u8(..), random.u8(..), random.u8(..), alpha];
        }
        let [red, green, blue] = KEY.map(|channel| channel + random.u8(..=x as u8 / 4));
        [red, green, blue, 255]
    };
    (0..SIZE[0] * SIZE[1]).map(pixel).collect()
}

fn encode(pixels: &[[u8; 4]]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, SIZE[0] as u32, SIZE[1] as u32);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(pixels.as_flattened()).unwrap();
    file
}

fn keyed(pixel: [u8; 4]) -> [u8; 4] {
    let apart = |channel: usize| (f64::from(pixel[channel]) - f64::from(KEY[channel])) / 255.0;
    let beyond = apart(0).hypot(apart(1)).hypot(apart(2)) - f64::from(TOLERANCE);
    if beyond <= 0.0 {
        return [0; 4];
    }
    let alpha = f64::from(pixel[3]) * (beyond / f64::from(SOFTNESS)).min(1.0);
    [pixel[0], pixel[1], pixel[2], alpha.round() as u8]
}

/// The gallery's program, which here finds its pixel by address in the whole picture.
fn through_a_buffer(document: &str) -> String {
    let fetch = ".def.v b[]\n.def.i x, y, width, p\nin.i x\nin.i y\nin.i width\n\
        mul.i y,y,width\nadd.i y,y,x\nshl.i y,y,4\naddr.i p,b\nadd.i p,p,y\nload.v a,p ;";
    let program = document.split("\"\"\"\n").nth(1).unwrap();
    assert!(program.contains("in.v    a "));
    program.replace("in.v    a ", fetch)
}

#[test]
fn the_key_colour_of_an_imported_picture_becomes_transparent() {
    let (sandbox, photo) = (gallery(), photo());
    sandbox.write("photo.png", encode(&photo));
    sandbox.write("loading.asm", through_a_buffer(&text(&sandbox, "p/key-color.frd")));
    sandbox.run("import p photo.png loading.asm").succeeded();
    let expected: Vec<_> = photo.into_iter().map(keyed).collect();
    for alphas in [0..=0, 1..=254, 255..=255] {
        assert!(expected.iter().filter(|pixel| alphas.contains(&pixel[3])).count() > 200);
    }
    for (code, input) in [("p/key-color.frd", "a"), ("p/loading.frd", "b")] {
        let [code, photo] = [code, "p/photo.frd"].map(|file| guid_of(&sandbox, file));
        let body = format!(
            "links = {{ code.guid = '{code}', photo.guid = '{photo}' }}\ngraph.root = 'keyed'\n\
             [op.keyed]\nkind = 'texture.code'\nto = 'code'\nin.{input} = 'photo'\n\
             set = {{ key = '#14c83c', softness = {SOFTNESS} }}\n\
             [op.photo]\nkind = 'link'\nto = 'photo'"
        );
        sandbox.write_texture("p/keyed.frd", 1, &body);
        for jit in ["on", "off"] {
            let arguments =
                format!("export p/keyed.frd -o out.png --set keyed.tolerance={TOLERANCE}");
            let mut command = sandbox.command();
            Outcome::of(command.args(arguments.split(' ')).env("WERKBANK_JIT", jit)).succeeded();
            let image = Image::decode(&sandbox.read("out.png"));
            assert_eq!((image.size, image.channels), (SIZE, 4));
            for (found, expected) in image.samples().chunks(4).zip(&expected) {
                assert_eq!(found, expected.map(u16::from), "input {input}, JIT {jit}");
            }
        }
    }
}

#[test]
fn check_gives_the_line_and_column_in_the_file_however_it_was_saved() {
    let sandbox = gallery();
    let broken = text(&sandbox, "p/key-color.frd").replace("alpha, softness", "alpha, softnes");
    let line = broken.lines().position(|line| line.ends_with("softnes")).unwrap() + 1;
    for file in [broken.clone(), format!("\u{feff}{}", broken.trim_end().replace('\n', "\r\n"))] {
        sandbox.write("p/key-color.frd", file);
        let outcome = sandbox.run("check p");
        let place = format!("key-color.frd:{line}:31: ");
        assert_eq!((outcome.status, outcome.stderr.matches(&place).count()), (Some(1), 1));
        assert!(outcome.stderr.contains("did you mean `softness`"), "{outcome:?}");
        sandbox.run("export p/worn-mosaic.frd -o out.png").failed_saying(&[&place]);
    }
    sandbox.write(
        "p/key-color.frd",
        broken.replace("softnes\n", "softness\n").replace("form =", "from ="),
    );
    assert!(sandbox.run("check p").stderr.contains("key-color.frd:8:1: unknown key `from`"));
    sandbox.run("export p/worn-mosaic.frd -o out.png").failed_saying(&["did you mean `form`"]);
}

#[test]
fn code_is_listed_and_exports_its_own_picture_if_it_has_one() {
    let sandbox = gallery();
    let list: serde_json::Value =
        serde_json::from_str(&sandbox.run("list p --json").succeeded().stdout).unwrap();
    let is_code = |it: &&serde_json::Value| it["app"] == "code" && it["object"] == "code";
    assert_eq!(list.as_array().unwrap().iter().filter(is_code).count(), 2);

    let export = |options: &str| {
        sandbox
            .run(&format!("export p/poured-paint.frd -o out.png --size 32 {options}"))
            .succeeded();
        sandbox.read("out.png")
    };
    assert!(export("--time 2") == export("--time 0.5 --set input.time=1.5"));
    assert!(export("--time 2") != export(""));

    sandbox.write("sum.txt", ".def.i n\nin.i n\nout.i n");
    sandbox.run("import p sum.txt").succeeded();
    sandbox.run("check p").succeeded();
    sandbox.run("export p/sum.frd -o sum.png").failed_saying(&["has no picture"]);
}

#[test]
fn a_setting_that_has_no_effect_or_does_not_fit_is_blamed() {
    let sandbox = gallery();
    let mosaic = text(&sandbox, "p/worn-mosaic.frd");
    let before = &mosaic[..mosaic.find("kind = \"texture.code\"").unwrap()];
    let id = before.rsplit("[op.").next().unwrap().split(']').next().unwrap();
    for (file, setting, cause) in [
        ("poured-paint", "input.swril=2", "`swirl`? (inputs: `swirl`, `time`, `layers`, `shadow`)"),
        ("poured-paint", "input.u=0.1", "the texture supplies it (inputs: `swirl`"),
        ("poured-paint", "input.shadow=[1,2]", "cannot combine"),
        ("key-color", "input.tolerance=[1,2]", "must be one number"),
        ("worn-mosaic", "OP.tolerence=1", "`tolerance`? (inputs: `key`"),
        ("worn-mosaic", "OP.set.key=1:2", "`key` must be"),
        ("worn-mosaic", "OP.set.a=1", "are pictures"),
    ] {
        let setting = setting.replace("OP", id);
        let outcome = sandbox.run(&format!("export p/{file}.frd -o out.png --set {setting}"));
        outcome.failed_saying(&[&format!("error: --set {setting}: "), cause]);
    }
}

#[test]
fn a_value_is_written_alike_for_every_command() {
    let sandbox = gallery();
    let program = ".def.v to, r\n.def.i n\n.def.f u, f\nin.v to\nin.i n\nin.f u\n\
                   itof f,n\ndiv.f f,f,255\nmov.v r,to\nsetw r,f\nout.v r";
    sandbox.write("tint.asm", program);
    sandbox.run("import p tint.asm").succeeded();
    let body = format!(
        "links.code.guid = '{}'\ngraph.root = 'run'\nop.run = {{ kind = 'texture.code', to = 'code' }}",
        guid_of(&sandbox, "p/tint.frd")
    );
    sandbox.write_texture("p/run.frd", 1, &body);
    for to in ["[1,0.2,0]", "1:1/5:0:1", "#ff3300", "[5,1,0,5]/5"] {
        for file in ["tint.asm", "p/tint.frd"] {
            let outcome = sandbox.run(&format!("jit {file} --set to={to} --set n=0xff"));
            assert_eq!(outcome.succeeded().stdout, "r = 1:0.2:0:1\n");
        }
        for (file, owner) in [("tint", "input"), ("run", "run.set")] {
            let settings = format!("--set {owner}.to={to} --set {owner}.n=0x80");
            sandbox.run(&format!("export p/{file}.frd -o out.png --size 1 {settings}")).succeeded();
            assert_eq!(Image::decode(&sandbox.read("out.png")).samples(), [255, 51, 0, 128]);
        }
    }
}
