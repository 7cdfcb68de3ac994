//! SDL2's software surfaces. They need no `SDL_Init`, and live until the process ends.
//!
//! Safety, throughout: every pointer is a checked result of SDL's own constructors, and is never freed.

use std::ffi::{c_char, c_int, c_void};
use std::{ptr, slice};

use t3d_benches::figures::{Figure, Shape};
use t3d_benches::scene::{self, Blits, SCREEN};
use t3d_benches::{Contender, Job, Output};
use t3d_core::{Palette, Point, Rect, Surface};

use crate::bytes::{Stored, mirrored_if, read_pixels, with_alpha, write_pixels};

const INDEX8: u32 = 0x1300_0801;
const RGB565: u32 = 0x1515_1002;
const ARGB8888: u32 = 0x1636_2004;
const BLEND: c_int = 1;
const XRGB8888: u32 = 0x1616_1804;

/// The leading fields of `SDL_Surface`.
#[repr(C)]
struct RawSurface {
    flags: u32,
    format: *const RawFormat,
    w: c_int,
    h: c_int,
    pitch: c_int,
    pixels: *mut u8,
}

/// The leading fields of `SDL_PixelFormat`.
#[repr(C)]
struct RawFormat {
    format: u32,
    palette: *mut c_void,
    bits: u8,
    bytes: u8,
}

type RawRect = [c_int; 4];

#[link(name = "SDL2")]
unsafe extern "C" {
    fn SDL_CreateRGBSurfaceWithFormat(
        flags: u32,
        w: c_int,
        h: c_int,
        depth: c_int,
        format: u32,
    ) -> *mut RawSurface;
    fn SDL_SetPaletteColors(
        palette: *mut c_void,
        colors: *const [u8; 4],
        first: c_int,
        count: c_int,
    ) -> c_int;
    fn SDL_SetColorKey(surface: *mut RawSurface, on: c_int, key: u32) -> c_int;
    fn SDL_SetSurfaceAlphaMod(surface: *mut RawSurface, alpha: u8) -> c_int;
    fn SDL_SetSurfaceBlendMode(surface: *mut RawSurface, mode: c_int) -> c_int;
    fn SDL_SetSurfaceRLE(surface: *mut RawSurface, on: c_int) -> c_int;
    fn SDL_UpperBlit(
        from: *mut RawSurface,
        area: *const RawRect,
        to: *mut RawSurface,
        at: *mut RawRect,
    ) -> c_int;
    fn SDL_SoftStretch(
        from: *mut RawSurface,
        area: *const RawRect,
        to: *mut RawSurface,
        at: *const RawRect,
    ) -> c_int;
    fn SDL_FillRect(surface: *mut RawSurface, area: *const RawRect, color: u32) -> c_int;
    fn SDL_SetHint(name: *const c_char, value: *const c_char) -> c_int;
    fn SDL_CreateSoftwareRenderer(surface: *mut RawSurface) -> *mut c_void;
    fn SDL_SetRenderDrawColor(renderer: *mut c_void, r: u8, g: u8, b: u8, a: u8) -> c_int;
    fn SDL_RenderDrawLines(renderer: *mut c_void, points: *const [c_int; 2], count: c_int)
    -> c_int;
    fn SDL_RenderFlush(renderer: *mut c_void) -> c_int;
}

#[derive(Clone, Copy)]
struct Image(*mut RawSurface);

impl Image {
    fn new((w, h): (i32, i32), format: u32) -> Self {
        let raw = unsafe { SDL_CreateRGBSurfaceWithFormat(0, w, h, 0, format) };
        assert!(!raw.is_null(), "SDL could not make a surface");
        if format == INDEX8 {
            // With equal palettes, SDL copies indices instead of mapping them.
            Self(raw).set_palette(&scene::palette());
        }
        Self(raw)
    }

    fn set_palette(self, palette: &Palette) {
        let colors = palette.colors().map(|color| [color.r, color.g, color.b, 255]);
        unsafe { SDL_SetPaletteColors((*(*self.0).format).palette, colors.as_ptr(), 0, 256) };
    }

    fn of<P: Stored>(surface: &Surface<P>) -> Self {
        let image = Self::new(surface.size(), format::<P>());
        let raw = unsafe { &*image.0 };
        write_pixels(
            surface,
            unsafe { slice::from_raw_parts_mut(raw.pixels, (raw.pitch * raw.h) as usize) },
            raw.pitch as usize,
        );
        image
    }

