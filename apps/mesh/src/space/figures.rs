//! The counts and measures at the foot of the view.

use werkbank_gui::{Cut, Layout, Rect, Role, Size, TextStyle, widgets};
use werkbank_mesh::glam::Vec3;

use super::frames::Drawn;
use super::overlays::Overlay;
use super::{Command, MARGIN, ground};

const LINE: f64 = 16.0;
const LABELS: f64 = 62.0;

/// With a comma between thousands.
pub(crate) fn grouped(number: usize) -> String {
    let digits = number.to_string().into_bytes();
    Vec::from_iter(digits.rchunks(3).rev().map(String::from_utf8_lossy)).join(",")
}

/// A width, height and depth, with three digits for the longest.
pub(super) fn size(size: Vec3) -> String {
    let decimals = (2.0 - size.max_element().max(1e-9).log10().floor()).clamp(0.0, 6.0) as usize;
    let decimals = if size == Vec3::ZERO { 0 } else { decimals };
    format!("{:.decimals$} × {:.decimals$} × {:.decimals$} m", size.x, size.y, size.z)
}

fn cell(magnitude: i32) -> String {
    let (unit, first) = match magnitude {
        3.. => ("km", 3),
        0.. => ("m", 0),
        -2.. => ("cm", -2),
        -3 => ("mm", -3),
        _ => ("µm", -6),
    };
    format!("{} {unit}", 10_f64.powi(magnitude - first))
}

/// A line in the middle of the foot, if there is room for it between the figures.
pub(super) fn show_note(layout: &mut Layout<Command>, pane: Rect, note: &str) {
    let (room, width) = (pane.shrink(180.0, MARGIN).cut_bottom(LINE), width_of(layout, note));
    if width <= room.width() {
        show_tag(layout, note, room.centered(Size::new(width, LINE)));
    }
}

fn small(layout: &Layout<Command>) -> TextStyle {
    TextStyle::body(layout.theme().muted).size(11.0)
}

fn width_of(layout: &mut Layout<Command>, text: &str) -> f64 {
    layout.text_width(text, small(layout)).ceil() + 1.0
}

/// Keeps text legible over a mesh.
fn show_plate(layout: &mut Layout<Command>, text: Rect) {
    layout.add("plate", text.inflate(6.0, 2.0)).paint(|painter| {
        painter.rounded(painter.bounds, 5.0, painter.theme.canvas.with_alpha(0.78));
    });
}

fn show_tag(layout: &mut Layout<Command>, text: &str, bounds: Rect) {
    show_plate(layout, bounds);
    widgets::label(layout, text, bounds, small(layout));
}

pub(super) fn show(layout: &mut Layout<Command>, pane: Rect, drawn: &Drawn) {
    let (scene, mut room) = (&drawn.scene, pane.shrink(MARGIN + 4.0, MARGIN));
    if room.height() < 8.0 * LINE || room.width() < 200.0 {
        return;
    }
    let (study, topology) = (&scene.study, scene.study.mesh.topology());
    let of = |kind: usize, all: usize| match study.selected {
        Some(selected) => format!("{} of {}", grouped(selected[kind]), grouped(all)),
        None => grouped(all),
    };
    let lines = [
        ("Vertices", of(2, topology.vertex_count())),
        ("Edges", of(1, topology.edge_count())),
        ("Faces", of(0, topology.face_count())),
        ("Triangles", grouped(topology.triangle_count())),
    ];
    let (mut corner, digits) = (room, TextStyle::mono(layout.theme().text).size(11.0));
    let widest = lines.iter().map(|it| layout.text_width(&it.1, digits)).fold(0.0, f64::max);
    let mut room = room.cut_left(LABELS + widest.ceil() + 1.0).cut_bottom(4.0 * LINE);
    show_plate(layout, room);
    for (label, value) in lines.into_iter().rev() {
        let item = layout.add(label, room.cut_bottom(LINE));
        item.label(Role::Text, label).value(&value).paint(move |painter| {
            let (mut bounds, theme) = (painter.bounds, painter.theme);
            painter.label(label, bounds.cut_left(LABELS), TextStyle::body(theme.muted).size(11.0));
            painter.label(&value, bounds, digits);
        });
    }
    let grid = format!("Grid {}", cell(ground::magnitude(&scene.camera)));
    let uvs = match study.mesh.uvs[scene.overlays.uv_set] {
        Some(_) => format!("UV set {}", scene.overlays.uv_set + 1),
        None => format!("No UVs in set {}", scene.overlays.uv_set + 1),
    };
    for (overlay, note) in [(Overlay::Ground, grid), (Overlay::Checker, uvs)] {
        if scene.overlays.has(overlay) && drawn.fault.is_none() {
            let mut line = corner.cut_bottom(LINE + 5.0).cut_bottom(LINE);
            let place = line.cut_right(width_of(layout, &note));
            show_tag(layout, &note, place);
        }
    }
}

#[test]
fn figures_are_written_as_people_read_them() {
    assert_eq!([0, 999, 1000, 12_345_678].map(grouped), ["0", "999", "1,000", "12,345,678"]);
    assert_eq!(
        [-4, -3, -1, 0, 2, 3].map(cell),
        ["100 µm", "1 mm", "10 cm", "1 m", "100 m", "1 km"]
    );
    assert_eq!(size(Vec3::new(12.34, 0.0, 1.0)), "12.3 × 0.0 × 1.0 m");
}
