//! Draws the cells that are in view.

use std::ops::Range;

use super::{Layout, Tile, TileLayer, TileMap};
use crate::graphics::blit::BlitOptions;
use crate::graphics::pixel::Pixel;
use crate::graphics::sprite::Sprite;
use crate::graphics::surface::Surface;
use crate::value::geometry::{Area, Point};

impl<P: Pixel> TileMap<P> {
    /// Draws the visible layers, bottom first, through the screen's camera and clip.
    pub fn draw(&self, screen: &mut Surface<P>) {
        for layer in self.layers().iter().filter(|layer| layer.visible) {
            self.draw_layer(screen, layer);
        }
    }

    /// Draws one layer, visible or not, so that sprites can go between layers.
    pub fn draw_layer(&self, screen: &mut Surface<P>, layer: &TileLayer) {
        self.draw_layer_with(screen, layer, BlitOptions::default());
    }

    /// Draws one layer with each tile recolored or mixed as `options` say. Each tile's own flips
    /// replace those of `options`. Scaling and turning apply to each tile, not to the grid.
    pub fn draw_layer_with(
        &self,
        screen: &mut Surface<P>,
        layer: &TileLayer,
        options: BlitOptions<'_, P>,
    ) {
        let (camera, clip, cells) = (screen.camera(), screen.clip_area(), layer.cell_bounds());
        let (width, height) = layer.cell_size.unwrap_or(self.tile_size());
        let reach = layer.cell_size.map_or(self.reach, |size| Area::new(Point::ZERO.into(), size));
        let columns = Axis {
            start: shift(layer.offset.x, camera.x, layer.parallax.x)
                + i64::from(cells.x) * i64::from(width),
            step: width.into(),
            count: cells.w.into(),
            repeats: layer.repeat_x,
        };
        let rows = Axis {
            start: shift(layer.offset.y, camera.y, layer.parallax.y)
                + i64::from(cells.y) * i64::from(height),
            step: height.into(),
            count: cells.h.into(),
            repeats: layer.repeat_y,
        };
        let columns = columns.in_view(clip.left..clip.right, reach.left..reach.right);

        // Far from the origin, world positions would not fit an `i32`; those on screen do.
        screen.set_camera(Point::ZERO);
        for (row, y) in rows.in_view(clip.top..clip.bottom, reach.top..reach.bottom) {
            let row = layer.row(row);
            for (column, x) in columns.clone() {
                if let Some(tile) = row[column] {
                    self.draw_on(screen, tile, Point::new(x, y + height), options);
                }
            }
        }
        screen.set_camera(camera);
    }

    /// Draws one tile, such as an object's, with its flips and its top left at `at`.
    pub fn draw_tile(&self, screen: &mut Surface<P>, tile: Tile, at: impl Into<Point>) {
        if let Some(sprite) = self.sprite(tile) {
            screen.blit_with(sprite, at, turned(BlitOptions::default(), tile));
        }
    }

    /// Draws a tile standing on `foot`, the bottom left of its cell.
    fn draw_on(
        &self,
        screen: &mut Surface<P>,
        tile: Tile,
        foot: Point,
        options: BlitOptions<'_, P>,
    ) {
        if let (Some(sprite), Some(kind)) = (self.sprite(tile), self.kind(tile)) {
            let height = if tile.is_transposed() { sprite.width() } else { sprite.height() };
            let at = (foot.x + kind.offset.x, foot.y + kind.offset.y - height);
            screen.blit_with(sprite, at, turned(options, tile));
        }
    }
}

fn turned<P: Pixel>(options: BlitOptions<'_, P>, tile: Tile) -> BlitOptions<'_, P> {
    options.transpose(tile.is_transposed()).flip_x(tile.is_flipped_x()).flip_y(tile.is_flipped_y())
}

/// Where a layer's origin falls on the screen, along one axis.
fn shift(offset: i32, camera: i32, parallax: f32) -> i64 {
    let followed = (f64::from(camera) * f64::from(parallax)).floor() as i32;
    i64::from(offset) - i64::from(followed)
}

/// A layer's columns, or its rows, in screen pixels.
struct Axis {
    start: i64,
    step: i64,
    count: i64,
    repeats: bool,
}

impl Axis {
    /// The number and position of each cell whose picture, covering `reach` of it, could touch `clip`.
    fn in_view(
        self,
        clip: Range<i64>,
        reach: Range<i64>,
    ) -> impl Iterator<Item = (usize, i32)> + Clone {
        let Self { start, step, count, repeats } = self;
        let first = (clip.start - reach.end - start).div_euclid(step) + 1;
        let end = (clip.end - 1 - reach.start - start).div_euclid(step) + 1;
        let cells = if repeats && count > 0 { first..end } else { first.max(0)..end.min(count) };
        let mut number = cells.start.checked_rem_euclid(count).unwrap_or(0) as usize;
        cells.map(move |cell| {
            let this = number;
            number = if this + 1 == count as usize { 0 } else { this + 1 };
            (this, (start + cell * step) as i32)
        })
    }
}

/// What any tile's picture can cover, from the top left of its cell, however it is turned.
pub(super) fn reach<P: Pixel>(sprites: &[Option<Sprite<P>>], layout: &Layout) -> Area {
    let cell_height = layout.tile_size.1;
    let tiles = sprites.iter().zip(&*layout.kinds).filter(|(_, kind)| !kind.is_backdrop);
    let (mut side, mut least, mut most) = (0, Point::ZERO, Point::ZERO);
    for (sprite, kind) in tiles {
        side = sprite.as_ref().map_or(side, |sprite| side.max(sprite.width()).max(sprite.height()));
        least = Point::new(least.x.min(kind.offset.x), least.y.min(kind.offset.y));
        most = Point::new(most.x.max(kind.offset.x), most.y.max(kind.offset.y));
    }
    Area {
        left: least.x.into(),
        top: (cell_height + least.y - side).into(),
        right: (most.x + side).into(),
        bottom: (cell_height + most.y).into(),
    }
}
