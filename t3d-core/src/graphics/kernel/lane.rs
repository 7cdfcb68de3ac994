//! Pixels as the lanes of a vector.

use fearless_simd::prelude::*;
use fearless_simd::{SimdElement, u8x16, u8x32, u16x8, u16x16, u32x8};

use crate::value::color::{Rgb, Rgb565};

/// What lets one kernel serve both pixel types.
pub(crate) trait Lane: Copy + Default {
    type Bits: SimdElement + From<u8>;
    /// A 128-bit vector of pixels.
    type Narrow<S: Simd>: SimdBase<S, Element = Self::Bits, ByteVector = u8x16<S>>;
    /// A 256-bit vector of pixels.
    type Wide<S: Simd>: SimdBase<S, Element = Self::Bits, ByteVector = u8x32<S>>;

    fn bits(self) -> Self::Bits;

    /// The vector of the first pixels of `pixels`.
    fn load<S: Simd, V: SimdBase<S, Element = Self::Bits>>(simd: S, pixels: &[Self]) -> V;

    /// Overwrites the first pixels of `pixels`.
    fn store<S: Simd, V: SimdBase<S, Element = Self::Bits>>(vector: V, pixels: &mut [Self]);

    /// The pixel as `0x00RRGGBB`, given the palette in that form.
    fn display(self, palette: &[u32; 256]) -> u32;

    #[inline(always)]
    fn display_eight<S: Simd>(simd: S, pixels: &[Self; 8], palette: &[u32; 256]) -> u32x8<S> {
        u32x8::from_fn(
            simd,
            #[inline(always)]
            |lane| pixels[lane].display(palette),
        )
    }
}

impl Lane for u8 {
    type Bits = u8;
    type Narrow<S: Simd> = u8x16<S>;
    type Wide<S: Simd> = u8x32<S>;

    #[inline(always)]
    fn bits(self) -> u8 {
        self
    }

    #[inline(always)]
    fn load<S: Simd, V: SimdBase<S, Element = u8>>(simd: S, pixels: &[u8]) -> V {
        V::from_slice(simd, &pixels[..V::LEN])
    }

    #[inline(always)]
    fn store<S: Simd, V: SimdBase<S, Element = u8>>(vector: V, pixels: &mut [u8]) {
        vector.store_slice(&mut pixels[..V::LEN]);
    }

    #[inline(always)]
    fn display(self, palette: &[u32; 256]) -> u32 {
        palette[usize::from(self)]
    }

    /// Loads are the bottleneck, so all eight indices come in one.
    #[inline(always)]
    fn display_eight<S: Simd>(simd: S, pixels: &[u8; 8], palette: &[u32; 256]) -> u32x8<S> {
        let indices = u64::from_le_bytes(*pixels);
        u32x8::from_fn(
            simd,
            #[inline(always)]
            |lane| ((indices >> (8 * lane)) as u8).display(palette),
        )
    }
}

// Safe Rust cannot view a slice of the newtype as one of `u16`; these loops compile to one move.
impl Lane for Rgb565 {
    type Bits = u16;
    type Narrow<S: Simd> = u16x8<S>;
    type Wide<S: Simd> = u16x16<S>;

    #[inline(always)]
    fn bits(self) -> u16 {
        self.0
    }

    #[inline(always)]
    fn load<S: Simd, V: SimdBase<S, Element = u16>>(simd: S, pixels: &[Self]) -> V {
        let mut vector = V::splat(simd, 0);
        for (lane, pixel) in vector.as_mut_slice().iter_mut().zip(&pixels[..V::LEN]) {
            *lane = pixel.0;
        }
        vector
    }

    #[inline(always)]
    fn store<S: Simd, V: SimdBase<S, Element = u16>>(vector: V, pixels: &mut [Self]) {
        for (pixel, &lane) in pixels[..V::LEN].iter_mut().zip(vector.as_slice()) {
            pixel.0 = lane;
        }
    }

    #[inline(always)]
    fn display(self, _: &[u32; 256]) -> u32 {
        Rgb::from(self).to_hex()
    }
}

/// The mask of the lanes from `count` on, which a row with `count` pixels left must not change.
#[inline(always)]
pub(super) fn lanes_from<S: Simd, V: SimdBase<S, Element: From<u8>>>(
    simd: S,
    count: usize,
) -> V::Mask {
    lane_numbers::<S, V>(simd).simd_ge(V::splat(simd, (count as u8).into()))
}

#[inline(always)]
pub(super) fn lane_numbers<S: Simd, V: SimdBase<S, Element: From<u8>>>(simd: S) -> V {
    V::from_fn(simd, |lane| (lane as u8).into())
}
