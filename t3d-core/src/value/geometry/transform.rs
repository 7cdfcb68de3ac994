use super::Vec2;

/// A 2D affine transform: any mix of scaling, turning and moving.
///
/// It converts to and from T3DLIB's 3x2 matrix, `[[f32; 2]; 3]`, whose third row translates.
///
/// ```
/// use t3d_core::{Transform, Vec2};
///
/// let place = Transform::scaling((2.0, 2.0)).then(Transform::translation((10.0, 0.0)));
/// assert_eq!(place.apply((1.0, 1.0)), Vec2::new(12.0, 2.0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias = "Mat_Init_3X2")]
pub struct Transform {
    x_axis: Vec2,
    y_axis: Vec2,
    origin: Vec2,
}

impl Transform {
    /// The transform that changes nothing.
    pub const IDENTITY: Self =
        Self { x_axis: Vec2::new(1.0, 0.0), y_axis: Vec2::new(0.0, 1.0), origin: Vec2::ZERO };

    /// Moves by `offset`.
    pub fn translation(offset: impl Into<Vec2>) -> Self {
        Self { origin: offset.into(), ..Self::IDENTITY }
    }

    /// Turns about the origin by `angle` radians, clockwise on screen.
    pub fn rotation(angle: f32) -> Self {
        let x_axis = Vec2::from_angle(angle);
        Self { x_axis, y_axis: x_axis.perp(), origin: Vec2::ZERO }
    }

    /// Multiplies x and y by the two `factors`.
    pub fn scaling(factors: impl Into<Vec2>) -> Self {
        let Vec2 { x, y } = factors.into();
        [[x, 0.0], [0.0, y], [0.0, 0.0]].into()
    }

    /// This transform followed by `next`.
    #[must_use]
    pub fn then(self, next: Self) -> Self {
        Self {
            x_axis: next.turn(self.x_axis),
            y_axis: next.turn(self.y_axis),
            origin: next.apply(self.origin),
        }
    }

    /// Where `point` ends up.
    #[doc(alias = "Mat_Mul_1X2_3X2")]
    pub fn apply(self, point: impl Into<Vec2>) -> Vec2 {
        self.turn(point.into()) + self.origin
    }

    /// The transform that undoes this one, or `None` if this one flattens the plane or is not finite.
    pub fn inverse(self) -> Option<Self> {
        let determinant = self.x_axis.cross(self.y_axis);
        let linear = Self {
            x_axis: Vec2::new(self.y_axis.y, -self.x_axis.y) / determinant,
            y_axis: Vec2::new(-self.y_axis.x, self.x_axis.x) / determinant,
            origin: Vec2::ZERO,
        };
        let inverse = Self::translation(-self.origin).then(linear);
        <[[f32; 2]; 3]>::from(inverse)
            .as_flattened()
            .iter()
            .all(|n| n.is_finite())
            .then_some(inverse)
    }

    fn turn(self, vector: Vec2) -> Vec2 {
        self.x_axis * vector.x + self.y_axis * vector.y
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl From<[[f32; 2]; 3]> for Transform {
    fn from(rows: [[f32; 2]; 3]) -> Self {
        let [x_axis, y_axis, origin] = rows.map(Vec2::from);
        Self { x_axis, y_axis, origin }
    }
}

impl From<Transform> for [[f32; 2]; 3] {
    fn from(transform: Transform) -> Self {
        [transform.x_axis, transform.y_axis, transform.origin].map(Vec2::into)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_vector_goes_on_the_left() {
        let matrix = Transform::from([[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]]);
        assert_eq!(matrix.apply((10.0, 100.0)), Vec2::new(315.0, 426.0));
    }

    #[test]
    fn the_inverse_undoes_it() {
        let place = Transform::scaling((2.0, -3.0))
            .then(Transform::rotation(0.7))
            .then(Transform::translation((5.0, 9.0)));
        let back = place.inverse().unwrap().apply(place.apply((4.0, 1.0)));
        assert!(back.distance(Vec2::new(4.0, 1.0)) < 1e-5);
        assert_eq!(Transform::scaling((0.0, 1.0)).inverse(), None);
    }
}
