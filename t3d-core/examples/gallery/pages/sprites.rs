use t3d_core::prelude::*;

use crate::colors::{GREEN, RED, SLATE, VIOLET, WHITE, YELLOW, hue};
use crate::page::{Panel, Scene};
use crate::pictures::ball;

pub(super) fn panels() -> Vec<Panel> {
    vec![
        Panel::new("Cells, and a scaled BOB", animation),
        Panel::new("Drawn by priority", priority),
        Panel::new("Bounce and wrap", edges),
        Panel::new("Camera and clip", split_screen).wide(2),
        Panel::new("Scroll", scroll),
    ]
}

fn slime(scene: &Scene<'_>, head_start: i32) -> Bob {
    let mut bob = Bob::new(&scene.art.slime);
    bob.ticks_per_frame = 8;
    for _ in 0..(scene.tick + head_start) % 32 {
        bob.animate();
    }
    bob
}

fn animation(screen: &mut Surface, scene: &Scene<'_>) {
    let mut bob = slime(scene, 0);
    screen.blit(&scene.art.template, (24, 6));
    screen.stroke_rect((24 + 25 * bob.frame() as i32, 6, 26, 26), YELLOW + 9);
    bob.pos = Vec2::new(39.0, 34.0);
    bob.draw_with(screen, BlitOptions::new().size((72, 72)));
}

fn priority(screen: &mut Surface, scene: &Scene<'_>) {
    screen.fill_ellipse((75, 72), (68, 30), VIOLET + 3);
    let mut bobs = vec![Bob::new(ball(24, RED))];
    bobs[0].set_center((75.0, 50.0));
    for n in 0..12 {
        let place = Vec2::from_angle(n as f32 * std::f32::consts::FRAC_PI_6 + scene.turn(600));
        let mut bob = slime(scene, n * 5);
        bob.set_center((75.0 + place.x * 48.0, 58.0 + place.y * 19.0));
        bob.priority = (place.y * 100.0) as i32;
        bobs.push(bob);
    }
    Bob::draw_all(&bobs, screen);
}

fn edges(screen: &mut Surface, scene: &Scene<'_>) {
    let movers = [
        (ball(8, YELLOW), EdgeRule::Rebound, (2.5, 3.5)),
        (scene.art.fish.clone(), EdgeRule::Wrap, (3.0, -0.7)),
    ];
    for (sprite, edge_rule, vel) in movers {
        let mut bob = Bob::new(sprite);
        (bob.pos, bob.vel, bob.edge_rule) = (Vec2::new(14.0, 50.0), vel.into(), edge_rule);
        for age in (0..scene.tick % 900).rev() {
            bob.move_within(screen.bounds());
            if age < 40 && age % 2 == 0 {
                screen.fill_circle(bob.center(), 1, hue(age / 4));
            }
        }
        bob.draw(screen);
    }
}

/// One world, drawn twice in its own coordinates.
fn split_screen(screen: &mut Surface, scene: &Scene<'_>) {
    let hero = Vec2::new(225.0 + scene.sway(900, 120.0), 76.0);
    for (view, looks_at) in
        [(Rect::new(0, 0, 152, 112), hero.x as i32), (Rect::new(156, 0, 152, 112), 310)]
    {
        screen.set_clip(view);
        screen.set_camera((looks_at - view.center().x, 0));
        for x in (0..450).step_by(150) {
            screen.blit(&scene.art.landscape, (x, 0));
        }
        for x in (0..450).step_by(50) {
            screen.vline(92, 106, x, SLATE + 2);
            screen.text_with(x, (x + 3, 97), WHITE, TextOptions::new().outline(GREEN + 2));
        }
        let mut bob = slime(scene, 0);
        bob.set_center(hero);
        bob.draw(screen);
    }
}

fn scroll(screen: &mut Surface, scene: &Scene<'_>) {
    screen.blit(&scene.art.landscape, (0, 0));
    screen.scroll((scene.tick, scene.tick / 2));
}
