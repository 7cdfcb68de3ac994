//! The cursor and the lines that help to judge depth. They are drawn last, and dotted where a piece hides them.

use glam::Vec3;
use t3d_core::Vec2;
use t3d_demos::solid::{Painter, Ray, level_circle, sides};

use super::colors::{BLACK, CYAN, GREEN, WHITE, YELLOW};
use crate::coach::Advice;
use crate::round::Round;
use crate::rules::{Hint, Piece};

pub(super) fn draw(painter: &mut Painter, round: &Round, advice: Advice) {
    let (puzzle, pieces) = (&round.puzzle, round.puzzle.pieces());
    if let Some(index) = puzzle.held().filter(|_| advice == Advice::LetGo) {
        ghost(painter, pieces, index, GREEN);
    } else if let Some(Hint::Pack(index)) = round.hint {
        ghost(painter, pieces, index, YELLOW);
    }
    match puzzle.held() {
        Some(index) => plumb_line(painter, pieces, pieces[index].solid.center()),
        None if round.chosen().is_none() => plumb_line(painter, pieces, round.hotspot()),
        None => {}
    }
    cursor(painter, round);
}

/// The edges of a piece's seat.
fn ghost(painter: &mut Painter, pieces: &[Piece], index: usize, color: u8) {
    for (a, b) in pieces[index].seat.edges().filter(|(a, b)| a.to_array() < b.to_array()) {
        guide_line(painter, pieces, (a, b), color);
    }
}

/// A line from `top` straight down to a ring on the first thing under it.
fn plumb_line(painter: &mut Painter, pieces: &[Piece], top: Vec3) {
    let down = Ray { origin: top, direction: Vec3::NEG_Y };
    let drops = pieces.iter().filter_map(|piece| piece.solid.span(down)).map(|span| span.start);
    let foot = down.at(drops.filter(|&drop| drop > 0.0).fold(top.y, f32::min));
    guide_line(painter, pieces, (top, foot), CYAN);
    let ring = level_circle::<12>(foot, 0.05);
    for side in sides(&ring) {
        guide_line(painter, pieces, side, CYAN);
    }
}

fn guide_line(painter: &mut Painter, pieces: &[Piece], (a, b): (Vec3, Vec3), color: u8) {
    let Some((from, to)) = painter.camera.project_segment(a, b) else { return };
    let dashes = (from.distance(to) / 4.0).clamp(1.0, 100.0).ceil();
    for dash in 0..dashes as u32 {
        let [start, end] = [dash, dash + 1].map(|step| a.lerp(b, step as f32 / dashes));
        let end = if is_hidden(start, painter.camera.eye, pieces) { start } else { end };
        painter.line(start, end, color);
    }
}

fn is_hidden(point: Vec3, eye: Vec3, pieces: &[Piece]) -> bool {
    let (direction, distance) = (point - eye).normalize_and_length();
    let mut spans =
        pieces.iter().filter_map(|piece| piece.solid.span(Ray { origin: eye, direction }));
    spans.any(|span| span.start < distance - 0.01)
}

/// An arrow whose tip is the hotspot. It shrinks with distance, and is hollow behind a piece.
fn cursor(painter: &mut Painter, round: &Round) {
    const ARROW: [(f32, f32); 7] = [
        (0.0, 0.0),
        (0.0, 16.0),
        (4.0, 12.5),
        (7.0, 19.0),
        (10.0, 17.5),
        (7.0, 11.5),
        (12.0, 11.5),
    ];
    let (hotspot, camera) = (round.hotspot(), painter.camera);
    let arrow = ARROW
        .map(|corner| Vec2::from(corner) * 0.01)
        .map(|at| hotspot + camera.right * at.x - camera.up * at.y);
    if round.chosen().is_none() && is_hidden(hotspot, camera.eye, round.puzzle.pieces()) {
        painter.outline(&arrow, WHITE);
    } else {
        painter.polygon(&arrow, if round.chosen().is_some() { YELLOW } else { WHITE });
        painter.outline(&arrow, BLACK);
    }
}
