//! Two players on loopback, in real time.

use std::net::UdpSocket;

use t3d_core::Flags;

use super::*;

/// Holds a key until `done`, since a key reaches the confirmed game some ticks after it is pressed.
fn hold_until(run: &mut Headless<Lanterns>, key: Key, done: impl FnMut(&Lanterns) -> bool) {
    run.press(key);
    assert!(run.step_until(600, done).unwrap(), "{key:?} did nothing");
    run.release(key);
}

fn choose_leave(run: &mut Headless<Lanterns>) {
    hold_until(run, Key::Up, |game| selected(game) == Some(Row::Leave));
    run.press(Key::Enter);
    run.step(600).unwrap();
    assert!(run.has_ended());
}

#[test]
fn each_has_their_own_keys_and_one_who_leaves_hands_the_pause_on() {
    let address = UdpSocket::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    let enter = |role: &str, key: &str, value: &str| {
        let (flags, _) = Flags::parse(["lanterns", role, &address]).unwrap();
        let mut storage = Storage::new();
        storage.set(key, value);
        let app = app().unwrap().storage(storage).flags_with(flags);
        app.snapshots().headless(Lanterns::new).unwrap()
    };
    let guest_jumps = |game: &Lanterns| hero_of(game, 1).body.vel.y < 0.0;
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let mut guest = enter("--join", "keys", "version 1\nJump = J\n");
            assert_eq!(guest.game().level.number, 1);
            guest.step(10).unwrap();
            hold_until(&mut guest, Key::J, guest_jumps);
            hold_until(&mut guest, Key::P, |game| page(game) == Some(Page::Pause));
            choose_leave(&mut guest);
        });
        let mut host = enter("--host", "level", "1");
        assert!(host.step_until(600, guest_jumps).unwrap());
        for _ in 0..600 {
            if !host.context().has_left(1) {
                host.step(1).unwrap();
            }
        }
        assert!(!host.has_ended() && page(host.game()) == Some(Page::Pause));
        hold_until(&mut host, Key::Up, |game| selected(game) == Some(Row::Close));
        host.step(2).unwrap();
        hold_until(&mut host, Key::Enter, |game| game.level.heroes.len() == 1);
    });
}
