//! The screens of the game, and the way from each to the next.

use glam::Vec3;
use serde_json::{Value, json};
use t3d_core::input::{Input, Key, MouseButton};
use t3d_core::prelude::*;
use t3d_demos::cli::{Demo, Fallible};
use t3d_demos::solid::{Convex, Orbit};

use crate::round::Round;
use crate::rules::{Checks, Level, cut};
use crate::script::Script;
use crate::sounds::Sounds;
use crate::view::{self, Tints};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Screen {
    Title { choice: Level },
    Playing,
    Paused,
    Won { since: u64 },
}

#[derive(Clone)]
pub(crate) struct Packing {
    pub screen: Screen,
    pub round: Round,
    checks: Checks,
    /// The computer player, and the input that its events go into in place of the real one.
    computer: Option<(Script, Input)>,
    /// A cut cube for each level, to show on the title.
    samples: [Vec<Convex>; 2],
    tick: u64,
    tints: Tints,
    sounds: Sounds,
}

impl Packing {
    pub(crate) fn new(cx: &mut Context, checks: Checks) -> Fallible<Self> {
        Ok(Self {
            screen: Screen::Title { choice: Level::Easy },
            round: Round::new(Level::Easy, checks, cx.rng()),
            checks,
            computer: None,
            samples: Level::ALL.map(|level| cut(level, cx.rng())),
            tick: 0,
            tints: Tints::install(cx.palette_mut()),
            sounds: Sounds::new(cx.audio().clone())?,
        })
    }

    pub(crate) fn let_computer_play(&mut self) {
        self.computer = Some(Default::default());
    }

    pub(crate) fn start(&mut self, cx: &mut Context, level: Level) {
        self.round = Round::new(level, self.checks, cx.rng());
        self.computer = self.computer.take().map(|_| Default::default());
        self.sounds.play_start();
        self.screen = Screen::Playing;
    }

    fn choose_level(&mut self, cx: &mut Context, before: Level, confirmed: bool) {
        let input = cx.input();
        let is_pointed_at = |&level: &Level| {
            input.mouse().position().is_some_and(|at| view::level_button(level).contains(at))
        };
        let pointed_at = Level::ALL.into_iter().find(is_pointed_at);
        let clicked = pointed_at.is_some() && input.released(MouseButton::Left);
        let choice = match pointed_at {
            Some(level) if clicked || input.mouse().motion() != [0.0; 2] => level,
            _ if input.pressed(Key::Left) || input.pressed(Key::Up) => Level::Easy,
            _ if input.pressed(Key::Right) || input.pressed(Key::Down) => Level::Medium,
            _ => before,
        };
        if confirmed || clicked {
            self.start(cx, choice);
        } else if choice != before {
            self.sounds.play_click();
            self.screen = Screen::Title { choice };
        }
    }

    fn play(&mut self, cx: &Context) {
        match &mut self.computer {
            Some((script, input)) => {
                for event in script.events(&self.round) {
                    input.push(event);
                }
                input.advance();
                self.round.update(input);
            }
            None => self.round.update(cx.input()),
        }
        let puzzle = &mut self.round.puzzle;
        let progress = puzzle.seated_count() as f32 / puzzle.pieces().len() as f32;
        for event in puzzle.take_events() {
            self.sounds.play(event, progress);
        }
        if puzzle.is_solved() {
            self.sounds.play_fanfare();
            self.screen = Screen::Won { since: cx.tick() };
        }
    }

    /// Closes in on the full box and circles it.
    fn circle_the_box(&mut self) {
        let orbit = &mut self.round.orbit;
        *orbit = orbit.lerp(
            Orbit { target: Vec3::Y * 0.5, yaw: orbit.yaw + 0.25, pitch: 0.45, distance: 3.3 },
            0.04,
        );
    }
}

impl Game for Packing {
    fn update(&mut self, cx: &mut Context) {
        self.tick = cx.tick();
        let input = cx.input();
        let confirm =
            [Key::Enter, Key::NumpadEnter, Key::Space].into_iter().any(|key| input.pressed(key));
        let goes_on = confirm || input.touches().iter().any(|touch| touch.pressed());
        let leave = input.pressed(Key::Escape);
        let level = self.round.puzzle.level();
        match self.screen {
            Screen::Title { .. } if leave => cx.quit(),
            Screen::Title { choice } => self.choose_level(cx, choice, confirm),
            Screen::Playing if leave => self.screen = Screen::Paused,
            Screen::Playing => self.play(cx),
            Screen::Paused | Screen::Won { .. } if leave => {
                self.screen = Screen::Title { choice: level }
            }
            Screen::Paused if goes_on => self.screen = Screen::Playing,
            Screen::Paused => {}
            Screen::Won { .. } if goes_on => self.start(cx, level),
            Screen::Won { .. } => self.circle_the_box(),
        }
        // In a round, the 3D cursor stands in for the system's.
        cx.set_cursor_visible(self.screen != Screen::Playing || self.computer.is_some());
    }

    fn draw(&self, screen: &mut Surface) {
        match self.screen {
            Screen::Title { choice } => {
                view::title(screen, &self.samples[choice as usize], choice, self.tick, &self.tints)
            }
            Screen::Playing => view::round(screen, &self.round, &self.tints),
            Screen::Paused => view::pause(screen, &self.round, &self.tints),
            Screen::Won { since } => {
                view::ending(screen, &self.round, self.tick - since, &self.tints)
            }
        }
    }

    fn checksum(&self, sum: &mut Checksum) {
        self.round.puzzle.checksum(sum);
    }
}

impl Demo for Packing {
    /// The ending is given three seconds, so that a screenshot shows it at its best.
    fn is_over(&self) -> bool {
        matches!(self.screen, Screen::Won { since } if self.tick >= since + 180)
    }

    fn outcome(&self) -> Value {
        let Round { puzzle, moves, .. } = &self.round;
        json!({ "solved": puzzle.is_solved(), "pieces": puzzle.pieces().len(), "packed": puzzle.seated_count(), "moves": moves })
    }
}
