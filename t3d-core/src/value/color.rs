//! Colors, as palette entries and as 16-bit pixels.

/// A color with eight bits a channel. It converts from `(r, g, b)` and `[r, g, b]`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rgb {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
}

impl Rgb {
    /// All channels at 0.
    pub const BLACK: Self = Self::new(0, 0, 0);
    /// All channels at 255.
    pub const WHITE: Self = Self::new(255, 255, 255);

    /// The color with these channels.
    #[inline]
    pub const fn new(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b }
    }

    /// The color `0xRRGGBB`. The top byte is ignored.
    #[inline]
    pub const fn from_hex(hex: u32) -> Self {
        Self::new((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
    }

    /// The color as `0x00RRGGBB`.
    #[inline]
    pub const fn to_hex(self) -> u32 {
        u32::from_be_bytes([0, self.r, self.g, self.b])
    }

    /// The top five bits of each channel, red highest.
    #[doc(alias = "RGB16Bit555")]
    pub const fn to_555(self) -> u16 {
        (self.r as u16 >> 3) << 10 | (self.g as u16 >> 3) << 5 | self.b as u16 >> 3
    }

    /// The color `amount` of the way to `other`. `amount` is clamped to 0 to 1, and NaN is 0.
    #[must_use]
    pub fn lerp(self, other: impl Into<Rgb>, amount: f32) -> Self {
        let amount = if amount > 0.0 { amount.min(1.0) } else { 0.0 };
        self.zip(other.into(), |from, to| {
            (f32::from(from) + (f32::from(to) - f32::from(from)) * amount + 0.5) as u8
        })
    }

    /// Combines two colors channel by channel.
    #[inline]
    pub(crate) fn zip(self, other: Self, combine: impl Fn(u8, u8) -> u8) -> Self {
        Self::new(combine(self.r, other.r), combine(self.g, other.g), combine(self.b, other.b))
    }

    /// As if seen through a filter of the other color.
    #[inline]
    pub(crate) fn multiply(self, filter: Self) -> Self {
        self.zip(filter, |a, b| ((u16::from(a) * u16::from(b) + 127) / 255) as u8)
    }
}

impl From<(u8, u8, u8)> for Rgb {
    #[inline]
    fn from((r, g, b): (u8, u8, u8)) -> Self {
        Self { r, g, b }
    }
}

impl From<[u8; 3]> for Rgb {
    #[inline]
    fn from([r, g, b]: [u8; 3]) -> Self {
        Self { r, g, b }
    }
}

impl From<Rgb> for (u8, u8, u8) {
    #[inline]
    fn from(color: Rgb) -> Self {
        (color.r, color.g, color.b)
    }
}

impl From<Rgb> for [u8; 3] {
    #[inline]
    fn from(color: Rgb) -> Self {
        [color.r, color.g, color.b]
    }
}

/// A 16-bit pixel: five bits of red (highest), six of green and five of blue.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[repr(transparent)]
pub struct Rgb565(pub u16);

impl Rgb565 {
    /// All bits clear.
    pub const BLACK: Self = Self(0);
    /// All bits set.
    pub const WHITE: Self = Self(u16::MAX);

    /// Keeps the top bits of three 8-bit channels.
    #[doc(alias("RGB16Bit", "RGB16Bit565"))]
    #[inline]
    pub const fn new(r: u8, g: u8, b: u8) -> Self {
        Self((r as u16 >> 3) << 11 | (g as u16 >> 2) << 5 | b as u16 >> 3)
    }
}

impl From<Rgb> for Rgb565 {
    #[inline]
    fn from(color: Rgb) -> Self {
        Self::new(color.r, color.g, color.b)
    }
}

/// Repeats each channel's top bits below it, so that white stays white.
impl From<Rgb565> for Rgb {
    #[inline]
    fn from(Rgb565(bits): Rgb565) -> Self {
        let (r, g, b) = ((bits >> 11) as u8, (bits >> 5 & 63) as u8, (bits & 31) as u8);
        Self::new(r << 3 | r >> 2, g << 2 | g >> 4, b << 3 | b >> 2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_16_bit_pixel_survives_widening() {
        assert!((0..=u16::MAX).map(Rgb565).all(|pixel| Rgb565::from(Rgb::from(pixel)) == pixel));
        assert_eq!(Rgb::from(Rgb565::WHITE), Rgb::WHITE);
    }

    #[test]
    fn lerp_clamps_its_amount() {
        let color = Rgb::from_hex(0x10_20_f0);
        assert_eq!(color.lerp(Rgb::BLACK, 0.5).to_hex(), 0x08_10_78);
        assert_eq!(color.lerp(Rgb::WHITE, 7.0), Rgb::WHITE);
        assert_eq!(color.lerp(Rgb::WHITE, f32::NAN), color);
    }
}
