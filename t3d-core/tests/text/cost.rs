//! Small fonts that stand for a great deal of work, though they draw next to nothing.

use t3d_core::{ErrorKind, Font, TextOptions};

use crate::truetype::{file_of, outline, padded, words};
use crate::{drawn, picture};

type Table = (&'static [u8; 4], Vec<u8>);

/// A font of `count` glyphs, which stand for the characters from U+0100 on.
fn font(count: usize, mut tables: Vec<Table>) -> Vec<u8> {
    let count = count as i16;
    tables.extend([
        (
            b"cmap",
            words([0, 1, 3, 10, 0, 12, 12, 0, 0, 28, 0, 0, 0, 1, 0, 257, 0, 255 + count, 0, 1]),
        ),
        (b"head", [padded(&[1, 0, 0, 0, 0, 0, 0x5F0F, 0x3CF5, 0, 80], 25), words([1, 0])].concat()),
        (b"hhea", [padded(&[1, 0, 70, -10], 17), words([1])].concat()),
        (b"hmtx", words([80, 0])),
        (b"maxp", padded(&[1, 0, count, 8, 2, 0, 0, 2, 0, 0, 32, 0, 8], 16)),
    ]);
    file_of(tables)
}

fn truetype(glyphs: &[Vec<u8>], mut tables: Vec<Table>) -> Vec<u8> {
    let ends = glyphs.iter().scan(0, |end, glyph| {
        *end += glyph.len() as u32;
        Some(*end)
    });
    let places = [0].into_iter().chain(ends).flat_map(u32::to_be_bytes);
    tables.extend([(b"loca", places.collect()), (b"glyf", glyphs.concat())]);
    font(glyphs.len(), tables)
}

/// A glyph that is `count` copies of another.
fn copies(glyph: i16, count: usize) -> Vec<u8> {
    const ARE_OFFSETS: i16 = 2;
    const HAS_NEXT: i16 = 0x20;
    let all_but_last = [ARE_OFFSETS | HAS_NEXT, glyph, 0].repeat(count - 1);
    words([&[-1, 0, 0, 0, 0], &all_but_last[..], &[ARE_OFFSETS, glyph, 0]].concat())
}

#[track_caller]
fn assert_too_much_work(bytes: &[u8]) {
    let error = Font::from_bytes(bytes).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge, "{error}");
    assert!(error.to_string().starts_with("drawing the glyphs would pass"), "{error}");
}

#[test]
fn copies_of_an_empty_glyph_are_charged_for() {
    let mut glyphs = vec![Vec::new(), copies(2, 2000), copies(0, 10_000)];
    glyphs.resize(30_000, copies(1, 1));
    assert_too_much_work(&truetype(&glyphs, Vec::new()));
}

#[test]
fn a_glyph_that_holds_itself_is_left_out() {
    let glyphs = [Vec::new(), copies(1, 2), outline(&[[0, 0, 70, 70]]), copies(2, 2)];
    let font = Font::from_bytes(&truetype(&glyphs, Vec::new())).unwrap();
    assert_eq!(['\u{101}', '\u{102}', '\u{103}'].map(|c| font.has_glyph(c)), [false, true, true]);
}

#[test]
fn hints_that_never_end_are_given_up_on() {
    const PUSH: u8 = 0xB0;
    const PUSH_WORD: u8 = 0xB8;
    const JUMP: u8 = 0x1C;
    const ALONG_Y: u8 = 0x00;
    const SHIFT: u8 = 0x38;
    let hinted = |hints: &[u8]| {
        let mut glyph = outline(&[[0, 0, 70, 10]]);
        glyph.splice(12..14, [&words([hints.len() as i16]), hints].concat());
        glyph
    };
    // It lifts one corner by four pixels.
    let lifted = hinted(&[ALONG_Y, PUSH, 1, PUSH_WORD, 1, 0, SHIFT]);
    let endless = hinted(&[PUSH_WORD, 0xFF, 0xFD, JUMP]);
    let is_last_hinted = |count: usize| {
        let glyphs =
            [vec![Vec::new()], vec![endless.clone(); count], vec![lifted.clone()]].concat();
        let font = Font::from_bytes(&truetype(&glyphs, vec![(b"prep", vec![0x18; 2])])).unwrap();
        let last = char::from_u32(0x101 + count as u32).unwrap();
        let [first, last] = ['\u{101}', last]
            .map(|c| picture(&drawn(&c.to_string(), TextOptions::new().font(&font))));
        first != last
    };
    assert!(is_last_hinted(31));
    assert!(!is_last_hinted(32));
}

/// A list in a `CFF ` table.
fn index(items: &[Vec<u8>]) -> Vec<u8> {
    let ends = items.iter().scan(1, |end, item| {
        *end += item.len() as u32;
        Some(*end)
    });
    let offsets = [1].into_iter().chain(ends).flat_map(u32::to_be_bytes).collect();
    [words([items.len() as i16]), vec![4], offsets, items.concat()].concat()
}

/// A font in which every glyph calls the first of `subroutines`.
fn postscript(count: usize, subroutines: &[Vec<u8>]) -> Vec<u8> {
    const END: u8 = 14;
    let start = |charstrings: u32| {
        let [offset, none] = [charstrings, 0].map(|n| [&[29], &n.to_be_bytes()[..]].concat());
        let top = [&offset[..], &[17], &none, &offset, &[18]].concat();
        let (header, no_strings) = (vec![1, 0, 4, 4], vec![0, 0]);
        [header, index(&[b"A".into()]), index(&[top]), no_strings, index(subroutines)].concat()
    };
    let charstrings = index(&vec![[&call(0)[..], &[END]].concat(); count]);
    font(count, vec![(b"CFF ", [start(start(0).len() as u32), charstrings].concat())])
}

fn call(subroutine: u8) -> [u8; 2] {
    [32 + subroutine, 29]
}

#[test]
fn postscript_subroutines_are_charged_for_each_call() {
    const RETURN: u8 = 11;
    // A move, and three lines that take turns across and down.
    let square = vec![139, 139, 21, 179, 179, 99, 6, RETURN];
    let font = Font::from_bytes(&postscript(30_000, &[square])).unwrap();
    let rows = picture(&drawn("\u{101}", TextOptions::new().font(&font)));
    assert_eq!(rows.concat().matches('#').count(), 64);

    // Bytes after a return are never run, but they are charged for, which keeps this test quick.
    let idle = [vec![RETURN], vec![0; 100]].concat();
    let calling = |next| [call(next).repeat(300), vec![RETURN]].concat();
    assert_too_much_work(&postscript(30_000, &[calling(1), calling(2), idle]));
}
