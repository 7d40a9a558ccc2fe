//! Each pass does what it is there for. That none changes a result is for the random programs.

use werkbank_jit::assembler::Assembly;
use werkbank_jit::{Builder, Expression, Listing};

use crate::backends::run_rows_everywhere;

/// The operations before a pass and after it, without their operands.
fn around(listings: &[Listing], title: &str) -> [String; 2] {
    let at = listings.iter().position(|listing| listing.title == title).unwrap();
    [at - 1, at].map(|at| {
        let words = listings[at].lines.iter().map(|line| match line.trim().split_once(" = ") {
            Some((left, right)) if left.starts_with('v') => right.split(' ').next().unwrap(),
            _ => line.trim().split(' ').next().unwrap(),
        });
        words.collect::<Vec<_>>().join(" ")
    })
}

fn assembled(lines: &str) -> Vec<Listing> {
    let lines = lines.replace('|', "\n");
    let text = format!(".def.f x,y,t\n.def.i n\nin.f x\nin.f y\n{lines}\nout.f x");
    Assembly::parse(&text).unwrap().listings()
}

#[test]
fn each_pass_removes_its_kind_of_work() {
    for (title, lines, before, after) in [
        ("Copies", "mov.f t,y|add.f x,x,t", "in in mov add.f out", "in in add.f out"),
        ("Constants", "sqrt.f t,9|add.f x,x,t", "in in sqrt.f add.f out", "in in add.f out"),
        ("Constants", "iflt.f 1,2|mov.f x,y|endif", "in in lt.f select out", "in in out"),
        (
            "Common subexpressions",
            "add.f t,x,y|add.f x,y,x",
            "in in add.f add.f out",
            "in in add.f out",
        ),
        ("Dead code", "sqrt.f t,y", "in in sqrt.f out", "in out"),
        (
            "Shared by branches",
            "iflt.f x,y|div.f x,x,3|sqrt.f x,x|else|div.f x,y,3|sqrt.f x,x|endif",
            "; in in lt.f div.f sqrt.f div.f sqrt.f select out",
            "in in lt.f select div.f sqrt.f out",
        ),
        (
            "Branches",
            "iflt.f x,y|div.f x,x,y|sqrt.f x,x|else|add.f x,x,y|endif",
            "in in lt.f div.f sqrt.f add.f select out",
            "in in lt.f if div.f sqrt.f endif add.f select out",
        ),
        ("Order", "sqrt.f x,x|add.f x,x,y", "in in sqrt.f add.f out", "in sqrt.f in add.f out"),
        (
            "Overlap",
            "sqrt.f x,x|mul.f x,x,x|mul.f y,y,y|add.f x,x,y",
            "in sqrt.f mul.f in mul.f add.f out",
            "in sqrt.f in mul.f mul.f add.f out",
        ),
    ] {
        assert_eq!(around(&assembled(lines), title), [before, after], "{title}");
    }
}

#[test]
fn peepholes_leave_the_cheaper_sequence() {
    for (lines, left) in [
        ("neg.f y,y|add.f x,x,y", "in in sub.f out"),
        ("neg.f y,y|sub.f x,x,y", "in in add.f out"),
        ("neg.f x,x|neg.f x,x", "in out"),
        ("neg.f x,x|abs.f x,x", "in and out"),
        ("abs.f x,x|mul.f x,x,x", "in mul.f out"),
        ("in.i n|add.i n,n,3|add.i n,n,4|mul.i n,n,8|itof x,n", "in add.i shl.i itof out"),
        ("in.i n|if.i n|mov.f x,y|endif", "in in in eq.i select out"),
    ] {
        assert_eq!(around(&assembled(lines), "Dead code")[1], left, "{lines}");
    }
}

#[test]
fn what_lanes_rows_or_columns_share_leaves_the_loop() {
    let builder = Builder::new();
    let (x, y) = (builder.column().to_float(), builder.row().to_float());
    let variables = [("x", &[x][..]), ("y", &[y]), ("gain", &[builder.uniform(2.0)])];
    let formula = Expression::parse("sin(x) * exp(y) * log(gain)").unwrap();
    let outputs = formula.lower(&builder, &variables).unwrap();
    let listings = builder.finish(&outputs).listings(&[], &[]);
    assert_eq!(around(&listings, "Order")[1], "in in mul.f mul.f out");
}

/// Rows that are shorter than a strip, longer than one, and end in the middle of one.
#[test]
fn every_shape_of_grid_has_its_places() {
    for (width, height) in [(1, 1), (1, 2500), (7, 300), (128, 32), (1000, 3), (2049, 2)] {
        let builder = Builder::new();
        let places = [builder.column(), builder.row(), builder.index()].map(|it| it.to_float());
        let outputs = [places[0].sqrt() + places[1].sqrt() + builder.input(), places[2]];
        let input: Vec<f32> = (0..width * height).map(|at| at as f32).collect();
        let sum =
            |at: usize| ((at % width) as f32).sqrt() + ((at / width) as f32).sqrt() + at as f32;
        let expected = [(0..width * height).map(sum).collect(), input.clone()];
        assert!(run_rows_everywhere(width, &builder, &outputs, &[&input], &[]) == expected);
    }
}

#[test]
#[cfg(target_arch = "x86_64")]
fn the_last_listing_is_the_machine_code() {
    let code = assembled("div.f x,x,y").pop().unwrap();
    assert_eq!(code.title, "Machine code");
    assert!(code.lines.iter().any(|line| line.contains("vdivps ymm")));
    assert!(code.lines.last().unwrap().ends_with("ret"));
}

#[test]
fn a_long_listing_ends_at_its_limit_and_says_so() {
    for listing in assembled(&"div.f x,x,y|".repeat(100_100)) {
        assert!(listing.lines.len() < 100_003, "{}", listing.title);
        assert!(listing.lines.last().unwrap().contains("limit of 100000 lines"));
    }
}
