//! The whole game, played through input events.

use glam::Vec3;
use t3d_core::input::{Event, Key, MouseButton};
use t3d_core::{Headless, Point, Rng};
use t3d_demos::cli;
use t3d_demos::solid::testing::{depth_errors, occlusion_errors};
use t3d_demos::solid::{Camera, Convex, Orbit};
use t3d_sound::Audio;

use crate::coach::Advice;
use crate::game::{Packing, Screen};
use crate::round::Round;
use crate::rules::{Checks, Level, Piece, SIDES, wall};
use crate::script::Script;
use crate::{SCREEN, app, frame_times, view};

type Run = Headless<Packing>;

fn start(level: Level, seed: u64) -> Run {
    frame_times::start(level, Checks::BoxesAndDirection, seed, Audio::silent()).unwrap()
}

fn round(run: &Run) -> &Round {
    &run.game().round
}

fn send(run: &mut Run, events: impl IntoIterator<Item = Event>) {
    events.into_iter().for_each(|event| run.send(event));
    run.step(1).unwrap();
}

fn tap(run: &mut Run, key: Key) {
    send(run, [Event::KeyDown(key), Event::KeyUp(key)]);
}

fn roll(run: &mut Run, notches: f32) {
    send(run, [Event::Wheel([0.0, notches])]);
}

fn center(run: &Run, piece: usize) -> Vec3 {
    round(run).puzzle.pieces()[piece].solid.center()
}

fn pixel_of(run: &Run, point: Vec3) -> Point {
    round(run).camera().project(point).unwrap().into()
}

fn point_at(run: &mut Run, pixel: Point) {
    send(run, [Event::MouseAt(pixel.into())]);
}

fn drag(run: &mut Run, button: MouseButton, by: Point) {
    send(run, [Event::MouseDown(button)]);
    point_at(run, round(run).cursor.pixel + by);
    run.step(20).unwrap();
}

/// Lets the script play to the end, calling `watch` after each tick.
fn solve(run: &mut Run, mut watch: impl FnMut(&Round)) {
    let mut script = Script::default();
    while run.game().screen == Screen::Playing {
        assert!(round(run).ticks < 10_000, "stuck at {} pieces", round(run).puzzle.seated_count());
        send(run, script.events(round(run)));
        watch(round(run));
    }
}

#[test]
fn a_scripted_player_solves_both_levels_under_collision() {
    for (level, seed) in
        (0..8).map(|seed| (Level::Easy, seed)).chain((0..2).map(|seed| (Level::Medium, seed)))
    {
        let mut run = start(level, seed);
        let mut scrapes = 0;
        solve(&mut run, |Round { puzzle, .. }| {
            for (index, piece) in
                puzzle.pieces().iter().enumerate().filter(|(_, piece)| !piece.is_resting())
            {
                puzzle.assert_nothing_overlaps(index);
                scrapes += usize::from(piece.is_scraping());
            }
        });
        assert_eq!(round(&run).puzzle.seated_count(), level.piece_count(), "{level:?} {seed}");
        assert!(
            scrapes > 5 * level.piece_count(),
            "{level:?} {seed}: only {scrapes} ticks of contact"
        );
    }
}

#[test]
fn a_finger_picks_up_the_piece_that_it_lands_on() {
    for piece in 0..Level::Easy.piece_count() {
        let mut run = start(Level::Easy, 3);
        let at = pixel_of(&run, center(&run, piece)).into();
        let press = Event::MouseDown(MouseButton::Left);
        send(&mut run, [Event::TouchDown(0, at), Event::MouseAt(at), press]);
        assert_eq!(round(&run).puzzle.held(), Some(piece));
    }
}

/// This player judges no depths and knows no turns. It sees where things are on the screen, and reads.
#[test]
fn doing_just_what_the_screen_says_finishes_the_easy_level() {
    for seed in 0..10 {
        let mut run = start(Level::Easy, seed);
        tap(&mut run, Key::H);
        while let Some(hint) = round(&run).hint {
            let (hand, piece) =
                (round(&run).cursor.pixel, &round(&run).puzzle.pieces()[hint.piece()]);
            let (shown, seat) =
                (pixel_of(&run, piece.solid.center()), pixel_of(&run, piece.seat.center()));
            let advice = Advice::new(round(&run));
            assert!(round(&run).ticks < 20_000, "seed {seed} is stuck on {advice:?}");
            assert!(hand.y > 20, "seed {seed} is sent to the edge of the screen");
            match advice {
                Advice::PointAtHint => point_at(&mut run, shown),
                Advice::ReachFarther | Advice::CarryFarther => roll(&mut run, 1.0),
                Advice::ReachNearer | Advice::CarryNearer => roll(&mut run, -1.0),
                Advice::Grab => run.press(MouseButton::Left),
                Advice::Lift => point_at(&mut run, hand + Point::new(0, -10)),
                Advice::Turn(key) => tap(&mut run, key),
                Advice::CarryAcross => {
                    point_at(&mut run, hand + Point::new(10 * (seat.x - shown.x).signum(), 0))
                }
                Advice::LetGo => {
                    run.release(MouseButton::Left);
                    run.step(60).unwrap();
                }
                _ => panic!("seed {seed} was told {advice:?}"),
            }
            run.step(2).unwrap();
        }
        assert!(matches!(run.game().screen, Screen::Won { .. }));
        assert_eq!(round(&run).moves, 8, "seed {seed}");
    }
}

