//! Leapman: keep dropping from board to board, or be carried up into the spikes.
//!
//! The rules are in `world` and `boards`, and know nothing of pictures or sound. This file joins
//! them to the player.

mod art;
mod boards;
mod colors;
mod computer;
mod hud;
#[cfg(test)]
mod released;
mod scene;
mod sounds;
mod world;

use std::process::ExitCode;

use clap::Parser;
use serde_json::{Value, json};
use t3d_core::Scaling;
use t3d_core::TouchPad;
use t3d_core::input::{Key, PadButton};
use t3d_core::prelude::*;
use t3d_demos::cli::{self, Demo, Fallible, Start};

use scene::Scene;
use sounds::Sounds;
use world::{Ending, World};

/// Leapman: steer left and right, and keep dropping to lower boards.
#[derive(Parser)]
#[command(name = "leapman")]
struct Options {
    /// Watch the computer play
    #[arg(long)]
    watch: bool,

    /// Time snapshots and rollbacks in the computer's game
    #[arg(long)]
    rollback_times: bool,
}

fn main() -> ExitCode {
    let (flags, Options { watch, rollback_times }) = cli::parse();
    let start = Start { is_computer: watch, level: 0 };
    let build = |cx: &mut Context, start: Start| Leapman::new(cx, start.is_computer);
    if rollback_times {
        return cli::report_rollback_times(app(), &flags, start, build);
    }
    cli::run(app(), flags, start, build)
}

