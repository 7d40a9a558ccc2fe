//! The triangles around a vertex, and onto which neighbour it can collapse.

use werkbank_mesh::{CornerId, FaceId, VertexId, Weights};

use super::shell::{Shell, Triangle, ordered};

/// A vertex with more triangles stays until its neighbours have thinned out.
const MOST_TRIANGLES: u32 = 40;

/// Among collapses that change nothing, short ones go first and keep the triangles even.
const LENGTH_COST: f64 = 1e-5;

/// How much the tilt of triangles counts beside their distance from the surface.
const TILT_COST: f64 = 8.0;

/// The cosine of the most that one collapse may tilt a triangle.
const LEAST_COSINE: f64 = 0.3;

/// No collapse makes a triangle lower than this share of its length, unless it was so before.
const THINNEST: f64 = 1e-3;

#[derive(Default)]
pub(super) struct Fan {
    hub: VertexId,
    /// Anticlockwise, each with the hub first. Blade `n` starts at neighbour `n`.
    blades: Vec<(FaceId, Triangle)>,
    /// The neighbours: as many as blades, or one more on a rim.
    ring: Vec<VertexId>,
    /// The neighbours, by their place in the ring, to which borders lead.
    borders: Vec<usize>,
    /// Whether so many hard edges meet here that they are not among the borders.
    is_junction: bool,
    /// The neighbours that it may go to, the cheapest first.
    ways: Vec<(f32, usize)>,
}

impl Fan {
    pub fn ring(&self) -> &[VertexId] {
        &self.ring
    }

    /// Becomes the fan of `hub`, and gives the least that a collapse can cost. None if it must stay.
    pub fn gather(&mut self, shell: &mut Shell, hub: VertexId) -> Option<f32> {
        if !shell.may_go[hub] || shell.valences[hub] > MOST_TRIANGLES {
            return None;
        }
        self.hub = hub;
        self.blades.clear();
        shell.faces[hub].retain(|&face| {
            let Some(Triangle { vertices, corners }) = shell.triangles[face] else { return false };
            let at = usize::from(vertices[1] == hub) + 2 * usize::from(vertices[2] == hub);
            let order = [at, (at + 1) % 3, (at + 2) % 3];
            let (vertices, corners) = (order.map(|at| vertices[at]), order.map(|at| corners[at]));
            self.blades.push((face, Triangle { vertices, corners }));
            true
        });
        self.sort_blades()?;
        let ring = &self.ring;
        self.borders.clear();
        self.borders.extend((0..ring.len()).filter(|&at| shell.is_border(hub, ring[at])));
        self.is_junction = self.borders.len() > 2;
        if self.is_junction {
            self.borders.retain(|&at| shell.is_firm(hub, ring[at]));
        }
        // A vertex on a border moves only along it, and one where borders meet does not move.
        let is_open = |at: &usize| match self.borders.len() {
            0 => true,
            1 | 2 => self.borders.contains(at),
            _ => false,
        };
        let mut ways = std::mem::take(&mut self.ways);
        ways.clear();
        ways.extend((0..ring.len()).filter(is_open).map(|at| (self.cost(shell, at), at)));
        ways.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.ways = ways;
        self.ways.first().map(|way| way.0)
    }

    /// Puts the blades in order and finds the ring. None unless they make one sheet.
    fn sort_blades(&mut self) -> Option<()> {
        let (blades, ring) = (&mut self.blades, &mut self.ring);
        let follows =
            |it: &Triangle| blades.iter().any(|other| other.1.vertices[2] == it.vertices[1]);
        let first = blades.iter().find(|it| !follows(&it.1)).or(blades.first())?;
        ring.clear();
        ring.push(first.1.vertices[1]);
        for at in 0..blades.len() {
            let next = at + blades[at..].iter().position(|it| it.1.vertices[1] == ring[at])?;
            blades.swap(at, next);
            let end = blades[at].1.vertices[2];
            if ring.contains(&end) {
                return (end == ring[0] && at + 1 == blades.len() && at >= 2).then_some(());
            }
            ring.push(end);
        }
        Some(())
    }

    fn cost(&self, shell: &Shell, onto: usize) -> f32 {
        let (hub, target) = (self.hub, self.ring[onto]);
        let (place, mesh) = (shell.positions[target], shell.source);
        let squared = place.distance_squared(shell.positions[hub]);
        // What is lost besides the shape counts like a move by a share of the edge's length.
        let mut loss = if self.borders.len() == 1 { 0.01 } else { 0.0 };
        if let Some(skin) = &mesh.skin {
            loss += 0.25 * difference(&skin.weights[hub], &skin.weights[target]);
        }
        for colors in mesh.colors.iter().flatten() {
            let own = self.blades[onto.min(self.blades.len() - 1)].1.corners[0];
            loss += 0.1 * colors[own].distance_squared(colors[self.corner_at(onto, true)]);
        }
        let (own, other) = (&shell.quadrics[hub], &shell.quadrics[target]);
        let besides = own.weight() * f64::from(loss) + LENGTH_COST * squared;
        (own.at(place) + other.at(place) + besides * squared) as f32
    }

    /// The corner at a neighbour, of the blade that starts or else ends there. On a rim there is one.
    fn corner_at(&self, neighbour: usize, starts: bool) -> CornerId {
        let before = (neighbour + self.ring.len() - 1) % self.ring.len();
        match self.blades.get(neighbour).filter(|_| starts || before == self.blades.len()) {
            Some((_, blade)) => blade.corners[1],
            None => self.blades[before].1.corners[2],
        }
    }

