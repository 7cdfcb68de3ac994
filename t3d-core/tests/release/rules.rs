//! What a game's rules compute with: collision, animation, sweeps, geometry, `math` and `Rng`.

use t3d_core::sweep::{self, Aabb, Hit};
use t3d_core::{
    Animation, Bob, Circle, EdgeRule, Point, Rect, Rgb565, Rng, Sheet, Transform, Vec2,
    collision_test, math,
};

use crate::maps::map;
use crate::random::{Depth, any_sprite, color, place, screen, sprite};
use crate::{check, digest, write_debug};

/// Half are whole numbers, so that shapes often touch exactly.
fn number(rng: &mut Rng, most: f32) -> f32 {
    let value = rng.range(-most..most);
    if rng.chance(0.5) { value.round() } else { value }
}

fn vector(rng: &mut Rng, most: f32) -> Vec2 {
    Vec2::new(number(rng, most), number(rng, most))
}

fn pair(vector: Vec2) -> (f32, f32) {
    (vector.x, vector.y)
}

fn small_rect(rng: &mut Rng) -> Rect {
    Rect::new(rng.range(-20..20), rng.range(-20..20), rng.range(-2..40), rng.range(-2..40))
}

fn circle(rng: &mut Rng) -> Circle {
    Circle::new(vector(rng, 30.0), number(rng, 15.0).abs())
}

fn aabb(rng: &mut Rng) -> Aabb {
    Aabb::new(vector(rng, 30.0), (number(rng, 25.0).abs(), number(rng, 25.0).abs()))
}

fn contact(hit: Option<Hit>, motion: Vec2) -> impl std::fmt::Debug {
    hit.map(|hit| (hit.time, pair(hit.normal), pair(hit.pos), pair(hit.slide(motion))))
}

#[test]
fn overlaps() {
    check("overlaps", 3000, |rng, sum| {
        let (a, b, round) = (small_rect(rng), small_rect(rng), circle(rng));
        write_debug(sum, (collision_test(a, b), a.overlaps(b), a.intersection(b), a.union(b)));
        write_debug(sum, (a.clamped_within(b), a.center(), a.clip_line(b.top_left(), b.center())));
        write_debug(sum, (round.overlaps(circle(rng)), round.overlaps_rect(a)));
        sum.write_bool(round.contains(vector(rng, 30.0)));
    });
}

#[test]
fn boxes_and_cells() {
    check("boxes_and_cells", 100, |rng, sum| {
        let map = map::<u8>(rng);
        for _ in 0..10 {
            let (a, at) = (small_rect(rng), Point::from(vector(rng, 40.0)));
            write_debug(sum, (a.grown(rng.range(-9..9)), a.translated(at), a.contains(at)));
            write_debug(sum, (Rect::centered(at, a.size()), Rect::from_corners(at, a.center())));
            let centered = Aabb::centered(vector(rng, 30.0), (7.0, 12.5));
            write_debug(sum, (pair(centered.center()), centered.overlaps(aabb(rng))));
            write_debug(sum, (map.cell_at(at), map.cell_rect(at), map.bounds()));
        }
    });
}

#[test]
fn sheets() {
    check("sheets", 100, |rng, sum| {
        let (picture, cell) = (sprite::<u8>(rng, (41, 29)), (rng.range(3..20), rng.range(3..20)));
        let spaced = Sheet::spaced_grid(&picture, cell, rng.range(0..4), rng.range(0..4));
        for sheet in [Sheet::grid(&picture, cell), Sheet::template(&picture, cell), spaced] {
            for frame in sheet.unwrap().frames() {
                write_debug(sum, (digest(frame.surface()), frame.key()));
            }
        }
    });
}

#[test]
fn bob_animation() {
    check("bob_animation", 100, |rng, sum| {
        let sheet = Sheet::grid(sprite::<u8>(rng, (6, 1)), (1, 1)).unwrap();
        let walk = Animation::new(&sheet, [4, 2, 2, 5]).unwrap();
        let timed = Animation::timed(&sheet, [(3, 2), (0, 1), (5, 4)]).unwrap();
        let animations = [walk.clone().one_shot(), timed.clone().one_shot(), walk, timed];
        let mut bob = Bob::new(sheet);
        for _ in 0..100 {
            let animation = rng.pick(&animations).unwrap();
            match rng.range(0..70) {
                0 => bob.set_animation(animation),
                1 | 2 => bob.play(animation),
                3 => bob.restart(animation),
                4 => bob.cycle_frames(),
                5 => bob.stop(),
                6 => bob.set_frame(rng.range(0..6)),
                7 => bob.ticks_per_frame = rng.range(0..4),
                _ => bob.animate(),
            }
            write_debug(sum, (bob.frame(), bob.is_done()));
        }
    });
}

#[test]
fn checksums() {
    check("checksums", 100, |rng, sum| {
        sum.write_i32(rng.range(-99..99)).write_f32(number(rng, 2.0)).write_vec2(vector(rng, 2.0));
    });
}

