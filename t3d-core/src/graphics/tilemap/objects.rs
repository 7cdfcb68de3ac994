//! Finds and changes a map's objects and object layers.

use std::sync::Arc;

use super::{MapObject, ObjectLayer, ObjectShape, TileMap, position_of};
use crate::graphics::pixel::Pixel;
use crate::value::error::Error;

impl<P: Pixel> TileMap<P> {
    /// The objects of all a Tiled map's object layers, in the file's order.
    pub fn objects(&self) -> &[MapObject] {
        &self.layout.objects
    }

    /// The objects, to move or hide. Their drawing order stays as it was when loaded.
    pub fn objects_mut(&mut self) -> &mut [MapObject] {
        Arc::make_mut(&mut self.layout.objects)
    }

    /// The first object called `name`.
    ///
    /// # Errors
    /// If there is none.
    pub fn object(&self, name: &str) -> Result<&MapObject, Error> {
        let found = self.objects().iter().find(|object| object.name == name);
        found.ok_or_else(|| Error::invalid(format!("the map has no object {name:?}")))
    }

    /// The objects that have `class`, hidden ones too.
    pub fn objects_of_class(&self, class: &str) -> impl Iterator<Item = &MapObject> + Clone {
        self.objects().iter().filter(move |object| object.class == class)
    }

    /// Gives one of [`objects`](Self::objects) another class, as to open a door. A tile object then
    /// shows the [tile of that class](Self::tile_of_class), if there is one, and keeps its size and flips.
    ///
    /// # Panics
    /// If there is no object at `index`.
    pub fn set_object_class(&mut self, index: usize, class: &str) {
        let new = self.tile_of_class(class);
        let object = &mut self.objects_mut()[index];
        object.class = class.into();
        if let (ObjectShape::Tile(old), Ok(new)) = (&mut object.shape, new) {
            *old = new.flip_x(old.is_flipped_x()).flip_y(old.is_flipped_y());
        }
    }

    /// A Tiled map's object layers, bottom first.
    pub fn object_layers(&self) -> &[ObjectLayer] {
        &self.layout.object_layers
    }

    /// The object layers, bottom first, to change.
    pub fn object_layers_mut(&mut self) -> &mut [ObjectLayer] {
        &mut self.layout.object_layers
    }

    /// The lowest object layer called `name`.
    ///
    /// # Errors
    /// If there is none. The message lists those that there are.
    pub fn object_layer(&self, name: &str) -> Result<&ObjectLayer, Error> {
        Ok(&self.object_layers()[self.object_layer_index(name)?])
    }

    /// The objects of one of this map's object layers, in the file's order.
    pub fn layer_objects(&self, layer: &ObjectLayer) -> &[MapObject] {
        self.objects().get(layer.objects.clone()).unwrap_or_default()
    }

    /// Shows or hides the lowest object layer called `name`, and with it each object's
    /// [`visible`](MapObject::visible). An object that was hidden by itself stays hidden.
    ///
    /// # Errors
    /// As [`object_layer`](Self::object_layer).
    pub fn set_object_layer_visible(&mut self, name: &str, visible: bool) -> Result<(), Error> {
        let index = self.object_layer_index(name)?;
        let layer = &mut self.layout.object_layers[index];
        if layer.is_visible() == visible {
            return Ok(());
        }
        let all = Arc::make_mut(&mut self.layout.objects);
        let objects = all.get_mut(layer.objects.clone()).unwrap_or_default().iter_mut();
        match layer.hidden.take() {
            Some(saved) => objects.zip(&*saved).for_each(|(object, &was)| object.visible = was),
            None => {
                let saved = objects.map(|object| std::mem::take(&mut object.visible));
                layer.hidden = Some(saved.collect());
            }
        }
        Ok(())
    }

    fn object_layer_index(&self, name: &str) -> Result<usize, Error> {
        position_of(name, "object layer", self.object_layers().iter().map(|layer| &*layer.name))
    }
}
