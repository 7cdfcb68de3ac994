use std::path::Path;

use t3d_core::prelude::*;
use t3d_core::{ErrorKind, Pixel};

use crate::rover;

/// What a viewer shows during each hundredth of a second, as `0xRRGGBB`.
fn watch(path: &Path) -> Vec<Vec<u32>> {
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

fn look<G: Game<P>, P: Pixel>(run: &mut Headless<G, P>, scale: usize) -> Vec<u32> {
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
