//! Pool's Up: eight-ball in a 3D room, for two people or against the computer.
//!
//! The game itself is flat, and is in `table`, `balls` and `rules`, which know nothing of pictures
//! or sound. This file joins them to the players.

mod balls;
mod colors;
mod computer;
mod controls;
mod cue;
mod frame_times;
mod furniture;
mod hud;
mod menu;
#[cfg(test)]
mod released;
mod room;
mod rules;
mod scene;
mod sounds;
mod table;
mod view;

use std::process::ExitCode;

use clap::Parser;
use serde_json::{Value, json};
use t3d_core::Scaling;
use t3d_core::input::Control;
use t3d_core::prelude::*;
use t3d_demos::cli::{self, Demo, Fallible, Start};

use balls::{CUE, Impact, Obstacle};
use controls::{Action, Controls, DESK_LEGEND, Legend, PAD_LEGEND, TOUCH_LEGEND};
use cue::Cue;
use menu::{Choice, Menu};
use rules::{Ending, Match, Phase};
use scene::Scene;
use sounds::Sounds;
use view::View;

const SCREEN: (i32, i32) = (640, 480);

/// Pool's Up: eight-ball for two people, or against the computer.
#[derive(Parser)]
#[command(name = "pool")]
struct Options {
    /// Watch the computer play
    #[arg(long)]
    watch: bool,

    /// Time each frame of a game between two computers
    #[arg(long, conflicts_with = "watch")]
    frame_times: bool,
}

fn main() -> ExitCode {
    let (flags, Options { watch, frame_times }) = cli::parse();
    if frame_times {
        return frame_times::report(flags.seed.unwrap_or(0));
    }
    let start = Start { is_computer: watch, level: 0 };
    cli::run(app(), flags, start, |cx, start| Pool::new(cx, start.is_computer))
}

