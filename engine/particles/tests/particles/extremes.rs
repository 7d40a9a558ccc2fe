//! Each parameter at the ends of its limit.

use std::collections::BTreeMap;

use werkbank_graph::{Cache, Context, Job, ParameterType};

use crate::billboards;

/// Operators with all their features on, and few particles.
const STACK: [(&str, &[(&str, &str)]); 6] = [
    ("source", &[]),
    ("force", &[("mirror", "true"), ("attract_1", "1"), ("tangent_2", "1")]),
    ("turbulence", &[]),
    ("life", &[]),
    ("sprite", &[]),
    ("system", &[("rate", "40"), ("max", "100"), ("steps", "10"), ("warm_up", "0.1")]),
];

#[test]
fn extreme_parameters_give_finite_sprites() {
    let (registry, cache, job) = (werkbank_catalog::registry(), Cache::default(), Job::default());
    let mut drawn = 0;
    for (changed, _) in STACK {
        let declaration = registry.declaration(&format!("particles.{changed}")).unwrap();
        for parameter in &declaration.parameters {
            for end in parameter.limit.iter().flat_map(|it| [*it.start(), *it.end()]) {
                let value = match parameter.value_type {
                    ParameterType::Floats(count) => format!("{:?}", vec![end; count]),
                    _ => end.to_string(),
                };
                let keys = STACK.map(|(kind, usual)| {
                    let mut keys = BTreeMap::from_iter(usual.iter().copied());
                    keys.extend((kind == changed).then_some((parameter.name, &*value)));
                    String::from_iter(keys.iter().map(|(key, value)| format!("{key} = {value}\n")))
                });
                let stack =
                    Vec::from_iter(STACK.iter().zip(&keys).map(|(it, keys)| (it.0, &**keys)));
                let all = billboards(&stack, 1.23, &Context::new(&cache, &job));
                let numbers = bytemuck::cast_slice::<_, f32>(&all);
                assert!(numbers.iter().all(|it| it.is_finite()), "{} = {value}", parameter.name);
                drawn += usize::from(!all.is_empty());
            }
        }
    }
    assert!(drawn > 90, "{drawn}");
}
