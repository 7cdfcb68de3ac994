//! A box that moves through a tile map.

mod material;
mod outline;
mod platform;
mod pushing;
mod steps;
mod terrain;

pub use platform::Platform;
use steps::{DOWN, LEFT, Obstacles, RIGHT, UP};
use terrain::Terrain;

use crate::graphics::pixel::Pixel;
use crate::graphics::tilemap::TileMap;
use crate::value::geometry::{Point, Rect, Vec2};

const MAX_STEP_HEIGHT: i32 = 32;
/// The farthest that a body is moved to get it out of a wall.
const MAX_ESCAPE: i32 = 16;

/// A box that walks, jumps and slides through a [`TileMap`], and never passes through a wall.
///
/// The game sets [`vel`](Self::vel), gravity included, and calls
/// [`move_through`](Self::move_through) once a tick. The box is always on whole pixels, and saves
/// up the fractions of its motion.
///
/// ```
/// use t3d_core::kit::Body;
/// use t3d_core::{Sprite, Surface, Tile, TileLayer, TileMap};
///
/// let mut ground = TileLayer::from_rows("ground", ["...#", "####"], |c| (c == '#').then_some(Tile::new(0)))?;
/// ground.class = "solid".into();
/// let map = TileMap::new(Sprite::opaque(&Surface::new((16, 16))), (16, 16))?.with_layer(ground);
///
/// let mut hero = Body::new((0, -40, 10, 14));
/// for _ in 0..60 {
///     hero.vel.x = 1.5;
///     hero.vel.y += 0.2;
///     hero.move_through(&map);
/// }
/// assert!(hero.is_on_ground() && hero.is_on_right_wall());
/// assert_eq!((hero.rect().right(), hero.rect().bottom()), (48, 16));
/// # Ok::<(), t3d_core::Error>(())
/// ```
///
/// # What is in the way
///
/// | A tile with | Is |
/// |---|---|
/// | The class `solid`, or the property `solid` set | A solid cell |
/// | The class `one-way`, or the property `one-way` set | A cell that holds up only what comes from above |
/// | The class `slope` | A solid ramp. The properties `left` and `right` give its height in pixels at each side: 0 and the cell's, unless set. |
/// | Collision shapes | Those shapes. They are solid, unless the shape or the tile is one-way. |
/// | The property `solid` cleared | Never in the way |
///
/// Flips and turns apply. Objects, and whole layers of tiles or objects, take the same classes and
/// properties, but for `slope`. A hidden layer or shape collides, but a tile object does only while
/// it and its layer show. Layers with parallax and repeats of a layer are left out, and all is open
/// outside the map. Tiles collide only on an orthogonal map.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Body {
    /// In pixels a tick. A move clears the part that pushes into something.
    pub vel: Vec2,
    rect: Rect,
    /// The motion that has not yet added up to a pixel.
    remainder: Vec2,
    step_height: i32,
    is_top_down: bool,
    is_dropping: bool,
    contacts: Contacts,
}

/// What the last move found.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Contacts {
    ground: bool,
    ceiling: bool,
    left_wall: bool,
    right_wall: bool,
    is_crushed: bool,
    /// The platform underfoot: its index, and where it was.
    platform: Option<(usize, Rect)>,
}

impl Body {
    /// The most pixels that it moves along each axis in a tick.
    pub const MAX_SPEED: f32 = pushing::MAX_DISTANCE as f32;

    /// A body at rest, seen from the side. Each side is at least one pixel.
    pub fn new(rect: impl Into<Rect>) -> Self {
        let mut body = Self {
            vel: Vec2::ZERO,
            rect: Rect::default(),
            remainder: Vec2::ZERO,
            step_height: 2,
            is_top_down: false,
            is_dropping: false,
            contacts: Contacts::default(),
        };
        body.set_rect(rect);
        body
    }

    /// A body at rest, seen from above. It slides along slanted walls in every direction, and does
    /// not keep to the ground.
    pub fn top_down(rect: impl Into<Rect>) -> Self {
        Self { is_top_down: true, ..Self::new(rect) }
    }

