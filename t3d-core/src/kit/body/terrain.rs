//! Finds what is solid in a tile map.

use std::ops::Range;
use std::sync::Once;

use super::material::{Material, is_slope};
use super::outline::{Frame, Probe, pair};
use crate::graphics::pixel::Pixel;
use crate::graphics::tilemap::{
    Layout, MapObject, ObjectShape, Orientation, Tile, TileKind, TileLayer, TileMap,
};
use crate::value::geometry::{Area, Point, Rect, Vec2};

/// A probe stops this far short of a box's sides. So a shape that is off by less than half a pixel,
/// as one drawn without snapping is, acts as if it were exact.
pub(super) const INSET: f64 = 7.0 / 16.0;

/// A tile's shapes are cut off this far outside its picture, which keeps a line along its edge.
const OVERHANG: f64 = 0.25;

/// A question about obstacles: is there a solid one in `probe`, or a one-way one?
#[derive(Clone, Copy)]
pub(super) struct Query {
    pub(super) probe: Probe,
    pub(super) solid: bool,
    pub(super) one_way: bool,
    /// One-way obstacles that also reach into this are passed over.
    pub(super) feet: Option<Probe>,
}

impl Query {
    pub(super) fn solid(probe: Probe) -> Self {
        Self { probe, solid: true, one_way: false, feet: None }
    }

    /// Whether it finds an obstacle of `material`, which `overlaps` tests a probe against.
    pub(super) fn finds(&self, material: Material, overlaps: impl Fn(Probe) -> bool) -> bool {
        match material {
            Material::Open => false,
            Material::Solid => self.solid && overlaps(self.probe),
            Material::OneWay => {
                self.one_way && overlaps(self.probe) && !self.feet.is_some_and(overlaps)
            }
        }
    }
}

/// The pictures' sizes, which are all that collision needs of a map's pixels.
pub(super) trait Pictures {
    fn size_of(&self, tile: Tile) -> Option<(i32, i32)>;
}

impl<P: Pixel> Pictures for TileMap<P> {
    fn size_of(&self, tile: Tile) -> Option<(i32, i32)> {
        self.still_sprite(tile).map(|sprite| sprite.size())
    }
}

/// A map's obstacles. It is not generic, so that a game's debug build does not compile it.
pub(super) struct Terrain<'a> {
    layout: &'a Layout,
    pictures: &'a dyn Pictures,
    /// What the pictures that have shapes can cover, from the bottom left of a cell.
    shape_reach: Area,
    /// The objects that can be in the way lie among these.
    objects: Range<usize>,
}

impl<'a> Terrain<'a> {
    /// `near` is all that will be asked about.
    pub(super) fn new<P: Pixel>(map: &'a TileMap<P>, near: Rect) -> Self {
        Self::from_parts(map.layout(), map, map.shape_reach(), near)
    }

    fn from_parts(
        layout: &'a Layout,
        pictures: &'a dyn Pictures,
        shape_reach: Area,
        near: Rect,
    ) -> Self {
        if layout.grid.orientation != Orientation::Orthogonal {
            static WARNING: Once = Once::new();
            WARNING.call_once(|| {
                log::warn!("on a map that is not orthogonal, only objects are solid, and no tiles");
            });
        }
        let mut terrain = Self { layout, pictures, shape_reach, objects: 0..layout.objects.len() };
        let query = Query { one_way: true, ..Query::solid(near.into()) };
        let mut found = terrain.objects_found(query);
        let first = found.next();
        let last = found.last().or(first);
        terrain.objects = first.unwrap_or(0)..last.map_or(0, |last| last + 1);
        terrain
    }

    pub(super) fn finds(&self, query: Query) -> bool {
        let has_tiles = self.layout.grid.orientation == Orientation::Orthogonal;
        has_tiles && self.layout.layers.iter().any(|layer| self.finds_in_layer(query, layer))
            || !self.objects.is_empty() && self.objects_found(query).next().is_some()
    }

