//! A view that follows a target.

use super::body::Body;
use crate::graphics::pixel::Pixel;
use crate::graphics::sprite::Bob;
use crate::value::geometry::{Point, Rect};
use crate::value::rng::Rng;

/// The part of the world that is on the screen.
///
/// It works in the whole pixels at which its target is drawn. So a sprite that moves steadily keeps
/// its place on the screen, at any speed and size.
///
/// ```
/// use t3d_core::kit::Camera;
/// use t3d_core::{Point, Surface};
///
/// let mut camera = Camera::new((320, 180)).with_bounds((0, 0, 2000, 180)).with_dead_zone((40, 30));
/// camera.follow((500, 90)); // in `update`
/// camera.follow((530, 90));
///
/// let mut screen = Surface::new((320, 180));
/// screen.set_camera(camera.top_left()); // in `draw`
/// assert_eq!(camera.top_left(), Point::new(350, 0));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Camera {
    /// Where the view would be with no smoothing or shake.
    goal: Rect,
    has_followed: bool,
    bounds: Option<Rect>,
    dead_zone: (i32, i32),
    /// The share of the lag that is left after a tick.
    inertia: f32,
    lag: [Lag; 2],
    shake: Shake,
}

impl Camera {
    /// A view of `size` at the world's origin, which keeps its target exactly centered.
    pub fn new(size: (i32, i32)) -> Self {
        Self {
            goal: Rect::at(Point::ZERO, size),
            has_followed: false,
            bounds: None,
            dead_zone: (0, 0),
            inertia: 0.0,
            lag: Default::default(),
            shake: Shake { pixels: 0.0, decay: 0.0, offset: Point::ZERO, rng: Rng::new(0) },
        }
    }

    /// [`set_bounds`](Self::set_bounds), for chaining.
    #[must_use]
    pub fn with_bounds(mut self, bounds: impl Into<Rect>) -> Self {
        self.set_bounds(bounds);
        self
    }

    /// Keeps the view inside `bounds`, or centers it on bounds that are smaller. With smoothing, it
    /// glides to a new room.
    pub fn set_bounds(&mut self, bounds: impl Into<Rect>) {
        self.bounds = Some(bounds.into());
        if !self.has_followed {
            self.goal = self.bounded(self.goal);
        }
    }

    /// The target moves freely in an area of this size at the middle of the view.
    #[must_use]
    pub fn with_dead_zone(self, (width, height): (i32, i32)) -> Self {
        Self { dead_zone: (width.max(0), height.max(0)), ..self }
    }

    /// Starts and stops gently, and trails a moving target by this many ticks.
    #[must_use]
    pub fn with_smoothing(self, ticks: u32) -> Self {
        Self { inertia: ticks as f32 / (ticks as f32 + 1.0), ..self }
    }

    /// Moves toward `target`, and counts one tick. The first call goes there at once.
    pub fn follow(&mut self, target: impl CameraTarget) {
        let target = target.anchor();
        if !self.has_followed {
            self.jump_to(target);
        }
        let zone = Point::new(self.dead_zone.0 / 2, self.dead_zone.1 / 2);
        let centered = Rect::centered(target, self.goal.size()).top_left();
        let (low, high) = (centered - zone, centered + zone);
        let (x, y) = (self.goal.x.clamp(low.x, high.x), self.goal.y.clamp(low.y, high.y));
        let goal = self.bounded(Rect { x, y, ..self.goal });
        let motion = goal.top_left() - self.goal.top_left();
        self.goal = goal;
        self.advance(motion);
    }

    /// [`follow`](Self::follow)s the middle of several targets, as far as that keeps the first within
    /// three quarters of the view. With none, it only counts a tick.
    pub fn follow_all(&mut self, targets: impl IntoIterator<Item = impl CameraTarget>) {
        let mut pixels = targets.into_iter().map(|target| Rect::at(target.anchor(), (1, 1)));
        let Some(first) = pixels.next() else { return self.step() };
        let middle = Rect::at(pixels.fold(first, Rect::union).center(), (1, 1));
        let spare = |side: i32, dead: i32| (side / 4 * 3).saturating_sub(dead).max(1);
        let size = (spare(self.goal.w, self.dead_zone.0), spare(self.goal.h, self.dead_zone.1));
        self.follow(middle.clamped_within(Rect::centered(first.top_left(), size)).top_left());
    }

    /// Counts one tick in place of [`follow`](Self::follow), for a camera that only shakes.
    pub fn step(&mut self) {
        self.advance(Point::ZERO);
    }

    /// Centers on `target` at once, as far as the bounds allow.
    pub fn jump_to(&mut self, target: impl CameraTarget) {
        self.goal = self.bounded(Rect::centered(target.anchor(), self.goal.size()));
        (self.has_followed, self.lag) = (true, Default::default());
    }

