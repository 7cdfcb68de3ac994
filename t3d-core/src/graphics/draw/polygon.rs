use super::Vertices;
use crate::graphics::pixel::Pixel;
use crate::graphics::surface::Surface;
use crate::value::geometry::{Point, Transform, Vec2};

/// T3DLIB's polygon object: a shape about a position, which is turned and scaled in place.
///
/// Repeated turns gather rounding error, so for a shape that spins for long, keep the first one and
/// turn a copy. To draw a list of points once, use [`Surface::fill_polygon`].
///
/// ```
/// use t3d_core::{Polygon, Surface};
///
/// let mut rock = Polygon::new([(-9.0, -4.0), (2.0, -8.0), (8.0, 3.0), (-3.0, 7.0)], 7);
/// rock.translate((20.0, 20.0));
/// rock.rotate(30f32.to_radians());
/// let mut screen = Surface::new((40, 40));
/// rock.fill(&mut screen);
/// assert_eq!(screen.pixel((20, 20)), Some(7));
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Polygon<P = u8> {
    /// The corners, relative to `pos`. Each is drawn at `vertex + pos`, rounded toward zero.
    pub vertices: Vec<Vec2>,
    /// Where its local origin is.
    pub pos: Vec2,
    /// Pixels a tick, for the game to add to `pos`.
    pub vel: Vec2,
    /// What it is drawn in.
    pub color: P,
    /// While false, it draws nothing.
    pub visible: bool,
}

impl<P: Pixel> Polygon<P> {
    /// A visible polygon at rest at the origin.
    pub fn new(vertices: impl IntoIterator<Item = impl Into<Vec2>>, color: P) -> Self {
        let vertices = vertices.into_iter().map(Into::into).collect();
        Self { vertices, pos: Vec2::ZERO, vel: Vec2::ZERO, color, visible: true }
    }

    /// Moves `pos` by `offset`.
    #[doc(alias("Translate_Polygon2D", "Translate_Polygon2D_Mat"))]
    pub fn translate(&mut self, offset: impl Into<Vec2>) {
        self.pos += offset.into();
    }

    /// Turns the vertices about the local origin by `angle` radians, clockwise on screen.
    #[doc(alias("Rotate_Polygon2D", "Rotate_Polygon2D_Mat"))]
    pub fn rotate(&mut self, angle: f32) {
        self.transform(Transform::rotation(angle));
    }

    /// Multiplies the vertices' x and y by the two `factors`.
    #[doc(alias("Scale_Polygon2D", "Scale_Polygon2D_Mat"))]
    pub fn scale(&mut self, factors: impl Into<Vec2>) {
        self.transform(Transform::scaling(factors));
    }

    /// Applies `transform` to each vertex.
    pub fn transform(&mut self, transform: Transform) {
        self.vertices.iter_mut().for_each(|vertex| *vertex = transform.apply(*vertex));
    }

    /// The least and the greatest x and y of the vertices, relative to `pos`, if there are any.
    #[doc(alias = "Find_Bounding_Box_Poly2D")]
    pub fn extent(&self) -> Option<(Vec2, Vec2)> {
        self.vertices.iter().map(|&vertex| (vertex, vertex)).reduce(|(min, max), (vertex, _)| {
            (
                Vec2::new(min.x.min(vertex.x), min.y.min(vertex.y)),
                Vec2::new(max.x.max(vertex.x), max.y.max(vertex.y)),
            )
        })
    }

    /// Draws the outline, pixel for pixel as T3DLIB does: with [`Surface::trimmed_line`], and the
    /// closing edge from the first vertex to the last.
    #[doc(alias("Draw_Polygon2D", "Draw_Polygon2D16"))]
    pub fn stroke(&self, screen: &mut Surface<P>) {
        let Some(last) = self.vertices.len().checked_sub(1).filter(|_| self.visible) else {
            return;
        };
        for (from, to) in (0..last).map(|i| (i, i + 1)).chain([(0, last)]) {
            screen.trimmed_line(self.corner(from), self.corner(to), self.color);
        }
    }

    /// Draws it solid, by the rule of [`Surface::fill_polygon`].
    #[doc(alias("Draw_Filled_Polygon2D", "Draw_Filled_Polygon2D16"))]
    pub fn fill(&self, screen: &mut Surface<P>) {
        if self.visible {
            P::fill_polygon(
                screen,
                Vertices { count: self.vertices.len(), at: &|i| self.corner(i) },
                self.color,
            );
        }
    }

    fn corner(&self, index: usize) -> Point {
        (self.vertices[index] + self.pos).trunc()
    }
}
