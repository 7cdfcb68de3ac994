//! Steer a submarine to the pearls. Each one that you take brings another jellyfish.

#![forbid(unsafe_code)]
// On Windows, a release build opens no console beside the game.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

#[cfg(test)]
mod tests;

use std::f32::consts::TAU;

use t3d_core::Scaling;
use t3d_core::prelude::*;
use t3d_core::sound::{PlayOptions, Sound};

/// This also names the folder of the player's saves, so settle on it before you ship.
const TITLE: &str = "Pearl Diver";
const SCREEN: (i32, i32) = (320, 180);
/// The screen, less the score and the sand.
const WATER: Rect = Rect::new(0, 14, 320, 154);

fn main() -> Result<(), t3d_core::Error> {
    // With snapshots the engine can copy the game, and so rewind it.
    app().snapshots().run(Dive::new)
}

fn app() -> App {
    App::new(TITLE, SCREEN)
        .version(env!("CARGO_PKG_VERSION"))
        .scaling(Scaling::Fit)
        .assets(t3d_core::assets!("assets"))
        // F5 pauses and lists the others.
        .dev_keys(cfg!(debug_assertions))
        .flags()
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    Title,
    Diving,
    Stung,
}

#[derive(Clone)]
struct Dive {
    phase: Phase,
    score: u32,
    best: u32,
    submarine: Bob,
    pearl: Bob,
    jellyfish: Vec<Bob>,
    bubbles: Vec<Vec2>,
    sea: Sprite,
    jellyfish_frames: Sheet,
    chime: Sound,
    sting: Sound,
}

impl Dive {
    fn new(cx: &mut Context) -> Result<Self, AnyError> {
        let assets = cx.assets();
        let mut sea = assets.image("sea.png")?;
        let mut submarine = assets.image("submarine.png")?;
        let mut pearl = assets.image("pearl.png")?;
        let mut jellyfish = assets.image("jellyfish.png")?;
        // The screen has 256 colors, which all the pictures share.
        let palette = Palette::share([&mut sea, &mut submarine, &mut pearl, &mut jellyfish]);

        let mut dive = Self {
            phase: Phase::Title,
            score: 0,
            best: cx.storage().parse("best").unwrap_or(0),
            submarine: Bob::new(Sheet::grid(&submarine, (24, 15))?),
            pearl: Bob::new(Sheet::grid(&pearl, (13, 13))?),
            jellyfish: Vec::new(),
            bubbles: Vec::new(),
            sea: Sprite::from(&sea),
            jellyfish_frames: Sheet::grid(&jellyfish, (16, 17))?,
            chime: assets.sound("pearl.wav")?,
            sting: assets.sound("sting.wav")?,
        };
        dive.submarine.ticks_per_frame = 4;
        dive.pearl.ticks_per_frame = 12;
        dive.reset();
        *cx.palette_mut() = palette;
        cx.set_round_dead_zone(0.2);
        Ok(dive)
    }

    fn reset(&mut self) {
        self.score = 0;
        self.submarine.set_center((100.0, 130.0));
        self.submarine.vel = Vec2::ZERO;
        self.submarine.flip_x = false;
        self.pearl.set_center((220.0, 130.0));
        self.jellyfish.clear();
    }

    fn steer(&mut self, cx: &mut Context) {
        // The arrows, WASD, a gamepad or the pad on a touch screen.
        let push = cx.direction();
        let submarine = &mut self.submarine;
        submarine.vel = submarine.vel * 0.93 + push * 0.16;
        submarine.edge_rule = EdgeRule::Rebound;
        submarine.move_within(WATER);
        if push.x != 0.0 {
            submarine.flip_x = push.x < 0.0;
        }
        if push != Vec2::ZERO && cx.rng().chance(0.25) {
            let stern = if submarine.flip_x { 13.0 } else { -13.0 };
            self.bubbles.push(submarine.center() + Vec2::new(stern, cx.rng().range(-1.0..6.0)));
        }
    }

    fn take_pearl(&mut self, cx: &mut Context) {
        let pitch = 1.0 + (self.score % 8) as f32 / 8.0;
        cx.audio().play_with(&self.chime, PlayOptions::new().pitch(pitch));
        self.score += 1;
        if self.score > self.best {
            self.best = self.score;
            cx.storage_mut().set("best", self.best.to_string());
        }
        self.burst(self.pearl.center(), cx);
        self.pearl.set_center(self.distant_place(cx));

        let mut jellyfish = Bob::new(&self.jellyfish_frames);
        jellyfish.set_center(self.distant_place(cx));
        jellyfish.vel = Vec2::from_angle(cx.rng().range(0.0..TAU)) * cx.rng().range(0.3..0.7);
        jellyfish.edge_rule = EdgeRule::Rebound;
        jellyfish.ticks_per_frame = cx.rng().range(9..14);
        self.jellyfish.push(jellyfish);
    }

