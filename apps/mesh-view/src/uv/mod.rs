//! The view of a mesh's UVs, over the texture that they address.

mod chart;

use std::sync::Arc;

use werkbank_app::windows::Kind;
use werkbank_app::{Frame, Latest, Workspace, toggle_button};
use werkbank_graph::{Context, Key, Marking, Object, Size, Target};
use werkbank_gui::draw::ImagePlacement;
use werkbank_gui::widgets::{self, Button};
use werkbank_gui::{
    Align, Color, Cut, Flags, Id, Image, Layout, Movement, Painter, Rect, Role, TextStyle, Vec2,
};
use werkbank_mesh::UV_SETS;
use werkbank_render::{CHECKER_SIDE, checker};
use werkbank_space::notes::grouped;
use werkbank_texture::Channel;

use self::chart::{Chart, TILE};
use crate::study::Study;

/// The kind of window that shows them.
pub const WINDOW: Kind = Kind {
    name: "uv",
    help: "How the faces of the mesh in the view lie on its textures",
    floats_at: Rect::new(0.66, 0.5, 0.98, 0.98),
    tools: 130.0,
};

const TEXTURE_SIDE: u32 = 512;
const WHOLE: Rect = Rect::new(0.0, 0.0, 1.0, 1.0);
const MOST_TILES: f64 = 256.0;
const INNER: Color = Color::hex(0xe6e8ec);
const SEAM: Color = Color::hex(0x6fcf97);
const SELECTED: Color = Color::hex(0xffb454);

#[derive(Clone, Copy)]
pub(crate) enum Command {
    Set(usize),
    ToggleChecker,
}

#[derive(Default)]
pub(crate) struct UvView {
    /// The set that the user has asked for.
    set: usize,
    /// Whether the checker is behind the UVs even where there is a material.
    prefers_checker: bool,
    /// By the mesh, the set, and whether that has the checker behind it.
    work: Latest<(Key, usize, bool), (Chart, Image)>,
}

impl UvView {
    pub fn update(&mut self, command: Command) {
        match command {
            Command::Set(set) => self.set = set,
            Command::ToggleChecker => self.prefers_checker ^= true,
        }
    }

    /// There is no target for what is not a mesh.
    pub fn layout(
        &mut self,
        layout: &mut Layout<Command>,
        (mut pane, tools): (Rect, Rect),
        target: Option<Target>,
        workspace: &mut Workspace,
    ) {
        let Some(target) = target else { return note(layout, pane, "Only a mesh has UVs.") };
        let id = layout.add("mesh", pane).watch().id();
        let (Some(study), problem) =
            Study::ask(id, (target, Marking::SELECTED), Frame::View, workspace)
        else {
            return;
        };
        let sets = Vec::from_iter((0..UV_SETS).filter(|&set| study.mesh.uvs[set].is_some()));
        let Some(&set) = sets.iter().find(|&&set| set == self.set).or(sets.first()) else {
            return note(layout, pane, "No UVs yet. Unwrap and UV Project make some.");
        };
        let has_texture = set == 0 && study.has_materials();
        self.show_tools(layout, tools, (&sets, set), has_texture);

        let (shows_texture, cache) =
            (has_texture && !self.prefers_checker, workspace.pictures.cache());
        let answer = self.work.ask_with_job(
            workspace.background,
            (study.uv_key, set, shows_texture),
            move |job| {
                let texture =
                    shows_texture.then(|| texture(&study, &Context::new(&cache, job))).flatten();
                (Chart::of(&study, set), texture.unwrap_or_else(faint_checker))
            },
        );
        let Some(answer) = answer else { return };
        let foot = pane.cut_bottom(22.0).shrink(10.0, 0.0);
        let style = TextStyle::body(layout.theme().muted).size(11.0);
        widgets::label(layout, &caption(&answer.0), foot, style);
        let (space, movement) = (layout.id("uvs"), Movement::PICTURE.zoom_limits(1e-3, 2e3));
        let padding = answer.0.bounds.size().max_side() / 28.0;
        layout.movable("uvs", pane, movement.padding(padding), |layout| {
            let item = layout.add("chart", answer.0.bounds).label(Role::Image, "UVs");
            item.overflow(padding).paint(move |it| paint(it, space, &answer, problem.is_some()));
        });
    }

