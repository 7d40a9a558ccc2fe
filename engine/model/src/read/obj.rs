//! Wavefront OBJ.

use rustc_hash::FxHashMap;
use werkbank_graph::{Attachment, Context, Failure, Imported, Importer, Nearby, Text};
use werkbank_mesh::glam::{Vec2, Vec3, Vec4};
use werkbank_mesh::{
    EdgeKind, FACE_LIMIT, Handle, Mesh, Part, PartId, REACH, SurfaceId, VertexId, check_size,
};
use werkbank_texture::linear_of;

use super::intake::{Intake, Warnings, at_once};
use super::soup::{Names, Soup, Sparse, without_repeats};
use super::text::{Statement, decode, statements};
use super::{body, mtl};

/// What the three numbers of a corner stand for.
const LISTS: [&str; 3] = ["vertex", "texture coordinate", "normal"];

/// The number that a corner does not have.
const NONE: u32 = u32::MAX;

pub fn recognise(start: &[u8]) -> Result<bool, Failure> {
    let (text, is_cut) = (decode(start), start.len() == Importer::START_BYTES);
    let whole_lines = text.rfind(['\n', '\r']).filter(|_| is_cut).map_or(&*text, |at| &text[..at]);
    let Some(first) = statements(whole_lines).next() else {
        // Its comments go on.
        return Ok(is_cut && text.contains('#'));
    };
    match first.split().0 {
        "newmtl" => Err(Failure::new("it holds only materials; import the OBJ that names it")),
        word => Ok(matches!(word, "v" | "vt" | "vn" | "o" | "g" | "s" | "mtllib" | "usemtl")),
    }
}

pub fn import(file: Vec<u8>, nearby: &dyn Nearby) -> Result<Imported, Failure> {
    let mut intake = Intake::new(nearby);
    let (mesh, libraries) = at_once(|context| read(&file, &mut intake.warnings, context))?;
    let mut data = vec![Attachment::new(body::MODEL, "obj", file)];
    let finishes = mtl::read(&libraries, &mesh.surfaces, &mut intake, &mut data);
    Ok(body::document(data, &finishes, intake))
}

/// The mesh, and what follows each `mtllib`.
pub fn read(
    file: &[u8],
    warnings: &mut Warnings,
    context: &Context,
) -> Result<(Mesh, Vec<String>), Failure> {
    let (text, mut reader) = (decode(file), Reader::default());
    // A face takes 8 bytes or more, so only a huge file can be past the limit.
    if text.len() as u64 > 8 * FACE_LIMIT {
        check_size(statements(&text).filter(|it| it.split().0 == "f").count() as u64, 0)?;
    }
    let mut statements = statements(&text).enumerate().peekable();
    while let Some((count, statement)) = statements.next() {
        if count % 4096 == 0 {
            context.check()?;
        }
        reader.take(&statement, statements.peek().is_none(), warnings)?;
    }
    let libraries = std::mem::take(&mut reader.libraries);
    Ok((reader.into_mesh(warnings, context)?, libraries))
}

#[derive(Default)]
struct Reader {
    soup: Soup,
    /// For each vertex, as the file has them.
    colors: Sparse<Vec4>,
    uvs: Vec<Vec2>,
    normals: Vec<Vec3>,
    /// The numbers of the UV and the normal of each corner.
    corners: Vec<[u32; 2]>,
    /// For each of [`LISTS`], the greatest number that was named, and on which line.
    greatest: [(u64, usize); 3],
    /// For each face. 0 is flat.
    smoothing_groups: Vec<u32>,
    libraries: Vec<String>,
    smoothing: u32,
    material: Text,
    surface: Option<SurfaceId>,
    surface_ids: FxHashMap<Text, SurfaceId>,
    /// The object and the group that faces go into.
    place: [Text; 2],
    part: Option<PartId>,
    part_ids: FxHashMap<[Text; 2], PartId>,
    element: Vec<[u32; 3]>,
}

