//! Where layers and scaled tiles fall on the screen.

use super::tile::Tile;
use crate::graphics::blit::BlitOptions;
use crate::graphics::pixel::Pixel;
use crate::graphics::sprite::Sprite;
use crate::graphics::surface::Surface;
use crate::value::geometry::{Point, Vec2, WidePoint};

/// Where the world's origin falls on the screen, for a layer with this offset and parallax.
pub(super) fn layer_origin<P: Pixel>(
    screen: &Surface<P>,
    offset: Point,
    parallax: Vec2,
    parallax_origin: Option<Vec2>,
) -> WidePoint {
    let followed = |camera: i32, screen_side: i32, factor: f32, origin: Option<f32>| {
        let (camera, factor) = (f64::from(camera), f64::from(factor));
        let distance = match origin {
            None => (camera * factor).floor(),
            Some(origin) => {
                let center = camera + f64::from(screen_side) / 2.0;
                camera - nearest((1.0 - factor) * (center - f64::from(origin)))
            }
        };
        i64::from(distance as i32)
    };
    let camera = screen.camera();
    let x = followed(camera.x, screen.width(), parallax.x, parallax_origin.map(|at| at.x));
    let y = followed(camera.y, screen.height(), parallax.y, parallax_origin.map(|at| at.y));
    WidePoint { x: i64::from(offset.x) - x, y: i64::from(offset.y) - y }
}

/// `options` with the flips of `tile`.
pub(super) fn flipped<P: Pixel>(options: BlitOptions<'_, P>, tile: Tile) -> BlitOptions<'_, P> {
    options.transpose(tile.is_transposed()).flip_x(tile.is_flipped_x()).flip_y(tile.is_flipped_y())
}

/// A tile's picture, scaled and centered in a frame that may be turned.
pub(super) struct Placement {
    /// The frame's top left, on the screen.
    pub(super) corner: [f64; 2],
    /// The frame's width and height.
    pub(super) frame: [f64; 2],
    pub(super) scale: [f64; 2],
    /// The turn about `corner`.
    pub(super) angle: f32,
}

impl Placement {
    pub(super) fn draw<P: Pixel>(
        &self,
        screen: &mut Surface<P>,
        sprite: &Sprite<P>,
        tile: Tile,
        options: BlitOptions<'_, P>,
    ) {
        let Self { corner, frame, scale, angle } = *self;
        let mut size =
            [f64::from(sprite.width()) * scale[0], f64::from(sprite.height()) * scale[1]];
        let mut inset = [(frame[0] - size[0]) / 2.0, (frame[1] - size[1]) / 2.0];
        let mut unscaled = sprite.size();
        if tile.is_transposed() {
            // The frame is transposed too, and keeps its bottom left.
            inset = [inset[1], inset[0] + frame[1] - frame[0]];
            size.reverse();
            unscaled = (unscaled.1, unscaled.0);
        }

        let mut options = flipped(options, tile);
        let (at, size) = if angle == 0.0 {
            // Rounding the edges, and not the size, leaves no gap between neighbors.
            let start = [0, 1].map(|axis| corner[axis] + inset[axis]);
            (start, [0, 1].map(|axis| nearest(start[axis] + size[axis]) - nearest(start[axis])))
        } else {
            let inset = Vec2::new(inset[0] as f32, inset[1] as f32).rotated(angle);
            let start = [corner[0] + f64::from(inset.x), corner[1] + f64::from(inset.y)];
            let size = size.map(nearest);
            let [x, y] = pivot_that_shifts(start.map(|at| at - nearest(at)), angle);
            let pivot = (x * f64::from(unscaled.0) / size[0], y * f64::from(unscaled.1) / size[1]);
            options = options.rotate(angle).pivot((pivot.0 as f32, pivot.1 as f32));
            (start, size)
        };
        let size = (size[0] as i32, size[1] as i32);
        if size != unscaled {
            options = options.size(size);
        }
        screen.blit_with(sprite, (nearest(at[0]) as i32, nearest(at[1]) as i32), options);
    }
}

/// The point to turn about, so that the origin moves by `shift`. A blit starts on a whole pixel,
/// and this gives a turned one the fraction too.
fn pivot_that_shifts([x, y]: [f64; 2], angle: f32) -> [f64; 2] {
    let tangent = libm::tan(f64::from(angle) / 2.0);
    if tangent.abs() < 1e-5 {
        // The point would be too far away, for a turn that hardly shows.
        return [0.0; 2];
    }
    [(x - y / tangent) / 2.0, (y + x / tangent) / 2.0]
}

/// Rounds halves up on both sides of zero, so that a picture does not jump as it leaves the screen.
fn nearest(value: f64) -> f64 {
    (value + 0.5).floor()
}
