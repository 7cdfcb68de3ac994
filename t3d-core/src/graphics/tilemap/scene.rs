//! Draws a map as Tiled shows it.

use super::draw::Style;
use super::placement::{self, Placement};
use super::{MapObject, ObjectLayer, ObjectShape, TileLayer, TileMap};
use crate::graphics::blit::BlitOptions;
use crate::graphics::pixel::Pixel;
use crate::graphics::surface::Surface;
use crate::value::color::Rgb;
use crate::value::geometry::{Point, Rect, Vec2, WidePoint};

/// A layer of either kind, from [`TileMap::scene_layers`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum SceneLayer<'a> {
    /// A layer of tiles, or a Tiled image layer.
    Tiles(&'a TileLayer),
    /// A Tiled object layer.
    Objects(&'a ObjectLayer),
}

impl<'a> SceneLayer<'a> {
    /// The layer's name.
    pub fn name(self) -> &'a str {
        match self {
            Self::Tiles(layer) => &layer.name,
            Self::Objects(layer) => &layer.name,
        }
    }
}

impl<P: Pixel> TileMap<P> {
    /// Draws the map as Tiled shows it, through the screen's camera and clip. It allocates nothing.
    ///
    /// Beyond what [`draw`](Self::draw) does, this draws tile objects, and follows the pictures'
    /// alpha, each layer's opacity and tint, the render order and the tile render size. Shapes,
    /// text and the background color are not drawn.
    ///
    /// On an 8-bit screen, what is translucent is dithered, and a tint takes the nearest colors of
    /// the map's palette.
    pub fn draw_scene(&self, screen: &mut Surface<P>) {
        for layer in self.scene_layers() {
            self.draw_scene_layer(screen, layer);
        }
    }

    /// The tile layers and object layers together, bottom first.
    ///
    /// ```
    /// # use t3d_core::{Bob, Surface, TileMap};
    /// # fn draw(map: &TileMap, hero: &Bob, screen: &mut Surface) {
    /// for layer in map.scene_layers() {
    ///     map.draw_scene_layer(screen, layer);
    ///     if layer.name() == "actors" {
    ///         hero.draw(screen);
    ///     }
    /// }
    /// # }
    /// ```
    pub fn scene_layers(&self) -> impl Iterator<Item = SceneLayer<'_>> {
        let mut object_layers = self.object_layers().iter().peekable();
        let mut tile_layers = self.layers().iter();
        std::iter::from_fn(move || {
            let below = self.layers().len() - tile_layers.len();
            let is_next = |layer: &&ObjectLayer| {
                layer.tile_layers_below <= below || below == self.layers().len()
            };
            match object_layers.next_if(is_next) {
                Some(layer) => Some(SceneLayer::Objects(layer)),
                None => tile_layers.next().map(SceneLayer::Tiles),
            }
        })
    }

    /// Draws one layer as [`draw_scene`](Self::draw_scene) does, so that sprites can go between
    /// layers. A hidden layer draws nothing.
    pub fn draw_scene_layer(&self, screen: &mut Surface<P>, layer: SceneLayer<'_>) {
        match layer {
            SceneLayer::Tiles(layer) if layer.visible && layer.opacity > 0.0 => {
                let options = faded(self.tinted(layer.tint), layer.opacity);
                self.draw_grid(screen, layer, options, style_for(layer.tint));
            }
            SceneLayer::Objects(layer) if layer.is_visible() && layer.opacity > 0.0 => {
                self.draw_object_layer(screen, layer);
            }
            _ => {}
        }
    }

    /// Draws a tile object with its size, flips, angle and opacity, whether it is visible or not.
    /// Use it to sort objects among sprites. Other objects draw nothing, and the layer's parallax,
    /// opacity and tint are left out.
    pub fn draw_object(&self, screen: &mut Surface<P>, object: &MapObject) {
        let origin = screen.place(Point::ZERO);
        let options = faded(BlitOptions::default(), object.opacity);
        self.draw_object_from(screen, object, origin, options, Style::Scene);
    }

    /// The pixels that Tiled frames: the map's declared size, or the chunks that an infinite map
    /// has tiles in. For a map built in code, it is [`bounds`](Self::bounds).
    pub fn scene_bounds(&self) -> Rect {
        match self.layout.declared_cells {
            Some(cells) => self.layout.grid.area_of(cells).into(),
            None => self.bounds(),
        }
    }

    fn draw_object_layer(&self, screen: &mut Surface<P>, layer: &ObjectLayer) {
        let origin =
            placement::layer_origin(screen, Point::ZERO, layer.parallax, layer.parallax_origin);
        let (objects, tinted) = (self.layer_objects(layer), self.tinted(layer.tint));
        let in_order = layer.draw_order.iter().filter_map(|&position| objects.get(position));
        for object in in_order.filter(|object| object.visible) {
            let options = faded(tinted, layer.opacity * object.opacity);
            self.draw_object_from(screen, object, origin, options, style_for(layer.tint));
        }
    }

    /// `origin` is where the world's origin falls on the screen.
    fn draw_object_from(
        &self,
        screen: &mut Surface<P>,
        object: &MapObject,
        origin: WidePoint,
        options: BlitOptions<'_, P>,
        style: Style,
    ) {
        let ObjectShape::Tile(tile) = object.shape else { return };
        let wide = |Vec2 { x, y }| [f64::from(x), f64::from(y)];
        let (pos, frame) = (wide(object.pos), wide(object.size));
        let corner = [origin.x as f64 + pos[0], origin.y as f64 + pos[1]];

        // However it is turned, no part of it is farther than this from its corner.
        let (radius, clip) = (2.0 * (frame[0] + frame[1]) + 1.0, screen.clip_area());
        let is_near = |at: f64, low: i64, high: i64| {
            (low as f64 - radius..high as f64 + radius).contains(&at)
        };
        if !is_near(corner[0], clip.left, clip.right) || !is_near(corner[1], clip.top, clip.bottom)
        {
            return;
        }
        let sprite = self.shown_sprite(self.pictures(style), tile);
        let (Some(sprite), Some(kind)) = (sprite, self.kind(tile)) else { return };
        let scale = kind.sizing.scale(sprite.size(), frame);

        let camera = screen.camera();
        screen.set_camera(Point::ZERO);
        Placement { corner, frame, scale, angle: object.angle }.draw(screen, sprite, tile, options);
        screen.set_camera(camera);
    }

    fn tinted(&self, tint: Option<Rgb>) -> BlitOptions<'_, P> {
        let options = BlitOptions::default();
        tint.map_or(options, |color| options.tint_or_remap(color, self.tint_tables.get(&color)))
    }
}

fn style_for(tint: Option<Rgb>) -> Style {
    if tint.is_some() { Style::TintedScene } else { Style::Scene }
}

/// Leaves solid pictures alone, so that they take the fast paths.
fn faded<P: Pixel>(options: BlitOptions<'_, P>, opacity: f32) -> BlitOptions<'_, P> {
    if opacity < 1.0 { options.with_opacity((opacity * 255.0 + 0.5) as u8) } else { options }
}
