use std::fmt;
use std::sync::Arc;

use super::{Animation, Sprite};
use crate::graphics::pixel::Pixel;
use crate::value::error::Error;
use crate::value::geometry::Rect;

/// The frames of a [`Bob`](crate::Bob) or the tiles of a map, numbered from 0, and any named
/// animations. It has at least one frame, and clones share them.
///
/// ```
/// use t3d_core::{Sheet, Sprite, Surface};
///
/// let strip = Sprite::keyed(&Surface::from_text("1.22")?, 0);
/// let sheet = Sheet::grid(strip, (2, 1))?;
/// assert_eq!(sheet.frames()[1].surface().to_text(), "22\n");
/// # Ok::<(), t3d_core::Error>(())
/// ```
#[derive(Clone)]
#[doc(alias("Load_Frame_BOB", "Load_Frame_BOB16"))]
pub struct Sheet<P = u8> {
    frames: Arc<[Sprite<P>]>,
    animations: Arc<Vec<(String, Animation)>>,
}

impl<P: Pixel> Sheet<P> {
    /// Cuts an image or sprite into cells of `size`, left to right and then top to bottom. A part
    /// cell at the right or bottom is left out.
    ///
    /// # Errors
    /// If not even one cell fits.
    pub fn grid(picture: impl Into<Sprite<P>>, size: (i32, i32)) -> Result<Self, Error> {
        Self::spaced_grid(picture, size, 0, 0)
    }

    /// As [`grid`](Self::grid), for a T3DLIB template: cells with one-pixel lines around and between them.
    ///
    /// # Errors
    /// If not even one cell fits.
    pub fn template(picture: impl Into<Sprite<P>>, size: (i32, i32)) -> Result<Self, Error> {
        Self::spaced_grid(picture, size, 1, 1)
    }

    /// As [`grid`](Self::grid), with the first cell `margin` pixels from the top and left, and
    /// `spacing` pixels between cells.
    ///
    /// # Errors
    /// If not even one cell fits, or `margin` or `spacing` is negative.
    pub fn spaced_grid(
        picture: impl Into<Sprite<P>>,
        size: (i32, i32),
        margin: i32,
        spacing: i32,
    ) -> Result<Self, Error> {
        let picture = picture.into();
        if spacing < 0 {
            return Err(Error::invalid(format!("cells cannot be {spacing} pixels apart")));
        }
        // Fails, with the sizes in its message, unless the first cell fits.
        picture.surface().cut(Rect::at((margin, margin), size))?;
        let starts =
            |side: i32, cell: i32| (margin..=side - cell).step_by(cell as usize + spacing as usize);
        let cells = starts(picture.height(), size.1)
            .flat_map(|y| starts(picture.width(), size.0).map(move |x| Rect::at((x, y), size)));
        Self::from_frames(cells.map(|cell| picture.cut(cell)).collect::<Result<Vec<_>, _>>()?)
    }

    /// A sheet of these frames, which may differ in size.
    ///
    /// # Errors
    /// If there are none.
    pub fn from_frames(frames: impl IntoIterator<Item = Sprite<P>>) -> Result<Self, Error> {
        let frames: Arc<[_]> = frames.into_iter().collect();
        if frames.is_empty() {
            return Err(Error::invalid("a sheet needs at least one frame"));
        }
        Ok(Self { frames, animations: Arc::default() })
    }

    /// All frames.
    pub fn frames(&self) -> &[Sprite<P>] {
        &self.frames
    }

    /// Frame `index`, if there is one.
    pub fn frame(&self, index: usize) -> Option<&Sprite<P>> {
        self.frames.get(index)
    }

    /// Adds a named animation, in place of any with that name.
    #[must_use]
    pub fn with_animation(mut self, name: impl Into<String>, animation: Animation) -> Self {
        let (name, animations) = (name.into(), Arc::make_mut(&mut self.animations));
        animations.retain(|(other, _)| *other != name);
        animations.push((name, animation));
        self
    }

    /// The animation called `name`, such as an Aseprite tag.
    ///
    /// # Errors
    /// If there is none. The message lists those that there are.
    pub fn animation(&self, name: &str) -> Result<Animation, Error> {
        let found = self.animations().find(|(other, _)| *other == name);
        found.map(|(_, animation)| animation.clone()).ok_or_else(|| {
            let names: Vec<_> = self.animations().map(|(name, _)| name).collect();
            Error::invalid(format!("the sheet has no animation {name:?}; it has {names:?}"))
        })
    }

    /// The named animations, in the order they were added.
    pub fn animations(&self) -> impl Iterator<Item = (&str, &Animation)> {
        self.animations.iter().map(|(name, animation)| (name.as_str(), animation))
    }
}

/// The sheet of one frame.
impl<P: Pixel> From<Sprite<P>> for Sheet<P> {
    fn from(sprite: Sprite<P>) -> Self {
        Self { frames: Arc::new([sprite]), animations: Arc::default() }
    }
}

impl<P: Pixel> From<&Sheet<P>> for Sheet<P> {
    fn from(sheet: &Self) -> Self {
        sheet.clone()
    }
}

impl<P> fmt::Debug for Sheet<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Sheet")
            .field("frames", &self.frames.len())
            .field("animations", &self.animations)
            .finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::graphics::surface::Surface;

    fn sprite(text: &str) -> Sprite {
        Sprite::keyed(&Surface::from_text(text).unwrap(), 9)
    }

    #[test]
    fn a_template_leaves_out_its_lines_and_part_cells() {
        let sheet =
            Sheet::template(sprite("........\n.12.34.5\n........\n.56.78.5"), (2, 1)).unwrap();
        let cells: Vec<_> = sheet.frames().iter().map(|frame| frame.surface().pixels()).collect();
        assert_eq!(cells, [[1, 2], [3, 4], [5, 6], [7, 8]]);
        assert_eq!(sheet.frames()[3].key(), Some(9));
    }

    #[test]
    fn cells_that_do_not_fit_are_errors() {
        for size in [(3, 1), (0, 1), (1, -1), (i32::MIN, i32::MAX)] {
            assert!(Sheet::grid(sprite("12"), size).is_err(), "{size:?}");
        }
        assert!(Sheet::<u8>::from_frames([]).is_err());
    }

    #[test]
    fn a_missing_animation_lists_the_others() {
        let sheet = Sheet::from(sprite("1"));
        let idle = Animation::new(&sheet, [0]).unwrap();
        let sheet = sheet.with_animation("idle", idle.clone());
        assert_eq!(sheet.animation("idle").unwrap(), idle);
        assert_eq!(
            sheet.animation("run").unwrap_err().to_string(),
            r#"the sheet has no animation "run"; it has ["idle"]"#
        );
    }
}
