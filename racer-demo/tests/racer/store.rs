//! Best laps and the last host, in a temporary data folder.

use std::fs;
use std::path::Path;
use std::process::Command;

use racer_demo::Launch;
use racer_demo::rules::{Level, Setup};
use racer_demo::store::{BestLaps, Store};
use racer_demo::track::Track;
use t3d_core::input::Key;
use t3d_test_rig::Process;
use tempfile::TempDir;

use crate::play::{drive_to_the_end, open, state, tap, tiny_race, tiny_track};
use crate::support::fixture;

fn empty_store() -> (TempDir, Store) {
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(Some(folder.path().into()));
    (folder, store)
}

#[test]
fn version_1_files_still_read_and_are_what_is_written() {
    let (folder, store) = empty_store();
    store.save_lap(&Track::classic(), 1012);
    store.save_lap(&tiny_track(), 341);
    store.save_last_host("192.168.1.20:7373");
    for name in ["best-laps", "last-host"] {
        let (kept, path) =
            (fixture(&format!("{name}-v1.txt")), folder.path().join(format!("{name}.txt")));
        let kept = fs::read_to_string(kept).unwrap();
        assert!(fs::read_to_string(&path).unwrap().lines().eq(kept.lines()));
        fs::write(path, format!("\u{FEFF}{}", kept.to_uppercase().replace('\n', "\r\n\r\n")))
            .unwrap();
    }
    let laps = store.best_laps();
    assert_eq!(Track::bundled().map(|track| laps.of(&track)), [Some(1012), None, None]);
    assert_eq!(laps.of(&tiny_track()), Some(341));
    assert_eq!(store.last_host(), "192.168.1.20:7373");
}

#[test]
fn only_a_faster_lap_replaces_the_best() {
    let (_folder, store) = empty_store();
    [1000, 900, 950].into_iter().for_each(|ticks| store.save_lap(&Track::classic(), ticks));
    assert_eq!(store.best_laps().of(&Track::classic()), Some(900));
}

#[test]
fn a_copy_of_each_damaged_file_is_kept() {
    let (folder, store) = empty_store();
    let damaged: [&[u8]; 4] =
        [b"\0\xFFjunk", b"", b"version 1\n341 67/00/9", b"version 1\nfast 67/00/98\n"];
    for bytes in damaged {
        fs::write(folder.path().join("best-laps.txt"), bytes).unwrap();
        store.save_lap(&tiny_track(), 400);
        assert_eq!(store.best_laps().of(&tiny_track()), Some(400));
    }
    for (number, bytes) in (1..).zip(damaged) {
        assert_eq!(
            fs::read(folder.path().join(format!("best-laps.damaged-{number}.txt"))).unwrap(),
            bytes
        );
    }
}

#[test]
fn a_bad_line_costs_only_itself_wherever_it_is() {
    let laps = fs::read_to_string(fixture("best-laps-v1.txt")).unwrap();
    let host = fs::read_to_string(fixture("last-host-v1.txt")).unwrap();
    let bad_lines: [&[u8]; 6] =
        [b"junk", b"0 67/00/98", b"9 67/00/9", b"\0\xFF", b"<<<<<<< mine", b"version x"];
    for bad_line in bad_lines {
        // The last case is a bad line in place of the version.
        for (at, replaced) in [(0, 0), (1, 0), (3, 0), (4, 0), (0, 1)] {
            let (folder, store) = empty_store();
            let damage = |name: &str, text: &str| {
                let mut lines: Vec<&[u8]> = text.lines().map(str::as_bytes).collect();
                let at = lines.len().min(at);
                lines.splice(at..at + replaced, [bad_line]);
                fs::write(folder.path().join(name), lines.join(&b'\n')).unwrap();
                lines.join(&b'\n')
            };
            let damaged = damage("best-laps.txt", &laps);
            damage("last-host.txt", &host);
            assert_eq!(store.last_host(), "192.168.1.20:7373");
            assert_eq!(store.best_laps().of(&tiny_track()), Some(341));
            assert_eq!(folder.path().read_dir().unwrap().count(), 2, "reading changes nothing");

            store.save_lap(&Track::bundled()[1], 2000);
            let kept = Track::bundled().map(|track| store.best_laps().of(&track));
            assert_eq!(kept, [Some(1012), Some(2000), None]);
            assert_eq!(fs::read(folder.path().join("best-laps.damaged-1.txt")).unwrap(), damaged);
        }
    }
}

