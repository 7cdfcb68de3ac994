//! Writes Aseprite files a chunk at a time.

use super::{FOUR_COLORS, dwords, words, zlib};

pub(crate) const VISIBLE: u16 = 1;
pub(crate) const BACKGROUND: u16 = 8;
pub(crate) const REFERENCE: u16 = 64;

pub(crate) const IMAGE_LAYER: u16 = 0;
pub(crate) const GROUP: u16 = 1;
pub(crate) const TILE_LAYER: u16 = 2;

/// Each frame is its duration in milliseconds and its chunks. The transparent index is 0.
pub(crate) fn file(size: (u16, u16), bits: u16, frames: &[(u16, Vec<Vec<u8>>)]) -> Vec<u8> {
    let mut body = words(&[0xA5E0, frames.len() as u16, size.0, size.1, bits, 1]);
    body.resize(124, 0);
    for (milliseconds, chunks) in frames {
        let header = words(&[0xF1FA, chunks.len() as u16, *milliseconds, 0, 0, 0]);
        body.extend(with_length(&[header, chunks.concat()].concat()));
    }
    with_length(&body)
}

/// The same file with the flag that gives groups their own opacity and blend mode.
pub(crate) fn composing_groups(mut file: Vec<u8>) -> Vec<u8> {
    file[14] |= 2;
    file
}

fn with_length(body: &[u8]) -> Vec<u8> {
    [&dwords(&[body.len() as u32 + 4]), body].concat()
}

pub(crate) fn chunk(kind: u16, parts: &[&[u8]]) -> Vec<u8> {
    with_length(&[words(&[kind]), parts.concat()].concat())
}

/// Sets entries from `first` on.
pub(crate) fn palette_change(first: u32, rgb: &[u8]) -> Vec<u8> {
    let entries: Vec<u8> = rgb.chunks(3).flat_map(|c| [0, 0, c[0], c[1], c[2], 255]).collect();
    let last = first + rgb.len() as u32 / 3 - 1;
    chunk(0x2019, &[&dwords(&[last + 1, first, last, 0, 0]), &entries])
}

pub(crate) fn palette() -> Vec<u8> {
    palette_change(0, &FOUR_COLORS)
}

pub(crate) fn layer(flags: u16, kind: u16, depth: u16) -> Vec<u8> {
    blended_layer(flags, kind, depth, 0, 255)
}

pub(crate) fn blended_layer(flags: u16, kind: u16, depth: u16, mode: u16, opacity: u16) -> Vec<u8> {
    // An empty name, then tileset 0.
    chunk(0x2004, &[&words(&[flags, kind, depth, 0, 0, mode, opacity, 0, 0, 0, 0])])
}

/// Where a cel goes, and how.
#[derive(Clone, Copy)]
pub(crate) struct Cel {
    pub(crate) layer: u16,
    pub(crate) x: i16,
    pub(crate) opacity: u8,
    pub(crate) z: i16,
}

impl Cel {
    pub(crate) fn on(layer: u16) -> Self {
        Self { layer, x: 0, opacity: 255, z: 0 }
    }

    pub(crate) fn pixels(self, size: (u16, u16), pixels: &[u8]) -> Vec<u8> {
        self.holding(2, &[words(&[size.0, size.1]), zlib(pixels)])
    }

    /// With a zlib stream that is already made.
    pub(crate) fn stream(self, size: (u16, u16), stream: &[u8]) -> Vec<u8> {
        self.holding(2, &[words(&[size.0, size.1]), stream.to_vec()])
    }

    pub(crate) fn link(self, frame: u16) -> Vec<u8> {
        self.holding(1, &[words(&[frame])])
    }

    /// One row of tiles. The top three bits of each are x flip, y flip and transpose.
    pub(crate) fn tiles(self, tiles: &[u32]) -> Vec<u8> {
        let masks = dwords(&[0x1FFF_FFFF, 1 << 31, 1 << 30, 1 << 29]);
        self.holding(
            3,
            &[words(&[tiles.len() as u16, 1, 32]), masks, vec![0; 10], zlib(&dwords(tiles))],
        )
    }

    fn holding(self, kind: u16, content: &[Vec<u8>]) -> Vec<u8> {
        let (place, kind) = (words(&[self.layer, self.x as u16, 0]), words(&[kind, self.z as u16]));
        chunk(0x2005, &[&place, &[self.opacity], &kind, &[0; 5], &content.concat()])
    }
}

/// Indexed tiles of 2x2.
pub(crate) fn tileset(pixels: &[u8]) -> Vec<u8> {
    tileset_of(2, pixels)
}

/// Indexed square tiles.
pub(crate) fn tileset_of(side: u16, pixels: &[u8]) -> Vec<u8> {
    let count = pixels.len() as u32 / u32::from(side).pow(2);
    let (head, data) = (dwords(&[0, 2, count]), zlib(pixels));
    chunk(
        0x2023,
        &[&head, &words(&[side, side, 1]), &[0; 16], &dwords(&[data.len() as u32]), &data],
    )
}

/// Each tag is its name, first and last frames, direction and repeat count.
pub(crate) fn tags(tags: &[(&str, u16, u16, u8, u16)]) -> Vec<u8> {
    let mut body = words(&[tags.len() as u16, 0, 0, 0, 0]);
    for &(name, first, last, direction, repeat) in tags {
        body.extend(words(&[first, last]));
        body.push(direction);
        body.extend(words(&[repeat, 0, 0, 0, 0, 0, name.len() as u16]));
        body.extend(name.bytes());
    }
    chunk(0x2018, &[&body])
}

pub(crate) const NINE_PATCH: u32 = 1;
pub(crate) const PIVOT: u32 = 2;

/// Each key is its frame and bounds, then its center and pivot if `flags` call for them.
pub(crate) fn slice(name: &str, flags: u32, keys: &[&[i32]]) -> Vec<u8> {
    let numbers: Vec<u32> = keys.concat().into_iter().map(|number| number as u32).collect();
    let (head, length) = (dwords(&[keys.len() as u32, flags, 0]), words(&[name.len() as u16]));
    chunk(0x2022, &[&head, &length, name.as_bytes(), &dwords(&numbers)])
}
