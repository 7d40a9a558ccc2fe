//! The materials of an OBJ.

use rustc_hash::{FxHashMap, FxHashSet};
use werkbank_graph::{Attachment, Failure};
use werkbank_mesh::Surface;
use werkbank_mesh::glam::{Vec2, Vec3};
use werkbank_texture::Channel;

use super::finish::{Finish, Map};
use super::intake::Intake;
use super::text::{Statement, decode, first_word, statements};

/// The materials of those `surfaces` that the libraries define. The libraries join `data`.
pub fn read(
    libraries: &[String],
    surfaces: &[Surface],
    intake: &mut Intake,
    data: &mut Vec<Attachment>,
) -> Vec<Finish> {
    let mut wanted = FxHashMap::from_iter(surfaces.iter().map(|it| (&*it.name, None)));
    let (mut names, mut paths, mut is_whole) = (FxHashSet::default(), FxHashSet::default(), true);
    for name in libraries.iter().flat_map(|it| file_names(it)).filter(|&it| names.insert(it)) {
        let path = intake.find("material file", &[name]);
        is_whole &= path.is_some();
        let Some(path) = path.filter(|it| paths.insert(it.clone())) else { continue };
        match intake.nearby.read(&path).and_then(checked) {
            Ok(file) => {
                intake.taken.push(path.clone());
                define(&decode(&file), &path, &mut wanted, intake);
                data.push(Attachment::new(&format!("materials{}", data.len()), "mtl", file));
            }
            Err(cause) => {
                is_whole = false;
                intake.warnings.add(format!("{path} is left out: {cause}"));
            }
        }
    }
    let names = surfaces.iter().map(|it| &*it.name);
    let undefined = names.clone().filter(|it| is_whole && !it.is_empty() && wanted[it].is_none());
    if let [first, others @ ..] = &Vec::from_iter(undefined)[..] {
        let more =
            if others.is_empty() { "".into() } else { format!(" and {} more", others.len()) };
        intake.warnings.add(format!("no material file defines `{first:.80}`{more}"));
    }
    names.filter_map(|name| wanted.remove(name)?).collect()
}

/// Spaces part names, but names have spaces too, so each ends at its extension.
fn file_names(line: &str) -> Vec<&str> {
    let lower = line.to_ascii_lowercase();
    let ends = lower.match_indices(".mtl").map(|(at, it)| at + it.len());
    let ends = ends.filter(|&at| line[at..].starts_with([' ', '\t', '"'])).chain([line.len()]);
    let mut start = 0;
    let names = ends
        .map(|end| line[std::mem::replace(&mut start, end)..end].trim_matches([' ', '\t', '"']));
    names.filter(|it| !it.is_empty()).collect()
}

fn checked(file: Vec<u8>) -> Result<Vec<u8>, Failure> {
    let is_ours = statements(&decode(&file)).any(|it| it.split().0.eq_ignore_ascii_case("newmtl"));
    is_ours.then_some(file).ok_or_else(|| Failure::new("it defines no material"))
}

/// Fills in what is `wanted` and not defined yet. Only their pictures are taken.
fn define(
    text: &str,
    path: &str,
    wanted: &mut FxHashMap<&str, Option<Finish>>,
    intake: &mut Intake,
) {
    let is_start = |it: &Statement| it.split().0.eq_ignore_ascii_case("newmtl");
    let all = Vec::from_iter(statements(text));
    for lines in all.chunk_by(|_, next| !is_start(next)).filter(|it| is_start(&it[0])) {
        let name = lines[0].name();
        let Some(place) = wanted.get_mut(name).filter(|it| it.is_none()) else { continue };
        let finish = Finish { color: Vec3::splat(0.8), roughness: 0.6, ..Finish::new(name.into()) };
        let mut draft =
            Draft { finish, path, has_roughness: false, has_opacity: false, placement: None };
        for line in &lines[1..] {
            if let Err(fault) = draft.take(line, intake) {
                intake.warnings.add(format!("{path}, {fault}"));
            }
        }
        *place = Some(draft.finished());
    }
}

struct Draft<'a> {
    finish: Finish,
    /// That of its library.
    path: &'a str,
    /// `Pr` wins over `Ns`, and `d` over `Tr`.
    has_roughness: bool,
    has_opacity: bool,
    /// That of its first map.
    placement: Option<[Vec2; 2]>,
}

