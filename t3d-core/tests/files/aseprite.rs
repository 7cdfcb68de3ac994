use t3d_core::{Bob, ErrorKind, Image, Sheet};

use crate::write::aseprite::*;
use crate::write::{BLUE, CLEAR, GREEN, RED, WHITE, dwords};
use crate::{assert_refused, indices, pixels};

fn plain_layer() -> Vec<u8> {
    layer(VISIBLE, IMAGE_LAYER, 0)
}

/// Three indexed frames of 100, 50 and 25 ms, with a tag of each kind.
pub(crate) fn animation() -> Vec<u8> {
    let tags = tags(&[
        ("forward", 0, 1, 0, 0),
        ("reverse", 0, 2, 1, 0),
        ("bounce", 0, 2, 2, 0),
        ("rebound", 0, 2, 3, 2),
        ("twice", 1, 9, 0, 2),
        ("deleted", 3, 9, 0, 0),
    ]);
    let first = vec![palette(), plain_layer(), tags, Cel::on(0).pixels((1, 1), &[1])];
    file(
        (2, 1),
        8,
        &[
            (100, first),
            (50, vec![Cel::on(0).pixels((2, 1), &[2, 3])]),
            (25, vec![Cel { x: 1, ..Cel::on(0) }.link(0)]),
        ],
    )
}

pub(crate) fn tile_map() -> Vec<u8> {
    let tiles = Cel::on(0).tiles(&[1, 1 | 1 << 31, 1 | 1 << 30, 1 | 1 << 29, 0]);
    file(
        (10, 2),
        8,
        &[(
            1,
            vec![
                palette(),
                tileset(&[0, 0, 0, 0, 1, 2, 3, 0]),
                layer(VISIBLE, TILE_LAYER, 0),
                tiles,
            ],
        )],
    )
}

/// White under red at a quarter, then white multiplied by green, then nothing.
pub(crate) fn blended() -> Vec<u8> {
    let chunks = vec![
        plain_layer(),
        blended_layer(VISIBLE, IMAGE_LAYER, 0, 0, 128),
        blended_layer(VISIBLE, IMAGE_LAYER, 0, 1, 255),
        Cel { x: -1, ..Cel::on(0) }.pixels((3, 1), [BLUE, WHITE, WHITE].as_flattened()),
        Cel { opacity: 128, ..Cel::on(1) }.pixels((1, 1), &RED),
        Cel { x: 1, ..Cel::on(2) }.pixels((1, 2), [GREEN, RED].as_flattened()),
    ];
    file((3, 1), 32, &[(1, chunks)])
}

#[test]
fn a_linked_cel_shows_the_pixels_of_another_frame() {
    assert_eq!(indices(&animation()), [[1, 0], [2, 3], [0, 1]]);
}

#[test]
fn tags_become_timed_animations() {
    let sheet: Sheet = Image::from_bytes(&animation()).unwrap().to_sheet(40);
    let played: Vec<_> = sheet
        .animations()
        .map(|(name, tag)| {
            (
                name,
                tag.frames().map(|(frame, ticks)| (frame, ticks.unwrap())).collect(),
                tag.is_one_shot(),
            )
        })
        .collect();
    let (a, b, c) = ((0, 4), (1, 2), (2, 1));
    assert_eq!(
        played,
        [
            ("forward", vec![a, b], false),
            ("reverse", vec![c, b, a], false),
            ("bounce", vec![a, b, c, b], false),
            ("rebound", vec![c, b, a, b, c], true),
            ("twice", vec![b, c, b, c], true),
        ]
    );
}

#[test]
fn a_bob_plays_at_the_pace_of_its_file() {
    let mut bob = Bob::from(&Image::from_bytes(&animation()).unwrap());
    let mut shown = Vec::new();
    for _ in 0..12 {
        shown.push(bob.frame());
        bob.animate();
    }
    assert_eq!(shown, [0, 0, 0, 0, 0, 0, 1, 1, 1, 2, 2, 0]);
}

#[test]
fn hidden_and_reference_layers_and_those_in_hidden_groups_are_left_out() {
    let mut chunks = vec![
        palette(),
        layer(0, GROUP, 0),
        layer(VISIBLE, GROUP, 1),
        layer(VISIBLE, IMAGE_LAYER, 2),
    ];
    chunks.extend([
        plain_layer(),
        layer(0, IMAGE_LAYER, 0),
        layer(VISIBLE | REFERENCE, IMAGE_LAYER, 0),
    ]);
    chunks.extend((2..6).map(|n| Cel { x: n as i16 - 2, ..Cel::on(n) }.pixels((1, 1), &[1])));
    assert_eq!(indices(&file((4, 1), 8, &[(1, chunks)])), [[0, 1, 0, 0]]);
}

