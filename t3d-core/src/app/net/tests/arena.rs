//! A game in which every event of every player changes all that follows.

use t3d_input::{Axis, Key, MouseButton, PadButton};

use crate::app::context::Context;
use crate::app::game::Game;
use crate::graphics::surface::Surface;
use crate::value::checksum::Checksum;

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Arena {
    pub(super) history: u64,
    pub(super) ticks: u64,
    /// The ticks that each player has held Right for.
    pub(super) steps: [u64; 4],
    pub(super) pointers: [Option<[i32; 2]>; 4],
    pub(super) triggers: [f32; 4],
    pub(super) left_in: [Option<u64>; 4],
    /// The tick in which this machine's game goes wrong.
    pub(super) fault: Option<u64>,
}

impl Game for Arena {
    fn update(&mut self, cx: &mut Context) {
        let mut sum = Checksum::new();
        sum.write_u64(self.history).write_u64(cx.rng().next_u64()).write_vec2(cx.direction());
        sum.write_bool(self.fault == Some(cx.tick()))
            .write_bool(cx.input().held(MouseButton::Left));
        let mut bytes = Vec::new();
        for player in 0..cx.player_count() {
            let input = cx.player(player);
            input.events().iter().for_each(|event| event.append_to(&mut bytes));
            bytes.extend([player as u8, input.held(PadButton::South).into()]);
            self.steps[player] += u64::from(input.held(Key::Right));
            self.pointers[player] = input.mouse().position();
            self.triggers[player] = input.pad(0).axis(Axis::RightTrigger);
            if cx.has_left(player) {
                self.left_in[player].get_or_insert(cx.tick());
            }
        }
        (self.history, self.ticks) = (sum.write_bytes(&bytes).value(), cx.tick() + 1);
        if cx.input().pressed(Key::F1) {
            let saves: u32 = cx.storage().parse("saves").unwrap_or(0);
            cx.storage_mut().set("saves", (saves + 1).to_string());
        }
        if cx.input().pressed(Key::F2) {
            cx.quit();
        }
    }

    /// The first pixels are the players' steps, and the next is the tick count.
    fn draw(&self, screen: &mut Surface) {
        for (x, count) in (0..).zip(self.steps.iter().chain([&self.ticks])) {
            screen.set_pixel((x, 0), *count as u8);
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.write_u64(self.history);
        self.left_in.iter().for_each(|tick| _ = sum.write_u64(tick.unwrap_or(u64::MAX)));
    }
}
