use std::panic::{AssertUnwindSafe, catch_unwind};

use t3d_core::ErrorKind;
use t3d_core::input::Event;
use t3d_core::prelude::*;

use crate::rover::{self, Rover, TOUR_TICKS, VERSION_1, recorded_tour};

fn replay(recording: Recording) -> Headless<Rover> {
    rover::start(rover::app().replay(recording)).unwrap()
}

#[test]
fn a_replay_ignores_live_input_and_options_and_ends_as_the_run_did() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["first", "second"].map(|name| folder.path().join(name));
    let live = rover::record_tour(&first);

    let app =
        rover::app().replay(Recording::load(&first).unwrap()).seed(1).setup([99]).tick_rate(7);
    let mut run = rover::start(app.record(&second)).unwrap();
    assert!(run.context().is_replay());
    run.press(Key::Left);
    run.step_to_end().unwrap();
    assert_eq!(run.game(), &live);
    assert_eq!(Recording::load(second).unwrap(), Recording::load(first).unwrap());
}

#[test]
fn one_changed_key_is_named_by_tick_and_the_replay_can_go_on() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("edited.t3drec");
    assert_eq!(recorded_tour().events().nth(3), Some((21, Event::KeyUp(Key::Right))));
    let edit = |tick, event| Some(if tick == 21 { Event::KeyUp(Key::Left) } else { event });
    recorded_tour().map_events(edit).save(&path).unwrap();

    let mut run = replay(Recording::load(&path).unwrap());
    let error = run.step_to_end().unwrap_err();
    assert_eq!((error.kind(), error.path()), (ErrorKind::Drift, Some(&*path)));
    assert!(error.to_string().ends_with("at tick 30; it last matched at tick 20"), "{error}");
    run.step_to_end().unwrap();

    let mut unedited = replay(recorded_tour());
    unedited.step_to_end().unwrap();
    assert_eq!(run.context().tick(), TOUR_TICKS);
    assert_ne!(run.game().pos, unedited.game().pos);
}

#[test]
fn a_difference_in_the_last_few_ticks_is_seen() {
    let mut run = replay(recorded_tour());
    run.step(TOUR_TICKS - 1).unwrap();
    run.game_mut().pos.x += 0.01;
    assert!(run.step(1).unwrap_err().to_string().contains("at tick 154"));
}

#[test]
fn the_generator_is_checked_even_when_the_games_state_agrees() {
    let built = rover::app().replay(recorded_tour()).headless(|cx| {
        let rover = Rover::new(cx);
        cx.rng().next_u64();
        Ok(rover)
    });
    assert!(built.unwrap_err().to_string().contains("at tick 0; the game was built differently"));
}

#[test]
fn another_picture_or_version_only_warns() {
    let app = rover::app().version("2.0").replay(recorded_tour());
    let mut run = rover::start(app).unwrap();
    run.step_to_end().unwrap();
    assert_eq!(run.picture_drift(), None);

    let recolored = |_, event| {
        Some(if event == Event::KeyRepeat(Key::Right) { Event::KeyDown(Key::P) } else { event })
    };
    let mut run = replay(recorded_tour().map_events(recolored));
    run.step_to_end().unwrap();
    assert_eq!(run.picture_drift(), Some(60));
}

#[test]
fn another_games_recording_is_refused() {
    let error = rover::start(App::new("Chess", (64, 48)).replay(recorded_tour())).unwrap_err();
    assert_eq!(error.to_string(), r#"the recording is of "Rover", not of "Chess""#);
}

#[test]
fn a_crash_is_recorded_and_happens_again_on_replay() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("crash");
    let mut run = rover::start(rover::app().record(&path)).unwrap();
    run.step(33).unwrap();
    run.tap(Key::Delete);
    assert!(catch_unwind(AssertUnwindSafe(|| run.step(1))).is_err());

    // The run is still open: no destructor has had the chance to flush anything.
    let recording = Recording::load(&path).unwrap();
    assert_eq!((recording.ticks(), recording.is_complete()), (34, false));
    let mut again = replay(recording);
    again.step(33).unwrap();
    assert!(catch_unwind(AssertUnwindSafe(|| again.step(1))).is_err());
}

#[test]
fn editing_keeps_a_recording_valid() {
    assert_eq!(recorded_tour().map_events(|_, event| Some(event)).to_bytes(), VERSION_1);
    let emptied =
        recorded_tour().map_events(|tick, _| (tick > 50).then_some(Event::PadConnected(300)));
    let reread = Recording::from_bytes(&emptied.to_bytes()).unwrap();
    assert_eq!((reread.events().count(), reread.ticks()), (0, TOUR_TICKS));
}

#[test]
fn a_run_of_no_ticks_replays() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("empty");
    rover::start(rover::app().record(&path)).unwrap().finish().unwrap();
    assert!(replay(Recording::load(path).unwrap()).has_ended());
}
