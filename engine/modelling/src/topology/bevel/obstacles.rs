//! Where the borders of a bevel run into each other, or into a fold or a rim.

use werkbank_mesh::glam::Vec3;

use super::borders::{Borders, Line};
use crate::topology::offsets::{Survey, USED, crossing};

/// With how many others a line is compared at most, so that the time stays linear.
const MOST_COMPARED: usize = 512;

/// How often the ends of one line are followed to their heirs at most, for the same reason.
const MOST_STAGES: usize = 256;

/// A line for the time in which its ends go straight.
struct Stage {
    line: Line,
    times: [f32; 2],
    bounds: [Vec3; 2],
}

impl Borders {
    /// Adds the movers that must stop within `width`, each with its limit, among the lines around
    /// one smooth surface.
    pub fn find_stops(
        &self,
        lines: &[u32],
        width: f32,
        survey: &Survey,
        stops: &mut Vec<(u32, f32)>,
    ) {
        let mut stages = Vec::with_capacity(lines.len());
        for &line in lines {
            stages.extend(self.stages(self.lines[line as usize], width / USED).take(MOST_STAGES));
        }
        for stage in stages.iter().filter(|it| !it.line.is_border) {
            let time = self.used_up(stage.line, survey);
            if time <= stage.times[1] {
                stops.extend(stage.line.ends.map(|it| (it, time * USED)));
            }
        }
        let lows = stages.iter().map(|it| it.bounds[0]);
        let spread = lows.clone().fold(Vec3::MIN, Vec3::max) - lows.fold(Vec3::MAX, Vec3::min);
        let axis = spread.max_position();
        stages.sort_by(|a, b| a.bounds[0][axis].total_cmp(&b.bounds[0][axis]));
        for (at, one) in stages.iter().enumerate() {
            let near =
                stages[at + 1..].iter().take_while(|it| it.bounds[0][axis] <= one.bounds[1][axis]);
            let overlaps = |it: &&Stage| {
                (it.bounds[0].cmple(one.bounds[1]) & one.bounds[0].cmple(it.bounds[1])).all()
            };
            for other in near.take(MOST_COMPARED).filter(overlaps) {
                for [point, side] in [[one, other], [other, one]] {
                    if let Some(time) = self.hit(point, side, survey) {
                        let [from, to] = side.line.ends;
                        stops.extend([point.line.ends[0], from, to].map(|it| (it, time * USED)));
                    }
                }
            }
        }
    }

    fn stages(&self, line: Line, end: f32) -> impl Iterator<Item = Stage> {
        let later = |line: &Line| {
            let first = usize::from(self.until(line.ends[1]) < self.until(line.ends[0]));
            let heir = self.movers[line.ends[first] as usize].heir?;
            let follow =
                |it: u32| if self.movers[it as usize].heir == Some(heir) { heir } else { it };
            Some(Line { ends: line.ends.map(follow), ..*line })
        };
        std::iter::successors(Some(line), later).map_while(move |line| {
            let [a, b] = line.ends.map(|it| &self.movers[it as usize]);
            let until = self.until(line.ends[0]).min(self.until(line.ends[1]));
            let times = [a.since.max(b.since), until.min(end)];
            let [[p, q], [r, s]] =
                [a, b].map(|it| times.map(|time| it.seen_from(Vec3::ZERO, time)));
            let margin = 0.25 * times[1];
            let bounds = [p.min(q).min(r).min(s) - margin, p.max(q).max(r).max(s) + margin];
            (line.ends[0] != line.ends[1] && times[0] < end).then_some(Stage {
                line,
                times,
                bounds,
            })
        })
    }

    /// When the start of one line runs into another line.
    fn hit(&self, point: &Stage, side: &Stage, survey: &Survey) -> Option<f32> {
        let (now, until) = (point.times[0].max(side.times[0]), point.times[1].min(side.times[1]));
        let normal = survey.normal(side.line.side);
        if now >= until
            || side.line.ends.contains(&point.line.ends[0])
            || normal.dot(survey.normal(point.line.side)) < 0.5
        {
            return None;
        }
        let [from, to] = side.line.ends.map(|it| &self.movers[it as usize]);
        let mover = &self.movers[point.line.ends[0] as usize];
        // Borders that shrink to nothing at a blunt corner touch without being in each other's way.
        let is_blunt = !mover.is_guided && mover.turn > -1e-3;
        let facing = mover.velocity.normalize_or_zero().dot(survey.inward(side.line.side));
        if is_blunt && facing > -0.5 && side.line.is_border {
            return None;
        }
        let start = from.seen_from(from.origin, now);
        let [span, spoke] = [to, mover].map(|it| {
            [it.seen_from(from.origin, now) - start, it.velocity - from.velocity]
                .map(|it| it.as_dvec3())
        });
        let wait = crossing(span, spoke, normal.as_dvec3());
        let (time, height) =
            (now + wait as f32, (spoke[0] + spoke[1] * wait).as_vec3().dot(normal));
        // Movers that meet touch each other's lines when they do.
        let heir = |it: u32| self.movers[it as usize].heir;
        let is_meeting = mover.heir.is_some() && side.line.ends.map(heir).contains(&mover.heir);
        let last =
            if is_meeting { until.min(self.until(point.line.ends[0]) * USED) } else { until };
        // On a curved surface they touch a good while before.
        let is_early = || {
            let soon = |mover: u32| self.heir_by(mover, 1.5 * time);
            normal.dot(survey.normal(point.line.side)).min(1.0 - height.abs() / time) < 0.9999
                && side.line.ends.map(soon).contains(&soon(point.line.ends[0]))
        };
        (time <= last && height.abs() <= 0.5 * time && !is_early()).then_some(time)
    }

    /// What a mover is a part of at some time.
    fn heir_by(&self, mover: u32, time: f32) -> u32 {
        let next = |&it: &u32| self.movers[it as usize].heir.filter(|_| self.until(it) <= time);
        std::iter::successors(Some(mover), next).take(MOST_STAGES).last().unwrap_or(mover)
    }
}
