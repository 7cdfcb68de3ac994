//! Seeded games give the checksums in `released.txt`, which the first release gave.

use t3d_core::input::{Control, Key, MouseButton};
use t3d_demos::trace::{assert_same, random_player, trace};

use crate::app;
use crate::game::Packing;
use crate::rules::{Checks, Level};

#[test]
fn seeded_games_play_and_look_as_released() {
    let mut actual = String::new();
    for (level, seed) in [(Level::Easy, 1), (Level::Easy, 7), (Level::Medium, 2026)] {
        let run = app().seed(seed).headless(|cx| {
            let mut game = Packing::new(cx, Checks::BoxesAndDirection)?;
            game.let_computer_play();
            game.start(cx, level);
            Ok(game)
        });
        actual += &trace(&format!("computer-{level:?}-{seed}"), run.unwrap(), 3000, |_| {});
    }

    use Key::{A, D, E, Enter, H, Left, Q, Right, S, Up, W};
    let keys = [Enter, Left, Right, Up, W, A, S, D, Q, E, H].map(Control::from);
    let buttons = [MouseButton::Left, MouseButton::Right].map(Control::from);
    let controls = [&keys[..], &buttons[..]].concat();
    for seed in [3, 4] {
        let build = |cx: &mut _| Packing::new(cx, Checks::BoxesAndDirection);
        let run = app().seed(seed).headless(build).unwrap();
        actual += &trace(&format!("player-{seed}"), run, 3000, random_player(seed, &controls));
    }
    assert_same(&actual, include_str!("released.txt"));
}
