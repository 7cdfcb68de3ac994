//! Seeded games give the checksums in `released.txt`, which the first release gave.

use t3d_core::input::{Control, Key, PadButton};
use t3d_demos::trace::{assert_same, random_player, trace};

use crate::{Leapman, app};

#[test]
fn seeded_games_play_and_look_as_released() {
    let keys = [Key::Left, Key::Right, Key::A, Key::D, Key::Enter, Key::P].map(Control::from);
    let controls = [&keys[..], &[PadButton::South.into(), PadButton::DPadLeft.into()]].concat();
    let mut actual = String::new();
    for seed in [1, 7, 2026] {
        let start =
            |is_computer| app().seed(seed).headless(|cx| Leapman::new(cx, is_computer)).unwrap();
        actual += &trace(&format!("computer-{seed}"), start(true), 6000, |_| {});
        let player = random_player(seed, &controls);
        actual += &trace(&format!("player-{seed}"), start(false), 3000, player);
    }
    assert_same(&actual, include_str!("released.txt"));
}
