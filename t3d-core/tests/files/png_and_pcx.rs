use png::{BitDepth, ColorType};
use t3d_core::{ErrorKind, Image};

use crate::write::{self, BLACK, BLUE, FOUR_COLORS, GREEN, RED, WHITE};
use crate::{assert_refused, indices, pixels};

#[test]
fn an_indexed_png_keeps_its_indices_and_transparent_index() {
    let bytes = write::png(
        (3, 2),
        (ColorType::Indexed, BitDepth::Two),
        &[255, 9, 0],
        &[0b0001_1000, 0b1110_0100],
    );
    assert_eq!(indices(&bytes), [[0, 1, 2, 3, 2, 1]]);
    assert_eq!(pixels(&bytes)[0][..4], [BLACK, [255, 0, 0, 9], [0, 255, 0, 0], BLUE]);
    assert_eq!(Image::from_bytes(&bytes).unwrap().transparent_index(), Some(2));
}

#[test]
fn every_other_kind_of_png_becomes_rgba() {
    let read =
        |format, key: &[u8], data: &[u8]| pixels(&write::png((2, 1), format, key, data)).remove(0);
    assert_eq!(read((ColorType::Grayscale, BitDepth::One), &[], &[0x40]), [BLACK, WHITE]);
    assert_eq!(
        read((ColorType::Grayscale, BitDepth::Eight), &[0, 7], &[7, 255]),
        [[7, 7, 7, 0], WHITE]
    );
    assert_eq!(
        read((ColorType::Grayscale, BitDepth::Sixteen), &[], &[9, 9, 0, 0]),
        [[9, 9, 9, 255], BLACK]
    );
    assert_eq!(
        read((ColorType::GrayscaleAlpha, BitDepth::Eight), &[], &[1, 2, 0, 255]),
        [[1, 1, 1, 2], BLACK]
    );
    let rgb = [255, 0, 0, 0, 255, 0];
    assert_eq!(
        read((ColorType::Rgb, BitDepth::Eight), &[0, 255, 0, 0, 0, 0], &rgb),
        [[255, 0, 0, 0], GREEN]
    );
    let deep = [RED, GREEN].as_flattened().iter().flat_map(|&level| [level; 2]).collect::<Vec<_>>();
    assert_eq!(read((ColorType::Rgba, BitDepth::Sixteen), &[], &deep), [RED, GREEN]);
}

#[test]
fn a_png_with_a_wrong_checksum_is_refused() {
    let mut bytes = write::rgba_png(1, &[RED]);
    bytes[19] = 2;
    assert_refused(&bytes, ErrorKind::Format, "CRC");
}

#[test]
fn pcx_reads_runs_padding_and_planes() {
    assert_eq!(
        indices(&write::pcx((3, 2), 8, 1, &[], &[0xC3, 2, 0, 1, 0xC1, 200, 3, 0])),
        [[2, 2, 2, 1, 200, 3]]
    );
    assert_eq!(pixels(&write::pcx((1, 1), 8, 3, &[], &[1, 0, 2, 0, 3, 0])), [[[1, 2, 3, 255]]]);
    let planes = write::pcx((3, 1), 1, 2, &FOUR_COLORS, &[0b1010_0000, 0, 0b0110_0000, 0]);
    assert_eq!(pixels(&planes), [[RED, GREEN, BLUE]]);
}

#[test]
fn a_small_pcx_palette_comes_from_the_header_unless_that_is_blank() {
    assert_eq!(pixels(&write::pcx((2, 1), 1, 1, &FOUR_COLORS, &[0x80, 0])), [[RED, BLACK]]);
    assert_eq!(pixels(&write::pcx((2, 1), 1, 1, &[], &[0x80, 0])), [[WHITE, BLACK]]);
    assert_eq!(
        pixels(&write::pcx((2, 1), 4, 1, &[], &[0x6E, 0])),
        [[[170, 85, 0, 255], [255, 255, 85, 255]]]
    );
}

#[test]
fn missing_pcx_pixels_are_not_taken_from_the_palette() {
    assert_refused(&write::pcx((4, 2), 8, 1, &[], &[0xC4, 1]), ErrorKind::Format, "truncated");
}

#[test]
fn a_png_with_all_its_pixels_loads_however_it_ends() {
    let whole = write::rgba_png(2, &[RED, GREEN, BLUE, WHITE]);
    let open = &whole[..whole.len() - 12];
    let endings: [&[u8]; 4] = [b"", b"\0\0\0\0IEND", b"\0\0\0\0IEND\0\0\0\0", b"\0\0\0\x20tEXtcut"];
    for ending in endings {
        assert_eq!(pixels(&[open, ending].concat()), pixels(&whole), "{ending:?}");
    }
    // Without the chunk's checksum, and without the stream's too.
    for lost in [4, 8] {
        assert_eq!(pixels(&open[..open.len() - lost]), pixels(&whole), "{lost}");
    }
    let mut changed = open.to_vec();
    *changed.last_mut().unwrap() ^= 1;
    assert_refused(&changed, ErrorKind::Format, "CRC");
}

#[test]
fn a_pcx_palette_is_found_without_its_marker_or_before_padding() {
    // The last pixel may look like the marker, and the last row may lack its padding.
    for data in [&[0xC3, 2, 0, 1, 2, 3, 0][..], &[0xC3, 2, 0, 1, 2, 3], &[0xC3, 2, 0, 1, 2, 12]] {
        let whole = write::pcx((3, 2), 8, 1, &[], data);
        let (body, palette) = (&whole[..whole.len() - 769], &whole[whole.len() - 768..]);
        for variant in [
            [body, palette].concat(),
            [body, &[0x0A], palette].concat(),
            [&whole[..], &[0x1A; 100]].concat(),
        ] {
            assert_eq!(Image::from_bytes(&variant).unwrap(), Image::from_bytes(&whole).unwrap());
        }
    }
}
