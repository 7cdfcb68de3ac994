//! The usual test of how many sprites an engine can move. Hold Space, a mouse button or the
//! gamepad's south button to add bunnies, until the frame rate falls. R starts again; Escape quits.
//!
//! `cargo run --release --example bunnymark`, with `-- --bunnies 50000` to start with that many.

use std::cell::Cell;
use std::time::Duration;

use clap::Parser;
use t3d_core::Scaling;
use t3d_core::prelude::*;
use web_time::Instant;

const SCREEN: (i32, i32) = (640, 480);
/// The size that other engines' versions use.
const BUNNY: (i32, i32) = (26, 37);
const BAR_HEIGHT: i32 = 32;
const ADDED_PER_TICK: usize = 100;
const MOST_BUNNIES: u32 = 2_000_000;
const GRAVITY: f32 = 0.5;

/// Bounces as many sprites as you ask for, and shows what a frame costs.
#[derive(Parser)]
#[command(name = "bunnymark")]
struct Options {
    /// How many to start with
    #[arg(long, default_value_t = 100, value_parser = clap::value_parser!(u32).range(..=i64::from(MOST_BUNNIES)))]
    bunnies: u32,
}

struct Bunny {
    pos: Vec2,
    vel: Vec2,
    coat: u8,
}

struct Bunnymark {
    coats: Vec<Sprite>,
    bunnies: Vec<Bunny>,
    meter: Cell<Meter>,
}

impl Bunnymark {
    fn new(count: usize, rng: &mut Rng) -> Self {
        // The starts of the default palette's gray, orange, yellow, cyan, violet and pink.
        let coats = [16, 48, 64, 128, 176, 192].map(bunny).into();
        let mut game = Self { coats, bunnies: Vec::new(), meter: Cell::new(Meter::new()) };
        game.add(count, rng);
        game
    }

    fn add(&mut self, count: usize, rng: &mut Rng) {
        for _ in 0..count.min(MOST_BUNNIES as usize - self.bunnies.len()) {
            let vel = Vec2::new(rng.range(1.0..10.0), rng.range(-5.0..5.0));
            let coat = rng.range(0..self.coats.len() as u8);
            self.bunnies.push(Bunny { pos: Vec2::new(0.0, BAR_HEIGHT as f32), vel, coat });
        }
    }
}

impl Game for Bunnymark {
    fn update(&mut self, cx: &mut Context) {
        let (start, (input, rng)) = (Instant::now(), cx.input_and_rng());
        if input.held(Key::Space) || input.held(MouseButton::Left) || input.held(PadButton::South) {
            self.add(ADDED_PER_TICK, rng);
        }
        if input.pressed(Key::R) {
            self.bunnies.clear();
        }
        let (right, floor) = ((SCREEN.0 - BUNNY.0) as f32, (SCREEN.1 - BUNNY.1) as f32);
        for Bunny { pos, vel, .. } in &mut self.bunnies {
            vel.y += GRAVITY;
            *pos += *vel;
            if !(0.0..=right).contains(&pos.x) {
                (pos.x, vel.x) = (pos.x.clamp(0.0, right), -vel.x);
            }
            if pos.y > floor {
                (pos.y, vel.y) = (floor, -rng.range(6.0..20.0));
            }
        }
        if input.pressed(Key::Escape) {
            cx.quit();
        }
        self.meter.get_mut().work += start.elapsed();
    }