impl Reader {
    fn take(
        &mut self,
        it: &Statement,
        is_last: bool,
        warnings: &mut Warnings,
    ) -> Result<(), Failure> {
        let name = || Text::from(Vec::from_iter(it.name().split_whitespace()).join(" "));
        match it.split().0 {
            "v" => self.vertex(it)?,
            "vt" => self.uvs.push(it.numbers(1).map(|([u, v], _)| Vec2::new(u, 1.0 - v))?),
            "vn" => self.normals.push(it.numbers(3)?.0.into()),
            "f" | "fo" => self.face(it, is_last)?,
            "l" => {
                self.read_element(it)?;
                let steps = self.element.windows(2).map(|it| [it[0][0], it[1][0]].map(VertexId));
                self.soup.wires.extend(steps.filter(|[from, to]| from != to));
            }
            "p" => {
                self.read_element(it)?;
                self.soup.points.extend(self.element.iter().map(|it| VertexId(it[0])));
            }
            "o" => (self.place, self.part) = ([name(), "".into()], None),
            "g" => (self.place[1], self.part) = (name(), None),
            "usemtl" => (self.material, self.surface) = (it.name().into(), None),
            "mtllib" => self.libraries.push(it.name().into()),
            "s" => {
                let group = it.words().next().unwrap_or("off");
                self.smoothing = group.parse().unwrap_or(group.eq_ignore_ascii_case("on").into());
            }
            "vp" | "cstype" | "deg" | "curv" | "curv2" | "surf" | "parm" | "trim" | "end" => {
                warnings.add("free-form curves and surfaces are left out");
            }
            word if word.bytes().all(|it| it.is_ascii_alphabetic() || it == b'_') => {
                warnings.add(format!("the lines that begin with `{word:.40}` are left out"));
            }
            word => return Err(it.fault(format!("{:?} means nothing here", format!("{word:.20}")))),
        }
        Ok(())
    }

    fn vertex(&mut self, it: &Statement) -> Result<(), Failure> {
        // A fourth number alone is a weight, which only free-form curves use.
        let ([x, y, z, red, green, blue, alpha], count) = it.numbers(3)?;
        let position = Vec3::new(x, y, z);
        if position.abs().max_element() > REACH {
            return Err(it.fault(format!("the vertex is too far out; a mesh ends at {REACH:e} m")));
        }
        if count >= 6 {
            let alpha = if count == 7 { alpha } else { f32::MAX };
            self.colors.put(
                self.soup.positions.len(),
                Vec4::new(red, green, blue, alpha),
                Vec4::MAX,
            );
        }
        self.soup.positions.push(position);
        Ok(())
    }

    fn counts(&self) -> [usize; 3] {
        [self.soup.positions.len(), self.uvs.len(), self.normals.len()]
    }

    /// Leaves the corners of a face, a line or some points in `element`, counted from 0.
    fn read_element(&mut self, it: &Statement) -> Result<(), Failure> {
        self.element.clear();
        let counts = self.counts();
        for word in it.words() {
            let mut corner = [NONE; 3];
            for (list, digits) in
                word.split('/').enumerate().filter(|it| it.0 == 0 || !it.1.is_empty())
            {
                let number = digits.parse::<i64>().ok().filter(|_| list < 3);
                let number =
                    number.ok_or_else(|| it.fault(format!("`{word:.40}` is no corner")))?;
                let at = if number < 0 { counts[list] as i64 + number } else { number - 1 };
                // Some programs write 0 for a UV or a normal that is not there.
                if number == 0 && list > 0 {
                    continue;
                }
                if at < 0 {
                    return Err(no_such(it.line, list, number, counts[list]));
                }
                if at as u64 >= self.greatest[list].0 {
                    self.greatest[list] = (at as u64 + 1, it.line);
                }
                corner[list] = at as u32;
            }
            self.element.push(corner);
        }
        Ok(())
    }

    fn face(&mut self, it: &Statement, is_last: bool) -> Result<(), Failure> {
        self.read_element(it)?;
        let form = |corner: &[u32; 3]| corner.map(|it| it == NONE);
        if is_last && !matches!(&self.element[..], [.., _, a, b] if form(a) == form(b)) {
            return Err(it.fault("the file ends in the middle of a face"));
        }
        let (corners, soup) = (without_repeats(&mut self.element, |it| it[0]), &mut self.soup);
        if corners.len() < 3 {
            soup.collapsed += 1;
            return Ok(());
        }
        soup.faces.push(corners.iter().map(|it| VertexId(it[0])));
        self.corners.extend(corners.iter().map(|it| [it[1], it[2]]));
        self.smoothing_groups.push(self.smoothing);
        soup.face_surfaces.push(
            *self.surface.get_or_insert_with(|| number_of(&mut self.surface_ids, &self.material)),
        );
        soup.face_parts
            .push(*self.part.get_or_insert_with(|| number_of(&mut self.part_ids, &self.place)));
        Ok(())
    }

