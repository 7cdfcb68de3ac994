//! Loads object templates, each once, and reads objects with what they inherit from them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::element::Element;
use super::files::{Files, simplified};
use super::limits::{MAX_COPIED_BYTES, Quota, charge};
use super::shapes;
use crate::graphics::tilemap::MapObject;
use crate::value::error::Error;

pub(super) struct Template {
    pub(super) path: PathBuf,
    /// The `<tileset>` that `gid` counts from.
    pub(super) tileset: Option<Element>,
    /// The tile that it shows, or 0.
    pub(super) gid: u32,
    object: MapObject,
    /// What each copy of `object` costs.
    byte_count: usize,
}

pub(super) struct Templates {
    /// By simplified path.
    loaded: HashMap<PathBuf, Rc<Template>>,
    copied_bytes: Quota,
}

impl Templates {
    pub(super) fn new() -> Self {
        let copied_bytes = Quota::new(MAX_COPIED_BYTES, "bytes copied into objects");
        Self { loaded: HashMap::new(), copied_bytes }
    }

    /// An `<object>` of a file in `folder`, apart from its tile and its layer, and its template.
    pub(super) fn object(
        &mut self,
        element: &Element,
        folder: &Path,
        files: &mut Files<'_>,
    ) -> Result<(MapObject, Option<Rc<Template>>), Error> {
        charge(&mut files.budget, 2 * size_of::<MapObject>(), "the objects")?;
        let Some(source) = element.filled("template") else {
            return Ok((shapes::read(element, None)?, None));
        };
        let path = files.resolve(folder, source)?;
        let template = self.load(&path, files).map_err(|error| error.in_file(&path))?;
        self.charge_copy(template.byte_count, files).map_err(|error| error.in_file(&path))?;
        Ok((shapes::read(element, Some(&template.object))?, Some(template)))
    }

    /// Call before copying `bytes` into an object from something that many objects share.
    pub(super) fn charge_copy(&mut self, bytes: usize, files: &mut Files<'_>) -> Result<(), Error> {
        self.copied_bytes.take(bytes as u64)?;
        charge(&mut files.budget, bytes, "what is copied into objects")
    }

    fn load(&mut self, path: &Path, files: &mut Files<'_>) -> Result<Rc<Template>, Error> {
        let key = simplified(path);
        if let Some(template) = self.loaded.get(&key) {
            return Ok(Rc::clone(template));
        }
        let root = files.document(path, "template")?;
        let element = root.child("object").ok_or_else(|| root.invalid("it has no object"))?;
        // As in Tiled, a template cannot have a template, so files cannot include each other.
        let (object, gid) = (shapes::read(element, None)?, element.id("gid")?.unwrap_or(0));
        let template = Rc::new(Template {
            path: path.to_owned(),
            tileset: root.children.into_iter().find(|child| child.name == "tileset"),
            gid,
            byte_count: shapes::byte_count(&object),
            object,
        });
        self.loaded.insert(key, Rc::clone(&template));
        Ok(template)
    }
}
