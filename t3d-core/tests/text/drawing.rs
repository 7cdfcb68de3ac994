use std::collections::HashMap;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use t3d_core::{Align, Font, Rect, Rgb565, Surface, TextOptions, VerticalAlign};

use crate::{drawn, picture};

const PLAIN: TextOptions = TextOptions::new();

#[test]
fn text_hangs_from_its_top_left_corner_and_leaves_the_background() {
    let mut surface = Surface::filled((15, 13), 0);
    surface.set_pixel((3, 4), 7);
    surface.text("Hj", (1, 1), 1);
    assert_eq!(
        picture(&surface)[3..],
        [
            "...............",
            ".##7.##...##...",
            ".##..##........",
            ".##..##...##...",
            ".######...##...",
            ".##..##...##...",
            ".##..##...##...",
            ".##..##...##...",
            "..........##...",
            "........###....",
        ]
    );
}

#[test]
fn an_outline_surrounds_the_strokes_and_casts_the_shadow() {
    let mut surface = Surface::new((9, 6));
    surface.text_with("..", (1, -7), 1, PLAIN.outline(2).shadow(3));
    let expected = ["2222222..", "2##2##23.", "2##2##23.", "22222223.", ".3333333.", "........."];
    assert_eq!(picture(&surface), expected);
}

#[test]
fn every_latin_1_character_has_a_glyph_of_its_own() {
    let mut seen = HashMap::from([(picture(&drawn("□", PLAIN)), '□')]);
    for character in ('!'..='~').chain('¡'..='ÿ').filter(|&character| character != '\u{AD}') {
        assert!(Font::default().has_glyph(character), "{character}");
        let glyph = drawn(&character.to_string(), PLAIN);
        assert!(glyph.pixels().contains(&1), "{character} is blank");
        assert_eq!(seen.insert(picture(&glyph), character), None, "looks like {character}");
    }
}

#[test]
fn a_missing_glyph_is_a_box() {
    assert!(!Font::default().has_glyph('中'));
    assert_eq!(picture(&drawn("中", PLAIN))[3..6], ["######.", "#....#.", "#....#."]);
}

#[test]
fn digits_are_all_as_wide_as_each_other() {
    assert!((0..10).all(|digit| Font::default().measure(digit) == (7, 12)));
}

#[test]
fn lines_tabs_and_invisible_characters_measure_as_documented() {
    assert_eq!(PLAIN.measure(""), (0, 12));
    assert_eq!(PLAIN.measure("1\n22\n"), (14, 36));
    assert_eq!(PLAIN.measure("1\t1"), (16 + 7, 12));
    assert_eq!(PLAIN.scale(2).line_spacing(3).measure("1\n22"), (28, 51));
    assert_eq!(picture(&drawn("\u{FEFF}a\r\nb", PLAIN)), picture(&drawn("a\nb", PLAIN)));
}

#[test]
fn each_line_is_aligned_on_the_anchor() {
    for (align, vertical, long_x, short_x, y) in [
        (Align::Left, VerticalAlign::Top, 30, 30, 30),
        (Align::Center, VerticalAlign::Middle, 16, 23, 18),
        (Align::Right, VerticalAlign::Bottom, 2, 16, 6),
    ] {
        let (mut aligned, mut placed) = (Surface::new((60, 60)), Surface::new((60, 60)));
        aligned.text_with("1234\n56", (30, 30), 1, PLAIN.align(align).vertical_align(vertical));
        placed.text(1234, (long_x, y), 1);
        placed.text(56, (short_x, y + 12), 1);
        assert_eq!(picture(&aligned), picture(&placed), "{align:?}");
    }
}

#[test]
fn scaling_turns_each_pixel_into_a_square() {
    let (small, big) = (drawn("Åg\n½", PLAIN.shadow(2)), drawn("Åg\n½", PLAIN.shadow(2).scale(3)));
    for (x, y) in (0..big.height()).flat_map(|y| (0..big.width()).map(move |x| (x, y))) {
        assert_eq!(big.pixel((x, y)), small.pixel((x / 3, y / 3)));
    }
}

