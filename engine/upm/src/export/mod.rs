//! A scene on its way into a UPM file and the files beside that.

mod batches;

use std::collections::HashMap;
use std::io::Write;
use std::sync::Arc;

use werkbank_graph::{Context, Failure, Key, Object, Size};
use werkbank_mesh::Surface;
use werkbank_scene::glam::{Affine3A, Vec3, Vec4};
use werkbank_scene::{
    Blend, Body, Coat, DepthTest, Losses, Placed, Projection, Sampling, Scene, Shading, Stage,
};
use werkbank_texture::{Bitmap, Channel, Preset, linear_of};

use crate::file::{Entry, Mention};
use crate::object::Original;
use crate::stored::Stored;
use crate::write::Writer;
use crate::{camera, dds};

/// Each takes about 150 bytes of text.
const TRIANGLE_LIMIT: u64 = 10_000_000;

/// A shader or a texture.
pub struct SideFile {
    /// With its extension.
    pub name: String,
    /// Equal for files with equal bytes.
    pub key: Key,
    content: SideContent,
}

enum SideContent {
    Bytes(Arc<Vec<u8>>),
    Picture(Bitmap, [u32; 2]),
}

impl SideFile {
    /// Whether it is a texture, and no shader.
    pub fn is_texture(&self) -> bool {
        self.name.ends_with(".dds")
    }

    /// What it shows, if it is made of a bitmap.
    pub fn picture(&self) -> Option<&Bitmap> {
        if let SideContent::Picture(bitmap, _) = &self.content { Some(bitmap) } else { None }
    }

    /// After a failure, what was written is of no use.
    pub fn write(&self, context: &Context, out: &mut dyn Write) -> Result<(), Failure> {
        Ok(match &self.content {
            SideContent::Bytes(bytes) => out.write_all(bytes),
            SideContent::Picture(bitmap, size) => {
                out.write_all(&dds::encode(bitmap, *size, context)?)
            }
        }?)
    }
}

/// All copies of one coat.
struct Piece {
    placed: Placed,
    coat: usize,
    /// Only an imported one has its shape already.
    entry: Entry,
    /// The light that a mesh's colours are multiplied by, and how often its map repeats.
    paint: Option<(Vec4, f32)>,
}

/// The files of a scene. Naming them computes no pixel and no triangle.
pub struct Export {
    /// What must lie beside the UPM file.
    pub beside: Vec<SideFile>,
    /// What UPM has no place for.
    pub losses: Losses,
    /// How many triangles there are.
    pub triangles: u64,
    name: String,
    size: Option<Size>,
    known: HashMap<(Key, &'static str), usize>,
    pieces: Vec<Piece>,
    camera: Option<[f32; 6]>,
}

impl Export {
    /// The files beside it begin with `name`. Colour maps have `size`, or else their own.
    pub fn of(
        scene: &Scene,
        name: &str,
        size: Option<Size>,
        context: &Context,
    ) -> Result<Self, Failure> {
        let stage = Stage::of(&scene.tree, context)?;
        let eye = stage.eyes.first().and_then(|_| stage.viewers(scene.size).first().copied());
        let (beside, losses, triangles, known, pieces) = Default::default();
        let (name, camera) = (name.into(), eye.map(|it| camera::numbers(&it.place)));
        let mut export = Self { beside, losses, triangles, name, size, known, pieces, camera };
        let lens = Projection::Perspective { angle: camera::ANGLE };
        let losses = [
            (!stage.lights.is_empty(), "lights"),
            (stage.environment.is_some() || stage.fog.is_some(), "sky and fog"),
            (!scene.chain.is_plain(), "effects and layers"),
            (stage.eyes.len() > 1, "more than one camera"),
            (eye.is_some_and(|it| it.camera.projection != lens), "the camera's lens"),
        ];
        export.losses.extend(losses.into_iter().filter(|it| it.0).map(|it| it.1));
        export.losses.extend(stage.tone.loss());
        stage.placed.iter().try_for_each(|placed| export.add(placed))?;
        if export.triangles == 0 {
            return Err(Failure::new("the scene has no faces, and UPM holds nothing else"));
        } else if export.triangles > TRIANGLE_LIMIT {
            let cause =
                format!("{} triangles are past UPM's limit of 10 million", export.triangles);
            return Err(Failure::new(cause));
        }
        export.pieces.sort_by_key(|Piece { placed, coat, .. }| {
            let pass = &placed.model.coats[*coat].pass;
            (pass.order.saturating_add(placed.model.order), !pass.is_solid(), !pass.is_shown())
        });
        Ok(export)
    }

    fn add(&mut self, placed: &Placed) -> Result<(), Failure> {
        let model = &placed.model;
        let original = model.origin.as_ref().and_then(|it| it.downcast_ref::<Original>());
        let copies = placed.copies.as_ref().map_or(1, |it| it.count() as u64);
        for at in model.exported(&mut self.losses) {
            let coat = &model.coats[at];
            let (count, (entry, paint)) = match (&coat.body, original) {
                (Body::Triangles(_, indices), Some(original)) => {
                    let is_tinted = placed
                        .copies
                        .iter()
                        .flat_map(|it| it.iter())
                        .any(|it| it.tint != Vec4::ONE);
                    self.losses.extend(
                        (is_tinted || model.tint != Vec4::ONE).then_some("tints of UPM objects"),
                    );
                    (indices.len(), (self.imported(original), None))
                }
                (Body::Cluster(mesh, surface), _) => {
                    let faces =
                        mesh.topology().polygons().iter().zip(mesh.structure.face_surfaces.iter());
                    let count = faces.filter(|it| it.1 == surface).map(|it| it.0.len() - 2).sum();
                    let (entry, (color, tiling)) =
                        self.generated(coat, mesh.colors[0].is_some())?;
                    (count, (entry, Some((color * model.tint, tiling))))
                }
                _ => continue,
            };
            self.triangles += count as u64 * copies;
            self.pieces.push(Piece { placed: placed.clone(), coat: at, entry, paint });
        }
        Ok(())
    }

