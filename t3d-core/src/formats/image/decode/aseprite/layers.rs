//! The tree of layers and groups, and how each is laid over what is under it.

use aseprite_loader::binary::blend_mode::BlendMode;
use aseprite_loader::binary::chunks::layer::{LayerFlags, LayerType};

use super::document::Document;
use crate::value::error::{Error, ErrorKind};

/// Header flags.
const LAYERS_HAVE_OPACITY: u32 = 1;
const GROUPS_ARE_COMPOSED: u32 = 2;
/// The layer flag of a tracing aid, which exports leave out. The parser's constant for it is wrong.
const REFERENCE_LAYER: u16 = 0x40;

const MAX_GROUP_DEPTH: usize = 64;

pub(super) struct Layer {
    /// False if it or one of its groups is hidden.
    pub(super) is_visible: bool,
    pub(super) is_background: bool,
    pub(super) opacity: u8,
    pub(super) mode: BlendMode,
    pub(super) tileset: Option<u32>,
    /// The groups around it, outermost first. Each is flattened alone, and then laid down like a
    /// layer. This is empty in older files, where a group can only hide its layers.
    pub(super) groups: Vec<usize>,
    /// Its place among the layers that have the same `groups`. A cel's z-index is added to this.
    pub(super) order: i32,
}

pub(super) fn read(document: &Document<'_>) -> Result<Vec<Layer>, Error> {
    let has_flag = |flag| document.header.flags & flag != 0;
    let mut layers: Vec<Layer> = Vec::new();
    // The latest layer at each depth. The file lists a group before its children.
    let mut ancestors: Vec<usize> = Vec::new();
    // Cels cannot name any more layers than these.
    for (index, chunk) in document.layers.iter().take(1 << 16).enumerate() {
        let depth = usize::from(chunk.child_level).min(ancestors.len());
        let previous_sibling = ancestors.get(depth).copied();
        ancestors.truncate(depth);

        let (groups, order) = if has_flag(GROUPS_ARE_COMPOSED) {
            if depth > MAX_GROUP_DEPTH {
                let message = format!("the limit is {MAX_GROUP_DEPTH} groups inside each other");
                return Err(Error::new(ErrorKind::TooLarge, message));
            }
            (ancestors.clone(), previous_sibling.map_or(0, |sibling| layers[sibling].order + 1))
        } else {
            (Vec::new(), index as i32)
        };
        let is_group = chunk.layer_type == LayerType::Group;
        layers.push(Layer {
            is_visible: chunk.flags.contains(LayerFlags::VISIBLE)
                && chunk.flags.bits() & REFERENCE_LAYER == 0
                && ancestors.last().is_none_or(|&parent| layers[parent].is_visible),
            is_background: chunk.flags.contains(LayerFlags::BACKGROUND),
            opacity: if is_group || has_flag(LAYERS_HAVE_OPACITY) { chunk.opacity } else { 255 },
            mode: chunk.blend_mode,
            tileset: chunk.tileset_index,
            groups,
            order,
        });
        ancestors.push(index);
    }
    Ok(layers)
}
