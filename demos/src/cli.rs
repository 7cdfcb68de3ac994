//! The command line that the demo games share.

use std::path::PathBuf;
use std::process::ExitCode;

use serde_json::{Value, json};
use t3d_core::{App, Checksum, Context, ErrorKind, Game};
use t3d_sound::Audio;

/// A result with any error.
pub type Fallible<T> = Result<T, t3d_core::AnyError>;

/// An hour of play. No demo takes nearly so long.
const MAX_TICKS: u64 = 60 * 60 * 60;

/// A game that the computer can play to its end.
pub trait Demo: Game {
    /// Whether a headless run should stop.
    fn is_over(&self) -> bool;

    /// A JSON object that says how the game stands.
    fn outcome(&self) -> Value;
}

/// The flags that every demo has.
#[derive(Debug, clap::Args)]
pub struct Args {
    /// Start from this random seed, in place of a new one each run
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,

    /// Let the computer play with no window or sound, and print the outcome as a line of JSON
    #[arg(long)]
    pub headless: bool,

    /// Stop the headless game after this many ticks (60 a second)
    #[arg(long, value_name = "N", requires = "headless")]
    pub ticks: Option<u64>,

    /// Save the last frame as a PNG file
    #[arg(long, value_name = "FILE.png")]
    pub screenshot: Option<PathBuf>,

    /// Play no sound
    #[arg(long)]
    pub mute: bool,
}

impl Args {
    /// The sound card, or silence if the flags ask for it.
    pub fn audio(&self) -> Audio {
        if self.headless || self.mute { Audio::silent() } else { Audio::open() }
    }

    /// Runs the game as the flags ask, and reports any failure.
    pub fn run<G: Demo>(
        &self,
        mut app: App,
        build: impl FnOnce(&mut Context) -> Fallible<G>,
    ) -> ExitCode {
        env_logger::Builder::from_env(env_logger::Env::new().default_filter_or("warn")).init();
        if let Some(seed) = self.seed {
            app = app.seed(seed);
        }
        if let Some(path) = &self.screenshot {
            app = app.screenshot(path);
        }
        let result = if self.headless {
            play_out(app, self.ticks.unwrap_or(MAX_TICKS), build).map(|line| println!("{line}"))
        } else {
            app.run(build)
        };
        let Err(error) = result else { return ExitCode::SUCCESS };
        eprintln!("error: {error}");
        if error.kind() == ErrorKind::NoDisplay {
            eprintln!("To let the computer play with no window, pass --headless.");
        }
        ExitCode::FAILURE
    }
}

/// The game's outcome, with its seed, its length, and a hash of its state on every tick.
pub fn play_out<G: Demo>(
    app: App,
    max_ticks: u64,
    build: impl FnOnce(&mut Context) -> Fallible<G>,
) -> Result<Value, t3d_core::Error> {
    let mut run = app.headless(build)?;
    let mut sum = Checksum::new();
    run.step_until(max_ticks, |game| {
        game.checksum(&mut sum);
        game.is_over()
    })?;
    let mut line = run.game().outcome();
    line["seed"] = json!(run.context().seed());
    line["ticks"] = json!(run.context().tick());
    line["state_hash"] = json!(format!("{:016x}", sum.value()));
    run.finish()?;
    Ok(line)
}
