use std::fmt::{self, Display};
use std::sync::Arc;

use super::face::Face;
use super::{TextOptions, builtin};

/// One-bit glyphs at one size. Cheap to clone.
///
/// `Font::default()` is the built-in font. It is proportional, but its digits are all 7 pixels
/// wide, so counters do not jitter. Lines are 12 pixels high: capitals fill rows 3 to 9, with
/// accents above and descenders below. It covers Latin-1 and `ŒœŸ–—‘’“”•…€←↑→↓□▲▶▼◀★♥✓`.
///
/// [`from_grid`](Self::from_grid) makes a font of an image, and the `fonts` feature adds BDF and
/// TrueType files. A character that a font lacks is drawn as a box.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Font {
    pub(crate) loaded: Option<Arc<Face>>,
}

impl Font {
    /// The distance in pixels from one line to the next.
    pub fn line_height(&self) -> i32 {
        self.face().line_height.into()
    }

    /// How many rows of a line lie above the baseline. Use it to line up two fonts.
    pub fn baseline(&self) -> i32 {
        self.face().baseline.into()
    }

    /// Whether the font has a glyph for `character`.
    pub fn has_glyph(&self, character: char) -> bool {
        self.face().find(character).is_some()
    }

    /// The width and height of `text` in pixels, unscaled and unwrapped. See
    /// [`TextOptions::measure`] for the rest.
    ///
    /// ```
    /// # use t3d_core::Font;
    /// assert_eq!(Font::default().measure(2048), (28, 12));
    /// ```
    pub fn measure(&self, text: impl Display) -> (i32, i32) {
        TextOptions::new().font(self).measure(text)
    }

    pub(super) fn face(&self) -> &Face {
        self.loaded.as_deref().unwrap_or(&builtin::FACE)
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Font")
            .field("glyphs", &self.face().glyphs.len())
            .field("line_height", &self.line_height())
            .finish_non_exhaustive()
    }
}
