//! Allegro 4's memory bitmaps. They need no display, and live until the process ends.
//!
//! Safety, throughout: every pointer is a checked result of Allegro's own constructors, is never
//! freed, and is used on one thread.

mod effects;
mod ffi;
mod figures;
mod inline;

use std::ffi::c_int;
use std::sync::Once;
use std::{ptr, slice};

use ffi::*;
use inline::*;
use t3d_benches::scene::{self, Blits, SCREEN};
use t3d_benches::{Contender, Job, Output};
use t3d_core::{Point, Surface};

use crate::bytes::{Stored, mirrored_if, read_pixels, write_pixels};

fn install() {
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| unsafe {
        assert_eq!(
            install_allegro(SYSTEM_NONE, Box::leak(Box::new(0)), ptr::null()),
            0,
            "Allegro could not start"
        );
        // A display driver would choose the order of the channels.
        (_rgb_r_shift_16, _rgb_b_shift_16) = (11, 0);
        (_rgb_r_shift_32, _rgb_b_shift_32) = (16, 0);
        select_palette(
            scene::palette()
                .colors()
                .map(|color| [color.r >> 2, color.g >> 2, color.b >> 2, 0])
                .as_ptr(),
        );
    });
}

#[derive(Clone, Copy)]
struct Bitmap {
    raw: Raw,
    size: (i32, i32),
    bytes_per_pixel: usize,
}

impl Bitmap {
    fn new(size: (i32, i32), bytes_per_pixel: usize) -> Self {
        let raw = unsafe { create_bitmap_ex(8 * bytes_per_pixel as c_int, size.0, size.1) };
        assert!(!raw.is_null(), "Allegro could not make a bitmap");
        unsafe { clear_to_color(raw, 0) };
        Self { raw, size, bytes_per_pixel }
    }

    fn of<P: Stored>(surface: &Surface<P>) -> Self {
        let bitmap = Self::new(surface.size(), size_of::<P>());
        let memory = unsafe {
            slice::from_raw_parts_mut((*bitmap.raw).pixels, size_of_val(surface.pixels()))
        };
        write_pixels(surface, memory, size_of_val(surface.row(0)));
        bitmap
    }

    fn output(&self) -> Output {
        let length = (self.size.0 * self.size.1) as usize * self.bytes_per_pixel;
        read_pixels(
            unsafe { slice::from_raw_parts((*self.raw).pixels, length) },
            self.bytes_per_pixel,
        )
    }

    fn blit(self, from: Bitmap, at: Point) {
        unsafe { blit(from.raw, self.raw, 0, 0, at.x, at.y, from.size.0, from.size.1) };
    }

    fn stretch(self, from: Bitmap) {
        let ((w, h), (to_w, to_h)) = (from.size, self.size);
        unsafe { stretch_blit(from.raw, self.raw, 0, 0, w, h, 0, 0, to_w, to_h) };
    }
}

fn drawing<'a>(name: &'static str, target: Bitmap, draw: impl Fn(Bitmap) + 'a) -> Contender<'a> {
    Contender::new(name, target, move |target| draw(*target), Bitmap::output)
}

#[derive(Clone, Copy)]
enum Mode {
    MaskedBlit,
    Sprite,
    Rle,
}

const MODES: [(&str, Mode); 3] = [
    ("Allegro masked_blit", Mode::MaskedBlit),
    ("Allegro draw_sprite", Mode::Sprite),
    ("Allegro RLE", Mode::Rle),
];

/// Its fastest modes cannot mirror, so it is given mirrored pictures.
fn blitter<P: Stored>(blits: &Blits<P>, mode: Mode) -> impl Fn(Bitmap) {
    let bitmaps = blits.images.iter().map(|image| Bitmap::of(&mirrored_if(image, blits.flip)));
    let images: Vec<_> =
        bitmaps.map(|bitmap| (bitmap, unsafe { get_rle_sprite(bitmap.raw) })).collect();
    move |screen| {
        for &(image, at) in &blits.draws {
            let (bitmap @ Bitmap { raw, size, .. }, rle) = images[image];
            match mode {
                _ if blits.key.is_none() => screen.blit(bitmap, at),
                Mode::MaskedBlit => unsafe {
                    masked_blit(raw, screen.raw, 0, 0, at.x, at.y, size.0, size.1)
                },
                Mode::Sprite => unsafe { draw_sprite(screen.raw, raw, at.x, at.y) },
                Mode::Rle => unsafe { draw_rle_sprite(screen.raw, rle, at.x, at.y) },
            }
        }
    }
}

fn blitters<P: Stored>(blits: &Blits<P>) -> Vec<Contender<'_>> {
    let modes = if blits.key.is_some() { &MODES[..] } else { &[("Allegro", Mode::MaskedBlit)] };
    modes
        .iter()
        .map(|&(name, mode)| {
            drawing(name, Bitmap::new(SCREEN, size_of::<P>()), blitter(blits, mode))
        })
        .collect()
}

