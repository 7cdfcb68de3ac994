//! Where BOBs go beyond the original, and pixel-perfect collision.

use t3d_core::{Animation, BlitOptions, Bob, EdgeRule, Rng, Sheet, Sprite, Vec2};

use super::*;

fn bob(text: &str, size: (i32, i32)) -> Bob {
    Bob::new(Sheet::grid(Sprite::keyed(&picture(text), 0), size).unwrap())
}

#[test]
fn play_shows_entry_0_at_once_and_can_be_called_every_tick() {
    let mut bob = bob("1234", (1, 1));
    let walk = Animation::timed(bob.sheet(), [(3, 2), (1, 1), (2, 3)]).unwrap();
    let frames = [(); 8].map(|()| {
        bob.play(&walk);
        bob.animate();
        bob.frame()
    });
    assert_eq!(frames, [3, 3, 1, 2, 2, 2, 3, 3]);
}

#[test]
fn choosing_an_animation_clears_the_done_flag() {
    let mut bob = bob("12", (1, 1));
    let burst = Animation::new(bob.sheet(), [1]).unwrap().one_shot();
    bob.play(&burst);
    bob.animate();
    assert!(!bob.is_done(), "its only frame has not been drawn yet");
    bob.play(&burst);
    bob.animate();
    assert!(bob.is_done());
    bob.set_animation(&burst);
    assert!(!bob.is_done());
}

#[test]
fn a_frame_that_the_sheet_lacks_is_an_error() {
    let error = Animation::new(bob("12", (1, 1)).sheet(), 0..).unwrap_err();
    assert_eq!(error.to_string(), "the sheet has no frame 2; its last is 1");
}

#[test]
fn wrapping_and_rebounding_work_on_y() {
    let after = |rule, y, speed| {
        let mut bob = bob("1\n1\n1", (1, 3));
        (bob.edge_rule, bob.pos.y, bob.vel.y) = (rule, y, speed);
        bob.move_within((0, 0, 10, 20));
        (bob.pos.y, bob.vel.y)
    };
    assert_eq!(after(EdgeRule::Wrap, 19.0, 1.0), (-3.0, 1.0));
    assert_eq!(after(EdgeRule::Wrap, -3.0, -1.0), (19.0, -1.0));
    assert_eq!(after(EdgeRule::Rebound, 16.0, 2.0), (17.0, -2.0));
    assert_eq!(after(EdgeRule::Rebound, -50.0, 2.0), (0.0, 2.0));
}

#[test]
fn a_bob_at_a_negative_fraction_keeps_its_size() {
    let (mut bob, mut screen) = (bob("123", (3, 1)), Surface::new((6, 2)));
    bob.pos.x = -0.5;
    bob.draw(&mut screen);
    (bob.pos.y, bob.flip_x) = (1.0, true);
    bob.draw_with(&mut screen, BlitOptions::new().size((6, 1)));
    bob.visible = false;
    bob.draw(&mut screen);
    assert_eq!(screen, picture("123...\n332211"));
}

#[test]
fn higher_priorities_and_later_equals_are_on_top() {
    for extras in [0, 2045, 2046, 5000] {
        let mut bobs = vec![bob("1..", (3, 1)), bob("222", (3, 1)), bob("33.", (3, 1))];
        bobs[0].priority = 1;
        let mut lowest = bob("4444", (4, 1));
        lowest.priority = -1;
        bobs.extend(vec![lowest; extras]);
        let mut screen = Surface::new((4, 1));
        Bob::draw_all(&bobs, &mut screen);
        assert_eq!(screen, picture(if extras == 0 { "132." } else { "1324" }));
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn bobs_overlap_exactly_when_they_draw_on_the_same_pixel(seed: u64) {
        let mut rng = Rng::new(seed);
        let [a, b] = [(); 2].map(|()| {
            let size = (rng.range(1..150), rng.range(1..6));
            let mut bob = Bob::new(Sprite::keyed(&Surface::from_fn(size, |_, _| rng.chance(0.12).into()), 0));
            bob.pos = Vec2::new(rng.range(0.0..70.0), rng.range(0.0..3.0));
            (bob.flip_x, bob.flip_y) = (rng.chance(0.5), rng.chance(0.5));
            bob
        });
        let [alone, other] = [&a, &b].map(|bob| {
            let mut screen = Surface::new((220, 9));
            bob.draw(&mut screen);
            screen
        });
        prop_assert_eq!(a.overlaps_pixels(&b), alone.pixels().iter().zip(other.pixels()).any(|(a, b)| a & b == 1));

        let (mask, probe) = (a.sprite().mask().flipped(a.flip_x, a.flip_y), Rect { h: 1, ..b.bounds() });
        prop_assert_eq!(mask.overlaps_rect(a.pos, probe), alone.cut(probe).unwrap().pixels().contains(&1));
    }
}
