//! Fading out and in.

use t3d_core::kit::{Fade, Wipe};
use t3d_core::{Palette, Point, Rgb, Rgb565, Surface};

fn half(wipe: Wipe) -> Fade {
    let mut fade = Fade::new(wipe, 2);
    fade.fade_out();
    fade.step();
    fade
}

#[test]
fn each_wipe_covers_more_and_more_and_then_uncovers_the_same_way() {
    let irises = [Wipe::Iris(Point::new(9, 40)), Wipe::Iris(Point::new(-5, 3))];
    for wipe in [Wipe::Dither, Wipe::Dissolve, Wipe::SwipeX, Wipe::SwipeY].into_iter().chain(irises)
    {
        let mut fade = Fade::new(wipe, 8);
        fade.change_to("cave");
        fade.change_to("ignored");
        let (mut pictures, mut changes) = (Vec::new(), Vec::new());
        for tick in 1..=16 {
            changes.extend(fade.step().map(|next| (tick, next)));
            let mut screen = Surface::new((61, 45));
            screen.set_camera((tick, 900));
            fade.draw(&mut screen, 1);
            pictures.push(screen);
        }
        let counts: Vec<usize> = pictures
            .iter()
            .map(|screen| screen.pixels().iter().map(|&pixel| pixel as usize).sum())
            .collect();
        assert!(
            counts[..8].is_sorted() && counts[0] > 0 && counts[3] < 61 * 40,
            "{wipe:?}: {counts:?}"
        );
        assert_eq!((counts[7], counts[15]), (61 * 45, 0), "{wipe:?}");
        assert!((0..7).all(|tick| pictures[tick] == pictures[14 - tick]), "{wipe:?}");
        assert_eq!((changes, fade.is_clear()), (vec![(8, "cave")], true));
    }
}

#[test]
fn a_dither_is_even_and_keeps_to_the_clip() {
    let mut screen = Surface::new((12, 3));
    screen.set_clip((3, 0, 7, 2));
    half(Wipe::Dither).draw(&mut screen, 1);
    assert_eq!(screen.to_text(), "....1.1.1...\n...1.1.1.1..\n............\n");
}

#[test]
fn a_blend_goes_halfway_at_both_depths() {
    let mut direct = Surface::filled((3, 3), Rgb565::WHITE);
    half(Wipe::Blend).draw(&mut direct, Rgb565::BLACK);
    let mut indexed = Surface::filled((3, 3), Palette::WHITE);
    half(Wipe::Blend).draw(&mut indexed, Palette::BLACK);
    for Rgb { r, g, b } in [direct.pixels()[4].into(), indexed.palette()[indexed.pixels()[4]]] {
        assert!([r, g, b].iter().all(|level| level.abs_diff(128) < 12), "{r} {g} {b}");
    }
}

#[test]
fn it_opens_stays_covered_and_turns_back_from_where_it_is() {
    let mut fade = Fade::<()>::new(Wipe::Blend, 4).start_covered();
    assert!(fade.is_covered());
    fade.step();
    fade.fade_out();
    assert_eq!([(); 3].map(|()| (fade.step(), fade.amount())), [(None, 1.0); 3]);
    fade.fade_in();
    fade.step();
    assert_eq!(fade.amount(), 0.75);
}

#[test]
fn fading_out_drops_a_waiting_change_and_stays_covered() {
    let mut fade = Fade::new(Wipe::Dither, 3);
    fade.change_to(2);
    fade.fade_out();
    assert!((0..10).all(|_| fade.step().is_none()) && fade.is_covered());
}
