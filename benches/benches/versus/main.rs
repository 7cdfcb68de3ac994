//! Runs each workload beside SDL2, Allegro 4, kira and rodio, in one process.
//!
//! Outputs are compared first. Then the contenders take turns at short runs, and each keeps its
//! least time. Arguments pick workloads by part of their name.

mod allegro;
mod bytes;
mod limits;
mod mixers;
mod sdl;

use std::time::{Duration, Instant};

use t3d_benches::{Contender, Job, Output, Workload, ours, per_pixel, workloads};

const TIME_A_WORKLOAD: Duration = Duration::from_millis(1500);

/// A contender's name, and its nanoseconds for each unit of work.
type Time = (&'static str, f64);

struct Row {
    workload: &'static str,
    target: Option<f64>,
    ours: f64,
    peer: Time,
    limit: Option<Time>,
}

fn main() {
    let filters: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let is_wanted =
        |name: &str| filters.is_empty() || filters.iter().any(|filter| name.contains(filter));
    println!(
        "{:<13} {:>10}  {:<24} {:>10} {:>6} {:>6}  limit",
        "workload", "t3d ns", "fastest peer", "peer ns", "ratio", "target"
    );
    let rows: Vec<Row> = workloads()
        .iter()
        .filter(|workload| is_wanted(workload.name))
        .map(measure)
        .inspect(print_row)
        .collect();
    println!();
    for Row { workload, ours, peer: (peer, peer_ns), limit, .. } in rows {
        let limit = limit
            .map_or(String::new(), |(name, ns)| format!(r#","limit":"{name}","limit_ns":{ns:.1}"#));
        let ratio = peer_ns / ours;
        println!(
            r#"{{"workload":"{workload}","ours_ns":{ours:.1},"peer":"{peer}","peer_ns":{peer_ns:.1},"ratio":{ratio:.2}{limit}}}"#
        );
    }
}

fn print_row(Row { workload, target, ours, peer: (peer, peer_ns), limit }: &Row) {
    let target = target.map_or("-".to_owned(), |target| target.to_string());
    let limit = limit.map_or(String::new(), |(name, ns)| format!("{name} {ns:.0}"));
    println!(
        "{workload:<13} {ours:>10.1}  {peer:<24} {peer_ns:>10.1} {:>6.2} {target:>6}  {limit}",
        peer_ns / ours
    );
}

fn measure(Workload { name, target, job }: &Workload) -> Row {
    let mut contenders = vec![ours::contender(job)];
    contenders.extend(sdl::contenders(job));
    contenders.extend(allegro::contenders(job));
    contenders.extend(mixers::contenders(job));
    if contenders.len() == 1 {
        contenders.extend(per_pixel::contender(job));
    }
    let expected = contenders[0].output();
    for peer in &mut contenders[1..] {
        if let Err(difference) = compare(job, &expected, &peer.output()) {
            panic!("{name}: the output of {} differs from ours: {difference}", peer.name);
        }
    }

    let peers = 1..contenders.len();
    contenders.extend(limits::contender(job));
    let times = least_times(&mut contenders, job.units());
    let peer = *times[peers.clone()]
        .iter()
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .expect("every job has a peer");
    Row {
        workload: name,
        target: *target,
        ours: times[0].1,
        peer,
        limit: times.get(peers.end).copied(),
    }
}

fn least_times(contenders: &mut [Contender<'_>], units: usize) -> Vec<Time> {
    let mut times: Vec<Time> =
        contenders.iter().map(|contender| (contender.name, f64::MAX)).collect();
    let began = Instant::now();
    while began.elapsed() < TIME_A_WORKLOAD {
        for (contender, (_, least)) in contenders.iter_mut().zip(&mut times) {
            // The first run of a turn brings the contender's own data back into the cache.
            for _ in 0..3 {
                let start = Instant::now();
                contender.run();
                *least = least.min(start.elapsed().as_secs_f64() * 1e9 / units as f64);
            }
        }
    }
    times
}

/// Exact, except where each library rounds in its own way: there, coverage or level must agree.
fn compare(job: &Job, ours: &Output, theirs: &Output) -> Result<(), String> {
    let within = |what: &str, share: f64, allowed: f64| {
        if share <= allowed { Ok(()) } else { Err(format!("{what} by {:.1}%", share * 100.0)) }
    };
    match (job, ours, theirs) {
        (
            Job::Rotate(..) | Job::Lines(_) | Job::Triangles(_),
            Output::Pixels(ours),
            Output::Pixels(theirs),
        ) => {
            let count = |test: fn(bool, bool) -> bool| {
                ours.iter().zip(theirs).filter(|&(&a, &b)| test(a != 0, b != 0)).count() as f64
            };
            within("coverage", count(|a, b| a != b) / count(|a, b| a || b), 0.05)
        }
        (_, Output::Level(ours), Output::Level(theirs)) => {
            within("level", f64::from(theirs / ours - 1.0).abs(), 0.05)
        }
        _ if ours == theirs => Ok(()),
        _ => Err("not identical".to_owned()),
    }
}
