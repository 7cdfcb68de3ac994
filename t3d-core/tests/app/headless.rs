use std::time::{Duration, Instant};

use t3d_core::prelude::*;
use t3d_core::{Error, ErrorKind, Pixel};

use crate::rover::{self, Rover};

/// A game made of two functions.
struct Script<P: Pixel>(fn(&mut Context), fn(&mut Surface<P>));

impl<P: Pixel> Game<P> for Script<P> {
    fn update(&mut self, cx: &mut Context) {
        self.0(cx);
    }

    fn draw(&self, screen: &mut Surface<P>) {
        self.1(screen);
    }
}

fn script<P: Pixel>(update: fn(&mut Context), draw: fn(&mut Surface<P>)) -> Headless<Script<P>, P> {
    App::new("Script", (3, 1)).headless(|_| Ok(Script(update, draw))).unwrap()
}

#[test]
fn each_draw_starts_on_a_cleared_screen_with_no_clip_or_camera() {
    let mut run = script::<u8>(
        |_| {},
        |screen| {
            assert_eq!(screen.pixels(), [0; 3]);
            screen.fill_rect((0, 0, 2, 1), 7);
            screen.set_clip((2, 0, 1, 1));
            screen.set_camera((5, 5));
        },
    );
    for _ in 0..2 {
        assert_eq!(run.draw().pixels(), [7, 7, 0]);
    }
}

#[test]
fn the_screen_keeps_its_size_when_a_game_assigns_to_it() {
    let mut run = script(|_| {}, |screen| *screen = Surface::filled((2, 9), Rgb565::WHITE));
    assert_eq!(run.draw().pixels(), [Rgb565::WHITE, Rgb565::WHITE, Rgb565::BLACK]);
}

#[test]
fn quitting_ends_the_run_after_that_tick() {
    let mut run = rover::start(rover::app()).unwrap();
    run.step(29).unwrap();
    run.tap(Key::Escape);
    run.step_to_end().unwrap();
    run.step(5).unwrap();
    assert!(run.has_ended());
    assert_eq!((run.context().tick(), run.context().elapsed()), (30, Duration::from_millis(500)));
}

#[test]
fn step_until_says_whether_the_condition_came_true() {
    let mut run = rover::start(rover::app()).unwrap();
    let start = run.game().pos;
    assert!(!run.step_until(9, |rover| rover.pos != start).unwrap());
    run.press(Key::Up);
    assert!(run.step_until(9, |rover| rover.pos != start).unwrap());
    assert_eq!(run.context().tick(), 10);
}

#[test]
fn a_game_can_end_the_run_with_its_own_error() {
    let update = |cx: &mut Context| {
        cx.quit();
        cx.fail(std::fmt::Error);
        cx.fail("too late");
    };
    let mut run = script::<u8>(update, |_| {});
    let error = run.step(9).unwrap_err();
    assert_eq!((error.kind(), run.context().tick()), (ErrorKind::Game, 1));
    assert!(std::error::Error::source(&error).unwrap().is::<std::fmt::Error>());
}

#[test]
fn a_failed_build_keeps_the_engines_errors_and_wraps_others() {
    let engines = |cx: &mut Context| Ok(Recording::load("no such file").map(|_| Rover::new(cx))?);
    let error = rover::app().headless(engines).unwrap_err();
    assert_eq!((error.kind(), error.path()), (ErrorKind::Io, Some("no such file".as_ref())));

    let error = rover::app().headless::<Rover, _>(|_| Err("no level 9".into())).unwrap_err();
    assert_eq!((error.kind(), format!("{error:?}")), (ErrorKind::Game, "no level 9".to_owned()));
}

#[test]
fn bad_options_are_refused_before_the_first_tick() {
    use ErrorKind::*;
    let app = rover::app;
    for (app, kind, words) in [
        (App::new("", (0, 10)), Invalid, "0x10"),
        (App::new("", (i32::MAX, i32::MAX)), Invalid, "8192"),
        (app().tick_rate(0), Invalid, "tick rate is 0"),
        (app().tick_rate(1001), Invalid, "1 to 1000"),
        (app().gif("a.gif", GifOptions::new().scale(0)), Invalid, "a.gif: the GIF's scale"),
        (app().gif("nowhere/a.gif", GifOptions::new()), Io, "nowhere/a.gif"),
        (app().screenshot("nowhere/a.png"), Io, "nowhere/a.png"),
        (app().record("nowhere/a"), Io, "nowhere/a"),
        (app().record("nowhere/a").setup(vec![0; (16 << 20) + 1]), TooLarge, "16 MiB"),
    ] {
        let error: Error = rover::start(app).unwrap_err();
        assert_eq!(error.kind(), kind, "{error}");
        assert!(error.to_string().contains(words), "{error}");
    }
}

#[test]
fn the_seed_decides_the_world() {
    let world = |app| rover::start(app).unwrap().finish().unwrap();
    assert_eq!(world(rover::app()), world(rover::app().seed(0)));
    assert_ne!(world(rover::app()), world(rover::app().seed(1)));
}

#[test]
fn the_pointer_and_typing_can_be_sent() {
    let mut run = script::<u8>(|_| {}, |_| {});
    for (at, expected) in [((2, 0), Some([2, 0])), ((3, 0), None)] {
        run.point_at(at);
        run.type_text("hé");
        run.step(1).unwrap();
        let input = run.context().input();
        assert_eq!((input.mouse().position(), input.text()), (expected, "hé"));
    }
}

#[test]
fn a_real_time_run_never_gets_ahead_of_the_clock() {
    let (mut run, start) = (rover::start(rover::app().tick_rate(200)).unwrap(), Instant::now());
    run.set_real_time(true);
    run.step(20).unwrap();
    assert!(start.elapsed() >= Duration::from_millis(100));
}

#[test]
fn screenshots_hold_the_picture_and_the_palette() {
    struct Shutter(std::path::PathBuf);
    impl Game for Shutter {
        fn update(&mut self, cx: &mut Context) {
            cx.palette_mut()[9] = Rgb::new(1, 2, 3);
            cx.save_screenshot("nowhere/a.png");
            cx.save_screenshot(&self.0);
        }
        fn draw(&self, screen: &mut Surface) {
            screen.set_pixel((1, 0), 9);
        }
    }
    let folder = tempfile::tempdir().unwrap();
    let paths = ["game.png", "runner.png", "last.png"].map(|name| folder.path().join(name));
    let mut run = App::new("", (2, 1))
        .screenshot(&paths[2])
        .headless(|_| Ok(Shutter(paths[0].clone())))
        .unwrap();
    run.step(1).unwrap();
    run.save_screenshot(&paths[1]).unwrap();
    run.finish().unwrap();
    for path in paths {
        let mut png = png::Decoder::new(std::io::Cursor::new(std::fs::read(path).unwrap()));
        png.set_transformations(png::Transformations::EXPAND);
        let mut rgb = [0; 6];
        png.read_info().unwrap().next_frame(&mut rgb).unwrap();
        assert_eq!(rgb, [0, 0, 0, 1, 2, 3]);
    }
}
