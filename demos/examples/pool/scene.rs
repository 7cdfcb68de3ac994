//! The balls, the cue and the aiming line, on the table in the room.

use glam::{Quat, Vec3, vec3};
use t3d_core::{Surface, Vec2, sweep};
use t3d_demos::solid::{Camera, Convex, Light, Painter, Ramp, level_circle};

use crate::balls::{Balls, CUE, EIGHT, Impact, Obstacle};
use crate::colors::{self, ALARM, CLOTH, GOLD, IVORY, OAK, WHITE};
use crate::cue::Cue;
use crate::furniture::{Furniture, above};
use crate::room;
use crate::rules::{Match, Phase};
use crate::table::{BALL_RADIUS, POCKETS};

/// How a ball looks, which is more than the rules need to know.
#[derive(Clone, Copy)]
struct Look {
    pos: Vec2,
    turn: Quat,
    /// The pocket that it is dropping into, and its size from 1 down to 0.
    drop: Option<(usize, f32)>,
}

#[derive(Clone)]
pub(crate) struct Scene {
    furniture: Furniture,
    /// The cue's sections, from a tip at the origin back along -x.
    stick: [(Convex, Ramp); 4],
    looks: [Look; 16],
}

impl Scene {
    pub(crate) fn new(balls: &Balls) -> Self {
        // The butt is raised, to clear the rails.
        let at = |length: f32| (vec3(-length, length * 0.14, 0.0), 0.65 + length * 0.007);
        let sections = [
            (0.0, 1.0, colors::ball(2)),
            (1.0, 4.0, IVORY),
            (4.0, 75.0, OAK),
            (75.0, 120.0, colors::ball(7)),
        ];
        let look = |number: usize| Look {
            pos: balls.0[number].pos,
            turn: Quat::from_rotation_y(number as f32 * 2.4) * Quat::from_rotation_x(0.5),
            drop: None,
        };
        Self {
            furniture: Furniture::new(),
            stick: sections.map(|(from, to, ramp)| (Convex::rod(at(from), at(to), 8), ramp)),
            looks: std::array::from_fn(look),
        }
    }

    pub(crate) fn notice(&mut self, impact: Impact) {
        if let Obstacle::Pocket(pocket) = impact.with {
            self.looks[impact.ball].pos = impact.pos;
            self.looks[impact.ball].drop = Some((pocket, 1.0));
        }
    }

    /// Rolls each ball as far as it has moved in this tick.
    pub(crate) fn follow(&mut self, balls: &Balls) {
        for (look, ball) in self.looks.iter_mut().zip(&balls.0) {
            if ball.on_table {
                let axis = Vec3::Y.cross(above(ball.pos - look.pos, 0.0)) / BALL_RADIUS;
                let turn = (Quat::from_scaled_axis(axis) * look.turn).normalize();
                *look = Look { pos: ball.pos, turn, drop: None };
            } else if let Some((pocket, size)) = look.drop {
                look.pos = look.pos.lerp(POCKETS[pocket].hole.center, 0.2);
                look.drop = (size > 0.1).then_some((pocket, size - 0.06));
            }
        }
    }

