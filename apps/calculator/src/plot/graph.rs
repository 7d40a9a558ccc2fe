//! A curve as machine code.

use std::sync::Arc;

use werkbank_gui::{Color, Theme};
use werkbank_jit::{Builder, Float, Kernel, Uniforms};

use crate::scope::Scope;
use crate::sheet::{Curve, Sheet, X};

/// On a dark ground and on a light one.
const CURVE_COLORS: [[u32; 2]; 6] = [
    [0xffb454, 0xc26200],
    [0x7fdbca, 0x08857a],
    [0xc792ea, 0x8430b8],
    [0xf2d06b, 0x8f7a00],
    [0xff8fc7, 0xc2307e],
    [0x9fb0ff, 0x4a56d6],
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

pub(crate) struct Graph {
    pub name: String,
    pub components: usize,
    position: usize,
    kernel: Arc<Kernel>,
    /// The variables, so that dragging one compiles nothing.
    uniforms: Uniforms,
}

impl Graph {
    /// Those of the curves that are neither hidden nor at fault.
    pub fn all(sheet: &Sheet) -> Vec<Graph> {
        let scope = Scope::of(sheet);
        let shown = sheet.curves.iter().enumerate().filter(|(_, curve)| !curve.is_hidden);
        shown.filter_map(|(position, curve)| Graph::of(curve, position, &scope)).collect()
    }

    fn of(curve: &Curve, position: usize, scope: &Scope) -> Option<Graph> {
        let (body, components) = scope.check(curve).ok()?;
        let builder = Builder::new();
        let uniform = |&number: &f32| builder.uniform(number);
        let read = scope.variables().filter(|(name, _)| body.reads(name));
        let mut values: Vec<(&str, Vec<Float>)> =
            read.map(|(name, value)| (name, value.iter().map(uniform).collect())).collect();
        values.push((X, vec![builder.input()]));
        let variables: Vec<_> = values.iter().map(|(name, value)| (*name, &value[..])).collect();
        let kernel = Kernel::cached(&builder.finish(&body.lower(&builder, &variables).ok()?));
        let (name, uniforms) = (curve.name.clone(), builder.uniforms());
        Some(Graph { name, components, position, kernel, uniforms })
    }

    pub fn colors(&self, theme: &Theme) -> Vec<Color> {
        colors(self.position, self.components, theme)
    }

    /// One component's value at each `x`.
    pub fn sample(&self, component: usize, xs: &[f32]) -> Vec<f32> {
        let mut planes = vec![vec![0.0; xs.len()]; self.components];
        let mut outputs: Vec<_> = planes.iter_mut().map(Vec::as_mut_slice).collect();
        self.kernel.run(&self.uniforms, &[xs], &[], &mut outputs);
        planes.swap_remove(component)
    }
}
