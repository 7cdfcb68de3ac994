//! Text that is revealed a letter at a time.

use t3d_core::kit::Typewriter;
use t3d_core::{Align, Surface, TextOptions, VerticalAlign};

#[test]
fn each_letter_appears_where_it_ends_up() {
    let text = "Naïve words would jump\nto the next line…";
    let wrapped = TextOptions::new().wrap(70);
    let centered = wrapped.align(Align::Center).vertical_align(VerticalAlign::Middle);
    for options in [TextOptions::new(), wrapped, centered] {
        let mut whole = Surface::new((200, 120));
        whole.text_with(text, (60, 40), 1, options);
        let (mut speech, mut inked) = (Typewriter::new(text).with_speed(1.0), 0);
        while !speech.is_done() {
            let letter = speech.step();
            let mut screen = Surface::new(whole.size());
            speech.draw(&mut screen, (60, 40), 1, options);
            assert!(screen.pixels().iter().zip(whole.pixels()).all(|(now, end)| now <= end));
            let count = screen.pixels().iter().filter(|&&pixel| pixel == 1).count();
            assert_eq!(count > std::mem::replace(&mut inked, count), letter.is_some());
            assert_eq!(screen == whole, speech.is_done());
        }
    }
}

#[test]
fn it_pauses_after_a_clause_and_a_sentence_but_not_in_a_number() {
    let mut speech = Typewriter::new("A, 1.5. B").with_speed(1.0);
    let ticks: String = (0..19).map(|_| speech.step().unwrap_or('_')).collect();
    assert_eq!(ticks, "A,___1.5.________B_");
    assert_eq!(Typewriter::new("All, now.").with_speed(f32::INFINITY).step(), Some('.'));
}
