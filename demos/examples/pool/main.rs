//! Pool's Up: eight-ball in a 3D room, for two people, against the computer, or over the network.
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
mod seat;
mod sounds;
mod table;
mod view;

use std::process::ExitCode;

use clap::Parser;
use serde_json::{Value, json};
use t3d_core::Scaling;
use t3d_core::input::{Control, Input};
use t3d_core::prelude::*;
use t3d_demos::cli::{self, Demo, Fallible, Start};

use balls::{CUE, Impact, Obstacle};
use controls::{Action, Controls, DESK_LEGEND, Legend, PAD_LEGEND, TOUCH_LEGEND};
use cue::Cue;
use menu::{Choice, Menu};
use rules::{Ending, Match, Phase};
use scene::Scene;
use seat::Seat;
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

    /// Time snapshots and rollbacks in the computer's game
    #[arg(long)]
    rollback_times: bool,
}

fn main() -> ExitCode {
    let (flags, Options { watch, frame_times, rollback_times }) = cli::parse();
    if frame_times {
        return frame_times::report(flags.seed.unwrap_or(0));
    }
    let start = Start { is_computer: watch, level: 0 };
    let build = |cx: &mut Context, start: Start| Pool::new(cx, start.is_computer);
    if rollback_times {
        return cli::report_rollback_times(app(), &flags, start, build);
    }
    cli::run(app(), flags, start, build)
}

fn app() -> App {
    App::new("Pool's Up", SCREEN).scaling(Scaling::Fit).touch_pad(controls::touch_pad())
}

#[derive(Clone)]
struct Pool {
    /// While it is open, the game waits.
    menu: Option<Menu>,
    seats: [Seat; 2],
    /// Over the network: whose input is heeded, and who sits at this machine.
    active_player: Option<usize>,
    local_player: Option<usize>,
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
        let local_player = cx.local_player();
        let seats = match local_player {
            Some(_) if !is_exhibition => [Seat::Remote(0), Seat::Remote(1)],
            _ => [Seat::Computer("Computer 1"), Seat::Computer("Computer 2")],
        };
        let has_title = !is_exhibition && local_player.is_none();
        Ok(Self {
            menu: has_title.then(|| Menu::new(menu::TITLE)),
            seats,
            active_player: None,
            local_player,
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
            Choice::NewGame => self.rack_up([self.seats[1], self.seats[0]], cx.rng()),
            Choice::Quit => return cx.quit(),
            // The others play on.
            Choice::Leave if self.active_player == self.local_player => cx.quit(),
            Choice::Leave => {}
        }
        self.menu = None;
        self.view.go_home();
    }

    /// Over the network, heeds whoever has the table or has opened the menu.
    fn choose_player(&mut self, cx: &Context) {
        if self.local_player.is_none() {
            return;
        }
        self.seats = self.seats.map(|seat| seat.or_stand_in(cx));
        if self.menu.is_some() && self.active_player.is_some_and(|player| !cx.has_left(player)) {
            return;
        }
        self.menu = None;
        let mut players = 0..cx.player_count();
        let asker = players.find(|&player| self.controls.pressed(cx.player(player), Action::Back));
        self.active_player =
            asker.or(self.seats[self.game.player].player().filter(|_| !self.is_over()));
    }

    fn input<'a>(&self, cx: &'a Context) -> &'a Input {
        self.active_player.map_or(cx.input(), |player| cx.player(player))
    }

    fn play(&mut self, cx: &mut Context) {
        let input = self.input(cx);
        let is_shooter = self.active_player == self.seats[self.game.player].player();
        if self.controls.pressed(input, Action::Back) && !(self.cue.cancel() && is_shooter) {
            let items = match self.local_player {
                Some(_) => menu::ON_NETWORK,
                None if self.is_over() => menu::TITLE,
                None => menu::PAUSED,
            };
            self.menu = Some(Menu::new(items));
            return;
        }
        self.view.follow_input(input, &self.controls, self.game.cue_ball(), self.cue.angle);
        match self.game.phase {
            Phase::BallInHand | Phase::Aiming => self.take_turn(cx),
            Phase::Rolling => {
                let shooter = self.game.player;
                self.roll();
                if self.game.player != shooter {
                    self.seats[shooter] = self.seats[shooter].or_partner(cx);
                }
            }
            Phase::Over { .. } if self.controls.pressed(input, Action::Strike) => {
                // The players take turns to break.
                self.rack_up([self.seats[1], self.seats[0]], cx.rng());
            }
            Phase::Over { .. } => {}
        }
        self.scene.follow(&self.game.balls);
    }

    fn take_turn(&mut self, cx: &mut Context) {
        let (input, game) = (self.input(cx), &mut self.game);
        match self.seats[game.player] {
            Seat::Computer(_) => self.cue.follow_computer(game, cx.rng()),
            _ => self.cue.follow_input(game, input, &self.controls, &self.view),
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
        let own = self.local_player.map_or(cx.input(), |player| cx.player(player));
        self.legend = match own.first_pressed() {
            _ if !own.touches().is_empty() => TOUCH_LEGEND,
            Some(Control::Pad(_)) => PAD_LEGEND,
            // The on-screen pad presses keys too.
            Some(Control::Key(_)) if self.legend == TOUCH_LEGEND => TOUCH_LEGEND,
            Some(_) => DESK_LEGEND,
            None => self.legend,
        };
        self.choose_player(cx);
        let input = self.input(cx);
        if let Some(menu) = &mut self.menu {
            self.view.wander();
            if let Some(choice) = menu.update(input) {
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
            let names = self.seats.map(|seat| seat.name(self.local_player));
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