fn app() -> App {
    let pad = TouchPad::none()
        .with_dpad()
        .with_button("Enter", Key::Enter)
        .with_menu_button("Esc", Key::Escape)
        .with_menu_button("Pause", Key::P);
    App::new("Leapman", (320, 240)).scaling(Scaling::Fit).touch_pad(pad)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Screen {
    Title,
    Playing,
    Paused,
    Over(Ending),
}

#[derive(Clone)]
struct Leapman {
    screen: Screen,
    world: World,
    is_computer: bool,
    /// The greatest depth of the runs before this one.
    best: u32,
    blink: bool,
    scene: Scene,
    sounds: Sounds,
}

impl Leapman {
    fn new(cx: &mut Context, is_computer: bool) -> Fallible<Self> {
        let mut game = Self {
            screen: if is_computer { Screen::Playing } else { Screen::Title },
            world: World::new(cx.rng()),
            is_computer,
            best: cx.storage().parse("best").unwrap_or(0),
            blink: false,
            scene: Scene::new()?,
            sounds: Sounds::new(cx.audio().clone())?,
        };
        game.show(cx);
        Ok(game)
    }

    fn reset(&mut self, cx: &mut Context) {
        self.best = self.best.max(self.world.depth());
        self.world = World::new(cx.rng());
        self.scene.restart();
    }

    fn play(&mut self, cx: &mut Context) {
        let steer = if self.is_computer { computer::steer(&self.world) } else { cx.direction().x };
        let x = self.world.feet.x;
        self.world.step(steer, cx.rng(), |event| self.sounds.play(event, x));
        if let Some(ending) = self.world.ending {
            self.screen = Screen::Over(ending);
        }
        if !self.is_computer && self.world.depth() > cx.storage().parse("best").unwrap_or(0) {
            cx.storage_mut().set("best", self.world.depth().to_string());
        }
    }

    fn show(&mut self, cx: &mut Context) {
        self.blink = cx.tick() % 60 < 30;
        colors::paint(cx.palette_mut(), self.world.top / world::PIXELS_A_METER);
        if let Err(error) = self.scene.follow(&self.world) {
            cx.fail(error);
        }
    }
}

impl Game for Leapman {
    fn update(&mut self, cx: &mut Context) {
        let input = cx.input();
        let pause = input.pressed(Key::P) || input.pressed(PadButton::Start);
        let confirm = input.pressed(Key::Enter)
            || input.pressed(Key::Space)
            || input.pressed(PadButton::South)
            || input.pressed(PadButton::Start);
        let leave = input.pressed(Key::Escape) || input.pressed(PadButton::Select);
        let is_unattended = !input.is_focused() && !self.is_computer;

        match self.screen {
            Screen::Title if leave => cx.quit(),
            _ if leave => {
                self.reset(cx);
                self.screen = Screen::Title;
            }
            Screen::Title | Screen::Over(_) if confirm => {
                if self.screen != Screen::Title {
                    self.reset(cx);
                }
                self.sounds.play_start();
                self.screen = Screen::Playing;
            }
            Screen::Playing if pause || is_unattended => self.screen = Screen::Paused,
            Screen::Playing => self.play(cx),
            Screen::Paused if pause || confirm => self.screen = Screen::Playing,
            Screen::Title | Screen::Paused | Screen::Over(_) => {}
        }
        if self.screen != Screen::Paused {
            self.show(cx);
        }
    }

    fn draw(&self, screen: &mut Surface) {
        let depth = self.world.depth();
        self.scene.draw(screen);
        hud::draw_panel(screen, &self.world, self.best.max(depth));
        match self.screen {
            Screen::Title => hud::draw_title(screen, &self.scene, self.blink),
            Screen::Playing => {}
            Screen::Paused => hud::draw_pause(screen),
            Screen::Over(end) => {
                hud::draw_ending(screen, end, depth, depth > self.best, self.blink)
            }
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        self.world.checksum(sum);
    }
}

impl Demo for Leapman {
    fn is_over(&self) -> bool {
        self.world.ending.is_some()
    }

    fn outcome(&self) -> Value {
        let ending = self.world.ending.map(|ending| match ending {
            Ending::Spiked => "spiked",
            Ending::Fell => "fell",
        });
        json!({ "depth": self.world.depth(), "ending": ending })
    }
}

#[cfg(test)]
mod tests {
    use t3d_core::Headless;
    use t3d_sound::Audio;

    use super::*;

    fn start(audio: Audio) -> Headless<Leapman> {
        let mut run = app().seed(1).audio(audio).headless(|cx| Leapman::new(cx, false)).unwrap();
        press(&mut run, Key::Enter);
        run
    }

    fn press(run: &mut Headless<Leapman>, key: Key) {
        run.tap(key);
        run.step(1).unwrap();
    }

    #[test]
    fn a_player_can_drop_be_heard_landing_lose_restart_and_leave() {
        let audio = Audio::offline(8000);
        let mut run = start(audio.clone());
        let mut second = [[0.0; 2]; 8000];
        audio.render(&mut second);
        while run.game().world.last_board == 0 {
            let key = if computer::steer(&run.game().world) < 0.0 { Key::Left } else { Key::Right };
            press(&mut run, key);
            assert_eq!(run.game().screen, Screen::Playing);
        }
        audio.render(&mut second);
        assert!(second.iter().any(|frame| frame[0].abs() > 0.1));

        assert!(run.step_until(600, Leapman::is_over).unwrap());
        assert_eq!(run.game().screen, Screen::Over(Ending::Spiked));
        press(&mut run, Key::Enter);
        assert_eq!((run.game().screen, run.game().world.depth()), (Screen::Playing, 0));
        assert!(run.game().best >= 2);
        let next_day = app().storage(run.context().storage().clone());
        let next_day = next_day.headless(|cx| Leapman::new(cx, false)).unwrap();
        assert_eq!(next_day.game().best, run.game().best);

        press(&mut run, Key::Escape);
        assert!(!run.has_ended());
        press(&mut run, Key::Escape);
        assert!(run.has_ended());
    }

    #[test]
    fn pausing_freezes_the_picture() {
        let mut run = start(Audio::silent());
        press(&mut run, Key::P);
        let paused = run.draw().clone();
        run.step(45).unwrap();
        assert_eq!(run.draw(), &paused);
        press(&mut run, Key::P);
        run.step(10).unwrap();
        assert_eq!(run.game().world.ticks, 10);
    }

    #[test]
    fn one_seed_gives_one_outcome() {
        let [first, again, other] = [5, 5, 6].map(|seed| {
            cli::play_out(app().seed(seed), 20_000, |cx| Leapman::new(cx, true)).unwrap()
        });
        assert_eq!(first, again);
        assert_eq!(first["ending"], "spiked");
        assert_ne!(first["state_hash"], other["state_hash"]);
    }

    #[test]
    fn ticks_come_out_the_same_when_they_are_run_again() {
        let play = |is_checked| {
            let app = app().seed(3).monkey(true).snapshots().check_rollback(is_checked);
            let mut run = app.headless(|cx| Leapman::new(cx, true)).unwrap();
            run.step(600).unwrap();
            run.state_hash()
        };
        assert_eq!(play(true), play(false));
    }
}