#[test]
fn the_mouse_moves_the_cursor_parallel_to_the_screen_and_the_wheel_along_the_ray() {
    let mut run = start(Level::Easy, 1);
    let (camera, first) = (round(&run).camera(), round(&run).hotspot());
    point_at(&mut run, Point::new(60, 40));
    let second = round(&run).hotspot();
    assert!((camera.depth(second) - camera.depth(first)).abs() < 1e-5);
    roll(&mut run, 3.0);
    let third = round(&run).hotspot();
    assert!((camera.depth(third) - camera.depth(second) - 0.3).abs() < 1e-5);
    assert_eq!([second, third].map(|point| pixel_of(&run, point)), [Point::new(60, 40); 2]);
}

#[test]
fn a_drag_carries_a_piece_only_from_inside_it_and_otherwise_moves_the_camera() {
    let mut run = start(Level::Easy, 1);
    let depth_of = |&piece: &usize| round(&run).camera().depth(center(&run, piece));
    let far = (0..8).max_by(|a, b| depth_of(a).total_cmp(&depth_of(b))).unwrap();
    let (place, view) = (center(&run, far), round(&run).orbit);
    let pixel = pixel_of(&run, place);
    point_at(&mut run, pixel);
    drag(&mut run, MouseButton::Left, Point::new(0, -50));
    assert_eq!(center(&run, far), place);
    assert!(round(&run).orbit.target.distance(view.target) > 0.3);

    run.release(MouseButton::Left);
    tap(&mut run, Key::C);
    point_at(&mut run, pixel);
    // A touchpad's flick: many small parts of a notch, and far more than it takes to get there.
    (0..12).for_each(|_| roll(&mut run, 0.4));
    drag(&mut run, MouseButton::Left, Point::new(0, -50));
    assert!(center(&run, far).y > place.y + 0.3);
    assert_eq!(round(&run).orbit, view);

    let lifted = center(&run, far);
    roll(&mut run, -1.0);
    assert!((round(&run).camera().forward.dot(center(&run, far) - lifted) + 0.1).abs() < 1e-4);
}

#[test]
fn a_right_drag_orbits() {
    let mut run = start(Level::Easy, 1);
    let view = round(&run).orbit;
    drag(&mut run, MouseButton::Right, Point::new(-100, 300));
    assert_eq!(round(&run).orbit, Orbit { yaw: view.yaw + 0.8, pitch: 1.5, ..view });
}

#[test]
fn random_input_breaks_nothing() {
    let (mut run, mut rng) = (start(Level::Medium, 2), Rng::new(2));
    let keys = [Key::A, Key::W, Key::Q, Key::H, Key::C, Key::R, Key::F, Key::Up, Key::Down];
    for _ in 0..1500 {
        let pixel = match rng.range(0..30) {
            piece @ ..27 => {
                round(&run).camera().project(center(&run, piece)).map_or(Point::ZERO, Point::from)
            }
            _ => Point::new(rng.range(0..SCREEN.0), rng.range(0..SCREEN.1)),
        };
        let button = if rng.chance(0.9) { MouseButton::Left } else { MouseButton::Right };
        match rng.range(0..7) {
            0 | 1 => point_at(&mut run, pixel),
            2 | 3 => {
                roll(&mut run, *rng.pick(&[1.0, -1.0, 1.0, -1.0, 0.3, f32::MAX, f32::MIN]).unwrap())
            }
            4 => run.press(button),
            5 => run.release(button),
            _ => tap(&mut run, *rng.pick(&keys).unwrap()),
        }
        run.step(4).unwrap();
        if rng.chance(0.1) {
            (0..27).for_each(|index| round(&run).puzzle.assert_nothing_overlaps(index));
            assert!(round(&run).hotspot().is_finite());
            run.draw();
        }
    }
    assert!(round(&run).moves > 5, "only {} pieces were picked", round(&run).moves);
}

