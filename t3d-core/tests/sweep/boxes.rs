use proptest::prelude::*;
use t3d_core::sweep::Aabb;
use t3d_core::{Rect, Vec2};

use crate::{config, is_well_formed, number, path, vector, wild_vector};

/// How far two boxes reach into each other; zero when they only touch.
fn depth(a: Aabb, b: Aabb) -> f32 {
    let (a_end, b_end) = (a.pos + a.size, b.pos + b.size);
    (a_end.x - b.pos.x).min(b_end.x - a.pos.x).min(a_end.y - b.pos.y).min(b_end.y - a.pos.y)
}

pub(crate) fn any_box() -> impl Strategy<Value = Aabb> {
    (vector(20), number(9), number(9)).prop_map(|(pos, w, h)| Aabb::new(pos, (w.abs(), h.abs())))
}

#[test]
fn boxes_that_share_only_an_edge_do_not_overlap() {
    let body = Aabb::centered((5.0, 5.5), (10.0, 4.0));
    assert_eq!((body.pos, body.center()), (Vec2::new(0.0, 3.5), Vec2::new(5.0, 5.5)));
    assert!(body.overlaps(Rect::new(9, 7, 5, 5)));
    assert!(!body.overlaps(Rect::new(10, 7, 5, 5)) && !body.overlaps(Rect::new(9, 0, 5, 3)));
}

#[test]
fn no_speed_passes_through_a_thin_floor() {
    for thickness in [0.0, 1.0] {
        let floor = Aabb::new((0.0, 50.0), (100.0, thickness));
        for size in [0.0, 8.0] {
            let hit = Aabb::new((10.0, 0.0), (size, size)).sweep_box((0.0, 1e30), floor).unwrap();
            assert_eq!(hit.pos, Vec2::new(10.0, 50.0 - size));
            assert_eq!(hit.normal, Vec2::new(0.0, -1.0));
        }
    }
}

#[test]
fn a_box_pressed_to_a_wall_or_floor_does_not_catch_on_seams() {
    let player = Aabb::new((0.0, 0.0), (8.0, 8.0));
    let wall = [Rect::new(8, 8, 8, 8), Rect::new(8, 0, 8, 8)];
    let floor = [Rect::new(8, 8, 8, 8), Rect::new(0, 8, 8, 8)];
    for (tiles, slide) in [(wall, Vec2::new(0.0, 3.0)), (floor, Vec2::new(2.0, 0.0))] {
        let (index, hit) = player.sweep_boxes((2.0, 3.0), tiles).unwrap();
        assert_eq!((index, hit.slide((2.0, 3.0))), (1, slide));
        assert_eq!(player.sweep_boxes(slide, tiles), None);
    }
}

#[test]
fn brushing_a_corner_is_no_hit_but_meeting_it_is_a_landing() {
    let (player, block) = (Aabb::new((0.0, 0.0), (2.0, 2.0)), Rect::new(4, 4, 2, 2));
    assert_eq!(player.sweep_box((4.0, 4.0), block).unwrap().normal, Vec2::new(0.0, -1.0));
    assert_eq!(player.sweep_box((12.0, 4.0), block), None);
}

#[test]
fn an_overlapping_box_may_leave_but_not_go_deeper() {
    let (player, floor) = (Aabb::new((10.0, -7.0), (8.0, 8.0)), Rect::new(0, 0, 99, 99));
    assert_eq!(player.sweep_box((5.0, -1.0), floor), None);
    let hit = player.sweep_box((5.0, 1.0), floor).unwrap();
    assert_eq!((hit.time, hit.normal), (0.0, Vec2::new(0.0, -1.0)));
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn the_first_contact_is_found(mover in any_box(), motion in vector(60), other in any_box()) {
        prop_assume!(depth(mover, other) <= 0.0);
        let hit = mover.sweep_box(motion, other);
        let at = |pos| depth(Aabb { pos, ..mover }, other);
        let until = hit.map_or(1.0, |hit| hit.time);
        prop_assert!(path(mover.pos, motion, until).all(|pos| at(pos) < 1e-4));
        if let Some(hit) = hit {
            prop_assert!(hit.pos.distance(mover.pos + motion * hit.time) < 1e-4);
            prop_assert!((-1e-4..=0.0).contains(&at(hit.pos)));
            prop_assert!(hit.normal.dot(motion) < 0.0);
        }
    }

    #[test]
    fn sliding_ends_in_two_hits_and_never_inside_anything(
        mut mover in any_box(),
        motions in prop::collection::vec(vector(40), 8),
        mut walls in prop::collection::vec(any_box(), 12),
    ) {
        walls.retain(|&wall| depth(mover, wall) < 0.0);
        for mut motion in motions {
            let mut hits = 0;
            while let Some((_, hit)) = mover.sweep_boxes(motion, &walls) {
                (mover.pos, motion, hits) = (hit.pos, hit.slide(motion), hits + 1);
                prop_assert!(hits <= 2);
            }
            mover.pos += motion;
            prop_assert!(walls.iter().all(|&wall| depth(mover, wall) <= 0.0));
        }
    }

    #[test]
    fn any_numbers_give_a_sound_hit_or_none(numbers in prop::array::uniform5(wild_vector())) {
        let [pos, size, motion, other_pos, other_size] = numbers;
        let hit = Aabb::new(pos, size).sweep_box(motion, Aabb::new(other_pos, other_size));
        prop_assert!(hit.is_none_or(is_well_formed));
    }
}
