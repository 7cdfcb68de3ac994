//! The pictures of the tile objects.

use t3d_core::{Surface, math};

use crate::paint::{FRAMES, blend, bordered, length, outlined, stamp};
use crate::palette::{BROWN, CLEAR, FLAME, INK, STONE, entry};
use crate::pictures::picture;

/// A kind of tile object. It has an animation if it has several frames.
pub(crate) struct Prop {
    pub(crate) class: &'static str,
    pub(crate) frames: Vec<Surface>,
}

/// In the order of their ids. The game finds `lit-lamp` and `open-door` one id after `lamp` and `door`.
pub(crate) fn props() -> Vec<Prop> {
    let still = |class, frame| Prop { class, frames: vec![frame] };
    vec![
        still("lamp", standing("lamp", 32)),
        Prop { class: "lit-lamp", frames: (0..FRAMES).map(lit_lamp).collect() },
        still("door", door(false)),
        still("open-door", door(true)),
        still("sign", standing("sign", 16)),
        Prop { class: "ember", frames: (0..FRAMES).map(ember).collect() },
        still("lift", picture("lift")),
    ]
}

/// Outlined, except where it meets the ground.
fn standing(name: &str, height: i32) -> Surface {
    let mut prop = Surface::new((16, height));
    stamp(&mut prop, &outlined(&picture(name)), (0, 1));
    prop
}

fn lit_lamp(frame: usize) -> Surface {
    let mut lamp = standing("lamp", 32);
    lamp.hline(4, 11, 6, FLAME[0]);
    lamp.hline(5, 10, 13, FLAME[1]);
    stamp(&mut lamp, &picture(&format!("flame-{frame}")), (5, 7));
    lamp
}

fn ember(frame: usize) -> Surface {
    let mut ember = Surface::new((12, 12));
    stamp(&mut ember, &picture(&format!("ember-{frame}")), (1, [2, 1, 1, 2][frame]));
    bordered(&ember, entry('F'))
}

fn door(open: bool) -> Surface {
    let mut door = Surface::from_fn((32, 32), |x, y| {
        let (across, up) = (x as f32 - 15.5, (15.5 - y as f32).max(0.0));
        let radius = length(across, up);
        // Distance along the arch, which places the joints between its stones.
        let along =
            if up > 0.0 { (math::atan2(up, across.abs()) * 12.0) as i32 + 21 } else { 36 - y };
        match radius {
            _ if radius > 15.0 => CLEAR,
            _ if radius > 10.5 && along % 6 == 0 => STONE[1],
            _ if radius > 14.0 || (radius > 11.5 && along % 6 == 5) => STONE[4],
            _ if radius > 11.5 => STONE[3],
            _ if radius > 10.5 => STONE[2],
            _ if radius > 9.5 => INK,
            _ if open => blend(&FLAME, 4.2 - length(across, (y as f32 - 27.0) * 0.45) / 2.7, x, y),
            _ if y == 17 || y == 26 => entry(if x % 4 == 1 { '4' } else { '3' }),
            _ if y == 18 || y == 27 || x % 4 == 0 || radius > 8.6 => BROWN[1],
            _ => BROWN[if x % 4 == 1 { 3 } else { 2 }],
        }
    });
    if open {
        door.fill_rect((6, 13, 3, 19), BROWN[2]);
        door.vline(12, 31, 9, BROWN[4]);
    } else {
        stamp(&mut door, &picture("door-emblem"), (14, 9));
        door.stroke_rect((20, 21, 3, 3), entry('I'));
    }
    door.hline(3, 28, 31, STONE[3]);
    bordered(&door, INK)
}
