//! Draws the cells that are in view.

use std::f32::consts::FRAC_PI_3;
use std::ops::Range;

use super::atlas::{Atlas, Workspace};
use super::grid::Orientation;
use super::layout::RenderOrder;
use super::pictures::Pictures;
use super::placement::{self, Placement};
use super::{Tile, TileLayer, TileMap};
use crate::graphics::blit::BlitOptions;
use crate::graphics::pixel::Pixel;
use crate::graphics::surface::{MAX_SURFACE_SIDE, Surface};
use crate::value::geometry::{Area, Point, WidePoint};

/// How to draw a layer.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Style {
    /// Keyed pictures at their own size, in reading order.
    Plain,
    /// As Tiled shows it: with alpha, the tile render size and the render order.
    Scene,
    /// As `Scene`, with the pictures that Tiled shows under a tint.
    TintedScene,
}

impl<P: Pixel> TileMap<P> {
    /// Draws the visible tile layers, bottom first, through the screen's camera and clip.
    ///
    /// Pictures are keyed and unscaled, and objects, opacity and tint are left out. For a Tiled map
    /// as Tiled shows it, call [`draw_scene`](Self::draw_scene).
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
        self.draw_grid(screen, layer, options, Style::Plain);
    }

    /// Draws one tile, such as an object's, with its flips and its top left at `at`.
    pub fn draw_tile(&self, screen: &mut Surface<P>, tile: Tile, at: impl Into<Point>) {
        if let Some(sprite) = self.sprite(tile) {
            screen.blit_with(sprite, at, placement::flipped(BlitOptions::default(), tile));
        }
    }

    /// Draws one cell of `layer` just as [`draw_layer`](Self::draw_layer) does, so that sprites can be
    /// sorted among tall tiles. The layer's repeats are not drawn.
    pub fn draw_cell(&self, screen: &mut Surface<P>, layer: &TileLayer, cell: impl Into<Point>) {
        let (cell, grid) = (cell.into(), self.grid_of(layer));
        let origin =
            placement::layer_origin(screen, layer.offset, layer.parallax, layer.parallax_origin);
        let corner = grid.corner(cell.into());
        let foot = [origin.x + corner.x, origin.y + corner.y + i64::from(grid.box_size().1)];
        // No picture reaches the screen from farther off, and sums with this cannot overflow.
        if foot.iter().all(|along| along.abs() < 1 << 30) {
            let camera = screen.camera();
            screen.set_camera(Point::ZERO);
            let foot = Point::new(foot[0] as i32, foot[1] as i32);
            self.draw_turned(screen, layer, cell, foot, BlitOptions::default(), Style::Plain);
            screen.set_camera(camera);
        }
    }

    /// The one route by which a tile layer is drawn.
    pub(super) fn draw_grid(
        &self,
        screen: &mut Surface<P>,
        layer: &TileLayer,
        options: BlitOptions<'_, P>,
        style: Style,
    ) {
        P::draw_grid(screen, self, layer, options, style);
    }

    /// Draws an orthogonal layer, whose cell (0, 0) is at `origin` on the screen.
    fn draw_rows(
        &self,
        screen: &mut Surface<P>,
        layer: &TileLayer,
        origin: WidePoint,
        options: BlitOptions<'_, P>,
        style: Style,
    ) {
        let (clip, cells) = (screen.clip_area(), layer.cell_bounds());
        let (width, height) = layer.cell_size.unwrap_or(self.tile_size());
        let reach = match layer.cell_size {
            Some(size) => Area::new(Point::new(0, -height).into(), size),
            None => self.pictures(style).reach,
        };
        let order = match style {
            Style::Plain => RenderOrder::default(),
            Style::Scene | Style::TintedScene => self.layout.render_order,
        };
        let columns = Axis {
            start: origin.x + i64::from(cells.x) * i64::from(width),
            step: width.into(),
            count: cells.w.into(),
            repeats: layer.repeat_x,
            is_reversed: order.is_leftward,
        };
        // Pictures stand on the bottom edge of their row.
        let rows = Axis {
            start: origin.y + (i64::from(cells.y) + 1) * i64::from(height),
            step: height.into(),
            count: cells.h.into(),
            repeats: layer.repeat_y,
            is_reversed: order.is_upward,
        };
        let atlas = self.pictures(style).atlas.as_ref();
        let atlas = atlas.filter(|_| options.only_turns() && layer.cell_size.is_none());
        let frame_of =
            |index: usize| self.layout.kinds[index].frame_at(self.ticks).unwrap_or(index);
        let longest_run = atlas.map_or(MAX_SURFACE_SIDE as usize, Atlas::longest_run);
        let mut workspace = Workspace::new();
        let runs = columns.in_view(clip.left..clip.right, reach.left..reach.right, longest_run);
        for (row, y) in rows.in_view(clip.top..clip.bottom, reach.top..reach.bottom, 1) {
            for (columns, x) in runs.clone() {
                let tiles = &layer.row(row.start)[columns];
                let corner = WidePoint { x, y: y - i64::from(height) };
                if atlas.is_some_and(|atlas| {
                    atlas.draw(screen, tiles, corner, &mut workspace, frame_of)
                }) {
                    continue;
                }
                for n in 0..tiles.len() {
                    let n = if order.is_leftward { tiles.len() - 1 - n } else { n };
                    if let Some(tile) = tiles[n] {
                        let foot = Point::new((x + n as i64 * i64::from(width)) as i32, y as i32);
                        self.draw_standing(screen, tile, foot, options, style);
                    }
                }
            }
        }
    }

    /// Draws an isometric, staggered or hexagonal layer.
    fn draw_back_to_front(
        &self,
        screen: &mut Surface<P>,
        layer: &TileLayer,
        origin: WidePoint,
        options: BlitOptions<'_, P>,
        style: Style,
    ) {
        let (grid, clip, reach) =
            (self.layout.grid, screen.clip_area(), self.pictures(style).reach);
        let is_hexagonal = matches!(grid.orientation, Orientation::Hexagonal(..));
        // A turned picture swings out by up to half of its longer side.
        let swing = if is_hexagonal { (reach.right - reach.left) / 2 + 1 } else { 0 };
        let foot = WidePoint { x: origin.x, y: origin.y + i64::from(grid.box_size().1) };
        let corners = Area {
            left: clip.left - reach.right - swing - foot.x,
            top: clip.top - reach.bottom - swing - foot.y,
            right: clip.right - reach.left + swing - foot.x,
            bottom: clip.bottom - reach.top + swing - foot.y,
        };
        grid.visit(corners, layer.repeated_bounds(), &mut |place| {
            let Some(cell) = layer.cell_shown_at(place) else { return };
            let corner = grid.corner(place);
            let at = Point::new((foot.x + corner.x) as i32, (foot.y + corner.y) as i32);
            self.draw_turned(screen, layer, cell, at, options, style);
        });
    }

    /// Draws a cell's tile on `foot`, with the turn that a hexagonal layer gives it.
    fn draw_turned(
        &self,
        screen: &mut Surface<P>,
        layer: &TileLayer,
        cell: Point,
        foot: Point,
        options: BlitOptions<'_, P>,
        style: Style,
    ) {
        let Some(tile) = layer.tile(cell) else { return };
        let options = match (self.orientation(), layer.hex_turns(cell)) {
            (Orientation::Hexagonal(..), turns @ 1..) => {
                options.rotate(f32::from(turns) * FRAC_PI_3)
            }
            _ => options,
        };
        self.draw_standing(screen, tile, foot, options, style);
    }

    /// Draws a tile standing on `foot`, the bottom left of its cell.
    fn draw_standing(
        &self,
        screen: &mut Surface<P>,
        tile: Tile,
        foot: Point,
        options: BlitOptions<'_, P>,
        style: Style,
    ) {
        let pictures = self.pictures(style);
        let (Some(sprite), Some(kind)) = (self.shown_sprite(pictures, tile), self.kind(tile))
        else {
            return;
        };
        let frame = match style {
            Style::Plain => sprite.size(),
            _ if kind.sizing.fills_cell => self.tile_size(),
            // Tiled scales each picture of an animation to the size of the animated tile.
            _ => pictures.get(tile.index()).unwrap_or(sprite).size(),
        };
        if frame == sprite.size() {
            let height = if tile.is_transposed() { sprite.width() } else { sprite.height() };
            let at = (foot.x + kind.offset.x, foot.y + kind.offset.y - height);
            return screen.blit_with(sprite, at, placement::flipped(options, tile));
        }
        let frame = [f64::from(frame.0), f64::from(frame.1)];
        let scale = kind.sizing.scale(sprite.size(), frame);
        let corner = [
            f64::from(foot.x) + f64::from(kind.offset.x) * scale[0],
            f64::from(foot.y) + f64::from(kind.offset.y) * scale[1] - frame[1],
        ];
        Placement { corner, frame, scale, angle: 0.0 }.draw(screen, sprite, tile, options);
    }

    pub(super) fn pictures(&self, style: Style) -> &Pictures<P> {
        match style {
            Style::Plain => &self.pictures.plain,
            Style::Scene => &self.pictures.scene,
            Style::TintedScene => &self.pictures.tinted,
        }
    }
}

