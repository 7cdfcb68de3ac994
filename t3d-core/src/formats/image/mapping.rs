//! Fitting palettes to images, and images to palettes or to 16 bits.

use std::ops::RangeInclusive;

use super::content::{Content, Pixels, entry, is_clear};
use super::dither::Dither;
use super::histogram::Histogram;
use super::nearest::Nearest;
use super::{Image, quantize};
use crate::graphics::palette::Palette;
use crate::value::color::{Rgb, Rgb565};

/// Where made palettes put an image's colors: after the sixteen basic ones, which text uses.
pub(super) const ART_ENTRIES: RangeInclusive<u8> = 16..=255;

/// How [`Image::map_to_with`] chooses indices.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PaletteMapOptions {
    dither: Dither,
    entries: RangeInclusive<u8>,
    transparent_index: Option<u8>,
}

impl PaletteMapOptions {
    /// What [`Image::map_to`] uses: no dithering, and every entry allowed.
    pub fn new() -> Self {
        Self { dither: Dither::None, entries: 0..=255, transparent_index: None }
    }

    /// How to show colors that the palette lacks.
    #[must_use]
    pub fn dither(self, dither: Dither) -> Self {
        Self { dither, ..self }
    }

    /// Uses only these entries, to stay off those that blink or rotate. If that leaves none,
    /// every pixel becomes 0.
    #[must_use]
    pub fn entries(self, entries: RangeInclusive<u8>) -> Self {
        Self { entries, ..self }
    }

    /// The index that transparent pixels take. If the image has any, no other pixel takes it.
    #[must_use]
    pub fn transparent_index(self, index: u8) -> Self {
        Self { transparent_index: Some(index), ..self }
    }
}

impl Default for PaletteMapOptions {
    fn default() -> Self {
        Self::new()
    }
}

impl Image {
    /// The image with each pixel as the index of its nearest color in `palette`.
    ///
    /// An indexed pixel, transparent or not, keeps its index if `palette` has the same color there.
    /// Other transparent pixels become index 0. Frames, durations, tags and slices are kept, and so
    /// is the alpha of an image made [`with_alpha`](Self::with_alpha).
    #[must_use]
    pub fn map_to(&self, palette: &Palette) -> Image {
        self.map_to_with(palette, PaletteMapOptions::new())
    }

    /// [`map_to`](Self::map_to), with dithering or with only part of the palette.
    ///
    /// ```
    /// use t3d_core::{Dither, Image, PaletteMapOptions, Palette, Rgb};
    ///
    /// let gray = Image::from_rgba((4, 4), [128, 128, 128, 255].repeat(16))?;
    /// let black_and_white = Palette::from_colors([Rgb::BLACK, Rgb::WHITE]);
    /// let checked = gray.map_to_with(&black_and_white, PaletteMapOptions::new().dither(Dither::Ordered));
    /// assert_eq!(checked.indices(0).unwrap()[..8], [0, 1, 0, 1, 1, 0, 1, 0]);
    /// # Ok::<(), t3d_core::Error>(())
    /// ```
    #[must_use]
    pub fn map_to_with(&self, palette: &Palette, options: PaletteMapOptions) -> Image {
        let content = self.content();
        let is_unchanged = |index: &u8| {
            content.colors[usize::from(*index)][..3] == <[u8; 3]>::from(palette[*index])
        };
        let clear = options
            .transparent_index
            .or(content.transparent_index.filter(is_unchanged))
            .unwrap_or(0);
        let key = content.has_pixel(is_clear).then_some(clear);
        let allowed = |index: &u8| options.entries.contains(index) && Some(*index) != key;
        let mut nearest =
            Nearest::new((0..=255).filter(allowed).map(|index| (index, palette[index].into())));

        let new_indices: Vec<u8> = (0..=255)
            .zip(&content.colors)
            .map(|(index, &color @ [r, g, b, _])| {
                if is_clear(color) {
                    clear
                } else if allowed(&index) && is_unchanged(&index) {
                    index
                } else {
                    nearest.find([r, g, b]).0
                }
            })
            .collect();
        let mapped = content.with_pixels(|pixels| {
            Pixels::Indexed(match pixels.indices() {
                Some(indices) if options.dither == Dither::None => {
                    indices.iter().map(|&index| new_indices[usize::from(index)]).collect()
                }
                _ => {
                    let rgba = pixels.rgba(&content.colors);
                    options.dither.reduce(&rgba, content.size.0, clear, |color| nearest.find(color))
                }
            })
        });

        let mut colors = palette.colors().map(|Rgb { r, g, b }| [r, g, b, 255]).to_vec();
        if let Some(key) = key {
            entry(&mut colors, key)[3] = 0;
        }
        self.with_content(Content { colors, transparent_index: key, ..mapped })
    }

