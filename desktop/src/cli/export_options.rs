//! The options of `werkbank export` and `werkbank render`, each of which wins over a stored setting.

use std::ops::Range;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use werkbank_catalog::export::Preset;
use werkbank_graph::{Compression, Depth, Size};

use super::assignment::Assignment;
use crate::export::{Chosen, Encoding, FPS, Settings, frame_range};

#[derive(clap::Args)]
pub(super) struct ExportOptions {
    /// The size in pixels, or the longer side [default: the document's]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<Size>,
    /// Bits per channel [default: 8]
    #[arg(long, value_name = "8|16", value_parser = parse_depth)]
    depth: Option<Depth>,
    /// The format of the files in a folder, such as tga or exr [default: png]
    #[arg(long, value_name = "EXTENSION")]
    pub format: Option<String>,
    /// A compression that graphics cards read
    #[arg(long, value_name = "KIND", value_parser = named(Compression::ALL.map(Compression::name), Compression::named))]
    compress: Option<Compression>,
    /// Leave the mip-maps out of a DDS file
    #[arg(long)]
    no_mip_maps: bool,
    /// The quality of a JPEG file [default: 90]
    #[arg(long, value_name = "1..100", value_parser = clap::value_parser!(u8).range(1..=100))]
    quality: Option<u8>,
    /// The moment of an animated document, or of frame 0, in seconds [default: 0]
    #[arg(long, value_name = "T", allow_hyphen_values = true, value_parser = parse_time)]
    time: Option<f32>,
    /// Write the frames from A up to but without B
    #[arg(long, value_name = "A..B", value_parser = parse_frames)]
    frames: Option<Range<u32>>,
    /// Frames per second [default: 30]
    #[arg(long, value_name = "N", value_parser = parse_fps)]
    fps: Option<f32>,
    /// Put the frames side by side into one sprite sheet
    #[arg(long, requires = "frames")]
    sheet: bool,
    /// Make a sheet of this many columns [default: about as many as rows]
    #[arg(long, value_name = "N", requires = "frames", value_parser = clap::value_parser!(u32).range(1..))]
    columns: Option<u32>,
    /// Change a parameter of the document, or with OP.PARAM=VALUE one of an operator, for this export only; may be repeated
    #[arg(long, value_name = "NAME=VALUE", value_parser = Assignment::parse)]
    pub set: Vec<Assignment>,
    /// Start from the values of this variant
    #[arg(long, value_name = "NAME")]
    variant: Option<String>,
    /// Write each variant, with its name after the file's
    #[arg(long, value_name = "all", value_parser = ["all"], hide_possible_values = true, conflicts_with = "variant")]
    variants: Option<String>,
    /// Write the mark with this label in place of the result
    #[arg(long, value_name = "LABEL")]
    mark: Option<String>,
    /// Write each mark beside the result, with its label after the file's name
    #[arg(long, value_name = "all", value_parser = ["all"], hide_possible_values = true, conflicts_with = "mark")]
    marks: Option<String>,
    /// Replace files in a folder that were changed, or that no export of the document wrote; a changed .tres stays
    #[arg(long)]
    pub force: bool,
}

impl ExportOptions {
    /// An option that names something inside one document, if any is given.
    pub fn for_one_document(&self) -> Option<&'static str> {
        let given = [!self.set.is_empty(), self.variant.is_some(), self.mark.is_some()];
        ["--set", "--variant", "--mark"].into_iter().zip(given).find(|it| it.1).map(|it| it.0)
    }

    pub fn chooses_format(&self) -> bool {
        self.format.is_some() || self.compress.is_some()
    }

    pub fn wants_all_variants(&self) -> bool {
        self.variants.is_some()
    }

    /// `extension` is that of a file that the user named.
    pub fn adjust(&self, settings: &mut Settings, extension: Option<&str>) {
        let format = extension.or(self.format.as_deref());
        let given = Encoding {
            size: self.size,
            format: format.map(|it| it.trim_start_matches('.').to_lowercase()),
            depth: self.depth,
            compression: self.compress,
            mip_maps: self.no_mip_maps.then_some(false),
            quality: self.quality,
            ..Encoding::default()
        };
        settings.general = given.over(&settings.general);
        settings.maps.values_mut().for_each(|map| map.size = given.size.or(map.size));
        settings.texture_size = given.size.or(settings.texture_size);
        settings.time = self.time.unwrap_or(settings.time);
        settings.fps = self.fps.unwrap_or(settings.fps);
        if self.frames.is_some() {
            settings.frames.clone_from(&self.frames);
            (settings.sheet, settings.columns) =
                (self.sheet || self.columns.is_some(), self.columns);
        }
        for (chosen, one, all) in [
            (&mut settings.variants, &self.variant, &self.variants),
            (&mut settings.marks, &self.mark, &self.marks),
        ] {
            match (one, all) {
                (Some(name), _) => *chosen = Chosen::Named(vec![name.as_str().into()]),
                (_, Some(_)) => *chosen = Chosen::All,
                _ => {}
            }
        }
    }
}

pub(super) fn preset_parser() -> impl TypedValueParser<Value = Preset> {
    named(Preset::ALL.map(Preset::name), Preset::named)
}

fn named<T: Clone + Send + Sync + 'static, const N: usize>(
    names: [&'static str; N],
    find: fn(&str) -> Option<T>,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(names).try_map(move |name| find(&name).ok_or("there is none such"))
}

fn parse_frames(text: &str) -> Result<Range<u32>, String> {
    let frame = |text: &str| text.trim().parse().ok();
    let ends = text.split_once("..").and_then(|(first, end)| frame(first).zip(frame(end)));
    let (first, end) =
        ends.ok_or("write the first frame and the one after the last, as in 0..24")?;
    frame_range(first, end).map_err(|cause| format!("it {cause}"))
}

fn parse_fps(text: &str) -> Result<f32, String> {
    let fps = text.parse().ok().filter(|fps| FPS.contains(fps)).map(|fps: f64| fps as f32);
    fps.ok_or_else(|| format!("write a number from {} to {}", FPS.start(), FPS.end()))
}

pub(super) fn parse_size(text: &str) -> Result<Size, &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|&pixels: &u32| pixels > 0);
    let size = match text.split_once(['x', 'X', '×']) {
        Some((width, height)) => side(width).zip(side(height)).map(|it| Size::Exact(it.into())),
        None => side(text).map(|longer| Size::Fit([longer; 2])),
    };
    size.ok_or("write a width and a height of 1 or more, such as 512x256")
}

fn parse_depth(text: &str) -> Result<Depth, &'static str> {
    match text {
        "8" => Ok(Depth::Eight),
        "16" => Ok(Depth::Sixteen),
        _ => Err("the depth is 8 or 16"),
    }
}

fn parse_time(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|time: &f32| time.is_finite()).ok_or("write seconds, such as 1.5")
}
