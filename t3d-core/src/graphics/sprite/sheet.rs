use std::fmt;
use std::sync::Arc;

use super::{Animation, Sprite};
use crate::graphics::pixel::Pixel;
use crate::value::error::{Error, ErrorKind};
use crate::value::geometry::{Point, Rect};

/// The most cells that a picture is cut into. Each takes about 600 bytes besides its pixels.
const MAX_CELLS: usize = 1 << 18;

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
    /// How many frames each frame of an animated image was cut into; 1 for any other sheet.
    cells_per_frame: usize,
}

impl<P: Pixel> Sheet<P> {
    /// Cuts an image or sprite into cells of `size`, left to right and then top to bottom. A part
    /// cell at the right or bottom is left out. If the picture has an [`origin`](Sprite::origin),
    /// every cell has that one, counted from its own top left.
    ///
    /// Of an animated image it cuts the first frame. [`Image::to_grid_sheet`](crate::Image::to_grid_sheet) cuts
    /// them all, and keeps the tags.
    ///
    /// # Errors
    /// If not even one cell fits, or more than 262,144 do.
    pub fn grid(picture: impl Into<Sprite<P>>, size: (i32, i32)) -> Result<Self, Error> {
        Self::spaced_grid(picture, size, 0, 0)
    }

    /// As [`grid`](Self::grid), for a T3DLIB template: cells with one-pixel lines around and between them.
    /// If the art fills only part of the bitmap, use [`template_cells`](Self::template_cells).
    ///
    /// # Errors
    /// As [`grid`](Self::grid).
    pub fn template(picture: impl Into<Sprite<P>>, size: (i32, i32)) -> Result<Self, Error> {
        Self::spaced_grid(picture, size, 1, 1)
    }

    /// Cuts only the listed `cells` from a T3DLIB [`template`](Self::template), as calls of
    /// `Load_Frame_BOB` do. Each is a column and a row, from 0, and frames are numbered in their order.
    ///
    /// ```
    /// use t3d_core::{Sheet, Sprite, Surface};
    ///
    /// let bitmap = Sprite::keyed(&Surface::from_text("......\n.1.2..\n......\n.3....")?, 0);
    /// // Three frames in two columns.
    /// let sheet = Sheet::template_cells(bitmap, (1, 1), (0..3).map(|n| (n % 2, n / 2)))?;
    /// assert_eq!(sheet.frames()[2].surface().pixels(), [3]);
    /// # Ok::<(), t3d_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a cell is not inside the picture, or there are none or more than 262,144.
    pub fn template_cells(
        picture: impl Into<Sprite<P>>,
        size: (i32, i32),
        cells: impl IntoIterator<Item = impl Into<Point>>,
    ) -> Result<Self, Error> {
        let picture = picture.into();
        let cells: Vec<Point> = cells.into_iter().map(Into::into).take(MAX_CELLS + 1).collect();
        check_cell_count(cells.len())?;
        let start =
            |index: i32, side: i32| index.saturating_mul(side.saturating_add(1)).saturating_add(1);
        let cut = |Point { x, y }| {
            let area = Rect::at((start(x, size.0), start(y, size.1)), size);
            cut_frame(&picture, area)
                .map_err(|cause| Error::invalid(format!("cell ({x}, {y}): {cause}")))
        };
        Self::from_frames(cells.into_iter().map(cut).collect::<Result<Vec<_>, _>>()?)
    }

    /// As [`grid`](Self::grid), with the first cell `margin` pixels from the top and left, and
    /// `spacing` pixels between cells.
    ///
    /// # Errors
    /// As [`grid`](Self::grid), or if `margin` or `spacing` is negative.
    pub fn spaced_grid(
        picture: impl Into<Sprite<P>>,
        size: (i32, i32),
        margin: i32,
        spacing: i32,
    ) -> Result<Self, Error> {
        let picture = picture.into();
        let cells = grid_cells(&picture, size, margin, spacing)?.into_iter();
        Self::from_frames(
            cells.map(|cell| cut_frame(&picture, cell)).collect::<Result<Vec<_>, _>>()?,
        )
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
        Ok(Self { frames, animations: Arc::default(), cells_per_frame: 1 })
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

    /// [`animation`](Self::animation) `name`, as it plays in one `cell` of the frames of a sheet
    /// from [`Image::to_grid_sheet`](crate::Image::to_grid_sheet). Cells are numbered from 0 in reading order.
    ///
    /// # Errors
    /// If there is no such animation or cell.
    pub fn cell_animation(&self, name: &str, cell: usize) -> Result<Animation, Error> {
        if cell >= self.cells_per_frame {
            let last = self.cells_per_frame - 1;
            return Err(Error::invalid(format!("a frame has no cell {cell}; its last is {last}")));
        }
        self.animation(name)?.renumbered(self.frames.len(), |frame| frame + cell)
    }

    /// The named animations, in the order they were added.
    pub fn animations(&self) -> impl Iterator<Item = (&str, &Animation)> {
        self.animations.iter().map(|(name, animation)| (name.as_str(), animation))
    }

    /// Cuts every frame as [`grid`](Self::grid) does. The frames must all be of one size.
    pub(crate) fn cut_each_frame(&self, size: (i32, i32)) -> Result<Self, Error> {
        let cells = grid_cells(&self.frames[0], size, 0, 0)?;
        check_cell_count(cells.len().saturating_mul(self.frames.len()))?;
        let cut =
            self.frames.iter().flat_map(|frame| cells.iter().map(|&cell| cut_frame(frame, cell)));
        let frames = cut.collect::<Result<Arc<[_]>, _>>()?;
        let mut animations = Vec::new();
        for (name, animation) in self.animations() {
            let in_first_cell = animation.renumbered(frames.len(), |frame| frame * cells.len())?;
            animations.push((name.to_owned(), in_first_cell));
        }
        Ok(Self { frames, animations: Arc::new(animations), cells_per_frame: cells.len() })
    }
}

fn cut_frame<P: Pixel>(picture: &Sprite<P>, area: Rect) -> Result<Sprite<P>, Error> {
    let frame = picture.cut(area)?;
    Ok(match picture.origin() {
        Some(origin) => frame.with_origin(origin),
        None => frame,
    })
}

fn grid_cells<P: Pixel>(
    picture: &Sprite<P>,
    size: (i32, i32),
    margin: i32,
    spacing: i32,
) -> Result<Vec<Rect>, Error> {
    if spacing < 0 {
        return Err(Error::invalid(format!("cells cannot be {spacing} pixels apart")));
    }
    // Fails, with the sizes in its message, unless the first cell fits.
    picture.surface().cut(Rect::at((margin, margin), size))?;
    let starts =
        |side: i32, cell: i32| (margin..side - cell + 1).step_by(cell as usize + spacing as usize);
    let (columns, rows) = (starts(picture.width(), size.0), starts(picture.height(), size.1));
    check_cell_count(columns.len() * rows.len())?;
    Ok(rows.flat_map(|y| columns.clone().map(move |x| Rect::at((x, y), size))).collect())
}

fn check_cell_count(count: usize) -> Result<(), Error> {
    if count > MAX_CELLS {
        let message =
            format!("the picture would be cut into more than the limit of {MAX_CELLS} cells");
        return Err(Error::new(ErrorKind::TooLarge, message));
    }
    Ok(())
}

/// The sheet of one frame.
impl<P: Pixel> From<Sprite<P>> for Sheet<P> {
    fn from(sprite: Sprite<P>) -> Self {
        Self { frames: Arc::new([sprite]), animations: Arc::default(), cells_per_frame: 1 }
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
