//! Times a snapshot, and a rollback of eight ticks, all through a game.

use std::hint::black_box;
use std::time::{Duration, Instant};

use t3d_core::{Error, Game, Headless};

const DEPTH: u64 = 8;
/// Each time is the least of these, which leaves out whatever else the machine was doing.
const TRIES: usize = 5;
const MAX_TICKS: u64 = 60 * 60 * 10;

pub(crate) fn measure<G: Game + Clone>(
    mut run: Headless<G>,
    is_over: fn(&G) -> bool,
) -> Result<String, Error> {
    let (mut snapshots, mut rollbacks) = (Vec::new(), Vec::new());
    while !is_over(run.game()) && run.context().tick() < MAX_TICKS {
        let snapshot = run.snapshot();
        snapshots.push(fastest(|| {
            black_box(run.snapshot());
            Ok(())
        })?);
        rollbacks.push(fastest(|| run.restore(&snapshot).and_then(|()| run.step(DEPTH)))?);
    }
    Ok([("snapshot", snapshots), ("rollback of 8 ticks", rollbacks)].map(summary).join("\n"))
}

fn fastest(mut work: impl FnMut() -> Result<(), Error>) -> Result<Duration, Error> {
    (0..TRIES).try_fold(Duration::MAX, |least, _| {
        let began = Instant::now();
        work().map(|()| least.min(began.elapsed()))
    })
}

fn summary((name, mut times): (&str, Vec<Duration>)) -> String {
    times.sort();
    let [median, slow, worst] = [50, 99, 100].map(|rank| times[(times.len() - 1) * rank / 100]);
    format!(
        "{name}: median {median:.1?}, 99% within {slow:.1?}, worst {worst:.1?}, of {}",
        times.len()
    )
}