    /// Somewhere in the water that is well clear of the submarine.
    fn distant_place(&self, cx: &mut Context) -> Vec2 {
        let area = WATER.grown(-12);
        loop {
            let x = cx.rng().range(area.x..area.right());
            let y = cx.rng().range(area.y..area.bottom());
            let place = Vec2::new(x as f32, y as f32);
            if place.distance(self.submarine.center()) > 90.0 {
                return place;
            }
        }
    }

    fn burst(&mut self, center: Vec2, cx: &mut Context) {
        for _ in 0..12 {
            let offset = Vec2::from_angle(cx.rng().range(0.0..TAU)) * cx.rng().range(3.0..14.0);
            self.bubbles.push(center + offset);
        }
    }

    fn animate(&mut self, cx: &mut Context) {
        self.submarine.animate();
        self.pearl.animate();
        for jellyfish in &mut self.jellyfish {
            jellyfish.animate();
            jellyfish.move_within(WATER);
        }
        if cx.rng().chance(0.03) {
            self.bubbles.push(Vec2::new(cx.rng().range(0.0..320.0), 168.0));
        }
        for bubble in &mut self.bubbles {
            *bubble += Vec2::new(math::sin(bubble.y / 6.0) * 0.2, -0.6);
        }
        self.bubbles.retain(|bubble| bubble.y > 4.0 && !cx.rng().chance(0.008));
    }
}

impl Game for Dive {
    /// Runs 60 times a second. Take input and random numbers only from `cx`, and every run replays.
    fn update(&mut self, cx: &mut Context) {
        // A browser tab has nowhere to quit to.
        if cx.input().pressed(Key::Escape) && !cfg!(target_family = "wasm") {
            cx.quit();
        }
        self.animate(cx);
        if self.phase != Phase::Diving {
            let input = cx.input();
            let by_key = input.pressed(Key::Space) || input.pressed(Key::Enter);
            let by_button = input.pressed(PadButton::South) || input.pressed(MouseButton::Left);
            let by_moving = self.phase == Phase::Title && cx.direction() != Vec2::ZERO;
            if by_key || by_button || by_moving {
                self.reset();
                self.phase = Phase::Diving;
            }
            return;
        }

        self.steer(cx);
        if self.submarine.bounds().overlaps(self.pearl.bounds()) {
            self.take_pearl(cx);
        }
        if self.jellyfish.iter().any(|jellyfish| jellyfish.overlaps_pixels(&self.submarine)) {
            cx.audio().play(&self.sting);
            self.burst(self.submarine.center(), cx);
            self.phase = Phase::Stung;
        }
    }

    fn draw(&self, screen: &mut Surface) {
        screen.blit(&self.sea, (0, 0));
        for &bubble in &self.bubbles {
            screen.stroke_circle(bubble, 1, Palette::CYAN);
        }
        self.pearl.draw(screen);
        self.submarine.draw_with(screen, BlitOptions::new().flip_y(self.phase == Phase::Stung));
        Bob::draw_all(&self.jellyfish, screen);

        let plain = TextOptions::new().outline(Palette::DARK_BLUE);
        screen.text_with(format_args!("Pearls {}", self.score), (6, 4), Palette::WHITE, plain);
        let right = plain.align(Align::Right);
        screen.text_with(format_args!("Best {}", self.best), (314, 4), Palette::YELLOW, right);

        let (heading, advice) = match self.phase {
            Phase::Diving => return,
            Phase::Title => (TITLE, "Take the pearls. Dodge the jellyfish.\nMove to begin."),
            Phase::Stung => ("Stung!", "Press Space or A to dive again."),
        };
        let centered = plain.align(Align::Center);
        let scale = (300 / centered.measure(heading).0.max(1)).clamp(1, 3);
        screen.text_with(heading, (160, 38), Palette::YELLOW, centered.scale(scale));
        screen.text_with(advice, (160, 82), Palette::WHITE, centered);
    }

    /// What a replay compares, to tell whether it still matches its recording.
    fn checksum(&self, sum: &mut Checksum) {
        sum.write_u32(self.phase as u32).write_u32(self.score).write_vec2(self.submarine.pos);
    }
}
