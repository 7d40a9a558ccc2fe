//! Between the cameras of a scene and the one that the user moves.

use werkbank_app::{Amendment, Editing};
use werkbank_document::Name;
use werkbank_graph::{Argument, Graph};
use werkbank_gui::Gesture;
use werkbank_render::Camera;
use werkbank_scene::glam::{Affine3A, Vec2, Vec3};
use werkbank_scene::{Eye, Projection};

use crate::picture::{Looker, fitted};
use crate::survey::Survey;

const KIND: &str = "scene.camera";
const POINTS: [&str; 2] = ["position", "target"];
/// A camera that looks straight down has no direction for its top.
const STEEPEST: f32 = 89.9;

/// The operator of a camera, if that is in this document.
struct Mount {
    operator: Name,
    /// From its space to the world.
    frame: Affine3A,
    /// Its position and target, in its space.
    points: [Vec3; 2],
    is_constant: bool,
}

/// The camera that the view follows: the selected one, or else the one that shows most.
pub(crate) struct MainCamera {
    eye: Eye,
    mount: Option<Mount>,
    /// What shows the scene while the view follows it.
    pub looker: Looker,
    /// Whether a later one covers it, so that it draws only in this view.
    pub is_covered: bool,
    /// Whether its operator is the selected one.
    pub is_selected: bool,
    /// The height of its viewport by the shorter side of the view.
    share: f32,
    /// How far the middle of the scene is in front of it.
    depth: f32,
}

fn mount(graph: &Graph, operator: &Name, frame: Affine3A, time: f32) -> Option<Mount> {
    let node = &graph[graph.find(operator)?];
    let [position, target] = POINTS.map(|name| {
        let (parameter, setting) = node.parameters().find(|it| it.0.name == name)?;
        let Argument::Floats(numbers) = setting.at(parameter, time) else { return None };
        Some((Vec3::from_array(numbers[..].try_into().ok()?), !setting.is_animated()))
    });
    let (position, target) = position.zip(target).filter(|_| frame.inverse().is_finite())?;
    Some(Mount {
        operator: operator.clone(),
        frame,
        points: [position.0, target.0],
        is_constant: position.1 && target.1,
    })
}

/// To a thousandth of a metre, or finer for a small distance.
fn rounded(number: f32, distance: f32) -> f32 {
    let steps = 10_f64.powf((3.0 - f64::from(distance).log10().floor()).clamp(3.0, 9.0));
    ((f64::from(number) * steps).round() / steps + 0.0) as f32
}

/// The position and the target of a camera, in the space of a frame.
fn points_of(camera: &Camera, frame: Affine3A) -> [Vec3; 2] {
    let back = Camera { pitch: camera.pitch.clamp(-STEEPEST, STEEPEST), ..*camera }.axes().z_axis;
    let points = [camera.target + back * camera.distance, camera.target];
    let [position, target] = points.map(|it| frame.inverse().transform_point3(it));
    [position, target].map(|it| it.map(|it| rounded(it, position.distance(target))))
}

fn settings(points: [Vec3; 2]) -> Vec<(&'static str, Argument)> {
    POINTS.into_iter().zip(points.map(|it| Argument::Floats(it.to_array().into()))).collect()
}

/// Adds a camera that shows what the user's does within a picture of `pixels` in a view of `size`.
pub(crate) fn add(editing: &Editing, camera: &Camera, pixels: [u32; 2], size: Vec2) -> Amendment {
    let [low, high] = fitted(pixels, size);
    let half = camera.spread * (high.y - low.y) / size.min_element();
    let mut settings = settings(points_of(camera, Affine3A::IDENTITY));
    settings.push((
        "angle",
        Argument::Float((20.0 * half.atan().to_degrees()).round().max(1.0) / 10.0),
    ));
    if !camera.has_perspective {
        let height = rounded(2.0 * half * camera.distance, camera.distance).clamp(1e-4, 1e6);
        settings.extend([
            ("lens", Argument::Choice("orthographic")),
            ("height", Argument::Float(height)),
        ]);
    }
    let below = editing.graph.wire_text(editing.viewed);
    Amendment::Insert { label: "Add Camera".into(), kind: KIND, below, settings, gesture: None }
}

