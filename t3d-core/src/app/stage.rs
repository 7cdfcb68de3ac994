//! Hides a game's type from the loop, which is then compiled once, in this crate.

use std::any::Any;
use std::path::Path;

use super::context::Context;
use super::game::Game;
use crate::graphics::palette::Palette;
use crate::graphics::pixel::Pixel;
use crate::graphics::surface::Surface;
use crate::value::checksum::Checksum;
use crate::value::color::Rgb565;
use crate::value::error::Error;

/// A game together with its screen.
pub(super) trait Stage {
    fn update(&mut self, cx: &mut Context);
    fn checksum(&self, sum: &mut Checksum);
    fn draw(&mut self, palette: &Palette) -> Picture<'_>;
    /// The screen as it was last drawn, to draw over.
    fn screen(&mut self) -> Screen<'_>;
    /// Copies the game into `slot`. Only a run that has snapshots calls this and the next two.
    fn save(&mut self, slot: Slot);
    /// Replaces the game with a copy of the one in `slot`.
    fn load(&mut self, slot: Slot);
    /// Exchanges the game for the one in `slot`.
    fn swap(&mut self, slot: Slot);
}

/// A place for a copy of the game.
#[derive(Clone, Copy)]
pub(super) enum Slot {
    Check,
    #[cfg(all(feature = "net", not(target_family = "wasm")))]
    Predicted,
    Keyframe(usize),
}

impl Slot {
    fn index(self) -> usize {
        match self {
            Self::Check => 0,
            #[cfg(all(feature = "net", not(target_family = "wasm")))]
            Self::Predicted => 1,
            Self::Keyframe(number) => 2 + number,
        }
    }
}

pub(super) struct GameStage<G, P: Pixel> {
    pub(super) game: G,
    screen: Surface<P>,
    size: (i32, i32),
    clone: Option<CloneFn<G>>,
    slots: Vec<Option<G>>,
}

/// A game's `Clone::clone`.
pub(super) type CloneFn<G> = fn(&G) -> G;

impl<G: Game<P>, P: Pixel> GameStage<G, P> {
    pub(super) fn new(game: G, cx: &Context, clone: Option<CloneFn<G>>) -> Self {
        let mut screen = Surface::filled(cx.size, P::default());
        screen.set_palette(&cx.palette);
        Self { game, screen, size: cx.size, clone, slots: Vec::new() }
    }

    fn copy(&self, game: &G) -> G {
        self.clone.expect("only a game with snapshots is copied")(game)
    }

    pub(super) fn redraw(&mut self, palette: &Palette) -> &Surface<P> {
        self.screen.set_palette(palette);
        self.screen.reset_clip();
        self.screen.set_camera((0, 0));
        self.screen.clear(P::default());
        self.game.draw(&mut self.screen);
        if self.screen.size() != self.size {
            // The game assigned another surface to the screen; everything after relies on the size.
            let drawn =
                std::mem::replace(&mut self.screen, Surface::filled(self.size, P::default()));
            self.screen.blit(&drawn, (0, 0));
        }
        &self.screen
    }
}

impl<G: Game<P>, P: Pixel> Stage for GameStage<G, P> {
    fn update(&mut self, cx: &mut Context) {
        self.game.update(cx);
    }

    fn checksum(&self, sum: &mut Checksum) {
        self.game.checksum(sum);
    }

    fn draw(&mut self, palette: &Palette) -> Picture<'_> {
        Picture::of(self.redraw(palette))
    }

    fn screen(&mut self) -> Screen<'_> {
        let screen: &mut dyn Any = &mut self.screen;
        if screen.is::<Surface>() {
            Screen::Indexed(screen.downcast_mut().expect("that is its type"))
        } else {
            Screen::HighColor(screen.downcast_mut().expect("Pixel has only two types"))
        }
    }

    fn save(&mut self, slot: Slot) {
        self.slots.resize_with(self.slots.len().max(slot.index() + 1), || None);
        self.slots[slot.index()] = Some(self.copy(&self.game));
    }

    fn load(&mut self, slot: Slot) {
        self.game = self.copy(self.slots[slot.index()].as_ref().expect("the slot was saved"));
    }

    fn swap(&mut self, slot: Slot) {
        let other = self.slots[slot.index()].as_mut().expect("the slot was saved");
        std::mem::swap(&mut self.game, other);
    }
}

/// A screen of either depth.
pub(super) enum Screen<'a> {
    Indexed(&'a mut Surface),
    HighColor(&'a mut Surface<Rgb565>),
}

impl<'a> Screen<'a> {
    pub(super) fn picture(self) -> Picture<'a> {
        match self {
            Self::Indexed(screen) => Picture::Indexed(screen),
            Self::HighColor(screen) => Picture::HighColor(screen),
        }
    }
}

/// A drawn screen of either depth.
#[derive(Clone, Copy)]
pub(super) enum Picture<'a> {
    Indexed(&'a Surface),
    HighColor(&'a Surface<Rgb565>),
}

impl<'a> Picture<'a> {
    fn of(screen: &'a dyn Any) -> Self {
        match screen.downcast_ref() {
            Some(indexed) => Self::Indexed(indexed),
            None => Self::HighColor(screen.downcast_ref().expect("Pixel has only two types")),
        }
    }

    /// Writes `0x00RRGGBB` pixels, each `scale` times as wide and high, in rows `stride` apart.
    pub(super) fn expand_into(self, palette: &Palette, scale: i32, out: &mut [u32], stride: usize) {
        match self {
            Self::Indexed(screen) => screen.expand_into(palette, scale, out, stride),
            Self::HighColor(screen) => screen.expand_into(palette, scale, out, stride),
        }
    }

    /// Writes `0x00RRGGBB` pixels, stretched to `size`, in rows `stride` apart.
    #[cfg(any(feature = "window", test))]
    pub(super) fn fit_into(
        self,
        palette: &Palette,
        size: (i32, i32),
        out: &mut [u32],
        stride: usize,
    ) {
        match self {
            Self::Indexed(screen) => screen.fit_into(palette, size, out, stride),
            Self::HighColor(screen) => screen.fit_into(palette, size, out, stride),
        }
    }

    pub(super) fn save_png(self, path: &Path, palette: &Palette) -> Result<(), Error> {
        match self {
            Self::Indexed(screen) => screen.save_png(path, palette),
            Self::HighColor(screen) => screen.save_png(path, palette),
        }
    }

    pub(super) fn crc(self, palette: &Palette, scratch: &mut Vec<u8>) -> u32 {
        self.serialize(palette, scratch);
        crc32fast::hash(scratch)
    }

    /// Replaces `bytes` with the pixels and, in 8 bits, the palette. They are the same on every machine.
    pub(super) fn serialize(self, palette: &Palette, bytes: &mut Vec<u8>) {
        bytes.clear();
        match self {
            Self::Indexed(screen) => {
                bytes.extend_from_slice(palette.colors().map(<[u8; 3]>::from).as_flattened());
                bytes.extend_from_slice(screen.pixels());
            }
            Self::HighColor(screen) => {
                bytes.resize(screen.pixels().len() * 2, 0);
                for (pair, pixel) in bytes.as_chunks_mut().0.iter_mut().zip(screen.pixels()) {
                    *pair = pixel.0.to_le_bytes();
                }
            }
        }
    }
}
