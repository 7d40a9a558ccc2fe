//! The counts and measures at the foot of the view.

use werkbank_gui::{Cut, Layout, Rect, Role, TextStyle};
use werkbank_mesh::glam::Vec3;
use werkbank_space::MARGIN;
use werkbank_space::notes::{LINE, cell, grouped, magnitude, show_in_corner, show_plate};

use super::Command;
use super::frames::Drawn;
use super::overlays::Overlay;

const LABELS: f64 = 62.0;

/// A width, height and depth, with three digits for the longest.
pub(super) fn size(size: Vec3) -> String {
    let decimals = (2.0 - size.max_element().max(1e-9).log10().floor()).clamp(0.0, 6.0) as usize;
    let decimals = if size == Vec3::ZERO { 0 } else { decimals };
    format!("{:.decimals$} × {:.decimals$} × {:.decimals$} m", size.x, size.y, size.z)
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
    let grid = format!("Grid {}", cell(magnitude(&scene.camera)));
    let uvs = match study.mesh.uvs[scene.overlays.uv_set] {
        Some(_) => format!("UV set {}", scene.overlays.uv_set + 1),
        None => format!("No UVs in set {}", scene.overlays.uv_set + 1),
    };
    for (overlay, note) in [(Overlay::Ground, grid), (Overlay::Checker, uvs)] {
        if scene.overlays.has(overlay) && drawn.fault.is_none() {
            show_in_corner(layout, &mut corner, &note);
        }
    }
}

#[test]
fn a_size_has_three_digits_for_its_longest_side() {
    assert_eq!(size(Vec3::new(12.34, 0.0, 1.0)), "12.3 × 0.0 × 1.0 m");
}
