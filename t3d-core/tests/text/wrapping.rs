use t3d_core::{Rng, TextOptions};

use crate::{drawn, picture};

const PLAIN: TextOptions = TextOptions::new();

/// Digits, and the boxes that stand for Chinese, are 7 pixels wide.
#[track_caller]
fn assert_wraps(text: &str, width: i32, lines: &str) {
    assert_eq!(picture(&drawn(text, PLAIN.wrap(width))), picture(&drawn(lines, PLAIN)));
}

#[test]
fn lines_break_at_spaces_which_are_dropped() {
    assert_wraps("11 22   33 4", 32, "11 22\n33 4");
    assert_wraps("11 22   33 4", 31, "11\n22\n33 4");
    assert_wraps("1111      \n2", 28, "1111\n2");
}

#[test]
fn newlines_blank_lines_and_indents_are_kept() {
    assert_wraps(" 1 2\n\n  3", 20, " 1\n2\n\n  3");
}

#[test]
fn a_word_too_long_for_a_line_is_split() {
    assert_wraps("1 2345678 9", 21, "1\n234\n567\n8 9");
    assert_wraps("12 3", -5, "1\n2\n3");
    assert_wraps(" 1", 7, "1");
}

#[test]
fn a_hyphen_breaks_words_but_not_negative_numbers() {
    assert_wraps("one-eyed", 40, "one-\neyed");
    assert_wraps("11 -22", 30, "11\n-22");
}

#[test]
fn a_no_break_space_holds_words_together() {
    assert_wraps("1 2\u{A0}3", 25, "1\n2 3");
}

#[test]
fn chinese_breaks_anywhere_except_beside_punctuation() {
    assert_wraps("1 一二三四", 28, "1 一二\n三四");
    assert_wraps("一二三。四", 21, "一二\n三。四");
    assert_wraps("一二「三」", 21, "一二\n「三」");
}

#[test]
fn the_width_is_in_screen_pixels() {
    assert_eq!(PLAIN.scale(2).wrap(63).measure("11 22"), (28, 48));
    assert_eq!(PLAIN.scale(2).wrap(64).measure("11 22"), (64, 24));
}

#[test]
fn wrapping_loses_no_ink_and_keeps_within_the_width() {
    let ink =
        |text: &str, options| drawn(text, options).pixels().iter().filter(|&&p| p > 0).count();
    let alphabet: Vec<char> = "aimW  -\t\n中。「".chars().collect();
    let mut rng = Rng::new(7);
    for _ in 0..2000 {
        let text: String = (0..rng.range(0..40)).filter_map(|_| rng.pick(&alphabet)).collect();
        let limit = rng.range(9..80);
        let wrapped = PLAIN.wrap(limit);
        assert_eq!(ink(&text, wrapped), ink(&text, PLAIN), "{text:?}");
        assert!(wrapped.measure(&text).0 <= limit, "{text:?} in {limit}");
    }
}
