//! Seeded shapes and lines of text.

use t3d_core::{Point, Rng, Vec2};

use crate::scene::SCREEN;

/// Which call draws a list of [`Figure`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named for its method")]
pub enum Shape {
    SetPixel,
    HLine,
    VLine,
    StrokeRect,
    FillCircle,
    StrokeCircle,
    FillEllipse,
    StrokeEllipse,
    FillPolygon,
    StrokePolygon,
}

/// What any [`Shape`] needs. Those near an edge of the screen are clipped.
#[derive(Debug)]
pub struct Figure {
    /// Its middle.
    pub center: Point,
    /// From 4 to 40. A circle uses the first.
    pub radii: (i32, i32),
    /// Ten corners at any angle, as far from the center as the first radius and half that in turn.
    pub star: [Point; 10],
    /// Never 0.
    pub color: u8,
}

/// `count` figures at random places.
pub fn figures(count: usize) -> Vec<Figure> {
    let mut rng = Rng::new(8);
    let figure = |_| {
        let center = Point::new(rng.range(0..SCREEN.0), rng.range(0..SCREEN.1));
        let (radii, turn) = ((rng.range(4..=40), rng.range(4..=40)), rng.range(0.0..1.0));
        let star = std::array::from_fn(|n| {
            let direction = Vec2::from_angle((turn + n as f32 / 10.0) * std::f32::consts::TAU);
            center + (direction * radii.0 as f32 / (1 + n % 2) as f32).round()
        });
        Figure { center, radii, star, color: rng.range(1..=255) }
    };
    (0..count).map(figure).collect()
}

/// The characters in each of [`lines_of_text`].
pub const LINE_LENGTH: usize = 40;

/// `count` lines of English at random places, a few of them clipped, each with its color.
pub fn lines_of_text(count: usize) -> Vec<(String, Point, u8)> {
    const WORDS: [&str; 12] = [
        "Sphinx", "of", "black", "quartz,", "judge", "my", "vow.", "Score", "1250", "Lap", "the",
        "jumping",
    ];
    let mut rng = Rng::new(9);
    let line = |_| {
        let mut text =
            [(); LINE_LENGTH].map(|()| *rng.pick(&WORDS).expect("there are words")).join(" ");
        text.truncate(LINE_LENGTH);
        (
            text,
            Point::new(rng.range(-20..SCREEN.0 - 200), rng.range(-6..SCREEN.1 - 6)),
            rng.range(1..=255),
        )
    };
    (0..count).map(line).collect()
}
