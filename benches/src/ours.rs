//! Each job done by t3d, through its public API, one call a draw.

use t3d_core::{BlitOptions, Pixel, Sprite, Surface};
use t3d_sound::{Audio, PlayOptions, Sound};

use crate::scene::{
    self, BLOCK, BLOCKS, Blits, MIX_RATE, SCREEN, SOUGHT, VOICE_RATE, VOICE_VOLUME,
};
use crate::{Contender, Job, Output};

const NAME: &str = "t3d";

/// t3d, set up for `job`.
pub fn contender(job: &Job) -> Contender<'_> {
    match job {
        Job::Blit(blits) => on_screen(blitter(blits)),
        Job::Blit565(blits) => on_screen(blitter(blits)),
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
        Job::Rotate(image, draws) => {
            let sprite = Sprite::keyed(image, 0);
            on_screen(move |screen| {
                draws.iter().for_each(|&(at, angle)| {
                    screen.blit_with(&sprite, at, BlitOptions::default().rotate(angle))
                })
            })
        }
        Job::Expand(image, scale) => shown(image.clone(), *scale, |_| {}),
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
        Job::Mix(voices) => {
            let audio = Audio::offline(MIX_RATE);
            for (samples, pitch) in voices {
                let sound =
                    Sound::from_samples(VOICE_RATE, 1, samples).expect("the samples are valid");
                audio.play_with(
                    &sound,
                    PlayOptions::new().looping(true).pitch(*pitch).volume(VOICE_VOLUME),
                );
            }
            let mix =
                move |out: &mut Vec<_>| out.chunks_mut(BLOCK).for_each(|block| audio.render(block));
            Contender::new(NAME, vec![[0.0; 2]; BLOCK * BLOCKS], mix, |out| {
                Output::level(out.as_flattened())
            })
        }
    }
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
