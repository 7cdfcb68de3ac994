//! Runs each workload beside SDL2, Allegro 4, kira and rodio, in one process.
//!
//! Outputs are compared first. Then the contenders take turns at short runs, and each keeps its
//! least time. Arguments pick workloads by part of their name.

mod allegro;
mod bytes;
mod compare;
mod limits;
mod mixers;
mod sdl;

use std::time::{Duration, Instant};

use compare::{compare, lopsided};
use t3d_benches::calls::{Call, calls};
use t3d_benches::{Contender, Job, Target, Workload, ours, per_pixel, workloads};

const TIME_PER_WORKLOAD: Duration = Duration::from_millis(1500);
const TIME_PER_CALL: Duration = Duration::from_millis(400);

/// A contender's name, and its nanoseconds for each unit of work.
type Time = (&'static str, f64);

struct Row {
    workload: &'static str,
    target: Target,
    ours: f64,
    peer: Time,
    limit: Option<Time>,
}

impl Row {
    fn ratio(&self) -> f64 {
        self.peer.1 / self.ours
    }
}

fn main() {
    let filters: Vec<String> =
        std::env::args().skip(1).filter(|argument| !argument.starts_with('-')).collect();
    let is_wanted =
        |name: &str| filters.is_empty() || filters.iter().any(|filter| name.contains(filter));
    println!(
        "{:<15} {:>10}  {:<24} {:>10} {:>6} {:>6}  limit",
        "workload", "t3d ns", "fastest peer", "peer ns", "ratio", "target"
    );
    let rows: Vec<Row> = workloads()
        .iter()
        .filter(|workload| is_wanted(workload.name))
        .map(measure)
        .chain(calls().into_iter().filter(|call| is_wanted(call.name)).filter_map(measure_call))
        .inspect(print_row)
        .collect();
    print_summary(&rows);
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
    let target = match target {
        Target::Ratio(ratio) => ratio.to_string(),
        Target::Limit => "limit".to_owned(),
        Target::Ahead => "-".to_owned(),
    };
    let limit = limit.map_or(String::new(), |(name, ns)| format!("{name} {ns:.0}"));
    println!(
        "{workload:<15} {ours:>10.1}  {peer:<24} {peer_ns:>10.1} {:>6.2} {target:>6}  {limit}",
        peer_ns / ours
    );
}

/// Races against our own loops are left out.
fn print_summary(rows: &[Row]) {
    let rows: Vec<_> = rows.iter().filter(|row| row.peer.0 != per_pixel::NAME).collect();
    let Some(worst) = rows.iter().min_by(|a, b| a.ratio().total_cmp(&b.ratio())) else { return };
    let mean = (rows.iter().map(|row| row.ratio().ln()).sum::<f64>() / rows.len() as f64).exp();
    println!(
        "\nAgainst real peers, on {} workloads: geometric mean {mean:.2}, worst {:.2} ({})",
        rows.len(),
        worst.ratio(),
        worst.workload
    );
}

fn measure_call(Call { name, units, ours, plain }: Call) -> Option<Row> {
    let mut contenders = [ours, plain?];
    let [ours, plain] = contenders.each_mut().map(Contender::output);
    assert!(ours == plain, "{name}: the output of the plain loop differs from ours");
    let times = least_times(&mut contenders, units, TIME_PER_CALL);
    Some(Row {
        workload: name,
        target: Target::Ahead,
        ours: times[0].1,
        peer: times[1],
        limit: None,
    })
}

/// t3d and then the peers, whose outputs agree with its own.
fn checked_contenders<'a>(name: &str, job: &'a Job) -> Vec<Contender<'a>> {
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
    contenders
}

fn measure(Workload { name, target, job }: &Workload) -> Row {
    if let Some(job) = lopsided(job) {
        checked_contenders(name, &job);
    }
    let mut contenders = checked_contenders(name, job);
    let peers = 1..contenders.len();
    contenders.extend(limits::contender(job));
    let times = least_times(&mut contenders, job.units(), TIME_PER_WORKLOAD);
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

fn least_times(contenders: &mut [Contender<'_>], units: usize, time: Duration) -> Vec<Time> {
    let mut times: Vec<Time> =
        contenders.iter().map(|contender| (contender.name, f64::MAX)).collect();
    let began = Instant::now();
    while began.elapsed() < time {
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
