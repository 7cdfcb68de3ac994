//! Cuts the image of a tileset into tiles.

use super::element::Element;
use super::images::Cut;
use crate::value::error::Error;
use crate::value::geometry::Rect;

/// How a tileset's one image is cut. As in Tiled, the columns and rows are those that fit the image
/// now, whatever was saved.
pub(super) struct SheetGrid {
    image: usize,
    image_size: (i32, i32),
    tile_size: (i32, i32),
    margin: i32,
    spacing: i32,
}

impl SheetGrid {
    pub(super) fn new(tileset: &Element, Cut { image, area }: Cut) -> Result<Self, Error> {
        let width = tileset.required("tilewidth", Element::unsigned)?;
        let height = tileset.required("tileheight", Element::unsigned)?;
        if width == 0 || height == 0 {
            return Err(tileset.invalid(format!("a tile cannot be {width}x{height} pixels")));
        }
        let margin = tileset.unsigned("margin")?.unwrap_or(0);
        let spacing = tileset.unsigned("spacing")?.unwrap_or(0);
        Ok(Self { image, image_size: area.size(), tile_size: (width, height), margin, spacing })
    }

    fn columns_and_rows(&self) -> (i32, i32) {
        let fitting = |room: i32, side: i32| {
            (room - self.margin + self.spacing).max(0) / (side + self.spacing)
        };
        (fitting(self.image_size.0, self.tile_size.0), fitting(self.image_size.1, self.tile_size.1))
    }

    pub(super) fn count(&self) -> usize {
        let (columns, rows) = self.columns_and_rows();
        (columns as usize).saturating_mul(rows as usize)
    }

    /// How many tiles `tileset` had when it was saved. Old files give only the size of the image.
    pub(super) fn saved_count(&self, tileset: &Element) -> Result<usize, Error> {
        if let Some(count) = tileset.unsigned("tilecount")? {
            return Ok(count as usize);
        }
        let side = |name| tileset.child("image")?.unsigned(name).ok()?;
        let saved_size = side("width").zip(side("height"));
        Ok(saved_size.map_or(0, |image_size| Self { image_size, ..*self }.count()))
    }

    /// The tiles, in reading order.
    pub(super) fn cuts(&self) -> impl Iterator<Item = Cut> {
        let ((width, height), (columns, rows)) = (self.tile_size, self.columns_and_rows());
        (0..columns * rows).map(move |id| {
            let x = self.margin + id % columns * (width + self.spacing);
            let y = self.margin + id / columns * (height + self.spacing);
            Cut { image: self.image, area: Rect::new(x, y, width, height) }
        })
    }
}
