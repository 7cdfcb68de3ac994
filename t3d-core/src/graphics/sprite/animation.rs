use std::sync::Arc;

use super::Sheet;
use crate::graphics::pixel::Pixel;
use crate::value::error::Error;

/// A list of a [`Sheet`]'s frames for a [`Bob`](crate::Bob) to step through. Cheap to clone.
///
/// It repeats unless made [`one_shot`](Self::one_shot).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[doc(alias = "Load_Animation_BOB")]
pub struct Animation {
    entries: Arc<[Entry]>,
    one_shot: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Entry {
    pub frame: usize,
    /// How long it shows, if not for the BOB's own `ticks_per_frame`.
    pub ticks: Option<u32>,
}

impl Animation {
    /// These frames of `sheet`, each shown for the BOB's `ticks_per_frame`.
    ///
    /// # Errors
    /// If there are no frames, or the sheet lacks one.
    pub fn new<P: Pixel>(
        sheet: &Sheet<P>,
        frames: impl IntoIterator<Item = usize>,
    ) -> Result<Self, Error> {
        Self::checked(
            sheet.frames().len(),
            &mut frames.into_iter().map(|frame| Entry { frame, ticks: None }),
        )
    }

    /// Frames of `sheet`, each paired with the ticks that it shows for; 0 acts as 1.
    ///
    /// # Errors
    /// If there are no frames, or the sheet lacks one.
    pub fn timed<P: Pixel>(
        sheet: &Sheet<P>,
        frames: impl IntoIterator<Item = (usize, u32)>,
    ) -> Result<Self, Error> {
        Self::checked(
            sheet.frames().len(),
            &mut frames.into_iter().map(|(frame, ticks)| Entry { frame, ticks: Some(ticks) }),
        )
    }

    /// Makes it stop on its last frame instead of starting again.
    #[must_use]
    pub fn one_shot(self) -> Self {
        Self { one_shot: true, ..self }
    }

    /// Whether it stops on its last frame.
    pub fn is_one_shot(&self) -> bool {
        self.one_shot
    }

    /// Each frame's number, with its ticks if it has its own.
    pub fn frames(&self) -> impl ExactSizeIterator<Item = (usize, Option<u32>)> {
        self.entries.iter().map(|entry| (entry.frame, entry.ticks))
    }

    pub(super) fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The same timing over other frames, of a sheet that has `frame_count`.
    pub(super) fn renumbered(
        &self,
        frame_count: usize,
        renumber: impl Fn(usize) -> usize,
    ) -> Result<Self, Error> {
        let mut entries =
            self.entries.iter().map(|&entry| Entry { frame: renumber(entry.frame), ..entry });
        Ok(Self { one_shot: self.one_shot, ..Self::checked(frame_count, &mut entries)? })
    }

    fn checked(
        frame_count: usize,
        entries: &mut dyn Iterator<Item = Entry>,
    ) -> Result<Self, Error> {
        let check = |entry: Entry| match entry.frame {
            frame if frame < frame_count => Ok(entry),
            frame => Err(Error::invalid(format!(
                "the sheet has no frame {frame}; its last is {}",
                frame_count - 1
            ))),
        };
        let entries: Arc<[Entry]> = entries.map(check).collect::<Result<_, _>>()?;
        if entries.is_empty() {
            return Err(Error::invalid("an animation needs at least one frame"));
        }
        Ok(Self { entries, one_shot: false })
    }
}
