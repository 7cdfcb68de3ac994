//! Each job done by t3d, through its public API, one call a draw.

use t3d_core::{BlitOptions, Bob, Pixel, Sprite, Surface};
use t3d_sound::{Audio, PlayOptions, Sound};

use crate::figures::{Figure, Shape};
use crate::maps::{CAMERAS, MapScene};
use crate::scene::{self, BLOCK, BLOCKS, Blits, MIX_RATE, SCREEN, SOUGHT, Voices};
use crate::{Contender, Job, Output};

pub(crate) const NAME: &str = "t3d";

/// t3d, set up for `job`.
pub fn contender(job: &Job) -> Contender<'_> {
    match job {
        Job::Blit(blits) => on_screen(blitter(blits)),
        Job::Blit565(blits) => on_screen(blitter(blits)),
        Job::Bobs(blits) => {
            let bobs = bobs(blits);
            on_screen(move |screen| bobs.iter().for_each(|bob| bob.draw(screen)))
        }
        Job::Map(scene) => on_screen(map_drawer(scene)),
        Job::Map565(scene) => on_screen(map_drawer(scene)),
        Job::Remap(blits, remap) => with_options(blits, BlitOptions::new().remap(remap)),
        Job::Blend(blits, table) => with_options(blits, BlitOptions::new().blend(table)),
        Job::Opacity(blits, opacity) => {
            with_options(blits, BlitOptions::default().opacity(f32::from(*opacity) / 255.0))
        }
        Job::Scale(blits, factor) => with_options(blits, BlitOptions::new().scale(*factor)),
        Job::Alpha(blits, alpha) => {
            let sprite = Sprite::opaque(&blits.images[0])
                .with_alpha(alpha.clone())
                .expect("the sizes are equal");
            on_screen(move |screen| {
                blits.draws.iter().for_each(|&(_, at)| screen.blit(&sprite, at))
            })
        }
        Job::Text(lines) => on_screen(|screen| {
            lines.iter().for_each(|(text, at, color)| screen.text(text, *at, *color))
        }),
        Job::Shapes(shape, figures) => on_screen(|screen| {
            figures.iter().for_each(|figure| draw_figure(screen, *shape, figure))
        }),
        Job::Flood => on_screen(|screen: &mut Surface| {
            [1, 2].into_iter().for_each(|color| screen.flood_fill(screen.bounds().center(), color))
        }),
        Job::Clear(color) => on_screen(|screen| screen.clear(*color)),
        Job::Fill(rects) => on_screen(|screen| {
            rects.iter().for_each(|&(rect, color)| screen.fill_rect(rect, color))
        }),
        Job::Lines(lines) => {
            on_screen(|screen| lines.iter().for_each(|&([a, b], color)| screen.line(a, b, color)))
        }
        Job::Triangles(triangles) => on_screen(|screen| {
            triangles.iter().for_each(|&([a, b, c], color)| screen.fill_triangle(a, b, c, color))
        }),
        Job::Rotate(image, draws, scale) => {
            let (sprite, options) = (Sprite::keyed(image, 0), BlitOptions::new().scale(*scale));
            on_screen(move |screen| {
                draws
                    .iter()
                    .for_each(|&(at, angle)| screen.blit_with(&sprite, at, options.rotate(angle)))
            })
        }
        Job::Expand(image, scale) => shown(image.clone(), *scale, |_| {}),
        Job::Fit(image, size) => {
            let palette = scene::palette();
            let fit = move |window: &mut Vec<u32>| {
                image.fit_into(&palette, *size, window, size.0 as usize)
            };
            Contender::new(NAME, vec![0; (size.0 * size.1) as usize], fit, |window| {
                Output::pixels(window)
            })
        }
        Job::Frame(layers) => {
            let layers = layers.each_ref().map(blitter);
            shown(Surface::new(SCREEN), 1, move |screen| {
                layers.iter().for_each(|draw| draw(screen))
            })
        }
        Job::Scan(areas) => {
            let terrain = scene::terrain();
            let scan = move |hits: &mut Vec<bool>| {
                for (hit, area) in hits.iter_mut().zip(areas) {
                    *hit = terrain.color_scan(
                        (area.x, area.y),
                        (area.x + area.w - 1, area.y + area.h - 1),
                        SOUGHT,
                    );
                }
            };
            Contender::new(NAME, vec![false; areas.len()], scan, |hits| Output::Hits(hits.clone()))
        }
        Job::Mix(voices) => mixer(voices),
    }
}