    fn into_mesh(self, warnings: &mut Warnings, context: &Context) -> Result<Mesh, Failure> {
        let counts = self.counts();
        for (list, (number, line)) in self.greatest.into_iter().enumerate() {
            if list > 0 && counts[list] == 0 && number > 0 {
                warnings.add(format!("line {line} names a {}, and the file has none", LISTS[list]));
            } else if number > counts[list] as u64 {
                return Err(no_such(line, list, number as i64, counts[list]));
            }
        }
        let Self { mut soup, corners, uvs, normals, smoothing_groups: groups, .. } = self;
        if soup.positions.is_empty() {
            return Err(Failure::new("it has no vertices"));
        }
        if soup.faces.is_empty() && soup.wires.is_empty() && soup.points.is_empty() {
            warnings.add("it has no faces, so it is taken as a cloud of points");
            soup.points.extend(VertexId::first(counts[0]));
        }
        for (at, corner) in corners.iter().enumerate() {
            uvs.get(corner[0] as usize).inspect(|&&uv| soup.uvs[0].put(at, uv, Vec2::ZERO));
        }
        if let Some(colors) = self.colors.finish(counts[0], Vec4::MAX).map(linear_colors) {
            let corners = soup.faces.items().iter().enumerate();
            corners.for_each(|(at, &vertex)| soup.colors[0].put(at, colors[vertex], Vec4::ONE));
        }
        soup.surfaces = in_order(self.surface_ids);
        soup.parts = parts(&in_order(self.part_ids));

        let mut mesh = soup.into_mesh(|it| it, warnings)?;
        let given = |corner: &[u32; 2]| normals.get(corner[1] as usize).copied();
        let all_given = corners.iter().map(given).collect::<Option<Vec<_>>>();
        if let Some(normals) = all_given.filter(|it| !it.is_empty()) {
            return Ok(mesh.with_normals(normals));
        }
        let topology = mesh.topology();
        let is_hard = |edge| match topology.edge_kind(edge) {
            EdgeKind::Inner(sides) => {
                let [a, b] = sides.map(|it| groups[topology.face(it)]);
                a == 0 || a != b
            }
            _ => false,
        };
        mesh.structure.hard_edges = topology.edges().map(is_hard).collect();
        if corners.iter().all(|it| given(it).is_none()) {
            return Ok(mesh);
        }
        let smoothed = corners.iter().zip(mesh.corner_normals(context)?);
        Ok(mesh.with_normals(smoothed.map(|(it, own)| given(it).unwrap_or(own)).collect()))
    }
}

fn no_such(line: usize, list: usize, number: i64, count: usize) -> Failure {
    let what = LISTS[list];
    Failure::new(format!("line {line}: there is no {what} {number} among {count}, counted from 1"))
}

fn number_of<K: Clone + Eq + std::hash::Hash, Id: Handle>(
    ids: &mut FxHashMap<K, Id>,
    key: &K,
) -> Id {
    let next = Id::at(ids.len());
    *ids.entry(key.clone()).or_insert(next)
}

fn in_order<K, Id: Handle>(ids: FxHashMap<K, Id>) -> Vec<K> {
    let mut all = Vec::from_iter(ids);
    all.sort_unstable_by_key(|it| it.1);
    all.into_iter().map(|it| it.0).collect()
}

/// A part is named after its object, and after its group too if the object has several.
fn parts(places: &[[Text; 2]]) -> Vec<Part> {
    let (mut group_counts, mut names) = (FxHashMap::<_, usize>::default(), Names::default());
    places.iter().for_each(|[object, _]| *group_counts.entry(object).or_default() += 1);
    let part = |[object, group]: &[Text; 2]| {
        let group = if object.is_empty() || group_counts[object] > 1 { group } else { "" };
        Part { name: names.add(format!("{object} {group}").trim()), pivot: Vec3::ZERO }
    };
    places.iter().map(part).collect()
}

/// From sRGB that runs to 1 or to 255. `f32::MAX` stands for a number that is left out.
fn linear_colors(colors: Vec<Vec4>) -> Vec<Vec4> {
    let mut numbers = colors.iter().flat_map(Vec4::to_array).filter(|&it| it != f32::MAX);
    let is_bytes = numbers.clone().any(|it| it > 1.0) && numbers.all(|it| it.fract() == 0.0);
    let linear = |color: Vec4| {
        let color = (color / if is_bytes { 255.0 } else { 1.0 }).clamp(Vec4::ZERO, Vec4::ONE);
        color.truncate().map(linear_of).extend(color.w)
    };
    colors.into_iter().map(linear).collect()
}
