//! Plays Lanterns with no window.

mod menus;
mod rules;
mod script;

use t3d_core::Storage;

use super::*;
use crate::bat::Bat;

/// A run in which the level has just begun.
fn started(app: App, level: usize) -> Result<Headless<Lanterns>, Error> {
    let mut storage = Storage::new();
    storage.set("level", level.to_string());
    let mut run = app.storage(storage).headless(Lanterns::new)?;
    run.tap(Key::Enter);
    assert!(run.step_until(60, |game| game.dialog.is_none())?);
    Ok(run)
}

fn feet_of(hero: &hero::Hero) -> Point {
    hero.bob.pos.round()
}

fn page(game: &Lanterns) -> Option<Page> {
    game.dialog.as_ref().map(|dialog| dialog.page)
}

#[test]
fn a_scripted_player_lights_every_lamp_unhurt_and_the_save_remembers() -> Result<(), Error> {
    let mut run = started(app()?, 0)?;
    for (number, lamps) in [4, 5, 5].into_iter().enumerate() {
        assert!(run.step_until(60, |game| game.level.number == number)?);
        script::play_level(&mut run)?;
        assert_eq!(run.game().level.map.objects_of_class("lit-lamp").count(), lamps);
        let embers = run.game().level.embers;
        assert!(embers > 0 && save::embers(run.context().storage(), number) == embers);
    }
    assert_eq!(page(run.game()), Some(Page::Ending));

    let saved = run.context().storage();
    let next_run = app()?.storage(saved.clone()).headless(Lanterns::new)?;
    assert_eq!(save::reached(next_run.context().storage()), 2);
    Ok(())
}

#[test]
fn random_input_from_four_players_rolls_back_in_every_level() -> Result<(), Error> {
    for level in 0..LEVELS.len() {
        let app = app()?.players(4).seed(level as u64).monkey(true);
        let mut run = app.snapshots().check_rollback(true).headless(|cx| {
            let mut game = Lanterns::new(cx)?;
            game.enter(Some(level), cx);
            Ok(game)
        })?;
        let start = feet_of(&run.game().level.heroes[0]);
        assert!(
            run.step_until(600, |game| game
                .level
                .heroes
                .iter()
                .all(|hero| feet_of(hero) != start))?
        );
        run.step(600)?;
    }
    Ok(())
}
