//! Chains of bones, and the poses of clips.

use std::sync::Arc;

use werkbank_graph::Marking;
use werkbank_mesh::glam::{Affine3A, Quat, Vec3, Vec4};
use werkbank_mesh::{Clip, Interpolation, Mesh, Property, Skeleton, Track};
use werkbank_modelling::{Bones, Cylinder, Pose, Transform};

use crate::moving::{assert_moved, top_selected};
use crate::{attempt, cube, run};

fn limb() -> Mesh {
    run(Cylinder { top_radius: 0.1, bottom_radius: 0.1, rings: 15, ..Cylinder::default() }, ())
}

fn elbow() -> Bones {
    Bones { count: 2, bend: [0.0, 0.0, 90.0], softness: 0.0, ..Bones::default() }
}

fn skeleton(mesh: &Mesh) -> &Skeleton {
    &mesh.skin.as_ref().unwrap().skeleton
}

/// An exported mesh is shown under these matrices while no clip plays.
#[track_caller]
fn assert_rests(mesh: &Mesh) {
    let pose = skeleton(mesh).pose(None, 0.0);
    assert!(pose.iter().all(|it| it.abs_diff_eq(Affine3A::IDENTITY, 1e-5)), "{pose:?}");
}

fn with_clips(mut mesh: Mesh, clips: Vec<(&str, Track)>) -> Mesh {
    let clips = clips.into_iter().map(|(name, it)| Clip { name: name.into(), tracks: vec![it] });
    Arc::make_mut(&mut mesh.skin.as_mut().unwrap().skeleton).clips = clips.collect();
    mesh
}

fn track(property: Property, interpolation: Interpolation, values: &[Vec4]) -> Track {
    Track { joint: 1, property, interpolation, times: vec![1.0, 3.0], values: values.into() }
}

fn at(clip: &str, seconds: f32) -> Pose {
    Pose { clip: clip.into(), seconds, repeat: false, ..Pose::default() }
}

#[test]
fn a_hard_joint_turns_what_lies_beyond_it() {
    let bent = run(elbow(), limb());
    assert_moved(
        &limb(),
        &bent,
        1e-5,
        |it| if it.y > 0.0 { Vec3::new(-it.y, it.x, it.z) } else { it },
    );
    assert_rests(&bent);
}

#[test]
fn the_last_bone_turns_by_the_whole_bend_on_any_line() {
    let mut random = fastrand::Rng::with_seed(8);
    for _ in 0..50 {
        let mut vector = || Vec3::from([(); 3].map(|()| random.f32() * 2.0 - 1.0));
        let (from, to, bend) = (vector(), vector(), vector() * 100.0);
        let (count, softness) = (random.i32(2..9), random.f32());
        let (from, to, bend) = (from.into(), to.into(), bend.into());
        let bones = Bones { from, to, count, bend, softness, ..Bones::default() };
        let bent = run(bones.clone(), limb());
        assert_rests(&bent);
        for weights in bent.skin.as_ref().unwrap().weights.iter() {
            assert!((weights.shares.iter().sum::<f32>() - 1.0).abs() < 1e-6);
            assert!(weights.shares.is_sorted_by(|a, b| a >= b));
        }
        let swinging = run(Bones { swing: 2.0, ..bones }, limb());
        assert_eq!(swinging.positions()[..], limb().positions()[..]);
        let tip = *skeleton(&swinging).pose(Some(0), 0.5).last().unwrap();
        let turn = Quat::from_scaled_axis(bend.map(f32::to_radians).into());
        assert!(tip.matrix3.abs_diff_eq(Affine3A::from_quat(turn).matrix3, 1e-4));
        let posed = run(at("swing", 0.5), swinging);
        assert!(
            posed
                .positions()
                .iter()
                .zip(bent.positions().iter())
                .all(|(a, b)| a.abs_diff_eq(*b, 1e-4))
        );
    }
}

