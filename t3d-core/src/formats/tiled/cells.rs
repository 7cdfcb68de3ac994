//! Fills a tile layer from its data or its chunks.

use super::element::Element;
use super::encoding::{Encoding, Gids};
use super::gid::{Gid, Numbering};
use super::header::Header;
use super::limits::{MAX_CELLS, Quota, charge};
use super::tilesets::Catalog;
use crate::graphics::tilemap::{Tile, TileLayer};
use crate::value::error::Error;
use crate::value::geometry::{Point, Rect};

/// Tiled holds an infinite layer in squares of this many cells a side.
const CHUNK_SIDE: i32 = 16;

pub(super) struct CellReader<'a> {
    header: &'a Header,
    numbering: &'a Numbering,
    /// The cells of layers.
    held: Quota,
    /// The cells of chunks, which may overlap.
    decoded: Quota,
    /// Around every cell that is not empty.
    filled: Option<Rect>,
}

impl<'a> CellReader<'a> {
    pub(super) fn new(header: &'a Header, numbering: &'a Numbering) -> Self {
        let cells = || Quota::new(MAX_CELLS, "cells");
        Self { header, numbering, held: cells(), decoded: cells(), filled: None }
    }

    /// The cells that Tiled frames, once every layer has been read.
    pub(super) fn declared_cells(&self) -> Rect {
        match (self.header.is_infinite, self.filled) {
            (false, _) => Rect::at((0, 0), self.header.size),
            (true, Some(filled)) => whole_chunks(filled),
            (true, None) => Rect::new(0, 0, 1, 1),
        }
    }

    /// The cells of a `<layer>`. Its name and other settings are left to the caller.
    pub(super) fn read(
        &mut self,
        element: &Element,
        catalog: &mut Catalog<'_>,
    ) -> Result<TileLayer, Error> {
        let own_area = area_of(element, self.header.size)?;
        let data = element.child("data");
        let mut blocks = Vec::new();
        for chunk in data.iter().flat_map(|data| data.children("chunk")) {
            blocks.push((chunk, area_of(chunk, (0, 0))?.translated(own_area.top_left())));
        }
        let whole = data.filter(|data| !(self.header.is_infinite && data.text.trim().is_empty()));
        let bounds = if !blocks.is_empty() || (self.header.is_infinite && whole.is_none()) {
            let areas = blocks.iter().map(|&(_, area)| area).filter(|area| !area.is_empty());
            areas.reduce(Rect::union).map(whole_chunks).unwrap_or_default()
        } else {
            blocks.extend(whole.map(|data| (data, own_area)));
            own_area
        };

        let count = cell_count(bounds);
        self.held.take(count)?;
        let bytes_each = size_of::<Option<Tile>>() + usize::from(self.header.is_hexagonal());
        charge(&mut catalog.files.budget, count as usize * bytes_each, "the cells")?;
        let mut layer = TileLayer::empty(String::new(), bounds)?;
        let encoding = data.map_or(Ok(Encoding::Csv), Encoding::of)?;
        for (block, area) in blocks {
            self.decoded.take(cell_count(area))?;
            let mut gids = Gids::new(block, encoding, cell_count(area) as usize)?;
            if !area.is_empty() {
                self.fill(&mut layer, area, &mut gids, block, catalog)?;
            }
            gids.finish()?;
        }
        Ok(layer)
    }

    fn fill(
        &mut self,
        layer: &mut TileLayer,
        area: Rect,
        gids: &mut Gids<'_>,
        block: &Element,
        catalog: &Catalog<'_>,
    ) -> Result<(), Error> {
        let is_hexagonal = self.header.is_hexagonal();
        let bounds = layer.cell_bounds();
        let (cells, mut hex_turns) = layer.cells_mut(is_hexagonal);
        let (mut least, mut most) =
            (Point::new(i32::MAX, i32::MAX), Point::new(i32::MIN, i32::MIN));
        for y in area.y..area.bottom() {
            for x in area.x..area.right() {
                let gid = Gid(gids.next()?);
                let found = self.numbering.find(gid, block, catalog)?;
                let position = ((y - bounds.y) * bounds.w + (x - bounds.x)) as usize;
                cells[position] = found.map(|(tile, _)| gid.flip(tile, is_hexagonal));
                if let Some(hex_turns) = &mut hex_turns {
                    hex_turns[position] = gid.hex_turns();
                }
                if !gid.is_empty() {
                    least = Point::new(least.x.min(x), least.y.min(y));
                    most = Point::new(most.x.max(x), y);
                }
            }
        }
        if least.x <= most.x {
            let filled = Rect::at(least, (most.x - least.x + 1, most.y - least.y + 1));
            self.filled = Some(self.filled.map_or(filled, |earlier| earlier.union(filled)));
        }
        Ok(())
    }
}

/// The cells that a layer or a chunk says it covers.
fn area_of(element: &Element, default_size: (i32, i32)) -> Result<Rect, Error> {
    Ok(Rect::new(
        element.signed("x")?.unwrap_or(0),
        element.signed("y")?.unwrap_or(0),
        element.unsigned("width")?.unwrap_or(default_size.0),
        element.unsigned("height")?.unwrap_or(default_size.1),
    ))
}

fn cell_count(area: Rect) -> u64 {
    area.w as u64 * area.h as u64
}

fn whole_chunks(cells: Rect) -> Rect {
    let down = |edge: i32| edge - edge.rem_euclid(CHUNK_SIDE);
    let (left, top) = (down(cells.x), down(cells.y));
    let (right, bottom) =
        (down(cells.right() + CHUNK_SIDE - 1), down(cells.bottom() + CHUNK_SIDE - 1));
    Rect::new(left, top, right - left, bottom - top)
}
