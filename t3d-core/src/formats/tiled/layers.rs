//! Flattens a map's tree of layers.

use std::collections::HashSet;
use std::path::Path;

use super::cells::CellReader;
use super::element::{Element, quoted};
use super::gid::Numbering;
use super::header::Header;
use super::limits::{MAX_TINTS, charge, too_large};
use super::objects::ObjectReader;
use super::properties;
use super::tilesets::Catalog;
use crate::graphics::tilemap::{Layout, MapObject, ObjectLayer, TileLayer};
use crate::value::color::Rgb;
use crate::value::error::Error;
use crate::value::geometry::Vec2;

const NO_PARALLAX: Vec2 = Vec2::new(1.0, 1.0);

/// Reads the tilesets and layers of a map in `folder`.
pub(super) fn read(
    map: &Element,
    header: &Header,
    folder: &Path,
    catalog: &mut Catalog<'_>,
) -> Result<Layout, Error> {
    let numbering = Numbering::load(map.children("tileset"), folder, catalog)?;
    let mut flattener = Flattener {
        header,
        folder,
        catalog,
        cell_reader: CellReader::new(header, &numbering),
        object_reader: ObjectReader::new(header, &numbering, folder),
        layers: Vec::new(),
        object_layers: Vec::new(),
        objects: Vec::new(),
        tints: HashSet::new(),
    };
    flattener.add_children(map, Settings::TOP)?;
    Ok(Layout {
        grid: header.grid,
        render_order: header.render_order,
        declared_cells: Some(flattener.cell_reader.declared_cells()),
        layers: flattener.layers,
        object_layers: flattener.object_layers,
        objects: flattener.objects.into(),
        properties: properties::read(map)?,
        kinds: std::mem::take(&mut catalog.kinds).into(),
    })
}

/// What a layer combines with the groups around it.
#[derive(Clone, Copy)]
struct Settings {
    offset: Vec2,
    parallax: Vec2,
    opacity: f32,
    tint: Option<Rgb>,
    visible: bool,
}

impl Settings {
    const TOP: Self =
        Self { offset: Vec2::ZERO, parallax: NO_PARALLAX, opacity: 1.0, tint: None, visible: true };

    /// The settings of `layer`, in a group that has these.
    fn of_child(self, layer: &Element) -> Result<Self, Error> {
        // Before Tiled 0.15, an image layer's offset was its `x` and `y`.
        let is_old_image =
            layer.name == "imagelayer" && layer.get("offsetx").or(layer.get("offsety")).is_none();
        let (x, y) = if is_old_image { ("x", "y") } else { ("offsetx", "offsety") };
        let parallax = layer.vector("parallaxx", "parallaxy", 1.0)?;
        let opacity = layer.float("opacity")?.unwrap_or(1.0).clamp(0.0, 1.0);
        let own_tint = layer.color("tintcolor")?.filter(|&tint| tint != (Rgb::WHITE, u8::MAX));
        let tint_alpha = own_tint.map_or(u8::MAX, |(_, alpha)| alpha);
        let tints = self.tint.into_iter().chain(own_tint.map(|(color, _)| color));
        Ok(Self {
            offset: self.offset + layer.vector(x, y, 0.0)?,
            parallax: Vec2::new(self.parallax.x * parallax.x, self.parallax.y * parallax.y),
            opacity: self.opacity * opacity * (f32::from(tint_alpha) / 255.0),
            tint: tints.reduce(Rgb::multiply),
            visible: layer.flag("visible")?.unwrap_or(true) && self.visible,
        })
    }
}

struct Flattener<'a, 'f> {
    header: &'a Header,
    folder: &'a Path,
    catalog: &'a mut Catalog<'f>,
    cell_reader: CellReader<'a>,
    object_reader: ObjectReader<'a>,
    layers: Vec<TileLayer>,
    object_layers: Vec<ObjectLayer>,
    objects: Vec<MapObject>,
    tints: HashSet<Rgb>,
}

