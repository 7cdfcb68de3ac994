use t3d_core::{ErrorKind, Font, FontOptions, Surface, TextOptions};

use crate::{drawn, picture};

pub(crate) const TINY: &str = include_str!("tiny.bdf");

fn tiny_with(from: &str, to: &str) -> String {
    assert!(TINY.contains(from), "{from}");
    TINY.replace(from, to)
}

fn font(text: &str) -> Font {
    Font::from_bytes(text.as_bytes()).unwrap()
}

#[test]
fn glyphs_sit_on_the_baseline_and_a_missing_one_is_a_box() {
    let font = font(TINY);
    assert_eq!((font.line_height(), font.baseline()), (6, 5));
    assert_eq!(
        picture(&drawn("中 j?", TextOptions::new().font(&font))),
        [
            "....#................",
            "#########............",
            "#...#...#.....#..###.",
            "#########........#.#.",
            "....#.........#..###.",
            ".............##......",
        ]
    );
}

#[test]
fn chinese_wraps_and_draws_without_allocating() {
    let (font, mut surface) = (font(TINY), Surface::new((20, 12)));
    let options = TextOptions::new().font(&font);
    let heap = allocation_counter::measure(|| {
        surface.text_with("中中中", (0, 0), 1, options.wrap(25));
    });
    assert_eq!(heap.count_total, 0);
    assert_eq!(surface, drawn("中中\n中", options));
}

#[test]
fn a_glyph_that_sticks_out_of_its_line_shows_when_the_line_does_not() {
    let font = font(&tiny_with("BBX 2 4 1 -1", "BBX 2 4 1 40"));
    let mut surface = Surface::new((3, 4));
    surface.text_with("j", (0, 39), 1, TextOptions::new().font(&font));
    assert_eq!(picture(&surface), ["..#", "...", "..#", ".##"]);
}

#[test]
fn files_as_people_save_them_read_like_clean_ones() {
    for variant in [
        format!("\u{FEFF}{TINY}"),
        format!("\n \nCOMMENT by hand\n{}", TINY.trim_end()),
        TINY.to_lowercase(),
        tiny_with("\n", "\r\n"),
        tiny_with("\n", "\r"),
        tiny_with("\n", " \t\n\n  "),
        tiny_with(" ", "\t"),
        tiny_with("FF80", "FFFFFFFF"),
        tiny_with("CHARS 4", "CHARS 4000000000"),
        tiny_with("FONT_ASCENT 5\nFONT_DESCENT 1\n", ""),
        tiny_with("DWIDTH 10 0\n", "").replace("CHARS 4", "DWIDTH 10 0\nCHARS 4"),
        tiny_with("ISO10646", "ISO8859"),
    ] {
        assert_eq!(font(&variant), font(TINY), "{variant}");
    }
}

#[test]
fn each_fault_is_named_with_its_line() {
    use ErrorKind::{Format, TooLarge, Unsupported};
    for (from, to, kind, message) in [
        ("STARTFONT", "HELLO", Format, "not a BDF, TrueType or OpenType font"),
        ("ENDFONT", "", Format, "line 51: the font is cut short"),
        ("8880\n", "", Format, "line 23: a glyph has fewer rows"),
        ("8880\n", "8880\n8880\n", Format, "line 24: expected ENDCHAR"),
        ("8880", "88", Format, "line 21: expected a row of 9 pixels"),
        ("8880", "88G0", Format, "line 21: expected a row of 9 pixels"),
        ("BBX 9 5 0 0", "BBX 9 5", Format, "line 17: BBX needs 4 whole numbers"),
        ("BBX 9 5 0 0", "BBX -9 5 0 0", Format, "negative size"),
        ("ENCODING 106\n", "", Format, "has no ENCODING"),
        ("STARTCHAR j\n", "", Format, "has no STARTCHAR"),
        ("BBX 9 5 0 0", "BBX 2000000000 2000000000 0 0", TooLarge, "the limit of 1024"),
        ("FONT_ASCENT 5", "FONT_ASCENT 2147483647", TooLarge, "the limit of 1024"),
        ("ISO10646", "GB2312.1980", Unsupported, "GB2312.1980-1; convert it"),
        ("SIZE 6 75 75", "SIZE 6 75 75 4", Unsupported, "shades of gray"),
    ] {
        let error = Font::from_bytes(tiny_with(from, to).as_bytes()).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(message), "{to}: {error}");
    }
}

#[test]
fn a_file_is_told_by_its_content_and_named_in_errors() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tiny.ttf");
    assert_eq!(Font::load(&path).unwrap_err().kind(), ErrorKind::Io);
    std::fs::write(&path, TINY).unwrap();
    assert_eq!(Font::load(&path).unwrap(), font(TINY));
    std::fs::write(&path, b"wOF2....").unwrap();
    let error = Font::load(&path).unwrap_err();
    assert_eq!((error.kind(), error.path()), (ErrorKind::Unsupported, Some(&*path)));
}

#[test]
fn a_subset_keeps_ascii_and_the_characters_asked_for() {
    for (characters, has_chinese) in [("", false), ("中文", true)] {
        let options = FontOptions::new().characters(characters);
        let font = Font::from_bytes_with(TINY.as_bytes(), options).unwrap();
        assert_eq!((font.has_glyph('j'), font.has_glyph('中')), (true, has_chinese));
    }
}

/// The tiny font in another character set, with its Chinese glyph at `code`.
fn recoded(registry: &str, encoding: &str, code: u32) -> String {
    tiny_with("ISO10646", registry)
        .replace("CHARSET_ENCODING \"1\"", &format!("CHARSET_ENCODING \"{encoding}\""))
        .replace("ENCODING 20013", &format!("ENCODING {code}"))
}

#[test]
fn each_character_set_gives_the_right_character() {
    for (registry, encoding, code, character) in [
        ("US", "ASCII", 84, 'T'),
        ("ISO646.1991", "IRV", 84, 'T'),
        ("ISO-8859-1", "", 0xA4, '¤'),
        ("ISO8859", "15", 0xA4, '€'),
        ("microsoft", "cp1252", 0x9F, 'Ÿ'),
        ("UTF", "8", 20013, '中'),
        // Any set will do while the font stays within ASCII.
        ("KOI8", "R", 84, 'T'),
    ] {
        let recoded = font(&recoded(registry, encoding, code));
        assert_eq!(
            drawn(&character.to_string(), TextOptions::new().font(&recoded)),
            drawn("中", TextOptions::new().font(&font(TINY))),
            "{registry}-{encoding}"
        );
    }
    let error = Font::from_bytes(recoded("KOI8", "R", 0xC1).as_bytes()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
}

#[test]
fn fonts_joined_in_one_file_all_draw() {
    let latin = recoded("ISO8859", "1", 84).replace("BBX 2 4 1 -1", "BBX 2 4 0 0");
    let russian = recoded("KOI8", "R", 0xC1);
    for joined in [
        format!("{TINY}{latin}"),
        format!("{}{latin}", TINY.trim_end()),
        format!("{TINY}\n\u{FEFF}{latin}\u{1A}"),
        format!("{TINY}{russian}{latin}"),
    ] {
        assert_eq!(
            drawn("中Tj", TextOptions::new().font(&font(&joined))),
            drawn("中中j", TextOptions::new().font(&font(TINY)))
        );
    }
    let cut = format!("{TINY}{}", &latin[..latin.len() / 2]);
    assert_eq!(Font::from_bytes(cut.as_bytes()).unwrap_err().kind(), ErrorKind::Format);
}
