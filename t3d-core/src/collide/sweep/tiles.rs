use std::sync::Once;

use super::aabb::EarliestContact;
use super::{Aabb, Hit};
use crate::graphics::pixel::Pixel;
use crate::graphics::tilemap::{Orientation, Tile, TileLayer, TileMap};
use crate::value::geometry::{Point, Vec2};

impl Aabb {
    /// The first contact with a solid tile of `layer`, and that tile's column and row, as this box
    /// moves by `motion`.
    ///
    /// A tile fills its cell of `map`'s grid, moved by the layer's `offset`. Parallax and repeats
    /// are ignored, and all is open outside the layer. Only cells along the path are visited.
    ///
    /// The map must be orthogonal. On any other this finds nothing, and logs a warning once.
    ///
    /// ```
    /// use t3d_core::sweep::Aabb;
    /// use t3d_core::{Point, Sprite, Surface, Tile, TileLayer, TileMap};
    ///
    /// let ground = TileLayer::from_rows("ground", ["...", "...", "###"], |c| {
    ///     (c == '#').then_some(Tile::new(0))
    /// })?;
    /// let map = TileMap::new(Sprite::opaque(&Surface::new((16, 16))), (16, 16))?.with_layer(ground);
    ///
    /// let player = Aabb::new((20.0, 0.0), (8.0, 12.0));
    /// let (cell, hit) = player.sweep_tiles((0.0, 500.0), &map, map.layer("ground")?, |_| true).unwrap();
    /// assert_eq!((cell, hit.pos.y), (Point::new(1, 2), 20.0));
    /// # Ok::<(), t3d_core::Error>(())
    /// ```
    pub fn sweep_tiles<P: Pixel>(
        self,
        motion: impl Into<Vec2>,
        map: &TileMap<P>,
        layer: &TileLayer,
        mut is_solid: impl FnMut(Tile) -> bool,
    ) -> Option<(Point, Hit)> {
        self.sweep_cells(motion, map, layer, |_, tile| is_solid(tile))
    }

    /// [`sweep_tiles`](Self::sweep_tiles), with a test that is also given the tile's column and row.
    ///
    /// ```
    /// # use t3d_core::sweep::Aabb;
    /// # use t3d_core::{Sprite, Surface, Tile, TileLayer, TileMap};
    /// # let planks = TileLayer::from_rows("planks", [".", "#"], |c| (c == '#').then_some(Tile::new(0)))?;
    /// # let map = TileMap::new(Sprite::opaque(&Surface::new((16, 16))), (16, 16))?;
    /// // A one-way tile is solid only if it starts at the feet or below them.
    /// let stops = |player: Aabb, motion: (f32, f32)| {
    ///     let feet = player.pos.y + player.size.y;
    ///     let is_below = |cell, _| map.layer_cell_rect(&planks, cell).y as f32 >= feet;
    ///     player.sweep_cells(motion, &map, &planks, is_below).is_some()
    /// };
    /// assert!(stops(Aabb::new((0.0, 0.0), (8.0, 12.0)), (0.0, 40.0)));
    /// assert!(!stops(Aabb::new((0.0, 40.0), (8.0, 12.0)), (0.0, -40.0)));
    /// # Ok::<(), t3d_core::Error>(())
    /// ```
    pub fn sweep_cells<P: Pixel>(
        self,
        motion: impl Into<Vec2>,
        map: &TileMap<P>,
        layer: &TileLayer,
        mut is_solid: impl FnMut(Point, Tile) -> bool,
    ) -> Option<(Point, Hit)> {
        if map.orientation() != Orientation::Orthogonal {
            static WARNING: Once = Once::new();
            WARNING.call_once(|| log::warn!("tiles can be swept only on orthogonal maps"));
            return None;
        }
        sweep(self, motion.into(), map.tile_size(), layer, &mut is_solid)
    }
}

fn sweep(
    mover: Aabb,
    motion: Vec2,
    (width, height): (i32, i32),
    layer: &TileLayer,
    is_solid: &mut dyn FnMut(Point, Tile) -> bool,
) -> Option<(Point, Hit)> {
    let bounds = layer.cell_bounds();
    // A layer with no columns may have any number of rows, which the limit on cells does not bound.
    if !mover.can_move_by(motion) || bounds.is_empty() {
        return None;
    }
    let across = Lane::new(mover.pos.x, mover.size.x, motion.x, layer.offset.x, width);
    let down = Lane::new(mover.pos.y, mover.size.y, motion.y, layer.offset.y, height);

    let mut first = EarliestContact::new();
    for row in down.cells((0.0, 1.0), bounds.y, bounds.bottom()) {
        let (enter, leave) = down.times_in(row);
        let leave = leave.min(first.time());
        if enter > leave {
            continue;
        }
        for column in across.cells((enter, leave), bounds.x, bounds.right()) {
            let cell = Point::new(column, row);
            if layer.tile(cell).is_some_and(|tile| is_solid(cell, tile)) {
                let corner = (across.edge(column) as f32, down.edge(row) as f32);
                let tile = Aabb::new(corner, (width as f32, height as f32));
                first.consider(cell, mover.contact(motion, tile));
            }
        }
    }
    first.into_hit()
}

/// The moving box and the grid, along one axis.
struct Lane {
    start: f64,
    size: f64,
    motion: f64,
    origin: f64,
    cell: f64,
}

impl Lane {
    fn new(start: f32, size: f32, motion: f32, origin: i32, cell: i32) -> Self {
        // A pixel's margin takes in the cells that only touch, whatever the rounding.
        let (start, size) = (f64::from(start) - 1.0, f64::from(size.max(0.0)) + 2.0);
        Self { start, size, motion: motion.into(), origin: origin.into(), cell: cell.into() }
    }

    fn edge(&self, index: i32) -> f64 {
        self.origin + f64::from(index) * self.cell
    }

    /// The cells of `low..high` that the box covers between two times, in the order it meets them.
    fn cells(&self, (from, to): (f64, f64), low: i32, high: i32) -> impl Iterator<Item = i32> {
        let (a, b) = (self.start + self.motion * from, self.start + self.motion * to);
        let index = |place: f64| ((place - self.origin) / self.cell).floor() as i32;
        let first = index(a.min(b)).max(low);
        let last = index(a.max(b) + self.size).min(high.saturating_sub(1));
        let is_backward = self.motion < 0.0;
        (first..=last).map(move |cell| if is_backward { last - (cell - first) } else { cell })
    }

    /// The part of the motion during which the box reaches into cell `index`.
    fn times_in(&self, index: i32) -> (f64, f64) {
        if self.motion == 0.0 {
            return (0.0, 1.0);
        }
        let a = (self.edge(index) - self.size - self.start) / self.motion;
        let b = (self.edge(index) + self.cell - self.start) / self.motion;
        (a.min(b).max(0.0), a.max(b).min(1.0))
    }
}