    /// How many pixels it climbs or descends for each one that it walks: 2 unless set, and at most
    /// 32. That is its highest step, and its steepest slope. A steeper slope stops it as a wall
    /// does, but can be stood on.
    #[must_use]
    pub fn with_step_height(self, pixels: i32) -> Self {
        Self { step_height: pixels.clamp(0, MAX_STEP_HEIGHT), ..self }
    }

    /// Its box.
    pub fn rect(&self) -> Rect {
        self.rect
    }

    /// Puts it elsewhere or resizes it, with no test of the way there, and forgets what it touched.
    ///
    /// If that is in a wall, its next move takes it out by the shortest straight way, of up to 16
    /// pixels. [`TileMap::is_solid`] tells beforehand whether there is room.
    pub fn set_rect(&mut self, rect: impl Into<Rect>) {
        let rect = rect.into();
        self.rect = Rect { w: rect.w.max(1), h: rect.h.max(1), ..rect };
        (self.remainder, self.contacts) = Default::default();
    }

    /// Its top left, for a [`Bob`](crate::Bob)'s `pos`.
    pub fn pos(&self) -> Vec2 {
        self.rect.top_left().into()
    }

    /// The pixel at its middle.
    pub fn center(&self) -> Point {
        self.rect.center()
    }

    /// Whether the last move left it standing on something. It is false while it rises.
    pub fn is_on_ground(&self) -> bool {
        self.contacts.ground
    }

    /// Whether it rose into something in the last move.
    pub fn is_on_ceiling(&self) -> bool {
        self.contacts.ceiling
    }

    /// Whether it pushed against a wall in the last move. A wall that it only stands by does not count.
    pub fn is_on_wall(&self) -> bool {
        self.contacts.left_wall || self.contacts.right_wall
    }

    /// [`is_on_wall`](Self::is_on_wall), for a wall on its left.
    pub fn is_on_left_wall(&self) -> bool {
        self.contacts.left_wall
    }

    /// [`is_on_wall`](Self::is_on_wall), for a wall on its right.
    pub fn is_on_right_wall(&self) -> bool {
        self.contacts.right_wall
    }

    /// Whether the last move found it squeezed by a solid platform, or too deep in a wall to get out.
    pub fn is_crushed(&self) -> bool {
        self.contacts.is_crushed
    }

    /// The index of the [`Platform`] that it stands on, unless the map holds it up too.
    pub fn platform(&self) -> Option<usize> {
        self.contacts.platform.map(|(index, _)| index)
    }

    /// Makes the next move fall through what it stands on, if all of that is one-way.
    pub fn drop_through(&mut self) {
        self.is_dropping = true;
    }

    /// Moves by [`vel`](Self::vel), and slides along what it meets. It allocates nothing.
    ///
    /// It keeps its horizontal speed on a slope, and stays on the ground going down one.
    pub fn move_through<P: Pixel>(&mut self, map: &TileMap<P>) {
        self.move_through_with(map, &[]);
    }

    /// [`move_through`](Self::move_through), among platforms that have already moved in this tick.
    pub fn move_through_with<P: Pixel>(&mut self, map: &TileMap<P>, platforms: &[Platform]) {
        let terrain = Terrain::new(map, self.reach(platforms));
        self.move_among(&terrain, platforms);
    }

    /// All that the next move can touch.
    fn reach(&self, platforms: &[Platform]) -> Rect {
        let length = |motion: Vec2| limited(motion.x).abs() + limited(motion.y).abs();
        let pushes: f32 = platforms.iter().map(|platform| length(platform.motion().into())).sum();
        let distance = (length(self.vel) + pushes + 4.0) * (self.step_height + 1) as f32;
        self.rect.grown((distance as i32).min(1 << 28) + MAX_ESCAPE)
    }

