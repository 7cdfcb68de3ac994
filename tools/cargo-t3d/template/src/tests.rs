//! Plays the game with no window, as fast as it can run.

use t3d_core::sound::Audio;

use super::*;

#[test]
fn a_pearl_scores_chimes_and_is_remembered() -> Result<(), t3d_core::Error> {
    let audio = Audio::offline(48_000);
    let mut run = app().audio(audio.clone()).headless(Dive::new)?;
    run.press(Key::Right);
    assert!(run.step_until(120, |dive| dive.score == 1)?);

    let mut heard = [[0.0; 2]; 4800];
    audio.render(&mut heard);
    assert!(heard.iter().any(|[left, _]| *left > 0.1));

    let next_run = app().storage(run.context().storage().clone()).headless(Dive::new)?;
    assert_eq!(next_run.game().best, 1);
    Ok(())
}

#[test]
fn a_jellyfish_ends_the_dive_and_space_starts_another() -> Result<(), t3d_core::Error> {
    let mut run = app().headless(Dive::new)?;
    run.press(Key::Right);
    run.step_until(120, |dive| dive.score == 1)?;
    let dive = run.game_mut();
    dive.jellyfish[0].set_center(dive.submarine.center());
    run.step(1)?;
    assert_eq!(run.game().phase, Phase::Stung);

    run.tap(Key::Space);
    run.step(1)?;
    assert_eq!((run.game().phase, run.game().score, run.game().best), (Phase::Diving, 0, 1));
    Ok(())
}

#[test]
fn random_input_never_takes_the_submarine_off_the_screen() -> Result<(), t3d_core::Error> {
    let mut run = app().monkey(true).snapshots().check_rollback(true).headless(Dive::new)?;
    let is_lost = |dive: &Dive| !WATER.contains(dive.submarine.center());
    assert!(!run.step_until(60 * 60, is_lost)?);
    Ok(())
}