    fn finds_in_layer(&self, query: Query, layer: &TileLayer) -> bool {
        let inherited = Material::of(&layer.class, &layer.properties);
        if inherited == Some(Material::Open) || layer.cell_size.is_some() || is_far(layer.parallax)
        {
            return false;
        }
        let size = pair(Point::from(self.layout.grid.tile_size).into());
        let offset = [f64::from(layer.offset.x), f64::from(layer.offset.y)];
        let (probe, reach) = (query.probe.grown(OVERHANG), self.shape_reach);
        // The cells whose box, widened to `from..to`, can meet the probe.
        let cells = |axis: usize, from: f64, to: f64, first: i32, end: i32| {
            let index = |at: f64| ((at - offset[axis]) / size[axis]).floor() as i64;
            let low = index(probe.low[axis] - to.max(size[axis])).saturating_add(1);
            let high = index(probe.high[axis] - from.min(0.0)).saturating_add(1);
            let within = |cell: i64| cell.clamp(first.into(), end.into()) as i32;
            within(low)..within(high)
        };
        let bounds = layer.cell_bounds();
        let columns = cells(0, reach.left as f64, reach.right as f64, bounds.x, bounds.right());
        let (top, bottom) = (size[1] + reach.top as f64, size[1] + reach.bottom as f64);
        let mut rows = cells(1, top, bottom, bounds.y, bounds.bottom());
        !columns.is_empty()
            && rows.any(|row| {
                columns.clone().any(|column| {
                    let Some(tile) = layer.tile((column, row)) else { return false };
                    let corner = [(0, column), (1, row)]
                        .map(|(axis, index)| offset[axis] + f64::from(index) * size[axis]);
                    self.finds_in_cell(query, tile, Probe::new(corner, size), inherited)
                })
            })
    }

    fn finds_in_cell(
        &self,
        query: Query,
        tile: Tile,
        cell: Probe,
        inherited: Option<Material>,
    ) -> bool {
        let Some(kind) = self.layout.kinds.get(tile.index()) else { return false };
        if kind.shapes.is_empty() && !query.probe.overlaps(cell) {
            return false;
        }
        let material = Material::of(&kind.class, &kind.properties).or(inherited);
        let cell_size = [0, 1].map(|axis| cell.high[axis] - cell.low[axis]);
        if !kind.shapes.is_empty() {
            let Some(picture) = self.pictures.size_of(tile) else { return false };
            let scale = match kind.sizing.fills_cell {
                true => kind.sizing.scale(picture, cell_size),
                false => [1.0; 2],
            };
            let mut size = [f64::from(picture.0) * scale[0], f64::from(picture.1) * scale[1]];
            if tile.is_transposed() {
                size.reverse();
            }
            let mut corner = [cell.low[0], cell.high[1] - size[1]];
            if kind.sizing.fills_cell {
                corner = [0, 1].map(|axis| cell.low[axis] + (cell_size[axis] - size[axis]) / 2.0);
            }
            let offset = pair(kind.offset.into());
            let corner = [0, 1].map(|axis| corner[axis] + offset[axis] * scale[axis]);
            let frame = Frame::WORLD.moved(corner).of_tile(tile, size).scaled(scale);
            let clip = Probe::new(corner, size).grown(OVERHANG);
            query.probe.overlaps(clip) && finds_in_shapes(query, kind, material, frame, Some(clip))
        } else if is_slope(&kind.class) {
            // In a unit square, so that a slope which is turned still fills an oblong cell.
            let share = |side, unset| {
                let height = kind.properties.float(side);
                height.map_or(unset, |height| (f64::from(height) / cell_size[1]).clamp(0.0, 1.0))
            };
            let (left, right) = (share("left", 0.0), share("right", 1.0));
            let frame = Frame::WORLD.moved(cell.low).scaled(cell_size).of_tile(tile, [1.0; 2]);
            let corners = [[0.0, 1.0 - left], [1.0, 1.0 - right], [1.0, 1.0], [0.0, 1.0]];
            query.finds(material.unwrap_or(Material::Solid), |probe| {
                probe.overlaps_polygon(corners.into_iter().map(|at| frame.place(at)))
            })
        } else {
            query.finds(material.unwrap_or(Material::Open), |probe| probe.overlaps(cell))
        }
    }

