//! A portable hash of game state.

use crate::value::geometry::Vec2;

/// A 64-bit hash of game state (FNV-1a over little-endian bytes). Not for secrets.
///
/// Unlike `std::hash`, its value is the same on every platform and in every version.
///
/// ```
/// use t3d_core::{Checksum, Vec2};
///
/// let mut sum = Checksum::new();
/// sum.write_vec2(Vec2::new(3.0, 4.5)).write_u32(100);
/// println!("{:016x}", sum.value());
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Checksum(u64);

impl Checksum {
    /// The checksum of nothing.
    pub const fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    /// The hash of all that was written so far.
    pub const fn value(&self) -> u64 {
        self.0
    }

    /// Adds `bytes`, without their count.
    pub fn write_bytes(&mut self, bytes: &[u8]) -> &mut Self {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
        self
    }

    /// Adds one byte, 0 or 1.
    pub fn write_bool(&mut self, value: bool) -> &mut Self {
        self.write_bytes(&[value.into()])
    }

    /// Adds four bytes.
    pub fn write_u32(&mut self, value: u32) -> &mut Self {
        self.write_bytes(&value.to_le_bytes())
    }

    /// Adds four bytes.
    pub fn write_i32(&mut self, value: i32) -> &mut Self {
        self.write_bytes(&value.to_le_bytes())
    }

    /// Adds eight bytes. Cast a `usize` to this, since its own size differs between platforms.
    pub fn write_u64(&mut self, value: u64) -> &mut Self {
        self.write_bytes(&value.to_le_bytes())
    }

    /// Adds the number's bits. All NaNs count as one, since their bits differ between processors.
    pub fn write_f32(&mut self, value: f32) -> &mut Self {
        self.write_u32(if value.is_nan() { 0x7fc0_0000 } else { value.to_bits() })
    }

    /// Adds x, then y.
    pub fn write_vec2(&mut self, value: Vec2) -> &mut Self {
        self.write_f32(value.x).write_f32(value.y)
    }
}

impl Default for Checksum {
    fn default() -> Self {
        Self::new()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_is_fnv_1a_over_little_endian_bytes() {
        assert_eq!(Checksum::new().write_bytes(b"foobar").value(), 0x8594_4171_f739_67e8);
        assert_eq!(Checksum::new().write_u32(0x626f_6f66), Checksum::new().write_bytes(b"foob"));
        assert_eq!(Checksum::new().write_f32(f32::NAN), Checksum::new().write_f32(-f32::NAN));
    }
}
