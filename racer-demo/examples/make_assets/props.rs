//! What stands beside the road or hangs over it.

use std::f32::consts::TAU;

use racer_demo::view::ink::{self, Ramp};
use t3d_core::{Rng, Vec2};

use crate::canvas::{Picture, noise, rounded_box, sunlight};

/// Crowns seen from above, each a heap of round clumps of leaves.
pub(crate) fn trees() -> Picture {
    let kinds = [
        (ink::LEAF, 30_f32),
        (ink::LEAF, 25.0),
        (ink::LEAF, 20.0),
        (ink::LEAF, 27.0),
        (ink::ORANGE, 24.0),
        (ink::PINK, 22.0),
    ];
    let mut rng = Rng::new(7);
    let crowns = kinds.map(|(leaves, radius)| {
        let rings = [(1, 0.0), (6, 0.36), (11, 0.68)];
        let mut clumps = Vec::new();
        for (count, reach) in rings {
            for index in 0..count {
                let angle = (index as f32 + rng.range::<f32>(0.0..0.6)) * TAU / count as f32;
                clumps.push((
                    Vec2::from_angle(angle) * reach * radius,
                    radius * rng.range::<f32>(0.26..0.34),
                ));
            }
        }
        (leaves, radius, clumps)
    });
    Picture::new((64, 64), crowns.len(), move |frame, at| {
        let (leaves, radius, clumps) = &crowns[frame];
        let ragged = noise(at, 2.0, 8) - 0.5;
        match clumps.iter().find(|(center, size)| at.distance(*center) < size + ragged * 1.6) {
            Some(&(center, size)) => {
                let light = 0.3 * sunlight((at - center) / size * 1.4)
                    + 0.24 * sunlight(at / *radius * 1.4);
                leaves.at(0.56 + light + ragged * 0.1)
            }
            None if at.length() < radius * 0.75 => leaves.at(0.2),
            None => ink::CLEAR,
        }
    })
}

pub(crate) fn parasols() -> Picture {
    Picture::new((32, 32), ink::PAINTS.len(), |frame, at| {
        let sector = (at.angle() / TAU * 8.0).floor();
        let outward = Vec2::from_angle((sector + 0.5) * TAU / 8.0);
        let light = 0.22 * sunlight(outward);
        match at.dot(outward) {
            13.5.. => ink::CLEAR,
            ..1.5 => ink::GRAY.at(0.3),
            _ if sector % 2.0 == 0.0 => ink::PAINTS[frame].0.at(0.58 + light),
            _ => ink::GRAY.at(0.88 + light),
        }
    })
}

/// Faces left. In the second frame half of the crowd is on its feet.
pub(crate) fn grandstand() -> Picture {
    const SHIRTS: [Ramp; 7] =
        [ink::RED, ink::BLUE, ink::YELLOW, ink::VIOLET, ink::GRAY, ink::ORANGE, ink::GREEN];
    const SEAT: f32 = 8.0;
    Picture::new((72, 176), 2, |frame, at| {
        if at.x > 12.0 {
            let scallop = Vec2::new(at.x - 17.0, at.y.rem_euclid(11.0) - 5.5);
            if at.x > 17.0 || scallop.length() < 5.5 {
                let level = if at.x < 27.0 { 0.06 } else { -0.1 };
                let is_blue = at.y.rem_euclid(22.0) < 11.0;
                return if is_blue { ink::BLUE.at(0.5 + level) } else { ink::GRAY.at(0.9 + level) };
            }
        }
        if at.x < -32.0 || at.y.abs() > 85.0 {
            return ink::GRAY.at(0.85);
        }
        let seat = Vec2::new(at.x.rem_euclid(SEAT), at.y.rem_euclid(SEAT)) - Vec2::new(4.5, 4.0);
        let trait_of = |seed| noise(at, SEAT, seed);
        let is_aisle = (at.y.abs() - 28.0).abs() < 4.0;
        if !is_aisle && at.y.abs() < 80.0 && trait_of(9) < 0.88 {
            let leaning = if (trait_of(10) < 0.5) == (frame == 0) { 1.0 } else { 0.0 };
            let fan = seat + Vec2::new(leaning, 0.0);
            if fan.distance(Vec2::new(-0.6, 0.0)) < 1.7 {
                return ink::SAND.at(0.1 + 0.8 * trait_of(11));
            }
            if rounded_box(fan, (2.2, 3.5), 2.0) < 0.0 {
                return SHIRTS[(trait_of(12) * SHIRTS.len() as f32) as usize].at(0.62);
            }
        }
        ink::GRAY.at(if seat.x < -3.4 { 0.3 } else { 0.52 })
    })
}

/// A puff of dust or smoke that swells and thins out. Only the shape is used.
pub(crate) fn puffs() -> Picture {
    const FRAMES: usize = 8;
    Picture::new((24, 24), FRAMES, |frame, at| {
        let age = frame as f32 / (FRAMES - 1) as f32;
        let reach = at.length() / (3.0 + 8.0 * age.sqrt());
        let is_solid = reach < 1.0 && noise(at, 1.0, frame as u64) > age * (0.5 + 0.45 * reach);
        if is_solid { ink::WHITE } else { ink::CLEAR }
    })
}

/// The traffic light: one, two and three red lamps, then green.
pub(crate) fn lights() -> Picture {
    const SPACING: f32 = 52.0;
    Picture::new((176, 64), 4, |frame, at| {
        let lamp = (at.x / SPACING).round().clamp(-1.0, 1.0);
        let from_lamp = at - Vec2::new(lamp * SPACING, 0.0);
        let glass = if frame == 3 { ink::GREEN } else { ink::RED };
        let glint = 1.0 - from_lamp.distance(Vec2::new(-5.0, -6.0)) / 26.0;
        match (from_lamp.length(), rounded_box(at, (88.0, 32.0), 16.0)) {
            (..19.0, _) if lamp + 1.0 <= frame as f32 => glass.at(0.46 + 0.5 * glint * glint),
            (..19.0, _) => glass.at(0.16 * glint),
            (..21.0, _) => ink::BLACK,
            (..23.0, _) => ink::GRAY.at(0.3 - 0.2 * sunlight(from_lamp)),
            (_, 0.0..) => ink::CLEAR,
            (_, -2.0..) => ink::BLACK,
            (_, -4.0..) => ink::GRAY.at(0.55 - at.y / 120.0),
            _ => ink::GRAY.at(0.13 - at.y / 500.0),
        }
    })
}
