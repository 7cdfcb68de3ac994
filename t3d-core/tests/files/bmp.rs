use t3d_core::ErrorKind;

use crate::write::{BLACK, BLUE, Bmp, GREEN, RED, WHITE, dwords, words};
use crate::{assert_refused, indices, pixels};

#[test]
fn every_header_version_gives_the_same_indices() {
    for header_length in [12, 16, 40, 52, 56, 64, 108, 124] {
        let bytes = Bmp { header_length, ..Bmp::new((3, 2), 8, &[1, 2, 3, 9, 0, 1, 2, 9]) }.bytes();
        assert_eq!(indices(&bytes), [[0, 1, 2, 1, 2, 3]], "header of {header_length}");
        assert_eq!(pixels(&bytes)[0][3..], [RED, GREEN, BLUE], "header of {header_length}");
    }
}

#[test]
fn a_negative_height_puts_the_top_row_first() {
    assert_eq!(indices(&Bmp::new((1, -2), 8, &[1, 0, 0, 0, 2]).bytes()), [[1, 2]]);
}

#[test]
fn packed_indices_are_spread_out() {
    assert_eq!(
        indices(&Bmp::new((9, 1), 1, &[0b1010_0001, 0x80]).bytes()),
        [[1, 0, 1, 0, 0, 0, 0, 1, 1]]
    );
    assert_eq!(indices(&Bmp::new((5, 1), 2, &[0b1110_0100, 0x80]).bytes()), [[3, 2, 1, 0, 2]]);
    assert_eq!(indices(&Bmp::new((3, 1), 4, &[0x31, 0x20]).bytes()), [[3, 1, 2]]);
}

#[test]
fn an_index_past_the_palette_is_kept_and_shows_black() {
    let bytes = Bmp::new((1, 1), 8, &[200]).bytes();
    assert_eq!((indices(&bytes), pixels(&bytes)), (vec![vec![200]], vec![vec![BLACK]]));
}

#[test]
fn sixteen_bits_are_555_unless_masks_say_otherwise() {
    assert_eq!(pixels(&Bmp::new((2, 1), 16, &words(&[0x03E0, 0x7FFF])).bytes()), [[GREEN, WHITE]]);
    let data = words(&[0x07E0, 0xF800]);
    let masked =
        Bmp { compression: 3, masks: &[0xF800, 0x07E0, 0x1F], ..Bmp::new((2, 1), 16, &data) };
    assert_eq!(pixels(&masked.bytes()), [[GREEN, RED]]);
}

#[test]
fn the_fourth_byte_is_alpha_only_under_a_mask_that_is_used() {
    let with_mask = |data: &[u8]| {
        let masks = &[0xFF_0000, 0xFF00, 0xFF, 0xFF00_0000];
        pixels(
            &Bmp { header_length: 124, compression: 3, masks, ..Bmp::new((2, 1), 32, data) }
                .bytes(),
        )
    };
    let half_and_none = dwords(&[0x80FF_0000, 0xFF]);
    assert_eq!(pixels(&Bmp::new((2, 1), 32, &half_and_none).bytes()), [[RED, BLUE]]);
    assert_eq!(with_mask(&half_and_none), [[[255, 0, 0, 128], [0, 0, 255, 0]]]);
    assert_eq!(with_mask(&dwords(&[0xFF_0000, 0xFF])), [[RED, BLUE]]);
}

#[test]
fn run_lengths_repeat_copy_and_skip() {
    let eight = [1, 3, 0, 3, 1, 2, 3, 0, 0, 0, 0, 2, 2, 1, 1, 2, 0, 1];
    let bytes = Bmp { compression: 1, ..Bmp::new((4, 3), 8, &eight) }.bytes();
    assert_eq!(indices(&bytes), [[0, 0, 2, 0, 0, 0, 0, 0, 3, 1, 2, 3]]);

    let four = [3, 0x12, 0, 3, 0x32, 0x10, 0, 1];
    assert_eq!(
        indices(&Bmp { compression: 2, ..Bmp::new((6, 1), 4, &four) }.bytes()),
        [[1, 2, 1, 3, 2, 1]]
    );
}

#[test]
fn bad_files_say_what_is_wrong() {
    let run_length = |data: &[u8]| Bmp { compression: 1, ..Bmp::new((4, 2), 8, data) }.bytes();
    assert_refused(&run_length(&[9, 1]), ErrorKind::Format, "passes the end of row 0");
    assert_refused(&run_length(&[4, 1, 0, 0]), ErrorKind::Format, "truncated");
    assert_refused(&Bmp::new((0, 1), 8, &[]).bytes(), ErrorKind::Format, "no pixels");
    assert_refused(&Bmp::new((1, 1), 64, &[0; 8]).bytes(), ErrorKind::Unsupported, "64 bits");
    let jpeg = Bmp { compression: 4, ..Bmp::new((1, 1), 0, &[]) };
    assert_refused(&jpeg.bytes(), ErrorKind::Unsupported, "compression 4");
}