    /// The image in the colors that 16-bit pixels can show, dithered to hide the bands.
    ///
    /// Without this step, a 16-bit sprite keeps each channel's top bits.
    #[must_use]
    pub fn dither_to_rgb565(&self, dither: Dither) -> Image {
        let content = self.content();
        let nearest = |[r, g, b]: [u8; 3]| {
            let round = |level: u8, max: u16| (u16::from(level) * max + 127) / 255;
            let Rgb { r, g, b } =
                Rgb565(round(r, 31) << 11 | round(g, 63) << 5 | round(b, 31)).into();
            ([r, g, b, 255], [r, g, b])
        };
        self.with_content(content.with_pixels(|pixels| {
            let rgba = pixels.rgba(&content.colors);
            Pixels::Rgba(dither.reduce(&rgba, content.size.0, [0; 4], nearest).into_flattened())
        }))
    }
}

impl Palette {
    /// One palette for several images: the default one, with their colors from entry 16 up.
    ///
    /// Up to 240 colors are kept exactly; more are reduced to the 240 that fit them best.
    /// Indexed images that already have one palette between them get just that.
    /// Pass each image through [`Image::map_to`] before making its sprites, or call
    /// [`share`](Self::share), which does both.
    ///
    /// ```
    /// use t3d_core::{Image, Palette, Rgb, Sprite};
    ///
    /// let red = Image::from_rgba((1, 1), vec![201, 0, 0, 255])?;
    /// let blue = Image::from_rgba((1, 1), vec![0, 0, 202, 255])?;
    /// let palette = Palette::from_images([&red, &blue]);
    /// let sprite = Sprite::from(&red.map_to(&palette));
    /// assert_eq!(palette.colors()[16..18], [Rgb::new(0, 0, 202), Rgb::new(201, 0, 0)]);
    /// # Ok::<(), t3d_core::Error>(())
    /// ```
    pub fn from_images<'a>(images: impl IntoIterator<Item = &'a Image>) -> Self {
        let images: Vec<_> = images.into_iter().collect();
        if let [first, others @ ..] = &images[..]
            && others.iter().all(|image| {
                image.is_indexed() && first.is_indexed() && image.palette() == first.palette()
            })
        {
            return first.palette();
        }
        let mut palette = Self::default();
        palette.fit_images(images, ART_ENTRIES);
        palette
    }

    /// Quantizes: fills `entries`, darkest first, with the colors that best show `images`.
    ///
    /// Returns how many entries it took. That is fewer than offered if the images have fewer
    /// colors, which are then exact. Other entries are left alone. The same images give the same
    /// colors on every machine.
    #[doc(alias = "quantize")]
    pub fn fit_images<'a>(
        &mut self,
        images: impl IntoIterator<Item = &'a Image>,
        entries: RangeInclusive<u8>,
    ) -> usize {
        let mut histogram = Histogram::new();
        for image in images {
            histogram.add_image(image.content());
        }
        let chosen = quantize::choose(histogram, entries.len());
        for (index, &color) in entries.zip(&chosen) {
            self[index] = color.into();
        }
        chosen.len()
    }
}
