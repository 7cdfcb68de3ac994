//! Writes a map as Tiled saves it.

use crate::backdrops::Backdrop;
use crate::levels::Level;
use crate::paint::TILE;
use crate::plan::Plan;
use crate::props::Prop;
use crate::things::things;
use crate::tsx::{VERSION, XML};

pub(crate) struct Map {
    pub(crate) level: &'static Level,
    pub(crate) plan: Plan,
    pub(crate) backdrops: [Backdrop; 3],
    pub(crate) back: Vec<Option<usize>>,
    pub(crate) ground: Vec<Option<usize>>,
    pub(crate) front: Vec<Option<usize>>,
}

impl Map {
    /// `props_gid` is the first number past the tiles.
    pub(crate) fn to_tmx(&self, props: &[Prop], props_gid: usize) -> String {
        let Level { title, night, .. } = self.level;
        let (width, height) = self.plan.size();
        let images: String =
            (1..).zip(&self.backdrops).map(|(id, backdrop)| image_layer(id, backdrop)).collect();
        let back = self.tile_layer(4, "back", &self.back);
        let ground = self.tile_layer(5, "ground", &self.ground);
        let front = self.tile_layer(7, "front", &self.front);
        let objects = things(self.level, &self.plan, props, props_gid);
        let (next_object, objects) = (objects.len() + 1, objects.concat());
        // With the parallax origin at the middle of the screen, layers are unmoved when the camera is at (0, 0).
        format!(
            r#"{XML}
<map {VERSION} orientation="orthogonal" renderorder="right-down" width="{width}" height="{height}" tilewidth="{TILE}" tileheight="{TILE}" infinite="0" parallaxoriginx="160" parallaxoriginy="90" nextlayerid="8" nextobjectid="{next_object}">
 <properties>
  <property name="night" type="color" value="{night}"/>
  <property name="title" value="{title}"/>
 </properties>
 <tileset firstgid="1" source="tiles.tsx"/>
 <tileset firstgid="{props_gid}" source="props.tsx"/>
{images}{back}{ground} <objectgroup id="6" name="things">
{objects} </objectgroup>
{front}</map>
"#
        )
    }

    fn tile_layer(&self, id: i32, name: &str, tiles: &[Option<usize>]) -> String {
        let (width, height) = self.plan.size();
        let gids: Vec<_> =
            tiles.iter().map(|tile| tile.map_or(0, |id| id + 1).to_string()).collect();
        let rows: Vec<_> = gids.chunks(width as usize).map(|row| row.join(",")).collect();
        format!(
            r#" <layer id="{id}" name="{name}" width="{width}" height="{height}">
  <data encoding="csv">
{}
</data>
 </layer>
"#,
            rows.join(",\n")
        )
    }
}

fn image_layer(id: i32, backdrop: &Backdrop) -> String {
    let Backdrop { name, picture, parallax: (x, y), top, repeats_down } = backdrop;
    let (width, height) = picture.size();
    let offset = if *top == 0 { String::new() } else { format!(r#" offsetx="0" offsety="{top}""#) };
    let repeat = if *repeats_down { r#" repeaty="1""# } else { "" };
    format!(
        r#" <imagelayer id="{id}" name="{name}"{offset} parallaxx="{x}" parallaxy="{y}" repeatx="1"{repeat}>
  <image source="{name}.png" width="{width}" height="{height}"/>
 </imagelayer>
"#
    )
}
