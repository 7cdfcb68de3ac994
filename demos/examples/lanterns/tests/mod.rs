//! Plays Lanterns with no window.

mod menus;
mod network;
mod rules;
mod script;

use t3d_core::Storage;

use super::*;
use crate::bat::Bat;
use crate::menus::Row;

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

fn hero_of(game: &Lanterns, player: usize) -> &hero::Hero {
    game.level.heroes.iter().find(|hero| hero.player == player).expect("the player is in the level")
}

fn type_keys(run: &mut Headless<Lanterns>, keys: &[Key]) -> Result<(), Error> {
    keys.iter().try_for_each(|&key| {
        run.tap(key);
        run.step(2)
    })
}

fn selected(game: &Lanterns) -> Option<Row> {
    game.dialog.as_ref()?.menu.selected()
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

    for _ in 0..90 {
        type_keys(&mut run, &[Key::Space])?;
    }
    assert_eq!(page(run.game()), Some(Page::Ending), "jumping skipped the dawn");
    run.step(20)?;
    type_keys(&mut run, &[Key::Space])?;
    assert!(run.step_until(60, |game| game.level.number == 0 && game.dialog.is_none())?);

    let mut next_run = app()?.storage(run.context().storage().clone()).headless(Lanterns::new)?;
    type_keys(&mut next_run, &[Key::Down, Key::Right, Key::Right, Key::Enter])?;
    assert!(next_run.step_until(60, |game| game.level.number == 2)?);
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
        let starts: Vec<_> = (0..4).map(|player| feet_of(hero_of(run.game(), player))).collect();
        let mut has_moved = [false; 4];
        run.step_until(1200, |game| {
            for hero in &game.level.heroes {
                has_moved[hero.player] |= feet_of(hero) != starts[hero.player];
            }
            false
        })?;
        assert_eq!(has_moved, [true; 4], "level {level}");
    }
    Ok(())
}
