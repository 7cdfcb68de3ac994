//! The pictures of a map's tiles.

use std::sync::Arc;

use super::atlas::Atlas;
use super::layout::{Layout, TileKind};
use crate::graphics::pixel::Pixel;
use crate::graphics::sprite::Sprite;
use crate::value::geometry::{Area, Point};

/// The pictures for each style of drawing. They share every sprite that has no translucent pixel.
#[derive(Clone)]
pub(crate) struct PictureSets<P> {
    /// With color keys.
    pub(crate) plain: Pictures<P>,
    /// With alpha.
    pub(crate) scene: Pictures<P>,
    /// With alpha, and as Tiled lightens translucent pixels before it tints them.
    pub(crate) tinted: Pictures<P>,
}

/// A sprite for each tile.
#[derive(Clone)]
pub(crate) struct Pictures<P> {
    /// By tile index. Tiled's numbering can leave gaps.
    pub(super) sprites: Arc<[Option<Sprite<P>>]>,
    /// What any tile's picture can cover, from the bottom left of its cell, whether or not it is
    /// transposed or scaled to the cell.
    pub(super) reach: Area,
    /// The same, of only the tiles that have collision shapes.
    pub(super) shape_reach: Area,
    pub(super) atlas: Option<Atlas<P>>,
}

impl<P: Pixel> Pictures<P> {
    pub(crate) fn new(sprites: Arc<[Option<Sprite<P>>]>, layout: &Layout) -> Self {
        Self {
            reach: reach(&sprites, layout, |kind| !kind.is_backdrop),
            shape_reach: reach(&sprites, layout, |kind| !kind.shapes.is_empty()),
            atlas: P::build_atlas(&sprites, layout),
            sprites,
        }
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> Option<&Sprite<P>> {
        self.sprites.get(index)?.as_ref()
    }
}

fn reach<P: Pixel>(
    sprites: &[Option<Sprite<P>>],
    layout: &Layout,
    counts: fn(&TileKind) -> bool,
) -> Area {
    let (cell_width, cell_height) = layout.grid.tile_size;
    let cell_side = cell_width.max(cell_height);
    let (mut side, mut least, mut most) = (0, Point::ZERO, Point::ZERO);
    for (sprite, kind) in sprites.iter().zip(&*layout.kinds).filter(|(_, kind)| counts(kind)) {
        let Some(sprite) = sprite else { continue };
        side = side.max(sprite.width()).max(sprite.height());
        let mut offset = kind.offset;
        if kind.sizing.fills_cell {
            side = side.max(cell_side);
            // The offset is scaled with the picture.
            let factor = (cell_side - 1) / sprite.width().min(sprite.height()).max(1) + 1;
            offset = Point::new(offset.x * factor, offset.y * factor);
        }
        least = Point::new(least.x.min(offset.x), least.y.min(offset.y));
        most = Point::new(most.x.max(offset.x), most.y.max(offset.y));
    }
    Area {
        left: least.x.into(),
        top: (least.y - side).into(),
        right: (most.x + side).into(),
        bottom: most.y.into(),
    }
}
