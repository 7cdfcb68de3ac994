//! The parts of an Aseprite file that make its picture, parsed by `aseprite-loader`.
//!
//! That crate's whole-file parser panics on some damaged files and refuses RGBA sprites whose
//! palette passes 256 colors. So the chunks are walked here, and it gets only those we use.

use std::collections::HashMap;

use aseprite_loader::binary::chunk::{Chunk, parse_chunk};
use aseprite_loader::binary::chunks::cel::{CelChunk, CelContent};
use aseprite_loader::binary::chunks::layer::LayerChunk;
use aseprite_loader::binary::chunks::old_palette::OldPaletteChunk;
use aseprite_loader::binary::chunks::palette::parse_palette_entry;
use aseprite_loader::binary::chunks::slice::{SliceChunk, parse_slice_chunk};
use aseprite_loader::binary::chunks::tags::Tag;
use aseprite_loader::binary::chunks::tileset::TilesetChunk;
use aseprite_loader::binary::color_depth::ColorDepth;
use aseprite_loader::binary::header::{Header, parse_header};

use super::damaged;
use crate::formats::image::content::entry;
use crate::formats::image::decode::{truncated, u16_at, u32_at};
use crate::value::error::Error;

const HEADER_LENGTH: usize = 128;
const FRAME_HEADER_LENGTH: usize = 16;
const CHUNK_HEADER_LENGTH: usize = 6;
const FRAME_MAGIC: u16 = 0xF1FA;

const OLD_PALETTE: u16 = 0x0004;
const SIX_BIT_PALETTE: u16 = 0x0011;
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const TAGS: u16 = 0x2018;
const PALETTE: u16 = 0x2019;
const SLICE: u16 = 0x2022;
const TILESET: u16 = 0x2023;

pub(super) struct Document<'a> {
    pub(super) header: Header,
    pub(super) layers: Vec<LayerChunk<'a>>,
    pub(super) frames: Vec<DocumentFrame<'a>>,
    pub(super) tags: Vec<Tag<'a>>,
    pub(super) slices: Vec<SliceChunk<'a>>,
    pub(super) tilesets: HashMap<u32, TilesetChunk<'a>>,
}

/// A cel's frame, and its place among that frame's cels.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct CelId {
    pub(super) frame: usize,
    pub(super) place: usize,
}

pub(super) struct DocumentFrame<'a> {
    pub(super) milliseconds: u16,
    /// Sorted by layer.
    pub(super) cels: Vec<CelChunk<'a>>,
    /// The palette from this frame on, if it changes here. Indexed sprites only.
    pub(super) colors: Option<Vec<[u8; 4]>>,
}

impl<'a> Document<'a> {
    pub(super) fn read(bytes: &'a [u8]) -> Result<Self, Error> {
        let mut rest = bytes.get(HEADER_LENGTH..).ok_or_else(|| truncated("Aseprite"))?;
        let (_, header) = parse_header(bytes).map_err(|_| damaged("its header is not valid"))?;
        let mut document = Self {
            header,
            layers: Vec::new(),
            frames: Vec::new(),
            tags: Vec::new(),
            slices: Vec::new(),
            tilesets: HashMap::new(),
        };
        let mut colors = Vec::new();
        for _ in 0..document.header.frames {
            let frame =
                block(&mut rest, FRAME_HEADER_LENGTH).ok_or_else(|| truncated("Aseprite"))?;
            document.read_frame(frame, &mut colors).ok_or_else(|| {
                damaged(format!("frame {} is not valid", document.frames.len() + 1))
            })?;
        }
        Ok(document)
    }

