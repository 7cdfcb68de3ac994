use std::path::Path;

use t3d_core::prelude::*;
use t3d_core::{ErrorKind, Pixel};

use crate::rover;

/// What a viewer shows during each hundredth of a second, as `0xRRGGBB`.
pub(crate) fn watch(path: &Path) -> Vec<Vec<u32>> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut decoder = options.read_info(std::fs::File::open(path).unwrap()).unwrap();
    let stride = usize::from(decoder.width());
    let (mut canvas, mut shown) =
        (vec![u32::MAX; stride * usize::from(decoder.height())], Vec::new());
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        assert!(frame.delay >= 2 && frame.dispose == gif::DisposalMethod::Keep);
        let [left, top, width] = [frame.left, frame.top, frame.width].map(usize::from);
        for (index, &[r, g, b, alpha]) in frame.buffer.as_chunks().0.iter().enumerate() {
            if alpha > 0 {
                canvas[(top + index / width) * stride + left + index % width] =
                    u32::from_be_bytes([0, r, g, b]);
            }
        }
        shown.extend(std::iter::repeat_n(canvas.clone(), frame.delay.into()));
    }
    shown
}

pub(crate) fn look<G: Game<P>, P: Pixel>(run: &mut Headless<G, P>, scale: usize) -> Vec<u32> {
    let palette = run.context().palette().clone();
    let screen = run.draw();
    let mut colors = vec![0; screen.pixels().len() * scale * scale];
    screen.expand_into(&palette, scale as i32, &mut colors, screen.width() as usize * scale);
    colors
}

#[test]
fn a_replays_gif_shows_each_chosen_tick_exactly_and_on_time() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("tour.gif");
    let options = GifOptions::new().ticks(10..=150).every(2).scale(2);
    let mut run =
        rover::start(rover::app().replay(rover::recorded_tour()).gif(&path, options)).unwrap();
    let mut expected = Vec::new();
    run.step(10).unwrap();
    for _ in (10..=150).step_by(2) {
        // Two ticks at 50 a second.
        expected.extend(std::iter::repeat_n(look(&mut run, 2), 4));
        run.step(2).unwrap();
    }
    run.step_to_end().unwrap();
    assert!(watch(&path) == expected);
}

#[test]
fn a_still_second_at_60_ticks_is_one_frame_of_one_second() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("still.gif");
    let mut run = rover::start(rover::app().gif(&path, GifOptions::new().ticks(..60))).unwrap();
    run.step(90).unwrap();
    run.finish().unwrap();
    assert_eq!(watch(&path).len(), 100);
    assert!(path.metadata().unwrap().len() < 1000);
}

#[test]
fn a_gif_with_no_frame_is_an_error_and_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("late.gif");
    let run = rover::start(rover::app().gif(&path, GifOptions::new().ticks(500..))).unwrap();
    let error = run.finish().unwrap_err();
    assert_eq!(
        (error.kind(), error.path(), path.exists()),
        (ErrorKind::Invalid, Some(&*path), false)
    );
}

/// Fills the screen with this many colors, doubled on each tick.
struct Gradient(u16);

impl Game<Rgb565> for Gradient {
    fn update(&mut self, _: &mut Context) {
        self.0 *= 2;
    }

    fn draw(&self, screen: &mut Surface<Rgb565>) {
        for (index, pixel) in (0..).zip(screen.pixels_mut()) {
            *pixel = Rgb565(index % self.0);
        }
    }
}

#[test]
fn a_16_bit_gif_is_exact_to_256_colors_and_close_beyond() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("gradient.gif");
    let app = App::new("", (128, 128)).tick_rate(50).gif(&path, GifOptions::new());
    let mut run = app.headless(|_| Ok(Gradient(256))).unwrap();
    let few = look(&mut run, 1);
    run.step(3).unwrap();
    let many = look(&mut run, 1);
    run.finish().unwrap();

    let shown = watch(&path);
    assert!(shown[0] == few);
    let channels =
        |colors: &[u32]| colors.iter().flat_map(|color| color.to_be_bytes()).collect::<Vec<_>>();
    let errors = channels(&shown[7])
        .into_iter()
        .zip(channels(&many))
        .map(|(a, b)| usize::from(a.abs_diff(b)));
    let mean_error = errors.sum::<usize>() / (many.len() * 3);
    assert!(mean_error < 8, "{mean_error}");
}

/// A still, noisy background under a square that moves. From tick 40 the background scrolls.
struct Scene<P>(i32, fn(u8) -> P);

impl<P: Pixel> Game<P> for Scene<P> {
    fn update(&mut self, _: &mut Context) {
        self.0 += 1;
    }

    fn draw(&self, screen: &mut Surface<P>) {
        let scroll = (self.0 - 40).max(0);
        let noise = |x: i32, y: i32| ((x * x * 31 + y * y * 17 + x * y) % 199) as u8;
        screen.blit(&Surface::from_fn((48, 32), |x, y| self.1(noise(x + scroll, y))), (0, 0));
        for corner in [(self.0 % 3, 0), (42 - self.0 % 3, 28)] {
            screen.fill_rect(Rect::at(corner, (4, 4)), self.1(255));
        }
    }
}

fn check_scene<P: Pixel>(color: fn(u8) -> P, scale: usize) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("scene.gif");
    let options = GifOptions::new().scale(scale as i32);
    let app = App::new("", (48, 32)).tick_rate(50).gif(&path, options);
    let mut run = app.headless(|_| Ok(Scene(0, color))).unwrap();
    let mut expected = vec![look(&mut run, scale); 2];
    let mut lengths = Vec::new();
    for _ in 0..70 {
        run.step(1).unwrap();
        expected.extend(std::iter::repeat_n(look(&mut run, scale), 2));
        lengths.push(path.metadata().unwrap().len());
    }
    run.finish().unwrap();
    assert!(watch(&path) == expected);
    assert!(lengths[39] - lengths[0] < (lengths[69] - lengths[39]) / 2, "still parts are left out");
}

#[test]
fn still_and_scrolling_scenes_are_exact_in_both_depths() {
    check_scene(|index| index, 1);
    check_scene(|index| index, 3);
    check_scene(|index| Rgb565(u16::from(index) * 257), 2);
}

#[test]
fn memory_does_not_grow_with_the_length_of_the_run() {
    let folder = tempfile::tempdir().unwrap();
    let app = App::new("", (48, 32)).gif(folder.path().join("long.gif"), GifOptions::new());
    let mut run = app.headless(|_| Ok(Scene(40, |index| index))).unwrap();
    run.step(100).unwrap();
    let counts = allocation_counter::measure(|| run.step(400).unwrap());
    assert!(counts.bytes_max < 10_000, "{counts:?}");
}

#[test]
fn a_still_picture_may_outlast_the_longest_delay() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("slow.gif");
    let app = rover::app().tick_rate(1).gif(&path, GifOptions::new().every(300));
    rover::start(app).unwrap().step(1200).unwrap();
    let gif = Image::load(&path).unwrap();
    let seconds = (0..gif.frame_count()).map(|frame| gif.duration(frame).unwrap().as_secs());
    assert_eq!(seconds.collect::<Vec<_>>(), [600, 600, 300]);
    assert_eq!(gif.to_rgba(0), gif.to_rgba(2));
}