    fn draw(&self, screen: &mut Surface) {
        let start = Instant::now();
        screen.clear(243);
        for bunny in &self.bunnies {
            screen.blit(&self.coats[usize::from(bunny.coat)], bunny.pos);
        }
        self.meter.set(self.meter.get().after_frame(start.elapsed()));

        let Meter { frames_per_second, milliseconds, .. } = self.meter.get();
        let (large, right) = (TextOptions::new().scale(2), TextOptions::new().align(Align::Right));
        screen.fill_rect((0, 0, SCREEN.0, BAR_HEIGHT), 240);
        screen.text_with(
            format_args!("{} bunnies", self.bunnies.len()),
            (8, 3),
            Palette::YELLOW,
            large,
        );
        screen.text_with(format_args!("{milliseconds:.2} ms"), (220, 3), Palette::WHITE, large);
        screen.text_with(
            format_args!("{frames_per_second:.0} fps"),
            (350, 3),
            Palette::WHITE,
            large,
        );
        screen.text_with(
            "Hold Space to add more\nms: update and draw, a frame",
            (SCREEN.0 - 8, 3),
            252,
            right,
        );
    }
}

/// Averages over each half second. It is only shown, so its clock cannot change a replay's state.
#[derive(Clone, Copy)]
struct Meter {
    since: Instant,
    frames: u32,
    work: Duration,
    frames_per_second: f32,
    milliseconds: f32,
}

impl Meter {
    fn new() -> Self {
        Self {
            since: Instant::now(),
            frames: 0,
            work: Duration::ZERO,
            frames_per_second: 0.0,
            milliseconds: 0.0,
        }
    }

    fn after_frame(self, work: Duration) -> Self {
        let (frames, work, elapsed) = (self.frames + 1, self.work + work, self.since.elapsed());
        if elapsed < Duration::from_millis(500) {
            return Self { frames, work, ..self };
        }
        let frames_per_second = frames as f32 / elapsed.as_secs_f32();
        Self {
            frames_per_second,
            milliseconds: work.as_secs_f32() * 1000.0 / frames as f32,
            ..Self::new()
        }
    }
}

/// A bunny in the ramp of sixteen shades that starts at `ramp`.
fn bunny(ramp: u8) -> Sprite {
    const PINK: u8 = 204;
    let (outline, fur, belly) = (ramp + 3, ramp + 12, ramp + 15);
    // Ears, body, feet and head, each as its center and radii.
    let parts = [
        ((8, 9), (2, 8)),
        ((17, 9), (2, 8)),
        ((12, 29), (7, 6)),
        ((13, 29), (7, 6)),
        ((6, 34), (3, 1)),
        ((19, 34), (3, 1)),
        ((12, 19), (9, 6)),
        ((13, 19), (9, 6)),
    ];
    let mut picture = Surface::new(BUNNY);
    for (center, (x, y)) in parts {
        picture.fill_ellipse(center, (x + 1, y + 1), outline);
    }
    for (center, radii) in parts {
        picture.fill_ellipse(center, radii, fur);
    }
    for x in [8, 17] {
        picture.vline(4, 11, x, PINK);
        picture.fill_rect((x - x / 16, 17, 2, 3), 17);
    }
    for x in [12, 13] {
        picture.fill_ellipse((x, 30), (3, 3), belly);
    }
    picture.fill_rect((12, 21, 2, 2), PINK - 4);
    Sprite::keyed(&picture, 0)
}

fn app() -> App {
    App::new("t3d bunnymark", SCREEN).scaling(Scaling::Fit)
}

fn main() -> Result<(), t3d_core::Error> {
    let count = Options::parse().bunnies as usize;
    app().run(|cx| Ok(Bunnymark::new(count, cx.rng())))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn holding_space_adds_bunnies_that_stay_between_the_walls_and_above_the_floor() {
        let mut run = app().headless(|cx| Ok(Bunnymark::new(5, cx.rng()))).unwrap();
        run.press(Key::Space);
        run.step(3).unwrap();
        run.release(Key::Space);
        run.step(300).unwrap();
        assert_eq!(run.game().bunnies.len(), 5 + 3 * ADDED_PER_TICK);
        let room = Rect::from_corners((0, -100), (SCREEN.0 - BUNNY.0, SCREEN.1 - BUNNY.1));
        assert!(run.game().bunnies.iter().all(|bunny| room.contains(bunny.pos)));
    }
}
