//! Sorts the commands into voices, pairs up the repeats, and checks the limits on size.

use super::Fault;
use super::command::{Command, Placed, Tune};
use super::scanner::{Scanner, Token};

/// One for each MIDI channel but that of the drums.
const MAX_VOICES: usize = 15;
const MAX_DEPTH: usize = 16;
/// Notes and other commands, once repeats are written out. It bounds both memory and work.
const MAX_COMMANDS: u64 = 250_000;
/// Dialects count volume to 15 or to 127, and gate time to 8 or to 100. A tune that has a number
/// this high uses the longer scale. One that only just passes the shorter scale has a mistake.
const LONG_SCALE_FROM: u32 = 32;

/// A `[` that is still open.
struct Repeat {
    at: usize,
    index: usize,
    passes: Option<u32>,
    /// The count of commands at the `[`.
    count: u64,
    /// The index of the `:`.
    exit: Option<usize>,
}

#[derive(Default)]
struct Parser {
    voices: Vec<Vec<Placed>>,
    voice: Vec<Placed>,
    has_notes: bool,
    repeats: Vec<Repeat>,
    /// The commands so far, with closed repeats written out.
    count: u64,
    is_mabinogi: bool,
    has_unplayed: bool,
}

pub(super) fn parse(text: &str) -> Result<Tune, Fault> {
    let (mut scanner, mut parser) = (Scanner::new(text), Parser::default());
    while let Some((at, token)) = scanner.next()? {
        parser.add(at, token)?;
    }
    parser.end_voice()?;
    if parser.voices.is_empty() {
        return Err(Fault::new(text.len(), "the tune has no notes"));
    }
    if let Some(first) = parser.voice.first() {
        return Err(Fault::new(first.at, "these commands have no notes after them"));
    }
    if parser.has_unplayed {
        log::warn!("the tune plays without its @ENV, @VIB and @GLI effects");
    }
    let voices = parser.voices;
    let full_volume = scale(&voices, "a volume", [15, 127], |command| match *command {
        Command::Volume(volume) => Some(volume),
        _ => None,
    })?;
    let full_gate = scale(&voices, "a gate time", [8, 100], |command| match *command {
        Command::Gate(gate) => Some(gate),
        _ => None,
    })?;
    Ok(Tune { voices, full_volume, full_gate })
}

/// Whether `text` seems meant as MML, whatever mistakes follow.
pub(super) fn starts_with_command(text: &str) -> bool {
    Scanner::new(text).next().is_ok()
}

impl Parser {
    fn add(&mut self, at: usize, token: Token) -> Result<(), Fault> {
        let command = match token {
            // Mabinogi counts from the C of octave 0, which is MIDI's 12.
            Token::Command(Command::Key(key, length)) if self.is_mabinogi => {
                Command::Key(key + 12, length)
            }
            Token::Command(Command::Key(0, length)) => Command::Notes(Vec::new(), length),
            Token::Command(command) => command,
            Token::Open(passes) => self.open_repeat(at, passes)?,
            Token::Exit => self.mark_exit(at)?,
            Token::Close(passes) => self.close_repeat(at, passes)?,
            Token::NextVoice => return self.end_voice(),
            Token::MabinogiStart => {
                self.is_mabinogi = true;
                return self.end_voice();
            }
            Token::Unplayed => {
                self.has_unplayed = true;
                return Ok(());
            }
            Token::Ignored => return Ok(()),
        };
        self.count += match &command {
            Command::Notes(notes, _) => notes.len().max(1) as u64,
            _ => 1,
        };
        if self.count > MAX_COMMANDS {
            let cause = format!(
                "with its repeats written out, the tune passes the limit of {MAX_COMMANDS} notes \
                 and commands"
            );
            return Err(Fault::too_large(at, cause));
        }
        self.has_notes |= matches!(command, Command::Notes(..) | Command::Key(..));
        self.voice.push(Placed { at, command });
        Ok(())
    }

    fn open_repeat(&mut self, at: usize, passes: Option<u32>) -> Result<Command, Fault> {
        if self.repeats.len() == MAX_DEPTH {
            return Err(Fault::too_large(at, format!("repeats nest at most {MAX_DEPTH} deep")));
        }
        let (index, count) = (self.voice.len(), self.count);
        self.repeats.push(Repeat { at, index, passes, count, exit: None });
        // The `]` fills this in, and the exit too.
        Ok(Command::RepeatStart { passes: 0 })
    }

    fn mark_exit(&mut self, at: usize) -> Result<Command, Fault> {
        match self.repeats.last_mut() {
            Some(Repeat { exit: exit @ None, .. }) => *exit = Some(self.voice.len()),
            Some(_) => return Err(Fault::new(at, "this repeat already has a `:`")),
            None => return Err(Fault::new(at, "`:` belongs between `[` and `]`")),
        }
        Ok(Command::RepeatExit { to: 0 })
    }

    fn close_repeat(&mut self, at: usize, passes: Option<u32>) -> Result<Command, Fault> {
        let repeat = self.repeats.pop().ok_or_else(|| Fault::new(at, "this `]` has no `[`"))?;
        if passes.is_some() && repeat.passes.is_some() {
            return Err(Fault::new(at, "this repeat already has a count, after its `[`"));
        }
        let passes = passes.or(repeat.passes).unwrap_or(2);
        self.voice[repeat.index].command = Command::RepeatStart { passes };
        if let Some(index) = repeat.exit {
            self.voice[index].command = Command::RepeatExit { to: self.voice.len() + 1 };
        }
        self.count += (self.count - repeat.count) * u64::from(passes - 1);
        Ok(Command::RepeatEnd)
    }

    fn end_voice(&mut self) -> Result<(), Fault> {
        if let Some(repeat) = self.repeats.last() {
            return Err(Fault::new(repeat.at, "this `[` has no `]` in its voice"));
        }
        // Settings with no notes, such as a tempo on a line of its own, go to the next voice.
        if !std::mem::take(&mut self.has_notes) {
            return Ok(());
        }
        let voice = std::mem::take(&mut self.voice);
        if self.voices.len() == MAX_VOICES {
            let cause = format!("a tune has at most {MAX_VOICES} voices");
            return Err(Fault::too_large(voice[0].at, cause));
        }
        self.voices.push(voice);
        Ok(())
    }
}

/// Which of two scales the tune's numbers of one kind are on.
fn scale(
    voices: &[Vec<Placed>],
    what: &str,
    [short, long]: [u32; 2],
    number: fn(&Command) -> Option<u32>,
) -> Result<u32, Fault> {
    let mut numbers =
        voices.iter().flatten().filter_map(|placed| Some((placed.at, number(&placed.command)?)));
    if numbers.clone().any(|(_, number)| number >= LONG_SCALE_FROM) {
        return Ok(long);
    }
    match numbers.find(|&(_, number)| number > short) {
        None => Ok(short),
        Some((at, number)) => {
            let cause = format!(
                "{what} is from 0 to {short}, not {number}, unless the tune has one from \
                 {LONG_SCALE_FROM} to {long}"
            );
            Err(Fault::new(at + 1, cause))
        }
    }
}
