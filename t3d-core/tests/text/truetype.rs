use t3d_core::{ErrorKind, Font, FontOptions, TextOptions};

use crate::{drawn, picture};

/// Left, bottom, right and top, in an em of 80.
type Bar = [i16; 4];

/// 一 is a stroke far thinner than a pixel, and 十 is two strokes that overlap.
const GLYPHS: [(char, &[Bar]); 2] =
    [('一', &[[0, 30, 70, 34]]), ('十', &[[0, 30, 70, 40], [30, 0, 40, 70]])];

pub(crate) fn words(words: impl IntoIterator<Item = i16>) -> Vec<u8> {
    words.into_iter().flat_map(i16::to_be_bytes).collect()
}

pub(crate) fn outline(bars: &[Bar]) -> Vec<u8> {
    let count = bars.len() as i16;
    let mut bytes = words([count, 0, 0, 80, 80]);
    bytes.extend(words((1..=count).map(|bar| 4 * bar - 1).chain([0])));
    bytes.extend(std::iter::repeat_n(1, 4 * bars.len()));
    for corners in [[0, 0, 2, 2], [1, 3, 3, 1]] {
        let places = bars.iter().flat_map(|bar| corners.map(|side| bar[side]));
        bytes.extend(words(
            places.scan(0, |last, place| Some(place - std::mem::replace(last, place))),
        ));
    }
    bytes
}

/// A TrueType file with no more than a reader needs.
pub(crate) fn tiny() -> Vec<u8> {
    tiny_with(&[])
}

/// [`tiny`] with more tables. Glyph 1 is 一 and glyph 2 is 十.
pub(crate) fn tiny_with(more_tables: &[(&'static [u8; 4], Vec<u8>)]) -> Vec<u8> {
    font_file(GLYPHS.map(|(_, bars)| outline(bars)), more_tables)
}

fn font_file([one, ten]: [Vec<u8>; 2], more_tables: &[(&'static [u8; 4], Vec<u8>)]) -> Vec<u8> {
    let groups =
        (1..).zip(GLYPHS).flat_map(|(id, (code, _))| [0, code as i16, 0, code as i16, 0, id]);
    let cmap = [0, 1, 3, 10, 0, 12, 12, 0, 0, 40, 0, 0, 0, 2].into_iter().chain(groups);
    let mut tables = vec![
        (b"cmap", words(cmap)),
        (b"glyf", [&one[..], &ten].concat()),
        (b"head", padded(&[1, 0, 0, 0, 0, 0, 0x5F0F, 0x3CF5, 0, 80], 27)),
        (b"hhea", [padded(&[1, 0, 70, -10], 17), words([3])].concat()),
        (b"hmtx", words([80, 0, 80, 0, 80, 0])),
        (b"loca", words([0, 0, one.len() / 2, (one.len() + ten.len()) / 2].map(|end| end as i16))),
        (b"maxp", padded(&[1, 0, 3, 8, 2, 0, 0, 2, 0, 0, 0, 0, 8], 16)),
        // One instruction, which keeps the automatic hinter from moving anything.
        (b"prep", vec![0x18, 0x18]),
    ];
    tables.extend_from_slice(more_tables);
    file_of(tables)
}

/// `length` words, of which those after `start` are 0.
pub(crate) fn padded(start: &[i16], length: usize) -> Vec<u8> {
    words(start.iter().copied().chain([0; 27]).take(length))
}

pub(crate) fn file_of(mut tables: Vec<(&[u8; 4], Vec<u8>)>) -> Vec<u8> {
    tables.sort();
    let mut file = words([1, 0, tables.len() as i16, 128, 3, 0]);
    let mut offset = file.len() + 16 * tables.len();
    for (tag, table) in &tables {
        file.extend(*tag);
        file.extend([0, offset as u32, table.len() as u32].map(u32::to_be_bytes).as_flattened());
        offset += table.len();
    }
    file.extend(tables.into_iter().flat_map(|(_, table)| table));
    file
}

fn at_size(pixels: i32) -> Result<Font, t3d_core::Error> {
    Font::from_bytes_with(&tiny(), FontOptions::new().size(pixels))
}

#[test]
fn thin_strokes_survive_overlaps_stay_filled_and_a_missing_glyph_is_a_box() {
    let font = at_size(8).unwrap();
    assert_eq!(
        picture(&drawn("十一A", TextOptions::new().font(&font))),
        [
            "...#.................",
            "...#.................",
            "...#.............###.",
            "#######.#######..#.#.",
            "...#.............#.#.",
            "...#.............#.#.",
            "...#.............###.",
            ".....................",
        ]
    );
}

#[test]
fn the_size_is_pixels_to_an_em() {
    assert_eq!(Font::from_bytes(&tiny()).unwrap().measure("十一"), (32, 16));
    assert_eq!(at_size(256).unwrap().measure("十"), (256, 256));
    for pixels in [3, 257, i32::MIN] {
        assert_eq!(at_size(pixels).unwrap_err().kind(), ErrorKind::Invalid);
    }
}

#[test]
fn a_glyph_whose_every_edge_crosses_every_row_is_refused_before_it_is_drawn() {
    // 10,000 edges, each 1,000 pixels tall.
    let zigzag = outline(&[[0, 0, 10, 5000]; 5000]);
    let bytes = font_file([zigzag, outline(&[[0, 0, 9, 9]])], &[]);
    let memory = allocation_counter::measure(|| {
        let error = Font::from_bytes(&bytes).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TooLarge);
        assert!(error.to_string().starts_with("drawing"), "{error}");
    });
    assert!(memory.bytes_max < 8 << 20, "{memory:?}");
}
