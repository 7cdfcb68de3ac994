//! Measures what the box and direction checks save.
//!
//! The checks change no outcome, so the computer's game is the same, frame for frame, with or
//! without them. Each variant is played several times, in turn, and each frame is given the least
//! time that it ever took. That leaves out whatever else the machine was doing.

use std::hint::black_box;
use std::process::ExitCode;
use std::time::Instant;

use t3d_core::Headless;
use t3d_demos::cli::Fallible;
use t3d_sound::Audio;

use crate::game::{Packing, Screen};
use crate::rules::{Checks, Level};
use crate::script::Script;
use crate::{SCREEN, app};

const PASSES: usize = 7;
const VARIANTS: [(Checks, &str); 3] =
    [(Checks::None, "none"), (Checks::Boxes, "boxes"), (Checks::BoxesAndDirection, "both")];

/// Milliseconds.
#[derive(Clone, Copy)]
struct Frame {
    update: f64,
    /// Drawing, and turning the indices into colors. Showing them in a window is not counted.
    draw: f64,
}

pub(crate) fn report(seed: u64) -> ExitCode {
    if cfg!(debug_assertions) {
        eprintln!("This is a debug build. For figures worth quoting, run with --release.");
    }
    println!("pieces  checks  frames  update ms  draw ms  frame ms  worst ms  frames/s    gain");
    for level in Level::ALL {
        if let Err(error) = report_level(level, seed) {
            eprintln!("error: {error}");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

fn report_level(level: Level, seed: u64) -> Fallible<()> {
    let mut fastest: [Vec<Frame>; 3] = Default::default();
    for _ in 0..PASSES {
        for (best, (checks, _)) in fastest.iter_mut().zip(VARIANTS) {
            let mut frames = time_game(level, checks, seed)?;
            for (new, old) in frames.iter_mut().zip(&*best) {
                *new = Frame { update: new.update.min(old.update), draw: new.draw.min(old.draw) };
            }
            *best = frames;
        }
    }

    let mean = |frames: &[Frame], part: fn(&Frame) -> f64| {
        frames.iter().map(part).sum::<f64>() / frames.len() as f64
    };
    let whole: fn(&Frame) -> f64 = |frame| frame.update + frame.draw;
    for (frames, (_, name)) in fastest.iter().zip(VARIANTS) {
        let (update, draw, frame) = (
            mean(frames, |frame| frame.update),
            mean(frames, |frame| frame.draw),
            mean(frames, whole),
        );
        let (pieces, count, rate) = (level.piece_count(), frames.len(), 1000.0 / frame);
        let worst = frames.iter().map(whole).fold(0.0, f64::max);
        let gain = 100.0 * (mean(&fastest[0], whole) / frame - 1.0);
        println!(
            "{pieces:6}  {name:6}  {count:6}  {update:9.4}  {draw:7.4}  {frame:8.4}  {worst:8.3}  {rate:8.0}  {gain:5.1}%"
        );
    }
    Ok(())
}

/// Times each frame of one game. The computer's own thinking is left out.
fn time_game(level: Level, checks: Checks, seed: u64) -> Fallible<Vec<Frame>> {
    const MAX_FRAMES: usize = 20_000;
    let mut run = start(level, checks, seed, Audio::silent())?;
    let palette = run.context().palette().clone();
    let mut colors = vec![0; (SCREEN.0 * SCREEN.1) as usize];
    let (mut script, mut frames) = (Script::default(), Vec::new());
    while run.game().screen == Screen::Playing {
        if frames.len() == MAX_FRAMES {
            return Err(format!("the computer did not solve seed {seed}").into());
        }
        for event in script.events(&run.game().round) {
            run.send(event);
        }
        let began = Instant::now();
        run.step(1)?;
        let update = began.elapsed();
        run.draw().expand_into(&palette, 1, black_box(&mut colors), SCREEN.0 as usize);
        let draw = began.elapsed() - update;
        frames.push(Frame { update: update.as_secs_f64() * 1e3, draw: draw.as_secs_f64() * 1e3 });
    }
    Ok(frames)
}

/// A headless game at the start of `level`.
pub(crate) fn start(
    level: Level,
    checks: Checks,
    seed: u64,
    audio: Audio,
) -> Result<Headless<Packing>, t3d_core::Error> {
    app().seed(seed).audio(audio).headless(|cx| {
        let mut game = Packing::new(cx, checks)?;
        game.start(cx, level);
        Ok(game)
    })
}
