use std::collections::HashSet;

use t3d_core::input::Event;
use t3d_core::kit::Platform;

use super::*;
use crate::hero::{Hero, JUMP_SPEED, RUN_SPEED};

fn put(run: &mut Headless<Lanterns>, player: usize, feet: (i32, i32)) {
    let game = run.game_mut();
    let hero = game.level.heroes.iter_mut().find(|hero| hero.player == player).unwrap();
    *hero = Hero::new(player, feet.into(), &game.media);
    game.view.camera.jump_to(feet);
}

fn feet(run: &Headless<Lanterns>, player: usize) -> (i32, i32) {
    let Point { x, y } = feet_of(hero_of(run.game(), player));
    (x, y)
}

#[test]
fn water_and_thorns_send_a_hero_back_to_the_last_lamp() -> Result<(), Error> {
    let mut run = started(app()?, 0)?;
    put(&mut run, 0, (504, 224));
    run.step(1)?;
    for danger in [(584, 224), (832, 200)] {
        put(&mut run, 0, danger);
        assert!(run.step_until(90, |game| !game.level.heroes[0].away.is_done())?);
        run.step(50)?;
        assert_eq!(feet(&run, 0), (504, 224));
    }
    Ok(())
}

#[test]
fn the_door_stays_shut_while_a_lamp_is_dark() -> Result<(), Error> {
    let mut run = started(app()?, 0)?;
    let lamps: Vec<_> =
        run.game().level.map.objects_of_class("lamp").map(|lamp| lamp.rect()).collect();
    for (count, lamp) in lamps.iter().enumerate() {
        put(&mut run, 0, (lamp.center().x, lamp.bottom()));
        run.step(1)?;
        put(&mut run, 0, (1712, 128));
        run.step(1)?;
        assert_eq!(run.game().fade.is_fading_out(), count + 1 == lamps.len());
    }
    Ok(())
}

#[test]
fn a_bat_flies_round_the_rock_to_bite_unless_it_is_dazzled() -> Result<(), Error> {
    for flares in [false, true] {
        let mut run = started(app()?, 0)?;
        let bat = |game: &Lanterns| game.level.bats[1].clone();
        put(&mut run, 0, (1090, 220));
        assert!(run.step_until(10, |game| bat(game).is_hunting)?);
        if flares {
            run.tap(Key::X);
        } else {
            put(&mut run, 0, (1096, 96));
        }
        let is_bitten = run.step_until(if flares { 140 } else { 400 }, |game| {
            assert!(!game.level.map.is_solid(Rect::at(bat(game).bob.pos, (1, 1))));
            !game.level.heroes[0].away.is_done()
        })?;
        assert_eq!((is_bitten, bat(run.game()).bob.frame() == 0), (!flares, flares));
    }
    Ok(())
}

#[test]
fn a_friend_is_a_step_that_walks() -> Result<(), Error> {
    let mut run = started(app()?.players(2), 0)?;
    put(&mut run, 0, (100, 200));
    put(&mut run, 1, (100, 240));
    run.step(30)?;
    // The second player has the keyboard.
    run.press(Key::Right);
    run.step(20)?;
    run.release(Key::Right);
    run.step(10)?;
    let (x, y) = feet(&run, 1);
    assert!(x > 125);
    assert_eq!(feet(&run, 0), (x, y - 15));

    run.send(Event::PadConnected(0));
    run.press(PadButton::South);
    run.step(10)?;
    assert!(feet(&run, 0).1 < y - 45 && feet(&run, 1).1 == y);
    Ok(())
}

#[test]
fn a_player_who_is_left_behind_on_one_screen_is_brought_along() -> Result<(), Error> {
    let mut run = started(app()?.players(2), 0)?;
    put(&mut run, 0, (700, 224));
    run.step(60)?;
    assert_eq!(feet(&run, 1), (700, 224));
    Ok(())
}

