//! Aseprite's slices: named areas of an image, with their nine-patch centers and pivots.

use super::Image;
use crate::value::error::Error;
use crate::value::geometry::{Point, Rect};

/// A named area of an [`Image`] in one frame, as drawn with Aseprite's slice tool. Games use them
/// for hitboxes, attachment points and the pieces of an atlas.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Slice<'a> {
    /// Its name, which other slices may share.
    pub name: &'a str,
    /// Its area in the image. It may reach outside.
    pub bounds: Rect,
    /// The part that stretches, if it is a nine-patch. It is measured from the top left of `bounds`.
    pub nine_patch: Option<Rect>,
    /// Its pivot, if it has one. It is measured from the top left of `bounds`.
    pub pivot: Option<Point>,
}

/// A slice through all the frames.
#[derive(Clone, PartialEq, Eq)]
pub(super) struct SliceTrack {
    pub(super) name: String,
    /// Sorted by frame. Each holds until the next.
    pub(super) keys: Vec<SliceKey>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct SliceKey {
    pub(super) frame: usize,
    /// Empty while the slice is hidden.
    pub(super) bounds: Rect,
    pub(super) center: Option<Rect>,
    pub(super) pivot: Option<Point>,
}

impl SliceTrack {
    fn at(&self, frame: usize) -> Option<Slice<'_>> {
        let started = self.keys.partition_point(|key| key.frame <= frame);
        let &SliceKey { bounds, center, pivot, .. } = self.keys[..started].last()?;
        (!bounds.is_empty()).then_some(Slice {
            name: &self.name,
            bounds,
            nine_patch: center,
            pivot,
        })
    }

    /// The frames in which the pivot moves, each with its place in the image.
    fn pivots(&self) -> impl Iterator<Item = (usize, Point)> {
        self.keys
            .iter()
            .filter(|key| !key.bounds.is_empty())
            .filter_map(|key| Some((key.frame, key.bounds.translated(key.pivot?).top_left())))
    }
}

impl Image {
    /// The slices that show in `frame`, in the file's order. Only Aseprite files have any.
    pub fn slices(&self, frame: usize) -> impl Iterator<Item = Slice<'_>> {
        let tracks = if frame < self.frame_count() { &self.content().slices[..] } else { &[] };
        tracks.iter().filter_map(move |track| track.at(frame))
    }

    /// The first slice called `name` that shows in `frame`.
    ///
    /// ```no_run
    /// use t3d_core::{Image, Sprite};
    ///
    /// let atlas = Image::load("items.aseprite")?;
    /// let sword = Sprite::from(&atlas).cut(atlas.slice("sword", 0)?.bounds)?;
    /// # Ok::<(), t3d_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is none. The message lists those that there are.
    pub fn slice(&self, name: &str, frame: usize) -> Result<Slice<'_>, Error> {
        self.slices(frame).find(|slice| slice.name == name).ok_or_else(|| {
            let names: Vec<_> = self.slices(frame).map(|slice| slice.name).collect();
            self.named(Error::invalid(format!(
                "frame {frame} has no slice {name:?}; it has {names:?}"
            )))
        })
    }

    /// The image with the pivot of the slice called `name` as each frame's
    /// [`origin`](crate::Sprite::origin). Its sprites, sheets and BOBs are then placed by that point.
    ///
    /// A frame in which the slice is hidden keeps the pivot of the frame before it. Frames before
    /// the slice first shows take its first pivot.
    ///
    /// ```no_run
    /// use t3d_core::{Bob, Image};
    ///
    /// let hero = Bob::from(&Image::load("hero.aseprite")?.with_origin_from("feet")?);
    /// # Ok::<(), t3d_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If no slice of that name has a pivot. The message lists those that have one.
    pub fn with_origin_from(&self, name: &str) -> Result<Self, Error> {
        let pivoted = self.content().slices.iter().filter(|track| track.pivots().next().is_some());
        let Some(track) = pivoted.clone().find(|track| track.name == name) else {
            let names: Vec<_> = pivoted.map(|track| &track.name).collect();
            let message = format!("no slice {name:?} has a pivot; those with one are {names:?}");
            return Err(self.named(Error::invalid(message)));
        };
        let pivots: Vec<_> = track.pivots().collect();
        let mut content = self.content().clone();
        for (number, frame) in content.frames.iter_mut().enumerate() {
            let started = pivots.partition_point(|&(first_frame, _)| first_frame <= number);
            frame.origin = Some(pivots[started.saturating_sub(1)].1);
        }
        Ok(Self::new(content, self.0.palette.clone()))
    }
}
