//! The whole game, played through input events.

use t3d_core::Headless;
use t3d_core::input::{Control, Event, Key, MouseButton, PadButton};
use t3d_sound::Audio;

use super::*;
use crate::furniture::above;
use crate::table::BALL_RADIUS;

/// A game against the computer, with the ball in hand for the break.
fn start(audio: Audio) -> Headless<Pool> {
    let mut run = app().seed(1).audio(audio).headless(|cx| Pool::new(cx, false)).unwrap();
    hold(&mut run, Key::Enter, 1);
    run
}

fn hold(run: &mut Headless<Pool>, control: impl Into<Control> + Copy, ticks: u64) {
    run.press(control);
    run.step(ticks).unwrap();
    run.release(control);
    run.step(1).unwrap();
}

fn point_at(run: &mut Headless<Pool>, place: Vec2) {
    run.point_at(run.game().view.camera().project(above(place, BALL_RADIUS)).unwrap());
    run.step(1).unwrap();
}

#[test]
fn the_mouse_places_aims_and_shoots_in_both_views() {
    for is_top in [false, true] {
        let mut run = start(Audio::silent());
        if is_top {
            hold(&mut run, Key::V, 1);
            run.step(120).unwrap();
            assert!(run.game().view.camera().forward.y < -0.999);
        }
        let (from, toward) = (Vec2::new(-70.0, 20.0), Vec2::new(50.0, -10.0));
        point_at(&mut run, from);
        hold(&mut run, MouseButton::Left, 1);
        assert!(run.game().game.cue_ball().distance(from) < 1.0);

        point_at(&mut run, toward);
        hold(&mut run, MouseButton::Left, 71);
        let full_power = (toward - from).normalized() * balls::FULL_SPEED;
        assert!(run.game().game.balls.0[CUE].vel.distance(full_power) < 0.15);
    }
}

#[test]
fn keys_and_pads_aim_and_shoot_and_the_shot_is_heard() {
    let keys = [Key::Right, Key::Space].map(Control::from);
    let pad = [PadButton::DPadRight, PadButton::South].map(Control::from);
    for [right, strike] in [keys, pad] {
        let audio = Audio::offline(44_100);
        let mut run = start(audio.clone());
        hold(&mut run, strike, 1);
        hold(&mut run, right, 20);
        hold(&mut run, strike, 36);
        let vel = run.game().game.balls.0[CUE].vel;
        assert!(
            (0.05..0.1).contains(&vel.angle()) && (4.0..4.5).contains(&vel.length()),
            "{vel:?}"
        );

        let mut frames = [[0.0; 2]; 2000];
        audio.render(&mut frames);
        assert!(frames.iter().any(|frame| frame[0].abs() > 0.1));
    }
}

#[test]
fn a_tap_escape_or_losing_focus_does_not_shoot() {
    let mut run = start(Audio::silent());
    hold(&mut run, Key::Space, 1);
    hold(&mut run, Key::Space, 2);
    for interruption in [Event::press(Key::Escape), Event::FocusLost] {
        run.press(Key::Space);
        run.step(30).unwrap();
        run.send(interruption);
        run.release(Key::Space);
        run.step(2).unwrap();
        assert_eq!((run.game().game.phase, run.game().cue.power), (Phase::Aiming, 0.0));
        assert!(run.game().menu.is_none());
    }
}

#[test]
fn the_menu_pauses_the_game_and_continues_it() {
    let mut run = start(Audio::silent());
    hold(&mut run, Key::Space, 1);
    hold(&mut run, Key::Space, 60);
    let rolling = run.game().game.balls;
    hold(&mut run, Key::Escape, 30);
    assert_eq!(run.game().game.balls, rolling);
    hold(&mut run, Key::Enter, 1);
    assert_eq!(run.game().game.phase, Phase::Rolling);
    assert_ne!(run.game().game.balls, rolling);
}

#[test]
fn a_finished_game_starts_again_with_the_other_player_breaking() {
    let mut run = app().seed(2).headless(|cx| Pool::new(cx, true)).unwrap();
    assert!(run.step_until(60_000, Pool::is_over).unwrap());
    hold(&mut run, Key::Enter, 1);
    let pool = run.game();
    assert_eq!((pool.game.phase, pool.game.balls.on_table().count()), (Phase::BallInHand, 16));
    assert_eq!(pool.seats[pool.game.player], Seat::Computer("Computer 2"));
}

#[test]
fn one_seed_gives_one_outcome() {
    let [first, again, other] = [5, 5, 6]
        .map(|seed| cli::play_out(app().seed(seed), 60_000, |cx| Pool::new(cx, true)).unwrap());
    assert_eq!(first, again);
    assert!(first["winner"].is_u64());
    assert_ne!(first["state_hash"], other["state_hash"]);
}

#[test]
fn ticks_come_out_the_same_when_they_are_run_again() {
    let play = |is_checked| {
        let app = app().seed(3).monkey(true).snapshots().check_rollback(is_checked);
        let mut run = app.headless(|cx| Pool::new(cx, true)).unwrap();
        run.step(600).unwrap();
        run.state_hash()
    };
    assert_eq!(play(true), play(false));
}

#[test]
fn over_the_network_only_the_shooter_plays_and_the_computer_stands_in_for_one_who_leaves() {
    let address =
        std::net::UdpSocket::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
    let enter = |role: &str| {
        let (flags, _) = t3d_core::Flags::parse(["pool", role, &address]).unwrap();
        app().flags_with(flags).snapshots().headless(|cx| Pool::new(cx, false)).unwrap()
    };
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let mut guest = enter("--join");
            for key in [Key::Space, Key::Escape, Key::Up, Key::Enter] {
                hold(&mut guest, key, 3);
            }
            guest.step(60).unwrap();
            assert!(guest.has_ended() && guest.game().game.phase == Phase::BallInHand);
        });
        let mut host = enter("--host");
        assert!(host.step_until(600, |pool| pool.seats[1] == Seat::Computer("Computer")).unwrap());
        hold(&mut host, Key::Space, 3);
        assert_eq!((host.game().game.phase, host.has_ended()), (Phase::Aiming, false));
    });
}
