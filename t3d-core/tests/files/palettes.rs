use t3d_core::{ErrorKind, Image, Palette, PaletteFile, Rgb};

use crate::write::{self, dwords, words};

const COLORS: [Rgb; 2] = [Rgb::new(1, 32, 255), Rgb::new(171, 0, 16)];
pub(crate) const TEXTS: [&str; 3] = [
    "JASC-PAL\n0100\n2\n1 32 255\n171 0 16\n",
    "GIMP Palette\nName: Two: a test\nColumns: 2\n#Colors: 2\n  1  32 255\tSky 2\n171   0  16\n",
    "0120ff\n#AB0010\n",
];

pub(crate) fn riff() -> Vec<u8> {
    let data = [words(&[0x300, 2]), vec![1, 32, 255, 0, 171, 0, 16, 0]].concat();
    [&b"RIFF\0\0\0\0PAL note"[..], &dwords(&[1]), b"!\0data", &dwords(&[12]), &data].concat()
}

pub(crate) fn act(trailer: &[u8]) -> Vec<u8> {
    [&[1, 32, 255, 171, 0, 16][..], &[0; 762], trailer].concat()
}

fn read(bytes: impl AsRef<[u8]>) -> (Vec<Rgb>, Option<u8>) {
    let file = PaletteFile::from_bytes(bytes.as_ref()).unwrap();
    (file.colors().to_vec(), file.transparent_index())
}

/// The text as other editors and systems save it.
fn spellings(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{FEFF}{text}").encode_utf16().flat_map(unit).collect()
    };
    let texts = [
        text.to_owned(),
        format!("\u{FEFF}{text}"),
        format!("\n \n{text}\n\n\u{1A}"),
        format!("; by me\n# for the sky\n{text}"),
        text.trim_end().to_owned(),
        text.to_uppercase(),
        text.to_lowercase(),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', " \t\n\n  "),
        text.replace(' ', "\t"),
    ];
    texts
        .into_iter()
        .map(String::into_bytes)
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        .collect()
}

#[test]
fn text_palettes_read_the_same_however_they_were_saved() {
    for bytes in TEXTS.into_iter().flat_map(spellings) {
        assert_eq!(read(&bytes), (COLORS.to_vec(), None), "{}", bytes.escape_ascii());
    }
    let t3dlib = String::from_utf8(Palette::default().to_bytes()).unwrap();
    for bytes in spellings(&t3dlib).into_iter().chain([t3dlib.replace('\n', " ").into_bytes()]) {
        assert_eq!(Palette::from_bytes(&bytes).unwrap(), Palette::default());
    }
}

#[test]
fn gimp_names_may_be_in_any_encoding() {
    assert_eq!(read(b"GIMP Palette\n1 32 255 Bleu fonc\xE9\n").0, COLORS[..1]);
}

#[test]
fn binary_palettes_give_the_colors_they_declare() {
    assert_eq!(read(riff()), (COLORS.to_vec(), None));
    assert_eq!(read(act(&[0, 2, 0xFF, 0xFF])), (COLORS.to_vec(), None));
    assert_eq!(read(act(&[0, 2, 0, 1])), (COLORS.to_vec(), Some(1)));
    assert_eq!(read(act(&[])).0.len(), 256);
}

#[test]
fn alpha_0_marks_the_transparent_index() {
    assert_eq!(
        read("GIMP Palette\nChannels: RGBA\n1 32 255 9 a\n171 0 16 0 b"),
        (COLORS.to_vec(), Some(1))
    );
    assert_eq!(read("JASC-PAL\n0100\n2\n1 32 255 0\n171 0 16 255"), (COLORS.to_vec(), Some(0)));
}

#[test]
fn act_is_told_from_text_and_images_of_its_length() {
    assert_eq!(read("0120ff\r\n".repeat(96)).0, [COLORS[0]; 96]);
    assert!(PaletteFile::from_bytes("no palette\r\n".repeat(64).as_bytes()).is_err());
    for start in
        [&b"BM\x10"[..], b"\xFF\xFE\x80", b"\x0A\x00\x00\x08", b"#1 ", b"12 ", b"\xFF\xFF\xFF"]
    {
        let mut bytes = act(&[]);
        bytes[..start.len()].copy_from_slice(start);
        assert_eq!(read(&bytes).0[0], Rgb::new(start[0], start[1], start[2]));
    }
    let mut image = write::Bmp::new((40, 40), 8, &[0; 1600]).bytes();
    image.truncate(768);
    assert_eq!(PaletteFile::from_bytes(&image).unwrap_err().kind(), ErrorKind::Unsupported);
}

#[test]
fn bad_palettes_name_the_line_and_cause() {
    let short =
        String::from_utf8(Palette::default().to_bytes()).unwrap().replacen("0 0 0 4", "", 1);
    for (text, cause) in [
        ("", "empty"),
        ("hello", "not a T3DLIB"),
        ("JASC-PAL\n0100", "truncated"),
        ("JASC-PAL\n2\n1 2 3\n4 5 6", "line 2: expected the version"),
        ("JASC-PAL\n0100\n2\n1 2 3", "declares 2 colors but holds 1"),
        (
            "JASC-PAL\n0100\n1\n\n1 2 256",
            "line 5: expected 3 numbers from 0 to 255, found \"1 2 256\"",
        ),
        ("GIMP Palette\n1 2 red", "line 2"),
        ("GIMP Palette\n", "no colors"),
        ("001122\n00112", "line 2: expected a color of 6 hex digits"),
        (&"001122\n".repeat(257), "257 colors; the limit is 256"),
        (&short, "this has 1020"),
    ] {
        let message = PaletteFile::from_bytes(text.as_bytes()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn mapping_to_a_short_palette_uses_only_its_colors() {
    let palette = Palette::from_bytes(TEXTS[2].as_bytes()).unwrap();
    let black = Image::from_rgba((1, 1), write::BLACK.to_vec()).unwrap();
    assert_eq!(black.map_to(&palette).indices(0).unwrap(), [1]);
}

#[test]
fn a_saved_palette_is_in_the_layout_of_t3dlib() {
    let folder = tempfile::tempdir().unwrap();
    let (path, palette) = (folder.path().join("a.pal"), Palette::from_colors(COLORS));
    palette.save(&path).unwrap();
    let expected = "\n1 32 255 4\n171 0 16 4".to_owned() + &"\n0 0 0 4".repeat(254);
    assert_eq!(std::fs::read_to_string(&path).unwrap(), expected);
    assert_eq!(Palette::load(&path).unwrap(), palette);

    std::fs::write(&path, "hello").unwrap();
    assert_eq!(Palette::load(&path).unwrap_err().path(), Some(&*path));
}
