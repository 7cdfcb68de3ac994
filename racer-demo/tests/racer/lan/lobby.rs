//! The LAN screens, with a host and a guest in one process.

use std::net::TcpListener;
use std::thread;
use std::time::Duration;

use racer_demo::lan::{DEFAULT_PORT, reachable_at, resolve};
use racer_demo::rules::Setup;
use racer_demo::store::Store;
use racer_demo::{Lan, Launch, Racer, Start, app};
use t3d_core::input::Key;

use super::any_port;
use crate::play::{Run, open, state, tap, tiny_race};

fn networked(store: Store) -> Launch {
    Launch { lan: Lan::FromMenu, listen: any_port(), store, ..Launch::default() }
}

/// Steps all the games, as fast as a host allows its guests, until each status starts as wanted.
fn step_until(games: &mut [(&mut Run, &str)]) {
    for _ in 0..20_000 {
        if games.iter().all(|(run, wanted)| run.game().status().starts_with(wanted)) {
            return;
        }
        games.iter_mut().for_each(|(run, _)| run.step(1).unwrap());
        thread::sleep(Duration::from_millis(3));
    }
    panic!("stuck at {:?}", games.iter().map(|(run, _)| run.game().status()).collect::<Vec<_>>());
}

fn open_join_screen(run: &mut Run) {
    tap(run, &[Key::Down, Key::Enter, Key::Down, Key::Enter]);
    assert_eq!(run.game().status(), "join");
}

/// A host in its lobby, and its address. The computer drives for it, so that three cars finish
/// while a guest idles.
fn hosting() -> (Run, String) {
    let launch = Launch { lan: Lan::Host { players: None }, ..networked(Store::default()) };
    let start = Start { setup: tiny_race(), autopilot: true, ..Start::default() };
    let host = app(&start).headless(|cx| Racer::new(cx, launch)).unwrap();
    let address = host.game().status().rsplit(' ').next().unwrap().to_owned();
    (host, address)
}

#[test]
fn a_guest_has_time_to_read_the_result_though_the_host_leaves_at_once() {
    let (mut host, address) = hosting();
    let mut guest = open(Setup::default(), Launch { lan: Lan::Join(address), ..Launch::default() });
    step_until(&mut [(&mut host, "lobby of 2"), (&mut guest, "lobby of 2")]);
    host.tap(Key::Enter);
    step_until(&mut [(&mut host, ""), (&mut guest, "YOU FAIL")]);
    host.finish().unwrap().close();
    guest.step(120).unwrap();
    assert_eq!(guest.game().status(), "YOU FAIL");
    step_until(&mut [(&mut guest, "menu: The host has left")]);
}

#[test]
fn from_the_lobby_through_two_races_and_back_to_the_menu() {
    let (mut host, address) = hosting();
    let folder = tempfile::tempdir().unwrap();
    let store = Store::open(Some(folder.path().into()));
    let mut guest = open(Setup::default(), networked(store.clone()));
    open_join_screen(&mut guest);
    guest.type_text(&format!(" {address}9\u{8}"));
    guest.tap(Key::Enter);
    step_until(&mut [(&mut host, "lobby of 2"), (&mut guest, "lobby of 2")]);
    assert_eq!(store.last_host(), address);

    let mut results = Vec::new();
    for _ in 0..2 {
        host.tap(Key::Enter);
        step_until(&mut [(&mut host, "countdown"), (&mut guest, "countdown")]);
        guest.press(Key::Down);
        step_until(&mut [(&mut host, ""), (&mut guest, "YOU FAIL")]);
        assert!(state(&host).cars[1].controls.is_braking());
        assert_eq!(host.game().report().to_json(), guest.game().report().to_json());
        results.push(host.game().report().state_hash());
        host.step(60).unwrap();
    }
    assert_ne!(results[0], results[1]);

    host.tap(Key::L);
    step_until(&mut [(&mut host, "lobby of 2"), (&mut guest, "lobby of 2")]);
    let mut returning = open(Setup::default(), networked(store));
    open_join_screen(&mut returning);
    returning.tap(Key::Enter);
    step_until(&mut [(&mut host, "lobby of 3"), (&mut returning, "lobby of 3")]);

    host.tap(Key::Escape);
    step_until(&mut [(&mut host, "menu"), (&mut guest, "menu: The host has left")]);
}

#[test]
fn a_port_in_use_and_a_bad_address_are_shown_on_the_screen() {
    let taken = TcpListener::bind(any_port()).unwrap();
    let launch = Launch { listen: taken.local_addr().unwrap(), ..networked(Store::default()) };
    let mut run = open(Setup::default(), launch);
    tap(&mut run, &[Key::Down, Key::Enter, Key::Enter]);
    assert!(run.game().status().ends_with("the port is already in use"));

    open_join_screen(&mut run);
    run.type_text("127.0.0.1:99999");
    run.tap(Key::Enter);
    step_until(&mut [(&mut run, "join: Cannot find")]);
}

#[test]
fn an_address_needs_no_port() {
    let found = |text| resolve(text).unwrap()[0].to_string();
    assert_eq!(found(" 127.0.0.1 "), format!("127.0.0.1:{DEFAULT_PORT}"));
    assert_eq!(found("::1"), format!("[::1]:{DEFAULT_PORT}"));
    assert_eq!(found("[::1]:5"), "[::1]:5");
}

/// This only lists the machine's interfaces; nothing listens.
#[test]
fn the_lobby_of_a_host_on_every_interface_lists_them_with_loopback_last() {
    let listed = reachable_at("0.0.0.0:5".parse().unwrap());
    assert!(listed.iter().all(|address| !address.ip().is_unspecified() && address.port() == 5));
    assert!(listed.last().unwrap().ip().is_loopback());
    assert_eq!(reachable_at(any_port()), [any_port()]);
}