    /// Shakes by up to `pixels`, less and less for `ticks`. A stronger shake that is under way goes
    /// on. It keeps inside the bounds, except along an axis on which they leave it no room.
    pub fn shake(&mut self, pixels: f32, ticks: u32) {
        if pixels >= self.shake.pixels && ticks > 0 {
            self.shake.pixels = pixels.min(1e6);
            self.shake.decay = self.shake.pixels / ticks as f32;
        }
    }

    /// What to pass to [`Surface::set_camera`](crate::Surface::set_camera).
    pub fn top_left(&self) -> Point {
        self.view().top_left()
    }

    /// The place in the world that shows at a pixel of the screen, such as the mouse's.
    ///
    /// ```
    /// use t3d_core::{Point, kit::Camera};
    ///
    /// let mut camera = Camera::new((320, 180));
    /// camera.jump_to(Point::new(1000, 500));
    /// assert_eq!(camera.to_world([160, 91]), Point::new(1000, 501));
    /// ```
    pub fn to_world(&self, on_screen: impl Into<Point>) -> Point {
        self.view().translated(on_screen).top_left()
    }

    /// The part of the world that shows.
    pub fn view(&self) -> Rect {
        let steady = self.goal.translated(-Point::new(self.lag[0].shown, self.lag[1].shown));
        let mut view = steady.translated(self.shake.offset);
        // While it glides to new bounds, it is still outside them.
        if let Some(bounds) = self.bounds {
            let inside = view.clamped_within(bounds.union(steady));
            view.x = if bounds.w > view.w { inside.x } else { view.x };
            view.y = if bounds.h > view.h { inside.y } else { view.y };
        }
        view
    }

    fn bounded(&self, view: Rect) -> Rect {
        self.bounds.map_or(view, |bounds| view.clamped_within(bounds))
    }

    fn advance(&mut self, motion: Point) {
        self.lag[0].advance(motion.x, self.inertia);
        self.lag[1].advance(motion.y, self.inertia);
        self.shake.advance();
    }
}

/// How far the view is behind its goal, along one axis.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Lag {
    exact: f32,
    shown: i32,
}

impl Lag {
    /// A target at 1.5 pixels a tick moves by 1 and 2 in turn, so the exact lag ripples. What is
    /// shown has more play than that ripple, and stays the same.
    const PLAY: f32 = 1.25;

    fn advance(&mut self, motion: i32, inertia: f32) {
        self.exact = (self.exact + motion as f32) * inertia;
        let (low, high) = ((self.exact - Self::PLAY).ceil(), (self.exact + Self::PLAY).floor());
        self.shown = self.shown.clamp(low as i32, high as i32);
        // On the wrong side of the goal, the view could be out of bounds.
        if self.exact.abs() < 0.1 || self.exact * (self.shown as f32) < 0.0 {
            self.shown = 0;
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Shake {
    pixels: f32,
    /// What `pixels` loses in a tick.
    decay: f32,
    offset: Point,
    /// Its own, so that shaking changes no rule of the game.
    rng: Rng,
}

impl Shake {
    fn advance(&mut self) {
        self.offset = Point::ZERO;
        // What rounding leaves after the last tick does not count.
        if self.pixels > self.decay / 2.0 {
            let most = self.pixels.round() as i32;
            self.offset = Point::new(self.rng.range(-most..=most), self.rng.range(-most..=most));
        }
        self.pixels = (self.pixels - self.decay).max(0.0);
    }
}

/// What a [`Camera`] can follow: a `&Bob`, a `&Body`, a [`Rect`] or a [`Point`]. Sealed.
///
/// A `Vec2` is not one. A sprite's center can pass into the next pixel in another tick than the
/// sprite does, and following it would make the sprite jitter.
#[diagnostic::on_unimplemented(
    note = "follow the `&Bob` or `&Body` itself, or the `Point` at which the sprite is drawn"
)]
#[expect(private_bounds, reason = "seals the trait")]
pub trait CameraTarget: Anchor {}

trait Anchor {
    /// The pixel to put at the middle of the view.
    fn anchor(self) -> Point;
}

impl CameraTarget for Point {}
impl Anchor for Point {
    fn anchor(self) -> Point {
        self
    }
}

impl CameraTarget for (i32, i32) {}
impl Anchor for (i32, i32) {
    fn anchor(self) -> Point {
        self.into()
    }
}

impl CameraTarget for Rect {}
impl Anchor for Rect {
    fn anchor(self) -> Point {
        self.center()
    }
}

impl CameraTarget for &Body {}
impl Anchor for &Body {
    fn anchor(self) -> Point {
        self.center()
    }
}

impl<P: Pixel> CameraTarget for &Bob<P> {}
impl<P: Pixel> Anchor for &Bob<P> {
    /// By its first frame, so that frames of other sizes do not move the view.
    fn anchor(self) -> Point {
        let frame = &self.sheet().frames()[0];
        Rect::at(self.pos.trunc() - frame.origin().unwrap_or_default(), frame.size()).center()
    }
}