    /// The indices of the objects that `query` finds.
    fn objects_found(&self, query: Query) -> impl Iterator<Item = usize> + '_ {
        let layers = self.layout.object_layers.iter().filter(|layer| !is_far(layer.parallax));
        layers.flat_map(move |layer| {
            let inherited = Material::of(&layer.class, &layer.properties);
            let first = layer.objects.start.max(self.objects.start);
            (first..layer.objects.end.min(self.objects.end)).filter(move |&index| {
                inherited != Some(Material::Open)
                    && self.finds_in_object(query, &self.layout.objects[index], inherited)
            })
        })
    }

    fn finds_in_object(
        &self,
        query: Query,
        object: &MapObject,
        inherited: Option<Material>,
    ) -> bool {
        let material = Material::of(&object.class, &object.properties).or(inherited);
        if let ObjectShape::Tile(tile) = object.shape {
            if !object.visible {
                return false;
            }
            if let Some(kind) = self.layout.kinds.get(tile.index())
                && !kind.shapes.is_empty()
                && let Some(picture) = self.pictures.size_of(tile)
            {
                let picture = pair(Point::from(picture).into());
                let frame = Frame::WORLD.of_object(object).scaled(pair(object.size));
                let frame = frame.of_tile(tile, [1.0; 2]).scaled(picture.map(f64::recip));
                return finds_in_shapes(query, kind, material, frame, None);
            }
        }
        let material = material.unwrap_or(Material::Open);
        query.finds(material, |probe| probe.overlaps_object(object, Frame::WORLD))
    }
}

fn finds_in_shapes(
    query: Query,
    kind: &TileKind,
    inherited: Option<Material>,
    frame: Frame,
    clip: Option<Probe>,
) -> bool {
    kind.shapes.iter().any(|shape| {
        let material = Material::of(&shape.class, &shape.properties).or(inherited);
        query.finds(material.unwrap_or(Material::Solid), |probe| {
            let probe = clip.map_or(Some(probe), |clip| probe.intersection(clip));
            probe.is_some_and(|probe| probe.overlaps_object(shape, frame))
        })
    })
}

/// A layer with parallax is scenery, since it is not where it shows.
fn is_far(parallax: Vec2) -> bool {
    parallax != Vec2::new(1.0, 1.0)
}

impl<P: Pixel> TileMap<P> {
    /// Whether anything that would stop a [`Body`](crate::kit::Body) from all sides reaches into
    /// `area`. One-way tiles do not count.
    ///
    /// On an orthogonal map it tells a [`Grid`](crate::kit::Grid) which cells are open, given their
    /// [`cell_rect`](Self::cell_rect). On others it sees no tiles: use [`class_at`](Self::class_at).
    pub fn is_solid(&self, area: impl Into<Rect>) -> bool {
        let area = area.into();
        finds_any(&Terrain::new(self, area), area, false)
    }

    /// Whether anything that a [`Body`](crate::kit::Body) can stand on reaches into `area`, solid or
    /// one-way. Ask about the pixels ahead of a walker's feet, to turn it at a ledge.
    pub fn is_ground(&self, area: impl Into<Rect>) -> bool {
        let area = area.into();
        finds_any(&Terrain::new(self, area), area, true)
    }
}

fn finds_any(terrain: &Terrain<'_>, area: Rect, one_way: bool) -> bool {
    let query = Query { one_way, ..Query::solid(Probe::from(area).grown(-INSET)) };
    !area.is_empty() && terrain.finds(query)
}
