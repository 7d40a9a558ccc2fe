//! Every fault has its place and cause, and no text brings the assembler down.

use fastrand::Rng;
use werkbank_jit::assembler::{Assembly, Cause, Value, lexemes};

use super::generate::Draft;

const DECLARED: &str =
    ".def.i i, p\n.def.f f, table[4], given[]\n.def.c c\n.def.v v, colour\nin.i i\n";

/// Lines are parted by `|`, and the place of the fault stands between `«` and `»`.
#[test]
fn each_fault_has_its_place_and_cause() {
    for (lines, message) in [
        ("add.f f,«f»,1", "`f` is read before it is set"),
        ("out.v «v»", "`v` is read before it is set"),
        ("setx v,1|sety v,2|abs.v f,«v»", "`v.z` is read before it is set"),
        ("if.i i|imm.f f,1|endif|out.f «f»", "`f` is set in only some of the branches"),
        ("if.i i|imm.f f,1|else|neg.f f,«f»|endif", "`f` is read before it is set"),
        ("if.i i|out.i «i»|endif", "`out` for `i` runs in only some branches"),
        ("add.f f,1,«i»", "`i` is an integer, but a float is needed here"),
        ("dot.v «v»,1,1", "`v` is a vector, but a float is needed here"),
        ("getx f,«i»", "`i` is an integer, which has no components"),
        ("imm.v «color»,0", "`color` is not declared; did you mean `colour`?"),
        ("mov.i «total»,i", "`total` is not declared; add `.def.i total` above"),
        (".def.f «i»", "`i` is declared already"),
        (".def.f «2x»", "expected the name of a variable, found `2x`"),
        (".def.f big«[257]»", "with a length from 1 to 256"),
        ("add.i «3»,i,i", "expected the name of a variable, found `3`"),
        ("«mull.i» i,i,i", "unknown instruction `mull.i`; did you mean `mul.i`?"),
        ("«sin.i» i,i", "there is no `sin.i`; it is written `sin.f`"),
        ("«neg» i,i", "it is written `neg.i` or `neg.f` or `neg.v`"),
        ("«#» note", "comments begin with `;`"),
        ("out.i i «// done»", "comments begin with `;`"),
        ("«add.i i,i»", "expected `add.i d,a,b`, found 2 operands"),
        ("«imm.f f,0,5»", "expected `imm.f d,n`, found 3 operands"),
        ("add.i i,«»,i", "an operand is missing here"),
        ("add.i «i i»,i", "a comma is missing"),
        ("imm.i i,«1.5»", "expected a whole number, found `1.5`"),
        ("imm.i i,«2147483648»", "is out of range"),
        ("imm.f f,«1e39»", "is out of range"),
        ("imm.v v,«1:2:3»", "expected a vector such as"),
        ("imm.c c,«255:0:0:255»", "the channels of a colour run from -1 to 1"),
        ("setr c,«255»", "the channels of a colour run from -1 to 1"),
        ("mov.f f,«table»", "`table` has many elements"),
        ("mov.f f,«table[1]»", "`table` has many elements"),
        ("load.f f,«i»", "`i` holds no address"),
        ("addr.i p,table|mul.i p,p,2|load.f f,«p»", "`p` holds no address"),
        ("addr.i p,table|load.v v,«p»", "this address is in `table`, which needs the suffix `.f`"),
        ("addr.i p,given|store.f «p»,1", "the buffer `given`, which is read-only"),
        ("addr.i p,f|load.f f,«p»", "`f` is read before it is set"),
        ("«else»", "this `else` has no `if` before it"),
        ("«endif»", "this `endif` has no `if` before it"),
        ("if.i i|else|«else»|endif", "has an `else` already"),
        ("«if.i» i|if.i i|endif|end", "this `if` has no `endif`"),
        ("end|; fine|«out.i» i", "only comments may follow `end`"),
    ] {
        let marked = format!("{DECLARED}{}", lines.replace('|', "\n"));
        let span = marked.find('«').unwrap()..marked.find('»').unwrap() - '«'.len_utf8();
        let error = Assembly::parse(&marked.replace(['«', '»'], "")).expect_err(lines);
        assert!(error.to_string().contains(message), "{lines}: {error}");
        assert_eq!(error.span, span, "{lines}");
    }
}

#[test]
fn branches_nest_up_to_the_limit() {
    let nested = |depth: usize| {
        let open: String =
            (0..depth).map(|at| format!("ifgt.i i,{at}\nmod.i p,i,{at}\n")).collect();
        Assembly::parse(&format!("{DECLARED}imm.i p,0\n{open}{}out.i p", "endif\n".repeat(depth)))
    };
    let deepest = nested(256).unwrap();
    for (input, result) in [(0, 0), (100, 100 % 99), (1000, 1000 % 255)] {
        assert_eq!(deepest.run(&[Value::Int(input)], &[&[]]), [Value::Int(result)]);
    }
    assert_eq!(nested(257).unwrap_err().cause, Cause::TooDeep);
    assert_eq!(nested(100_000).unwrap_err().cause, Cause::TooDeep);
}

#[test]
fn the_other_limits_are_named() {
    let refusal = |lines: usize, line: fn(usize) -> String| {
        let text = DECLARED.to_string() + &(0..lines).map(line).collect::<String>();
        Assembly::parse(&text).unwrap_err().cause
    };
    assert_eq!(refusal(65, |n| format!(".def.f t{n}\naddr.i p,t{n}\n")), Cause::TooManyAddresses);
    assert_eq!(refusal(1000, |n| format!(".def.v t{n}[256]\n")), Cause::WorkspaceFull);
    assert_eq!(refusal(200_000, |_| "pow.f f,2,3\n".into()), Cause::TooLarge);
}

#[test]
fn damaged_programs_give_a_fault_inside_their_text_or_run() {
    let mut rng = Rng::with_seed(3);
    for seed in 0..1500 {
        let mut letters: Vec<char> = Draft::new(seed).text().chars().collect();
        for _ in 0..rng.usize(1..3) {
            let at = rng.usize(..letters.len());
            letters[at] =
                rng.choice("\n\r ,;:.[]#-09nifcvé\u{feff}".chars().collect::<Vec<_>>()).unwrap();
        }
        let text = String::from_iter(letters);
        assert!(lexemes(&text).into_iter().all(|(_, span)| text.get(span).is_some()));
        match Assembly::parse(&text) {
            Err(error) => assert!(text.get(error.span).is_some()),
            Ok(assembly) => {
                let inputs: Vec<_> =
                    assembly.inputs().iter().map(|it| Value::zero(it.kind)).collect();
                let results = assembly.run(&inputs, &vec![&[][..]; assembly.buffers().len()]);
                assert_eq!(results.len(), assembly.outputs().len());
            }
        }
    }
}
