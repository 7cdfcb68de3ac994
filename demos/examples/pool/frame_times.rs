//! Times every frame of a game between two computers, their thinking included.

use std::hint::black_box;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use t3d_demos::cli::{Demo, Fallible};

use crate::{Pool, SCREEN, app};

const PLAYS: usize = 5;

pub(crate) fn report(seed: u64) -> ExitCode {
    match fastest_times(seed) {
        Ok(times) => {
            let [median, slow, worst] =
                [50, 99, 100].map(|rank| times[(times.len() - 1) * rank / 100]);
            let count = times.len();
            println!(
                "{count} frames: median {median:.2?}, 99% within {slow:.2?}, worst {worst:.2?}"
            );
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        }
    }
}

/// The frames' times, sorted. Each is the least of several plays, which leaves out whatever else
/// the machine was doing.
fn fastest_times(seed: u64) -> Fallible<Vec<Duration>> {
    let mut times = measure(seed)?;
    for _ in 1..PLAYS {
        times = measure(seed)?.into_iter().zip(times).map(|(new, old)| new.min(old)).collect();
    }
    times.sort();
    Ok(times)
}

/// Each time covers the update, the drawing and turning indices into colors.
fn measure(seed: u64) -> Fallible<Vec<Duration>> {
    let mut run = app().seed(seed).headless(|cx| Pool::new(cx, true))?;
    let palette = run.context().palette().clone();
    let mut colors = vec![0; (SCREEN.0 * SCREEN.1) as usize];
    let mut times = Vec::new();
    while !run.game().is_over() {
        let began = Instant::now();
        run.step(1)?;
        run.draw().expand_into(&palette, 1, black_box(&mut colors), SCREEN.0 as usize);
        times.push(began.elapsed());
    }
    Ok(times)
}