fn app() -> App {
    App::new("Pool's Up", SCREEN).scaling(Scaling::Fit).touch_pad(controls::touch_pad())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Seat {
    Person(&'static str),
    Computer(&'static str),
}

struct Pool {
    /// While it is open, the game waits.
    menu: Option<Menu>,
    seats: [Seat; 2],
    game: Match,
    cue: Cue,
    controls: Controls,
    /// The controls to show, which are those of the device last used.
    legend: Legend,
    view: View,
    scene: Scene,
    sounds: Sounds,
}

impl Pool {
    /// With `is_exhibition`, two computers start playing at once.
    fn new(cx: &mut Context, is_exhibition: bool) -> Fallible<Self> {
        colors::paint(cx.palette_mut());
        let game = Match::new(cx.rng());
        let mut cue = Cue::default();
        cue.rest(&game);
        Ok(Self {
            menu: (!is_exhibition).then(|| Menu::new(false, cx.input())),
            seats: [Seat::Computer("Computer 1"), Seat::Computer("Computer 2")],
            game,
            cue,
            controls: controls::bindings(),
            legend: DESK_LEGEND,
            view: View::new(),
            scene: Scene::new(&game.balls),
            sounds: Sounds::new(cx.audio().clone())?,
        })
    }

    fn rack_up(&mut self, seats: [Seat; 2], rng: &mut Rng) {
        self.seats = seats;
        self.game = Match::new(rng);
        self.scene = Scene::new(&self.game.balls);
        self.cue.rest(&self.game);
        self.cue.angle = 0.0;
    }

    fn choose(&mut self, choice: Choice, cx: &mut Context) {
        let first = Seat::Person("Player 1");
        match choice {
            Choice::Continue => {}
            Choice::AgainstComputer => self.rack_up([first, Seat::Computer("Computer")], cx.rng()),
            Choice::TwoPlayers => self.rack_up([first, Seat::Person("Player 2")], cx.rng()),
            Choice::Quit => return cx.quit(),
        }
        self.menu = None;
        self.view.go_home();
    }

    fn play(&mut self, cx: &mut Context) {
        let input = cx.input();
        if self.controls.pressed(input, Action::Back) && !self.cue.cancel() {
            self.menu = Some(Menu::new(!self.is_over(), input));
            return;
        }
        self.view.follow_input(input, &self.controls, self.game.cue_ball(), self.cue.angle);
        match self.game.phase {
            Phase::BallInHand | Phase::Aiming => self.take_turn(cx),
            Phase::Rolling => self.roll(),
            Phase::Over { .. } if self.controls.pressed(input, Action::Strike) => {
                // The players take turns to break.
                self.rack_up([self.seats[1], self.seats[0]], cx.rng());
            }
            Phase::Over { .. } => {}
        }
        self.scene.follow(&self.game.balls);
    }

    fn take_turn(&mut self, cx: &mut Context) {
        let game = &mut self.game;
        match self.seats[game.player] {
            Seat::Person(_) => self.cue.follow_input(game, cx.input(), &self.controls, &self.view),
            Seat::Computer(_) => self.cue.follow_computer(game, cx.rng()),
        }
        if game.phase == Phase::Rolling {
            let ball = game.balls.0[CUE];
            self.sounds.strike(ball.vel.length(), ball.pos, &self.view.camera());
        }
    }

    fn roll(&mut self) {
        // A break makes dozens of clicks at once, which would add up to a blast.
        let mut loudest: Option<Impact> = None;
        let camera = self.view.camera();
        self.game.step(|impact| {
            self.scene.notice(impact);
            if !matches!(impact.with, Obstacle::Ball(_)) {
                self.sounds.impact(impact, &camera);
            } else if loudest.is_none_or(|loudest| impact.speed > loudest.speed) {
                loudest = Some(impact);
            }
        });
        if let Some(click) = loudest {
            self.sounds.impact(click, &camera);
        }
        match self.game.phase {
            Phase::Rolling => return,
            Phase::BallInHand => self.sounds.foul(),
            Phase::Over { .. } => self.sounds.fanfare(),
            Phase::Aiming => {}
        }
        self.cue.rest(&self.game);
    }
}

impl Game for Pool {
    fn update(&mut self, cx: &mut Context) {
        self.legend = match cx.input().first_pressed() {
            _ if !cx.input().touches().is_empty() => TOUCH_LEGEND,
            Some(Control::Pad(_)) => PAD_LEGEND,
            // The on-screen pad presses keys too.
            Some(Control::Key(_)) if self.legend == TOUCH_LEGEND => TOUCH_LEGEND,
            Some(_) => DESK_LEGEND,
            None => self.legend,
        };
        if let Some(menu) = &mut self.menu {
            self.view.wander();
            if let Some(choice) = menu.update(cx.input(), &self.controls) {
                self.choose(choice, cx);
            }
        } else {
            self.play(cx);
        }
        self.view.glide();
    }

    fn draw(&self, screen: &mut Surface) {
        let cue = self.menu.is_none().then_some(&self.cue);
        self.scene.draw(screen, self.view.camera(), &self.game, cue);
        if let Some(menu) = &self.menu {
            menu.draw(screen);
        } else {
            let names = self.seats.map(|(Seat::Person(name) | Seat::Computer(name))| name);
            hud::draw(screen, &self.game, names, self.cue.power, self.legend);
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        sum.write_u32(self.game.player as u32).write_u32(self.game.shots);
        for ball in self.game.balls.0 {
            sum.write_vec2(ball.pos).write_vec2(ball.vel).write_bool(ball.on_table);
        }
    }
}

impl Demo for Pool {
    fn is_over(&self) -> bool {
        matches!(self.game.phase, Phase::Over { .. })
    }

    fn outcome(&self) -> Value {
        let mut outcome = json!({ "shots": self.game.shots, "winner": null, "ending": null });
        if let Phase::Over { winner, ending } = self.game.phase {
            outcome["winner"] = json!(winner + 1);
            outcome["ending"] = json!(match ending {
                Ending::Cleared => "cleared",
                Ending::EightTooEarly => "eight_too_early",
                Ending::FoulOnEight => "foul_on_eight",
            });
        }
        outcome
    }
}

#[cfg(test)]
mod tests;
