//! What an offline mixer gives while ticks are predicted and corrected.

use t3d_input::{Event, Key};
use t3d_sound::{Audio, PlayOptions, Sound, Voice};

use super::simulation::{BAD, CLEAN, Network, Quality, gather};
use crate::app::context::Context;
use crate::app::game::Game;
use crate::graphics::surface::Surface;

const RATE: u32 = 6000;
const FRAMES_A_TICK: usize = 100;
const BOMB_TICK: u64 = 100;

/// Space clicks. At a fixed tick a bomb rumbles and stops a hum, unless player 1 holds D.
#[derive(Clone, Default)]
struct Noisy {
    hum: Voice,
    clicks: usize,
}

impl Game for Noisy {
    fn update(&mut self, cx: &mut Context) {
        let steady = |level, frames| Sound::from_samples(RATE, 1, &vec![level; frames]).unwrap();
        let (left, right) = (PlayOptions::new().pan(-1.0), PlayOptions::new().pan(1.0));
        if cx.tick() == 0 {
            self.hum = cx.audio().play_with(&steady(0.125, 50), right.looping(true));
        }
        if cx.tick() == BOMB_TICK && !cx.player(1).held(Key::D) {
            cx.audio().play_with(&steady(0.5, 5 * RATE as usize), right);
            self.hum.stop();
        }
        for player in 0..cx.player_count() {
            if cx.player(player).pressed(Key::Space) {
                cx.audio().play_with(&steady(1.0 / 64.0, 1), left);
                self.clicks += 1;
            }
        }
    }

    fn draw(&self, _: &mut Surface) {}
}

/// Plays for 400 steps, and returns the game and what the host heard.
fn heard(
    quality: Quality,
    mut play: impl FnMut(&mut Network<Noisy>, u64),
) -> (Noisy, Vec<[f32; 2]>) {
    let audio = Audio::offline(RATE);
    let mut network = gather(3, quality, 1, |machine, options| {
        options.audio = (machine == 0).then(|| audio.clone())
    });
    network.run_to_tick(1);
    let mut frames = vec![[0.0; 2]; 400 * FRAMES_A_TICK];
    for (step, block) in (0..).zip(frames.chunks_mut(FRAMES_A_TICK)) {
        play(&mut network, step);
        network.step();
        audio.render(block);
    }
    (network.machines[0].game().clone(), frames)
}

#[test]
fn each_sound_is_heard_once_however_often_its_tick_is_run() {
    let (game, frames) = heard(BAD, |network, step| {
        for (machine, period) in network.machines.iter_mut().zip([3, 5, 7]) {
            if step % period == 0 && step < 300 {
                machine.send(Event::KeyDown(Key::Space));
                machine.send(Event::KeyUp(Key::Space));
            }
        }
    });
    assert!(game.clicks > 180);
    assert_eq!(frames.iter().map(|[left, _]| left * 64.0).sum::<f32>(), game.clicks as f32);
}

#[test]
fn a_correction_fades_the_sound_that_it_removes_and_brings_back_a_loop() {
    let (_, frames) = heard(CLEAN, |network, _| {
        // Just in time, so that the host cannot know when it predicts the bomb's tick.
        if network.machines[1].tick() == BOMB_TICK - 7 {
            network.machines[1].send(Event::KeyDown(Key::D));
        }
    });
    let right = Vec::from_iter(frames.iter().map(|[_, right]| *right));
    let loud_ticks = right.iter().filter(|&&level| level > 0.3).count() / FRAMES_A_TICK;
    assert!((1..10).contains(&loud_ticks), "{loud_ticks}");
    assert!(right[150 * FRAMES_A_TICK..].iter().all(|&level| level == 0.125));
    assert!(right.windows(2).all(|pair| pair[0] - pair[1] < 0.01), "something was cut off");
}
