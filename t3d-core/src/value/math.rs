//! Math that gives the same bits on every platform.
//!
//! `f32::sin` and its relatives call the system's library, whose last digit differs between
//! machines, and that is enough to make a replay drift. Use these in game rules. `+ - * /`, `sqrt`
//! and the rounding methods of `f32` are already exact everywhere.

/// The sine of `angle` radians.
#[doc(alias("Build_Sin_Cos_Tables", "sin_look"))]
pub fn sin(angle: f32) -> f32 {
    libm::sinf(angle)
}

/// The cosine of `angle` radians.
#[doc(alias = "cos_look")]
pub fn cos(angle: f32) -> f32 {
    libm::cosf(angle)
}

/// The tangent of `angle` radians.
pub fn tan(angle: f32) -> f32 {
    libm::tanf(angle)
}

/// The angle, from -π/2 to π/2, whose sine is `value`. NaN outside -1 to 1.
pub fn asin(value: f32) -> f32 {
    libm::asinf(value)
}

/// The angle, from 0 to π, whose cosine is `value`. NaN outside -1 to 1.
pub fn acos(value: f32) -> f32 {
    libm::acosf(value)
}

/// The direction of the vector `x`, `y`, from -π to π.
pub fn atan2(y: f32, x: f32) -> f32 {
    libm::atan2f(y, x)
}

/// `base` to the power of `exponent`.
pub fn pow(base: f32, exponent: f32) -> f32 {
    libm::powf(base, exponent)
}

/// e to the power of `exponent`.
pub fn exp(exponent: f32) -> f32 {
    libm::expf(exponent)
}

/// The natural logarithm.
pub fn ln(value: f32) -> f32 {
    libm::logf(value)
}

/// The same direction as `angle`, from -π to π. Of a difference of angles, it is the shorter turn.
pub fn wrap_angle(angle: f32) -> f32 {
    libm::remainderf(angle, std::f32::consts::TAU)
}

/// T3DLIB's estimate of the length of `x`, `y`: about 7% under to 5% over.
///
/// [`Vec2::length`](crate::Vec2::length) is exact, and as fast on today's processors.
#[doc(alias = "Fast_Distance_2D")]
pub fn fast_distance_2d(x: i32, y: i32) -> u32 {
    let (x, y) = (x.unsigned_abs(), y.unsigned_abs());
    let smaller = x.min(y);
    x.max(y) + (smaller - smaller / 2 - smaller / 4 + smaller / 16)
}

/// T3DLIB's estimate of the length of `x`, `y`, `z`. As in the original it is a whole number, so
/// lengths under 1 give 0. NaN counts as 0.
#[doc(alias = "Fast_Distance_3D")]
pub fn fast_distance_3d(x: f32, y: f32, z: f32) -> f32 {
    let mut parts = [x, y, z].map(|part| (f64::from(part.abs()) * 1024.0).max(0.0).floor());
    parts.sort_by(f64::total_cmp);
    let [least, middle, most] = parts;
    ((most + 11.0 * (middle / 32.0).floor() + (least / 4.0).floor()) / 1024.0).floor() as f32
}

/// A row vector times a 3x3 matrix of rows.
#[doc(alias = "Mat_Mul_1X3_3X3")]
pub fn mul_1x3_3x3(row: [f32; 3], matrix: [[f32; 3]; 3]) -> [f32; 3] {
    [0, 1, 2].map(|column| (0..3).map(|i| row[i] * matrix[i][column]).sum())
}

/// The product of two 3x3 matrices of rows: on a row vector, `first` acts first.
#[doc(alias = "Mat_Mul_3X3")]
pub fn mul_3x3(first: [[f32; 3]; 3], second: [[f32; 3]; 3]) -> [[f32; 3]; 3] {
    first.map(|row| mul_1x3_3x3(row, second))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn distances_do_not_overflow() {
        assert_eq!(fast_distance_2d(i32::MIN, i32::MIN), 2_818_572_288);
        assert_eq!(fast_distance_3d(0.0, -1e30, f32::NAN), 1e30);
    }

    #[test]
    fn matrices_multiply_in_row_order() {
        let scale = [[2.0, 0.0, 0.0], [0.0, 3.0, 0.0], [0.0, 0.0, 1.0]];
        let shift = [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [5.0, 7.0, 1.0]];
        assert_eq!(mul_1x3_3x3([1.0, 1.0, 1.0], mul_3x3(scale, shift)), [7.0, 10.0, 1.0]);
    }

    #[test]
    fn angles_wrap_to_the_shorter_turn() {
        assert!((wrap_angle(350f32.to_radians()) + 10f32.to_radians()).abs() < 1e-6);
    }
}
