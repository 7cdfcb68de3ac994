//! Reads the commands of MML text, one at a time.

use std::ops::RangeInclusive;

use super::Fault;
use super::command::{Command, Length};
use crate::synth::control;

const MAX_PASSES: i32 = 9999;
const MAX_DOTS: u32 = 8;
const MAX_CHORD_NOTES: usize = 16;

pub(super) enum Token {
    Command(Command),
    /// `[` and `]`, either of which may have the number of passes.
    Open(Option<u32>),
    Close(Option<u32>),
    /// `:`
    Exit,
    /// `,` or `;`
    NextVoice,
    /// `MML@`
    MabinogiStart,
    /// Something of another dialect that changes no note.
    Ignored,
    /// One of Pyxel's effects, which the synthesizer lacks.
    Unplayed,
}

pub(super) struct Scanner<'a> {
    text: &'a str,
    rest: &'a str,
    /// Where the current token starts.
    start: usize,
}

impl<'a> Scanner<'a> {
    pub(super) fn new(text: &'a str) -> Self {
        Self { text, rest: text, start: 0 }
    }

    /// The next token, and the byte at which it starts.
    pub(super) fn next(&mut self) -> Result<Option<(usize, Token)>, Fault> {
        self.skip_layout()?;
        self.start = self.offset();
        let token = if self.eat("mml@") {
            Token::MabinogiStart
        } else if ["play", "\"", "mf", "mb"].iter().any(|word| self.eat(word)) {
            Token::Ignored
        } else if ["@env", "@vib", "@gli"].iter().any(|word| self.eat(word)) {
            self.skip_effect()?
        } else {
            match self.take() {
                None => return Ok(None),
                Some('[') => Token::Open(self.passes()?),
                Some(']') => Token::Close(self.passes()?),
                Some(':') => Token::Exit,
                Some(',' | ';') => Token::NextVoice,
                Some(first) => Token::Command(self.command(first)?),
            }
        };
        Ok(Some((self.start, token)))
    }

    fn command(&mut self, first: char) -> Result<Command, Fault> {
        if let Some(semitones) = self.note(first) {
            return Ok(Command::Notes(vec![semitones], self.length()?));
        }
        Ok(match first.to_ascii_lowercase() {
            'r' | 'p' => Command::Notes(Vec::new(), self.length()?),
            '\'' => Command::Notes(self.chord()?, self.length()?),
            'n' => Command::Key(self.number("a note number", 0..=127)?, self.length()?),
            '^' => Command::Extend(self.length()?),
            '&' if self.has_number() => Command::Extend(self.length()?),
            '&' => Command::Tie,
            'l' if self.has_number() => Command::DefaultLength(self.length()?),
            'l' => return Err(self.missing("a length", &(1..=384))),
            'o' => Command::Octave(self.number("an octave", 0..=9)?),
            '>' => Command::OctaveStep(1),
            '<' => Command::OctaveStep(-1),
            'k' => Command::Transpose(self.number("a transposition", -48..=48)?),
            'y' => Command::Detune { cents: self.number("a detuning", -200..=200)? },
            't' => Command::Tempo(self.number("a tempo", 10..=999)? as u32),
            'v' => Command::Volume(self.number("a volume", 0..=127)? as u32),
            ')' => Command::VolumeStep(self.optional("a volume step", 1..=127)?.unwrap_or(1)),
            '(' => Command::VolumeStep(-self.optional("a volume step", 1..=127)?.unwrap_or(1)),
            'q' => Command::Gate(self.number("a gate time", 0..=100)? as u32),
            'm' if self.eat("l") => Command::GateEighths(8),
            'm' if self.eat("n") => Command::GateEighths(7),
            'm' if self.eat("s") => Command::GateEighths(6),
            '@' if self.eat("drums") => Command::Drums,
            '@' if self.eat("pan") => self.control(control::PAN, "a pan")?,
            '@' if self.eat("reverb") => self.control(control::REVERB, "a reverb level")?,
            '@' => Command::Program(self.number("an instrument", 0..=127)? as u8),
            '$' => Command::LoopStart,
            _ => return Err(Fault::new(self.start, not_a_command(first))),
        })
    }

    /// The semitones above C of a note's letter, with the sharps and flats that follow it.
    fn note(&mut self, letter: char) -> Option<i32> {
        let mut semitones = [9, 11, 0, 2, 4, 5, 7]["abcdefg".find(letter.to_ascii_lowercase())?];
        loop {
            if self.eat("+") || self.eat("#") || self.eat("♯") {
                semitones += 1;
            } else if self.eat("-") || self.eat("♭") {
                semitones -= 1;
            } else {
                return Some(semitones);
            }
        }
    }

    fn chord(&mut self) -> Result<Vec<i32>, Fault> {
        let (mut notes, mut octaves) = (Vec::new(), 0);
        loop {
            self.skip_spaces();
            let at = self.offset();
            match self.take() {
                Some('\'') if !notes.is_empty() => return Ok(notes),
                Some('>') => octaves += 1,
                Some('<') => octaves -= 1,
                None | Some('\r' | '\n') => {
                    return Err(Fault::new(self.start, "this chord has no closing `'`"));
                }
                Some(letter) => {
                    let cause = "a chord holds only notes, `<` and `>`, as in `'eg>c'4`";
                    let semitones = self.note(letter).ok_or_else(|| Fault::new(at, cause))?;
                    if notes.len() == MAX_CHORD_NOTES {
                        let cause = format!("a chord has at most {MAX_CHORD_NOTES} notes");
                        return Err(Fault::too_large(at, cause));
                    }
                    notes.push(12 * octaves + semitones);
                }
            }
        }
    }