    pub(crate) fn draw(
        &self,
        screen: &mut Surface,
        camera: Camera,
        game: &Match,
        cue: Option<&Cue>,
    ) {
        let painter = &mut Painter::new(screen, camera, Light::new(vec3(-0.3, 1.0, 0.35), 0.3));
        room::draw(painter);
        self.furniture.draw(painter);

        let in_hand = cue.filter(|_| game.phase == Phase::BallInHand).map(|cue| cue.hand);
        let aiming = cue.filter(|_| game.phase == Phase::Aiming);
        let mut places: [_; 16] = std::array::from_fn(|number| {
            let Look { pos, drop, .. } = self.looks[number];
            let size = drop.map_or(f32::from(game.balls.0[number].on_table), |(_, size)| size);
            (number, above(pos, BALL_RADIUS * (2.0 * size - 1.0)), size)
        });
        if let Some(hand) = in_hand {
            places[CUE] = (CUE, above(hand, BALL_RADIUS + 2.0), 1.0);
            let color = if game.balls.has_room(CUE, hand) { GOLD } else { ALARM };
            painter.outline(&level_circle::<20>(above(hand, 0.0), BALL_RADIUS * 2.0), color);
        }
        for &(_, center, _) in places.iter().filter(|(.., size)| *size == 1.0) {
            let shadow = level_circle::<14>(vec3(center.x + 0.7, 0.0, center.z - 0.5), BALL_RADIUS);
            painter.polygon(&shadow, CLOTH.shade(0.3));
        }
        if let Some(cue) = aiming {
            draw_aim(painter, game, Vec2::from_angle(cue.angle));
        }

        let distance = |center: Vec3| center.distance(camera.eye);
        places.sort_unstable_by(|a, b| distance(b.1).total_cmp(&distance(a.1)));
        for &(number, center, size) in places.iter().filter(|(.., size)| *size > 0.0) {
            let unturn = self.looks[number].turn.inverse();
            painter.ball(center, BALL_RADIUS * size, |normal| marking(number, unturn * normal));
        }
        self.furniture.draw_near_cushions(painter);
        if let Some(cue) = aiming {
            self.draw_stick(painter, game.cue_ball(), cue);
        }
    }

    fn draw_stick(&self, painter: &mut Painter, ball: Vec2, cue: &Cue) {
        let tip = ball - Vec2::from_angle(cue.angle) * (BALL_RADIUS + 1.5 + 22.0 * cue.power);
        let turn = Quat::from_rotation_y(-cue.angle);
        let placed = |corner| turn * corner + above(tip, BALL_RADIUS + 0.5);
        for (section, ramp) in &self.stick {
            // The first two faces are the ends, and the rest have four corners each.
            for face in &section.faces()[2..] {
                let corners: [Vec3; 4] = std::array::from_fn(|index| placed(face.corners[index]));
                let normal = turn * face.plane.normal;
                if normal.dot(painter.camera.eye - corners[0]) > 0.0 {
                    painter.polygon(&corners, ramp.shade(painter.light.level(normal) + 0.05));
                }
            }
        }
    }
}

/// The color of ball `number` at a point on it.
fn marking(number: usize, point: Vec3) -> Ramp {
    let is_spot = point.y.abs() > 0.92;
    let is_beside_stripe = number > EIGHT && point.x.abs() > 0.6;
    if number == CUE || is_spot || is_beside_stripe { IVORY } else { colors::ball(number) }
}

/// Shows where the cue ball will first touch, and which way things will go from there.
fn draw_aim(painter: &mut Painter, game: &Match, direction: Vec2) {
    let Some((obstacle, hit)) = game.balls.line_of_aim(direction) else { return };
    let mut line = |from: Vec2, by: Vec2, color| {
        painter.line(above(from, BALL_RADIUS), above(from + by, BALL_RADIUS), color);
    };
    let faint = CLOTH.shade(0.95);
    let color = match obstacle {
        Obstacle::Ball(number) if game.is_target(number) => {
            let (cue_ball, struck) = sweep::exchange(direction, Vec2::ZERO, hit.normal);
            line(game.balls.0[number].pos, struck * 32.0, GOLD);
            line(hit.pos, cue_ball * 20.0, faint);
            WHITE
        }
        Obstacle::Cushion => {
            line(hit.pos, sweep::reflect(direction, hit.normal) * 20.0, faint);
            WHITE
        }
        Obstacle::Ball(_) | Obstacle::Pocket(_) => ALARM,
    };
    line(game.cue_ball(), hit.pos - game.cue_ball(), color);
    painter.outline(&level_circle::<16>(above(hit.pos, BALL_RADIUS), BALL_RADIUS), color);
}