    fn output(&self) -> Output {
        let (raw, bytes) = unsafe { (&*self.0, (*(*self.0).format).bytes) };
        read_pixels(
            unsafe { slice::from_raw_parts(raw.pixels, (raw.pitch * raw.h) as usize) },
            bytes.into(),
        )
    }

    fn blit(self, from: Image, at: Point) {
        unsafe { SDL_UpperBlit(from.0, ptr::null(), self.0, &mut [at.x, at.y, 0, 0]) };
    }

    fn stretch(self, from: Image) {
        unsafe { SDL_SoftStretch(from.0, ptr::null(), self.0, ptr::null()) };
    }

    fn fill(self, area: Rect, color: u8) {
        unsafe { SDL_FillRect(self.0, &area.into(), color.into()) };
    }
}

fn format<P>() -> u32 {
    if size_of::<P>() == 1 { INDEX8 } else { RGB565 }
}

fn drawing<'a>(name: &'static str, target: Image, draw: impl Fn(Image) + 'a) -> Contender<'a> {
    Contender::new(name, target, move |target| draw(*target), Image::output)
}

const MODES: [(&str, bool); 2] = [("SDL2", false), ("SDL2 RLE", true)];

/// SDL cannot mirror a blit, so it is given mirrored pictures.
fn blitter<'a, P: Stored>(
    blits: &'a Blits<P>,
    rle: bool,
    set_up: &dyn Fn(Image),
) -> impl Fn(Image) + use<'a, P> {
    let prepare = |surface: &Surface<P>| {
        let image = Image::of(&mirrored_if(surface, blits.flip));
        if let Some(key) = blits.key {
            unsafe { SDL_SetColorKey(image.0, 1, key.value()) };
            unsafe { SDL_SetSurfaceRLE(image.0, rle.into()) };
        }
        set_up(image);
        image
    };
    let images: Vec<_> = blits.images.iter().map(prepare).collect();
    move |screen| blits.draws.iter().for_each(|&(image, at)| screen.blit(images[image], at))
}

fn blitters<P: Stored>(blits: &Blits<P>, set_up: impl Fn(Image)) -> Vec<Contender<'_>> {
    let modes = MODES.into_iter().filter(|&(_, rle)| !rle || blits.key.is_some());
    modes
        .map(|(name, rle)| {
            drawing(name, Image::new(SCREEN, format::<P>()), blitter(blits, rle, &set_up))
        })
        .collect()
}

