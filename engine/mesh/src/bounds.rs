//! The box around some points.

use glam::{DVec2, DVec3, Vec2, Vec3};

/// A vector that [`box_around`] takes.
pub trait Boxable: Copy {
    /// The box around nothing, which is inside out and endless.
    const NO_BOX: [Self; 2];

    /// The least box that holds this one and the point.
    fn widening(self, corners: [Self; 2]) -> [Self; 2];
}

macro_rules! boxable {
    ($($vector:ty),*) => {$(
        impl Boxable for $vector {
            const NO_BOX: [Self; 2] = [Self::INFINITY, Self::NEG_INFINITY];

            #[inline]
            fn widening(self, [low, high]: [Self; 2]) -> [Self; 2] {
                [low.min(self), high.max(self)]
            }
        }
    )*};
}

boxable!(Vec2, Vec3, DVec2, DVec3);

/// The least and the greatest corner of the box around some points, or [`Boxable::NO_BOX`].
pub fn box_around<Point: Boxable>(points: impl IntoIterator<Item = Point>) -> [Point; 2] {
    points.into_iter().fold(Point::NO_BOX, |corners, point| point.widening(corners))
}