pub(crate) fn draw_grid<P: Pixel>(
    screen: &mut Surface<P>,
    map: &TileMap<P>,
    layer: &TileLayer,
    options: BlitOptions<'_, P>,
    style: Style,
) {
    let origin =
        placement::layer_origin(screen, layer.offset, layer.parallax, layer.parallax_origin);
    // Far from the origin, world positions would not fit an `i32`; those on screen do.
    let camera = screen.camera();
    screen.set_camera(Point::ZERO);
    if map.grid_of(layer).orientation == Orientation::Orthogonal {
        map.draw_rows(screen, layer, origin, options, style);
    } else {
        map.draw_back_to_front(screen, layer, origin, options, style);
    }
    screen.set_camera(camera);
}

/// A layer's columns, or its rows, in screen pixels.
struct Axis {
    start: i64,
    step: i64,
    count: i64,
    repeats: bool,
    is_reversed: bool,
}

impl Axis {
    /// The cells whose pictures could touch `clip`, in runs of up to `longest`: each run's numbers,
    /// and the position of its first. A picture covers `reach` from its cell's position.
    fn in_view(
        self,
        clip: Range<i64>,
        reach: Range<i64>,
        longest: usize,
    ) -> impl Iterator<Item = (Range<usize>, i64)> + Clone {
        let Self { start, step, count, repeats, is_reversed } = self;
        let first = (clip.start - reach.end - start).div_euclid(step) + 1;
        let end = (clip.end - 1 - reach.start - start).div_euclid(step) + 1;
        let mut cells =
            if repeats && count > 0 { first..end } else { first.max(0)..end.min(count) };
        std::iter::from_fn(move || {
            let most = Some(cells.end - cells.start).filter(|&left| left > 0)?.min(longest as i64);
            // A run stops where the layer repeats.
            let (first, number, length);
            if is_reversed {
                let numbers_end = (cells.end - 1).rem_euclid(count) + 1;
                length = most.min(numbers_end);
                cells.end -= length;
                (first, number) = (cells.end, numbers_end - length);
            } else {
                (first, number) = (cells.start, cells.start.rem_euclid(count));
                length = most.min(count - number);
                cells.start += length;
            }
            Some((number as usize..(number + length) as usize, start + first * step))
        })
    }
}
