//! Recoloring source pixels and mixing them with those beneath.

use crate::graphics::palette::{BlendTable, Remap};
use crate::value::color::{Rgb, Rgb565};

/// The color options of a blit. Tables are for 8-bit pixels, and the rest for 16-bit ones.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ink<'a> {
    pub(super) remap: Option<&'a Remap>,
    pub(super) mix: Option<Mix<'a>>,
    pub(super) tint: Option<Rgb>,
    pub(super) opacity: Option<u8>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Mix<'a> {
    Blend(&'a BlendTable),
    Shade(&'a Remap),
}

impl Ink<'_> {
    /// Whether source pixels are drawn as they are.
    #[inline]
    pub(super) fn is_plain(&self) -> bool {
        self.remap.is_none() && self.mix.is_none() && self.tint.is_none() && self.opacity.is_none()
    }
}

pub(crate) trait Paint: Sized {
    /// Draws `source` over the start of `row`.
    fn paint(ink: &Ink<'_>, row: &mut [Self], source: &[Self], key: Option<Self>);
}

impl Paint for u8 {
    fn paint(ink: &Ink<'_>, row: &mut [u8], source: &[u8], key: Option<u8>) {
        match (ink.remap, ink.mix) {
            (None, None) => combine(row, source, key, |new, _| new),
            (Some(remap), None) => combine(row, source, key, |new, _| remap[new]),
            (None, Some(Mix::Blend(table))) => {
                combine(row, source, key, |new, old| table.mix(new, old))
            }
            (Some(remap), Some(Mix::Blend(table))) => {
                combine(row, source, key, |new, old| table.mix(remap[new], old))
            }
            (_, Some(Mix::Shade(shade))) => combine(row, source, key, |_, old| shade[old]),
        }
    }
}

impl Paint for Rgb565 {
    fn paint(ink: &Ink<'_>, row: &mut [Self], source: &[Self], key: Option<Self>) {
        let (tint, opacity) =
            (ink.tint.unwrap_or(Rgb::WHITE), u16::from(ink.opacity.unwrap_or(u8::MAX)));
        let mix = |new: u8, old: u8| {
            ((u16::from(new) * opacity + u16::from(old) * (255 - opacity) + 127) / 255) as u8
        };
        combine(row, source, key, |new, old| {
            Rgb::from(new).multiply(tint).zip(old.into(), mix).into()
        });
    }
}

#[inline(always)]
fn combine<P: Copy + Eq>(row: &mut [P], source: &[P], key: Option<P>, mix: impl Fn(P, P) -> P) {
    for (old, &new) in row.iter_mut().zip(source) {
        // A sprite's ragged outline defeats branch prediction.
        *old = std::hint::select_unpredictable(Some(new) == key, *old, mix(new, *old));
    }
}
