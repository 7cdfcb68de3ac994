//! Places the objects of a map's object layers.

use std::collections::HashMap;
use std::f32::consts::FRAC_PI_3;
use std::path::{Path, PathBuf};

use super::element::Element;
use super::files::folder_of;
use super::gid::{Gid, Numbering};
use super::header::Header;
use super::limits::charge;
use super::properties;
use super::shapes::Projection;
use super::templates::Template;
use super::tilesets::Catalog;
use crate::graphics::tilemap::{MapObject, ObjectShape, Tile};
use crate::value::error::Error;
use crate::value::geometry::Vec2;

pub(super) struct ObjectReader<'a> {
    header: &'a Header,
    numbering: &'a Numbering,
    folder: &'a Path,
    /// By the template's path. A template may use a tileset that the map does not list.
    template_numberings: HashMap<PathBuf, Numbering>,
}

impl<'a> ObjectReader<'a> {
    pub(super) fn new(header: &'a Header, numbering: &'a Numbering, folder: &'a Path) -> Self {
        Self { header, numbering, folder, template_numberings: HashMap::new() }
    }

    /// An `<object>`, apart from its layer. One that shows a tile takes on the tile's class and
    /// properties.
    pub(super) fn read(
        &mut self,
        element: &Element,
        catalog: &mut Catalog<'_>,
    ) -> Result<MapObject, Error> {
        let (mut object, template) =
            catalog.templates.object(element, self.folder, &mut catalog.files)?;
        let own_gid = Gid(element.id("gid")?.unwrap_or(0));
        match template.filter(|template| own_gid.is_empty() && !Gid(template.gid).is_empty()) {
            Some(template) => self
                .tile_of(&template, catalog)
                .and_then(|shown| self.place(&mut object, Gid(template.gid), shown, catalog))
                .map_err(|error| error.in_file(&template.path))?,
            None => {
                let shown = self.numbering.find(own_gid, element, catalog)?;
                self.place(&mut object, own_gid, shown, catalog)?;
            }
        }
        Ok(object)
    }

    /// Moves an object to where Tiled shows it. `shown` is the tile and tileset that `gid` names.
    fn place(
        &self,
        object: &mut MapObject,
        gid: Gid,
        shown: Option<(Tile, usize)>,
        catalog: &mut Catalog<'_>,
    ) -> Result<(), Error> {
        if let Some((tile, _)) = shown {
            object.shape = ObjectShape::Tile(gid.flip(tile, self.header.is_hexagonal()));
        }
        if let Some(projection) = self.header.projection() {
            charge(&mut catalog.files.budget, Projection::MAX_ADDED_BYTES, "the objects")?;
            projection.apply(object);
        }
        let Some((tile, tileset)) = shown else { return Ok(()) };

        let is_isometric = self.header.projection().is_some();
        let usual_alignment = Vec2::new(if is_isometric { 0.5 } else { 0.0 }, 1.0);
        let alignment = catalog.tilesets[tileset].alignment.unwrap_or(usual_alignment);
        align(object, tile, alignment, catalog);
        if self.header.is_hexagonal() && gid.hex_turns() > 0 {
            turn_about_center(object, f32::from(gid.hex_turns()) * FRAC_PI_3);
        }
        inherit(object, tile, catalog)
    }

    fn tile_of(
        &mut self,
        template: &Template,
        catalog: &mut Catalog<'_>,
    ) -> Result<Option<(Tile, usize)>, Error> {
        let Some(tileset) = &template.tileset else {
            return Err(Element::new("template").invalid("it shows a tile, and has no tileset"));
        };
        // The path is hashed for each object.
        catalog.files.budget.work(template.path.as_os_str().len() as u64 * 8, "the file names")?;
        if !self.template_numberings.contains_key(&template.path) {
            let numbering = Numbering::load([tileset], folder_of(&template.path), catalog)?;
            self.template_numberings.insert(template.path.clone(), numbering);
        }
        self.template_numberings[&template.path].find(Gid(template.gid), tileset, catalog)
    }
}

/// Gives a tile object its size, and moves its position from the point that `alignment` names to
/// its top left.
fn align(object: &mut MapObject, tile: Tile, alignment: Vec2, catalog: &Catalog<'_>) {
    let kind = &catalog.kinds[tile.index()];
    let mut offset = Vec2::from(kind.offset);
    if let Some(picture) = catalog.picture_size(tile.index()) {
        let or_own = |side: f32, own: i32| if side == 0.0 { own as f32 } else { side };
        object.size = Vec2::new(or_own(object.size.x, picture.0), or_own(object.size.y, picture.1));
        let scale = kind.sizing.scale(picture, [object.size.x.into(), object.size.y.into()]);
        offset = Vec2::new(offset.x * scale[0] as f32, offset.y * scale[1] as f32);
    }
    let corner = offset - Vec2::new(object.size.x * alignment.x, object.size.y * alignment.y);
    object.pos += corner.rotated(object.angle);
}

fn turn_about_center(object: &mut MapObject, angle: f32) {
    let center = object.pos + (object.size * 0.5).rotated(object.angle);
    object.angle += angle;
    object.pos = center - (object.size * 0.5).rotated(object.angle);
}

fn inherit(object: &mut MapObject, tile: Tile, catalog: &mut Catalog<'_>) -> Result<(), Error> {
    let kind = &catalog.kinds[tile.index()];
    let bytes = kind.class.len() + properties::byte_count(&kind.properties);
    catalog.templates.charge_copy(bytes, &mut catalog.files)?;
    if object.class.is_empty() {
        object.class.clone_from(&kind.class);
    }
    object.properties = properties::merged(&kind.properties, &object.properties);
    Ok(())
}
