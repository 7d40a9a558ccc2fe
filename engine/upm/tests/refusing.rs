//! What the importer says of files that are wrong.

use std::collections::BTreeMap;

use werkbank_graph::{Failure, Imported, Nearby};
use werkbank_upm::IMPORTER;

const MODEL: &str = "' a triangle\nVERSION\t1\nCAMERA\t0\t0\t3\t0\t0\t0\nOBJ\tfirst\nUSE\tUV\nUSE\tTRI
TEX\t0\twall.dds\tREPEAT\tCLAMP\tMIP_LINEAR\tNEAREST\nSHADER\tVTX\ta.vert\nSHADER\tFRG\ta.frag
BEGIN_DATA\tVTX\n0\t0\t0\t1\t0\t0\n0\t.5\t0\nEND_DATA\nBEGIN_DATA\tUV\n0\t0\t1\t0\t0\t1\nEND_DATA
BEGIN_DATA\tTRI\n0\t1\t2\nEND_DATA\nOBJ\tsecond\nBLEND\tADD\nSHADER\tVTX\ta.vert\nSHADER\tFRG\ta.frag
LINK_DATA\tVTX\tfirst\n";
const VERTEX: &str = "varying vec2 uv; varying mat2 turn;\nvoid main() {\n  uv = gl_TexCoord.xy;
  turn = mat2(gl_NormalMatrix[0].xy, 0.0, 1.0);\n  gl_Position = ftransform();\n}\n";
const FRAGMENT: &str = "#ifdef GL_ES\nprecision mediump float;\n#endif\n#define HALF(x) (x * .5)
varying vec2 uv;\nuniform sampler2D tex0;\nstruct Tap { vec2 at; float a; };\nvec4 read(sampler2D from, Tap tap);
void main() {\n  vec4 sum = vec4(0.0);\n  for (int i = 0; i < 4; i++) sum += read(tex0, Tap(uv, float(i)));
  if (sum.a < 0.1) discard; else gl_FragColor = HALF(sum);\n}
vec4 read(sampler2D from, Tap tap) { return texture2D(from, tap.at, tap.a); }\n";

