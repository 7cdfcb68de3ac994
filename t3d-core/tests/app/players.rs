//! Several players on one machine, and in recordings.

use t3d_core::input::Event;
use t3d_core::prelude::*;
use t3d_core::{ErrorKind, Flags};

/// How far each player has gone, and the tick in which each left.
#[derive(Clone, Debug, Default, PartialEq)]
struct Walkers {
    x: [f32; 5],
    left_in: [Option<u64>; 5],
}

impl Game for Walkers {
    fn update(&mut self, cx: &mut Context) {
        for player in 0..5 {
            self.x[player] += cx.player(player).direction()[0];
            self.left_in[player] =
                self.left_in[player].or(cx.has_left(player).then_some(cx.tick()));
        }
        if cx.input().pressed(Key::Tab) {
            cx.set_keyboard_player(1);
        }
    }

    fn draw(&self, _: &mut Surface) {}

    fn checksum(&self, sum: &mut Checksum) {
        self.x.iter().for_each(|&x| _ = sum.write_f32(x));
    }
}

fn start(app: impl FnOnce(App) -> App) -> Headless<Walkers> {
    app(App::new("Walkers", (8, 8))).headless(|_| Ok(Walkers::default())).unwrap()
}

#[test]
fn each_player_has_a_pad_and_the_first_has_the_keyboard() {
    let mut run = start(|app| app);
    run.press(Key::Left);
    run.send(Event::PadDown(1, PadButton::DPadRight));
    run.send(Event::PadAxis(3, Axis::LeftX, -1.0));
    run.send(Event::PadDown(4, PadButton::DPadRight));
    run.step(3).unwrap();
    assert_eq!(run.game().x, [-3.0, 3.0, 0.0, -3.0, 0.0]);
    assert!(run.context().player(1).pad(0).held(PadButton::DPadRight));

    run.send(Event::FocusLost);
    run.step(3).unwrap();
    assert_eq!(run.game().x, [-3.0, 3.0, 0.0, -3.0, 0.0]);
}

#[test]
fn the_keyboard_changes_hands_and_leaves_no_key_stuck() {
    let mut run = start(|app| app);
    run.press(Key::Left);
    run.tap(Key::Tab);
    run.step(1).unwrap();
    run.release(Key::Left);
    run.press(Key::Right);
    run.step(4).unwrap();
    assert_eq!(run.game().x[..2], [-1.0, 4.0]);
}

#[test]
fn a_replay_has_the_recorded_count_and_set_up() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.t3drec");
    start(|app| app.players(3).player_setup(|_| b"Ada".to_vec()).record(&path)).finish().unwrap();
    let replay = start(|app| app.replay(Recording::load(&path).unwrap()));
    let cx = replay.context();
    assert_eq!((cx.player_count(), cx.player_setup(0), cx.local_player()), (3, &b"Ada"[..], None));
    assert_eq!([2, 3].map(|player| cx.player_setup(player)), [&b"Ada"[..], &[]]);
}

#[test]
fn reading_a_set_up_leaves_the_picture_in_the_hash_but_asking_who_is_local_does_not() {
    struct Blank;
    impl Game for Blank {
        fn update(&mut self, _: &mut Context) {}
        fn draw(&self, _: &mut Surface) {}
    }
    let hash_after = |ask: fn(&Context)| {
        let recording = Recording::from_bytes(include_bytes!("version2-players.t3drec")).unwrap();
        let mut run =
            App::new("Walkers", (8, 8)).replay(recording).headless(|_| Ok(Blank)).unwrap();
        ask(run.context());
        run.state_hash()
    };
    assert_eq!(hash_after(|cx| _ = cx.player_setup(0)), hash_after(|_| {}));
    assert_ne!(hash_after(|cx| _ = cx.local_player()), hash_after(|_| {}));
}

#[test]
fn version_2_of_a_network_game_replays() {
    let recording = Recording::from_bytes(include_bytes!("version2-players.t3drec")).unwrap();
    let mut run = start(|app| app.replay(recording));
    run.step_to_end().unwrap();
    let cx = run.context();
    assert_eq!(
        (cx.player_count(), cx.local_player(), cx.player_setup(2)),
        (3, Some(1), &b"Cy"[..])
    );
    assert_eq!((run.game().x, run.game().left_in[2]), ([3.0, 0.0, -2.0, 0.0, 0.0], Some(2)));
    assert!(cx.input().held(Key::Right) && !cx.input().held(PadButton::DPadLeft));
}

#[test]
fn what_cannot_be_played_is_refused_with_the_reason() {
    let app = || App::new("Walkers", (8, 8));
    let flags = |line: &str| Flags::parse(line.split(' ')).map(|(flags, _)| flags);
    let apps = [
        (app().players(5), "1 to 4 players, not 5"),
        (app().player_setup(|_| vec![0; 1025]), "the limit is 1024"),
        (app().flags_with(flags("game --check-rollback").unwrap()), "`.snapshots()`"),
        (app().flags_with(flags("game --join 127.0.0.1:1").unwrap()), "`.snapshots()`"),
    ];
    for (app, reason) in apps {
        let error = app.headless(|_| Ok(Walkers::default())).unwrap_err();
        assert!(error.to_string().contains(reason), "{error}");
    }
    for line in [
        "game --players 0",
        "game --host a --join b",
        "game --join a --players 2",
        "game --replay f --host a",
    ] {
        assert_eq!(flags(line).unwrap_err().kind(), ErrorKind::Invalid, "{line}");
    }
    let (flags, rest) =
        Flags::parse_except(["game", "--players", "9", "--mute"], &["--players"]).unwrap();
    assert_eq!((flags.players, flags.mute, rest.len()), (None, true, 3));
}
