//! Paints a plan's ground and back walls. The textures repeat every two tiles, so equal edges and corners become one tile.

use t3d_core::Surface;

use crate::levels::Theme;
use crate::paint::{TILE, at, length, noise, points};
use crate::palette::{BLUE, BROWN, CLEAR, GREEN, INK, PURPLE, STONE, TEAL, shade};
use crate::plan::Plan;

const PERIOD: i32 = 2 * TILE;
/// Stones farther than this from the air are all equally dark.
const DEEP: u8 = 15;

/// A pixel of a texture of stones.
#[derive(Clone, Copy)]
struct Texel {
    /// The way to the middle of its stone.
    to_middle: (i32, i32),
    /// 1 on a lit edge and -1 on a shaded one. `None` in a joint.
    light: Option<i32>,
    /// A number that is the same across a stone.
    stone: i32,
}

struct Texture(Vec<Texel>);

impl Texture {
    /// Bevels the stones, given the middle of the stone at each pixel.
    fn new(middle_at: impl Fn(i32, i32) -> (i32, i32)) -> Self {
        let texel = |(x, y)| {
            let middle = middle_at(x, y);
            let leaves = |dx, dy| middle_at(x + dx, y + dy) != middle;
            let light = match () {
                _ if leaves(1, 0) || leaves(0, 1) => None,
                _ if leaves(0, -1) && leaves(-1, 0) => Some(-1),
                _ if leaves(0, -1) || (leaves(-1, 0) && y < middle.1) => Some(1),
                _ if leaves(0, 2) || leaves(2, 1) => Some(-1),
                _ => Some(0),
            };
            let stone = noise(middle.0.rem_euclid(PERIOD), middle.1.rem_euclid(PERIOD), 60);
            Texel { to_middle: (middle.0 - x, middle.1 - y), light, stone }
        };
        Self(points((PERIOD, PERIOD)).map(texel).collect())
    }

    /// Each pixel belongs to the nearest of `middles`. `squash` above 1 makes the stones flat.
    fn rocks(middles: &[(i32, i32)], squash: f32) -> Self {
        Self::new(|x, y| {
            let copies = points((3, 3)).flat_map(|(across, down)| {
                middles
                    .iter()
                    .map(move |(x, y)| (x + (across - 1) * PERIOD, y + (down - 1) * PERIOD))
            });
            let distance =
                |middle: &(i32, i32)| length((middle.0 - x) as f32, (middle.1 - y) as f32 * squash);
            copies.min_by(|a, b| distance(a).total_cmp(&distance(b))).expect("there are stones")
        })
    }

    fn bricks() -> Self {
        Self::new(|x, y| {
            let course = y.div_euclid(8);
            let shift = course.rem_euclid(2) * 8;
            ((x + shift).div_euclid(16) * 16 - shift + 7, course * 8 + 4)
        })
    }

    fn of(theme: Theme) -> Self {
        match theme {
            Theme::Woods => Self::rocks(
                &[
                    (3, 2),
                    (13, 4),
                    (24, 1),
                    (7, 10),
                    (19, 11),
                    (29, 9),
                    (2, 19),
                    (12, 18),
                    (23, 20),
                    (7, 26),
                    (17, 27),
                    (29, 26),
                ],
                1.25,
            ),
            Theme::Caves => Self::rocks(
                &[(6, 3), (22, 5), (13, 12), (30, 13), (5, 21), (21, 20), (14, 28), (29, 27)],
                1.5,
            ),
            Theme::Tower => Self::bricks(),
        }
    }

    fn get(&self, x: i32, y: i32) -> Texel {
        self.0[(y.rem_euclid(PERIOD) * PERIOD + x.rem_euclid(PERIOD)) as usize]
    }
}

pub(crate) fn ground(plan: &Plan, theme: Theme) -> Surface {
    let texture = Texture::of(theme);
    let depths = depths(&worn_shape(plan, theme, &texture));
    let ramp = match theme {
        Theme::Woods => [BROWN[0], BROWN[1], BROWN[2], BROWN[3], BROWN[4]],
        Theme::Caves => PURPLE,
        Theme::Tower => STONE,
    };
    let (width, height) = depths.size();
    let depth_at = |x: i32, y: i32| at(&depths, x.clamp(0, width - 1), y.clamp(0, height - 1));
    Surface::from_fn(depths.size(), |x, y| {
        let depth = depth_at(x, y);
        if depth == 0 {
            return CLEAR;
        }
        let below_top = (0..10).find(|up| !plan.is_ground(x, y - up - 1));
        if let Some(color) = below_top.and_then(|below_top| topping(theme, x, below_top)) {
            return color;
        }
        if depth == 1 {
            return INK;
        }
        let texel = texture.get(x, y);
        let tone = match (theme, depth_at(x + texel.to_middle.0, y + texel.to_middle.1)) {
            (Theme::Tower, 0..DEEP) => 2 + i32::from(texel.stone % 3 == 0),
            (Theme::Tower, _) => 1,
            (Theme::Woods, 0..10) => 2 + i32::from(texel.stone % 3 == 0),
            (Theme::Caves, 0..5) => 3,
            (_, 0..10) => 2,
            (_, 0..DEEP) => 1,
            _ => 0,
        };
        match texel.light {
            Some(light) if tone > 0 => shade(&ramp, tone + light),
            Some(light) if light >= 0 && texel.stone % 3 == 0 => ramp[light as usize],
            None if tone > 0 => shade(&ramp, tone - 2),
            _ => ramp[0],
        }
    })
}

