//! Fonts drawn as a grid of cells in an image.

use std::sync::Arc;

use super::builder::{Builder, Metrics, set_bit};
use crate::formats::image::Image;
use crate::graphics::text::Font;
use crate::graphics::text::face::Face;
use crate::value::error::Error;
use crate::value::geometry::Rect;

/// Letters and digits that stand on the baseline, in the order that they are looked for.
const ON_THE_BASELINE: &str = "HEAX10hxa";

/// How [`Font::from_grid_with`] finds its glyphs and spaces them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[must_use]
pub struct FontGridOptions {
    margin: i32,
    spacing: i32,
    /// The gap after each glyph, if the font is proportional.
    gap: Option<i32>,
    space_width: Option<i32>,
    baseline: Option<i32>,
}

impl FontGridOptions {
    /// Cells that touch each other, and glyphs that are all as wide as a cell.
    pub const fn new() -> Self {
        Self { margin: 0, spacing: 0, gap: None, space_width: None, baseline: None }
    }

    /// Makes each glyph as wide as its strokes, with `gap` pixels after it.
    pub const fn proportional(mut self, gap: i32) -> Self {
        self.gap = Some(gap);
        self
    }

    /// The width of a space. Unless set it is a cell, or half of one in a proportional font.
    pub const fn space_width(mut self, pixels: i32) -> Self {
        self.space_width = Some(pixels);
        self
    }

    /// The pixels between the first cell and the top and left of the image.
    pub const fn margin(mut self, pixels: i32) -> Self {
        self.margin = pixels;
        self
    }

    /// The pixels between cells.
    pub const fn spacing(mut self, pixels: i32) -> Self {
        self.spacing = pixels;
        self
    }

    /// What [`Font::baseline`] gives: how many rows of a cell lie above the baseline. Unless set,
    /// it is where a letter such as H ends.
    pub const fn baseline(mut self, rows: i32) -> Self {
        self.baseline = Some(rows);
        self
    }
}

impl Font {
    /// A fixed-width font from an image that is a grid of cells of `size`, a glyph in each.
    ///
    /// `characters` names the cells, left to right and then top to bottom. A `\n` in it skips to the
    /// next row. If a character comes twice its first cell is used, so repeat one to skip a cell.
    ///
    /// Glyphs have one color, which is chosen when they are drawn. Every pixel that is not
    /// background is part of a stroke. The background is the transparent pixels, if the cells have
    /// any. Otherwise it is the commonest color of the space's cell, or of the edges of all cells.
    ///
    /// ```no_run
    /// use t3d_core::{Font, Image};
    ///
    /// let ascii: String = (' '..='~').collect();
    /// let font = Font::from_grid(&Image::load("font.png")?, (8, 8), &ascii)?;
    /// # Ok::<(), t3d_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the image has no cell for one of the characters, every cell is blank, or a cell is over
    /// 1,024 pixels a side.
    pub fn from_grid(image: &Image, size: (i32, i32), characters: &str) -> Result<Self, Error> {
        Self::from_grid_with(image, size, characters, FontGridOptions::new())
    }

    /// [`from_grid`](Self::from_grid), for a proportional font or a grid with lines between its cells.
    ///
    /// ```
    /// use t3d_core::{Font, FontGridOptions, Image, Palette, Surface};
    ///
    /// let png = Surface::from_text(".1.11.\n.1.111")?.to_png(&Palette::default())?;
    /// let image = Image::from_bytes(&png)?.with_transparent_index(0);
    /// let font = Font::from_grid_with(&image, (3, 2), "in", FontGridOptions::new().proportional(1))?;
    /// assert_eq!((font.measure("i"), font.measure("n")), ((2, 2), (4, 2)));
    /// # Ok::<(), t3d_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`from_grid`](Self::from_grid), or if an option is negative or the baseline is below the cell.
    pub fn from_grid_with(
        image: &Image,
        size: (i32, i32),
        characters: &str,
        options: FontGridOptions,
    ) -> Result<Self, Error> {
        let face = read(image, size, characters, options).map_err(|error| image.named(error))?;
        Ok(Self { loaded: Some(Arc::new(face)) })
    }
}