#[test]
fn every_pixel_shows_the_nearest_solid_all_through_a_game() {
    let (mut rng, size) = (Rng::new(1), (SCREEN.0 / 2, SCREEN.1 / 2));
    let mut errors_if_sorted_by_distance = 0;
    for level in Level::ALL {
        solve(&mut start(level, 4), |round| {
            if round.ticks % 150 == 0 {
                let pieces = round.puzzle.pieces().iter().map(|Piece { solid, .. }| solid.clone());
                let solids: Vec<Convex> = pieces.chain(SIDES.map(wall)).collect();
                let (yaw, pitch, distance) =
                    (rng.range(0.0..6.3), rng.range(0.1..1.5), rng.range(2.0..5.0));
                let camera = Camera::new(Orbit { yaw, pitch, distance, ..round.orbit }, size);
                assert_eq!(
                    occlusion_errors(&solids, camera, size),
                    0,
                    "{level:?} tick {}",
                    round.ticks
                );

                let mut order: Vec<usize> = (0..solids.len()).collect();
                order.sort_by(|&a, &b| {
                    camera.depth(solids[b].center()).total_cmp(&camera.depth(solids[a].center()))
                });
                errors_if_sorted_by_distance +=
                    depth_errors(&solids, camera, size, |painter, draw| {
                        order.into_iter().for_each(|i| draw(painter, i))
                    });
            }
        });
    }
    assert!(errors_if_sorted_by_distance > 1000, "these scenes are too easy to prove anything");
}

#[test]
fn a_player_can_choose_pause_win_to_a_fanfare_restart_and_leave() {
    let audio = Audio::offline(8000);
    let loudest = || {
        let mut seconds = vec![[0.0; 2]; 16_000];
        audio.render(&mut seconds);
        seconds.iter().map(|frame| frame[0].abs()).fold(0.0, f32::max)
    };
    let mut run = app()
        .audio(audio.clone())
        .headless(|cx| Packing::new(cx, Checks::BoxesAndDirection))
        .unwrap();
    tap(&mut run, Key::Right);
    assert_eq!(run.game().screen, Screen::Title { choice: Level::Medium });
    run.point_at(view::level_button(Level::Easy).center());
    send(&mut run, [Event::MouseDown(MouseButton::Left), Event::MouseUp(MouseButton::Left)]);
    assert_eq!((run.game().screen, round(&run).puzzle.level()), (Screen::Playing, Level::Easy));

    tap(&mut run, Key::Escape);
    run.step(30).unwrap();
    tap(&mut run, Key::Enter);
    assert_eq!((run.game().screen, round(&run).ticks), (Screen::Playing, 0));

    let first_cube = round(&run).puzzle.pieces()[0].seat.clone();
    solve(&mut run, |round| {
        if !round.puzzle.is_solved() {
            audio.render(&mut [[0.0; 2]; 133]);
        }
    });
    audio.render(&mut [[0.0; 2]; 4000]);
    assert!((0.1..1.0).contains(&loudest()));
    assert_eq!(loudest(), 0.0);

    tap(&mut run, Key::Enter);
    assert_eq!((run.game().screen, round(&run).puzzle.seated_count()), (Screen::Playing, 0));
    assert_ne!(round(&run).puzzle.pieces()[0].seat, first_cube);
    for _pause_title_quit in 0..3 {
        assert!(!run.has_ended());
        tap(&mut run, Key::Escape);
    }
    assert!(run.has_ended());
}

#[test]
fn the_outcome_depends_on_the_seed_and_not_on_the_checks() {
    let [both, none, other] =
        [(5, Checks::BoxesAndDirection), (5, Checks::None), (6, Checks::BoxesAndDirection)].map(
            |(seed, checks)| {
                let line = cli::play_out(app().seed(seed), 10_000, |cx| {
                    let mut game = Packing::new(cx, checks)?;
                    game.let_computer_play();
                    game.start(cx, Level::Easy);
                    Ok(game)
                });
                line.unwrap()
            },
        );
    assert_eq!(both, none);
    assert_eq!(both["solved"], true);
    assert_ne!(both["state_hash"], other["state_hash"]);
}

#[test]
fn ticks_come_out_the_same_when_they_are_run_again() {
    let play = |is_checked| {
        let app = app().seed(3).monkey(true).snapshots().check_rollback(is_checked);
        let mut run = app.headless(|cx| Packing::new(cx, Checks::BoxesAndDirection)).unwrap();
        run.step(600).unwrap();
        run.state_hash()
    };
    assert_eq!(play(true), play(false));
}