/// The grass, moss or paving that covers ground open to the sky.
fn topping(theme: Theme, x: i32, below_top: i32) -> Option<u8> {
    const FRINGE: &[u8; 32] = b"45676545654457876545566545676544";
    let fringe = i32::from(FRINGE[(x % PERIOD) as usize] - b'0');
    match theme {
        Theme::Woods => match below_top {
            0 => Some(GREEN[4]),
            1 if noise(x % PERIOD, 1, 3) == 0 => Some(GREEN[4]),
            _ if below_top < fringe - 2 => Some(GREEN[3]),
            _ if below_top < fringe => Some(GREEN[2]),
            _ if below_top == fringe => Some(GREEN[1]),
            _ => (below_top == fringe + 1).then_some(BROWN[0]),
        },
        Theme::Caves => match below_top {
            0 => Some(TEAL[2]),
            _ if below_top < fringe - 4 => Some(TEAL[2 - noise(x % PERIOD, 2, 2) as usize]),
            _ if below_top < fringe - 2 => Some(TEAL[1]),
            _ if below_top == fringe - 2 => Some(TEAL[0]),
            _ => None,
        },
        Theme::Tower => match below_top {
            0 => Some(STONE[4]),
            1..=3 if x % TILE == 15 => Some(STONE[2]),
            1 => Some(STONE[4]),
            2 | 3 => Some(STONE[3]),
            4 => Some(STONE[1]),
            _ => None,
        },
    }
}

/// The ground as ones on zeros, with corners rounded and joints notched. Floors stay true to their collision shapes.
fn worn_shape(plan: &Plan, theme: Theme, texture: &Texture) -> Surface {
    let radius = if theme == Theme::Tower { 2 } else { 7 };
    Surface::from_fn(plan.pixel_size(), |x, y| {
        if !plan.is_ground(x, y) {
            return 0;
        }
        let to_air = |dx: i32, dy: i32| {
            (1..=radius).find(|step| !plan.is_ground(x + dx * step, y + dy * step))
        };
        let (side, up, down) = (to_air(-1, 0).or(to_air(1, 0)), to_air(0, -1), to_air(0, 1));
        let square = plan.get(x / TILE, y / TILE) == '#';
        let worn = match (side, up, down) {
            (Some(side), Some(up), _) => {
                square
                    && side + up <= 2
                    && !plan.is_ground(x - 1, y + 4) | !plan.is_ground(x + 1, y + 4)
            }
            (Some(side), _, Some(down)) if side + down <= radius => true,
            (Some(1), None, _) | (_, None, Some(1)) => {
                texture.get(x, y).light.is_none_or(|light| light < 0)
            }
            _ => false,
        };
        u8::from(!worn)
    })
}

/// The distance of each pixel from the air, up to `DEEP`.
fn depths(shape: &Surface) -> Surface {
    let mut depths = Surface::from_fn(shape.size(), |x, y| at(shape, x, y) * DEEP);
    let (width, height) = shape.size();
    for step in [1, -1] {
        for (x, y) in points(shape.size()) {
            let (x, y) = if step == 1 { (x, y) } else { (width - 1 - x, height - 1 - y) };
            let passed =
                [(x - step, y), (x, y - step)].map(|point| depths.pixel(point).unwrap_or(DEEP) + 1);
            depths.set_pixel((x, y), at(&depths, x, y).min(passed[0]).min(passed[1]));
        }
    }
    depths
}

/// The wall behind the players. It ends on whole stones, so its edges are ragged.
pub(crate) fn back_wall(plan: &Plan, theme: Theme) -> Surface {
    let texture = Texture::of(theme);
    let walled = Surface::from_fn(plan.size(), |column, row| u8::from(plan.has_wall(column, row)));
    let ramp = if theme == Theme::Tower {
        [BLUE[0], STONE[0], STONE[1]]
    } else {
        [PURPLE[0], BLUE[0], PURPLE[1]]
    };
    Surface::from_fn(plan.pixel_size(), |x, y| {
        let texel = texture.get(x, y);
        if at(&walled, (x + texel.to_middle.0) / TILE, (y + texel.to_middle.1) / TILE) == 0 {
            return CLEAR;
        }
        match texel.light {
            None => ramp[0],
            Some(1) => ramp[2],
            Some(0) if texel.stone % 4 == 0 => ramp[2],
            Some(_) => ramp[1],
        }
    })
}
