use std::fmt::Display;

use super::face::Face;
use super::{Font, builtin, layout};
use crate::graphics::pixel::Pixel;

const MAX_SCALE: i32 = 4096;

/// Which part of each line lies at the x of the place given to
/// [`text_with`](crate::Surface::text_with).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Align {
    /// Lines start there.
    #[default]
    Left,
    /// Lines are centered there.
    Center,
    /// Lines end there.
    Right,
}

/// Which part of the whole text lies at the y of the place given to
/// [`text_with`](crate::Surface::text_with).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum VerticalAlign {
    /// The top of the first line.
    #[default]
    Top,
    /// Halfway down.
    Middle,
    /// The bottom of the last line.
    Bottom,
}

/// How [`Surface::text_with`](crate::Surface::text_with) lays out and decorates text. The options
/// combine freely, and can be a constant.
///
/// ```
/// use t3d_core::{Align, Surface, TextOptions};
///
/// const TITLE: TextOptions = TextOptions::new().align(Align::Center).scale(3).shadow(1);
///
/// let mut screen = Surface::new((320, 240));
/// screen.text_with("GAME OVER", (160, 100), 15, TITLE);
/// assert_eq!(TITLE.measure("GAME OVER").1, 36);
/// ```
///
/// For a 16-bit surface, start from `TextOptions::default()`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct TextOptions<'a, P = u8> {
    pub(super) style: Style<'a>,
    pub(super) shadow: Option<P>,
    pub(super) outline: Option<P>,
}

impl TextOptions<'_> {
    /// The built-in font, unscaled, unwrapped and plain, placed by its top left corner.
    pub const fn new() -> Self {
        Self::PLAIN
    }
}

impl<P: Pixel> Default for TextOptions<'_, P> {
    fn default() -> Self {
        Self::PLAIN
    }
}

impl<'a, P: Pixel> TextOptions<'a, P> {
    const PLAIN: Self = Self {
        style: Style {
            font: None,
            align: Align::Left,
            vertical_align: VerticalAlign::Top,
            wrap: None,
            scale: 1,
            line_spacing: 0,
            revealed: usize::MAX,
        },
        shadow: None,
        outline: None,
    };

    /// Uses `font` in place of the built-in one.
    pub const fn font(mut self, font: &'a Font) -> Self {
        self.style.font = Some(font);
        self
    }

    /// Puts the left edge, center or right edge of each line at the given x.
    pub const fn align(mut self, align: Align) -> Self {
        self.style.align = align;
        self
    }

    /// Puts the top, middle or bottom of the whole text at the given y.
    pub const fn vertical_align(mut self, align: VerticalAlign) -> Self {
        self.style.vertical_align = align;
        self
    }

    /// Breaks lines so that none is wider than `width` pixels, after scaling.
    ///
    /// Lines break at spaces, which are dropped, after hyphens, and between Chinese or Japanese
    /// characters. A word too long for a line is split. A line always gets one character, even if
    /// that is wider than `width`.
    pub const fn wrap(mut self, width: i32) -> Self {
        self.style.wrap = Some(width);
        self
    }

    /// Draws each pixel of the font as a square `scale` pixels wide. It is clamped to 1..=4096.
    pub const fn scale(mut self, scale: i32) -> Self {
        self.style.scale = scale;
        self
    }

    /// Adds `pixels` between lines, after scaling. A negative number brings lines closer, but they
    /// always move down by at least one pixel.
    pub const fn line_spacing(mut self, pixels: i32) -> Self {
        self.style.line_spacing = pixels;
        self
    }

    /// Draws only the first `count` characters, each where it is in the whole text. A
    /// [`Typewriter`](crate::kit::Typewriter) counts them.
    pub const fn reveal(mut self, count: usize) -> Self {
        self.style.revealed = count;
        self
    }

    /// Adds a shadow, one font pixel down and to the right. An outline casts a shadow too.
    pub const fn shadow(mut self, color: P) -> Self {
        self.shadow = Some(color);
        self
    }

    /// Adds an outline one font pixel thick.
    pub const fn outline(mut self, color: P) -> Self {
        self.outline = Some(color);
        self
    }

    /// The width of the widest line of `text` and the height of all its lines, in pixels.
    ///
    /// Widths include the gap after the last glyph, so the widths of pieces add up. Shadows and
    /// outlines are not counted. Empty text is one line high. Sizes stop at `i32::MAX`.
    pub fn measure(&self, text: impl Display) -> (i32, i32) {
        let (width, height) = self.style.measure(&text);
        let saturate = |length| i32::try_from(length).unwrap_or(i32::MAX);
        (saturate(width), saturate(height))
    }
}

/// The options that do not depend on the pixel type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Style<'a> {
    font: Option<&'a Font>,
    pub(super) align: Align,
    pub(super) vertical_align: VerticalAlign,
    wrap: Option<i32>,
    scale: i32,
    line_spacing: i32,
    pub(super) revealed: usize,
}

impl Style<'_> {
    pub(super) fn face(&self) -> &Face {
        self.font.map_or(&builtin::FACE, Font::face)
    }

    pub(super) fn scale(&self) -> i64 {
        self.scale.clamp(1, MAX_SCALE).into()
    }

    pub(super) fn wraps(&self) -> bool {
        self.wrap.is_some()
    }

    /// From the top of one line to the top of the next.
    pub(super) fn pitch(&self) -> i64 {
        (self.line_height() + i64::from(self.line_spacing)).max(1)
    }

    pub(super) fn for_each_line(&self, text: &dyn Display, emit: &mut dyn FnMut(layout::Line)) {
        let limit = self.wrap.map_or(i64::MAX, |width| i64::from(width) / self.scale());
        layout::for_each_line(text, self.face(), limit, emit);
    }

    pub(super) fn measure(&self, text: &dyn Display) -> (i64, i64) {
        let (mut widest, mut bottom) = (0, self.line_height() - self.pitch());
        self.for_each_line(text, &mut |line| {
            widest = widest.max(line.width);
            bottom = bottom.saturating_add(self.pitch());
        });
        (widest * self.scale(), bottom)
    }

    pub(super) fn line_height(&self) -> i64 {
        i64::from(self.face().line_height) * self.scale()
    }
}
