//! What `docs/t3dlib.md` tells a porter. Its two ports of `Game_Main` run with the manual's tests.

use t3d_core::input::Event;
use t3d_core::prelude::*;
use t3d_core::{Transition, TransitionKind};
use t3d_sound::{Audio, PlayOptions, Sound};

/// Paints with the index nearest to pure green, which moves up one on each tick.
struct Painter;

impl Game for Painter {
    fn update(&mut self, cx: &mut Context) {
        cx.palette_mut().rotate(0..=255);
    }

    fn draw(&self, screen: &mut Surface) {
        screen.clear(screen.palette().nearest(Rgb::new(0, 255, 0)));
    }
}

#[test]
fn draw_finds_a_color_in_the_palette_as_it_is_now() {
    let build = |cx: &mut Context| {
        *cx.palette_mut() = Palette::from_colors([0, 0xff_0000, 0x10_e010].map(Rgb::from_hex));
        Ok(Painter)
    };
    let mut run = App::new("", (1, 1)).headless(build).unwrap();
    assert_eq!(run.draw().pixels(), [2]);
    run.step(5).unwrap();
    assert_eq!(run.draw().pixels(), [7]);
    assert_eq!(run.draw().clone().palette(), run.context().palette());
    assert_eq!(*Surface::new((1, 1)).palette(), Palette::default());
}

/// Rolls a die while Space is held.
struct Dice(Vec<i32>);

impl Game for Dice {
    fn update(&mut self, cx: &mut Context) {
        let (input, rng) = cx.input_and_rng();
        self.0.extend(input.held(Key::Space).then(|| rng.range(1..=6)));
    }

    fn draw(&self, _: &mut Surface) {}
}

#[test]
fn key_down_and_rand_range_can_be_used_together_and_the_range_has_both_ends() {
    let mut run = App::new("", (1, 1)).seed(3).headless(|_| Ok(Dice(Vec::new()))).unwrap();
    run.step(5).unwrap();
    run.press(Key::Space);
    run.step(60).unwrap();
    let (rolls, mut rng) = (run.finish().unwrap().0, Rng::new(3));
    assert_eq!(rolls, Vec::from_iter((0..60).map(|_| rng.range(1..=6))));
    assert!(rolls.contains(&1) && rolls.contains(&6));
}

#[test]
fn the_joystick_reads_as_joy_state_does() {
    let mut input = Input::new();
    input.push(Event::PadAxis(0, Axis::LeftX, 1.0));
    input.push(Event::PadAxis(0, Axis::LeftY, -1.0));
    input.advance();
    let state = [Axis::LeftX, Axis::LeftY].map(|axis| input.pad(0).axis_in(axis, -256..=256));
    assert_eq!(state, [256, -256]);
}

#[test]
fn the_color_macros_and_the_tables_have_these_values() {
    assert_eq!(Rgb565::new(255, 128, 7).0, 31 << 11 | 32 << 5);
    let (r, g, b) = (17, 45, 3);
    assert_eq!(Rgb565::new(r << 3, g << 2, b << 3).0, 17 << 11 | 45 << 5 | 3);
    assert!((math::cos(60f32.to_radians()) - 0.5).abs() < 1e-6);
    assert!((math::sin(390f32.to_radians()) - 0.5).abs() < 1e-6);
}

#[test]
fn draw_rectangle_leaves_out_its_second_corner() {
    let (mut screen, [x1, y1, x2, y2]) = (Surface::new((4, 3)), [1, 0, 3, 2]);
    screen.fill_rect((x1, y1, x2 - x1, y2 - y1), 1);
    assert_eq!(screen.to_text(), ".11.\n.11.\n....\n");
    assert_eq!(Rect::from_corners((x1, y1), (x2, y2)).size(), (3, 3));
}

#[test]
fn scrunch_covers_640x480_in_120_steps() {
    let (mut scrunch, mut steps) = (Transition::new(TransitionKind::Scrunch, (640, 480)), 0);
    while !scrunch.is_done() {
        scrunch.step(&mut Palette::default());
        steps += 1;
    }
    let mut screen = Surface::filled((640, 480), 1u8);
    scrunch.draw(&mut screen);
    assert_eq!((steps, screen.pixels().contains(&1)), (120, false));
}

#[test]
fn a_stopped_bob_keeps_its_frame_when_animated() {
    let mut bob: Bob =
        Bob::new(Sheet::grid(Sprite::keyed(&Surface::new((3, 1)), 0), (1, 1)).unwrap());
    bob.set_frame(2);
    bob.stop();
    (0..20).for_each(|_| bob.animate());
    assert_eq!(bob.frame(), 2);
}

#[test]
fn true_color_art_is_keyed_on_what_reduces_to_black() {
    let pixels = [[0, 0, 0, 255], [7, 3, 7, 255], [8, 0, 0, 255], [0, 4, 0, 255]];
    let image = Image::from_rgba((4, 1), pixels.concat()).unwrap();
    let sprite: Sprite<Rgb565> = image.with_transparent_rgb565(Rgb565::BLACK).to_sprite();
    let mut screen = Surface::filled((4, 1), Rgb565(9));
    screen.blit(&sprite, (0, 0));
    assert_eq!(screen.pixels(), [9, 9, 1 << 11, 1 << 5].map(Rgb565));
}

#[test]
fn a_grid_that_fills_part_of_its_bitmap_is_cut_by_its_cells() {
    // Nine columns and seven rows fit, but the 35 frames are in eight columns.
    let bitmap = Surface::from_fn((28, 22), |x, y| (1 + x / 3 + 8 * (y / 3)) as u8);
    let cells = (0..35).map(|index| (index % 8, index / 8));
    let sheet: Sheet = Sheet::template_cells(Sprite::keyed(&bitmap, 0), (2, 2), cells).unwrap();
    let mut bob = Bob::new(sheet);
    let shown = (0..35).map(|frame| {
        let mut screen = Surface::new((1, 1));
        bob.set_frame(frame);
        bob.draw(&mut screen);
        screen.pixels()[0]
    });
    assert!(shown.eq(1..=35));
}

#[test]
#[cfg(target_os = "linux")]
fn a_path_in_the_wrong_case_is_answered_with_the_right_one() {
    let folder = tempfile::tempdir().unwrap();
    Surface::new((1, 1)).save_png(folder.path().join("SHIP.PNG"), &Palette::default()).unwrap();
    let error = Image::load(folder.path().join("ship.png")).unwrap_err();
    assert!(error.to_string().contains("SHIP.PNG"), "{error}");
}

#[test]
fn dsound_play_is_at_11025_hz_and_restarts() {
    // A tenth of a second by its header, and twice that in the original.
    let (audio, shot) =
        (Audio::offline(22_050), Sound::from_samples(22_050, 1, &[0.5; 2205]).unwrap());
    let play = || audio.play_with(&shot, PlayOptions::new().frequency(11_025).restart(true));
    let wait = |milliseconds: usize| audio.render(&mut vec![[0.0; 2]; milliseconds * 22]);
    let first = play();
    wait(50);
    let second = play();
    wait(50);
    assert!(!first.is_playing());
    wait(130);
    assert!(second.is_playing());
    wait(40);
    assert!(!second.is_playing());
}
