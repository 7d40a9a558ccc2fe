//! Programs whose results are known without the compiler, and the manual's own.

use fastrand::Rng;
use werkbank_jit::Builder;
use werkbank_jit::assembler::{Assembly, Lanes, Type, Value, lexemes, reference};
use werkbank_jit::expression::Lexeme;

use super::generate::random_value;
use super::run_on;
use crate::backends::{BACKENDS, run_everywhere};

const MANUAL: &str = include_str!("../../../../../docs/assembler.md");

/// Each result of a program without inputs, as `name = value`.
fn results(text: &str) -> Vec<String> {
    let assembly = Assembly::parse(text).unwrap_or_else(|error| panic!("{error} in\n{text}"));
    let values = assembly.run(&[], &[]).into_iter().zip(assembly.outputs());
    values.map(|(value, port)| format!("{} = {value}", port.name)).collect()
}

/// A comment `; name = value` after an `out` says what it gives.
#[test]
fn the_examples_of_the_manual_hold() {
    let examples: Vec<_> = MANUAL.split("```asm\n").skip(1).collect();
    assert!(examples.len() >= 3);
    for text in examples.iter().map(|rest| rest.split("```").next().unwrap()) {
        let outs = text.lines().filter(|line| line.starts_with("out."));
        let promised: Vec<_> = outs.filter_map(|line| Some(line.split_once("; ")?.1)).collect();
        if Assembly::parse(text).unwrap().inputs().is_empty() {
            assert_eq!(results(text), promised);
        }
    }
}

#[test]
fn the_manual_names_every_instruction() {
    for entry in reference() {
        let name = entry.syntax.split(' ').next().unwrap();
        let generic = name.rsplit_once('.').map_or(name.into(), |(stem, _)| format!("{stem}.T"));
        let named =
            |name: &str| [' ', '`'].iter().any(|end| MANUAL.contains(&format!("`{name}{end}")));
        assert!(named(name) || named(&generic), "{name} is missing");
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let clean = ".def.v a\n.def.f b\nimm.v a,1:2:2:4 ; five long\nabs.v b,a\nout.f b\nend\n";
    assert_eq!(results(clean), ["b = 5"]);
    for saved in [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', " \t\n\n\t"),
        clean.replace(' ', "\t").replace(',', " , ").replace(':', " : "),
        clean.replace(' ', "\u{a0}"),
        clean.replace("abs.v", "ABS.V").replace("end\n", ""),
        format!("\u{feff}{}", clean.trim_end()),
    ] {
        assert_eq!(Assembly::parse(&saved), Assembly::parse(clean), "{saved:?}");
    }
}

#[test]
fn addresses_are_equal_only_within_one_array() {
    let text = ".def.f s[2],t[2]\n.def.i p,q,apart,differ,same\naddr.i p,s\naddr.i q,t\n\
        eq.i apart,p,q\nne.i differ,p,q\naddr.i q,s\neq.i same,p,q\n\
        out.i apart\nout.i differ\nout.i same";
    assert_eq!(results(text), ["apart = 0", "differ = 1", "same = 1"]);
}

#[test]
fn a_literal_has_components_too() {
    let text = ".def.f z\n.def.i red\ngetz z,1:2:3:4\ngetr red,#ff0000\nout.f z\nout.i red";
    assert_eq!(results(text), ["z = 3", "red = 32767"]);
}

#[test]
fn integers_divide_exactly_at_every_size() {
    let text = ".def.i a,b,q,r\nin.i a\nin.i b\ndiv.i q,a,b\nmod.i r,a,b\nout.i q\nout.i r";
    let mut rng = Rng::with_seed(1);
    let mut pairs = vec![(i32::MIN, -1), (i32::MIN, i32::MIN), (i32::MAX, i32::MIN), (i32::MIN, 1)];
    for _ in 0..60_000 {
        // The estimates are most at risk next to a whole multiple.
        let divisor = rng.i32(..) >> rng.u8(..32);
        let multiple = rng.i32(..).checked_div(divisor).unwrap_or(0).wrapping_mul(divisor);
        pairs.push((multiple.wrapping_add(rng.i32(-1..=1)), divisor));
    }
    let elements: Vec<_> = pairs.iter().map(|&(a, b)| vec![Value::Int(a), Value::Int(b)]).collect();
    let expected = pairs.iter().map(|&(a, b)| match b {
        0 => vec![Value::Int(0); 2],
        _ => vec![Value::Int(a.wrapping_div(b)), Value::Int(a.wrapping_rem(b))],
    });
    let expected: Vec<_> = expected.collect();
    for backend in BACKENDS {
        assert!(run_on(backend, &Assembly::parse(text).unwrap(), &elements, &[]) == expected);
    }
}

#[test]
fn every_level_of_a_colour_survives_text_vectors_and_white() {
    let text = ".def.c c\n.def.v v\nin.c c\nctov v,c\nvtoc c,v\nmul.c c,c,#ffffff\nout.c c";
    let colors =
        (i16::MIN..=i16::MAX).step_by(4).map(|at| Value::Color([0, 1, 2, 3].map(|n| at + n)));
    let elements: Vec<_> = colors.map(|color| vec![color]).collect();
    for backend in BACKENDS {
        assert!(run_on(backend, &Assembly::parse(text).unwrap(), &elements, &[]) == elements);
    }
    for color in elements.concat() {
        assert_eq!(Value::parse(Type::Color, &color.to_string()), Ok(color));
    }
}

#[test]
fn values_read_back_from_their_text() {
    let mut rng = Rng::with_seed(2);
    for kind in Type::ALL.into_iter().cycle().take(20_000) {
        let text = random_value(&mut rng, kind).to_string();
        assert_eq!(Value::parse(kind, &text).unwrap().to_string(), text);
    }
    assert_eq!(Value::parse(Type::Int, "0xff000000"), Ok(Value::Int(-0x100_0000)));
    assert_eq!(Value::parse(Type::Color, "#ff000080"), Ok(Value::Color([32767, 0, 0, 16448])));
    assert_eq!(Value::Color([32767, 16384, 0, -32767]).to_string(), "1:0.5:0:-1");
}

#[test]
fn a_program_runs_inside_a_larger_one() {
    let text = ".def.f table[], x\n.def.i at, p\n.def.c tint\nin.i at\nin.c tint\n\
        addr.i p,table\nmul.i at,at,4\nadd.i p,p,at\nload.f x,p\nsetg tint,x\nout.c tint";
    let builder = Builder::new();
    let (_, table) = (builder.buffer(), builder.buffer());
    let inputs = [
        Lanes::from_floats(Type::Int, [builder.input(); 4]),
        Lanes::uniform(&builder, Value::Color([32767, 5, 0, 0])),
    ];
    let tint =
        Assembly::parse(text).unwrap().lower(&builder, &inputs, &[vec![table]])[0].to_floats();
    let found = run_everywhere(&builder, &tint[..2], &[&[1.0, 0.0, 2.0]], &[&[], &[-1.0, 9.0]]);
    assert_eq!(found, [[1.0, 1.0, 1.0], [1.0, -1.0, 0.0]]);
}

#[test]
fn even_a_broken_text_is_coloured() {
    let text = "add.i d,,-3 ; é\nnonsense 1";
    let found: Vec<_> = lexemes(text).into_iter().map(|(kind, span)| (kind, &text[span])).collect();
    use Lexeme::{Comment, Function, Literal};
    assert_eq!(found, [(Function, "add.i"), (Literal, "-3"), (Comment, "; é"), (Literal, "1")]);
}