    fn mention(&mut self, content: SideContent, key: Key, extension: &'static str) -> Mention {
        let at = *self.known.entry((key, extension)).or_insert(self.beside.len());
        let name = format!("{}_{}.{extension}", self.name, at + 1);
        let mention = Mention { path: name.clone(), line: 0 };
        self.beside.extend((at == self.beside.len()).then_some(SideFile { name, key, content }));
        mention
    }

    fn keep(&mut self, (bytes, key): &Stored, extension: &'static str) -> Mention {
        self.mention(SideContent::Bytes(bytes.clone()), *key, extension)
    }

    fn imported(&mut self, Original { entry, shaders, textures }: &Original) -> Entry {
        let shaders = [self.keep(&shaders[0], "vert"), self.keep(&shaders[1], "frag")];
        let mut entry = Entry { shaders, ..entry.clone() };
        for (texture, file) in entry.textures.iter_mut().zip(textures) {
            if let Some(((mention, _), file)) = texture.as_mut().zip(file.as_ref()) {
                *mention = self.keep(file, "dds");
            }
        }
        entry
    }

    /// What draws a coat's colour, with the light that this is multiplied by and its tiling.
    fn generated(
        &mut self,
        coat: &Coat,
        has_colors: bool,
    ) -> Result<(Entry, (Vec4, f32)), Failure> {
        let (pass, mut entry) = (&coat.pass, Entry::new("mesh", 0));
        let light = |srgb: [f32; 3]| Vec3::from(srgb).map(linear_of);
        let mut color = if has_colors { Vec4::ONE } else { light(Surface::CLAY).extend(1.0) };
        let mut map =
            pass.textures[0].as_ref().map(|it| (it.bitmap.clone(), it.size, it.sampling, 1.0));
        if let Some(material) = &coat.maps {
            let even = material.even(Channel::Color).zip(material.even(Channel::Opacity));
            color = even.map_or(Vec4::ONE, |(color, opacity)| light(color).extend(opacity[0]));
            let mut own = Preset::Gltf.maps(material).into_iter().filter(|_| even.is_none());
            let own = own.find(|it| it.0 == "color").map(|it| it.1);
            map = own
                .map(|it| (it, material.natural_size(), Sampling::default(), coat.tiling))
                .or(map);
            self.losses.insert("more of a material than its colour");
        }
        let (blend, tiling) = (pass.states.blend, map.as_ref().map_or(1.0, |it| it.3));
        let switches = [
            (map.is_some(), "HAS_MAP"),
            (blend == Blend::Cutout, "IS_CUT_OUT"),
            (blend.is_solid(), "IS_SOLID"),
            (!matches!(pass.shading, Shading::Unlit), "IS_LIT"),
        ];
        let defines =
            switches.into_iter().filter(|it| it.0).map(|it| format!("#define {}\n", it.1));
        let fragment = String::from_iter(defines) + include_str!("mesh.frag");
        entry.shaders = [(include_str!("mesh.vert"), "vert"), (&fragment, "frag")]
            .map(|(text, extension)| self.keep(&(Arc::new(text.into()), Key::of(text)), extension));
        if let Some((bitmap, natural, sampling, _)) = map {
            let size = self.size.map_or(natural, |it| it.resolve(natural));
            werkbank_texture::Size::new(size)?;
            let (size, key) = (dds::fitting(size), bitmap.key().with((bitmap.meaning(), size)));
            entry.textures[0] =
                Some((self.mention(SideContent::Picture(bitmap, size), key, "dds"), sampling));
        }
        entry.blend =
            if matches!(blend, Blend::Add | Blend::Screen) { Blend::Add } else { Blend::Alpha };
        let is_kept = blend.is_solid() || blend == entry.blend;
        self.losses.extend((!is_kept).then_some("blending other than by alpha or adding"));
        entry.tests_depth = pass.states.depth_test != DepthTest::Always;
        entry.writes_depth = pass.states.writes_depth;
        Ok((entry, (color * pass.tint, tiling)))
    }

    /// Writes the UPM file. After a failure, what was written is of no use.
    pub fn write(&self, context: &Context, out: &mut dyn Write) -> Result<(), Failure> {
        let mut writer = Writer::new(out, self.camera)?;
        for (done, Piece { placed, coat, entry, paint }) in self.pieces.iter().enumerate() {
            context.report(done as f32 / self.pieces.len() as f32);
            let Placed { model, outer, copies, .. } = placed;
            let shape = match (&model.coats[*coat].body, paint) {
                (Body::Cluster(mesh, surface), Some((_, tiling))) => {
                    batches::shape_of((mesh, *surface), *tiling, context)?
                }
                _ if copies.is_none() && *outer == Affine3A::IDENTITY => {
                    writer.object(entry)?;
                    continue;
                }
                _ => entry.shape.clone(),
            };
            batches::place(&shape, placed.instances(), paint.map(|it| it.0), |shape| {
                writer.object(&Entry { shape, ..entry.clone() })?;
                context.check()
            })?;
        }
        Ok(writer.finish()?)
    }
}
