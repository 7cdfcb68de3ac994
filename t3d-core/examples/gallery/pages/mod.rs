//! One module a page.

mod alpha;
mod blits;
mod collision;
mod images;
mod palette;
mod shapes;
mod sixteen_bit;
mod sprites;
mod text;
mod tiles;

use crate::page::Page;

pub(crate) fn all() -> Vec<Page> {
    vec![
        Page { title: "Shapes", panels: shapes::panels() },
        Page { title: "Blits", panels: blits::panels() },
        Page { title: "Sprites", panels: sprites::panels() },
        Page { title: "Collision", panels: collision::panels() },
        Page { title: "Tile maps", panels: tiles::panels() },
        Page { title: "Text", panels: text::panels() },
        Page { title: "Palette", panels: palette::panels() },
        Page { title: "Transitions", panels: palette::transitions() },
        Page { title: "Images", panels: images::panels() },
        Page { title: "16-bit", panels: sixteen_bit::panels() },
        Page { title: "Alpha", panels: alpha::panels() },
    ]
}
