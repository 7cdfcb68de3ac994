//! Real processes, racing in real time.

use std::net::{SocketAddr, TcpListener};
use std::thread;
use std::time::Duration;

use racer_demo::rules::{Controls, Race};
use serde_json::Value;
use t3d_test_rig::{Process, wait_until};
use tempfile::TempDir;

use super::stream::{Delivery, proxy};
use super::{any_port, host, side_by_side};
use crate::cli::failure;
use crate::play::tiny_race;
use crate::support::{fixture, last_json_line, racer};

struct Meeting {
    host: Process,
    address: SocketAddr,
    folder: TempDir,
}

impl Meeting {
    fn of(players: &str) -> Meeting {
        Meeting::with_flags(players, &[])
    }

    fn with_flags(players: &str, more: &[&str]) -> Meeting {
        let folder = tempfile::tempdir().unwrap();
        let flags = ["--headless", "--host", "127.0.0.1:0", "--players", players, "--track"];
        let mut host =
            Process::spawn(racer(folder.path(), &flags).arg(fixture("track-v1.txt")).args(more));
        let line =
            host.wait_for_line("the host's address", |line| line.starts_with("listening on "));
        Meeting { host, address: line["listening on ".len()..].parse().unwrap(), folder }
    }

    fn join(&self, address: SocketAddr) -> Process {
        Process::spawn(&mut racer(
            self.folder.path(),
            &["--headless", "--join", &address.to_string()],
        ))
    }

    /// A guest that has been given its seat.
    fn seat(&self) -> Process {
        let mut process = self.join(self.address);
        process.wait_for_line("a seat", |line| line.starts_with("joined "));
        process
    }
}

fn result(process: &mut Process) -> Value {
    assert!(process.wait().success(), "{}", process.stderr());
    let result = last_json_line(&process.stdout());
    assert_eq!(result["finish_order"].as_array().unwrap().len(), 3);
    result
}

side_by_side!(real_processes_race_in_real_time:
    four_agree_on_the_result,
    the_survivors_agree_when_one_is_killed_and_one_stopped,
    guests_race_through_100_ms_of_delay_each_way,
    a_guest_says_so_when_the_host_goes,
    a_guest_that_stalls_is_told_that_it_was_dropped,
    a_guest_that_stalls_for_long_is_not_told_that_the_host_left,
    a_guest_gets_the_result_though_the_host_cannot_save_its_gif,
    a_headless_guest_works_its_own_car,
);

fn four_agree_on_the_result() {
    let mut meeting = Meeting::of("4");
    let guests = [(); 3].map(|()| meeting.join(meeting.address));
    let expected = result(&mut meeting.host);
    for mut guest in guests {
        assert_eq!(result(&mut guest), expected);
    }
}

fn the_survivors_agree_when_one_is_killed_and_one_stopped() {
    let mut meeting = Meeting::of("4");
    let [mut killed, mut stopped, mut survivor] = [(); 3].map(|()| meeting.seat());
    // Past the countdown, and well short of the finish.
    thread::sleep(Duration::from_secs(4));
    killed.kill();
    stopped.signal("STOP");
    assert_eq!(result(&mut meeting.host), result(&mut survivor));
    assert!(!killed.stdout().contains("ticks") && !stopped.stdout().contains("ticks"));
}

fn guests_race_through_100_ms_of_delay_each_way() {
    let mut meeting = Meeting::of("4");
    let delay = Delivery::Delayed(Duration::from_millis(100));
    let guests = [(); 3].map(|()| meeting.join(proxy(meeting.address, delay)));
    let expected = result(&mut meeting.host);
    for mut guest in guests {
        assert_eq!(result(&mut guest), expected);
    }
}

fn a_guest_says_so_when_the_host_goes() {
    let mut meeting = Meeting::of("2");
    let mut process = meeting.seat();
    meeting.host.kill();
    assert_eq!(process.wait().code(), Some(1));
    assert!(process.stderr().contains("the host has left"), "{}", process.stderr());
}

/// What a guest says if it is stopped until `seconds` after it has lost its seat.
fn complaint_after_a_stall(seconds: u64) -> String {
    let (host, folder) = (host(), tempfile::tempdir().unwrap());
    let flags = ["--headless", "--join", &host.address().to_string()];
    let mut guest = Process::spawn(&mut racer(folder.path(), &flags));
    guest.wait_for_line("a seat", |line| line.starts_with("joined "));
    wait_until("the host to seat the guest", || host.players()[1]);
    guest.signal("STOP");
    wait_until("the host to drop the guest", || !host.players()[1]);
    thread::sleep(Duration::from_secs(seconds));
    guest.signal("CONT");
    assert_eq!(guest.wait().code(), Some(1));
    guest.stderr()
}

fn a_guest_that_stalls_is_told_that_it_was_dropped() {
    let expected = "error: the host dropped this game, which had stopped answering\n";
    assert_eq!(complaint_after_a_stall(0), expected);
}

/// By now the host has closed the connection, and its notice may be lost.
fn a_guest_that_stalls_for_long_is_not_told_that_the_host_left() {
    let complaint = complaint_after_a_stall(6);
    assert!(complaint.contains("stopped answering"), "{complaint}");
}

fn a_guest_gets_the_result_though_the_host_cannot_save_its_gif() {
    let mut meeting = Meeting::with_flags("2", &["--gif", "empty.gif", "--gif-skip", "999999"]);
    let expected = result(&mut meeting.seat());
    assert_eq!(meeting.host.wait().code(), Some(1));
    assert_eq!(last_json_line(&meeting.host.stdout()), expected);
}

/// A real host's own driver would step in for an idle guest, so this host gives it none.
fn a_headless_guest_works_its_own_car() {
    let (mut host, folder) = (host(), tempfile::tempdir().unwrap());
    let flags = ["--headless", "--join", &host.address().to_string()];
    let _guest = Process::spawn(&mut racer(folder.path(), &flags));
    wait_until("the guest's seat", || host.players()[1]);
    let mut race = Race::new(&tiny_race(), 1);
    wait_until("the guest's car to get up speed", || {
        let guests = host.controls()[1].unwrap_or(Controls::IDLE);
        host.send_state(race.state());
        race.step([Controls::IDLE, guests, Controls::IDLE, Controls::IDLE].map(Some));
        race.state().cars[1].speed() > 1.0
    });
}

#[test]
fn a_port_in_use_a_refused_connection_and_recording_get_plain_messages() {
    let folder = tempfile::tempdir().unwrap();
    let listener = TcpListener::bind(any_port()).unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let message = |flags: &[&str]| failure(folder.path(), &[&["--headless"], flags].concat());
    assert_eq!(
        message(&["--host", &address]),
        format!("error: cannot host on {address}: the port is already in use\n")
    );
    for flag in ["--host", "--join"] {
        assert!(
            message(&[flag, &address, "--record", "race.t3drec"])
                .contains("a LAN race cannot be recorded")
        );
    }
    // The near end of a connection holds a port on which nothing listens.
    let near_end = std::net::TcpStream::connect(&address).unwrap();
    assert!(
        message(&["--join", &near_end.local_addr().unwrap().to_string()])
            .contains("connection refused")
    );
}
