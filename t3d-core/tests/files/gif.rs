use std::time::Duration;

use gif::{DisposalMethod, Frame};
use t3d_core::{Image, Rgb, Sprite};

use crate::write::{self, BLUE, RED, WHITE, patch};
use crate::{indices, pixels};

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
