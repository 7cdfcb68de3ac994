//! Screenshots, and a GIF of the last few seconds.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};

use crate::app::gif::{GifOptions, GifRecorder};
use crate::app::session::Session;
use crate::app::stage::{Picture, Stage};
use crate::graphics::palette::Palette;
use crate::graphics::surface::Surface;
use crate::value::color::Rgb565;
use crate::value::error::{Error, ErrorKind};

pub(super) const SECONDS: u64 = 10;
const FRAMES_A_SECOND: u64 = 30;
/// A large screen gets fewer frames a second, so as to stay within this.
const MAX_BYTES: u64 = 128 << 20;

enum Pixels {
    Indexed(Surface),
    HighColor(Surface<Rgb565>),
}

struct Frame {
    tick: u64,
    pixels: Pixels,
    palette: Palette,
}

pub(super) struct Captures {
    folder: PathBuf,
    frames: VecDeque<Frame>,
    /// The ticks from one frame to the next, once the screen's depth is known.
    period: Option<u64>,
}

impl Captures {
    pub(super) fn new(session: &Session) -> Self {
        let parent = session.options.data_dir.as_deref().unwrap_or(Path::new(""));
        Self { folder: parent.join("captures"), frames: VecDeque::new(), period: None }
    }

    /// Keeps the picture of the tick that has just run, if one is due.
    pub(super) fn add(&mut self, session: &Session, stage: &mut dyn Stage) {
        let cx = &session.cx;
        let span = SECONDS * u64::from(cx.tick_rate);
        let period = *self.period.get_or_insert_with(|| {
            let depth = if matches!(stage.screen().picture(), Picture::Indexed(_)) { 1 } else { 2 };
            let affordable = MAX_BYTES / (cx.size.0 as u64 * cx.size.1 as u64 * depth);
            span.div_ceil(affordable.clamp(1, SECONDS * FRAMES_A_SECOND))
        });
        if !cx.tick.is_multiple_of(period) {
            return;
        }
        let is_full = self.frames.len() as u64 >= span.div_ceil(period);
        let oldest = if is_full { self.frames.pop_front() } else { None };
        let pixels = match (stage.draw(&cx.palette), oldest.map(|frame| frame.pixels)) {
            (Picture::Indexed(screen), Some(Pixels::Indexed(mut kept))) => {
                kept.pixels_mut().copy_from_slice(screen.pixels());
                Pixels::Indexed(kept)
            }
            (Picture::HighColor(screen), Some(Pixels::HighColor(mut kept))) => {
                kept.pixels_mut().copy_from_slice(screen.pixels());
                Pixels::HighColor(kept)
            }
            (Picture::Indexed(screen), _) => Pixels::Indexed(screen.clone()),
            (Picture::HighColor(screen), _) => Pixels::HighColor(screen.clone()),
        };
        self.frames.push_back(Frame { tick: cx.tick, pixels, palette: cx.palette.clone() });
    }

    pub(super) fn forget_after(&mut self, tick: u64) {
        self.frames.retain(|frame| frame.tick <= tick);
    }

    /// Returns what to tell the developer, as does the next.
    pub(super) fn save_screenshot(&self, session: &Session, stage: &mut dyn Stage) -> String {
        let palette = &session.cx.palette;
        self.save("screenshot", "png", |path| stage.draw(palette).save_png(path, palette))
    }

    pub(super) fn save_gif(&self, session: &Session) -> String {
        self.save("clip", "gif", |path| {
            let options = GifOptions::new().every(self.period.unwrap_or(1) as u32);
            let mut gif =
                GifRecorder::new(path.to_owned(), options, session.cx.size, session.cx.tick_rate)?;
            for Frame { pixels, palette, .. } in &self.frames {
                match pixels {
                    Pixels::Indexed(screen) => gif.add(Picture::Indexed(screen), palette),
                    Pixels::HighColor(screen) => gif.add(Picture::HighColor(screen), palette),
                }
                gif.flush();
            }
            gif.finish()
        })
    }

    fn save(
        &self,
        kind: &str,
        extension: &str,
        write: impl FnOnce(&Path) -> Result<(), Error>,
    ) -> String {
        let mut paths =
            (1..).map(|number| self.folder.join(format!("{kind}-{number}.{extension}")));
        let path = paths.find(|path| !path.exists()).expect("the numbers do not end");
        let has_folder = std::fs::create_dir_all(&self.folder)
            .map_err(|cause| Error::caused_by(ErrorKind::Io, cause).in_file(&self.folder));
        match has_folder.and_then(|()| write(&path)) {
            Ok(()) => format!("Saved {}", path.display()),
            Err(error) => {
                log::error!("cannot save a {kind}: {error}");
                error.to_string()
            }
        }
    }
}
