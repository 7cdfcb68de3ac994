use t3d_core::prelude::*;
use t3d_core::sweep::reflect;

use crate::colors::{BLUE, GREEN, LIME, NIGHT, ORANGE, RED, SLATE, WHITE, YELLOW};
use crate::page::{Panel, Scene};

pub(super) fn panels() -> Vec<Panel> {
    vec![
        Panel::new("Two tests for boxes", boxes),
        Panel::new("Circles and rectangles", circles),
        Panel::new("Pixel-perfect masks", masks),
        Panel::new("color_scan", scan),
        Panel::new("A swept circle", sweep).wide(2),
    ]
}

fn ramp(hit: bool) -> u8 {
    if hit { RED } else { BLUE }
}

fn verdict(screen: &mut Surface, line: i32, test: &str, hit: bool) {
    let answer = if hit { "hit" } else { "miss" };
    screen.text(format_args!("{test}: {answer}"), (6, 85 + 12 * line), ramp(hit) + 12);
}

fn boxes(screen: &mut Surface, scene: &Scene<'_>) {
    let pair = [Rect::new(24, 8, 56, 48), Rect::new(83 - scene.sway(300, 16.0) as i32, 30, 48, 48)];
    let (exact, original) = (pair[0].overlaps(pair[1]), collision_test(pair[0], pair[1]));
    for rect in pair {
        screen.fill_rect((rect.x, rect.y, rect.w * 3 / 4, rect.h * 3 / 4), ramp(original) + 5);
    }
    for rect in pair {
        screen.stroke_rect(rect, ramp(exact) + 11);
    }
    verdict(screen, 0, "overlaps", exact);
    verdict(screen, 1, "collision_test", original);
}

fn circles(screen: &mut Surface, scene: &Scene<'_>) {
    let probe = Circle::new((75.0 + scene.sway(500, 40.0), 56.0 + scene.sway(310, 16.0)), 29.0);
    for n in 0..35 {
        let center = Point::new(15 + n % 7 * 20, 16 + n / 7 * 20);
        if n % 2 == 0 {
            screen.fill_circle(center, 7, ramp(probe.overlaps(Circle::new(center, 7.0))) + 8);
        } else {
            let rect = Rect::centered(center, (12, 12));
            screen.fill_rect(rect, ramp(probe.overlaps_rect(rect)) + 6);
        }
    }
    screen.stroke_circle(probe.center, 29, WHITE);
}

fn masks(screen: &mut Surface, scene: &Scene<'_>) {
    let (mut fish, mut slime) = (Bob::new(scene.art.fish.clone()), Bob::new(&scene.art.slime));
    fish.pos = Vec2::new(2.0, 1.0);
    slime.pos = Vec2::new(25.0 - scene.sway(400, 7.0), 2.0);
    let (bounds, pixels) = (fish.bounds().overlaps(slime.bounds()), fish.overlaps_pixels(&slime));
    let mut small = Surface::new((50, 28));
    for bob in [&fish, &slime] {
        bob.draw(&mut small);
    }
    screen.blit_with(&small, (0, 0), BlitOptions::new().key(0).scale(3.0));
    for Rect { x, y, w, h } in [fish.bounds(), slime.bounds()] {
        screen.stroke_rect((x * 3, y * 3, w * 3, h * 3), ramp(bounds) + 9);
    }
    verdict(screen, 0, "bounds", bounds);
    verdict(screen, 1, "pixels", pixels);
}

fn scan(screen: &mut Surface, scene: &Scene<'_>) {
    screen.clear(GREEN + 4);
    screen.fill_ellipse((75, 56), (68, 48), SLATE + 5);
    screen.fill_ellipse((75, 56), (38, 20), GREEN + 4);
    let cars: [_; 9] = std::array::from_fn(|n| {
        let place = Vec2::from_angle(n as f32 * 0.698 + scene.turn(900));
        let swerve = math::sin(n as f32 * 2.0 + scene.turn(200)) * 11.0;
        let car = Rect::centered(
            Vec2::new(75.0 + place.x * (53.0 + swerve), 56.0 + place.y * (34.0 + swerve)),
            (9, 9),
        );
        (
            car,
            screen.color_scan(
                car.top_left(),
                (car.right() - 1, car.bottom() - 1),
                GREEN..=GREEN + 15,
            ),
        )
    });
    for (car, on_grass) in cars {
        screen.fill_rect(car, ramp(on_grass) + 9);
        screen.stroke_rect(car, WHITE);
    }
}

fn sweep(screen: &mut Surface, scene: &Scene<'_>) {
    let bumpers = [(110.0, 70.0, 20.0), (190.0, 30.0, 14.0), (250.0, 74.0, 17.0)]
        .map(|(x, y, r)| Circle::new((x, y), r));
    let corners =
        [(4.0, 4.0), (280.0, 4.0), (303.0, 30.0), (303.0, 107.0), (4.0, 107.0)].map(Vec2::from);
    screen.clear(SLATE + 6);
    screen.fill_polygon(&corners, NIGHT);
    bumpers
        .iter()
        .for_each(|bumper| screen.fill_circle(bumper.center, bumper.radius as i32, ORANGE + 7));

    let mut ball = Circle::new((24.0, 80.0), 5.0);
    let mut motion = Vec2::from_angle(-0.95 + scene.sway(2400, 0.4)) * 400.0;
    screen.fill_circle(ball.center, 5, WHITE);
    for bounce in 0..7 {
        let walls = (0..5).map(|n| ball.sweep_segment(motion, corners[n], corners[(n + 1) % 5]));
        let hits = walls.chain(bumpers.map(|bumper| ball.sweep_circle(motion, bumper)));
        let Some(hit) = hits.flatten().min_by(|a, b| a.time.total_cmp(&b.time)) else { break };
        let end = ball.center + motion * hit.time;
        screen.line(ball.center, end, LIME + 11 - bounce);
        screen.stroke_circle(end, 5, YELLOW + 11);
        (ball.center, motion) = (end, reflect(motion, hit.normal));
    }
}