    fn length(&mut self) -> Result<Length, Fault> {
        let division = self.optional("a length", 1..=384)?.map(|division| division as u32);
        let mut dots = 0;
        self.skip_spaces();
        while self.eat(".") {
            dots += 1;
            if dots > MAX_DOTS {
                let cause = format!("a length has at most {MAX_DOTS} dots");
                return Err(Fault::new(self.offset() - 1, cause));
            }
        }
        Ok(Length { division, dots })
    }

    fn passes(&mut self) -> Result<Option<u32>, Fault> {
        Ok(self.optional("a repeat count", 1..=MAX_PASSES)?.map(|passes| passes as u32))
    }

    fn control(&mut self, number: u8, what: &str) -> Result<Command, Fault> {
        Ok(Command::Control { number, value: self.number(what, 0..=127)? as u8 })
    }

    fn skip_effect(&mut self) -> Result<Token, Fault> {
        self.number("a slot", 0..=9999)?;
        self.skip_spaces();
        if self.eat("{") {
            let unclosed = || Fault::new(self.offset() - 1, "this `{` has no closing `}`");
            self.rest = self.rest.split_once('}').ok_or_else(unclosed)?.1;
        }
        Ok(Token::Unplayed)
    }

    fn number(&mut self, what: &str, range: RangeInclusive<i32>) -> Result<i32, Fault> {
        self.optional(what, range.clone())?.ok_or_else(|| self.missing(what, &range))
    }

    fn missing(&self, what: &str, range: &RangeInclusive<i32>) -> Fault {
        let name = self.text[self.start..self.offset()].trim_end();
        let cause = format!("`{name}` needs {what} from {} to {}", range.start(), range.end());
        Fault::new(self.start, cause)
    }

    fn optional(&mut self, what: &str, range: RangeInclusive<i32>) -> Result<Option<i32>, Fault> {
        self.skip_spaces();
        let sign = usize::from(*range.start() < 0 && self.rest.starts_with(['-', '+']));
        let digits = self.rest[sign..].bytes().take_while(u8::is_ascii_digit).count();
        if digits == 0 {
            return Ok(None);
        }
        let (number, rest) = self.rest.split_at(sign + digits);
        let Some(value) = number.parse().ok().filter(|value| range.contains(value)) else {
            let (low, high) = range.into_inner();
            let cause = format!("{what} is from {low} to {high}, not {number:.12}");
            return Err(Fault::new(self.offset(), cause));
        };
        self.rest = rest;
        Ok(Some(value))
    }

    fn has_number(&mut self) -> bool {
        self.skip_spaces();
        self.rest.starts_with(|next: char| next.is_ascii_digit())
    }

    /// Skips white space, bar lines and comments.
    fn skip_layout(&mut self) -> Result<(), Fault> {
        // A byte order mark, a zero-width space and the end-of-file mark of DOS cannot be seen.
        let is_layout = |c: char| c.is_whitespace() || "|\u{feff}\u{200b}\u{1a}".contains(c);
        loop {
            self.rest = self.rest.trim_start_matches(is_layout);
            let at = self.offset();
            if self.eat("//") || self.rest.starts_with('#') && self.is_at_line_start() {
                self.rest = self.rest.trim_start_matches(|c| !is_line_end(c));
            } else if self.eat("/*") {
                let unclosed = || Fault::new(at, "this comment has no closing `*/`");
                self.rest = self.rest.split_once("*/").ok_or_else(unclosed)?.1;
            } else {
                return Ok(());
            }
        }
    }

    fn is_at_line_start(&self) -> bool {
        let before =
            self.text[..self.offset()].trim_end_matches(|c| is_space(c) || c == '\u{feff}');
        before.is_empty() || before.ends_with(is_line_end)
    }

    fn skip_spaces(&mut self) {
        self.rest = self.rest.trim_start_matches(is_space);
    }

    /// Takes `word` if it is next, in either letter case.
    fn eat(&mut self, word: &str) -> bool {
        let is_next = self.rest.get(..word.len()).is_some_and(|w| w.eq_ignore_ascii_case(word));
        if is_next {
            self.rest = &self.rest[word.len()..];
        }
        is_next
    }

    fn take(&mut self) -> Option<char> {
        let next = self.rest.chars().next()?;
        self.rest = &self.rest[next.len_utf8()..];
        Some(next)
    }

    fn offset(&self) -> usize {
        self.text.len() - self.rest.len()
    }
}

fn is_line_end(c: char) -> bool {
    c == '\n' || c == '\r'
}

fn is_space(c: char) -> bool {
    c.is_whitespace() && !is_line_end(c)
}

fn not_a_command(found: char) -> String {
    let advice = match found.to_ascii_lowercase() {
        '+' | '-' => ": a sharp or flat goes right after the note's letter, as in `c+4`",
        '#' => ": a sharp goes right after the note's letter, and a comment here starts with `//`",
        '0'..='9' | '.' => ": a length goes after a note or a rest, on the same line",
        'h' => ": the notes are `a` to `g`",
        'm' => ": `m` goes with `l`, `n` or `s`",
        '{' => ": write a triplet by its lengths, as in `c12 d12 e12`",
        '‘' | '’' => ": a chord goes between straight quotes, as in `'ceg'`",
        _ => "",
    };
    format!("`{}` is not a command{advice}", found.escape_debug())
}
