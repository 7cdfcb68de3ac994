//! Seeded games give the checksums in `released.txt`, which the first release gave.

use t3d_core::input::{Control, Key, MouseButton};
use t3d_demos::trace::{assert_same, random_player, trace};

use crate::{Pool, app};

#[test]
fn seeded_games_play_and_look_as_released() {
    use Key::{C, E, Left, LeftShift, R, Right, Space, V, X, Z};
    let keys = [Space, Space, Left, Right, LeftShift, V, C, E, R, X, Z].map(Control::from);
    let controls = [&keys[..], &[MouseButton::Right.into()]].concat();
    let start =
        |seed, is_exhibition| app().seed(seed).headless(|cx| Pool::new(cx, is_exhibition)).unwrap();
    let mut actual = String::new();
    for (seed, ticks) in [(1, 6000), (7, 1500), (2026, 1500)] {
        actual += &trace(&format!("computers-{seed}"), start(seed, true), ticks, |_| {});
    }
    for (mode, menu_row, seed) in [("against-computer", 0, 3), ("two-players", 1, 4)] {
        let mut player = random_player(seed, &controls);
        actual += &trace(&format!("{mode}-{seed}"), start(seed, false), 3000, |run| {
            match run.context().tick() {
                10 if menu_row == 1 => run.tap(Key::Down),
                40 => run.tap(Key::Enter),
                42.. => player(run),
                _ => {}
            }
        });
    }
    assert_same(&actual, include_str!("released.txt"));
}
