//! UPM files through the real executable: in, drawn, and out again.

mod drawing;
mod travelling;

use werkbank_tests::{Image, Sandbox};

/// From here the plane `z = 0` is 4 by 2 in a picture of 128 by 64.
const CAMERA: &str = "CAMERA\t0\t0\t2.4142137\t0\t0\t0";

/// Blocks, or else so many bits with blue first.
enum Pixels {
    Blocks([u8; 4]),
    Plain(u32),
}

/// A square DDS file with the header of Direct3D 9.
fn dds(side: u32, pixels: Pixels, levels: &[Vec<u8>]) -> Vec<u8> {
    let (mut header, magic) = ([0; 32], u32::from_le_bytes(*b"DDS "));
    header[..8].copy_from_slice(&[magic, 124, 0x21007, side, side, 0, 0, levels.len() as u32]);
    header[19..27].copy_from_slice(&match pixels {
        Pixels::Blocks(code) => [32, 4, u32::from_le_bytes(code), 0, 0, 0, 0, 0],
        Pixels::Plain(24) => [32, 0x40, 0, 24, 0xff_0000, 0xff00, 0xff, 0],
        Pixels::Plain(bits) => [32, 0x41, 0, bits, 0xff_0000, 0xff00, 0xff, 0xff00_0000],
    });
    header[27] = 0x1000;
    [header.map(u32::to_le_bytes).concat(), levels.concat()].concat()
}

/// Red at its top left, and blue elsewhere.
fn corner_block() -> Vec<u8> {
    vec![0x00, 0xf8, 0x1f, 0x00, 0x50, 0x50, 0x55, 0x55]
}

fn project() -> Sandbox {
    let sandbox = Sandbox::default();
    sandbox.run("new art").succeeded();
    sandbox
}

/// Gives the document's path.
#[track_caller]
fn import(sandbox: &Sandbox, file: &str) -> String {
    sandbox.run(&format!("import art {file}")).succeeded().stdout.trim().into()
}

/// 128 by 64 pixels.
#[derive(PartialEq)]
struct Picture(Vec<[u16; 4]>);

impl Picture {
    #[track_caller]
    fn of(sandbox: &Sandbox, document: &str) -> Self {
        sandbox.run(&format!("render {document} -o shot.png --size 128x64")).succeeded();
        Self(Image::decode(&sandbox.read("shot.png")).samples().as_chunks().0.into())
    }

    fn at(&self, x: usize, y: usize) -> [u16; 4] {
        self.0[128 * y + x]
    }

    fn shows(&self, [x, y]: [usize; 2], wanted: [u16; 4]) -> bool {
        self.at(x, y).into_iter().zip(wanted).all(|(found, wanted)| found.abs_diff(wanted) <= 2)
    }

    #[track_caller]
    fn assert(&self, place: [usize; 2], wanted: [u16; 4]) {
        assert!(self.shows(place, wanted), "{:?} at {place:?}", self.at(place[0], place[1]));
    }
}