#[test]
#[cfg(unix)]
fn a_link_is_written_through_whether_its_file_is_missing_sound_or_damaged() {
    let ((folder, store), (cloud, _)) = (empty_store(), empty_store());
    for name in ["best-laps.txt", "last-host.txt"] {
        std::os::unix::fs::symlink(cloud.path().join(name), folder.path().join(name)).unwrap();
    }
    let through_cloud = Store::open(Some(cloud.path().into()));
    for (ticks, host) in [(500, "first"), (400, "second"), (300, "third")] {
        if host == "third" {
            fs::write(cloud.path().join("best-laps.txt"), "junk").unwrap();
        }
        store.save_lap(&tiny_track(), ticks);
        store.save_last_host(host);
        assert_eq!(through_cloud.best_laps().of(&tiny_track()), Some(ticks));
        assert_eq!(through_cloud.last_host(), host);
    }
    assert!(folder.path().join("best-laps.txt").is_symlink());
}

/// A ring of road that is different for each game and lap.
fn ring(game: usize, lap: usize) -> Track {
    let (road, grass) = ("1".repeat(game), "g".repeat(game));
    let sides = format!("0{grass}0\n").repeat(lap + 1);
    Track::parse("", &format!("6{road}7\n{sides}9{road}8")).unwrap()
}

/// The test runs copies of itself as the games.
#[test]
fn games_that_save_at_once_lose_no_lap() {
    const GAMES: usize = 4;
    const LAPS: usize = 10;
    if let Ok(order) = std::env::var("RACER_TEST_SAVE") {
        let (game, folder) = order.split_once(' ').unwrap();
        let store = Store::open(Some(folder.into()));
        println!("ready");
        std::io::stdin().read_line(&mut String::new()).unwrap();
        return (0..LAPS).for_each(|lap| store.save_lap(&ring(game.parse().unwrap(), lap), 100));
    }

    let ((folder, store), (linked, _)) = (empty_store(), empty_store());
    #[cfg(unix)]
    std::os::unix::fs::symlink(
        folder.path().join("best-laps.txt"),
        linked.path().join("best-laps.txt"),
    )
    .unwrap();
    let start = |game: usize| {
        let folder: &Path = if cfg!(unix) && game == 0 { linked.path() } else { folder.path() };
        let mut command = Command::new(std::env::current_exe().unwrap());
        command.args(["games_that_save_at_once", "--nocapture"]);
        let mut process =
            Process::spawn(command.env("RACER_TEST_SAVE", format!("{game} {}", folder.display())));
        process.wait_for_line("a game to start", |line| line.ends_with("ready"));
        process
    };
    let mut games: [Process; GAMES] = std::array::from_fn(start);
    games.iter_mut().for_each(|game| game.send_line("go"));
    assert!(games.iter_mut().all(|game| game.wait().success()));

    let laps = store.best_laps();
    let rings = (0..GAMES).flat_map(|game| (0..LAPS).map(move |lap| ring(game, lap)));
    assert_eq!(rings.filter(|ring| laps.of(ring).is_some()).count(), GAMES * LAPS);
}

#[test]
fn a_later_games_file_is_left_alone() {
    let (folder, store) = empty_store();
    let path = folder.path().join("best-laps.txt");
    fs::write(&path, "version 2\nsomething new\n").unwrap();
    store.save_lap(&tiny_track(), 400);
    assert_eq!(store.best_laps(), BestLaps::default());
    assert_eq!(fs::read_to_string(path).unwrap(), "version 2\nsomething new\n");
}

#[test]
fn the_players_best_lap_is_kept_and_no_rivals() {
    let (_folder, store) = empty_store();
    let setup = Setup { laps: 3, level: Level::Easy, ..tiny_race() };
    let mut run = open(setup, Launch { store: store.clone(), ..Launch::default() });
    tap(&mut run, &[Key::Enter]);
    run.step(3000).unwrap();
    assert_eq!(store.best_laps(), BestLaps::default());

    tap(&mut run, &[Key::Enter]);
    drive_to_the_end(&mut run, &tiny_track());
    let best = state(&run).progress[0].best_lap.unwrap();
    assert_eq!(store.best_laps().of(&tiny_track()), Some(best));
}