impl Draft<'_> {
    fn take(&mut self, it: &Statement, intake: &mut Intake) -> Result<(), Failure> {
        let number = || it.numbers(1).map(|([number], _)| number);
        let color = || {
            let (numbers, count) = it.numbers(1)?;
            Ok::<_, Failure>(if count < 3 {
                Vec3::splat(numbers[0])
            } else {
                Vec3::from_array(numbers)
            })
        };
        let finish = &mut self.finish;
        match it.split().0.to_ascii_lowercase().as_str() {
            "kd" => finish.color = color()?,
            "ke" => finish.emission = color()?,
            "pm" => finish.metallic = number()?,
            "pr" => (finish.roughness, self.has_roughness) = (number()?, true),
            // Blender's rule.
            "ns" if !self.has_roughness => {
                finish.roughness = 1.0 - (number()?.max(0.0) / 1000.0).sqrt()
            }
            "d" => (finish.opacity, self.has_opacity) = (number()?, true),
            // Some programs write 1 for solid, and nobody means a material to be invisible.
            "tr" if !self.has_opacity && number()? < 1.0 => finish.opacity = 1.0 - number()?,
            "map_kd" => self.map(Channel::Color, it, intake),
            "map_ke" => self.map(Channel::Emission, it, intake),
            "map_d" => self.map(Channel::Opacity, it, intake),
            "map_pr" => self.map(Channel::Roughness, it, intake),
            "map_pm" => self.map(Channel::Metallic, it, intake),
            "map_ao" => self.map(Channel::Occlusion, it, intake),
            "norm" | "map_kn" => self.map(Channel::Normal, it, intake),
            "bump" | "map_bump" | "disp" | "map_disp" => self.map(Channel::Height, it, intake),
            key if key.starts_with("map_") || matches!(key, "refl" | "decal") => {
                intake.warnings.add(format!("the maps `{:.40}` are left out", it.split().0));
            }
            _ => {}
        }
        Ok(())
    }

    fn map(&mut self, mut channel: Channel, it: &Statement, intake: &mut Intake) {
        let (options, name) = Options::of(it.name());
        let beside = self.path.rsplit_once('/').map(|(folder, _)| format!("{folder}/{name}"));
        let decoded = percent_encoding::percent_decode_str(name).decode_utf8_lossy();
        let spellings = [beside.as_deref().unwrap_or(name), &decoded, name];
        let Some(picture) = (!name.is_empty()).then(|| intake.picture(&spellings)).flatten() else {
            return;
        };
        // Most programs put normal maps under the key for heights.
        if channel == Channel::Height && intake.pictures[picture].is_bluish() {
            (channel, self.finish.normal_strength) = (Channel::Normal, options.strength);
        }
        let is_alpha = channel == Channel::Opacity && intake.pictures[picture].has_alpha;
        let is_number = !matches!(channel, Channel::Color | Channel::Emission | Channel::Normal);
        let lane = options.lane.filter(|_| is_number).or(is_alpha.then_some('a'));
        self.finish.maps[channel as usize] =
            Some(Map { picture, lane, is_clamped: options.is_clamped });
        let placement = [options.scale, options.offset];
        if *self.placement.get_or_insert(placement) != placement {
            let name = &self.finish.name;
            intake.warnings.add(format!("all maps of `{name:.80}` are placed like its first"));
        }
    }

    /// A map takes the place of its number, which programs leave at any value.
    fn finished(self) -> Finish {
        let mut finish = self.finish;
        let [color, _, _, roughness, metallic, _, _, emission] = finish.maps.map(|it| it.is_some());
        finish.color = if color { Vec3::ONE } else { finish.color };
        finish.emission = if emission { Vec3::ONE } else { finish.emission };
        finish.roughness = if roughness { 1.0 } else { finish.roughness };
        finish.metallic = if metallic { 1.0 } else { finish.metallic };
        if let Some([scale, offset]) = self.placement {
            // The file's `v` runs up.
            finish.placement = [scale, offset.with_y(1.0 - scale.y - offset.y)];
        }
        finish
    }
}

/// What stands between a map's key and its file.
struct Options {
    scale: Vec2,
    offset: Vec2,
    strength: f32,
    lane: Option<char>,
    is_clamped: bool,
}

impl Options {
    /// Gives the file's name too.
    fn of(mut rest: &str) -> (Self, &str) {
        let (scale, offset) = (Vec2::ONE, Vec2::ZERO);
        let mut options = Self { scale, offset, strength: 1.0, lane: None, is_clamped: false };
        loop {
            let (option, mut after) = first_word(rest);
            let mut numbers = |most: usize, [mut x, mut y]: [f32; 2]| {
                for number in [&mut x, &mut y, &mut 0.0].into_iter().take(most) {
                    let (word, next) = first_word(after);
                    let Some(it) = word.parse().ok().filter(|it: &f32| it.is_finite()) else {
                        break;
                    };
                    (*number, after) = (it, next);
                }
                Vec2::new(x, y)
            };
            match option {
                "-s" => options.scale = numbers(3, [1.0; 2]),
                "-o" => options.offset = numbers(3, [0.0; 2]),
                "-bm" => options.strength = numbers(1, [1.0; 2]).x,
                "-t" | "-mm" | "-boost" | "-texres" => _ = numbers(3, [0.0; 2]),
                "-clamp" | "-imfchan" | "-blendu" | "-blendv" | "-cc" | "-type" | "-colorspace" => {
                    let word;
                    (word, after) = first_word(after);
                    match (option, word) {
                        ("-clamp", _) => options.is_clamped = word == "on",
                        ("-imfchan", "m") => options.lane = Some('a'),
                        ("-imfchan", "r" | "g" | "b") => options.lane = word.chars().next(),
                        _ => {}
                    }
                }
                _ => return (options, rest.trim_matches('"')),
            }
            rest = after;
        }
    }
}
