//! Operators that move, repeat and mirror a picture, and keep its lines straight.

use std::f32::consts::TAU;

use werkbank_graph::{Context, Failure, Handle, Operator, choice, operator};

use super::{
    direction,
    mapping::{Around, Mapping, Surround, turned},
    short,
};
use crate::Bitmap;

/// A scale nearer to 0 than this counts as this.
const SMALLEST_SCALE: f32 = 1e-4;

operator! {
    /// Scales and turns a picture about its middle, and puts that somewhere else.
    ///
    /// The result tiles if the picture is only moved, flipped or turned by right angles, or shrunk
    /// to a half, a third and so on. The vectors of a normal map turn with it.
    Transform = "texture.transform" key 'T' except [Tiling], (source: Bitmap) -> Bitmap {
        /// Where the middle of the picture goes.
        position: [f32; 2] = [0.5, 0.5], limit -100.0..=100.0, slider 0.0..=1.0,
            handle |_| Handle::Position;
        /// How large it becomes, along its own width and height. Below 0 flips it.
        scale: [f32; 2] = [1.0, 1.0], limit -1000.0..=1000.0, slider 0.0..=2.0;
        /// How far it turns anticlockwise.
        angle: f32 = 0.0, limit -3600.0..=3600.0, slider 0.0..=360.0, unit Degrees,
            key 'A', handle |it| Handle::Angle(it.position);
        /// What lies around it.
        edges: Surround = Surround::Wrap;
    }
}

impl Operator for Transform {
    fn evaluate(&self, source: Bitmap, _: &Context) -> Result<Bitmap, Failure> {
        let (position, back) = (self.position, direction(-self.angle));
        let shrinking = self.scale.map(|it| 1.0 / it.abs().max(SMALLEST_SCALE).copysign(it));
        let mapping =
            Mapping { surround: [self.edges; 2], shrinking: Some(shrinking.map(f32::abs)) };
        Ok(mapping.read(&source, move |site| {
            let offset = Around::new(site, position).offset(site);
            let [x, y] = turned(offset, back.map(|it| site.uniform(it)));
            let [across, down] = shrinking.map(|it| site.uniform(it));
            Around::new(site, Handle::MIDDLE).place([x * across, y * down])
        }))
    }

    fn summary(&self) -> String {
        let [across, down] = self.scale.map(short);
        let changes = [
            (self.position != Handle::MIDDLE).then(|| "moved".into()),
            (self.scale != [1.0; 2]).then(|| format!("{across} × {down}")),
            (self.angle != 0.0).then(|| format!("{}°", short(self.angle))),
        ];
        Vec::from_iter(changes.into_iter().flatten()).join(", ")
    }
}

operator! {
    /// Fills the picture with smaller copies of itself.
    Repeat = "texture.repeat", (source: Bitmap) -> Bitmap {
        /// How many copies fit across and down.
        count: [i32; 2] = [2, 2], limit 1..=1024, slider 1..=16, handle |_| Handle::Count;
        /// Mirrors every other copy, so that even a picture that does not tile has no seams.
        mirror: bool = false;
    }
}

impl Operator for Repeat {
    fn evaluate(&self, source: Bitmap, _: &Context) -> Result<Bitmap, Failure> {
        let count = self.count.map(|it| it as f32);
        let surround = [if self.mirror { Surround::Mirror } else { Surround::Wrap }; 2];
        Ok(Mapping { surround, shrinking: Some(count) }.read(&source, move |site| {
            [site.u * site.uniform(count[0]), site.v * site.uniform(count[1])]
        }))
    }

    fn summary(&self) -> String {
        format!("{} × {}", self.count[0], self.count[1])
    }
}

choice! {
    /// Which part of a picture is kept, and mirrored onto the rest.
    MirroredPart {
        /// The left half.
        Left = "left",
        /// The right half.
        Right = "right",
        /// The top half.
        Top = "top",
        /// The bottom half.
        Bottom = "bottom",
        /// The top left quarter.
        Quarter = "quarter",
        /// The upper half of that quarter, cut along the diagonal, as on a floor tile.
        Eighth = "eighth",
    }
}

operator! {
    /// Makes a picture symmetric by mirroring a part of it onto the rest. The result tiles.
    Mirror = "texture.mirror", (source: Bitmap) -> Bitmap {
        /// The part that is kept.
        keep: MirroredPart = MirroredPart::Left;
        /// A point on every mirror.
        center: [f32; 2] = [0.5, 0.5], limit -100.0..=100.0, slider 0.0..=1.0,
            handle |_| Handle::Position;
    }
}

impl Operator for Mirror {
    fn evaluate(&self, source: Bitmap, _: &Context) -> Result<Bitmap, Failure> {
        let Self { keep, center } = *self;
        Ok(Mapping::RIGID.read(&source, move |site| {
            let [u, v] = center.map(|it| site.uniform(it));
            let [across, down] = [site.u - u, site.v - v].map(|it| (it - it.round()).abs());
            match keep {
                MirroredPart::Left => [u - across, site.v],
                MirroredPart::Right => [u + across, site.v],
                MirroredPart::Top => [site.u, v - down],
                MirroredPart::Bottom => [site.u, v + down],
                MirroredPart::Quarter => [u - across, v - down],
                MirroredPart::Eighth => [u - across.min(down), v - across.max(down)],
            }
        }))
    }

    fn summary(&self) -> String {
        self.keep.name().into()
    }
}

operator! {
    /// Mirrors a wedge of a picture all the way round a point, for rosettes and snowflakes.
    Kaleidoscope = "texture.kaleidoscope" except [Tiling], (source: Bitmap) -> Bitmap {
        /// How many arms the figure has. One of them points up.
        count: i32 = 6, limit 1..=256, slider 2..=16;
        /// The middle of the figure.
        center: [f32; 2] = [0.5, 0.5], limit -100.0..=100.0, slider 0.0..=1.0,
            handle |_| Handle::Position;
        /// The side of the wedge that runs along each arm. The wedge lies anticlockwise of it.
        angle: f32 = 90.0, limit -3600.0..=3600.0, slider 0.0..=360.0, unit Degrees,
            key 'A', handle |it| Handle::Angle(it.center);
    }
}

impl Operator for Kaleidoscope {
    fn evaluate(&self, source: Bitmap, _: &Context) -> Result<Bitmap, Failure> {
        let Self { count, center, angle } = *self;
        Ok(Mapping::RIGID.read(&source, move |site| {
            let (around, arm) = (Around::new(site, center), site.uniform(TAU / count as f32));
            let [x, y] = around.offset(site);
            let (arms, distance) = (x.atan2(y) / arm, (x * x + y * y).sqrt());
            let within = (arms - arms.round()).abs() * arm;
            let side = direction(angle).map(|it| site.uniform(it));
            around.place(turned([within.cos() * distance, within.sin() * distance], side))
        }))
    }

    fn summary(&self) -> String {
        format!("{} arms", self.count)
    }
}
