//! Snapshots, and the check that a game can be rolled back.

use std::cell::Cell;
use std::rc::Rc;

use t3d_core::ErrorKind;
use t3d_core::prelude::*;

use crate::rover::{self, Rover};

/// Uses every part of the context that a tick can change.
#[derive(Clone, Debug, Default, PartialEq)]
struct Counter {
    total: u64,
    /// Shared between clones, and so missed by a snapshot. It counts from the tick given.
    hidden: Option<(u64, Rc<Cell<u64>>)>,
    final_ticks: Rc<Cell<u64>>,
}

impl Game for Counter {
    fn update(&mut self, cx: &mut Context) {
        self.total +=
            cx.rng().range(0..100u64) + cx.tick() + u64::from(cx.player(0).held(Key::Left));
        cx.palette_mut().rotate(0..=255);
        let saves: u64 = cx.storage().parse("saves").unwrap_or(0);
        cx.storage_mut().set("saves", (saves + 1).to_string());
        self.final_ticks.set(self.final_ticks.get() + u64::from(cx.is_final()));
        if let Some((_, hidden)) = self.hidden.as_ref().filter(|(from, _)| cx.tick() >= *from) {
            self.total += hidden.replace(hidden.get() + 1);
        }
    }

    fn draw(&self, screen: &mut Surface) {
        screen.clear(self.total as u8);
    }
}

fn app() -> App {
    App::new("Counter", (4, 4))
}

#[test]
fn a_restored_run_goes_on_as_it_first_did() {
    for is_monkey in [false, true] {
        let mut run = app().monkey(is_monkey).headless(|_| Ok(Counter::default())).unwrap();
        run.press(Key::Left);
        run.step(40).unwrap();
        let snapshot = run.snapshot();
        let outcomes = [(); 3].map(|()| {
            run.restore(&snapshot).unwrap();
            run.step(200).unwrap();
            run.release(Key::Left);
            run.step(1).unwrap();
            (
                run.game().total,
                run.context().tick(),
                run.context().storage().clone(),
                run.state_hash(),
            )
        });
        assert!(outcomes.iter().all(|outcome| *outcome == outcomes[0]), "{outcomes:?}");
        assert_eq!((outcomes[0].1, outcomes[0].2.parse("saves")), (241, Some(241)));
    }
}

#[test]
fn a_recording_forgets_what_was_undone_and_a_replay_goes_back_too() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("run.t3drec");
    let mut run = rover::start(rover::app().record(&path)).unwrap();
    run.press(Key::Up);
    run.step(15).unwrap();
    let early = run.snapshot();
    rover::tour(&mut run, |_| {});
    let late = run.snapshot();
    run.restore(&early).unwrap();
    run.press(Key::Left);
    run.step(300).unwrap();
    assert!(run.restore(&late).unwrap_err().to_string().contains("no longer leads to it"));
    let played = run.finish().unwrap();

    let mut replay = rover::start(rover::app().replay(Recording::load(&path).unwrap())).unwrap();
    assert!(replay.restore(&early).unwrap_err().to_string().contains("another run"));
    let start = replay.snapshot();
    replay.step(100).unwrap();
    replay.restore(&start).unwrap();
    replay.step_to_end().unwrap();
    assert_eq!((replay.game(), replay.context().tick()), (&played, 315));
    assert_eq!(replay.restore(&start).unwrap_err().kind(), ErrorKind::Invalid);
}

#[test]
fn the_check_leaves_a_sound_game_as_it_is() {
    let [checked, plain] = [true, false].map(|is_checked| {
        let app = app().monkey(true).snapshots().check_rollback(is_checked);
        let mut run = app.headless(|_| Ok(Counter::default())).unwrap();
        run.step(300).unwrap();
        (run.state_hash(), run.context().storage().clone(), run.game().final_ticks.get())
    });
    assert_eq!(checked, plain);

    let app = rover::app().replay(rover::recorded_tour()).snapshots().check_rollback(true);
    app.headless(|cx| Ok(Rover::new(cx))).unwrap().step_to_end().unwrap();
}

#[test]
fn the_check_names_the_first_tick_that_uses_hidden_state() {
    let game =
        |_: &mut Context| Ok(Counter { hidden: Some((37, Rc::default())), ..Counter::default() });
    let error =
        app().snapshots().check_rollback(true).headless(game).unwrap().step(100).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Drift);
    assert!(error.to_string().starts_with("tick 37 differs in its picture"), "{error}");
}

#[cfg(feature = "sound")]
mod sound {
    use t3d_core::sound::{Audio, Music, MusicOptions, PlayOptions, Sound, Voice};

    use super::*;

    const RATE: u32 = 6000;

    /// The music's level is the time in tenths, on both sides. Each second, a long note starts on the left.
    #[derive(Clone)]
    struct Band {
        note: Sound,
        voice: Voice,
        ticks_sounding: u32,
    }

    impl Game for Band {
        fn update(&mut self, cx: &mut Context) {
            if cx.tick().is_multiple_of(60) {
                self.voice = cx.audio().play_with(&self.note, PlayOptions::new().pan(-1.0));
            }
            self.ticks_sounding += u32::from(self.voice.is_playing());
        }

        fn draw(&self, _: &mut Surface) {}
    }

    fn start(audio: &Audio, is_checked: bool) -> Headless<Band> {
        let build = |cx: &mut Context| {
            let ramp = Sound::from_fn(RATE, std::time::Duration::from_secs(5), |time| time / 10.0)?;
            cx.audio().play_music_with(&Music::from_bytes(&ramp.to_wav()?)?, MusicOptions::new());
            let note = Sound::from_samples(RATE, 1, &[0.25; 2950])?;
            Ok(Band { note, voice: Voice::default(), ticks_sounding: 0 })
        };
        app().audio(audio.clone()).snapshots().check_rollback(is_checked).headless(build).unwrap()
    }

    fn listen(run: &mut Headless<Band>, audio: &Audio, ticks: usize) -> Vec<[f32; 2]> {
        let mut frames = vec![[0.0; 2]; ticks * 100];
        for block in frames.chunks_mut(100) {
            run.step(1).unwrap();
            audio.render(block);
        }
        frames
    }

    #[test]
    fn the_check_plays_nothing_twice_and_sounds_end_on_a_fixed_tick() {
        let [checked, plain] = [true, false].map(|is_checked| {
            let audio = Audio::offline(RATE);
            let mut run = start(&audio, is_checked);
            (listen(&mut run, &audio, 120), run.game().ticks_sounding)
        });
        assert!(checked == plain);
        assert_eq!((checked.0[10][0] - checked.0[10][1], checked.1), (0.25, 60));
    }

    #[test]
    fn after_a_restore_only_the_music_plays_and_from_its_place() {
        let audio = Audio::offline(RATE);
        let mut run = start(&audio, false);
        listen(&mut run, &audio, 65);
        let snapshot = run.snapshot();
        listen(&mut run, &audio, 120);
        run.restore(&snapshot).unwrap();
        let [left, right] = listen(&mut run, &audio, 10)[999];
        assert!(left == right && (right - 0.125).abs() < 0.003, "{left} {right}");
    }
}