#[test]
fn an_idle_first_player_holds_nobody_back() -> Result<(), Error> {
    let mut run = started(app()?.players(2), 0)?;
    run.step(200)?;
    put(&mut run, 1, (420, 200));
    run.press(Key::Right);
    assert!(run.step_until(600, |game| {
        assert!(hero_of(game, 1).away.is_done());
        feet_of(hero_of(game, 0)).x > 400
    })?);
    Ok(())
}

#[test]
fn four_heroes_start_on_firm_ground_in_every_level() -> Result<(), Error> {
    for level in 0..LEVELS.len() {
        let run = started(app()?.players(4), level)?;
        let Level { map, heroes, .. } = &run.game().level;
        let stands = |rect: Rect| !map.is_solid(rect) && map.is_ground(rect.translated((0, 1)));
        assert_eq!(heroes.iter().filter(|hero| stands(hero.body.rect())).count(), 4, "{level}");
    }
    Ok(())
}

#[test]
fn a_sign_speaks_only_to_someone_near() -> Result<(), Error> {
    let mut run = started(app()?, 0)?;
    put(&mut run, 0, (150, 240));
    run.step(200)?;
    let words = run.game().view.speech.as_ref().expect("the sign speaks");
    assert!(words.is_done() && words.text().starts_with("The lamps have gone out"));
    put(&mut run, 0, (100, 240));
    run.step(1)?;
    assert!(run.game().view.speech.is_none());
    Ok(())
}

#[test]
fn a_standing_hero_changes_frame_ten_times_a_second() -> Result<(), Error> {
    let mut run = started(app()?, 0)?;
    let mut frames = Vec::new();
    for _ in 0..60 {
        run.step(1)?;
        frames.push(run.game().level.heroes[0].bob.frame());
    }
    frames.dedup();
    assert!(matches!(frames.len(), 10 | 11), "{frames:?}");
    Ok(())
}

/// Tries a spread of jumps from every foothold that it finds. A lift counts as standing at each
/// quarter of its route.
#[test]
fn every_ember_can_be_reached() -> Result<(), Error> {
    for (number, name) in LEVELS.into_iter().enumerate() {
        let run = started(app()?, number)?;
        let map = &run.game().level.map;
        let stops = |lift: &t3d_core::MapObject| {
            let route =
                Vec2::from(["dx", "dy"].map(|name| lift.properties.float(name).unwrap_or(0.0)));
            [0.0, 0.25, 0.5, 0.75, 1.0]
                .map(|share| Platform::one_way(lift.rect().translated((route * share).round())))
        };
        let lifts: Vec<_> = map.objects_of_class("lift").flat_map(stops).collect();
        let mut embers: Vec<_> = map.objects_of_class("ember").map(|ember| ember.rect()).collect();
        let mut footholds = vec![hero_of(run.game(), 0).body];
        let mut seen = HashSet::new();
        while let Some(start) = footholds.pop() {
            for (jump, way, turns_at) in leaps() {
                let mut body = start;
                body.vel.y = -jump;
                if jump == 0.0 && way == 0.0 {
                    body.drop_through();
                }
                for tick in 0..200 {
                    body.vel.x = if tick < turns_at { way } else { -way } * RUN_SPEED;
                    body.vel.y = (body.vel.y + 0.2).min(5.0);
                    body.move_through_with(map, &lifts);
                    if map.class_at(body.center()) == "thorns" {
                        break;
                    }
                    embers.retain(|ember| !ember.overlaps(body.rect()));
                    if body.is_on_ground() && tick > 5 {
                        if seen.insert((body.center().x / 8, body.center().y / 8)) {
                            footholds.push(body);
                        }
                        break;
                    }
                }
            }
        }
        assert_eq!(embers, [], "in {name}");
    }
    Ok(())
}

/// Each is a jump's speed, a direction, and the tick at which that is reversed.
fn leaps() -> impl Iterator<Item = (f32, f32, u32)> {
    let ways = [(0.0, 0), (-1.0, 15), (1.0, 15), (-1.0, 200), (1.0, 200)];
    [0.0, JUMP_SPEED]
        .into_iter()
        .flat_map(move |jump| ways.map(|(way, turns_at)| (jump, way, turns_at)))
}