#[test]
fn hundreds_of_lines_all_draw() {
    let text: String = (0..200).map(|number| format!("{number}\n")).collect();
    let whole = drawn(&text, PLAIN);
    let mut by_line = Surface::new(whole.size());
    for number in 0..200 {
        by_line.text(number, (0, 12 * number), 1);
    }
    assert_eq!(picture(&whole), picture(&by_line));
}

#[test]
fn sixteen_bit_surfaces_get_the_same_shapes() {
    let narrow = drawn("Größe", PLAIN.outline(2));
    let mut wide = Surface::filled(narrow.size(), Rgb565(0));
    wide.text_with("Größe", (0, 0), Rgb565(1), TextOptions::default().outline(Rgb565(2)));
    assert!(wide.pixels().iter().zip(narrow.pixels()).all(|(a, &b)| a.0 == u16::from(b)));
}

#[test]
fn formatted_text_draws_without_allocating() {
    let mut surface = Surface::new((200, 60));
    let options = PLAIN.wrap(60).align(Align::Center).outline(2);
    let (lap, time) = std::hint::black_box((3, 61.257));
    let heap = allocation_counter::measure(|| {
        surface.text_with(format_args!("Lap {lap:02} in {time:.2} s"), (100, 0), 1, options);
        assert_eq!(options.measure(format_args!("{time}")).1, 12);
    });
    assert_eq!(heap.count_total, 0);

    let mut expected = Surface::new((200, 60));
    expected.text_with("Lap 03 in 61.26 s", (100, 0), 1, options);
    assert_eq!(picture(&surface), picture(&expected));
}

fn any_number() -> impl Strategy<Value = i32> + Clone {
    prop_oneof![4 => -40..80, 1 => Just(i32::MIN), 1 => Just(i32::MAX), 1 => any::<i32>()]
}

fn any_options() -> impl Strategy<Value = TextOptions<'static>> {
    let align = prop::sample::select(&[Align::Left, Align::Center, Align::Right][..]);
    let scale = prop_oneof![3 => 1..4, 1 => any_number()];
    (align, scale, any_number(), any_number(), any::<bool>()).prop_map(
        |(align, scale, wrap, spacing, middle)| {
            let vertical = if middle { VerticalAlign::Middle } else { VerticalAlign::Top };
            let options = PLAIN.align(align).vertical_align(vertical).outline(2).shadow(3);
            options.scale(scale).wrap(wrap).line_spacing(spacing)
        },
    )
}

proptest! {
    #![proptest_config(Config {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn clipping_hides_what_is_outside_and_changes_nothing_inside(
        text in "[a-eÅ中 \t\n-]{0,30}",
        at in (any_number(), any_number()),
        camera in prop_oneof![Just((0, 0)), (any_number(), any_number())],
        clip in (0..40, 0..40, 0..40, 0..40),
        options in any_options(),
    ) {
        let (mut whole, mut clipped) = (Surface::new((48, 48)), Surface::new((48, 48)));
        clipped.set_clip(clip);
        for surface in [&mut whole, &mut clipped] {
            surface.set_camera(camera);
            surface.text_with(&text, at, 1, options);
        }
        for (index, (&all, &part)) in (0..).zip(whole.pixels().iter().zip(clipped.pixels())) {
            let is_inside = Rect::from(clip).contains((index % 48, index / 48));
            prop_assert_eq!(part, if is_inside { all } else { 0 });
        }
        prop_assert!(options.measure(&text).1 >= 12);
    }

    #[test]
    fn the_camera_is_subtracted(x in any_number(), y in any_number()) {
        let expected = drawn("far", PLAIN);
        let mut surface = Surface::new(expected.size());
        surface.set_camera((x, y));
        surface.text("far", (x, y), 1);
        prop_assert_eq!(surface.pixels(), expected.pixels());
    }
}
