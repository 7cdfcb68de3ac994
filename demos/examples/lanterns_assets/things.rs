//! Writes the objects that a plan asks for, as the lines of a Tiled object layer.

use crate::levels::Level;
use crate::paint::TILE;
use crate::plan::Plan;
use crate::props::Prop;

/// One element for each object. `first_gid` is that of the props' tileset.
pub(crate) fn things(level: &Level, plan: &Plan, props: &[Prop], first_gid: usize) -> Vec<String> {
    // A tile object is placed by its bottom left.
    let tile = |class: &str, x: i32, y: i32| {
        let id = props.iter().position(|prop| prop.class == class).expect("a prop has this class");
        let (width, height) = props[id].frames[0].size();
        format!(
            r#"type="{class}" gid="{}" x="{x}" y="{y}" width="{width}" height="{height}""#,
            first_gid + id
        )
    };
    let point = |class: &str, x: i32, y: i32| format!(r#"type="{class}" x="{x}" y="{y}""#);
    let glow = |x, y, radius| (point("glow", x, y), properties(&[int("radius", radius)]) + POINT);

    let (mut signs, mut lifts) = (level.signs.iter(), level.lifts.iter());
    let mut objects = Vec::new();
    for (column, row, letter) in plan.cells() {
        let (left, top) = (column * TILE, row * TILE);
        let (middle, bottom) = (left + TILE / 2, top + TILE);
        let (attributes, content) = match letter {
            'S' => (format!(r#"name="start" x="{middle}" y="{bottom}""#), POINT.to_owned()),
            'D' => (format!(r#"name="door" {}"#, tile("door", left, bottom)), String::new()),
            'L' => (tile("lamp", left, bottom), String::new()),
            'o' => (tile("ember", left + 2, bottom - 2), String::new()),
            'B' => (
                point("bat", middle, top + if plan.get(column, row - 1) == '=' { -3 } else { 8 }),
                POINT.to_owned(),
            ),
            '?' => {
                let text = signs.next().expect("each sign has a text");
                (
                    tile("sign", left, bottom),
                    properties(&[format!(r#"name="text" value="{text}""#)]),
                )
            }
            'M' => {
                let lift = lifts.next().expect("each lift has a path");
                let path = [
                    int("dx", lift.columns * TILE),
                    int("dy", lift.rows * TILE),
                    int("ticks", lift.ticks),
                ];
                (tile("lift", left, top + 8), properties(&path))
            }
            'C' => glow(middle, top + 8, 36),
            'K' => glow(left + TILE, top + 2, 52),
            'H' => glow(left + 40, top - 6, 44),
            'm' => glow(middle, top + 10, 22),
            't' => glow(middle, top + 6, 40),
            _ => continue,
        };
        let start = format!(r#"  <object id="{}" {attributes}"#, objects.len() + 1);
        objects.push(if content.is_empty() {
            format!("{start}/>\n")
        } else {
            format!("{start}>\n{content}  </object>\n")
        });
    }
    objects
}

const POINT: &str = "   <point/>\n";

fn int(name: &str, value: i32) -> String {
    format!(r#"name="{name}" type="int" value="{value}""#)
}

fn properties(attributes: &[String]) -> String {
    let lines: String =
        attributes.iter().map(|attributes| format!("    <property {attributes}/>\n")).collect();
    format!("   <properties>\n{lines}   </properties>\n")
}