    fn move_among(&mut self, terrain: &Terrain<'_>, platforms: &[Platform]) {
        let step_height = self.step_height;
        let obstacles = Obstacles { terrain, platforms, pushed_by: None, step_height };
        let ridden = self.contacts.platform.filter(|_| !self.is_top_down).map(|(_, rect)| rect);
        let is_crushed =
            pushing::push(obstacles, &mut self.rect, ridden) || !self.escape(obstacles);
        if std::mem::take(&mut self.is_dropping)
            && obstacles.blocks(self.rect, DOWN)
            && !obstacles.is_solid_below(self.rect)
        {
            self.rect = self.rect.translated(DOWN);
        }

        self.vel = Vec2::new(limited(self.vel.x), limited(self.vel.y));
        let wanted = self.vel + self.remainder;
        // A tie goes to 0, or a body at rest with half a pixel left over would shiver.
        let whole = Vec2::new(wanted.x.round_ties_even(), wanted.y.round_ties_even());
        self.remainder = wanted - whole;
        self.travel(obstacles, whole.into());
        self.contacts = Contacts { is_crushed, ..self.contacts_among(obstacles) };

        if self.is_on_wall() {
            (self.vel.x, self.remainder.x) = (0.0, 0.0);
        }
        if self.is_on_ground() || self.is_on_ceiling() {
            (self.vel.y, self.remainder.y) = (0.0, 0.0);
        }
    }

    /// Leaves any solid that it is in. Returns false if it cannot.
    fn escape(&mut self, obstacles: Obstacles<'_>) -> bool {
        let offsets = (1..=MAX_ESCAPE).flat_map(|far| [UP, LEFT, RIGHT, DOWN].map(|way| way * far));
        let mut places =
            [Point::ZERO].into_iter().chain(offsets).map(|by| self.rect.translated(by));
        let free = places.find(|&place| !obstacles.is_inside_solid(place));
        self.rect = free.unwrap_or(self.rect);
        free.is_some()
    }

    /// Follows a straight line, and leaves out the steps that are blocked.
    fn travel(&mut self, obstacles: Obstacles<'_>, motion: Point) {
        let directions = [Point::new(motion.x.signum(), 0), Point::new(0, motion.y.signum())];
        let counts = [motion.x.abs(), motion.y.abs()];
        let (mut tried, mut is_blocked) = ([0, 0], [false; 2]);
        while tried != counts {
            let is_y_behind = (2 * tried[1] + 1) * counts[0] < (2 * tried[0] + 1) * counts[1];
            let axis = usize::from(is_y_behind);
            tried[axis] += 1;
            if !is_blocked[axis] {
                match self.step(obstacles, directions[axis]) {
                    Some(moved) => (self.rect, is_blocked) = (moved, [false; 2]),
                    None => is_blocked[axis] = true,
                }
            }
        }
    }

    fn step(&self, obstacles: Obstacles<'_>, direction: Point) -> Option<Rect> {
        if self.is_top_down {
            // It never slides against its own motion, or it would shiver in a corner.
            let (sides, across) = if direction.x == 0 {
                ([LEFT, RIGHT], self.vel.x)
            } else {
                ([UP, DOWN], self.vel.y)
            };
            let allowed = usize::from(across > 0.0)..2 - usize::from(across < 0.0);
            obstacles.step_around(self.rect, direction, &sides[allowed])
        } else if direction.x == 0 {
            obstacles.step(self.rect, direction)
        } else {
            obstacles.walk(self.rect, direction, self.vel.y >= 0.0)
        }
    }

    fn contacts_among(&self, obstacles: Obstacles<'_>) -> Contacts {
        let is_blocked = |direction| self.step(obstacles, direction).is_none();
        let Vec2 { x, y } = self.vel;
        let ground = (y > 0.0 || y == 0.0 && !self.is_top_down) && is_blocked(DOWN);
        let platform = ground.then(|| obstacles.platform_below(self.rect)).flatten();
        Contacts {
            ground,
            ceiling: y < 0.0 && is_blocked(UP),
            left_wall: x < 0.0 && is_blocked(LEFT),
            right_wall: x > 0.0 && is_blocked(RIGHT),
            is_crushed: false,
            platform: platform.map(|index| (index, obstacles.platforms[index].rect)),
        }
    }
}

fn limited(speed: f32) -> f32 {
    if speed.is_nan() { 0.0 } else { speed.clamp(-Body::MAX_SPEED, Body::MAX_SPEED) }
}