pub(crate) fn contenders(job: &Job) -> Vec<Contender<'_>> {
    let screen = Image::new(SCREEN, INDEX8);
    match job {
        Job::Blit(blits) | Job::Bobs(blits) => blitters(blits, drop),
        Job::Blit565(blits) => blitters(blits, drop),
        Job::Map(scene) => blitters(&scene.blits, drop),
        Job::Map565(scene) => blitters(&scene.blits, drop),
        // Between unequal palettes, SDL passes each index through a table.
        Job::Remap(blits, remap) => blitters(blits, |image| {
            let palette = scene::palette();
            image.set_palette(&Palette::from_colors((0..=255).map(|index| palette[remap[index]])));
        }),
        Job::Opacity(blits, opacity) => blitters(blits, |image| unsafe {
            SDL_SetSurfaceBlendMode(image.0, BLEND);
            SDL_SetSurfaceAlphaMod(image.0, *opacity);
        }),
        Job::Alpha(blits, alpha) => Vec::from(MODES.map(|(name, rle)| {
            let (image, bytes) =
                (Image::new(alpha.size(), ARGB8888), with_alpha(&blits.images[0], alpha));
            unsafe {
                slice::from_raw_parts_mut((*image.0).pixels, bytes.len()).copy_from_slice(&bytes);
                SDL_SetSurfaceRLE(image.0, rle.into());
            }
            drawing(name, Image::new(SCREEN, RGB565), move |screen| {
                blits.draws.iter().for_each(|&(_, at)| screen.blit(image, at))
            })
        })),
        Job::Shapes(shape @ (Shape::HLine | Shape::VLine), figures) => {
            vec![drawing("SDL2", screen, move |screen| {
                for &Figure { center, radii, color, .. } in figures {
                    let (rx, ry) = if *shape == Shape::HLine { (radii.0, 0) } else { (0, radii.1) };
                    screen.fill(
                        Rect::new(center.x - rx, center.y - ry, 2 * rx + 1, 2 * ry + 1),
                        color,
                    );
                }
            })]
        }
        Job::Shapes(Shape::StrokeRect, figures) => vec![drawing("SDL2", screen, move |screen| {
            for &Figure { center, radii: (rx, ry), color, .. } in figures {
                let (x, y, w, h) = (center.x - rx, center.y - ry, 2 * rx + 1, 2 * ry + 1);
                for side in [(x, y, w, 1), (x, y + h - 1, w, 1), (x, y, 1, h), (x + w - 1, y, 1, h)]
                {
                    screen.fill(side.into(), color);
                }
            }
        })],
        Job::Shapes(Shape::StrokePolygon, figures) => {
            let closed = |figure: &Figure| {
                (
                    figure.star.iter().chain(&figure.star[..1]).map(|&at| at.into()).collect(),
                    figure.color,
                )
            };
            vec![liner(screen, figures.iter().map(closed).collect())]
        }
        Job::Clear(color) => {
            vec![drawing("SDL2", screen, |screen| screen.fill(Rect::at((0, 0), SCREEN), *color))]
        }
        Job::Fill(rects) => vec![drawing("SDL2", screen, |screen| {
            rects.iter().for_each(|&(rect, color)| screen.fill(rect, color))
        })],
        Job::Expand(picture, scale) => {
            expanders(picture, (picture.width() * scale, picture.height() * scale))
        }
        Job::Fit(picture, size) => expanders(picture, *size),
        Job::Lines(lines) => {
            let path = |&(ends, color): &([Point; 2], u8)| (ends.map(Into::into).into(), color);
            vec![liner(screen, lines.iter().map(path).collect())]
        }
        Job::Frame(layers) => Vec::from(MODES.map(|(name, rle)| {
            let layers = layers.each_ref().map(|layer| blitter(layer, rle, &drop));
            drawing(name, Image::new(SCREEN, XRGB8888), move |window| {
                layers.iter().for_each(|draw| draw(screen));
                window.blit(screen, Point::ZERO);
            })
        })),
        // SDL lacks these, or cannot do them without leaving the palette.
        Job::Blend(..) | Job::Scale(..) | Job::Rotate(..) | Job::Text(_) => Vec::new(),
        Job::Shapes(..) | Job::Triangles(_) | Job::Flood | Job::Scan(_) | Job::Mix(_) => Vec::new(),
    }
}

fn expanders(picture: &Surface, large: (i32, i32)) -> Vec<Contender<'static>> {
    let source = Image::of(picture);
    if large == picture.size() {
        return vec![drawing("SDL2", Image::new(large, XRGB8888), move |window| {
            window.blit(source, Point::ZERO)
        })];
    }
    let (expanded, stretched) = (Image::new(picture.size(), XRGB8888), Image::new(large, INDEX8));
    vec![
        drawing("SDL2, expand first", Image::new(large, XRGB8888), move |window| {
            expanded.blit(source, Point::ZERO);
            window.stretch(expanded);
        }),
        drawing("SDL2, stretch first", Image::new(large, XRGB8888), move |window| {
            stretched.stretch(source);
            window.blit(stretched, Point::ZERO);
        }),
    ]
}

fn liner(screen: Image, paths: Vec<(Vec<[c_int; 2]>, u8)>) -> Contender<'static> {
    // Its own line routine, where the default is a list of points.
    unsafe { SDL_SetHint(c"SDL_RENDER_LINE_METHOD".as_ptr(), c"2".as_ptr()) };
    let (renderer, palette) = (unsafe { SDL_CreateSoftwareRenderer(screen.0) }, scene::palette());
    assert!(!renderer.is_null(), "SDL could not make a renderer");
    drawing("SDL2 renderer", screen, move |_| unsafe {
        for &(ref points, index) in &paths {
            SDL_SetRenderDrawColor(
                renderer,
                palette[index].r,
                palette[index].g,
                palette[index].b,
                255,
            );
            SDL_RenderDrawLines(renderer, points.as_ptr(), points.len() as c_int);
        }
        SDL_RenderFlush(renderer);
    })
}
