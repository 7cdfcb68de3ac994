//! A steady tick of the whole kit allocates nothing.

use t3d_core::input::{Event, Input, Key};
use t3d_core::kit::*;
use t3d_core::{Palette, Surface, TextOptions};

use crate::world::World;

#[test]
fn a_steady_tick_allocates_nothing() {
    let map = World::new(16, &["#......#", "#.=./#.#", "########"]).map;
    let (mut body, mut lift) = (Body::new((20, 0, 8, 8)), Platform::solid((40, 9, 9, 4)));
    let (mut camera, mut grid) = (Camera::new((64, 48)), Grid::from_map(&map).unwrap());
    // A clone has room for as many as the original.
    let mut particles = Clone::clone(&Particles::new(10_000));
    let darkness = Darkness::new(&Palette::default(), (20, 20, 60));
    let mut menu =
        Menu::new((0, 0, 64, 48), 12).slider(0, "A", 1, 0..=9).binding(1, "B", [Key::Z.into()]);
    let (mut fade, mut speech) = (Fade::new(Wipe::Blend, 30), Typewriter::new("Hello there."));
    let (mut input, mut screen) = (Input::new(), Surface::new((64, 48)));

    let mut tick = |n: i32| {
        input.push([Event::KeyDown(Key::Down), Event::KeyUp(Key::Down)][n as usize % 2]);
        input.advance();
        lift.move_to((40.0 + (n % 2) as f32, 9.0));
        body.vel += (0.1, 0.3).into();
        body.move_through_with(&map, &[lift]);
        camera.follow(&body);
        let is_open = |cell| !map.is_solid(map.cell_rect(cell));
        assert!(grid.path((1, 1), (6, 1), is_open).is_some());
        assert!(!grid.visible((1, 1), 5, is_open).is_empty());
        particles.burst(body.pos(), Burst::new(500));
        particles.step();
        particles.draw(&mut screen, &[1, 2]);
        darkness.draw(&mut screen, [Light::new(body.center(), 30.0)]);
        menu.update(&input).for_each(|_| fade.change_to(()));
        menu.draw(&mut screen, MenuStyle::new(7, 15));
        speech.step();
        speech.draw(&mut screen, (0, 0), 15, TextOptions::new().wrap(40));
        fade.step();
        fade.draw(&mut screen, 0);
    };
    tick(0);
    assert_eq!(allocation_counter::measure(|| (1..60).for_each(&mut tick)).count_total, 0);
}
