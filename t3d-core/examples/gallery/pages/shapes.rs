use std::f32::consts::TAU;

use t3d_core::Polygon;
use t3d_core::prelude::*;

use crate::colors::{
    BLUE, CYAN, GREEN, INDIGO, ORANGE, PINK, SLATE, TEAL, VIOLET, WHITE, YELLOW, hue,
};
use crate::page::{Panel, Scene};

const MIDDLE: Vec2 = Vec2::new(75.0, 56.0);

pub(super) fn panels() -> Vec<Panel> {
    vec![
        Panel::new("Lines", lines),
        Panel::new("Rectangles", rectangles),
        Panel::new("Triangles and quads", gem),
        Panel::new("Concave polygons", gears),
        Panel::new("Circles and ellipses", planet),
        Panel::new("Flood fill", stained_glass),
    ]
}

fn lines(screen: &mut Surface, scene: &Scene<'_>) {
    for step in 0..66 {
        let angle = step as f32 * TAU / 66.0;
        let end = |angle: f32| MIDDLE + Vec2::from_angle(angle) * 53.0;
        screen.line(end(angle), end(2.0 * angle + scene.turn(900)), hue(step / 6));
    }
}

fn rectangles(screen: &mut Surface, scene: &Scene<'_>) {
    for band in 0..8 {
        screen.fill_rect((0, band * 14, 150, 14), VIOLET + 1 + band as u8);
    }
    let mut rng = Rng::new(4);
    for (wall, tallest) in [(INDIGO + 3, 90), (INDIGO + 1, 62)] {
        for x in (-6..150).step_by(23) {
            let height: i32 = rng.range(tallest / 2..tallest);
            let tower = Rect::new(x + tallest / 9, 112 - height, 19, height + 1);
            screen.fill_rect(tower, wall);
            screen.stroke_rect(tower, wall + 2);
            for window in 0..height / 7 * 3 {
                let lit = (rng.range(0..900) + scene.tick) % 900 < 400;
                let at = (tower.x + 3 + window % 3 * 5, tower.y + 4 + window / 3 * 7);
                screen.fill_rect(Rect::at(at, (3, 3)), if lit { YELLOW + 11 } else { wall - 1 });
            }
        }
    }
}

fn gem(screen: &mut Surface, scene: &Scene<'_>) {
    for facet in 0..10 {
        let [from, to] = [facet, facet + 1].map(|edge| edge as f32 * TAU / 10.0 + scene.turn(600));
        let at = |angle: f32, radius: f32, y: f32| {
            Vec2::new(75.0 + math::cos(angle) * radius, y + math::sin(angle) * radius / 7.0)
        };
        let middle = (from + to) / 2.0;
        screen.fill_triangle(at(from, 32.0, 18.0), at(to, 32.0, 18.0), (75, 18), CYAN + 14);
        if math::sin(middle) > 0.0 {
            let light = (math::sin(middle - 0.7) * 4.0 + 4.0) as u8;
            screen.fill_triangle(
                at(from, 56.0, 40.0),
                at(to, 56.0, 40.0),
                (75, 104),
                BLUE + 4 + light,
            );
            let crown = [
                at(from, 32.0, 18.0),
                at(to, 32.0, 18.0),
                at(to, 56.0, 40.0),
                at(from, 56.0, 40.0),
            ];
            screen.fill_quad(crown, CYAN + 6 + light);
        }
    }
}

fn gears(screen: &mut Surface, scene: &Scene<'_>) {
    for (center, teeth, turn, ramp) in
        [((52, 56), 12, 1.0, ORANGE), ((116, 56), 7, -12.0 / 7.0, TEAL)]
    {
        let radius = teeth as f32 * 3.3;
        let outline = (0..teeth * 4).map(|n| {
            Vec2::from_angle((n as f32 - 0.5) * TAU / (teeth * 4) as f32)
                * (radius + if n % 4 < 2 { 5.0 } else { -4.0 })
        });
        let mut gear = Polygon::new(outline, ramp + 7);
        gear.translate(Point::from(center));
        gear.rotate(scene.turn(1440) * turn);
        gear.fill(screen);
        gear.color = ramp + 13;
        gear.stroke(screen);

        let points = (0..10)
            .map(|n| Vec2::from_angle(n as f32 * TAU / 10.0) * if n % 2 == 0 { 1.0 } else { 0.42 });
        let mut star = Polygon::new(points, ramp + 2);
        star.scale((radius * 0.7, radius * 0.7));
        star.rotate(scene.turn(1440) * turn);
        star.translate(Point::from(center));
        star.fill(screen);
    }
}

fn planet(screen: &mut Surface, scene: &Scene<'_>) {
    let rings = |screen: &mut Surface| {
        for ring in 0..6 {
            screen.stroke_ellipse(MIDDLE, (48 + ring * 3, 10 + ring), PINK + 13 - ring as u8);
        }
    };
    screen.stroke_circle(MIDDLE, 49, SLATE + 4);
    screen.fill_circle(MIDDLE + Vec2::from_angle(scene.turn(480) - 1.4) * 49.0, 5, SLATE + 13);
    rings(screen);
    screen.blit(&crate::pictures::ball(32, ORANGE), (43, 24));
    // Again for the half that passes in front.
    screen.set_clip((0, 56, 150, 56));
    rings(screen);
}

fn stained_glass(screen: &mut Surface, scene: &Scene<'_>) {
    let petal = |n: i32, distance: f32| MIDDLE + Vec2::from_angle(n as f32 * TAU / 12.0) * distance;
    screen.stroke_circle(MIDDLE, 52, WHITE);
    for n in 0..6 {
        screen.stroke_circle(petal(2 * n, 26.0).round(), 26, WHITE);
    }
    let panes = (0..6).flat_map(|n| {
        [
            (petal(2 * n, 14.0), YELLOW + 9),
            (petal(2 * n + 1, 30.0), hue(2 * n)),
            (petal(2 * n, 42.0), BLUE + 6),
            (petal(2 * n + 1, 49.0), GREEN + 6),
        ]
    });
    for (inside, color) in panes.take(((scene.tick + 110) / 6 % 40) as usize) {
        screen.flood_fill(inside, color);
    }
}
