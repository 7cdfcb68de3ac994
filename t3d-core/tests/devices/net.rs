//! Real processes of the `tag` example, on loopback.

use std::net::UdpSocket;
use std::path::Path;
use std::process::Command;
use std::time::Duration;

use t3d_core::{Palette, Recording};
use t3d_test_rig::{Process, Shot, Xvfb, example, wait_until};

pub(crate) fn color(index: u8) -> u32 {
    Palette::default().colors()[usize::from(index)].to_hex()
}

/// The left edge of the runner of that color.
pub(crate) fn runner_x(shot: &Shot, index: u8) -> Option<i32> {
    let (y, color) = (shot.size.1 * 98 / 180, color(index));
    (0..shot.size.0).find(|&x| shot.pixel(x, y) == color).map(|x| x * 320 / shot.size.0)
}

fn headless(flags: &[&str], recording: &Path) -> Process {
    let mut command = Command::new(example("tag"));
    Process::spawn(
        command
            .args(["--headless", "--monkey", "--ticks", "480", "--record"])
            .arg(recording)
            .args(flags),
    )
}

fn address_of(host: &mut Process) -> String {
    let line = host.wait_for_line("its address", |line| line.starts_with("listening on "));
    line["listening on ".len()..].to_owned()
}

#[track_caller]
fn last_line(process: &mut Process) -> String {
    assert!(process.wait().success());
    process.stdout().lines().last().unwrap().to_owned()
}

/// Four play, and `upset` is done to them once they have begun. All but `victim` must agree.
fn play_without(victim: Option<usize>, upset: impl FnOnce(&mut [Process], &str)) -> Vec<Process> {
    let folder = tempfile::tempdir().unwrap();
    let recording = |number: usize| folder.path().join(format!("{number}.t3drec"));
    let mut peers = vec![headless(&["--host", "127.0.0.1:0", "--players", "4"], &recording(0))];
    let address = address_of(&mut peers[0]);
    peers.extend((1..4).map(|number| headless(&["--join", &address], &recording(number))));
    wait_until("the game to begin", || {
        Recording::load(recording(0)).is_ok_and(|recording| recording.ticks() > 30)
    });
    upset(&mut peers, &address);

    let survivors = Vec::from_iter((0..4).filter(|&number| Some(number) != victim));
    let agreed = last_line(&mut peers[survivors[0]]);
    assert!(agreed.starts_with(r#"{"ticks":480,"#), "{agreed}");
    for number in survivors {
        assert_eq!(last_line(&mut peers[number]), agreed);
        let mut replay = Command::new(example("tag"));
        let mut replay =
            Process::spawn(replay.args(["--headless", "--replay"]).arg(recording(number)));
        assert_eq!((last_line(&mut replay), replay.stderr()), (agreed.clone(), String::new()));
    }
    peers
}

#[test]
#[ignore = "keeps real time"]
fn the_rest_go_on_without_a_killed_guest_or_host_or_one_that_stops_for_five_seconds() {
    // They mostly sleep, so they can share the time.
    std::thread::scope(|scope| {
        for victim in [0, 2] {
            scope.spawn(move || play_without(Some(victim), |peers, _| peers[victim].kill()));
        }
        let mut peers = play_without(Some(1), |peers, _| {
            peers[1].signal("STOP");
            std::thread::sleep(Duration::from_secs(5));
            peers[1].signal("CONT");
        });
        assert!(!peers[1].wait().success() && peers[1].stderr().contains("went on without you"));
    });
}

#[test]
#[ignore = "keeps real time"]
fn a_flood_of_junk_changes_nothing() {
    play_without(None, |_, host| {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        for number in 0..100_000u32 {
            let junk =
                [&b"T3DN\x01"[..], &number.to_le_bytes().repeat(number as usize % 300)].concat();
            socket.send_to(&junk, host).unwrap();
        }
    });
}

#[test]
#[ignore = "needs Xvfb"]
fn a_window_joins_from_its_menu_and_each_sees_the_other_move() {
    let displays = [Xvfb::start(), Xvfb::start()];
    let start = |display: &Xvfb, flags: &[&str]| {
        Process::spawn(display.attach(Command::new(example("tag")).args(flags)))
    };
    let mut host = start(&displays[0], &["--host", "127.0.0.1:0"]);
    let address = address_of(&mut host);
    let mut guest = start(&displays[1], &[]);
    let windows = [displays[0].window_of(&mut host), displays[1].window_of(&mut guest)];
    let is_notice = |shot: &Shot| shot.pixel(0, shot.size.1 - 1) == color(Palette::DARK_BLUE);
    windows[0].wait_for_shot("the waiting screen", is_notice);

    // The first address has no such port, so the menu comes back.
    windows[1].focus();
    ["Up", "9", "Return"].into_iter().for_each(|key| windows[1].key(key));
    windows[1].wait_for_shot("the reason", is_notice);
    windows[1].key("Escape");
    windows[1].wait_for_shot("the menu", |shot| !is_notice(shot));
    (0..5).for_each(|_| windows[1].key("BackSpace"));
    windows[1].type_text(address.rsplit(':').next().unwrap());
    windows[1].key("Return");

    windows[0].focus();
    for (mover, runner, key, end) in
        [(0, Palette::YELLOW, "Left", 0), (1, Palette::CYAN, "Right", 306)]
    {
        windows[mover]
            .wait_for_shot("the game", |shot| !is_notice(shot) && runner_x(shot, runner).is_some());
        windows[mover].key_down(key);
        windows[1 - mover]
            .wait_for_shot("the other to move", |shot| runner_x(shot, runner) == Some(end));
    }
    guest.kill();
    windows[0].wait_for_shot("the guest to go", |shot| runner_x(shot, Palette::CYAN).is_none());
}