    pub(super) fn cel(&self, id: CelId) -> &CelChunk<'a> {
        &self.frames[id.frame].cels[id.place]
    }

    pub(super) fn cel_ids(&self) -> impl Iterator<Item = CelId> {
        let frames = self.frames.iter().enumerate();
        frames.flat_map(|(frame, stored)| {
            (0..stored.cels.len()).map(move |place| CelId { frame, place })
        })
    }

    /// The cel that holds this one's pixels: itself, or the one that it links to, if that exists.
    pub(super) fn source_of(&self, id: CelId) -> Option<CelId> {
        let cel = self.cel(id);
        let CelContent::LinkedCel { frame_position } = cel.content else { return Some(id) };
        let frame = usize::from(frame_position);
        let cels = &self.frames.get(frame)?.cels;
        let place = cels.binary_search_by_key(&cel.layer_index, |other| other.layer_index).ok()?;
        Some(CelId { frame, place })
    }

    fn read_frame(&mut self, bytes: &'a [u8], colors: &mut Vec<[u8; 4]>) -> Option<()> {
        if u16_at(bytes, 4)? != FRAME_MAGIC {
            return None;
        }
        let chunk_count = match u32_at(bytes, 12)? {
            0 => u16_at(bytes, 6)?.into(),
            count => count,
        };
        let indexed = self.header.color_depth == ColorDepth::Indexed;
        let mut rest = &bytes[FRAME_HEADER_LENGTH..];
        let mut cels = Vec::new();
        let (mut new_palette, mut old_palette) = (false, false);
        for _ in 0..chunk_count {
            let chunk = block(&mut rest, CHUNK_HEADER_LENGTH)?;
            match u16_at(chunk, 4)? {
                PALETTE if indexed => {
                    apply_palette(&chunk[CHUNK_HEADER_LENGTH..], colors)?;
                    new_palette = true;
                    continue;
                }
                OLD_PALETTE | SIX_BIT_PALETTE if indexed && !new_palette => old_palette = true,
                SLICE => {
                    match parse_slice_chunk(&chunk[CHUNK_HEADER_LENGTH..]) {
                        Ok((_, slice)) => self.slices.push(slice),
                        Err(_) => log::warn!("a damaged slice of an Aseprite file is left out"),
                    }
                    continue;
                }
                LAYER | CEL | TAGS | TILESET => {}
                _ => continue,
            }
            match parse_chunk(chunk).ok()?.1 {
                Chunk::Palette0004(palette) => apply_old_palette(&palette, colors, |level| level)?,
                Chunk::Palette0011(palette) => {
                    apply_old_palette(&palette, colors, |level| level << 2 | level >> 4)?;
                }
                Chunk::Layer(layer) => self.layers.push(layer),
                Chunk::Cel(cel) => cels.push(cel),
                Chunk::Tags(chunk) => self.tags.extend(chunk.tags),
                Chunk::Tileset(tileset) => {
                    self.tilesets.entry(tileset.id).or_insert(tileset);
                }
                _ => {}
            }
        }
        cels.sort_by_key(|cel| cel.layer_index);
        self.frames.push(DocumentFrame {
            milliseconds: u16_at(bytes, 8)?,
            cels,
            colors: (new_palette || old_palette).then(|| colors.clone()),
        });
        Some(())
    }
}

/// Splits off a frame or chunk, which starts with its own length.
fn block<'a>(rest: &mut &'a [u8], header_length: usize) -> Option<&'a [u8]> {
    let length = u32_at(rest, 0)? as usize;
    rest.split_off(..length).filter(|block| block.len() >= header_length)
}

fn apply_palette(data: &[u8], colors: &mut Vec<[u8; 4]>) -> Option<()> {
    let mut entries = data.get(20..)?;
    for index in u32_at(data, 4)?..=u32_at(data, 8)?.min(255) {
        let (rest, stored) = parse_palette_entry(entries).ok()?;
        let color = stored.color;
        *entry(colors, index as u8) = [color.red, color.green, color.blue, color.alpha];
        entries = rest;
    }
    Some(())
}

fn apply_old_palette(
    palette: &OldPaletteChunk,
    colors: &mut Vec<[u8; 4]>,
    scale: fn(u8) -> u8,
) -> Option<()> {
    let mut index = 0;
    for packet in &palette.packets {
        index += usize::from(packet.entries_to_skip);
        for color in &packet.colors {
            let [r, g, b] = [color.red, color.green, color.blue].map(scale);
            *entry(colors, u8::try_from(index).ok()?) = [r, g, b, 255];
            index += 1;
        }
    }
    Some(())
}