impl MainCamera {
    /// For a view of `size`. `graph` is the document as it is now, which the survey lags behind.
    pub fn of(survey: &Survey, (graph, time): (Option<&Graph>, f32), size: Vec2) -> Option<Self> {
        let (stage, pixels) = (&survey.stage, survey.scene.size);
        let viewers = &stage.eyes[stage.eyes.len().checked_sub(stage.viewers(pixels).len())?..];
        let is_selected = |visit: usize| {
            let owner = &survey.graph[survey.owners[visit]];
            &*owner.kind == KIND && survey.selection.operator.as_ref() == Some(&owner.id)
        };
        let area = |eye: &Eye| eye.pixels(pixels).map_or(0, |[_, _, width, height]| width * height);
        let largest = viewers.iter().max_by_key(|it| area(&it.0));
        let &(eye, visit) = stage.eyes.iter().find(|it| is_selected(it.1)).or(largest)?;
        let number = viewers.iter().position(|it| it.1 == visit);
        let (operator, [low, high]) =
            (&survey.graph[survey.owners[visit]].id, fitted(pixels, size));
        Some(Self {
            eye,
            mount: graph.and_then(|graph| mount(graph, operator, stage.visits[visit].frame, time)),
            looker: match number {
                Some(number) => Looker::Cameras(viewers.iter().map(|it| it.0).collect(), number),
                None => Looker::Cameras(vec![eye], 0),
            },
            is_covered: number.is_none(),
            is_selected: is_selected(visit),
            share: (high.y - low.y) * eye.camera.viewport[3].max(0.01) / size.min_element(),
            depth: survey.whole.map_or(0.0, |it| (it.center - eye.position()).dot(eye.direction())),
        })
    }

    /// Why the user cannot move it, if they cannot.
    pub fn hindrance(&self) -> Option<&'static str> {
        match &self.mount {
            Some(mount) => {
                (!mount.is_constant).then_some("The camera is animated, so it stays as it is")
            }
            None => Some("The camera is in a linked document, so it stays as it is"),
        }
    }

    /// Its position and target, as its operator has them.
    pub fn points(&self) -> Option<[Vec3; 2]> {
        self.mount.as_ref().map(|it| it.points)
    }

    /// The camera that shows the same, at the same size, in the whole view.
    pub fn as_orbit(&self) -> Camera {
        let (position, direction) = (self.eye.position(), self.eye.direction());
        let points = self
            .mount
            .as_ref()
            .map(|mount| mount.points.map(|it| mount.frame.transform_point3(it)));
        let [position, target] = points
            .filter(|it| it[0] != it[1])
            .unwrap_or([position, position + direction * self.depth.max(1.0)]);
        let (back, distance) = (position - target).normalize_and_length();
        let (half, has_perspective) = match self.eye.camera.projection {
            Projection::Perspective { angle } => ((angle / 2.0).to_radians().tan(), true),
            Projection::Orthographic { height } => (height / 2.0 / distance, false),
        };
        let (yaw, pitch) = (
            back.x.atan2(back.z).to_degrees().rem_euclid(360.0),
            back.y.clamp(-1.0, 1.0).asin().to_degrees(),
        );
        Camera { target, yaw, pitch, distance, has_perspective, spread: half / self.share }
            .at_distance(distance)
    }

    /// What puts it where the user's camera is, and its position and target then.
    pub fn put(&self, camera: &Camera, gesture: Option<Gesture>) -> Option<(Amendment, [Vec3; 2])> {
        let mount = self.mount.as_ref()?;
        let points = points_of(camera, mount.frame);
        let mut settings = settings(points);
        // Without perspective, coming nearer would show no more detail.
        if let Projection::Orthographic { height } = self.eye.camera.projection {
            let new = rounded(2.0 * camera.spread * self.share * camera.distance, camera.distance);
            settings.extend(
                ((new / height - 1.0).abs() > 1e-3).then_some(("height", Argument::Float(new))),
            );
        }
        Some((Amendment::Move { operator: mount.operator.clone(), settings, gesture }, points))
    }
}
