//! One attempt at a level: turns input into moves of the cursor, the camera and the pieces.

use glam::Vec3;
use t3d_core::input::{Input, Key, MouseButton};
use t3d_core::{Point, Rng, Vec2};
use t3d_demos::solid::{Camera, Orbit};

use crate::SCREEN;
use crate::cursor::Cursor;
use crate::rules::{Checks, Hint, Level, Puzzle, TABLE_REACH};

/// Radians a pixel of dragging, and pixels of dragging that a held arrow key is worth each tick.
const ORBIT_RATE: f32 = 0.008;
const ARROW_DRAG: f32 = 4.0;
/// Notches of the wheel that a held R or F is worth each tick.
const KEY_NOTCHES: f32 = 0.25;
const SWING_TICKS: u32 = 7;

/// What a held mouse button is moving.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Drag {
    Nothing,
    /// `grip` leads from the hotspot to the piece's center.
    Piece {
        grip: Vec3,
    },
    Camera,
}

/// A quarter turn that the rules have made at once, and that the picture is still catching up with.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Swing {
    pub piece: usize,
    pub axis: Vec3,
    ticks_left: u32,
}

impl Swing {
    /// How much of the quarter turn is still to be shown, from 1 to 0.
    pub(crate) fn share_left(self) -> f32 {
        let share = self.ticks_left as f32 / SWING_TICKS as f32;
        share * share
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Round {
    pub puzzle: Puzzle,
    pub orbit: Orbit,
    pub cursor: Cursor,
    pub swing: Option<Swing>,
    /// The next step, while the player has hints on.
    pub hint: Option<Hint>,
    pub used_hints: bool,
    pub ticks: u32,
    pub moves: u32,
    drag: Drag,
}

impl Round {
    pub(crate) fn new(level: Level, checks: Checks, rng: &mut Rng) -> Self {
        let orbit = opening_view(level);
        Self {
            puzzle: Puzzle::new(level, checks, rng),
            orbit,
            cursor: Cursor::new(Point::new(SCREEN.0 / 2, SCREEN.1 / 4), orbit.distance - 1.5),
            swing: None,
            hint: None,
            used_hints: false,
            ticks: 0,
            moves: 0,
            drag: Drag::Nothing,
        }
    }

    pub(crate) fn camera(&self) -> Camera {
        Camera::new(self.orbit, SCREEN)
    }

    pub(crate) fn hotspot(&self) -> Vec3 {
        self.cursor.hotspot(&self.camera())
    }

    /// The piece being carried, or else the one that a click would pick.
    pub(crate) fn chosen(&self) -> Option<usize> {
        self.puzzle.held().or_else(|| self.puzzle.piece_at(self.hotspot()))
    }

    /// Each turning key with its axis: of the box's axes, the one that best matches the view.
    pub(crate) fn turn_keys(&self) -> [(Key, Vec3); 6] {
        let right = self.camera().right;
        let right = if right.x.abs() > right.z.abs() {
            Vec3::X * right.x.signum()
        } else {
            Vec3::Z * right.z.signum()
        };
        let near = right.cross(Vec3::Y);
        [
            (Key::A, Vec3::NEG_Y),
            (Key::D, Vec3::Y),
            (Key::W, -right),
            (Key::S, right),
            (Key::Q, near),
            (Key::E, -near),
        ]
    }

    pub(crate) fn update(&mut self, input: &Input) {
        self.ticks += 1;
        let before = self.cursor.pixel;
        self.cursor.pixel = input.mouse().position().map_or(before, Point::from);
        let motion = Vec2::from(self.cursor.pixel - before);
        let notches = input.mouse().wheel() + KEY_NOTCHES * key_axis(input, Key::F, Key::R);

        self.orbit_camera(input, motion);
        match self.drag {
            Drag::Nothing => self.point(input, notches),
            Drag::Piece { grip } => {
                self.cursor.push(notches, &self.camera());
                self.puzzle.carry_toward(self.hotspot() + grip);
            }
            Drag::Camera => self.pan_camera(motion, notches),
        }
        if !input.held(MouseButton::Left) {
            self.drag = Drag::Nothing;
            self.puzzle.let_go();
        }
        self.turn_chosen(input);
        self.puzzle.tick();

        let hints_on = self.hint.is_some() != input.pressed(Key::H);
        self.hint = if hints_on { self.puzzle.hint() } else { None };
        self.used_hints |= hints_on;
    }

    fn point(&mut self, input: &Input, notches: f32) {
        self.cursor.seek(notches, &self.camera(), &self.puzzle);
        if input.pressed(MouseButton::Left) {
            // A finger cannot hover and reach before it presses.
            if input.touches().iter().any(|touch| touch.pressed()) {
                self.cursor.enter_nearest(&self.camera(), &self.puzzle);
            }
            self.drag = match self.chosen() {
                Some(index) => {
                    self.moves += 1;
                    self.puzzle.pick_up(index);
                    Drag::Piece {
                        grip: self.puzzle.pieces()[index].solid.center() - self.hotspot(),
                    }
                }
                None => Drag::Camera,
            };
        }
    }

    fn turn_chosen(&mut self, input: &Input) {
        self.swing = self.swing.and_then(|swing| {
            Some(Swing { ticks_left: swing.ticks_left.checked_sub(1)?, ..swing })
        });
        for (key, axis) in self.turn_keys() {
            if input.pressed(key)
                && let Some(piece) = self.chosen()
                && self.puzzle.turn(piece, axis)
            {
                self.swing = Some(Swing { piece, axis, ticks_left: SWING_TICKS });
            }
        }
    }

    fn orbit_camera(&mut self, input: &Input, motion: Vec2) {
        let arrows =
            Vec2::new(key_axis(input, Key::Right, Key::Left), key_axis(input, Key::Down, Key::Up));
        let drag = if input.held(MouseButton::Right) { motion } else { arrows * ARROW_DRAG };
        self.orbit.yaw -= drag.x * ORBIT_RATE;
        self.orbit.pitch = (self.orbit.pitch + drag.y * ORBIT_RATE).clamp(0.1, 1.5);
        if input.pressed(Key::C) {
            self.orbit = opening_view(self.puzzle.level());
        }
    }

    /// Slides the view over the table; the wheel moves it in and out.
    fn pan_camera(&mut self, motion: Vec2, notches: f32) {
        let camera = self.camera();
        let shift = Vec3::Y.cross(camera.right) * motion.y - camera.right * motion.x;
        let target = self.orbit.target + shift / camera.scale_at(self.orbit.target);
        self.orbit.target = target.clamp(Vec3::splat(-TABLE_REACH), Vec3::splat(TABLE_REACH));
        self.orbit.distance = (self.orbit.distance - notches * 0.25).clamp(2.0, 9.0);
    }
}

fn opening_view(level: Level) -> Orbit {
    let distance = if level == Level::Easy { 5.4 } else { 5.6 };
    Orbit { target: Vec3::Y * 0.05, yaw: 0.35, pitch: 0.66, distance }
}

/// -1 while `less` is held, and 1 while `more` is.
fn key_axis(input: &Input, less: Key, more: Key) -> f32 {
    f32::from(input.held(more)) - f32::from(input.held(less))
}