pub(crate) fn contenders<'a>(job: &'a Job) -> Vec<Contender<'a>> {
    install();
    let on_screen = |name, draw: Box<dyn Fn(Raw) + 'a>| {
        drawing(name, Bitmap::new(SCREEN, 1), move |screen| draw(screen.raw))
    };
    let only = |draw| vec![on_screen("Allegro", draw)];
    match job {
        // Its 8-bit key is always 0.
        Job::Blit(Blits { key: Some(1..), .. }) | Job::Scan(_) | Job::Mix(_) => Vec::new(),
        Job::Blit(blits) | Job::Bobs(blits) => blitters(blits),
        Job::Map(scene) => blitters(&scene.blits),
        Job::Map565(scene) => blitters(&scene.blits),
        Job::Remap(blits, remap) => effects::remapped(blits, remap),
        Job::Blend(blits, table) => effects::blended(blits, table),
        Job::Opacity(blits, opacity) => effects::translucent(blits, *opacity),
        Job::Alpha(blits, alpha) => effects::with_alpha(blits, alpha),
        Job::Scale(blits, factor) => {
            let sprite = Bitmap::of(&blits.images[0]);
            let (w, h) = (
                (sprite.size.0 as f32 * factor).round() as i32,
                (sprite.size.1 as f32 * factor).round() as i32,
            );
            only(Box::new(move |screen| {
                blits.draws.iter().for_each(|&(_, at)| unsafe {
                    stretch_sprite(screen, sprite.raw, at.x, at.y, w, h)
                });
            }))
        }
        Job::Text(lines) => only(Box::new(figures::text(lines))),
        Job::Shapes(shape, list) => only(Box::new(|screen| {
            list.iter().for_each(|figure| figures::draw(screen, *shape, figure))
        })),
        Job::Flood => only(Box::new(|screen| {
            [1, 2]
                .into_iter()
                .for_each(|color| unsafe { floodfill(screen, SCREEN.0 / 2, SCREEN.1 / 2, color) });
        })),
        Job::Blit565(blits) => blitters(blits),
        Job::Clear(color) => {
            only(Box::new(|screen| unsafe { clear_to_color(screen, (*color).into()) }))
        }
        Job::Fill(rects) => only(Box::new(move |screen| {
            for &(rect, color) in rects {
                unsafe {
                    rectfill(
                        screen,
                        rect.x,
                        rect.y,
                        rect.right() - 1,
                        rect.bottom() - 1,
                        color.into(),
                    )
                };
            }
        })),
        Job::Triangles(triangles) => only(Box::new(move |screen| {
            for &([a, b, c], color) in triangles {
                unsafe { triangle(screen, a.x, a.y, b.x, b.y, c.x, c.y, color.into()) };
            }
        })),
        Job::Rotate(image, draws, scale) => {
            // In 16.16 fixed point, where a whole turn is 256.
            let (sprite, scale) = (Bitmap::of(image).raw, (scale * 65536.0) as i32);
            let fixed = |angle: f32| (angle / std::f32::consts::TAU * 256.0 * 65536.0) as i32;
            only(Box::new(move |screen| {
                for &(at, angle) in draws {
                    match scale {
                        65536 => unsafe { rotate_sprite(screen, sprite, at.x, at.y, fixed(angle)) },
                        _ => unsafe {
                            rotate_scaled_sprite(screen, sprite, at.x, at.y, fixed(angle), scale)
                        },
                    }
                }
            }))
        }
        Job::Lines(lines) => Vec::from([("Allegro line", false), ("Allegro fastline", true)].map(
            |(name, is_fast)| {
                let draw = move |screen| {
                    for &([a, b], color) in lines {
                        match is_fast {
                            true => unsafe { fastline(screen, a.x, a.y, b.x, b.y, color.into()) },
                            false => unsafe { line(screen, a.x, a.y, b.x, b.y, color.into()) },
                        }
                    }
                };
                on_screen(name, Box::new(draw))
            },
        )),
        Job::Expand(picture, scale) => {
            expanders(picture, (picture.width() * scale, picture.height() * scale))
        }
        Job::Fit(picture, size) => expanders(picture, *size),
        Job::Frame(layers) => Vec::from(MODES.map(|(name, mode)| {
            let (screen, layers) =
                (Bitmap::new(SCREEN, 1), layers.each_ref().map(|layer| blitter(layer, mode)));
            drawing(name, Bitmap::new(SCREEN, 4), move |window| {
                layers.iter().for_each(|draw| draw(screen));
                window.blit(screen, Point::ZERO);
            })
        })),
    }
}

fn expanders(picture: &Surface, large: (i32, i32)) -> Vec<Contender<'static>> {
    let source = Bitmap::of(picture);
    if large == source.size {
        return vec![drawing("Allegro", Bitmap::new(large, 4), move |window| {
            window.blit(source, Point::ZERO)
        })];
    }
    let (expanded, stretched) = (Bitmap::new(source.size, 4), Bitmap::new(large, 1));
    vec![
        drawing("Allegro, expand first", Bitmap::new(large, 4), move |window| {
            expanded.blit(source, Point::ZERO);
            window.stretch(expanded);
        }),
        drawing("Allegro, stretch first", Bitmap::new(large, 4), move |window| {
            stretched.stretch(source);
            window.blit(stretched, Point::ZERO);
        }),
    ]
}