#[derive(Clone)]
struct Folder(BTreeMap<&'static str, Vec<u8>>);

impl Nearby for Folder {
    fn find(&self, name: &str) -> Option<String> {
        self.0.contains_key(name).then(|| name.into())
    }

    fn read(&self, path: &str) -> Result<Vec<u8>, Failure> {
        Ok(self.0[path].clone())
    }
}

impl Folder {
    fn sound() -> Self {
        let mut header = [0_u32; 34];
        header[..8].copy_from_slice(&[u32::from_le_bytes(*b"DDS "), 124, 0x81007, 4, 4, 8, 0, 1]);
        header[19..22].copy_from_slice(&[32, 4, u32::from_le_bytes(*b"DXT1")]);
        let texture = header.map(u32::to_le_bytes).concat();
        let texts = [("a.upm", MODEL), ("a.vert", VERTEX), ("a.frag", FRAGMENT)];
        Self(
            texts
                .map(|(name, text)| (name, text.into()))
                .into_iter()
                .chain([("wall.dds", texture)])
                .collect(),
        )
    }

    fn with(mut self, file: &'static str, old: &str, new: &str) -> Self {
        let text = String::from_utf8_lossy(&self.0[file]).into_owned();
        assert!(text.contains(old), "{old}");
        self.0.insert(file, text.replacen(old, new, 1).into());
        self
    }

    /// Without the guard that turns a panic into a failure.
    fn import(&self) -> Result<Imported, String> {
        (IMPORTER.convert)(self.0["a.upm"].clone(), self).map_err(|it| it.to_string())
    }
}

#[track_caller]
fn assert_refused(file: &'static str, cases: &[(&str, &str, &str)]) {
    let told = cases.iter().map(|(old, new, wanted)| {
        (wanted, Folder::sound().with(file, old, new).import().err().unwrap_or_default())
    });
    let wrong = Vec::from_iter(told.filter(|(wanted, told)| !told.starts_with(**wanted)));
    assert!(wrong.is_empty(), "{wrong:#?}");
}

#[test]
fn a_sound_file_lists_what_it_takes_and_what_it_lacks() {
    let folder = Folder::sound().with("a.upm", "BLEND", "ANM\twalk\nBLEND");
    let folder = folder.with("a.frag", "vec4(0.0);", "vec4(time);").with(
        "a.frag",
        "struct",
        "uniform float time; struct",
    );
    let notes = folder.import().unwrap().notes;
    assert_eq!(notes.taken, ["a.vert", "a.frag", "wall.dds"]);
    let warnings = [
        "line 21: `ANM` is left out",
        "a.frag: line 7: UPM has no value for `time`, so it is 0",
        "line 20: the object has no `TEX 0`, so its shader reads white",
    ];
    assert_eq!(notes.warnings, warnings);
}

#[test]
fn a_fault_in_the_model_has_its_line() {
    assert_refused(
        "a.upm",
        &[
            ("VERSION\t1", "VERSION\t2", "line 2: the version is `2`"),
            ("\t3\t0\t0\t0", "\t3", "line 3: `CAMERA` needs 6 numbers"),
            ("OBJ\tfirst\n", "", "line 4: an `OBJ` must come first"),
            ("USE\tUV", "USES\tUV", "line 5: `USES` is no keyword"),
            ("USE\tUV", "USE\tFOG", "line 5: `FOG` is no feature"),
            ("USE\tUV", "USE\tDIF", "line 5: the object has no data for DIF"),
            ("USE\tUV", "USE\tUV\tTRI", "line 5: `TRI` is more than belongs there"),
            ("wall.dds", "floor.dds", "line 7: the texture floor.dds is missing"),
            ("wall.dds", "a.vert", "line 7: a.vert: it is no DDS file"),
            ("TEX\t0", "TEX\t8", "line 7: the texture `8` is not from 0 to 7"),
            ("\tNEAREST", "\tMIP_LINEAR", "line 7: `MIP_LINEAR` is no filter that enlarges"),
            ("\tCLAMP", "", "line 7: `TEX` needs"),
            ("a.vert", "b.vert", "line 8: the shader b.vert is missing"),
            ("SHADER\tFRG\ta.frag\n", "", "line 4: the object has no `SHADER FRG`"),
            ("\t.5\t", "\t0,5\t", "line 12: `0,5` is not a finite number; decimals need a point"),
            ("\t.5\t", "\tnan\t", "line 12: `nan` is not a finite number"),
            ("\t.5\t", "\t", "line 10: VTX has 8 numbers, not a multiple of 3"),
            ("\t0\t1\nEND", "\nEND", "line 14: UV is for 2 vertices, and VTX has 3"),
            ("0\t1\t2", "0\t1\t2\n2\t3\t0", "line 19: the index 3 is out of range"),
            ("0\t1\t2", "0\t-1\t2", "line 18: `-1` is no index"),
            ("2\nEND_DATA", "2", "line 17: `BEGIN_DATA` has no `END_DATA`"),
            ("VTX\tfirst", "VTX\tthird", "line 24: no earlier object is called `third`"),
            ("VTX\tfirst", "VTX\tsecond", "line 24: no earlier object"),
            ("VTX\tfirst", "NMR\tfirst", "line 24: the object `first` has no NMR"),
        ],
    );
}

#[test]
fn a_fault_in_a_shader_has_its_file_and_line() {
    assert_refused(
        "a.vert",
        &[
            ("gl_TexCoord.xy", "gl_Texcoord.xy", "a.vert: line 3: `gl_Texcoord` is not declared"),
            ("gl_TexCoord.xy", "gl_TexCoord.xyz + uv", "a.vert: line 3: "),
            ("ftransform()", "gl_FragCoord", "a.vert: line 5: "),
            ("void main", "void first", "a.vert: line 6: the shader has no `main`"),
            ("varying vec2 uv", "vec2 uv", "a.frag: line 5: the vertex shader has no varying `uv`"),
        ],
    );
    assert_refused(
        "a.frag",
        &[
            ("#endif", "", "a.frag: line 1: `#ifdef` has no `#endif`"),
            (
                "#endif",
                "#endif\n#if __VERSION__ / 2 == 50 && !defined(X)\n#error old\n#endif",
                "a.frag: line 5: #error old",
            ),
            ("#ifdef", "#version 300 es\n#ifdef", "a.frag: line 1: WebGL 1 has the version 100"),
            ("vec4(0.0);", "vec4(0.0)", "a.frag: line 11: `for` is not expected here"),
            ("vec4(0.0);", "vec4(0.0) @;", "a.frag: line 10: `@` is no sign"),
            ("vec4(0.0);", "/* one\ntwo */ vec4(0.0; ", "a.frag: line 14: `}` closes nothing"),
            ("vec4(0.0);", "uv;", "a.frag: line 10: "),
            ("HALF(sum)", "HALF(sun)", "a.frag: line 12: `sun` is not declared"),
            ("HALF(sum)", "HALF(sum, 2)", "a.frag: line 12: `HALF` takes 1"),
            ("  if (sum", "  sum = vec4(1.0 / 0.0);\n  if (sum", "a.frag: line 12: "),
            ("  if (sum", "  sum.x = sum;\n  if (sum", "a.frag: line 12: "),
            ("  if (sum", "  sum = true;\n  if (sum", "a.frag: line 12: "),
            ("  if (sum", "  int n = 1; n = 0.5;\n  if (sum", "a.frag: line 12: "),
            ("  if (sum", "  sum[7] = 1.0;\n  if (sum", "a.frag: line 12: "),
            ("  if (sum", "  if (uv) discard;\n  if (sum", "a.frag: line 12: "),
            ("  if (sum", "  return 1.0;\n  if (sum", "a.frag: line 12: "),
            ("return texture2D(from, tap.at, tap.a)", "return tap.at", "a.frag: line 14: "),
            ("i < 4", "", "a.frag: line 11: the loop has no condition"),
            ("if (sum", "while (true) {} if (sum", "a.frag: line 12: `while` cannot be used"),
            (
                "return tex",
                "main(); return tex",
                "a.frag: line 9: functions call each other in a circle",
            ),
            ("texture2D(", "textureCube(", "a.frag: line 14: "),
            ("  vec4 sum", "  float all[1000000]; all[int(uv.x)] = 1.0; vec4 sum", "a.frag: line "),
        ],
    );
}

#[test]
fn shaders_that_would_swamp_a_compiler_are_refused() {
    let lines = |line: fn(usize) -> String| String::from_iter((1..40).map(line));
    let doubling = lines(|it| format!("#define M{it} M{0} M{0}\n", it - 1));
    let calling = lines(|it| format!("void f{it}() {{ f{0}(); f{0}(); }}", it - 1));
    let bodies = [
        format!("#define M0\n{doubling}M39"),
        format!("#define F(x) x x\n{}1{}", "F(".repeat(60), ")".repeat(60)),
        format!("void f0() {{}} {calling}"),
        format!("float a = {}1.0{};", "(".repeat(50_000), ")".repeat(50_000)),
        format!("float a = {}1.0;", "- ".repeat(50_000)),
        format!("float a = 1.0{};", " * 1.0 + 1.0".repeat(30_000)),
        format!("void f() {{ {} {{}} }}", "if (true) {} else ".repeat(20_000)),
        format!("#if {}1\n#endif", "(".repeat(100_000)),
    ];
    for body in bodies {
        let told = Folder::sound().with("a.frag", "struct", &format!("{body}\nstruct")).import();
        let told = told.err().unwrap_or_default();
        assert!(told.starts_with("a.frag: line "), "{body:.40}: {told}");
    }
}

#[test]
fn any_damage_is_imported_or_refused_with_a_line() {
    let (mut random, sound, mut refused) = (fastrand::Rng::with_seed(9), Folder::sound(), 0);
    for round in 0..600 {
        let mut folder = sound.clone();
        let bytes = folder.0.values_mut().nth(round % 4).unwrap();
        let (at, from) = (random.usize(..bytes.len()), random.usize(..bytes.len()));
        let piece = bytes[from..bytes.len().min(from + random.usize(1..12))].to_vec();
        match random.u8(..4) {
            0 => bytes.truncate(at),
            1 => bytes[at] = random.u8(..),
            2 => drop(bytes.splice(at..at, piece)),
            _ => drop(bytes.drain(from..from + piece.len())),
        }
        if let Err(told) = folder.import() {
            assert!(told.contains("line ") && !told.contains('\n'), "{round}: {told}");
            refused += 1;
        }
    }
    assert!((200..590).contains(&refused), "{refused}");
}
