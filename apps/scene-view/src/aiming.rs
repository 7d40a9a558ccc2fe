//! The handle of a sun, which is dragged over a ball about the point that it shines on.

use werkbank_app::handles::FINE_DRAG;
use werkbank_graph::Argument;
use werkbank_gui::{Layout, Modifiers, Painter, Rect, Role};
use werkbank_scene::Sky;
use werkbank_scene::glam::{Affine3A, Vec2, Vec3};
use werkbank_space::{Dials, Sight, circle, point, stroke};

use crate::icons::SUN_DISTANCE;

const ANGLES: [&str; 2] = ["elevation", "azimuth"];
const REACH: f32 = 14.0;

#[derive(Clone)]
pub(crate) struct SunHandle {
    sight: Sight,
    frame: Affine3A,
    /// 1 while the sun is on the far half of the ball, and -1 on the near one.
    side: f32,
    is_past_rim: bool,
    /// On screen.
    place: Vec2,
}

impl SunHandle {
    /// That of an operator with an elevation and an azimuth, unless both are animated.
    pub fn of(
        (dials, draggable): (&Dials, &[&str]),
        frame: Affine3A,
        sight: Sight,
    ) -> Option<Self> {
        let angle = |name| {
            if let Some(&Argument::Float(it)) = dials.argument(name) { Some(it) } else { None }
        };
        let direction = Sky::direction(angle(ANGLES[0])?, angle(ANGLES[1])?);
        let direction = frame.transform_vector3(direction).try_normalize()?;
        let handle = Self { sight, frame, side: 1.0, is_past_rim: false, place: Vec2::ZERO };
        let place = sight.project(handle.on_ball(direction))?;
        let side = direction.dot(sight.ray(place).1).signum();
        ANGLES.iter().any(|it| draggable.contains(it)).then_some(Self { place, side, ..handle })
    }

    fn center(&self) -> Vec3 {
        self.frame.translation.into()
    }

    fn radius(&self) -> f32 {
        SUN_DISTANCE * self.sight.unit_at(self.sight.depth(self.center())).abs()
    }

    fn on_ball(&self, direction: Vec3) -> Vec3 {
        self.center() + direction * self.radius()
    }

    pub fn is_at(&self, place: Vec2) -> bool {
        self.place.distance(place) <= REACH
    }

    /// Moves on, and gives both parameters. Shift is slow, and Ctrl takes steps. Past the rim of the
    /// ball, the sun goes over to its other side.
    pub fn pull(&mut self, by: Vec2, keys: Modifiers) -> [(&'static str, Vec<f64>); 2] {
        self.place += by * if keys.contains(Modifiers::SHIFT) { FINE_DRAG as f32 } else { 1.0 };
        let ahead = self.sight.ray(self.place).1;
        let through =
            self.sight.point_at(self.place, self.sight.depth(self.center())) - self.center();
        let aside = through.reject_from_normalized(ahead) / self.radius();
        let depth = 1.0 - aside.length_squared();
        if depth < 0.0 && !self.is_past_rim {
            self.side = -self.side;
        }
        self.is_past_rim = depth < 0.0;
        let direction = aside + ahead * self.side * depth.max(0.0).sqrt();
        let own = self.frame.inverse().transform_vector3(direction).normalize_or(Vec3::Y);
        let step = if keys.contains(Modifiers::CTRL) { 15.0 } else { 0.1 };
        let angles = [own.y.clamp(-1.0, 1.0).asin(), own.x.atan2(own.z)];
        [0, 1].map(|at| {
            (ANGLES[at], vec![(f64::from(angles[at].to_degrees()) / step).round() * step + 0.0])
        })
    }

    /// Names it for screen readers, in the view that fills `pane`.
    pub fn label<C: 'static>(&self, layout: &mut Layout<C>, pane: Rect) {
        let knob =
            Rect::from_center_size(pane.origin() + point(self.place).to_vec2(), (12.0, 12.0));
        if pane.contains_rect(knob) {
            layout.add("sun", knob).label(Role::Slider, "Sun handle");
        }
    }

    /// A ring around the sun, and the horizon.
    pub fn paint(&self, painter: &mut Painter, is_lit: bool) {
        let (accent, on_ball) = (painter.theme.accent, |it| {
            self.on_ball(self.frame.transform_vector3(it).normalize_or_zero())
        });
        let horizon = circle(1).filter_map(|it| self.sight.project_line(it.map(on_ball)));
        stroke(painter, horizon, 1.0, accent.with_alpha(0.5));
        let knob = Rect::from_center_size(point(self.place), (26.0, 26.0));
        painter.bordered(
            knob,
            13.0,
            accent.with_alpha(0.0),
            if is_lit { 3.0 } else { 2.0 },
            accent,
        );
    }
}
