//! The kit, with the loads that a busy game gives it.

use std::hint::black_box;

use criterion::Criterion;
use t3d_benches::scene;
use t3d_core::Pixel;
use t3d_core::kit::{
    Body, Burst, Darkness, Fade, Grid, Light, Menu, MenuStyle, Particles, Typewriter, Wipe,
};
use t3d_core::prelude::*;

const SCREEN: (i32, i32) = (320, 180);

pub(crate) fn all(criterion: &mut Criterion) {
    for (name, size) in [("dots", (1, 1)), ("squares of 3 to 1", (3, 1))] {
        particles(criterion, name, Particles::new(10_000).with_sides(size.0, size.1));
    }
    for radius in [60.0, 400.0] {
        light(criterion, "8-bit", scene::noise(SCREEN, 0..=255, 1), radius);
    }
    light(criterion, "16-bit", Surface::filled(SCREEN, Rgb565::WHITE), 60.0);
    bodies(criterion);
    paths(criterion);
    fades(criterion);
    sprite_particles(criterion);
    menus(criterion);
}

/// A fountain that is always full.
fn particles(criterion: &mut Criterion, name: &str, particles: Particles) {
    let (mut particles, mut screen) = (particles.with_gravity((0.0, 0.02)), Surface::new(SCREEN));
    let burst = Burst::new(1).area((300.0, 100.0)).lifetime(30..=90);
    criterion.bench_function(&format!("kit/10000 particles, {name}"), |bencher| {
        bencher.iter(|| {
            particles.step();
            while particles.len() < 10_000 {
                particles.burst((160.0, 70.0), burst);
            }
            particles.draw(&mut screen, &[15, 14, 12, 4, 8]);
        });
    });
}

fn sprite_particles(criterion: &mut Criterion) {
    let (mut particles, mut screen) = (Particles::new(1000), Surface::new(SCREEN));
    particles.burst((160.0, 90.0), Burst::new(1000).area((300.0, 160.0)));
    let sheet =
        Sheet::from_frames([8, 6].map(|side| Sprite::keyed(&scene::disc(side), 0))).unwrap();
    criterion.bench_function("kit/1000 particles as 8x8 sprites", |bencher| {
        bencher.iter(|| particles.draw_frames(&mut screen, &sheet, BlitOptions::new()));
    });
}

fn light<P: Pixel>(criterion: &mut Criterion, depth: &str, picture: Surface<P>, radius: f32) {
    let (darkness, mut rng) = (Darkness::new(&Palette::default(), (40, 44, 90)), Rng::new(1));
    let lights = [(); 16].map(|()| Light::new((rng.range(0..320), rng.range(0..180)), radius));
    let mut screen = picture.clone();
    criterion.bench_function(&format!("kit/16 lights of radius {radius}, {depth}"), |bencher| {
        bencher.iter(|| {
            screen.pixels_mut().copy_from_slice(picture.pixels());
            darkness.draw(&mut screen, black_box(lights));
        });
    });
}

/// A walled map of 100 by 100 cells, a quarter of them solid, one-way or sloped.
fn cave() -> TileMap {
    let mut rng = Rng::new(1);
    let layer =
        TileLayer::from_fn("ground", (100, 100), |Point { x, y }| match x % 99 * (y % 99) {
            0 => Some(Tile::new(0)),
            _ => rng.chance(0.25).then(|| Tile::new(rng.range(0..3)).flip_x(rng.chance(0.5))),
        });
    let tiles = Sheet::grid(Sprite::opaque(&Surface::new((48, 16))), (16, 16)).unwrap();
    let mut map = TileMap::new(tiles, (16, 16)).unwrap().with_layer(layer.unwrap());
    for (index, class) in ["solid", "one-way", "slope"].into_iter().enumerate() {
        map.set_tile_class(Tile::new(index), class);
    }
    map
}

fn bodies(criterion: &mut Criterion) {
    let (map, mut rng) = (cave(), Rng::new(2));
    let places =
        std::iter::repeat_with(|| Rect::new(rng.range(16..1500), rng.range(16..1500), 10, 14));
    let free = places.filter(|&place| !map.is_solid(place));
    let mut walkers: Vec<_> = free.take(100).map(|place| (Body::new(place), 1.5)).collect();
    criterion.bench_function("kit/100 bodies", |bencher| {
        bencher.iter(|| {
            for (body, speed) in &mut walkers {
                body.vel = Vec2::new(*speed, body.vel.y + 0.2);
                body.move_through(&map);
                if body.is_on_wall() && body.is_on_ground() {
                    (*speed, body.vel.y) = (-*speed, -4.0);
                }
            }
        });
    });
}

fn paths(criterion: &mut Criterion) {
    let map = cave();
    let (mut grid, ground) = (Grid::from_map(&map).unwrap().with_diagonals(true), &map.layers()[0]);
    let open = (1..99).map(|n| Point::new(n, n)).filter(|&cell| ground.tile(cell).is_none());
    let (from, to) = (open.clone().nth(2).unwrap(), open.rev().nth(2).unwrap());
    let is_open = |cell| !map.is_solid(map.cell_rect(cell));
    criterion.bench_function("kit/path across 100x100", |bencher| {
        bencher.iter(|| grid.path(from, to, is_open).unwrap().len());
    });
    criterion.bench_function("kit/field of view, radius 10", |bencher| {
        bencher.iter(|| grid.visible((50, 50), 10, |cell| ground.tile(cell).is_none()).len());
    });
}

fn fades(criterion: &mut Criterion) {
    let mut screen = scene::noise(SCREEN, 0..=255, 1);
    for wipe in [Wipe::Blend, Wipe::Dither, Wipe::Dissolve, Wipe::Iris(Point::new(160, 90))] {
        let mut fade = Fade::<()>::new(wipe, 2).start_covered();
        fade.step();
        criterion.bench_function(&format!("kit/fade, {wipe:?}"), |bencher| {
            bencher.iter(|| fade.draw(&mut screen, 0));
        });
    }
}

fn menus(criterion: &mut Criterion) {
    let mut screen = Surface::new(SCREEN);
    let menu = Menu::new((40, 40, 240, 100), 14)
        .slider(0, "Volume", 7, 0..=10)
        .toggle(1, "Fullscreen", true)
        .choice(2, "Speed", 0, ["Slow", "Fast"])
        .text_field(3, "Name", "Ada", 12)
        .button(4, "Quit");
    criterion.bench_function("kit/menu of five rows", |bencher| {
        bencher.iter(|| menu.draw(&mut screen, MenuStyle::new(7, 15).highlight(1)));
    });
    let mut speech =
        Typewriter::new("Sphinx of black quartz, judge my vow now".repeat(3)).with_speed(1.0);
    (0..100).for_each(|_| _ = speech.step());
    criterion.bench_function("kit/typewriter of 120 letters", |bencher| {
        bencher.iter(|| speech.draw(&mut screen, (28, 26), 15, TextOptions::new().wrap(264)));
    });
}