impl Flattener<'_, '_> {
    fn add_children(&mut self, group: &Element, settings: Settings) -> Result<(), Error> {
        for child in &group.children {
            let add = match &*child.name {
                "group" => Self::add_children,
                "layer" => Self::add_tile_layer,
                "imagelayer" => Self::add_image_layer,
                "objectgroup" => Self::add_object_layer,
                _ => continue,
            };
            charge(&mut self.catalog.files.budget, 2 * size_of::<TileLayer>(), "the layers")?;
            if let Some(mode) = child.filled("mode").filter(|&mode| mode != "normal") {
                log::warn!("the blend mode {} of a Tiled layer is drawn as normal", quoted(mode));
            }
            add(self, child, settings.of_child(child)?)?;
        }
        Ok(())
    }

    fn add_tile_layer(&mut self, element: &Element, settings: Settings) -> Result<(), Error> {
        let layer = self.cell_reader.read(element, self.catalog)?;
        self.push(layer, element, settings)
    }

    fn add_image_layer(&mut self, element: &Element, settings: Settings) -> Result<(), Error> {
        let Catalog { images, files, .. } = self.catalog;
        let Some(picture) = images.of(element, self.folder, files)? else { return Ok(()) };
        let tile = self.catalog.add_backdrop(picture)?;
        let mut layer = TileLayer::from_fn("", (1, 1), |_| Some(tile))?;
        layer.cell_size = Some(picture.area.size());
        layer.repeat_x = element.flag("repeatx")?.unwrap_or(false);
        layer.repeat_y = element.flag("repeaty")?.unwrap_or(false);
        self.push(layer, element, settings)
    }

    fn push(
        &mut self,
        mut layer: TileLayer,
        element: &Element,
        settings: Settings,
    ) -> Result<(), Error> {
        layer.name = element.get("name").unwrap_or_default().to_owned();
        layer.class = element.class().unwrap_or_default().to_owned();
        layer.visible = settings.visible;
        layer.offset = settings.offset.round();
        layer.parallax = settings.parallax;
        layer.parallax_origin = self.parallax_origin(settings);
        layer.opacity = settings.opacity;
        layer.tint = self.tint(settings)?;
        layer.properties = properties::read(element)?;
        self.layers.push(layer);
        Ok(())
    }

    fn add_object_layer(&mut self, element: &Element, settings: Settings) -> Result<(), Error> {
        let name = element.get("name").unwrap_or_default();
        let first = self.objects.len();
        let (mut depths, mut own_visibility) = (Vec::new(), Vec::new());
        for source in element.children("object") {
            let mut object = self.object_reader.read(source, self.catalog)?;
            // Adding zero makes -0 sort as 0.
            depths.push(source.float("y")?.unwrap_or(0.0) + 0.0);
            own_visibility.push(object.visible);
            self.catalog.templates.charge_copy(name.len(), &mut self.catalog.files)?;
            object.layer = name.to_owned();
            object.pos += settings.offset;
            object.visible &= settings.visible;
            self.objects.push(object);
        }
        let mut draw_order: Vec<_> = (0..depths.len()).collect();
        if element.choice("draworder", &[("topdown", true), ("index", false)])?.unwrap_or(true) {
            draw_order.sort_by(|&a, &b| depths[a].total_cmp(&depths[b]));
        }
        let layer = ObjectLayer {
            name: name.to_owned(),
            class: element.class().unwrap_or_default().to_owned(),
            parallax: settings.parallax,
            parallax_origin: self.parallax_origin(settings),
            opacity: settings.opacity,
            properties: properties::read(element)?,
            tint: self.tint(settings)?,
            objects: first..self.objects.len(),
            draw_order: draw_order.into(),
            hidden: (!settings.visible).then(|| own_visibility.into()),
            tile_layers_below: self.layers.len(),
        };
        self.object_layers.push(layer);
        Ok(())
    }

    /// A layer that gets its parallax later, in code, follows the rule of layers built in code.
    fn parallax_origin(&self, settings: Settings) -> Option<Vec2> {
        (settings.parallax != NO_PARALLAX).then_some(self.header.parallax_origin)
    }

    fn tint(&mut self, settings: Settings) -> Result<Option<Rgb>, Error> {
        self.tints.extend(settings.tint);
        if self.tints.len() > MAX_TINTS {
            return Err(too_large(MAX_TINTS, "tints"));
        }
        Ok(settings.tint)
    }
}
