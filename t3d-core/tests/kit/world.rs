//! Maps drawn as text, with a test for each pixel that shares no code with `Body`.

use t3d_core::kit::Body;
use t3d_core::{Point, Rect, Rng, Sheet, Sprite, Surface, Tile, TileLayer, TileMap};

/// `#` is solid and `=` is one-way. `/` and `\` are slopes, and `7` and `F` are ceilings that slope.
pub(crate) struct World {
    pub(crate) map: TileMap,
    rows: Vec<Vec<u8>>,
    cell: i32,
}

impl World {
    pub(crate) fn new(cell: i32, rows: &[impl AsRef<str>]) -> Self {
        let layer = TileLayer::from_rows("ground", rows, |symbol| match symbol {
            '#' => Some(Tile::new(0)),
            '=' => Some(Tile::new(1)),
            '/' | '\\' => Some(Tile::new(2).flip_x(symbol == '\\')),
            '7' | 'F' => Some(Tile::new(2).flip_x(symbol == 'F').flip_y(true)),
            '*' => Some(Tile::new(3)),
            _ => None,
        });
        let tiles = Sheet::grid(Sprite::opaque(&Surface::new((4 * cell, cell))), (cell, cell));
        let mut map =
            TileMap::new(tiles.unwrap(), (cell, cell)).unwrap().with_layer(layer.unwrap());
        for (index, class) in ["Solid", "one_way", "slope", "flower"].into_iter().enumerate() {
            map.set_tile_class(Tile::new(index), class);
        }
        Self { map, rows: rows.iter().map(|row| row.as_ref().into()).collect(), cell }
    }

    /// A walled room of 14 by 12 cells, with `symbols` strewn about.
    pub(crate) fn random(rng: &mut Rng, symbols: &[char]) -> Self {
        let rows: Vec<String> = (0..12)
            .map(|y| {
                let symbol = |x| match (x, y) {
                    (0 | 13, _) | (_, 0 | 11) => '#',
                    _ if rng.chance(0.22) => *rng.pick(symbols).unwrap(),
                    _ => '.',
                };
                (0..14).map(symbol).collect()
            })
            .collect();
        Self::new(rng.range(4..=24), &rows)
    }

    /// Whether all of a pixel is solid, or at least the half of it that a slope cuts.
    fn is_solid_pixel(&self, Point { x, y }: Point) -> bool {
        let (across, down, last) =
            (x.rem_euclid(self.cell), y.rem_euclid(self.cell), self.cell - 1);
        let row = self.rows.get(y.div_euclid(self.cell) as usize);
        match row.and_then(|row| row.get(x.div_euclid(self.cell) as usize)) {
            Some(b'#') => true,
            Some(b'/') => across + down >= last,
            Some(b'\\') => down >= across,
            Some(b'7') => down <= across,
            Some(b'F') => across + down <= last,
            _ => false,
        }
    }

    pub(crate) fn is_free(&self, rect: Rect) -> bool {
        let mut pixels = (rect.y..rect.bottom())
            .flat_map(|y| (rect.x..rect.right()).map(move |x| Point::new(x, y)));
        !pixels.any(|pixel| self.is_solid_pixel(pixel))
    }

    pub(crate) fn free_place(&self, rng: &mut Rng) -> Rect {
        let (bounds, most) = (self.map.bounds(), self.cell * 3 / 2);
        let mut places = std::iter::repeat_with(|| {
            let (w, h) = (rng.range(1..=most), rng.range(1..=most));
            Rect::new(rng.range(0..bounds.w - w), rng.range(0..bounds.h - h), w, h)
        });
        places.find(|&place| self.is_free(place)).unwrap()
    }
}

/// One tick of walking under gravity.
pub(crate) fn walk(body: &mut Body, map: &TileMap, speed: f32) {
    body.vel.x = speed;
    body.vel.y += 0.3;
    body.move_through(map);
}

pub(crate) fn dropped(rect: impl Into<Rect>, map: &TileMap) -> Body {
    let mut body = Body::new(rect);
    body.vel.y = 1000.0;
    body.move_through(map);
    body
}