#[test]
fn bob_motion_and_collision() {
    use EdgeRule::*;
    check("bob_motion_and_collision", 150, |rng, sum| {
        let [mut a, b] = [(); 2].map(|()| {
            let mut bob = Bob::<u8>::new(any_sprite(rng));
            (bob.pos, bob.vel) = (vector(rng, 30.0), vector(rng, 6.0));
            (bob.flip_x, bob.flip_y) = (rng.chance(0.5), rng.chance(0.5));
            bob.edge_rule = *rng.pick(&[Pass, Bounce, Rebound, Wrap]).unwrap();
            bob
        });
        for _ in 0..30 {
            a.move_within((-50, -50, 150, 150));
            write_debug(sum, (pair(a.pos), a.bounds(), a.collides(&b), a.overlaps_pixels(&b)));
            sum.write_bool(a.sprite().mask().overlaps_rect(a.pos, small_rect(rng)));
        }
    });
}

#[test]
fn color_scans() {
    fn scan_any<P: Depth>(rng: &mut Rng) -> [bool; 20] {
        let mut screen = screen::<P>(rng);
        screen.set_camera((0, 0));
        [(); 20].map(|()| {
            let colors = [color(rng), screen.pixels()[rng.range(0..screen.pixels().len())]];
            screen.color_scan_any(
                place(rng, &screen),
                place(rng, &screen),
                &colors[..rng.range(0..3)],
            )
        })
    }
    check("color_scans", 60, |rng, sum| {
        write_debug(sum, (scan_any::<u8>(rng), scan_any::<Rgb565>(rng)));
        let mut screen = screen::<u8>(rng);
        screen.set_camera((0, 0));
        for _ in 0..40 {
            let (at, low) = (place(rng, &screen), color::<u8>(rng));
            let last = (at.x + rng.range(-1..40), at.y + rng.range(-1..8));
            sum.write_bool(screen.color_scan(at, last, low..=low.saturating_add(rng.range(0..3))));
        }
    });
}

#[test]
fn sweeps() {
    check("sweeps", 3000, |rng, sum| {
        let (motion, round) = (vector(rng, 60.0), circle(rng));
        write_debug(sum, contact(aabb(rng).sweep_box(motion, aabb(rng)), motion));
        let walls = [(); 3].map(|()| aabb(rng));
        let first = aabb(rng).sweep_boxes(motion, walls);
        write_debug(sum, first.map(|(index, hit)| (index, contact(Some(hit), motion))));
        write_debug(sum, contact(round.sweep_circle(motion, circle(rng)), motion));
        let (from, to) = (vector(rng, 40.0), vector(rng, 40.0));
        write_debug(sum, contact(round.sweep_segment(motion, from, to), motion));

        let (other, normal) = (vector(rng, 9.0), Vec2::from_angle(rng.range(0.0..7.0)));
        let masses = [rng.range(0.1..9.0), rng.range(0.1..9.0)];
        let (a, b) = sweep::exchange(motion, other, normal);
        let (c, d) = sweep::exchange_with_masses((motion, masses[0]), (other, masses[1]), normal);
        write_debug(sum, [sweep::reflect(motion, normal), a, b, c, d].map(pair));
    });
}

#[test]
fn tile_sweeps() {
    check("tile_sweeps", 60, |rng, sum| {
        let map = map::<u8>(rng);
        for _ in 0..50 {
            let motion = vector(rng, 90.0);
            let hit =
                aabb(rng).sweep_tiles(motion, &map, &map.layers()[0], |tile| tile.index() < 2);
            write_debug(sum, hit.map(|(cell, hit)| (cell, contact(Some(hit), motion))));
        }
    });
}

#[test]
fn math_functions() {
    use math::*;
    check("math_functions", 2000, |rng, sum| {
        let most = *rng.pick(&[1.0, 7.0, 1e4]).unwrap();
        let [a, b, c] = [(); 3].map(|()| number(rng, most));
        write_debug(
            sum,
            [sin, cos, tan, asin, acos, exp, ln, wrap_angle].map(|function| function(a)),
        );
        write_debug(sum, (atan2(a, b), pow(a, b), fast_distance_3d(a, b, c)));
        let matrix = [[a, b, c], [b, c, 1.5], [c, -2.0, a]];
        write_debug(sum, (mul_1x3_3x3([c, a, b], matrix), mul_3x3(matrix, matrix)));
        sum.write_u32(fast_distance_2d(a as i32, b as i32));
    });
}

#[test]
fn vectors_and_transforms() {
    check("vectors_and_transforms", 1000, |rng, sum| {
        let (a, b, angle) = (vector(rng, 99.0), vector(rng, 9.0), number(rng, 7.0));
        write_debug(
            sum,
            (a.angle(), a.length(), a.distance(b), a.dot(b), a.cross(b), a.round(), Point::from(a)),
        );
        write_debug(sum, [a.normalized(), a.rotated(angle), a.lerp(b, angle), a.perp()].map(pair));
        let transform =
            Transform::rotation(angle).then(Transform::scaling(b)).then(Transform::translation(a));
        write_debug(
            sum,
            (pair(transform.apply(b)), transform.inverse().map(|back| pair(back.apply(b)))),
        );
    });
}

#[test]
fn random_numbers() {
    check("random_numbers", 200, |rng, sum| {
        let mut items = [1, 2, 3, 4, 5, 6, 7];
        rng.shuffle(&mut items);
        write_debug(
            sum,
            (items, rng.range(0.0..1.0f64), rng.range(-5..=i64::MAX), rng.chance(0.3)),
        );
    });
}
