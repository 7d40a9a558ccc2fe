//! Writes each formula as a Rust function of AVX2 intrinsics, for rustc to optimise.

#[path = "src/formulas.rs"]
#[allow(dead_code, reason = "only the texts are needed here")]
mod formulas;
#[path = "src/steps.rs"]
mod steps;

use std::path::Path;
use std::{env, fs};

use steps::Step;

fn main() {
    let functions = formulas::all().map(|formula| function(&steps::steps(&formula.text)));
    let path = Path::new(&env::var("OUT_DIR").expect("cargo sets it")).join("formulas.rs");
    fs::write(path, format!("[{}]", functions.join(",\n"))).expect("the folder is writable");
    println!("cargo::rerun-if-changed=src/formulas.rs\ncargo::rerun-if-changed=src/steps.rs");
}

fn function(steps: &[Step]) -> String {
    let lines = steps.iter().enumerate().map(|(at, step)| {
        let value = match step {
            Step::U => "u".into(),
            Step::V => "v".into(),
            Step::Number(number) => format!("_mm256_set1_ps(f32::from_bits({}))", number.to_bits()),
            Step::Add(a, b) => format!("_mm256_add_ps(t{a}, t{b})"),
            Step::Sub(a, b) => format!("_mm256_sub_ps(t{a}, t{b})"),
            Step::Mul(a, b) => format!("_mm256_mul_ps(t{a}, t{b})"),
            Step::Min(a, b) => format!("_mm256_min_ps(t{a}, t{b})"),
            Step::Max(a, b) => format!("_mm256_max_ps(t{a}, t{b})"),
            Step::Abs(a) => format!("_mm256_andnot_ps(_mm256_set1_ps(-0.0), t{a})"),
            Step::Sqrt(a) => format!("_mm256_sqrt_ps(t{a})"),
        };
        format!("let t{at} = {value};\n")
    });
    format!("formula!(|u, v| {{\n{} [t{}] }})", lines.collect::<String>(), steps.len() - 1)
}
