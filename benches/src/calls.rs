//! The drawing calls that no peer has, each beside the loop that a game would write without it.

use std::hint::black_box;

use t3d_core::{
    AlphaTable, BlitOptions, Bob, Palette, Pixel, Point, Polygon, Rect, Remap, Rgb, Rgb565, Rng,
    Sprite, Surface, Tile, Transition, TransitionKind,
};

use crate::figures::figures;
use crate::maps::{CAMERAS, MapScene};
use crate::scene::{self, Blits, SCREEN, disc};
use crate::{Contender, Output, ours, per_pixel};

/// A call's name, and how t3d and a plain loop each do the same work.
#[derive(Debug)]
pub struct Call {
    /// As it is reported.
    pub name: &'static str,
    /// How many calls one run makes.
    pub units: usize,
    /// Through t3d.
    pub ours: Contender<'static>,
    /// By hand, unless it only passes on to calls that are raced elsewhere.
    pub plain: Option<Contender<'static>>,
}

const DRAWS: usize = 500;

fn on<P: Pixel>(
    name: &'static str,
    screen: &Surface<P>,
    draw: impl Fn(&mut Surface<P>) + 'static,
) -> Contender<'static>
where
    for<'s> &'s Surface<P>: Into<Output>,
{
    Contender::new(name, screen.clone(), draw, |screen| screen.into())
}

