//! The tiny font's glyphs are 8 pixels wide at this size, and a pixel is 10 units.

use t3d_core::{ErrorKind, Font, FontOptions, TextOptions};

use crate::truetype::{tiny_with, words};

const OPTIONS: FontOptions = FontOptions::new().size(8).kerning(true);
const X_ADVANCE: i16 = 4;

/// Each pair is two glyph numbers and their kerning.
fn kern(pairs: &[[i16; 3]]) -> (&'static [u8; 4], Vec<u8>) {
    let count = pairs.len() as i16;
    (b"kern", words([0, 1, 0, 14 + 6 * count, 1, count, 0, 0, 0].into_iter().chain(pairs.concat())))
}

/// A `kern` feature with these lookups, each a list of subtables.
fn gpos(lookups: &[&[Vec<i16>]]) -> (&'static [u8; 4], Vec<u8>) {
    /// `head`, a count, an offset for each part, and then the parts.
    fn list(head: &[i16], parts: &[Vec<i16>]) -> Vec<i16> {
        let mut list = [head, &[parts.len() as i16]].concat();
        let mut start = list.len() + parts.len();
        for part in parts {
            list.push(2 * start as i16);
            start += part.len();
        }
        [list, parts.concat()].concat()
    }
    let count = lookups.len() as i16;
    let features: Vec<_> = [1, 0x6B65, 0x726E, 8, 0, count].into_iter().chain(0..count).collect();
    let lookups: Vec<_> = lookups.iter().map(|subtables| list(&[2, 0], subtables)).collect();
    let head = vec![1, 0, 10, 12, 12 + 2 * features.len() as i16, 0];
    (b"GPOS", words([head, features, list(&[], &lookups)].concat()))
}

/// A subtable with one pair of glyphs.
fn glyph_pair(first: i16, second: i16, units: i16) -> Vec<i16> {
    vec![1, 12, X_ADVANCE, 0, 1, 18, 1, 1, first, 1, second, units]
}

/// A subtable for glyph 1, followed by glyph 2 as class 1 or by any other as class 0.
fn class_pairs(class_0: i16, class_1: i16) -> Vec<i16> {
    vec![2, 20, X_ADVANCE, 0, 26, 30, 1, 2, class_0, class_1, 1, 1, 1, 2, 0, 1, 2, 1, 1]
}

pub(crate) fn both_tables() -> Vec<u8> {
    let first = [glyph_pair(1, 2, -20), class_pairs(10, -70)];
    tiny_with(&[gpos(&[&first, &[glyph_pair(1, 2, -10)]]), kern(&[[2, 1, -50]])])
}

/// The kerning of 一一, 一十, 十一 and 十十.
fn kerning(bytes: &[u8], options: FontOptions<'_>) -> [i32; 4] {
    let font = Font::from_bytes_with(bytes, options).unwrap();
    ["一一", "一十", "十一", "十十"].map(|pair| font.measure(pair).0 - 16)
}

#[test]
fn kerning_is_off_unless_asked_for() {
    assert_eq!(kerning(&both_tables(), FontOptions::new().size(8)), [0; 4]);
    assert_eq!(kerning(&tiny_with(&[]), OPTIONS), [0; 4]);
}

#[test]
fn a_kern_table_is_rounded_to_pixels_and_never_moves_the_pen_backward() {
    let bytes = tiny_with(&[kern(&[[1, 1, 4], [1, 2, -26], [2, 1, 16], [2, 2, -999]])]);
    assert_eq!(kerning(&bytes, OPTIONS), [0, -3, 2, -8]);
}

#[test]
fn the_first_subtable_of_each_lookup_decides_and_gpos_replaces_kern() {
    assert_eq!(kerning(&both_tables(), OPTIONS), [1, -3, 0, 0]);
    assert_eq!(kerning(&tiny_with(&[gpos(&[&[class_pairs(0, -70)]])]), OPTIONS), [0, -7, 0, 0]);
    assert_eq!(kerning(&tiny_with(&[gpos(&[]), kern(&[[2, 1, -50]])]), OPTIONS), [0, 0, -5, 0]);
}

#[test]
fn a_pair_is_not_kerned_across_a_line_break() {
    let font = Font::from_bytes_with(&both_tables(), OPTIONS).unwrap();
    let options = TextOptions::new().font(&font);
    assert_eq!(options.measure("一\n十"), (8, 16));
    assert_eq!(options.wrap(13).measure("一十"), (13, 8));
    assert_eq!(options.wrap(12).measure("一十"), (8, 16));
    assert_eq!(options.wrap(16).measure("十一十十"), (16, 16));
}

#[test]
fn damaged_kerning_is_an_error_only_if_it_is_asked_for() {
    let (tag, table) = gpos(&[&[glyph_pair(1, 2, -20)]]);
    let bytes = tiny_with(&[(tag, table[..table.len() - 16].to_vec())]);
    assert!(Font::from_bytes(&bytes).is_ok());
    assert_eq!(Font::from_bytes_with(&bytes, OPTIONS).unwrap_err().kind(), ErrorKind::Format);
}
