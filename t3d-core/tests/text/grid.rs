use t3d_core::{Font, FontGridOptions, Image, Palette, Surface, TextOptions};

use crate::{drawn, picture};

/// An opaque image of a text picture.
fn image(rows: &[&str]) -> Image {
    let surface = Surface::from_text(&rows.join("\n")).unwrap();
    Image::from_bytes(&surface.to_png(&Palette::default()).unwrap()).unwrap()
}

/// H, i, j and a blank, in cells of 3x4, on a background of color 5.
fn letters() -> Image {
    image(&["151515", "121555", "151515", "555555", "515555", "555555", "515555", "115555"])
}

fn shown(font: &Font, text: &str) -> Vec<String> {
    picture(&drawn(text, TextOptions::new().font(font)))
}

#[test]
fn a_fixed_font_keeps_each_glyph_where_it_is_in_its_cell() {
    let font = Font::from_grid(&letters(), (3, 4), "Hij ").unwrap();
    assert_eq!(
        shown(&font, "Hi j"),
        ["#.#.#.....#.", "###.........", "#.#.#.....#.", ".........##."]
    );
    assert_eq!((font.line_height(), font.baseline()), (4, 3));
    assert!(font.has_glyph('j') && !font.has_glyph('k'));
}

#[test]
fn a_proportional_font_trims_each_glyph() {
    let options = FontGridOptions::new().proportional(1);
    let font = Font::from_grid_with(&letters(), (3, 4), "Hij", options).unwrap();
    assert_eq!(shown(&font, "Hi j"), ["#.#.#....#.", "###........", "#.#.#....#.", "........##."]);
    let options = options.space_width(7).baseline(4);
    let font = Font::from_grid_with(&letters(), (3, 4), "Hij ", options).unwrap();
    assert_eq!((font.measure(" "), font.baseline()), ((7, 4), 4));
}

#[test]
fn the_same_glyphs_come_from_any_way_of_saving_them() {
    let plain = Font::from_grid(&letters(), (3, 4), "Hij ").unwrap();
    let keyed = letters().with_transparent_index(5);
    let true_color =
        |image: &Image| Image::from_rgba(image.size(), image.to_rgba(0).unwrap()).unwrap();
    for image in [true_color(&letters()), true_color(&keyed), keyed] {
        for characters in ["Hij", "Hi\nj", "\u{FEFF}Hi\r\nj\r\n", "HijH"] {
            let font = Font::from_grid(&image, (3, 4), characters).unwrap();
            assert_eq!(shown(&font, "Hi j"), shown(&plain, "Hi j"), "{characters:?}");
        }
    }
}

#[test]
fn a_newline_skips_the_rest_of_a_row_and_lines_between_cells_are_left_out() {
    let ruled = image(&["4444444", "41.4114", "4..4114", "4444444", "4..4114", "4.14114"]);
    let options = FontGridOptions::new().margin(1).spacing(1);
    let font = Font::from_grid_with(&ruled, (2, 2), "a\nb", options).unwrap();
    assert_eq!(shown(&font, "ab"), ["#...", "...#"]);
}

#[test]
fn mistakes_are_named() {
    let error = |size, characters, options| {
        Font::from_grid_with(&letters(), size, characters, options).unwrap_err().to_string()
    };
    let plain = FontGridOptions::new();
    assert_eq!(
        error((3, 4), "abcde", plain),
        "the image has no cell for 'e'; it holds 2 columns and 2 rows of 3x4"
    );
    assert!(error((7, 4), "a", plain).contains("0 columns"));
    assert!(error((i32::MIN, 4), "a", plain).contains("no pixels"));
    assert!(error((3, 4), "", plain).contains("blank"));
    assert!(error((3, 4), "a", plain.spacing(-1)).contains("negative"));
    assert!(error((3, 4), "a", plain.baseline(5)).contains("baseline"));
    assert!(error((3, 4), "a", plain.proportional(i32::MAX)).contains("limit of 1024"));
}