    /// What a collapse makes of each blade.
    fn collapsed(&self, onto: usize) -> impl Iterator<Item = Option<Triangle>> {
        let (count, target) = (self.ring.len(), self.ring[onto]);
        let turn = move |at: usize| (at + count - onto) % count;
        // Blades beyond the other border take their values from that side.
        let other = self.borders.iter().find(|&&at| at != onto).map_or(count, |&at| turn(at));
        self.blades.iter().enumerate().map(move |(at, &(_, mut blade))| {
            let is_left = !blade.vertices.contains(&target);
            (blade.vertices[0], blade.corners[0]) =
                (target, self.corner_at(onto, turn(at) < other));
            is_left.then_some(blade)
        })
    }

    /// The cheapest collapse that spoils nothing. If that costs more than `limit`, it may give
    /// any other cost above that.
    pub fn best(&self, shell: &Shell, limit: f32) -> Option<(f32, usize)> {
        let mut best: Option<(f32, usize)> = None;
        for &(cost, onto) in &self.ways {
            if best.is_some_and(|best| best.0 <= cost) {
                break;
            }
            if cost > limit {
                return Some((cost, onto));
            }
            let Some(tilt) = self.tilt(shell, onto).filter(|_| self.keeps_topology(shell, onto))
            else {
                continue;
            };
            // A sliver can stand on edge without leaving the surface, and would spoil the shading.
            let squared =
                shell.positions[self.hub].distance_squared(shell.positions[self.ring[onto]]);
            let cost = cost
                + (shell.quadrics[self.hub].weight() * squared * TILT_COST * tilt * tilt) as f32;
            if best.is_none_or(|best| cost < best.0) {
                best = Some((cost, onto));
            }
        }
        best
    }

    /// The link condition, for the surface and for its borders.
    fn keeps_topology(&self, shell: &Shell, onto: usize) -> bool {
        let target = self.ring[onto];
        let is_wing = |it: &VertexId| {
            self.blades.iter().any(|(_, blade)| {
                ordered(blade.vertices[1], blade.vertices[2]) == ordered(target, *it)
            })
        };
        let mut far = self.ring.iter().filter(|it| **it != target && !is_wing(it));
        let is_tetrahedron =
            self.ring.len() == 3 && self.blades.len() == 3 && shell.joins(&self.ring);
        !is_tetrahedron
            && !self.borders.iter().any(|&at| at != onto && shell.is_firm(self.ring[at], target))
            && !far.any(|&it| shell.joins(&[target, it]) || shell.is_border(target, it))
    }

    /// One less the cosine of the most that a triangle tilts. None if one would flip or flatten,
    /// in space or in the texture.
    fn tilt(&self, shell: &Shell, onto: usize) -> Option<f64> {
        let fullness = |triangle: &Triangle, area: f64| {
            let [a, b, c] = triangle.vertices.map(|vertex| shell.positions[vertex]);
            let longest =
                a.distance_squared(b).max(b.distance_squared(c)).max(c.distance_squared(a));
            area / longest.max(1e-60)
        };
        self.blades.iter().zip(self.collapsed(onto)).try_fold(
            0.0,
            |most: f64, ((face, old), new)| {
                let Some(new) = new else { return Some(most) };
                let [before, after] = [old, &new].map(|it| shell.area(it.vertices));
                let keeps_side = shell.source.uvs.iter().flatten().all(|uvs| {
                    let [before, after] = [old, &new].map(|it| {
                        let [a, b, c] = it.corners.map(|corner| uvs[corner].as_dvec2());
                        (b - a).perp_dot(c - a)
                    });
                    before == 0.0 || before * after > 0.0
                });
                let lengths = [before.length(), after.length()];
                let product = lengths[0] * lengths[1];
                let cosine = if product > 0.0 { before.dot(after) / product } else { 1.0 };
                let is_sound = keeps_side
                    && cosine >= LEAST_COSINE
                    && shell.first_area(*face).dot(after) >= 0.0
                    && fullness(&new, lengths[1]) >= THINNEST.min(0.4 * fullness(old, lengths[0]));
                is_sound.then_some(most.max(1.0 - cosine))
            },
        )
    }

    pub fn collapse(&self, shell: &mut Shell, onto: usize) {
        let target = self.ring[onto];
        for (&(face, old), new) in self.blades.iter().zip(self.collapsed(onto)) {
            shell.triangles[face] = new;
            if new.is_some() {
                shell.faces[target].push(face);
                shell.valences[target] += 1;
            } else {
                old.vertices.into_iter().for_each(|vertex| shell.valences[vertex] -= 1);
                shell.triangle_count -= 1;
            }
        }
        for &neighbour in self.ring.iter().filter(|_| self.is_junction || !self.borders.is_empty())
        {
            let border = shell.borders.remove(&ordered(self.hub, neighbour));
            if let Some(border) = border.filter(|_| neighbour != target) {
                let kept = shell.borders.entry(ordered(target, neighbour)).or_insert(border);
                (*kept, shell.is_on_border[target]) = (border.max(*kept), true);
            }
        }
        shell.is_reshaded[target] |= self.is_junction || shell.is_reshaded[self.hub];
        let quadric = shell.quadrics[self.hub];
        shell.quadrics[target] += quadric;
        shell.faces[self.hub] = Vec::new();
    }
}

/// The square of the share that follows other joints in `b` than in `a`.
fn difference(a: &Weights, b: &Weights) -> f32 {
    let in_b = |joint| b.iter().filter(|it| it.0 == joint).map(|it| it.1).sum::<f32>();
    let lost: f32 = a.iter().map(|(joint, share)| (share - in_b(joint)).max(0.0)).sum();
    lost * lost
}
