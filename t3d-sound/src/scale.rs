//! T3DLIB's scales, converted to the plain ones.

/// Converts a T3DLIB volume, 0 to 100, to a plain one.
///
/// Each step below 100 is 0.3 dB quieter. Unlike in T3DLIB, 0 is silent and more than 100 counts
/// as 100.
///
/// ```
/// use t3d_sound::t3dlib_volume;
///
/// assert_eq!(t3dlib_volume(100), 1.0);
/// assert!((t3dlib_volume(80) - 0.5).abs() < 0.01); // -6 dB
/// assert_eq!(t3dlib_volume(0), 0.0);
/// ```
#[doc(alias = "DSound_Set_Volume")]
pub fn t3dlib_volume(volume: i32) -> f32 {
    if volume <= 0 { 0.0 } else { gain(-0.3 * (100 - volume.min(100)) as f32) }
}

/// Converts a T3DLIB pan, -10,000 (left) to 10,000 (right), to a plain one.
///
/// The opposite channel drops by that many hundredths of a decibel. Larger values count as the
/// nearest end.
///
/// ```
/// use t3d_sound::t3dlib_pan;
///
/// assert_eq!(t3dlib_pan(0), 0.0);
/// assert!((t3dlib_pan(-2000) + 0.9).abs() < 1e-6); // the right channel drops to a tenth
/// ```
#[doc(alias = "DSound_Set_Pan")]
pub fn t3dlib_pan(pan: i32) -> f32 {
    let opposite = gain(pan.unsigned_abs().min(10_000) as f32 / -100.0);
    (1.0 - opposite).copysign(pan as f32)
}

fn gain(decibels: f32) -> f32 {
    libm::exp10f(decibels / 20.0)
}
