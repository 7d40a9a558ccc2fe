//! Matrices as scales, rotations and translations, which is all that a node can have.

use werkbank_mesh::glam::{Affine3A, DMat3, DVec3, Quat, Vec3};

/// A scale, then a rotation, then a translation.
pub type Step = (Vec3, Quat, Vec3);

/// There is none if it shears.
pub fn single_step(matrix: Affine3A) -> Option<Step> {
    let step @ (scale, rotation, _) = decomposed(matrix);
    let fits = |axis: usize| {
        let (given, made) = (Vec3::from(matrix.matrix3.col(axis)), rotation * Vec3::AXES[axis]);
        given.distance(made * scale[axis]) <= 1e-5 * scale[axis].abs()
    };
    (0..3).all(fits).then_some(step)
}

/// Of a matrix whose columns are square to each other. Any of them may have no length.
fn decomposed(matrix: Affine3A) -> Step {
    let columns = [0, 1, 2].map(|it| matrix.matrix3.col(it).as_dvec3());
    let mut order = [0, 1, 2];
    order.sort_by(|&a, &b| columns[b].length().total_cmp(&columns[a].length()));
    let ([first, second, third], mut axes) = (order, [DVec3::ZERO; 3]);
    axes[first] = columns[first].normalize_or(DVec3::X);
    let aside = columns[second].reject_from_normalized(axes[first]);
    let is_flat = aside.length() <= 1e-9 * columns[first].length();
    axes[second] = if is_flat { axes[first].any_orthonormal_vector() } else { aside.normalize() };
    axes[third] = axes[(third + 1) % 3].cross(axes[(third + 2) % 3]);
    let scale = DVec3::from([0, 1, 2].map(|it| columns[it].dot(axes[it])));
    let turn = DMat3::from_cols(axes[0], axes[1], axes[2]).as_mat3();
    (scale.as_vec3(), Quat::from_mat3(&turn), matrix.translation.into())
}

/// Scales, rotations and translations that give `matrix`, the innermost first. A node cannot
/// shear, so a matrix that does is two: Jacobi's rotations make its columns square to each other.
pub fn steps(matrix: Affine3A) -> Vec<Step> {
    if let Some(step) = single_step(matrix) {
        return Vec::from_iter((matrix != Affine3A::IDENTITY).then_some(step));
    }
    let (mut outer, mut turn) = (matrix.as_daffine3(), DMat3::IDENTITY);
    for [p, q] in [[0, 1], [0, 2], [1, 2]].repeat(8) {
        let [a, b] = [p, q].map(|it| outer.matrix3.col(it));
        if a.dot(b).abs() > 1e-6 * a.length() * b.length() {
            let ratio = (b.length_squared() - a.length_squared()) / (2.0 * a.dot(b));
            let tangent = ratio.signum() / (ratio.abs() + (1.0 + ratio * ratio).sqrt());
            let cosine = (1.0 + tangent * tangent).sqrt().recip();
            let mut rotation = DMat3::IDENTITY;
            *rotation.col_mut(p) = (DVec3::AXES[p] - DVec3::AXES[q] * tangent) * cosine;
            *rotation.col_mut(q) = (DVec3::AXES[q] + DVec3::AXES[p] * tangent) * cosine;
            (outer.matrix3, turn) = (outer.matrix3 * rotation, turn * rotation);
        }
    }
    let inner = Affine3A::from_mat3(turn.transpose().as_mat3());
    let steps = [inner, outer.as_affine3a()].into_iter().filter(|&it| it != Affine3A::IDENTITY);
    steps.map(decomposed).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_offset_is_the_product_of_its_steps() {
        let mut random = fastrand::Rng::with_seed(8);
        assert!(steps(Affine3A::IDENTITY).is_empty());
        for round in 0..500 {
            let matrix = Affine3A::from_cols_array(&[(); 12].map(|()| random.f32() * 4.0 - 2.0));
            let flat = [Vec3::ONE, Vec3::ONE, Vec3::new(1.0, 0.0, 1.0), Vec3::Z, Vec3::ZERO];
            let matrix = matrix * Affine3A::from_scale(flat[round % 5]);
            let product = steps(matrix).into_iter().fold(Affine3A::IDENTITY, |inner, it| {
                Affine3A::from_scale_rotation_translation(it.0, it.1, it.2) * inner
            });
            assert!(product.abs_diff_eq(matrix, 1e-4), "{matrix} {product}");
        }
    }
}
