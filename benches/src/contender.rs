use std::fmt;
use std::hint::black_box;

use t3d_core::{Rgb565, Surface};

/// What a run produced, to compare before anything is timed.
#[derive(Debug, PartialEq)]
pub enum Output {
    /// The picture, whatever its depth.
    Pixels(Vec<u32>),
    /// Each scan's answer.
    Hits(Vec<bool>),
    /// A mix.
    Sound {
        /// Its RMS level.
        level: f32,
        /// The RMS change from frame to frame, over the level. It grows with the pitch.
        slope: f32,
    },
}

impl Output {
    /// The picture of `pixels`.
    pub fn pixels(pixels: &[impl Copy + Into<u32>]) -> Self {
        Self::Pixels(pixels.iter().map(|&pixel| pixel.into()).collect())
    }

    /// The sound of stereo `samples`.
    pub fn sound(samples: &[f32]) -> Self {
        let energy: f32 = samples.iter().map(|sample| sample * sample).sum();
        let changes: f32 = samples.windows(3).map(|near| (near[2] - near[0]).powi(2)).sum();
        Self::Sound {
            level: (energy / samples.len() as f32).sqrt(),
            slope: (changes / energy).sqrt(),
        }
    }
}

impl From<&Surface> for Output {
    fn from(surface: &Surface) -> Self {
        Self::pixels(surface.pixels())
    }
}

impl From<&Surface<Rgb565>> for Output {
    fn from(surface: &Surface<Rgb565>) -> Self {
        Self::Pixels(surface.pixels().iter().map(|pixel| pixel.0.into()).collect())
    }
}

/// One library's way of doing a job, set up and ready to run again and again.
pub struct Contender<'a> {
    /// The library and its mode.
    pub name: &'static str,
    /// Does the job, and gives the output if asked.
    work: Box<dyn FnMut(bool) -> Option<Output> + 'a>,
}

impl<'a> Contender<'a> {
    /// A contender that does the job by calling `run` on `state`.
    pub fn new<T: 'a>(
        name: &'static str,
        mut state: T,
        mut run: impl FnMut(&mut T) + 'a,
        output: impl Fn(&T) -> Output + 'a,
    ) -> Self {
        let work = move |wants_output: bool| {
            run(black_box(&mut state));
            wants_output.then(|| output(&state))
        };
        Self { name, work: Box::new(work) }
    }

    /// Does the job once.
    pub fn run(&mut self) {
        (self.work)(false);
    }

    /// Does the job once, and gives what it made.
    pub fn output(&mut self) -> Output {
        (self.work)(true).expect("the output was asked for")
    }
}

impl fmt::Debug for Contender<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name)
    }
}
