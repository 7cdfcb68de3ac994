//! Text that appears a letter at a time.

use std::sync::Arc;

use crate::graphics::pixel::Pixel;
use crate::graphics::surface::Surface;
use crate::graphics::text::TextOptions;
use crate::value::geometry::Point;

/// After a sentence, and after a clause, it waits as long as this many letters take.
const PAUSES: (f32, f32) = (8.0, 3.0);

/// Reveals text a letter at a time, with a pause at punctuation.
///
/// The text is laid out whole, so no word jumps to the next line as it grows.
///
/// ```
/// use t3d_core::kit::Typewriter;
/// use t3d_core::{Surface, TextOptions};
///
/// let mut speech = Typewriter::new("It is a long way down.").with_speed(1.0);
/// assert_eq!(speech.step(), Some('I')); // in `update`; play a blip
/// speech.draw(&mut Surface::new((320, 180)), (8, 8), 15, TextOptions::new().wrap(100));
///
/// speech.skip(); // at the player's press
/// assert!(speech.is_done());
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Typewriter {
    text: Arc<str>,
    /// The length in bytes of what shows.
    shown: usize,
    speed: f32,
    /// The letters that are due. It is negative during a pause.
    due: f32,
}

impl Typewriter {
    /// One that shows nothing yet, and adds a letter every other tick.
    pub fn new(text: impl Into<Arc<str>>) -> Self {
        Self { text: text.into(), shown: 0, speed: 0.5, due: 0.0 }
    }

    /// Sets how many letters appear in a tick. It is at least one in a thousand ticks.
    #[must_use]
    pub fn with_speed(self, letters: f32) -> Self {
        Self { speed: letters.max(0.001), ..self }
    }

    /// Counts one tick. Returns the last letter that appeared in it, other than a space.
    pub fn step(&mut self) -> Option<char> {
        let mut letters = self.text[self.shown..].chars().peekable();
        let mut newest = None;
        self.due += self.speed;
        while self.due >= 1.0
            && let Some(letter) = letters.next()
        {
            self.shown += letter.len_utf8();
            let ends_word = letters.peek().is_some_and(|next| next.is_whitespace());
            self.due -= match letter {
                '.' | '!' | '?' | '…' if ends_word => PAUSES.0,
                ',' | ';' | ':' if ends_word => PAUSES.1,
                '。' | '！' | '？' => PAUSES.0,
                '、' | '，' => PAUSES.1,
                _ => 1.0,
            };
            if !letter.is_whitespace() {
                newest = Some(letter);
            }
        }
        newest
    }

    /// Shows the rest at once.
    pub fn skip(&mut self) {
        self.shown = self.text.len();
    }

    /// Whether all of it shows.
    pub fn is_done(&self) -> bool {
        self.shown == self.text.len()
    }

    /// The whole text, to measure a box for it.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// Draws what shows, as [`Surface::text_with`] does.
    pub fn draw<P: Pixel>(
        &self,
        screen: &mut Surface<P>,
        at: impl Into<Point>,
        color: P,
        options: TextOptions<'_, P>,
    ) {
        let count = self.text[..self.shown].chars().count();
        screen.text_with(&self.text, at, color, options.reveal(count));
    }
}
