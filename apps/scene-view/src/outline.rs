//! The line around what is selected, which is found in a picture of that alone.

use werkbank_graph::{Context, Failure};
use werkbank_scene::{
    Blend, Body, Coat, Content, Eye, Finaliser, Heights, Model, Node, Pass, Placed, Scene, Shading,
    Tree,
};
use werkbank_space::Grain;

use crate::survey::Survey;

const ORANGE: [u8; 3] = [0xff, 0xa8, 0x3d];
/// In the units of the GUI.
const WIDTH: f32 = 2.0;

/// Whether it shows the faces of its mesh.
fn has_silhouette(coat: &Coat) -> bool {
    let is_marched = coat.pass.program().is_some_and(|it| it.writes_depth || it.has_own_stages);
    matches!(coat.body, Body::Cluster(..))
        && matches!(coat.pass.finaliser, Finaliser::Polygons)
        && !is_marched
}

/// Whether it has no silhouette, so that its box has to stand for it.
pub(crate) fn needs_box(placed: &Placed) -> bool {
    !placed.model.coats.iter().any(has_silhouette)
}

fn blank(coat: &Coat) -> Coat {
    let (has_holes, displacement) =
        (coat.pass.states.blend == Blend::Cutout, coat.pass.displacement);
    let blend = if has_holes { Blend::Cutout } else { Blend::Opaque };
    let pass = Pass {
        shading: Shading::Unlit,
        displacement,
        heights: coat.heights.clone().map(Box::new).map_or(Heights::Drawn, Heights::Of),
        distances: coat.pass.distances,
        ..Pass::new(blend)
    };
    let maps = coat.maps.as_ref().filter(|_| has_holes);
    Coat::new((coat.body.clone(), coat.body_key, coat.bounds), pass, (maps, coat.tiling))
}

/// A scene that is opaque just where these eyes see the selected models, if there are any.
pub(crate) fn silhouettes(
    survey: &Survey,
    eyes: &[Eye],
    context: &Context,
) -> Result<Option<Scene>, Failure> {
    let mut trees = Vec::new();
    for placed in
        survey.stage.placed.iter().filter(|it| survey.selection.has(it.visit) && !needs_box(it))
    {
        let model = Model::new(
            placed.model.coats.iter().filter(|it| has_silhouette(it)).map(blank).collect(),
        );
        let inner = Node { matrix: placed.inner, ..Node::holding(Content::Model(model.into())) };
        let outer = Node::group([Tree::new(inner, context)?]);
        trees.push(Tree::new(
            Node { matrix: placed.outer, copies: placed.copies.clone(), ..outer },
            context,
        )?);
    }
    if trees.is_empty() {
        return Ok(None);
    }
    for eye in eyes {
        trees.push(Tree::new(
            Node { matrix: eye.place, ..Node::holding(Content::Camera(eye.camera)) },
            context,
        )?);
    }
    Scene::new(Node::group(trees), context).map(Some)
}

/// Lays a line over `pixels` just outside of where `mask` is opaque.
pub(crate) fn paint(pixels: &mut [u8], mask: &[u8], grain: Grain) {
    let (width, reach) = (grain.size[0] as usize, (WIDTH * grain.scale).round().max(1.0) as usize);
    let covers = Vec::from_iter(mask.as_chunks::<4>().0.iter().map(|it| it[3]));
    let rows =
        Vec::from_iter(covers.chunks(width).map(|row| row.iter().any(|&it| it > 0).then_some(row)));
    let slant = reach * 3 / 4;
    let around = [(reach, 0), (slant, slant), (0, reach)];
    for (y, line) in pixels.as_chunks_mut::<4>().0.chunks_mut(width).enumerate() {
        let mut near = Vec::new();
        for (across, down) in around {
            for row in
                [y.wrapping_sub(down), y + down].into_iter().filter_map(|it| *rows.get(it)?)
            {
                near.resize(width, 0);
                let across = across.min(width);
                std::iter::zip(&mut near[across..], row)
                    .for_each(|(it, &cover)| *it = cover.max(*it));
                std::iter::zip(&mut near, &row[across..])
                    .for_each(|(it, &cover)| *it = cover.max(*it));
            }
        }
        for ((pixel, near), &own) in line.iter_mut().zip(near).zip(&covers[y * width..]) {
            if near > own {
                let ink = u32::from(near - own);
                let rest = u32::from(pixel[3]) * (255 - ink) / 255;
                let mix = |at: usize| {
                    ((u32::from(ORANGE[at]) * ink + u32::from(pixel[at]) * rest) / (ink + rest))
                        as u8
                };
                *pixel = [mix(0), mix(1), mix(2), (ink + rest) as u8];
            }
        }
    }
}

#[test]
fn the_line_lies_just_outside_of_the_mask() {
    let grain = Grain { size: [9, 9], scale: 1.0, haste: werkbank_space::Haste::Fine };
    let is_inside = |at: usize| (3..6).contains(&(at % 9)) && (3..6).contains(&(at / 9));
    let mask =
        Vec::from_iter((0..81).flat_map(|at| [0, 0, 0, if is_inside(at) { 255 } else { 0 }]));
    let mut pixels = [0, 0, 0, 255].repeat(81);
    paint(&mut pixels, &mask, grain);
    let red = |x: usize, y: usize| pixels[4 * (9 * y + x)] / 255;
    assert_eq!(Vec::from_iter((0..9).map(|x| red(x, 4))), [0, 1, 1, 0, 0, 0, 1, 1, 0]);
    assert_eq!(Vec::from_iter((0..9).map(|y| red(4, y))), [0, 1, 1, 0, 0, 0, 1, 1, 0]);
}
