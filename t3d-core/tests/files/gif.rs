use std::time::Duration;

use gif::{DisposalMethod, Frame};
use t3d_core::{ErrorKind, Image, Rgb, Sprite};

use crate::write::{self, BLUE, RED, WHITE, patch};
use crate::{assert_refused, indices, pixels};

#[test]
fn frames_are_laid_over_each_other_and_disposed_of() {
    let bytes = write::gif(
        (3, 1),
        &[
            Frame { transparent: Some(3), ..patch(0, &[1, 1, 3]) },
            Frame { dispose: DisposalMethod::Previous, ..patch(1, &[2, 2]) },
            Frame {
                dispose: DisposalMethod::Background,
                transparent: Some(3),
                ..patch(0, &[3, 0])
            },
            patch(2, &[2, 2, 2]),
        ],
    );
    assert_eq!(indices(&bytes), [[1, 1, 3], [1, 2, 2], [1, 0, 3], [3, 3, 2]]);
    assert_eq!(Image::from_bytes(&bytes).unwrap().transparent_index(), Some(3));
}

#[test]
fn local_palettes_add_entries_and_leave_the_first_frame_alone() {
    let local = Frame { palette: Some(vec![255, 255, 255, 0, 0, 255]), ..patch(0, &[0, 1]) };
    let bytes = write::gif((3, 1), &[patch(0, &[0, 2, 1]), local]);
    assert_eq!(indices(&bytes), [[0, 2, 1], [4, 3, 1]]);
    assert_eq!(pixels(&bytes)[1], [WHITE, BLUE, RED]);
}

#[test]
fn more_than_256_colors_in_all_are_kept_as_true_color() {
    let ramp: Vec<u8> = (0..=255).collect();
    let palette = Some(ramp.iter().flat_map(|&level| [level, 9, 9]).collect());
    let bytes = write::gif((256, 1), &[patch(0, &[1; 256]), Frame { palette, ..patch(0, &ramp) }]);
    let image = Image::from_bytes(&bytes).unwrap();
    assert_eq!(
        (image.indices(0), image.indices(1), image.is_indexed()),
        (Some(&[1; 256][..]), None, false)
    );
    assert_eq!(pixels(&bytes)[1], ramp.iter().map(|&level| [level, 9, 9, 255]).collect::<Vec<_>>());
    let first_pixel = crate::drawn(&Sprite::from(&image), 0)[0];
    assert_eq!(image.palette()[first_pixel], Rgb::new(255, 0, 0));
}

#[test]
fn a_frame_with_no_delay_lasts_as_long_as_in_a_browser() {
    let image = Image::from_bytes(&write::gif(
        (1, 1),
        &[patch(0, &[1]), Frame { delay: 0, ..patch(0, &[2]) }],
    ))
    .unwrap();
    let milliseconds = |count| Some(Duration::from_millis(count));
    assert_eq!(
        [0, 1, 2].map(|frame| image.duration(frame)),
        [milliseconds(50), milliseconds(100), None]
    );
}

/// Two frames of 2x1, and the same without its trailer.
fn whole_and_open() -> (Vec<u8>, Vec<u8>) {
    let whole = write::gif((2, 1), &[patch(0, &[1, 2]), patch(1, &[3])]);
    let open = whole[..whole.len() - 1].to_vec();
    (whole, open)
}

#[test]
fn a_file_with_all_its_pixels_loads_however_it_ends() {
    let (whole, open) = whole_and_open();
    let endings: [&[u8]; 7] =
        [b"", b"\0\0\0", b"\x1A", b"\r\n", b"\0;", b"!\xFE\x20a cut comment", b"!\x77\x01?\0;junk"];
    for ending in endings {
        assert_eq!(indices(&[&open, ending].concat()), indices(&whole), "{ending:?}");
    }
    assert_eq!(indices(&open[..open.len() - 1]), indices(&whole));
}

#[test]
fn a_file_that_has_lost_a_frame_is_refused() {
    let (_, open) = whole_and_open();
    assert_refused(&[&open[..], b"!\xF9\x04\0\0\0\0\0"].concat(), ErrorKind::Format, "truncated");
    assert_refused(&[&open[..], b"?;"].concat(), ErrorKind::Format, "damaged");
}

#[test]
fn the_background_is_a_color_of_the_global_palette() {
    let on_blue = |palette: Vec<u8>, row: &[u8]| {
        let first = Frame { palette: Some(palette), ..patch(1, row) };
        let mut bytes = write::gif((row.len() as u16 + 1, 1), &[first]);
        bytes[11] = 3;
        let image = Image::from_bytes(&bytes).unwrap();
        (pixels(&bytes)[0][..2].to_vec(), image.is_indexed())
    };
    let ramp: Vec<u8> = (0..=255).collect();
    let grays: Vec<u8> = ramp.iter().flat_map(|&level| [255 - level; 3]).collect();
    assert_eq!(on_blue(vec![255; 6], &[0]), (vec![BLUE, WHITE], true));
    assert_eq!(on_blue(vec![255; 24], &[3]), (vec![BLUE, WHITE], true));
    assert_eq!(on_blue(grays.clone(), &ramp[..255]), (vec![BLUE, WHITE], true));
    assert_eq!(on_blue(grays, &ramp), (vec![BLUE, WHITE], false));
}
