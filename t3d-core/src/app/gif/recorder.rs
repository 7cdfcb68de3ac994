//! Chooses a GIF's frames and their delays, and keeps it within its limit.

use std::path::PathBuf;

use gif::{Encoder, EncodingError, Frame, Repeat};

use super::file::GifFile;
use super::frame::FrameEncoder;
use super::options::GifOptions;
use crate::app::stage::Picture;
use crate::graphics::palette::Palette;
use crate::value::error::{Error, ErrorKind};

const LARGEST_FILE: u64 = 256 << 20;
const LARGEST_SIDE: i32 = 8192;
/// Viewers slow down any GIF that is faster.
const FASTEST_FRAME_RATE: u32 = 50;

/// Writes a GIF as the game runs. A failure stops the GIF but not the game, and is returned at the end.
pub(in crate::app) struct GifRecorder {
    options: GifOptions,
    tick_rate: u32,
    frames: FrameEncoder,
    container: Container,
    file: GifFile,
    size_limit: u64,
    /// The pictures taken so far. One that repeats the last lengthens that frame's delay.
    taken: u64,
    last_delay: Option<u16>,
    outcome: Result<(), Error>,
}

impl GifRecorder {
    pub(in crate::app) fn new(
        path: PathBuf,
        mut options: GifOptions,
        screen: (i32, i32),
        tick_rate: u32,
    ) -> Result<Self, Error> {
        let (scale, largest) = (options.scale, LARGEST_SIDE / screen.0.max(screen.1));
        if !(1..=largest).contains(&scale) {
            let message = format!("the GIF's scale is {scale}, but must be from 1 to {largest}");
            return Err(Error::invalid(message).in_file(path));
        }
        options.every = options.every.max(tick_rate.div_ceil(FASTEST_FRAME_RATE));
        Ok(Self {
            options,
            tick_rate,
            frames: FrameEncoder::new((screen.0 as usize, screen.1 as usize), scale as usize),
            container: Container::default(),
            file: GifFile::new(path),
            size_limit: LARGEST_FILE,
            taken: 0,
            last_delay: None,
            outcome: Ok(()),
        })
    }

    /// Whether to take the picture after `tick` ticks. An important one is taken even between frames.
    pub(in crate::app) fn wants(&self, tick: u64, is_important: bool) -> bool {
        let GifOptions { first, end, every, .. } = self.options;
        self.outcome.is_ok()
            && (first..end).contains(&tick)
            && (is_important || (tick - first).is_multiple_of(every.into()))
    }

    /// Adds a picture, which reaches the file at the next [`flush`](Self::flush).
    pub(in crate::app) fn add(&mut self, picture: Picture<'_>, palette: &Palette) {
        let added = self.try_add(picture, palette);
        self.stop_on_error(added);
    }

    pub(in crate::app) fn flush(&mut self) {
        if self.outcome.is_ok() {
            let flushed = self.file.flush();
            self.stop_on_error(flushed);
        }
    }

    pub(in crate::app) fn finish(mut self) -> Result<(), Error> {
        if self.taken == 0 && self.outcome.is_ok() {
            let message = "the run had none of the ticks asked for, so the GIF has no frame";
            return Err(Error::invalid(message).in_file(self.file.path()));
        }
        let finished = self.file.finish();
        self.outcome.and(finished)
    }

    fn try_add(&mut self, picture: Picture<'_>, palette: &Palette) -> Result<(), Error> {
        // Delays are whole hundredths of a second, so each is cut from the running total.
        let [start, end] = [self.taken, self.taken + 1].map(|pictures| {
            pictures * u64::from(self.options.every) * 100 / u64::from(self.tick_rate)
        });
        let delay = u16::try_from(end - start).unwrap_or(u16::MAX);
        let lengthened = self.last_delay.and_then(|last| last.checked_add(delay));
        self.taken += 1;

        let Some(frame) = self.frames.encode(picture, palette, lengthened.is_some()) else {
            self.last_delay = lengthened;
            return self.file.set_last_delay(lengthened.unwrap_or(delay));
        };
        let (header, frame) = (self.container.wrap(Frame { delay, ..frame }))
            .map_err(|cause| Error::caused_by(ErrorKind::Io, cause).in_file(self.file.path()))?;
        if self.file.len() + (header.len() + frame.len()) as u64 > self.size_limit {
            let message = format!(
                "the GIF reached its limit of 256 MiB, so it holds only the first {} seconds",
                start / 100
            );
            return Err(Error::new(ErrorKind::TooLarge, message).in_file(self.file.path()));
        }
        self.file.push(header, frame);
        self.last_delay = Some(delay);
        Ok(())
    }

    fn stop_on_error(&mut self, result: Result<(), Error>) {
        if let Err(error) = result {
            log::error!("the GIF has stopped: {error}");
            self.outcome = Err(error);
        }
    }
}

/// Gives compressed frames the headers of the format.
#[derive(Default)]
struct Container {
    encoder: Option<Encoder<Vec<u8>>>,
    /// The first frame's, which later frames need not repeat.
    global_palette: Vec<u8>,
}

impl Container {
    /// The bytes of the file's header, which are none after the first frame, and those of `frame`.
    fn wrap(&mut self, mut frame: Frame<'_>) -> Result<(&[u8], &[u8]), EncodingError> {
        let encoder = match self.encoder.take() {
            Some(mut encoder) => {
                encoder.get_mut().clear();
                encoder
            }
            None => {
                // The first frame covers the whole picture.
                self.global_palette = frame.palette.clone().unwrap_or_default();
                let mut encoder =
                    Encoder::new(Vec::new(), frame.width, frame.height, &self.global_palette)?;
                encoder.set_repeat(Repeat::Infinite)?;
                encoder
            }
        };
        let encoder = self.encoder.insert(encoder);
        let header_length = encoder.get_ref().len();
        frame.palette.take_if(|own| *own == self.global_palette);
        encoder.write_lzw_pre_encoded_frame(&frame)?;
        Ok(encoder.get_ref().split_at(header_length))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::formats::image::Image;
    use crate::graphics::surface::Surface;
    use crate::value::rng::Rng;

    #[test]
    fn at_the_limit_the_frames_that_fit_are_a_whole_gif() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("full.gif");
        let mut recorder = GifRecorder::new(path.clone(), GifOptions::new(), (30, 30), 1).unwrap();
        recorder.size_limit = 8000;
        let (mut rng, mut tick) = (Rng::new(1), 0);
        while recorder.wants(tick, false) {
            let noise = Surface::from_fn((30, 30), |_, _| rng.range(0..=u8::MAX));
            recorder.add(Picture::Indexed(&noise), &Palette::default());
            recorder.flush();
            tick += 1;
        }
        let error = recorder.finish().unwrap_err();
        assert_eq!((error.kind(), error.path()), (ErrorKind::TooLarge, Some(&*path)));
        assert!(error.to_string().ends_with(&format!("first {} seconds", tick - 1)), "{error}");
        assert!((6700..=8000).contains(&path.metadata().unwrap().len()));
        assert_eq!(Image::load(&path).unwrap().frame_count() as u64, tick - 1);
    }
}
