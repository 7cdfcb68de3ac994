//! Draws each screen.

mod colors;
mod guides;
mod scene;
mod words;

use std::borrow::Cow;
use std::f32::consts::FRAC_PI_2;

use glam::{Affine3A, Vec3};
use t3d_core::{Rng, Surface, math};
use t3d_demos::solid::{Camera, Convex, Orbit};

pub(crate) use colors::Tints;
use scene::Block;
pub(crate) use words::level_button;

use crate::SCREEN;
use crate::coach::Advice;
use crate::round::Round;
use crate::rules::Level;

/// A cut cube that turns, bursts apart and closes again, over the menu.
pub(crate) fn title(
    screen: &mut Surface,
    pieces: &[Convex],
    level: Level,
    ticks: u64,
    tints: &Tints,
) {
    let time = ticks as f32 / 60.0;
    let orbit = Orbit { target: Vec3::Y * 0.42, yaw: 0.6 + time * 0.4, pitch: 0.45, distance: 4.5 };
    let spread = (0.25 + 0.35 * math::cos(time * 1.1)).max(0.0);
    let burst = |seat| Block {
        solid: Cow::Owned(Convex::transformed(
            seat,
            Affine3A::from_translation((seat.center() - Vec3::Y * 0.5) * spread),
        )),
        seat,
        glow: 0.05,
        is_outlined: false,
    };
    let blocks: Vec<Block> = pieces.iter().map(burst).collect();
    let solids: Vec<&Convex> = blocks.iter().map(|block| &*block.solid).collect();
    let mut painter = scene::stage(screen, Camera::new(orbit, SCREEN));
    painter.back_to_front(&solids, |painter, index| scene::block(painter, &blocks[index]));
    words::title(screen, level, tints);
}

pub(crate) fn round(screen: &mut Surface, round: &Round, tints: &Tints) {
    let mut painter = scene::stage(screen, round.camera());
    scene::room(&mut painter, &blocks(round, round.chosen()), tints);
    let advice = Advice::new(round);
    guides::draw(&mut painter, round, advice);
    words::round(screen, round, advice, tints);
}

pub(crate) fn pause(screen: &mut Surface, round: &Round, tints: &Tints) {
    scene::room(&mut scene::stage(screen, round.camera()), &blocks(round, None), tints);
    words::pause(screen, tints);
}

/// The full box under falling confetti, `ticks` after the last piece went in.
pub(crate) fn ending(screen: &mut Surface, round: &Round, ticks: u64, tints: &Tints) {
    scene::room(&mut scene::stage(screen, round.camera()), &blocks(round, None), tints);
    // The same seed gives the same flakes in every frame, so they need no state.
    let mut rng = Rng::new(0);
    for (_, ramp, _) in colors::PAINTS.into_iter().cycle().take(120) {
        let (x, head_start, speed) =
            (rng.range(0..SCREEN.0), rng.range(0..SCREEN.1), rng.range(1.0..2.5_f32));
        let fallen = ticks as f32 * speed - head_start as f32;
        let flutter = math::sin(fallen * 0.06 + x as f32);
        let flake = (
            x + (flutter * 8.0) as i32,
            fallen as i32 % SCREEN.1,
            4,
            1 + (flutter.abs() * 4.0) as i32,
        );
        screen.fill_rect(flake, ramp.shade(0.75 + 0.15 * flutter));
    }
    words::ending(screen, round, tints);
}

fn blocks(round: &Round, chosen: Option<usize>) -> Vec<Block<'_>> {
    let flash = 0.1 + 0.25 * math::sin(round.ticks as f32 * 0.2);
    let pieces = round.puzzle.pieces().iter().enumerate();
    let blocks = pieces.map(|(index, piece)| {
        let solid = match round.swing.filter(|swing| swing.piece == index) {
            Some(swing) => {
                let pivot = Affine3A::from_translation(piece.solid.center());
                let back = Affine3A::from_axis_angle(swing.axis, -FRAC_PI_2 * swing.share_left());
                Cow::Owned(piece.solid.transformed(pivot * back * pivot.inverse()))
            }
            None => Cow::Borrowed(&piece.solid),
        };
        let (is_chosen, is_hinted) =
            (chosen == Some(index), round.hint.is_some_and(|hint| hint.piece() == index));
        let glow = match (is_chosen, is_hinted) {
            (true, _) => 0.1,
            (false, true) => flash,
            (false, false) => 0.0,
        };
        Block { solid, seat: &piece.seat, glow, is_outlined: is_chosen || is_hinted }
    });
    blocks.collect()
}