fn mixer(voices: &Voices) -> Contender<'_> {
    let audio = Audio::offline(MIX_RATE);
    let play = |(samples, pitch): &(Vec<f32>, f32)| {
        let sound = Sound::from_samples(voices.rate, voices.channels, samples)
            .expect("the samples are valid");
        (audio.play_with(&sound, PlayOptions::new().looping(true).pitch(*pitch)), *pitch)
    };
    let playing: Vec<_> = voices.tones.iter().map(play).collect();
    let mix = move |out: &mut Vec<_>| {
        for (n, block) in out.chunks_mut(BLOCK).enumerate() {
            if voices.is_bent {
                playing.iter().for_each(|(voice, pitch)| voice.set_pitch(pitch * Voices::bend(n)));
            }
            audio.render(block);
        }
    };
    Contender::new(NAME, vec![[0.0; 2]; BLOCK * BLOCKS], mix, |out| {
        Output::sound(out.as_flattened())
    })
}

/// A BOB for each draw of the first picture.
pub fn bobs(blits: &Blits) -> Vec<Bob> {
    let first = Bob::new(Sprite::new(blits.images[0].clone(), blits.key));
    let mut bobs = vec![first; blits.draws.len()];
    for (bob, &(_, at)) in bobs.iter_mut().zip(&blits.draws) {
        bob.pos = at.into();
    }
    bobs
}

fn map_drawer<P: Pixel>(scene: &MapScene<P>) -> impl Fn(&mut Surface<P>) {
    |screen| {
        for camera in CAMERAS {
            screen.set_camera(camera);
            scene.map.draw(screen);
        }
    }
}

#[inline(always)]
fn draw_figure(screen: &mut Surface, shape: Shape, figure: &Figure) {
    let &Figure { center, radii: radii @ (rx, ry), ref star, color } = figure;
    match shape {
        Shape::SetPixel => screen.set_pixel(center, color),
        Shape::HLine => screen.hline(center.x - rx, center.x + rx, center.y, color),
        Shape::VLine => screen.vline(center.y - ry, center.y + ry, center.x, color),
        Shape::StrokeRect => {
            screen.stroke_rect((center.x - rx, center.y - ry, 2 * rx + 1, 2 * ry + 1), color)
        }
        Shape::FillCircle => screen.fill_circle(center, rx, color),
        Shape::StrokeCircle => screen.stroke_circle(center, rx, color),
        Shape::FillEllipse => screen.fill_ellipse(center, radii, color),
        Shape::StrokeEllipse => screen.stroke_ellipse(center, radii, color),
        Shape::FillPolygon => screen.fill_polygon(star, color),
        Shape::StrokePolygon => screen.stroke_polygon(star, color),
    }
}

fn with_options<'a, P: Pixel>(blits: &'a Blits<P>, options: BlitOptions<'a, P>) -> Contender<'a>
where
    for<'s> &'s Surface<P>: Into<Output>,
{
    let (sprite, options) =
        (Sprite::new(blits.images[0].clone(), blits.key), options.flip_x(blits.flip));
    on_screen(move |screen| {
        blits.draws.iter().for_each(|&(_, at)| screen.blit_with(&sprite, at, options))
    })
}

fn blitter<P: Pixel>(blits: &Blits<P>) -> impl Fn(&mut Surface<P>) {
    let sprites: Vec<_> =
        blits.images.iter().map(|image| Sprite::new(image.clone(), blits.key)).collect();
    move |screen| {
        for &(sprite, at) in &blits.draws {
            if blits.flip {
                screen.blit_with(&sprites[sprite], at, BlitOptions::default().flip_x(true));
            } else {
                screen.blit(&sprites[sprite], at);
            }
        }
    }
}

fn on_screen<'a, P: Pixel>(draw: impl Fn(&mut Surface<P>) + 'a) -> Contender<'a>
where
    for<'s> &'s Surface<P>: Into<Output>,
{
    Contender::new(NAME, Surface::filled(SCREEN, P::default()), draw, |screen| screen.into())
}

fn shown<'a>(mut screen: Surface, scale: i32, draw: impl Fn(&mut Surface) + 'a) -> Contender<'a> {
    let (palette, stride) = (scene::palette(), screen.width() as usize * scale as usize);
    let window = vec![0; stride * screen.height() as usize * scale as usize];
    let show = move |window: &mut Vec<u32>| {
        draw(&mut screen);
        screen.expand_into(&palette, scale, window, stride);
    };
    Contender::new(NAME, window, show, |window| Output::pixels(window))
}
