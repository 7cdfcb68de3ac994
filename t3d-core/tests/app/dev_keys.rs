//! Pausing, stepping, rewinding and captures.

use t3d_core::prelude::*;

use crate::rover::{self, Rover};

fn start(app: App) -> Headless<Rover> {
    app.dev_keys(true).snapshots().headless(|cx| Ok(Rover::new(cx))).unwrap()
}

fn hold(run: &mut Headless<Rover>, key: Key, steps: u64) {
    run.press(key);
    run.step(steps).unwrap();
    run.release(key);
}

#[test]
fn a_paused_game_moves_only_by_steps_and_sees_no_developer_key() {
    let mut run = start(rover::app());
    hold(&mut run, Key::F5, 10);
    run.press(Key::Up);
    run.tap(Key::Escape);
    hold(&mut run, Key::F6, 10);
    assert_eq!(
        (run.context().tick(), run.context().input().first_pressed()),
        (1, Some(Key::Up.into()))
    );
    hold(&mut run, Key::F5, 10);
    assert_eq!((run.context().tick(), run.has_ended()), (11, false));

    let mut without = rover::start(rover::app()).unwrap();
    hold(&mut without, Key::F5, 10);
    assert!(without.context().tick() == 10 && without.context().input().held(Key::F5));
}

#[test]
fn rewinding_passes_through_the_states_that_were_played() {
    let replayed = rover::app().replay(rover::recorded_tour());
    for mut run in [start(rover::app()), start(replayed)] {
        let mut states = vec![(run.game().clone(), run.context().palette().clone())];
        for key in [Key::Up, Key::Space, Key::P, Key::Left] {
            run.press(key);
            for _ in 0..37 {
                run.step(1).unwrap();
                states.push((run.game().clone(), run.context().palette().clone()));
            }
        }
        run.press(Key::F7);
        for tick in (0..148).step_by(2).rev().chain([0]) {
            run.step(1).unwrap();
            assert!(
                (run.game().clone(), run.context().palette().clone()) == states[tick],
                "tick {tick}"
            );
        }
    }
}

#[test]
fn a_recording_across_rewinds_replays_and_keys_are_as_they_are_held_now() {
    let folder = tempfile::tempdir().unwrap();
    let (path, mut rng) = (folder.path().join("run.t3drec"), Rng::new(1));
    let mut run = start(rover::app().record(&path));
    for _ in 0..20 {
        let key = *rng.pick(&[Key::Up, Key::Left, Key::Space, Key::P]).unwrap();
        hold(&mut run, key, rng.range(20..90));
        run.step(5).unwrap();
        hold(&mut run, Key::F7, rng.range(3..12));
        run.step(1).unwrap();
        assert!(!run.context().input().held(key));
    }
    let (ticks, played) = (run.context().tick(), run.finish().unwrap());
    let mut replay = rover::start(rover::app().replay(Recording::load(path).unwrap())).unwrap();
    replay.step_to_end().unwrap();
    assert_eq!(
        (replay.context().tick(), replay.game(), replay.picture_drift()),
        (ticks, &played, None)
    );
}

#[test]
fn memory_stops_growing_and_rewinding_stops_after_thirty_seconds() {
    let mut run = start(rover::app());
    run.step(3600).unwrap();
    assert_eq!(allocation_counter::measure(|| run.step(3600).unwrap()).bytes_current, 0);
    hold(&mut run, Key::F7, 1000);
    assert_eq!(run.context().tick(), 7200 - 1800);
}

#[test]
fn captures_get_new_names_and_the_gif_is_of_the_last_ten_seconds() {
    let folder = tempfile::tempdir().unwrap();
    let mut run = rover::start(rover::app().dev_keys(true).data_dir(folder.path())).unwrap();
    hold(&mut run, Key::Up, 1000);
    let screen = run.draw().clone();
    run.tap(Key::F5);
    [Key::F8, Key::F8, Key::F9, Key::F7].into_iter().for_each(|key| hold(&mut run, key, 1));
    assert_eq!(run.context().tick(), 1000, "it has no snapshots to rewind to");

    let load = |name: &str| Image::load(folder.path().join("captures").join(name)).unwrap();
    for name in ["screenshot-1.png", "screenshot-2.png"] {
        assert!(*Sprite::<u8>::from(&load(name)).surface() == screen);
    }
    let mut gif =
        gif::Decoder::new(std::fs::File::open(folder.path().join("captures/clip-1.gif")).unwrap())
            .unwrap();
    let delays = std::iter::from_fn(|| gif.read_next_frame().unwrap().map(|frame| frame.delay));
    assert_eq!(delays.sum::<u16>(), 1000);
}
