//! The room round the table. Heights are in centimeters from the cloth.

use glam::{Vec3, vec3};
use t3d_demos::solid::{Painter, Ramp};

use crate::colors::{self, BRASS, IVORY, MAHOGANY, OAK, RUG, WALLPAPER};

pub(crate) const FLOOR: f32 = -72.0;
const HALF_LENGTH: f32 = 270.0;
const HALF_WIDTH: f32 = 210.0;

/// A level rectangle under or on the table, reaching `x` and `z` to each side.
pub(crate) fn level_rect(x: f32, y: f32, z: f32) -> [Vec3; 4] {
    [vec3(-x, y, -z), vec3(x, y, -z), vec3(x, y, z), vec3(-x, y, z)]
}

pub(crate) fn draw(painter: &mut Painter) {
    draw_floor(painter);
    for (inward, distance, half_length) in [
        (Vec3::Z, HALF_WIDTH, HALF_LENGTH),
        (Vec3::NEG_Z, HALF_WIDTH, HALF_LENGTH),
        (Vec3::X, HALF_LENGTH, HALF_WIDTH),
        (Vec3::NEG_X, HALF_LENGTH, HALF_WIDTH),
    ] {
        // A wall that the camera has backed through would hide the game.
        if painter.camera.eye.dot(inward) > -distance {
            let light = if inward.x == 0.0 { 1.0 } else { 0.85 };
            let (middle, along) = (-inward * distance, Vec3::Y.cross(inward));
            Wall { painter, middle, along, light }.draw(half_length);
        }
    }
}

fn draw_floor(painter: &mut Painter) {
    const PLANK: (f32, f32) = (90.0, 14.0);
    for row in 0..(2.0 * HALF_WIDTH / PLANK.1) as i32 {
        let z = row as f32 * PLANK.1 - HALF_WIDTH;
        for column in 0..=(2.0 * HALF_LENGTH / PLANK.0) as i32 {
            let x = (column as f32 - (row * 2 % 5) as f32 / 5.0) * PLANK.0 - HALF_LENGTH;
            let [left, right] = [x, x + PLANK.0].map(|x| x.clamp(-HALF_LENGTH, HALF_LENGTH));
            let corners = [(left, z), (right, z), (right, z + PLANK.1), (left, z + PLANK.1)];
            let corners = corners.map(|(x, z)| vec3(x, FLOOR, z));
            let grain = ((row * 7 + column * 5) % 3) as f32 * 0.035;
            painter.polygon(&corners, OAK.shade(0.27 + grain));
            painter.outline(&corners, OAK.shade(0.16));
        }
    }
    for (inset, ramp, level) in [
        (0.0, RUG, 0.3),
        (5.0, BRASS, 0.4),
        (7.0, WALLPAPER, 0.25),
        (18.0, BRASS, 0.4),
        (20.0, RUG, 0.45),
        // The table's shadow.
        (48.0, RUG, 0.38),
        (53.0, RUG, 0.3),
        (58.0, RUG, 0.2),
    ] {
        painter.polygon(&level_rect(185.0 - inset, FLOOR, 135.0 - inset), ramp.shade(level));
    }
}

struct Wall<'a, 'b> {
    painter: &'a mut Painter<'b>,
    middle: Vec3,
    along: Vec3,
    light: f32,
}

impl Wall<'_, '_> {
    fn draw(&mut self, half: f32) {
        self.panel((-half, half), (0.0, 260.0), WALLPAPER, 0.4);
        self.panel((-half, half), (FLOOR, 0.0), MAHOGANY, 0.42);
        for bay in 0..(half / 15.0) as i32 {
            let left = bay as f32 * 30.0 - half;
            self.panel((left + 9.0, left + 21.0), (0.0, 260.0), WALLPAPER, 0.47);
            self.panel((left + 4.0, left + 26.0), (FLOOR + 16.0, -10.0), MAHOGANY, 0.26);
            self.panel((left + 6.0, left + 25.0), (FLOOR + 17.0, -12.0), MAHOGANY, 0.48);
        }
        self.panel((-half, half), (-3.0, 2.0), MAHOGANY, 0.68);
        self.panel((-half, half), (FLOOR, FLOOR + 9.0), MAHOGANY, 0.2);
        self.picture(-120.0, colors::ball(5));
        self.picture(120.0, colors::ball(2));
        self.cue_rack();
    }

    /// Hills under a sky.
    fn picture(&mut self, x: f32, sky: Ramp) {
        self.panel((x - 35.0, x + 35.0), (14.0, 62.0), BRASS, 0.6);
        self.panel((x - 31.0, x + 31.0), (18.0, 58.0), IVORY, 0.55);
        self.panel((x - 28.0, x + 28.0), (21.0, 55.0), sky, 0.55);
        for (left, peak, right, level) in [(-28.0, 48.0, 12.0, 0.4), (-8.0, 39.0, 28.0, 0.7)] {
            let hill = [(left, 21.0), (right, 21.0), (f32::midpoint(left, right), peak)];
            self.fill(hill.map(|(offset, y)| (x + offset, y)), colors::ball(6), level);
        }
    }

    fn cue_rack(&mut self) {
        for y in [-52.0, 40.0] {
            self.panel((-30.0, 30.0), (y, y + 6.0), OAK, 0.45);
        }
        for x in [-22.0, -11.0, 0.0, 11.0, 22.0] {
            self.fill(
                [(x - 1.5, -46.0), (x + 1.5, -46.0), (x + 0.5, 85.0), (x - 0.5, 85.0)],
                OAK,
                0.75,
            );
            self.panel((x - 1.8, x + 1.8), (-46.0, -12.0), colors::ball(8), 0.6);
        }
    }

    fn panel(
        &mut self,
        (left, right): (f32, f32),
        (low, high): (f32, f32),
        ramp: Ramp,
        level: f32,
    ) {
        self.fill([(left, low), (right, low), (right, high), (left, high)], ramp, level);
    }

    fn fill<const N: usize>(&mut self, corners: [(f32, f32); N], ramp: Ramp, level: f32) {
        let corners = corners.map(|(x, y)| self.middle + self.along * x + Vec3::Y * y);
        self.painter.polygon(&corners, ramp.shade(level * self.light));
    }
}
