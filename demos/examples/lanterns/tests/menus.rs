use super::*;

fn go_to(run: &mut Headless<Lanterns>, item: Row) -> Result<(), Error> {
    for _ in 0..10 {
        if selected(run.game()) == Some(item) {
            return Ok(());
        }
        type_keys(run, &[Key::Down])?;
    }
    panic!("the menu has no {item:?}")
}

fn jumps_at(run: &mut Headless<Lanterns>, key: Key) -> Result<bool, Error> {
    run.step(60)?;
    run.tap(key);
    run.step_until(5, |game| game.level.heroes[0].body.vel.y < 0.0)
}

#[test]
fn options_that_are_chosen_in_a_pause_hold_at_once_and_in_the_next_run() -> Result<(), Error> {
    let mut run = started(app()?, 0)?;
    type_keys(&mut run, &[Key::Escape, Key::Down, Key::Enter])?;
    go_to(&mut run, Row::Volume(0))?;
    type_keys(&mut run, &[Key::Left, Key::Left])?;
    go_to(&mut run, Row::Bind(Act::Jump))?;
    type_keys(&mut run, &[Key::Enter, Key::J, Key::Escape, Key::Escape])?;
    assert_eq!(page(run.game()), None);
    assert!(jumps_at(&mut run, Key::J)? && !jumps_at(&mut run, Key::Space)?);

    let mut next_run = app()?.storage(run.context().storage().clone()).headless(Lanterns::new)?;
    assert_eq!(next_run.context().audio().music_volume(), 0.5);
    type_keys(&mut next_run, &[Key::Enter])?;
    assert!(jumps_at(&mut next_run, Key::J)?);
    Ok(())
}

#[test]
fn a_pause_stops_the_level_and_leads_to_the_title() -> Result<(), Error> {
    let mut run = started(app()?, 1)?;
    type_keys(&mut run, &[Key::Space, Key::Escape])?;
    let in_the_air = run.game().level.heroes[0].body;
    go_to(&mut run, Row::Leave)?;
    assert!(!in_the_air.is_on_ground() && run.game().level.heroes[0].body == in_the_air);
    type_keys(&mut run, &[Key::Enter])?;
    assert!(run.step_until(60, |game| page(game) == Some(Page::Title))?);
    Ok(())
}

#[test]
fn the_controls_that_pause_also_resume_and_cannot_be_taken() -> Result<(), Error> {
    let mut run = started(app()?, 0)?;
    type_keys(&mut run, &[Key::P, Key::Down, Key::Enter])?;
    go_to(&mut run, Row::Bind(Act::Jump))?;
    type_keys(&mut run, &[Key::Enter, Key::P, Key::Escape, Key::P])?;
    assert!(page(run.game()).is_none() && jumps_at(&mut run, Key::Space)?);
    type_keys(&mut run, &[Key::P])?;
    assert_eq!(page(run.game()), Some(Page::Pause));
    Ok(())
}

/// Saves are kept for good, so these keys and values must go on meaning the same.
#[test]
fn a_first_version_save_opens() -> Result<(), Error> {
    let mut save = Storage::new();
    for (key, value) in [("reached", "1"), ("level", "1"), ("music", "3"), ("effects", "10")] {
        save.set(key, value);
    }
    save.set("embers-woods", "12");
    assert_eq!(crate::save::embers(&save, 0), 12);
    save.set("keys", "version 1\nJump = Up, Pad East\n");
    let mut run = app()?.storage(save).headless(Lanterns::new)?;
    let audio = run.context().audio();
    assert_eq!((audio.music_volume(), audio.effects_volume()), (0.3, 1.0));
    type_keys(&mut run, &[Key::Enter])?;
    assert!(jumps_at(&mut run, Key::Up)?);
    assert_eq!(view::title_of(&run.game().level.map), "Glimmer Deep");
    Ok(())
}

#[test]
fn nonsense_in_a_save_is_harmless() -> Result<(), Error> {
    for value in ["99", "-1", "", "\u{fffd}", &"x".repeat(2000)] {
        let mut save = Storage::new();
        for key in ["reached", "level", "music", "effects", "keys", "embers-woods"] {
            save.set(key, value);
        }
        let mut run = app()?.storage(save).headless(Lanterns::new)?;
        assert!(run.context().audio().music_volume() <= 1.0);
        type_keys(&mut run, &[Key::Enter])?;
        assert!(jumps_at(&mut run, Key::Space)?);
    }
    Ok(())
}
