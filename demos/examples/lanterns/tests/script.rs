//! A player who follows a written route, and has only the keyboard.

use t3d_core::Error;

use super::*;

/// Places are in cells of the map.
#[derive(Clone, Copy, Debug)]
enum Step {
    /// Walks to a column, and jumps up any wall on the way.
    Walk(f32),
    /// Jumps, and steers for a column.
    Jump(f32),
    /// Drops through a plank.
    Drop,
    /// Stands until a lift's bottom left is at a column and row.
    Wait(f32, f32),
}
use Step::*;

#[rustfmt::skip]
const ROUTES: [&[Step]; 3] = [
    &[
        Walk(34.5), Jump(39.0), Walk(43.0), Jump(43.0), Jump(45.0), Jump(43.0), Jump(46.0), Walk(49.5),
        Jump(54.5), Walk(78.5), Wait(79.0, 15.5), Jump(80.5), Wait(85.0, 15.5), Jump(90.0), Walk(99.5),
        Wait(98.0, 12.5), Jump(99.5), Wait(98.0, 7.5), Jump(103.5), Walk(107.0),
    ],
    &[
        Walk(17.5), Jump(21.0), Walk(40.5), Drop, Drop, Walk(35.6), Jump(31.0), Jump(26.5), Walk(8.5), Drop,
        Drop, Walk(14.6), Jump(19.0), Walk(19.8), Jump(24.0), Wait(26.0, 32.5), Jump(27.5), Wait(33.0, 32.5),
        Jump(38.0), Walk(43.5), Jump(47.5), Walk(48.5), Jump(52.0), Walk(52.7), Jump(56.0), Walk(57.5),
        Jump(61.0), Walk(67.5), Jump(71.0), Walk(74.5), Wait(73.0, 31.5), Jump(74.5), Wait(73.0, 23.5),
        Jump(71.0), Walk(62.0), Jump(62.0), Wait(61.0, 15.5), Jump(62.5), Wait(67.0, 15.5), Jump(72.0),
        Walk(74.5), Jump(75.5), Jump(72.0), Walk(70.4), Jump(67.0), Walk(61.0),
    ],
    &[
        Walk(22.5), Jump(22.5), Jump(19.0), Walk(16.5), Jump(13.5), Walk(11.5), Jump(9.5), Jump(9.5),
        Walk(13.0), Jump(14.5), Jump(17.5), Jump(21.5), Jump(21.5), Wait(17.0, 49.5), Jump(18.5),
        Wait(11.0, 49.5), Jump(9.5), Jump(9.5), Jump(9.5), Walk(16.4), Jump(20.5), Walk(28.5),
        Wait(27.0, 40.5), Jump(28.5), Wait(27.0, 32.5), Jump(26.0), Walk(19.6), Jump(15.5), Walk(14.6),
        Jump(10.5), Walk(4.5), Jump(4.5), Jump(2.5), Jump(4.0), Jump(5.0), Walk(10.0), Wait(11.0, 16.5),
        Jump(12.5), Wait(18.0, 16.5), Jump(22.5), Jump(22.5), Jump(22.5), Walk(7.0),
    ],
];

/// Plays the level that has begun, until its door is reached.
pub(super) fn play_level(run: &mut Headless<Lanterns>) -> Result<(), Error> {
    let number = run.game().level.number;
    for (index, &step) in ROUTES[number].iter().enumerate() {
        let mut has_left_ground = false;
        for tick in 0.. {
            let level = &run.game().level;
            let hero = &level.heroes[0];
            let place =
                format!("{}, step {index}, {step:?}, at {:?}", LEVELS[number], feet_of(hero));
            assert!(tick < 1200, "stuck in {place}");
            assert!(hero.away.is_done(), "hurt in {place}");
            has_left_ground |= !hero.body.is_on_ground();
            if level.hero_at_door().is_some() || is_over(step, level, has_left_ground) {
                break;
            }
            for (key, is_down) in keys_for(step, level, tick) {
                match (is_down, run.context().input().held(key)) {
                    (true, false) => run.press(key),
                    (false, true) => run.release(key),
                    _ => {}
                }
            }
            run.step(1)?;
        }
    }
    assert!(run.game().level.hero_at_door().is_some(), "the route ends short of an open door");
    [Key::Left, Key::Right, Key::Space, Key::X].into_iter().for_each(|key| run.release(key));
    Ok(())
}

fn is_over(step: Step, level: &Level, has_left_ground: bool) -> bool {
    let hero = &level.heroes[0];
    match step {
        Walk(column) => hero.body.is_on_ground() && pixels_to(column, level).abs() <= 2.0,
        Jump(_) | Drop => hero.body.is_on_ground() && has_left_ground,
        Wait(column, row) => level.map.objects_of_class("lift").any(|lift| {
            (lift.pos + Vec2::new(0.0, lift.size.y)).distance(Vec2::new(column, row) * 16.0) < 3.0
        }),
    }
}

fn keys_for(step: Step, level: &Level, tick: u32) -> [(Key, bool); 5] {
    let (hero, body) = (&level.heroes[0], &level.heroes[0].body);
    let way = match step {
        // It lets go early, since stopping takes a few ticks.
        Walk(column) | Jump(column) => pixels_to(column, level) - body.vel.x * 1.5,
        Drop | Wait(..) => 0.0,
    };
    let takes_off = match step {
        Jump(_) => tick == 0,
        _ => body.is_on_wall() && body.is_on_ground(),
    };
    let is_close = |bat: &Bat| bat.is_hunting && bat.bob.pos.distance(body.pos()) < 50.0;
    [
        (Key::Left, way < -1.0),
        (Key::Right, way > 1.0),
        (Key::Down, matches!(step, Drop) && tick == 0),
        (Key::Space, takes_off || body.vel.y < 0.0),
        (
            Key::X,
            hero.recharge.is_done() && level.bats.iter().any(is_close) && tick.is_multiple_of(2),
        ),
    ]
}

fn pixels_to(column: f32, level: &Level) -> f32 {
    column * 16.0 - feet_of(&level.heroes[0]).x as f32
}
