//! A curve as machine code.

use std::rc::Rc;
use std::sync::Arc;

use werkbank_gui::{Color, Theme};
use werkbank_jit::{Builder, Expression, Float, Kernel, Uniforms};

use crate::entry::MOST_CURVES;
use crate::scope::Scope;
use crate::sheet::{Curve, Sheet, Variable, X};

/// On a dark ground and on a light one.
const CURVE_COLORS: [[u32; 2]; MOST_CURVES] = [
    [0xffb454, 0xc26200],
    [0x7fdbca, 0x08857a],
    [0xc792ea, 0x8430b8],
    [0xf2d06b, 0x8f7a00],
    [0xff8fc7, 0xc2307e],
    [0x9fb0ff, 0x4a56d6],
    [0xa5e35a, 0x4c8a00],
    [0xff6b5e, 0xd02718],
    [0x38c6ff, 0x0080b8],
    [0xf2f2f2, 0x22252b],
    [0xf25cf2, 0xc400c4],
    [0x2fc46e, 0x0b5e2e],
    [0xb88a62, 0x70401c],
    [0x5c7cff, 0x14248f],
    [0x9aa35a, 0x575c14],
    [0x8596a8, 0x6f8296],
];
/// Red, green, blue and grey.
const COMPONENT_COLORS: [[u32; 2]; 4] =
    [[0xf07f86, 0xd1353f], [0x6fcf97, 0x1c8a48], [0x5fb3f0, 0x0a6fd0], [0xaab8d0, 0x5d6880]];

/// The colours of the components of the curve at `position` in its sheet.
pub(crate) fn colors(position: usize, components: usize, theme: &Theme) -> Vec<Color> {
    let own = [CURVE_COLORS[position % CURVE_COLORS.len()]];
    let pairs = if components == 1 { &own } else { &COMPONENT_COLORS[..components] };
    pairs.iter().map(|pair| Color::hex(pair[usize::from(!theme.is_dark())])).collect()
}

/// The operations that one curve may spend in a frame on the search for poles and jumps.
const SEARCH_OPERATIONS: usize = 16_000_000;

pub(crate) struct Graph {
    pub name: String,
    pub components: usize,
    position: usize,
    code: Rc<Code>,
}

/// What a curve was compiled from, and to.
struct Code {
    body: Expression,
    variables: Vec<Variable>,
    components: usize,
    operations: usize,
    kernel: Arc<Kernel>,
    /// The variables, so that dragging one compiles nothing.
    uniforms: Uniforms,
}

impl Code {
    fn of(
        curve: &Curve,
        body: &Expression,
        variables: Vec<Variable>,
        scope: &Scope,
    ) -> Option<Code> {
        let (_, components) = scope.check(curve).ok()?;
        let builder = Builder::new();
        let uniform = |&number: &f32| builder.uniform(number);
        let mut values: Vec<(&str, Vec<Float>)> = variables
            .iter()
            .map(|it| (&*it.name, it.value.iter().map(uniform).collect()))
            .collect();
        values.push((X, vec![builder.input()]));
        let given: Vec<_> = values.iter().map(|(name, value)| (*name, &value[..])).collect();
        let kernel = Kernel::cached(&builder.finish(&body.lower(&builder, &given).ok()?));
        let (operations, uniforms) = (builder.size(), builder.uniforms());
        Some(Code { body: body.clone(), variables, components, operations, kernel, uniforms })
    }
}

impl Graph {
    /// Those of the curves that are neither hidden nor at fault. What has not changed is taken
    /// from the `earlier` ones.
    pub fn all(sheet: &Sheet, earlier: &[Graph]) -> Vec<Graph> {
        let scope = Scope::of(sheet);
        let graph = |(position, curve): (usize, &Curve)| {
            let body = scope.body(position)?;
            let read = scope.variables().filter(|(name, _)| body.reads(name));
            let variables: Vec<_> = read
                .map(|(name, value)| Variable { name: name.into(), value: value.into() })
                .collect();
            let mut known = earlier.iter().map(|graph| &graph.code);
            let code = match known.find(|it| it.variables == variables && it.body == *body) {
                Some(code) => Rc::clone(code),
                None => Rc::new(Code::of(curve, body, variables, &scope)?),
            };
            Some(Graph { name: curve.name.clone(), components: code.components, position, code })
        };
        sheet.curves.iter().enumerate().filter(|(_, it)| !it.is_hidden).filter_map(graph).collect()
    }

    /// How many samples of each component a frame can afford for finding poles and jumps.
    pub fn spare_samples(&self) -> usize {
        SEARCH_OPERATIONS / (self.code.operations * self.components)
    }

    pub fn colors(&self, theme: &Theme) -> Vec<Color> {
        colors(self.position, self.components, theme)
    }

    /// One component's value at each `x`.
    pub fn sample(&self, component: usize, xs: &[f32]) -> Vec<f32> {
        let mut planes = vec![vec![0.0; xs.len()]; self.components];
        let mut outputs: Vec<_> = planes.iter_mut().map(Vec::as_mut_slice).collect();
        self.code.kernel.run(&self.code.uniforms, &[xs], &[], &mut outputs);
        planes.swap_remove(component)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn only_what_an_entry_changes_is_built_again() {
        let sheet = Sheet::default().after("k = 2; f(x) = k * x; g(x) = -x; h(t) = g(t)").unwrap();
        let before = Graph::all(&sheet, &[]);
        for (entry, kept, at_one) in [
            ("1 + 1", [true; 3], [2.0, -1.0, -1.0]),
            ("k = 3", [false, true, true], [3.0, -1.0, -1.0]),
            ("g(x) = x", [true, false, false], [2.0, 1.0, 1.0]),
        ] {
            let after = Graph::all(&sheet.after(entry).unwrap(), &before);
            assert_eq!([0, 1, 2].map(|at| Rc::ptr_eq(&before[at].code, &after[at].code)), kept);
            assert_eq!([0, 1, 2].map(|at| after[at].sample(0, &[1.0])[0]), at_one);
        }
    }

    #[test]
    fn each_curve_has_a_colour_of_its_own() {
        for theme in [Theme::DARK, Theme::LIGHT] {
            let all = (0..MOST_CURVES).map(|at| crate::ink::hex(colors(at, 1, &theme)[0]));
            assert_eq!(all.collect::<HashSet<_>>().len(), MOST_CURVES);
        }
    }
}
