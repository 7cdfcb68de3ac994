//! Writes the two tilesets as Tiled saves them.

use crate::paint::TILE;
use crate::props::Prop;
use crate::tileset::{COLUMNS, Collision, Tileset};

pub(crate) const XML: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;
pub(crate) const VERSION: &str = r#"version="1.10" tiledversion="1.10.2""#;

pub(crate) fn tiles(tileset: &Tileset) -> String {
    let (count, width, height) = (COLUMNS * tileset.rows(), COLUMNS * TILE, tileset.rows() * TILE);
    let mut lines = vec![
        XML.to_owned(),
        format!(
            r#"<tileset {VERSION} name="tiles" tilewidth="{TILE}" tileheight="{TILE}" tilecount="{count}" columns="{COLUMNS}">"#
        ),
        format!(r#" <image source="tiles.png" width="{width}" height="{height}"/>"#),
    ];
    for (id, tile) in tileset.tiles.iter().enumerate() {
        let content = match tile.collision {
            Collision::Class(class) => {
                lines.push(format!(r#" <tile id="{id}" type="{class}"/>"#));
                continue;
            }
            Collision::Slope(left, right) => slope(left, right),
            Collision::None if tile.animation.is_empty() => continue,
            Collision::None => animation(tile.animation.iter().copied(), 180),
        };
        lines.push(format!(" <tile id=\"{id}\">\n{content}\n </tile>"));
    }
    lines.join("\n") + "\n</tileset>\n"
}

fn slope(left: i32, right: i32) -> String {
    let mut corners = vec![(0, TILE), (0, left), (TILE, right), (TILE, TILE)];
    corners.dedup();
    let points: Vec<_> = corners.iter().map(|(x, y)| format!("{x},{}", y - TILE)).collect();
    format!(
        r#"  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="{TILE}">
    <polygon points="{}"/>
   </object>
  </objectgroup>"#,
        points.join(" ")
    )
}

fn animation(ids: impl Iterator<Item = usize>, milliseconds: i32) -> String {
    let frames: String = ids
        .map(|id| format!("   <frame tileid=\"{id}\" duration=\"{milliseconds}\"/>\n"))
        .collect();
    format!("  <animation>\n{frames}  </animation>")
}

/// The name of the picture of a prop's frame, without `.png`.
pub(crate) fn prop_file(prop: &Prop, frame: usize) -> String {
    if prop.frames.len() == 1 { prop.class.to_owned() } else { format!("{}-{frame}", prop.class) }
}

/// A collection of images. Each prop's id is its place in `props`, and the later frames of animations follow them all.
pub(crate) fn props(props: &[Prop]) -> String {
    let image = |prop: &Prop, frame: usize| {
        let (width, height) = prop.frames[frame].size();
        format!(
            r#"  <image width="{width}" height="{height}" source="{}.png"/>"#,
            prop_file(prop, frame)
        )
    };
    let (mut first_frames, mut later_frames) = (String::new(), String::new());
    let mut count = props.len();
    for (id, prop) in props.iter().enumerate() {
        let mut ids = vec![id];
        for frame in 1..prop.frames.len() {
            later_frames += &format!(" <tile id=\"{count}\">\n{}\n </tile>\n", image(prop, frame));
            ids.push(count);
            count += 1;
        }
        let animation =
            if ids.len() > 1 { animation(ids.into_iter(), 120) + "\n" } else { String::new() };
        first_frames += &format!(
            " <tile id=\"{id}\" type=\"{}\">\n{}\n{animation} </tile>\n",
            prop.class,
            image(prop, 0)
        );
    }
    format!(
        r#"{XML}
<tileset {VERSION} name="props" tilewidth="48" tileheight="32" tilecount="{count}" columns="0">
 <grid orientation="orthogonal" width="1" height="1"/>
{first_frames}{later_frames}</tileset>
"#
    )
}