#[test]
fn a_z_index_moves_a_cel_above_later_layers() {
    let cels =
        [Cel { z: 1, ..Cel::on(0) }.pixels((2, 1), &[1, 0]), Cel::on(1).pixels((2, 1), &[2, 2])];
    let chunks = [&[palette(), plain_layer(), plain_layer()][..], &cels].concat();
    assert_eq!(indices(&file((2, 1), 8, &[(1, chunks)])), [[1, 2]]);
}

#[test]
fn a_background_layer_makes_the_transparent_index_opaque() {
    let chunks = vec![
        palette(),
        layer(VISIBLE | BACKGROUND, IMAGE_LAYER, 0),
        Cel::on(0).pixels((1, 1), &[0]),
    ];
    assert_eq!(
        Image::from_bytes(&file((1, 1), 8, &[(1, chunks)])).unwrap().transparent_index(),
        None
    );
    assert_eq!(Image::from_bytes(&animation()).unwrap().transparent_index(), Some(0));
}

#[test]
fn layers_mix_by_opacity_and_blend_mode() {
    assert_eq!(pixels(&blended()), [[[255, 191, 191, 255], GREEN, CLEAR]]);
}

#[test]
fn grayscale_keeps_its_alpha() {
    let chunks = vec![plain_layer(), Cel::on(0).pixels((1, 1), &[70, 200])];
    assert_eq!(pixels(&file((1, 1), 16, &[(1, chunks)])), [[[70, 70, 70, 200]]]);
}

#[test]
fn tile_layers_are_laid_out_with_their_flips() {
    assert_eq!(
        indices(&tile_map()),
        [[1, 2, 2, 1, 3, 0, 1, 3, 0, 0, 3, 0, 0, 3, 1, 2, 2, 0, 0, 0]]
    );
}

#[test]
fn a_later_frame_may_change_the_palette() {
    let first = vec![palette(), plain_layer(), Cel::on(0).pixels((1, 1), &[1])];
    let bytes =
        file((1, 1), 8, &[(1, first), (1, vec![palette_change(1, &[255; 3]), Cel::on(0).link(0)])]);
    assert_eq!(pixels(&bytes), [[RED], [WHITE]]);
}

#[test]
fn chunks_that_do_not_affect_the_picture_cannot_spoil_it() {
    // The parser panics on this user data, and refuses this palette.
    let unused = [chunk(0x2020, &[&dwords(&[4, 0, 0])]), palette_change(0, &[7; 900])];
    let chunks = [&unused[..], &[plain_layer(), Cel::on(0).pixels((1, 1), &RED)]].concat();
    assert_eq!(pixels(&file((1, 1), 32, &[(1, chunks)])), [[RED]]);
}

#[test]
fn bad_files_say_what_is_wrong() {
    let with = |chunk| file((1, 1), 32, &[(1, vec![plain_layer(), chunk])]);
    assert_refused(&with(Cel::on(1).pixels((1, 1), &RED)), ErrorKind::Format, "a cel has no layer");
    assert_refused(&with(Cel::on(0).link(0)), ErrorKind::Format, "another link");
    assert_refused(&with(Cel::on(0).link(7)), ErrorKind::Format, "a missing one");
    assert_refused(
        &with(Cel::on(0).pixels((1, 1), &[0; 8])),
        ErrorKind::Format,
        "compressed pixels",
    );
    assert_refused(&with(Cel::on(0).pixels((2, 1), &RED)), ErrorKind::Format, "compressed pixels");
    assert_refused(&with(Cel::on(0).pixels((65535, 65535), &RED)), ErrorKind::TooLarge, "256 MiB");
    assert_refused(&with(tags(&[("long", 0, 0, 0, 65535); 17])), ErrorKind::TooLarge, "tags");
}

const MULTIPLY: u16 = 1;

