//! Loads a map's images, each once, and lists the parts of them that tiles show.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use super::element::Element;
use super::encoding;
use super::files::{Files, simplified};
use super::limits::{Quota, STEPS_PER_BYTE, charge};
use crate::formats::image::Image;
use crate::value::color::Rgb;
use crate::value::error::Error;
use crate::value::geometry::Rect;

/// In a 16-bit sprite.
const BYTES_PER_PIXEL: usize = 2;

/// The work of putting an image on a palette, however small it is.
const STEPS_PER_IMAGE: u64 = 100_000;

/// A part of one of the images.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Cut {
    pub(super) image: usize,
    pub(super) area: Rect,
}

pub(super) struct Images {
    pub(super) all: Vec<Image>,
    /// Each becomes one sprite, however many tiles show it.
    pub(super) cuts: Vec<Cut>,
    /// Each file as it is, by its simplified path.
    decoded: HashMap<PathBuf, Image>,
    /// Positions in `all`, by simplified path and transparent color.
    positions: HashMap<(PathBuf, Option<Rgb>), usize>,
    cut_positions: HashMap<Cut, usize>,
    bytes: Quota,
}

impl Images {
    pub(super) fn new() -> Self {
        Self {
            all: Vec::new(),
            cuts: Vec::new(),
            decoded: HashMap::new(),
            positions: HashMap::new(),
            cut_positions: HashMap::new(),
            bytes: Quota::new(Image::MAX_BYTES, "bytes of images"),
        }
    }

    /// The whole of the `<image>` in `owner`, if it has one. Its real size counts, and not the one
    /// that was saved with it.
    pub(super) fn of(
        &mut self,
        owner: &Element,
        folder: &Path,
        files: &mut Files<'_>,
    ) -> Result<Option<Cut>, Error> {
        let Some(element) = owner.child("image") else { return Ok(None) };
        let transparent = element.color("trans")?.map(|(color, _)| color);
        let image = if let Some(source) = element.filled("source") {
            let path = files.resolve(folder, source)?;
            self.add_file(&path, transparent, files).map_err(|error| error.in_file(path))?
        } else if let Some(data) = element.child("data") {
            let image = decode(&encoding::base64(data)?, files)
                .map_err(|error| element.error(error.kind(), error))?;
            self.add(image, transparent, files)?
        } else {
            return Ok(None);
        };
        Ok(Some(Cut { image, area: Rect::at((0, 0), self.all[image].size()) }))
    }

    /// Asks for a sprite of `cut`, and gives its position in `cuts`.
    pub(super) fn cut(&mut self, cut: Cut, files: &mut Files<'_>) -> Result<usize, Error> {
        if let Some(&position) = self.cut_positions.get(&cut) {
            return Ok(position);
        }
        // Tiles may overlap in an image, and each gets a copy of its pixels.
        let pixels = cut.area.w as usize * cut.area.h as usize;
        charge(&mut files.budget, pixels * BYTES_PER_PIXEL, "the tiles' pictures")?;
        self.cut_positions.insert(cut, self.cuts.len());
        self.cuts.push(cut);
        Ok(self.cuts.len() - 1)
    }

    fn add_file(
        &mut self,
        path: &Path,
        transparent: Option<Rgb>,
        files: &mut Files<'_>,
    ) -> Result<usize, Error> {
        let key = (simplified(path), transparent);
        if let Some(&position) = self.positions.get(&key) {
            return Ok(position);
        }
        let image = match self.decoded.get(&key.0) {
            Some(image) => {
                charge(&mut files.budget, image.byte_count(), "the images")?;
                image.clone()
            }
            None => decode(&files.read(path, Image::MAX_FILE_BYTES)?, files)?,
        };
        self.decoded.insert(key.0.clone(), image.clone());
        let position = self.add(image, transparent, files)?;
        self.positions.insert(key, position);
        Ok(position)
    }

    fn add(
        &mut self,
        mut image: Image,
        transparent: Option<Rgb>,
        files: &mut Files<'_>,
    ) -> Result<usize, Error> {
        self.bytes.take(image.byte_count() as u64)?;
        files.budget.work(STEPS_PER_IMAGE, "the images")?;
        if let Some(color) = transparent {
            files.budget.reserve(image.byte_count() as u64, "the images")?;
            image = image.with_transparent_color(color);
        }
        self.all.push(image);
        Ok(self.all.len() - 1)
    }
}

fn decode(bytes: &[u8], files: &mut Files<'_>) -> Result<Image, Error> {
    let image = Image::from_bytes_within(bytes, &mut files.budget)?;
    // The limit on images bounds the work of cutting each pixel out once.
    let pixels = image.width() as u64 * image.height() as u64;
    files.budget.add_work(pixels * BYTES_PER_PIXEL as u64 * STEPS_PER_BYTE);
    Ok(image)
}