fn raced<P: Pixel>(
    (name, units): (&'static str, usize),
    screen: &Surface<P>,
    call: impl Fn(&mut Surface<P>) + 'static,
    plain: impl Fn(&mut Surface<P>) + 'static,
) -> Call
where
    for<'s> &'s Surface<P>: Into<Output>,
{
    Call {
        name,
        units,
        ours: on(ours::NAME, screen, call),
        plain: Some(on(per_pixel::NAME, screen, plain)),
    }
}

/// Races a 32x32 disc drawn with `options` against a loop over row slices, which calls
/// `pixel(source, alpha, beneath, x, y)` for each source pixel that is not the key.
fn raced_blit<P: Pixel>(
    name: &'static str,
    screen: &Surface<P>,
    sprite: Sprite<P>,
    options: BlitOptions<'static, P>,
    pixel: impl Fn(P, u8, P, usize, usize) -> P + 'static,
) -> Call
where
    for<'s> &'s Surface<P>: Into<Output>,
{
    let places = places();
    let (same_places, picture) = (places.clone(), sprite.surface().clone());
    let key = sprite.key().expect("a disc has a key");
    let alphas = sprite.alpha().cloned().unwrap_or(Surface::filled((32, 32), u8::MAX));
    let call = move |screen: &mut Surface<P>| {
        places.iter().for_each(|&at| screen.blit_with(&sprite, at, options))
    };
    raced((name, DRAWS), screen, call, move |screen| {
        each_row(screen, &same_places, |row, left, y| {
            let sources = picture.row(y as i32)[left..].iter().zip(&alphas.row(y as i32)[left..]);
            for ((beneath, (&source, &alpha)), x) in row.iter_mut().zip(sources).zip(left..) {
                if source != key {
                    *beneath = pixel(source, alpha, *beneath, x, y);
                }
            }
        });
    })
}

fn places() -> Vec<Point> {
    Blits::scattered(vec![disc(32)], DRAWS).draws.iter().map(|&(_, at)| at).collect()
}

/// Gives `draw` each clipped row under a 32x32 sprite, and the sprite's column and row at its start.
#[inline(always)]
fn each_row<P: Pixel>(
    screen: &mut Surface<P>,
    places: &[Point],
    draw: impl Fn(&mut [P], usize, usize),
) {
    for &at in places {
        let Some(area) = screen.bounds().intersection(Rect::at(at, (32, 32))) else { continue };
        for y in area.y..area.bottom() {
            let row = &mut screen.row_mut(y)[area.x as usize..area.right() as usize];
            draw(row, (area.x - at.x) as usize, (y - at.y) as usize);
        }
    }
}

#[inline(always)]
fn by_channel(a: Rgb, b: Rgb565, rule: impl Fn(u32, u32) -> u32) -> Rgb565 {
    let b = Rgb::from(b);
    let [r, g, b] =
        [(a.r, b.r), (a.g, b.g), (a.b, b.b)].map(|(a, b)| rule(a.into(), b.into()) as u8);
    Rgb565::new(r, g, b)
}

/// Every such call.
pub fn calls() -> Vec<Call> {
    let screen = scene::noise(SCREEN, 0..=255, 10);
    [whole_screen_calls(&screen), indexed_blits(&screen), direct_calls(), composite_calls(&screen)]
        .into_iter()
        .flatten()
        .collect()
}

fn whole_screen_calls(screen: &Surface) -> Vec<Call> {
    let (width, height) = SCREEN;
    let remap: &Remap = Box::leak(Box::new(scene::remap()));
    let mut dissolve = Transition::new(TransitionKind::Dissolve, SCREEN);
    (0..32).for_each(|_| dissolve.step(&mut Palette::default()));
    let mut swipe = Transition::new(TransitionKind::SwipeX, SCREEN);
    (0..50).for_each(|_| swipe.step(&mut Palette::default()));
    vec![
        raced(
            ("remap_rect", 1),
            screen,
            |screen| screen.remap_rect(screen.bounds(), remap),
            |screen| {
                screen.pixels_mut().iter_mut().for_each(|pixel| *pixel = remap[*pixel]);
            },
        ),
        raced(
            ("scroll", 1),
            screen,
            |screen| screen.scroll((301, 7)),
            move |screen| {
                screen.pixels_mut().rotate_right(7 * width as usize);
                (0..height).for_each(|y| screen.row_mut(y).rotate_right(black_box(301)));
            },
        ),
        raced(("flip_x", 1), screen, Surface::flip_x, move |screen| {
            (0..height).for_each(|y| screen.row_mut(y).reverse())
        }),
        raced(("flip_y", 1), screen, Surface::flip_y, move |screen| {
            let row = width as usize;
            let (top, bottom) = screen.pixels_mut().split_at_mut(height as usize / 2 * row);
            for (upper, lower) in top.chunks_mut(row).zip(bottom.rchunks_mut(row)) {
                upper.swap_with_slice(lower);
            }
        }),
        raced(
            ("dissolve", 1),
            screen,
            move |screen| dissolve.draw(screen),
            |screen| {
                for (pixel, seed) in screen.pixels_mut().iter_mut().zip(0..) {
                    if Rng::new(seed).range(0..64) < 32 {
                        *pixel = 0;
                    }
                }
            },
        ),
        raced(
            ("swipe", 1),
            screen,
            move |screen| swipe.draw(screen),
            move |screen| {
                let depth = black_box(100);
                for row in screen.pixels_mut().chunks_mut(width as usize) {
                    row[..depth].fill(0);
                    row[width as usize - depth..].fill(0);
                }
            },
        ),
    ]
}

fn indexed_blits(screen: &Surface) -> Vec<Call> {
    let (sprite, options) = (Sprite::keyed(&disc(32), 0), BlitOptions::new());
    let glow = sprite.clone().with_alpha(scene::glow(32)).expect("the sizes are equal");
    let remap: &Remap = Box::leak(Box::new(scene::remap()));
    let table: &AlphaTable = Box::leak(Box::new(AlphaTable::new(&scene::palette())));
    let rank = |x: usize, y: usize| {
        (0..3).fold(0, |rank, bit| rank << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1))
    };
    let dither: [u8; 64] = std::array::from_fn(|n| 4 * rank(n % 8, n / 8) as u8 + 2);
    vec![
        raced_transposed(screen, sprite.clone()),
        raced_blit("shadow32", screen, sprite, options.shade(remap), |_, _, beneath, _, _| {
            remap[beneath]
        }),
        raced_blit(
            "alpha_dither32",
            screen,
            glow.clone(),
            options,
            move |index, alpha, beneath, x, y| {
                if alpha > dither[y % 8 * 8 + x % 8] { index } else { beneath }
            },
        ),
        raced_blit(
            "alpha_table32",
            screen,
            glow,
            options.alpha_table(table),
            |index, alpha, beneath, _, _| table.mix(index, beneath, alpha),
        ),
    ]
}

fn raced_transposed(screen: &Surface, sprite: Sprite) -> Call {
    let (places, picture) = (places(), sprite.surface().clone());
    let (same_places, options) = (places.clone(), BlitOptions::new().transpose(true));
    let call = move |screen: &mut Surface| {
        places.iter().for_each(|&at| screen.blit_with(&sprite, at, options))
    };
    raced(("transposed32", DRAWS), screen, call, move |screen| {
        let rows = picture.pixels().as_chunks::<32>().0;
        each_row(screen, &same_places, |row, left, y| {
            for (beneath, source) in row.iter_mut().zip(&rows[left..]) {
                if source[y % 32] != 0 {
                    *beneath = source[y % 32];
                }
            }
        });
    })
}

/// Whether any of the colors is between the top left and a last pixel.
type Scan = fn(&Surface<Rgb565>, &[Rgb565], (i32, i32)) -> bool;