/// One pixel of `front` on a layer with this mode and opacity, over `back`.
fn blend(back: [u8; 4], front: [u8; 4], mode: u16, opacity: u16) -> [u8; 4] {
    let chunks = vec![
        plain_layer(),
        blended_layer(VISIBLE, IMAGE_LAYER, 0, mode, opacity),
        Cel::on(0).pixels((1, 1), &back),
        Cel::on(1).pixels((1, 1), &front),
    ];
    pixels(&file((1, 1), 32, &[(1, chunks)]))[0][0]
}

#[test]
fn multiply_over_a_translucent_pixel_is_as_in_aseprite() {
    assert_eq!(blend([40, 40, 40, 160], WHITE, MULTIPLY, 255), [70, 70, 70, 255]);
}

#[test]
fn every_mode_follows_aseprites_rule_over_translucent_pixels() {
    let mut rng = t3d_core::Rng::new(5);
    let lerp = |from: u8, to: u8, amount: f64| {
        f64::from(from) + (f64::from(to) - f64::from(from)) * amount
    };
    for mode in (1..=18).flat_map(|mode| [mode; 20]) {
        let [back, front] = [(); 2].map(|()| (rng.next_u64() as u32).to_le_bytes());
        let opacity: u16 = rng.range(64..256);
        let solid = |[r, g, b, _]: [u8; 4]| [r, g, b, 255];
        let [r, g, b, _] = blend(solid(back), solid(front), mode, 255);
        let normal = blend(back, front, 0, opacity);
        let mixed = blend(back, [r, g, b, front[3]], 0, opacity);
        let back_alpha = f64::from(back[3]) / 255.0;
        let overlap = back_alpha * f64::from(front[3]) * f64::from(opacity) / 255.0 / 255.0;

        let found = blend(back, front, mode, opacity);
        for c in 0..4 {
            let first = lerp(normal[c], mixed[c], back_alpha).round() as u8;
            let error = f64::from(found[c]) - lerp(first, mixed[c], overlap);
            assert!(error.abs() < 1.5, "mode {mode}: {front:?} over {back:?} gave {found:?}");
        }
    }
}

/// White, under a group in which blue hides red.
fn grouped(mode: u16, opacity: u16, top_z: i16) -> Vec<u8> {
    let chunks = vec![
        plain_layer(),
        blended_layer(VISIBLE, GROUP, 0, mode, opacity),
        layer(VISIBLE, IMAGE_LAYER, 1),
        layer(VISIBLE, IMAGE_LAYER, 1),
        Cel::on(0).pixels((3, 1), [WHITE, GREEN, WHITE].as_flattened()),
        Cel::on(2).pixels((2, 1), [RED, RED].as_flattened()),
        Cel { z: top_z, ..Cel::on(3) }.pixels((1, 1), &BLUE),
    ];
    file((3, 1), 32, &[(1, chunks)])
}

#[test]
fn a_group_is_flattened_before_its_opacity_and_mode_apply() {
    let composed = |mode, opacity| pixels(&composing_groups(grouped(mode, opacity, 0))).remove(0);
    assert_eq!(composed(0, 128), [[127, 127, 255, 255], [128, 127, 0, 255], WHITE]);
    assert_eq!(composed(MULTIPLY, 255), [BLUE, [0, 0, 0, 255], WHITE]);
}

#[test]
fn a_z_index_stays_inside_a_composed_group() {
    assert_eq!(pixels(&composing_groups(grouped(0, 255, -9))), [[RED, RED, WHITE]]);
    assert_eq!(pixels(&composing_groups(grouped(0, 255, 9))), [[BLUE, RED, WHITE]]);
}

#[test]
fn groups_in_older_files_have_no_opacity_or_mode() {
    assert_eq!(pixels(&grouped(MULTIPLY, 0, 0)), [[BLUE, RED, WHITE]]);
}

#[test]
fn nested_groups_multiply_their_opacity_and_leave_nothing_for_the_next_frame() {
    let first = vec![
        blended_layer(VISIBLE, GROUP, 0, 0, 128),
        blended_layer(VISIBLE, GROUP, 1, 0, 128),
        blended_layer(VISIBLE, IMAGE_LAYER, 2, MULTIPLY, 255),
        Cel::on(2).pixels((2, 1), [RED, RED].as_flattened()),
    ];
    let second = vec![Cel::on(2).pixels((2, 1), [CLEAR, BLUE].as_flattened())];
    let bytes = composing_groups(file((2, 1), 32, &[(1, first), (1, second)]));
    assert_eq!(pixels(&bytes), [[[255, 0, 0, 64]; 2], [CLEAR, [0, 0, 255, 64]]]);
}
