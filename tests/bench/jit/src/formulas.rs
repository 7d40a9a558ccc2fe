//! Formulas in `u` and `v` with an exact number of operations, none of them idle or repeated.

use fastrand::Rng;

pub struct Formula {
    pub name: &'static str,
    pub operations: usize,
    pub text: String,
}

pub fn all() -> [Formula; 4] {
    let formula = |name, write: fn(usize) -> String, operations| Formula {
        name,
        operations,
        text: write(operations),
    };
    [
        formula("shapes", shapes, 100),
        formula("tangle", tangle, 100),
        formula("shapes", shapes, 1000),
        formula("tangle", tangle, 1000),
    ]
}

/// Rounded shapes that melt into each other: 20 operations each, and few values alive at once.
pub fn shapes(operations: usize) -> String {
    let mut rng = Rng::with_seed(1);
    let mut text = String::from("field = u;\n");
    for _ in 0..operations / 20 {
        let [x, y, width, shear, radius, reach] = [(); 6].map(|()| 0.05 + 0.5 * rng.f32());
        let depth = 0.25 / reach;
        text += &format!(
            "p = abs(u - {x}) - {width};
             q = abs(v + u * {shear} - {y});
             shape = sqrt(p * p + q * q) - {radius};
             seam = max({reach} - abs(shape - field), 0);
             field = min(field, shape) - seam * seam * {depth};\n"
        );
    }
    text + "field"
}

/// Eight values that keep folding into each other: more than a group has registers for.
fn tangle(operations: usize) -> String {
    const ALIVE: usize = 8;
    let mut rng = Rng::with_seed(2);
    let mut text = String::new();
    for at in 0..ALIVE {
        text += &format!("x{at} = u * {} + v;\n", rng.f32());
    }
    let end = ALIVE + (operations - 3 * ALIVE) / 4;
    for at in ALIVE..end {
        let (oldest, other) = (at - ALIVE, at - rng.usize(1..ALIVE));
        text += &format!("x{at} = abs(x{oldest} * {} - x{other}) + {};\n", rng.f32(), rng.f32());
    }
    let last: Vec<_> = (end - ALIVE..end).map(|at| format!("x{at}")).collect();
    text + &format!("({}) * 0.1", last.join(" + "))
}