#[test]
fn a_second_chain_leaves_the_other_vertices_their_bones() {
    let first = top_selected(run(Bones { bend: [0.0; 3], ..Bones::default() }, limb()));
    let both = run(Bones { on: Marking::SELECTED, ..elbow() }, first.clone());
    assert_eq!(&*skeleton(&both).joints[5].name, "Bone 6");
    assert_eq!(skeleton(&both).joints[5].parent, Some(4));
    let [old, new] = [&first, &both].map(|it| &it.skin.as_ref().unwrap().weights);
    for (vertex, position) in first.positions().iter().enumerate() {
        let expected = if position.y > 0.0 { [5, 0, 0, 0] } else { old[vertex].joints };
        assert_eq!(new[vertex].joints, expected);
    }
}

#[test]
fn keys_are_stepped_linear_or_cubic() {
    let (from, to) = (Vec4::X, Vec4::X * 27.0);
    let step = track(Property::Translation, Interpolation::Step, &[from, to]);
    assert_eq!([0.0, 2.9, 3.0, 9.0].map(|it| step.value_at(it).x), [1.0, 1.0, 27.0, 27.0]);
    let line = track(Property::Scale, Interpolation::Linear, &[from, to]);
    assert_eq!(line.value_at(1.5).x, 7.5);
    // These are the values and slopes of t³.
    let cube = [Vec4::NAN, from, Vec4::X * 3.0, Vec4::X * 27.0, to, Vec4::NAN];
    let curve = track(Property::Translation, Interpolation::Cubic, &cube);
    assert_eq!([1.5, 2.0, 4.0].map(|it| curve.value_at(it).x), [3.375, 8.0, 27.0]);

    let far_side = -Vec4::from(Quat::from_rotation_z(2.0));
    let arc = track(Property::Rotation, Interpolation::Linear, &[Vec4::W, far_side]);
    assert!(arc.value_at(1.5).abs_diff_eq(Quat::from_rotation_z(0.5).into(), 1e-5));
}

#[test]
fn a_posed_mesh_rests_in_its_pose_and_plays_its_clips_as_before() {
    let turns = [Vec4::W, Quat::from_rotation_x(1.0).into()];
    let clips = vec![
        ("wave", track(Property::Rotation, Interpolation::Linear, &turns)),
        ("grow", track(Property::Scale, Interpolation::Linear, &[Vec4::ONE, Vec4::splat(2.0)])),
    ];
    let rigged = with_clips(run(Bones { swing: 1.0, ..elbow() }, limb()), clips);
    let rigged = run(Transform { scale: [-2.0, 1.0, 3.0], ..Transform::default() }, rigged);
    let waving = run(at("wave", 2.0), rigged.clone());
    assert_rests(&waving);
    for clip in ["wave", "2"] {
        let [direct, again] = [&rigged, &waving].map(|it| run(at(clip, 2.5), it.clone()));
        let mut pairs = direct.positions().iter().zip(again.positions().iter());
        assert!(pairs.all(|(a, b)| a.abs_diff_eq(*b, 1e-5)));
    }
    let error = attempt(at("walk", 0.0), rigged).unwrap_err();
    assert_eq!(error.to_string(), "there is no clip `walk`; the mesh has `wave`, `grow`");
    assert!(attempt(Pose::default(), cube()).unwrap_err().to_string().contains("has no bones"));
}

#[test]
fn given_normals_stay_upright_on_a_stretched_face() {
    let stretch = track(Property::Scale, Interpolation::Step, &[Vec4::new(2.0, 1.0, 1.0, 0.0); 2]);
    let rigged = with_clips(run(Bones { swing: 1.0, ..elbow() }, cube()), vec![("", stretch)]);
    let posed = run(Pose::default(), rigged.with_normals(vec![Vec3::new(1.0, 1.0, 0.0); 24]));
    for (normal, &vertex) in
        posed.given_normals().unwrap().iter().zip(posed.topology().polygons().items())
    {
        let slope = if posed.positions()[vertex].y > 0.0 { 2.0 } else { 1.0 };
        assert!(normal.abs_diff_eq(Vec3::new(1.0, slope, 0.0).normalize(), 1e-6));
    }
}

#[test]
fn a_clip_repeats_in_both_directions() {
    let swinging = run(Bones { swing: 2.0, ..Bones::default() }, limb());
    let pose = |seconds| run(Pose { seconds, ..Pose::default() }, swinging.clone());
    for seconds in [-1.75, 4.25] {
        assert_eq!(pose(seconds).positions()[..], pose(0.25).positions()[..]);
    }
}
