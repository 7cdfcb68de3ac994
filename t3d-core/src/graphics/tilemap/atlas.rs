//! The pictures that fill their cells, side by side in memory and ready turned, so that a whole
//! row of cells is drawn by one call.

use std::sync::Arc;

use super::layout::Layout;
use super::tile::Tile;
use crate::graphics::blit::BlitOptions;
use crate::graphics::kernel::{
    self, Cell, EMPTY_CELL, KEYED_CELL, LineBuffer, MAX_ROW_CELLS, MAX_ROW_PIXELS, MAX_TILE_WIDTH,
    PICTURE_SLACK, TileRow, tile_stride,
};
use crate::graphics::pixel::Pixel;
use crate::graphics::sprite::Sprite;
use crate::graphics::surface::Surface;
use crate::value::geometry::{Area, Point, WidePoint};

/// Past this, turned copies are left out; and if that is not enough, there is no atlas.
const MAX_BYTES: usize = 16 << 20;

/// The flag of a picture that has another size, an offset or alpha, and is not in the atlas.
const MISFIT: u8 = 4;
const ANIMATED: u8 = 8;

/// What [`Atlas::draw`] keeps between calls, which saves clearing it for each.
pub(super) struct Workspace<P> {
    cells: [Cell<P>; MAX_ROW_CELLS],
    /// Animated tiles that have been seen, and the tile that each shows now.
    frames: [(usize, usize); 16],
    lines: LineBuffer<P>,
}

impl<P: Pixel> Workspace<P> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        Self { cells: [Cell::default(); _], frames: [(usize::MAX, 0); _], lines: LineBuffer::new() }
    }
}

#[derive(Clone)]
pub(crate) struct Atlas<P> {
    /// Every picture as it is, then every picture turned the next way, and so on.
    pixels: Arc<[P]>,
    /// The pixels from one turn of a picture to the next.
    turn_stride: u32,
    /// The flags of [`Tile::index_and_turn`] that the pictures are here for.
    turns: u32,
    /// By tile index, and then one that is empty.
    cells: Arc<[Cell<P>]>,
    tile_size: (i32, i32),
}

/// `None` if the cells or the pictures are too large, or no picture fills its cell.
pub(crate) fn build_atlas<P: Pixel>(
    sprites: &[Option<Sprite<P>>],
    layout: &Layout,
) -> Option<Atlas<P>> {
    let tile_size @ (width, height) = layout.grid.tile_size;
    if width as usize > MAX_TILE_WIDTH {
        return None;
    }
    let stride = tile_stride(width as usize);
    let area = stride * height as usize;
    let flagged = |flags| Cell { flags, ..Cell::default() };
    let (mut cells, mut fitting) = (Vec::with_capacity(sprites.len() + 1), Vec::new());
    for (sprite, kind) in sprites.iter().zip(&*layout.kinds) {
        let mut cell = match sprite {
            None if kind.animation.is_empty() => flagged(EMPTY_CELL),
            Some(sprite)
                if sprite.size() == tile_size
                    && sprite.alpha().is_none()
                    && kind.offset == Point::ZERO =>
            {
                let (start, key) = (fitting.len().checked_mul(area)? as u32, sprite.used_key());
                fitting.push(sprite.surface());
                Cell {
                    start,
                    key: key.unwrap_or_default(),
                    flags: if key.is_some() { KEYED_CELL } else { 0 },
                }
            }
            _ => flagged(MISFIT),
        };
        if !kind.animation.is_empty() {
            cell.flags |= ANIMATED;
        }
        cells.push(cell);
    }
    cells.push(flagged(EMPTY_CELL));

    let turn_stride = fitting.len().checked_mul(area).filter(|&pixels| pixels > 0)?;
    let fits = |turns: &usize| turn_stride <= MAX_BYTES / size_of::<P>() / turns;
    let turns = [8, 1].into_iter().find(fits)?;
    let mut pixels = Vec::with_capacity(turns * turn_stride + PICTURE_SLACK);
    let mut turned = Surface::filled((stride as i32, height), P::default());
    for turn in 0..turns {
        let options = BlitOptions::default()
            .transpose(turn & 1 != 0)
            .flip_y(turn & 2 != 0)
            .flip_x(turn & 4 != 0);
        for picture in &fitting {
            turned.blit_with(picture, (0, 0), options);
            pixels.extend_from_slice(turned.pixels());
        }
    }
    pixels.extend([P::default(); PICTURE_SLACK]);
    // Only a square still fills its cell when transposed.
    let turns = (turns as u32 - 1) & !u32::from(width != height);
    Some(Atlas {
        pixels: pixels.into(),
        turn_stride: turn_stride as u32,
        turns,
        cells: cells.into(),
        tile_size,
    })
}

impl<P: Pixel> Atlas<P> {
    /// `index` must be one of the map's tiles.
    pub(super) fn mark_animated(&mut self, index: usize) {
        let flags = &mut Arc::make_mut(&mut self.cells)[index].flags;
        // An animated tile with no picture of its own may have an offset.
        *flags |= if *flags & EMPTY_CELL == 0 { ANIMATED } else { MISFIT };
    }

    /// The most cells that [`draw`](Self::draw) takes.
    pub(super) fn longest_run(&self) -> usize {
        MAX_ROW_CELLS.min(MAX_ROW_PIXELS / self.tile_size.0 as usize)
    }

    /// Draws cells in a row, the first with its top left at `at` on the
    /// surface. `frame_of` gives the tile that an animated one shows now.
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
        let Workspace { cells, frames, lines } = workspace;
        let (known, turn_stride) = (&*self.cells, self.turn_stride);
        let Some(empty) = known.len().checked_sub(1) else { return false };
        let cell_of = |index: usize, turn: u32| {
            let cell = known[index.min(empty)];
            Cell { start: cell.start + turn * turn_stride, ..cell }
        };
        // This loop is most of the time that small tiles take, so it has no branches.
        let (mut flags, mut turns) = (0, 0);
        for (cell, &tile) in cells.iter_mut().zip(tiles) {
            let (index, turn) = Tile::index_and_turn(tile);
            *cell = cell_of(index, turn);
            (flags, turns) = (flags | cell.flags, turns | turn);
        }
        if flags & (ANIMATED | MISFIT) == ANIMATED {
            for (cell, &tile) in
                cells.iter_mut().zip(tiles).filter(|(cell, _)| cell.flags & ANIMATED != 0)
            {
                let (index, turn) = Tile::index_and_turn(tile);
                let seen = &mut frames[index % frames.len()];
                if seen.0 != index {
                    *seen = (index, frame_of(index));
                }
                *cell = cell_of(seen.1, turn);
                flags |= cell.flags;
            }
        }
        if flags & MISFIT != 0 || turns & !self.turns != 0 {
            return false;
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
                is_opaque: flags & (EMPTY_CELL | KEYED_CELL) == 0,
                skip: ((left % width) as usize, (area.top - at.y) as usize),
            };
            kernel::tiles(kernel::level(), screen.target(area), &row, lines);
        }
        true
    }
}
