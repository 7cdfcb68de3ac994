//! Plays Lanterns with no window.

mod menus;
mod rules;
mod script;

use t3d_core::{Error, Storage};

use super::*;
use crate::bat::{Bat, Mood};

/// A run in which the level has just begun.
fn started(app: App, level: usize) -> Result<Headless<Lanterns>, Error> {
    let mut storage = Storage::new();
    storage.set("level", level.to_string());
    let mut run = app.storage(storage).headless(Lanterns::new)?;
    run.tap(Key::Enter);
    assert!(run.step_until(60, |game| game.dialog.is_none())?);
    Ok(run)
}

fn page(game: &Lanterns) -> Option<Page> {
    game.dialog.as_ref().map(|dialog| dialog.page)
}

#[test]
fn a_scripted_player_lights_every_lamp_unhurt_and_the_save_remembers() -> Result<(), Error> {
    let mut run = started(app()?, 0)?;
    let mut embers = Vec::new();
    for (number, lamps) in [4, 5, 5].into_iter().enumerate() {
        assert!(run.step_until(60, |game| game.level.number == number)?);
        script::play_level(&mut run)?;
        assert_eq!(run.game().level.lamps_lit, lamps);
        embers.push(Some(run.game().level.embers));
    }
    assert_eq!(page(run.game()), Some(Page::Ending));

    let saved = run.context().storage();
    assert_eq!(LEVELS.map(|name| saved.parse(&format!("embers-{name}"))), *embers);
    assert!(embers.iter().all(|&count| count > Some(0)));
    let next_run = app()?.storage(saved.clone()).headless(Lanterns::new)?;
    assert_eq!(saved_level(next_run.context(), "reached"), 2);
    Ok(())
}

#[test]
fn random_input_from_four_players_rolls_back_in_every_level() -> Result<(), Error> {
    for level in 0..LEVELS.len() {
        let app = app()?.players(4).seed(level as u64).monkey(true);
        let mut run = app.snapshots().check_rollback(true).headless(|cx| {
            let mut game = Lanterns::new(cx)?;
            game.enter(Scene::Level(level), cx);
            Ok(game)
        })?;
        let start = run.game().level.heroes[0].feet();
        assert!(
            run.step_until(600, |game| game.level.heroes.iter().all(|hero| hero.feet() != start))?
        );
        run.step(600)?;
    }
    Ok(())
}