    fn show_tools(
        &self,
        layout: &mut Layout<Command>,
        mut room: Rect,
        (sets, shown): (&[usize], usize),
        has_texture: bool,
    ) {
        if has_texture {
            let place = room.cut_right(Button::new("Texture").small().width(layout));
            (toggle_button(layout, "Texture", !self.prefers_checker))
                .show(layout, place, Command::ToggleChecker)
                .tooltip("Shows the colour of the material behind the UVs, or else the checker")
                .flags_if(!self.prefers_checker, Flags::SELECTED);
        }
        for &set in sets.iter().rev().filter(|_| sets != [0]) {
            let number = (set + 1).to_string();
            (toggle_button(layout, &number, set == shown))
                .show(layout, room.cut_right(24.0), Command::Set(set))
                .label(Role::Button, format!("UV set {number}"))
                .tooltip(format!("Shows set {number} of the mesh's UVs"))
                .flags_if(set == shown, Flags::SELECTED);
        }
    }
}

fn note(layout: &mut Layout<Command>, pane: Rect, text: &str) {
    let style = TextStyle::body(layout.theme().muted).size(12.0).align(Align::Center);
    let mut room = Rect { y0: pane.center().y.round() - 10.0, ..pane.shrink(12.0, 0.0) };
    widgets::paragraph(layout, text, &mut room, style);
}

fn caption(chart: &Chart) -> String {
    let islands =
        format!("{} island{}", grouped(chart.islands), if chart.islands == 1 { "" } else { "s" });
    if chart.is_whole { islands } else { format!("{islands}, too many edges to show all") }
}

/// The colour of the first selected face that has a material, or else of any.
fn texture(study: &Study, context: &Context) -> Option<Image> {
    let (mesh, structure) = (&study.mesh, &study.mesh.structure);
    let selected = mesh.topology().faces().filter(|&face| structure.face_marks[face].is_selected());
    let mut surfaces = selected
        .map(|face| &mesh.surfaces[structure.face_surfaces[face]])
        .chain(mesh.surfaces.iter());
    let color = surfaces.find_map(|it| it.material.as_ref())?.map_or_default(Channel::Color);
    let size = Size::AtMost([TEXTURE_SIDE; 2]).resolve(color.natural_size());
    Some(Image::from_rgba8(size[0], size[1], &color.preview(size, context).ok()?))
}

/// It has little colour, so that the selection stands out on it.
fn faint_checker() -> Image {
    let faint = |&[red, green, blue, alpha]: &[u8; 4]| {
        let grey = red / 7 + green / 5 + blue / 9;
        [grey + red / 5, grey + green / 5, grey + blue / 4, alpha]
    };
    let pixels = Vec::from_iter(checker().as_chunks().0.iter().flat_map(faint));
    Image::from_rgba8(CHECKER_SIDE, CHECKER_SIDE, &pixels)
}

fn paint(painter: &mut Painter, space: Id, answer: &Arc<(Chart, Image)>, is_outdated: bool) {
    let (chart, backdrop) = &**answer;
    let Some(sight) = painter.sight(space) else { return };
    let (unit, origin) = (sight.zoom.recip(), chart.bounds.origin().to_vec2());
    painter.rect(painter.bounds, Color::hex(0x15171c));
    // The texture repeats, more faintly, unless there would be too many tiles to tell apart.
    let tiles = chart.bounds.scale_from_origin(TILE.recip()).expand();
    let tiles = if tiles.area() <= MOST_TILES { tiles } else { WHOLE };
    painter.set_clip(Some(painter.bounds));
    for y in tiles.y0 as i32..tiles.y1 as i32 {
        for x in tiles.x0 as i32..tiles.x1 as i32 {
            let dest = (WHOLE + Vec2::new(x.into(), y.into())).scale_from_origin(TILE) - origin;
            let opacity = if [x, y] == [0, 0] { 0.5 } else { 0.25 };
            painter.image(backdrop, ImagePlacement { dest, source: WHOLE, radius: 0.0, opacity });
        }
    }
    painter.set_clip(None);
    chart.fills.iter().for_each(|path| painter.fill_path(path, INNER.with_alpha(0.1)));
    chart.selected_fills.iter().for_each(|path| painter.fill_path(path, SELECTED.with_alpha(0.45)));
    let crowding = (TILE * sight.zoom / (chart.inner.len() as f64).sqrt() / 14.0).clamp(0.12, 1.0);
    let visible = sight.visible - origin;
    for (lines, width, color) in [
        (&chart.inner, 1.0, INNER.with_alpha(0.55 * crowding)),
        (&chart.rims, 1.25, INNER),
        (&chart.seams, 1.5, SEAM),
        (&chart.selected, 1.5, SELECTED),
    ] {
        let shown =
            lines.iter().filter(|[from, to]| Rect::from_points(*from, *to).overlaps(visible));
        shown.for_each(|&[from, to]| painter.line(from, to, width * unit, color));
    }
    if is_outdated {
        painter.rect(painter.bounds.inflate(unit, unit), painter.theme.canvas.with_alpha(0.75));
    }
}