fn direct_calls() -> Vec<Call> {
    const AMBER: Rgb = Rgb::new(255, 170, 40);
    let mut rng = Rng::new(11);
    let screen = Surface::from_fn(SCREEN, |_, _| Rgb565(rng.next_u64() as u16 & 0xfffe));
    let blits = Blits::scattered(vec![disc(32)], 0).to_565();
    let (sprite, options) =
        (Sprite::new(blits.images[0].clone(), blits.key), BlitOptions::<Rgb565>::default());
    let (absent, last) = ([Rgb565(1), Rgb565(3)], (63, 63));
    let scan = |name, scan: Scan| {
        let run = move |(screen, hit): &mut (_, bool)| {
            *hit = (0..DRAWS).any(|_| scan(black_box(&*screen), &absent, black_box(last)))
        };
        Contender::new(name, (screen.clone(), true), run, |&(_, hit)| Output::Hits(vec![hit]))
    };
    vec![
        raced_blit("tint565", &screen, sprite.clone(), options.tint(AMBER), |color, _, _, _, _| {
            by_channel(AMBER, color, |a, b| (a * b + 127) / 255)
        }),
        raced_blit(
            "additive565",
            &screen,
            sprite,
            options.additive(true),
            |color, _, beneath, _, _| by_channel(color.into(), beneath, |a, b| (a + b).min(255)),
        ),
        raced(
            ("blend_rect", 1),
            &screen,
            |screen| screen.blend_rect(screen.bounds(), AMBER.into(), 0.4),
            |screen| {
                let (color, opacity) = black_box((Rgb565::from(AMBER).into(), 102));
                for pixel in screen.pixels_mut() {
                    *pixel = by_channel(color, *pixel, |a, b| {
                        (a * opacity + b * (255 - opacity) + 127) / 255
                    });
                }
            },
        ),
        Call {
            name: "scan_any64",
            units: DRAWS,
            ours: scan(ours::NAME, |screen, colors, last| {
                screen.color_scan_any((0, 0), last, colors)
            }),
            plain: Some(scan(per_pixel::NAME, |screen, colors, (right, bottom)| {
                (0..=bottom).any(|y| {
                    screen.row(y)[..=right as usize]
                        .iter()
                        .any(|pixel| *pixel == colors[0] || *pixel == colors[1])
                })
            })),
        },
    ]
}

/// These pass their work on to calls that are raced against the peers.
fn composite_calls(screen: &Surface) -> Vec<Call> {
    let alone = |name, units, draw: Box<dyn Fn(&mut Surface)>| Call {
        name,
        units,
        ours: on(ours::NAME, screen, draw),
        plain: None,
    };
    let draw_all = |name, count| {
        let mut bobs = ours::bobs(&Blits::scattered(vec![disc(32)], count));
        let mut rng = Rng::new(12);
        bobs.iter_mut().for_each(|bob| bob.priority = rng.range(0..100));
        alone(name, count, Box::new(move |screen| Bob::draw_all(&bobs, screen)))
    };
    let each_figure = |name, draw: fn(&mut Surface, &[Point; 10], &Polygon)| {
        let shapes: Vec<_> = figures(DRAWS)
            .iter()
            .map(|figure| (figure.star, Polygon::new(figure.star, figure.color)))
            .collect();
        alone(
            name,
            DRAWS,
            Box::new(move |screen| {
                shapes.iter().for_each(|(star, polygon)| draw(screen, star, polygon))
            }),
        )
    };
    let MapScene { map, blits } = MapScene::opaque(16);
    let (same_map, remap) = (map.clone(), scene::remap());
    vec![
        draw_all("draw_all3", 3),
        draw_all("draw_all1000", 1000),
        each_figure("fill_quad", |screen, star, polygon| {
            screen.fill_quad([0, 2, 4, 6].map(|n| star[n]), polygon.color)
        }),
        each_figure("trimmed_line", |screen, star, polygon| {
            screen.trimmed_line(star[0], star[4], polygon.color)
        }),
        each_figure("Polygon_fill", |screen, _, polygon| polygon.fill(screen)),
        each_figure("Polygon_stroke", |screen, _, polygon| polygon.stroke(screen)),
        alone(
            "draw_tile",
            DRAWS,
            Box::new(move |screen| {
                blits.draws[..DRAWS]
                    .iter()
                    .for_each(|&(index, at)| map.draw_tile(screen, Tile::new(index), at));
            }),
        ),
        alone(
            "draw_layer_with",
            1,
            Box::new(move |screen| {
                screen.set_camera(CAMERAS[0]);
                same_map.draw_layer_with(
                    screen,
                    &same_map.layers()[0],
                    BlitOptions::new().remap(&remap),
                );
            }),
        ),
    ]
}
