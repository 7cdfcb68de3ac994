//! Flattens a map's tree of layers.

use tiled::{ChunkData, LayerType};

use super::tilesets::Catalog;
use super::{MAX_CELLS, objects, too_large};
use crate::graphics::tilemap::{MapObject, TileLayer};
use crate::value::error::Error;
use crate::value::geometry::{Point, Rect, Vec2};

/// What groups hand down to their layers.
#[derive(Clone, Copy)]
struct Placement {
    offset: Vec2,
    parallax: Vec2,
    visible: bool,
}

struct Flattener<'a, 'c> {
    catalog: &'c mut Catalog<'a>,
    layers: Vec<TileLayer>,
    objects: Vec<MapObject>,
    cells: u64,
}

pub(super) fn flatten<'a>(
    map: &'a tiled::Map,
    catalog: &mut Catalog<'a>,
) -> Result<(Vec<TileLayer>, Vec<MapObject>), Error> {
    let mut flattener = Flattener { catalog, layers: Vec::new(), objects: Vec::new(), cells: 0 };
    let top = Placement { offset: Vec2::ZERO, parallax: Vec2::new(1.0, 1.0), visible: true };
    map.layers().try_for_each(|layer| flattener.add(layer, top))?;
    Ok((flattener.layers, flattener.objects))
}

impl Flattener<'_, '_> {
    fn add(&mut self, source: tiled::Layer<'_>, group: Placement) -> Result<(), Error> {
        let placement = Placement {
            offset: group.offset + Vec2::new(source.offset_x, source.offset_y),
            parallax: Vec2::new(
                group.parallax.x * source.parallax_x,
                group.parallax.y * source.parallax_y,
            ),
            visible: group.visible && source.visible,
        };
        let name = source.name.clone();
        let mut layer = match source.layer_type() {
            LayerType::Group(group) => {
                return group.layers().try_for_each(|layer| self.add(layer, placement));
            }
            LayerType::Objects(group) => {
                for source in group.objects() {
                    let object = objects::placed(&source, self.catalog)?;
                    let (pos, visible) =
                        (object.pos + placement.offset, object.visible && placement.visible);
                    self.objects.push(MapObject { pos, visible, layer: name.clone(), ..object });
                }
                return Ok(());
            }
            LayerType::Tiles(tiles) => self.tile_layer(name, &tiles)?,
            LayerType::Image(picture) => {
                let Some(image) = &picture.image else { return Ok(()) };
                let (tile, size) = self.catalog.add_backdrop(image)?;
                let mut layer = TileLayer::from_fn(name, (1, 1), |_| Some(tile))?;
                (layer.cell_size, layer.repeat_x, layer.repeat_y) =
                    (Some(size), picture.repeat_x, picture.repeat_y);
                layer
            }
        };
        (layer.offset, layer.parallax, layer.visible) =
            (placement.offset.round(), placement.parallax, placement.visible);
        layer.properties = objects::properties(&source.properties);
        self.layers.push(layer);
        Ok(())
    }

    fn tile_layer(
        &mut self,
        name: String,
        source: &tiled::TileLayer<'_>,
    ) -> Result<TileLayer, Error> {
        let bounds = match source {
            tiled::TileLayer::Finite(grid) => {
                Rect::new(0, 0, grid.width() as i32, grid.height() as i32)
            }
            tiled::TileLayer::Infinite(grid) => {
                let (w, h) = (ChunkData::WIDTH as i32, ChunkData::HEIGHT as i32);
                let chunks = grid.chunks().map(|((x, y), _)| Rect::new(x * w, y * h, w, h));
                chunks.reduce(Rect::union).unwrap_or_default()
            }
        };
        self.cells += bounds.w as u64 * bounds.h as u64;
        if self.cells > MAX_CELLS as u64 {
            return Err(too_large(MAX_CELLS, "cells"));
        }
        let mut failure = None;
        let layer = TileLayer::covering(name, bounds, |Point { x, y }| {
            let cell = source.get_tile(x, y).filter(|_| failure.is_none())?;
            let tile = self
                .catalog
                .tile(cell.get_tileset(), cell.id())
                .map_err(|error| failure = Some(error))
                .ok()?;
            Some(tile.flip_x(cell.flip_h).flip_y(cell.flip_v).transpose(cell.flip_d))
        });
        failure.map_or(layer, Err)
    }
}