fn read(
    image: &Image,
    size: (i32, i32),
    characters: &str,
    options: FontGridOptions,
) -> Result<Face, Error> {
    let FontGridOptions { margin, spacing, gap, space_width, baseline } = options;
    if [Some(margin), Some(spacing), gap, space_width, baseline]
        .into_iter()
        .flatten()
        .any(|n| n < 0)
    {
        return Err(Error::invalid("the options of a font grid cannot be negative"));
    }
    let cells = find_cells(image.size(), size, characters, options)?;
    let picture = Picture::new(image, &cells);
    let inked: Vec<_> = cells.iter().map(|&(_, cell)| picture.ink_bounds(cell)).collect();
    if inked.iter().all(|ink| ink.is_empty()) {
        return Err(Error::invalid("every cell of the font is blank"));
    }
    let standing = ON_THE_BASELINE.chars().find_map(|wanted| {
        let found = cells.iter().position(|&(character, _)| character == wanted)?;
        (!inked[found].is_empty()).then(|| inked[found].bottom() - cells[found].1.y)
    });
    let baseline = baseline.or(standing).unwrap_or(size.1);
    if baseline > size.1 {
        return Err(Error::invalid(format!("a cell has no row {baseline} for the baseline")));
    }

    let mut builder = Builder::new(None, 0);
    let blank_width = if gap.is_some() { (size.0 + 1) / 2 } else { size.0 };
    let space = Metrics { advance: space_width.unwrap_or(blank_width), ..Metrics::default() };
    let (space, _) = builder.allocate(space)?;
    builder.keep(' ', space);
    for (&(character, cell), ink) in cells.iter().zip(inked) {
        let (left, advance) = match gap {
            _ if ink.is_empty() => (0, blank_width),
            Some(gap) => (0, ink.w.saturating_add(gap)),
            None => (ink.x - cell.x, cell.w),
        };
        let top = if ink.is_empty() { 0 } else { ink.y - cell.y - baseline };
        let (glyph, rows) =
            builder.allocate(Metrics { advance, left, top, width: ink.w, height: ink.h })?;
        for (x, y) in points(ink).filter(|&point| picture.is_ink(point)) {
            set_bit(&mut rows[(y - ink.y) as usize * glyph.row_bytes()..], (x - ink.x) as usize);
        }
        builder.keep(character, glyph);
    }
    builder.finish(baseline, size.1 - baseline)
}

/// Each character, with its area in an image of `image_size`.
fn find_cells(
    image_size: (i32, i32),
    (width, height): (i32, i32),
    characters: &str,
    FontGridOptions { margin, spacing, .. }: FontGridOptions,
) -> Result<Vec<(char, Rect)>, Error> {
    if width <= 0 || height <= 0 {
        return Err(Error::invalid(format!("a cell of {width}x{height} has no pixels")));
    }
    let starts = |side: i32, cell: i32| -> Vec<i32> {
        (margin..=side - cell).step_by(cell as usize + spacing as usize).collect()
    };
    let (lefts, tops) = (starts(image_size.0, width), starts(image_size.1, height));
    let (columns, rows) = (lefts.len(), tops.len());

    let mut cells = Vec::new();
    let mut first_row = 0;
    // The characters may come from a text file.
    for line in characters.trim_start_matches('\u{FEFF}').lines() {
        let per_row = columns.max(1);
        for (n, character) in line.chars().enumerate() {
            let place = lefts.get(n % per_row).zip(tops.get(first_row + n / per_row));
            let (&x, &y) = place.ok_or_else(|| {
                Error::invalid(format!(
                    "the image has no cell for {character:?}; \
                     it holds {columns} columns and {rows} rows of {width}x{height}"
                ))
            })?;
            cells.push((character, Rect::new(x, y, width, height)));
        }
        first_row += line.chars().count().div_ceil(per_row).max(1);
    }
    Ok(cells)
}

fn points(area: Rect) -> impl Iterator<Item = (i32, i32)> {
    (area.y..area.bottom()).flat_map(move |y| (area.x..area.right()).map(move |x| (x, y)))
}

/// The first frame of an image, told apart into strokes and background.
struct Picture {
    width: usize,
    rgba: Vec<u8>,
    /// `None` if the background is transparent.
    background: Option<[u8; 3]>,
}

impl Picture {
    fn new(image: &Image, cells: &[(char, Rect)]) -> Self {
        let rgba = image.to_rgba(0).unwrap_or_default();
        let mut picture = Self { width: image.width() as usize, rgba, background: None };
        let all_points = || cells.iter().flat_map(|&(_, cell)| points(cell));
        if all_points().all(|point| picture.is_ink(point)) {
            picture.background = match cells.iter().find(|(character, _)| *character == ' ') {
                Some(&(_, space)) => picture.commonest(points(space)),
                None => picture.commonest(cells.iter().flat_map(|&(_, cell)| {
                    points(cell).filter(move |&point| !cell.grown(-1).contains(point))
                })),
            };
        }
        picture
    }

    fn pixel(&self, (x, y): (i32, i32)) -> [u8; 4] {
        self.rgba.as_chunks().0[y as usize * self.width + x as usize]
    }

    fn is_ink(&self, point: (i32, i32)) -> bool {
        let [r, g, b, alpha] = self.pixel(point);
        alpha >= 128 && Some([r, g, b]) != self.background
    }

    fn commonest(&self, points: impl Iterator<Item = (i32, i32)>) -> Option<[u8; 3]> {
        let mut colors: Vec<_> =
            points.map(|point| self.pixel(point)).map(|[r, g, b, _]| [r, g, b]).collect();
        colors.sort_unstable();
        // Reversed, so that a tie goes to the darker color.
        Some(colors.chunk_by(|a, b| a == b).rev().max_by_key(|run| run.len())?[0])
    }

    /// The smallest area that holds the strokes of `cell`. It is empty if there are none.
    fn ink_bounds(&self, cell: Rect) -> Rect {
        let ink = points(cell).filter(|&point| self.is_ink(point));
        ink.fold(Rect::default(), |bounds, point| bounds.union(Rect::at(point, (1, 1))))
    }
}
