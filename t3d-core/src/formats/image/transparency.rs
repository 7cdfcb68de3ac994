//! Which pixels of an image are transparent, and how much.

use std::sync::Arc;

use super::Image;
use super::content::entry;
use crate::value::color::{Rgb, Rgb565};

impl Image {
    /// The image with the pixels of `index` transparent too, for formats such as BMP and PCX that
    /// cannot say so. T3DLIB's 8-bit art uses index 0.
    ///
    /// Pixels in true color have no index. They are left as they are, and a warning is logged: use
    /// [`with_transparent_color`](Self::with_transparent_color) or
    /// [`with_transparent_rgb565`](Self::with_transparent_rgb565) for them.
    #[must_use]
    pub fn with_transparent_index(&self, index: u8) -> Self {
        if !self.is_indexed() {
            self.0.palette.warn(
                "`with_transparent_index` does nothing to pixels in true color; \
                 use `with_transparent_color` or `with_transparent_rgb565`",
            );
        }
        if self.content().colors.is_empty() {
            return self.clone();
        }
        let mut content = self.content().clone();
        entry(&mut content.colors, index)[3] = 0;
        content.transparent_index = Some(index);
        self.with_content(content)
    }

    /// The image with the pixels of exactly this color transparent too. Art with no alpha channel
    /// often has a black or magenta background.
    #[must_use]
    pub fn with_transparent_color(&self, color: impl Into<Rgb>) -> Self {
        self.without_color(color.into().into(), [0xFF; 3])
    }

    /// The image with every color that reduces to this 16-bit one transparent too.
    ///
    /// T3DLIB's 16-bit art is 24-bit BMP, keyed on black after it is reduced. Its backgrounds have
    /// specks of nearly black, which an exact color would miss.
    ///
    /// ```
    /// use t3d_core::{Image, Rgb565};
    ///
    /// let image = Image::from_rgba((2, 1), vec![7, 3, 7, 255, 0, 4, 0, 255])?;
    /// let sprite = image.with_transparent_rgb565(Rgb565::BLACK).to_sprite::<Rgb565>();
    /// assert_eq!(sprite.surface().pixels(), [sprite.key().unwrap(), Rgb565::new(0, 4, 0)]);
    /// # Ok::<(), t3d_core::Error>(())
    /// ```
    #[must_use]
    pub fn with_transparent_rgb565(&self, color: Rgb565) -> Self {
        self.without_color(Rgb::from(color).into(), [0xF8, 0xFC, 0xF8])
    }

    /// The image with partial transparency kept in its sprites, sheets and BOBs, for glows, shadows
    /// and soft edges. Without this, a pixel is either solid or not drawn.
    ///
    /// It holds at both depths. Call it before [`map_to`](Self::map_to) or
    /// [`Palette::share`](crate::Palette::share), which then keep the alpha too. Frames with no
    /// partly transparent pixel stay plain keyed sprites, which draw faster.
    ///
    /// ```
    /// use t3d_core::{Image, Rgb565, Surface};
    ///
    /// let shadow = Image::from_rgba((1, 1), vec![0, 0, 0, 64])?.with_alpha();
    /// let mut screen = Surface::filled((1, 1), Rgb565::WHITE);
    /// screen.blit(&shadow.to_sprite(), (0, 0));
    /// assert_eq!(screen.pixels(), [Rgb565::new(190, 190, 190)]);
    /// # Ok::<(), t3d_core::Error>(())
    /// ```
    #[must_use]
    pub fn with_alpha(&self) -> Self {
        if !self.content().has_pixel(is_translucent) {
            return self.clone();
        }
        // The alpha moves to planes of its own. Every pixel that shows at all becomes solid, so
        // that palettes are fitted to it and it is mapped like any other.
        let mut content = self.content().clone();
        for frame in &mut content.frames {
            if frame.pixels.any(&content.colors, is_translucent) {
                let alpha = frame.pixels.map(&content.colors, |pixel| pixel[3]);
                frame.alpha = Some(Arc::new(alpha));
            }
        }
        content.for_each_color(|color| {
            if color[3] > 0 {
                color[3] = 255;
            }
        });
        self.with_content(content)
    }

    /// Clears the colors that equal `key` in the bits of `mask`.
    fn without_color(&self, key: [u8; 3], mask: [u8; 3]) -> Self {
        let mut content = self.content().clone();
        content.for_each_color(|color| {
            if (0..3).all(|c| (color[c] ^ key[c]) & mask[c] == 0) {
                color[3] = 0;
            }
        });
        content.transparent_index =
            content.transparent_index.or(content.first_entry(|color| color[3] == 0));
        self.with_content(content)
    }
}

fn is_translucent(pixel: [u8; 4]) -> bool {
    (1..255).contains(&pixel[3])
}
