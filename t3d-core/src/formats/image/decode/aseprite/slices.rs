//! Reads slices, with the frames in which each changes.

use aseprite_loader::binary::chunks::slice::SliceChunk;

use crate::formats::image::slice::{SliceKey, SliceTrack};
use crate::value::geometry::{Point, Rect};

pub(super) fn convert(chunk: &SliceChunk<'_>) -> SliceTrack {
    let rect = |x, y, width: u32, height: u32| {
        let side = |length| i32::try_from(length).unwrap_or(i32::MAX);
        Rect::new(x, y, side(width), side(height))
    };
    let keys = chunk.slice_keys.iter().map(|key| {
        let center = key.nine_patch.map(|area| rect(area.x, area.y, area.width, area.height));
        SliceKey {
            frame: key.frame_number as usize,
            bounds: rect(key.x, key.y, key.width, key.height),
            // The flag is the whole slice's, so a key with no center stores an empty one.
            center: center.filter(|center| !center.is_empty()),
            pivot: key.pivot.map(|pivot| Point::new(pivot.x, pivot.y)),
        }
    });
    let mut keys: Vec<_> = keys.collect();
    keys.sort_by_key(|key| key.frame);
    SliceTrack { name: chunk.name.to_owned(), keys }
}
