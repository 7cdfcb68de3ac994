//! The pictures that fill their cells, side by side in memory and ready turned, so that a whole
//! row of cells is drawn by one call.

use std::sync::Arc;

use super::layout::{Layout, TileKind};
use super::tile::Tile;
use crate::graphics::blit::BlitOptions;
use crate::graphics::kernel::{self, Cell, MAX_TILE_WIDTH, SLACK, TileRow, tile_stride};
use crate::graphics::pixel::Pixel;
use crate::graphics::sprite::Sprite;
use crate::graphics::surface::Surface;
use crate::value::geometry::{Area, WidePoint};

/// Past this, turned copies are left out; and if that is not enough, all are.
const MAX_BYTES: usize = 16 << 20;

/// The most cells that [`Atlas::draw`] takes.
pub(super) const MAX_RUN: usize = 128;

/// What [`Atlas::draw`] keeps between calls, which saves clearing it for each.
pub(super) struct Workspace<P> {
    cells: [Cell<P>; MAX_RUN],
    /// Animated tiles that have been seen, and the tile that each shows now.
    frames: [(usize, usize); 16],
}

impl<P: Pixel> Workspace<P> {
    pub(super) fn new() -> Self {
        Self { cells: [Cell { start: 0, key: None }; _], frames: [(usize::MAX, 0); _] }
    }
}

#[derive(Clone)]
pub(crate) struct Atlas<P> {
    /// Every picture as it is, then every picture turned the next way, and so on.
    pixels: Arc<[P]>,
    /// The pixels from one turn of a picture to the next.
    turn_stride: u32,
    /// Bit `n` is set if the pictures are here as turned by [`Tile::turn`] `n`.
    turns: u8,
    /// By tile index.
    slots: Arc<[Slot<P>]>,
    tile_size: (i32, i32),
}

#[derive(Clone, Copy)]
struct Slot<P> {
    cell: Cell<P>,
    kind: SlotKind,
    is_animated: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum SlotKind {
    Present,
    /// There is no such picture.
    Missing,
    /// It has another size, an offset or alpha, and must be blitted by itself.
    Misfit,
}

/// `None` if the cells or the pictures are too large, or no picture fills its cell.
pub(crate) fn build_atlas<P: Pixel>(
    sprites: &[Option<Sprite<P>>],
    layout: &Layout,
) -> Option<Atlas<P>> {
    let tile_size @ (width, height) = layout.grid.tile_size;
    let stride = tile_stride(width as usize);
    let (area, mut fitting) = (stride * height as usize, Vec::new());
    let slot = |(sprite, kind): (&'_ Option<Sprite<P>>, &TileKind)| {
        let mut slot = Slot {
            cell: Cell { start: Cell::<P>::EMPTY, key: None },
            kind: SlotKind::Misfit,
            is_animated: !kind.animation.is_empty(),
        };
        match sprite {
            _ if kind.offset != (0, 0).into() => {}
            None => slot.kind = SlotKind::Missing,
            Some(sprite) if sprite.size() == tile_size && sprite.alpha().is_none() => {
                slot.cell = Cell { start: (fitting.len() * area) as u32, key: sprite.used_key() };
                slot.kind = SlotKind::Present;
                fitting.push(sprite.clone());
            }
            Some(_) => {}
        }
        slot
    };
    let slots = sprites.iter().zip(&*layout.kinds).map(slot).collect();

    let turn_stride = fitting.len().checked_mul(area)?;
    let fits = |copies: &usize| turn_stride <= MAX_BYTES / size_of::<P>() / copies;
    let copies = [if width == height { 8 } else { 4 }, 1].into_iter().find(fits)?;
    if fitting.is_empty() || width as usize > MAX_TILE_WIDTH {
        return None;
    }
    let mut pixels = Vec::with_capacity(copies * turn_stride + SLACK);
    let mut turned = Surface::filled((stride as i32, height), P::default());
    for turn in 0..copies {
        let options = BlitOptions::default()
            .flip_y(turn & 1 != 0)
            .flip_x(turn & 2 != 0)
            .transpose(turn & 4 != 0);
        for sprite in &fitting {
            turned.blit_with(sprite.surface(), (0, 0), options);
            pixels.extend_from_slice(turned.pixels());
        }
    }
    pixels.extend([P::default(); SLACK]);
    let turns = u8::MAX >> (8 - copies);
    Some(Atlas { pixels: pixels.into(), turn_stride: turn_stride as u32, turns, slots, tile_size })
}

impl<P: Pixel> Atlas<P> {
    pub(super) fn mark_animated(&mut self, index: usize) {
        if let Some(slot) = Arc::make_mut(&mut self.slots).get_mut(index) {
            slot.is_animated = true;
        }
    }

    /// Draws up to [`MAX_RUN`] cells in a row, the first with its top left at `at` on the surface.
    /// `frame_of` gives the tile that an animated one shows now.
    ///
    /// If one of them is not in the atlas, it draws nothing and gives false.
    #[inline]
    pub(super) fn draw(
        &self,
        screen: &mut Surface<P>,
        tiles: &[Option<Tile>],
        at: WidePoint,
        workspace: &mut Workspace<P>,
        frame_of: impl Fn(usize) -> usize,
    ) -> bool {
        let Workspace { cells, frames } = workspace;
        let mut is_opaque = true;
        for (cell, tile) in cells.iter_mut().zip(tiles) {
            *cell = Cell { start: Cell::<P>::EMPTY, key: None };
            let Some((tile, mut slot)) =
                tile.and_then(|tile| Some((tile, self.slots.get(tile.index())?)))
            else {
                is_opaque = false;
                continue;
            };
            if slot.is_animated && slot.kind == SlotKind::Present {
                let seen = &mut frames[tile.index() % frames.len()];
                if seen.0 != tile.index() {
                    *seen = (tile.index(), frame_of(tile.index()));
                }
                let Some(frame) = self.slots.get(seen.1) else { return false };
                slot = frame;
            } else if slot.is_animated {
                return false;
            }
            match slot.kind {
                SlotKind::Present if self.turns >> tile.turn() & 1 == 1 => {
                    *cell = Cell {
                        start: slot.cell.start + tile.turn() * self.turn_stride,
                        ..slot.cell
                    };
                    is_opaque &= cell.key.is_none();
                }
                SlotKind::Missing => is_opaque = false,
                _ => return false,
            }
        }

        let (width, height) = self.tile_size;
        let bounds = Area::new(at, (width * tiles.len() as i32, height));
        if let Some(area) = bounds.intersection(screen.clip_area()) {
            let (left, right, width) =
                ((area.left - at.x) as u32, (area.right - at.x) as u32, width as u32);
            let row = TileRow {
                pictures: &self.pixels,
                tile_width: width as usize,
                cells: &cells[(left / width) as usize..right.div_ceil(width) as usize],
                is_opaque,
                skip: ((left % width) as usize, (area.top - at.y) as usize),
            };
            kernel::tiles(kernel::level(), screen.target(area), &row);
        }
        true
    }
}
