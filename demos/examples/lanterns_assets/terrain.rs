//! Paints a plan's ground and back walls. The textures repeat every two tiles, so equal corners share a tile.

use t3d_core::Surface;

use crate::levels::Theme;
use crate::paint::{TILE, at, length, noise, points};
use crate::palette::{BLUE, BROWN, CLEAR, GREEN, INK, PURPLE, STONE, entry, shade};
use crate::plan::Plan;

const PERIOD: i32 = 2 * TILE;
/// Stones farther than this from the air are all equally dark.
const DEEP: u8 = 25;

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
    let textures = [Theme::Woods, Theme::Caves, Theme::Tower].map(Texture::of);
    let shape = |x, y| {
        let theme = material(plan, theme, x / TILE, y / TILE);
        u8::from(plan.is_ground(x, y) && !is_worn(plan, theme, &textures[theme as usize], x, y))
    };
    let depths = depths(&Surface::from_fn(plan.pixel_size(), shape));
    let (width, height) = depths.size();
    let depth_at = |x: i32, y: i32| at(&depths, x.clamp(0, width - 1), y.clamp(0, height - 1));
    Surface::from_fn(depths.size(), |x, y| {
        let theme = material(plan, theme, x / TILE, y / TILE);
        let below_top = (0..10).find(|up| !plan.is_ground(x, y - up - 1));
        match (depth_at(x, y), below_top.and_then(|below_top| topping(theme, x, below_top))) {
            (0, _) => CLEAR,
            (_, Some(color)) => color,
            (1, _) => INK,
            _ => {
                let texel = textures[theme as usize].get(x, y);
                stone_color(
                    theme,
                    texel,
                    depth_at(x + texel.to_middle.0, y + texel.to_middle.1),
                    y / TILE,
                )
            }
        }
    })
}

/// The theme whose ground fills a cell. The tower's foundations are sunk in the earth of the woods.
pub(crate) fn material(plan: &Plan, theme: Theme, column: i32, row: i32) -> Theme {
    let earth_rows = if (6..26).contains(&column) { 3 } else { 4 };
    if theme == Theme::Tower && row >= plan.size().1 - earth_rows { Theme::Woods } else { theme }
}

/// Stones darken as a whole with the `depth` of their middles.
fn stone_color(theme: Theme, texel: Texel, depth: u8, row: i32) -> u8 {
    let pale = i32::from(texel.stone % 3 == 0);
    let (ramp, tone): (&[u8], i32) = match (theme, depth) {
        // The lighthouse has bands of red brick.
        (Theme::Tower, _) if row % 12 < 4 && row > 11 => (&BROWN, 2 + pale),
        (Theme::Tower, _) => (&STONE, 2 + pale),
        (Theme::Woods, 0..15) => (&BROWN, 2 + pale),
        (Theme::Woods, 15..DEEP) => (&BROWN, 1),
        (Theme::Woods, _) => return BROWN[0],
        (Theme::Caves, 0..10) => (&PURPLE, 2),
        (Theme::Caves, 10..17) => (&PURPLE, 1),
        (Theme::Caves, _) => return PURPLE[0],
    };
    shade(ramp, tone + texel.light.unwrap_or(-2))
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
            0 => Some(PURPLE[4]),
            _ if below_top < fringe - 4 => Some(PURPLE[4 - noise(x % PERIOD, 2, 2) as usize]),
            _ if below_top < fringe - 1 => Some(PURPLE[3]),
            _ => (below_top == fringe - 1).then_some(PURPLE[1]),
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

/// Whether a pixel of ground is lost to a rounded corner or a notched joint. Floors keep their collision shapes.
fn is_worn(plan: &Plan, theme: Theme, texture: &Texture, x: i32, y: i32) -> bool {
    let radius = if theme == Theme::Tower { 2 } else { 9 };
    let to_air =
        |dx: i32, dy: i32| (1..=radius).find(|step| !plan.is_ground(x + dx * step, y + dy * step));
    match (to_air(-1, 0).or(to_air(1, 0)), to_air(0, -1), to_air(0, 1)) {
        (Some(1), Some(1), _) => !plan.is_ground(x - 1, y + 4) || !plan.is_ground(x + 1, y + 4),
        (Some(side), None, Some(down)) if side + down <= radius => true,
        (Some(1), None, _) | (_, None, Some(1)) => {
            theme != Theme::Tower && texture.get(x, y).light.is_none_or(|light| light < 0)
        }
        _ => false,
    }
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
        [entry('2'), STONE[0], STONE[1]]
    } else {
        [BLUE[0], BLUE[1], BLUE[2]]
    };
    Surface::from_fn(plan.pixel_size(), |x, y| {
        let texel = texture.get(x, y);
        let (column, row) = ((x + texel.to_middle.0) / TILE, (y + texel.to_middle.1) / TILE);
        // A few bricks stand out, among those that lie within one tile.
        let stands_out = theme == Theme::Tower && y % TILE < 8 && noise(column, row, 7) == 0;
        match texel.light {
            _ if at(&walled, column, row) == 0 => CLEAR,
            None => ramp[0],
            Some(0 | 1) if stands_out => ramp[2],
            Some(1) if theme != Theme::Tower || texel.stone % 2 == 0 && texel.to_middle.0 > 0 => {
                ramp[2]
            }

            Some(_) => ramp[1],
        }
    })
}
